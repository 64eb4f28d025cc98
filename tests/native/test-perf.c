/* Fresh recordings of C++ and Rust programs, checked against what perf itself makes of them. */

#include "base/cg-text.h"
#include "formats/perf/cg-perf-data.h"
#include "model/cg-demangle.h"
#include "render/code/cg-code-listing.h"
#include "support/cg-recording.h"

#define RECORD "perf record -q --no-bpf-event -m 8M -o run.data "
#define STATS_ADD "shop::Stats<*>::add(*)"

/* An ordinary user may not lock that much memory. */
static gboolean
can_record (const char *options)
{
  g_autofree char *all = g_strconcat ("-m 8M ", options, NULL);

  return cg_test_can_record (all);
}

/* Both are built once, and lent. */
static const char *
get_orders (void)
{
  static const char *path;

  if (path == NULL)
    {
      path = cg_test_scratch ("orders");
      g_free (
          cg_test_shell ("g++ -std=c++17 -O2 -g -fno-omit-frame-pointer -pthread '%s' -o orders",
                         cg_test_source ("tests/programs/orders.cpp")));
    }
  return path;
}

static const char *
record_orders (const char *options)
{
  g_free (cg_test_shell (RECORD "%s '%s' 20000", options, get_orders ()));
  return cg_test_scratch ("run.data");
}

static CgCost
parse_cost (const char *text)
{
  return g_ascii_strtoll (text, NULL, 10);
}

static CgCost
sum_self (const CgAnalysis *analysis, const char *object, const char *name)
{
  const CgSymbols *symbols = analysis->graph->symbols;
  CgCost sum = 0;

  for (CgId function = 0; function < analysis->graph->n_functions; function++)
    if (g_str_equal (cg_text_get_basename (cg_symbols_get_object (symbols, function)), object)
        && (name == NULL || g_str_equal (cg_symbols_get_name (symbols, function), name)))
      sum += analysis->figures->self[function];
  return sum;
}

static void
add_cost (GHashTable *sums, const char *object, const char *name, CgCost cost)
{
  char *key = g_strjoin ("|", object, name, NULL);
  const CgCost *earlier = g_hash_table_lookup (sums, key);

  cost += earlier != NULL ? *earlier : 0;
  g_hash_table_insert (sums, key, g_memdup2 (&cost, sizeof cost));
}

/* The total, each binary, and each function of @program and of the kernel. Left out are the names
 * that differ on purpose: of lambdas, of stubs, and of the cold part of a C function. */
static void
assert_self_costs (const char *event, const char *program, const char *report_options)
{
  g_autoptr (CgAnalysis) analysis =
      cg_test_analyse_event (cg_test_scratch ("run.data"), event, TRUE);
  g_autofree char *report = cg_test_shell (
      "perf report -i run.data --stdio --no-children --no-demangle --no-inline %s -g none "
      "-F period,dso,sym -t '|' >rows && awk '/^# Samples:/ { on = index ($0, \"%s\") } "
      "on && /^ *[0-9]/' rows",
      report_options, event);
  g_auto (GStrv) rows = g_strsplit (g_strchomp (report), "\n", -1);
  g_autoptr (GHashTable) sums = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  GHashTableIter iter;
  gpointer key, cost;
  CgCost total = 0;

  for (char **row = rows; *row != NULL; row++)
    {
      g_auto (GStrv) cells = g_strsplit (*row, "|", 3);
      const char *object = g_strstrip (cells[1]);
      g_autofree char *name = cg_demangle_function (g_strchomp (cells[2]) + strlen ("[.] "));

      total += parse_cost (cells[0]);
      if (*object != '[')
        add_cost (sums, object, NULL, parse_cost (cells[0]));
      if ((g_str_equal (object, program) || g_str_equal (object, "[kernel.kallsyms]"))
          && !g_regex_match_simple ("lambda|closure|@plt|^0x|^0+$|^main|^_init$", name, 0, 0))
        add_cost (sums, object, name, parse_cost (cells[0]));
    }
  g_assert_cmpint (total, >, 0);
  g_assert_cmpint (analysis->figures->total, ==, total);
  for (g_hash_table_iter_init (&iter, sums); g_hash_table_iter_next (&iter, &key, &cost);)
    {
      g_auto (GStrv) parts = g_strsplit (key, "|", 2);

      if (sum_self (analysis, parts[0], parts[1]) != *(CgCost *) cost)
        g_error ("%s costs %" G_GINT64_FORMAT ", and in perf %" G_GINT64_FORMAT, (char *) key,
                 sum_self (analysis, parts[0], parts[1]), *(CgCost *) cost);
    }
}

