#include "formats/io/cg-output.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <stdlib.h>

gboolean
cg_output_replace (GFile *file, GBytes *content, GError **error)
{
  const char *path = g_file_peek_path (file);
  g_autofree char *target = path != NULL ? realpath (path, NULL) : NULL;
  GStatBuf status = { .st_mode = S_IFREG | 0666 };
  gsize size;
  const char *bytes = g_bytes_get_data (content, &size);

  /* A rename would replace a read-only file, or a device, without a word. */
  if (target != NULL && (g_stat (target, &status) != 0 || g_access (target, W_OK) != 0))
    g_set_error_literal (error, G_IO_ERROR, (int) g_io_error_from_errno (errno),
                         g_strerror (errno));
  else if (path == NULL || !S_ISREG (status.st_mode))
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_REGULAR_FILE,
                         _ ("It is not an ordinary file on a local or mounted disk"));
  else
    return g_file_set_contents_full (target != NULL ? target : path, size > 0 ? bytes : "",
                                     (gssize) size,
                                     G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE,
                                     (int) (status.st_mode & 0777), error);
  return FALSE;
}

static char *
dup_file_id (GFile *file)
{
  g_autoptr (GFileInfo) info = file != NULL ? g_file_query_info (file, G_FILE_ATTRIBUTE_ID_FILE,
                                                                 G_FILE_QUERY_INFO_NONE, NULL, NULL)
                                            : NULL;

  return info != NULL ? g_strdup (g_file_info_get_attribute_string (info, G_FILE_ATTRIBUTE_ID_FILE))
                      : NULL;
}

gboolean
cg_files_are_same (GFile *a, GFile *b)
{
  g_autofree char *first = dup_file_id (a);
  g_autofree char *second = dup_file_id (b);

  return first != NULL && g_strcmp0 (first, second) == 0;
}
