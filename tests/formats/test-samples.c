/* Every profile in data/samples: its known figures, and what the writers make of it. Further
 * folders of profiles, separated by colons, can be named in CALLGAZE_SAMPLES. */

#include "formats/callgrind/cg-callgrind.h"
#include "support/cg-test.h"

enum
{
  FILE_NAME,
  OPTIONS,
  EVENT,
  FUNCTION,
  SELF,
  INCLUSIVE,
  CALLS
};

static gboolean
has_figures (JsonObject *object, char *const *row)
{
  static const char *const keys[] = { "self", "inclusive", "calls" };

  for (int i = SELF; i <= CALLS; i++)
    if (*row[i] != '\0'
        && json_object_get_int_member (object, keys[i - SELF])
               != g_ascii_strtoll (row[i], NULL, 10))
      return FALSE;
  return TRUE;
}

/* A function in parentheses may stand for something else in the report. */
static gboolean
holds (JsonObject *report, char *const *row)
{
  const char *name = row[FUNCTION];
  const gint64 number = g_ascii_strtoll (row[SELF], NULL, 10);
  const gboolean is_cycle = g_str_equal (name, "(cycle)");
  const gboolean is_warning = g_str_equal (name, "(warning)");
  JsonArray *items =
      json_object_get_array_member (report, is_cycle                        ? "cycles"
                                            : is_warning                    ? "warnings"
                                            : g_str_equal (name, "(parts)") ? "parts"
                                                                            : "functions");

  if (g_str_equal (name, "(total)"))
    return json_object_get_int_member (json_object_get_object_member (report, "event"), "total")
           == number;
  if (g_str_equal (name, "(parts)") || g_str_equal (name, "(functions)"))
    return json_array_get_length (items) == number;
  for (guint i = 0; i < json_array_get_length (items); i++)
    {
      JsonObject *item = json_array_get_object_element (items, i);

      if (is_warning ? json_object_get_int_member (item, "line") == number
                     : (is_cycle || g_str_equal (name, "(top)")
                        || g_str_equal (json_object_get_string_member (item, "name"), name))
                           && has_figures (item, row))
        return TRUE;
    }
  return FALSE;
}

static void
test_expected (void)
{
  g_autofree char *table = cg_test_read (cg_test_source ("tests/data/expected.tsv"));
  g_auto (GStrv) lines = g_strsplit (g_strchomp (table), "\n", 0);

  g_assert_cmpuint (g_strv_length (lines), >, 100);
  for (char **line = lines + 1; *line != NULL; line++)
    {
      g_auto (GStrv) row = g_strsplit (*line, "\t", 0);
      g_auto (GStrv) options = g_strsplit (row[OPTIONS], " ", 0);
      g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
      g_auto (GStrv) argv = NULL;
      g_autofree char *json = NULL;
      g_autoptr (JsonObject) report = NULL;

      g_strv_builder_add_many (builder, cg_test_get_cli (), "report", "--json", "--limit=0",
                               cg_test_sample (row[FILE_NAME]),
                               *row[EVENT] != '\0' ? "--event" : NULL, row[EVENT], NULL);
      g_strv_builder_addv (builder, (const char **) options);
      argv = g_strv_builder_end (builder);
      json = cg_test_run (0, (const char *const *) argv);
      report = cg_test_parse (json);
      if (!holds (report, row))
        g_test_fail_printf ("This does not hold: %s", *line);
    }
}

static void
assert_same_report (const char *original, const char *copy, const char *option, const char *value)
{
  g_autofree char *before = run_cli (0, "report", "--json", "--limit=0", original, option, value);
  g_autofree char *after = run_cli (0, "report", "--json", "--limit=0", copy, option, value);

  g_assert_cmpstr (before, ==, after);
}

static void
test_document (gconstpointer path)
{
  g_autoptr (CgDocument) document = cg_test_try_load (path, NULL);
  const char *copy = cg_test_scratch ("copy.callgaze");

  g_free (run_cli (document != NULL ? 0 : 1, "convert", path, "-o", copy));
  if (document == NULL)
    return;
  assert_same_report (path, copy, "--as-written", NULL);
  assert_same_report (path, copy, "--tree", "top-down");
  for (CgId event = 0; event < cg_profile_count_events (document->profile); event++)
    assert_same_report (path, copy, "--event",
                        cg_event_type_get_name (cg_profile_get_event (document->profile, event)));
  for (guint part = 1; part <= MIN (cg_profile_count_parts (document->profile), 20); part++)
    {
      g_autofree char *number = g_strdup_printf ("%u", part);

      assert_same_report (path, copy, "--part", number);
    }
}

/* Without the names of files, which warnings give. */
static char *
report_figures (const char *command, const char *path)
{
  g_autofree char *report =
      run_program (0, "sh", "-c", command, cg_test_get_cli (), path, cg_test_scratch ("x"));
  g_autofree char *name = g_path_get_basename (path);
  GString *text = g_string_new (report);

  g_string_replace (text, name, "x", 0);
  g_string_replace (text, "standard input", "x", 0);
  return g_string_free (text, FALSE);
}

