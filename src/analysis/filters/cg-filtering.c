#include "analysis/filters/cg-filtering.h"

#include "analysis/filters/cg-context-images.h"
#include "analysis/filters/cg-context-rows.h"
#include "analysis/filters/cg-details.h"
#include "analysis/filters/cg-fold-graph.h"
#include "analysis/filters/cg-labels.h"
#include "analysis/filters/cg-narrow-graph.h"

/* Each derives a profile from the one before, if any filter calls for it. */
typedef enum
{
  SPLIT_DETAILS,
  SELECT_LABELS,
  APPLY_MARKS,
  COLLAPSE_RECURSION, /* which in a graph is only a matter of what is shown */
  N_STEPS,
} Step;

static Step
get_step (CgFilterKind kind)
{
  return kind == CG_FILTER_SPLIT_DETAILS        ? SPLIT_DETAILS
         : kind == CG_FILTER_LABEL              ? SELECT_LABELS
         : kind == CG_FILTER_COLLAPSE_RECURSION ? COLLAPSE_RECURSION
                                                : APPLY_MARKS;
}

static void
copy_graph (const CgRecords *old, CgRecords *new)
{
  cg_vector_append (&new->block_functions, &old->block_functions);
  cg_narrow_copy (&new->block_costs, &old->block_costs);
  cg_narrow_copy (&new->block_starts, &old->block_starts);
  cg_vector_append (&new->positions, &old->positions);
  cg_vector_append (&new->callers, &old->callers);
  cg_vector_append (&new->callees, &old->callees);
  cg_narrow_copy (&new->call_counts, &old->call_counts);
  cg_narrow_copy (&new->call_costs, &old->call_costs);
}

/* Folding leaves the inclusive cost of what stays as it is. */
static void
keep_stated_costs (const CgRecords *old, CgRecords *new, const CgMarks *marks)
{
  if (marks != NULL && (marks->hides || marks->focuses->len > 0))
    return;
  for (gsize row = 0; row < old->stated_functions.length; row++)
    if (marks == NULL || !(marks->of_function[old->stated_functions.items[row]] & CG_MARK_FOLDED))
      cg_records_state_inclusive (new, old->stated_functions.items[row],
                                  old->stated_costs.items + row * old->columns.length);
}

/* The total of an event without self costs is its largest value, which folding must not change. */
static void
state_inclusive_totals (const CgPartGraph *graph, CgRecords *new)
{
  for (gsize column = new->counters.length; column < new->columns.length; column++)
    {
      CgCost largest = 0;

      for (CgId vertex = 0;
           !graph->propagations[column].is_self && vertex < cg_part_graph_count_vertices (graph);
           vertex++)
        if (!graph->is_gone[vertex])
          largest = MAX (largest, cg_part_graph_get_own (graph, vertex)[column]);
      cg_vector_push (&new->counters, largest);
    }
}

static CgContextImage *
derive_contexts (CgProfile *profile, Step step, const CgViewState *state, const CgMarks *marks,
                 CgBuilder *builder)
{
  return step == SPLIT_DETAILS   ? cg_contexts_split_details (profile, builder)
         : step == SELECT_LABELS ? cg_contexts_select_labels (profile, state->filters, builder)
         : step == APPLY_MARKS   ? cg_contexts_filter (profile, marks, builder)
                                 : cg_contexts_collapse_recursion (profile, builder);
}

/* @marks is NULL but for their own step. */
static CgProfile *
derive (CgProfile *profile, Step step, const CgViewState *state, const CgMarks *marks,
        GCancellable *cancellable, GError **error)
{
  const gboolean as_written = state->as_written;
  g_autoptr (CgBuilder) builder = cg_builder_new_like (profile);
  g_autofree CgContextImage *images = derive_contexts (profile, step, state, marks, builder);
  g_auto (CgContextRows) rows = { 0 };
  g_auto (CgPartGraph) graph = { 0 };

  cg_context_rows_init (&rows, profile, images, cg_builder_get_profile (builder));
  cg_part_graph_init (&graph, profile);
  for (CgId part = 0; part < cg_profile_count_parts (profile); part++)
    {
      const CgRecords *old = cg_profile_get_records (profile, part);
      CgPart *copy = cg_builder_begin_part (builder, old->columns.items, old->columns.length);
      CgRecords *new = cg_part_get_records (copy);

      cg_part_describe_like (copy, cg_profile_get_part (profile, part));
      /* Only stacks have labels. */
      if (step == SELECT_LABELS && cg_records_need_graph (old, FALSE))
        continue;
      new->estimates_calls = old->estimates_calls;
      keep_stated_costs (old, new, marks);
      /* What belongs to no function is under no focus. */
      if (step != SELECT_LABELS && (marks == NULL || marks->focuses->len == 0))
        cg_vector_append (&new->counters, &old->counters);
      if (!cg_records_need_graph (old, as_written))
        cg_context_rows_move (&rows, old, new);
      else if (marks == NULL || !(marks->folds || marks->hides || marks->focuses->len > 0))
        copy_graph (old, new);
      else
        {
          cg_part_graph_read (&graph, old);
          cg_narrow_graph (&graph, marks);
          state_inclusive_totals (&graph, new);
          if (marks->folds)
            cg_fold_graph (&graph, marks, cancellable);
          cg_part_graph_write (&graph, new);
        }
      if (step == SPLIT_DETAILS)
        cg_details_move_counts (profile, images, old, new);
      if (g_cancellable_set_error_if_cancelled (cancellable, error))
        return NULL;
    }
  cg_builder_carry_times (builder, profile, images);
  return cg_builder_finish (builder, error);
}

CgProfile *
cg_profile_filter (CgProfile *profile, const CgViewState *state, GCancellable *cancellable,
                   GError **error)
{
  g_autoptr (CgProfile) filtered = g_object_ref (profile);
  gboolean is_needed[N_STEPS] = { FALSE };
  g_auto (CgMarks) marks = { 0 };
  CgId n_contexts;

  for (guint i = 0; i < state->filters->len; i++)
    is_needed[get_step (g_array_index (state->filters, CgFilter, i).kind)] = TRUE;
  cg_profile_get_contexts (profile, &n_contexts);
  is_needed[COLLAPSE_RECURSION] &= n_contexts > 0;
  is_needed[SPLIT_DETAILS] = is_needed[SPLIT_DETAILS] && cg_profile_has_details (profile);
  if (is_needed[APPLY_MARKS])
    cg_marks_init (&marks, profile, state);
  for (Step step = 0; step < N_STEPS && filtered != NULL; step++)
    if (is_needed[step])
      {
        g_autoptr (CgProfile) before = filtered;

        filtered =
            derive (before, step, state, step == APPLY_MARKS ? &marks : NULL, cancellable, error);
      }
  return g_steal_pointer (&filtered);
}

gboolean
cg_filters_estimate (CgProfile *profile, const CgViewState *state, GBytes *parts)
{
  const guint8 *selected = g_bytes_get_data (parts, NULL);
  gboolean moves_costs = FALSE;

  for (guint i = 0; i < state->filters->len; i++)
    {
      const CgFilterKind kind = g_array_index (state->filters, CgFilter, i).kind;

      moves_costs |= get_step (kind) == APPLY_MARKS && kind != CG_FILTER_FOLD_INLINED;
    }
  for (CgId part = 0; part < cg_profile_count_parts (profile); part++)
    {
      const CgRecords *records = cg_profile_get_records (profile, part);

      if (selected[part] && cg_records_need_graph (records, state->as_written)
          && records->callers.length > 0 && (moves_costs || records->estimates_calls))
        return TRUE;
    }
  return FALSE;
}
