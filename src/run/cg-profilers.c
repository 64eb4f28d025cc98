#include "run/cg-profilers.h"

#include "base/cg-text.h"
#include "run/cg-hooks.h"

#include <glib/gi18n.h>

const CgProfiler cg_profilers[] = {
  {
      .name = "callgrind",
      .title = "Callgrind",
      .measure = N_ ("Exact instruction counts"),
      .format = "callgrind",
      .suffix = ".callgrind",
      .package = "valgrind",
      .tool = "valgrind",
      .options = { "--tool=callgrind", "--quiet", "--vgdb=no", "--trace-children=yes",
                   "--dump-instr=yes", "--collect-jumps=yes", "--callgrind-out-file=@/out/%p" },
  },
  {
      .name = "heaptrack",
      .title = "heaptrack",
      .measure = N_ ("Memory"),
      .format = "heaptrack",
      .suffix = ".heaptrack",
      .package = "heaptrack",
      /* What heaptrack's script sets. The script would also open heaptrack's own window. */
      .environment = { "LD_PRELOAD+=@lib/libheaptrack_preload.so",
                       "DUMP_HEAPTRACK_OUTPUT=@/out/raw" },
      .needs_interpreting = TRUE,
      .silence = N_ ("heaptrack cannot follow a program that is linked statically."),
  },
  {
      .name = "massif",
      .title = "Massif",
      .measure = N_ ("Memory in snapshots"),
      .format = "massif",
      .suffix = ".massif",
      .package = "valgrind",
      .tool = "valgrind",
      .options = { "--tool=massif", "--quiet", "--vgdb=no", "--trace-children=yes",
                   "--detailed-freq=1", "--threshold=0.1", "--depth=100",
                   "--massif-out-file=@/out/%p" },
  },
  {
      .name = "dhat",
      .title = "DHAT",
      .measure = N_ ("Memory reads and writes"),
      .format = "dhat",
      .suffix = ".dhat",
      .package = "valgrind",
      .tool = "valgrind",
      .options = { "--tool=dhat", "--quiet", "--vgdb=no", "--trace-children=yes",
                   "--num-callers=100", "--dhat-out-file=@/out/%p" },
  },
  {
      .name = "perf",
      .title = "perf",
      .measure = N_ ("Time in native code"),
      .format = "perf-script",
      .suffix = ".perf",
      .package = "linux-perf",
      .tool = "perf",
      /* Not --buildid-mmap: perf would then keep no copy of the program, and the recording would
       * lose its names at the next build. Watching BPF programs adds a second to every run. */
      .options = { "record", "--no-bpf-event", "--call-graph", "dwarf,16384", "-o",
                   "@/out/perf.data" },
      .kernel_options = { "-e", "cpu-clock/freq=999,name=cpu-clock/", "-e",
                          "context-switches/period=1,name=context-switches/", "--switch-events" },
      /* Newer kernels refuse an event that even asks for their part of a stack. */
      .user_options = { "-e", "cpu-clock/freq=999,name=cpu-clock/u", "--user-callchains" },
      .needs_perf_events = TRUE,
  },
  {
      .name = "cprofile",
      .title = "cProfile",
      .measure = N_ ("Time in Python"),
      .format = "pstats",
      .suffix = ".prof",
      .package = "python3",
      .interpreter = "^(python|pypy)[0-9.]*[dt]?$",
      .scripts = "\\.py$",
      .usual_interpreter = "python3",
      .environment = { "PYTHONPATH+=@/hook", "CALLGAZE_CPROFILE=@/out" },
      .hook_name = "sitecustomize.py",
      .hook = cg_python_hook,
      .silence = N_ ("Python’s options -E, -I and -S keep cProfile from starting."),
  },
  {
      .name = "node",
      .title = "node --cpu-prof",
      .measure = N_ ("Time in Node.js"),
      .format = "cpuprofile",
      .suffix = ".cpuprofile",
      .package = "nodejs",
      .interpreter = "^node(js)?[-0-9.]*$",
      .scripts = "\\.[cm]?js$",
      .usual_interpreter = "node",
      .options = { "--cpu-prof", "--cpu-prof-dir=@/out", "--cpu-prof-interval=500",
                   "--require=@/hook/callgaze.cjs" },
      .hook_name = "callgaze.cjs",
      .hook = cg_node_hook,
      .silence = N_ ("Node.js writes none when the runtime itself crashes or is killed."),
  },
  {
      .name = "jfr",
      .title = "Java Flight Recorder",
      .measure = N_ ("Time in Java"),
      .format = "jfr",
      .suffix = ".jfr",
      .package = "default-jdk",
      .interpreter = "^java$",
      .scripts = "\\.java$",
      .usual_interpreter = "java",
      /* The repository is written every second, and so is what remains after a crash. */
      .options = { "-XX:+UnlockDiagnosticVMOptions", "-XX:+DebugNonSafepoints",
                   "-XX:FlightRecorderOptions=stackdepth=1024,repository=@/out",
                   "-XX:StartFlightRecording=settings=profile,settings=@/hook/callgaze.jfc,"
                   "dumponexit=true,filename=@/out" },
      .hook_name = "callgaze.jfc",
      .hook = cg_java_settings,
      .options_variable = "JAVA_TOOL_OPTIONS",
  },
  {
      .name = "xdebug",
      .title = "Xdebug",
      .measure = N_ ("Time in PHP"),
      .format = "callgrind",
      .suffix = ".xdebug",
      .package = "php-xdebug",
      .interpreter = "^php(-cgi)?[0-9.]*$",
      .scripts = "\\.(php|phar)$",
      .usual_interpreter = "php",
      .options = { "-dxdebug.start_with_request=yes", "-dxdebug.output_dir=@/out",
                   "-dxdebug.profiler_output_name=%p", "-dxdebug.use_compression=0",
                   "-dauto_prepend_file=@/hook/callgaze.php" },
      .environment = { "XDEBUG_MODE=profile" },
      .check = { "--ri", "xdebug" },
      .hook_name = "callgaze.php",
      .hook = cg_php_hook,
  },
  { 0 },
};

const CgProfiler *
cg_profiler_find (const char *name)
{
  for (const CgProfiler *row = cg_profilers; name != NULL && row->name != NULL; row++)
    if (g_ascii_strcasecmp (row->name, name) == 0)
      return row;
  return NULL;
}

const CgProfiler *
cg_profiler_find_for_format (const char *format)
{
  for (const CgProfiler *row = cg_profilers; row->name != NULL; row++)
    if (g_str_has_prefix (format, row->format))
      return row;
  return NULL;
}

static gboolean
name_matches (const char *pattern, const char *path)
{
  return pattern != NULL
         && g_regex_match_simple (pattern, cg_text_get_basename (path), G_REGEX_RAW, 0);
}

const CgProfiler *
cg_profiler_find_for_interpreter (const char *path)
{
  for (const CgProfiler *row = cg_profilers; row->name != NULL; row++)
    if (name_matches (row->interpreter, path))
      return row;
  return NULL;
}

const CgProfiler *
cg_profiler_find_for_script (const char *path)
{
  for (const CgProfiler *row = cg_profilers; row->name != NULL; row++)
    if (name_matches (row->scripts, path))
      return row;
  return NULL;
}
