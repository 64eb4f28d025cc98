/* A node holds instances: fractions of places. To expand it, every instance crosses each of its
 * place's links, down or up, and takes that link's share with it. Those that arrive at the same
 * function make one child. With stacks every fraction is 1, so the same code grows exact and
 * estimated trees. */
#include "analysis/trees/cg-tree-private.h"

#include "analysis/compare/cg-compared-places.h"
#include "base/cg-sort.h"

#include <stdlib.h>

/* An instance on its way to the child that it belongs to. */
typedef struct
{
  CgId node;
  CgRowKind kind;
  CgId file;
  guint32 line;
  CgInstance instance;
  CgCost count;
} Arrival;

typedef CG_VECTOR (Arrival) Arrivals;

static gboolean
goes_up (const CgTree *self)
{
  return self->options.shape == CG_TREE_BOTTOM_UP;
}

gboolean
cg_tree_weighs_inclusive (const CgTree *self)
{
  return self->options.shape == CG_TREE_TOP_DOWN || self->options.root != CG_NONE;
}

static CgCost
weigh (const CgTree *self, const CgRow *row)
{
  const gboolean by_self = !cg_tree_weighs_inclusive (self);

  return (by_self && row->self != CG_COST_UNKNOWN) || row->inclusive == CG_COST_UNKNOWN
             ? row->self
             : row->inclusive;
}

CgCost
cg_tree_get_weight (const CgTree *self, CgId id)
{
  return self->entries.items[id].weight;
}

CgId *
cg_tree_add_children (CgTree *self, CgId parent, const CgRow *rows, CgId n_rows)
{
  g_autofree CgCost *weights = g_new (CgCost, n_rows);
  g_autofree CgId *order = g_new (CgId, n_rows);
  CgId *ids = g_new0 (CgId, n_rows);
  CgTreeEntry *entry = &self->entries.items[parent];
  const CgId depth = entry->node.depth + 1;

  for (CgId i = 0; i < n_rows; i++)
    {
      const CgCost weight = weigh (self, &rows[i]);

      weights[i] = weight != CG_COST_UNKNOWN ? ABS (weight) : weight;
      order[i] = i;
    }
  if (n_rows > 1)
    cg_sort_by_cost (order, n_rows, weights, FALSE);

  entry->first_child = (CgId) self->entries.length;
  entry->n_children = n_rows;
  entry->node.has_children = n_rows > 0;
  for (CgId i = 0; i < n_rows; i++)
    {
      ids[order[i]] = (CgId) self->entries.length;
      cg_vector_push (&self->entries,
                      ((CgTreeEntry){ .node = { rows[order[i]], parent, depth, FALSE },
                                      .weight = weigh (self, &rows[order[i]]),
                                      .first_child = CG_NONE }));
    }
  return ids;
}

static int
compare_rows (const Arrival *a, const Arrival *b)
{
  const int order = CG_COMPARE (cg_id_pair (a->node, a->kind), cg_id_pair (b->node, b->kind));

  return order != 0 ? order
                    : CG_COMPARE (cg_id_pair (a->file, a->line), cg_id_pair (b->file, b->line));
}

static int
compare_arrivals (gconstpointer first, gconstpointer second)
{
  const Arrival *a = first;
  const Arrival *b = second;
  const int order = compare_rows (a, b);

  return order != 0 ? order
                    : CG_COMPARE (cg_id_pair (a->instance.origin, a->instance.place),
                                  cg_id_pair (b->instance.origin, b->instance.place));
}

/* Paths that meet again in a graph are joined, or their number could double at every level. */
static void
sort_and_join (Arrivals *arrivals)
{
  Arrival *items = arrivals->items;
  gsize n_kept = 0;
  gboolean is_sorted = TRUE;

  for (gsize i = 1; is_sorted && i < arrivals->length; i++)
    is_sorted = compare_arrivals (&items[i - 1], &items[i]) <= 0;
  if (!is_sorted)
    qsort (items, arrivals->length, sizeof *items, compare_arrivals);

  for (gsize i = 0; i < arrivals->length; i++)
    if (n_kept > 0 && compare_arrivals (&items[n_kept - 1], &items[i]) == 0)
      {
        items[n_kept - 1].instance.fraction += items[i].instance.fraction;
        items[n_kept - 1].count =
            cg_cost_add_unless_unknown (items[n_kept - 1].count, items[i].count);
      }
    else
      items[n_kept++] = items[i];
  arrivals->length = n_kept;
}

