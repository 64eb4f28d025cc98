#include "app/files/cg-save-actions.h"

#include "app/cg-compat.h"
#include "app/cg-view-actions.h"
#include "app/cg-widgets.h"
#include "app/files/cg-chooser.h"
#include "app/files/cg-disk-jobs.h"
#include "app/files/cg-recent.h"
#include "app/files/cg-sources-dialog.h"
#include "app/notes/cg-editor.h"
#include "formats/cg-loader.h"
#include "formats/document/cg-document-format.h"

#include <glib/gi18n.h>

/* Belongs to the window. */
typedef struct
{
  CgFileWindow *window;
  CgOpenFile *file;
  gboolean closes_when_saved;
  char *unprotected_cause; /* that the user is yet to hear of; may be NULL */

  /* What was chosen in Save As */
  GFile *target;
  gboolean may_replace;
  gboolean includes_sources;
} Saver;

static void
free_saver (gpointer data)
{
  g_autofree Saver *self = data;

  g_clear_object (&self->target);
  g_free (self->unprotected_cause);
}

static void
finish_save_as (gpointer data, gboolean agreed)
{
  Saver *self = data;

  if (agreed)
    cg_open_file_save (self->file, self->target, self->may_replace);
  else
    self->closes_when_saved = FALSE;
}

static void
on_chosen (gpointer data, GFile *chosen)
{
  Saver *self = data;
  CgSession *session = cg_open_file_get_session (self->file);
  g_autofree char *uri = chosen != NULL ? g_file_get_uri (chosen) : NULL;
  g_autofree char *whole = NULL;

  if (chosen == NULL)
    {
      finish_save_as (self, FALSE);
      return;
    }
  /* The chooser has not asked about replacing a file of the longer name. */
  self->may_replace = g_str_has_suffix (uri, CG_DOCUMENT_SUFFIX);
  whole = g_strconcat (uri, self->may_replace ? "" : CG_DOCUMENT_SUFFIX, NULL);
  g_clear_object (&self->target);
  self->target = g_file_new_for_uri (whole);
  if (self->includes_sources)
    {
      cg_sources_dialog_show (GTK_WINDOW (self->window), session, finish_save_as, self);
      return;
    }
  if (cg_session_get_annotations (session)->sources != NULL)
    cg_session_annotate (
        session, cg_annotations_replace_sources (cg_session_get_annotations (session), NULL));
  finish_save_as (self, TRUE);
}

static void
save_as (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  Saver *self = data;
  GFile *file = cg_open_file_get_file (self->file);
  g_autofree char *name = cg_file_dup_display_name (file);
  g_autofree char *proposal = g_strconcat (
      name, g_str_has_suffix (name, CG_DOCUMENT_SUFFIX) ? "" : CG_DOCUMENT_SUFFIX, NULL);

  self->includes_sources =
      cg_session_get_annotations (cg_open_file_get_session (self->file))->sources != NULL;
  cg_choose_file (GTK_WINDOW (self->window),
                  &(CgChoice){ _ ("Save Profile With Notes and Views"),
                               cg_file_is_stream (file) ? NULL : file, proposal, on_chosen, self,
                               _ ("Include source files"), &self->includes_sources });
}

static void
save (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  Saver *self = data;

  if (cg_open_file_is_document (self->file))
    cg_open_file_save (self->file, cg_open_file_get_file (self->file), FALSE);
  else
    save_as (NULL, NULL, self);
}

static gboolean
close_window (gpointer window)
{
  gtk_window_close (window);
  return G_SOURCE_REMOVE;
}

static void
on_answer (GObject *dialog, const char *answer, Saver *self)
{
  if (g_str_equal (answer, "save"))
    save (NULL, NULL, self);
  else if (g_str_equal (answer, "save-as"))
    save_as (NULL, NULL, self);
  else if (g_str_equal (answer, "replace"))
    cg_open_file_save (self->file, g_object_get_data (dialog, "file"), TRUE);
  else if (g_str_equal (answer, "discard"))
    {
      /* The question must be gone first: it may be a window over this one, or a part of it. */
      cg_open_file_abandon (self->file);
      g_idle_add_full (G_PRIORITY_DEFAULT, close_window, g_object_ref (self->window),
                       g_object_unref);
    }
  else
    self->closes_when_saved = FALSE;
}

static CgAlert *
ask (Saver *self, const char *heading, const char *body)
{
  CgAlert *dialog = cg_alert_new (heading, body);

  cg_alert_add_response (dialog, "close", _ ("_Cancel"), ADW_RESPONSE_DEFAULT);
  g_signal_connect (dialog, "response", G_CALLBACK (on_answer), self);
  return dialog;
}

