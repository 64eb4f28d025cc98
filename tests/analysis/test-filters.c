/* What each filter makes of stacks and of call graphs. */

#include "analysis/costs/cg-site-costs.h"
#include "model/cg-builder.h"
#include "support/cg-test.h"

#define UNKNOWN CG_COST_UNKNOWN
#define LIBC "/usr/lib/libc.so.6"

/* A thread's way from the C library to the user's code, out to qsort() and back. */
#define THREAD_GRAPH                                                                               \
  "events: Ir\nob=" LIBC "\nfn=clone3\n1 1\ncfn=start_thread\ncalls=1 1\n1 132\n"                  \
  "fn=start_thread\n1 2\ncob=/home/ada/demo\ncfn=worker\ncalls=1 1\n1 130\n"                       \
  "fn=qsort\n1 20\ncob=/home/ada/demo\ncfn=compare\ncalls=9 1\n1 100\n"                            \
  "ob=/home/ada/demo\nfn=worker\n1 10\ncob=" LIBC "\ncfn=qsort\ncalls=2 1\n1 120\n"                \
  "fn=compare\n1 100\n"

static CgAnalysis *
switch_on (CgProfile *profile, CgFilterKind kind)
{
  g_autoptr (CgViewState) state = cg_view_state_new ();

  cg_filters_switch (&state->filters, kind, TRUE);
  return cg_analysis_new (profile, state, NULL, NULL, NULL);
}

static CgAnalysis *
filter_text (const char *text, CgFilterKind kind, const char *pattern)
{
  g_autoptr (CgViewState) state = cg_view_state_new ();

  cg_filters_add_pattern (&state->filters, kind, pattern);
  return cg_test_analyse (cg_test_write ("profile", text), state);
}

static void
add_target (CgViewState *state, CgFilterKind kind, const char *name)
{
  g_autoptr (CgTarget) target =
      cg_target_new (&(CgTarget){ .kind = CG_TARGET_FUNCTION, .function.name = name });

  cg_filters_add (&state->filters, kind, target);
}

static gboolean
is_listed (const CgAnalysis *analysis, const char *name)
{
  const CgId node = cg_test_find (analysis, name);

  return node != CG_NONE && (analysis->figures->node_flags[node] & CG_NODE_ACTIVE);
}

static CgId
intern (CgBuilder *builder, const char *text)
{
  return cg_symbols_intern (cg_builder_get_symbols (builder), text, strlen (text));
}

/* clone3 > start_thread > worker, which has step() inlined at line 5. That calls qsort() at line 7
 * of step.h, which calls compare(). */
static CgProfile *
make_thread (void)
{
  static const struct
  {
    CgId parent;
    const char *name, *file;
    guint32 line;
    CgContextKind kind;
    guint64 address;
    CgCost cost;
  } rows[] = {
    { CG_NONE, "clone3", "", 0, CG_CONTEXT_FRAME, 0, 1 },
    { 0, "start_thread", "clone3.S", 81, CG_CONTEXT_FRAME, 0x10, 2 },
    { 1, "worker", "thread.c", 442, CG_CONTEXT_FRAME, 0x20, 0 },
    { 2, "step", "demo.c", 5, CG_CONTEXT_INLINED, 0, 0 },
    { 3, "step", "step.h", 6, CG_CONTEXT_STATEMENT, 0x30, 10 },
    { 3, "qsort", "step.h", 7, CG_CONTEXT_FRAME, 0x40, 0 },
    { 5, "qsort", "msort.c", 99, CG_CONTEXT_STATEMENT, 0x50, 20 },
    { 5, "compare", "msort.c", 100, CG_CONTEXT_FRAME, 0x60, 100 },
  };
  g_autoptr (CgBuilder) builder = cg_builder_new ();

  cg_builder_set_format (builder, "made-up");
  cg_builder_begin_part (builder, &(CgId){ cg_builder_add_event (builder, "cycles") }, 1);
  for (gsize i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      const gboolean is_libc = i < 2 || g_str_equal (rows[i].name, "qsort");
      const CgId name = intern (builder, rows[i].name);
      const CgId object = intern (builder, is_libc ? LIBC : "/home/ada/demo");
      const CgContext context = { rows[i].parent,
                                  cg_symbols_add_function (cg_builder_get_symbols (builder), name,
                                                           CG_EMPTY_STRING, object),
                                  intern (builder, rows[i].file),
                                  rows[i].line,
                                  rows[i].kind,
                                  rows[i].address };

      cg_builder_add_context_cost (builder, cg_builder_add_context (builder, &context),
                                   cg_context_is_call (&context) ? 1 : 0, &rows[i].cost);
    }
  return cg_builder_finish (builder, NULL);
}

