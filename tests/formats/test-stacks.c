/* The formats that consist of stacks or intervals, and their traps. */

#include "base/cg-error.h"
#include "cg-reading-test.h"

#define UNKNOWN CG_COST_UNKNOWN

static CgAnalysis *
analyse (const char *path, const char *event, guint n_warnings)
{
  g_autoptr (CgViewState) state = cg_view_state_new ();
  CgAnalysis *analysis;

  cg_set_string (&state->event, event);
  analysis = cg_test_analyse (path, state);
  g_assert_cmpuint (cg_profile_count_warnings (analysis->profile), ==, n_warnings);
  return analysis;
}

static void
assert_parts (const CgAnalysis *analysis, const char *expected)
{
  g_autoptr (GString) labels = g_string_new (NULL);

  for (CgId i = 0; i < cg_profile_count_parts (analysis->profile); i++)
    {
      CgPart *part = cg_profile_get_part (analysis->profile, i);

      g_string_append_printf (labels, cg_part_get_selected (part) ? "[%s]" : "(%s)",
                              cg_part_get_label (part));
    }
  g_assert_cmpstr (labels->str, ==, expected);
}

static void
test_folded (void)
{
  g_autoptr (CgAnalysis) plain = analyse (
      cg_test_write (
          "x",
          "[unknown];f 1 2\n[unknown];f 1;g;f 1 3\r\nnoise\n\n[unknown];f 12 4\n[unknown] 0.5"),
      NULL, 1);
  g_autoptr (CgAnalysis) differential =
      analyse (cg_test_write ("x", "a;b 1 20\na 3 40\n"), NULL, 0);

  g_assert_cmpfloat (cg_event_type_get_scale (cg_figures_get_event_type (plain->figures)), ==,
                     1e-6);
  assert_figures (plain, "f 1", 5000000, 5000000, UNKNOWN);
  assert_figures (plain, "f 12", 4000000, 4000000, UNKNOWN);
  assert_figures (plain, "[unknown]", 500000, 9500000, UNKNOWN);
  assert_refused (cg_test_write ("x", "a;b 1\ra 2\r"), "carriage return");
  assert_parts (differential, "(Before)[After]");
  assert_figures (differential, "a", 40, 60, UNKNOWN);
}

#define PERF_TEXT                                                                                  \
  "# hostname : box\n"                                                                             \
  "FS Broker 5906  7564/7598 [001] 25.9:   10 cycles:u: \n"                                        \
  "\t12 f(int (*)(int))+0x1 (inlined)\n"                                                           \
  "\t12 g+0x2 (/lib/a (deleted))\n"                                                                \
  "\t34 [unknown] (/lib/b)\n"                                                                      \
  "\n"                                                                                             \
  "dd 7 26.1: sched:sched_switch: prev_comm=dd next_pid=0\n"                                       \
  "dd 7 26.2: PERF_RECORD_EXIT(7:7):(1:1)\n"                                                       \
  "what is this\n"                                                                                 \
  "              dd 7 26.3:    5 cycles:u:   ff [unknown] (/lib/c)\n"                              \
  "dd 7 26.4:    1 cycles:u:\n"                                                                    \
  "    34 g (/lib/a (deleted))"

static void
test_perf_script (void)
{
  g_autoptr (CgAnalysis) cycles = analyse (cg_test_write ("x", PERF_TEXT), NULL, 1);
  g_autoptr (CgAnalysis) samples = analyse (cg_test_scratch ("x"), "samples", 1);
  g_autoptr (CgAnalysis) cut = analyse (cg_test_write ("x", PERF_TEXT "\n    56 mai"), NULL, 2);
  g_autofree char *host = cg_execution_info_dup_text (
      cg_part_get_info (cg_profile_get_part (cycles->profile, 1)), CG_INFO_HOST);

  assert_parts (cycles, "[FS Broker 5906 7598][dd 7]");
  g_assert_cmpstr (host, ==, "box");
  assert_figures (cycles, "f(int (*)(int))", 10, 10, UNKNOWN);
  assert_figures (cycles, "g", 1, 11, UNKNOWN);
  g_assert_cmpstr (
      cg_symbols_get_object (cycles->graph->symbols, cg_test_find (cycles, "f(int (*)(int))")), ==,
      "/lib/a (deleted)");
  g_assert_cmpuint (cycles->ranking->n_functions, ==, 5);
  g_assert_cmpint (cycles->figures->total, ==, 16);
  g_assert_cmpint (samples->figures->total, ==, 4);
  g_assert_cmpint (cut->figures->total, ==, 15);
}

static void
test_lines (void)
{
  g_autofree char *perf =
      run_cli (0, "report", "--lines", cg_test_sample ("recorded-dwarf-inline-srcline.perf.txt"));
  g_autofree char *go = run_cli (0, "report", "--tree=top-down",
                                 cg_test_sample ("recorded-go-cpu-inline-labels.pb.gz"));

  assert_contains (perf, "demo.c:31");
  assert_contains (go, "main.mix (inlined)");
}

