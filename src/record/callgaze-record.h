/* Named timers that are written as a Callgaze document.
 *
 * Every function may be called from any thread, but not from a signal handler. A timer ends on the
 * thread that started it. Names are copied, and hold 1 to 1,000 bytes. Misuse returns an error and
 * leaves a warning in the document. */
#pragma once

#include <stdint.h>
#include <stdio.h>
#include <string.h>

#ifdef __cplusplus
extern "C"
{
#endif

#pragma GCC visibility push(default)

  typedef enum
  {
    CALLGAZE_OK = 0,
    CALLGAZE_ERROR_NAME, /* NULL, empty or too long; for statistics, a name that was never used */
    CALLGAZE_ERROR_NOT_STARTED,
    CALLGAZE_ERROR_STALE_HANDLE, /* ended already, or of another thread */
    CALLGAZE_ERROR_VALUE,
    CALLGAZE_ERROR_MEMORY, /* or the limit on contexts */
    CALLGAZE_ERROR_OUTPUT, /* errno has the cause */
  } callgaze_status;

  typedef enum
  {
    CALLGAZE_CLOCKS_WALL = 1, /* needs no system call */
    CALLGAZE_CLOCKS_FULL,     /* also the thread's user and system time */
  } callgaze_clocks;

  /* 0 if nothing was started, and ending that does nothing. */
  typedef uint64_t callgaze_handle;

  /* Over all threads. Times are in nanoseconds, and cover the outermost intervals that have ended.
   */
  typedef struct
  {
    int64_t occurrences;
    int64_t wall;
    int64_t user;
    int64_t system;
    int64_t open;
  } callgaze_stats;

  /* Recording is off at first, unless CALLGAZE_OUTPUT names a file. While it is off, nothing
   * starts, and what is open can still end. */
  void callgaze_activate (callgaze_clocks clocks);
  void callgaze_deactivate (void);
  /* Also notes when each timer starts and ends, which gives the document a time axis. The latest
   * @max_intervals of all threads are kept, up to 50 million, in 32 bytes each. 0 ends the log. */
  callgaze_status callgaze_log_intervals (size_t max_intervals);

  /* What the inline functions below call, for names without a NUL and for other languages. */
  callgaze_status callgaze_start_sized (const char *name, size_t length);
  callgaze_status callgaze_end_sized (const char *name, size_t length);
  callgaze_handle callgaze_begin_sized (const char *name, size_t length);
  callgaze_status callgaze_close_handle (callgaze_handle handle);
  /* Private to them: they spare a program that is not recording every call. */
  extern int callgaze_private_clocks;
  extern __thread size_t callgaze_private_depth __attribute__ ((tls_model ("initial-exec")));

  /* Counts an interval that was measured elsewhere, as a part of the timers that are open. */
  callgaze_status callgaze_add (const char *name, int64_t wall_nanoseconds);

  callgaze_status callgaze_get_stats (const char *name, callgaze_stats *stats);
  /* Forgets the figures of @name, or with NULL of all, and the log. Open timers stay open. */
  callgaze_status callgaze_reset (const char *name);
  callgaze_status callgaze_report (FILE *stream);

  /* @text is copied into the document's execution information. */
  callgaze_status callgaze_annotate (const char *text);
  /* Replaces @path atomically, and keeps its permissions. A link is followed, and a pipe is written
   * to. A document that may have notes stays as "@path~". */
  callgaze_status callgaze_write (const char *path);

  struct TfLiteTelemetryProfilerStruct;
  /* For TfLiteInterpreterOptionsSetTelemetryProfiler(). It is static, and any number of
   * interpreters may share it. */
  struct TfLiteTelemetryProfilerStruct *callgaze_tflite_profiler (void);

#pragma GCC visibility pop

  static inline int
  callgaze_is_active (void)
  {
    return __atomic_load_n (&callgaze_private_clocks, __ATOMIC_RELAXED) != 0;
  }

  static inline callgaze_status
  callgaze_start (const char *name)
  {
    return callgaze_is_active () ? callgaze_start_sized (name, name ? strlen (name) : 0)
                                 : CALLGAZE_OK;
  }

  /* Ends the latest start of @name, which need not be the latest of all. */
  static inline callgaze_status
  callgaze_end (const char *name)
  {
    return callgaze_private_depth > 0 || callgaze_is_active ()
               ? callgaze_end_sized (name, name ? strlen (name) : 0)
               : CALLGAZE_OK;
  }

  static inline callgaze_handle
  callgaze_begin (const char *name)
  {
    return callgaze_is_active () ? callgaze_begin_sized (name, name ? strlen (name) : 0) : 0;
  }

  static inline callgaze_status
  callgaze_end_handle (callgaze_handle handle)
  {
    return handle != 0 ? callgaze_close_handle (handle) : CALLGAZE_OK;
  }

  static inline void
  callgaze_end_scope (const callgaze_handle *handle)
  {
    (void) callgaze_end_handle (*handle);
  }

#define CALLGAZE_JOIN(a, b) CALLGAZE_JOIN_EXPANDED (a, b)
#define CALLGAZE_JOIN_EXPANDED(a, b) a##b
/* Times the rest of the enclosing block, however it is left. */
#define CALLGAZE_SCOPE(name)                                                                       \
  __attribute__ ((cleanup (callgaze_end_scope), unused)) const callgaze_handle CALLGAZE_JOIN (     \
      callgaze_scope_, __COUNTER__) = callgaze_begin (name)

#ifdef __cplusplus
}
#endif
