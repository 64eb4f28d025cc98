/* The profilers that Callgaze can start, one table row each. All of it is constant. In a row's
 * words, "@" stands for the recording's scratch folder, and "@lib" for heaptrack's own folder. */
#pragma once

#include <glib.h>

#define CG_PROFILER_MAX_WORDS 12

typedef struct
{
  const char *name;    /* as --with takes it */
  const char *title;   /* as its makers write it */
  const char *measure; /* untranslated */
  const char *format;  /* the start of the name that Callgaze gives its files' format */
  const char *suffix;  /* for its files */
  const char *package; /* Debian's */

  /* Either a tool runs the command, or the program's own interpreter does the measuring. */
  const char *tool;
  const char *interpreter; /* a regular expression for its name */
  const char *scripts;     /* likewise, for the names of its scripts */
  const char *usual_interpreter;

  const char *options[CG_PROFILER_MAX_WORDS];        /* of the tool, or of the interpreter */
  const char *kernel_options[CG_PROFILER_MAX_WORDS]; /* more, if the kernel may be watched */
  const char *user_options[CG_PROFILER_MAX_WORDS];   /* and if not */
  const char *environment[CG_PROFILER_MAX_WORDS];    /* "NAME+=" goes before the present list */
  const char *options_variable; /* takes the options when another program starts the interpreter */
  const char *check[3];         /* options with which the interpreter fails if it cannot profile */

  /* A file for the scratch folder that the interpreter loads: see cg-hooks.h. */
  const char *hook_name;
  const char *hook;

  gboolean needs_perf_events;
  gboolean needs_interpreting; /* by heaptrack_interpret */
  const char *silence;         /* untranslated: what may explain a run without a profile */
} CgProfiler;

/* Ends with a row whose name is NULL. Every profiler writes into the folder "@/out". */
extern const CgProfiler cg_profilers[];

/* These give NULL if there is none. @name may be NULL. */
const CgProfiler *cg_profiler_find (const char *name);
const CgProfiler *cg_profiler_find_for_format (const char *format);
/* By the last part of @path. */
const CgProfiler *cg_profiler_find_for_interpreter (const char *path);
const CgProfiler *cg_profiler_find_for_script (const char *path);
