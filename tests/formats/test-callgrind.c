/* The reader's corners, and what it does with bad input. */

#include "formats/io/cg-lines.h"
#include "model/cg-positions.h"
#include "support/cg-test.h"

#define SMALL "events: Ir\nfl=a.c\nfn=main\n1 10\ncfn=work\ncalls=2 5\n2 90\nfn=work\n5 90\n"

static void
assert_is_small (const char *path)
{
  g_autoptr (CgAnalysis) analysis = cg_test_analyse (path, NULL);

  assert_figures (analysis, "main", 10, 100, 0);
  assert_figures (analysis, "work", 90, 90, 2);
  g_assert_cmpuint (cg_profile_count_warnings (analysis->profile), ==, 0);
}

static void
test_as_people_save_it (void)
{
  static const char *const changes[][2] = { { "\n", "\r\n" },
                                            { "\n", " \t\n\n" },
                                            { "events:", "\xef\xbb\xbf"
                                                         "events:" },
                                            { "5 90", "5\t90" },
                                            { "fn=main", "# remark\nfn=main" },
                                            { "10", "0xa" } };

  for (gsize i = 0; i < G_N_ELEMENTS (changes); i++)
    {
      g_autoptr (GString) text = g_string_new (SMALL);

      g_assert_cmpuint (g_string_replace (text, changes[i][0], changes[i][1], 0), >, 0);
      assert_is_small (cg_test_write ("profile", text->str));
    }
}

static void
test_compression (void)
{
  static const char *const programs[] = { "gzip", "bzip2", "xz", "zstd" };

  for (gsize i = 0; i < G_N_ELEMENTS (programs); i++)
    {
      g_free (run_program (0, "sh", "-c", "$0 <\"$1\" >\"$2\"", programs[i],
                           cg_test_write ("plain", SMALL), cg_test_scratch ("packed")));
      assert_is_small (cg_test_scratch ("packed"));
    }
}

static void
test_cut_compression (void)
{
  g_autoptr (GBytes) whole = cg_test_read_bytes (cg_test_sample ("recorded-xdebug3-parser.out.gz"));
  g_autoptr (GBytes) half = g_bytes_new_from_bytes (whole, 0, g_bytes_get_size (whole) / 2);
  g_autoptr (CgAnalysis) analysis = cg_test_analyse (cg_test_write_bytes ("cut.gz", half), NULL);

  g_assert_cmpint (analysis->figures->total, >, 0);
  g_assert_cmpuint (cg_profile_count_warnings (analysis->profile), >, 0);
}

static void
assert_refused (const char *path, const char *cause)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (cg_test_try_load (path, &error));
  assert_contains (error->message, cause);
}

static void
test_refusals (void)
{
  g_autofree char *endless = g_strnfill (CG_MAX_LINE_BYTES * 2, 'x');

  assert_refused (cg_test_write ("empty", ""), "empty");
  assert_refused (cg_test_write ("letter", "Dear colleague,\n"), "not a profile");
  assert_refused (cg_test_write ("wide", "\xff\xfe"
                                         "e"),
                  "UTF-16");
  assert_refused (cg_test_write ("no-events", "# callgrind format\nfn=main\n1 2\n"), "events");
  assert_refused (cg_test_scratch ("missing"), "No such file");
  g_mkdir_with_parents (cg_test_scratch ("folder"), 0700);
  assert_refused (cg_test_scratch ("folder"), "holds no profile");
  memcpy (endless, "events: Ir\nfn=", sizeof "events: Ir\nfn=" - 1);
  assert_refused (cg_test_write ("endless", endless), "16");
}

static void
test_warnings (void)
{
  g_autoptr (GString) text = g_string_new (SMALL);
  g_autoptr (CgAnalysis) analysis = NULL;
  const CgWarning *warnings;
  guint n_kept;

  for (int i = 0; i < 150; i++)
    g_string_append (text, "?!\n");
  analysis = cg_test_analyse_text (g_string_append (text, "6 1\n")->str);
  warnings = cg_profile_get_warnings (analysis->profile, &n_kept);
  g_assert_cmpuint (n_kept, ==, CG_MAX_WARNINGS);
  g_assert_cmpuint (cg_profile_count_warnings (analysis->profile), ==, 150);
  g_assert_cmpuint (warnings[0].line, ==, 10);
  g_assert_cmpint (analysis->figures->total, ==, 101);
}

