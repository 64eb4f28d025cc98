#include "cg-driver.h"

#include "app/cg-job.h"
#include "app/cg-settings.h"
#include "app/frame/cg-profile-view.h"
#include "app/notes/cg-editor.h"
#include "app/panes/cg-summary.h"

#include <gdk/x11/gdkx.h>

static CgApplication *application;
static CgWindow *window;

void
cg_driver_wait (gint64 start, const char *what)
{
  const char *wish = g_getenv ("CG_DRIVER_PATIENCE");
  const gint64 patience = wish != NULL ? g_ascii_strtoll (wish, NULL, 10) : CG_DRIVER_PATIENCE;

  if (g_get_monotonic_time () - start > patience * G_TIME_SPAN_SECOND)
    g_error ("Waited in vain at %s", what);
  if (!g_main_context_iteration (NULL, FALSE))
    g_usleep (1000);
}

static gboolean
count_frame (GtkWidget *widget, GdkFrameClock *clock, gpointer n_left)
{
  return --*(int *) n_left > 0;
}

void
cg_driver_settle (void)
{
  gdk_display_sync (gdk_display_get_default ());
  do
    {
      int n_left = 3;

      wait_until (cg_jobs_are_idle ());
      if (window == NULL)
        return;
      gtk_widget_add_tick_callback (GTK_WIDGET (window), count_frame, &n_left, NULL);
      wait_until (n_left == 0 || window == NULL);
    }
  while (!cg_jobs_are_idle ());
}

/* ../headless has isolated the folders already, and GTK needs the system's own. */
/* Now and then, GTK 4.8 paints the arrows of its file chooser's path bar before it lays them out.
 */
static gboolean
is_about_path_bar (const GLogField *field)
{
  gpointer button = NULL;

  return g_str_equal (field->key, "MESSAGE") && field->length < 0
         && sscanf (field->value, "Trying to snapshot GtkButton %p without", &button) == 1
         && g_str_equal (G_OBJECT_TYPE_NAME (gtk_widget_get_parent (button)), "GtkPathBar");
}

static GLogWriterOutput
write_log (GLogLevelFlags level, const GLogField *fields, gsize n_fields, gpointer data)
{
  for (gsize i = 0; i < n_fields; i++)
    if (is_about_path_bar (&fields[i]))
      return G_LOG_WRITER_HANDLED;
  return g_log_writer_default (level, fields, n_fields, data);
}

void
cg_driver_init (int *argc, char ***argv)
{
  g_test_init (argc, argv, NULL);
  g_log_set_writer_func (write_log, NULL, NULL);
}

static void
forget_window (void)
{
  window = NULL;
}

static void
choose_panes (gboolean keeps_all)
{
  static const char *const keys[] = { "list-shown", "calls-shown" };

  for (gsize i = 0; i < G_N_ELEMENTS (keys); i++)
    if (keeps_all)
      g_settings_set_value (
          cg_get_settings (), keys[i],
          g_variant_new_parsed ("{'graph': true, 'flame': true, 'timeline': true, 'tree': true, "
                                "'map': true, 'source': true, 'code': true}"));
    else
      g_settings_reset (cg_get_settings (), keys[i]);
}

static void
start (const char *path, gboolean keeps_all_panes)
{
  g_autoptr (GFile) file = path != NULL ? g_file_new_for_path (path) : NULL;

  if (application == NULL)
    {
      /* A GTK outside the system's folders finds its own schemas by this variable too. */
      g_autofree char *schemas =
          g_strjoin (":", BUILT_SCHEMAS, g_getenv ("GSETTINGS_SCHEMA_DIR"), NULL);

      g_setenv ("GSETTINGS_SCHEMA_DIR", schemas, TRUE);
      application = cg_application_new ();
      g_application_set_flags (G_APPLICATION (application),
                               G_APPLICATION_HANDLES_OPEN | G_APPLICATION_NON_UNIQUE);
      g_assert_true (g_application_register (G_APPLICATION (application), NULL, NULL));
      g_object_set (gtk_settings_get_default (), "gtk-enable-animations", FALSE, NULL);
    }
  choose_panes (keeps_all_panes);
  if (file != NULL)
    g_application_open (G_APPLICATION (application), &file, 1, "");
  else
    g_application_activate (G_APPLICATION (application));
  window = cg_driver_find (NULL, CG_TYPE_WINDOW);
  g_signal_connect (window, "unrealize", forget_window, NULL);
  cg_driver_settle ();
}

CgWindow *
cg_driver_start (const char *path)
{
  start (path, FALSE);
  return window;
}

CgWindow *
cg_driver_open (const char *path)
{
  CgViewState *state;

  start (path, TRUE);
  if (cg_driver_get_state ()->page != CG_PAGE_OVERVIEW
      || cg_open_file_is_document (cg_window_get_open_file (window)))
    return window;
  state = cg_session_edit (cg_driver_get_session ());
  state->page = CG_PAGE_GRAPH;
  cg_view_state_go_to (state, NULL);
  cg_session_commit (cg_driver_get_session (), state);
  cg_driver_settle ();
  gtk_widget_grab_focus (cg_driver_find (window, CG_TYPE_PROFILE_VIEW));
  return window;
}

