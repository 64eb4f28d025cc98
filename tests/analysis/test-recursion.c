/* Random recursive executions, held against what was counted in them directly. */

#include "analysis/trees/cg-reach.h"
#include "analysis/trees/cg-tree.h"
#include "support/cg-execution.h"
#include "support/cg-test.h"

#define N_SEEDS 250

typedef enum
{
  XDEBUG,
  CALLGRIND,
  PLAIN_GRAPH
} Style;

typedef struct
{
  Style style;
  void (*check) (const CgExecution *run, const CgAnalysis *analysis);
} Property;

static void
check_property (gconstpointer data)
{
  const Property *property = data;

  for (guint32 seed = 0; seed < N_SEEDS; seed++)
    {
      g_autofree CgExecution *run = cg_execution_new_random (seed);
      g_autofree char *text =
          property->style == XDEBUG
              ? cg_execution_write_xdebug (run)
              : cg_execution_write_callgrind (run, property->style == CALLGRIND);
      g_autoptr (CgAnalysis) analysis = cg_test_analyse_text (text);

      if (g_test_verbose ())
        g_test_message ("seed %u", seed);
      g_assert_cmpuint (cg_profile_count_warnings (analysis->profile), ==, 0);
      g_assert_cmpint (analysis->figures->total, ==, run->calls[0].inclusive);
      property->check (run, analysis);
    }
}

static CgId
find (const CgAnalysis *analysis, int function)
{
  return cg_test_find (analysis, cg_execution_get_name (function));
}

static gboolean
has_recursion (const CgExecution *run)
{
  for (int i = 1; i < run->length; i++)
    if (cg_execution_is_under (run, run->calls[i].parent, run->calls[i].function))
      return TRUE;
  return FALSE;
}

static void
check_bounds (const CgExecution *run, const CgAnalysis *analysis)
{
  const CgFigures *figures = analysis->figures;

  for (int function = 1; function < run->n_functions; function++)
    {
      const CgId node = find (analysis, function);
      const CgCost truth = cg_execution_sum_inclusive (run, function);
      CgCost n_calls;
      const CgCost own = cg_execution_sum_own (run, function, &n_calls);

      g_assert_cmpint (node == CG_NONE, ==, n_calls == 0);
      if (node == CG_NONE)
        continue;
      g_assert_cmpint (figures->self[node], ==, own);
      g_assert_cmpint (figures->called[node], ==, n_calls);
      g_assert_cmpint (figures->inclusive[node], <=, truth);
      if (!(figures->node_flags[node] & CG_NODE_LOWER_BOUND))
        g_assert_cmpint (figures->inclusive[node], ==, truth);
    }
}

/* A file without one f'2 may have been recorded without levels, so it proves nothing. */
static void
check_exact (const CgExecution *run, const CgAnalysis *analysis)
{
  check_bounds (run, analysis);
  for (CgId node = 0; node < analysis->graph->n_functions
                      && (has_recursion (run) || cg_figures_have_stacks (analysis->figures));
       node++)
    g_assert_false (analysis->figures->node_flags[node] & CG_NODE_LOWER_BOUND);
}

static void
check_cycles (const CgExecution *run, const CgAnalysis *analysis)
{
  const CgCallGraph *graph = analysis->graph;
  CgCost previous = CG_COST_MAX;

  for (CgId cycle = graph->n_functions; cycle < cg_call_graph_count_nodes (graph); cycle++)
    {
      CgCost truth = 0;

      for (int i = 1; i < run->length; i++)
        if (graph->cycle_of[find (analysis, run->calls[i].function)] == cycle
            && graph->cycle_of[find (analysis, run->calls[run->calls[i].parent].function)] != cycle)
          truth += run->calls[i].inclusive;
      g_assert_cmpint (analysis->figures->inclusive[cycle], ==, truth);
      g_assert_cmpint (truth, <=, previous);
      previous = truth;
    }
}

static CgAnalysis *
filter (const CgAnalysis *analysis, CgFilterKind kind, int function)
{
  g_autoptr (CgViewState) state = cg_view_state_new ();
  g_autoptr (CgTarget) target = cg_test_target (analysis, cg_execution_get_name (function));

  cg_filters_add (&state->filters, kind, target);
  return cg_analysis_new (analysis->profile, state, analysis, NULL, NULL);
}

static void
check_folding (const CgExecution *run, const CgAnalysis *analysis)
{
  const int folded = run->calls[1].function;
  g_autoptr (CgAnalysis) result = filter (analysis, CG_FILTER_FOLD, folded);
  g_autoptr (CgAnalysis) collapsed = filter (analysis, CG_FILTER_COLLAPSE_RECURSION, 0);
  CgCost own[CG_EXECUTION_MAX_FUNCTIONS] = { 0 };

  g_assert_cmpint (result->figures->total, ==, analysis->figures->total);
  g_assert_cmpint (collapsed->figures->total, ==, analysis->figures->total);
  g_assert_cmpuint (find (result, folded), ==, CG_NONE);
  g_assert_cmpint (result->estimated, ==, !cg_figures_have_stacks (analysis->figures));
  for (CgId node = 0; node < cg_call_graph_count_nodes (result->graph); node++)
    g_assert_cmpint (result->figures->inclusive[node], <=, result->figures->total + run->length);
  for (int i = 0; i < run->length; i++)
    {
      int owner = i;

      while (run->calls[owner].function == folded)
        owner = run->calls[owner].parent;
      own[run->calls[owner].function] += run->calls[i].own;
    }
  for (int function = 0; !result->estimated && function < run->n_functions; function++)
    if (own[function] > 0)
      {
        g_assert_cmpint (result->figures->self[find (result, function)], ==, own[function]);
        g_assert_cmpint (result->figures->inclusive[find (result, function)], ==,
                         cg_execution_sum_inclusive (run, function));
      }
}

