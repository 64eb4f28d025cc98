/* Seeded properties of ranges. Each round makes up a run, writes it down as plain records, and
 * compares every range with a count over those, nanosecond by nanosecond. */

#include "analysis/time/cg-durations.h"
#include "formats/stacks/cg-stacks.h"
#include "support/cg-test.h"

#define N_ROUNDS 25
#define N_FUNCTIONS 6
#define N_TRACKS 3
#define MAX_DEPTH 5
#define RUN_LENGTH 300
/* As large as a clock that counts from 1970, which a double cannot hold. */
#define EPOCH G_GINT64_CONSTANT (1700000000000000001)

static const char *const names[N_FUNCTIONS] = { "f0", "f1", "f2", "f3", "f4", "f5" };

typedef enum
{
  SAMPLE,
  WAIT,
  CALL,
  OWN_TIME, /* one nanosecond of a call that no callee covers */
} Kind;

typedef struct
{
  guint depth;
  guint functions[MAX_DEPTH];
} Stack;

typedef struct
{
  Kind kind;
  CgTime time;
  CgCost value;
  Stack stack;
} Record;

typedef struct
{
  GRand *rand;
  gboolean is_traced;
  GArray *records;
  CgStacks *stacks;
  CgId event;
  CgId off_cpu;
} Run;

typedef struct
{
  CgCost total;
  CgCost self[N_FUNCTIONS];
  CgCost inclusive[N_FUNCTIONS];
  CgCost calls[N_FUNCTIONS];
} Counts;

static CgTime
draw (Run *run, CgTime least, CgTime most)
{
  return g_rand_int_range (run->rand, (gint32) least, (gint32) most + 1);
}

static void
note (Run *run, Kind kind, CgTime time, CgCost value, const Stack *stack)
{
  const Record record = { kind, time, value, *stack };

  g_array_append_val (run->records, record);
}

/* Some stacks end in a line, whose context is no frame. */
static CgId
find_context (Run *run, const Stack *stack)
{
  CgStackTop top = CG_EMPTY_STACK;

  for (guint i = 0; i < stack->depth; i++)
    cg_stacks_push (run->stacks, &top, CG_CONTEXT_FRAME,
                    cg_stacks_add_function (run->stacks, cg_span_of (names[stack->functions[i]]),
                                            CG_EMPTY_STRING, CG_EMPTY_STRING),
                    CG_EMPTY_STRING, i + 1 == stack->depth ? (guint32) draw (run, 0, 2) : 0);
  return cg_stacks_find_leaf (run->stacks, &top);
}

static void
add_samples (Run *run, CgId track)
{
  for (CgTime n = draw (run, 1, 80); n > 0; n--)
    {
      const CgTime time = draw (run, 0, RUN_LENGTH);
      const gboolean waits = draw (run, 0, 5) == 0;
      const CgCost value = draw (run, 0, waits ? RUN_LENGTH - time : 1000);
      Stack stack = { .depth = (guint) draw (run, 1, MAX_DEPTH) };

      for (guint i = 0; i < stack.depth; i++)
        stack.functions[i] = (guint) draw (run, 0, N_FUNCTIONS - 1);
      note (run, waits ? WAIT : SAMPLE, time, value, &stack);
      if (waits)
        cg_stacks_add_wait (run->stacks, track, find_context (run, &stack), run->off_cpu,
                            EPOCH + time, EPOCH + time + value);
      else
        cg_stacks_add_sample (run->stacks, track, find_context (run, &stack), run->event, value,
                              EPOCH + time);
    }
}

/* Fills the time from @now to @end under @stack with calls, some of which take none. */
static void
/* NOLINTNEXTLINE(misc-no-recursion) */
add_calls (Run *run, CgId track, Stack stack, CgTime now, CgTime end)
{
  while (now < end)
    if (stack.depth < MAX_DEPTH && draw (run, 0, 3) == 0)
      {
        const CgTime length = draw (run, 0, 4) == 0 ? 0 : draw (run, 1, end - now);
        Stack callee = stack;

        callee.functions[callee.depth++] = (guint) draw (run, 0, N_FUNCTIONS - 1);
        note (run, CALL, now, length, &callee);
        cg_stacks_begin_interval (run->stacks, track, find_context (run, &callee), run->event,
                                  EPOCH + now, cg_span_of (""));
        add_calls (run, track, callee, now, now + length);
        now += length;
        cg_stacks_end_interval (run->stacks, track, run->event, EPOCH + now);
      }
    else if (now++, stack.depth > 0)
      note (run, OWN_TIME, now - 1, 1, &stack);
}

