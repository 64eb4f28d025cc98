/* What a recording says of itself: its events, the machine, and the builds of its binaries. A file
 * has this around its records, and a pipe among them. It is immutable once the survey is over. */
#pragma once

#include "base/cg-id-map.h"
#include "formats/perf/cg-perf-bytes.h"
#include "model/cg-execution-info.h"

/* The part of a perf_event_attr that is needed. */
typedef struct
{
  char *name; /* NULL if the file does not say */
  guint32 type;
  guint64 config;
  guint64 period; /* of a sample that does not give its own */
  guint64 sample_type;
  guint64 read_format;
  guint64 branch_type;
  guint64 user_registers;
  guint32 stack_bytes;
  gboolean is_inherited;
  gboolean has_trailer; /* the other records end in some of a sample's fields */
} CgPerfEvent;

typedef struct
{
  guint64 data_start;
  guint64 data_end; /* G_MAXUINT64 if the records go on to the end of the file */
  gboolean is_pipe;
  gboolean is_folder;
  gboolean is_unfinished; /* perf never completed the file, or its end is missing */
  gboolean needs_perf;    /* it holds something that is not decoded here */

  CG_VECTOR (CgPerfEvent) events;
  CgIdMap ids;
  CgIdVector event_of_id;

  char *architecture; /* these two may be NULL */
  char *release;
  GHashTable *build_ids; /* from a path to its build id */
  CgExecutionInfo *info;
} CgPerfHeader;

CgPerfHeader *cg_perf_header_read (int descriptor, GError **error);
void cg_perf_header_free (CgPerfHeader *self);
/* Takes in what a record says about the header, if anything. */
gboolean cg_perf_header_update (CgPerfHeader *self, const CgPerfRecord *record, GError **error);

/* Returns CG_NONE if no event has that id. */
CgId cg_perf_header_find_event (const CgPerfHeader *self, guint64 id);
/* An EM_ constant of <elf.h>, or EM_NONE for a processor whose stacks cannot be unwound. */
guint cg_perf_header_get_machine (const CgPerfHeader *self);
/* Whether all samples, and all other records, say when they happened. */
gboolean cg_perf_header_has_times (const CgPerfHeader *self);
/* As perf prints it. */
char *cg_perf_event_dup_name (const CgPerfEvent *event);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CgPerfHeader, cg_perf_header_free)
