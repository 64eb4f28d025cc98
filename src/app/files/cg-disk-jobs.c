#include "app/files/cg-disk-jobs.h"

#include "analysis/cg-view-analysis.h"
#include "analysis/events/cg-formula-events.h"
#include "app/frame/cg-opening-view.h"
#include "app/growth/cg-series-files.h"
#include "app/record/cg-recordings.h"
#include "base/cg-memory.h"
#include "formats/cg-loader.h"
#include "formats/cg-run-loader.h"
#include "formats/cg-safe-write.h"
#include "formats/document/cg-document-format.h"
#include "formats/document/cg-kept-events.h"
#include "state/cg-annotations-merge.h"

#include <glib/gi18n.h>
#include <math.h>

char *
cg_file_dup_stamp (GFile *file)
{
  g_autoptr (GFileInfo) info =
      g_file_query_info (file,
                         G_FILE_ATTRIBUTE_ETAG_VALUE "," G_FILE_ATTRIBUTE_STANDARD_SIZE
                                                     "," G_FILE_ATTRIBUTE_STANDARD_TYPE,
                         G_FILE_QUERY_INFO_NONE, NULL, NULL);

  if (info == NULL)
    return NULL;
  /* A folder changes with every document that is saved in it. */
  if (g_file_info_get_file_type (info) == G_FILE_TYPE_DIRECTORY)
    return g_strdup ("folder");
  return g_strdup_printf ("%" G_GUINT64_FORMAT " %s",
                          g_file_info_get_attribute_uint64 (info, G_FILE_ATTRIBUTE_STANDARD_SIZE),
                          g_file_info_has_attribute (info, G_FILE_ATTRIBUTE_ETAG_VALUE)
                              ? g_file_info_get_etag (info)
                              : "");
}

static gboolean
is_standard_input (GFile *file)
{
  return g_strcmp0 (g_file_peek_path (file), "/dev/stdin") == 0;
}

gboolean
cg_file_is_stream (GFile *file)
{
  const char *path = g_file_peek_path (file);

  return path != NULL
         && (is_standard_input (file) || g_str_has_prefix (path, "/dev/fd/")
             || g_str_has_prefix (path, "/proc/self/")
             || g_file_query_file_type (file, G_FILE_QUERY_INFO_NONE, NULL) == G_FILE_TYPE_SPECIAL);
}

gboolean
cg_files_may_be_runs (const GPtrArray *files)
{
  return files->len > 1
         || (g_file_query_file_type (files->pdata[0], G_FILE_QUERY_INFO_NONE, NULL)
                 == G_FILE_TYPE_DIRECTORY
             && !cg_folder_is_one_recording (files->pdata[0]));
}

static void
on_progress (double fraction, gpointer order)
{
  g_atomic_int_set (&((CgLoadOrder *) order)->progress, (int) (fraction * CG_PROGRESS_STEPS));
}

/* A fresh recording is a document too, but nobody has chosen anything in it yet. */
static gboolean
is_unexplored (const CgDocument *document)
{
  return !document->is_own_format
         || (document->state->page == CG_PAGE_OVERVIEW && document->state->selected == NULL);
}

static CgAnalysis *
analyse (CgLoaded *loaded, const CgViewState *state, GCancellable *cancellable, GError **error)
{
  g_autoptr (CgDocument) document = loaded->document;
  g_autoptr (GError) damage = NULL;
  g_autoptr (GPtrArray) kept = cg_kept_events_read (&damage);
  g_autoptr (CgAnnotations) annotations =
      kept != NULL ? cg_user_events_adopt (document->annotations, kept, document->profile)
                   : cg_annotations_ref (document->annotations);
  g_autoptr (CgAnalysis) analysis = NULL;

  if (damage != NULL)
    g_message ("%s", damage->message);
  loaded->document = cg_document_revise (document, annotations, document->state);
  analysis =
      cg_analysis_new_for_view (document->profile, annotations,
                                state != NULL ? state : document->state, NULL, cancellable, error);
  return analysis != NULL && state == NULL && is_unexplored (document)
             ? cg_opening_view_analyse (analysis, cancellable, error)
             : g_steal_pointer (&analysis);
}

static CgDocument *
read_runs (const GPtrArray *files, const CgLoadOptions *options, GError **error)
{
  g_autofree CgRunSource *sources = g_new (CgRunSource, files->len);

  for (guint i = 0; i < files->len; i++)
    sources[i] = (CgRunSource){ files->pdata[i], NAN };
  return cg_load_runs (sources, files->len, CG_WHOLE_RUN, options, error);
}