static CgProfile *
make_profile (Run *run)
{
  g_autoptr (CgBuilder) builder = cg_builder_new ();
  g_autoptr (CgStacks) stacks =
      cg_stacks_new (builder, run->is_traced ? CG_COUNT_CALLS : CG_COUNT_SAMPLES);

  run->stacks = stacks;
  run->event = cg_stacks_find_event (stacks, cg_span_of ("time"), CG_UNIT_SECONDS, 1e-9);
  if (!run->is_traced)
    run->off_cpu = cg_stacks_find_event (stacks, cg_span_of ("off-cpu"), CG_UNIT_SECONDS, 1e-9);
  cg_builder_set_format (builder, "trace-event");
  cg_builder_cover_times (builder, EPOCH, EPOCH + RUN_LENGTH);
  for (guint i = 0; i < 2 * N_TRACKS; i++)
    {
      const CgId track = cg_stacks_find_track (stacks, cg_span_of (names[i % N_TRACKS]));

      cg_stacks_set_layer (stacks, track, i / N_TRACKS);
      if (run->is_traced)
        add_calls (run, track, (Stack){ 0 }, 0, RUN_LENGTH);
      else
        add_samples (run, track);
    }
  g_assert_true (cg_stacks_finish (stacks, NULL));
  return cg_builder_finish (builder, NULL);
}

static CgCost
measure (const Record *record, const char *event, CgScope scope)
{
  const gboolean is_inside = cg_range_contains (scope.range, record->time) != scope.is_rest;
  CgCost cost = 0;

  if (g_str_equal (event, "samples"))
    return record->kind == SAMPLE && is_inside;
  if (g_str_equal (event, "time"))
    return (record->kind == SAMPLE || record->kind == OWN_TIME) && is_inside ? record->value : 0;
  for (CgTime time = record->time; record->kind == WAIT && time < record->time + record->value;
       time++)
    cost += cg_range_contains (scope.range, time) != scope.is_rest;
  return cost;
}

static Counts
count (const Run *run, const char *event, CgScope scope)
{
  Counts counts = { 0 };

  for (guint i = 0; i < run->records->len; i++)
    {
      const Record *record = &g_array_index (run->records, Record, i);
      const guint leaf = record->stack.functions[record->stack.depth - 1];
      const CgCost cost = measure (record, event, scope);
      guint seen = 0;

      counts.total += cost;
      counts.self[leaf] += cost;
      counts.calls[leaf] +=
          record->kind == CALL && cg_range_contains (scope.range, record->time) != scope.is_rest;
      for (guint depth = 0; depth < record->stack.depth; depth++)
        seen |= 1U << record->stack.functions[depth];
      for (guint function = 0; function < N_FUNCTIONS; function++)
        counts.inclusive[function] += (seen >> function & 1) * cost;
    }
  return counts;
}

static Counts
read_counts (const CgAnalysis *analysis)
{
  const CgFigures *figures = analysis->figures;
  Counts counts = { .total = figures->total };

  for (guint function = 0; function < N_FUNCTIONS; function++)
    {
      const CgId node = cg_symbols_find_function (
          analysis->graph->symbols,
          cg_symbols_find_string (analysis->graph->symbols, names[function]), CG_EMPTY_STRING,
          CG_EMPTY_STRING);

      if (node == CG_NONE)
        continue;
      counts.self[function] = figures->self[node];
      counts.inclusive[function] = figures->inclusive[node];
      counts.calls[function] = MAX (figures->called[node], 0);
    }
  return counts;
}

static void
assert_counts (Counts found, Counts expected)
{
  g_assert_cmpint (found.total, ==, expected.total);
  for (guint function = 0; function < N_FUNCTIONS; function++)
    {
      g_assert_cmpint (found.self[function], ==, expected.self[function]);
      g_assert_cmpint (found.inclusive[function], ==, expected.inclusive[function]);
      g_assert_cmpint (found.calls[function], ==, expected.calls[function]);
    }
}

static void
add_counts (Counts *sum, Counts counts)
{
  sum->total += counts.total;
  for (guint function = 0; function < N_FUNCTIONS; function++)
    {
      sum->self[function] += counts.self[function];
      sum->inclusive[function] += counts.inclusive[function];
      sum->calls[function] += counts.calls[function];
    }
}

/* Each analysis builds on the one before, as in the window. */
static Counts
step (CgAnalysis **analysis, CgProfile *profile, const CgViewState *state)
{
  g_autoptr (CgAnalysis) previous = *analysis;

  *analysis = cg_analysis_new (profile, state, previous, NULL, NULL);
  return read_counts (cg_analysis_get_own (*analysis));
}

