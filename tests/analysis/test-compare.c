/* Comparing two profiles. */

#include "analysis/trees/cg-outline.h"
#include "analysis/trees/cg-reach.h"
#include "model/cg-comparison.h"
#include "render/code/cg-source-listing.h"
#include "support/cg-execution.h"
#include "support/cg-test.h"

static CgAnalysis *
compare_files (const char *base_path, const char *path, CgCompareSettings settings)
{
  g_autoptr (CgDocument) base = cg_test_load (base_path);
  g_autoptr (CgDocument) own = cg_test_load (path);
  g_autoptr (CgViewState) state = cg_view_state_new ();

  state->compare = settings;
  state->compare.mode = CG_COMPARE_FILE;
  return cg_analysis_new_with_base (own->profile, base->profile, state, NULL, NULL, NULL);
}

static CgAnalysis *
compare_texts (const char *base, const char *own)
{
  return compare_files (cg_test_write ("base", base), cg_test_write ("own", own),
                        (CgCompareSettings){ 0 });
}

static CgCost
get_change (const CgAnalysis *analysis, const char *name, gboolean inclusive)
{
  return cg_pair_get_change (
      cg_figures_get_pair (analysis->figures, cg_test_find (analysis, name), inclusive));
}

static const char *
record (const char *folder, const char *rounds)
{
  g_autofree char *source = g_strconcat (folder, "/loop.c", NULL);
  g_autofree char *program = g_strconcat (cg_test_scratch (folder), "/", folder, NULL);
  g_autofree char *output = g_strconcat ("--callgrind-out-file=", program, ".out", NULL);

  cg_test_write (source, "volatile int sink;\nvoid steady (void) { for (int i = 0; i < 90000; i++) "
                         "sink++; }\nvoid slower (void) { for (int i = 0; i < ROUNDS; i++) sink++; "
                         "}\nint main (void) { steady (); slower (); }\n");
  g_free (run_program (0, "cc", "-gdwarf-4", rounds, cg_test_scratch (source), "-o", program));
  g_free (run_program (0, "valgrind", "-q", "--tool=callgrind", output, program));
  return g_intern_string (strchr (output, '=') + 1);
}

static void
test_two_builds (void)
{
  const char *old = record ("old", "-DROUNDS=1000");
  const char *new = record ("new", "-DROUNDS=31000");
  g_autoptr (CgAnalysis) before = cg_test_analyse (old, NULL);
  g_autoptr (CgAnalysis) after = cg_test_analyse (new, NULL);
  g_autoptr (CgAnalysis) analysis = compare_files (old, new, (CgCompareSettings){ 0 });
  g_autofree char *lines = run_cli (0, "annotate", "--function=slower", "--base", old, new);
  const CgCost change = after->figures->self[cg_test_find (after, "slower")]
                        - before->figures->self[cg_test_find (before, "slower")];

  g_assert_cmpuint (analysis->ranking->rows.items[0], ==, cg_test_find (analysis, "slower"));
  g_assert_cmpint (get_change (analysis, "slower", FALSE), ==, change);
  g_assert_cmpint (get_change (analysis, "main", TRUE), ==, change);
  g_assert_cmpint (get_change (analysis, "steady", FALSE), ==, 0);
  g_assert_cmpint (change % 30000, ==, 0);
  assert_contains (lines, "→");
  g_free (run_cli (0, "compare", "--fail-above=50", old, new));
  g_free (run_cli (3, "compare", "--fail-above=5", old, new));
  g_free (run_cli (0, "compare", "--fail-above=0", new, old));
}

/* In every shape, the rows under the root account for both totals. */
static void
assert_trees_add_up (const CgAnalysis *analysis)
{
  g_autoptr (CgPlaces) places = cg_places_new (analysis->figures, CG_PLACES_FRAMES);

  for (CgTreeShape shape = CG_TREE_TOP_DOWN; shape <= CG_TREE_FLAT; shape++)
    {
      g_autoptr (CgTree) tree = cg_tree_new (places, (CgTreeOptions){ shape, CG_NONE });
      CgPair sum = { 0, 0, CG_VERDICT_NONE };
      CgId n_children;
      const CgId first = cg_tree_get_children (tree, CG_TREE_ROOT, &n_children);

      for (CgId i = 0; i < n_children; i++)
        {
          const CgRow row = cg_tree_get_node (tree, first + i).row;

          sum.before += cg_row_get_pair (&row, shape == CG_TREE_TOP_DOWN).before;
          sum.after += cg_row_get_pair (&row, shape == CG_TREE_TOP_DOWN).after;
        }
      g_assert_cmpint (sum.before, ==, analysis->figures->comparison->before->total);
      g_assert_cmpint (sum.after, ==, analysis->figures->total);
    }
}