static void
test_overflow (void)
{
  g_autoptr (CgAnalysis) analysis =
      cg_test_analyse_text ("events: Ir\nfn=a\n1 9000000000000000000\n2 9000000000000000000\n");

  g_assert_cmpint (analysis->figures->total, ==, CG_COST_MAX);
  g_assert_cmpuint (cg_profile_count_warnings (analysis->profile), ==, 1);
}

/* Costs are stored in 31 bits where they fit: on both sides of that, and growing past it. */
static void
test_wide_costs (void)
{
  const char *path = cg_test_write (
      "profile", "events: Ir\nfn=fits\n1 2147483647\nfn=wide\n1 2147483648\nfn=frees\n1 -1\n"
                 "fn=grown\n1 2147483647\n2 2\n"
                 "fn=main\ncfn=grown\ncalls=2147483647 1\n1 2147483647\n"
                 "calls=1 1\n2 1\ncalls=1 1\n3 1\n");
  g_autoptr (CgDocument) document = cg_test_load (path);

  for (int i = 0; i < 2; i++, path = cg_test_save ("saved.callgaze", document))
    {
      g_autoptr (CgAnalysis) analysis = cg_test_analyse (path, NULL);

      assert_figures (analysis, "fits", 2147483647, 2147483647, 0);
      assert_figures (analysis, "wide", 2147483648, 2147483648, 0);
      assert_figures (analysis, "frees", -1, -1, 0);
      assert_figures (analysis, "grown", 2147483649, 2147483649, 2147483649);
      assert_figures (analysis, "main", 0, 2147483649, 0);
    }
}

static void
test_huge_id (void)
{
  assert_is_small (cg_test_write ("profile",
                                  "events: Ir\nfn=(4000000000000) main\n1 10\ncfn=(4294967295) "
                                  "work\ncalls=2 5\n2 90\nfn=(4294967295)\n5 90\n"));
}

static void
test_positions (void)
{
  g_autoptr (CgAnalysis) analysis =
      cg_test_analyse_text ("positions: instr line\nevents: Ir\nfl=a.c\nfn=main\n0x1000 10 1\n+4 * "
                            "2\nfi=b.h\n+2 -7 3\njcnd=3/8 -6 +1\n* *\n");
  const CgSymbols *symbols = analysis->graph->symbols;
  g_autoptr (GString) sites = g_string_new (NULL);
  g_auto (CgSiteIter) iter = { 0 };

  cg_site_iter_init (&iter, symbols, cg_profile_get_records (analysis->profile, 0), 0);
  while (cg_site_iter_next (&iter))
    g_string_append_printf (sites, "%s:%u@%x=%d ",
                            cg_symbols_get_string (symbols, iter.site.position.file),
                            iter.site.position.line, (guint) iter.site.position.address,
                            iter.site.n_costs > 0 ? (int) iter.site.costs[0] : 0);
  g_assert_cmpstr (sites->str, ==, "a.c:10@1000=1 a.c:10@1004=2 b.h:3@1006=3 b.h:3@1006=0 ");
  g_assert_cmpint (iter.site.kind, ==, CG_SITE_BRANCH);
  g_assert_cmpint (iter.site.taken, ==, 3);
  g_assert_cmpint (iter.site.count, ==, 8);
  g_assert_cmphex (iter.site.target.address, ==, 0x1000);
}

/* Around each bound between the short and the long records of the invocation log. */
static void
test_xdebug_extremes (void)
{
  static const CgCost values[] = { 0, 4095, 4096, -4096, -4097, 32767, 32768, (CgCost) 1 << 40 };
  g_autoptr (GString) text = g_string_new ("creator: xdebug 3.2.0\nevents: Time Memory\nfl=a\n");
  g_autoptr (CgViewState) state = cg_view_state_new ();
  g_autoptr (CgAnalysis) analysis = NULL;

  for (int i = 0; i < 33000; i++)
    g_string_append_printf (text, "\nfn=filler%d\n1 1 1\n", i);
  for (int n = 15; n <= 16; n++)
    {
      g_autoptr (GString) caller = g_string_new (NULL);

      g_string_printf (caller, "\nfn=filler%d\n1 0 0\n", n);
      for (int i = 0; i < n; i++)
        {
          g_string_append_printf (text, "\nfn=filler0\n1 %ld %ld\n", ABS (values[i % 8]),
                                  values[(i + 3) % 8]);
          g_string_append (caller, "cfn=filler0\ncalls=1 0\n1 0 0\n");
        }
      g_string_append (text, caller->str);
    }
  g_string_append (text, "\nfn=last\n1 0 0\nsummary: 0 0\n");
  analysis = cg_test_analyse_text (text->str);
  g_assert_cmpuint (cg_profile_count_warnings (analysis->profile), ==, 0);
  assert_figures (analysis, "filler32999", 1, 1, 0);
  assert_figures (analysis, "filler15", 1, 1 + 2 * 81919 + values[7], 0);
  assert_figures (analysis, "filler16", 1, 1 + 2 * 81919 + 2 * values[7], 0);
  g_clear_pointer (&analysis, cg_analysis_unref);
  state->event = g_strdup ("Memory");
  analysis = cg_test_analyse (cg_test_write ("run", text->str), state);
  assert_figures (analysis, "filler16", 1, 1 + 2 * (65533 + values[7]), 0);
}

