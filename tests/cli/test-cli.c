/* The contract of callgaze-cli. */

#include "support/cg-execution.h"
#include "support/cg-test.h"

#define CYCLE cg_test_sample ("cycle-two-entries.callgrind")

static void
assert_says (char *output, const char *part)
{
  assert_contains (output, part);
  g_free (output);
}

static void
test_json (void)
{
  g_autofree char *json = run_cli (0, "report", "--json", "--limit", "4", CYCLE);
  g_autoptr (JsonObject) report = cg_test_parse (json);
  static const char *const lists[] = { "events",   "parts", "functions", "cycles",
                                       "warnings", "notes", "views" };

  for (gsize i = 0; i < G_N_ELEMENTS (lists); i++)
    g_assert_nonnull (json_object_get_array_member (report, lists[i]));
  g_assert_cmpstr (json_object_get_string_member (report, "format"), ==, "callgrind");
  g_assert_cmpuint (json_array_get_length (json_object_get_array_member (report, "functions")), ==,
                    4);
  assert_contains (json, "{\"name\":\"ping\",\"file\":\"demo.c\",\"object\":\"\",\"self\":40,"
                         "\"inclusive\":100,\"calls\":2,\"exact\":false,\"cycle\":1}");
  assert_contains (json, "{\"number\":1,\"members\":[\"pong\",\"ping\"],\"self\":160,"
                         "\"inclusive\":400,\"calls\":2}");
}

static void
test_text (void)
{
  assert_says (run_cli (0, "report", CYCLE), "≥");
  assert_says (run_cli (0, "report", "--hot-path", CYCLE), "estimated");
  assert_says (run_cli (0, "report", cg_test_source ("tests/data/documents/1.0.callgaze")),
               "Σημείωση");
  assert_says (run_cli (0, "report", cg_test_write ("escape", "events: Ir\nfn=\033[2J\n1 1\n")),
               "␛[2J");
}

static void
test_csv (void)
{
  g_autofree char *csv = run_cli (
      0, "report", "--csv",
      cg_test_write ("names", "events: Ir\nfl=-f\nfn==1+1\n1 4\nfn=@a\n1 3\nfn=+\"b\",c\n1 -2\n"));

  assert_contains (csv, "\"'=1+1\",\"'-f\"");
  assert_contains (csv, "\"'@a\"");
  assert_contains (csv, "\"'+\"\"b\"\",c\",\"'-f\",\"\",-2,");
}

static void
test_statuses (void)
{
  assert_says (run_cli (2, "report"), "--help");
  assert_says (run_cli (2, "frobnicate"), "frobnicate");
  assert_says (run_cli (2, "report", "--json", "--csv", CYCLE), "--csv");
  assert_says (run_cli (2, "report", "--event", "Nope", CYCLE), "Nope");
  assert_says (run_cli (2, "report", "--part", "2", CYCLE), "part");
  assert_says (run_cli (2, "convert", CYCLE, "-o", cg_test_scratch ("out.txt")), ".folded");
  assert_says (run_cli (1, "report", cg_test_write ("empty", "")), "empty");
  assert_says (run_program (0, "sh", "-c", "\"$0\" report \"$1\" 2>&1 >/dev/null",
                            cg_test_get_cli (), cg_test_sample ("call-without-callee.callgrind")),
               "callee.callgrind:6: ");
  assert_says (
      run_program (1, "sh", "-c", "\"$0\" report \"$1\" >/dev/full", cg_test_get_cli (), CYCLE),
      "could not be written");
}

static void
test_several_files (void)
{
  assert_says (run_program (0, "sh", "-c", "\"$0\" report --json - \"$1\" <\"$1\"",
                            cg_test_get_cli (), CYCLE),
               "\"total\":1000");
}

static void
test_original_is_kept (void)
{
  const char *path = cg_test_write ("own.callgrind", "events: Ir\nfn=a\n1 1\n");

  g_free (run_cli (2, "convert", path, "-o", path));
  assert_says (cg_test_read (path), "events: Ir\nfn=a\n1 1\n");
}

