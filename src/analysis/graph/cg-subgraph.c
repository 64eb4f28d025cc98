/* Grows from the centre, the heaviest call first. A weight is the part of the centre's cost that
 * passes through a call if costs spread in proportion. It chooses what is drawn and is never shown.
 */
#include "analysis/graph/cg-subgraph.h"

typedef struct
{
  CgId call;
  CgDirection direction;
  guint depth;
  double weight;
} Step;

typedef struct
{
  CgSubgraph *subgraph;
  const CgFigures *figures;
  const CgGraphSettings *settings;
  GHashTable *position_of; /* from a function to its position + 1 */
  GHashTable *taken_calls;
  CG_VECTOR (Step) frontier;
  guint8 was_followed[CG_SUBGRAPH_MAX_NODES][2];
  double centre_cost;
} Growth;

static double
get_cost (const CgFigures *figures, CgId node)
{
  return cg_cost_weight (cg_figures_get_cost (figures, node));
}

/* A call inside a cycle may have no cost, or one that counts things twice. */
static double
get_call_cost (const CgFigures *figures, CgId call)
{
  const double bound = MIN (get_cost (figures, figures->graph->callers[call]),
                            get_cost (figures, figures->graph->callees[call]));
  const double cost = cg_cost_weight (figures->call_costs[call]);

  if (figures->call_costs[call] == CG_COST_UNKNOWN)
    return bound;
  return figures->call_flags[call] & CG_CALL_REPEATS ? MIN (bound, cost) : cost;
}

static CgId
find_position (const Growth *growth, CgId function)
{
  return GPOINTER_TO_UINT (g_hash_table_lookup (growth->position_of, GUINT_TO_POINTER (function)))
         - 1;
}

/* Returns the function's position, or CG_NONE if there is no room for it. */
static CgId
add_node (Growth *growth, CgId function)
{
  CgSubgraph *subgraph = growth->subgraph;

  if (find_position (growth, function) == CG_NONE && subgraph->nodes.length < CG_SUBGRAPH_MAX_NODES)
    {
      cg_vector_push (&subgraph->nodes, ((CgSubgraphNode){ .function = function }));
      g_hash_table_insert (growth->position_of, GUINT_TO_POINTER (function),
                           GSIZE_TO_POINTER (subgraph->nodes.length));
    }
  return find_position (growth, function);
}

static void
add_edge (Growth *growth, CgId call)
{
  const CgCallGraph *graph = growth->figures->graph;
  const double weight = growth->centre_cost > 0
                            ? MIN (get_call_cost (growth->figures, call) / growth->centre_cost, 1)
                            : 0;

  if (g_hash_table_add (growth->taken_calls, GUINT_TO_POINTER (call)))
    cg_vector_push (&growth->subgraph->edges,
                    ((CgSubgraphEdge){ call, find_position (growth, graph->callers[call]),
                                       find_position (growth, graph->callees[call]), weight }));
}

static void
follow (Growth *growth, CgId function, CgDirection direction, guint depth, double weight)
{
  const CgFigures *figures = growth->figures;
  const CgId position = find_position (growth, function);
  const double cost = get_cost (figures, function);
  CgId start, end;

  if (growth->was_followed[position][direction])
    return;
  growth->was_followed[position][direction] = TRUE;
  if (depth >= (direction == CG_CALLERS ? growth->settings->caller_depth
                                        : growth->settings->callee_depth))
    return;

  cg_call_graph_get_range (figures->graph, function, direction, &start, &end);
  for (CgId i = start; i < end; i++)
    {
      const CgId call = cg_call_graph_get_call (figures->graph, direction, i);
      const double share =
          cost > 0 ? weight * MIN (get_call_cost (figures, call) / cost, 1) : weight;

      if ((figures->call_flags[call] & CG_CALL_ACTIVE) && share >= growth->settings->threshold)
        cg_vector_push (&growth->frontier, ((Step){ call, direction, depth + 1, share }));
    }
}

static Step
take_heaviest (Growth *growth)
{
  Step *steps = growth->frontier.items;
  gsize best = 0;
  Step step;

  for (gsize i = 1; i < growth->frontier.length; i++)
    if (steps[i].weight > steps[best].weight
        || (steps[i].weight == steps[best].weight && steps[i].depth < steps[best].depth))
      best = i;
  step = steps[best];
  steps[best] = steps[--growth->frontier.length];
  return step;
}

