#include "analysis/trees/cg-graph-places.h"

#include "analysis/costs/cg-propagation.h"
#include "analysis/graph/cg-cycle-breaking.h"
#include "analysis/graph/cg-graph-builder.h"

#include <math.h>

#define TOLERATED_EXCESS 1e-4

/* @node is of the graph of @written, and the row names one of the graph that is shown. */
static void
add_graph_place (CgPlaces *self, const CgFigures *written, CgId node)
{
  const CgCallGraph *shown = self->figures->graph;
  CgId n_members;
  const CgId *members = cg_call_graph_get_members (written->graph, &node, &n_members);
  CgRow row = { CG_ROW_FRAME, cg_call_graph_get_node (shown, members[0]),
                .inclusive = written->inclusive[node], .self = written->self[node],
                .count = written->called[node] };
  const CgId cycle = shown->cycle_of[row.node];
  gboolean is_one_function = TRUE;
  gboolean is_nested = written != self->figures;

  for (CgId i = 0; i < n_members; i++)
    {
      self->place_of[members[i]] = (CgId) self->rows.length;
      is_one_function &= cg_call_graph_get_node (shown, members[i]) == row.node;
      is_nested &= shown->symbols->nested.items[members[i]];
    }
  if (!is_one_function && cycle != CG_NONE)
    {
      row.node = cycle;
      row.kind = row.self == self->figures->self[cycle] ? CG_ROW_FRAME : CG_ROW_CYCLE_PART;
    }
  cg_vector_push (&self->rows, row);
  cg_vector_push (&self->nested, is_nested != FALSE);
}

/* A file may record calls whose cost no function holds, because it is cut short or names the callee
 * wrongly. Then the roots add up to more than the total, and each place is cut back to its own cost
 * and its shares of the places under it. Callgrind's excess of a few instructions is left alone, so
 * that its trees agree with the list. The members of a broken cycle get their costs the same way.
 */
void
cg_graph_places_balance (CgPlaces *self)
{
  CgRow *rows = self->rows.items;
  g_autofree double *callers_share = NULL;
  g_autofree double *costs = NULL;
  double roots = 0;

  for (gsize i = 0; i < self->links.length; i++)
    if (self->links.items[i].from == 0)
      roots += self->links.items[i].share * (double) rows[self->links.items[i].to].inclusive;
  if (self->figures->total == CG_COST_UNKNOWN || self->rows.length == 1
      || rows[1].self == CG_COST_UNKNOWN
      || (!self->has_broken_cycle
          && fabs (roots - (double) self->figures->total)
                 <= cg_cost_weight (self->figures->total) * TOLERATED_EXCESS))
    return;

  callers_share = g_new0 (double, self->rows.length);
  costs = g_new0 (double, self->rows.length);
  for (gsize i = 0; i < self->links.length; i++)
    callers_share[self->links.items[i].to] += self->links.items[i].share;
  for (CgId place = (CgId) self->rows.length; place-- > 0;)
    {
      costs[place] = (double) rows[place].self;
      for (CgId i = self->first[CG_CALLEES][place]; i < self->first[CG_CALLEES][place + 1]; i++)
        {
          CgLink *link = &self->links.items[self->by[CG_CALLEES][i]];

          link->share =
              callers_share[link->to] != 0 ? link->share / callers_share[link->to] : link->share;
          costs[place] += link->share * costs[link->to];
        }
      if (place > 0)
        rows[place].inclusive = cg_cost_scale (1, costs[place]);
    }
}

static gboolean
leads_onwards (const CgPlaces *self, const CgFigures *written, CgId call)
{
  return (written->call_flags[call] & CG_CALL_ACTIVE)
         && self->place_of[written->graph->callers[call]]
                < self->place_of[written->graph->callees[call]];
}

/* Until it is balanced, a member of a broken cycle costs what the calls that stay bring it. What
 * the callers of the cycle do not explain goes to its first member. */
