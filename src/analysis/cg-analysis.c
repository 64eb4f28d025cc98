#include "analysis/cg-analysis.h"

#include "analysis/cg-graph-builder.h"
#include "analysis/cg-propagation.h"

static gboolean
has_entry_name (const CgSymbols *symbols, CgId function, const CgId *names, gsize n_names)
{
  const CgId name = symbols->functions.items[symbols->functions.items[function].base].name;

  for (gsize i = 0; i < n_names; i++)
    if (names[i] == name)
      return TRUE;
  return FALSE;
}

static CgId
find_entry (const CgFigures *figures)
{
  static const char *const entry_names[] = { "main", "{main}", "main.main", "MAIN__" };
  const CgSymbols *symbols = figures->graph->symbols;
  CgId names[G_N_ELEMENTS (entry_names)];
  CgId entry = CG_NONE;
  CgId costliest = CG_NONE;

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    names[i] = cg_symbols_find_string (symbols, entry_names[i]);
  for (CgId function = 0; function < figures->graph->n_functions; function++)
    {
      const CgCost cost = cg_figures_get_cost (figures, function);

      if (!(figures->node_flags[function] & CG_NODE_ACTIVE))
        continue;
      if (costliest == CG_NONE || cost > cg_figures_get_cost (figures, costliest))
        costliest = function;
      if (has_entry_name (symbols, function, names, G_N_ELEMENTS (names))
          && (entry == CG_NONE || cost > cg_figures_get_cost (figures, entry)))
        entry = function;
    }

  /* A profile without calls has no graph to enter, so it opens on its hot spot. */
  return entry != CG_NONE && figures->graph->n_calls > 0 ? entry : costliest;
}

static CgFigures *
compute_figures (CgCallGraph *graph, const CgViewState *state)
{
  CgProfile *profile = graph->profile;
  const CgId event = state->event != NULL ? cg_profile_find_event (profile, state->event) : CG_NONE;
  const gboolean has_parts =
      state->parts != NULL && g_bytes_get_size (state->parts) == cg_profile_count_parts (profile);
  g_autoptr (GBytes) parts =
      has_parts ? g_bytes_ref (state->parts) : cg_profile_dup_default_parts (profile);

  return cg_figures_compute (graph, parts, event != CG_NONE ? event : 0);
}

CgAnalysis *
cg_analysis_new (CgProfile *profile, const CgViewState *state, const CgAnalysis *previous,
                 GCancellable *cancellable, GError **error)
{
  g_autoptr (CgAnalysis) self = g_atomic_rc_box_new0 (CgAnalysis);
  const gboolean same_graph = previous != NULL && previous->profile == profile
                              && previous->state->as_written == state->as_written;
  const CgChange change =
      same_graph ? cg_view_state_compare (previous->state, state) : CG_CHANGE_ALL;

  self->profile = g_object_ref (profile);
  self->state = cg_view_state_copy (state);
  self->graph = same_graph ? cg_call_graph_ref (previous->graph)
                           : cg_call_graph_build (profile, state->as_written);
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;

  if (same_graph && !(change & CG_CHANGE_FIGURES))
    {
      self->figures = cg_figures_ref (previous->figures);
      self->entry = previous->entry;
    }
  else
    {
      self->figures = compute_figures (self->graph, state);
      self->entry = find_entry (self->figures);
    }
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;

  if (same_graph && !(change & (CG_CHANGE_FIGURES | CG_CHANGE_LISTING)))
    self->listing = cg_listing_ref (previous->listing);
  else
    self->listing = cg_listing_new (self->figures, state);
  return g_steal_pointer (&self);
}

CgAnalysis *
cg_analysis_ref (CgAnalysis *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_analysis (gpointer data)
{
  CgAnalysis *self = data;

  g_clear_pointer (&self->listing, cg_listing_unref);
  g_clear_pointer (&self->figures, cg_figures_unref);
  cg_call_graph_unref (self->graph);
  cg_view_state_free (self->state);
  g_object_unref (self->profile);
}

void
cg_analysis_unref (CgAnalysis *self)
{
  g_atomic_rc_box_release_full (self, clear_analysis);
}

CgId
cg_analysis_resolve (const CgAnalysis *self, const CgTarget *target)
{
  const CgId node = cg_target_find_node (target, self->graph);

  return node != CG_NONE ? node : self->entry;
}