static void
test_xdebug_out_of_order (void)
{
  g_autoptr (CgAnalysis) analysis =
      cg_test_analyse_text ("version: 1\ncreator: xdebug 3.2.0\n" SMALL "summary: 100\n");

  g_assert_false (cg_figures_have_stacks (analysis->figures));
  g_assert_cmpuint (cg_profile_count_warnings (analysis->profile), ==, 1);
  assert_figures (analysis, "main", 10, 100, 0);
}

static void
cancel (double fraction, gpointer cancellable)
{
  g_cancellable_cancel (cancellable);
}

static void
test_cancel (void)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GFile) file = g_file_new_for_path (cg_test_calc ());
  g_autoptr (GError) error = NULL;

  g_assert_null (cg_load (
      &file, 1,
      &(CgLoadOptions){ .cancellable = cancellable, .on_progress = cancel, .data = cancellable },
      &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

/* Whatever happens to a file, it gives figures that add up or an error with a cause. */
static void
test_mutations (void)
{
  static const char *const names[] = { "cycle-two-entries.callgrind",  "combined-parts.callgrind",
                                       "relative-positions.callgrind", "many-events.callgrind",
                                       "negative-memory.callgrind",    "recorded-pprof.callgrind" };
  static const char alphabet[] = "\n\n =()+-*'09x:\xff";
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (guint round = 0; round < 1500; round++)
    {
      g_autofree char *text = cg_test_read (cg_test_sample (names[round % G_N_ELEMENTS (names)]));
      const int length = (int) strlen (text);
      g_autoptr (GError) error = NULL;
      g_autoptr (CgDocument) document = NULL;
      g_autoptr (CgAnalysis) analysis = NULL;
      CgCost sum = 0;

      for (guint i = 0; i <= round % 5; i++)
        text[g_rand_int_range (random, 0, length)] =
            alphabet[g_rand_int_range (random, 0, sizeof alphabet)];
      document = cg_test_try_load (cg_test_write ("mutant", text), &error);
      g_assert_true (document != NULL ? error == NULL : error->domain == CG_ERROR);
      if (document == NULL)
        continue;
      analysis = cg_analysis_new (document->profile, document->state, NULL, NULL, NULL);
      for (CgId function = 0; function < analysis->graph->n_functions; function++)
        sum += analysis->figures->self[function];
      g_assert_cmpint (sum, ==, analysis->figures->total);
    }
}

int
main (int argc, char **argv)
{
  cg_test_init (&argc, &argv);
  g_test_add_func ("/callgrind/as-people-save-it", test_as_people_save_it);
  g_test_add_func ("/callgrind/compression", test_compression);
  g_test_add_func ("/callgrind/cut-compression", test_cut_compression);
  g_test_add_func ("/callgrind/refusals", test_refusals);
  g_test_add_func ("/callgrind/warnings", test_warnings);
  g_test_add_func ("/callgrind/overflow", test_overflow);
  g_test_add_func ("/callgrind/wide-costs", test_wide_costs);
  g_test_add_func ("/callgrind/huge-id", test_huge_id);
  g_test_add_func ("/callgrind/positions", test_positions);
  g_test_add_func ("/callgrind/xdebug-extremes", test_xdebug_extremes);
  g_test_add_func ("/callgrind/xdebug-out-of-order", test_xdebug_out_of_order);
  g_test_add_func ("/callgrind/cancel", test_cancel);
  g_test_add_func ("/callgrind/mutations", test_mutations);
  return g_test_run ();
}
