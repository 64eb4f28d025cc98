/* A recording that cannot say much: too few samples, no symbols, and stacks that are missing or
 * broken. */
#include "analysis/findings/cg-inquiry.h"

#include "model/cg-heap-events.h"

/* With these, a share of a half is known to within ten points. */
#define ENOUGH_SAMPLES 100
#define LEAST_FAULTY_SHARE 0.2

static CgFinding *
add_fault (CgInquiry *self, CgFindingKind kind, double share)
{
  CgFinding *finding = cg_inquiry_add (self, kind, CG_NONE, share);

  if (share >= 0.5)
    finding->weight = CG_WEIGHT_OF_DOUBT + share;
  if (self->graph->n_calls > 0)
    finding->proof->page = CG_PAGE_FLAME;
  finding->proof->flame_root = CG_FLAME_ALL;
  return finding;
}

/* No symbols would help there. */
static gboolean
is_empty_stack (const CgCallGraph *graph, CgId function)
{
  return *cg_symbols_get_object (graph->symbols, function) == '\0' && graph->n_calls > 0
         && graph->first_incoming[function] == graph->first_incoming[function + 1]
         && graph->first_call[function] == graph->first_call[function + 1];
}

/* A library without symbols hides nothing as long as the call into it has a name. So what counts is
 * the cost that is charged to a function without one. */
static void
find_missing_symbols (CgInquiry *self)
{
  const CgFindings *result = self->result;
  /* What a library allocates as it is loaded is nothing that symbols would help with. */
  const gboolean is_memory = cg_profile_find_held_event (self->graph->profile) != CG_NONE;
  CgCost sum = 0, largest = 0;
  CgId worst = CG_NONE;

  if (self->graph->n_functions > CG_MAX_JUDGED_FUNCTIONS && self->charges->charged == NULL)
    return;
  for (CgId function = 0; function < self->graph->n_functions; function++)
    if (cg_figures_get_cost (self->figures, function) > 0
        && cg_ownership_is_unnamed (self->ownership, function)
        && !is_empty_stack (self->graph, function)
        && (!is_memory || cg_ownership_is_mine (self->ownership, function)))
      {
        const CgCost cost = result->top_is_mine ? cg_charges_get (self->charges, function)
                                                : self->figures->self[function];

        sum = cg_cost_add (sum, cost);
        worst = cost > largest ? function : worst;
        largest = MAX (largest, cost);
      }
  if (cg_figures_get_share (self->figures, sum) >= LEAST_FAULTY_SHARE)
    {
      CgFinding *finding =
          add_fault (self, CG_FINDING_NO_SYMBOLS, cg_figures_get_share (self->figures, sum));
      g_autoptr (CgTarget) target = cg_target_new_for_node (self->graph, worst);

      finding->other = worst;
      cg_view_state_select (finding->proof, target);
    }
}

/* A stack is broken if it starts in a library or nowhere, and meets neither the user's code nor the
 * start of a thread. */
static void
find_broken_stacks (CgInquiry *self)
{
  const CgContextCosts *costs = self->charges->context_costs;
  CgId n_contexts;
  const CgContext *contexts = cg_profile_get_contexts (self->graph->profile, &n_contexts);
  g_autofree guint8 *is_whole = g_new0 (guint8, n_contexts);
  CgCost broken = 0;

  for (CgId context = 0; context < n_contexts; context++)
    if (costs->active[context])
      {
        const CgId function = contexts[context].function;
        const CgId parent = contexts[context].parent;
        const CgOwner owner = cg_ownership_get_owner (self->ownership, function);

        is_whole[context] = owner == CG_OWNER_USER
                            || cg_ownership_is_plumbing (self->ownership, function)
                            || (parent != CG_NONE ? is_whole[parent] : owner != CG_OWNER_LIBRARY);
        if (!is_whole[context])
          broken = cg_cost_add (broken, MAX (costs->own[context], 0));
      }
  if (cg_figures_get_share (self->figures, broken) >= LEAST_FAULTY_SHARE)
    add_fault (self, CG_FINDING_BROKEN_STACKS, cg_figures_get_share (self->figures, broken));
}

/* Even a recording without stacks knows which function an inlined one lies in. */
static gboolean
has_real_calls (const CgInquiry *self)
{
  CgId n_contexts;
  const CgContext *contexts = cg_profile_get_contexts (self->graph->profile, &n_contexts);

  for (CgId context = 0; context < n_contexts; context++)
    if (contexts[context].kind == CG_CONTEXT_FRAME && contexts[context].parent != CG_NONE)
      return TRUE;
  return FALSE;
}

static void
find_missing_stacks (CgInquiry *self)
{
  const double share =
      1 - cg_figures_get_share (self->figures, self->result->by_owner[CG_OWNER_USER]);

  if (share >= LEAST_FAULTY_SHARE)
    add_fault (self, CG_FINDING_NO_STACKS, share);
}

void
cg_find_poor_recording (CgInquiry *self)
{
  const CgViewState *state = self->analysis->state;
  const CgCost n_samples = self->result->n_samples;
  const gboolean is_perf = g_str_has_prefix (cg_profile_get_format (self->graph->profile), "perf-")
                           || g_str_equal (cg_profile_get_format (self->graph->profile), "perf");

  /* What the user has cut away is no fault of the recording. */
  if (self->charges == NULL || state->filters->len > 0 || state->parts != NULL
      || !cg_range_is_whole (state->range))
    return;
  /* Waits are not sampled, and lack a stack for other reasons, of which their reader warns. */
  if (self->figures->event == cg_profile_find_event (self->graph->profile, "off-cpu"))
    return;
  if (n_samples != CG_COST_UNKNOWN && n_samples < ENOUGH_SAMPLES)
    {
      CgFinding *finding = add_fault (self, CG_FINDING_FEW_SAMPLES, 1);

      finding->count = n_samples;
      /* No other fault can be told from so few. */
      if (n_samples < ENOUGH_SAMPLES / 5)
        return;
    }
  find_missing_symbols (self);
  if (is_perf && self->graph->n_functions <= CG_MAX_JUDGED_FUNCTIONS && !has_real_calls (self))
    find_missing_stacks (self);
  else if (is_perf && self->charges->context_costs != NULL)
    find_broken_stacks (self);
}