/* The samples come first, with packed and plain numbers, and the ids are no positions. */
static const char pprof[] =
    "\x12\x08\x0a\x02\x09\x07\x10\x02\x10\x05" /* locations 9 and 7: 2 and 5 */
    "\x12\x0e\x08\x07\x12\x02\x01\x03\x1a\x04\x08\x07\x10\x03\x20\x00" /* location 7 in a thread */
    "\x12\x06\x08\x08\x10\x01\x10\x01"                                 /* an unknown location */
    "\x0a\x04\x08\x01\x10\x02\x0a\x04\x08\x04\x10\x05"                 /* two sample types */
    "\x1a\x09\x08\x03\x10\x80\x20\x20\x10\x28\x06" /* a mapping from 0x1000, at the offset 0x10 */
    "\x22\x07\x08\x09\x10\x03\x18\x85\x20"         /* location 9: the address 0x1005 */
    "\x22\x06\x08\x07\x22\x02\x08\x2a\x2a\x04\x08\x2a\x10\x03" /* location 7: function 42 */
    "\x32\x00\x32\x05space\x32\x05"
    "bytes\x32\x04main\x32\x03"
    "cpu\x32\x0cmilliseconds\x32\x05/x/so\x32\x06thread";

static void
test_pprof (void)
{
  g_autoptr (GBytes) bytes = g_bytes_new_static (pprof, sizeof pprof - 1);
  g_autoptr (GBytes) start = g_bytes_new_static (pprof, 60);
  g_autoptr (CgAnalysis) cpu = analyse (cg_test_write_bytes ("x", bytes), NULL, 1);
  g_autoptr (CgAnalysis) space = analyse (cg_test_scratch ("x"), "space", 1);

  g_assert_cmpfloat (cg_event_type_get_scale (cg_figures_get_event_type (cpu->figures)), ==, 1e-3);
  g_assert_cmpint (cg_event_type_get_unit (cg_figures_get_event_type (space->figures)), ==,
                   CG_UNIT_BYTES);
  assert_figures (cpu, "main", 3, 8, UNKNOWN);
  assert_figures (space, "so+0x15", 2, 2, UNKNOWN);
  g_assert_cmpstr (cg_part_get_label (cg_profile_get_part (cpu->profile, 1)), ==, "main");
  assert_refused (cg_test_write_bytes ("x", start), "before its table of names");
}

#define V8_NODES                                                                                   \
  "'nodes':[{'id':7,'callFrame':{'functionName':'(root)'},'children':[2]},"                        \
  "{'id':2,'callFrame':{'functionName':'f','url':'file:///"                                        \
  "a%20b.js','lineNumber':0,'columnNumber':0}},"                                                   \
  "{'id':3,'parent':2,'callFrame':{'functionName':'f','url':'file:///"                             \
  "a%20b.js','lineNumber':4,'columnNumber':1}}]"

static void
test_v8 (void)
{
  g_autoptr (CgAnalysis) times = analyse (
      write_json ("{'samples':[2,3,2,9,3],'timeDeltas':[900,10,-4,14,1]," V8_NODES "}"), NULL, 1);
  g_autoptr (CgAnalysis) cut = analyse (write_json ("{" V8_NODES ",'samples':[2,3,3,"), NULL, 1);
  g_autoptr (CgAnalysis) old =
      analyse (write_json ("{'head':{'functionName':'(root)','children':[{'functionName':'a','id':"
                           "2,'children':[{'functionName':'','id':3}]}],'id':1},"
                           "'samples':[2,3,2],'timestamps':[0,10,11,15]}"),
               NULL, 0);

  assert_figures (times, "f (line:1:1)", 10000, 20000, UNKNOWN);
  assert_figures (times, "f (line:5:2)", 10000, 10000, UNKNOWN);
  g_assert_cmpstr (
      cg_symbols_get_file (times->graph->symbols, cg_test_find (times, "f (line:1:1)")), ==,
      "/a b.js");
  assert_figures (cut, "f (line:1:1)", 1, 3, UNKNOWN);
  assert_figures (old, "a", 1000, 5000, UNKNOWN);
  assert_refused (write_json ("{'nodes':[{'id':1,'parent':2},{'id':2,'parent':1}],'samples':[1]}"),
                  "its own ancestor");
  assert_refused (write_json ("{'nodes':[{'id':1},{'id':1}],'samples':[1]}"), "the same id");
  assert_refused (write_json ("{'nodes':[{'id':1}],'edges':[]}"), "not a profile");
}

static void
test_speedscope (void)
{
  const char *path = write_json (
      "{'profiles':[{'events':[{'type':'O','at':1,'frame':0},{'type':'O','at':1,'frame':1},{'type':"
      "'C','at':1.5,'frame':1},"
      "{'type':'C','at':4,'frame':0}],'name':'one','unit':'milliseconds'},"
      "{'samples':[[0,1],[0,2],[0]],'weights':[0.005,1,0.001],'unit':'seconds','name':'two'},"
      "{'samples':[[1]],'weights':[64],'unit':'bytes','name':'three'}],"
      "'shared':{'frames':[{'name':'a','file':null},{'name':'b'}]}}");
  g_autoptr (CgAnalysis) times = analyse (path, NULL, 1);
  g_autoptr (CgAnalysis) bytes = analyse (path, "bytes", 1);

  assert_parts (times, "[one][two][three]");
  assert_figures (times, "a", 3500000, 9000000, UNKNOWN);
  g_assert_cmpint (bytes->figures->total, ==, 64);
}

