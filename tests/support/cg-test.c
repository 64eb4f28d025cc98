#include "cg-test.h"

#include "formats/document/cg-document-format.h"

#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

static char *home;
static pid_t owner;

static void
remove_home (void)
{
  if (getpid () == owner)
    g_spawn_sync (NULL, (char *[]){ "rm", "-rf", home, NULL }, NULL, G_SPAWN_SEARCH_PATH, NULL,
                  NULL, NULL, NULL, NULL, NULL);
}

/* GLib's own isolation leaks, and does not reach the programs that a test runs. */
void
cg_test_init (int *argc, char ***argv)
{
  home = g_dir_make_tmp ("callgaze-test-XXXXXX", NULL);
  owner = getpid ();
  g_setenv ("XDG_CACHE_HOME", home, TRUE);
  g_setenv ("XDG_CONFIG_HOME", home, TRUE);
  g_assert_cmpint (atexit (remove_home), ==, 0);
  g_test_init (argc, argv, NULL);
}

static const char *
keep (char *path)
{
  g_autofree char *owned = path;

  return g_intern_string (owned);
}

const char *
cg_test_scratch (const char *name)
{
  g_autofree char *path = g_build_filename (g_get_user_cache_dir (), "scratch",
                                            home != NULL ? g_test_get_path () : "", name, NULL);
  g_autofree char *folder = g_path_get_dirname (path);

  g_assert_no_errno (g_mkdir_with_parents (folder, 0755));
  return g_intern_string (path);
}

const char *
cg_test_source (const char *name)
{
  return keep (g_test_build_filename (G_TEST_DIST, "..", name, NULL));
}

const char *
cg_test_sample (const char *name)
{
  return keep (g_test_build_filename (G_TEST_DIST, "data", "samples", name, NULL));
}

const char *
cg_test_calc (void)
{
  return cg_test_source ("data/sample/callgrind.out.calc");
}

const char *
cg_test_write_bytes (const char *name, GBytes *bytes)
{
  gsize size;
  const char *data = g_bytes_get_data (bytes, &size);
  const char *path = cg_test_scratch (name);
  g_autofree char *draft = g_strconcat (path, ".draft", NULL);

  /* GLib would wait for the disk before it replaces a file, which takes longer than most tests. */
  g_assert_true (g_file_set_contents_full (draft, size > 0 ? data : "", (gssize) size,
                                           G_FILE_SET_CONTENTS_NONE, 0644, NULL));
  g_assert_no_errno (rename (draft, path));
  return path;
}

const char *
cg_test_write (const char *name, const char *text)
{
  g_autoptr (GBytes) bytes = g_bytes_new_static (text, strlen (text));

  return cg_test_write_bytes (name, bytes);
}

const char *
cg_test_save (const char *name, const CgDocument *document)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) bytes = cg_document_write (document, NULL, &error);

  g_assert_no_error (error);
  return cg_test_write_bytes (name, bytes);
}

GBytes *
cg_test_read_bytes (const char *path)
{
  char *text = NULL;
  gsize length = 0;

  g_assert_true (g_file_get_contents (path, &text, &length, NULL));
  return g_bytes_new_take (text, length);
}

char *
cg_test_read (const char *path)
{
  char *text = NULL;

  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  return text;
}

CgDocument *
cg_test_try_load (const char *path, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);

  return cg_load (&file, 1, NULL, error);
}

CgDocument *
cg_test_load (const char *path)
{
  g_autoptr (GError) error = NULL;
  CgDocument *document = cg_test_try_load (path, &error);

  g_assert_no_error (error);
  g_assert_cmpstr (document->damage, ==, NULL);
  return document;
}

CgAnalysis *
cg_test_analyse (const char *path, const CgViewState *state)
{
  g_autoptr (CgDocument) document = cg_test_load (path);

  return cg_analysis_new (document->profile, state != NULL ? state : document->state, NULL, NULL,
                          NULL);
}

CgAnalysis *
cg_test_analyse_text (const char *text)
{
  return cg_test_analyse (cg_test_write ("profile", text), NULL);
}

CgId
cg_test_find (const CgAnalysis *analysis, const char *name)
{
  for (CgId function = 0; function < analysis->graph->n_functions; function++)
    if ((analysis->figures->node_flags[function] & CG_NODE_ACTIVE)
        && g_str_equal (cg_symbols_get_name (analysis->graph->symbols, function), name))
      return function;
  return CG_NONE;
}