#define REPORT "\"$0\" report --json --limit=0 "

static void
test_disguises (gconstpointer path)
{
  static const char *const commands[] = { "gzip <\"$1\" >\"$2\" && " REPORT "\"$2\"",
                                          REPORT "- <\"$1\"" };
  g_autoptr (CgDocument) document = cg_test_try_load (path, NULL);
  g_autofree char *renamed = NULL;
  g_autofree char *original = NULL;

  /* A database is no single file. */
  if (document == NULL || g_file_test (path, G_FILE_TEST_IS_DIR))
    return;
  renamed = report_figures ("cp \"$1\" \"$2\" && " REPORT "\"$2\"", path);
  original = report_figures (REPORT "\"$1\"", path);
  /* Under its own name, a callgrind file brings its other dumps. */
  if (!g_str_equal (cg_profile_get_format (document->profile), "callgrind"))
    g_assert_cmpstr (renamed, ==, original);
  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    {
      g_autofree char *report = report_figures (commands[i], path);

      g_assert_cmpstr (report, ==, renamed);
    }
}

/* The callgrind writer spells out every line, instruction and jump, which no report shows. */
static void
test_positions (gconstpointer path)
{
  g_autoptr (CgDocument) original = cg_test_load (path);
  g_autoptr (CgDocument) copy = cg_test_load (cg_test_save ("copy.callgaze", original));
  g_autoptr (GBytes) before = cg_callgrind_write (original->profile, NULL);
  g_autoptr (GBytes) after = cg_callgrind_write (copy->profile, NULL);

  g_assert_true (g_bytes_equal (before, after));
}

static void
test_callgrind (gconstpointer path)
{
  g_autoptr (CgViewState) state = cg_view_state_new ();
  g_autoptr (CgDocument) document = cg_test_load (path);
  const char *copy = cg_test_scratch ("copy.callgrind");

  g_free (run_cli (0, "convert", path, "-o", copy));
  state->as_written = TRUE;
  for (CgId event = 0; event < cg_profile_count_events (document->profile); event++)
    {
      g_autoptr (CgAnalysis) before = NULL;
      g_autoptr (CgAnalysis) after = NULL;

      cg_set_string (&state->event,
                     cg_event_type_get_name (cg_profile_get_event (document->profile, event)));
      before = cg_analysis_new (document->profile, state, NULL, NULL, NULL);
      after = cg_test_analyse (copy, state);
      g_assert_cmpint (before->figures->total, ==, after->figures->total);
      g_assert_cmpuint (before->ranking->n_functions, ==, after->ranking->n_functions);
      for (gsize i = 0; i < before->ranking->rows.length; i++)
        {
          const CgId node = before->ranking->rows.items[i];
          g_autoptr (CgTarget) target = cg_target_new_for_node (before->graph, node);
          const CgId twin = cg_target_find_node (target, after->graph);

          g_assert_cmpuint (twin, !=, CG_NONE);
          g_assert_cmpint (before->figures->self[node], ==, after->figures->self[twin]);
          /* The format cannot hold the stacks that make recursion exact. */
          if (after->figures->node_flags[twin] & ~before->figures->node_flags[node]
              & CG_NODE_LOWER_BOUND)
            g_assert_cmpint (before->figures->inclusive[node], >=, after->figures->inclusive[twin]);
          else
            g_assert_cmpint (before->figures->inclusive[node], ==, after->figures->inclusive[twin]);
          if (cg_profile_has_call_counts (document->profile))
            g_assert_cmpint (before->figures->called[node], ==, after->figures->called[twin]);
        }
    }
}

static void
add_folder (const char *group, const char *folder, GTestDataFunc test)
{
  g_autoptr (GDir) entries = g_dir_open (folder, 0, NULL);
  const char *name;

  g_assert_nonnull (entries);
  while ((name = g_dir_read_name (entries)) != NULL)
    {
      g_autofree char *test_path = g_strdup_printf ("/samples/%s/%s", group, name);

      g_test_add_data_func_full (test_path, g_build_filename (folder, name, NULL), test, g_free);
    }
}

int
main (int argc, char **argv)
{
  const char *further = g_getenv ("CALLGAZE_SAMPLES");
  g_auto (GStrv) folders = g_strsplit (further != NULL ? further : "", ":", 0);

  cg_test_init (&argc, &argv);
  g_test_add_func ("/samples/expected", test_expected);
  add_folder ("document", cg_test_sample (""), test_document);
  add_folder ("document", cg_test_source ("tests/data/perfsuite"), test_document);
  add_folder ("disguises", cg_test_sample (""), test_disguises);
  add_folder ("positions", cg_test_sample (""), test_positions);
  add_folder ("callgrind", cg_test_sample (""), test_callgrind);
  for (char **folder = folders; *folder != NULL; folder++)
    {
      add_folder ("further", *folder, test_document);
      add_folder ("further-disguises", *folder, test_disguises);
    }
  return g_test_run ();
}
