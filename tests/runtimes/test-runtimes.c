/* Python, Java and gprof profiles, recorded afresh and held against those tools' own figures, and
 * the Firefox Profiler's layouts. */

#include "support/cg-test.h"

static CgAnalysis *
analyse_event (const char *path, const char *event)
{
  g_autoptr (CgViewState) state = cg_view_state_new ();

  state->event = g_strdup (event);
  return cg_test_analyse (path, state);
}

static const char *
write_start (const char *name, const char *path, double share)
{
  g_autoptr (GBytes) whole = cg_test_read_bytes (path);
  g_autoptr (GBytes) start =
      g_bytes_new_from_bytes (whole, 0, (gsize) ((double) g_bytes_get_size (whole) * share));

  return cg_test_write_bytes (name, start);
}

static void
assert_refused (const char *path, const char *words)
{
  g_autofree char *message = run_cli (1, "report", path);

  assert_contains (message, words);
}

static const char *
record_python (void)
{
  const char *path = cg_test_scratch ("ledger.prof");

  g_free (run_program (0, "python3", "-m", "cProfile", "-o", path,
                       cg_test_source ("tests/runtimes/ledger.py")));
  return path;
}

static void
test_python (void)
{
  const char *path = record_python ();
  g_autoptr (CgAnalysis) analysis = cg_test_analyse (path, NULL);
  g_autofree char *table = run_program (
      0, "python3", "-c",
      "import pstats, sys\n"
      "stats = pstats.Stats(sys.argv[1]).stats\n"
      "for (file, line, name), (_, calls, own, all, callers) in stats.items():\n"
      "    if sum(key[0] == file and key[2] == name for key in stats) > 1: name += f' "
      "(line:{line})'\n"
      "    if callers: print(name, round(own * 1e9), round(all * 1e9), calls, sep='\\t')",
      path);
  g_auto (GStrv) lines = g_strsplit (g_strchomp (table), "\n", -1);

  g_assert_cmpuint (g_strv_length (lines), >, 15);
  assert_contains (table, "apply (line:");
  for (char **line = lines; *line != NULL; line++)
    {
      g_auto (GStrv) row = g_strsplit (*line, "\t", -1);
      const CgId node = cg_test_find (analysis, row[0]);

      g_assert_cmpuint (node, !=, CG_NONE);
      g_assert_cmpfloat_with_epsilon (analysis->figures->self[node], g_ascii_strtod (row[1], NULL),
                                      2);
      g_assert_cmpfloat_with_epsilon (analysis->figures->inclusive[node],
                                      g_ascii_strtod (row[2], NULL), 2);
      g_assert_cmpint (analysis->figures->called[node], ==, g_ascii_strtoll (row[3], NULL, 10));
      g_assert_false (analysis->figures->node_flags[node] & CG_NODE_LOWER_BOUND);
    }
}

static void
test_python_damage (void)
{
  const char *write_code =
      "import marshal, sys\n"
      "code = compile('', '', 'exec')\n"
      "marshal.dump({('a', 0, code): (1, 1, 0., 0., {})}, open(sys.argv[1], 'wb'))";
  const char *path = record_python ();
  g_autoptr (CgDocument) whole = cg_test_load (path);
  g_autoptr (CgDocument) half = cg_test_load (write_start ("half.prof", path, 0.5));

  g_assert_false (cg_profile_is_damaged (whole->profile));
  g_assert_true (cg_profile_is_damaged (half->profile));
  g_assert_cmpuint (cg_symbols_count_functions (cg_profile_get_symbols (half->profile)), >, 5);
  g_free (run_program (0, "python3", "-c", write_code, cg_test_scratch ("code.prof")));
  assert_refused (cg_test_scratch ("code.prof"), "cProfile");
  cg_test_mutate (path, 150);
}

/* The number of samples whose innermost frame starts with @method, in the text of "jfr print". */
static CgCost
count_leaves (const char *text, const char *method)
{
  g_autofree char *pattern = g_strconcat ("stackTrace = [\n    ", method, NULL);
  CgCost count = 0;

  for (const char *p = text; (p = strstr (p, pattern)) != NULL; p++)
    count++;
  return count;
}