static void
test_rescued_notes (void)
{
  g_autoptr (GBytes) whole =
      cg_test_read_bytes (cg_test_source ("tests/data/documents/1.0.callgaze"));
  g_autoptr (GBytes) half = g_bytes_new_from_bytes (whole, 0, g_bytes_get_size (whole) / 2);

  assert_says (run_program (1, "sh", "-c", "\"$0\" report \"$1\" >&2", cg_test_get_cli (),
                            cg_test_write_bytes ("cut", half)),
               "Σημείωση");
}

static void
test_filters (void)
{
  g_autofree char *mine =
      run_cli (0, "report", "--json", "--limit=0", "--only-library=calc", cg_test_calc ());

  assert_says (run_cli (0, "report", "--json", "--focus=rec", CYCLE), "\"total\":90");
  assert_says (run_cli (0, "report", "--json", "--fold=leaf", CYCLE),
               "\"name\":\"rec\",\"file\":\"demo.c\",\"object\":\"\",\"self\":90,");
  assert_contains (mine, "\"total\":14498925");
  g_assert_null (strstr (mine, "strcmp"));
}

static void
test_deep_chain (void)
{
  static const char *const shapes[] = { "top-down", "bottom-up", "flat" };
  static const char *const views[] = { "graph", "flame", "map" };
  g_autofree CgExecution *run = cg_execution_new_chain (100000);
  g_autofree char *text = cg_execution_write_xdebug (run);
  const char *copy = cg_test_scratch ("deep.callgaze");

  g_free (run_cli (0, "convert", cg_test_write ("deep", text), "-o", copy));
  assert_says (run_cli (0, "report", "--json", "--hot-path", copy), "\"depth\":100000,");
  assert_says (run_cli (0, "report", "--json", "--collapse-recursion", "--fold=f2", copy),
               "\"total\":100000");
  for (gsize i = 0; i < G_N_ELEMENTS (shapes); i++)
    {
      assert_says (run_cli (0, "report", "--threshold=33.3", "--tree", shapes[i], copy), "f3");
      g_free (run_cli (0, "export", "--view", views[i], copy, "-o", cg_test_scratch ("deep.png")));
    }
}

static void
test_long_list (void)
{
  g_autoptr (GString) text = g_string_new ("events: Ir\n");
  const char *path;

  for (int i = 1; i <= 60000; i++)
    g_string_append_printf (text, "fn=f%d\n1 %d\n", i, i);
  path = cg_test_write ("long", text->str);
  assert_says (run_cli (0, "report", "--csv", "--limit=0", path), "\"f1\"");
  assert_says (run_cli (0, "report", "--csv", "--limit=501", path), "\"f59500\"");
}

/* Returns what a run that ends well says on standard error. */
#define run_for_warnings(...)                                                                      \
  run_program (0, "sh", "-c", "\"$0\" \"$@\" 2>&1 >/dev/null", cg_test_get_cli (), __VA_ARGS__)

static void
assert_silent (char *output)
{
  g_assert_cmpstr (output, ==, "");
  g_free (output);
}

static void
test_idle_options (void)
{
  g_autofree char *help = run_cli (0, "compare", "--help");

  assert_contains (help, "--base-part");
  g_assert_null (strstr (help, "--function"));
  g_assert_null (strstr (help, "--map-path"));
  assert_says (run_for_warnings ("compare", "--fail-above=1", "--function=rec", CYCLE, CYCLE),
               "--function has no effect");
  assert_says (run_for_warnings ("compare", "--fail-above=1", "--shares", CYCLE, CYCLE),
               "--shares has no effect");
  assert_says (run_for_warnings ("report", "--shares", CYCLE), "--shares has no effect");
  assert_says (run_for_warnings ("report", "--threshold=3", CYCLE), "--threshold has no effect");
  assert_says (run_for_warnings ("export", "--icicle", CYCLE, "-o", cg_test_scratch ("a.svg")),
               "--icicle has no effect");
  assert_silent (run_for_warnings ("compare", "--shares", CYCLE, CYCLE));
}

