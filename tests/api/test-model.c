/* The model's objects, the function list, and names and figures as text. */

#include "api/cg-call.h"
#include "api/cg-function.h"
#include "base/cg-text.h"
#include "model/cg-names.h"
#include "present/cg-numbers.h"
#include "support/cg-test.h"

static void
assert_text (char *text, const char *expected)
{
  g_assert_cmpstr (text, ==, expected);
  g_free (text);
}

static CgAnalysis *
analyse_cycle (const CgViewState *state)
{
  return cg_test_analyse (cg_test_sample ("cycle-two-entries.callgrind"), state);
}

static void
test_handles (void)
{
  g_autoptr (CgAnalysis) analysis = analyse_cycle (NULL);
  g_autoptr (GListModel) calls = cg_calls_list (analysis->figures, analysis->entry, CG_CALLEES);
  g_autoptr (CgCall) call = g_list_model_get_item (calls, 0);
  g_autoptr (CgFunction) function = NULL;
  g_autoptr (CgFunction) cycle = NULL;
  g_autoptr (GListModel) members = NULL;
  g_autoptr (CgFunction) first = NULL;
  gboolean is_exact;
  CgCost cost;
  char *name;

  g_object_get (call, "callee", &function, "inclusive-cost", &cost, NULL);
  g_assert_cmpint (cost, ==, 300);
  g_object_get (function, "name", &name, "exact", &is_exact, "cycle", &cycle, NULL);
  assert_text (name, "ping");
  g_assert_false (is_exact);
  g_object_get (cycle, "inclusive-cost", &cost, "members", &members, NULL);
  g_assert_cmpint (cost, ==, 400);
  g_assert_cmpuint (g_list_model_get_n_items (members), ==, 2);
  first = g_list_model_get_item (members, 0);
  g_object_get (first, "name", &name, NULL);
  assert_text (name, "pong");
}

static void
assert_ranking (const CgViewState *state, const char *expected)
{
  g_autoptr (CgAnalysis) analysis = analyse_cycle (state);
  GString *text = g_string_new (NULL);

  for (gsize i = 0; i < analysis->ranking->rows.length; i++)
    {
      const CgId row = analysis->ranking->rows.items[i];
      g_autofree char *name =
          row & CG_GROUP_ROW ? g_strdup ("group") : cg_call_graph_dup_name (analysis->graph, row);

      g_string_append_printf (text, "%s%s", i > 0 ? "," : "", name);
    }
  assert_text (g_string_free (text, FALSE), expected);
}

static void
test_ranking (void)
{
  g_autoptr (CgViewState) state = cg_view_state_new ();

  assert_ranking (state, "main,Cycle 1,pong,leaf,ping,rec");
  cg_set_string (&state->search, "NG demo|leaf");
  assert_ranking (state, "pong,leaf,ping");
  state->sort = CG_SORT_NAME;
  assert_ranking (state, "leaf,ping,pong");
  state->sort_reversed = TRUE;
  assert_ranking (state, "pong,ping,leaf");
  state->grouping = CG_GROUP_FILE;
  assert_ranking (state, "group");
  cg_set_string (&state->open_group, "demo.c");
  assert_ranking (state, "group,pong,ping,leaf");
}

static void
test_cycles_ignore_order (void)
{
  static const char *const blocks[] = { "fn=a\n1 1\ncfn=b\ncalls=1 1\n1 1\n",
                                        "fn=b\n1 1\ncfn=a\ncalls=1 1\n1 1\n",
                                        "fn=c\n1 1\ncfn=d\ncalls=1 1\n1 1\n",
                                        "fn=d\n1 1\ncfn=c\ncalls=1 1\n1 1\n" };

  for (gsize start = 0; start < 4; start++)
    {
      g_autofree char *text = g_strconcat ("events: Ir\n", blocks[start], blocks[(start + 1) % 4],
                                           blocks[(start + 2) % 4], blocks[(start + 3) % 4], NULL);
      g_autoptr (CgAnalysis) analysis = cg_test_analyse_text (text);

      g_assert_cmpuint (analysis->graph->n_cycles, ==, 2);
      g_assert_cmpuint (analysis->graph->members[0], ==, cg_test_find (analysis, "a"));
      g_assert_cmpuint (analysis->graph->members[3], ==, cg_test_find (analysis, "d"));
    }
}

static void
test_derived_need_inputs (void)
{
  g_autoptr (CgAnalysis) plain = cg_test_analyse_text ("events: Ir\nfn=a\n1 1\n");
  g_autoptr (CgAnalysis) circular =
      cg_test_analyse_text ("event: A = B + Ir\nevent: B = A\nevents: Ir\nfn=a\n1 1\n");

  g_assert_cmpuint (cg_profile_count_events (plain->profile), ==, 1);

  g_assert_cmpuint (cg_profile_count_warnings (circular->profile), >, 0);
}