void
cg_driver_close (void)
{
  if (window != NULL)
    {
      cg_open_file_abandon (cg_window_get_open_file (window));
      gtk_window_close (GTK_WINDOW (window));
    }
  wait_until (window == NULL && cg_jobs_are_idle ());
}

CgSession *
cg_driver_get_session (void)
{
  return cg_open_file_get_session (cg_window_get_open_file (window));
}

const CgViewState *
cg_driver_get_state (void)
{
  return cg_session_get_state (cg_driver_get_session ());
}

void
cg_driver_act (const char *detailed_name)
{
  g_autofree char *name = NULL;
  g_autoptr (GVariant) parameter = NULL;

  g_assert_true (g_action_parse_detailed_name (detailed_name, &name, &parameter, NULL));
  g_assert_true (g_action_group_get_action_enabled (G_ACTION_GROUP (window), name));
  g_action_group_activate_action (G_ACTION_GROUP (window), name, parameter);
  cg_driver_settle ();
}

static gpointer
search (gpointer root, GType type, const char *text)
{
  g_autoptr (GList) toplevels = gtk_window_list_toplevels ();
  g_auto (GQueue) waiting = G_QUEUE_INIT;
  GtkWidget *widget;

  for (const GList *item = toplevels; root == NULL && item != NULL; item = item->next)
    g_queue_push_tail (&waiting, item->data);
  g_queue_push_tail (&waiting, root);
  while ((widget = g_queue_pop_head (&waiting)) != NULL)
    {
      if (!gtk_widget_get_mapped (widget))
        continue;
      if (G_TYPE_CHECK_INSTANCE_TYPE (widget, type)
          && (text == NULL || g_str_equal (gtk_label_get_text (GTK_LABEL (widget)), text)))
        return widget;
      for (GtkWidget *child = gtk_widget_get_last_child (widget); child != NULL;
           child = gtk_widget_get_prev_sibling (child))
        g_queue_push_head (&waiting, child);
    }
  return NULL;
}

gpointer
cg_driver_find (gpointer root, GType type)
{
  return search (root, type, NULL);
}

GtkWidget *
cg_driver_find_label (gpointer root, const char *text)
{
  return search (root, GTK_TYPE_LABEL, text);
}

static CgTable *
find_table (GType pane)
{
  g_assert_nonnull (cg_driver_find (window, pane));
  return cg_driver_find (cg_driver_find (window, pane), CG_TYPE_TABLE);
}

gboolean
cg_driver_row_has (GType pane, guint row, const char *text)
{
  g_autofree char *cells = cg_table_dup_row_text (find_table (pane), row);

  g_test_message ("Row %u is: %s", row, cells);
  return strstr (cells, text) != NULL;
}

gboolean
cg_driver_selected_row_has (GType pane, const char *text)
{
  return cg_driver_row_has (pane, cg_table_get_selected (find_table (pane)), text);
}

gboolean
cg_driver_summary_has (const char *text)
{
  return cg_driver_find_label (cg_driver_find (window, CG_TYPE_SUMMARY), text) != NULL;
}

static void
on_exited (GObject *process, GAsyncResult *result, gpointer is_done)
{
  g_assert_true (g_subprocess_wait_check_finish (G_SUBPROCESS (process), result, NULL));
  *(gboolean *) is_done = TRUE;
}

/* The window must keep running meanwhile: xdotool maps a key only for as long as it types it. */
static void
send_input (const char *const *argv)
{
  g_autoptr (GSubprocess) process = g_subprocess_newv (argv, G_SUBPROCESS_FLAGS_NONE, NULL);
  gboolean is_done = FALSE;

  g_subprocess_wait_check_async (process, NULL, on_exited, &is_done);
  wait_until (is_done);
  cg_driver_settle ();
}

static gulong
get_xid (gpointer native)
{
  /* Later GTKs deprecate all of X11, which xdotool needs. */
  G_GNUC_BEGIN_IGNORE_DEPRECATIONS
  return gdk_x11_surface_get_xid (gtk_native_get_surface (native));
  G_GNUC_END_IGNORE_DEPRECATIONS
}

/* Returns the words with which xdotool moves the pointer to @point of @widget. */
static char *
dup_move (gpointer widget, CgPoint point)
{
  GtkNative *native = gtk_widget_get_native (widget);
  graphene_point_t inside;
  CgPoint margin;

  g_assert_true (gtk_widget_compute_point (widget, GTK_WIDGET (native),
                                           &GRAPHENE_POINT_INIT ((float) point.x, (float) point.y),
                                           &inside));
  gtk_native_get_surface_transform (native, &margin.x, &margin.y);
  return g_strdup_printf ("mousemove --window %lu %d %d", get_xid (native),
                          (int) (inside.x + margin.x), (int) (inside.y + margin.y));
}

