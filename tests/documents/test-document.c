/* The document format: its specification, its versions, random content and damage. */

#include "formats/document/cg-document-format.h"
#include "formats/document/cg-zip.h"
#include "state/cg-note-map.h"
#include "support/cg-execution.h"
#include "support/cg-test.h"

static char *
dup_example (void)
{
  g_autofree char *text = cg_test_read (cg_test_source ("docs/format.md"));
  const char *start = strstr (text, "```json\n") + strlen ("```json\n");

  return g_strndup (start, strstr (start, "```") - start);
}

/* Writes the example with one piece of it replaced. */
static const char *
write_example (const char *old, const char *new)
{
  g_autofree char *example = dup_example ();
  g_autoptr (GString) text = g_string_new (example);

  g_assert_cmpuint (g_string_replace (text, old, new, 1), ==, 1);
  return cg_test_write ("example", text->str);
}

static char *
dup_main_member (const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (CgInput) input = cg_input_open (file, NULL, NULL, NULL, NULL);
  g_autoptr (GHashTable) members = cg_members_new ();
  GBytes *json;

  g_assert_true (cg_zip_read (input, members, NULL));
  json = g_hash_table_lookup (members, "document.json");
  return g_strndup (g_bytes_get_data (json, NULL), g_bytes_get_size (json));
}

static void
test_example (void)
{
  const char *path = write_example ("{", "\xef\xbb\xbf{\r\n");
  g_autoptr (CgDocument) document = cg_test_load (path);
  g_autoptr (CgAnalysis) analysis = cg_test_analyse (path, NULL);
  const CgNote *note = document->annotations->notes->pdata[0];
  const CgSavedView *view = document->annotations->views->pdata[0];

  assert_figures (analysis, "parse", 20, 90, 2);
  g_assert_cmpuint (cg_target_find_node (note->target, analysis->graph), ==,
                    cg_test_find (analysis, "lex"));
  g_assert_cmpint (note->colour, ==, CG_NOTE_RED);
  g_assert_cmpint (view->state->page, ==, CG_PAGE_FLAME);
}

/* This file was saved by the first release, and must never be changed. */
static void
test_version_1_0 (void)
{
  const char *path = cg_test_source ("tests/data/documents/1.0.callgaze");
  g_autoptr (CgDocument) document = cg_test_load (path);
  g_autoptr (CgAnalysis) analysis = cg_test_analyse (path, NULL);
  g_autofree char *json =
      run_cli (0, "report", "--json", "--limit=0", "--tree=top-down", "--part=1", path);
  const CgSavedView *view = document->annotations->views->pdata[0];

  g_assert_cmpuint (cg_profile_count_parts (document->profile), ==, 3);
  g_assert_cmpuint (document->annotations->notes->len, ==, CG_TARGET_LINE + 1);
  for (guint kind = 0; kind <= CG_TARGET_LINE; kind++)
    {
      const CgNote *note = document->annotations->notes->pdata[kind];

      g_assert_cmpint (note->target->kind, ==, kind);
      g_assert_cmpint (note->colour, ==, kind + 1);
      g_assert_true (kind == CG_TARGET_PROFILE
                     || cg_target_find_node (note->target, analysis->graph) != CG_NONE);
    }
  assert_contains (json, "Σημείωση\\n日本語");
  assert_contains (json, "\"estimated\":false,\"rows\"");
  assert_figures (analysis, "lex", 70, 70, 40);
  assert_figures (analysis, "rec", 0, 0, 3);
  g_assert_cmpstr (document->state->event, ==, "time");
  g_assert_cmpint (view->state->page, ==, CG_PAGE_FLAME);
  g_assert_cmpuint (view->state->filters->len, ==, 1);
  g_assert_cmpfloat (view->state->viewport.zoom, ==, 1.5);
}

static char *
dup_random_text (GRand *random)
{
  static const gunichar blocks[] = { 1,     0x20,   0xa0,   0x391,  0x5d0,  0x627,
                                     0x905, 0x2000, 0x4e00, 0xffa0, 0x1f600 };
  GString *text = g_string_new (NULL);

  for (int n = g_rand_int_range (random, 0, 40); n > 0; n--)
    g_string_append_unichar (text, blocks[g_rand_int_range (random, 0, G_N_ELEMENTS (blocks))]
                                       + g_rand_int_range (random, 0, 96));
  return g_string_free (text, FALSE);
}

