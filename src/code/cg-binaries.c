#include "code/cg-binaries.h"

#include "base/cg-error.h"
#include "base/cg-text.h"
#include "code/cg-debug-files.h"
#include "code/cg-downloads.h"
#include "code/cg-elf-file.h"

#include <fcntl.h>
#include <glib/gi18n.h>
#include <linux/fs.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

struct _CgBinaries
{
  GStrv hints;
  GHashTable *found; /* from a request to its CgBinary, or NULL */
  gboolean lacks_any;
  gboolean may_download;
  GCancellable *cancellable;
  char *download_failure; /* set once, atomically; nothing is downloaded after it */
};

/* From a build id to the path where it was last found. A profile keeps only the recorded path, and
 * its code is looked at long after the hints that led to it are gone. */
static GHashTable *known_paths;
G_LOCK_DEFINE_STATIC (known_paths);

static void
remember_path (const char *build_id, const char *path)
{
  G_LOCK (known_paths);
  if (known_paths == NULL)
    known_paths = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_hash_table_insert (known_paths, g_strdup (build_id), g_canonicalize_filename (path, NULL));
  G_UNLOCK (known_paths);
}

void
cg_binaries_list_known (const char *build_id, GPtrArray *paths)
{
  G_LOCK (known_paths);
  if (build_id != NULL && known_paths != NULL && g_hash_table_contains (known_paths, build_id))
    g_ptr_array_add (paths, g_strdup (g_hash_table_lookup (known_paths, build_id)));
  G_UNLOCK (known_paths);
  cg_build_cache_list (build_id, FALSE, paths);
}

static void
free_binary (gpointer binary)
{
  if (binary != NULL)
    cg_binary_free (binary);
}

CgBinaries *
cg_binaries_new (const char *const *hints)
{
  CgBinaries *self = g_new0 (CgBinaries, 1);

  self->hints = hints != NULL ? g_strdupv ((GStrv) hints) : g_new0 (char *, 1);
  self->found = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_binary);
  return self;
}

void
cg_binaries_free (CgBinaries *self)
{
  g_strfreev (self->hints);
  g_hash_table_unref (self->found);
  g_free (self->download_failure);
  g_free (self);
}

void
cg_binaries_allow_downloads (CgBinaries *self, GCancellable *cancellable)
{
  self->may_download = TRUE;
  self->cancellable = cancellable;
}

const char *
cg_binaries_get_download_failure (CgBinaries *self)
{
  return g_atomic_pointer_get (&self->download_failure);
}

static char *
download (CgBinaries *self, const char *build_id, gboolean debug_file)
{
  g_autoptr (GError) failure = NULL;
  char *path;

  if (!self->may_download || build_id == NULL || cg_binaries_get_download_failure (self) != NULL
      || g_cancellable_is_cancelled (self->cancellable))
    return NULL;
  path = cg_download (build_id, debug_file, self->cancellable, &failure);
  if (failure != NULL && failure->domain != CG_ERROR
      && g_atomic_pointer_compare_and_exchange (&self->download_failure, NULL, failure->message))
    failure->message = NULL;
  return path;
}

/* Those that the user has pointed to come first, and *@n_hinted counts them. */
static GPtrArray *
list_candidates (const CgBinaries *self, const CgBinaryRequest *request, guint *n_hinted)
{
  GPtrArray *candidates = g_ptr_array_new_with_free_func (g_free);
  const char *name = cg_text_get_basename (request->path);

  for (char **hint = self->hints; *hint != NULL; hint++)
    {
      g_autofree char *beside =
          g_file_test (*hint, G_FILE_TEST_IS_DIR) ? g_strdup (*hint) : g_path_get_dirname (*hint);

      /* With a checksum to go by, the file may have any name. */
      if (request->md5 != NULL || request->build_id != NULL)
        g_ptr_array_add (candidates, g_strdup (*hint));
      g_ptr_array_add (candidates, g_build_filename (beside, name, NULL));
      g_ptr_array_add (candidates, g_build_filename (*hint, request->path, NULL));
    }
  *n_hinted = candidates->len;
  if (g_path_is_absolute (request->path))
    g_ptr_array_add (candidates, g_strdup (request->path));
  if (request->folder != NULL)
    {
      g_ptr_array_add (candidates, g_build_filename (request->folder, request->path, NULL));
      g_ptr_array_add (candidates, g_build_filename (request->folder, name, NULL));
    }
  cg_build_cache_list (request->build_id, FALSE, candidates);
  return candidates;
}

static gboolean
is_later_inode (const char *path, const CgBinaryRequest *request)
{
  const int descriptor = request->file.generation != 0 ? open (path, O_RDONLY | O_CLOEXEC) : -1;
  long generation = 0;
  const gboolean is_known =
      descriptor >= 0 && ioctl (descriptor, FS_IOC_GETVERSION, &generation) == 0;

  if (descriptor >= 0)
    close (descriptor);
  return is_known && (guint32) generation != (guint32) request->file.generation;
}

