#include "app/files/cg-recent.h"

#include "app/files/cg-disk-jobs.h"

#include <gtk/gtk.h>

#define MAX_FILES 8

void
cg_recent_add (GFile *file, gboolean is_document)
{
  g_autofree char *uri = g_file_get_uri (file);
  const GtkRecentData data = { .mime_type = (char *) (is_document ? "application/x-callgaze"
                                                                  : "application/x-kcachegrind"),
                               .app_name = (char *) APPLICATION_ID,
                               .app_exec = (char *) "callgaze %u" };

  if (!cg_file_is_stream (file))
    gtk_recent_manager_add_full (gtk_recent_manager_get_default (), uri, &data);
}

static int
compare_latest_first (gconstpointer a, gconstpointer b)
{
  return g_date_time_compare (gtk_recent_info_get_modified ((GtkRecentInfo *) b),
                              gtk_recent_info_get_modified ((GtkRecentInfo *) a));
}

GPtrArray *
cg_recent_list (void)
{
  GPtrArray *files = g_ptr_array_new_with_free_func (g_object_unref);
  GList *items = g_list_sort (gtk_recent_manager_get_items (gtk_recent_manager_get_default ()),
                              compare_latest_first);

  for (const GList *item = items; item != NULL && files->len < MAX_FILES; item = item->next)
    if (gtk_recent_info_has_application (item->data, APPLICATION_ID)
        && (!gtk_recent_info_is_local (item->data) || gtk_recent_info_exists (item->data)))
      g_ptr_array_add (files, g_file_new_for_uri (gtk_recent_info_get_uri (item->data)));
  g_list_free_full (items, (GDestroyNotify) gtk_recent_info_unref);
  return files;
}

char *
cg_file_dup_display_folder (GFile *file)
{
  g_autoptr (GFile) folder = g_file_get_parent (file);
  g_autoptr (GFile) home = g_file_new_for_path (g_get_home_dir ());
  g_autofree char *inside = folder != NULL ? g_file_get_relative_path (home, folder) : NULL;
  g_autofree char *path = inside != NULL ? g_build_filename ("~", inside, NULL) : NULL;

  if (folder == NULL || g_file_equal (folder, home))
    return g_strdup (folder != NULL ? "~" : "");
  return path != NULL ? g_filename_display_name (path) : g_file_get_parse_name (folder);
}