static void
show_failure (Saver *self, GFile *file, const char *name, const GError *error)
{
  const gboolean is_conflict = g_error_matches (error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG);
  g_autofree char *heading =
      g_strdup_printf (is_conflict ? _ ("Replace “%s”?") : _ ("Could Not Save “%s”"), name);
  g_autofree char *cause = g_utf8_make_valid (error->message, -1);
  g_autofree char *body =
      g_strconcat (cause, "\n\n", _ ("Your notes and views are still in this window."), NULL);
  CgAlert *dialog = ask (self, heading, body);

  g_object_set_data_full (G_OBJECT (dialog), "file", g_object_ref (file), g_object_unref);
  if (is_conflict)
    cg_alert_add_response (dialog, "replace", _ ("_Replace"), ADW_RESPONSE_DESTRUCTIVE);
  cg_alert_add_response (dialog, "save-as", _ ("Save _As…"), ADW_RESPONSE_SUGGESTED);
  cg_alert_present (dialog, self->window);
}

static void
on_saved (CgOpenFile *open_file, GFile *file, const GError *error, Saver *self)
{
  g_autofree char *name = cg_file_dup_display_name (file);

  if (error != NULL)
    {
      show_failure (self, file, name, error);
      return;
    }
  cg_recent_add (file, TRUE);
  cg_file_window_tell (self->window, g_strdup_printf (_ ("Saved “%s”"), name));
  if (self->closes_when_saved)
    gtk_window_close (GTK_WINDOW (self->window));
}

static void
on_remark (CgFileWindow *window, const char *message)
{
  cg_file_window_tell (window, g_strdup (message));
}

/* The message waits while a draft is typed, as it would take the keys. */
static void
tell_unprotected (Saver *self)
{
  g_autofree char *body = NULL;

  if (self->unprotected_cause == NULL
      || cg_session_get_draft (cg_open_file_get_session (self->file)) != NULL)
    return;
  body = g_strconcat (_ ("A crash would lose what is not saved yet, so save often."), "\n\n",
                      self->unprotected_cause, NULL);
  g_clear_pointer (&self->unprotected_cause, g_free);
  cg_show_error (GTK_WIDGET (self->window), _ ("Could Not Keep a Recovery Copy"), body);
}

static void
on_unprotected (Saver *self, const char *cause)
{
  cg_set_string (&self->unprotected_cause, cause);
  tell_unprotected (self);
}

static void
on_unrealize (Saver *self)
{
  g_signal_handlers_disconnect_by_data (self->file, self);
}

static gboolean
on_close_request (GtkWindow *window, Saver *self)
{
  CgAlert *dialog;

  self->closes_when_saved = TRUE;
  if (cg_open_file_is_saving (self->file))
    return TRUE;
  cg_editor_finish_for (window);
  cg_open_file_check (self->file);
  if (!cg_open_file_is_modified (self->file))
    return FALSE;
  /* Nothing can be saved while a reload is under way. */
  cg_open_file_cancel (self->file);
  dialog = ask (
      self, _ ("Save Notes and Views?"),
      cg_open_file_is_lost (self->file)
          ? _ ("The file has been deleted, or has lost notes or views that this window still has.")
          : _ ("Changes that are not saved will be lost."));
  cg_alert_add_response (dialog, "discard", _ ("_Discard"), ADW_RESPONSE_DESTRUCTIVE);
  cg_alert_add_response (dialog, "save",
                         cg_open_file_is_document (self->file) ? _ ("_Save") : _ ("_Save As…"),
                         ADW_RESPONSE_SUGGESTED);
  cg_alert_present (dialog, self->window);
  return TRUE;
}

static void
enable_actions (CgOpenFile *file, CgFileWindow *window)
{
  const gboolean can_save =
      cg_open_file_get_status (file) == CG_FILE_OPEN && !cg_open_file_is_saving (file);

  cg_action_set_enabled (window, "save", can_save);
  cg_action_set_enabled (window, "save-as", can_save);
}

void
cg_save_actions_add (CgFileWindow *window)
{
  static const GActionEntry entries[] = {
    { .name = "save", .activate = save },
    { .name = "save-as", .activate = save_as },
  };
  Saver *self = g_memdup2 (
      &(Saver){ .window = window, .file = cg_file_window_get_open_file (window) }, sizeof (Saver));

  g_object_set_data_full (G_OBJECT (window), "saver", self, free_saver);
  g_action_map_add_action_entries (G_ACTION_MAP (window), entries, G_N_ELEMENTS (entries), self);
  g_signal_connect (window, "close-request", G_CALLBACK (on_close_request), self);
  g_signal_connect (self->file, "saved", G_CALLBACK (on_saved), self);
  g_signal_connect_object (self->file, "remark", G_CALLBACK (on_remark), window, G_CONNECT_SWAPPED);
  g_signal_connect_swapped (self->file, "unprotected", G_CALLBACK (on_unprotected), self);
  g_signal_connect_swapped (self->file, "changed", G_CALLBACK (tell_unprotected), self);
  g_signal_connect_swapped (window, "unrealize", G_CALLBACK (on_unrealize), self);
  g_signal_connect_object (self->file, "changed", G_CALLBACK (enable_actions), window, 0);
  enable_actions (self->file, window);
}
