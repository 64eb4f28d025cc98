#include "analysis/ranking/cg-ranking.h"

#include "analysis/ranking/cg-search.h"
#include "base/cg-memory.h"
#include "base/cg-parallel.h"
#include "base/cg-sort.h"
#include "base/cg-text.h"
#include "model/cg-comparison.h"
#include "model/cg-names.h"

#define N_FIRST_ROWS ((gsize) 500)
#define MANY_ROWS 50000
#define MAX_THREADS 4

/* The graph's plain names must be filled. */
static const char *
get_name (gconstpointer data, CgId node)
{
  const CgCallGraph *graph = data;

  return cg_call_graph_is_cycle (graph, node) ? "" : cg_plain_names_get (graph->plain_names, node);
}

static const char *
get_location (gconstpointer data, CgId node)
{
  const CgCallGraph *graph = data;
  const char *file;

  if (cg_call_graph_is_cycle (graph, node))
    return "";
  file = cg_symbols_get_file (graph->symbols, node);
  return cg_text_get_basename (*file != '\0' ? file : cg_symbols_get_object (graph->symbols, node));
}

/* These give what the nodes are ordered by: one of them, and the other NULL. */
static CgGetText
get_sort_text (CgSortKey key)
{
  return key == CG_SORT_NAME ? get_name : key == CG_SORT_LOCATION ? get_location : NULL;
}

static const CgCost *
get_sort_costs (const CgFigures *figures, CgSortKey key)
{
  if (get_sort_text (key) != NULL)
    return NULL;
  if (key == CG_SORT_CALLS)
    return figures->called;
  return key == CG_SORT_INCLUSIVE && figures->total != CG_COST_UNKNOWN ? figures->inclusive
                                                                       : figures->self;
}

static void
sort_nodes (const CgRanking *self, CgIdVector *nodes)
{
  const CgCost *costs = get_sort_costs (self->sorted_by, self->sort);

  if (costs != NULL)
    {
      cg_sort_by_cost (nodes->items, nodes->length, costs, self->is_reversed);
      return;
    }
  /* Reversing twice keeps equals in their order. */
  if (self->is_reversed)
    cg_sort_reverse (nodes->items, nodes->length);
  cg_sort_by_text (nodes->items, nodes->length, get_sort_text (self->sort), self->figures->graph);
  if (self->is_reversed)
    cg_sort_reverse (nodes->items, nodes->length);
}

/* The last of the best rows so far, which turns most nodes away at one look. */
typedef struct
{
  gboolean is_set;
  CgCost cost;
  const char *text;
} Bar;

static inline gboolean
beats_text (const CgRanking *self, const char *text, const char *bar)
{
  return text != bar
         && cg_sort_compare_texts (self->is_reversed ? bar : text, self->is_reversed ? text : bar)
                < 0;
}

static inline gboolean
beats_cost (const CgRanking *self, CgCost cost, CgCost bar)
{
  return cost != CG_COST_UNKNOWN
         && (bar == CG_COST_UNKNOWN || (self->is_reversed ? cost < bar : cost > bar));
}

static void
keep_first_rows (const CgRanking *self, CgIdVector *rows)
{
  sort_nodes (self, rows);
  rows->length = MIN (rows->length, N_FIRST_ROWS);
}

/* Each thread looks through a stretch of the nodes. */
typedef struct
{
  const CgRanking *ranking;
  guint n_threads;
  CgIdVector rows[MAX_THREADS];
} Hurry;

