/* Turns V8's nodes into contexts, and its samples into their costs. */
#include "base/cg-error.h"
#include "base/cg-id-map.h"
#include "base/cg-sort.h"
#include "formats/stacks/cg-clock.h"
#include "formats/stacks/cg-namesakes.h"
#include "formats/v8/cg-v8-private.h"

#include <glib/gi18n.h>

typedef struct
{
  CgId parent; /* a row */
  CgDefinition definition;
  CgStackTop top;
  enum
  {
    WAITING,
    ON_THE_WAY,
    PLACED
  } state;
  CgCost time;
  CgCost n_samples;
} Row;

typedef struct
{
  CgV8 *v8;
  CgSymbols *symbols;
  Row *rows; /* for each node */
  CgIdMap ids;
  CgNamesakes namesakes;
} Tree;

static gboolean
fail (GError **error, const char *message)
{
  g_set_error_literal (error, CG_ERROR, CG_ERROR_DAMAGED, message);
  return FALSE;
}

static guint32
count_from_one (CgCost position)
{
  return position >= 0 && position < G_MAXINT32 ? (guint32) position + 1 : 0;
}

CgDefinition
cg_v8_define (CgStacks *stacks, CgId name, CgId url, CgCost line, CgCost column)
{
  const char *text =
      cg_symbols_get_string (cg_builder_get_symbols (cg_stacks_get_builder (stacks)), url);
  g_autofree char *path =
      g_str_has_prefix (text, "file:") ? g_filename_from_uri (text, NULL, NULL) : NULL;

  return (CgDefinition){
    name != CG_EMPTY_STRING ? name : cg_stacks_intern (stacks, cg_span_of ("(anonymous)")),
    path != NULL ? cg_stacks_intern (stacks, cg_span_of (path)) : url,
    count_from_one (line),
    count_from_one (column),
  };
}

static gboolean
index_nodes (Tree *self, GError **error)
{
  const CgV8Node *nodes = self->v8->nodes.items;

  for (CgId row = 0; row < self->v8->nodes.length; row++)
    {
      if (!cg_id_map_add (&self->ids, (guint64) nodes[row].id))
        return fail (error, _ ("Two nodes of the call tree have the same id"));
      self->rows[row].parent = CG_NONE;
      self->rows[row].definition = cg_v8_define (self->v8->stacks, nodes[row].name, nodes[row].url,
                                                 nodes[row].line, nodes[row].column);
      cg_namesakes_add (&self->namesakes, &self->rows[row].definition);
    }
  for (gsize i = 0; i < self->v8->links.length; i++)
    {
      const CgId child = cg_id_map_find (&self->ids, (guint64) self->v8->links.items[i].child);
      const CgId parent = cg_id_map_find (&self->ids, (guint64) self->v8->links.items[i].parent);

      if (child != CG_NONE && parent == CG_NONE)
        cg_repairs_add (self->v8->repairs, nodes[child].json_line,
                        _ ("The caller of “%.200s” is not in the file, so it has none"),
                        cg_symbols_get_string (self->symbols, self->rows[child].definition.name));
      if (child == CG_NONE || parent == CG_NONE)
        continue;
      if (self->rows[child].parent != CG_NONE && self->rows[child].parent != parent)
        return fail (error, _ ("A node of the call tree has two parents"));
      self->rows[child].parent = parent;
    }
  return TRUE;
}

static void
place_row (Tree *self, CgId id)
{
  const CgV8Node *node = &self->v8->nodes.items[id];
  Row *row = &self->rows[id];

  row->top = row->parent != CG_NONE ? self->rows[row->parent].top : CG_EMPTY_STACK;
  row->state = PLACED;
  if (row->parent != CG_NONE
      || !g_str_equal (cg_symbols_get_string (self->symbols, node->name), "(root)"))
    cg_stacks_push (self->v8->stacks, &row->top, CG_CONTEXT_FRAME,
                    cg_namesakes_make_function (&self->namesakes, &row->definition, self->symbols),
                    CG_EMPTY_STRING, 0);
}

static gboolean
place_rows (Tree *self, GError **error)
{
  g_auto (CgIdVector) way = { 0 };

  for (CgId first = 0; first < self->v8->nodes.length; first++)
    {
      for (CgId id = first; id != CG_NONE && self->rows[id].state != PLACED;
           id = self->rows[id].parent)
        {
          if (self->rows[id].state == ON_THE_WAY)
            return fail (error, _ ("A node of the call tree is its own ancestor"));
          self->rows[id].state = ON_THE_WAY;
          cg_vector_push (&way, id);
        }
      while (way.length > 0)
        place_row (self, way.items[--way.length]);
    }
  return TRUE;
}

/* Lends when each sample was taken, and says for how many that is known. */
static const CgCost *
get_times (CgV8 *v8, gsize *n_times)
{
  CgBuilder *builder = cg_stacks_get_builder (v8->stacks);
  /* The old layout may start with the time at which profiling began. */
  const gboolean has_start = v8->timestamps.length == v8->samples.length + 1;
  const CgTime start = cg_v8_has_start (v8) ? v8->start : v8->first_chunk_time;
  CgTime now = start != CG_COST_UNKNOWN ? start : 0;

  *n_times =
      MIN (v8->samples.length, v8->deltas.length > 0 ? v8->deltas.length : v8->timestamps.length);
  if (*n_times == 0)
    return NULL;
  if (v8->deltas.length == 0)
    {
      cg_builder_cover_times (builder, v8->timestamps.items[0], v8->timestamps.items[0]);
      return v8->timestamps.items + has_start;
    }
  /* Only differences count for costs, and they must not be lost to a start that is out of range. */
  if (ABS (now) > CG_CLOCK_MAX_PLAIN)
    now = 0;
  else
    cg_builder_cover_times (builder, now, cg_v8_has_start (v8) ? MAX (now, v8->end) : now);
  for (gsize i = 0; i < v8->deltas.length; i++)
    now = v8->deltas.items[i] = cg_cost_add (now, v8->deltas.items[i]);
  return v8->deltas.items;
}

