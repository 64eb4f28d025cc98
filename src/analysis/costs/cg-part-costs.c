/* No rule about costs stands here. One scratch set of figures is filled for each part in turn by
 * the code that fills the list's. Only the entries that are asked for are zeroed in between, and
 * nothing reads the others. */
#include "analysis/costs/cg-part-costs.h"

#include "analysis/costs/cg-propagation-private.h"

#include <math.h>

typedef struct
{
  const CgFigures *figures;
  const CgId *nodes;
  gsize n_nodes;
  guint n_parts;
  CgIdVector wanted;  /* the nodes' cycles, and those of them that are in none */
  guint8 *is_bound;   /* for each cell: an input's inclusive cost is only a lower bound */
  guint8 *is_at_work; /* for each part: it has cost in an input. NULL if nobody asks */
} Table;

static void
list_wanted (Table *self)
{
  const CgCallGraph *graph = self->figures->graph;
  g_autofree guint8 *is_listed = g_new0 (guint8, cg_call_graph_count_nodes (graph));

  for (gsize i = 0; i < self->n_nodes; i++)
    if (self->nodes[i] != CG_NONE)
      {
        const CgId node = cg_call_graph_is_cycle (graph, self->nodes[i])
                              ? self->nodes[i]
                              : cg_call_graph_collapse (graph, self->nodes[i]);

        if (!is_listed[node])
          cg_vector_push (&self->wanted, node);
        is_listed[node] = TRUE;
      }
}

/* A part of statistics is no thread, and has no cost rather than one of 0. */
static gboolean
has_only_points (CgProfile *profile, const CgRecords *records)
{
  for (gsize i = 0; i < records->columns.length; i++)
    if (cg_propagation_for (profile, records->columns.items[i]).adds_up)
      return FALSE;
  return records->columns.length > 0;
}

static CgPartCell *
tabulate_recorded (const Table *self, CgId event)
{
  CgProfile *profile = self->figures->graph->profile;
  const gboolean adds_up = cg_propagation_for (profile, event).adds_up;
  CgPartCell *cells = g_new0 (CgPartCell, self->n_nodes * self->n_parts);
  g_autoptr (CgPartFigures) alone = cg_part_figures_new (self->figures->graph, event);

  for (CgId part = 0; part < self->n_parts; part++)
    {
      const CgFigures *figures = cg_part_figures_fill (alone, part, &self->wanted);
      const gboolean is_apart =
          adds_up && has_only_points (profile, cg_profile_get_records (profile, part));

      if (self->is_at_work != NULL)
        self->is_at_work[part] |= cg_cost_weight (figures->total) > 0;
      for (gsize i = 0, cell = part; i < self->n_nodes; i++, cell += self->n_parts)
        {
          const CgId node = self->nodes[i];

          if (is_apart)
            cells[cell] = (CgPartCell){ CG_COST_UNKNOWN, CG_COST_UNKNOWN };
          else if (node == CG_NONE)
            cells[cell] = (CgPartCell){ CG_COST_UNKNOWN, figures->total };
          else
            {
              cells[cell] = (CgPartCell){ figures->self[node], figures->inclusive[node] };
              self->is_bound[cell] |= figures->node_flags[node] & CG_NODE_LOWER_BOUND;
            }
        }
    }
  return cells;
}

static CgPartCell *
tabulate_terms (const Table *self, CgId event)
{
  guint n_terms;
  const CgTerm *terms = cg_event_type_get_terms (
      cg_profile_get_event (self->figures->graph->profile, event), &n_terms);
  CgPartCell *sums;

  if (n_terms == 0)
    return tabulate_recorded (self, event);
  sums = g_new0 (CgPartCell, self->n_nodes * self->n_parts);
  for (guint i = 0; i < n_terms; i++)
    {
      g_autofree CgPartCell *input = tabulate_recorded (self, terms[i].event);

      cg_costs_add_scaled ((CgCost *) sums, (const CgCost *) input,
                           2 * self->n_nodes * self->n_parts, terms[i].factor);
    }
  return sums;
}