static CgCost
sum_site (const CgAnalysis *analysis, const char *function, CgSiteKind kind, guint32 line,
          guint64 address)
{
  g_autoptr (CgSiteCosts) sites =
      cg_site_costs_new (analysis, cg_test_find (analysis, function), CG_BY_ADDRESS);
  CgCost sum = 0;

  for (gsize i = 0; i < sites->rows.length; i++)
    if (sites->rows.items[i].kind == kind && sites->rows.items[i].position.line == line
        && sites->rows.items[i].position.address == address)
      sum += sites->rows.items[i].cost;
  return sum;
}

static void
test_my_code_stacks (void)
{
  g_autoptr (CgProfile) profile = make_thread ();
  g_autoptr (CgAnalysis) mine = switch_on (profile, CG_FILTER_MY_CODE);

  g_assert_false (mine->estimated);
  g_assert_cmpint (mine->figures->total, ==, 133);
  assert_figures (mine, "worker", 0, 130, 1);
  assert_figures (mine, "step", 30, 130, 1);
  assert_figures (mine, "compare", 100, 100, 1);
  assert_figures (mine, "clone3", 1, 1, 1);
  g_assert_false (is_listed (mine, "qsort"));
  g_assert_cmpint (sum_site (mine, "step", CG_SITE_COST, 7, 0x40), ==, 20);
  g_assert_cmpint (sum_site (mine, "step", CG_SITE_CALL, 7, 0x40), ==, 100);
}

static void
test_my_code_graph (void)
{
  g_autoptr (CgDocument) document = cg_test_load (cg_test_write ("graph", THREAD_GRAPH));
  g_autoptr (CgAnalysis) mine = switch_on (document->profile, CG_FILTER_MY_CODE);
  g_autoptr (CgViewState) state = cg_view_state_copy (mine->state);
  g_autoptr (CgAnalysis) marked = NULL;

  g_assert_true (mine->estimated);
  g_assert_cmpint (mine->figures->total, ==, 133);
  assert_figures (mine, "worker", 30, 130, 0);
  assert_figures (mine, "compare", 100, 100, 9);
  assert_figures (mine, "clone3", 1, 1, 0);
  g_assert_false (is_listed (mine, "qsort"));

  g_strfreev (state->not_mine);
  state->not_mine = g_strsplit ("compare", ",", 0);
  marked = cg_analysis_new (document->profile, state, mine, NULL, NULL);
  assert_figures (marked, "worker", 130, 130, 0);
}

static void
test_fold_inlined (void)
{
  g_autoptr (CgProfile) profile = make_thread ();
  g_autoptr (CgAnalysis) folded = switch_on (profile, CG_FILTER_FOLD_INLINED);

  g_assert_false (is_listed (folded, "step"));
  assert_figures (folded, "worker", 10, 130, 1);
  assert_figures (folded, "qsort", 20, 120, 1);
  g_assert_cmpint (sum_site (folded, "worker", CG_SITE_COST, 6, 0x30), ==, 10);
  g_assert_cmpint (sum_site (folded, "worker", CG_SITE_CALL, 7, 0x40), ==, 120);
}

static void
test_patterns (void)
{
  static const char stacks[] =
      "main;parse;std::sort;less 5\nmain;parse;std::sort 20\nmain;parse 1\n"
      "main;_ZSt4swapv 7\nmain;mystd::x 3\n";
  g_autoptr (CgAnalysis) folded = filter_text (stacks, CG_FILTER_FOLD_PATTERN, "std::*");
  g_autoptr (CgAnalysis) hidden = filter_text (stacks, CG_FILTER_HIDE_PATTERN, "sort");
  g_autoptr (CgAnalysis) by_object =
      filter_text (THREAD_GRAPH, CG_FILTER_FOLD_PATTERN, "*/libc.so.?");
  g_autoptr (CgAnalysis) cut = filter_text (THREAD_GRAPH, CG_FILTER_HIDE_PATTERN, "compare");

  assert_figures (folded, "parse", 21, 26, UNKNOWN);
  assert_figures (folded, "main", 7, 36, UNKNOWN);
  g_assert_true (is_listed (folded, "mystd::x"));
  g_assert_cmpint (hidden->figures->total, ==, 11);
  g_assert_false (is_listed (hidden, "less"));
  assert_figures (by_object, "clone3", 3, 133, 0);
  assert_figures (by_object, "worker", 30, 130, 1);
  g_assert_cmpint (cut->figures->total, ==, 33);
  assert_figures (cut, "worker", 10, 30, 1);
}

