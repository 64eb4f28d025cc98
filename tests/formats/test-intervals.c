/* Pairing and nesting, for every format that has intervals, and what else a trace holds. */

#include "cg-reading-test.h"

#define N_NAMES 5

#define X(name, start, duration)                                                                   \
  "{'ph':'X','name':'" name "','ts':" #start ",'dur':" #duration "},\n"
#define MARK(phase, name, time, rest) "{'ph':'" phase "','name':'" name "','ts':" #time rest "},\n"
#define B(name, time) MARK ("B", name, time, "")
#define E(name, time) MARK ("E", name, time, "")

static void
test_ends (void)
{
  /* An end without a start, with a name and without. */
  assert_json ("[" B ("a", 0) E ("b", 5) E ("a", 10) E ("", 11), "a 10/10 !2 !4");
  /* Ends at one time may come in any order. */
  assert_json ("[" B ("a", 0) B ("b", 2) E ("a", 10) E ("b", 10), "a 2/10, b 8/8");
  /* Crossing pairs keep their durations, however little they overlap or stick out. */
  assert_json ("[" B ("a", 0) B ("b", 1) E ("a", 100) E ("b", 102), "a 100/100, b 101/101 !2");
  /* Their ids pair ends that have no name. */
  assert_json ("[" MARK ("B", "a", 0, ",'id':1") MARK ("B", "b", 20, ",'id':2")
                   MARK ("E", "", 50, ",'id':1") MARK ("E", "", 200, ",'id':2"),
               "a 50/50, b 180/180 !2");
  /* What never ends stays inside the event that it starts in. */
  assert_json ("[" X ("a", 0, 10) B ("b", 4) X ("c", 20, 5), "a 4/10, b 6/6, c 5/5 !2");
  /* Marks alone say how they nest, even where no time passes. */
  assert_json ("[" B ("a", 0) E ("a", 0) B ("b", 0) E ("b", 5), "a 0/0, b 5/5");
  /* Both marks are written when the interval ends. */
  assert_json ("[" B ("f", 0) E ("f", 2) B ("g", 2) E ("g", 3) B ("h", 0) E ("h", 9),
               "f 2/2, g 1/1, h 6/9");
  assert_json ("[" MARK ("S", "a", 0, ",'id':1") MARK ("S", "b", 10, ",'id':1")
                   MARK ("F", "a", 30, ",'id':1") MARK ("F", "b", 35, ",'id':1"),
               "a 30/30, b 25/25");
}

static void
test_overlaps (void)
{
  assert_json ("[" X ("a", 0, 100) X ("b", 50, 52), "a 50/100, b 50/50 !2");
  /* A sibling moves later with its children, or earlier if there is no room. */
  assert_json ("[" X ("p", 0, 700) X ("a", 10, 90) X ("b", 98, 500) X ("c", 98, 499)
                   X ("d", 598, 1),
               "a 90/90, b 1/500, c 499/499, d 1/1, p 109/700 !3");
  assert_json ("[" X ("p", 0, 600) X ("a", 10, 90) X ("b", 98, 502),
               "a 90/90, b 502/502, p 8/600 !3");
  assert_json ("[" X ("p", 0, 600) X ("a", 0, 100) X ("b", 98, 502),
               "a 100/100, b 500/500, p 0/600 !3 !3");
  /* Nothing says which of two equal spans is the parent. */
  assert_json ("[" X ("a", 0, 5) X ("b", 0, 5), "a 0/5, b 5/5 !2");
  assert_json ("[" X ("c", 11, 1) X ("d", 10, 5) X ("a", 0, 5) X ("b", 0, 5),
               "a 5/5, b 0/5, c 1/1, d 4/5");
}

static void
test_many_repairs (void)
{
  g_autoptr (GString) text = g_string_new ("[" X ("a", 0, 1));
  g_autoptr (CgDocument) document = NULL;
  const CgWarning *warnings;
  guint n_warnings;

  for (guint i = 0; i < 500; i++)
    g_string_append (text, E ("b", 1));
  assert_json (text->str, "a 1/1 !2 !3 !4 !5 !6 !7");
  document = cg_test_load (cg_test_scratch ("x"));
  warnings = cg_profile_get_warnings (document->profile, &n_warnings);
  assert_contains (warnings[n_warnings - 1].message, "494 more");
}

typedef enum
{
  PARENTS_FIRST,
  CHILDREN_FIRST,
  MARKS,
  ASYNCHRONOUS,
  SPEEDSCOPE,
  N_SPELLINGS,
} Spelling;

typedef struct
{
  GRand *random;
  GString *texts[N_SPELLINGS];
  gint64 self[N_NAMES];
  gint64 inclusive[N_NAMES];
  guint n_open[N_NAMES];
} Run;

