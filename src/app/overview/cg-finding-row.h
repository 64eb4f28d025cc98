/* A finding in the Overview's list, with a button that keeps it as a note. Main thread only. */
#pragma once

#include "analysis/findings/cg-findings.h"
#include "app/cg-session.h"

#include <gtk/gtk.h>

#define CG_TYPE_FINDING_ROW (cg_finding_row_get_type ())
G_DECLARE_FINAL_TYPE (CgFindingRow, cg_finding_row, CG, FINDING_ROW, GtkListBoxRow)

/* @finding is one of @findings, of which the row keeps a reference. It must go inside a pane. */
GtkWidget *cg_finding_row_new (CgFindings *findings, const CgFinding *finding);
/* Opens the view that proves the finding, and offers there to keep it. */
void cg_finding_row_prove (CgFindingRow *self);
/* Shows whether @annotations hold the finding as a note. */
void cg_finding_row_update (CgFindingRow *self, const CgAnnotations *annotations);