static void
check_focus (const CgExecution *run, const CgAnalysis *analysis)
{
  const int function = run->calls[run->length - 1].function;
  g_autoptr (CgAnalysis) result = filter (analysis, CG_FILTER_FOCUS, function);

  g_assert_cmpint (result->figures->total, ==, cg_execution_sum_inclusive (run, function));
  g_assert_cmpuint (find (result, 0), ==, CG_NONE);
}

/* The cost of the stacks on which @outer is somewhere above @inner. */
static CgCost
sum_pair (const CgExecution *run, int outer, int inner)
{
  CgCost sum = 0;

  for (int i = 0; i < run->length; i++)
    {
      int call = i;

      while (call >= 0 && run->calls[call].function != inner)
        call = run->calls[call].parent;
      if (call >= 0 && cg_execution_is_under (run, run->calls[call].parent, outer))
        sum += run->calls[i].own;
    }
  return sum;
}

static void
check_reach (const CgExecution *run, const CgAnalysis *analysis)
{
  const int centre = run->calls[run->length / 2].function;
  g_autoptr (CgPlaces) places = cg_places_new (analysis->figures, CG_PLACES_MERGED);
  g_autoptr (CgReach) callers = cg_reach_new (places, find (analysis, centre), CG_CALLERS);
  g_autoptr (CgReach) callees = cg_reach_new (places, find (analysis, centre), CG_CALLEES);

  g_assert_false (callers->estimated);
  for (int other = 0; other < run->n_functions; other++)
    if (find (analysis, other) != CG_NONE)
      {
        g_assert_cmpint (callers->costs[find (analysis, other)], ==, sum_pair (run, other, centre));
        g_assert_cmpint (callees->costs[find (analysis, other)], ==, sum_pair (run, centre, other));
      }
  g_assert_cmpint (cg_places_sum_matches (places, cg_execution_get_name (centre)), ==,
                   cg_execution_sum_inclusive (run, centre));
}

/* Every row is its own cost plus its children's. An estimate may round each of them. */
static void
check_tree (const CgExecution *run, const CgAnalysis *analysis)
{
  g_autoptr (CgPlaces) places = cg_places_new (analysis->figures, CG_PLACES_FRAMES);
  g_autoptr (CgTree) tree = cg_tree_new (places, (CgTreeOptions){ CG_TREE_TOP_DOWN, CG_NONE });

  g_assert_cmpint (places->estimated, ==, !cg_figures_have_stacks (analysis->figures));
  for (CgId id = 0, n_rows = 1; id < n_rows; id++)
    {
      const CgRow row = cg_tree_get_node (tree, id).row;
      CgCost rest = row.inclusive - (id > 0 ? row.self : 0);
      CgId n_children;
      const CgId first = cg_tree_get_children (tree, id, &n_children);

      for (CgId i = 0; i < n_children; i++)
        rest -= cg_tree_get_node (tree, first + i).row.inclusive;
      g_assert_cmpint (ABS (rest), <=, places->estimated ? n_children + 1 : 0);
      n_rows += n_children;
    }
}

int
main (int argc, char **argv)
{
  static const struct
  {
    const char *path;
    Property property;
  } tests[] = {
    { "/recursion/xdebug/exact", { XDEBUG, check_exact } },
    { "/recursion/xdebug/cycles", { XDEBUG, check_cycles } },
    { "/recursion/xdebug/folding", { XDEBUG, check_folding } },
    { "/recursion/xdebug/focus", { XDEBUG, check_focus } },
    { "/recursion/xdebug/reach", { XDEBUG, check_reach } },
    { "/recursion/xdebug/tree", { XDEBUG, check_tree } },
    { "/recursion/callgrind/exact", { CALLGRIND, check_exact } },
    { "/recursion/callgrind/cycles", { CALLGRIND, check_cycles } },
    { "/recursion/callgrind/folding", { CALLGRIND, check_folding } },
    { "/recursion/callgrind/tree", { CALLGRIND, check_tree } },
    { "/recursion/graph/bounds", { PLAIN_GRAPH, check_bounds } },
    { "/recursion/graph/cycles", { PLAIN_GRAPH, check_cycles } },
    { "/recursion/graph/folding", { PLAIN_GRAPH, check_folding } },
    { "/recursion/graph/tree", { PLAIN_GRAPH, check_tree } },
  };

  cg_test_init (&argc, &argv);
  for (gsize i = 0; i < G_N_ELEMENTS (tests); i++)
    g_test_add_data_func (tests[i].path, &tests[i].property, check_property);
  return g_test_run ();
}
