/* Two routes give one answer: seeded properties over every kind of event and of profile. */

#include "analysis/costs/cg-part-costs.h"
#include "analysis/trees/cg-tree.h"
#include "formats/callgrind/cg-callgrind.h"
#include "formats/folded/cg-folded-writer.h"
#include "support/cg-random-profile.h"
#include "support/cg-test.h"

#define N_SEEDS 60

typedef struct
{
  guint32 seed;
  CgRandomShape shape;
  CgProfile *profile;
  CgViewState *state; /* with the event at hand */
  CgAnalysis *analysis;
} Case;

typedef struct
{
  const char *path;
  void (*check) (const Case *self);
  guint32 n_seeds;
} Property;

static void
check_property (gconstpointer data)
{
  static const char *const events[] = { "cost", "signed", "timer", "peak", "sum", "half", "ratio" };
  const Property *property = data;

  for (guint32 seed = 1; seed <= property->n_seeds * (g_test_thorough () ? 20 : 1); seed++)
    for (CgRandomShape shape = 0; shape < CG_N_RANDOM_SHAPES; shape++)
      {
        g_autoptr (CgProfile) profile = cg_random_profile_new (seed, shape, 0);
        g_autoptr (CgViewState) state = cg_random_state_new (seed, 0);

        for (gsize i = 0; i < G_N_ELEMENTS (events); i++)
          {
            g_autoptr (CgAnalysis) analysis = NULL;

            if (g_test_verbose ())
              g_test_message ("seed %u, shape %u, %s", seed, shape, events[i]);
            g_assert_cmpuint (cg_profile_find_event (profile, events[i]), !=, CG_NONE);
            cg_set_string (&state->event, events[i]);
            analysis = cg_analysis_new (profile, state, NULL, NULL, NULL);
            property->check (&(Case){ seed, shape, profile, state, analysis });
          }
      }
}

static gboolean
is_active (const CgFigures *figures, CgId node)
{
  return node != CG_NONE && (figures->node_flags[node] & CG_NODE_ACTIVE);
}

static CgId
find_twin (const CgAnalysis *analysis, CgId node, const CgAnalysis *other)
{
  g_autoptr (CgTarget) target = cg_target_new_for_node (analysis->graph, node);

  return cg_target_find_node (target, other->graph);
}

static void
assert_is_within (const CgAnalysis *a, const CgAnalysis *b)
{
  g_assert_cmpint (a->figures->total, ==, b->figures->total);
  for (CgId node = 0; node < cg_call_graph_count_nodes (a->graph); node++)
    if (is_active (a->figures, node))
      {
        const CgId twin = find_twin (a, node, b);

        g_assert_true (is_active (b->figures, twin));
        g_assert_cmpint (a->figures->self[node], ==, b->figures->self[twin]);
        g_assert_cmpint (a->figures->inclusive[node], ==, b->figures->inclusive[twin]);
        g_assert_cmpint (a->figures->called[node], ==, b->figures->called[twin]);
      }
  for (CgId call = 0; call < a->graph->n_calls; call++)
    if (a->figures->call_flags[call] & CG_CALL_ACTIVE)
      {
        g_autoptr (CgTarget) target = cg_target_new_for_call (a->graph, call);
        const CgId twin = cg_target_find_call (target, b->graph);

        g_assert_cmpuint (twin, !=, CG_NONE);
        g_assert_cmpint (a->figures->call_costs[call], ==, b->figures->call_costs[twin]);
        g_assert_cmpint (a->figures->call_counts[call], ==, b->figures->call_counts[twin]);
      }
}

static void
check_order (const Case *self)
{
  g_autoptr (CgProfile) profile = cg_random_profile_new (self->seed, self->shape, self->seed);
  g_autoptr (CgViewState) state = cg_random_state_new (self->seed, self->seed + 1);
  g_autoptr (CgAnalysis) other = NULL;

  cg_set_string (&state->event, self->state->event);
  other = cg_analysis_new (profile, state, NULL, NULL, NULL);
  g_assert_cmpfloat (cg_event_type_get_scale (cg_figures_get_event_type (other->figures)), ==,
                     cg_event_type_get_scale (cg_figures_get_event_type (self->analysis->figures)));
  assert_is_within (self->analysis, other);
  assert_is_within (other, self->analysis);
}

static GBytes *
select_alone (CgProfile *profile, CgId part)
{
  guint8 *selected = g_new0 (guint8, cg_profile_count_parts (profile));

  selected[part] = TRUE;
  return g_bytes_new_take (selected, cg_profile_count_parts (profile));
}

