/* Trees and propagation. data/recursive-loops.callgaze has costs that add up to 30: f calls itself
 * once from inside a loop of main, and h is inlined into g. */

#include "analysis/trees/cg-outline.h"
#include "formats/folded/cg-folded-writer.h"
#include "support/cg-test.h"

static CgAnalysis *
analyse_example (const char *event)
{
  g_autoptr (CgViewState) state = cg_view_state_new ();

  state->event = g_strdup (event);
  return cg_test_analyse (cg_test_source ("tests/data/recursive-loops.callgaze"), state);
}

static CgTree *
grow (const CgAnalysis *analysis, CgPlacesFlags flags, CgTreeShape shape, CgId root)
{
  g_autoptr (CgPlaces) places = cg_places_new (analysis->figures, flags);

  return cg_tree_new (places, (CgTreeOptions){ shape, root });
}

static void
append_cost (GString *text, char separator, CgCost cost)
{
  g_string_append_c (text, separator);
  if (cost != CG_COST_UNKNOWN)
    g_string_append_printf (text, "%" G_GINT64_FORMAT, cost);
}

/* A row is "name@line inclusive/self", after a dot for each level. */
static void
assert_tree (CgTree *tree, const char *expected)
{
  static const char *const kinds[] = { [CG_ROW_LOOP] = "loop",
                                       [CG_ROW_STATEMENT] = "line",
                                       [CG_ROW_PROFILE] = "all",
                                       [CG_ROW_OBJECT] = "object",
                                       [CG_ROW_FILE] = "file" };
  g_autoptr (GString) text = g_string_new (NULL);
  g_auto (CgIdVector) waiting = { 0 };

  cg_vector_push (&waiting, CG_TREE_ROOT);
  while (waiting.length > 0)
    {
      const CgId id = waiting.items[--waiting.length];
      const CgTreeNode node = cg_tree_get_node (tree, id);
      g_autofree char *name =
          kinds[node.row.kind] != NULL
              ? g_strdup (kinds[node.row.kind])
              : cg_call_graph_dup_name (cg_tree_get_places (tree)->figures->graph, node.row.node);
      CgId n_children;
      const CgId first = cg_tree_get_children (tree, id, &n_children);

      g_string_append_printf (text, "%.*s%s", (int) node.depth, "..........", name);
      if (node.row.line > 0)
        g_string_append_printf (text, "@%u", node.row.line);
      append_cost (text, ' ', node.row.inclusive);
      append_cost (text, '/', node.row.self);
      g_string_append_c (text, '\n');
      while (n_children-- > 0)
        cg_vector_push (&waiting, first + n_children);
    }
  g_assert_cmpstr (text->str, ==, expected);
  cg_tree_unref (tree);
}

static void
test_top_down (void)
{
  g_autoptr (CgAnalysis) analysis = analyse_example ("cost");

  assert_tree (grow (analysis, CG_PLACES_STATEMENTS, CG_TREE_TOP_DOWN, CG_NONE),
               "all 30/\n"
               ".main 30/6\n"
               "..loop@3 20/2\n"
               "...f@7 15/4\n"
               "....f@12 11/5\n"
               ".....g@13 6/6\n"
               "......line@21 6/6\n"
               ".....line@11 5/5\n"
               "....line@11 4/4\n"
               "...loop@5 3/3\n"
               "....line@6 3/3\n"
               "...line@4 2/2\n"
               "..g@8 9/7\n"
               "...line@21 7/7\n"
               "...h@22 2/2\n"
               "....line@31 2/2\n"
               "..line@2 1/1\n");
}

static void
test_bottom_up (void)
{
  g_autoptr (CgAnalysis) analysis = analyse_example ("cost");

  assert_tree (grow (analysis, CG_PLACES_FRAMES, CG_TREE_BOTTOM_UP, CG_NONE), "all 30/\n"
                                                                              ".g 15/13\n"
                                                                              "..main 9/7\n"
                                                                              "..f 6/6\n"
                                                                              "...f 6/6\n"
                                                                              "....main 6/6\n"
                                                                              ".f 15/9\n"
                                                                              "..f 11/5\n"
                                                                              "...main 11/5\n"
                                                                              "..main 15/4\n"
                                                                              ".main 30/6\n"
                                                                              ".h 2/2\n"
                                                                              "..g 2/2\n"
                                                                              "...main 2/2\n");
}

static void
test_flat (void)
{
  g_autoptr (CgAnalysis) analysis = analyse_example ("cost");

  assert_tree (
      grow (analysis, CG_PLACES_FRAMES, CG_TREE_FLAT, CG_NONE),
      "all 30/\n.object 30/30\n..file 30/30\n...g 15/13\n...f 15/9\n...main 30/6\n...h 2/2\n");
}

static void
test_hot_path (void)
{
  g_autoptr (CgAnalysis) analysis = analyse_example ("cost");
  g_autoptr (CgTree) tree = grow (analysis, CG_PLACES_STATEMENTS, CG_TREE_TOP_DOWN, CG_NONE);
  const CgId end = cg_tree_follow_hot_path (tree, CG_TREE_ROOT);
  g_autoptr (GBytes) path = cg_tree_dup_path (tree, end);
  g_autoptr (CgAnalysis) doubled = analyse_example ("twice");
  g_autoptr (CgTree) other = grow (doubled, CG_PLACES_STATEMENTS, CG_TREE_TOP_DOWN, CG_NONE);

  g_assert_cmpuint (cg_tree_get_node (tree, end).depth, ==, 6);
  g_assert_cmpuint (cg_tree_get_node (tree, end).row.line, ==, 21);
  g_assert_cmpint (cg_tree_get_node (other, cg_tree_follow_path (other, path)).row.inclusive, ==,
                   12);
}