static void
test_costs (gconstpointer options)
{
  if (!can_record (options))
    return;
  record_orders (options);
  assert_self_costs ("cpu-clock", "orders", "--no-group");
  if (strstr (options, "page-faults") != NULL)
    assert_self_costs ("page-faults", "orders", "--no-group");
}

static void
test_pipe (void)
{
  g_autofree char *direct = NULL;
  g_autofree char *piped = NULL;

  if (!can_record ("-e cpu-clock -g"))
    return;
  g_free (cg_test_shell ("perf record -q --no-bpf-event -g -e cpu-clock -o - '%s' 20000 >run.data",
                         get_orders ()));
  /* With --no-group, perf 6.1 crashes on a piped recording for one event id in 256. */
  assert_self_costs ("cpu-clock", "orders", "");
  direct = cg_test_shell ("PATH=/nowhere '%s' report --csv run.data", cg_test_get_cli ());
  piped = cg_test_shell ("gzip <run.data | '%s' report --csv -", cg_test_get_cli ());
  assert_contains (direct, "shop::");
  g_assert_cmpstr (direct, ==, piped);
}

static void
assert_instructions (const char *path, const char *pattern, const char *symbol)
{
  g_autoptr (CgAnalysis) analysis = cg_test_analyse_event (path, "samples", FALSE);
  g_autoptr (CgCodeListing) listing = cg_code_listing_new (
      analysis, cg_test_find_like (analysis, pattern), &(CgOrigin){ 0 }, FALSE);
  g_autofree char *wanted =
      cg_test_shell ("perf annotate -i run.data --stdio -n --no-demangle -s $(nm '%s' | grep -o "
                     "'%s$') 2>/dev/null "
                     "| awk '$1 + 0 > 0 && $2 == \":\" && $3 ~ /^[0-9a-f]+:$/ { print $3, $1 }'",
                     cg_symbols_get_object (analysis->graph->symbols, listing->function), symbol);
  g_autoptr (GString) found = g_string_new (NULL);

  g_assert_cmpstr (listing->remark, ==, NULL);
  for (const CgCodeRow *row = listing->rows.items; row < listing->rows.items + listing->rows.length;
       row++)
    if (row->kind == CG_CODE_INSTRUCTION && row->cost > 0)
      g_string_append_printf (found, "%" G_GINT64_MODIFIER "x: %d\n", row->position.address,
                              (int) row->cost);
  g_assert_cmpuint (found->len, >, 0);
  g_assert_cmpstr (found->str, ==, wanted);
}

static void
assert_line_is_hot (const char *path, guint32 line)
{
  g_autoptr (CgAnalysis) analysis = cg_test_analyse (path, NULL);
  g_autoptr (CgSiteCosts) lines = cg_hot_lines_new (analysis);

  for (gsize i = 0; i < MIN (lines->rows.length, 20); i++)
    if (lines->rows.items[i].position.line == line
        && g_str_has_suffix (
            cg_symbols_get_string (analysis->graph->symbols, lines->rows.items[i].position.file),
            "/tests/programs/orders.cpp"))
      return;
  g_error ("Line %u is not among the hot lines", line);
}

/* Sums the costs of all lines, and of a function's instructions, in a range. */
static void
sum_sites (const char *path, CgRange range, CgCost sums[2])
{
  g_autoptr (CgViewState) state = cg_view_state_new ();
  g_autoptr (CgAnalysis) analysis = NULL;

  state->range = range;
  analysis = cg_test_analyse (path, state);
  for (int i = 0; i < 2; i++)
    {
      g_autoptr (CgSiteCosts) sites =
          i == 0 ? cg_hot_lines_new (analysis)
                 : cg_site_costs_new (analysis, cg_test_find_like (analysis, "shop::load(int)"),
                                      CG_BY_ADDRESS);

      sums[i] = 0;
      for (gsize row = 0; row < sites->rows.length; row++)
        if (sites->rows.items[row].position.line > 0
            && sites->rows.items[row].cost != CG_COST_UNKNOWN)
          sums[i] += sites->rows.items[row].cost;
    }
}

