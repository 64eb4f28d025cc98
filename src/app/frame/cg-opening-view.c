#include "app/frame/cg-opening-view.h"

#include "analysis/findings/cg-findings.h"

CgAnalysis *
cg_opening_view_analyse (CgAnalysis *plain, GCancellable *cancellable, GError **error)
{
  g_autoptr (CgFindings) findings = cg_findings_new (plain, cancellable);
  const CgId focus = cg_findings_get_focus (findings);
  g_autoptr (CgTarget) target =
      focus != CG_NONE ? cg_target_new_for_node (plain->graph, focus) : NULL;
  g_autoptr (CgViewState) state = cg_view_state_copy (plain->state);

  state->page = CG_PAGE_OVERVIEW;
  cg_view_state_go_to (state, target);
  return cg_analysis_new_with_base (plain->profile, plain->base, state, plain, cancellable, error);
}
