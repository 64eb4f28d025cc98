/* Turns recording and its log on and off. */
#include "record/cg-log.h"

static int log_bit; /* under the lock */

void
callgaze_activate (callgaze_clocks clocks)
{
  const int chosen = clocks == CALLGAZE_CLOCKS_WALL ? CALLGAZE_CLOCKS_WALL : CALLGAZE_CLOCKS_FULL;

  pthread_mutex_lock (&cg_recorder.lock);
  __atomic_store_n (&callgaze_private_clocks, chosen | log_bit, __ATOMIC_RELAXED);
  pthread_mutex_unlock (&cg_recorder.lock);
}

callgaze_status
callgaze_log_intervals (size_t max_intervals)
{
  int clocks;

  if (max_intervals > CG_MAX_LOGGED)
    return cg_recorder_warn (CALLGAZE_ERROR_VALUE,
                             "At most %d intervals can be logged, so none are", CG_MAX_LOGGED);
  pthread_mutex_lock (&cg_recorder.lock);
  cg_log_set_limit (max_intervals);
  log_bit = max_intervals > 0 ? CG_CLOCKS_LOG : 0;
  clocks = __atomic_load_n (&callgaze_private_clocks, __ATOMIC_RELAXED);
  /* This fails only if recording has just been turned off. */
  if (clocks != 0)
    __atomic_compare_exchange_n (&callgaze_private_clocks, &clocks,
                                 (clocks & ~CG_CLOCKS_LOG) | log_bit, false, __ATOMIC_RELAXED,
                                 __ATOMIC_RELAXED);
  pthread_mutex_unlock (&cg_recorder.lock);
  return CALLGAZE_OK;
}

void
callgaze_deactivate (void)
{
  __atomic_store_n (&callgaze_private_clocks, 0, __ATOMIC_RELAXED);
}