static void
test_java (void)
{
  const char *path = cg_test_scratch ("harbour.jfr");
  g_autofree char *option =
      g_strconcat ("-XX:StartFlightRecording=settings=profile,filename=", path, NULL);
  g_autoptr (CgAnalysis) samples = NULL;
  g_autoptr (CgDocument) cut = NULL;
  g_autofree char *printed = NULL;
  g_autofree char *source = NULL;
  CgId fib;

  g_free (run_program (0, "javac", "-encoding", "UTF-8", "-d", cg_test_scratch ("classes"),
                       cg_test_source ("tests/runtimes/Harbour.java")));
  g_free (run_program (0, "java", option, "-cp", cg_test_scratch ("classes"), "atlas.Harbour"));
  printed = run_program (0, "jfr", "print", "--events", "jdk.ExecutionSample", path);
  samples = analyse_event (path, "samples");
  fib = cg_test_find (samples, "atlas.Harbour.fib");

  g_assert_cmpint (samples->figures->total, ==, count_leaves (printed, ""));
  g_assert_cmpuint (fib, !=, CG_NONE);
  g_assert_cmpint (samples->figures->self[fib], ==, count_leaves (printed, "atlas.Harbour.fib("));
  g_assert_cmpstr (cg_symbols_get_file (cg_profile_get_symbols (samples->profile), fib), ==,
                   "atlas/Harbour.java");
  g_assert_true (cg_profile_has_times (samples->profile));
  g_assert_false (cg_profile_is_damaged (samples->profile));
  g_assert_cmpuint (cg_profile_find_event (samples->profile, "allocated"), !=, CG_NONE);

  g_free (run_program (0, "install", "-D", cg_test_source ("tests/runtimes/Harbour.java"),
                       cg_test_scratch ("src/main/java/atlas/Harbour.java")));
  source = run_cli (0, "annotate", "--function", "atlas.Harbour.fib", path);
  assert_contains (source, "fib(n - 1)");

  cut = cg_test_load (write_start ("cut.jfr", path, 0.9999));
  g_assert_true (cg_profile_is_damaged (cut->profile));
  assert_refused (write_start ("start.jfr", path, 0.001), "chunk");
  cg_test_mutate (path, 60);
}

/* The middle chunk calls its samples something else, so it must not be read with the types of the
 * first, nor the last with its types. */
static void
test_java_chunks (void)
{
  const char *path = cg_test_source ("tests/data/fuzz/jfr/recorded-harbour.jfr");
  g_autoptr (GBytes) chunk = cg_test_read_bytes (path);
  const gsize size = g_bytes_get_size (chunk);
  GString *content = g_string_new (NULL);
  g_autoptr (GBytes) chunks = NULL;
  g_autoptr (CgAnalysis) one = analyse_event (path, "samples");
  g_autoptr (CgAnalysis) three = NULL;
  const CgSymbols *symbols = cg_profile_get_symbols (one->profile);

  for (int i = 0; i < 3; i++)
    g_string_append_len (content, g_bytes_get_data (chunk, NULL), (gssize) size);
  *(char *) memmem (content->str + size, size, "jdk.ExecutionSample", 19) = 'x';
  chunks = g_string_free_to_bytes (content);
  three = analyse_event (cg_test_write_bytes ("three.jfr", chunks), "samples");

  g_assert_cmpint (one->figures->total, >, 100);
  g_assert_cmpint (three->figures->total, ==, 2 * one->figures->total);
  for (CgId function = 0; function < symbols->functions.length; function++)
    g_assert_cmpint (three->figures->inclusive[function], ==,
                     2 * one->figures->inclusive[function]);
}

static void
test_gprof (void)
{
  const char *source = cg_test_write (
      "walk.c", "volatile long sink;\n"
                "void leaf (void) { for (int i = 0; i < 300000; i++) sink += i; }\n"
                "int odd (int n); int even (int n) { leaf (); return n ? odd (n - 1) : 1; }\n"
                "int odd (int n) { return n ? even (n - 1) : 0; }\n"
                "int down (int n) { return n ? down (n - 1) : 0; }\n"
                "int main (void) { for (int i = 0; i < 10; i++) even (20); return down (6); }\n");
  const char *script = "cd \"${1%/*}\" && cc -pg walk.c -o walk && ./walk && gprof $2 walk";
  const char *layouts[] = { "", "-b", "-T" };

  for (gsize i = 0; i < G_N_ELEMENTS (layouts); i++)
    {
      g_autofree char *text = run_program (0, "sh", "-c", script, "sh", source, layouts[i]);
      g_autoptr (CgAnalysis) analysis = cg_test_analyse (cg_test_write ("walk.txt", text), NULL);
      const CgFigures *figures = analysis->figures;

      g_assert_cmpint (figures->called[cg_test_find (analysis, "leaf")], ==, 110);
      g_assert_cmpint (figures->called[cg_test_find (analysis, "odd")], ==, 100);
      g_assert_cmpint (figures->called[cg_test_find (analysis, "down")], ==, 7);
      g_assert_true (figures->estimated);
      g_assert_cmpuint (cg_profile_count_warnings (analysis->profile), ==, 0);
    }
  cg_test_mutate (cg_test_scratch ("walk.txt"), 100);
}

