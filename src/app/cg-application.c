#include "app/cg-application.h"

#include "app/cg-settings.h"
#include "app/cg-widgets.h"

#include "app/files/cg-recovery-dialog.h"

#include "formats/cg-loader.h"

#include <glib/gi18n.h>

/* Followed by the URI of the base. */
#define COMPARE_HINT "compare "

struct _CgApplication
{
  AdwApplication parent_instance;

  gboolean has_offered_recovery;
  GFile *first_file; /* lent by the command line while this instance starts */
  CgOpenFile *early; /* it loads while GTK starts; may be NULL */
};

G_DEFINE_FINAL_TYPE (CgApplication, cg_application, ADW_TYPE_APPLICATION)

static CgWindow *
find_window (CgApplication *self, GFile *file)
{
  for (const GList *item = gtk_application_get_windows (GTK_APPLICATION (self)); item != NULL;
       item = item->next)
    {
      GFile *shown = CG_IS_WINDOW (item->data)
                         ? cg_open_file_get_file (cg_window_get_open_file (item->data))
                         : NULL;

      if (shown != NULL && g_file_equal (shown, file))
        return item->data;
    }
  return NULL;
}

static gboolean
is_vacant (CgWindow *window)
{
  const CgFileStatus status = cg_open_file_get_status (cg_window_get_open_file (window));

  return status == CG_FILE_NONE || status == CG_FILE_FAILED;
}

CgWindow *
cg_application_open (CgApplication *self, GFile *const *files, guint n_files, CgWindow *preferred)
{
  CgWindow *window = n_files == 1 ? find_window (self, files[0]) : NULL;
  g_autoptr (CgOpenFile) open_file = NULL;

  if (window == NULL && preferred != NULL && is_vacant (preferred))
    window = preferred;
  if (self->early != NULL)
    open_file = g_steal_pointer (&self->early);
  else
    {
      open_file =
          window != NULL ? g_object_ref (cg_window_get_open_file (window)) : cg_open_file_new ();
      if (n_files > 0 && (window == NULL || is_vacant (window)))
        cg_open_file_load (open_file, files, n_files);
    }
  if (window == NULL)
    window = cg_window_new (GTK_APPLICATION (self), open_file);
  gtk_window_present (GTK_WINDOW (window));
  return window;
}

CgWindow *
cg_application_open_each (CgApplication *self, GFile *const *files, guint n_files,
                          CgWindow *preferred)
{
  g_autoptr (GPtrArray) reports = g_ptr_array_new ();

  for (guint i = 0; i < n_files; i++)
    if (n_files > 1 && cg_file_is_report (files[i]))
      g_ptr_array_add (reports, files[i]);
    else
      preferred = cg_application_open (self, &files[i], 1, preferred);
  return reports->len > 0
             ? cg_application_open (self, (GFile *const *) reports->pdata, reports->len, preferred)
             : preferred;
}

static void
offer_recovery (CgApplication *self, CgWindow *window)
{
  if (!self->has_offered_recovery)
    cg_recovery_dialog_offer (window);
  self->has_offered_recovery = TRUE;
}

static void
cg_application_activate (GApplication *application)
{
  CgApplication *self = CG_APPLICATION (application);

  offer_recovery (self, cg_application_open (self, NULL, 0, NULL));
}

static void
cg_application_open_files (GApplication *application, GFile **files, int n_files, const char *hint)
{
  CgApplication *self = CG_APPLICATION (application);
  GtkWindow *active = gtk_application_get_active_window (GTK_APPLICATION (self));
  CgWindow *window = CG_IS_WINDOW (active) ? CG_WINDOW (active) : NULL;

  window = cg_application_open_each (self, files, (guint) n_files, window);
  if (g_str_has_prefix (hint, COMPARE_HINT))
    g_action_group_activate_action (G_ACTION_GROUP (window), "compare-uri",
                                    g_variant_new_string (hint + strlen (COMPARE_HINT)));
  offer_recovery (self, window);
}

static void
quit (GSimpleAction *action, GVariant *parameter, gpointer application)
{
  g_autoptr (GList) windows = g_list_copy (gtk_application_get_windows (application));

  /* Each gets to ask about its unsaved notes. */
  for (const GList *item = windows; item != NULL; item = item->next)
    gtk_window_close (item->data);
}

static void
show_about (GSimpleAction *action, GVariant *parameter, gpointer application)
{
  adw_show_about_window (gtk_application_get_active_window (application), "application-name",
                         _ ("Callgaze"), "application-icon", APPLICATION_ID, "version",
                         PACKAGE_VERSION, "license-type", GTK_LICENSE_MIT_X11, "comments",
                         _ ("Explore profiles, write down what you find, and hand it on."), NULL);
}

/* GTK's own "help overlay" would be built with every window, and hold it up. */
static void
show_shortcuts (GSimpleAction *action, GVariant *parameter, gpointer application)
{
  g_autoptr (GtkBuilder) builder = gtk_builder_new_from_resource (CG_RESOURCE ("shortcuts.ui"));
  GtkWindow *window = GTK_WINDOW (gtk_builder_get_object (builder, "shortcuts"));

  gtk_window_set_transient_for (window, gtk_application_get_active_window (application));
  gtk_window_present (window);
}