CgTarget *
cg_test_target (const CgAnalysis *analysis, const char *name)
{
  g_assert_cmpuint (cg_test_find (analysis, name), !=, CG_NONE);
  return cg_target_new_for_node (analysis->graph, cg_test_find (analysis, name));
}

char *
cg_test_run (int status, const char *const *argv)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *output = NULL;
  g_autofree char *complaints = NULL;
  int result;

  g_spawn_sync (NULL, (char **) argv, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &output, &complaints,
                &result, &error);
  g_assert_no_error (error);
  if (!WIFEXITED (result) || WEXITSTATUS (result) != status
      || strstr (complaints, "Sanitizer") != NULL || strstr (complaints, "CRITICAL") != NULL)
    g_error ("%s ended with %#x, not status %d: %s", g_strjoinv (" ", (char **) argv), result,
             status, complaints);
  return status == 0 ? g_steal_pointer (&output) : g_steal_pointer (&complaints);
}

const char *
cg_test_get_cli (void)
{
  return CLI_PATH;
}

JsonObject *
cg_test_parse (const char *json)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (JsonNode) node = json_from_string (json, &error);

  g_assert_no_error (error);
  return json_node_dup_object (node);
}

const char *
cg_test_make_ranks (const char *n_ranks, const char *n_functions)
{
  g_free (run_program (0, cg_test_source ("tests/make-ranks"), cg_test_scratch ("ranks"), n_ranks,
                       n_functions));
  return cg_test_scratch ("ranks");
}

const char *
cg_test_make_raw_report (void)
{
  const char *program = cg_test_scratch ("elsewhere/spin");
  g_autofree char *address = NULL;
  g_autoptr (GBytes) content = NULL;
  g_autofree char *md5 = NULL;
  g_autofree char *report = NULL;

  g_mkdir_with_parents (cg_test_scratch ("elsewhere"), 0700);
  g_free (run_program (
      0, "cc", "-g", "-no-pie", "-o", program,
      cg_test_write ("spin.c", "#include <stdio.h>\nvoid hot (void) {}\nint main (void) { printf "
                               "(\"%lx\", (unsigned long) hot + 1); }\n")));
  address = run_program (0, program);
  content = cg_test_read_bytes (program);
  md5 = g_compute_checksum_for_bytes (G_CHECKSUM_MD5, content);
  report = g_strdup_printf (
      "<hwpcreport mode='profile'><command md5sum='%s'>spin</command><hwpcprofiledata><module "
      "file='/gone/spin' offset='0'><samples><sample "
      "pc='%s'>7</sample></samples></module></hwpcprofiledata></hwpcreport>",
      md5, address);
  return cg_test_write ("raw.xml", report);
}

void
cg_test_mutate (const char *path, guint n_rounds)
{
  g_autoptr (GBytes) original = cg_test_read_bytes (path);
  g_autoptr (GRand) random = g_rand_new_with_seed (n_rounds);
  const int size = (int) g_bytes_get_size (original);
  const char *bytes = g_bytes_get_data (original, NULL);

  for (guint round = 0; round < n_rounds; round++)
    {
      g_autofree char *copy = g_memdup2 (bytes, size);
      g_autoptr (CgDocument) document = NULL;
      g_autoptr (GError) error = NULL;

      for (guint i = 0; i < round % 5; i++)
        copy[g_rand_int_range (random, 0, size)] =
            (char) (g_rand_boolean (random) ? bytes[g_rand_int_range (random, 0, size)]
                                            : g_rand_int_range (random, 0, 256));
      /* GLib 2.74 would not cut an earlier file short. */
      unlink (cg_test_scratch ("mutant"));
      g_assert_true (
          g_file_set_contents_full (cg_test_scratch ("mutant"), copy,
                                    round % 5 == 0 ? g_rand_int_range (random, 0, size) : size,
                                    G_FILE_SET_CONTENTS_NONE, 0600, NULL));
      document = cg_test_try_load (cg_test_scratch ("mutant"), &error);
      g_assert_true ((document == NULL) == (error != NULL));
      if (document != NULL)
        cg_analysis_unref (cg_analysis_new (document->profile, document->state, NULL, NULL, NULL));
    }
}
