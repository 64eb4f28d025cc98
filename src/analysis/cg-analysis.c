#include "analysis/cg-analysis.h"

#include "analysis/compare/cg-common-figures.h"
#include "analysis/costs/cg-propagation.h"
#include "analysis/filters/cg-filtering.h"
#include "analysis/graph/cg-graph-builder.h"
#include "model/cg-comparison.h"
#include "model/cg-first-event.h"

/* In nodes and calls. The figures of each take about 20 bytes. */
#define SLOW_GRAPH_SIZE 100000
#define MAX_SPARE_SIZE 12000000

static gboolean
has_entry_name (const CgSymbols *symbols, CgId function, const CgId *names, gsize n_names)
{
  const CgId name = symbols->functions.items[symbols->functions.items[function].canonical].name;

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

static GBytes *
dup_parts (CgProfile *profile, const CgViewState *state)
{
  const gboolean has_parts =
      state->parts != NULL && g_bytes_get_size (state->parts) == cg_profile_count_parts (profile);

  return has_parts ? g_bytes_ref (state->parts) : cg_profile_dup_default_parts (profile);
}

static void
hide_self_calls (CgFigures *figures)
{
  const CgCallGraph *graph = figures->graph;

  for (CgId call = 0; call < graph->n_calls; call++)
    if (graph->callers[call] == graph->callees[call])
      {
        CgCost *called = &figures->called[graph->callees[call]];

        figures->call_flags[call] = 0;
        if (*called != CG_COST_UNKNOWN && figures->call_counts[call] != CG_COST_UNKNOWN)
          *called = cg_cost_add (*called, -figures->call_counts[call]);
      }
}

static CgFigures *
compute_figures (const CgAnalysis *self, CgCallGraph *graph, GBytes *parts, CgId event)
{
  CgFigures *figures = cg_figures_compute (graph, parts, event);

  figures->estimated = self->estimated;
  if (cg_filters_have (self->state->filters, CG_FILTER_COLLAPSE_RECURSION))
    hide_self_calls (figures);
  return figures;
}

static gboolean
are_figures_of (const CgFigures *figures, const CgCallGraph *graph, GBytes *parts)
{
  return figures->graph == graph && g_bytes_equal (figures->parts, parts);
}

/* Lends all the figures that @self has, the latest first. @self may be NULL. */
static GPtrArray *
list_figures (const CgAnalysis *self)
{
  GPtrArray *all = g_ptr_array_new ();

  if (self == NULL)
    return all;
  g_ptr_array_add (all, self->figures);
  g_ptr_array_add (all, self->whole);
  g_ptr_array_extend (all, self->columns, NULL, NULL);
  g_ptr_array_extend (all, self->spares, NULL, NULL);
  return all;
}

/* Takes them from @previous, which may be NULL, if it has them. */
static CgFigures *
dup_figures (const CgAnalysis *self, CgCallGraph *graph, GBytes *parts, CgId event,
             const CgAnalysis *previous)
{
  g_autoptr (GPtrArray) known = list_figures (previous);

  for (guint i = 0; i < known->len; i++)
    if (((const CgFigures *) known->pdata[i])->event == event
        && are_figures_of (known->pdata[i], graph, parts))
      return cg_figures_ref (known->pdata[i]);
  return compute_figures (self, graph, parts, event);
}

/* Figures that are quick to work out are not worth keeping. */
static gsize
count_room_for_spares (const CgAnalysis *self)
{
  const gsize size = (gsize) cg_call_graph_count_nodes (self->graph) + self->graph->n_calls;

  return size < SLOW_GRAPH_SIZE ? 0 : MAX_SPARE_SIZE / size;
}

static void
keep_spares (CgAnalysis *self, const CgAnalysis *previous)
{
  g_autoptr (GPtrArray) known = list_figures (previous);

  for (guint i = 0; i < known->len && self->spares->len < count_room_for_spares (self); i++)
    if (known->pdata[i] != self->figures && !g_ptr_array_find (self->spares, known->pdata[i], NULL)
        && are_figures_of (known->pdata[i], self->graph, self->figures->parts))
      g_ptr_array_add (self->spares, cg_figures_ref (known->pdata[i]));
}

static gboolean
can_keep_graph (const CgAnalysis *self, const CgAnalysis *previous)
{
  const CgViewState *state = self->state;

  return previous != NULL && previous->profile == self->profile
         && previous->state->as_written == state->as_written
         && cg_filters_equal (previous->state->filters, state->filters)
         && (!cg_filters_have (state->filters, CG_FILTER_MY_CODE)
             || (cg_strv_equal (previous->state->mine, state->mine)
                 && cg_strv_equal (previous->state->not_mine, state->not_mine)));
}

static CgCallGraph *
build_graph (const CgAnalysis *self, CgProfile *profile, GCancellable *cancellable, GError **error)
{
  g_autoptr (CgProfile) filtered = cg_profile_filter (profile, self->state, cancellable, error);
  g_autoptr (CgCallGraph) graph =
      filtered != NULL ? cg_call_graph_build (filtered, self->state->as_written) : NULL;

  return graph != NULL && !g_cancellable_set_error_if_cancelled (cancellable, error)
             ? g_steal_pointer (&graph)
             : NULL;
}

/* A range changes only costs, so it can mostly share the graph of the whole run. */
static CgCallGraph *
dup_scoped_graph (const CgAnalysis *self, CgCallGraph *whole, GCancellable *cancellable,
                  GError **error)
{
  const gboolean shares = cg_graph_serves_ranges (whole);
  g_autoptr (CgProfile) scoped = NULL;

  if (cg_scope_is_whole (self->scope))
    return cg_call_graph_ref (whole);
  scoped = cg_profile_scope (shares ? whole->profile : self->profile, self->scope, error);
  if (scoped == NULL)
    return NULL;
  return shares ? cg_call_graph_rebind (whole, scoped)
                : build_graph (self, scoped, cancellable, error);
}

/* Returns the figures that the list is sorted by. */
static CgFigures *
add_columns (CgAnalysis *self, GBytes *parts, const CgAnalysis *previous)
{
  CgFigures *sorted_by = self->figures;

  for (char **name = self->state->columns; *name != NULL; name++)
    {
      const CgId event = cg_profile_find_event (self->profile, *name);

      if (event == CG_NONE || event == self->figures->event)
        continue;
      g_ptr_array_add (self->columns, dup_figures (self, self->graph, parts, event, previous));
      if (g_strcmp0 (*name, self->state->sort_event) == 0)
        sorted_by = self->columns->pdata[self->columns->len - 1];
    }
  return sorted_by;
}

static CgAnalysis *
allocate (CgProfile *profile, const CgViewState *state)
{
  CgAnalysis *self = g_atomic_rc_box_new0 (CgAnalysis);

  self->profile = g_object_ref (profile);
  self->state = cg_view_state_copy (state);
  self->scope.range = CG_WHOLE_RUN;
  self->columns = g_ptr_array_new_with_free_func ((GDestroyNotify) cg_figures_unref);
  self->spares = g_ptr_array_new_with_free_func ((GDestroyNotify) cg_figures_unref);
  return self;
}

/* It stays for as long as the view has it, even if another event or range would choose another. */
static CgId
choose_entry (const CgAnalysis *self, const CgAnalysis *previous)
{
  CgId entry = previous != NULL && previous->whole->graph == self->whole->graph
                       && g_bytes_equal (previous->whole->parts, self->whole->parts)
                   ? previous->entry
                   : find_entry (cg_figures_get_weights (self->whole));
  CgId in_scope;

  if (entry == CG_NONE || self->figures->node_flags[entry] & CG_NODE_ACTIVE)
    return entry;
  in_scope = find_entry (cg_figures_get_weights (self->figures));
  return in_scope != CG_NONE ? in_scope : entry;
}

static CgAnalysis *
analyse_alone (CgProfile *profile, const CgViewState *state, CgScope scope,
               const CgAnalysis *previous, gboolean is_listed, GCancellable *cancellable,
               GError **error)
{
  g_autoptr (CgAnalysis) self = allocate (profile, state);
  g_autoptr (GBytes) parts = dup_parts (profile, state);
  const CgId named = state->event != NULL ? cg_profile_find_event (profile, state->event) : CG_NONE;
  const CgId event = named != CG_NONE ? named : cg_profile_find_first_event (profile);
  g_autoptr (CgCallGraph) whole = NULL;

  if (cg_profile_has_axis (profile))
    self->scope = scope;
  if (!can_keep_graph (self, previous))
    previous = NULL;
  self->estimated = cg_filters_estimate (profile, state, parts);
  whole = previous != NULL ? cg_call_graph_ref (previous->whole->graph)
                           : build_graph (self, profile, cancellable, error);
  if (whole == NULL)
    return NULL;
  self->whole = dup_figures (self, whole, parts, event, previous);
  self->graph = previous != NULL && cg_scope_equal (previous->scope, self->scope)
                    ? cg_call_graph_ref (previous->graph)
                    : dup_scoped_graph (self, whole, cancellable, error);
  if (self->graph == NULL)
    return NULL;
  self->figures = self->graph == whole ? cg_figures_ref (self->whole)
                                       : dup_figures (self, self->graph, parts, event, previous);
  self->entry = choose_entry (self, previous);
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;
  if (is_listed)
    {
      keep_spares (self, previous);
      self->ranking =
          cg_ranking_new (self->figures, add_columns (self, parts, previous), state, TRUE);
    }
  return g_steal_pointer (&self);
}

/* The state's event if both have it, else the first that they have. */
static const char *
choose_common_event (CgProfile *profile, CgProfile *base, const char *wanted)
{
  const CgId chosen = wanted != NULL ? cg_profile_find_event (profile, wanted)
                                     : cg_profile_find_first_event (profile);

  if (chosen != CG_NONE && cg_find_common_event (profile, chosen, base) != CG_NONE)
    return cg_event_type_get_name (cg_profile_get_event (profile, chosen));
  for (CgId event = 0; event < cg_profile_count_events (profile); event++)
    if (cg_find_common_event (profile, event, base) != CG_NONE)
      return cg_event_type_get_name (cg_profile_get_event (profile, event));
  return NULL;
}

static gboolean
compares_times (const CgViewState *state)
{
  return state->compare.mode == CG_COMPARE_RANGE || state->compare.mode == CG_COMPARE_REST;
}

/* Other parts and another file are seen through the same range. */
static CgScope
get_base_scope (const CgViewState *state)
{
  return (CgScope){ state->compare.mode == CG_COMPARE_RANGE ? state->compare.base_range
                                                            : state->range,
                    state->compare.mode == CG_COMPARE_REST };
}

/* Lends the profile of the other side, or returns NULL if there is nothing to compare. */
static CgProfile *
choose_other (CgProfile *profile, CgProfile *base, const CgViewState *state)
{
  if (state->compare.mode == CG_COMPARE_REST && cg_range_is_whole (state->range))
    return NULL;
  if (compares_times (state))
    return cg_profile_has_axis (profile) ? profile : NULL;
  return state->compare.mode == CG_COMPARE_PARTS  ? profile
         : state->compare.mode == CG_COMPARE_FILE ? base
                                                  : NULL;
}

static CgViewState *
translate_state (const CgViewState *own, const CgMatching *matching)
{
  CgViewState *state = cg_view_state_copy (own);

  if (!compares_times (own))
    cg_set_bytes (&state->parts, own->compare.base_parts);
  g_array_unref (state->filters);
  state->filters = cg_filters_new ();
  for (guint i = 0; i < own->filters->len; i++)
    {
      g_autoptr (CgTarget) target =
          cg_matching_translate (matching, g_array_index (own->filters, CgFilter, i).target);

      cg_filters_add (&state->filters, g_array_index (own->filters, CgFilter, i).kind, target);
    }
  return state;
}

static void
join_sides (CgAnalysis *self, const CgAnalysis *previous)
{
  const gboolean keeps_graph =
      previous != NULL && cg_call_graph_is_like (previous->own->graph, self->own->graph)
      && cg_call_graph_is_like (previous->other->graph, self->other->graph);

  self->graph =
      keeps_graph ? cg_call_graph_ref (previous->graph)
                  : cg_common_graph_new (self->own->figures, self->other->figures, self->matching);
  self->figures =
      keeps_graph && !(cg_view_state_compare (previous->state, self->state) & CG_CHANGE_FIGURES)
          ? cg_figures_ref (previous->figures)
          : cg_common_figures_new (self->graph, self->own->figures, self->other->figures,
                                   self->matching, &self->state->compare);
  self->scope = self->own->scope;
  self->estimated = self->own->estimated || self->other->estimated;
  self->entry =
      self->own->entry != CG_NONE ? self->own->entry : find_entry (self->figures->weights);
  self->ranking = cg_ranking_new (self->figures, self->figures, self->state, FALSE);
}

static CgAnalysis *
compare (CgProfile *profile, CgProfile *other, const CgViewState *state, const CgAnalysis *previous,
         GCancellable *cancellable, GError **error)
{
  g_autoptr (CgAnalysis) self = allocate (profile, state);
  g_autoptr (CgViewState) own_state = cg_view_state_copy (state);
  g_autoptr (CgViewState) other_state = NULL;
  const CgAnalysis *earlier = previous != NULL && previous->own != NULL
                                      && previous->matching->own == cg_profile_get_symbols (profile)
                                      && previous->matching->base == cg_profile_get_symbols (other)
                                  ? previous
                                  : NULL;

  cg_set_string (&own_state->event, choose_common_event (profile, other, state->event));
  self->matching =
      earlier != NULL ? cg_matching_ref (earlier->matching) : cg_matching_new (profile, other);
  other_state = translate_state (own_state, self->matching);
  self->own = analyse_alone (profile, own_state, (CgScope){ state->range, FALSE },
                             previous != NULL ? cg_analysis_get_own (previous) : NULL, FALSE,
                             cancellable, error);
  self->other = self->own != NULL ? analyse_alone (other, other_state, get_base_scope (state),
                                                   earlier != NULL ? earlier->other : self->own,
                                                   FALSE, cancellable, error)
                                  : NULL;
  if (self->other == NULL)
    return NULL;
  join_sides (self, earlier);
  return g_steal_pointer (&self);
}

CgAnalysis *
cg_analysis_new_with_base (CgProfile *profile, CgProfile *base, const CgViewState *state,
                           const CgAnalysis *previous, GCancellable *cancellable, GError **error)
{
  CgProfile *other = choose_other (profile, base, state);
  CgAnalysis *self = other != NULL && choose_common_event (profile, other, NULL) != NULL
                         ? compare (profile, other, state, previous, cancellable, error)
                         : analyse_alone (profile, state, (CgScope){ state->range, FALSE },
                                          previous != NULL ? cg_analysis_get_own (previous) : NULL,
                                          TRUE, cancellable, error);

  if (self != NULL)
    g_set_object (&self->base, base);
  return self;
}

CgAnalysis *
cg_analysis_new (CgProfile *profile, const CgViewState *state, const CgAnalysis *previous,
                 GCancellable *cancellable, GError **error)
{
  return cg_analysis_new_with_base (profile, NULL, state, previous, cancellable, error);
}

CgAnalysis *
cg_analysis_prepare_events (const CgAnalysis *self, GCancellable *cancellable)
{
  const gsize room = count_room_for_spares (self);
  const CgId n_events = cg_profile_count_events (self->profile);
  CgAnalysis *prepared;

  if (self->own != NULL || room == 0)
    return NULL;
  prepared = allocate (self->profile, self->state);
  prepared->graph = cg_call_graph_ref (self->graph);
  prepared->estimated = self->estimated;
  prepared->entry = self->entry;
  prepared->scope = self->scope;
  prepared->whole = cg_figures_ref (self->whole);
  prepared->figures = cg_figures_ref (self->figures);
  for (guint i = 0; i < self->columns->len; i++)
    g_ptr_array_add (prepared->columns, cg_figures_ref (self->columns->pdata[i]));
  for (CgId i = 1; i < n_events && i <= room && !g_cancellable_is_cancelled (cancellable); i++)
    g_ptr_array_add (prepared->spares, dup_figures (self, self->graph, self->figures->parts,
                                                    (self->figures->event + i) % n_events, self));
  return prepared;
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

  g_clear_pointer (&self->ranking, cg_ranking_unref);
  g_clear_pointer (&self->figures, cg_figures_unref);
  g_clear_pointer (&self->whole, cg_figures_unref);
  g_ptr_array_unref (self->columns);
  g_ptr_array_unref (self->spares);
  g_clear_pointer (&self->own, cg_analysis_unref);
  g_clear_pointer (&self->other, cg_analysis_unref);
  g_clear_pointer (&self->matching, cg_matching_unref);
  g_clear_object (&self->base);
  g_clear_pointer (&self->graph, cg_call_graph_unref);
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
