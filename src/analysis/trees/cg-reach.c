#include "analysis/trees/cg-reach.h"

#include "analysis/costs/cg-propagation-private.h"
#include "base/cg-sort.h"

static gboolean
is_in (const CgCallGraph *graph, CgId function, CgId node)
{
  return function == node || graph->cycle_of[function] == node;
}

/* Counts @cost for the place's function, unless the place lies inside one that was counted. */
static void
count_outermost (CgReach *self, const CgPlaces *places, CgId *covered_until, CgId place,
                 CgCost cost, CgId distance)
{
  const CgId function = places->rows.items[place].node;

  self->distances[function] = MIN (self->distances[function], distance);
  if (place < covered_until[function])
    return;
  covered_until[function] = places->ends[place];
  self->costs[function] = cg_cost_add_unless_unknown (self->costs[function], cost);
}

/* With stacks, link k is the one that leads to place k + 1. */
static void
reach_along_stacks (CgReach *self, const CgPlaces *places, CgId node, CgDirection direction)
{
  const CgCallGraph *graph = self->figures->graph;
  const CgRow *rows = places->rows.items;
  const CgId n_places = (CgId) places->rows.length;
  g_autofree CgId *covered_until = g_new0 (CgId, graph->n_functions);
  g_autofree CgId *distances = cg_ids_new_unset (n_places);
  g_autofree CgCost *below = g_new0 (CgCost, n_places);

  for (CgId place = n_places - 1; direction == CG_CALLERS && place > 0; place--)
    {
      const CgId parent = places->links.items[place - 1].from;
      const gboolean is_wanted = is_in (graph, rows[place].node, node);

      if (!is_wanted && distances[place] == CG_NONE)
        continue;
      below[parent] = cg_cost_add_unless_unknown (below[parent],
                                                  is_wanted ? rows[place].inclusive : below[place]);
      distances[parent] = MIN (distances[parent], is_wanted ? 1 : distances[place] + 1);
    }
  for (CgId place = 1; place < n_places; place++)
    {
      const CgId parent = places->links.items[place - 1].from;

      if (direction == CG_CALLEES && parent != 0 && is_in (graph, rows[parent].node, node))
        distances[place] = 1;
      else if (direction == CG_CALLEES && distances[parent] != CG_NONE)
        distances[place] = distances[parent] + 1;
      if (distances[place] != CG_NONE)
        count_outermost (self, places, covered_until, place,
                         direction == CG_CALLERS ? below[place] : rows[place].inclusive,
                         distances[place]);
    }
}

/* Breadth first, so the first visit to a function is by a shortest way. */
static void
measure_distances (CgReach *self, CgId node, CgDirection direction)
{
  const CgCallGraph *graph = self->figures->graph;
  g_auto (CgIdVector) queue = { 0 };
  CgId n_members;
  const CgId *members = cg_call_graph_get_members (graph, &node, &n_members);

  for (CgId i = 0; i < n_members; i++)
    cg_vector_push (&queue, members[i]);
  for (gsize next = 0; next < queue.length; next++)
    {
      const CgId distance = next < n_members ? 1 : self->distances[queue.items[next]] + 1;
      CgId start, end;

      cg_call_graph_get_range (graph, queue.items[next], direction, &start, &end);
      for (CgId i = start; i < end; i++)
        {
          const CgId call = cg_call_graph_get_call (graph, direction, i);
          const CgId other = cg_call_graph_follow (graph, direction, call);

          if (!(self->figures->call_flags[call] & CG_CALL_ACTIVE)
              || self->distances[other] != CG_NONE)
            continue;
          self->distances[other] = distance;
          cg_vector_push (&queue, other);
        }
    }
}

/* Going down: how much of each place runs under @start. Going up: how much of @start under it. */
static double *
spread (const CgPlaces *places, CgId start, CgDirection direction)
{
  double *fractions = g_new0 (double, places->rows.length);

  fractions[start] = 1;
  for (CgId place = start; place > 0 && place < places->rows.length;
       place = direction == CG_CALLERS ? place - 1 : place + 1)
    for (CgId i = places->first[direction][place];
         fractions[place] != 0 && i < places->first[direction][place + 1]; i++)
      {
        const CgLink *link = &places->links.items[places->by[direction][i]];

        fractions[direction == CG_CALLERS ? link->from : link->to] +=
            fractions[place] * link->share;
      }
  return fractions;
}

/* The fractions spread through whole cycles, and neither end can have more than its own
 * inclusive cost. */
