/* The findings about memory, on fresh recordings and on samples. */
#include "analysis/costs/cg-site-costs.h"
#include "memory/cg-heap-test.h"
#include "present/cg-finding-text.h"

/* "KIND: TEXT" for each finding, a line each. */
static char *
describe (const char *path)
{
  g_autoptr (CgAnalysis) analysis = cg_test_analyse (path, NULL);
  g_autoptr (CgFindings) findings = cg_findings_new (analysis, NULL);
  GString *all = g_string_new (NULL);

  for (gsize i = 0; i < findings->list.length; i++)
    {
      g_autofree char *text = cg_finding_dup_text (findings, &findings->list.items[i]);

      g_string_append_printf (all, "%s: %s\n", cg_finding_kind_names[findings->list.items[i].kind],
                              text);
    }
  return g_string_free (all, FALSE);
}

/* With only the user's code, all of the function's cost is its own, at one line. */
static void
assert_at_line (const char *path, const char *function, guint32 line, CgCost least)
{
  g_autoptr (CgViewState) state = cg_view_state_new ();
  g_autoptr (CgAnalysis) analysis = NULL;
  g_autoptr (CgSiteCosts) sites = NULL;
  double found = 0;

  cg_filters_add (&state->filters, CG_FILTER_MY_CODE, NULL);
  analysis = cg_test_analyse (path, state);
  sites = cg_site_costs_new (analysis, cg_test_find (analysis, function), CG_BY_LINE);
  for (gsize i = 0; i < sites->rows.length; i++)
    if (sites->rows.items[i].kind == CG_SITE_COST && sites->rows.items[i].position.line == line)
      found += sites->rows.items[i].weight;
  g_assert_cmpfloat (found, >=, (double) least);
}

static void
check_containers (const char *path)
{
  assert_at_line (path, "build_table", 29, 2400000);
  assert_at_line (path, "remember", 23, 1100000);
}

static void
test_heaptrack (void)
{
  const char *path = record_with_heaptrack ();
  g_autofree char *text = describe (path);

  g_assert_true (g_str_has_prefix (text, "peak: build_table holds 64% of the peak."));
  assert_contains (text, "through std::vector. See server.cpp:29.");
  assert_contains (text, "leak: open_session leaks 60.0 kB.");
  assert_contains (text, "temporary: format_reply makes 3000 temporary");
  /* The buffer of printf() is no leak. */
  g_assert_null (strstr (text, "main leaks"));
  check_containers (path);
}

static void
test_massif (void)
{
  const char *path = record_with_valgrind ("massif", "--time-unit=B");
  g_autofree char *text = describe (path);

  assert_contains (text, "peak: build_table holds");
  assert_contains (text, "growth: remember grows steadily");
  assert_contains (strstr (text, "growth:"), "std::string. See server.cpp:23.");
  g_assert_null (strstr (text, "build_table grows"));
  check_containers (path);
}

static void
test_dhat (void)
{
  const char *path = record_with_valgrind ("dhat", "--mode=heap");
  g_autofree char *text = describe (path);

  assert_contains (text, "unread: build_table allocates memory that is written but never read.");
  assert_contains (text, "leak: open_session leaks 60.0 kB.");
  g_assert_null (strstr (text, "unread: remember"));
  check_containers (path);
}

/* @ticks has a letter for each 10 ms: "+" and "-" for a block, and "." for other activity. */
static gboolean
grows (const char *ticks)
{
  g_autoptr (GString) log = g_string_new (
      "v 10400 3\nX ./a\ns 1 f\ns 1 g\ni 1 0 1\ni 2 0 2\nt 1 0\nt 2 0\na 100 1\na 1 2\n");
  g_autofree char *text = NULL;

  for (guint i = 0; ticks[i] != '\0'; i++)
    g_string_append_printf (log, "c %x\n%s", 10 * i,
                            ticks[i] == '+'   ? "+ 0\n"
                            : ticks[i] == '-' ? "- 0\n"
                            : ticks[i] == '.' ? "+ 1\n- 1\n"
                                              : "");
  text = describe (cg_test_write ("x", log->str));
  return strstr (text, "growth: f grows steadily") != NULL;
}

static void
test_growth (void)
{
  g_assert_true (grows ("++++++++++++++++++++"));
  g_assert_true (grows ("+.+.+.+.+.+.+.+.+.+.+.+.------------"));
  g_assert_true (grows ("++++++++                     ++++++"));
  g_assert_false (grows ("++++++++...................."));
  g_assert_false (grows ("++++++++                    "));
  g_assert_false (grows ("....................++++++++"));
  g_assert_false (grows ("++++----++++----+++++-----++++++"));
}

static void
test_go (void)
{
  const char *path = cg_test_source ("tests/memory/go-heap.pprof");
  g_autofree char *text = describe (path);
  g_autofree char *json = run_cli (0, "report", "--json", path);
  g_autofree char *both = run_cli (0, "report", "--json", path, path);
  g_autoptr (JsonObject) report = cg_test_parse (json);
  g_autoptr (JsonObject) sum = cg_test_parse (both);
  JsonObject *event = json_object_get_object_member (report, "event");

  assert_contains (text, "peak: main.fillCache holds");
  assert_contains (text, "temporary: main.render makes");
  g_assert_cmpstr (json_object_get_string_member (event, "name"), ==, "inuse_space");
  g_assert_cmpstr (json_object_get_string_member (event, "kind"), ==, "level");
  g_assert_cmpint (
      json_object_get_int_member (json_object_get_object_member (sum, "event"), "total"), ==,
      2 * json_object_get_int_member (event, "total"));
  assert_contains (both, "is added to that in the files before it");
}

int
main (int argc, char **argv)
{
  cg_test_init (&argc, &argv);
  g_test_add_func ("/heap-findings/heaptrack", test_heaptrack);
  g_test_add_func ("/heap-findings/massif", test_massif);
  g_test_add_func ("/heap-findings/dhat", test_dhat);
  g_test_add_func ("/heap-findings/growth", test_growth);
  g_test_add_func ("/heap-findings/go", test_go);
  return g_test_run ();
}
