#include "app/cg-settings.h"

#include <adwaita.h>

/* The system does not look for schemas in every prefix, nor in a build folder. */
static GSettings *
open_settings (void)
{
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  g_autofree char *folder = g_path_get_dirname (program != NULL ? program : "/");
  g_autofree char *built = g_build_filename (folder, "..", "..", "data", NULL);
  g_autoptr (GSettingsSchemaSource) installed = g_settings_schema_source_new_from_directory (
      SCHEMADIR, g_settings_schema_source_get_default (), FALSE, NULL);
  GSettingsSchemaSource *source =
      installed != NULL ? installed : g_settings_schema_source_get_default ();
  g_autoptr (GSettingsSchemaSource) uninstalled =
      g_settings_schema_source_new_from_directory (built, source, FALSE, NULL);
  g_autoptr (GSettingsSchema) schema = g_settings_schema_source_lookup (
      uninstalled != NULL ? uninstalled : source, APPLICATION_ID, TRUE);

  return schema != NULL ? g_settings_new_full (schema, NULL, NULL)
                        : g_settings_new (APPLICATION_ID);
}

GSettings *
cg_get_settings (void)
{
  static GSettings *settings;

  if (settings == NULL)
    settings = open_settings ();
  return settings;
}

static void
remember_size (GtkWindow *window)
{
  int width, height;

  gtk_window_get_default_size (window, &width, &height);
  g_settings_set (cg_get_settings (), "window-size", "(ii)", width, height);
  g_settings_set_boolean (cg_get_settings (), "window-maximized", gtk_window_is_maximized (window));
}

void
cg_settings_size_window (GtkWindow *window)
{
  int width, height;

  g_settings_get (cg_get_settings (), "window-size", "(ii)", &width, &height);
  gtk_window_set_default_size (window, MAX (width, 1), MAX (height, 1));
  if (g_settings_get_boolean (cg_get_settings (), "window-maximized"))
    gtk_window_maximize (window);
  g_signal_connect (window, "unmap", G_CALLBACK (remember_size), NULL);
}

static void
apply_style (GSettings *settings)
{
  g_autofree char *style = g_settings_get_string (settings, "style");

  adw_style_manager_set_color_scheme (adw_style_manager_get_default (),
                                      g_str_equal (style, "dark")    ? ADW_COLOR_SCHEME_FORCE_DARK
                                      : g_str_equal (style, "light") ? ADW_COLOR_SCHEME_FORCE_LIGHT
                                                                     : ADW_COLOR_SCHEME_DEFAULT);
}

void
cg_settings_follow_style (GActionMap *application)
{
  g_autoptr (GAction) action = g_settings_create_action (cg_get_settings (), "style");

  g_action_map_add_action (application, action);
  g_signal_connect (cg_get_settings (), "changed::style", G_CALLBACK (apply_style), NULL);
  apply_style (cg_get_settings ());
}