static CgTarget *
new_random_target (GRand *random)
{
  const CgTargetKind kind = g_rand_int_range (random, 0, CG_TARGET_LINE + 1);
  g_autofree char *name = dup_random_text (random);
  const CgIdentity identity = { name, "caf\xe9.c", "" };
  CgTarget fields = { .kind = kind };

  if (kind != CG_TARGET_PROFILE)
    fields.function = identity;
  if (kind == CG_TARGET_CALL)
    fields.callee = identity;
  if (kind == CG_TARGET_LINE)
    {
      fields.file = name;
      fields.line = g_rand_int (random);
    }
  return cg_target_new (&fields);
}

static CgViewState *
new_random_state (GRand *random)
{
  CgViewState *state = cg_view_state_new ();
  g_autoptr (CgTarget) filtered = new_random_target (random);
  const guint32 path[] = { g_rand_int (random), g_rand_int (random) };

  state->selected = new_random_target (random);
  state->centre = new_random_target (random);
  state->event = dup_random_text (random);
  state->open_group = dup_random_text (random);
  state->sort_event = dup_random_text (random);
  cg_set_string (&state->search, state->event);
  state->parts = g_bytes_new_static ("\1\0\1", 3);
  cg_filters_add (&state->filters, g_rand_int_range (random, 0, CG_FILTER_COLLAPSE_RECURSION + 1),
                  filtered);
  state->as_written = g_rand_boolean (random);
  state->sort_reversed = g_rand_boolean (random);
  state->all_calls = g_rand_boolean (random);
  state->icicle = g_rand_boolean (random);
  state->sort = g_rand_int_range (random, 0, CG_SORT_LOCATION + 1);
  state->grouping = g_rand_int_range (random, 0, CG_GROUP_CYCLE + 1);
  state->page = g_rand_int_range (random, 0, CG_N_PAGES);
  state->tree_shape = g_rand_int_range (random, 0, CG_TREE_FLAT + 1);
  state->flame_root = g_rand_int_range (random, 0, CG_FLAME_CALLERS + 1);
  state->graph = (CgGraphSettings){ g_rand_int_range (random, 0, 9),
                                    g_rand_int_range (random, 0, 9), g_rand_double (random) };
  state->viewport =
      (CgViewport){ g_rand_double (random), g_rand_double_range (random, -1e4, 1e4), 1e-7 };
  state->zoom_paths[g_rand_int_range (random, CG_PAGE_FLAME, CG_PAGE_MAP + 1)] =
      g_bytes_new (path, sizeof path);
  state->range =
      (CgRange){ g_rand_int (random), g_rand_boolean (random) ? G_MAXINT64 : CG_TIME_MAX };
  state->compare.base_range = (CgRange){ 0, g_rand_int (random) };
  state->timeline = (CgRange){ 1, 2 };
  state->compare.mode = g_rand_int_range (random, CG_COMPARE_PARTS, CG_COMPARE_REST + 1);
  state->colouring = g_rand_int_range (random, 0, CG_COLOUR_BY_FUNCTION + 1);
  return state;
}

static void
annotate_randomly (CgDocument *document, GRand *random)
{
  cg_view_state_free (document->state);
  document->state = new_random_state (random);
  for (int i = 0; i < 4; i++)
    {
      g_autoptr (CgTarget) target = new_random_target (random);
      g_autoptr (CgViewState) state = new_random_state (random);
      g_autofree char *text = dup_random_text (random);

      g_ptr_array_add (
          document->annotations->notes,
          cg_note_new (target, text, g_rand_int_range (random, 0, CG_NOTE_PURPLE + 1), NULL));
      g_ptr_array_add (document->annotations->views,
                       cg_saved_view_new (text, state->event, state, NULL));
    }
}

static void
assert_same_annotations (const CgAnnotations *a, const CgAnnotations *b)
{
  g_assert_cmpuint (a->notes->len, ==, b->notes->len);
  g_assert_cmpuint (a->views->len, ==, b->views->len);
  for (guint i = 0; i < a->notes->len; i++)
    {
      const CgNote *notes[] = { a->notes->pdata[i], b->notes->pdata[i] };

      g_assert_cmpstr (notes[0]->text, ==, notes[1]->text);
      g_assert_cmpint (notes[0]->colour, ==, notes[1]->colour);
      g_assert_true (cg_target_equal (notes[0]->target, notes[1]->target));
    }
  for (guint i = 0; i < a->views->len; i++)
    {
      const CgSavedView *views[] = { a->views->pdata[i], b->views->pdata[i] };

      g_assert_cmpstr (views[0]->name, ==, views[1]->name);
      g_assert_cmpstr (views[0]->description, ==, views[1]->description);
      g_assert_cmpint (cg_view_state_compare (views[0]->state, views[1]->state), ==, 0);
    }
}

