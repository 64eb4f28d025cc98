/* Lists and searches the notes. */
#pragma once

#include "app/cg-pane.h"

#define CG_TYPE_NOTES_PANEL (cg_notes_panel_get_type ())
G_DECLARE_FINAL_TYPE (CgNotesPanel, cg_notes_panel, CG, NOTES_PANEL, CgPane)