/* Without a checksum, a file is taken on trust if the user points to it, or if nothing shows that
 * it came after the recording. */
static gboolean
check_build (CgBinary *binary, const char *path, const CgBinaryRequest *request, gboolean is_hinted,
             gboolean *is_certain, GError **error)
{
  struct stat status;

  *is_certain = TRUE;
  if (!cg_binary_has_code (binary) && request->md5 == NULL)
    g_set_error_literal (error, CG_ERROR, CG_ERROR_NOT_FOUND, _ ("it was not found"));
  else if (request->md5 != NULL)
    {
      if (g_ascii_strcasecmp (request->md5, cg_binary_get_md5 (binary)) == 0)
        return TRUE;
      g_set_error (error, CG_ERROR, CG_ERROR_DAMAGED, _ ("%s is another build, with another MD5"),
                   path);
    }
  else if (request->build_id != NULL)
    {
      if (cg_build_id_matches (request->build_id, cg_binary_get_build_id (binary)))
        return TRUE;
      g_set_error (error, CG_ERROR, CG_ERROR_DAMAGED,
                   _ ("%s has changed: it is another build, with another build id"), path);
    }
  else if (stat (path, &status) == 0)
    {
      const gboolean is_in_place = g_str_equal (path, request->path);
      const gboolean has_inode = status.st_ino == request->file.inode;
      const gboolean is_newer =
          (request->time != 0
           && status.st_mtim.tv_sec * G_USEC_PER_SEC + status.st_mtim.tv_nsec / 1000
                  > request->time)
          || (has_inode && is_later_inode (path, request));
      const gboolean is_replaced =
          is_in_place && !has_inode && status.st_dev == request->file.device;

      *is_certain = has_inode && !is_newer;
      if (is_hinted ? !(is_newer && is_in_place) : !is_newer && !is_replaced)
        return TRUE;
      g_set_error (error, CG_ERROR, CG_ERROR_DAMAGED, _ ("%s has changed since the recording"),
                   path);
    }
  return FALSE;
}

static void
give_debug_hints (CgBinaries *self, CgBinary *binary, const CgBinaryRequest *request)
{
  g_autofree char *downloaded = NULL;

  for (char **hint = self->hints; *hint != NULL; hint++)
    cg_binary_add_debug_hint (binary, *hint);
  if (request->folder != NULL)
    cg_binary_add_debug_hint (binary, request->folder);
  if (self->may_download && !cg_binary_has_debug_info (binary)
      && (downloaded = download (self, cg_binary_get_build_id (binary), TRUE)) != NULL)
    cg_binary_add_debug_hint (binary, downloaded);
}

CgBinary *
cg_binaries_open (CgBinaries *self, const CgBinaryRequest *request, gboolean *is_certain,
                  GError **error)
{
  guint n_hinted;
  g_autoptr (GPtrArray) candidates = list_candidates (self, request, &n_hinted);
  g_autoptr (GError) reason =
      g_error_new_literal (CG_ERROR, CG_ERROR_NOT_FOUND, _ ("it was not found"));

  for (guint i = 0; i <= candidates->len; i++)
    {
      g_autofree char *path = i < candidates->len ? g_strdup (candidates->pdata[i])
                                                  : download (self, request->build_id, FALSE);
      g_autoptr (GError) failure = NULL;
      g_autoptr (CgBinary) binary = path != NULL ? cg_binary_open (path, &failure) : NULL;

      if (binary != NULL && check_build (binary, path, request, i < n_hinted, is_certain, &failure))
        {
          if (cg_binary_get_build_id (binary) != NULL)
            remember_path (cg_binary_get_build_id (binary), path);
          give_debug_hints (self, binary, request);
          return g_steal_pointer (&binary);
        }
      /* A hint that is meant for another binary says nothing about this one. */
      if (failure != NULL && failure->code != CG_ERROR_NOT_FOUND
          && (request->md5 != NULL
              || g_str_equal (cg_text_get_basename (path), cg_text_get_basename (request->path))))
        {
          g_error_free (reason);
          reason = g_steal_pointer (&failure);
        }
    }
  g_propagate_error (error, g_steal_pointer (&reason));
  return NULL;
}

CgBinary *
cg_binaries_find (CgBinaries *self, const char *path, const char *folder, const char *md5,
                  GError **error)
{
  g_autofree char *key = g_strjoin ("\n", path, folder != NULL ? folder : "", md5, NULL);
  CgBinary *binary = NULL;
  gboolean is_certain;

  if (g_hash_table_lookup_extended (self->found, key, NULL, (gpointer *) &binary))
    return binary;
  binary =
      cg_binaries_open (self, &(CgBinaryRequest){ path, folder, .md5 = md5 }, &is_certain, error);
  g_hash_table_insert (self->found, g_steal_pointer (&key), binary);
  self->lacks_any |= binary == NULL;
  return binary;
}

void
cg_binaries_note_lack (CgBinaries *self)
{
  self->lacks_any = TRUE;
}

gboolean
cg_binaries_lack_any (const CgBinaries *self)
{
  return self->lacks_any;
}
