/* Tarjan's search, on a stack of its own because call chains can be any length. Each vertex notes
 * the earliest unfinished vertex that it reaches. One that reaches none before itself is the first
 * of a component, which consists of all that were visited since and are still unfinished. */
#include "analysis/graph/cg-components.h"

#include "base/cg-memory.h"

#define UNVISITED 0
#define FINISHED CG_NONE

typedef struct
{
  CgId vertex;
  CgId next_edge;
  CgId order; /* in which the search reached it */
} Frame;

typedef struct
{
  const CgDigraph *graph;
  CgId *lowest; /* the order of the earliest unfinished vertex that each is known to reach */
  CgId n_visited;
  CG_VECTOR (Frame) frames;
  CgIdVector unfinished;
  CgId *components;
  CgId n_components;
} Search;

static void
visit (Search *search, CgId vertex)
{
  search->lowest[vertex] = ++search->n_visited;
  cg_vector_push (&search->frames,
                  ((Frame){ vertex, search->graph->first[vertex], search->n_visited }));
  cg_vector_push (&search->unfinished, vertex);
}

static void
finish_component (Search *search, CgId root)
{
  CgId member;

  do
    {
      member = search->unfinished.items[--search->unfinished.length];
      search->lowest[member] = FINISHED;
      search->components[member] = search->n_components;
    }
  while (member != root);
  search->n_components++;
}

static void
search_from (Search *search, CgId start)
{
  const CgDigraph *graph = search->graph;
  CgId *lowest = search->lowest;

  visit (search, start);
  while (search->frames.length > 0)
    {
      Frame *frame = &cg_vector_last (&search->frames);
      const CgId vertex = frame->vertex;

      if (frame->next_edge == graph->first[vertex + 1])
        {
          if (lowest[vertex] == frame->order)
            finish_component (search, vertex);
          search->frames.length--;
        }
      else if (lowest[graph->targets[frame->next_edge]] == UNVISITED)
        visit (search, graph->targets[frame->next_edge]);
      else
        {
          const CgId reached = lowest[graph->targets[frame->next_edge++]];

          lowest[vertex] = MIN (lowest[vertex], reached);
        }
    }
}

CgId *
cg_components_find (const CgDigraph *graph, CgId *n_components)
{
  Search search = { .graph = graph,
                    .lowest = cg_new_zeros (CgId, graph->n_vertices),
                    .components = cg_ids_new_unset (graph->n_vertices) };

  for (CgId vertex = 0; graph->is_left_out != NULL && vertex < graph->n_vertices; vertex++)
    search.lowest[vertex] = graph->is_left_out[vertex] ? FINISHED : UNVISITED;
  for (CgId vertex = 0; vertex < graph->n_vertices; vertex++)
    if (search.lowest[vertex] == UNVISITED)
      search_from (&search, vertex);
  g_free (search.lowest);
  cg_vector_clear (&search.frames);
  cg_vector_clear (&search.unfinished);
  *n_components = search.n_components;
  return search.components;
}
