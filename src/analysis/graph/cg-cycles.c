#include "analysis/graph/cg-cycles.h"

#include "analysis/costs/cg-propagation.h"
#include "base/cg-buckets.h"
#include "base/cg-memory.h"

#define UNVISITED 0
#define FINISHED CG_NONE

typedef struct
{
  CgId function;
  CgId next_call;
  CgId order; /* in which the search reached it */
} Frame;

/* Tarjan's search, on a stack of its own because call chains can be any length. */
typedef struct
{
  CgCallGraph *graph;
  CgId *lowest; /* the earliest unfinished function that each is known to reach */
  CgId n_visited;
  CG_VECTOR (Frame) frames;
  CgIdVector unfinished;
} Search;

static void
visit (Search *search, CgId function)
{
  search->lowest[function] = ++search->n_visited;
  cg_vector_push (&search->frames,
                  ((Frame){ function, search->graph->first_call[function], search->n_visited }));
  cg_vector_push (&search->unfinished, function);
}

static void
finish_component (Search *search, CgId root)
{
  CgCallGraph *graph = search->graph;
  const gboolean is_cycle = cg_vector_last (&search->unfinished) != root;
  CgId member;

  do
    {
      member = search->unfinished.items[--search->unfinished.length];
      search->lowest[member] = FINISHED;
      if (is_cycle)
        graph->cycle_of[member] = graph->n_cycles;
    }
  while (member != root);
  graph->n_cycles += is_cycle ? 1 : 0;
}

static void
search_from (Search *search, CgId start)
{
  const CgCallGraph *graph = search->graph;
  CgId *lowest = search->lowest;

  visit (search, start);
  while (search->frames.length > 0)
    {
      Frame *frame = &cg_vector_last (&search->frames);
      const CgId function = frame->function;

      if (frame->next_call == graph->first_call[function + 1])
        {
          if (lowest[function] == frame->order)
            finish_component (search, function);
          search->frames.length--;
        }
      else if (lowest[graph->callees[frame->next_call]] == UNVISITED)
        visit (search, graph->callees[frame->next_call]);
      else
        {
          const CgId reached = lowest[graph->callees[frame->next_call++]];

          lowest[function] = MIN (lowest[function], reached);
        }
    }
}

/* What no cycle leads to is in none. Unlike the search, this need not wait for each access to
 * memory before the next, and most of a large graph goes here. */
static void
finish_acyclic_part (Search *search)
{
  const CgCallGraph *graph = search->graph;
  g_autofree CgId *queue = cg_new_zeros (CgId, (gsize) graph->n_functions + 1);
  CgId *n_waiting = search->lowest;
  CgId n_queued = 0;

  for (CgId function = 0; function < graph->n_functions; function++)
    {
      n_waiting[function] = graph->first_incoming[function + 1] - graph->first_incoming[function];
      queue[n_queued] = function;
      n_queued += n_waiting[function] == 0;
    }
  for (CgId next = 0; next < n_queued; next++)
    {
      __builtin_prefetch (&graph->first_call[queue[MIN (next + 32, n_queued - 1)]]);
      if (graph->n_calls > 0)
        __builtin_prefetch (
            &graph->callees[graph->first_call[queue[MIN (next + 16, n_queued - 1)]]]);
      for (CgId call = graph->first_call[queue[next]]; call < graph->first_call[queue[next] + 1];
           call++)
        {
          queue[n_queued] = graph->callees[call];
          n_queued += --n_waiting[graph->callees[call]] == 0;
        }
    }
  for (CgId function = 0; function < graph->n_functions; function++)
    search->lowest[function] = n_waiting[function] == 0 ? FINISHED : UNVISITED;
}

/* Turns `cycle_of` from indexes into nodes, and lists the members. */
static void
list_members (CgCallGraph *graph)
{
  graph->members =
      cg_buckets_fill (graph->cycle_of, graph->n_functions, graph->n_cycles, &graph->first_member);
  for (CgId i = 0; i < graph->first_member[graph->n_cycles]; i++)
    graph->cycle_of[graph->members[i]] += graph->n_functions;
}

/* Equal costs are ordered by name, so that the order of the file never shows. */
static int
compare_nodes (gconstpointer left, gconstpointer right, gpointer data)
{
  const CgFigures *figures = data;
  const CgId *a = left;
  const CgId *b = right;
  const int order =
      CG_COMPARE (cg_figures_get_cost (figures, *b), cg_figures_get_cost (figures, *a));
  CgId n_members;

  if (order != 0)
    return order;
  return cg_symbols_compare (figures->graph->symbols,
                             *cg_call_graph_get_members (figures->graph, a, &n_members),
                             *cg_call_graph_get_members (figures->graph, b, &n_members));
}

static void
order_by_cost (CgCallGraph *graph)
{
  const guint n_parts = cg_profile_count_parts (graph->profile);
  g_autoptr (GBytes) all_parts =
      g_bytes_new_take (memset (g_malloc (n_parts), TRUE, n_parts), n_parts);
  g_autoptr (CgFigures) figures = cg_figures_compute (graph, all_parts, 0);
  g_autofree CgId *cycles = g_new (CgId, graph->n_cycles);
  CgId *members = g_new (CgId, graph->first_member[graph->n_cycles]);
  CgId *first_member = cg_new_zeros (CgId, (gsize) graph->n_cycles + 1);

  for (CgId i = 0; i < graph->n_cycles; i++)
    {
      const CgId *first = graph->first_member + i;

      cycles[i] = graph->n_functions + i;
      g_qsort_with_data (graph->members + first[0], (int) (first[1] - first[0]), sizeof (CgId),
                         compare_nodes, figures);
    }
  g_qsort_with_data (cycles, (int) graph->n_cycles, sizeof (CgId), compare_nodes, figures);

  for (CgId i = 0; i < graph->n_cycles; i++)
    {
      CgId n_members;
      const CgId *old_members = cg_call_graph_get_members (graph, &cycles[i], &n_members);

      first_member[i + 1] = first_member[i] + n_members;
      for (CgId k = 0; k < n_members; k++)
        {
          members[first_member[i] + k] = old_members[k];
          graph->cycle_of[old_members[k]] = graph->n_functions + i;
        }
    }
  g_free (graph->members);
  g_free (graph->first_member);
  graph->members = members;
  graph->first_member = first_member;
}

void
cg_cycles_find (CgCallGraph *graph)
{
  Search search = { .graph = graph, .lowest = cg_new_zeros (CgId, graph->n_functions) };

  graph->cycle_of = cg_ids_new_unset (graph->n_functions);
  finish_acyclic_part (&search);
  for (CgId function = 0; function < graph->n_functions; function++)
    if (search.lowest[function] == UNVISITED)
      search_from (&search, function);
  g_free (search.lowest);
  cg_vector_clear (&search.frames);
  cg_vector_clear (&search.unfinished);

  list_members (graph);
  if (graph->n_cycles > 0)
    order_by_cost (graph);
}
