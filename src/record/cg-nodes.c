/* Each thread's timers and contexts. */
#include "record/cg-recorder.h"

#include <stdlib.h>
#include <string.h>

/* So that the document stays within what Callgaze reads: about half a million contexts. */
#define DOCUMENT_BYTES (56 << 20)
#define BYTES_OF_A_NODE 100
#define BYTES_OF_AN_ESCAPE 6
#define FIRST_TABLE_SIZE 64

static _Atomic int64_t n_bytes_used;

static uint32_t
hash_name (const char *name)
{
  uint32_t hash = 2166136261U;

  for (; *name != '\0'; name++)
    hash = (hash ^ (unsigned char) *name) * 16777619U;
  return hash;
}

static CgNode **
find_slot (CgNode **table, size_t size, const CgNode *key)
{
  size_t i = key->hash & (size - 1);

  while (table[i] != NULL
         && (table[i]->hash != key->hash || table[i]->parent != key->parent
             || table[i]->timer != key->timer
             || (key->parent == NULL && strcmp (table[i]->name, key->name) != 0)))
    i = (i + 1) & (size - 1);
  return &table[i];
}

static bool
make_room (CgThread *self)
{
  const size_t size = self->table_size > 0 ? self->table_size * 2 : FIRST_TABLE_SIZE;
  CgNode **table;

  if (self->n_nodes * 2 < self->table_size)
    return true;
  table = calloc (size, sizeof (CgNode *));
  if (table == NULL)
    return false;
  for (size_t i = 0; i < self->table_size; i++)
    if (self->table[i] != NULL)
      *find_slot (table, size, self->table[i]) = self->table[i];
  free (self->table);
  self->table = table;
  self->table_size = size;
  return true;
}

/* A timer's texts follow it in the same block. */
static CgNode *
new_node (const CgNode *key)
{
  const size_t name_size = key->parent == NULL ? strlen (key->name) + 1 : 0;
  const size_t group_size = key->group != NULL ? strlen (key->group) + 1 : 0;
  const int64_t n_bytes = BYTES_OF_A_NODE + BYTES_OF_AN_ESCAPE * (int64_t) (name_size + group_size);
  CgNode *node = atomic_fetch_add (&n_bytes_used, n_bytes) < DOCUMENT_BYTES
                     ? malloc (sizeof *node + name_size + group_size)
                     : NULL;

  if (node == NULL)
    return NULL;
  memcpy (node, key, sizeof *node);
  if (name_size > 0)
    node->name = memcpy (node + 1, key->name, name_size);
  if (group_size > 0)
    node->group = memcpy ((char *) (node + 1) + name_size, key->group, group_size);
  return node;
}

static CgNode *
find_node (CgThread *self, const CgNode *key, _Atomic (CgNode *) *list)
{
  CgNode **slot = make_room (self) ? find_slot (self->table, self->table_size, key) : NULL;
  CgNode *node = slot != NULL && *slot == NULL ? new_node (key) : NULL;

  if (node == NULL)
    return slot != NULL ? *slot : NULL;
  node->earlier = atomic_load_explicit (list, memory_order_relaxed);
  node->id = node->earlier != NULL ? node->earlier->id + 1 : 0;
  atomic_store_explicit (list, node, memory_order_release);
  self->n_nodes++;
  return *slot = node;
}

CgNode *
cg_thread_find_timer (CgThread *self, const char *name, const char *group)
{
  return find_node (self, &(CgNode){ .name = name, .group = group, .hash = hash_name (name) },
                    &self->timers);
}

CgNode *
cg_thread_find_context (CgThread *self, CgNode *parent, CgNode *timer)
{
  const uint32_t mixed = (timer->hash ^ parent->id) * 0x9e3779b1U;

  return find_node (
      self,
      &(CgNode){
          .name = timer->name, .parent = parent, .timer = timer, .hash = mixed ^ mixed >> 16 },
      &self->contexts);
}