/* Takes ownership of @command. */
static void
send_words (char *command)
{
  g_auto (GStrv) argv = g_strsplit (command, " ", 0);

  g_free (command);
  send_input ((const char *const *) argv);
}

void
cg_driver_click (gpointer widget, CgPoint point, int n_clicks)
{
  g_autofree char *move = dup_move (widget, point);

  send_words (g_strdup_printf ("xdotool %s click --repeat %d --delay 30 1", move, n_clicks));
}

void
cg_driver_drag (gpointer widget, CgPoint from, CgPoint to)
{
  g_autofree char *first = dup_move (widget, from);
  g_autofree char *middle =
      dup_move (widget, (CgPoint){ (from.x + to.x) / 2, (from.y + to.y) / 2 });
  g_autofree char *last = dup_move (widget, to);

  send_words (g_strdup_printf ("xdotool %s mousedown 1 %s", first, middle));
  send_words (g_strdup_printf ("xdotool %s", last));
  send_words (g_strdup ("xdotool mouseup 1"));
}

void
cg_driver_click_label (const char *text)
{
  GtkWidget *label;

  wait_until (cg_driver_find_label (NULL, text) != NULL);
  cg_driver_settle ();
  label = cg_driver_find_label (NULL, text);
  wait_until (gtk_widget_get_width (label) > 0);
  cg_driver_click (label, (CgPoint){ 4, gtk_widget_get_height (label) / 2.0 }, 1);
}

void
cg_driver_press (const char *keys)
{
  send_input ((const char *const[]){ "xdotool", "key", keys, NULL });
}

void
cg_driver_type (const char *text)
{
  send_input ((const char *const[]){ "xdotool", "type", text, NULL });
}

/* On a busy machine, the window manager may take a window that comes late for an intruder. */
static gboolean
has_focus (GType type, gint64 *last_request)
{
  GtkWidget *found = cg_driver_find (NULL, type);
  /* From libadwaita 1.5 on, an alert is inside its window. */
  GtkWindow *dialog = found != NULL ? GTK_WINDOW (gtk_widget_get_root (found)) : NULL;

  if (dialog != NULL && !gtk_window_is_active (dialog)
      && g_get_monotonic_time () - *last_request > 3 * G_TIME_SPAN_SECOND)
    {
      g_autofree char *id = g_strdup_printf ("%lu", get_xid (dialog));

      *last_request = g_get_monotonic_time ();
      send_input ((const char *const[]){ "xdotool", "windowactivate", id, NULL });
      return FALSE;
    }
  return dialog != NULL && gtk_window_is_active (dialog);
}

void
cg_driver_await_dialog (GType type)
{
  const gint64 start = g_get_monotonic_time ();
  gint64 last_request = start;

  while (!has_focus (type, &last_request))
    cg_driver_wait (start, g_type_name (type));
  cg_driver_settle ();
}

void
cg_driver_await_window (void)
{
  cg_driver_await_dialog (CG_TYPE_WINDOW);
}

void
cg_driver_choose (const char *path)
{
  GtkRoot *chooser;

  cg_driver_await_dialog (GTK_TYPE_FILE_CHOOSER_DIALOG);
  chooser = cg_driver_find (NULL, GTK_TYPE_FILE_CHOOSER_DIALOG);
  cg_driver_press ("ctrl+l");
  wait_until (GTK_IS_EDITABLE (gtk_root_get_focus (chooser)));
  /* All at once: the chooser completes names as they are typed, and would race with the keys. */
  gtk_editable_set_text (GTK_EDITABLE (gtk_root_get_focus (chooser)), path);
  /* The chooser takes a name only once it has looked at the folder. */
  for (int i = 0; i < 20 && cg_driver_find (NULL, GTK_TYPE_FILE_CHOOSER_DIALOG) != NULL; i++)
    {
      const gint64 until = g_get_monotonic_time () + 2 * G_TIME_SPAN_SECOND;

      cg_driver_press ("Return");
      wait_until (cg_driver_find (NULL, GTK_TYPE_FILE_CHOOSER_DIALOG) == NULL
                  || g_get_monotonic_time () > until);
    }
  cg_driver_settle ();
}

void
cg_driver_write_note (const char *text)
{
  cg_driver_await_window ();
  cg_driver_press ("ctrl+n");
  cg_driver_await_dialog (CG_TYPE_EDITOR);
  cg_driver_type (text);
  cg_driver_press ("ctrl+Return");
  cg_driver_await_window ();
}

char *
cg_driver_dup_clipboard (void)
{
  g_auto (GValue) value = G_VALUE_INIT;

  g_value_init (&value, G_TYPE_STRING);
  g_assert_true (gdk_content_provider_get_value (
      gdk_clipboard_get_content (gtk_widget_get_clipboard (GTK_WIDGET (window))), &value, NULL));
  return g_value_dup_string (&value);
}
