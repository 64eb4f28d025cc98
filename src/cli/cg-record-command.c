#include "cli/cg-record-command.h"

#include "base/cg-text.h"
#include "cli/cg-command.h"
#include "formats/io/cg-folder.h"
#include "run/cg-processes.h"
#include "run/cg-take.h"

#include <glib/gi18n.h>
#include <signal.h>

#define MAX_REPEATS 1000

/* Global, for the handler of signals. */
static CgControl control;

static void
on_signal (int number, siginfo_t *info, void *context)
{
  const gboolean is_from_terminal = number == SIGINT && info->si_code == SI_KERNEL;

  g_atomic_int_compare_and_exchange (&control.stop, CG_STOP_NOT_ASKED,
                                     is_from_terminal ? CG_STOP_SIGNALLED : CG_STOP_ASKED);
}

static void
stop_on_signals (void)
{
  static const int numbers[] = { SIGINT, SIGTERM, SIGHUP };
  const struct sigaction action = { .sa_sigaction = on_signal,
                                    .sa_flags = SA_SIGINFO | SA_RESTART };
  struct sigaction before;

  for (gsize i = 0; i < G_N_ELEMENTS (numbers); i++)
    if (sigaction (numbers[i], &action, &before) == 0 && numbers[i] == SIGHUP
        && before.sa_handler == SIG_IGN)
      sigaction (SIGHUP, &before, NULL);
}

static void
warn (const char *sentence)
{
  g_autofree char *text = cg_text_for_bytes (sentence);

  g_printerr (_ ("callgaze-cli: warning: %s\n"), text);
}

static gboolean
save (CgTake *take, const char *path, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autofree char *name = cg_text_for_bytes (path);
  const gboolean is_saved = cg_take_save (take, file, NULL, error);

  for (guint i = 0; i < take->remarks->len; i++)
    warn (take->remarks->pdata[i]);
  if (is_saved)
    g_printerr (_ ("Wrote %s\n"), name);
  else
    g_prefix_error (error, "%s: ", path);
  return is_saved;
}

static gboolean
check_output (const CgPlan *plan, const char *path, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GError) refusal = NULL;

  if (cg_take_check_output (plan->recipe, file, &refusal))
    return TRUE;
  if (refusal->code == G_IO_ERROR_READ_ONLY)
    return cg_command_fail (error, "%s", refusal->message);
  g_propagate_prefixed_error (error, g_steal_pointer (&refusal), "%s: ", path);
  return FALSE;
}

static gboolean
record_once (const CgPlan *plan, const char *output, GError **error)
{
  g_autoptr (CgTake) take =
      check_output (plan, output, error) ? cg_take_record (plan, &control, error) : NULL;

  return take != NULL && save (take, output, error);
}

static gboolean
is_earlier_run (const char *name)
{
  const char *suffix = strrchr (name, '.');

  for (const CgProfiler *row = cg_profilers; suffix != NULL && row->name != NULL; row++)
    if (g_str_equal (suffix, row->suffix))
      return g_regex_match_simple ("^run-[0-9]+\\.[a-z]+$", name, G_REGEX_RAW, 0);
  return FALSE;
}

/* A comparison takes every file for a run, so none may be left of an earlier series. */
static gboolean
remove_earlier_runs (GFile *folder, GError **error)
{
  g_autoptr (GPtrArray) files = cg_folder_list (folder, "", NULL, error);
  gboolean has_others = FALSE;

  for (guint i = 0; files != NULL && i < files->len; i++)
    if (!is_earlier_run (cg_text_get_basename (g_file_peek_path (files->pdata[i]))))
      has_others = TRUE;
    else if (!g_file_delete (files->pdata[i], NULL, error))
      return FALSE;
  if (has_others)
    warn (_ ("The folder holds other files, which “compare --runs” would take for runs too."));
  return files != NULL;
}

/* A run that was cut short would pass for a fast one. Under a hidden name it counts as none. */
static gboolean
record_series (const CgPlan *plan, const char *output, int n_runs, GError **error)
{
  g_autoptr (GFile) folder = g_file_new_for_path (output);

  if (!g_file_test (output, G_FILE_TEST_IS_DIR)
      && !g_file_make_directory_with_parents (folder, NULL, error))
    return FALSE;
  for (int run = 1; run <= n_runs; run++)
    {
      g_autofree char *name = g_strdup_printf (".run-%d%s", run, plan->profiler->suffix);
      g_autofree char *hidden_path = g_build_filename (output, name, NULL);
      g_autofree char *path = g_build_filename (output, name + 1, NULL);
      g_autoptr (CgTake) take =
          check_output (plan, path, error) ? cg_take_record (plan, &control, error) : NULL;

      if (take == NULL || (run == 1 && !remove_earlier_runs (folder, error))
          || !save (take, take->is_cut_short ? hidden_path : path, error))
        return FALSE;
      if (take->is_cut_short || (g_atomic_int_get (&control.stop) && run < n_runs))
        {
          g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED,
                       _ ("Only %d of the %d runs are complete."),
                       take->is_cut_short ? run - 1 : run, n_runs);
          return FALSE;
        }
    }
  return TRUE;
}