static void
test_text (void)
{
  g_autoptr (CgEventType) time = cg_event_type_new ("time");

  cg_event_type_set_unit (time, CG_UNIT_SECONDS, 1e-8);
  assert_text (cg_text_for_cost (time, 6500000000), "65.0 s");
  assert_text (cg_text_for_cost (time, CG_COST_UNKNOWN), "");
  assert_text (cg_text_for_count (2240118), "2.24 M");
  assert_text (cg_text_for_share (0.442, TRUE), "≥ 44.2%");
  assert_text (cg_text_for_bytes ("a\033\xff"), "a␛\ufffd");
  assert_text (cg_text_shorten_name ("std::vector<int, alloc<int> >::push_back(int const&)", 30),
               "std::vector<…>::push_back(…)");
  assert_text (cg_text_shorten_name ("Mobilenet/Conv2d_é_pointwise/Relu6", 20),
               "…d_é_pointwise/Relu6");
  g_assert_cmpstr (cg_text_get_basename ("C:\\www\\index.php"), ==, "index.php");
}

static void
test_hurried_ranking (void)
{
  g_autoptr (GString) text = g_string_new ("events: Ir\n");
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (CgViewState) state = cg_view_state_new ();
  g_autoptr (CgAnalysis) analysis = NULL;

  for (int i = 0; i < 70000; i++)
    g_string_append_printf (text, "fl=%d.c\nfn=%c%d\n1 %d\n", i % 300, "aBb_"[i % 4],
                            g_rand_int_range (random, 0, 1 << 20),
                            g_rand_int_range (random, -5, 900));
  analysis = cg_test_analyse_text (text->str);
  for (guint round = 0; round < 10; round++)
    {
      g_autoptr (CgRanking) whole = NULL;
      g_autoptr (CgRanking) hurried = NULL;
      g_autoptr (CgRanking) completed = NULL;

      state->sort = round / 2;
      state->sort_reversed = round % 2 != 0;
      whole = cg_ranking_new (analysis->figures, analysis->figures, state, FALSE);
      hurried = cg_ranking_new (analysis->figures, analysis->figures, state, TRUE);
      completed = cg_ranking_complete (hurried);
      g_assert_cmpmem (hurried->rows.items, hurried->rows.length * sizeof (CgId), whole->rows.items,
                       500 * sizeof (CgId));
      g_assert_cmpuint (hurried->n_coming, ==, whole->rows.length - 500);
      g_assert_cmpmem (completed->rows.items, completed->rows.length * sizeof (CgId),
                       whole->rows.items, whole->rows.length * sizeof (CgId));
    }
}

static void
test_names_sort_as_shown (void)
{
  g_autoptr (CgAnalysis) analysis = cg_test_analyse_text (
      "events: Ir\nfn=_Z3zoov\n1 1\nfn=main\n1 1\nfn=_ZN5apple4peelEv\n1 1\n");
  g_autoptr (CgViewState) state = cg_view_state_new ();
  g_autoptr (CgRanking) ranking = NULL;

  state->sort = CG_SORT_NAME;
  ranking = cg_ranking_new (analysis->figures, analysis->figures, state, FALSE);
  g_assert_cmpuint (ranking->rows.items[0], ==, cg_test_find (analysis, "_ZN5apple4peelEv"));
  g_assert_cmpuint (ranking->rows.items[1], ==, cg_test_find (analysis, "main"));
}

static void
test_prepared_events (void)
{
  g_autoptr (GString) text = g_string_new ("events: A B C\n");
  g_autoptr (CgViewState) state = cg_view_state_new ();
  g_autoptr (CgAnalysis) first = NULL;
  g_autoptr (CgAnalysis) prepared = NULL;
  g_autoptr (CgAnalysis) next = NULL;
  g_autoptr (CgAnalysis) back = NULL;

  for (int i = 0; i < 100000; i++)
    g_string_append_printf (text, "fn=f%d\n1 1 2 3\n", i);
  first = cg_test_analyse (cg_test_write ("many", text->str), NULL);
  prepared = cg_analysis_prepare_events (first, NULL);
  cg_set_string (&state->event, "C");
  next = cg_analysis_new (first->profile, state, prepared, NULL, NULL);
  g_assert_true (next->figures == prepared->spares->pdata[1]);
  g_assert_cmpint (next->figures->total, ==, 300000);
  g_assert_cmpuint (next->columns->len, ==, 0);
  g_assert_cmpuint (next->entry, ==, first->entry);

  cg_set_string (&state->event, "A");
  back = cg_analysis_new (first->profile, state, next, NULL, NULL);
  g_assert_true (back->figures == first->figures);
}

int
main (int argc, char **argv)
{
  cg_test_init (&argc, &argv);
  g_test_add_func ("/model/handles", test_handles);
  g_test_add_func ("/model/ranking", test_ranking);
  g_test_add_func ("/model/cycles-ignore-order", test_cycles_ignore_order);
  g_test_add_func ("/model/derived-need-inputs", test_derived_need_inputs);
  g_test_add_func ("/model/text", test_text);
  g_test_add_func ("/model/hurried-ranking", test_hurried_ranking);
  g_test_add_func ("/model/names-sort-as-shown", test_names_sort_as_shown);
  g_test_add_func ("/model/prepared-events", test_prepared_events);
  return g_test_run ();
}