static void
test_random (void)
{
  for (guint32 seed = 0; seed < 150; seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_autofree CgExecution *run = cg_execution_new_random (seed);
      g_autofree char *text =
          seed % 2 ? cg_execution_write_xdebug (run) : cg_execution_write_callgrind (run, TRUE);
      g_autoptr (CgDocument) original = cg_test_load (cg_test_write ("profile", text));
      g_autoptr (CgAnalysis) before =
          cg_analysis_new (original->profile, original->state, NULL, NULL, NULL);
      g_autoptr (CgAnalysis) after = NULL;
      g_autoptr (CgDocument) first = NULL;
      g_autoptr (CgDocument) second = NULL;
      const gsize size = cg_call_graph_count_nodes (before->graph) * sizeof (CgCost);

      annotate_randomly (original, random);
      first = cg_test_load (cg_test_save ("first", original));
      second = cg_test_load (cg_test_save ("second", first));
      after = cg_analysis_new (second->profile, before->state, NULL, NULL, NULL);
      assert_same_annotations (original->annotations, second->annotations);
      g_assert_cmpint (cg_view_state_compare (original->state, second->state), ==, 0);
      g_assert_cmpuint (before->graph->n_functions, ==, after->graph->n_functions);
      g_assert_cmpmem (before->figures->self, size, after->figures->self, size);
      g_assert_cmpmem (before->figures->inclusive, size, after->figures->inclusive, size);
      g_assert_cmpmem (before->figures->called, size, after->figures->called, size);
    }
}

static void
test_newer_major (void)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (cg_test_try_load (write_example ("1.0", "2.3"), &error));
  g_assert_error (error, CG_ERROR, CG_ERROR_TOO_NEW);
  assert_contains (error->message, "2.3");
}

static void
test_newer_minor (void)
{
  static const char *const additions[][2] = { { "\"notes\":", "\"in_root\"" },
                                              { "\"text\":", "\"in_note\"" },
                                              { "\"page\":", "\"in_view\"" },
                                              { "\"unit\":", "\"in_event\"" },
                                              { "\"info\":", "\"in_part\"" } };
  g_autofree char *example = dup_example ();
  g_autoptr (GString) text = g_string_new (example);
  g_autoptr (CgDocument) document = NULL;
  g_autoptr (CgDocument) edited = NULL;
  g_autoptr (CgAnnotations) annotations = NULL;
  g_autoptr (CgNote) note = NULL;
  g_autofree char *saved = NULL;
  const CgNote *old;

  g_string_replace (text, "1.0", "1.7", 1);
  for (gsize i = 0; i < G_N_ELEMENTS (additions); i++)
    {
      g_autofree char *both = g_strconcat (additions[i][1], ": [1], ", additions[i][0], NULL);

      g_assert_cmpuint (g_string_replace (text, additions[i][0], both, 1), ==, 1);
    }
  document = cg_test_load (cg_test_write ("newer", text->str));
  old = document->annotations->notes->pdata[0];
  note = cg_note_new (old->target, "Edited", old->colour, old->stored);
  annotations = cg_annotations_replace_note (document->annotations, old, note);
  edited = cg_document_revise (document, annotations, document->state);
  saved = dup_main_member (cg_test_save ("saved", edited));
  assert_contains (saved, "\"1.7\"");
  assert_contains (saved, "Edited");
  for (gsize i = 0; i < G_N_ELEMENTS (additions); i++)
    assert_contains (saved, additions[i][1]);
}

static void
test_unknown_target (void)
{
  g_autoptr (CgDocument) document = cg_test_load (
      write_example ("\"kind\": \"function\"", "\"kind\": \"thread\", \"number\": 4711"));
  g_autoptr (CgAnalysis) analysis =
      cg_analysis_new (document->profile, document->state, NULL, NULL, NULL);
  g_autoptr (CgNoteMap) map = cg_note_map_new (document->annotations, analysis->graph);
  g_autofree char *title =
      cg_target_to_string (((const CgNote *) document->annotations->notes->pdata[0])->target);
  g_autofree char *saved = dup_main_member (cg_test_save ("saved", document));

  g_assert_null (cg_note_map_get_for_profile (map));
  assert_contains (title, "thread");
  assert_contains (saved, "\"kind\":\"thread\"");
  assert_contains (saved, "4711");
}

