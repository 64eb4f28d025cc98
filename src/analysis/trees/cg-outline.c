#include "analysis/trees/cg-outline.h"

/* An open row is remembered by a hash of its path, which still holds in the tree of another
 * event or filter. */
static gsize
extend_mark (gsize mark, guint32 key)
{
  return (gsize) cg_hash_mix (mark + 1, key);
}

/* Returns the mark of @id, and opens the rows above it if that is asked for. */
static gsize
trace (CgOutline *self, CgId id, gboolean opens)
{
  g_autoptr (GBytes) path = cg_tree_dup_path (self->tree, id);
  gsize size = 0;
  const guint32 *keys = path != NULL ? g_bytes_get_data (path, &size) : NULL;
  gsize mark = cg_tree_get_options (self->tree).shape;

  for (gsize i = 0; i < size / sizeof *keys; mark = extend_mark (mark, keys[i++]))
    if (opens)
      g_hash_table_add (self->open_marks, GSIZE_TO_POINTER (mark));
  return mark;
}

static gboolean
is_under (const CgTree *tree, CgId id, CgId root)
{
  while (id != CG_NONE && id != root)
    id = cg_tree_get_node (tree, id).parent;
  return id == root;
}

static CgId
find_cursor (CgOutline *self, CgId root, const CgOutline *previous, const CgOutlineEdit *edit)
{
  CgId id = CG_NONE;

  if (previous != NULL && edit->cursor < previous->rows.length)
    {
      g_autoptr (GBytes) path =
          previous->tree != self->tree ? cg_outline_dup_path (previous, edit->cursor) : NULL;

      id = previous->tree == self->tree ? previous->rows.items[edit->cursor].id
                                        : cg_tree_follow_path (self->tree, path);
    }
  if (id == CG_TREE_ROOT || !is_under (self->tree, id, root))
    id = CG_NONE;
  if (edit->node != CG_NONE
      && (id == CG_NONE || cg_tree_get_node (self->tree, id).row.node != edit->node))
    {
      const CgCallGraph *graph = cg_tree_get_places (self->tree)->figures->graph;

      id = cg_tree_find_heaviest (self->tree, root, edit->node);
      if (id == CG_NONE && !cg_call_graph_is_cycle (graph, edit->node)
          && graph->cycle_of[edit->node] != CG_NONE)
        id = cg_tree_find_heaviest (self->tree, root, graph->cycle_of[edit->node]);
    }
  return id;
}

/* Returns where the cursor is afterwards. */
static CgId
apply (CgOutline *self, CgId root, CgId id, CgOutlineVerb verb)
{
  CgId n_children;
  const CgId heaviest = cg_tree_get_children (self->tree, root, &n_children);
  gsize mark;

  if (verb == CG_OUTLINE_HOT_PATH && n_children > 0)
    id = cg_tree_follow_hot_path (self->tree, id != CG_NONE          ? id
                                              : root != CG_TREE_ROOT ? root
                                                                     : heaviest);
  if (id == CG_NONE)
    return id;
  mark = trace (self, id, TRUE);
  if (verb == CG_OUTLINE_CLOSE)
    g_hash_table_remove (self->open_marks, GSIZE_TO_POINTER (mark));
  else if (verb != CG_OUTLINE_KEEP)
    g_hash_table_add (self->open_marks, GSIZE_TO_POINTER (mark));
  return id;
}

/* A row whose children are being listed. */
typedef struct
{
  CgId position;
  gsize mark;
  CgId next;
  CgId end;
} Level;

static Level
open_level (CgTree *tree, CgId id, CgId position, gsize mark)
{
  CgId n_children;
  const CgId first = cg_tree_get_children (tree, id, &n_children);

  return (Level){ position, mark, first, first + n_children };
}

static void
list_rows (CgOutline *self, CgId root, CgId cursor)
{
  const CgId parent = cg_tree_get_node (self->tree, root).parent;
  CG_VECTOR (Level) levels = { 0 };

  /* The whole profile has no row, but the root of a subtree has. */
  cg_vector_push (&levels, root == CG_TREE_ROOT
                               ? open_level (self->tree, root, CG_NONE, trace (self, root, FALSE))
                               : ((Level){ CG_NONE, trace (self, parent, FALSE), root, root + 1 }));
  while (levels.length > 0)
    {
      Level *level = &cg_vector_last (&levels);
      const CgId position = (CgId) self->rows.length;
      CgOutlineRow row = { .id = level->next,
                           .parent = level->position,
                           .level = (CgId) levels.length - 1 };

      if (level->next++ == level->end)
        {
          levels.length--;
          continue;
        }
      row.row = cg_tree_get_node (self->tree, row.id).row;
      row.has_children = cg_tree_get_node (self->tree, row.id).has_children;
      row.key = cg_tree_get_key (self->tree, row.id);
      row.mark = extend_mark (level->mark, row.key);
      row.is_open =
          row.has_children && g_hash_table_contains (self->open_marks, GSIZE_TO_POINTER (row.mark));
      cg_vector_push (&self->rows, row);
      if (row.id == cursor)
        self->cursor = position;
      if (row.is_open)
        cg_vector_push (&levels, open_level (self->tree, row.id, position, row.mark));
    }
  cg_vector_clear (&levels);
}

static void
copy_mark (gpointer mark, gpointer value, gpointer marks)
{
  g_hash_table_add (marks, mark);
}

CgOutline *
cg_outline_new (CgTree *tree, const CgOutline *previous, const CgOutlineEdit *edit)
{
  CgOutline *self = g_atomic_rc_box_new0 (CgOutline);
  CgId root;

  self->tree = cg_tree_ref (tree);
  self->cursor = CG_NONE;
  self->open_marks = g_hash_table_new (NULL, NULL);
  if (previous != NULL)
    g_hash_table_foreach (previous->open_marks, copy_mark, self->open_marks);

  cg_tree_lock (tree);
  root = cg_tree_follow_path (tree, edit->path);
  cg_trail_init (&self->trail, tree, root);
  g_hash_table_add (self->open_marks, GSIZE_TO_POINTER (trace (self, root, TRUE)));
  list_rows (self, root, apply (self, root, find_cursor (self, root, previous, edit), edit->verb));
  cg_tree_unlock (tree);
  return self;
}

CgOutline *
cg_outline_ref (CgOutline *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_outline (gpointer data)
{
  CgOutline *self = data;

  cg_tree_unref (self->tree);
  cg_trail_clear (&self->trail);
  cg_vector_clear (&self->rows);
  g_hash_table_unref (self->open_marks);
}

void
cg_outline_unref (CgOutline *self)
{
  g_atomic_rc_box_release_full (self, clear_outline);
}

GBytes *
cg_outline_dup_path (const CgOutline *self, CgId position)
{
  g_auto (CgIdVector) keys = { 0 };

  for (; position != CG_NONE; position = self->rows.items[position].parent)
    cg_vector_push (&keys, self->rows.items[position].key);
  /* The trail already ends with the root of a subtree. */
  if (self->trail.path != NULL)
    keys.length--;
  return cg_trail_extend_path (&self->trail, &keys);
}
