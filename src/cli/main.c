/* Finds the command, and turns its error into a message and an exit status. */
#include "base/cg-error.h"
#include "base/cg-text.h"
#include "cli/cg-command.h"
#include "cli/cg-record-command.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <locale.h>
#include <signal.h>
#include <stdio.h>

static const struct
{
  const char *name;
  const char *summary;
  gboolean (*run) (int argc, char **argv, GError **error);
} commands[] = {
  { "record", N_ ("Run a program under the profiler that suits it"), cg_record_main },
  { "report", N_ ("Print the most expensive functions as text, JSON or CSV"), cg_report_main },
  { "annotate", N_ ("Print a function’s source or machine code with its costs"), cg_annotate_main },
  { "compare", N_ ("Print how one profile differs from another"), cg_compare_main },
  { "series", N_ ("Print how each function’s cost grows with the size of the input"),
    cg_series_main },
  { "convert", N_ ("Write a Callgaze document, a callgrind file or folded stacks"),
    cg_convert_main },
  { "export",
    N_ ("Draw the call graph, flame graph, map or timeline as SVG, PDF or PNG, or write an HTML "
        "report"),
    cg_export_main },
};

static void
print_help (void)
{
  g_print ("%s\n\n", _ ("Usage: callgaze-cli COMMAND [OPTION…] FILE…"));
  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    g_print ("  %-10s %s\n", commands[i].name, _ (commands[i].summary));
  g_print ("\n%s\n", _ ("“callgaze-cli COMMAND --help” lists a command’s options."));
  g_print ("\n%s\n  callgaze-cli record -o run.callgaze -- ./program\n"
           "  callgaze-cli report run.callgaze\n",
           _ ("Examples:"));
}

static gboolean
run (int argc, char **argv, GError **error)
{
  if (argc < 2)
    return cg_command_fail (error, _ ("No command was given"));

  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    if (g_str_equal (argv[1], commands[i].name))
      {
        g_autofree char *name = g_strconcat ("callgaze-cli ", commands[i].name, NULL);

        g_set_prgname (name);
        return commands[i].run (argc - 1, argv + 1, error);
      }

  if (g_str_equal (argv[1], "--help") || g_str_equal (argv[1], "-h"))
    print_help ();
  else if (g_str_equal (argv[1], "--version"))
    g_print ("callgaze-cli %s\n", PACKAGE_VERSION);
  else
    return cg_command_fail (error, _ ("“%s” is not a command"), argv[1]);
  return TRUE;
}

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *message = NULL;

  (void) setlocale (LC_ALL, "");
  bindtextdomain (GETTEXT_PACKAGE, LOCALEDIR);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);

  /* Past a limit on file size, a write then fails like one to a full disk. */
  (void) signal (SIGXFSZ, SIG_IGN);

  if (run (argc, argv, &error) && (fflush (stdout) != 0 || ferror (stdout)))
    g_set_error (&error, G_IO_ERROR, G_IO_ERROR_FAILED, _ ("The output could not be written: %s"),
                 g_strerror (errno));
  if (error == NULL)
    return CG_EXIT_DONE;

  /* The message may quote a file, whose control characters must not reach the terminal. */
  message = cg_text_for_bytes (error->message);
  g_printerr ("callgaze-cli: %s\n", message);
  if (g_error_matches (error, CG_ERROR, CG_ERROR_THRESHOLD))
    return CG_EXIT_THRESHOLD;
  if (error->domain != G_OPTION_ERROR)
    return CG_EXIT_BAD_INPUT;
  g_printerr (_ ("Try “%s --help”.\n"),
              g_get_prgname () != NULL ? g_get_prgname () : "callgaze-cli");
  return CG_EXIT_BAD_USAGE;
}
