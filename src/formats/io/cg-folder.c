#include "formats/io/cg-folder.h"

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return strverscmp (*(char *const *) a, *(char *const *) b);
}

static GPtrArray *
list (GFile *folder, const char *suffix, gboolean takes_folders, GCancellable *cancellable,
      GError **error)
{
  g_autoptr (GFileEnumerator) children = g_file_enumerate_children (
      folder, G_FILE_ATTRIBUTE_STANDARD_NAME "," G_FILE_ATTRIBUTE_STANDARD_TYPE,
      G_FILE_QUERY_INFO_NONE, cancellable, error);
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  GPtrArray *files;
  GFileInfo *info;

  do
    {
      if (children == NULL
          || !g_file_enumerator_iterate (children, &info, NULL, cancellable, error))
        return NULL;
      if (info != NULL
          && (g_file_info_get_file_type (info) == G_FILE_TYPE_REGULAR
              || (takes_folders && g_file_info_get_file_type (info) == G_FILE_TYPE_DIRECTORY))
          && *g_file_info_get_name (info) != '.'
          && g_str_has_suffix (g_file_info_get_name (info), suffix))
        g_ptr_array_add (names, g_strdup (g_file_info_get_name (info)));
    }
  while (info != NULL);
  g_ptr_array_sort (names, compare_names);
  files = g_ptr_array_new_with_free_func (g_object_unref);
  for (guint i = 0; i < names->len; i++)
    g_ptr_array_add (files, g_file_get_child (folder, names->pdata[i]));
  return files;
}

GPtrArray *
cg_folder_list (GFile *folder, const char *suffix, GCancellable *cancellable, GError **error)
{
  return list (folder, suffix, FALSE, cancellable, error);
}

GPtrArray *
cg_folder_list_with_folders (GFile *folder, GCancellable *cancellable, GError **error)
{
  return list (folder, "", TRUE, cancellable, error);
}
