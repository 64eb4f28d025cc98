#include "formats/cg-foreign.h"

#include "base/cg-error.h"

#include <glib/gi18n.h>

/* Every signature is this close to the start. */
#define MAX_BYTES 4096
/* Goes before what starts a line. */
#define LINE "(?:.*\\n)*?"
/* Goes before a member of the outermost JSON object that only plain values precede. */
#define MEMBER "\\s*\\{[^{\\[]*?"

static const struct
{
  const char *pattern; /* matches bytes, from the first */
  const char *message;
} kinds[] = {
  { "[\\w./-]+ profile: total \\d+\\s|--- (?:mutex|contention):\\s|heap profile: .*@ heap/\\d",
    N_ ("This is Go’s text profile. Fetch it without debug=1, and open the binary file that you "
        "get.") },
  { "goroutine \\d+ [^\\n]*\\[.*\\]:\\s",
    N_ ("This is a dump of Go’s goroutines. Fetch the profile without debug=2, and open the binary "
        "file that you get.") },
  { "go 1\\.\\d+ trace\\x00",
    N_ ("This is Go’s execution trace. Get a profile from it with “go tool trace -pprof=sched FILE "
        "> sched.pprof”, and open that.") },
  { "heap profile: +\\d+: +\\d+ \\[|--- (?:heapz|contentionz|threadz) \\d"
    "|\\x00{4}(?:\\x00{4}\\x03\\x00{15}|\\x03\\x00{7})",
    N_ ("This is a profile of gperftools. Convert it with “pprof -proto PROGRAM FILE > out.pprof”, "
        "and open that.") },
  { "heap_v2/\\d",
    N_ ("This is jemalloc’s heap profile. Convert it with “jeprof --collapsed PROGRAM "
        "FILE > out.folded”, and open that.") },
  { "(?:File|Type|Build ID|Showing nodes)\\b" LINE " +flat +flat% |PeriodType: "
    "|(?:File|Type): " LINE "-----------\\+-----",
    N_ ("This is a report that pprof printed. Open the profile that it was made from.") },
  { "-{60,}\\s+Profile data file |-{60,}\\s+(?:I1 cache|-- Metadata)",
    N_ ("This is a report of callgrind_annotate or cg_annotate. Open the file that it was made "
        "from.") },
  { MEMBER "\"snapshot\"\\s*:\\s*\\{\\s*\"meta\"",
    N_ ("This is V8’s heap snapshot, which holds objects rather than calls. Open it in Chrome’s "
        "DevTools, or record with “node --heap-prof”.") },
  { "v8-version,\\d",
    N_ ("This is the log of “node --prof”. Record with “node --cpu-prof” instead.") },
  { "JAVA PROFILE \\d",
    N_ ("This is Java’s heap dump, which holds objects rather than calls. Open it "
        "in VisualVM or Eclipse Memory Analyzer.") },
  { LINE " *\\d+ function calls .*in [\\d.]+ (?:CPU )?seconds",
    N_ ("This is a report that Python’s cProfile printed. Record with “python -m cProfile -o "
        "FILE”, "
        "and open that file.") },
  { "gmon(?:\\x01\\x00|\\x00\\x00)", N_ ("This is gprof’s raw data, which has no names. Run “gprof "
                                         "PROGRAM gmon.out > profile.txt”, and "
                                         "open that.") },
  { "(?:#.*\\n|\\s*\\n)*?# +(?:Overhead|Children) ",
    N_ ("This is the output of “perf report”. Open perf.data itself, or the output of “perf "
        "script”.") },
  { LINE " Performance counter stats for ", N_ ("This is the output of “perf stat”, which has no "
                                                "functions. Record with “perf record -g”.") },
  { "SIMPLEPERF", N_ ("This is simpleperf’s report for Android Studio. Open the output of its "
                      "report_sample.py or pprof_proto_generator.py instead.") },
  { "(?:TRACE:\\s+)?# tracer: ", N_ ("This is a trace of ftrace or systrace. Convert it with "
                                     "Perfetto’s “traceconv json FILE out.json”, and open that.") },
  { "Attaching \\d+ probes?|\\s*@\\w*\\[\\r?\\n|CPU +ID +FUNCTION:NAME",
    N_ ("These are stacks that bpftrace or DTrace printed. Fold them with FlameGraph’s "
        "stackcollapse-bpftrace.pl or stackcollapse.pl, and open the result.") },
  { "Nettrace",
    N_ ("This is a .NET trace. Convert it with “dotnet-trace convert --format speedscope "
        "FILE”, and open the result.") },
  { "(?:Version: .*\\nFile format: .*\\n)?TRACE START \\[",
    N_ ("This is Xdebug’s function trace. Record with xdebug.mode=profile instead.") },
  { "memray\\x00", N_ ("This is Memray’s recording. Open it with “memray flamegraph FILE”.") },
  { "\\x81rforpl\\xff|\\xfflprofi\\x81|adcg|oncg",
    N_ ("This file holds a compiler’s coverage counters, not costs. Record the program with “perf "
        "record -g”.") },
  { "# (?:HELP|TYPE) \\w+ ",
    N_ ("These are metrics for Prometheus, not a profile. A Go server has its profile at "
        "/debug/pprof/profile.") },
  { "\\x7fELF|MZ\\x90\\x00|\\xcf\\xfa\\xed\\xfe",
    N_ ("This is a program, not a profile. Run it under a profiler, as in “perf record -g "
        "PROGRAM”, "
        "and open the file that this writes.") },
  { "PK\\x03\\x04|7z\\xbc\\xaf|Rar!|(?s:.{257})ustar",
    N_ ("This is an archive. Unpack it, and open the profile that is inside.") },
  { "\\s*(?:<\\?xml[^>]*>\\s*)?(?i:<!DOCTYPE (?:svg|html)|<svg\\b|<html\\b)|%PDF-|\\x89PNG",
    N_ ("This is a picture or a page, not a profile. If a tool drew it from a profile or from "
        "folded "
        "stacks, open those.") },
  { "version https://git-lfs",
    N_ ("This is only Git LFS’s pointer to the file. Fetch the file with “git lfs pull”.") },
  { "\\s*(?:```|//|/\\*).*\\n\\s*(?:\\{\\s*\"|\\[\\s*\\{)",
    N_ ("This is JSON after a line that is none. Delete that first line to open it.") },
  { "\\x00?(?:[\\t-~]\\x00){12}",
    N_ ("This looks like UTF-16 text without a byte order mark. Save it as UTF-8 to open it.") },
  /* To the readers of lines, such a file would be one line that may even make sense. */
  { "(?!\\s*(?:\\{\\s*\"|\\[\\s*\\{))[^\\r\\n\\x00]*+\\r[ \\t\\r]*+[^\\n\\x00]++\\z",
    N_ ("The lines of the file end in a carriage return alone. Save it with Unix or Windows line "
        "ends to open it.") },
};

gboolean
cg_foreign_refuse (const char *head, gsize length, GError **error)
{
  static GRegex *patterns[G_N_ELEMENTS (kinds)];

  for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++)
    {
      if (g_once_init_enter (&patterns[i]))
        {
          g_autofree char *pattern = g_strconcat ("(*LF)", kinds[i].pattern, NULL);

          g_once_init_leave (&patterns[i],
                             g_regex_new (pattern, G_REGEX_RAW | G_REGEX_ANCHORED, 0, NULL));
        }
      if (g_regex_match_full (patterns[i], head, (gssize) MIN (length, MAX_BYTES), 0, 0, NULL,
                              NULL))
        {
          g_set_error_literal (error, CG_ERROR, CG_ERROR_UNKNOWN_FORMAT, _ (kinds[i].message));
          return TRUE;
        }
    }
  return FALSE;
}
