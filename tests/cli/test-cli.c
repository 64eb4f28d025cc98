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
  assert_says (run_cli (1, "convert", copy, "-o", cg_test_scratch ("deep.folded")), "limit");
  assert_says (run_cli (2, "report", "--tree=bottom-up", copy), "--threshold");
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
  return g_test_run ();
}
