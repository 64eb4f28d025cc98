#include "app/files/cg-open-actions.h"

#include "app/cg-target-menu.h"
#include "app/cg-view-actions.h"
#include "app/files/cg-chooser.h"
#include "app/files/cg-recent.h"
#include "app/growth/cg-series-dialog.h"
#include "formats/cg-loader.h"

#include <glib/gi18n.h>

static void
open_files (GtkWindow *window, GFile *const *files, guint n_files)
{
  cg_file_window_open_files (CG_FILE_WINDOW (window), files, n_files);
}

static void
choose (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  const gboolean wants_folder = g_str_equal (g_action_get_name (G_ACTION (action)), "open-folder");

  cg_choose_files (
      window, wants_folder ? _ ("Open a Database or a Folder of Reports") : _ ("Open a Profile"),
      cg_open_file_get_file (cg_file_window_get_open_file (window)), wants_folder, open_files);
}

static void
choose_series (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  cg_choose_files (window, _ ("Open the Runs of a Series"),
                   cg_open_file_get_file (cg_file_window_get_open_file (window)), FALSE,
                   cg_series_dialog_show);
}

static void
on_binary_chosen (gpointer window, GFile *file)
{
  if (file != NULL && g_file_peek_path (file) != NULL)
    cg_open_file_add_binary (cg_file_window_get_open_file (window), g_file_peek_path (file));
}

static void
locate_binary (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  cg_choose_file (window,
                  &(CgChoice){ _ ("Locate the Program or Library"),
                               cg_open_file_get_file (cg_file_window_get_open_file (window)), NULL,
                               on_binary_chosen, window, NULL, NULL });
}

static void
download_symbols (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  cg_open_file_download_symbols (cg_file_window_get_open_file (window));
}

static void
open_uri (GSimpleAction *action, GVariant *uri, gpointer window)
{
  g_autoptr (GFile) file = g_file_new_for_uri (g_variant_get_string (uri, NULL));

  open_files (window, &file, 1);
}

static void
reload (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  cg_open_file_reload (cg_file_window_get_open_file (window));
}

static void
cancel (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  cg_open_file_cancel (cg_file_window_get_open_file (window));
}

static gboolean
on_drop (CgFileWindow *window, const GValue *value)
{
  g_autoptr (GPtrArray) files = g_ptr_array_new ();

  for (const GSList *item = g_value_get_boxed (value); item != NULL; item = item->next)
    g_ptr_array_add (files, item->data);
  open_files (GTK_WINDOW (window), (GFile *const *) files->pdata, files->len);
  return TRUE;
}

static void
create_recent_menu (GtkMenuButton *button, gpointer data)
{
  g_autoptr (GPtrArray) files = cg_recent_list ();
  g_autoptr (GMenu) menu = g_menu_new ();
  g_autoptr (GMenu) commands = g_menu_new ();

  for (guint i = 0; i < files->len; i++)
    {
      g_autofree char *name = cg_file_dup_display_name (files->pdata[i]);
      g_autofree char *folder = cg_file_dup_display_folder (files->pdata[i]);
      g_autofree char *label = g_strdup_printf ("%s (%s)", name, folder);

      cg_menu_append_text (menu, label, "win.open-uri",
                           g_variant_new_take_string (g_file_get_uri (files->pdata[i])));
    }
  /* There is no such action, which greys the item out. */
  if (files->len == 0)
    g_menu_append (menu, _ ("No Recent Files"), "win.nothing");
  g_menu_append (commands, _ ("Open _Folder…"), "win.open-folder");
  g_menu_append (commands, _ ("Open _Series…"), "win.open-series");
  g_menu_prepend_section (menu, NULL, G_MENU_MODEL (commands));
  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
}

static void
enable_actions (CgOpenFile *file, CgFileWindow *window)
{
  cg_action_set_enabled (window, "reload", cg_open_file_can_reload (file));
  cg_action_set_enabled (window, "locate-binary", cg_open_file_lacks_binaries (file));
  cg_action_set_enabled (window, "download-symbols",
                         cg_open_file_lacks_binaries (file)
                             && g_strcmp0 (g_getenv ("DEBUGINFOD_URLS"), "") > 0);
}

void
cg_open_actions_add (CgFileWindow *window, GtkMenuButton *recent_button)
{
  static const GActionEntry entries[] = {
    { .name = "open", .activate = choose },
    { .name = "open-folder", .activate = choose },
    { .name = "open-series", .activate = choose_series },
    { .name = "locate-binary", .activate = locate_binary },
    { .name = "download-symbols", .activate = download_symbols },
    { .name = "open-uri", .activate = open_uri, .parameter_type = "s" },
    { .name = "reload", .activate = reload },
    { .name = "cancel", .activate = cancel },
  };
  GtkDropTarget *drop = gtk_drop_target_new (GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);

  g_action_map_add_action_entries (G_ACTION_MAP (window), entries, G_N_ELEMENTS (entries), window);
  gtk_menu_button_set_create_popup_func (recent_button, create_recent_menu, NULL, NULL);
  g_signal_connect_swapped (drop, "drop", G_CALLBACK (on_drop), window);
  gtk_widget_add_controller (GTK_WIDGET (window), GTK_EVENT_CONTROLLER (drop));
  g_signal_connect_object (cg_file_window_get_open_file (window), "changed",
                           G_CALLBACK (enable_actions), window, 0);
  enable_actions (cg_file_window_get_open_file (window), window);
}