static CgDocument *
read_order (CgLoadOrder *order, GCancellable *cancellable, GError **error)
{
  const CgLoadOptions options = { .cancellable = cancellable,
                                  .on_progress = on_progress,
                                  .data = order,
                                  .may_download = order->may_download,
                                  .binaries = (const char *const *) order->binaries };
  g_autofree GFile **files = g_new (GFile *, order->files->len);

  if (order->as_runs)
    return read_runs (order->files, &options, error);
  if (cg_file_has_value (order->files->pdata[0]))
    return cg_load_series ((GFile *const *) order->files->pdata, order->files->len, &options,
                           error);
  for (guint i = 0; i < order->files->len; i++)
    files[i] = is_standard_input (order->files->pdata[i]) ? NULL : order->files->pdata[i];
  return cg_load (files, order->files->len, &options, error);
}

CgDocument *
cg_load_order_read (CgLoadOrder *order, GCancellable *cancellable, GError **error)
{
  CgDocument *document;

  cg_memory_begin_load ();
  document = read_order (order, cancellable, error);
  cg_memory_end_load ();
  return document;
}

gpointer
cg_load_order_work (gpointer data, GCancellable *cancellable, GError **error)
{
  CgLoadOrder *order = data;
  CgLoaded *loaded = g_new0 (CgLoaded, 1);
  gboolean has_only_notes;

  for (guint i = 0; i < order->files->len; i++)
    loaded->is_stream |= cg_file_is_stream (order->files->pdata[i]);
  /* Taken first, so that a change during the load counts as one. */
  loaded->stamp = cg_file_dup_stamp (order->files->pdata[0]);
  cg_memory_begin_load ();
  loaded->document = cg_load_order_read (order, cancellable, error);
  if (loaded->document != NULL)
    cg_recordings_restore_folder (loaded->document);
  has_only_notes = loaded->document != NULL && loaded->document->profile == NULL;
  if (loaded->document != NULL && !has_only_notes)
    loaded->analysis = analyse (loaded, order->state, cancellable, error);
  cg_memory_end_load ();
  if (loaded->analysis == NULL && !has_only_notes)
    g_clear_pointer (&loaded, cg_loaded_free);
  return loaded;
}

void
cg_load_order_free (gpointer data)
{
  g_autofree CgLoadOrder *order = data;

  g_ptr_array_unref (order->files);
  g_strfreev (order->binaries);
  g_clear_pointer (&order->state, cg_view_state_free);
}

void
cg_loaded_free (gpointer data)
{
  g_autofree CgLoaded *loaded = data;

  g_clear_pointer (&loaded->document, cg_document_unref);
  g_clear_pointer (&loaded->analysis, cg_analysis_unref);
  g_free (loaded->stamp);
}

gpointer
cg_save_order_work (gpointer data, GCancellable *cancellable, GError **error)
{
  CgSaveOrder *order = data;
  CgWrite write = { .document = order->document, .is_document = TRUE, .own_file = order->own_file };
  g_autoptr (GBytes) content = cg_safe_write_check (order->file, &write, error)
                                   ? cg_document_write (order->document, cancellable, error)
                                   : NULL;
  g_autofree char *stamp = cg_file_dup_stamp (order->file);

  if (content == NULL)
    return NULL;
  write.is_known_version = g_strcmp0 (stamp, order->stamp) == 0;
  if (stamp != NULL && !write.is_known_version && !order->may_replace)
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG,
                           order->stamp != NULL
                               ? _ ("The file has changed on disk since it was opened. Reload "
                                    "merges its notes with yours.")
                               : _ ("A file of that name exists."));
      return NULL;
    }
  return cg_safe_write (order->file, content, &write, &order->remark, error)
             ? cg_file_dup_stamp (order->file)
             : NULL;
}

void
cg_save_order_free (gpointer data)
{
  g_autofree CgSaveOrder *order = data;

  cg_document_unref (order->document);
  g_object_unref (order->file);
  g_clear_object (&order->own_file);
  g_free (order->remark);
  g_free (order->stamp);
}

gpointer
cg_check_order_work (gpointer data, GCancellable *cancellable, GError **error)
{
  CgCheckOrder *order = data;
  g_autofree char *stamp = cg_file_dup_stamp (order->file);
  g_autoptr (CgAnnotations) present = NULL;

  order->is_missing = stamp == NULL;
  order->is_outdated = stamp != NULL && g_strcmp0 (stamp, order->stamp) != 0;
  if (order->is_outdated && order->saved != NULL)
    {
      cg_file_read_annotations (order->file, &present);
      order->lacks_notes = !cg_annotations_include (present, order->saved);
    }
  return order;
}

void
cg_check_order_free (gpointer data)
{
  g_autofree CgCheckOrder *order = data;

  g_object_unref (order->file);
  g_free (order->stamp);
  g_clear_pointer (&order->saved, cg_annotations_unref);
}
