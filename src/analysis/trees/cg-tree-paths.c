/* Finding one's way in a tree. */
#include "analysis/trees/cg-tree-private.h"

#include "base/cg-text.h"

/* About what a frame has time for. */
#define MAX_SEARCH_EFFORT 30000

/* A key hashes the last components of its paths, so that it survives a move to another folder. It
 * takes one where that tells the files of the profile apart, and otherwise as many as are needed:
 * "a/__init__.py". This many stand for the whole path. */
#define MAX_COMPONENTS 12

static const char *
get_tail (const char *path, guint n_components)
{
  const char *p = cg_text_get_basename (path);

  if (n_components >= MAX_COMPONENTS)
    return path;
  for (guint i = 1; i < n_components && p > path; i++)
    for (p--; p > path && p[-1] != '/' && p[-1] != '\\';)
      p--;
  return p;
}

static void
note_path (guint8 *n_components, CgIdVector *paths, CgId string)
{
  if (n_components[string] == 0)
    cg_vector_push (paths, string);
  n_components[string] = 1;
}

guint8 *
cg_tree_count_telling_components (const CgPlaces *places)
{
  const CgSymbols *symbols = places->figures->graph->symbols;
  guint8 *n_components = g_new0 (guint8, cg_symbols_count_strings (symbols));
  g_auto (CgIdVector) paths = { 0 };

  for (CgId function = 0; function < cg_symbols_count_functions (symbols); function++)
    {
      note_path (n_components, &paths, symbols->functions.items[function].file);
      note_path (n_components, &paths, symbols->functions.items[function].object);
    }
  for (gsize i = 0; (places->flags & CG_PLACES_STATEMENTS) && i < places->rows.length; i++)
    note_path (n_components, &paths, places->rows.items[i].file);

  /* Each round keeps the paths whose tail another one has too. */
  for (guint n = 1; n < MAX_COMPONENTS && paths.length > 0; n++)
    {
      g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
      g_autoptr (GHashTable) shared = g_hash_table_new (g_str_hash, g_str_equal);
      gsize n_kept = 0;

      for (gsize i = 0; i < paths.length; i++)
        {
          char *tail = (char *) get_tail (cg_symbols_get_string (symbols, paths.items[i]), n);

          if (!g_hash_table_add (seen, tail))
            g_hash_table_add (shared, tail);
        }
      for (gsize i = 0; i < paths.length; i++)
        if (g_hash_table_contains (shared,
                                   get_tail (cg_symbols_get_string (symbols, paths.items[i]), n)))
          {
            n_components[paths.items[i]]++;
            paths.items[n_kept++] = paths.items[i];
          }
      paths.length = n_kept;
    }
  return n_components;
}

static guint32
hash_path (guint32 hash, const CgSymbols *symbols, CgId path, guint n_components)
{
  return hash * 31 + g_str_hash (get_tail (cg_symbols_get_string (symbols, path), n_components));
}

/* With 0 for @n_components, it takes as many as this profile needs. */
static guint32
make_key (const CgTree *self, CgId id, guint n_components)
{
  const CgRow row = cg_tree_get_node (self, id).row;
  const CgCallGraph *graph = self->places->figures->graph;
  const CgSymbols *symbols = graph->symbols;
  const guint8 *needed = self->telling_components;
  CgSymbol symbol = { 0 };
  CgId n_members;
  guint32 hash;

  if (row.node != CG_NONE)
    symbol = symbols->functions.items[cg_call_graph_get_members (graph, &row.node, &n_members)[0]];
  if (n_components == 0)
    n_components = MAX (needed[row.file], MAX (needed[symbol.file], needed[symbol.object]));
  hash = hash_path (row.line * 8 + row.kind, symbols, row.file, n_components);
  if (row.node == CG_NONE)
    return hash;
  hash = hash * 31 + g_str_hash (cg_symbols_get_string (symbols, symbol.name));
  hash = hash_path (hash, symbols, symbol.file, n_components);
  return hash_path (hash, symbols, symbol.object, n_components);
}

guint32
cg_tree_get_key (const CgTree *self, CgId id)
{
  return make_key (self, id, 0);
}

/* The key may come from a run that needed more or fewer components than this one. */
static CgId
find_child (CgTree *self, CgId parent, guint32 key)
{
  CgId n_children;
  const CgId first = cg_tree_get_children (self, parent, &n_children);

  for (guint n_components = 0; n_components <= MAX_COMPONENTS; n_components++)
    for (CgId i = 0; i < n_children; i++)
      if (make_key (self, first + i, n_components) == key)
        return first + i;
  return CG_NONE;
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
      const CgId child = find_child (self, id, keys[step]);

      if (child == CG_NONE)
        break;
      id = child;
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

/* Best first: no child outweighs its parent, so the first row of the node that comes up is the
 * heaviest. */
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
