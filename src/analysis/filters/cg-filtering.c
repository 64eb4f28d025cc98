#include "analysis/filters/cg-filtering-private.h"

#include "analysis/graph/cg-graph-builder.h"

static void
mark_cycle (guint8 *marked, const CgTarget *target, CgProfile *profile, gboolean as_written)
{
  g_autoptr (CgCallGraph) graph = cg_call_graph_build (profile, as_written);
  const CgId cycle = cg_target_find_node (target, graph);

  for (CgId function = 0; cycle != CG_NONE && function < graph->n_functions; function++)
    marked[function] = graph->cycle_of[cg_call_graph_get_node (graph, function)] == cycle;
}

static guint8 *
mark_functions (const CgFilter *filter, CgProfile *profile, gboolean as_written)
{
  const CgSymbols *symbols = cg_profile_get_symbols (profile);
  const CgId n_functions = cg_symbols_count_functions (symbols);
  const CgId named = cg_identity_find (&filter->target->function, symbols);
  const CgId library =
      cg_symbols_find_string (symbols, cg_identity_get_library (&filter->target->function));
  const gboolean by_library =
      filter->kind == CG_FILTER_FOLD_LIBRARY || filter->kind == CG_FILTER_ONLY_LIBRARY;
  guint8 *marked = g_new0 (guint8, (gsize) n_functions + 1);

  for (CgId function = 0; filter->kind != CG_FILTER_COLLAPSE_RECURSION && function < n_functions;
       function++)
    {
      const CgSymbol *symbol = &symbols->functions.items[function];

      if (by_library)
        marked[function] =
            ((symbol->object != CG_EMPTY_STRING ? symbol->object : symbol->file) == library)
            == (filter->kind == CG_FILTER_FOLD_LIBRARY);
      else
        marked[function] = function == named || (symbol->canonical == named && !as_written);
    }
  if (!by_library && filter->target->kind == CG_TARGET_CYCLE)
    mark_cycle (marked, filter->target, profile, as_written);
  return marked;
}

CgRecords *
cg_filtering_begin_part (const CgFiltering *self, CgId part, const CgIdVector *events)
{
  CgPart *original = cg_profile_get_part (self->profile, part);
  CgPart *copy = cg_builder_begin_part (self->builder, events->items, events->length);

  cg_part_set_label (copy, cg_part_get_label (original));
  cg_part_set_selected (copy, cg_part_get_selected (original));
  cg_part_take_info (copy, cg_execution_info_copy (cg_part_get_info (original)));
  return cg_part_get_records (copy);
}

static gboolean
has_only_stacks (CgProfile *profile, GBytes *parts, gboolean as_written)
{
  const guint8 *selected = g_bytes_get_data (parts, NULL);

  for (CgId part = 0; part < cg_profile_count_parts (profile); part++)
    if (selected[part]
        && cg_records_need_graph (cg_profile_get_records (profile, part), as_written))
      return FALSE;
  return TRUE;
}

CgProfile *
cg_filters_apply (const GArray *filters, CgProfile *profile, GBytes *parts, gboolean as_written,
                  gboolean *estimated, GCancellable *cancellable, GError **error)
{
  g_autoptr (CgProfile) current = g_object_ref (profile);
  const gboolean has_stacks = has_only_stacks (profile, parts, as_written);

  *estimated = FALSE;
  for (guint i = 0; i < filters->len && current != NULL; i++)
    {
      const CgFilter *filter = &g_array_index (filters, CgFilter, i);
      g_autoptr (CgProfile) input = g_object_ref (current);
      g_autoptr (CgBuilder) builder = cg_builder_new_like (input);
      g_autofree guint8 *marked = mark_functions (filter, input, as_written);
      const CgFiltering filtering = { filter->kind, input, parts, marked, builder, cancellable };

      /* In a graph, recursion is only a matter of what is shown. */
      if (!has_stacks && filter->kind == CG_FILTER_COLLAPSE_RECURSION)
        continue;
      (has_stacks ? cg_filter_stacks : cg_filter_graph) (&filtering);
      *estimated = !has_stacks;
      g_clear_object (&current);
      if (!g_cancellable_set_error_if_cancelled (cancellable, error))
        current = cg_builder_finish (builder, error);
    }
  return g_steal_pointer (&current);
}