static void
assert_ranges_add_up (const char *path, CgTime middle)
{
  CgCost whole[2], before[2], after[2];

  sum_sites (path, CG_WHOLE_RUN, whole);
  sum_sites (path, (CgRange){ 0, middle }, before);
  sum_sites (path, (CgRange){ middle, G_MAXINT64 }, after);
  g_assert_cmpint (before[0], >, 0);
  g_assert_cmpint (after[0], >, 0);
  g_assert_cmpint (whole[1], >, 0);
  g_assert_cmpint (before[0] + after[0], ==, whole[0]);
  g_assert_cmpint (before[1] + after[1], ==, whole[1]);
}

static void
test_stacks_and_code (void)
{
  g_autoptr (CgAnalysis) analysis = NULL;
  g_autofree char *n_whole = NULL;
  const CgCallGraph *graph;
  const char *path;
  CgId add, caller;

  if (!can_record ("-e cpu-clock -g"))
    return;
  path = record_orders ("-e cpu-clock -F 8000 --call-graph dwarf,16384");
  analysis = cg_test_analyse_event (path, "samples", FALSE);
  graph = analysis->graph;
  add = cg_test_find_like (analysis, STATS_ADD);
  g_assert_cmpuint (graph->first_incoming[add + 1] - graph->first_incoming[add], ==, 1);
  g_assert_cmpuint (cg_call_graph_collapse (graph, add), ==, add);
  caller = graph->callers[graph->incoming[graph->first_incoming[add]]];
  g_assert_cmpuint (caller, ==,
                    cg_test_find_like (analysis,
                                       "shop::compute(*)::{lambda()#1}::operator()() const::"
                                       "{lambda(shop::Order const&)#1}::operator()(*) const"));
  g_assert_cmpuint (cg_test_find_like (analysis, "shop::score(*, shop::Order)"), !=,
                    cg_test_find_like (analysis, "shop::score(std::vector<double*> const&)"));
  g_assert_true (g_str_has_suffix (
      cg_symbols_get_file (graph->symbols, cg_test_find_like (analysis, "shop::split(std::*>)")),
      "/orders.cpp"));

  n_whole = cg_test_shell ("perf script -i run.data --no-inline -F ip,sym | grep -c ' main$'");
  g_assert_cmpint (analysis->figures->inclusive[cg_test_find (analysis, "main")], >=,
                   MAX (parse_cost (n_whole), 1));

  g_free (run_cli (0, "convert", path, "-o", cg_test_scratch ("run.callgaze")));
  for (int i = 0; i < 2; i++, path = cg_test_scratch ("run.callgaze"))
    {
      assert_instructions (path, "shop::score(*, shop::Order)", "_ZN4shop5score.*5OrderE");
      assert_line_is_hot (path, 23);
      assert_ranges_add_up (path, cg_profile_get_duration (analysis->profile) / 2);
    }
}

static CgProfile *
read_with_threads (const char *path, guint n_threads)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (CgInput) input = cg_input_open (file, NULL, NULL, NULL, NULL);
  g_autoptr (CgBuilder) builder = cg_builder_new ();
  g_autoptr (CgBinaries) binaries = cg_binaries_new (NULL);

  g_assert_true (cg_perf_data_read_with_threads (
      &(CgReading){ .input = input, .builder = builder, .binaries = binaries }, n_threads, NULL));
  return cg_builder_finish (builder, NULL);
}

static void
test_any_number_of_threads (void)
{
  g_autoptr (CgProfile) one = NULL;
  g_autoptr (CgProfile) many = NULL;
  const CgContext *a, *b;
  CgId n_one, n_many;

  if (!can_record ("-e cpu-clock -g"))
    return;
  one = read_with_threads (record_orders ("-e cpu-clock --call-graph dwarf"), 1);
  many = read_with_threads (cg_test_scratch ("run.data"), 7);
  g_assert_cmpmem (
      cg_profile_get_symbols (one)->text.items, cg_profile_get_symbols (one)->text.length,
      cg_profile_get_symbols (many)->text.items, cg_profile_get_symbols (many)->text.length);
  a = cg_profile_get_contexts (one, &n_one);
  b = cg_profile_get_contexts (many, &n_many);
  g_assert_cmpuint (n_one, ==, n_many);
  for (CgId i = 0; i < n_one; i++)
    g_assert_true (a[i].parent == b[i].parent && a[i].function == b[i].function
                   && a[i].address == b[i].address);
  g_assert_cmpuint (cg_profile_count_parts (one), ==, cg_profile_count_parts (many));
  for (CgId part = 0; part < cg_profile_count_parts (one); part++)
    {
      const CgCostVector *x = &cg_profile_get_records (one, part)->context_costs;
      const CgCostVector *y = &cg_profile_get_records (many, part)->context_costs;

      g_assert_cmpmem (x->items, x->length * sizeof (CgCost), y->items,
                       y->length * sizeof (CgCost));
    }
}

