/* The kernel reports no unmapping, so the mapping at an address is the latest that covers it. An
 * exec needs nothing more: the new program's mappings cover all of its code.
 *
 * The edges of a process's mappings cut its addresses into slices, over which lies a segment tree.
 * Each mapping is listed, in the order of time, at the few nodes that make up its range, so the
 * answer is the latest one on the way from a slice to the root. */
#include "formats/perf/cg-perf-processes.h"

#include "base/cg-buckets.h"
#include "base/cg-id-map.h"
#include "formats/perf/cg-perf-limits.h"

#include <stdlib.h>

typedef enum
{
  NEW_MAPPING,
  NEW_PROCESS,
  NEW_THREAD,
  NEW_NAME,
} ChangeKind;

typedef struct
{
  ChangeKind kind;
  guint32 subject;
  guint32 parent;
  CgId order;
  const char *name;
  CgPerfMapping mapping; /* every kind has its time here */
} Change;

/* One life of a process id. */
typedef struct
{
  guint64 birth;
  CgId parent;
  CgId earlier; /* the life before it */
  CG_VECTOR (CgPerfMapping) mappings;
  CgOffsetVector edges;
  CgId *first_listed; /* for each node, and one more for the end */
  CgId *listed;
} Space;

struct _CgPerfProcesses
{
  CG_VECTOR (Change) changes;
  GStringChunk *strings;
  CG_VECTOR (Space) spaces;
  CgIdMap processes;
  CgIdVector last_spaces; /* for each of `processes` */
  GHashTable *names;
};

CgPerfProcesses *
cg_perf_processes_new (void)
{
  CgPerfProcesses *self = g_new0 (CgPerfProcesses, 1);

  self->strings = g_string_chunk_new (1024);
  self->names = g_hash_table_new (NULL, NULL);
  return self;
}

void
cg_perf_processes_free (CgPerfProcesses *self)
{
  for (gsize i = 0; i < self->spaces.length; i++)
    {
      cg_vector_clear (&self->spaces.items[i].mappings);
      cg_vector_clear (&self->spaces.items[i].edges);
      g_free (self->spaces.items[i].first_listed);
      g_free (self->spaces.items[i].listed);
    }
  cg_vector_clear (&self->spaces);
  cg_vector_clear (&self->changes);
  cg_vector_clear (&self->last_spaces);
  cg_id_map_clear (&self->processes);
  g_string_chunk_free (self->strings);
  g_hash_table_unref (self->names);
  g_free (self);
}

static void
add_change (CgPerfProcesses *self, Change change)
{
  change.order = (CgId) self->changes.length;
  cg_vector_push (&self->changes, change);
}

void
cg_perf_processes_add_mapping (CgPerfProcesses *self, guint32 process, CgPerfMapping mapping)
{
  if (mapping.start < mapping.end)
    add_change (self, (Change){ NEW_MAPPING, process, .mapping = mapping });
}

void
cg_perf_processes_add_process (CgPerfProcesses *self, guint64 time, guint32 process, guint32 parent)
{
  add_change (self, (Change){ NEW_PROCESS, process, parent, .mapping.time = time });
}

void
cg_perf_processes_add_thread (CgPerfProcesses *self, guint64 time, guint32 thread, guint32 parent)
{
  add_change (self, (Change){ NEW_THREAD, thread, parent, .mapping.time = time });
}

void
cg_perf_processes_name_thread (CgPerfProcesses *self, guint64 time, guint32 thread,
                               const char *name)
{
  add_change (self,
              (Change){ NEW_NAME, thread, .name = g_string_chunk_insert_const (self->strings, name),
                        .mapping.time = time });
}

gsize
cg_perf_processes_count_changes (const CgPerfProcesses *self)
{
  return self->changes.length;
}

const char *
cg_perf_processes_get_name (const CgPerfProcesses *self, guint32 thread)
{
  return g_hash_table_lookup (self->names, GUINT_TO_POINTER (thread));
}

static CgId
find_last_space (const CgPerfProcesses *self, guint32 process)
{
  const CgId row = cg_id_map_find (&self->processes, process);

  return row != CG_NONE ? self->last_spaces.items[row] : CG_NONE;
}

static CgId
add_space (CgPerfProcesses *self, guint32 process, guint64 birth, CgId parent)
{
  const Space space = { birth, parent, .earlier = find_last_space (self, process) };

  if (cg_id_map_add (&self->processes, process))
    cg_vector_push (&self->last_spaces, CG_NONE);
  self->last_spaces.items[cg_id_map_find (&self->processes, process)] = (CgId) self->spaces.length;
  cg_vector_push (&self->spaces, space);
  return (CgId) self->spaces.length - 1;
}

static void
apply (CgPerfProcesses *self, const Change *change)
{
  const char *name =
      change->kind == NEW_THREAD ? cg_perf_processes_get_name (self, change->parent) : change->name;
  CgId space;

  if (name != NULL)
    g_hash_table_insert (self->names, GUINT_TO_POINTER (change->subject), (gpointer) name);
  if (change->kind == NEW_PROCESS)
    add_space (self, change->subject, change->mapping.time,
               change->parent != CG_NONE ? find_last_space (self, change->parent) : CG_NONE);
  if (change->kind != NEW_MAPPING)
    return;
  space = find_last_space (self, change->subject);
  if (space == CG_NONE)
    space = add_space (self, change->subject, 0, CG_NONE);
  cg_vector_push (&self->spaces.items[space].mappings, change->mapping);
}

