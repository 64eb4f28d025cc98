/* The HTML report: its heading, what each kind of saved view shows, and users' text. */

#include "support/cg-test.h"

#define HOSTILE "<script>alert(\"x\")</script>&"
#define ESCAPED "&lt;script&gt;alert(&quot;x&quot;)&lt;/script&gt;&amp;"

static const char *const titles[CG_N_PAGES] = {
  [CG_PAGE_OVERVIEW] = "Summary", [CG_PAGE_GRAPH] = "Boxes",       [CG_PAGE_FLAME] = "Flames",
  [CG_PAGE_TIMELINE] = "Times",   [CG_PAGE_TREE] = "Branches",     [CG_PAGE_MAP] = "Areas",
  [CG_PAGE_SOURCE] = "Lines",     [CG_PAGE_CODE] = "Instructions",
};

/* With a note on @function, and a saved view of it on every page. REPORT_COPY names a file for a
 * copy to look at. */
static char *
write_report (const char *path, const char *function)
{
  g_autoptr (CgDocument) loaded = cg_test_load (path);
  g_autoptr (CgAnalysis) analysis = cg_test_analyse (path, NULL);
  g_autoptr (CgAnnotations) annotations = cg_annotations_new ();
  g_autoptr (CgViewState) state = cg_view_state_copy (loaded->state);
  g_autoptr (CgDocument) document = NULL;
  g_autoptr (CgTarget) target = cg_test_target (analysis, function);
  const char *report = g_getenv ("REPORT_COPY") ?: cg_test_scratch ("report.html");

  state->selected = cg_test_target (analysis, function);
  state->centre = cg_test_target (analysis, function);
  g_ptr_array_add (annotations->notes, cg_note_new (target, HOSTILE, CG_NOTE_RED, NULL));
  for (state->page = 0; state->page < CG_N_PAGES; state->page++)
    if (titles[state->page] != NULL)
      g_ptr_array_add (annotations->views,
                       cg_saved_view_new (titles[state->page], HOSTILE, state, NULL));
  document = cg_document_revise (loaded, annotations, loaded->state);
  g_free (run_cli (0, "export", cg_test_save ("finding.callgaze", document), "-o", report));
  return cg_test_read (report);
}

static char *
dup_section (const char *page, CgPage view)
{
  g_autofree char *heading = g_strdup_printf ("<h2>%s</h2>", titles[view]);
  const char *start = strstr (page, heading);
  const char *end = strstr (start + 1, "<h2>");

  return end != NULL ? g_strndup (start, end - start) : g_strdup (start);
}

static void
assert_section (const char *page, CgPage view, const char *first, const char *second)
{
  g_autofree char *section = dup_section (page, view);

  assert_contains (section, first);
  assert_contains (section, second);
}

static void
test_views (void)
{
  g_autofree char *profile = cg_test_read (cg_test_calc ());
  g_autofree char *source = cg_test_read (cg_test_source ("data/sample/calc.c"));
  g_autofree char *page = NULL;

  cg_test_write ("calc.c", source);
  page = write_report (cg_test_write ("callgrind.out.7", profile), "lookup");
  assert_contains (page, "<dt>Files</dt><dd>finding.callgaze</dd>");
  assert_contains (page, "<dt>Command</dt><dd>./calc");
  assert_contains (page, "<dt>Date</dt><dd>20");
  assert_contains (page, "<strong>lookup takes 41%");
  assert_section (page, CG_PAGE_GRAPH, ">lookup</text>", "Callers of lookup");
  assert_section (page, CG_PAGE_FLAME, "<title>lookup\n", "The hot path");
  assert_section (page, CG_PAGE_MAP, ">lookup</text>", "<table");
  assert_section (page, CG_PAGE_TREE, ">lookup</td>", "padding-left:34px");
  assert_section (page, CG_PAGE_SOURCE, "strcmp(variables", "class=\"listing\"");
  assert_section (page, CG_PAGE_TIMELINE, "has no times", "Own Top Functions");
  g_assert_null (strstr (page, "#include"));
}

static void
test_timeline (void)
{
  g_autofree char *page =
      write_report (cg_test_source ("tests/time/latency-spike.cpuprofile.gz"), "evict");

  assert_section (page, CG_PAGE_TIMELINE, ">evict</text>", "Duration: ");
}

#define LONG_NAME                                                                                  \
  "shop::add(std::map<std::string, std::vector<double>> const&, std::vector<double> const&)"

static void
test_long_names_and_paths (void)
{
  g_autoptr (GString) stack = g_string_new ("main;" LONG_NAME);
  g_autofree char *page = NULL;
  g_autofree char *flame = NULL;

  for (int level = 0; level < 20; level++)
    g_string_append_printf (stack, ";std::level%d", level);
  page =
      write_report (cg_test_write ("deep.folded", g_string_append (stack, " 100\n")->str), "main");
  flame = dup_section (page, CG_PAGE_FLAME);
  assert_contains (flame, "std::vector&lt;double&gt; const&amp;)\">shop::add(…)</td>");
  assert_contains (flame, ">std::level4</td>");
  g_assert_null (strstr (flame, ">std::level5</td>"));
}

static void
test_text_stays_text (void)
{
  g_autofree char *page = write_report (
      cg_test_write ("<i>.callgrind", "cmd: " HOSTILE "\nevents: Ir\nfl=" HOSTILE "\nfn=main\n1 5\n"
                                      "cfn=" HOSTILE "\ncalls=1 1\n1 90\nfn=" HOSTILE "\n1 90\n"),
      HOSTILE);
  g_autoptr (GHashTable) ids = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  assert_contains (page, "<title>" ESCAPED);
  g_assert_null (strstr (page, "<script"));
  g_assert_null (strstr (page, "<i>"));
  g_assert_false (g_regex_match_simple ("(src|href)=\"(?!#|data:)", page, 0, 0));
  for (const char *p = page; (p = strstr (p, " id=\"")) != NULL; p++)
    g_assert_true (g_hash_table_add (ids, g_strndup (p, strcspn (p + 5, "\"") + 5)));
  g_assert_cmpuint (g_hash_table_size (ids), >, 10);
}

int
main (int argc, char **argv)
{
  cg_test_init (&argc, &argv);
  g_test_add_func ("/report/views", test_views);
  g_test_add_func ("/report/timeline", test_timeline);
  g_test_add_func ("/report/text-stays-text", test_text_stays_text);
  g_test_add_func ("/report/long-names-and-paths", test_long_names_and_paths);
  return g_test_run ();
}
