#include "analysis/trees/cg-places.h"

#include "analysis/compare/cg-compared-places.h"
#include "analysis/costs/cg-propagation.h"
#include "analysis/graph/cg-preorder.h"
#include "analysis/ranking/cg-search.h"
#include "analysis/trees/cg-graph-places.h"
#include "base/cg-buckets.h"

/* Self cost goes up to the frame that holds it, and from a statement also to its own loop. */
static void
add_to_holders (CgPlaces *self, const CgContext *context, CgId parent, CgId frame, CgCost own)
{
  CgRow *rows = self->rows.items;

  if (self->figures->total == CG_COST_UNKNOWN || frame == 0)
    return;
  rows[frame].self = cg_cost_add_unless_unknown (rows[frame].self, own);
  if (context->kind == CG_CONTEXT_STATEMENT && rows[parent].kind == CG_ROW_LOOP)
    rows[parent].self = cg_cost_add_unless_unknown (rows[parent].self, own);
}

/* A fragment's self cost is all that is not under a call, and counts for its loop too. */
static void
settle_fragments (CgPlaces *self, const CgContextCosts *costs, const CgId *place_of)
{
  CgId n_contexts;
  const CgContext *contexts = cg_profile_get_contexts (self->figures->graph->profile, &n_contexts);
  g_autofree CgCost *inside = g_memdup2 (costs->own, n_contexts * sizeof (CgCost));

  for (CgId id = n_contexts; id-- > 0;)
    {
      const CgId parent = contexts[id].parent;

      if (!costs->active[id] || cg_context_is_call (&contexts[id]))
        continue;
      inside[parent] = cg_cost_add_unless_unknown (inside[parent], inside[id]);
      if (contexts[id].kind != CG_CONTEXT_FRAGMENT)
        continue;
      self->rows.items[place_of[id]].self = inside[id];
      if (contexts[parent].kind == CG_CONTEXT_LOOP)
        self->rows.items[place_of[parent]].self =
            cg_cost_add_unless_unknown (self->rows.items[place_of[parent]].self, inside[id]);
    }
}

/* Depth-first order makes the descendants of a place a run, so "lies inside" is a comparison of
 * two numbers. */
static void
add_contexts (CgPlaces *self)
{
  const CgCallGraph *graph = self->figures->graph;
  CgId n_contexts;
  const CgContext *contexts = cg_profile_get_contexts (graph->profile, &n_contexts);
  g_autoptr (CgContextCosts) costs =
      cg_context_costs_compute (graph, self->figures->parts, self->figures->event);
  g_autofree CgId *order = cg_preorder_of_contexts (graph->profile);
  g_autofree CgId *place_of = g_new (CgId, n_contexts);
  g_autofree CgId *frame_of = g_new (CgId, n_contexts);

  for (CgId i = 0; i < n_contexts; i++)
    {
      const CgId id = order[i];
      const CgContext *context = &contexts[id];
      const gboolean is_call = cg_context_is_call (context);
      const CgCost count = is_call && cg_profile_has_call_counts (graph->profile)
                               ? costs->counts[id]
                               : CG_COST_UNKNOWN;
      CgId parent;

      if (!costs->active[id])
        continue;
      place_of[id] = parent = context->parent != CG_NONE ? place_of[context->parent] : 0;
      if (is_call || ((self->flags & CG_PLACES_STATEMENTS) && context->kind != CG_CONTEXT_LABELS))
        {
          place_of[id] = (CgId) self->rows.length;
          cg_vector_push (&self->links, ((CgLink){ parent, place_of[id], 1, count }));
          cg_vector_push (&self->rows, ((CgRow){ (CgRowKind) context->kind,
                                                 cg_call_graph_get_node (graph, context->function),
                                                 context->file, context->line, costs->inclusive[id],
                                                 costs->own[id], .count = count }));
        }
      frame_of[id] = is_call                      ? place_of[id]
                     : context->parent != CG_NONE ? frame_of[context->parent]
                                                  : 0;
      if (!is_call)
        add_to_holders (self, context, parent, frame_of[id], costs->own[id]);
    }

  if ((self->flags & CG_PLACES_STATEMENTS) && self->figures->total != CG_COST_UNKNOWN)
    settle_fragments (self, costs, place_of);
  self->ends = g_new0 (CgId, self->rows.length);
  for (gsize i = self->links.length; i-- > 0;)
    {
      const CgLink *link = &self->links.items[i];

      self->ends[link->to] = MAX (self->ends[link->to], link->to + 1);
      self->ends[link->from] = MAX (self->ends[link->from], self->ends[link->to]);
    }
}