/* The second example of the specification, with one piece of it replaced. */
static const char *
write_timed_example (const char *old, const char *new)
{
  g_autofree char *page = cg_test_read (cg_test_source ("docs/format.md"));
  const char *start = g_strrstr (page, "```json\n") + strlen ("```json\n");
  g_autoptr (GString) text = g_string_new_len (start, strstr (start, "```") - start);

  g_assert_cmpuint (g_string_replace (text, old, new, 1), ==, 1);
  return cg_test_write ("timed", text->str);
}

static void
test_times (void)
{
  g_autoptr (CgDocument) written = cg_test_load (write_timed_example ("{", "{"));
  g_autoptr (CgDocument) read = cg_test_load (cg_test_save ("saved", written));
  const CgSavedView *view = read->annotations->views->pdata[0];
  g_autoptr (CgAnalysis) analysis = cg_analysis_new (read->profile, view->state, NULL, NULL, NULL);
  const CgSeries *series =
      cg_part_get_records (cg_profile_get_part (read->profile, 0))->series.items[0];
  const CgMoments *instants = cg_profile_get_moments (read->profile, 0);
  const CgMoments *counter = cg_profile_get_moments (read->profile, 1);

  assert_figures (analysis, "parse", 250, 250, 1);
  g_assert_cmpint (cg_profile_get_duration (read->profile), ==, 1000);
  g_assert_cmpstr (cg_series_get_arguments (series, 2), ==, "file: b.txt");
  g_assert_cmpstr (cg_texts_get (&instants->texts, instants->labels.items[0]), ==, "cache flushed");
  g_assert_cmpint (counter->times.items[1], ==, 600);
  g_assert_cmpfloat (counter->values.items[1], ==, 2.5);
}