static void
test_random_runs (void)
{
  for (guint32 seed = 0; seed < 120; seed++)
    {
      g_autofree CgExecution *a = cg_execution_new_random (seed);
      g_autofree CgExecution *b = cg_execution_new_random (seed + 1000);
      g_autofree char *text_a =
          seed % 2 == 0 ? cg_execution_write_xdebug (a) : cg_execution_write_callgrind (a, TRUE);
      g_autofree char *text_b =
          seed % 2 == 0 ? cg_execution_write_xdebug (b) : cg_execution_write_callgrind (b, TRUE);
      g_autoptr (CgAnalysis) same = compare_texts (text_a, text_a);
      g_autoptr (CgAnalysis) forth = compare_texts (text_a, text_b);
      g_autoptr (CgAnalysis) swapped =
          compare_files (cg_test_scratch ("base"), cg_test_scratch ("own"),
                         (CgCompareSettings){ .is_swapped = TRUE });
      g_autoptr (CgAnalysis) back = compare_texts (text_b, text_a);
      CgCost sum = 0;

      g_assert_cmpfloat (same->figures->comparison->largest_changes[FALSE]
                             + same->figures->comparison->largest_changes[TRUE],
                         ==, 0);
      for (int function = 0; function < CG_EXECUTION_MAX_FUNCTIONS; function++)
        {
          const char *name = cg_execution_get_name (function);

          if (cg_test_find (forth, name) == CG_NONE)
            continue;
          sum += get_change (forth, name, FALSE);
          g_assert_cmpint (get_change (forth, name, TRUE), ==,
                           cg_execution_sum_inclusive (b, function)
                               - cg_execution_sum_inclusive (a, function));
          g_assert_cmpint (get_change (swapped, name, TRUE), ==, -get_change (forth, name, TRUE));
          g_assert_cmpint (get_change (back, name, FALSE), ==, -get_change (forth, name, FALSE));
        }
      g_assert_cmpint (sum, ==, b->calls[0].inclusive - a->calls[0].inclusive);
      assert_trees_add_up (forth);
      assert_trees_add_up (swapped);
    }
}