static int
compare_changes (gconstpointer first, gconstpointer second)
{
  const Change *a = first;
  const Change *b = second;

  return a->mapping.time != b->mapping.time ? CG_COMPARE (a->mapping.time, b->mapping.time)
                                            : CG_COMPARE (a->order, b->order);
}

static int
compare_edges (gconstpointer a, gconstpointer b)
{
  return CG_COMPARE (*(const guint64 *) a, *(const guint64 *) b);
}

/* The slice with this number lies between the edge before it and the edge of that number. */
static CgId
find_slice (const Space *space, guint64 address)
{
  gsize low = 0, high = space->edges.length;

  while (low < high)
    {
      const gsize middle = low + (high - low) / 2;

      if (space->edges.items[middle] <= address)
        low = middle + 1;
      else
        high = middle;
    }
  return (CgId) low;
}

/* Node 1 is the root, the children of node n are 2n and 2n + 1, and the slices are the last half.
 */
static void
build_tree (Space *space)
{
  g_auto (CgIdVector) nodes = { 0 };
  g_auto (CgIdVector) mappings = { 0 };
  CgId n_slices;

  for (gsize i = 0; i < space->mappings.length; i++)
    {
      cg_vector_push (&space->edges, space->mappings.items[i].start);
      cg_vector_push (&space->edges, space->mappings.items[i].end);
    }
  qsort (space->edges.items, space->edges.length, sizeof (guint64), compare_edges);
  n_slices = (CgId) space->edges.length + 1;
  for (CgId i = 0; i < space->mappings.length; i++)
    for (CgId low = n_slices + find_slice (space, space->mappings.items[i].start),
              high = n_slices + find_slice (space, space->mappings.items[i].end);
         low < high; low = (low + 1) / 2, high /= 2)
      {
        if (low % 2 == 1)
          cg_vector_push (&nodes, low);
        if (high % 2 == 1)
          cg_vector_push (&nodes, high - 1);
        while (mappings.length < nodes.length)
          cg_vector_push (&mappings, i);
      }
  space->listed =
      cg_buckets_fill (nodes.items, (CgId) nodes.length, 2 * n_slices, &space->first_listed);
  for (gsize i = 0; i < mappings.length; i++)
    space->listed[i] = mappings.items[space->listed[i]];
}

void
cg_perf_processes_settle (CgPerfProcesses *self)
{
  if (self->changes.length > 0)
    qsort (self->changes.items, self->changes.length, sizeof (Change), compare_changes);
  for (gsize i = 0; i < self->changes.length; i++)
    apply (self, &self->changes.items[i]);
  cg_vector_clear (&self->changes);
  for (gsize i = 0; i < self->spaces.length; i++)
    if (self->spaces.items[i].mappings.length > 0)
      build_tree (&self->spaces.items[i]);
}

/* Narrows @lookup to what the answer holds for. */
static void
search_space (const Space *space, guint64 address, guint64 time, CgPerfLookup *lookup)
{
  const CgPerfMapping *mappings = space->mappings.items;
  const CgId slice = find_slice (space, address);

  if (space->mappings.length == 0)
    return;
  if (slice > 0)
    lookup->start = MAX (lookup->start, space->edges.items[slice - 1]);
  if (slice < space->edges.length)
    lookup->end = MIN (lookup->end, space->edges.items[slice]);
  for (gsize node = space->edges.length + 1 + slice; node > 0; node /= 2)
    {
      const CgId first = space->first_listed[node], end = space->first_listed[node + 1];
      CgId low = first, high = end;

      while (low < high)
        {
          const CgId middle = low + (high - low) / 2;

          if (mappings[space->listed[middle]].time <= time)
            low = middle + 1;
          else
            high = middle;
        }
      if (low < end)
        lookup->until = MIN (lookup->until, mappings[space->listed[low]].time);
      if (low > first
          && (lookup->mapping == NULL || &mappings[space->listed[low - 1]] > lookup->mapping))
        lookup->mapping = &mappings[space->listed[low - 1]];
    }
  if (lookup->mapping != NULL)
    lookup->from = MAX (lookup->from, lookup->mapping->time);
}

CgPerfLookup
cg_perf_processes_look_up (const CgPerfProcesses *self, guint32 process, guint64 address,
                           guint64 time)
{
  CgPerfLookup lookup = { NULL, process, 0, G_MAXUINT64, 0, G_MAXUINT64 };
  CgId life = find_last_space (self, process);
  const Space *space;

  for (guint i = 0; life != CG_NONE && self->spaces.items[life].birth > time; i++)
    {
      lookup.until = self->spaces.items[life].birth;
      life = i < CG_PERF_MAX_FORKS ? self->spaces.items[life].earlier : CG_NONE;
    }
  if (life == CG_NONE)
    return lookup;
  space = &self->spaces.items[life];
  lookup.from = space->birth;
  search_space (space, address, time, &lookup);
  /* What a parent maps after the fork is not its child's. */
  for (guint i = 0; lookup.mapping == NULL && space->parent != CG_NONE && i < CG_PERF_MAX_FORKS;
       i++)
    {
      const guint64 birth = space->birth, until = lookup.until;

      space = &self->spaces.items[space->parent];
      search_space (space, address, birth, &lookup);
      lookup.until = until;
    }
  return lookup;
}