static void
cg_application_startup (GApplication *application)
{
  static const GActionEntry entries[] = {
    { .name = "quit", .activate = quit },
    { .name = "about", .activate = show_about },
    { .name = "shortcuts", .activate = show_shortcuts },
  };
  /* Keys that an entry needs for itself, such as Ctrl+Z, are bound in the templates instead. */
  static const char *const shortcuts[][4] = {
    { "app.quit", "<Control>q" },
    { "window.close", "<Control>w" },
    { "win.open", "<Control>o" },
    { "win.open-folder", "<Control><Shift>o" },
    { "win.reload", "<Control>r" },
    { "win.save", "<Control>s" },
    { "win.save-as", "<Control><Shift>s" },
    { "win.export", "<Control>e" },
    { "win.search", "<Control>f" },
    { "win.back", "<Alt>Left" },
    { "win.forward", "<Alt>Right" },
    { "win.go-to-entry", "<Alt>Home" },
    { "win.page::graph", "<Alt>1" },
    { "win.page::flame", "<Alt>2" },
    { "win.page::tree", "<Alt>3" },
    { "win.page::map", "<Alt>4" },
    { "win.page::source", "<Alt>5" },
    { "win.page::code", "<Alt>6" },
    { "win.hot-lines", "<Control>l" },
    { "win.zoom-in", "<Control>plus", "<Control>equal" },
    { "win.zoom-out", "<Control>minus" },
    { "win.zoom-all", "<Control>0" },
    { "win.note(@aay [])", "<Control>n" },
    { "win.save-view", "<Control>d" },
    { "win.next-view", "<Alt>Page_Down" },
    { "win.previous-view", "<Alt>Page_Up" },
    { "win.switch-pane", "F6" },
    { "win.sidebar", "F9" },
    { "win.show-panel::parts", "<Control>p" },
    { "win.choose-event", "<Control>t" },
    { "win.compare-with", "<Control><Shift>c" },
    { "app.shortcuts", "<Control>question" },
  };

  CgApplication *self = CG_APPLICATION (application);

  if (self->first_file != NULL)
    cg_open_file_load (self->early = cg_open_file_new (), &self->first_file, 1);
  G_APPLICATION_CLASS (cg_application_parent_class)->startup (application);
  g_action_map_add_action_entries (G_ACTION_MAP (application), entries, G_N_ELEMENTS (entries),
                                   application);
  cg_settings_follow_style (G_ACTION_MAP (application));
  for (gsize i = 0; i < G_N_ELEMENTS (shortcuts); i++)
    gtk_application_set_accels_for_action (GTK_APPLICATION (application), shortcuts[i][0],
                                           &shortcuts[i][1]);
}

static void
cg_application_shutdown (GApplication *application)
{
  cg_recovery_flush ();
  g_settings_sync ();
  G_APPLICATION_CLASS (cg_application_parent_class)->shutdown (application);
}

/* Done here, as GApplication has no other way to pass a hint on to the running instance. */
static int
open_arguments (GApplication *application, const char *const *arguments, const char *base)
{
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GFile) base_file = base != NULL ? g_file_new_for_commandline_arg (base) : NULL;
  g_autofree char *uri = base != NULL ? g_file_get_uri (base_file) : NULL;
  g_autofree char *hint = base != NULL ? g_strconcat (COMPARE_HINT, uri, NULL) : g_strdup ("");
  g_autoptr (GError) error = NULL;

  for (; *arguments != NULL; arguments++)
    g_ptr_array_add (files, g_file_new_for_commandline_arg (*arguments));
  CG_APPLICATION (application)->first_file = files->len == 1 ? files->pdata[0] : NULL;
  if (!g_application_register (application, NULL, &error))
    {
      g_printerr ("%s\n", error->message);
      return 1;
    }
  g_application_open (application, (GFile **) files->pdata, (int) files->len, hint);
  return 0;
}

static int
cg_application_handle_local_options (GApplication *application, GVariantDict *options)
{
  g_autofree const char **files = NULL;
  const char *base = NULL;

  if (g_variant_dict_contains (options, "version"))
    {
      g_print ("callgaze %s\n", PACKAGE_VERSION);
      return 0;
    }
  g_variant_dict_lookup (options, "compare", "^&ay", &base);
  g_variant_dict_lookup (options, G_OPTION_REMAINING, "^a&ay", &files);
  if (base != NULL && (files == NULL || files[1] != NULL))
    {
      g_printerr ("%s\n", _ ("--compare takes two files: the earlier profile and the later one"));
      return 2;
    }
  return files != NULL ? open_arguments (application, files, base) : -1;
}

static void
cg_application_class_init (CgApplicationClass *klass)
{
  GApplicationClass *application_class = G_APPLICATION_CLASS (klass);

  application_class->startup = cg_application_startup;
  application_class->shutdown = cg_application_shutdown;
  application_class->activate = cg_application_activate;
  application_class->open = cg_application_open_files;
  application_class->handle_local_options = cg_application_handle_local_options;
}

static void
cg_application_init (CgApplication *self)
{
  g_application_add_main_option (G_APPLICATION (self), G_OPTION_REMAINING, 0, 0,
                                 G_OPTION_ARG_FILENAME_ARRAY, "", _ ("[FILE…]"));
  g_application_add_main_option (G_APPLICATION (self), "compare", 0, 0, G_OPTION_ARG_FILENAME,
                                 _ ("Compare FILE with this earlier profile"), _ ("BASE"));
  g_application_add_main_option (G_APPLICATION (self), "version", 0, 0, G_OPTION_ARG_NONE,
                                 _ ("Print the version"), NULL);
}

CgApplication *
cg_application_new (void)
{
  return g_object_new (CG_TYPE_APPLICATION, "application-id", APPLICATION_ID, "flags",
                       G_APPLICATION_HANDLES_OPEN, NULL);
}
