/* Single cases in which two routes once gave two answers. test-routes.c has the properties. */

#include "analysis/costs/cg-part-costs.h"
#include "analysis/trees/cg-tree.h"
#include "model/cg-part-groups.h"
#include "support/cg-test.h"

#define COUNTED "events: count\nfn=main\n1 10\ncfn=a\ncalls=3 1\n2 5\nfn=a\n1 5\nfn=alone\n1 1\n"

static CgAnalysis *
analyse_both (const char *first, const char *second)
{
  g_autoptr (GFile) a = g_file_new_for_path (cg_test_write ("first", first));
  g_autoptr (GFile) b = g_file_new_for_path (cg_test_write ("second", second));
  g_autoptr (CgDocument) document = cg_load ((GFile *[]){ a, b }, 2, NULL, NULL);

  return cg_analysis_new (document->profile, document->state, NULL, NULL, NULL);
}

static double
get_total (const CgAnalysis *analysis)
{
  return (double) analysis->figures->total
         * cg_event_type_get_scale (cg_figures_get_event_type (analysis->figures));
}

static const char *
get_first_warning (const CgAnalysis *analysis)
{
  guint n_warnings;
  const CgWarning *warnings = cg_profile_get_warnings (analysis->profile, &n_warnings);

  return n_warnings > 0 ? warnings->message : "";
}

static void
test_scales (void)
{
  g_autoptr (CgAnalysis) whole_first = analyse_both ("main;a 1\n", "main;b 0.7\n");
  g_autoptr (CgAnalysis) fraction_first = analyse_both ("main;b 0.7\n", "main;a 1\n");
  g_autoptr (CgAnalysis) graph_first = analyse_both (COUNTED, "main;b 0.7\n");
  g_autoptr (CgAnalysis) other_unit = analyse_both (
      "events: Time\nfn=f\n1 5\n", "creator: xdebug 2\nevents: Time\nfn=f\n1 7\nsummary: 7\n");

  g_assert_cmpfloat_with_epsilon (get_total (whole_first), 1.7, 1e-9);
  g_assert_cmpfloat_with_epsilon (get_total (fraction_first), 1.7, 1e-9);
  g_assert_cmpfloat_with_epsilon (get_total (graph_first), 16.7, 1e-9);
  g_assert_cmpint (other_unit->figures->total, ==, 5);
  assert_contains (get_first_warning (other_unit), "Time_seconds");
}

static void
test_counts (void)
{
  g_autoptr (CgAnalysis) analysis = analyse_both ("main;a 1\nmain;b 2\n", COUNTED);

  assert_figures (analysis, "a", 6, 6, 3);
  assert_figures (analysis, "alone", 1, 1, 0);
  assert_figures (analysis, "b", 2, 2, CG_COST_UNKNOWN);
  assert_contains (get_first_warning (analysis), "call counts");
}

static void
test_idle_parts (void)
{
  g_autoptr (CgAnalysis) analysis = cg_test_analyse_text (
      "pid: 1\nthread: 10\nevents: Ir\nfn=main\ncfn=f\ncalls=1 1\n1 90\nfn=f\n1 9\n"
      "pid: 1\nthread: 2\nevents: Ir\nfn=f\n1 30\n"
      "pid: 1\nthread: 3\nevents: Ir\nfn=helper\n1 0\n");
  g_autoptr (CgPartCosts) costs =
      cg_part_costs_new (analysis->profile, analysis->figures, cg_test_find (analysis, "f"));
  g_autofree char *parts = cg_parts_describe (analysis->profile, analysis->figures->parts);

  g_assert_cmpint (costs->costs[0], ==, 90);
  g_assert_cmpuint (costs->n_counted, ==, 2);
  g_assert_cmpfloat (cg_part_costs_get_imbalance (costs), ==, 0.5);
  g_assert_cmpstr (parts, ==, "3 threads");
  g_assert_cmpmem (cg_profile_get_part_groups (analysis->profile)->order, 3 * sizeof (CgId),
                   ((const CgId[]){ 1, 2, 0 }), 3 * sizeof (CgId));
}

static CgTree *
grow_tree (const char *text)
{
  g_autoptr (CgAnalysis) analysis = cg_test_analyse_text (text);
  g_autoptr (CgPlaces) places = cg_places_new (analysis->figures, CG_PLACES_FRAMES);

  return cg_tree_new (places, (CgTreeOptions){ CG_TREE_TOP_DOWN, CG_NONE });
}