static void
test_gate (void)
{
  g_autofree char *text = cg_test_read (cg_test_calc ());
  const char *whole = cg_test_write ("whole", text);
  const char *stored = cg_test_scratch ("cut.callgaze");
  const char *one = cg_test_write ("one.folded", "main;a 10\n");
  const char *cut;

  text[strlen (text) / 2] = '\0';
  cut = cg_test_write ("cut", text);
  assert_says (run_cli (1, "compare", "--fail-above=2", whole, cut), "cannot judge");
  assert_says (run_cli (1, "compare", "--fail-above=1000", cut, whole), "cannot judge");
  g_free (run_cli (0, "convert", cut, "-o", stored));
  assert_says (run_cli (1, "compare", "--fail-above=2", whole, stored), "cannot judge");
  g_free (run_cli (0, "compare", whole, cut));
  assert_says (run_cli (1, "compare", "--fail-above=2", whole,
                        cg_test_write ("nothing", "events: Ir\nfn=a\n1 0\n")),
               "cannot judge");
  g_free (run_cli (2, "compare", "--fail-above=nan", whole, whole));
  g_free (run_cli (3, "compare", "--fail-above=2", one, cg_test_write ("more", "main;a 11\n")));

  g_assert_cmpint (g_mkdir_with_parents (cg_test_scratch ("runs"), 0700), ==, 0);
  cg_test_write ("runs/1.folded", "main;a 10\n");
  cg_test_write ("runs/2.folded", "main;a 10\n");
  assert_says (run_for_warnings ("compare", "--fail-above=2", cg_test_scratch ("runs"), one),
               "different numbers of files, 2 and 1");
  assert_silent (run_for_warnings ("compare", "--fail-above=2", one, one));
}

static void
test_calls (void)
{
  g_autofree char *json = run_cli (0, "report", "--json", "--calls", "--limit=4", CYCLE);

  /* The functions are main, pong, leaf and ping. */
  assert_contains (json, "\"calls\":[\n{\"caller\":0,\"callee\":3,\"count\":1,\"inclusive\":300},");
  assert_contains (json, "{\"caller\":3,\"callee\":1,\"count\":2,\"inclusive\":null}");
  g_assert_null (strstr (json, "\"callee\":4"));
  assert_says (run_cli (0, "report", "--calls", CYCLE), "main → ping");
  assert_says (run_cli (0, "report", "--calls", "--csv", CYCLE),
               "\"ping\",\"demo.c\",\"\",1,300\r\n");
}

static void
test_parts (void)
{
  const char *a = cg_test_write ("a.folded", "main;f 1\n");
  const char *b = cg_test_write ("b.folded", "main;f 20\nmain 40\n");
  const char *c = cg_test_write ("c.folded", "main;g 300\n");

  assert_says (run_cli (0, "report", "--json", "--part=2-3", a, b, c), "\"total\":360");
  assert_says (run_cli (0, "report", "--json", "--part=1,3", a, b, c), "\"total\":301");
  g_free (run_cli (2, "report", "--part=3-2", a, b, c));
  g_free (run_cli (2, "report", "--part=2-4", a, b, c));
  assert_says (run_cli (0, "report", "--json", "--per-part", "--fold=g", a, b, c),
               "\"parts\":[{\"self\":0,\"inclusive\":1},{\"self\":40,\"inclusive\":60},"
               "{\"self\":300,\"inclusive\":300}]");
  assert_says (run_cli (0, "report", "--csv", "--per-part", a, b, c), ",2,\"b.folded\",40,60\r\n");
  assert_says (run_cli (0, "report", "--per-part", a, b, c), "2: b.folded");
}

