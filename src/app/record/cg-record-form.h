/* Asks what to record, and shows the exact command line that this gives, or what stands in its way.
 * It runs nothing. Main thread only.
 *
 * Signals: "planned", when the plan has caught up with the fields or has fallen behind them; and
 * "submitted", on Enter. */
#pragma once

#include "run/cg-plan.h"

#include <adwaita.h>

#define CG_TYPE_RECORD_FORM (cg_record_form_get_type ())
G_DECLARE_FINAL_TYPE (CgRecordForm, cg_record_form, CG, RECORD_FORM, AdwBin)

/* Until a field is edited, the plan is for exactly this recipe, which is copied. */
void cg_record_form_set_recipe (CgRecordForm *self, const CgRecipe *recipe);
/* Looks at the system again, which may have changed. */
void cg_record_form_refresh (CgRecordForm *self);
gboolean cg_record_form_is_planning (CgRecordForm *self);
gboolean cg_record_form_has_plan (CgRecordForm *self);
/* Returns the plan that is shown. There must be one. */
CgPlan *cg_record_form_steal_plan (CgRecordForm *self);
void cg_record_form_focus_command (CgRecordForm *self);
