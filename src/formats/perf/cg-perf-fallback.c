#include "formats/perf/cg-perf-fallback.h"

#include "base/cg-error.h"
#include "formats/perf-script/cg-perf-script.h"

#include <glib/gi18n.h>
#include <unistd.h>

#define MAX_COMPLAINT_BYTES 600

/* Without --force, perf refuses a file that another user owns. It would ask debuginfod unbidden. */
static GSubprocess *
start_perf (const char *program, const char *path, const char *log, GError **error)
{
  g_autoptr (GSubprocessLauncher) launcher =
      g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE);

  g_subprocess_launcher_setenv (launcher, "LC_ALL", "C", TRUE);
  g_subprocess_launcher_unsetenv (launcher, "DEBUGINFOD_URLS");
  g_subprocess_launcher_set_stderr_file_path (launcher, log);
  return g_subprocess_launcher_spawn (launcher, error, program, "script", "--header", "--force",
                                      "--ns", "--max-stack=8192", "--input", path, NULL);
}

static char *
dup_complaint (const char *log)
{
  g_autofree char *text = NULL;
  gsize length = 0;

  if (!g_file_get_contents (log, &text, &length, NULL))
    return g_strdup ("");
  return g_strdelimit (
      g_strstrip (g_utf8_make_valid (text, (gssize) MIN (length, MAX_COMPLAINT_BYTES))), "\n", ' ');
}

static gboolean
read_output (const CgReading *reading, GSubprocess *perf, const char *log, GError **error)
{
  GCancellable *cancellable = cg_input_get_cancellable (reading->input);
  g_autoptr (GError) failure = NULL;
  g_autoptr (CgInput) input =
      cg_input_open_stream (g_subprocess_get_stdout_pipe (perf), cancellable, &failure);
  const gboolean has_samples =
      input != NULL
      && cg_perf_script_read (&(CgReading){ .input = input, .builder = reading->builder },
                              &failure);
  const gboolean has_ended = has_samples || g_error_matches (failure, CG_ERROR, CG_ERROR_NO_DATA);
  g_autofree char *complaint = NULL;

  if (!has_ended)
    g_subprocess_force_exit (perf);
  g_subprocess_wait (perf, NULL, NULL);
  if (has_ended && !g_subprocess_get_successful (perf))
    {
      complaint = dup_complaint (log);
      g_clear_error (&failure);
      g_set_error (&failure, CG_ERROR, CG_ERROR_DAMAGED,
                   _ ("perf could not read the recording: %s"), complaint);
    }
  if (has_samples)
    return cg_reading_forgive (reading, g_steal_pointer (&failure), 0, error);
  g_propagate_error (error, g_steal_pointer (&failure));
  return FALSE;
}

gboolean
cg_perf_read_through_perf (const CgReading *reading, const char *path, GError **error)
{
  g_autofree char *program = g_find_program_in_path ("perf");
  g_autoptr (GSubprocess) perf = NULL;
  g_autofree char *log = NULL;
  gboolean is_read;
  int descriptor;

  if (program == NULL)
    {
      g_set_error_literal (
          error, CG_ERROR, CG_ERROR_NOT_FOUND,
          _ ("This recording can only be decoded by perf, which is not installed. Install it "
             "(linux-perf on Debian), or open the output of “perf script” from the machine that "
             "recorded it."));
      return FALSE;
    }
  descriptor = g_file_open_tmp ("callgaze-XXXXXX.log", &log, error);
  if (descriptor < 0)
    return FALSE;
  close (descriptor);
  perf = start_perf (program, path, log, error);
  is_read = perf != NULL && read_output (reading, perf, log, error);
  unlink (log);
  return is_read;
}