static void
test_ranges (void)
{
  const char *trace = cg_test_write (
      "trace.json",
      "[{\"ph\":\"X\",\"pid\":1,\"tid\":1,\"name\":\"calm\",\"ts\":5e6,\"dur\":3e6},"
      "{\"ph\":\"X\",\"pid\":1,\"tid\":1,\"name\":\"spike\",\"ts\":8e6,\"dur\":1e6}]");
  const char *picture = cg_test_scratch ("timeline.svg");
  const char *out = cg_test_scratch ("out.callgrind");

  assert_says (run_cli (0, "report", "--json", trace), "\"duration\":4");
  assert_says (run_cli (0, "report", "--json", CYCLE), "\"duration\":null");
  assert_says (run_cli (0, "report", "--from=2.5", "--to=3.25", trace), "Total:   750 ms");
  assert_says (run_cli (0, "compare", "--csv", "--from=3", "--base-rest", trace), ",new\r\n");
  assert_says (run_cli (0, "compare", "--from=3", "--base-to=2", trace), "from 2.00 s to 1.00 s");
  g_free (run_cli (0, "convert", "--to=1", trace, "-o", out));
  assert_says (run_cli (0, "report", out), "Total:   1.00 s");
  g_free (run_cli (0, "export", "--view=timeline", "--from=3", trace, "-o", picture));
  assert_says (cg_test_read (picture), "<svg");
  assert_says (run_cli (2, "export", "--view=timeline", CYCLE, "-o", picture), "no times");
  assert_says (run_cli (2, "report", "--from=0", CYCLE), "no times");
  assert_says (run_cli (2, "report", "--from=2", "--to=1", trace), "before");
  assert_says (run_cli (2, "report", "--to=soon", trace), "--to");
  assert_says (run_cli (2, "compare", "--base-rest", trace), "--from");
  assert_says (run_for_warnings ("report", "--from=9", trace), "after the run");
}

static void
test_ownership (void)
{
  const char *path = cg_test_write ("stacks", "main;shop::run;std::sort 5\nmain;zip::pack 3\n");
  const char *stored = cg_test_scratch ("marked.callgaze");

  assert_says (run_cli (0, "report", "--csv", "--my-code", path), "\"shop::run\",\"\",\"\",5,5");
  assert_says (run_cli (0, "report", "--csv", "--my-code", "--mine=std::", path), "\"std::sort\"");
  g_free (run_cli (0, "convert", "--not-mine=zip::", path, "-o", stored));
  assert_says (run_cli (0, "report", "--csv", "--my-code", stored), "\"main\",\"\",\"\",3,8");
  assert_says (run_cli (0, "report", "--csv", "--fold-pattern=*::*", path),
               "\"main\",\"\",\"\",8,8");
  assert_says (run_cli (0, "report", "--json", "--hide-pattern=shop", path), "\"total\":3");
}

static void
test_findings (void)
{
  g_autofree char *json = run_cli (0, "report", "--json", cg_test_calc ());
  g_autofree char *text = run_cli (0, "report", cg_test_calc ());
  g_autoptr (JsonObject) report = cg_test_parse (json);
  JsonObject *first =
      json_array_get_object_element (json_object_get_array_member (report, "findings"), 0);

  g_assert_cmpstr (json_object_get_string_member (first, "function"), ==, "lookup");
  g_assert_cmpfloat_with_epsilon (json_object_get_double_member (first, "share"), 0.41, 0.01);
  assert_contains (json_object_get_string_member (first, "text"), "41%");
  g_assert_nonnull (json_object_get_string_member (first, "kind"));
  assert_contains (text, "1. lookup");
  g_assert_true (strstr (text, "1. lookup") < strstr (text, "Inclusive"));
}

int
main (int argc, char **argv)
{
  cg_test_init (&argc, &argv);
  g_test_add_func ("/cli/json", test_json);
  g_test_add_func ("/cli/text", test_text);
  g_test_add_func ("/cli/csv", test_csv);
  g_test_add_func ("/cli/statuses", test_statuses);
  g_test_add_func ("/cli/several-files", test_several_files);
  g_test_add_func ("/cli/original-is-kept", test_original_is_kept);
  g_test_add_func ("/cli/rescued-notes", test_rescued_notes);
  g_test_add_func ("/cli/filters", test_filters);
  g_test_add_func ("/cli/long-list", test_long_list);
  g_test_add_func ("/cli/deep-chain", test_deep_chain);
  g_test_add_func ("/cli/idle-options", test_idle_options);
  g_test_add_func ("/cli/gate", test_gate);
  g_test_add_func ("/cli/calls", test_calls);
  g_test_add_func ("/cli/parts", test_parts);
  g_test_add_func ("/cli/ranges", test_ranges);
  g_test_add_func ("/cli/ownership", test_ownership);
  g_test_add_func ("/cli/findings", test_findings);
  return g_test_run ();
}
