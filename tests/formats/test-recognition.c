/* What is read and what is refused, in which encodings, and JSON that is not quite JSON. */

#include "cg-reading-test.h"
#include "formats/io/cg-decimal.h"

#define UNKNOWN "not a profile in any format"

static void
test_foreign (void)
{
  static const char *const files[][2] = {
    { "goroutine profile: total 5\n4 @ 0x437556 0x45e155\n", "debug=1" },
    { "heap profile: 1: 32 [3: 96] @ heap/1048576\n1: 32 [3: 96] @ 0x1 0x2\n", "debug=1" },
    { "--- mutex:\ncycles/second=2400000000\n10 2 @ 0x1\n", "debug=1" },
    { "goroutine 1 [running]:\nmain.main()\n", "debug=2" },
    { "heap profile:      1:     32 [     3:     96] @ heapprofile\n", "gperftools" },
    { "heap_v2/524288\n  t*: 28 100 [0: 0]\n", "jemalloc" },
    { "File: app\nType: cpu\nShowing nodes\n      flat  flat%   sum%\n", "pprof printed" },
    { "{\"snapshot\":{\"meta\":{}}}", "heap snapshot" },
    { "v8-version,11,3,244,8\n", "--cpu-prof" },
    { "hello\n         4 function calls in 0.001 seconds\n", "cProfile" },
    { "# Samples: 1K\n#\n# Overhead  Command  Symbol\n  50.0%  a  f 1\n", "perf report" },
    { "\n Performance counter stats for 'ls':\n", "perf stat" },
    { "# tracer: nop\n  bash-1 [000] 1.000000: sched_switch: 1\n", "ftrace" },
    { "Attaching 1 probe...\n@[\n    f+1\n]: 3\n", "bpftrace" },
    { "# HELP up Whether it is.\nup 1\n", "Prometheus" },
    { "\177ELF\2\1", "a program" },
    { "<?xml version=\"1.0\"?>\n<!DOCTYPE svg>\n<svg/>", "picture" },
    { "version https://git-lfs.github.com/spec/v1\nsize 12\n", "git lfs pull" },
    { "```json\n{\"traceEvents\":[]}\n```\n", "first line" },
    { "a;b 1\ra 2\r", "carriage return" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (files); i++)
    assert_refused (cg_test_write ("x", files[i][0]), files[i][1]);
}

static void
test_lookalikes (void)
{
  static const char *const files[] = {
    "name count\nadd 4\nmul 5\nsub 6\ndiv 7\n",
    "add    41%    16\nmul    22%     8\n",
    "add\t1.5\t16\nmul\t2.5\t8\nsub\t2.5\t8\t9\n\na\tb\t3\nc\td\t4\n",
    "alice, 30, 12\nbob, 31, 13\n",
    "name;city;note\nalice;Rome;room 12\nbob;Oslo;room 13\neve;Bern;room 14\ntom;Linz;room 15\n",
    "2024-05-01 12:00:00 INFO processed 15\n2024-05-01 12:00:01 INFO done;took 3\n",
    "[12:00:00] step 1\n[12:00:01] step 2\n",
    "Epoch 1 loss 0.5\nEpoch 2 loss 0.4\n",
    "width = 12\nheight = 13\n",
    "MemTotal: 12\nMemFree: 13\n",
    "1 2 3\n4 5 6\n",
    "server 123 10.5: started well\n",
    "{\"samples\":[1,2,3]}",
    "[{\"name\":\"a\",\"ts\":1}]",
    "version: 3\nservices:\n  web: 1\n",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (files); i++)
    assert_refused (cg_test_write ("x", files[i]), UNKNOWN);
}

static void
test_folded (void)
{
  assert_text ("main 3\nf(int, char) 4\n", "f(int, char) 4/4, main 3/3");
  assert_text ("Layer 1; 300\nLayer 2; 5\n", "Layer 1 300/300, Layer 2 5/5");
  assert_text ("  # took 12\n#rate 5\na;b 1E3\na +2\n", "a 2/1002, b 1000/1000");
  assert_text ("a;b 1\n#1 pool;b 2\n", "#1 pool 0/2, a 0/1, b 3/3 !2");
  assert_text ("a;b 1\na;b 2\na;b 3\na;c 0x10\n", "a 0/6, b 6/6 !4 damaged");
}

static void
test_decimals (void)
{
  static const struct
  {
    const char *text;
    CgCost thousandths;
  } numbers[] = {
    { "12", 12000 },
    { "-0.0015", -2 },
    { ".5", 500 },
    { "1.7000000000000105e+15", 1700000000000010500 },
    { "25E-4", 3 },
    { "0.29999999999999993", 300 },
    { "1e400", CG_COST_MAX },
    { "-1e30", -CG_COST_MAX },
    { "1e-400", 0 },
  };
  static const char *const others[] = {
    "", "-", ".", "e5", "1e", "1e+", "0x10", "1,5", "1 ", "nan"
  };
  CgDecimal number;

  for (gsize i = 0; i < G_N_ELEMENTS (numbers); i++)
    {
      g_assert_true (cg_decimal_parse (cg_span_of (numbers[i].text), &number));
      g_assert_cmpint (cg_decimal_multiply (number, 1000), ==, numbers[i].thousandths);
    }
  for (gsize i = 0; i < G_N_ELEMENTS (others); i++)
    g_assert_false (cg_decimal_parse (cg_span_of (others[i]), &number));
}

static const char *
write_encoded (const char *text, const char *encoding, gsize n_cut)
{
  g_autofree char *marked = g_strconcat ("\ufeff", text, NULL);
  gsize length;
  g_autofree char *encoded = g_convert (marked, -1, encoding, "UTF-8", NULL, &length, NULL);
  g_autoptr (GBytes) bytes = g_bytes_new (encoded, length - n_cut);

  return cg_test_write_bytes ("encoded", bytes);
}

static void
test_encodings (void)
{
  static const char *const names[] = { "samples/shared-helper.callgrind",
                                       "samples/recorded-no-callchain.perf.txt",
                                       "samples/recorded-py-spy.speedscope.json",
                                       "logs/wall.txt",
                                       "logs/while-subgraphs.csv",
                                       "perfsuite/mapped-profile-oldest-layout.xml" };
  static const char *const encodings[] = { "UTF-16LE", "UTF-16BE", "UTF-32LE" };
  g_autoptr (GString) large = g_string_new (NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autofree char *path = g_build_filename (cg_test_source ("tests/data"), names[i], NULL);
      g_autofree char *text = cg_test_read (path);
      g_autofree char *expected = describe (path, 1);

      assert_read (write_encoded (text, encodings[i % G_N_ELEMENTS (encodings)], 0), 1, expected);
    }
  /* Blocks end inside pairs of surrogates, also once another thread reads ahead. */
  for (guint i = 0; i < 100000; i++)
    g_string_append (large, "😀😀;😀b 1\n");
  assert_read (write_encoded (large->str, "UTF-16LE", 0), 1, "😀b 100000/100000, 😀😀 0/100000");
  assert_read (write_encoded ("a;b 1\na;b 20\n", "UTF-16LE", 3), 1, "a 0/1, b 1/1 !2 damaged");
}

#define EVENT(name, rest) "{'ph':'X','ts':0,'tid':'" name "','dur':1,'name':'" name "'" rest "}"

static void
test_mending (void)
{
  assert_json (
      "[" EVENT ("a", ",'args':{'x':[nan,-nan(ind),1.#INF,-Infinity,inf],'y':NaN}") ",\n" EVENT (
          "b", "") "]",
      "a 1/1, b 1/1 !1");
  assert_json ("[" EVENT ("a", "") ",\n" EVENT ("\\q\\u00e9\\users", "") "]",
               "\\qé\\users 1/1, a 1/1 !2");
  assert_json ("[{'ph':'X','ts':0,'dur':1,'name':'C:\\work\\new\\','tid':1}]",
               "C:\\work\\new\\ 1/1 !1");
  assert_json ("[" EVENT ("a", ",'cat':'two\nlines'") ",\n{'ph':'X','ts':NaN,'name':'lost'},\n]",
               "a 1/1 !3 !1 !3 !3 damaged");
  assert_json ("[" EVENT ("a", "") ",\n\n{'ph' 'X'}," EVENT ("b", "") "]", "a 1/1 !3 damaged");
  assert_json ("{'nodes':[{'id':1,'callFrame':{'functionName':'f'}},{'id':2,'callFrame':{'"
               "functionName':'g'}}],"
               "'samples':[1,2,1,2],'timeDeltas':[0,5,NaN,7]}",
               "f 12/12, g 0/0 !1 !1");
}

/* The head is the first block of input, so the fault lies on each side of its end, and across it.
 */
static void
test_mending_across_blocks (void)
{
  const char *const tail =
      ",\n" EVENT ("b\\w", ",'args':{'j':'\\u00e9', 'k':-Infinity}") "," EVENT ("c", "") "]";

  for (gsize shift = 0; shift < strlen (tail); shift++)
    {
      g_autofree char *blanks = g_strnfill ((64 << 10) - strlen ("[" EVENT ("a", "")) - shift, ' ');
      g_autofree char *text = g_strconcat ("[" EVENT ("a", ""), blanks, tail, NULL);
      g_autoptr (CgDocument) document = cg_test_load (write_json (text));
      const CgRecords *second = cg_profile_get_records (document->profile, 1);

      assert_json (text, "a 1/1, b\\w 1/1, c 1/1 !2 !2");
      g_assert_cmpstr (cg_series_get_arguments (second->series.items[0], 0), ==, "j: é\nk: null");
    }
}

int
main (int argc, char **argv)
{
  cg_test_init (&argc, &argv);
  g_test_add_func ("/recognition/foreign", test_foreign);
  g_test_add_func ("/recognition/lookalikes", test_lookalikes);
  g_test_add_func ("/recognition/folded", test_folded);
  g_test_add_func ("/recognition/decimals", test_decimals);
  g_test_add_func ("/recognition/encodings", test_encodings);
  g_test_add_func ("/recognition/mending", test_mending);
  g_test_add_func ("/recognition/mending-across-blocks", test_mending_across_blocks);
  return g_test_run ();
}