static CgPartCell *
tabulate_expression (const Table *self, CgEventType *type, const CgExpression *expression)
{
  const gsize n_cells = self->n_nodes * self->n_parts;
  g_autoptr (GPtrArray) inputs = g_ptr_array_new_with_free_func (g_free);
  CgPartCell *cells = g_new0 (CgPartCell, n_cells);

  for (guint i = 0; i < expression->n_inputs; i++)
    g_ptr_array_add (inputs, tabulate_terms (self, expression->inputs[i]));
  cg_costs_evaluate (type, (CgCost *) cells, (const CgCost *const *) inputs->pdata, inputs->len,
                     2 * n_cells);
  for (gsize cell = 0; cg_event_type_is_ratio (type) && cell < n_cells; cell++)
    if (self->is_bound[cell])
      cells[cell].inclusive = CG_COST_UNKNOWN;
  return cells;
}

static CgPartCell *
tabulate (const CgFigures *figures, const CgId *nodes, gsize n_nodes, guint8 *is_at_work)
{
  CgEventType *type = cg_figures_get_event_type (figures);
  const CgExpression *expression = cg_event_type_get_expression (type);
  const guint n_parts = cg_profile_count_parts (figures->graph->profile);
  g_autofree guint8 *is_bound = g_new0 (guint8, n_nodes * n_parts);
  Table self = { figures, nodes, n_nodes, n_parts, .is_bound = is_bound };
  CgPartCell *cells;

  self.is_at_work = is_at_work;
  list_wanted (&self);
  cells = expression != NULL ? tabulate_expression (&self, type, expression)
                             : tabulate_terms (&self, figures->event);
  cg_vector_clear (&self.wanted);
  return cells;
}

CgPartCell *
cg_part_costs_tabulate (const CgFigures *figures, const CgId *nodes, gsize n_nodes)
{
  return tabulate (figures, nodes, n_nodes, NULL);
}

CgPartCosts *
cg_part_costs_new (CgProfile *profile, const CgFigures *figures, CgId node)
{
  const guint n_parts = cg_profile_count_parts (profile);
  CgPartCosts *self = g_atomic_rc_box_new (CgPartCosts);
  g_autofree guint8 *is_at_work = g_new0 (guint8, n_parts);
  g_autofree CgPartCell *cells = tabulate (figures, &node, 1, is_at_work);
  double sum = 0;

  *self = (CgPartCosts){ .profile = g_object_ref (profile),
                         .event = figures->event,
                         .n_parts = n_parts,
                         .costs = g_new (CgCost, n_parts),
                         .minimum = CG_COST_UNKNOWN,
                         .mean = CG_COST_UNKNOWN,
                         .maximum = CG_COST_UNKNOWN };
  for (CgId part = 0; part < n_parts; part++)
    {
      const CgCost cost = self->costs[part] = cells[part].inclusive;

      self->largest = MAX (self->largest, cg_cost_weight (cost));
      if (cost == CG_COST_UNKNOWN || !cg_figures_has_part (figures, part)
          || (cost == 0 && !is_at_work[part]))
        continue;
      self->minimum = self->n_counted++ > 0 ? MIN (self->minimum, cost) : cost;
      self->maximum = MAX (self->maximum, cost);
      sum += (double) cost;
      self->mean = cg_cost_scale (1, sum / self->n_counted);
    }
  return self;
}

CgPartCosts *
cg_part_costs_new_empty (CgProfile *profile, const CgFigures *figures)
{
  CgPartCosts *self = g_atomic_rc_box_new0 (CgPartCosts);

  self->profile = g_object_ref (profile);
  self->event = figures->event;
  self->n_parts = cg_profile_count_parts (profile);
  self->costs = g_new0 (CgCost, self->n_parts);
  return self;
}

void
cg_part_costs_share_scale (CgPartCosts *a, CgPartCosts *b)
{
  const double a_scale = cg_event_type_get_scale (cg_profile_get_event (a->profile, a->event));
  const double b_scale = cg_event_type_get_scale (cg_profile_get_event (b->profile, b->event));
  const double largest = MAX (a->largest * a_scale, b->largest * b_scale);

  a->largest = largest / a_scale;
  b->largest = largest / b_scale;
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