/* Returns NULL if the times are in order, as they mostly are. */
static CgId *
dup_order (const CgCost *times, gsize n_times)
{
  for (gsize first = 1; first < n_times; first++)
    if (times[first] < times[first - 1])
      {
        CgId *order = g_new0 (CgId, n_times);

        for (CgId i = 0; i < n_times; i++)
          order[i] = i;
        cg_sort_by_cost (order, n_times, times, TRUE);
        return order;
      }
  return NULL;
}

/* Each sample lasts until the next. Returns the event of their times, or CG_NONE. */
static CgId
count_samples (Tree *self, CgId track)
{
  CgV8 *v8 = self->v8;
  gsize n_times;
  const CgCost *times = get_times (v8, &n_times);
  g_autofree CgId *order = dup_order (times, n_times);
  const CgId event =
      n_times > 0 ? cg_stacks_find_event (v8->stacks, cg_span_of ("time"), CG_UNIT_SECONDS, 1e-9)
                  : CG_NONE;

  for (gsize i = 0; i < v8->samples.length; i++)
    {
      const gsize sample = order != NULL && i < n_times ? order[i] : i;
      const CgId id = cg_id_map_find (&self->ids, (guint64) v8->samples.items[sample]);
      const CgCost duration =
          i + 1 < n_times
              ? cg_cost_add (times[order != NULL ? order[i + 1] : i + 1], -times[sample])
              : 0;
      /* Ids mostly count the rows from 1, and samples name them in no order. */
      const guint64 ahead = (guint64) v8->samples.items[MIN (i + 16, v8->samples.length - 1)] - 1;
      Row *row;

      if (ahead < v8->nodes.length)
        {
          __builtin_prefetch (&self->ids.keys.items[ahead]);
          __builtin_prefetch (&self->rows[ahead].top);
          __builtin_prefetch (&self->rows[ahead].n_samples);
        }
      if (id == CG_NONE)
        {
          cg_repairs_add_loss (v8->repairs, v8->samples_line,
                               _ ("A sample of an unknown node is left out"));
          continue;
        }
      row = &self->rows[id];
      row->n_samples++;
      row->time = cg_cost_add (row->time, duration);
      if (i < n_times)
        cg_stacks_date_sample (v8->stacks, track, cg_stacks_find_leaf (v8->stacks, &row->top),
                               event, duration, times[sample]);
    }
  for (gsize id = 0; v8->samples.length == 0 && id < v8->nodes.length; id++)
    self->rows[id].n_samples = v8->nodes.items[id].hits;
  if (n_times > 0 && n_times < v8->samples.length)
    cg_repairs_add_loss (v8->repairs, v8->samples_line, _ ("The last samples have no times"));
  return event;
}

/* V8 counts the ticks of lines apart from its samples, so they only say how to share those out. */
static void
add_costs (Tree *self, CgId id, CgId track, CgId event)
{
  const CgV8Node *node = &self->v8->nodes.items[id];
  const CgV8Position *positions = self->v8->positions.items;
  Row row = self->rows[id];
  CgCost n_ticks = 0;

  for (CgId i = node->first_position; i < node->end_position && row.top.context != CG_NONE; i++)
    n_ticks = cg_cost_add (n_ticks, positions[i].ticks);
  if (n_ticks == 0)
    cg_stacks_add (self->v8->stacks, track, cg_stacks_find_leaf (self->v8->stacks, &row.top), event,
                   row.time, row.n_samples);
  for (CgId i = node->first_position; n_ticks > 0 && i < node->end_position; i++)
    {
      const double share = MIN ((double) positions[i].ticks / (double) n_ticks, 1);
      const CgCost time = cg_cost_scale (row.time, share);
      const CgCost n_samples = cg_cost_scale (row.n_samples, share);

      row.top.file = self->symbols->functions.items[row.top.function].file;
      row.top.line = (guint32) positions[i].line;
      cg_stacks_add (self->v8->stacks, track, cg_stacks_find_leaf (self->v8->stacks, &row.top),
                     event, time, n_samples);
      row.time -= time;
      row.n_samples -= n_samples;
      n_ticks -= positions[i].ticks;
    }
}

gboolean
cg_v8_flush (CgV8 *v8, CgId track, GError **error)
{
  g_autofree Row *rows = g_new0 (Row, v8->nodes.length + 1);
  Tree self = { v8, cg_builder_get_symbols (cg_stacks_get_builder (v8->stacks)), .rows = rows };
  const gboolean is_tree = index_nodes (&self, error) && place_rows (&self, error);
  const CgId event = is_tree ? count_samples (&self, track) : CG_NONE;

  for (CgId id = 0; is_tree && id < v8->nodes.length; id++)
    if (rows[id].n_samples > 0)
      add_costs (&self, id, track, event);
  cg_id_map_clear (&self.ids);
  cg_namesakes_clear (&self.namesakes);
  return is_tree;
}
