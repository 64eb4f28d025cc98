/* The recorder's state. Each thread alone writes its own nodes, with atomic stores that cost no
 * more than plain ones, and others may read them. No node is freed, so no reader needs to hold
 * anything. */
#pragma once

#include "record/callgaze-record.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <time.h>

#define CG_NANOSECONDS 1000000000
#define CG_MAX_NAME_BYTES 1000
#define CG_MAX_RECORDED_WARNINGS 100
/* A bit of callgaze_private_clocks, so that the quick path needs no test of its own. */
#define CG_CLOCKS_LOG 4

enum
{
  CG_WALL,
  CG_USER,
  CG_SYSTEM,
  CG_N_CLOCKS,
  CG_COUNT = CG_N_CLOCKS,
  CG_ADDED, /* of a context's own wall time, so much was declared to be its children's */
  CG_N_VALUES,
};

/* The first and the last bytes of a name, which are all of most names. */
typedef struct
{
  uint64_t first;
  uint64_t last;
} CgNameEnds;

/* A timer, with the totals of its outermost intervals; or a context, a timer under the others that
 * were open, with the time in which it was the latest. */
typedef struct CgNode CgNode;
struct CgNode
{
  const char *name;
  size_t length;
  CgNameEnds ends;
  const char *group; /* of a timer: the type of a TensorFlow Lite operator, or NULL */
  CgNode *parent;    /* NULL for a timer */
  CgNode *timer;     /* of a context */
  CgNode *earlier;   /* of its kind in its thread */
  uint32_t id;       /* likewise, from 0 */
  uint32_t hash;
  _Atomic int64_t values[CG_N_VALUES];
  _Atomic int64_t n_open;

  /* These three are only the thread's. Programs repeat themselves, so the context that was last
   * started after this one's start or end is the first guess at the next. */
  CgNode *after_start;
  CgNode *after_end;
  int64_t since[CG_N_CLOCKS];
  int64_t at_reset[CG_N_VALUES]; /* under the lock */
};

typedef struct
{
  CgNode *timer;
  CgNode *context; /* it changes when a timer below it ends first */
  uint32_t serial;
} CgFrame;

typedef struct CgChunk CgChunk;

typedef struct CgThread CgThread;
struct CgThread
{
  _Atomic (CgNode *) timers; /* the latest of each kind */
  _Atomic (CgNode *) contexts;
  _Atomic bool has_cpu_times;

  /* Only the thread's */
  CgNode root;
  CgNode *current;
  int64_t now[CG_N_CLOCKS]; /* at its last start or end */
  bool reads_cpu;
  bool is_quick; /* it reads the wall clock alone, has no log, and each frame has its own context */
  bool lacks_contexts;
  bool logs;
  bool lacks_log;
  CgNode **guess; /* a field of the context that was last started or ended, or else `no_guess` */
  CgNode *no_guess;
  CgFrame *frames;
  size_t max_depth; /* callgaze_private_depth of them are in use */
  uint32_t serial;
  CgNode **table; /* by parent and name */
  size_t table_size;
  size_t n_nodes;

  /* Under the lock */
  CgThread *earlier;
  CgChunk *first_chunk; /* of its log */
  CgChunk *last_chunk;  /* which the thread itself also reads without the lock */
  uint32_t number;      /* from 1 */
  int id;               /* the system's; 0 once several threads have shared the record */
  char name[16];
  bool has_ended;
};

typedef struct
{
  pthread_mutex_t lock;

  CgThread *threads; /* the latest */
  char *annotation;
  char *warnings[CG_MAX_RECORDED_WARNINGS];
  uint64_t n_warnings;
  time_t date;
  int64_t start;
} CgRecorder;

extern CgRecorder cg_recorder;
extern _Thread_local CgThread *cg_this_thread __attribute__ ((tls_model ("initial-exec")));

static inline int64_t
cg_read_clock (clockid_t clock)
{
  struct timespec now;

  clock_gettime (clock, &now);
  return now.tv_sec * CG_NANOSECONDS + now.tv_nsec;
}

/* @length is at least 1. */
static inline CgNameEnds
cg_name_get_ends (const char *name, size_t length)
{
  uint64_t first, last;
  uint32_t short_first, short_last;

  if (length >= sizeof first)
    {
      memcpy (&first, name, sizeof first);
      memcpy (&last, name + length - sizeof last, sizeof last);
      return (CgNameEnds){ first, last };
    }
  if (length < sizeof short_first)
    return (CgNameEnds){ (uint64_t) (uint8_t) name[0] << 8 | (uint8_t) name[length / 2],
                         (uint8_t) name[length - 1] };
  memcpy (&short_first, name, sizeof short_first);
  memcpy (&short_last, name + length - sizeof short_last, sizeof short_last);
  return (CgNameEnds){ short_first, short_last };
}

/* A word at a time, and without a call. */
static inline __attribute__ ((always_inline)) bool
cg_node_is_named (const CgNode *node, const char *name, size_t length)
{
  const size_t word = sizeof (uint64_t);
  CgNameEnds ends;

  if (__builtin_expect (node->length != length, 0))
    return false;
  for (size_t i = word; __builtin_expect (i + word < length, 0); i += word)
    if (memcmp (node->name + i, name + i, word) != 0)
      return false;
  ends = cg_name_get_ends (name, length);
  return __builtin_expect (ends.first == node->ends.first && ends.last == node->ends.last, 1);
}

/* Under the lock. */
static inline int64_t
cg_node_get (const CgNode *node, int value)
{
  return atomic_load_explicit (&node->values[value], memory_order_relaxed) - node->at_reset[value];
}

/* These return NULL without memory, or past the limit. @name must be valid. */
CgThread *cg_thread_get (void);
CgNode *cg_thread_find_context (CgThread *self, CgNode *parent, const char *name, size_t length,
                                const char *group);

/* Gives the time since the thread's last start or end to its current context. */
void cg_thread_catch_up (CgThread *self);
/* Like the public two, for timers with a group. */
callgaze_handle cg_recorder_begin (const char *name, const char *group);
callgaze_status cg_recorder_add (const char *name, const char *group, int64_t wall);

/* Takes the lock, and returns @status. */
callgaze_status cg_recorder_warn (callgaze_status status, const char *format, ...)
    __attribute__ ((format (printf, 2, 3), cold));
/* Under the lock. @name is NULL for all. */
void cg_recorder_reset (const char *name);