/* Self cost counts for every instance, inclusive cost only for those inside no other. */
static CgRow
sum_places (const CgTree *self, const CgPlaces *places, const Arrival *arrivals, gsize n)
{
  CgRow row = { arrivals->kind, arrivals->node, arrivals->file, .line = arrivals->line };
  gboolean has_outermost = FALSE;
  CgId covered_until = 0;

  for (gsize i = 0; places->ends == NULL && goes_up (self) && i < n; i++)
    has_outermost |= !places->nested.items[arrivals[i].instance.origin];
  for (gsize i = 0; i < n; i++)
    {
      const CgInstance *instance = &arrivals[i].instance;
      const CgRow *origin = &places->rows.items[instance->origin];

      row.self =
          cg_cost_add_unless_unknown (row.self, cg_cost_scale (origin->self, instance->fraction));
      row.count = cg_cost_add_unless_unknown (row.count, arrivals[i].count);
      if (instance->origin < covered_until
          || (has_outermost && places->nested.items[instance->origin]))
        continue;
      row.inclusive = cg_cost_add_unless_unknown (
          row.inclusive, cg_cost_scale (origin->inclusive, instance->fraction));
      covered_until = places->ends != NULL ? places->ends[instance->origin] : 0;
    }

  /* A point value is true of its own place and of nothing else. */
  if (cg_figures_get_weights (places->figures)->total == CG_COST_UNKNOWN)
    row.self = n == 1 && !goes_up (self) ? places->rows.items[arrivals->instance.origin].self
                                         : CG_COST_UNKNOWN;
  return row;
}

/* For a ratio, its own values instead of its weights. */
static CgRow
evaluate_places (const CgTree *self, const CgPlaces *places, const Arrival *arrivals, gsize n)
{
  CgRow row = sum_places (self, places, arrivals, n);
  g_autofree CgRow *inputs = places->inputs != NULL ? g_new (CgRow, places->inputs->len) : NULL;

  for (guint i = 0; inputs != NULL && i < places->inputs->len; i++)
    inputs[i] = sum_places (self, places->inputs->pdata[i], arrivals, n);
  if (inputs != NULL)
    cg_places_evaluate (places, inputs, &row);
  return row;
}

/* The arrivals of one side of a comparison, in the common unit. The root is of both. */
static CgRow
sum_side (const CgTree *self, CgSide side, const Arrival *arrivals, gsize n, gboolean wants_weights)
{
  const CgPlaces *places = self->places->sides[side];
  const CgId offset = cg_compared_places_get_offset (self->places, side);
  const double factor = wants_weights && places->inputs != NULL
                            ? 1
                            : self->places->figures->comparison->sides[side].factor;
  g_autofree Arrival *own = g_memdup2 (arrivals, n * sizeof *arrivals);
  gsize n_own = 0;
  CgRow row;

  for (gsize i = 0; i < n; i++)
    if (arrivals[i].instance.origin == 0
        || arrivals[i].instance.origin - offset - 1 < places->rows.length - 1)
      {
        own[n_own] = arrivals[i];
        own[n_own++].instance.origin -= arrivals[i].instance.origin != 0 ? offset : 0;
      }
  row = (wants_weights ? sum_places : evaluate_places) (self, places, own, n_own);
  row.inclusive = cg_cost_scale (row.inclusive, factor);
  row.self = cg_cost_scale (row.self, factor);
  return row;
}

/* The row that is weighed. In a comparison both sides count, so that what is gone stays in sight.
 */
static CgRow
sum_up (const CgTree *self, const Arrival *arrivals, gsize n)
{
  CgRow row, before;

  if (self->places->sides[CG_AFTER] == NULL)
    return sum_places (self, self->places, arrivals, n);
  row = sum_side (self, CG_AFTER, arrivals, n, TRUE);
  before = sum_side (self, CG_BEFORE, arrivals, n, TRUE);
  row.inclusive = cg_cost_add_unless_unknown (row.inclusive, before.inclusive);
  row.self = cg_cost_add_unless_unknown (row.self, before.self);
  return row;
}

static gboolean
leads_on (const CgTree *self, CgId place)
{
  const CgPlaces *places = self->places;
  const CgDirection direction = goes_up (self) ? CG_CALLERS : CG_CALLEES;
  const CgId first = places->first[direction][place];

  /* A place's link from the whole profile comes after those from its callers. */
  return first < places->first[direction][place + 1]
         && (!goes_up (self) || places->links.items[places->by[direction][first]].from != 0);
}

