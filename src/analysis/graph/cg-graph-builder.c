#include "analysis/graph/cg-graph-builder.h"

#include "analysis/graph/cg-cycles.h"
#include "base/cg-buckets.h"
#include "base/cg-memory.h"
#include "base/cg-parallel.h"

#define PREFETCHED_ROWS 16

/* The two ends of every row that is a call. */
typedef struct
{
  CgId *callers;
  CgId *callees;
  gsize length;
} Rows;

static CgId
add_node (CgCallGraph *graph, CgId function)
{
  const CgId node = cg_call_graph_get_node (graph, function);

  graph->present[node] = TRUE;
  return node;
}

static void
add_blocks (CgCallGraph *graph, const CgRecords *records)
{
  for (gsize row = 0; row < records->block_functions.length; row++)
    add_node (graph, records->block_functions.items[row]);
}

static void
collect_calls (CgCallGraph *graph, const CgRecords *records, const Rows *rows, gsize first)
{
  const gsize n_calls = records->callers.length;

  add_blocks (graph, records);
  for (gsize row = 0; row < n_calls; row++)
    {
      rows->callers[first + row] = cg_call_graph_get_node (graph, records->callers.items[row]);
      rows->callees[first + row] = cg_call_graph_get_node (graph, records->callees.items[row]);
    }
}

static void
collect_contexts (CgCallGraph *graph, const Rows *rows, gsize first)
{
  CgId n_contexts;
  const CgContext *contexts = cg_profile_get_contexts (graph->profile, &n_contexts);

  for (CgId i = 0; i < n_contexts; i++)
    {
      const gboolean is_call = contexts[i].parent != CG_NONE && cg_context_is_call (&contexts[i]);

      rows->callers[first + i] =
          is_call ? cg_call_graph_get_node (graph, contexts[contexts[i].parent].function) : CG_NONE;
      rows->callees[first + i] = add_node (graph, contexts[i].function);
    }
}

/* Rows are taken caller by caller, so the latest call to each callee tells whether this caller
 * has one already. No hashing is needed. */
static void
merge_rows (CgCallGraph *graph, const Rows *rows)
{
  const CgId n_rows = (CgId) rows->length;
  g_autofree CgId *first = NULL;
  g_autofree CgId *order = cg_buckets_fill (rows->callers, n_rows, graph->n_functions, &first);
  g_autofree CgId *last_call_to = cg_ids_new_unset (graph->n_functions);

  graph->call_of_row = cg_ids_new_unset (n_rows);
  graph->callers = cg_new_zeros (CgId, n_rows);
  graph->callees = cg_new_zeros (CgId, n_rows);
  graph->first_call = cg_new_zeros (CgId, (gsize) graph->n_functions + 1);
  for (CgId caller = 0; caller < graph->n_functions; caller++)
    {
      graph->first_call[caller] = graph->n_calls;
      for (CgId i = first[caller]; i < first[caller + 1]; i++)
        {
          const CgId callee = rows->callees[order[i]];
          CgId call = last_call_to[callee];

          if (n_rows - i > 2 * PREFETCHED_ROWS)
            {
              __builtin_prefetch (&rows->callees[order[i + 2 * PREFETCHED_ROWS]]);
              __builtin_prefetch (&graph->call_of_row[order[i + PREFETCHED_ROWS]]);
              __builtin_prefetch (&last_call_to[rows->callees[order[i + PREFETCHED_ROWS]]]);
            }
          if (call == CG_NONE || call < graph->first_call[caller])
            {
              call = last_call_to[callee] = graph->n_calls++;
              graph->callers[call] = caller;
              graph->callees[call] = callee;
            }
          graph->call_of_row[order[i]] = call;
        }
    }
  graph->first_call[graph->n_functions] = graph->n_calls;
  graph->callers = g_renew (CgId, graph->callers, graph->n_calls);
  graph->callees = g_renew (CgId, graph->callees, graph->n_calls);
  for (CgId function = 0; function < graph->n_functions; function++)
    graph->present[function] |=
        first[function] < first[function + 1] || last_call_to[function] != CG_NONE;
}

