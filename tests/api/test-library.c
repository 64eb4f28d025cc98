/* libcallgaze as its users get it: the examples of docs/library.md, and the rest from Python. */
#include "support/cg-test.h"

/* It must use the same GLib as the library. */
#define PYTHON (g_getenv ("CG_PYTHON") != NULL ? g_getenv ("CG_PYTHON") : "/usr/bin/python3")
#define CYCLE cg_test_sample ("cycle-two-entries.callgrind")

/* Lends the folder in which the library was built. */
static const char *
get_folder (void)
{
  g_autofree char *programs = g_path_get_dirname (cg_test_get_cli ());
  g_autofree char *folder = g_canonicalize_filename ("../api", programs);

  return g_intern_string (folder);
}

/* A build under a sanitizer has no typelib, and a library that plain programs cannot load. */
static gboolean
use_library (void)
{
  g_autofree char *typelib = g_build_filename (get_folder (), "Callgaze-1.typelib", NULL);

  if (!g_file_test (typelib, G_FILE_TEST_EXISTS))
    {
      g_test_skip ("This build has no introspection");
      return FALSE;
    }
  g_setenv ("GI_TYPELIB_PATH", get_folder (), TRUE);
  g_setenv ("LD_LIBRARY_PATH", get_folder (), TRUE);
  return TRUE;
}

/* Lends the path of a file with the page's example in @language. */
static const char *
extract_example (const char *language, const char *name)
{
  g_autofree char *page = cg_test_read (cg_test_source ("docs/library.md"));
  g_autofree char *fence = g_strdup_printf ("```%s\n", language);
  char *start = strstr (page, fence);

  g_assert_nonnull (start);
  start += strlen (fence);
  *strstr (start, "```") = '\0';
  return cg_test_write (name, start);
}

static void
test_python_example (void)
{
  const char *document = cg_test_scratch ("finding.callgaze");
  g_autofree char *output = NULL;
  g_autofree char *report = NULL;

  if (!use_library ())
    return;
  output = run_program (0, PYTHON, extract_example ("python", "top.py"), CYCLE, document);
  g_assert_true (g_str_has_prefix (output, "leaf 255 from pong, ping, rec\npong 120 from "));
  report = run_cli (0, "report", document);
  assert_contains (report, "  leaf\n    Start here.\n");
}

static void
test_c_example (void)
{
  const char *program = cg_test_scratch ("hot-path");
  g_autofree char *output = NULL;

  if (!use_library ())
    return;
  g_free (run_program (0, "sh", "-c",
                       ("cc -Wall -Werror \"$0\" -o \"$1\" -I\"$2\" -L\"$3\" -lcallgaze-1 "
                        "$(pkg-config --cflags --libs gio-2.0)"),
                       extract_example ("c", "hot-path.c"), program, cg_test_source ("src/api"),
                       get_folder ()));
  output = run_program (0, program, cg_test_write ("stacks", "main;a;b 5\nmain;a 1\nmain;c 2\n"));
  g_assert_cmpstr (output, ==, "Whole profile 8\nmain 8\na 6\nb 5\n");
}

static void
test_interface (void)
{
  if (use_library ())
    g_free (run_program (0, PYTHON, cg_test_source ("tests/api/use-library.py"), CYCLE,
                         cg_test_scratch ("work")));
}

/* It exports what its header declares and nothing else, and links no toolkit. */
static void
test_exports (void)
{
  g_autofree char *library = g_build_filename (get_folder (), "libcallgaze-1.so", NULL);
  g_autofree char *exported = NULL;
  g_autofree char *declared = NULL;
  g_autofree char *needed = NULL;

  if (!use_library ())
    return;
  exported = run_program (
      0, "sh", "-c", "nm -D --defined-only \"$0\" | sed -n 's/.* [^A] \\([^@]*\\).*/\\1/p' | sort",
      library);
  declared = run_program (0, "sh", "-c", "grep -o 'cg_[a-z_]* (' \"$0\" | tr -d ' (' | sort -u",
                          cg_test_source ("src/api/callgaze.h"));
  assert_contains (declared, "cg_profile_open\n");
  g_assert_cmpstr (exported, ==, declared);
  needed = run_program (0, "ldd", library);
  assert_contains (needed, "libgio");
  g_assert_null (strstr (needed, "libgtk"));
}

int
main (int argc, char **argv)
{
  cg_test_init (&argc, &argv);
  g_test_add_func ("/library/python-example", test_python_example);
  g_test_add_func ("/library/c-example", test_c_example);
  g_test_add_func ("/library/interface", test_interface);
  g_test_add_func ("/library/exports", test_exports);
  return g_test_run ();
}
