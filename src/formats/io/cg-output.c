#include "formats/io/cg-output.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <sys/xattr.h>
#include <unistd.h>

#define MAX_LINKS 40
#define ACCESS_LIST "system.posix_acl_access"
#define MAX_ACCESS_LIST_BYTES 65536

static gboolean
fail (GError **error)
{
  const int code = errno;

  g_set_error_literal (error, G_IO_ERROR, (int) g_io_error_from_errno (code), g_strerror (code));
  return FALSE;
}

gboolean
cg_output_check (GFile *file, GError **error)
{
  const char *path = g_file_peek_path (file);
  GStatBuf status;

  if (path != NULL && g_stat (path, &status) != 0)
    return errno == ENOENT || fail (error);
  /* A rename would replace a read-only file, or a device, without a word. */
  if (path != NULL && S_ISREG (status.st_mode))
    return g_access (path, W_OK) == 0 || fail (error);
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_REGULAR_FILE,
                       _ ("It is not an ordinary file on a local or mounted disk"));
  return FALSE;
}

/* Unlike realpath(), it also follows a link to a file that is yet to be made. */
static char *
follow_links (const char *start)
{
  char *path = g_strdup (start);

  for (guint i = 0; i < MAX_LINKS; i++)
    {
      g_autofree char *link = g_file_read_link (path, NULL);
      g_autofree char *folder = g_path_get_dirname (path);

      if (link == NULL)
        break;
      g_free (path);
      path = g_path_is_absolute (link) ? g_strdup (link) : g_build_filename (folder, link, NULL);
    }
  return path;
}

/* Not every file system and user can give each of these, and the content matters more. */
static void
copy_permissions (const char *path, const GStatBuf *status, int descriptor)
{
  g_autofree char *list = g_malloc (MAX_ACCESS_LIST_BYTES);
  const gssize size = getxattr (path, ACCESS_LIST, list, MAX_ACCESS_LIST_BYTES);
  mode_t mode = status->st_mode & 0777;

  /* Another group gets no more than everybody had. */
  if (fchown (descriptor, status->st_uid, status->st_gid) != 0
      && fchown (descriptor, (uid_t) -1, status->st_gid) != 0)
    mode &= ~(mode_t) S_IRWXG | (mode & S_IRWXO) << 3;
  (void) fchmod (descriptor, mode);
  if (size > 0)
    (void) fsetxattr (descriptor, ACCESS_LIST, list, (gsize) size, 0);
}

static gboolean
write_all (int descriptor, GBytes *content, GError **error)
{
  gsize size;
  const char *bytes = g_bytes_get_data (content, &size);

  for (gsize done = 0; done < size;)
    {
      const gssize length = write (descriptor, bytes + done, size - done);

      if (length < 0 && errno != EINTR)
        return fail (error);
      done += (gsize) MAX (length, 0);
    }
  return fsync (descriptor) == 0 || fail (error);
}

/* The new name outlives a power cut only once its folder is on disk. */
static void
sync_folder (const char *folder)
{
  const int descriptor = g_open (folder, O_RDONLY | O_CLOEXEC, 0);

  if (descriptor < 0)
    return;
  (void) fsync (descriptor);
  g_close (descriptor, NULL);
}

/* g_file_set_contents() would reset the permissions, and g_file_replace() may write in place. */
gboolean
cg_output_replace (GFile *file, GBytes *content, GError **error)
{
  g_autofree char *path =
      cg_output_check (file, error) ? follow_links (g_file_peek_path (file)) : NULL;
  g_autofree char *folder = NULL;
  g_autofree char *temporary = NULL;
  GStatBuf status;
  gboolean exists, is_written;
  int descriptor;

  if (path == NULL)
    return FALSE;
  exists = g_stat (path, &status) == 0;
  folder = g_path_get_dirname (path);
  temporary = g_build_filename (folder, ".callgaze-XXXXXX", NULL);
  descriptor = g_mkstemp_full (temporary, O_WRONLY | O_CLOEXEC, exists ? 0600 : 0666);
  if (descriptor < 0)
    return fail (error);
  if (exists)
    copy_permissions (path, &status, descriptor);
  is_written = write_all (descriptor, content, error);
  is_written = g_close (descriptor, is_written ? error : NULL) && is_written
               && (g_rename (temporary, path) == 0 || fail (error));
  if (is_written)
    sync_folder (folder);
  else
    g_unlink (temporary);
  return is_written;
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