static void
add_calls (CgCallGraph *graph, gboolean uses_contexts)
{
  const guint n_parts = cg_profile_count_parts (graph->profile);
  CgId n_contexts;
  Rows rows;

  /* A single part's rows serve as they are. */
  if (n_parts == 1 && !uses_contexts && !cg_call_graph_merges_spellings (graph))
    {
      const CgRecords *records = cg_profile_get_records (graph->profile, 0);

      add_blocks (graph, records);
      merge_rows (graph, &(Rows){ records->callers.items, records->callees.items,
                                  records->callers.length });
      return;
    }
  cg_profile_get_contexts (graph->profile, &n_contexts);
  rows.length = graph->first_row[n_parts] + (uses_contexts ? n_contexts : 0);
  rows.callers = cg_new_zeros (CgId, rows.length);
  rows.callees = cg_new_zeros (CgId, rows.length);
  for (CgId part = 0; part < n_parts; part++)
    {
      const CgRecords *records = cg_profile_get_records (graph->profile, part);

      if (!cg_call_graph_uses_contexts (graph, records))
        collect_calls (graph, records, &rows, graph->first_row[part]);
    }
  if (uses_contexts)
    collect_contexts (graph, &rows, graph->first_row[n_parts]);
  merge_rows (graph, &rows);
  g_free (rows.callers);
  g_free (rows.callees);
}

/* Walks the tree depth first and notes which context put each function and call on the stack. */
static void
mark_outermost_contexts (CgCallGraph *graph, const CgId *call_of_context)
{
  CgId n_contexts;
  const CgContext *contexts = cg_profile_get_contexts (graph->profile, &n_contexts);
  g_autofree CgId *next_child = cg_ids_new_unset ((gsize) n_contexts + 1);
  g_autofree CgId *next_sibling = g_new (CgId, n_contexts);
  g_autofree guint8 *function_is_running = cg_new_zeros (guint8, graph->n_functions);
  g_autofree guint8 *call_is_running = cg_new_zeros (guint8, graph->n_calls);
  guint8 *flags = graph->context_flags = cg_new_zeros (guint8, n_contexts);
  const CgId top = n_contexts;

  for (CgId i = 0; i < n_contexts; i++)
    {
      const CgId parent = MIN (contexts[i].parent, top);

      next_sibling[i] = next_child[parent];
      next_child[parent] = i;
    }

  for (CgId current = top; current != top || next_child[top] != CG_NONE;)
    {
      const gboolean entering = next_child[current] != CG_NONE;
      const CgId context = entering ? next_child[current] : current;
      const CgId node = cg_call_graph_get_node (graph, contexts[context].function);
      const CgId call = call_of_context[context];

      if (entering)
        {
          next_child[current] = next_sibling[context];
          flags[context] = (function_is_running[node] ? 0 : CG_OUTERMOST_FUNCTION)
                           | (call == CG_NONE || call_is_running[call] ? 0 : CG_OUTERMOST_CALL);
        }
      if (flags[context] & CG_OUTERMOST_FUNCTION)
        function_is_running[node] = entering != FALSE;
      if (flags[context] & CG_OUTERMOST_CALL)
        call_is_running[call] = entering != FALSE;
      current = entering ? context : MIN (contexts[context].parent, top);
    }
}

static void
find_cycles (gpointer graph)
{
  cg_cycles_find (graph);
}

static void
list_incoming (gpointer data)
{
  CgCallGraph *graph = data;

  graph->incoming =
      cg_buckets_fill (graph->callees, graph->n_calls, graph->n_functions, &graph->first_incoming);
}

CgCallGraph *
cg_call_graph_build (CgProfile *profile, gboolean as_written)
{
  CgCallGraph *graph = cg_call_graph_alloc (profile, as_written);
  const guint n_parts = cg_profile_count_parts (profile);
  gboolean uses_contexts = FALSE;

  graph->present = cg_new_zeros (guint8, graph->n_functions);
  graph->first_row = g_new0 (gsize, (gsize) n_parts + 1);
  for (CgId part = 0; part < n_parts; part++)
    {
      const CgRecords *records = cg_profile_get_records (profile, part);
      const gboolean has_stacks = cg_call_graph_uses_contexts (graph, records);

      uses_contexts |= has_stacks;
      graph->first_row[part + 1] =
          graph->first_row[part] + (has_stacks ? 0 : records->callers.length);
    }
  add_calls (graph, uses_contexts);
  cg_run_both (graph->n_calls > CG_MANY_CALLS, find_cycles, list_incoming, graph);
  if (uses_contexts)
    mark_outermost_contexts (graph, graph->call_of_row + graph->first_row[n_parts]);
  cg_cycles_order (graph);
  return graph;
}