static void
check_adjacent_ranges (Run *run, CgProfile *profile, const char *event)
{
  g_autoptr (CgViewState) state = cg_view_state_new ();
  g_autoptr (CgAnalysis) analysis = NULL;
  Counts sum = { 0 }, whole;

  cg_set_string (&state->event, event);
  whole = step (&analysis, profile, state);
  assert_counts (whole, count (run, event, (CgScope){ CG_WHOLE_RUN, FALSE }));
  for (state->range.to = 0; state->range.to <= RUN_LENGTH;)
    {
      const CgRange before = state->range;

      state->range = (CgRange){ before.to, before.to + draw (run, 1, RUN_LENGTH / 3) };
      state->compare.mode = CG_COMPARE_NOTHING;
      add_counts (&sum, step (&analysis, profile, state));
      assert_counts (read_counts (analysis), count (run, event, (CgScope){ state->range, FALSE }));

      state->compare.mode = CG_COMPARE_REST;
      step (&analysis, profile, state);
      assert_counts (read_counts (analysis->other),
                     count (run, event, (CgScope){ state->range, TRUE }));

      state->compare.mode = CG_COMPARE_RANGE;
      state->compare.base_range = before;
      assert_counts (step (&analysis, profile, state),
                     count (run, event, (CgScope){ state->range, FALSE }));
      assert_counts (read_counts (analysis->other), count (run, event, (CgScope){ before, FALSE }));
    }
  assert_counts (sum, whole);
}

static CgProfile *
save_and_load (CgProfile *profile)
{
  g_autoptr (CgDocument) document = cg_document_new ();
  g_autoptr (CgDocument) loaded = NULL;

  document->profile = g_object_ref (profile);
  loaded = cg_test_load (cg_test_save ("run.callgaze", document));
  return g_object_ref (loaded->profile);
}

/* Filtering and then scoping, as the window does, must equal cutting, saving and then filtering. */
static void
check_cut (Run *run, CgProfile *profile)
{
  static const CgFilterKind kinds[] = { CG_FILTER_FOLD, CG_FILTER_FOCUS,
                                        CG_FILTER_COLLAPSE_RECURSION };
  const CgTime from = draw (run, 0, RUN_LENGTH / 2);
  const CgRange range = { from, from + draw (run, RUN_LENGTH / 4, RUN_LENGTH) };
  g_autoptr (CgProfile) cut = cg_profile_cut (profile, range, NULL);
  g_autoptr (CgProfile) loaded = save_and_load (cut);
  g_autoptr (CgViewState) state = cg_view_state_new ();
  g_autoptr (CgAnalysis) of_cut = NULL;
  g_autoptr (CgAnalysis) of_whole = NULL;

  g_assert_cmpint (cg_profile_get_duration (loaded), ==, MIN (range.to, RUN_LENGTH) - from);
  assert_counts (step (&of_cut, loaded, state), count (run, "time", (CgScope){ range, FALSE }));
  for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++)
    {
      g_autoptr (CgTarget) target = cg_target_new (
          &(CgTarget){ .kind = CG_TARGET_FUNCTION, .function = { .name = names[i] } });
      Counts expected;

      cg_filters_add (&state->filters, kinds[i], target);
      state->range = CG_WHOLE_RUN;
      expected = step (&of_cut, loaded, state);
      state->range = (CgRange){ 0, RUN_LENGTH + 1 };
      assert_counts (step (&of_cut, loaded, state), expected);
      state->range = range;
      assert_counts (step (&of_whole, profile, state), expected);
    }
}

static int
compare_costs (gconstpointer a, gconstpointer b)
{
  return CG_COMPARE (*(const CgCost *) a, *(const CgCost *) b);
}