/* The row has been weighed, and now gets a ratio's own values, or those of each side. */
static void
evaluate (CgTree *self, CgId id, const Arrival *arrivals, gsize n)
{
  const gboolean is_compared = self->places->sides[CG_AFTER] != NULL;
  CgRow *row = &self->entries.items[id].node.row;
  CgRow values;

  if (n == 0 || (!is_compared && self->places->inputs == NULL))
    return;
  values = is_compared ? sum_side (self, CG_AFTER, arrivals, n, FALSE)
                       : evaluate_places (self, self->places, arrivals, n);
  row->inclusive = values.inclusive;
  row->self = values.self;
  if (!is_compared)
    return;
  values = sum_side (self, CG_BEFORE, arrivals, n, FALSE);
  row->inclusive_before = values.inclusive;
  row->self_before = values.self;
}

static void
keep_instances (CgTree *self, CgId id, const Arrival *arrivals, gsize n)
{
  CgTreeEntry *entry = &self->entries.items[id];
  CgInstance *instances = &entry->instances.one;

  if (n > 1)
    instances = entry->instances.several = g_new (CgInstance, n);
  evaluate (self, id, arrivals, n);
  entry->n_instances = (CgId) n;
  for (gsize i = 0; i < n; i++)
    {
      instances[i] = arrivals[i].instance;
      entry->node.has_children |= leads_on (self, instances[i].place);
    }
}

static void
release_instances (CgTreeEntry *entry)
{
  if (entry->n_instances > 1)
    g_free (entry->instances.several);
  entry->n_instances = 0;
}

/* Empties @arrivals. */
static void
add_arrivals (CgTree *self, CgId parent, Arrivals *arrivals)
{
  CG_VECTOR (CgRow) rows = { 0 };
  g_auto (CgIdVector) starts = { 0 };
  g_autofree CgId *ids = NULL;

  self->effort += arrivals->length;
  sort_and_join (arrivals);
  for (CgId i = 0; i <= arrivals->length; i++)
    if (i == 0 || i == arrivals->length
        || compare_rows (&arrivals->items[i - 1], &arrivals->items[i]) != 0)
      cg_vector_push (&starts, i);
  for (gsize i = 0; arrivals->length > 0 && i + 1 < starts.length; i++)
    cg_vector_push (&rows, sum_up (self, arrivals->items + starts.items[i],
                                   starts.items[i + 1] - starts.items[i]));

  ids = cg_tree_add_children (self, parent, rows.items, (CgId) rows.length);
  for (gsize i = 0; i + 1 < starts.length; i++)
    keep_instances (self, ids[i], arrivals->items + starts.items[i],
                    starts.items[i + 1] - starts.items[i]);
  cg_vector_clear (&rows);
  cg_vector_clear (arrivals);
}

static Arrival
cross_link (const CgTree *self, const CgInstance *instance, const CgLink *link)
{
  const CgRow *rows = self->places->rows.items;
  const CgId place = goes_up (self) ? link->from : link->to;
  const double fraction = instance->fraction * link->share;
  const gboolean by_line = (self->places->flags & CG_PLACES_STATEMENTS) != 0;
  const gboolean counts_this_link = !goes_up (self) || instance->origin == instance->place;

  return (Arrival){
    .node = rows[place].node,
    .kind = rows[place].kind,
    .file = by_line ? rows[link->to].file : CG_EMPTY_STRING,
    .line = by_line ? rows[link->to].line : 0,
    .instance = { goes_up (self) ? instance->origin : place, place, fraction },
    .count = counts_this_link ? cg_cost_scale (link->count, instance->fraction)
                              : cg_cost_scale (rows[instance->origin].count, fraction),
  };
}

static void
expand (CgTree *self, CgId id)
{
  const CgPlaces *places = self->places;
  const CgDirection direction = goes_up (self) ? CG_CALLERS : CG_CALLEES;
  CgTreeEntry *entry = &self->entries.items[id];
  const CgInstance *instances =
      entry->n_instances > 1 ? entry->instances.several : &entry->instances.one;
  Arrivals arrivals = { 0 };

  for (CgId i = 0; i < entry->n_instances; i++)
    for (CgId j = places->first[direction][instances[i].place];
         j < places->first[direction][instances[i].place + 1]; j++)
      {
        const CgLink *link = &places->links.items[places->by[direction][j]];

        if (!goes_up (self) || link->from != 0)
          cg_vector_push (&arrivals, cross_link (self, &instances[i], link));
      }
  release_instances (entry);
  add_arrivals (self, id, &arrivals);
}

