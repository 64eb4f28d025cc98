#include "analysis/trees/cg-trail.h"

#include "analysis/trees/cg-row-names.h"

void
cg_trail_init (CgTrail *self, const CgTree *tree, CgId id)
{
  self->path = cg_tree_dup_path (tree, id);
  self->n_steps = MIN (cg_tree_get_node (tree, id).depth + 1, CG_TRAIL_LENGTH);
  for (guint step = self->n_steps; step-- > 0;)
    {
      const CgTreeNode node = cg_tree_get_node (tree, step > 0 ? id : CG_TREE_ROOT);

      self->depths[step] = node.depth;
      self->names[step] = cg_row_dup_name (&node.row, cg_tree_get_places (tree)->figures->graph);
      id = node.parent;
    }
}

void
cg_trail_clear (CgTrail *self)
{
  g_bytes_unref (self->path);
  for (guint step = 0; step < self->n_steps; step++)
    g_free (self->names[step]);
}

GBytes *
cg_trail_extend_path (const CgTrail *self, const CgIdVector *keys)
{
  GByteArray *path =
      self->path != NULL ? g_bytes_unref_to_array (g_bytes_ref (self->path)) : g_byte_array_new ();

  for (gsize i = keys->length; i-- > 0;)
    g_byte_array_append (path, (const guint8 *) &keys->items[i], sizeof (guint32));
  if (path->len > 0)
    return g_byte_array_free_to_bytes (path);
  g_byte_array_unref (path);
  return NULL;
}

CgTreeOptions
cg_tree_options_for_page (CgPage page, const CgViewState *state, CgId centre)
{
  const CgFlameRoot root = page == CG_PAGE_FLAME ? state->flame_root : CG_FLAME_ALL;

  if (page == CG_PAGE_TREE)
    return (CgTreeOptions){ .shape = state->tree_shape, .root = CG_NONE };
  return (CgTreeOptions){
    .shape = root == CG_FLAME_INVERTED || root == CG_FLAME_CALLERS ? CG_TREE_BOTTOM_UP
                                                                   : CG_TREE_TOP_DOWN,
    .root = root >= CG_FLAME_CALLEES ? centre : CG_NONE,
  };
}

CgPlacesFlags
cg_places_flags_for_page (CgPage page, CgTreeShape shape)
{
  return page == CG_PAGE_TREE && shape == CG_TREE_TOP_DOWN ? CG_PLACES_STATEMENTS
                                                           : CG_PLACES_FRAMES;
}

const GPtrArray *
cg_row_get_notes (const CgRow *row, CgId parent, const CgTree *tree, const CgNoteMap *notes)
{
  const CgCallGraph *graph = cg_tree_get_places (tree)->figures->graph;
  const gboolean goes_up = cg_tree_get_options (tree).shape == CG_TREE_BOTTOM_UP;
  CgId call = CG_NONE;

  if (row->node == CG_NONE)
    return row->kind == CG_ROW_PROFILE ? cg_note_map_get_for_profile (notes) : NULL;
  if (row->kind == CG_ROW_LOOP || row->kind == CG_ROW_STATEMENT)
    return NULL;
  if (parent < graph->n_functions && row->node < graph->n_functions)
    call =
        cg_call_graph_find_call (graph, goes_up ? row->node : parent, goes_up ? parent : row->node);
  if (call != CG_NONE && cg_note_map_get_for_call (notes, call) != NULL)
    return cg_note_map_get_for_call (notes, call);
  return cg_note_map_get_for_node (notes, row->node);
}