static void
write_mark (Run *run, gboolean is_start, int name, gint64 time)
{
  g_string_append_printf (run->texts[MARKS], "{'ph':'%c','name':'%c','ts':%" G_GINT64_FORMAT "},",
                          is_start ? 'B' : 'E', 'a' + name, time);
  g_string_append_printf (run->texts[ASYNCHRONOUS],
                          "{'ph':'%c','id':7,'name':'%c','ts':%" G_GINT64_FORMAT "},",
                          is_start ? 'b' : 'e', 'a' + name, time);
  g_string_append_printf (run->texts[SPEEDSCOPE],
                          "{'type':'%c','frame':%d,'at':%" G_GINT64_FORMAT "},",
                          is_start ? 'O' : 'C', name, time);
}

/* Writes a call with all that it calls, and counts its costs by brute force. It nests five deep. */
static void /* NOLINTNEXTLINE(misc-no-recursion) */
call (Run *run, gint64 start, gint64 end, guint depth)
{
  const int name = g_rand_int_range (run->random, 0, N_NAMES);
  g_autofree char *event = g_strdup_printf ("{'ph':'X','name':'%c','ts':%" G_GINT64_FORMAT
                                            ",'dur':%" G_GINT64_FORMAT "},",
                                            'a' + name, start, end - start);

  g_string_append (run->texts[PARENTS_FIRST], event);
  write_mark (run, TRUE, name, start);
  run->self[name] += end - start;
  run->inclusive[name] += run->n_open[name]++ == 0 ? end - start : 0;
  /* The root has a shorter child, which shows the order of the file. Others may be filled whole. */
  for (gint64 now = start + (depth == 0); depth < 5 && now < end;)
    {
      const gint64 later = now + g_rand_int_range (run->random, 1, 30);
      const gint64 until = MIN (later, end);

      if (depth == 0 || g_rand_boolean (run->random))
        {
          run->self[name] -= until - now;
          call (run, now, until, depth + 1);
        }
      now = until;
    }
  run->n_open[name]--;
  write_mark (run, FALSE, name, end);
  g_string_append (run->texts[CHILDREN_FIRST], event);
}

static void
test_spellings_agree (void)
{
  for (guint32 seed = 0; seed < 30; seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_autoptr (GString) expected = g_string_new (NULL);
      const gint64 start = seed % 2 == 0 ? 0 : G_GINT64_CONSTANT (1700000000000000000);
      Run run = { .random = random };

      for (Spelling i = 0; i < N_SPELLINGS; i++)
        run.texts[i] = g_string_new (
            i != SPEEDSCOPE
                ? "["
                : "{'shared':{'frames':[{'name':'a'},{'name':'b'},{'name':'c'},{'name':'d'},"
                  "{'name':'e'}]},'profiles':[{'unit':'microseconds','events':[");
      call (&run, start, start + 400, 0);
      for (int i = 0; i < N_NAMES; i++)
        g_string_append_printf (expected, "%s%c %" G_GINT64_FORMAT "/%" G_GINT64_FORMAT,
                                i > 0 ? ", " : "", 'a' + i, run.self[i], run.inclusive[i]);
      for (Spelling i = 0; i < N_SPELLINGS; i++)
        {
          g_autoptr (GString) text = g_string_truncate (run.texts[i], run.texts[i]->len - 1);
          g_autoptr (CgAnalysis) analysis = cg_test_analyse (
              write_json (g_string_append (text, i != SPEEDSCOPE ? "]" : "]}]}")->str), NULL);
          g_autofree char *figures = describe_figures (analysis, 1000);

          g_assert_cmpstr (figures, ==, expected->str);
        }
    }
}

static CgCost
get_total (const char *path, CgTime from, CgTime to)
{
  g_autoptr (CgViewState) state = cg_view_state_new ();
  g_autoptr (CgAnalysis) analysis = NULL;

  state->range = (CgRange){ from, to };
  analysis = cg_test_analyse (path, state);
  return analysis->figures->total;
}

/* However intervals cross, each counts once, no self time is negative, and no time is lost. */
static void
test_any_crossing (void)
{
  for (guint32 seed = 0; seed < 60; seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_autoptr (GString) text = g_string_new ("[");
      g_autoptr (CgAnalysis) whole = NULL;
      const char *phases = seed % 3 == 0 ? "be" : "XXBE";
      const char *path;
      CgCost n_starts = 0, n_calls = 0;

      for (guint i = 0; i < 40; i++)
        {
          const char phase = phases[g_rand_int_range (random, 0, (int) strlen (phases))];
          const int id = g_rand_int_range (random, 0, 4), time = g_rand_int_range (random, 0, 200);

          n_starts += g_ascii_tolower (phase) != 'e';
          g_string_append_printf (text, "{'ph':'%c','name':'f%u','id':%d,'ts':%d,'dur':%d},", phase,
                                  i % 3, id, time, g_rand_int_range (random, 0, 60));
        }
      whole = cg_test_analyse (path = write_json (text->str), NULL);
      for (CgId node = 0; node < cg_symbols_count_functions (whole->graph->symbols); node++)
        {
          g_assert_cmpint (whole->figures->self[node], >=, 0);
          n_calls += whole->figures->called[node];
        }
      g_assert_cmpint (n_calls, ==, n_starts);
      g_assert_cmpint (get_total (path, 0, 90000) + get_total (path, 90000, 900000), ==,
                       whole->figures->total);
    }
}