static void
check_parts (const Case *self)
{
  const guint n_parts = cg_profile_count_parts (self->profile);
  const CgId n_nodes = cg_call_graph_count_nodes (self->analysis->graph);
  g_autofree CgId *nodes = cg_ids_new_unset ((gsize) n_nodes + 1);
  g_autofree CgPartCell *cells = NULL;

  for (CgId node = 0; node < n_nodes; node++)
    nodes[node] = node;
  cells = cg_part_costs_tabulate (self->analysis->figures, nodes, (gsize) n_nodes + 1);
  for (CgId part = 0; part < n_parts; part++)
    {
      g_autoptr (CgViewState) state = cg_view_state_copy (self->state);
      g_autoptr (CgAnalysis) alone = NULL;

      state->parts = select_alone (self->profile, part);
      alone = cg_analysis_new (self->profile, state, NULL, NULL, NULL);
      g_assert_cmpuint (cg_call_graph_count_nodes (alone->graph), ==, n_nodes);
      g_assert_cmpint (cells[n_nodes * n_parts + part].inclusive, ==, alone->figures->total);
      for (CgId node = 0; node < n_nodes; node++)
        if (is_active (alone->figures, node))
          {
            g_assert_cmpint (cells[node * n_parts + part].self, ==, alone->figures->self[node]);
            g_assert_cmpint (cells[node * n_parts + part].inclusive, ==,
                             alone->figures->inclusive[node]);
          }
    }

  /* One node alone leaves the others' scratch entries dirty. */
  for (CgId node = self->seed % 2; node < n_nodes; node += 2)
    {
      g_autoptr (CgPartCosts) costs =
          cg_part_costs_new (self->profile, self->analysis->figures, node);

      for (CgId part = 0; part < n_parts; part++)
        g_assert_cmpint (costs->costs[part], ==, cells[node * n_parts + part].inclusive);
    }
}

static void
check_roots (const Case *self)
{
  const CgFigures *weights = cg_figures_get_weights (self->analysis->figures);
  g_autoptr (CgPlaces) places = cg_places_new (self->analysis->figures, CG_PLACES_STATEMENTS);
  const gboolean is_timer = g_str_equal (self->state->event, "timer");

  /* Points have no total, and a graph does not say how its inclusive values nest. */
  if (weights->total == CG_COST_UNKNOWN || (is_timer && self->shape != CG_RANDOM_STACKS))
    return;
  for (CgTreeShape shape = CG_TREE_TOP_DOWN; shape <= (is_timer ? CG_TREE_TOP_DOWN : CG_TREE_FLAT);
       shape++)
    {
      g_autoptr (CgTree) tree = cg_tree_new (places, (CgTreeOptions){ shape, CG_NONE });
      CgId n_roots;
      const CgId first = cg_tree_get_children (tree, CG_TREE_ROOT, &n_roots);
      const gboolean rounds =
          !cg_figures_have_stacks (weights) || g_str_equal (self->state->event, "half");
      CgCost sum = 0;

      /* A frame's self cost has that of its statements, which are places too. */
      if (shape == CG_TREE_BOTTOM_UP)
        {
          g_autoptr (CgPlaces) frames = cg_places_new (self->analysis->figures, CG_PLACES_FRAMES);

          for (gsize place = 1; place < frames->rows.length; place++)
            sum += frames->rows.items[place].self;
          n_roots = (CgId) frames->rows.length;
        }
      for (CgId i = 0; shape != CG_TREE_BOTTOM_UP && i < n_roots; i++)
        sum += cg_tree_get_weight (tree, first + i);
      g_assert_cmpint (ABS (sum - weights->total), <=,
                       rounds ? MAX (n_roots, 8) + ABS (weights->total) / 10000 : 0);
    }
}

static void
check_folding (const Case *self)
{
  g_autoptr (CgViewState) state = cg_view_state_copy (self->state);
  g_autoptr (CgAnalysis) unfolded = NULL;

  for (guint i = state->filters->len; i-- > 0;)
    {
      const CgFilterKind kind = g_array_index (state->filters, CgFilter, i).kind;

      if (kind != CG_FILTER_FOCUS && kind != CG_FILTER_HIDE_PATTERN
          && kind != CG_FILTER_FOLD_INLINED)
        cg_filters_remove (&state->filters, i);
    }
  unfolded = cg_analysis_new (self->profile, state, NULL, NULL, NULL);
  g_assert_cmpint (self->analysis->figures->total, ==, unfolded->figures->total);
}

/* The same seed gives the same runs, so their stacks know the truth. */
static void
check_stated (const Case *self)
{
  g_autoptr (CgViewState) state = cg_view_state_new ();
  g_autoptr (CgProfile) stacks = NULL;
  g_autoptr (CgAnalysis) truth = NULL;
  g_autoptr (CgAnalysis) stated = NULL;

  if (self->shape != CG_RANDOM_STATED || !g_str_equal (self->state->event, "cost"))
    return;
  stacks = cg_random_profile_new (self->seed, CG_RANDOM_STACKS, 0);
  truth = cg_analysis_new (stacks, state, NULL, NULL, NULL);
  stated = cg_analysis_new (self->profile, state, NULL, NULL, NULL);
  for (CgId node = 0; node < stated->graph->n_functions; node++)
    {
      g_assert_false (stated->figures->node_flags[node] & CG_NODE_LOWER_BOUND);
      g_assert_cmpint (stated->figures->inclusive[node], ==,
                       truth->figures->inclusive[find_twin (stated, node, truth)]);
    }
}