static void
find_best_of_stretch (guint thread, gpointer data)
{
  Hurry *hurry = data;
  const CgRanking *self = hurry->ranking;
  const CgCallGraph *graph = self->figures->graph;
  const gsize n_nodes = cg_call_graph_count_nodes (graph);
  const CgId end = cg_find_stretch (n_nodes, thread + 1, hurry->n_threads);
  const CgCost *costs = get_sort_costs (self->sorted_by, self->sort);
  const CgGetText get_text = get_sort_text (self->sort);
  CgIdVector rows = { 0 };
  Bar bar = { 0 };

  for (CgId node = cg_find_stretch (n_nodes, thread, hurry->n_threads); node < end; node++)
    {
      if (!self->is_listed[node]
          || (bar.is_set
              && !(costs != NULL ? beats_cost (self, costs[node], bar.cost)
                                 : beats_text (self, get_text (graph, node), bar.text))))
        continue;
      cg_vector_push (&rows, node);
      if (rows.length < 8 * N_FIRST_ROWS)
        continue;
      keep_first_rows (self, &rows);
      bar = costs != NULL ? (Bar){ TRUE, .cost = costs[cg_vector_last (&rows)] }
                          : (Bar){ TRUE, .text = get_text (graph, cg_vector_last (&rows)) };
    }
  hurry->rows[thread] = rows;
}

static void
find_first_rows (CgRanking *self)
{
  Hurry hurry = { self, .n_threads = cg_count_threads (MAX_THREADS) };

  cg_run_in_parallel (hurry.n_threads, find_best_of_stretch, &hurry);
  for (guint i = 0; i < hurry.n_threads; i++)
    {
      cg_vector_append (&self->rows, &hurry.rows[i]);
      cg_vector_clear (&hurry.rows[i]);
    }
  keep_first_rows (self, &self->rows);
}

static CgIdVector
list_nodes (const CgCallGraph *graph, const guint8 *is_listed, CgId n_listed)
{
  CgIdVector nodes = { 0 };

  cg_vector_reserve (&nodes, n_listed);
  for (CgId node = 0; node < cg_call_graph_count_nodes (graph); node++)
    if (is_listed[node])
      cg_vector_push (&nodes, node);
  return nodes;
}

static CgCost
rank_pair (CgPair pair, CgCompareKey key)
{
  const CgCost change = cg_pair_get_change (pair);

  if (key == CG_BY_BEFORE || key == CG_BY_AFTER)
    return key == CG_BY_BEFORE ? pair.before : pair.after;
  if (change == CG_COST_UNKNOWN)
    return change;
  return key == CG_BY_RATIO ? cg_cost_scale (G_MAXINT32, cg_pair_get_trend (pair)) : ABS (change);
}

static void
sort_compared (const CgRanking *self, const CgViewState *state, CgIdVector *nodes)
{
  const CgId n_nodes = cg_call_graph_count_nodes (self->figures->graph);
  g_autofree CgCost *ranks = g_new0 (CgCost, n_nodes);

  if (state->compare.sort == CG_BY_NAME)
    {
      cg_sort_by_text (nodes->items, nodes->length, get_name, self->figures->graph);
      if (state->sort_reversed)
        cg_sort_reverse (nodes->items, nodes->length);
      return;
    }
  for (CgId node = 0; node < n_nodes; node++)
    {
      const CgPair pair = cg_figures_get_pair (self->figures, node, self->compares_inclusive);

      ranks[node] = rank_pair (pair, state->compare.sort);
      /* Among runs, noise comes after every real change, with the costliest function first. */
      if (state->compare.sort == CG_BY_CHANGE && pair.verdict == CG_VERDICT_SAME
          && cg_figures_have_runs (self->figures))
        ranks[node] = MIN (MAX (MAX (pair.before, pair.after), 0) - CG_COST_MAX, 0);
    }
  cg_sort_by_cost (nodes->items, nodes->length, ranks, state->sort_reversed);
}

char *
cg_ranking_dup_group_name (const CgCallGraph *graph, CgGrouping grouping, CgId node)
{
  if (grouping == CG_GROUP_NONE)
    return g_strdup ("");
  if (grouping == CG_GROUP_CYCLE)
    {
      const CgId cycle = cg_call_graph_is_cycle (graph, node) ? node : graph->cycle_of[node];

      return cycle != CG_NONE
                 ? g_strdup_printf ("%u", cg_call_graph_get_cycle_number (graph, cycle))
                 : g_strdup ("");
    }
  if (cg_call_graph_is_cycle (graph, node))
    return g_strdup ("");
  if (grouping == CG_GROUP_CLASS)
    {
      const char *name = cg_plain_names_get (cg_plain_names_fill (graph->plain_names), node);
      g_autofree char *class_name = g_strndup (name, cg_text_get_class_length (name));

      return cg_text_for_bytes (class_name);
    }
  return cg_text_for_bytes (grouping == CG_GROUP_FILE
                                ? cg_symbols_get_file (graph->symbols, node)
                                : cg_symbols_get_object (graph->symbols, node));
}

