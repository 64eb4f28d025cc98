/* The binary format changes with perf, and its symbols are in other files, so perf reads it. */
#include "formats/perf/cg-perf-data.h"
#include "base/cg-error.h"
#include "formats/perf-script/cg-perf-script.h"

#include <glib/gi18n.h>

#define MAX_COMPLAINT_BYTES 600

gboolean
cg_perf_data_recognise (const char *head, gsize length)
{
  return g_str_has_prefix (head, "PERFILE2") || g_str_has_prefix (head, "2ELIFREP");
}

static void
delete_file (GFile *file)
{
  g_file_delete (file, NULL, NULL);
  g_object_unref (file);
}

typedef GFile TemporaryFile;
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TemporaryFile, delete_file)

/* perf seeks in its input, so what is compressed or piped needs a file. */
static TemporaryFile *
spool (CgInput *input, GError **error)
{
  g_autoptr (GFileIOStream) stream = NULL;
  g_autoptr (TemporaryFile) file = g_file_new_tmp ("callgaze-XXXXXX.data", &stream, error);
  const char *bytes;
  gsize length = 1;

  while (file != NULL && length > 0)
    if (!cg_input_read (input, &bytes, &length, error)
        || (length > 0
            && !g_output_stream_write_all (g_io_stream_get_output_stream (G_IO_STREAM (stream)),
                                           bytes, length, NULL, NULL, error)))
      return NULL;
  return g_steal_pointer (&file);
}

static GSubprocess *
start_perf (const char *program, const char *path, TemporaryFile *log, GError **error)
{
  g_autoptr (GSubprocessLauncher) launcher =
      g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE);

  g_subprocess_launcher_setenv (launcher, "LC_ALL", "C", TRUE);
  g_subprocess_launcher_set_stderr_file_path (launcher, g_file_peek_path (log));
  return g_subprocess_launcher_spawn (launcher, error, program, "script", "--header", "--input",
                                      path, NULL);
}

static char *
dup_complaint (TemporaryFile *log)
{
  g_autofree char *text = NULL;
  gsize length = 0;

  if (!g_file_load_contents (log, NULL, &text, &length, NULL, NULL))
    return g_strdup ("");
  return g_strdelimit (
      g_strstrip (g_utf8_make_valid (text, (gssize) MIN (length, MAX_COMPLAINT_BYTES))), "\n", ' ');
}

static gboolean
read_output (const CgReading *reading, GSubprocess *perf, TemporaryFile *log, GError **error)
{
  GCancellable *cancellable = cg_input_get_cancellable (reading->input);
  g_autoptr (GError) failure = NULL;
  g_autoptr (CgInput) input =
      cg_input_open_stream (g_subprocess_get_stdout_pipe (perf), cancellable, &failure);
  const gboolean has_samples =
      input != NULL
      && cg_perf_script_read (&(CgReading){ input, reading->builder, NULL, NULL }, &failure);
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
cg_perf_data_read (const CgReading *reading, GError **error)
{
  const char *path = cg_input_get_plain_path (reading->input);
  g_autofree char *program = g_find_program_in_path ("perf");
  g_autoptr (TemporaryFile) copy = NULL;
  g_autoptr (TemporaryFile) log = NULL;
  g_autoptr (GFileIOStream) log_stream = NULL;
  g_autoptr (GSubprocess) perf = NULL;

  if (program == NULL)
    {
      g_set_error_literal (
          error, CG_ERROR, CG_ERROR_NOT_FOUND,
          _ ("This is a recording by perf, which is not installed. Install it (linux-perf on "
             "Debian), or open the output of “perf script” from the machine that recorded it."));
      return FALSE;
    }
  if (path == NULL && (copy = spool (reading->input, error)) == NULL)
    return FALSE;
  log = g_file_new_tmp ("callgaze-XXXXXX.log", &log_stream, error);
  perf = log != NULL
             ? start_perf (program, copy != NULL ? g_file_peek_path (copy) : path, log, error)
             : NULL;
  return perf != NULL && read_output (reading, perf, log, error);
}