static Arrival
start_at (const CgPlaces *places, CgId place, double fraction)
{
  const CgRow *row = &places->rows.items[place];

  return (Arrival){ row->node, row->kind, .instance = { place, place, fraction },
                    .count = cg_cost_scale (row->count, fraction) };
}

static void
start_from_every_function (CgTree *self)
{
  Arrivals arrivals = { 0 };

  for (CgId place = 1; place < self->places->rows.length; place++)
    cg_vector_push (&arrivals, start_at (self->places, place, 1));
  add_arrivals (self, CG_TREE_ROOT, &arrivals);
}

static void
start_from_node (CgTree *self)
{
  const CgPlaces *places = self->places;
  g_autofree double *fractions = cg_places_find_node (places, self->options.root);
  CgRow *row = &self->entries.items[CG_TREE_ROOT].node.row;
  Arrivals arrivals = { 0 };

  for (CgId place = 1; place < places->rows.length; place++)
    if (fractions[place] != 0)
      cg_vector_push (&arrivals, start_at (places, place, fractions[place]));

  *row = (CgRow){ .node = self->options.root };
  if (arrivals.length > 0)
    *row = sum_up (self, arrivals.items, arrivals.length);
  self->entries.items[CG_TREE_ROOT].weight = weigh (self, row);
  /* A member of a cycle that the graph cannot take apart is shown as that cycle. */
  if (cg_call_graph_is_cycle (places->figures->graph, self->options.root))
    {
      row->kind = CG_ROW_FRAME;
      row->node = self->options.root;
    }
  keep_instances (self, CG_TREE_ROOT, arrivals.items, arrivals.length);
  cg_vector_clear (&arrivals);
}

CgTree *
cg_tree_new (CgPlaces *places, CgTreeOptions options)
{
  CgTree *self = g_atomic_rc_box_new0 (CgTree);
  const Arrival whole = start_at (places, 0, 1);

  g_mutex_init (&self->mutex);
  self->places = cg_places_ref (places);
  self->options = options;
  self->telling_components = cg_tree_count_telling_components (places);
  cg_vector_push (&self->entries,
                  ((CgTreeEntry){ .node = { places->rows.items[0], CG_NONE, 0, FALSE },
                                  .first_child = CG_NONE }));
  self->entries.items[CG_TREE_ROOT].weight = weigh (self, &places->rows.items[0]);
  self->entries.items[CG_TREE_ROOT].node.row.inclusive = places->figures->total;
  if (places->figures->comparison != NULL)
    {
      self->entries.items[CG_TREE_ROOT].node.row.inclusive_before =
          places->figures->comparison->before->total;
      self->entries.items[CG_TREE_ROOT].node.row.self_before = CG_COST_UNKNOWN;
    }
  if (options.shape == CG_TREE_FLAT)
    cg_tree_fill_flat (self);
  else if (options.root != CG_NONE)
    start_from_node (self);
  else if (goes_up (self))
    start_from_every_function (self);
  else
    keep_instances (self, CG_TREE_ROOT, &whole, 1);
  return self;
}

CgTree *
cg_tree_ref (CgTree *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_tree (gpointer data)
{
  CgTree *self = data;

  for (gsize i = 0; i < self->entries.length; i++)
    release_instances (&self->entries.items[i]);
  cg_vector_clear (&self->entries);
  g_free (self->telling_components);
  cg_places_unref (self->places);
  g_mutex_clear (&self->mutex);
}

void
cg_tree_unref (CgTree *self)
{
  g_atomic_rc_box_release_full (self, clear_tree);
}

void
cg_tree_lock (CgTree *self)
{
  g_mutex_lock (&self->mutex);
}

void
cg_tree_unlock (CgTree *self)
{
  g_mutex_unlock (&self->mutex);
}

CgPlaces *
cg_tree_get_places (const CgTree *self)
{
  return self->places;
}

CgTreeOptions
cg_tree_get_options (const CgTree *self)
{
  return self->options;
}

guint64
cg_tree_get_effort (const CgTree *self)
{
  return self->effort;
}

CgTreeNode
cg_tree_get_node (const CgTree *self, CgId id)
{
  return self->entries.items[id].node;
}

CgId
cg_tree_get_children (CgTree *self, CgId id, CgId *n_children)
{
  if (self->entries.items[id].first_child == CG_NONE && self->entries.items[id].node.has_children)
    expand (self, id);
  *n_children = self->entries.items[id].n_children;
  return self->entries.items[id].first_child;
}