static void
index_links (CgPlaces *self, CgDirection direction)
{
  g_autofree CgId *keys = g_new (CgId, self->links.length);

  for (gsize i = 0; i < self->links.length; i++)
    keys[i] = direction == CG_CALLERS ? self->links.items[i].to : self->links.items[i].from;
  self->by[direction] = cg_buckets_fill (keys, (CgId) self->links.length, (CgId) self->rows.length,
                                         &self->first[direction]);
}

static CgPlaces *
new_plain (CgFigures *figures, CgPlacesFlags flags, const CgPlaces *like)
{
  CgPlaces *self = g_atomic_rc_box_new0 (CgPlaces);

  self->figures = cg_figures_ref (figures);
  self->flags = flags;
  cg_vector_push (&self->rows, ((CgRow){ CG_ROW_PROFILE, CG_NONE, .inclusive = figures->total,
                                         .self = CG_COST_UNKNOWN, .count = CG_COST_UNKNOWN }));
  if (cg_figures_have_stacks (figures))
    add_contexts (self);
  else
    cg_graph_places_add (self, like);
  index_links (self, CG_CALLERS);
  index_links (self, CG_CALLEES);
  if (self->ends == NULL)
    cg_graph_places_balance (self);
  return self;
}

static CgPlaces *
new_for_one_side (CgFigures *figures, CgPlacesFlags flags)
{
  CgPlaces *self = new_plain (cg_figures_get_weights (figures), flags, NULL);

  if (figures->inputs == NULL)
    return self;
  cg_figures_unref (self->figures);
  self->figures = cg_figures_ref (figures);
  self->estimated |= figures->estimated;
  self->inputs = g_ptr_array_new_with_free_func ((GDestroyNotify) cg_places_unref);
  for (guint i = 0; i < figures->inputs->len; i++)
    g_ptr_array_add (self->inputs, new_plain (figures->inputs->pdata[i], flags, self));
  return self;
}

CgPlaces *
cg_places_new (CgFigures *figures, CgPlacesFlags flags)
{
  CgPlaces *self;

  if (figures->comparison == NULL)
    return new_for_one_side (figures, flags);
  self = g_atomic_rc_box_new0 (CgPlaces);
  self->figures = cg_figures_ref (figures);
  self->flags = flags;
  /* Lines move from one build to the next. */
  for (CgSide side = CG_BEFORE; side <= CG_AFTER; side++)
    self->sides[side] = new_for_one_side (figures->comparison->sides[side].figures,
                                          flags & ~(CgPlacesFlags) CG_PLACES_STATEMENTS);
  cg_compared_places_join (self);
  index_links (self, CG_CALLERS);
  index_links (self, CG_CALLEES);
  return self;
}

void
cg_places_evaluate (const CgPlaces *self, const CgRow *inputs, CgRow *row)
{
  g_autofree CgCost *costs = g_new (CgCost, 2 * (gsize) self->inputs->len);

  for (guint i = 0; i < self->inputs->len; i++)
    {
      costs[i] = inputs[i].self;
      costs[self->inputs->len + i] = inputs[i].inclusive;
    }
  row->self = cg_event_type_evaluate (cg_figures_get_event_type (self->figures), costs);
  row->inclusive =
      cg_event_type_evaluate (cg_figures_get_event_type (self->figures), costs + self->inputs->len);
}

