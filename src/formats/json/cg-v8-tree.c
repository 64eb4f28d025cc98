/* Turns V8's nodes into contexts, and its samples into their costs. */
#include "base/cg-error.h"
#include "base/cg-id-map.h"
#include "base/cg-sort.h"
#include "formats/json/cg-v8-private.h"

#include <glib/gi18n.h>

typedef struct
{
  CgId parent; /* a row */
  CgStackTop top;
  enum
  {
    WAITING,
    ON_THE_WAY,
    STOPD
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
  /* For each name and URL, the first node that has them, or CG_NONE if they stand for several
   * functions. */
  CgIdMap names;
  CgIdVector namesakes;
} Tree;

static gboolean
fail (GError **error, const char *message)
{
  g_set_error_literal (error, CG_ERROR, CG_ERROR_DAMAGED, message);
  return FALSE;
}

static gboolean
index_nodes (Tree *self, GError **error)
{
  const CgV8Node *nodes = self->v8->nodes.items;

  for (CgId row = 0; row < self->v8->nodes.length; row++)
    {
      const guint64 name = cg_id_pair (nodes[row].name, nodes[row].url);
      CgId *first;

      if (!cg_id_map_add (&self->ids, (guint64) nodes[row].id))
        return fail (error, _ ("Two nodes of the call tree have the same id"));
      self->rows[row].parent = CG_NONE;
      if (cg_id_map_add (&self->names, name))
        cg_vector_push (&self->namesakes, row);
      first = &self->namesakes.items[cg_id_map_find (&self->names, name)];
      if (*first != CG_NONE
          && (nodes[*first].line != nodes[row].line || nodes[*first].column != nodes[row].column))
        *first = CG_NONE;
    }
  for (gsize i = 0; i < self->v8->links.length; i++)
    {
      const CgId child = cg_id_map_find (&self->ids, (guint64) self->v8->links.items[i].child);
      const CgId parent = cg_id_map_find (&self->ids, (guint64) self->v8->links.items[i].parent);

      if (child == CG_NONE || parent == CG_NONE)
        continue;
      if (self->rows[child].parent != CG_NONE && self->rows[child].parent != parent)
        return fail (error, _ ("A node of the call tree has two parents"));
      self->rows[child].parent = parent;
    }
  return TRUE;
}

/* Its stop tells a function from its namesakes. */
static CgId
add_function (Tree *self, const CgV8Node *node)
{
  const char *url = cg_symbols_get_string (self->symbols, node->url);
  g_autofree char *path =
      g_str_has_prefix (url, "file:") ? g_filename_from_uri (url, NULL, NULL) : NULL;
  g_autoptr (GString) name = g_string_new (node->name != CG_EMPTY_STRING
                                               ? cg_symbols_get_string (self->symbols, node->name)
                                               : "(anonymous)");

  if (node->line >= 0
      && self->namesakes.items[cg_id_map_find (&self->names, cg_id_pair (node->name, node->url))]
             == CG_NONE)
    g_string_append_printf (name, " (line:%" G_GINT64_FORMAT ":%" G_GINT64_FORMAT ")",
                            cg_cost_add (node->line, 1), cg_cost_add (node->column, 1));
  return cg_stacks_add_function (
      self->v8->stacks, cg_span_of (name->str),
      path != NULL ? cg_stacks_intern (self->v8->stacks, cg_span_of (path)) : node->url,
      CG_EMPTY_STRING);
}

static void
stop_row (Tree *self, CgId id)
{
  const CgV8Node *node = &self->v8->nodes.items[id];
  Row *row = &self->rows[id];

  row->top = row->parent != CG_NONE ? self->rows[row->parent].top : CG_EMPTY_STACK;
  row->state = STOPD;
  if (row->parent != CG_NONE
      || !g_str_equal (cg_symbols_get_string (self->symbols, node->name), "(root)"))
    cg_stacks_push (self->v8->stacks, &row->top, CG_CONTEXT_FRAME, add_function (self, node),
                    CG_EMPTY_STRING, 0);
}

static gboolean
stop_rows (Tree *self, GError **error)
{
  g_auto (CgIdVector) way = { 0 };

  for (CgId first = 0; first < self->v8->nodes.length; first++)
    {
      for (CgId id = first; id != CG_NONE && self->rows[id].state != STOPD;
           id = self->rows[id].parent)
        {
          if (self->rows[id].state == ON_THE_WAY)
            return fail (error, _ ("A node of the call tree is its own ancestor"));
          self->rows[id].state = ON_THE_WAY;
          cg_vector_push (&way, id);
        }
      while (way.length > 0)
        stop_row (self, way.items[--way.length]);
    }
  return TRUE;
}

/* Lends when each sample was taken, and says for how many that is known. */
static const CgCost *
get_times (CgV8 *v8, gsize *n_times)
{
  /* The old layout may start with the time at which profiling began. */
  const gboolean has_start = v8->timestamps.length == v8->samples.length + 1;

  for (gsize i = 1; i < v8->deltas.length; i++)
    v8->deltas.items[i] = cg_cost_add (v8->deltas.items[i], v8->deltas.items[i - 1]);
  *n_times =
      MIN (v8->samples.length, v8->deltas.length > 0 ? v8->deltas.length : v8->timestamps.length);
  return *n_times == 0           ? NULL
         : v8->deltas.length > 0 ? v8->deltas.items
                                 : v8->timestamps.items + has_start;
}

/* Each sample lasts until the next. Returns whether there are times. */
static gboolean
count_samples (Tree *self)
{
  CgV8 *v8 = self->v8;
  gsize n_times, n_unknown = 0;
  const CgCost *times = get_times (v8, &n_times);
  g_autofree CgId *order = g_new0 (CgId, v8->samples.length + 1);

  for (CgId i = 0; i < v8->samples.length; i++)
    order[i] = i;
  if (n_times > 0)
    cg_sort_by_cost (order, n_times, times, TRUE);
  for (gsize i = 0; i < v8->samples.length; i++)
    {
      const CgId id = cg_id_map_find (&self->ids, (guint64) v8->samples.items[order[i]]);

      n_unknown += id == CG_NONE;
      if (id != CG_NONE)
        self->rows[id].n_samples++;
      if (id != CG_NONE && i + 1 < n_times)
        self->rows[id].time =
            cg_cost_add (self->rows[id].time, cg_cost_add (times[order[i + 1]], -times[order[i]]));
    }
  for (gsize id = 0; v8->samples.length == 0 && id < v8->nodes.length; id++)
    self->rows[id].n_samples = v8->nodes.items[id].hits;
  if (n_unknown > 0)
    cg_builder_warn (cg_stacks_get_builder (v8->stacks), 0,
                     ngettext ("%zu sample of an unknown node is left out",
                               "%zu samples of unknown nodes are left out", n_unknown),
                     n_unknown);
  if (n_times > 0 && n_times < v8->samples.length)
    cg_builder_warn (cg_stacks_get_builder (v8->stacks), 0, _ ("The last samples have no times"));
  return n_times > 0;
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
  const gboolean is_tree = index_nodes (&self, error) && stop_rows (&self, error);
  const CgId event =
      is_tree && count_samples (&self)
          ? cg_stacks_find_event (v8->stacks, cg_span_of ("time"), CG_UNIT_SECONDS, 1e-9)
          : CG_NONE;

  for (CgId id = 0; is_tree && id < v8->nodes.length; id++)
    if (rows[id].n_samples > 0)
      add_costs (&self, id, track, event);
  cg_id_map_clear (&self.ids);
  cg_id_map_clear (&self.names);
  cg_vector_clear (&self.namesakes);
  return is_tree;
}