static CgCost
follow (CgTree *tree, GBytes *path)
{
  return cg_tree_get_weight (tree, cg_tree_follow_path (tree, path));
}

static void
test_paths (void)
{
  g_autoptr (CgTree) both = grow_tree ("events: Ir\nfl=/x/a/__init__.py\nfn=<module>\n1 9\n"
                                       "fl=/x/b/__init__.py\nfn=<module>\n1 4\n");
  g_autoptr (CgTree) moved =
      grow_tree ("events: Ir\nfl=/y/b/__init__.py\nfn=<module>\n1 5\nfn=f\n1 1\n");
  g_autoptr (CgTree) other =
      grow_tree ("events: Ir\nfl=/x/a/__init__.py\nfn=<module>\n1 5\nfn=f\n1 1\n");
  CgId n_roots;
  g_autoptr (GBytes) path =
      cg_tree_dup_path (both, cg_tree_get_children (both, CG_TREE_ROOT, &n_roots) + 1);
  /* As version 1.0 stored it: the kind and line, then the names of the call's file, the function,
   * its file and its object. */
  const guint32 old_key =
      ((g_str_hash ("") * 31 + g_str_hash ("<module>")) * 31 + g_str_hash ("__init__.py")) * 31
      + g_str_hash ("");
  g_autoptr (GBytes) old_path = g_bytes_new (&old_key, sizeof old_key);

  g_assert_cmpint (follow (both, path), ==, 4);
  g_assert_cmpint (follow (moved, path), ==, 5);
  g_assert_cmpuint (cg_tree_follow_path (other, path), ==, CG_TREE_ROOT);
  g_assert_cmpint (follow (both, old_path), ==, 9);
}

/* One light call back to main closes the cycle. */
static void
test_broken_cycle (void)
{
  g_autoptr (CgTree) tree = grow_tree ("events: Ir\nfn=main\n1 11\ncfn=work\ncalls=1 1\n1 991\n"
                                       "fn=work\n1 900\ncfn=load\ncalls=1 1\n1 91\n"
                                       "fn=load\n1 90\ncfn=main\ncalls=1 1\n1 1\n");
  CgId id = CG_TREE_ROOT, n_children;

  for (int depth = 0; depth < 3; depth++)
    {
      id = cg_tree_get_children (tree, id, &n_children);
      g_assert_cmpuint (n_children, ==, 1);
      g_assert_cmpint (cg_tree_get_weight (tree, id), ==,
                       ((const CgCost[]){ 1001, 990, 90 })[depth]);
    }
}

static void
test_names_ending_in_numbers (void)
{
  const char *copy = cg_test_scratch ("copy.folded");
  g_autoptr (CgAnalysis) analysis = NULL;

  g_free (run_cli (0, "convert",
                   cg_test_write ("layers", "events: Ir\nfn=Layer 1\n1 3\nfn=Layer 2\n1 7\n"), "-o",
                   copy));
  analysis = cg_test_analyse (copy, NULL);
  assert_figures (analysis, "Layer 1", 3, 3, CG_COST_UNKNOWN);
  g_assert_cmpint (analysis->figures->total, ==, 10);
}

static void
test_names_in_each_part (void)
{
  const char *copy = cg_test_scratch ("copy.callgrind");
  g_autofree char *text = NULL;
  g_auto (GStrv) pieces = NULL;

  g_free (run_cli (0, "convert",
                   cg_test_write ("two", "events: Ir\nfn=f\n1 3\nevents: Ir\nfn=f\n1 7\n"), "-o",
                   copy));
  text = cg_test_read (copy);
  pieces = g_strsplit (text, "fn=(1) f\n", 0);
  g_assert_cmpuint (g_strv_length (pieces), ==, 3);
}

static void
test_system_time (void)
{
  g_autoptr (CgAnalysis) analysis =
      analyse_both ("event: sysTime : sysTime (elapsed ms)\nevents: sysTime\nfn=f\n1 2\n",
                    "event: sysTime : sysTime (elapsed us)\nevents: sysTime\nfn=f\n1 500\n");

  g_assert_cmpint (cg_event_type_get_unit (cg_figures_get_event_type (analysis->figures)), ==,
                   CG_UNIT_SECONDS);
  g_assert_cmpfloat_with_epsilon (get_total (analysis), 0.0025, 1e-12);
}