static void
test_matching (void)
{
  static const struct
  {
    const char *before;
    const char *after;
    guint n_functions;
  } cases[] = {
    { "fl=/a/x.c\nfn=f\n1 1", "fl=C:\\b\\x.c\nfn=f\n1 1", 1 },
    { "ob=/lib/libz.so.1.2.11\nfn=f\n1 1", "ob=/usr/lib/libz.so.1.3\nfn=f\n1 1", 1 },
    { "ob=libc-2.28.so\nfn=f\n1 1", "ob=libc.so.6\nfn=f\n1 1", 1 },
    { "fn=f.part.0\n1 1", "fn=f\n1 1", 1 },
    { "fn=f.isra.1\n1 1\nfn=f.part.0\n1 1", "fn=f.part.3\n1 1\nfn=f.isra.0\n1 1", 2 },
    { "fn=f.llvm.123\n1 1", "fn=f.llvm.98765\n1 1", 1 },
    { "fn=g(int) [clone .constprop.0] [clone .cold]\n1 1", "fn=g(int)\n1 1", 1 },
    { "fn=a::b::h0123456789abcdef\n1 1", "fn=a::b::hfedcba9876543210\n1 1", 1 },
    { "fn=_ZN1a1b17h0123456789abcdefE\n1 1", "fn=_ZN1a1b17hfedcba9876543210E\n1 1", 1 },
    { "fn={closure:/old/x.php:12-14}\n1 1", "fn={closure:/new/x.php:15-19}\n1 1", 1 },
    { "fn=run x.py:12\n1 1", "fn=run x.py:13\n1 1", 1 },
    { "fl=/a/x/u.c\nfn=f\n1 1\nfl=/a/y/u.c\nfn=f\n1 1",
      "fl=/b/y/u.c\nfn=f\n1 1\nfl=/b/x/u.c\nfn=f\n1 1", 2 },
    { "fl=x.c\nfn=f\n1 1", "fl=y.c\nfn=f\n1 1", 2 },
    { "ob=liba.so\nfn=f\n1 1", "ob=libb.so\nfn=f\n1 1", 2 },
    { "fn=f1\n1 1", "fn=f2\n1 1", 2 },
    { "fn={closure:x.php:1-2}\n1 1\nfn={closure:x.php:5-6}\n1 1", "fn={closure:x.php:3-4}\n1 1",
      3 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *before = g_strconcat ("events: Ir\n", cases[i].before, "\n", NULL);
      g_autofree char *after = g_strconcat ("events: Ir\n", cases[i].after, "\n", NULL);
      g_autoptr (CgAnalysis) analysis = compare_texts (before, after);

      if (analysis->ranking->n_functions != cases[i].n_functions)
        g_test_fail_printf ("%u functions from %s", analysis->ranking->n_functions,
                            cases[i].before);
    }
}

#define DOCUMENT(scale, cost)                                                                      \
  "{\"callgaze\":\"1.0\",\"profile\":{\"events\":[{\"name\":\"time\",\"unit\":\"seconds\","        \
  "\"scale\":" scale                                                                               \
  "}],\"functions\":{\"name\":[\"f\"]},\"parts\":[{\"blocks\":{\"function\":[0],\"costs\":[" cost  \
  "]}}]}}"
#define OLD "events: Ir\nfl=/old/a.c\nfn=main\n1 10\ncfn=gone\ncalls=1 1\n2 90\nfn=gone\n5 90\n"
#define NEW                                                                                        \
  "events: Dr Ir\nfl=/new/a.c\nfn=main\n1 1 20\ncfn=<b>`a|b`\ncalls=1 1\n2 1 180\nfn=<b>`a|b`\n5 " \
  "1 180\n"

static void
test_events (void)
{
  g_autoptr (CgAnalysis) analysis =
      compare_texts (DOCUMENT ("1e-6", "1500"), DOCUMENT ("1e-3", "2"));
  g_autofree char *message =
      run_cli (1, "compare", cg_test_write ("old", OLD), cg_test_scratch ("own"));

  g_assert_cmpint (get_change (analysis, "f", FALSE), ==, 500);
  assert_contains (message, "no event in common");
}

static void
test_shares_and_filters (void)
{
  g_autoptr (CgAnalysis) analysis =
      compare_files (cg_test_write ("old", OLD), cg_test_write ("new", NEW),
                     (CgCompareSettings){ .by_share = TRUE });
  g_autofree char *focused = run_cli (0, "compare", "--csv", "--focus=main",
                                      cg_test_scratch ("old"), cg_test_scratch ("new"));
  g_autoptr (CgPlaces) places = cg_places_new (analysis->figures, CG_PLACES_MERGED);
  g_autoptr (CgReach) callees = cg_reach_new (places, cg_test_find (analysis, "main"), CG_CALLEES);

  g_assert_cmpint (get_change (analysis, "main", FALSE), ==, 0);
  g_assert_cmpint (callees->costs_before[cg_test_find (analysis, "gone")], ==, 180);
  assert_contains (focused, "\"gone\",\"/old/a.c\",\"\",0,0,0,true,,90,90,1,gone\r\n");
}

static void
test_outputs (void)
{
  const char *saved = cg_test_scratch ("both.callgaze");
  g_autofree char *markdown =
      run_cli (0, "compare", "--markdown", cg_test_write ("old", OLD), cg_test_write ("new", NEW));
  g_autofree char *json =
      run_cli (0, "compare", "--json", cg_test_scratch ("old"), cg_test_scratch ("new"));
  g_autoptr (JsonObject) report = cg_test_parse (json);
  g_autofree char *again = NULL;
  g_autofree char *page = NULL;

  assert_contains (markdown, "| 0 | 180 | +180 | new | `` <b>`a\\|b` `` | `a.c` |\n");
  g_assert_cmpint (
      json_object_get_int_member (json_object_get_object_member (report, "event"), "base_total"),
      ==, 100);
  g_free (run_cli (0, "convert", "--base", cg_test_scratch ("old"), cg_test_scratch ("new"), "-o",
                   saved));
  again = run_cli (0, "compare", "--json", saved);
  g_assert_cmpstr (again, ==, json);
  g_free (run_cli (0, "export", "--view=flame", "--base", cg_test_scratch ("old"),
                   cg_test_scratch ("new"), "-o", cg_test_scratch ("report.html")));
  page = cg_test_read (cg_test_scratch ("report.html"));
  assert_contains (page, "&lt;b&gt;`a|b`");
  assert_contains (page, "<g class=\"marks\"");
  g_assert_null (strstr (page, "<b>"));
}

static void
test_parts (void)
{
  g_autofree char *text =
      run_cli (0, "compare", "--base-part=1", "--part=3", cg_test_make_ranks ("3", "2"));

  assert_contains (text, "rose by 200.00%");
  assert_contains (text, "work2 grew by 4.00 ms");
}

int
main (int argc, char **argv)
{
  cg_test_init (&argc, &argv);
  g_test_add_func ("/compare/two-builds", test_two_builds);
  g_test_add_func ("/compare/random-runs", test_random_runs);
  g_test_add_func ("/compare/matching", test_matching);
  g_test_add_func ("/compare/events", test_events);
  g_test_add_func ("/compare/shares-and-filters", test_shares_and_filters);
  g_test_add_func ("/compare/outputs", test_outputs);
  g_test_add_func ("/compare/parts", test_parts);
  return g_test_run ();
}
