/* What the files of the Trace Event reader share. Events are sorted into sources as they come
 * (cg-trace.c); once all names are known, each source becomes a track or a row of moments
 * (cg-trace-tracks.c). */
#pragma once

#include "formats/stacks/cg-intervals.h"
#include "formats/trace/cg-stack-frames.h"
#include "formats/trace/cg-trace-event.h"
#include "formats/trace/cg-trace.h"
#include "model/cg-moments.h"

/* Those up to CG_SOURCE_STACKS become parts, in this order. */
typedef enum
{
  CG_SOURCE_THREAD,
  CG_SOURCE_TOTALS, /* clang's sums, each on a thread of its own */
  CG_SOURCE_ASYNCHRONOUS,
  CG_SOURCE_V8,
  CG_SOURCE_STACKS,  /* samples that point into "stackFrames" */
  CG_SOURCE_PROCESS, /* has a name, and instant events */
  CG_SOURCE_GLOBAL,  /* has instant events */
  CG_SOURCE_COUNTER,
} CgSourceKind;

typedef struct
{
  CgSourceKind kind;
  CgId pid;   /* these three are strings of `words` */
  CgId group; /* the tid, a category, or a counter's name */
  CgId label;
  CgIntervals intervals;
  CgV8 *profile; /* these two may be NULL */
  CgMoments *moments;
  CgStackSampleVector samples;
} CgTraceSource;

struct _CgTrace
{
  CgStacks *stacks;
  CgRepairs *repairs;
  CgV8 *chunk;
  CgIntervalReader *interval_reader;
  CgStackFrames *frames;
  gboolean was_found;
  CgTraceEvent event;
  CgTime end_of_time;

  CgSymbols *words;
  CgByteVector key;
  CG_VECTOR (CgTraceSource) sources;
  gsize max_sources; /* past it, events are skipped and the file is refused */
  CgId last_thread;
  CgSymbols *keys;          /* of sources, and of the scopes of asynchronous spans */
  CgIdVector source_of_key; /* for each string of `keys` */
};