static void
measure_members (CgPlaces *self, const CgFigures *written)
{
  const CgCallGraph *graph = written->graph;
  CgId last_cycle = CG_NONE;
  CgCost *first = NULL;

  for (gsize i = 0; i < self->order.length; i++)
    {
      const CgId member = self->order.items[i];
      CgCost *inclusive = &self->rows.items[i + 1].inclusive;
      CgCost inflow = 0;

      if (cg_call_graph_is_cycle (graph, member) || graph->cycle_of[member] == CG_NONE)
        continue;
      self->has_broken_cycle = TRUE;
      *inclusive = 0;
      if (graph->cycle_of[member] != last_cycle)
        {
          first = inclusive;
          *first = written->inclusive[last_cycle = graph->cycle_of[member]];
        }
      for (CgId k = graph->first_incoming[member]; k < graph->first_incoming[member + 1]; k++)
        {
          const CgId call = graph->incoming[k];

          if (!leads_onwards (self, written, call) || written->call_costs[call] == CG_COST_UNKNOWN)
            continue;
          inflow = cg_cost_add (inflow, written->call_costs[call]);
          if (first != NULL && first != inclusive && !cg_call_graph_is_recursive (graph, call))
            *first = cg_cost_add_unless_unknown (*first, -written->call_costs[call]);
        }
      if (first != inclusive)
        *inclusive = inflow;
    }
}

/* A link's share is what its call cost of all that the callee did. Without costs, the callers
 * share alike. */
static void
link_calls (CgPlaces *self, const CgFigures *written)
{
  const CgCallGraph *graph = written->graph;
  g_autofree double *linked = g_new0 (double, self->rows.length);
  g_autofree CgId *n_callers = g_new0 (CgId, self->rows.length);

  for (CgId call = 0; call < graph->n_calls; call++)
    if (leads_onwards (self, written, call))
      {
        const CgId to = self->place_of[graph->callees[call]];
        const CgCost whole = self->rows.items[to].inclusive;
        const gboolean has_costs =
            cg_cost_weight (whole) > 0 && written->call_costs[call] != CG_COST_UNKNOWN;

        cg_vector_push (
            &self->links,
            ((CgLink){ self->place_of[graph->callers[call]], to,
                       has_costs ? (double) written->call_costs[call] / (double) whole : NAN,
                       written->call_counts[call] }));
        n_callers[to]++;
      }
  for (gsize i = 0; i < self->links.length; i++)
    {
      CgLink *link = &self->links.items[i];

      if (isnan (link->share))
        link->share = 1.0 / n_callers[link->to];
      linked[link->to] += link->share;
    }

  /* What no caller accounts for is a root. */
  for (CgId place = 1; place < self->rows.length; place++)
    if (n_callers[place] == 0
        || (1 - linked[place] > 1e-9
            && (1 - linked[place]) * cg_cost_weight (self->rows.items[place].inclusive) >= 0.5))
      cg_vector_push (&self->links, ((CgLink){ 0, place, 1 - linked[place], CG_COST_UNKNOWN }));
}

void
cg_graph_places_add (CgPlaces *self, const CgPlaces *like)
{
  CgFigures *figures = self->figures;
  const gboolean uses_spellings = figures->graph->symbols->has_spellings
                                  && !figures->graph->as_written
                                  && !(self->flags & CG_PLACES_MERGED);
  g_autoptr (CgCallGraph) graph = uses_spellings
                                      ? cg_call_graph_build (figures->graph->profile, TRUE)
                                      : cg_call_graph_ref (figures->graph);
  g_autoptr (CgFigures) written = uses_spellings
                                      ? cg_figures_compute (graph, figures->parts, figures->event)
                                      : cg_figures_ref (figures);
  const gboolean may_break = !(self->flags & CG_PLACES_MERGED) && figures->total != CG_COST_UNKNOWN
                             && (graph->n_functions == 0 || written->self[0] != CG_COST_UNKNOWN);

  self->estimated = graph->n_calls > 0 || figures->estimated;
  self->place_of = cg_ids_new_unset (graph->n_functions);
  cg_vector_push (&self->nested, FALSE);
  if (like != NULL)
    cg_vector_append (&self->order, &like->order);
  else
    cg_order_breaking_cycles (written, may_break, &self->order);
  for (gsize i = 0; i < self->order.length; i++)
    add_graph_place (self, written, self->order.items[i]);
  measure_members (self, written);
  link_calls (self, written);
}
