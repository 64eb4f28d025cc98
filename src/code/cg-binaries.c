#include "code/cg-binaries.h"

#include "base/cg-error.h"
#include "base/cg-text.h"

#include <glib/gi18n.h>

struct _CgBinaries
{
  GStrv hints;
  GHashTable *found; /* from a request to its CgBinary, or NULL */
  gboolean lacks_any;
};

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

  self->hints = g_strdupv ((GStrv) hints);
  self->found = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_binary);
  return self;
}

void
cg_binaries_free (CgBinaries *self)
{
  g_strfreev (self->hints);
  g_hash_table_unref (self->found);
  g_free (self);
}

static GPtrArray *
list_candidates (const CgBinaries *self, const char *path, const char *folder,
                 gboolean has_checksum)
{
  GPtrArray *candidates = g_ptr_array_new_with_free_func (g_free);
  const char *name = cg_text_get_basename (path);

  for (char **hint = self->hints; hint != NULL && *hint != NULL; hint++)
    {
      g_autofree char *beside =
          g_file_test (*hint, G_FILE_TEST_IS_DIR) ? g_strdup (*hint) : g_path_get_dirname (*hint);

      /* With a checksum to go by, the file may have any name. */
      if (has_checksum)
        g_ptr_array_add (candidates, g_strdup (*hint));
      g_ptr_array_add (candidates, g_build_filename (beside, name, NULL));
    }
  if (g_path_is_absolute (path))
    g_ptr_array_add (candidates, g_strdup (path));
  if (folder != NULL)
    {
      g_ptr_array_add (candidates, g_build_filename (folder, path, NULL));
      g_ptr_array_add (candidates, g_build_filename (folder, name, NULL));
    }
  return candidates;
}

CgBinary *
cg_binaries_find (CgBinaries *self, const char *path, const char *folder, const char *md5,
                  GError **error)
{
  g_autofree char *request = g_strjoin ("\n", path, folder != NULL ? folder : "", md5, NULL);
  g_autoptr (GPtrArray) candidates = NULL;
  g_autoptr (GError) reason = NULL;
  CgBinary *binary = NULL;

  if (g_hash_table_lookup_extended (self->found, request, NULL, (gpointer *) &binary))
    return binary;
  candidates = list_candidates (self, path, folder, md5 != NULL);
  reason = g_error_new_literal (CG_ERROR, CG_ERROR_NOT_FOUND, _ ("it was not found"));
  for (guint i = 0; i < candidates->len && binary == NULL; i++)
    {
      g_autoptr (GError) failure = NULL;

      binary = cg_binary_open (candidates->pdata[i], &failure);
      if (binary != NULL && md5 != NULL
          && g_ascii_strcasecmp (md5, cg_binary_get_md5 (binary)) != 0)
        {
          g_clear_pointer (&binary, cg_binary_free);
          g_set_error (&failure, CG_ERROR, CG_ERROR_DAMAGED,
                       _ ("%s is another build, with another MD5"),
                       (const char *) candidates->pdata[i]);
        }
      if (failure != NULL && failure->code != CG_ERROR_NOT_FOUND)
        {
          g_error_free (reason);
          reason = g_steal_pointer (&failure);
        }
    }
  g_hash_table_insert (self->found, g_steal_pointer (&request), binary);
  self->lacks_any |= binary == NULL;
  if (binary == NULL)
    g_propagate_error (error, g_steal_pointer (&reason));
  return binary;
}

gboolean
cg_binaries_lack_any (const CgBinaries *self)
{
  return self->lacks_any;
}