static void
test_several_focuses (void)
{
  static const char *const profiles[] = {
    "main;a;b 10\nmain;a 1\nmain;b 30\n",
    "events: Ir\nfn=main\ncfn=a\ncalls=1 1\n1 11\ncfn=b\ncalls=1 1\n1 30\n"
    "fn=a\n1 1\ncfn=b\ncalls=1 1\n1 10\nfn=b\n1 40\n",
  };

  for (gsize i = 0; i < 2 * G_N_ELEMENTS (profiles); i++)
    {
      g_autoptr (CgViewState) state = cg_view_state_new ();
      g_autoptr (CgAnalysis) analysis = NULL;

      add_target (state, CG_FILTER_FOCUS, i % 2 ? "a" : "b");
      add_target (state, CG_FILTER_FOCUS, i % 2 ? "b" : "a");
      analysis = cg_test_analyse (cg_test_write ("profile", profiles[i / 2]), state);
      g_assert_cmpint (analysis->figures->total, ==, 10);
      g_assert_false (is_listed (analysis, "a"));
    }
}

/* Callers and callees of a hub, each weighing its number. */
static void
test_hub (void)
{
  const gint64 n = 3000, sum = n * (n + 1) / 2;
  g_autoptr (GString) text = g_string_new ("events: Ir\nfn=hub\n1 0\n");
  g_autoptr (CgAnalysis) folded = NULL;

  for (long i = 1; i <= n; i++)
    g_string_append_printf (
        text,
        "fn=c%ld\ncfn=hub\ncalls=1 1\n1 %ld\nfn=hub\ncfn=d%ld\ncalls=5 1\n1 %ld\nfn=d%ld\n1 %ld\n",
        i, i * n, i, i * n, i, i * n);
  folded = filter_text (text->str, CG_FILTER_FOLD_PATTERN, "hub");
  g_assert_cmpint (folded->figures->total, ==, sum * n);
  g_assert_cmpuint (folded->graph->n_calls, <, n * n / 20);
  g_assert_false (is_listed (folded, "hub"));
  for (long i = 1; i <= n; i += 97)
    {
      g_autofree char *caller = g_strdup_printf ("c%ld", i);
      g_autofree char *callee = g_strdup_printf ("d%ld", i);

      assert_figures (folded, callee, i * n, i * n, 5);
      g_assert_cmpint (ABS (folded->figures->inclusive[cg_test_find (folded, caller)] - i * n), <=,
                       12);
    }
}

static void
test_timers (void)
{
  g_autoptr (CgViewState) state = cg_view_state_new ();
  g_autoptr (CgAnalysis) analysis = NULL;
  g_autoptr (GString) report =
      g_string_new ("*** PLearn::Profiler Wall Report ***\nTicks per second : 100\n");

  for (int i = 0; i < 3; i++)
    g_string_append_printf (report,
                            "\nFor %s :\nFrequency of occurence = 1\nWall duration (ticks) = %d\n",
                            (const char *[]){ "Prog", "training", "load" }[i], 57 - 17 * i);
  add_target (state, CG_FILTER_FOLD, "training");
  analysis = cg_test_analyse (cg_test_write ("log", report->str), state);
  g_assert_cmpint (analysis->figures->total, ==, 570000000);
  assert_figures (analysis, "Prog", UNKNOWN, 570000000, 1);
  g_assert_false (is_listed (analysis, "training"));
}

static void
test_range (void)
{
  g_autoptr (CgViewState) state = cg_view_state_new ();
  g_autoptr (CgAnalysis) analysis = NULL;
  const char *trace = cg_test_write (
      "trace.json", "[{\"ph\":\"X\",\"name\":\"main\",\"pid\":1,\"tid\":1,\"ts\":0,\"dur\":100},"
                    "{\"ph\":\"X\",\"name\":\"wrap\",\"pid\":1,\"tid\":1,\"ts\":10,\"dur\":80},"
                    "{\"ph\":\"X\",\"name\":\"work\",\"pid\":1,\"tid\":1,\"ts\":40,\"dur\":30}]");
  g_autoptr (CgDocument) alone = cg_test_load (trace);
  g_autoptr (GFile) saved = g_file_new_for_path (cg_test_save ("trace.callgaze", alone));
  g_autoptr (CgDocument) twice = cg_load ((GFile *[]){ saved, saved }, 2, NULL, NULL);

  add_target (state, CG_FILTER_FOLD, "wrap");
  state->range = (CgRange){ 0, 50000 };
  analysis = cg_analysis_new (twice->profile, state, NULL, NULL, NULL);
  assert_figures (analysis, "main", 80000, 100000, 2);
  assert_figures (analysis, "work", 20000, 20000, 2);
}

int
main (int argc, char **argv)
{
  cg_test_init (&argc, &argv);
  g_test_add_func ("/filters/my-code/stacks", test_my_code_stacks);
  g_test_add_func ("/filters/my-code/graph", test_my_code_graph);
  g_test_add_func ("/filters/fold-inlined", test_fold_inlined);
  g_test_add_func ("/filters/patterns", test_patterns);
  g_test_add_func ("/filters/several-focuses", test_several_focuses);
  g_test_add_func ("/filters/hub", test_hub);
  g_test_add_func ("/filters/timers", test_timers);
  g_test_add_func ("/filters/range", test_range);
  return g_test_run ();
}