static gboolean
mentions (const GPtrArray *losses, const char *text)
{
  for (guint i = 0; i < losses->len; i++)
    if (strstr (losses->pdata[i], text) != NULL)
      return TRUE;
  return FALSE;
}

static void
check_callgrind (const Case *self)
{
  g_autoptr (GPtrArray) losses = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (CgViewState) state = cg_view_state_new ();
  g_autoptr (CgAnalysis) before = NULL;
  g_autoptr (CgAnalysis) after = NULL;
  g_autoptr (GBytes) bytes = NULL;
  CgEventType *event, *twin;

  cg_set_string (&state->event, self->state->event);
  state->parts = self->seed % 3 == 0 ? select_alone (self->profile, 0) : NULL;
  before = cg_analysis_new (self->profile, state, NULL, NULL, NULL);
  bytes = cg_callgrind_convert (self->profile, state->parts, losses, NULL);
  g_assert_cmpint (mentions (losses, "not selected"), ==,
                   state->parts != NULL && cg_profile_count_parts (self->profile) > 1);
  cg_set_bytes (&state->parts, NULL);
  after = cg_test_analyse (cg_test_write_bytes ("copy.callgrind", bytes), state);
  g_assert_cmpuint (cg_profile_count_warnings (after->profile), ==, 0);
  g_assert_cmpstr (cg_part_get_label (cg_profile_get_part (after->profile, 0)), ==,
                   cg_part_get_label (cg_profile_get_part (self->profile, 0)));
  if (cg_profile_find_event (after->profile, state->event) == CG_NONE)
    {
      g_assert_true (mentions (losses, state->event));
      return;
    }

  event = cg_figures_get_event_type (before->figures);
  twin = cg_figures_get_event_type (after->figures);
  g_assert_cmpint (cg_event_type_get_kind (event), ==, cg_event_type_get_kind (twin));
  g_assert_cmpint (cg_event_type_get_unit (event), ==, cg_event_type_get_unit (twin));
  g_assert_cmpfloat (cg_event_type_get_scale (event), ==, cg_event_type_get_scale (twin));
  g_assert_cmpint (before->figures->total, ==, after->figures->total);
  for (CgId node = 0; node < before->graph->n_functions; node++)
    if (is_active (before->figures, node)
        && !(cg_event_type_get_kind (event) == CG_EVENT_POINT
             && mentions (losses, "do not add up")))
      g_assert_cmpint (before->figures->self[node], ==,
                       after->figures->self[find_twin (before, node, after)]);
}

static void
check_folded (const Case *self)
{
  const CgFigures *figures = self->analysis->figures;
  CgEventType *event = cg_figures_get_event_type (figures);
  g_autoptr (GPtrArray) losses = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (CgPlaces) places = cg_places_new (self->analysis->figures, CG_PLACES_FRAMES);
  g_autoptr (GBytes) bytes = cg_folded_convert (places, losses, NULL);
  g_autoptr (CgAnalysis) after = NULL;

  g_assert_cmpint (bytes == NULL, ==, cg_event_type_is_ratio (event));
  if (bytes == NULL || g_bytes_get_size (bytes) == 0)
    return;
  after = cg_test_analyse (cg_test_write_bytes ("copy.folded", bytes), NULL);
  g_assert_cmpint (mentions (losses, "no unit"), ==,
                   cg_event_type_get_unit (event) != CG_UNIT_COUNT
                       || cg_event_type_get_scale (event) != 1);
  g_assert_cmpint (mentions (losses, "add up"), ==, after->figures->total != figures->total);
  if (cg_figures_have_stacks (figures) && cg_event_type_get_kind (event) == CG_EVENT_SUMMED)
    g_assert_cmpint (after->figures->total, ==, figures->total);
}

int
main (int argc, char **argv)
{
  static const Property properties[] = {
    { "/routes/order", check_order, N_SEEDS },
    { "/routes/parts", check_parts, N_SEEDS },
    { "/routes/roots", check_roots, N_SEEDS },
    { "/routes/folding", check_folding, N_SEEDS },
    { "/routes/stated", check_stated, N_SEEDS / 3 },
    { "/routes/callgrind", check_callgrind, N_SEEDS / 5 },
    { "/routes/folded", check_folded, N_SEEDS / 5 },
  };

  cg_test_init (&argc, &argv);
  for (gsize i = 0; i < G_N_ELEMENTS (properties); i++)
    g_test_add_data_func (properties[i].path, &properties[i], check_property);
  return g_test_run ();
}