static void
add_centre (Growth *growth, CgId centre)
{
  CgId n_members;
  const CgId *members = cg_call_graph_get_members (growth->figures->graph, &centre, &n_members);

  for (CgId i = 0; i < n_members && growth->subgraph->nodes.length < CG_SUBGRAPH_MAX_NODES / 4; i++)
    {
      const double weight =
          growth->centre_cost > 0
              ? MIN (get_cost (growth->figures, members[i]) / growth->centre_cost, 1)
              : 1;
      const gboolean is_light =
          weight < growth->settings->threshold && n_members > CG_SUBGRAPH_MAX_NODES / 4;

      if (i == 0 || (!is_light && (growth->figures->node_flags[members[i]] & CG_NODE_ACTIVE)))
        {
          add_node (growth, members[i]);
          follow (growth, members[i], CG_CALLERS, 0, weight);
          follow (growth, members[i], CG_CALLEES, 0, weight);
        }
    }
}

static void
grow (Growth *growth)
{
  while (growth->frontier.length > 0 && !growth->subgraph->is_full)
    {
      const Step step = take_heaviest (growth);
      const CgId function =
          cg_call_graph_follow (growth->figures->graph, step.direction, step.call);

      growth->subgraph->is_full = growth->subgraph->edges.length >= CG_SUBGRAPH_MAX_EDGES
                                  || add_node (growth, function) == CG_NONE;
      if (growth->subgraph->is_full)
        break;
      add_edge (growth, step.call);
      follow (growth, function, step.direction, step.depth, step.weight);
    }
}

/* Between functions that are drawn anyway, recursion matters however little it costs. */
static void
add_inner_calls (Growth *growth, CgId function)
{
  const CgFigures *figures = growth->figures;
  const CgCallGraph *graph = figures->graph;
  const gboolean is_small = growth->subgraph->nodes.length <= CG_SUBGRAPH_MAX_NODES / 4;

  for (CgId call = graph->first_call[function];
       call < graph->first_call[function + 1]
       && growth->subgraph->edges.length < CG_SUBGRAPH_MAX_EDGES;
       call++)
    if ((figures->call_flags[call] & CG_CALL_ACTIVE)
        && find_position (growth, graph->callees[call]) != CG_NONE
        && (graph->callees[call] == function
            || (is_small && cg_call_graph_is_recursive (graph, call))
            || get_call_cost (figures, call) >= growth->settings->threshold * growth->centre_cost))
      add_edge (growth, call);
}

static guint
count_hidden (const Growth *growth, CgId function, CgDirection direction)
{
  guint n_hidden = 0;
  CgId start, end;

  cg_call_graph_get_range (growth->figures->graph, function, direction, &start, &end);
  for (CgId i = start; i < end; i++)
    {
      const CgId call = cg_call_graph_get_call (growth->figures->graph, direction, i);

      if ((growth->figures->call_flags[call] & CG_CALL_ACTIVE)
          && !g_hash_table_contains (growth->taken_calls, GUINT_TO_POINTER (call)))
        n_hidden++;
    }
  return n_hidden;
}

CgSubgraph *
cg_subgraph_new (const CgFigures *figures, CgId centre, const CgGraphSettings *settings)
{
  CgSubgraph *self = g_new0 (CgSubgraph, 1);
  g_autoptr (GHashTable) position_of = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) taken_calls = g_hash_table_new (NULL, NULL);
  Growth growth = { self,        figures,     settings,
                    position_of, taken_calls, .centre_cost = get_cost (figures, centre) };

  add_centre (&growth, centre);
  grow (&growth);
  cg_vector_clear (&growth.frontier);
  for (gsize i = 0; i < self->nodes.length; i++)
    add_inner_calls (&growth, self->nodes.items[i].function);

  for (gsize i = 0; i < self->nodes.length; i++)
    {
      CgSubgraphNode *node = &self->nodes.items[i];

      node->n_hidden[CG_CALLEES] = count_hidden (&growth, node->function, CG_CALLEES);
      if (growth.was_followed[i][CG_CALLERS])
        node->n_hidden[CG_CALLERS] = count_hidden (&growth, node->function, CG_CALLERS);
    }
  return self;
}

void
cg_subgraph_free (CgSubgraph *self)
{
  cg_vector_clear (&self->nodes);
  cg_vector_clear (&self->edges);
  g_free (self);
}
