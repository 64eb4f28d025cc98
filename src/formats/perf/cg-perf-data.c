#include "formats/perf/cg-perf-data.h"

#include "base/cg-error.h"
#include "base/cg-parallel.h"
#include "formats/perf/cg-perf-fallback.h"
#include "formats/perf/cg-perf-recording.h"

#include <gio/gfiledescriptorbased.h>
#include <glib/gi18n.h>
#include <sys/stat.h>

/* Fetching records is serial, and keeps no more threads than this busy. */
#define MAX_THREADS 32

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

/* A recording is read twice and by offset, so what is compressed or piped needs a file. */
static TemporaryFile *
spool (const CgReading *reading, GError **error)
{
  g_autoptr (GFileIOStream) stream = NULL;
  g_autoptr (TemporaryFile) file = g_file_new_tmp ("callgaze-XXXXXX.data", &stream, error);
  GError *failure = NULL;
  const char *bytes;
  gsize length = 1;

  if (file == NULL)
    return NULL;
  while (cg_input_read (reading->input, &bytes, &length, &failure) && length > 0)
    if (!g_output_stream_write_all (g_io_stream_get_output_stream (G_IO_STREAM (stream)), bytes,
                                    length, NULL, NULL, error))
      return NULL;
  return cg_reading_forgive (reading, failure, 0, error) ? g_steal_pointer (&file) : NULL;
}

static void
clear_recording (CgPerfRecording *self)
{
  for (gsize i = 0; i < self->batches.length; i++)
    cg_vector_clear (&self->batches.items[i].samples);
  for (guint i = 0; i < self->n_threads; i++)
    cg_perf_stack_tree_clear (&self->trees[i]);
  g_free (self->trees);
  cg_vector_clear (&self->batches);
  cg_vector_clear (&self->turns);
  g_clear_error (&self->damage);
  g_clear_pointer (&self->header, cg_perf_header_free);
  cg_perf_objects_free (self->objects);
  cg_perf_processes_free (self->processes);
  g_mutex_clear (&self->progress_lock);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CgPerfRecording, clear_recording)

/* Damage is forgiven if any samples came before it. */
static gboolean
report_damage (CgPerfRecording *self, GError **error)
{
  GError *damage = g_steal_pointer (&self->damage);

  if (self->header->is_unfinished)
    {
      g_clear_error (&damage);
      g_set_error_literal (&damage, CG_ERROR, CG_ERROR_DAMAGED,
                           _ ("The recording is cut short, or perf has not finished writing it"));
    }
  if (damage == NULL || self->n_samples > 0)
    return cg_reading_forgive (self->reading, damage, 0, error);
  g_propagate_error (error, damage);
  return FALSE;
}

/* @file's time counts only if it @is_original. */
static gboolean
read_file (const CgReading *reading, GFile *file, gboolean is_original, guint n_threads,
           GError **error)
{
  g_autoptr (GFileInputStream) stream = g_file_read (file, NULL, error);
  const int descriptor =
      stream != NULL ? g_file_descriptor_based_get_fd (G_FILE_DESCRIPTOR_BASED (stream)) : -1;
  struct stat status;
  const gint64 time = is_original && fstat (descriptor, &status) == 0
                          ? status.st_mtim.tv_sec * G_USEC_PER_SEC + status.st_mtim.tv_nsec / 1000
                          : 0;
  g_auto (CgPerfRecording) self = {
    reading,
    descriptor,
    n_threads,
    .objects = cg_perf_objects_new (reading->binaries, reading->folder, time),
    .processes = cg_perf_processes_new (),
    .trees = g_new0 (CgPerfStackTree, n_threads),
  };

  g_mutex_init (&self.progress_lock);
  if (stream == NULL || (self.header = cg_perf_header_read (descriptor, error)) == NULL
      || !cg_perf_survey (&self, error))
    return FALSE;
  if (self.header->needs_perf)
    return cg_perf_read_through_perf (
        reading, self.header->is_folder && is_original ? reading->folder : g_file_peek_path (file),
        error);
  return report_damage (&self, error) && cg_perf_unwind (&self, error)
         && cg_perf_name_places (&self, error) && cg_perf_charge (&self, error);
}

gboolean
cg_perf_data_read_with_threads (const CgReading *reading, guint n_threads, GError **error)
{
  const char *path = cg_input_get_plain_path (reading->input);
  g_autoptr (GFile) original = path != NULL ? g_file_new_for_path (path) : NULL;
  g_autoptr (TemporaryFile) copy = path == NULL ? spool (reading, error) : NULL;

  return (original != NULL || copy != NULL)
         && read_file (reading, original != NULL ? original : copy, original != NULL, n_threads,
                       error);
}

gboolean
cg_perf_data_read (const CgReading *reading, GError **error)
{
  return cg_perf_data_read_with_threads (reading, cg_count_threads (MAX_THREADS), error);
}
