#include "analysis/cg-view-analysis.h"

#include "analysis/events/cg-formula-events.h"

/* An earlier result, which may be NULL, saves the work and lets its figures be taken over. */
static CgProfile *
apply_formulas (CgProfile *profile, CgProfile *earlier, const CgAnnotations *annotations)
{
  const gboolean is_same =
      earlier != NULL && cg_profile_get_recorded (earlier) == cg_profile_get_recorded (profile);

  return cg_user_events_apply (is_same ? earlier : profile, annotations->formulas);
}

CgAnalysis *
cg_analysis_new_for_view (CgProfile *profile, const CgAnnotations *annotations,
                          const CgViewState *state, const CgAnalysis *previous,
                          GCancellable *cancellable, GError **error)
{
  const CgBase *base = state->compare.base;
  g_autoptr (CgViewState) marked = cg_view_state_copy (state);
  g_autoptr (CgProfile) own =
      apply_formulas (profile, previous != NULL ? previous->profile : NULL, annotations);
  g_autoptr (CgProfile) other =
      base != NULL && base->profile != NULL
          ? apply_formulas (base->profile, previous != NULL ? previous->base : NULL, annotations)
          : NULL;

  cg_annotations_apply_marks (annotations, marked);
  return cg_analysis_new_with_base (own, other, marked, previous, cancellable, error);
}