/* A number that is equal for the functions of one group. Classes are interned in @classes. */
static CgId
get_group_key (const CgRanking *self, CgSymbols *classes, CgId function)
{
  const CgCallGraph *graph = self->figures->graph;
  const char *name = self->grouping == CG_GROUP_CLASS ? get_name (graph, function) : NULL;

  switch (self->grouping)
    {
    case CG_GROUP_OBJECT:
      return graph->symbols->functions.items[function].object;
    case CG_GROUP_FILE:
      return graph->symbols->functions.items[function].file;
    case CG_GROUP_CLASS:
      return cg_symbols_intern (classes, name, cg_text_get_class_length (name));
    case CG_GROUP_CYCLE:
    case CG_GROUP_NONE:
    default:
      return graph->cycle_of[function] != CG_NONE
                 ? cg_call_graph_get_cycle_number (graph, graph->cycle_of[function])
                 : 0;
    }
}

/* Returns the group of each of @functions. */
static CgId *
find_groups (CgRanking *self, const CgIdVector *functions, const char *open_name)
{
  g_autoptr (CgSymbols) classes = cg_symbols_new ();
  g_auto (CgIdVector) group_of_key = { 0 };
  CgId *groups = g_new (CgId, functions->length);

  for (gsize i = 0; i < functions->length; i++)
    {
      const CgId function = functions->items[i];
      const CgId key = get_group_key (self, classes, function);
      CgCost *cost;

      while (group_of_key.length <= key)
        cg_vector_push (&group_of_key, CG_NONE);
      if (group_of_key.items[key] == CG_NONE)
        {
          g_autofree char *name =
              cg_ranking_dup_group_name (self->figures->graph, self->grouping, function);

          group_of_key.items[key] = (CgId) self->groups.length;
          if (g_strcmp0 (name, open_name) == 0)
            self->open_group = group_of_key.items[key];
          cg_vector_push (&self->groups, ((CgGroup){ function, 0 }));
          cg_vector_push (&self->group_costs, 0);
        }

      groups[i] = group_of_key.items[key];
      self->groups.items[groups[i]].n_functions++;
      cost = &self->group_costs.items[groups[i]];
      *cost = self->figures->total == CG_COST_UNKNOWN
                      || self->figures->self[function] == CG_COST_UNKNOWN
                  ? CG_COST_UNKNOWN
                  : cg_cost_add (*cost, self->figures->self[function]);
    }
  return groups;
}

static void
evaluate_groups (CgRanking *self, const CgIdVector *functions, const CgId *groups)
{
  const GPtrArray *inputs = self->figures->inputs;
  g_autofree CgCost *sums = g_new0 (CgCost, self->groups.length * inputs->len);

  for (gsize i = 0; i < functions->length; i++)
    for (guint j = 0; j < inputs->len; j++)
      {
        const CgFigures *input = inputs->pdata[j];
        CgCost *sum = &sums[(gsize) groups[i] * inputs->len + j];

        *sum = input->total != CG_COST_UNKNOWN
                   ? cg_cost_add_unless_unknown (*sum, input->self[functions->items[i]])
                   : CG_COST_UNKNOWN;
      }
  for (gsize group = 0; group < self->group_costs.length; group++)
    self->group_costs.items[group] = cg_event_type_evaluate (
        cg_figures_get_event_type (self->figures), sums + group * inputs->len);
}

