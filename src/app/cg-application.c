#include "app/cg-application.h"

#include "analysis/growth/cg-growth.h"
#include "app/cg-compat.h"
#include "app/cg-settings.h"
#include "app/commands/cg-commands.h"
#include "app/files/cg-disk-jobs.h"
#include "app/files/cg-edit-keeper.h"
#include "app/files/cg-recovery-dialog.h"
#include "app/growth/cg-series-files.h"
#include "formats/cg-loader.h"

#include <glib/gi18n.h>

/* Followed by the URI of the base. */
#define COMPARE_HINT "compare "
/* Followed by the value of each file. */
#define SERIES_HINT "series "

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

      if (shown != NULL && !cg_file_has_value (shown) && g_file_equal (shown, file))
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

static void
on_open_files (CgWindow *window, GPtrArray *files, CgApplication *self)
{
  cg_application_open_each (self, (GFile *const *) files->pdata, files->len, window);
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
    {
      window = cg_window_new (GTK_APPLICATION (self), open_file);
      g_signal_connect (window, "open-files", G_CALLBACK (on_open_files), self);
    }
  gtk_window_present (GTK_WINDOW (window));
  return window;
}

CgWindow *
cg_application_open_each (CgApplication *self, GFile *const *files, guint n_files,
                          CgWindow *preferred)
{
  g_autoptr (GPtrArray) reports = g_ptr_array_new ();

  for (guint i = 0; i < n_files; i++)
    if (n_files > 1 && (cg_file_has_value (files[i]) || cg_file_is_report (files[i])))
      g_ptr_array_add (reports, files[i]);
    else
      preferred = cg_application_open (self, &files[i], 1, preferred);
  return reports->len > 0
             ? cg_application_open (self, (GFile *const *) reports->pdata, reports->len, preferred)
             : preferred;
}

/* A record that brings its own profile needs an empty window. */
static void
recover (GtkWindow *parent, CgRecovery *record)
{
  const CgUnsaved *unsaved = cg_recovery_get_unsaved (record);
  g_autoptr (GFile) attached = cg_recovery_dup_profile_file (record);
  const gboolean is_empty =
      cg_open_file_get_file (cg_window_get_open_file (CG_WINDOW (parent))) == NULL;
  CgWindow *window = cg_application_open (CG_APPLICATION (gtk_window_get_application (parent)),
                                          (GFile *const *) unsaved->files->pdata,
                                          attached != NULL ? 0 : unsaved->files->len,
                                          attached == NULL || is_empty ? CG_WINDOW (parent) : NULL);

  gtk_widget_activate_action (GTK_WIDGET (window), "win.show-panel", "s",
                              unsaved->annotations->notes->len > 0 ? "notes" : "views");
  cg_open_file_recover (cg_window_get_open_file (window), record);
}

static void
offer_recovery (CgApplication *self, CgWindow *window)
{
  if (!self->has_offered_recovery)
    cg_recovery_dialog_offer (GTK_WINDOW (window), recover);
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
  g_autoptr (GPtrArray) all = g_ptr_array_new_with_free_func (g_object_unref);

  for (int i = 0; i < n_files; i++)
    g_ptr_array_add (all, g_object_ref (files[i]));
  if (g_str_has_prefix (hint, SERIES_HINT))
    cg_files_apply_values (all, hint + strlen (SERIES_HINT));
  window = cg_application_open_each (self, (GFile *const *) all->pdata, all->len, window);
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
cg_application_startup (GApplication *application)
{
  static const GActionEntry entries[] = {
    { .name = "quit", .activate = quit },
  };
  CgApplication *self = CG_APPLICATION (application);

  if (self->first_file != NULL)
    cg_open_file_load (self->early = cg_open_file_new (), &self->first_file, 1);
  G_APPLICATION_CLASS (cg_application_parent_class)->startup (application);
  g_action_map_add_action_entries (G_ACTION_MAP (application), entries, G_N_ELEMENTS (entries),
                                   application);
  cg_settings_follow_style (G_ACTION_MAP (application));
  cg_finish_loading_style ();
  cg_commands_set_up (GTK_APPLICATION (application));
}

static void
cg_application_shutdown (GApplication *application)
{
  cg_edit_keepers_flush ();
  g_settings_sync ();
  G_APPLICATION_CLASS (cg_application_parent_class)->shutdown (application);
}

/* A name such as "run-12:30:00.out" is no address. A stream cannot be handed to another instance,
 * so it makes this one stand alone. */
static GFile *
parse_argument (GApplication *application, const char *argument)
{
  const char *scheme = g_uri_peek_scheme (argument);
  const gboolean is_address = scheme != NULL && argument[strlen (scheme) + 1] == '/'
                              && !g_file_test (argument, G_FILE_TEST_EXISTS);
  GFile *file = is_address
                    ? g_file_new_for_uri (argument)
                    : g_file_new_for_path (g_str_equal (argument, "-") ? "/dev/stdin" : argument);

  if (cg_file_is_stream (file))
    g_application_set_flags (application,
                             g_application_get_flags (application) | G_APPLICATION_NON_UNIQUE);
  return file;
}

/* Done here, as GApplication has no other way to pass a hint on to the running instance. */
static int
open_arguments (GApplication *application, const char *const *arguments, const char *hint)
{
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GError) error = NULL;

  for (; *arguments != NULL; arguments++)
    g_ptr_array_add (files, parse_argument (application, *arguments));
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
open_compared (GApplication *application, const char *const *arguments, const char *base)
{
  g_autoptr (GFile) file = parse_argument (application, base);
  g_autofree char *uri = g_file_get_uri (file);
  g_autofree char *hint = g_strconcat (COMPARE_HINT, uri, NULL);

  return open_arguments (application, arguments, hint);
}

/* Takes the values off @arguments, which may be NULL. */
static int
open_series (GApplication *application, const char **arguments)
{
  g_autoptr (GString) hint = g_string_new (SERIES_HINT);
  gboolean are_valid = arguments != NULL, differ = FALSE;
  double first = 0, value;

  for (guint i = 0; are_valid && arguments[i] != NULL; i++)
    {
      char digits[G_ASCII_DTOSTR_BUF_SIZE];

      arguments[i] = cg_growth_parse_argument (arguments[i], &value);
      are_valid = arguments[i] != NULL;
      first = i == 0 ? value : first;
      differ |= value != first;
      g_string_append_printf (hint, "%s ", g_ascii_dtostr (digits, sizeof digits, value));
    }
  if (are_valid && differ)
    return open_arguments (application, arguments, hint->str);
  g_printerr ("%s\n", _ ("--series takes VALUE=FILE for two or more different values above 0"));
  return 2;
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
  if (base != NULL)
    return open_compared (application, files, base);
  if (g_variant_dict_contains (options, "series"))
    return open_series (application, files);
  return files != NULL ? open_arguments (application, files, "") : -1;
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
  g_application_add_main_option (G_APPLICATION (self), "series", 0, 0, G_OPTION_ARG_NONE,
                                 _ ("Show how cost grows over runs given as VALUE=FILE"), NULL);
  g_application_add_main_option (G_APPLICATION (self), "version", 0, 0, G_OPTION_ARG_NONE,
                                 _ ("Print the version"), NULL);
}

CgApplication *
cg_application_new (void)
{
  return g_object_new (CG_TYPE_APPLICATION, "application-id", APPLICATION_ID, "flags",
                       G_APPLICATION_HANDLES_OPEN, NULL);
}
