/* Lists and searches the notes, and marks those that the profile has no match for. Main thread
 * only. */
#pragma once

#include "app/cg-pane.h"

#define CG_TYPE_NOTES_PANEL (cg_notes_panel_get_type ())
G_DECLARE_FINAL_TYPE (CgNotesPanel, cg_notes_panel, CG, NOTES_PANEL, CgPane)