CgPlaces *
cg_places_ref (CgPlaces *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_places (gpointer data)
{
  CgPlaces *self = data;

  cg_vector_clear (&self->rows);
  cg_vector_clear (&self->links);
  cg_vector_clear (&self->nested);
  cg_vector_clear (&self->order);
  for (gsize i = 0; i < G_N_ELEMENTS (self->first); i++)
    {
      g_free (self->first[i]);
      g_free (self->by[i]);
      g_clear_pointer (&self->sides[i], cg_places_unref);
    }
  g_free (self->ends);
  g_free (self->place_of);
  g_clear_pointer (&self->inputs, g_ptr_array_unref);
  cg_figures_unref (self->figures);
}

void
cg_places_unref (CgPlaces *self)
{
  g_atomic_rc_box_release_full (self, clear_places);
}

/* Sets @places. @nodes gives the node that is asked about for each of its own, or is NULL. */
static void
mark_side (const CgPlaces *self, const CgId *nodes, CgFunctionTest is_wanted, gpointer data,
           guint8 *places)
{
  const CgCallGraph *graph = self->figures->graph;
  g_autofree guint8 *functions = g_new0 (guint8, graph->n_functions);

  for (CgId function = 0; function < graph->n_functions; function++)
    functions[function] =
        graph->present[function] && is_wanted (data, nodes != NULL ? nodes[function] : function);
  for (CgId place = 1; self->place_of == NULL && place < self->rows.length; place++)
    places[place] = functions[self->rows.items[place].node];
  for (CgId function = 0; self->place_of != NULL && function < graph->n_functions; function++)
    if (self->place_of[function] != CG_NONE)
      places[self->place_of[function]] |= functions[cg_call_graph_get_node (graph, function)];
}

static guint8 *
mark_wanted (const CgPlaces *self, CgFunctionTest is_wanted, gpointer data)
{
  const CgComparison *comparison = self->figures->comparison;
  guint8 *places = g_new0 (guint8, self->rows.length);

  if (comparison == NULL)
    mark_side (self, NULL, is_wanted, data, places);
  for (CgSide side = CG_BEFORE; comparison != NULL && side <= CG_AFTER; side++)
    mark_side (self->sides[side], comparison->sides[side].nodes, is_wanted, data,
               places + cg_compared_places_get_offset (self, side));
  return places;
}

double *
cg_places_find_outermost (const CgPlaces *self, CgFunctionTest is_wanted, gpointer data)
{
  g_autofree guint8 *wanted = mark_wanted (self, is_wanted, data);
  double *fractions = g_new0 (double, self->rows.length);

  /* Until its turn comes, a place's entry is the fraction of it that runs under a wanted one. */
  for (CgId place = 0; place < self->rows.length; place++)
    {
      const double inside = wanted[place] ? 1 : fractions[place];

      for (CgId i = self->first[CG_CALLEES][place];
           inside != 0 && i < self->first[CG_CALLEES][place + 1]; i++)
        {
          const CgLink *link = &self->links.items[self->by[CG_CALLEES][i]];

          fractions[link->to] += inside * link->share;
        }
      fractions[place] = wanted[place] && 1 - fractions[place] > 1e-9 ? 1 - fractions[place] : 0;
    }
  return fractions;
}

typedef struct
{
  const CgCallGraph *graph;
  CgId node;
} NodeTest;

static gboolean
is_in_node (gpointer data, CgId function)
{
  const NodeTest *test = data;

  return test->node != CG_NONE
         && (function == test->node || test->graph->cycle_of[function] == test->node);
}

double *
cg_places_find_node (const CgPlaces *self, CgId node)
{
  return cg_places_find_outermost (self, is_in_node, &(NodeTest){ self->figures->graph, node });
}

static gboolean
matches_search (gpointer search, CgId function)
{
  return cg_search_matches (search, function);
}

CgCost
cg_places_sum_matches (const CgPlaces *self, const char *query)
{
  g_autoptr (CgSearch) search = cg_search_new (self->figures->graph, query);
  g_autofree double *fractions = cg_places_find_outermost (self, matches_search, search);
  CgCost sum = 0;

  for (gsize place =
           1 + (self->sides[0] != NULL ? cg_compared_places_get_offset (self, CG_AFTER) : 0);
       place < self->rows.length; place++)
    if (fractions[place] != 0)
      sum = cg_cost_add_unless_unknown (
          sum, cg_cost_scale (self->rows.items[place].inclusive, fractions[place]));
  return self->sides[0] != NULL
             ? cg_cost_scale (sum, self->figures->comparison->sides[CG_AFTER].factor)
             : sum;
}
