#include "app/frame/cg-opening-view.h"

#include "analysis/filters/cg-details.h"
#include "analysis/findings/cg-findings.h"
#include "analysis/growth/cg-growth.h"

static CgId
find_focus (CgAnalysis *plain, GCancellable *cancellable)
{
  g_autoptr (CgGrowth) growth = cg_growth_new (plain->figures, NULL);
  g_autoptr (CgFindings) findings = growth == NULL ? cg_findings_new (plain, cancellable) : NULL;
  const CgId focus =
      growth != NULL ? growth->curves.items->function : cg_findings_get_focus (findings);

  /* The Overview is about to show them. */
  if (findings != NULL && !g_cancellable_is_cancelled (cancellable))
    cg_findings_keep (g_steal_pointer (&findings));
  return focus;
}

static CgAnalysis *
analyse_at_focus (CgAnalysis *plain, GCancellable *cancellable, GError **error)
{
  const CgId focus = find_focus (plain, cancellable);
  g_autoptr (CgTarget) target =
      focus != CG_NONE ? cg_target_new_for_node (plain->graph, focus) : NULL;
  g_autoptr (CgViewState) state = cg_view_state_copy (plain->state);

  state->page = CG_PAGE_OVERVIEW;
  if (cg_profile_is_series (plain->profile))
    cg_growth_set_up_view (plain->profile, state);
  cg_view_state_go_to (state, target);
  return cg_analysis_new_with_base (plain->profile, plain->base, state, plain, cancellable, error);
}

/* Without its details, a compiler's trace says only that parsing is slow, and not of what. */
static CgAnalysis *
split_details (CgAnalysis *plain, GCancellable *cancellable, GError **error)
{
  g_autoptr (CgViewState) state = cg_view_state_copy (plain->state);

  cg_filters_switch (&state->filters, CG_FILTER_SPLIT_DETAILS, TRUE);
  return cg_analysis_new_with_base (plain->profile, plain->base, state, plain, cancellable, error);
}

CgAnalysis *
cg_opening_view_analyse (CgAnalysis *plain, GCancellable *cancellable, GError **error)
{
  g_autoptr (CgAnalysis) first = cg_profile_has_details (plain->profile)
                                     ? split_details (plain, cancellable, error)
                                     : cg_analysis_ref (plain);

  return first != NULL ? analyse_at_focus (first, cancellable, error) : NULL;
}
