/* Finding one's way in a tree. */
#include "analysis/trees/cg-tree.h"

#include "base/cg-text.h"

/* About what a frame has time for. */
#define MAX_SEARCH_EFFORT 30000

static guint32
hash_basename (guint32 hash, const char *path)
{
  return hash * 31 + g_str_hash (cg_text_get_basename (path));
}

guint32
cg_tree_get_key (const CgTree *self, CgId id)
{
  const CgRow row = cg_tree_get_node (self, id).row;
  const CgCallGraph *graph = cg_tree_get_places (self)->figures->graph;
  const CgSymbols *symbols = graph->symbols;
  guint32 hash = hash_basename (row.line * 8 + row.kind, cg_symbols_get_string (symbols, row.file));
  CgId n_members;

  if (row.node != CG_NONE)
    {
      const CgId function = cg_call_graph_get_members (graph, &row.node, &n_members)[0];

      hash = hash * 31 + g_str_hash (cg_symbols_get_name (symbols, function));
      hash = hash_basename (hash_basename (hash, cg_symbols_get_file (symbols, function)),
                            cg_symbols_get_object (symbols, function));
    }
  return hash;
}

GBytes *
cg_tree_dup_path (const CgTree *self, CgId id)
{
  const CgId length = cg_tree_get_node (self, id).depth;
  guint32 *keys = g_new (guint32, length);

  for (CgId step = length; step-- > 0; id = cg_tree_get_node (self, id).parent)
    keys[step] = cg_tree_get_key (self, id);
  return length > 0 ? g_bytes_new_take (keys, length * sizeof *keys) : NULL;
}

CgId
cg_tree_follow_path (CgTree *self, GBytes *path)
{
  gsize size = 0;
  const guint32 *keys = path != NULL ? g_bytes_get_data (path, &size) : NULL;
  CgId id = CG_TREE_ROOT;

  for (gsize step = 0; step < size / sizeof *keys; step++)
    {
      CgId n_children;
      const CgId first = cg_tree_get_children (self, id, &n_children);
      CgId i = 0;

      while (i < n_children && cg_tree_get_key (self, first + i) != keys[step])
        i++;
      if (i == n_children)
        break;
      id = first + i;
    }
  return id;
}

static double
get_size (const CgTree *self, CgId id)
{
  return cg_cost_weight (cg_tree_get_weight (self, id));
}

CgId
cg_tree_follow_hot_path (CgTree *self, CgId id)
{
  const guint64 last_effort = cg_tree_get_effort (self) + CG_TREE_LONG_EFFORT;

  for (;;)
    {
      CgId n_children;
      const CgId heaviest = cg_tree_get_children (self, id, &n_children);

      if (n_children == 0 || get_size (self, heaviest) == 0
          || 2 * get_size (self, heaviest) < get_size (self, id)
          || cg_tree_get_effort (self) > last_effort)
        return id;
      id = heaviest;
    }
}

static int
compare_sizes (gconstpointer a, gconstpointer b, gpointer data)
{
  return CG_COMPARE (get_size (data, GPOINTER_TO_UINT (b)), get_size (data, GPOINTER_TO_UINT (a)));
}

CgId
cg_tree_find_heaviest (CgTree *self, CgId id, CgId node)
{
  g_autoptr (GSequence) waiting = g_sequence_new (NULL);
  const guint64 last_effort = cg_tree_get_effort (self) + MAX_SEARCH_EFFORT;
  /* Every function has a row of its own at the top of a bottom-up tree. */
  const gboolean goes_deep = cg_tree_get_options (self).shape != CG_TREE_BOTTOM_UP;

  g_sequence_append (waiting, GUINT_TO_POINTER (id));
  for (guint n_visited = 0; !g_sequence_is_empty (waiting) && n_visited < MAX_SEARCH_EFFORT
                            && cg_tree_get_effort (self) < last_effort;
       n_visited++)
    {
      const CgId next = GPOINTER_TO_UINT (g_sequence_get (g_sequence_get_begin_iter (waiting)));
      CgId n_children, first;

      if (cg_tree_get_node (self, next).row.node == node)
        return next;
      g_sequence_remove (g_sequence_get_begin_iter (waiting));
      first = cg_tree_get_children (self, next, &n_children);
      for (CgId i = 0; i < n_children; i++)
        {
          const CgTreeNode child = cg_tree_get_node (self, first + i);

          if (child.row.node == node || (goes_deep && child.has_children && i < MAX_SEARCH_EFFORT))
            g_sequence_insert_sorted (waiting, GUINT_TO_POINTER (first + i), compare_sizes, self);
        }
    }
  return CG_NONE;
}
