/* A recording while it is read, and the steps that read it.
 *
 *   survey    the first pass: every record but the samples
 *   unwind    the second pass, on every core: each sample's stack, as places in objects
 *   name      on every core: the functions and lines of each place
 *   charge    the stacks become contexts, and the samples and waits their costs
 *
 * What a thread numbers by itself never reaches the profile: the last step goes through the samples
 * in the order of the file. So the result is the same for any number of threads. */
#pragma once

#include "formats/cg-reader.h"
#include "formats/perf/cg-perf-header.h"
#include "formats/perf/cg-perf-objects.h"
#include "formats/perf/cg-perf-processes.h"
#include "formats/perf/cg-perf-stack-tree.h"

typedef enum
{
  CG_PERF_SURVEYING,
  CG_PERF_UNWINDING,
  CG_PERF_NAMING,
  CG_PERF_CHARGING,
} CgPerfStep;

/* How the outer end of a sample's stack was found. */
typedef enum
{
  CG_PERF_WHOLE,      /* or it has none */
  CG_PERF_CHAINED,    /* by frame pointers, which do not say whether they are complete */
  CG_PERF_PAST_STACK, /* the copy of the stack is too short */
  CG_PERF_LOST,
  CG_PERF_N_ENDINGS,
} CgPerfEnding;

typedef struct
{
  guint64 time;
  guint64 value; /* its period, or its counter's running total */
  guint32 process;
  guint32 thread;
  CgId node;           /* in its batch's tree */
  guint32 source : 28; /* its event, or the position of its counter among the header's ids */
  guint32 is_total : 1;
  guint32 ending : 3;
} CgPerfSample;

typedef struct
{
  guint tree;
  CG_VECTOR (CgPerfSample) samples;
} CgPerfSampleBatch;

typedef enum
{
  CG_PERF_BLOCKS, /* a sample of the stack that is about to wait */
  CG_PERF_SWITCHES_OUT,
  CG_PERF_SWITCHES_IN,
  CG_PERF_EXITS,
} CgPerfTurnKind;

/* A change in whether a thread runs. */
typedef struct
{
  guint64 time;
  guint32 process;
  guint32 thread;
  CgPerfTurnKind kind;
  CgId context; /* of CG_PERF_BLOCKS */
} CgPerfTurn;

typedef struct
{
  const CgReading *reading;
  int descriptor;
  guint n_threads;
  CgPerfHeader *header;
  CgPerfObjects *objects;
  CgPerfProcesses *processes;

  /* From the survey */
  gboolean has_times; /* without them, a record's position stands for its time */
  CG_VECTOR (CgPerfTurn) turns;
  gboolean has_switches;
  GError *damage;
  guint64 n_samples;
  guint64 n_lost;
  guint64 n_throttles;
  guint64 n_unreadable;

  /* From unwinding */
  CgPerfStackTree *trees; /* one for each thread */
  CG_VECTOR (CgPerfSampleBatch) batches;

  GMutex progress_lock;
} CgPerfRecording;

/* Says that @fraction of @step is done. Fails if the user has cancelled. Any thread may call it. */
gboolean cg_perf_recording_advance (CgPerfRecording *self, CgPerfStep step, double fraction,
                                    GError **error);

gboolean cg_perf_survey (CgPerfRecording *self, GError **error);
gboolean cg_perf_unwind (CgPerfRecording *self, GError **error);
gboolean cg_perf_name_places (CgPerfRecording *self, GError **error);
gboolean cg_perf_charge (CgPerfRecording *self, GError **error);