#define TRACE                                                                                      \
  "[{'ph':'X','name':'child','pid':1,'tid':2,'ts':1700000000000000.001,'dur':2e-3,'args':{'"       \
  "detail':'a.h'}},"                                                                               \
  "{'ph':'X','name':'late','pid':1,'tid':2,'ts':1700000000000000.008,'dur':0.003},"                \
  "{'ph':'E','pid':1,'tid':2,'ts':1700000000000000.010},"                                          \
  "{'ph':'E','pid':1,'tid':2,'ts':1700000000000000.011},"                                          \
  "{'ph':'B','name':'parent','pid':1,'tid':2,'ts':1700000000000000},"                              \
  "{'ph':'b','name':'fetch','cat':'net','id':1,'pid':1,'ts':5},{'ph':'b','name':'fetch','cat':'"   \
  "net','id':2,'pid':1,'ts':6},"                                                                   \
  "{'ph':'e','cat':'net','id':1,'pid':1,'ts':7},{'ph':'e','cat':'net','id':2,'pid':1,'ts':9},"     \
  "{'ph':'X','name':'Total A','pid':1,'tid':3,'ts':0,'dur':1},{'ph':'X','name':'Total "            \
  "B','pid':1,'tid':4,'ts':0,'dur':1},"                                                            \
  "{'ph':'P','id':'0x1','pid':1,'tid':8,'args':{'data':{'cpuProfile':{" V8_NODES                   \
  ",'samples':[2]},'timeDeltas':[1]}}},"                                                           \
  "{'args':{'data':{'cpuProfile':{'samples':[3]},'timeDeltas':[7]}},'ph':'P','id':'0x1','pid':1,'" \
  "tid':9},"                                                                                       \
  "{'ph':'M','name':'thread_name','pid':1,'tid':2,'args':{'name':'main'}},"

static void
test_trace (void)
{
  g_autoptr (CgAnalysis) whole = analyse (write_json (TRACE), NULL, 2);
  g_autofree char *tree = run_cli (0, "report", "--tree=top-down", cg_test_scratch ("x"));
  g_autofree char *asynchronous = run_cli (0, "report", "--csv", "--part=3", cg_test_scratch ("x"));
  g_autofree char *sampled = run_cli (0, "report", "--csv", "--part=4", cg_test_scratch ("x"));
  g_autoptr (CgAnalysis) cut =
      analyse (write_json (TRACE "{'ph':'X','name':'lost','ts':1,'dur':1"), NULL, 3);

  assert_parts (whole, "[main](Totals)(Asynchronous: net)(JavaScript samples)");
  assert_figures (whole, "child", 2, 2, 1);
  assert_figures (whole, "late", 2, 2, 1);
  assert_figures (whole, "parent", 6, 10, 1);
  assert_contains (tree, "a.h");
  assert_contains (asynchronous, "5000,5000,2");
  assert_contains (sampled, "7000,7000");
  g_assert_cmpint (cut->figures->total, ==, 10);
  assert_refused (write_json ("{'traceEvents':[]}"), "holds no samples");
  assert_refused (write_json ("{'a':what,'traceEvents':[]}"), "not valid JSON near byte");
}

static void
test_several_files (void)
{
  const char *fine = cg_test_write ("fine", "a 0.5\n");
  const char *whole = cg_test_write ("whole", "a 2\n");
  g_autofree char *report = run_cli (0, "report", "--csv", fine, whole);

  assert_contains (report, "2500000,2500000");
}

static void
test_damage (void)
{
  g_autoptr (GBytes) bytes = g_bytes_new_static (pprof, sizeof pprof - 1);

  cg_test_mutate (cg_test_write_bytes ("pprof", bytes), 300);
  cg_test_mutate (cg_test_write ("perf", PERF_TEXT), 300);
  cg_test_mutate (write_json (TRACE), 300);
  cg_test_mutate (cg_test_sample ("recorded-py-spy.speedscope.json"), 100);
  cg_test_mutate (cg_test_sample ("recorded-py-spy.folded"), 100);
}

int
main (int argc, char **argv)
{
  cg_test_init (&argc, &argv);
  g_test_add_func ("/stacks/folded", test_folded);
  g_test_add_func ("/stacks/perf-script", test_perf_script);
  g_test_add_func ("/stacks/lines", test_lines);
  g_test_add_func ("/stacks/pprof", test_pprof);
  g_test_add_func ("/stacks/v8", test_v8);
  g_test_add_func ("/stacks/speedscope", test_speedscope);
  g_test_add_func ("/stacks/trace", test_trace);
  g_test_add_func ("/stacks/several-files", test_several_files);
  g_test_add_func ("/stacks/damage", test_damage);
  return g_test_run ();
}
