/* The log of intervals. Each start and end notes the time and the thread's new context; the writer
 * makes intervals of those changes, so the log can lose its oldest part without losing its sense.
 *
 * A thread alone appends to its current chunk. Everything else happens under the recorder's lock.
 */
#pragma once

#include "record/cg-recorder.h"

/* Intervals, so that a document stays below the 4 GiB of a plain ZIP. */
#define CG_MAX_LOGGED 50000000

/* Notes that the thread's current context has changed at its last reading of the clock. */
void cg_log_change (CgThread *thread, bool is_start);

/* The rest is under the lock. */
void cg_log_set_limit (size_t n_intervals);
/* Forgets what happened before @time. */
void cg_log_reset (int64_t time);
/* Whether the oldest changes have made room for later ones. */
bool cg_log_has_overflowed (void);

/* A thread's intervals in the order of their starts, as the columns of a series in docs/format.md.
 */
typedef struct
{
  size_t n_rows;
  size_t n_continued;
  int64_t *steps;
  int64_t *lengths;
  int32_t *contexts;
  int32_t *insides;
} CgIntervals;

/* Only the first @n_contexts contexts of the thread are known to the caller, who gives the first
 * the row @first_context. What is open ends at @end, or at the last change if that is later.
 * Returns false without memory. Clear the result in either case. */
bool cg_log_list_intervals (const CgThread *thread, size_t n_contexts, size_t first_context,
                            int64_t end, CgIntervals *intervals);
void cg_intervals_clear (CgIntervals *self);