static void
check_durations (Run *run, CgProfile *profile)
{
  g_autoptr (CgViewState) state = cg_view_state_new ();
  g_autoptr (GArray) lengths = g_array_new (FALSE, FALSE, sizeof (CgCost));
  g_autoptr (CgAnalysis) analysis = NULL;
  gboolean has_longest = FALSE;
  gsize n_binned = 0, rank = 0;
  CgDurations durations;

  state->range = (CgRange){ draw (run, 0, 50), draw (run, 200, RUN_LENGTH) };
  step (&analysis, profile, state);
  durations = cg_durations_compute (analysis, cg_test_find (analysis, names[0]));
  for (guint i = 0; i < run->records->len; i++)
    {
      const Record *record = &g_array_index (run->records, Record, i);

      if (record->kind != CALL || record->stack.functions[record->stack.depth - 1] != 0
          || !cg_range_contains (state->range, record->time))
        continue;
      g_array_append_val (lengths, record->value);
      has_longest |= record->time == durations.longest_start && record->value == durations.longest;
    }
  g_array_sort (lengths, compare_costs);
  for (guint bin = 0; bin < CG_DURATION_BINS; bin++)
    n_binned += durations.bins[bin];
  while ((rank + 1) * 100 < (gsize) lengths->len * 95)
    rank++;
  g_assert_true (has_longest);
  g_assert_cmpuint (durations.n_calls, ==, lengths->len);
  g_assert_cmpuint (n_binned, ==, lengths->len);
  g_assert_cmpint (durations.median, ==, g_array_index (lengths, CgCost, (lengths->len - 1) / 2));
  g_assert_cmpint (durations.percentile_95, ==, g_array_index (lengths, CgCost, rank));
  g_assert_cmpint (durations.longest, ==, g_array_index (lengths, CgCost, lengths->len - 1));
}

static void
test_runs (gconstpointer is_traced)
{
  static const char *const events[] = { "time", "samples", "off-cpu" };

  for (guint32 seed = 1; seed <= N_ROUNDS; seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      g_autoptr (GArray) records = g_array_new (FALSE, FALSE, sizeof (Record));
      Run run = { rand, GPOINTER_TO_INT (is_traced), .records = records };
      g_autoptr (CgProfile) profile = make_profile (&run);
      g_autoptr (CgProfile) loaded = save_and_load (profile);

      for (gsize i = 0; i < (run.is_traced ? 1 : G_N_ELEMENTS (events)); i++)
        {
          check_adjacent_ranges (&run, profile, events[i]);
          check_adjacent_ranges (&run, loaded, events[i]);
        }
      check_cut (&run, profile);
      if (run.is_traced)
        check_durations (&run, loaded);
    }
}

static void
test_without_times (void)
{
  g_autoptr (CgViewState) state = cg_view_state_new ();
  g_autoptr (CgAnalysis) analysis = NULL;
  g_autoptr (GError) error = NULL;

  state->range = (CgRange){ 5, 10 };
  state->compare.mode = CG_COMPARE_REST;
  analysis = cg_test_analyse (cg_test_write ("plain.folded", "main;work 7\n"), state);
  g_assert_null (analysis->other);
  g_assert_cmpint (analysis->figures->total, ==, 7);
  g_assert_cmpuint (cg_profile_get_records (analysis->profile, 0)->series.length, ==, 0);
  g_assert_null (cg_profile_cut (analysis->profile, state->range, &error));
  assert_contains (error->message, "has no times");
}

static gboolean
are_nested (const CgTime (*intervals)[3], guint n)
{
  g_autoptr (CgSeries) series = cg_series_new (CG_SERIES_INTERVALS, 0);

  for (guint i = 0; i < n; i++)
    {
      cg_series_add (series, intervals[i][0], intervals[i][1], 0);
      cg_vector_push (&series->parents, (CgId) intervals[i][2]);
    }
  return cg_series_is_valid (series, 1);
}

/* A start, a length and a parent each. */
static void
test_damaged_intervals (void)
{
  g_assert_true (are_nested (
      (const CgTime[][3]){ { 0, 10, -1 }, { 0, 4, 0 }, { 4, 6, 0 }, { 10, 0, -1 } }, 4));
  g_assert_false (are_nested ((const CgTime[][3]){ { 0, 10, 0 } }, 1));
  g_assert_false (are_nested ((const CgTime[][3]){ { 0, -1, -1 } }, 1));
  g_assert_false (are_nested ((const CgTime[][3]){ { 9, G_MAXINT64, -1 } }, 1));
  g_assert_false (are_nested ((const CgTime[][3]){ { 0, 10, -1 }, { 5, 6, 0 } }, 2));
  g_assert_false (are_nested ((const CgTime[][3]){ { 0, 10, -1 }, { 5, 1, -1 } }, 2));
  g_assert_false (are_nested ((const CgTime[][3]){ { 0, 2, -1 }, { 2, 2, -1 }, { 4, 0, 0 } }, 3));
}

int
main (int argc, char **argv)
{
  cg_test_init (&argc, &argv);
  g_test_add_data_func ("/ranges/samples", GINT_TO_POINTER (FALSE), test_runs);
  g_test_add_data_func ("/ranges/intervals", GINT_TO_POINTER (TRUE), test_runs);
  g_test_add_func ("/ranges/without-times", test_without_times);
  g_test_add_func ("/ranges/damaged-intervals", test_damaged_intervals);
  return g_test_run ();
}