/* The sum of all waits is worked out again from the switches that perf prints. */
static void
test_waiting (void)
{
  g_autoptr (CgAnalysis) analysis = NULL;
  g_autofree char *waited = NULL;
  const CgCost *inclusive;

  if (!can_record ("-e sched:sched_switch --switch-events"))
    return;
  g_free (cg_test_shell (RECORD "-e sched:sched_switch --switch-events --call-graph dwarf -m 64M "
                                "'%s' 80000",
                         get_orders ()));
  analysis = cg_test_analyse (cg_test_scratch ("run.data"), NULL);
  inclusive = analysis->figures->inclusive;
  waited = cg_test_shell (
      "perf script -i run.data --ns -G -F tid,time --show-switch-events | awk '"
      "{ split ($2, t, /[.:]/); if (!s) s = t[1]; now = (t[1] - s) * 1e9 + t[2] } "
      "/SWITCH OUT/ { out[$1] = now } /SWITCH IN/ && ($1 in out) { sum += now - out[$1]; "
      "delete out[$1] } END { printf \"%%.0f\", sum }'");
  g_assert_cmpstr (cg_event_type_get_name (cg_figures_get_event_type (analysis->figures)), ==,
                   "off-cpu");
  g_assert_cmpint (analysis->figures->total, ==, parse_cost (waited));
  g_assert_cmpint (inclusive[cg_test_find_like (analysis, "std::thread::join()")], >, 0);
  g_assert_cmpint (inclusive[cg_test_find_like (analysis, "std::mutex::lock()")], >, 0);
  g_assert_cmpint (inclusive[cg_test_find_like (analysis, STATS_ADD)], >=,
                   inclusive[cg_test_find_like (analysis, "std::mutex::lock()")]);
}

static void
test_rust (gconstpointer flags)
{
  g_autoptr (CgAnalysis) analysis = NULL;
  CgId weigh;

  if (!cg_test_has_program ("rustc") || !can_record ("-e cpu-clock -g"))
    return;
  g_free (cg_test_shell ("rustc -O -g %s '%s' -o grid && " RECORD
                         "-e cpu-clock -F 10000 --call-graph dwarf ./grid",
                         (const char *) flags, cg_test_source ("tests/programs/grid.rs")));
  assert_self_costs ("cpu-clock", "grid", "");
  assert_instructions (cg_test_scratch ("run.data"), "grid::apply", "_[ZR].*4grid5apply[^.]*");
  analysis = cg_test_analyse (cg_test_scratch ("run.data"), NULL);
  weigh = cg_test_find_like (analysis, "*grid::Grid<*>::weigh");
  g_assert_cmpint (analysis->figures->inclusive[weigh], >, 0);
  g_assert_cmpuint (
      analysis->graph->callers[analysis->graph->incoming[analysis->graph->first_incoming[weigh]]],
      ==, cg_test_find (analysis, "grid::main"));
  g_assert_cmpuint (cg_test_find_like (analysis, "grid::main::{closure#0}"), !=,
                    cg_test_find_like (analysis, "grid::main::{closure#1}"));
}

int
main (int argc, char **argv)
{
  cg_test_init (&argc, &argv);
  g_test_add_data_func ("/perf/costs/flat", "-e cpu-clock", test_costs);
  g_test_add_data_func ("/perf/costs/several-events", "-g -e cpu-clock,page-faults", test_costs);
  g_test_add_data_func ("/perf/costs/compressed", "-z -e cpu-clock --call-graph dwarf", test_costs);
  g_test_add_data_func ("/perf/costs/group", "-g -e '{cpu-clock,page-faults}:S'", test_costs);
  g_test_add_data_func ("/perf/costs/folder", "--threads -g -e cpu-clock", test_costs);
  g_test_add_func ("/perf/pipe", test_pipe);
  g_test_add_func ("/perf/stacks-and-code", test_stacks_and_code);
  g_test_add_func ("/perf/any-number-of-threads", test_any_number_of_threads);
  g_test_add_func ("/perf/waiting", test_waiting);
  g_test_add_data_func ("/perf/rust/default", "", test_rust);
  g_test_add_data_func ("/perf/rust/v0", "-C symbol-mangling-version=v0", test_rust);
  return g_test_run ();
}
