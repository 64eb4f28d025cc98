#include "formats/perf/cg-perf-stack-tree.h"

void
cg_perf_stack_tree_clear (CgPerfStackTree *self)
{
  cg_vector_clear (&self->places);
  cg_vector_clear (&self->nodes);
  cg_vector_clear (&self->last_path);
  cg_index_clear (&self->place_index);
  cg_index_clear (&self->node_index);
}

static inline gboolean
match_place (gconstpointer table, CgId row, gconstpointer key)
{
  const CgPerfKnownPlace *a = (const CgPerfKnownPlace *) table + row;
  const CgPerfKnownPlace *b = key;

  return a->address == b->address && a->object == b->object;
}

CgId
cg_perf_stack_tree_find_place (CgPerfStackTree *self, CgPerfObjects *objects, CgId object,
                               guint64 address, gboolean needs_rule)
{
  const CgPerfKnownPlace key = { address, object, .place = CG_NONE };
  const guint32 hash = cg_hash_words (address, object);
  CgId id = cg_index_find (&self->place_index, hash, match_place, self->places.items, &key);
  CgPerfKnownPlace *known;

  if (G_UNLIKELY (id == CG_NONE))
    {
      id = (CgId) self->places.length;
      cg_index_insert (&self->place_index, hash, id);
      cg_vector_push (&self->places, key);
    }
  known = &self->places.items[id];
  if (G_UNLIKELY (known->place == CG_NONE || (needs_rule && !known->has_sought_rule)))
    {
      known->place = cg_perf_object_add_place (cg_perf_objects_get (objects, object), address,
                                               needs_rule ? &known->rule : NULL);
      known->has_sought_rule = needs_rule;
    }
  return id;
}

static inline gboolean
match_node (gconstpointer table, CgId row, gconstpointer key)
{
  const CgPerfNode *a = (const CgPerfNode *) table + row;
  const CgPerfNode *b = key;

  return a->parent == b->parent && a->known_place == b->known_place;
}

/* A stack mostly starts like the last one, and that part needs no search. */
CgId
cg_perf_stack_tree_add (CgPerfStackTree *self, const CgId *places, gsize n_places)
{
  CgIdVector *path = &self->last_path;
  gsize n_shared = 0;

  while (n_shared < MIN (path->length, n_places)
         && self->nodes.items[path->items[n_shared]].known_place == places[n_places - 1 - n_shared])
    n_shared++;
  for (path->length = n_shared; path->length < n_places;)
    {
      const CgPerfNode key = { path->length > 0 ? cg_vector_last (path) : CG_NONE,
                               places[n_places - 1 - path->length] };
      const guint32 hash = cg_hash_words (key.parent, key.known_place);
      CgId node = cg_index_find (&self->node_index, hash, match_node, self->nodes.items, &key);

      if (node == CG_NONE)
        {
          node = (CgId) self->nodes.length;
          cg_index_insert (&self->node_index, hash, node);
          cg_vector_push (&self->nodes, key);
        }
      cg_vector_push (path, node);
    }
  return cg_vector_last (path);
}
