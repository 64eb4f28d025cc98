#include "formats/cg-safe-write.h"

#include "formats/cg-loader.h"
#include "formats/document/cg-document-format.h"
#include "formats/io/cg-output.h"
#include "state/cg-annotations-merge.h"

#include <glib/gi18n.h>

/* @inputs may be NULL. */
static gboolean
check_inputs (GFile *file, const GPtrArray *inputs, GError **error)
{
  for (guint i = 0; inputs != NULL && i < inputs->len; i++)
    if (cg_files_are_same (file, inputs->pdata[i]))
      {
        g_autofree char *name = cg_file_dup_display_name (file);

        g_set_error (error, G_IO_ERROR, G_IO_ERROR_READ_ONLY,
                     _ ("The output would replace the input “%s”. Choose another name."), name);
        return FALSE;
      }
  return TRUE;
}

gboolean
cg_safe_write_check (GFile *file, const CgWrite *write, GError **error)
{
  const CgDocument *document = write->document;
  g_autoptr (GPtrArray) bases = NULL;

  if (document == NULL || !g_file_query_exists (file, NULL)
      || (write->is_document && cg_files_are_same (file, write->own_file)))
    return TRUE;
  bases = cg_annotations_list_bases (document->annotations, document->state);
  if (document->state->compare.base != NULL)
    g_ptr_array_add (bases, document->state->compare.base);
  for (guint i = 0; i < bases->len; i++)
    if (!check_inputs (file, ((const CgBase *) bases->pdata[i])->inputs, error))
      return FALSE;
  return check_inputs (file, document->inputs, error);
}

gboolean
cg_file_read_annotations (GFile *file, CgAnnotations **annotations)
{
  g_autoptr (CgInput) input =
      g_file_query_file_type (file, G_FILE_QUERY_INFO_NONE, NULL) == G_FILE_TYPE_REGULAR
          ? cg_input_open (file, NULL, NULL, NULL, NULL)
          : NULL;
  gsize length = 0;
  const char *head = input != NULL ? cg_input_get_head (input, &length) : NULL;
  const gboolean is_document = head != NULL && cg_document_recognise (head, length);

  *annotations = is_document ? cg_document_read_annotations (input, NULL) : NULL;
  return is_document;
}

/* @kept may be NULL. A document that cannot be read may hold anything. */
static gboolean
has_other_notes (GFile *file, const CgAnnotations *kept)
{
  g_autoptr (CgAnnotations) present = NULL;

  return cg_file_read_annotations (file, &present)
         && (present == NULL || !cg_annotations_include (kept, present));
}

/* An earlier copy has notes of its own, so it moves on to the first free name "NAME.~N~". */
static GFile *
keep_copy (GFile *file, GError **error)
{
  const char *path = g_file_peek_path (file);
  g_autofree char *copy_path = g_strconcat (path, "~", NULL);
  g_autoptr (GFile) copy = g_file_new_for_path (copy_path);

  for (guint number = 1; g_file_query_exists (copy, NULL); number++)
    {
      g_autofree char *older_path = g_strdup_printf ("%s.~%u~", path, number);
      g_autoptr (GFile) older = g_file_new_for_path (older_path);

      if (!g_file_query_exists (older, NULL)
          && !g_file_move (copy, older, G_FILE_COPY_NONE, NULL, NULL, NULL, error))
        return NULL;
    }
  return g_file_copy (file, copy, G_FILE_COPY_ALL_METADATA, NULL, NULL, NULL, error)
             ? g_steal_pointer (&copy)
             : NULL;
}

gboolean
cg_safe_write (GFile *file, GBytes *content, const CgWrite *write, char **remark, GError **error)
{
  g_autoptr (GFile) copy = NULL;
  g_autofree char *name = NULL;

  *remark = NULL;
  if (!cg_safe_write_check (file, write, error) || !cg_output_check (file, error))
    return FALSE;
  if (!write->is_known_version
      && has_other_notes (file, write->is_document ? write->document->annotations : NULL))
    {
      copy = keep_copy (file, error);
      if (copy == NULL)
        return FALSE;
    }
  if (!cg_output_replace (file, content, error))
    return FALSE;
  if (copy != NULL)
    *remark = g_strdup_printf (
        _ ("The file that was there had other notes or views, and is kept as “%s”."),
        name = cg_file_dup_display_name (copy));
  return TRUE;
}