static void
test_damaged_times (void)
{
  static const char *const faults[][2] = {
    { "\"inside\": [0, 1, 2]", "\"inside\": [0, 2, 2]" },
    { "[1000, 200, 300]", "[1000, 200, 900]" },
    { "[1000, 200, 300]", "[1000, -1, 300]" },
    { "[0, 100, 400]", "[0, 100, 9223372036854775807]" },
    { "[0, 1, 1]", "[0, 1, 2]" },
    { "\"event\": 0", "\"event\": 1" },
    { "\"event\": 0,", "" },
    { "\"seconds\"", "\"bytes\"" },
    { "[1, 2.5]", "[1]" },
    { "[1, 2.5]", "[1, \"2\"]" },
    { "[\"cache flushed\"]", "[7]" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (faults); i++)
    {
      g_autoptr (CgDocument) document =
          cg_test_try_load (write_timed_example (faults[i][0], faults[i][1]), NULL);

      g_assert_nonnull (document->damage);
    }
}

static void
test_native_code (void)
{
  g_autoptr (CgDocument) written = cg_test_load (write_example (
      "\"contexts\": {\"parent\"",
      "\"builds\": {\"object\": [\"demo\"], \"build_id\": [\"c0ffee\"]}, \"damaged\": true, "
      "\"contexts\": {\"address\": [0, 9007199254740993, -16], \"parent\""));
  g_autoptr (CgDocument) read = cg_test_load (cg_test_save ("saved", written));
  const CgSymbols *symbols = cg_profile_get_symbols (read->profile);
  CgId n_contexts;
  const CgContext *contexts = cg_profile_get_contexts (read->profile, &n_contexts);

  g_assert_cmpuint (contexts[1].address, ==, 9007199254740993);
  g_assert_cmpuint (contexts[2].address, ==, 0xfffffffffffffff0);
  g_assert_cmpstr (cg_symbols_get_build_id (symbols, cg_symbols_find_string (symbols, "demo")), ==,
                   "c0ffee");
  g_assert_true (cg_profile_is_damaged (read->profile));
}

static void
test_stated_figures (void)
{
  g_autoptr (CgDocument) written = cg_test_load (cg_test_write (
      "stated",
      "{\"callgaze\": \"1.1\", \"profile\": {\"events\": [{\"name\": \"e\"}],"
      "\"functions\": {\"name\": [\"f\", \"g\"], \"line\": [0, 12], \"column\": [0, 4]},"
      "\"parts\": [{\"blocks\": {\"function\": [1], \"costs\": [7]}, \"estimated_calls\": true,"
      "\"inclusive\": {\"function\": [1], \"costs\": [7]}}]}}"));
  g_autoptr (CgDocument) read = cg_test_load (cg_test_save ("saved", written));
  const CgRecords *records = cg_part_get_records (cg_profile_get_part (read->profile, 0));

  g_assert_cmpuint (cg_profile_get_symbols (read->profile)->definitions.items[1], ==,
                    cg_id_pair (12, 4));
  g_assert_true (records->estimates_calls);
  g_assert_cmpuint (records->stated_functions.items[0], ==, 1);
  g_assert_cmpint (records->stated_costs.items[0], ==, 7);
}

static void
test_damaged_profile (void)
{
  static const char *const faults[][3] = {
    { "[0, 1, 2]}", "[0, 1, 3]}", "“function”" },
    { "[-1, 0, 1]", "[-1, 2, 1]", "parent" },
    { "[10, 20, 70]", "[10, 20]", "2 values where 3 belong" },
    { "[10, 20, 70]", "[10, 20, 1e30]", "“costs”" },

    { "[10, 20, 70]", "\"../../etc/costs.i8\"", "no member" },
    { "\"events\"", "\"none\"", "events" },
    { "{\"info\"",
      "{\"sites\": [], \"blocks\": {\"function\": [0], \"size\": [4000000000]}, \"info\"",
      "sizes" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (faults); i++)
    {
      g_autoptr (CgDocument) document =
          cg_test_try_load (write_example (faults[i][0], faults[i][1]), NULL);

      g_assert_nonnull (document);
      g_assert_null (document->profile);
      assert_contains (document->damage, faults[i][2]);
      g_assert_cmpuint (document->annotations->notes->len, ==, 1);
    }
}

static void
test_deep_nesting (void)
{
  g_autofree char *brackets = g_strnfill (1000000, '[');
  g_autoptr (GError) error = NULL;

  g_assert_null (cg_test_try_load (write_example ("[10, 20, 70]", brackets), &error));
  assert_contains (error->message, "64");
}

static void
test_huge_number (void)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (cg_test_try_load (write_example ("70]", "18446744073709551615]"), &error));
  assert_contains (error->message, "63 bits");
}

/* Whatever loads of a cut or corrupted ZIP is right. */
static void
test_damaged_zip (void)
{
  const char *path = cg_test_source ("tests/data/documents/1.0.callgaze");
  g_autoptr (CgDocument) whole = cg_test_load (path);
  g_autoptr (GBytes) bytes = cg_test_read_bytes (path);
  const gsize size = g_bytes_get_size (bytes);
  guint n_rescued = 0;

  for (gsize at = 0; at < size; at += 7)
    {
      guint8 *data = g_memdup2 (g_bytes_get_data (bytes, NULL), size);
      g_autoptr (GBytes) damaged = g_bytes_new_take (data, at % 2 ? at : size);
      g_autoptr (GError) error = NULL;
      g_autoptr (CgDocument) document = NULL;
      g_autoptr (CgAnalysis) analysis = NULL;

      data[at] ^= 0x55;
      document = cg_test_try_load (cg_test_write_bytes ("damaged", damaged), &error);
      g_assert_true ((document == NULL) == (error != NULL));
      if (document == NULL)
        continue;
      assert_same_annotations (whole->annotations, document->annotations);
      n_rescued += document->damage != NULL;
      if (document->damage != NULL)
        continue;
      analysis = cg_analysis_new (document->profile, document->state, NULL, NULL, NULL);
      assert_figures (analysis, "lex", 70, 70, 40);
    }
  g_assert_cmpuint (n_rescued, >, 10);
}

int
main (int argc, char **argv)
{
  cg_test_init (&argc, &argv);
  g_test_add_func ("/document/example", test_example);
  g_test_add_func ("/document/version-1-0", test_version_1_0);
  g_test_add_func ("/document/random", test_random);
  g_test_add_func ("/document/newer-major", test_newer_major);
  g_test_add_func ("/document/newer-minor", test_newer_minor);
  g_test_add_func ("/document/unknown-target", test_unknown_target);
  g_test_add_func ("/document/times", test_times);
  g_test_add_func ("/document/damaged-times", test_damaged_times);
  g_test_add_func ("/document/native-code", test_native_code);
  g_test_add_func ("/document/stated-figures", test_stated_figures);
  g_test_add_func ("/document/damaged-profile", test_damaged_profile);
  g_test_add_func ("/document/deep-nesting", test_deep_nesting);
  g_test_add_func ("/document/huge-number", test_huge_number);
  g_test_add_func ("/document/damaged-zip", test_damaged_zip);
  return g_test_run ();
}