#define FIREFOX_TABLES(prefixes)                                                                   \
  "'stackTable':{'frame':[0,1,1]," prefixes "},'frameTable':{'func':[0,1],'line':[null,7]},"       \
  "'funcTable':{'name':[0,1],'resource':[-1,-1]},'stringArray':['main','work']"
#define FIREFOX_META "'meta':{'interval':2,'preprocessedProfileVersion':1}"

static const char *
write_json (const char *name, const char *text)
{
  g_autofree char *json = g_strdelimit (g_strdup (text), "'", '"');

  return cg_test_write (name, json);
}

static void
test_firefox_layouts (void)
{
  const char *layouts[] = {
    "{" FIREFOX_META ",'threads':[{'name':'a','samples':{'stack':[0,null,1,2,2],"
    "'time':[0,2,4,6,8]}," FIREFOX_TABLES ("'prefix':[null,0,1]") "}]}",
    "{'threads':[{'samples':{'stack':[]}},{'samples':{'stack':[0,1,2],'weight':[1,null,2],"
    "'timeDeltas':[0,4,4]}}],'shared':{" FIREFOX_TABLES ("'prefixOffset':[0,1,1]") "}," FIREFOX_META
                                                                                   "}",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (layouts); i++)
    {
      const char *path = write_json ("profile.json", layouts[i]);
      g_autoptr (CgAnalysis) samples = analyse_event (path, "samples");
      g_autoptr (CgAnalysis) time = analyse_event (path, "time");

      assert_figures (samples, "main", 1, 4, CG_COST_UNKNOWN);
      assert_figures (samples, "work", 3, 3, CG_COST_UNKNOWN);
      assert_figures (time, "work", 6000000, 6000000, CG_COST_UNKNOWN);
      g_assert_cmpint (cg_profile_get_duration (time->profile), ==, 8000000);
      g_assert_cmpuint (cg_profile_count_parts (time->profile), ==, 1);
      cg_test_mutate (path, 200);
    }
  assert_refused (write_json ("raw.json", "{'meta':{},'threads':[{'samples':{'schema':{}}}]}"),
                  "Gecko");
}

/* samply saves addresses alone, counted from the binary's start. */
static void
test_samply_addresses (void)
{
  const char *source = cg_test_write ("spin.c", "int spin (int n) { return n * n; }\n"
                                                "int main (void) { return spin (0); }\n");
  const char *script =
      "cd \"${1%/*}\" && cc -g $2 -Wl,--build-id=0x0123456789abcdef spin.c -o spin &&"
      "echo $(( 0x$(nm spin | sed -n 's/ T spin$//p') - $(readelf -lW spin | awk '/LOAD/ { print "
      "$3; exit }') ))";
  const char *kinds[] = { "-pie", "-no-pie" };

  for (gsize i = 0; i < 2 * G_N_ELEMENTS (kinds); i++)
    {
      const gboolean is_same_build = i % 2 == 0;
      g_autofree char *address = run_program (0, "sh", "-c", script, "sh", source, kinds[i / 2]);
      g_autofree char *text = g_strdup_printf (
          "{" FIREFOX_META ",'libs':[{'path':'%s','codeId':'%s'}],'threads':[{"
          "'samples':{'stack':[0]},'stackTable':{'frame':[0],'prefix':[null]},"
          "'frameTable':{'func':[0],'address':[%s]},'funcTable':{'name':[0],'resource':[0]},"
          "'resourceTable':{'name':[1],'lib':[0]},'stringArray':['0x1','spin']}]}",
          cg_test_scratch ("spin"), is_same_build ? "0123456789abcdef" : "ffff", address);
      g_autoptr (CgAnalysis) analysis = analyse_event (write_json ("samply.json", text), "samples");

      assert_figures (analysis, is_same_build ? "spin" : "0x1", 1, 1, CG_COST_UNKNOWN);
      g_assert_cmpuint (cg_profile_count_warnings (analysis->profile), ==, !is_same_build);
    }
}

int
main (int argc, char **argv)
{
  cg_test_init (&argc, &argv);
  g_test_add_func ("/python/as-pstats", test_python);
  g_test_add_func ("/python/damage", test_python_damage);
  g_test_add_func ("/java/as-jfr-print", test_java);
  g_test_add_func ("/java/chunks-with-other-types", test_java_chunks);
  g_test_add_func ("/gprof/layouts", test_gprof);
  g_test_add_func ("/firefox/layouts", test_firefox_layouts);
  g_test_add_func ("/firefox/samply-addresses", test_samply_addresses);
  return g_test_run ();
}