static void
compare_groups (CgRanking *self, const CgViewState *state, const CgIdVector *functions,
                const CgId *groups, CgId *order)
{
  const gboolean adds_up = !cg_event_type_is_ratio (cg_figures_get_event_type (self->figures));
  g_autofree CgCost *ranks = g_new0 (CgCost, self->groups.length + 1);
  CgCost *before = memset (cg_vector_extend (&self->group_costs_before, self->groups.length), 0,
                           self->groups.length * sizeof (CgCost));

  for (gsize i = 0; i < functions->length; i++)
    before[groups[i]] = cg_cost_add_unless_unknown (
        before[groups[i]], self->figures->comparison->before->self[functions->items[i]]);
  for (gsize group = 0; group < self->group_costs.length; group++)
    {
      if (!adds_up)
        before[group] = self->group_costs.items[group] = CG_COST_UNKNOWN;
      ranks[group] =
          rank_pair ((CgPair){ before[group], self->group_costs.items[group], CG_VERDICT_NONE },
                     state->compare.sort);
    }
  if (state->compare.sort != CG_BY_NAME)
    cg_sort_by_cost (order, self->groups.length, ranks, state->sort_reversed);
}

static void
list_groups (CgRanking *self, const CgViewState *state, const CgIdVector *functions)
{
  g_autofree CgId *groups = find_groups (self, functions, state->open_group);
  const gsize n_groups = self->groups.length;
  g_autofree CgId *order = g_new (CgId, n_groups);

  if (self->figures->inputs != NULL)
    evaluate_groups (self, functions, groups);
  /* Groups have a cost and nothing else to sort by. For the other keys they stay in the order in
   * which their first functions came. */
  for (CgId group = 0; group < n_groups; group++)
    order[group] = group;
  if (self->figures->comparison != NULL)
    compare_groups (self, state, functions, groups, order);
  else if (state->sort == CG_SORT_INCLUSIVE || state->sort == CG_SORT_SELF)
    cg_sort_by_cost (order, n_groups, self->group_costs.items, state->sort_reversed);

  for (gsize position = 0; position < n_groups; position++)
    {
      cg_vector_push (&self->rows, order[position] | CG_GROUP_ROW);
      for (gsize i = 0; order[position] == self->open_group && i < functions->length; i++)
        if (groups[i] == self->open_group)
          cg_vector_push (&self->rows, functions->items[i]);
    }
}

typedef struct
{
  CgId n_functions;
  CgId n_matches;
  CgId n_listed;
} Counts;

typedef struct
{
  const CgFigures *figures;
  const CgSearch *search; /* may be NULL */
  gsize n_nodes;
  guint8 *is_listed;
  guint n_threads;
  Counts counts[MAX_THREADS];
} Marking;

static void
mark_stretch (guint thread, gpointer data)
{
  Marking *marking = data;
  const CgSearch *const search = marking->search;
  const guint8 *const flags = marking->figures->node_flags;
  const CgId n_functions = marking->figures->graph->n_functions;
  const CgId end = cg_find_stretch (marking->n_nodes, thread + 1, marking->n_threads);
  Counts counts = { 0 };

  for (CgId node = cg_find_stretch (marking->n_nodes, thread, marking->n_threads); node < end;
       node++)
    if (flags[node] & CG_NODE_ACTIVE)
      {
        counts.n_functions += node < n_functions;
        if (search != NULL && !cg_search_matches (search, node))
          continue;
        counts.n_matches += node < n_functions;
        counts.n_listed++;
        marking->is_listed[node] = TRUE;
      }
  marking->counts[thread] = counts;
}

/* Counts the functions and the matches too. Returns how many nodes it marked. */
static CgId
mark_listed (CgRanking *self, const CgSearch *search, CgId n_nodes, guint8 *is_listed)
{
  Marking marking = { self->figures, search, n_nodes,
                      .n_threads = n_nodes > MANY_ROWS ? cg_count_threads (MAX_THREADS) : 1 };
  CgId n_listed = 0;

  marking.is_listed = is_listed;
  cg_run_in_parallel (marking.n_threads, mark_stretch, &marking);
  for (guint i = 0; i < marking.n_threads; i++)
    {
      self->n_functions += marking.counts[i].n_functions;
      self->n_matches += marking.counts[i].n_matches;
      n_listed += marking.counts[i].n_listed;
    }
  return n_listed;
}