static gboolean
check_profiler (const char *name, GError **error)
{
  g_autoptr (GString) list = g_string_new (NULL);

  for (const CgProfiler *row = cg_profilers; row->name != NULL; row++)
    g_string_append_printf (list, "%s%s", list->len > 0 ? ", " : "", row->name);
  return name == NULL || cg_profiler_find (name) != NULL
         || cg_command_fail (error, _ ("%s takes one of: %s"), "--with", list->str);
}

/* @pid and @repeat are G_MININT where they were not given. */
static gboolean
check_usage (char **command, const char *output, const char *with, int pid, int repeat,
             GError **error)
{
  if (pid == G_MININT && *command == NULL)
    return cg_command_fail (error, _ ("No command was given after “--”"));
  if (pid != G_MININT && (*command != NULL || with != NULL || repeat != G_MININT))
    return cg_command_fail (error, _ ("--pid goes without a command, --with and --repeat"));
  if (output == NULL || *output == '\0' || g_str_equal (output, "-"))
    return cg_command_fail (error, _ ("--output must name the file to write"));
  if (repeat != G_MININT && (repeat < 1 || repeat > MAX_REPEATS))
    return cg_command_fail (error, _ ("--repeat takes a number from 1 to %d"), MAX_REPEATS);
  return check_profiler (with, error);
}

static CgPlan *
make_plan (char **command, const char *with, int pid, GError **error)
{
  g_autofree char *scratch = cg_plan_make_scratch_name ();
  g_autoptr (CgRecipe) recipe =
      pid != G_MININT ? cg_process_dup_recipe (pid)
                      : cg_recipe_new ((const char *const *) command, NULL, NULL, with);
  g_autoptr (GError) fault = NULL;
  CgPlan *plan = recipe != NULL ? cg_plan_new (recipe, scratch, &fault) : NULL;

  if (recipe == NULL)
    g_set_error (error, CG_RUN_ERROR, CG_RUN_ERROR_COMMAND, _ ("You have no process %d."), pid);
  else if (g_error_matches (fault, CG_RUN_ERROR, CG_RUN_ERROR_REFUSED))
    g_set_error (error, fault->domain, fault->code, _ ("%s Choose it with “--with callgrind”."),
                 fault->message);
  else if (fault != NULL)
    g_propagate_error (error, g_steal_pointer (&fault));
  return plan;
}

gboolean
cg_record_main (int argc, char **argv, GError **error)
{
  g_autofree char *output = NULL;
  g_autofree char *with = NULL;
  int repeat = G_MININT, pid = G_MININT;
  const GOptionEntry entries[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output,
      N_ ("Write the profiler’s file here, or a document if it ends in .callgaze"), N_ ("OUT") },
    { "with", 0, 0, G_OPTION_ARG_FILENAME, &with,
      N_ ("Use callgrind, heaptrack, massif, dhat, perf, cprofile, node, jfr or xdebug"),
      N_ ("PROFILER") },
    { "repeat", 0, 0, G_OPTION_ARG_INT, &repeat,
      N_ ("Record N runs into the folder OUT, for “compare --runs”"), "N" },
    { "pid", 0, 0, G_OPTION_ARG_INT, &pid,
      N_ ("Attach perf to this process of yours, until it ends or you press Ctrl+C"), "PID" },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (GOptionContext) context = g_option_context_new (_ ("-- COMMAND [ARGUMENT…]"));
  g_autoptr (CgPlan) plan = NULL;
  g_autofree char *line = NULL;
  char **command;

  g_option_context_set_summary (
      context, _ ("Run a program under a profiler: perf for native programs, cProfile for Python, "
                  "--cpu-prof for Node.js, JFR for Java and Xdebug for PHP. Ctrl+C stops it and "
                  "keeps the profile."));
  g_option_context_set_description (
      context, _ ("Examples:\n"
                  "  callgaze-cli record -o run.callgaze -- ./program input.txt\n"
                  "  callgaze-cli record -o run.callgaze -- python3 script.py\n"
                  "  callgaze-cli record --with heaptrack -o memory.callgaze -- ./program\n"
                  "  callgaze-cli record --repeat 10 -o before -- ./program"));
  g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
  g_option_context_set_strict_posix (context, TRUE);
  if (!g_option_context_parse (context, &argc, &argv, error))
    return FALSE;
  argv[argc] = NULL;
  command = argv + (g_strcmp0 (argv[1], "--") == 0 ? 2 : 1);
  if (!check_usage (command, output, with, pid, repeat, error)
      || (plan = make_plan (command, with, pid, error)) == NULL)
    return FALSE;

  g_printerr (_ ("Recording with %s: %s\n"), plan->profiler->title, line = cg_plan_to_text (plan));
  if (plan->lacks_waits)
    warn (_ ("Waiting time is not measured: that needs perf_event_paranoid at 1 or less."));
  stop_on_signals ();
  return repeat != G_MININT ? record_series (plan, output, repeat, error)
                            : record_once (plan, output, error);
}
