#include "model/cg-figures.h"

#include "base/cg-memory.h"

#include <math.h>

CgFigures *
cg_figures_alloc (CgCallGraph *graph, GBytes *parts, CgId event)
{
  CgFigures *self = g_atomic_rc_box_new0 (CgFigures);
  const CgId n_nodes = cg_call_graph_count_nodes (graph);

  self->graph = cg_call_graph_ref (graph);
  self->parts = g_bytes_ref (parts);
  self->event = event;
  self->self = cg_new_zeros (CgCost, n_nodes);
  self->inclusive = cg_new_zeros (CgCost, n_nodes);
  self->called = cg_new_zeros (CgCost, n_nodes);
  self->node_flags = cg_new_zeros (guint8, n_nodes);
  self->call_costs = cg_new_zeros (CgCost, graph->n_calls);
  self->call_counts = cg_new_zeros (CgCost, graph->n_calls);
  self->call_flags = cg_new_zeros (guint8, graph->n_calls);
  return self;
}

CgFigures *
cg_figures_ref (CgFigures *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_figures (gpointer data)
{
  CgFigures *self = data;

  g_free (self->self);
  g_free (self->inclusive);
  g_free (self->called);
  g_free (self->node_flags);
  g_free (self->call_costs);
  g_free (self->call_counts);
  g_free (self->call_flags);
  g_clear_pointer (&self->inputs, g_ptr_array_unref);
  g_clear_pointer (&self->weights, cg_figures_unref);
  if (self->comparison != NULL)
    self->free_comparison (self->comparison);
  g_bytes_unref (self->parts);
  cg_call_graph_unref (self->graph);
}

void
cg_figures_unref (CgFigures *self)
{
  g_atomic_rc_box_release_full (self, clear_figures);
}

CgEventType *
cg_figures_get_event_type (const CgFigures *self)
{
  return cg_profile_get_event (self->graph->profile, self->event);
}

CgFigures *
cg_figures_get_weights (const CgFigures *self)
{
  return self->weights != NULL ? self->weights : (CgFigures *) self;
}

gboolean
cg_figures_has_part (const CgFigures *self, CgId part)
{
  return ((const guint8 *) g_bytes_get_data (self->parts, NULL))[part];
}

double
cg_figures_get_share (const CgFigures *self, CgCost cost)
{
  if (cost == CG_COST_UNKNOWN || self->total == CG_COST_UNKNOWN || self->total == 0
      || cg_event_type_is_ratio (cg_figures_get_event_type (self)))
    return NAN;
  return (double) cost / (double) self->total;
}

gboolean
cg_figures_have_stacks (const CgFigures *self)
{
  CgProfile *profile = self->graph->profile;

  for (CgId part = 0; part < cg_profile_count_parts (profile); part++)
    if (cg_figures_has_part (self, part)
        && cg_records_need_graph (cg_profile_get_records (profile, part), self->graph->as_written))
      return FALSE;
  return self->graph->context_flags != NULL;
}