CgRanking *
cg_ranking_new (CgFigures *figures, CgFigures *sorted_by, const CgViewState *state,
                gboolean may_hurry)
{
  CgRanking *self = g_atomic_rc_box_new0 (CgRanking);
  const CgCallGraph *graph = figures->graph;
  /* A cycle's self cost is that of its members, which a group must not count again. */
  const CgId n_nodes = state->grouping == CG_GROUP_NONE
                               && (figures->comparison == NULL || state->compare.lists_inclusive)
                           ? cg_call_graph_count_nodes (graph)
                           : graph->n_functions;
  g_autoptr (CgSearch) search = cg_search_new (graph, state->search);
  g_autofree guint8 *is_listed = cg_new_zeros (guint8, cg_call_graph_count_nodes (graph));
  CgId n_listed;
  CgIdVector nodes;

  self->figures = cg_figures_ref (figures);
  self->sorted_by = cg_figures_ref (sorted_by);
  self->sort = state->sort;
  self->is_reversed = state->sort_reversed;
  self->grouping = state->grouping;
  self->open_group = CG_NONE;
  if (state->grouping == CG_GROUP_CLASS
      || (figures->comparison != NULL ? state->compare.sort == CG_BY_NAME
                                      : state->sort == CG_SORT_NAME))
    cg_plain_names_fill (graph->plain_names);
  n_listed = mark_listed (self, *state->search != '\0' ? search : NULL, n_nodes, is_listed);
  self->compares_inclusive =
      state->compare.lists_inclusive
      || cg_event_type_get_kind (cg_figures_get_event_type (figures)) == CG_EVENT_INCLUSIVE;
  if (may_hurry && figures->comparison == NULL && state->grouping == CG_GROUP_NONE
      && n_listed > MANY_ROWS)
    {
      self->is_listed = g_steal_pointer (&is_listed);
      find_first_rows (self);
      self->n_coming = n_listed - (CgId) self->rows.length;
      return self;
    }

  nodes = list_nodes (graph, is_listed, n_listed);
  if (figures->comparison != NULL)
    sort_compared (self, state, &nodes);
  else
    sort_nodes (self, &nodes);

  if (state->grouping == CG_GROUP_NONE)
    self->rows = nodes;
  else
    {
      list_groups (self, state, &nodes);
      cg_vector_clear (&nodes);
    }
  return self;
}

CgRanking *
cg_ranking_copy_without_rows (const CgRanking *self)
{
  CgRanking *copy = g_atomic_rc_box_new (CgRanking);

  g_assert (self->groups.length == 0);
  *copy = *self;
  cg_figures_ref (copy->figures);
  cg_figures_ref (copy->sorted_by);
  copy->rows = (CgIdVector){ 0 };
  copy->n_coming = 0;
  copy->is_listed = NULL;
  return copy;
}

CgRanking *
cg_ranking_complete (const CgRanking *self)
{
  CgRanking *whole = cg_ranking_copy_without_rows (self);

  whole->rows =
      list_nodes (self->figures->graph, self->is_listed, (CgId) self->rows.length + self->n_coming);
  sort_nodes (whole, &whole->rows);
  return whole;
}

CgRanking *
cg_ranking_ref (CgRanking *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_ranking (gpointer data)
{
  CgRanking *self = data;

  cg_vector_clear (&self->rows);
  g_free (self->is_listed);
  cg_figures_unref (self->sorted_by);
  cg_vector_clear (&self->groups);
  cg_vector_clear (&self->group_costs);
  cg_vector_clear (&self->group_costs_before);
  cg_figures_unref (self->figures);
}

void
cg_ranking_unref (CgRanking *self)
{
  g_atomic_rc_box_release_full (self, clear_ranking);
}

CgId
cg_ranking_find (const CgRanking *self, CgId node)
{
  for (CgId position = 0; position < self->rows.length; position++)
    if (self->rows.items[position] == node)
      return position;
  return CG_NONE;
}
