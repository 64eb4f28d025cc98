/* The functions, or a model's operators, that cost most. */
#include "analysis/findings/cg-inquiry.h"

#define MAX_FUNCTIONS 3
/* After the first, a function needs this much of the first one's cost. */
#define LEAST_OF_FIRST 0.15
#define LEAST_FOREIGN_SHARE 0.1

/* Folded stacks start with the name of their process or thread, as if that were a function. It
 * gives itself away by calling what starts a program. */
static gboolean
is_process_name (const CgInquiry *self, CgId function)
{
  const CgCallGraph *graph = self->graph;

  if (graph->first_incoming[function] < graph->first_incoming[function + 1]
      || self->figures->self[function] > 0
      || *cg_symbols_get_file (graph->symbols, function) != '\0')
    return FALSE;
  for (CgId call = graph->first_call[function]; call < graph->first_call[function + 1]; call++)
    if (cg_ownership_is_plumbing (self->ownership, graph->callees[call]))
      return TRUE;
  return FALSE;
}

static gboolean
is_worth_naming (const CgInquiry *self, CgId function, double share)
{
  return share >= CG_LEAST_SHARE && cg_inquiry_is_sure (self, share)
         && cg_inquiry_can_name (self, function) && !is_process_name (self, function);
}

/* Library cost may then belong to any function. */
static gboolean
has_broken_stacks (const CgFindings *result)
{
  for (gsize i = 0; i < result->list.length; i++)
    if (result->list.items[i].kind == CG_FINDING_BROKEN_STACKS)
      return TRUE;
  return FALSE;
}

static void
find_top_functions (CgInquiry *self)
{
  const CgFindings *result = self->result;

  for (gsize i = 0; i < MIN (result->top.length, MAX_FUNCTIONS); i++)
    {
      const CgTopFunction top = result->top.items[i];
      const double share = cg_figures_get_share (self->figures, top.cost);
      CgFinding *finding;

      if (!is_worth_naming (self, top.function, share)
          || top.cost < cg_cost_scale (result->top.items[0].cost, LEAST_OF_FIRST))
        continue;
      finding = cg_inquiry_add (
          self, result->top_is_mine ? CG_FINDING_HOT_FUNCTION : CG_FINDING_FOREIGN_COST,
          top.function, share);
      finding->cost = top.cost;
      if (result->top_is_mine)
        cg_inquiry_explain (self, self->charges, finding);
      finding->is_lower_bound = result->top_is_mine && has_broken_stacks (result);
      if (i == 0)
        finding->weight = CG_WEIGHT_OF_LEAD;
    }
}

/* A garbage collector, say, or any library function of a profile without calls. */
static void
find_foreign_cost (CgInquiry *self)
{
  CgCost largest = cg_cost_scale (self->figures->total, LEAST_FOREIGN_SHARE);
  CgId found = CG_NONE;
  CgFinding *finding;

  for (CgId function = 0; function < self->graph->n_functions; function++)
    if (self->figures->self[function] > largest && !cg_ownership_is_mine (self->ownership, function)
        && cg_charges_get (self->charges, function) > largest
        && is_worth_naming (
            self, function,
            cg_figures_get_share (self->figures, cg_charges_get (self->charges, function))))
      {
        largest = cg_charges_get (self->charges, function);
        found = function;
      }
  if (found == CG_NONE)
    return;
  finding = cg_inquiry_add (self, CG_FINDING_FOREIGN_COST, found,
                            cg_figures_get_share (self->figures, largest));
  finding->cost = largest;
}

static void
add_operator (CgInquiry *self, CgId type)
{
  const CgFigures *figures = self->figures;
  const CgCallGraph *graph = self->graph;
  CgFinding *finding = cg_inquiry_add (self, CG_FINDING_OPERATOR, type,
                                       cg_figures_get_share (figures, figures->inclusive[type]));
  CgCost worst = 0;

  finding->cost = figures->inclusive[type];
  finding->proof->page = CG_PAGE_FLAME;
  for (CgId call = graph->first_call[type]; call < graph->first_call[type + 1]; call++)
    {
      finding->count += (figures->call_flags[call] & CG_CALL_ACTIVE) != 0;
      if (figures->call_costs[call] > worst)
        {
          worst = figures->call_costs[call];
          finding->other = graph->callees[call];
          finding->other_share = cg_figures_get_share (figures, worst);
        }
    }
}

/* A model's profile has a function for each type of operator, which calls the nodes of that type.
 */
static void
find_operators (CgInquiry *self)
{
  const CgCallGraph *graph = self->graph;

  for (CgId type = 0; type < graph->n_functions; type++)
    if (graph->first_incoming[type] == graph->first_incoming[type + 1]
        && cg_figures_get_share (self->figures, self->figures->inclusive[type])
               >= LEAST_FOREIGN_SHARE)
      add_operator (self, type);
}

/* Timers that nest in unknown ways have no self cost. The longest holds the others, so the one to
 * name is the longest that leaves room for something else. */
static void
find_longest_timer (CgInquiry *self)
{
  const CgCost *costs = self->figures->inclusive;
  CgId found = CG_NONE;

  for (CgId function = 0; function < self->graph->n_functions; function++)
    if (costs[function] > (found != CG_NONE ? costs[found] : 0)
        && cg_figures_get_share (self->figures, costs[function]) < 1 - CG_LEAST_SHARE)
      found = function;
  if (found != CG_NONE && cg_figures_get_share (self->figures, costs[found]) >= CG_LEAST_SHARE)
    cg_inquiry_add (self, CG_FINDING_HOT_FUNCTION, found,
                    cg_figures_get_share (self->figures, costs[found]))
        ->cost = costs[found];
}

/* The rules for memory have better words for their own events. */
static gboolean
has_lead (const CgFindings *result)
{
  for (gsize i = 0; i < result->list.length; i++)
    if (result->list.items[i].weight == CG_WEIGHT_OF_LEAD)
      return TRUE;
  return FALSE;
}

void
cg_find_costly_functions (CgInquiry *self)
{
  if (self->charges == NULL)
    {
      if (self->graph->n_calls == 0
          && cg_event_type_get_kind (cg_figures_get_event_type (self->figures))
                 == CG_EVENT_INCLUSIVE)
        find_longest_timer (self);
    }
  else if (g_str_equal (cg_profile_get_format (self->graph->profile), "tflite"))
    find_operators (self);
  else
    {
      if (!has_lead (self->result))
        find_top_functions (self);
      if (self->result->top_is_mine)
        find_foreign_cost (self);
    }
}
