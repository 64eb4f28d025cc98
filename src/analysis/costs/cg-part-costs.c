#include "analysis/costs/cg-part-costs.h"

#include "analysis/costs/cg-propagation-private.h"

#include <math.h>

/* It follows the rules of cg-row-figures.c and cg-context-figures.c for a single node, so that the
 * time grows with the rows and not with parts times functions. */

typedef enum
{
  OUTSIDE,
  OUTERMOST,
  INSIDE
} Standing;

typedef struct
{
  CgProfile *profile;
  const CgCallGraph *graph;
  CgId node;
  gboolean uses_levels;
  guint8 *standings; /* of each context */
} Subject;

static gboolean
is_member (const Subject *self, CgId function)
{
  const CgId node = cg_call_graph_get_node (self->graph, function);

  return node == self->node || self->graph->cycle_of[node] == self->node;
}

static gboolean
counts (const Subject *self, CgId function)
{
  return is_member (self, function)
         && !(self->uses_levels && self->graph->symbols->nested.items[function]);
}

static gboolean
leaves (const Subject *self, CgId caller, CgId callee)
{
  const CgCallGraph *graph = self->graph;

  return self->uses_levels
             ? caller != callee
             : cg_call_graph_collapse (graph, cg_call_graph_get_node (graph, caller))
                   != cg_call_graph_collapse (graph, cg_call_graph_get_node (graph, callee));
}

static CgCost
sum_recorded (const Subject *self, CgId part, CgId event)
{
  const CgRecords *records = cg_profile_get_records (self->profile, part);
  const CgId column = cg_records_find_column (records, event);
  const CgPropagation propagation = cg_propagation_for (self->profile, event);
  CgCost sum = 0;

  if (!propagation.adds_up)
    return CG_COST_UNKNOWN;
  if (column != CG_NONE && cg_call_graph_uses_contexts (self->graph, records))
    {
      for (gsize row = 0; row < records->contexts.length; row++)
        {
          const Standing standing = self->standings[records->contexts.items[row]];

          if (standing == OUTERMOST || (standing == INSIDE && propagation.reaches_caller))
            sum = cg_cost_add (sum,
                               cg_records_get_cost (records, &records->context_costs, row, column));
        }
      return sum;
    }
  for (gsize row = 0; column != CG_NONE && row < records->block_functions.length; row++)
    if (counts (self, records->block_functions.items[row]))
      sum = cg_cost_add (sum, cg_records_get_cost (records, &records->block_costs, row, column));
  for (gsize row = 0;
       column != CG_NONE && propagation.reaches_caller && row < records->callers.length; row++)
    if (counts (self, records->callers.items[row])
        && leaves (self, records->callers.items[row], records->callees.items[row]))
      sum = cg_cost_add (sum, cg_records_get_cost (records, &records->call_costs, row, column));
  return sum;
}

static CgCost
sum_terms (const Subject *self, CgId part, CgId event)
{
  guint n_terms;
  const CgTerm *terms =
      cg_event_type_get_terms (cg_profile_get_event (self->profile, event), &n_terms);
  CgCost sum = n_terms == 0 ? sum_recorded (self, part, event) : 0;

  for (guint i = 0; i < n_terms; i++)
    cg_costs_add_scaled (&sum, &(CgCost){ sum_recorded (self, part, terms[i].event) }, 1,
                         terms[i].factor);
  return sum;
}

/* A part of statistics is no thread, and its 0 is no minimum. */
static gboolean
has_only_points (CgProfile *profile, const CgRecords *records)
{
  for (gsize i = 0; i < records->columns.length; i++)
    if (cg_propagation_for (profile, records->columns.items[i]).adds_up)
      return FALSE;
  return records->columns.length > 0;
}

static CgCost
compute (const Subject *self, CgId part, CgId event)
{
  CgEventType *type = cg_profile_get_event (self->profile, event);
  const CgExpression *expression = cg_event_type_get_expression (type);
  g_autoptr (CgCostArray) totals =
      self->node == CG_NONE ? cg_part_compute_totals (self->profile, part) : NULL;
  g_autofree CgCost *inputs = NULL;

  if (has_only_points (self->profile, cg_profile_get_records (self->profile, part)))
    return CG_COST_UNKNOWN;
  if (totals != NULL)
    return totals->costs[event];
  if (expression == NULL)
    return sum_terms (self, part, event);
  inputs = g_new (CgCost, expression->n_inputs);
  for (guint i = 0; i < expression->n_inputs; i++)
    inputs[i] = sum_terms (self, part, expression->inputs[i]);
  return cg_event_type_evaluate (type, inputs);
}

static guint8 *
find_standings (const Subject *self)
{
  CgId n_contexts;
  const CgContext *contexts = cg_profile_get_contexts (self->profile, &n_contexts);
  guint8 *standings = g_new0 (guint8, (gsize) n_contexts + 1);

  for (CgId i = 0; self->node != CG_NONE && i < n_contexts; i++)
    standings[i] = contexts[i].parent != CG_NONE && standings[contexts[i].parent] != OUTSIDE
                       ? INSIDE
                   : is_member (self, contexts[i].function) ? OUTERMOST
                                                            : OUTSIDE;
  return standings;
}

CgPartCosts *
cg_part_costs_new (CgProfile *profile, const CgFigures *figures, CgId node)
{
  const CgCallGraph *graph = figures->graph;
  CgPartCosts *self = g_atomic_rc_box_new (CgPartCosts);
  Subject subject = { profile, graph, node, FALSE, NULL };
  double sum = 0, n_known = 0;

  *self = (CgPartCosts){ g_object_ref (profile),
                         figures->event,
                         cg_profile_count_parts (profile),
                         g_new (CgCost, cg_profile_count_parts (profile)),
                         CG_COST_UNKNOWN,
                         CG_COST_UNKNOWN,
                         CG_COST_UNKNOWN };
  subject.uses_levels = node < graph->n_functions && graph->cycle_of[node] != CG_NONE
                        && graph->symbols->has_nested && !graph->as_written
                        && !(figures->node_flags[node] & CG_NODE_LOWER_BOUND);
  subject.standings = find_standings (&subject);
  for (CgId part = 0; part < self->n_parts; part++)
    {
      const CgCost cost = self->costs[part] = compute (&subject, part, figures->event);

      if (cost == CG_COST_UNKNOWN)
        continue;
      self->minimum = n_known++ > 0 ? MIN (self->minimum, cost) : cost;
      self->maximum = MAX (self->maximum, cost);
      sum += (double) cost;
      self->mean = cg_cost_scale (1, sum / n_known);
    }
  g_free (subject.standings);
  return self;
}

CgPartCosts *
cg_part_costs_ref (CgPartCosts *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_costs (gpointer data)
{
  const CgPartCosts *self = data;

  g_object_unref (self->profile);
  g_free (self->costs);
}

void
cg_part_costs_unref (CgPartCosts *self)
{
  g_atomic_rc_box_release_full (self, clear_costs);
}

double
cg_part_costs_get_imbalance (const CgPartCosts *self)
{
  return self->mean > 0 ? (double) self->maximum / (double) self->mean - 1 : NAN;
}