static void
reach_through_graph (CgReach *self, const CgPlaces *places, CgId node, CgDirection direction)
{
  const CgFigures *figures = self->figures;
  CgId n_members;
  const CgId start =
      places->place_of[cg_call_graph_get_members (figures->graph, &node, &n_members)[0]];
  g_autofree double *fractions = start != CG_NONE ? spread (places, start, direction) : NULL;

  if (fractions == NULL)
    return;
  measure_distances (self, node, direction);
  for (CgId function = 0; function < figures->graph->n_functions; function++)
    if (self->distances[function] != CG_NONE)
      {
        const CgCost estimate =
            cg_cost_scale (figures->inclusive[direction == CG_CALLERS ? node : function],
                           fractions[places->place_of[function]]);
        const CgCost bound = figures->inclusive[direction == CG_CALLERS ? function : node];

        /* A graph cannot tell how much of a function runs under itself. */
        self->costs[function] = function == node ? CG_COST_UNKNOWN
                                : bound >= 0     ? MIN (estimate, bound)
                                                 : estimate;
      }
}

static CgReach *
new_plain (const CgPlaces *places, CgId node, CgDirection direction)
{
  CgReach *self = g_new0 (CgReach, 1);
  const CgCallGraph *graph = places->figures->graph;

  self->figures = cg_figures_ref (cg_figures_get_weights (places->figures));
  self->estimated = places->estimated;
  self->costs = g_new0 (CgCost, graph->n_functions);
  self->distances = cg_ids_new_unset (graph->n_functions);
  (places->ends != NULL ? reach_along_stacks : reach_through_graph) (self, places, node, direction);

  for (CgId function = 0; function < graph->n_functions; function++)
    if (self->distances[function] != CG_NONE && graph->cycle_of[function] != node)
      cg_vector_push (&self->functions, function);
  cg_sort_by_cost (self->functions.items, self->functions.length, self->costs, FALSE);
  return self;
}

static CgReach *
new_for_one_side (const CgPlaces *places, CgId node, CgDirection direction)
{
  CgReach *self = new_plain (places, node, direction);
  g_autoptr (GPtrArray) costs = g_ptr_array_new_with_free_func (g_free);

  if (places->inputs == NULL)
    return self;
  for (guint i = 0; i < places->inputs->len; i++)
    {
      g_autoptr (CgReach) input = new_plain (places->inputs->pdata[i], node, direction);

      g_ptr_array_add (costs, g_steal_pointer (&input->costs));
    }
  cg_costs_evaluate (cg_figures_get_event_type (places->figures), self->costs,
                     (const CgCost *const *) costs->pdata, costs->len,
                     places->figures->graph->n_functions);
  cg_figures_unref (self->figures);
  self->figures = cg_figures_ref (places->figures);
  return self;
}

static void
add_side (CgReach *self, const CgPlaces *places, CgSide side, CgId node, CgDirection direction)
{
  const CgComparedSide *compared = &places->figures->comparison->sides[side];
  const CgCallGraph *graph = compared->figures->graph;
  g_autoptr (CgReach) own = NULL;

  for (CgId twin = 0; own == NULL && twin < cg_call_graph_count_nodes (graph); twin++)
    if (compared->nodes[twin] == node && (compared->figures->node_flags[twin] & CG_NODE_ACTIVE))
      own = new_for_one_side (places->sides[side], twin, direction);
  for (gsize i = 0; own != NULL && i < own->functions.length; i++)
    {
      const CgId function = compared->nodes[own->functions.items[i]];

      if (self->distances[function] == CG_NONE)
        cg_vector_push (&self->functions, function);
      self->distances[function] = own->distances[own->functions.items[i]];
      (side == CG_AFTER ? self->costs : self->costs_before)[function] =
          cg_cost_scale (own->costs[own->functions.items[i]], compared->factor);
    }
}

CgReach *
cg_reach_new (const CgPlaces *places, CgId node, CgDirection direction)
{
  const CgId n_functions = places->figures->graph->n_functions;
  g_autofree CgCost *changes = NULL;
  CgReach *self;

  if (places->figures->comparison == NULL)
    return new_for_one_side (places, node, direction);
  self = g_memdup2 (&(CgReach){ cg_figures_ref (places->figures), places->estimated,
                                .costs = g_new0 (CgCost, n_functions),
                                .distances = cg_ids_new_unset (n_functions),
                                .costs_before = g_new0 (CgCost, n_functions) },
                    sizeof (CgReach));
  add_side (self, places, CG_BEFORE, node, direction);
  add_side (self, places, CG_AFTER, node, direction);
  changes = g_new0 (CgCost, n_functions);
  for (CgId i = 0; i < n_functions; i++)
    changes[i] = cg_cost_scale (1, cg_cost_weight (cg_pair_get_change ((CgPair){
                                       self->costs_before[i], self->costs[i], CG_VERDICT_NONE })));
  cg_sort_by_cost (self->functions.items, self->functions.length, changes, FALSE);
  return self;
}

void
cg_reach_free (CgReach *self)
{
  cg_vector_clear (&self->functions);
  g_free (self->costs);
  g_free (self->costs_before);
  g_free (self->distances);
  cg_figures_unref (self->figures);
  g_free (self);
}
