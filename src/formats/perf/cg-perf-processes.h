/* Which code was mapped where in each process at each moment, and what each thread was called.
 *
 * Changes are added in any order, and then settled. After that any thread may ask about any time,
 * so samples never have to be put in order. */
#pragma once

#include "base/cg-types.h"

typedef struct _CgPerfProcesses CgPerfProcesses;

typedef struct
{
  guint64 start;
  guint64 end;
  guint64 offset; /* of its start in the file */
  guint64 time;
  CgId object;
} CgPerfMapping;

CgPerfProcesses *cg_perf_processes_new (void);
void cg_perf_processes_free (CgPerfProcesses *self);

void cg_perf_processes_add_mapping (CgPerfProcesses *self, guint32 process, CgPerfMapping mapping);
/* A new process starts with the mappings of @parent, unless that is CG_NONE. */
void cg_perf_processes_add_process (CgPerfProcesses *self, guint64 time, guint32 process,
                                    guint32 parent);
/* A new thread has the name of @parent. */
void cg_perf_processes_add_thread (CgPerfProcesses *self, guint64 time, guint32 thread,
                                   guint32 parent);
void cg_perf_processes_name_thread (CgPerfProcesses *self, guint64 time, guint32 thread,
                                    const char *name);
gsize cg_perf_processes_count_changes (const CgPerfProcesses *self);
void cg_perf_processes_settle (CgPerfProcesses *self);

/* Lends the last name of @thread, or returns NULL. */
const char *cg_perf_processes_get_name (const CgPerfProcesses *self, guint32 thread);

/* An answer, and the addresses and times for which it holds. One that is all zero holds for none.
 */
typedef struct
{
  const CgPerfMapping *mapping; /* NULL if there is none */
  guint32 process;
  guint64 start, end;
  guint64 from, until;
} CgPerfLookup;

CgPerfLookup cg_perf_processes_look_up (const CgPerfProcesses *self, guint32 process,
                                        guint64 address, guint64 time);

static inline gboolean
cg_perf_lookup_holds (const CgPerfLookup *self, guint32 process, guint64 address, guint64 time)
{
  return address - self->start < self->end - self->start && process == self->process
         && time - self->from < self->until - self->from;
}