static void
assert_in_range (const char *path, const char *from, const char *to, const char *row)
{
  g_autofree char *csv = run_cli (0, "report", "--csv", "--from", from, "--to", to, path);

  assert_contains (csv, row);
}

static void
test_times (void)
{
  assert_in_range (
      write_json ("{'nodes':[{'id':1,'callFrame':{'functionName':'f'}}],'startTime':500,"
                  "'samples':[1,1,1,1],'timeDeltas':[10,20,30,40]}"),
      "0.00002", "0.00006", "30000,30000");
  assert_in_range (write_json ("{'shared':{'frames':[{'name':'f'}]},'profiles':[{'unit':'seconds',"
                               "'startValue':7,'samples':[[0],[],[0],[0]],'weights':[1,2,4,8]}]}"),
                   "2", "7", "4000000000,4000000000");
  assert_in_range (
      cg_test_write ("x", "a 1 5.000000: 3 cycles: 10 f (/a)\na 1 6.500000: 40 cycles: 10 f (/a)\n"
                          "a 1 7.000000: 500 cycles: 10 f (/a)\n"),
      "1", "2", "40,40");
}

static void
test_moments_and_arguments (void)
{
  g_autoptr (CgDocument) document = cg_test_load (
      write_json ("[{'ph':'M','name':'process_name','pid':4,'args':{'name':'game'}},"
                  "{'ph':'B','name':'load','pid':4,'tid':1,'ts':0,'args':{'dims':[[1,2],{'a':null}]"
                  ",'data':{'url':'x\\ny'}}},"
                  "{'ph':'E','pid':4,'tid':1,'ts':9,'args':{'ok':true}},"
                  "{'ph':'i','name':'click','pid':4,'tid':1,'ts':3,'args':{'x':5}},"
                  "{'ph':'C','name':'heap','pid':4,'ts':4,'args':{'used':1.5,'note':'none'}}]"));
  CgPart *part = cg_profile_get_part (document->profile, 0);
  const CgMoments *instants = cg_profile_get_moments (document->profile, 0);
  const CgMoments *counter = cg_profile_get_moments (document->profile, 1);

  g_assert_cmpstr (cg_part_get_process (part), ==, "game (4)");
  g_assert_cmpstr (cg_series_get_arguments (cg_part_get_records (part)->series.items[0], 0), ==,
                   "dims: [[1, 2], {a: null}]\nurl: x y\nok: true");
  g_assert_cmpuint (cg_profile_count_moments (document->profile), ==, 2);
  g_assert_cmpstr (cg_texts_get (&instants->texts, instants->labels.items[0]), ==, "click\nx: 5");
  g_assert_cmpstr (counter->name, ==, "heap: used");
  g_assert_cmpfloat (counter->values.items[0], ==, 1.5);
}

static void
test_samples_in_traces (void)
{
  const char *path =
      write_json ("{'stackFrames':{'7':{'name':'f'},'8':{'name':'g','parent':7},'9':{'name':'loop',"
                  "'parent':9}},"
                  "'traceEvents':[{'ph':'P','tid':1,'ts':1,'sf':8}],\n"
                  "'samples':[{'tid':1,'ts':2,'sf':'7','weight':30},\n{'tid':1,'ts':3,'sf':9}]}");
  g_autofree char *weights = run_cli (0, "report", "--csv", "--event=weight", path);

  assert_read (path, 1, "f 1/2, g 1/1 !3 damaged");
  assert_contains (weights, "30000,31000");
}

static void
test_speedscope (void)
{
  assert_json (
      "{'shared':{'frames':[{'name':'f','file':'a','line':1,'col':2},{'name':'f','file':'a','line':"
      "1,'col':9},"
      "{'name':'f','file':'b','line':4}]},'profiles':[{'unit':'us','samples':[[0],[1],[2],\n[0]],"
      "'weights':[1,2,4,null]}]}",
      "f (line:1:2) 1/1, f (line:1:9) 2/2, f 4/4 !2 damaged");
}

int
main (int argc, char **argv)
{
  cg_test_init (&argc, &argv);
  g_test_add_func ("/intervals/ends", test_ends);
  g_test_add_func ("/intervals/overlaps", test_overlaps);
  g_test_add_func ("/intervals/many-repairs", test_many_repairs);
  g_test_add_func ("/intervals/spellings-agree", test_spellings_agree);
  g_test_add_func ("/intervals/any-crossing", test_any_crossing);
  g_test_add_func ("/intervals/times", test_times);
  g_test_add_func ("/intervals/moments-and-arguments", test_moments_and_arguments);
  g_test_add_func ("/intervals/samples-in-traces", test_samples_in_traces);
  g_test_add_func ("/intervals/speedscope", test_speedscope);
  return g_test_run ();
}
