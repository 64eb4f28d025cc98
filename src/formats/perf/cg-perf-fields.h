/* Takes samples apart, and the trailers that say where and when any other record happened. Which
 * fields they have depends on their event. Any thread may call these. */
#pragma once

#include "formats/perf/cg-perf-header.h"

/* The cursors lend from the record, and are empty for what it lacks. */
typedef struct
{
  CgId event;
  guint mode; /* a PERF_RECORD_MISC_ constant: in the kernel, in a program… */
  guint32 process;
  guint32 thread;
  guint64 ip;
  guint64 time;
  guint64 period;
  CgPerfCursor counters;
  CgPerfCursor chain;
  guint64 abi; /* of the registers */
  CgPerfCursor registers;
  CgPerfCursor stack;
} CgPerfFields;

/* FALSE if it is too short, or of no known event. */
gboolean cg_perf_parse_sample (const CgPerfHeader *header, const CgPerfRecord *record,
                               CgPerfFields *fields);
/* Takes the trailer off @record. Without one, the process, thread and time are 0. */
gboolean cg_perf_parse_trailer (const CgPerfHeader *header, CgPerfRecord *record,
                                CgPerfFields *fields);
/* Takes the next running total from the counters of a sample of @event. FALSE after the last. */
gboolean cg_perf_take_counter (const CgPerfEvent *event, CgPerfCursor *counters, guint64 *id,
                               guint64 *total);
