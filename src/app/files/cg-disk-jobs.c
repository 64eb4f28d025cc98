#include "app/files/cg-disk-jobs.h"

#include "analysis/cg-view-analysis.h"
#include "analysis/events/cg-formula-events.h"
#include "formats/cg-loader.h"
#include "formats/document/cg-document-format.h"
#include "formats/document/cg-kept-events.h"
#include "formats/io/cg-output.h"

#include <glib/gi18n.h>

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

static void
on_progress (double fraction, gpointer order)
{
  g_atomic_int_set (&((CgLoadOrder *) order)->progress, (int) (fraction * CG_PROGRESS_STEPS));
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

  if (state == NULL && !document->is_own_format)
    document->state->page = CG_PAGE_OVERVIEW;
  if (damage != NULL)
    g_message ("%s", damage->message);
  loaded->document = cg_document_revise (document, annotations, document->state);
  return cg_analysis_new_for_view (document->profile, annotations,
                                   state != NULL ? state : document->state, NULL, cancellable,
                                   error);
}

gpointer
cg_load_order_work (gpointer data, GCancellable *cancellable, GError **error)
{
  CgLoadOrder *order = data;
  CgLoaded *loaded = g_new0 (CgLoaded, 1);

  /* Taken first, so that a change during the load counts as one. */
  loaded->stamp = cg_file_dup_stamp (order->files->pdata[0]);
  loaded->document = cg_load ((GFile *const *) order->files->pdata, order->files->len,
                              &(CgLoadOptions){ .cancellable = cancellable,
                                                .on_progress = on_progress,
                                                .data = order,
                                                .binaries = (const char *const *) order->binaries },
                              error);
  if (loaded->document != NULL && loaded->document->profile == NULL)
    return loaded;
  if (loaded->document != NULL)
    loaded->analysis = analyse (loaded, order->state, cancellable, error);
  if (loaded->analysis == NULL)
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

gboolean
cg_check_not_original (GFile *file, GFile *original, GError **error)
{
  if (!cg_files_are_same (file, original))
    return TRUE;
  g_set_error_literal (
      error, G_IO_ERROR, G_IO_ERROR_READ_ONLY,
      _ ("That is the original profile, which is never written to. Choose another name."));
  return FALSE;
}

static gboolean
check_version (const CgSaveOrder *order, GError **error)
{
  g_autofree char *stamp = cg_file_dup_stamp (order->file);

  if (order->may_replace || stamp == NULL || g_strcmp0 (stamp, order->stamp) == 0)
    return TRUE;
  g_set_error_literal (
      error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG,
      order->stamp != NULL ? _ (
          "The file has changed on disk since it was opened. Replacing it loses those changes.")
                           : _ ("A file of that name exists. Replacing it loses its content."));
  return FALSE;
}

gpointer
cg_save_order_work (gpointer data, GCancellable *cancellable, GError **error)
{
  const CgSaveOrder *order = data;
  g_autoptr (GBytes) content = NULL;

  if (!cg_check_not_original (order->file, order->original, error))
    return NULL;
  content = cg_document_write (order->document, cancellable, error);
  if (content == NULL || !check_version (order, error)
      || !cg_output_replace (order->file, content, error))
    return NULL;
  return cg_file_dup_stamp (order->file);
}

void
cg_save_order_free (gpointer data)
{
  g_autofree CgSaveOrder *order = data;

  cg_document_unref (order->document);
  g_object_unref (order->file);
  g_clear_object (&order->original);
  g_free (order->stamp);
}