static void
test_quoted_terms (void)
{
  g_autoptr (CgViewState) state = cg_view_state_new ();
  g_autoptr (CgAnalysis) analysis = NULL;

  cg_set_string (&state->event, "both");
  analysis = cg_test_analyse (
      cg_test_write ("run", "event: both = \"a/1\" + \"b/2\"\nevents: a/1 b/2\nfn=f\n1 4 5\n"),
      state);
  g_assert_cmpint (analysis->figures->total, ==, 9);
}

/* The fiber works for 400, waits for 1000 while other() runs, and works for 600 more. */
static void
test_fibers (void)
{
  g_autoptr (CgAnalysis) analysis = cg_test_analyse_text (
      "version: 1\ncreator: xdebug 3.2.0\nevents: Time_(10ns)\n"
      "fn=leaf\n1 400\nfn=php::Fiber->start\n1 400\nfn=other\n1 1000\nfn=php::Fiber::suspend\n1 "
      "1000\n"
      "fn=await\n1 0\ncfn=php::Fiber::suspend\ncalls=1 0\n1 1000\nfn=leaf\n1 600\n"
      "fn=task\n1 0\ncfn=leaf\ncalls=1 0\n1 400\ncfn=await\ncalls=1 0\n1 1000\ncfn=leaf\ncalls=1 "
      "0\n1 600\n"
      "fn=php::Fiber->resume\n1 600\n"
      "fn={main}\n1 5\ncfn=php::Fiber->start\ncalls=1 0\n1 400\ncfn=other\ncalls=1 0\n1 1000\n"
      "cfn=php::Fiber->resume\ncalls=1 0\n1 600\nsummary: 2005\n");

  g_assert_cmpint (analysis->figures->total, ==, 2005);
  assert_figures (analysis, "{main}", 5, 2005, 0);
  assert_figures (analysis, "task", 0, 1000, 0);
  assert_figures (analysis, "await", 0, 0, 1);
  assert_figures (analysis, "php::Fiber->resume", 0, 600, 1);
  assert_contains (get_first_warning (analysis), "fibers");
}

static void
test_repairs (void)
{
  static const struct
  {
    const char *text, *warning;
    gboolean is_damage;
  } cases[] = {
    { "events: Ir Ir\nfn=f\n1 1 2\n", "named twice", FALSE },
    { "events: Ir\nfn=f\n1 1\n-5 1\n", "below 0", FALSE },
    { "events: Ir\nfn=f\n1 1\n2 x\n", "not a whole number", TRUE },
    { "events: Ir\nfn=f\n1 1\ntotals: 9\n", "add up to 1", TRUE },
    { "cmd: ls\nevents: Ir\nfl=a.c\nfn=f\n1 1\n", "cut short", TRUE },
    { "<HPCToolkitExperiment version='2.1'><Metric i='0' n='m' v='raw'/><Metric i='1' n='m' "
      "v='raw'/>"
      "<SecCallPathProfileData><PF n='f'><S l='2'><M n='0' v='1'/><M n='1' v='2'/></S></PF>"
      "</SecCallPathProfileData></HPCToolkitExperiment>",
      "second metric", FALSE },
    { "<HPCToolkitExperiment version='2.1'><Metric i='0' n='m' v='final' t='inclusive'/>"
      "<SecCallPathProfileData><M n='0' v='1'/><PF n='f'><M n='0' v='1'/><S l='2'><M n='0' "
      "v='5'/></S></PF>"
      "</SecCallPathProfileData></HPCToolkitExperiment>",
      "negative", FALSE },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (CgAnalysis) analysis = cg_test_analyse_text (cases[i].text);

      assert_contains (get_first_warning (analysis), cases[i].warning);
      g_assert_cmpint (cg_profile_is_damaged (analysis->profile), ==, cases[i].is_damage);
    }
}

int
main (int argc, char **argv)
{
  cg_test_init (&argc, &argv);
  g_test_add_func ("/agreement/scales", test_scales);
  g_test_add_func ("/agreement/counts", test_counts);
  g_test_add_func ("/agreement/idle-parts", test_idle_parts);
  g_test_add_func ("/agreement/paths", test_paths);
  g_test_add_func ("/agreement/broken-cycle", test_broken_cycle);
  g_test_add_func ("/agreement/names-ending-in-numbers", test_names_ending_in_numbers);
  g_test_add_func ("/agreement/names-in-each-part", test_names_in_each_part);
  g_test_add_func ("/agreement/system-time", test_system_time);
  g_test_add_func ("/agreement/quoted-terms", test_quoted_terms);
  g_test_add_func ("/agreement/fibers", test_fibers);
  g_test_add_func ("/agreement/repairs", test_repairs);
  return g_test_run ();
}
