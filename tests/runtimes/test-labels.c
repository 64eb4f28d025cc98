/* pprof's labels, and the details of clang's traces, as filters. */

#include "analysis/filters/cg-labels.h"
#include "support/cg-test.h"

static CgAnalysis *
analyse_with_labels (const char *path, const char *first, const char *second)
{
  g_autoptr (CgViewState) state = cg_view_state_new ();

  cg_filters_add_pattern (&state->filters, CG_FILTER_LABEL, first);
  if (second != NULL)
    cg_filters_add_pattern (&state->filters, CG_FILTER_LABEL, second);
  return cg_test_analyse (path, state);
}

/* The shares are those of "go tool pprof -tags". */
static void
check_labels (const char *path)
{
  g_autoptr (CgAnalysis) whole = cg_test_analyse (path, NULL);
  g_autoptr (CgLabelSplit) split =
      cg_label_split_new (whole->profile, whole->figures->parts, whole->figures->event);
  const CgLabelCost *rows = (const CgLabelCost *) split->rows->data;
  g_autoptr (CgAnalysis) list = analyse_with_labels (path, rows[0].label, NULL);
  g_autoptr (CgAnalysis) both = analyse_with_labels (path, rows[0].label, rows[1].label);
  g_autoptr (CgAnalysis) none = analyse_with_labels (path, rows[0].label, "other=key");

  g_assert_cmpuint (split->rows->len, ==, 2);
  g_assert_true (g_str_has_suffix (rows[0].label, "=/list"));
  g_assert_true (g_str_has_suffix (rows[1].label, "=/export"));
  g_assert_cmpfloat_with_epsilon ((double) rows[0].cost / (rows[0].cost + rows[1].cost), 0.72,
                                  0.01);
  g_assert_cmpint (split->total, ==, whole->figures->total);
  g_assert_cmpint (list->figures->total, ==, rows[0].cost);
  g_assert_cmpint (both->figures->total, ==, rows[0].cost + rows[1].cost);
  g_assert_cmpint (none->figures->total, ==, 0);
}

static void
test_labels (void)
{
  const char *path = cg_test_source ("tests/findings/go-before.pprof");
  g_autoptr (CgDocument) document = cg_test_load (path);
  g_autofree char *found = run_cli (0, "report", "--label=endpoint=/list", path);
  g_autofree char *missing = run_cli (2, "report", "--label=endpoint=/lis", path);

  assert_contains (found, "endpoint=/list");
  assert_contains (missing, "no label “endpoint=/lis”");
  check_labels (path);
  check_labels (cg_test_save ("saved.callgaze", document));
}

static void
test_details (void)
{
  const char *path = cg_test_write (
      "trace.json",
      "[{\"ph\":\"X\",\"name\":\"Frontend\",\"ts\":0,\"dur\":100},"
      "{\"ph\":\"X\",\"name\":\"Source\",\"ts\":10,\"dur\":50,\"args\":{\"detail\":\"regex\"}},"
      "{\"ph\":\"X\",\"name\":\"Source\",\"ts\":20,\"dur\":10,\"args\":{\"detail\":\"map\"}},"
      "{\"ph\":\"X\",\"name\":\"Source\",\"ts\":70,\"dur\":5,\"args\":{\"detail\":\"map\"}}]");
  g_autoptr (CgViewState) state = cg_view_state_new ();
  g_autoptr (CgAnalysis) plain = cg_test_analyse (path, state);
  g_autoptr (CgAnalysis) split = NULL;
  g_autoptr (CgAnalysis) late = NULL;

  assert_figures (plain, "Source", 55000, 55000, 3);
  g_assert_cmpuint (plain->ranking->rows.length, ==, 2);

  cg_filters_switch (&state->filters, CG_FILTER_SPLIT_DETAILS, TRUE);
  split = cg_test_analyse (path, state);
  assert_figures (split, "regex", 40000, 50000, 1);
  assert_figures (split, "map", 15000, 15000, 2);
  assert_figures (split, "Frontend", 45000, 100000, 1);
  g_assert_cmpuint (split->ranking->rows.length, ==, 3);

  state->range = (CgRange){ 65000, 100000 };
  late = cg_test_analyse (path, state);
  assert_figures (late, "map", 5000, 5000, 1);
}

int
main (int argc, char **argv)
{
  cg_test_init (&argc, &argv);
  g_test_add_func ("/labels/pprof", test_labels);
  g_test_add_func ("/labels/details", test_details);
  return g_test_run ();
}