static void
test_event_kinds (void)
{
  g_autoptr (CgAnalysis) timer = analyse_example ("timer");
  g_autoptr (CgAnalysis) peak = analyse_example ("peak");
  g_autoptr (CgAnalysis) twice = analyse_example ("twice");
  g_autoptr (CgTree) tree = grow (peak, CG_PLACES_FRAMES, CG_TREE_TOP_DOWN, CG_NONE);
  CgId n_children;
  const CgRow top =
      cg_tree_get_node (tree, cg_tree_get_children (tree, CG_TREE_ROOT, &n_children)).row;

  assert_figures (timer, "main", CG_COST_UNKNOWN, 100, CG_COST_UNKNOWN);
  assert_figures (timer, "f", CG_COST_UNKNOWN, 60, CG_COST_UNKNOWN);
  assert_figures (peak, "f", CG_COST_UNKNOWN, CG_COST_UNKNOWN, CG_COST_UNKNOWN);
  assert_figures (twice, "f", 18, 30, CG_COST_UNKNOWN);
  g_assert_cmpint (top.self, ==, 7);
  g_assert_cmpint (top.inclusive, ==, CG_COST_UNKNOWN);
}

static void
test_collapse_recursion (void)
{
  g_autoptr (CgAnalysis) plain = analyse_example ("cost");
  g_autoptr (CgViewState) state = cg_view_state_new ();
  g_autoptr (CgTarget) whole = cg_target_new (&(CgTarget){ .kind = CG_TARGET_PROFILE });
  g_autoptr (CgAnalysis) collapsed = NULL;

  cg_filters_add (&state->filters, CG_FILTER_COLLAPSE_RECURSION, whole);
  collapsed = cg_analysis_new (plain->profile, state, plain, NULL, NULL);
  assert_tree (grow (collapsed, CG_PLACES_FRAMES, CG_TREE_TOP_DOWN, CG_NONE),
               "all 30/\n.main 30/6\n..f 15/9\n...g 6/6\n..g 9/7\n...h 2/2\n");
}

static void
test_estimate (void)
{
  g_autoptr (CgAnalysis) analysis =
      cg_test_analyse (cg_test_sample ("cycle-two-entries.callgrind"), NULL);
  CgTree *tree = grow (analysis, CG_PLACES_FRAMES, CG_TREE_TOP_DOWN, CG_NONE);

  g_assert_true (cg_tree_get_places (tree)->estimated);
  assert_tree (
      tree,
      "all 500/\n.main 500/10\n..Cycle 1 400/160\n...leaf 240/240\n..rec 90/75\n...leaf 15/15\n");
}

/* As one function, "shared" would seem to call both leaves for each of its callers. */
static void
test_caller_contexts (void)
{
  g_autoptr (CgAnalysis) analysis = cg_test_analyse_text (
      "creator: callgrind-3.19.0\nevents: Ir\n"
      "fn=a\ncfn=shared'a\ncalls=1 1\n1 10\nfn=b\ncfn=shared'b\ncalls=1 1\n1 30\n"
      "fn=shared'a\ncfn=x'shared\ncalls=1 1\n1 10\n"
      "fn=shared'b\ncfn=y'shared\ncalls=1 1\n1 30\n"
      "fn=x'shared\n1 10\nfn=y'shared\n1 30\n");

  assert_tree (grow (analysis, CG_PLACES_FRAMES, CG_TREE_TOP_DOWN, CG_NONE),
               "all 40/\n.b 30/0\n..shared 30/0\n...y 30/30\n.a 10/0\n..shared 10/0\n...x 10/10\n");
}

static void
test_folded (void)
{
  g_autoptr (CgAnalysis) analysis = analyse_example ("cost");
  g_autoptr (CgPlaces) places = cg_places_new (analysis->figures, CG_PLACES_FRAMES);
  g_autoptr (GBytes) bytes = cg_folded_write (places, NULL);
  g_autofree char *text = g_strndup (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));

  g_assert_cmpstr (text, ==,
                   "main 6\nmain;f 4\nmain;f;f 5\nmain;f;f;g 6\nmain;g 7\nmain;g;h (inlined) 2\n");
}

int
main (int argc, char **argv)
{
  cg_test_init (&argc, &argv);
  g_test_add_func ("/trees/top-down", test_top_down);
  g_test_add_func ("/trees/bottom-up", test_bottom_up);
  g_test_add_func ("/trees/flat", test_flat);
  g_test_add_func ("/trees/hot-path", test_hot_path);
  g_test_add_func ("/trees/event-kinds", test_event_kinds);
  g_test_add_func ("/trees/collapse-recursion", test_collapse_recursion);
  g_test_add_func ("/trees/estimate", test_estimate);
  g_test_add_func ("/trees/caller-contexts", test_caller_contexts);
  g_test_add_func ("/trees/folded", test_folded);
  return g_test_run ();
}
