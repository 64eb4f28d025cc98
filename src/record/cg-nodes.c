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

typedef struct
{
  CgNode *parent; /* NULL for a timer */
  const char *name;
  size_t length;
  uint32_t hash;
} Key;

static Key
make_key (CgNode *parent, const char *name, size_t length)
{
  uint32_t hash = parent != NULL ? parent->id * 0x9e3779b1U : 1;

  for (size_t i = 0; i < length; i++)
    hash = hash * 33 + (unsigned char) name[i];
  hash *= 0x9e3779b1U;
  return (Key){ parent, name, length, hash ^ hash >> 16 };
}

static CgNode **
find_slot (CgNode **table, size_t size, Key key)
{
  size_t i = key.hash & (size - 1);

  while (table[i] != NULL
         && (table[i]->hash != key.hash || table[i]->parent != key.parent
             || !cg_node_is_named (table[i], key.name, key.length)))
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
      *find_slot (table, size,
                  (Key){ self->table[i]->parent, self->table[i]->name, self->table[i]->length,
                         self->table[i]->hash }) = self->table[i];
  free (self->table);
  self->table = table;
  self->table_size = size;
  return true;
}

/* A timer's texts follow it in the same block. @timer is NULL for a timer. */
static CgNode *
add_node (CgThread *self, Key key, CgNode *timer, const char *group)
{
  _Atomic (CgNode *) *list = timer != NULL ? &self->contexts : &self->timers;
  const size_t name_size = timer == NULL ? key.length + 1 : 0;
  const size_t group_size = group != NULL ? strlen (group) + 1 : 0;
  const int64_t n_bytes = BYTES_OF_A_NODE + BYTES_OF_AN_ESCAPE * (int64_t) (name_size + group_size);
  CgNode *node = atomic_fetch_add (&n_bytes_used, n_bytes) < DOCUMENT_BYTES && make_room (self)
                     ? calloc (1, sizeof *node + name_size + group_size)
                     : NULL;

  if (node == NULL)
    return NULL;
  node->name = timer != NULL ? timer->name : memcpy (node + 1, key.name, key.length);
  node->length = key.length;
  node->group = group != NULL ? memcpy ((char *) (node + 1) + name_size, group, group_size) : NULL;
  node->parent = key.parent;
  node->timer = timer;
  node->hash = key.hash;
  node->ends = cg_name_get_ends (key.name, key.length);
  node->earlier = atomic_load_explicit (list, memory_order_relaxed);
  node->id = node->earlier != NULL ? node->earlier->id + 1 : 0;
  atomic_store_explicit (list, node, memory_order_release);
  self->n_nodes++;
  return *find_slot (self->table, self->table_size, key) = node;
}

static CgNode *
find_node (const CgThread *self, Key key)
{
  return self->table != NULL ? *find_slot (self->table, self->table_size, key) : NULL;
}

CgNode *
cg_thread_find_context (CgThread *self, CgNode *parent, const char *name, size_t length,
                        const char *group)
{
  const Key key = make_key (parent, name, length);
  CgNode *node = find_node (self, key);

  if (node != NULL)
    return node;
  node = find_node (self, make_key (NULL, name, length));
  if (node == NULL)
    node = add_node (self, make_key (NULL, name, length), NULL, group);
  return node != NULL ? add_node (self, key, node, NULL) : NULL;
}
