#include "app/files/cg-save-actions.h"

#include "app/cg-view-actions.h"
#include "app/cg-widgets.h"
#include "app/files/cg-chooser.h"
#include "app/files/cg-recent.h"
#include "app/files/cg-sources-dialog.h"
#include "formats/cg-loader.h"
#include "formats/document/cg-document-format.h"

#include <glib/gi18n.h>

/* Belongs to the window. */
typedef struct
{
  CgWindow *window;
  CgOpenFile *file;
  gboolean closes_when_saved;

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
                  &(CgChoice){ _ ("Save Profile With Notes and Views"), file, proposal, on_chosen,
                               self, _ ("Include source files"), &self->includes_sources });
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
      /* The dialog outlives this call, and GTK 4.8 would let it point to a parent that is gone. */
      gtk_window_set_transient_for (GTK_WINDOW (dialog), NULL);
      cg_open_file_abandon (self->file);
      gtk_window_close (GTK_WINDOW (self->window));
    }
  else
    self->closes_when_saved = FALSE;
}

static AdwMessageDialog *
ask (Saver *self, const char *heading, const char *body)
{
  AdwMessageDialog *dialog =
      ADW_MESSAGE_DIALOG (adw_message_dialog_new (GTK_WINDOW (self->window), heading, body));

  adw_message_dialog_add_response (dialog, "close", _ ("_Cancel"));
  g_signal_connect (dialog, "response", G_CALLBACK (on_answer), self);
  return dialog;
}

static void
offer (AdwMessageDialog *dialog, const char *answer, const char *label,
       AdwResponseAppearance appearance)
{
  adw_message_dialog_add_response (dialog, answer, label);
  adw_message_dialog_set_response_appearance (dialog, answer, appearance);
  if (appearance == ADW_RESPONSE_SUGGESTED)
    adw_message_dialog_set_default_response (dialog, answer);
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
  AdwMessageDialog *dialog = ask (self, heading, body);

  g_object_set_data_full (G_OBJECT (dialog), "file", g_object_ref (file), g_object_unref);
  if (is_conflict)
    offer (dialog, "replace", _ ("_Replace"), ADW_RESPONSE_DESTRUCTIVE);
  offer (dialog, "save-as", _ ("Save _As…"), ADW_RESPONSE_SUGGESTED);
  gtk_window_present (GTK_WINDOW (dialog));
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
  cg_window_tell (self->window, g_strdup_printf (_ ("Saved “%s”"), name));
  if (self->closes_when_saved)
    gtk_window_close (GTK_WINDOW (self->window));
}

static gboolean
on_close_request (GtkWindow *window, Saver *self)
{
  AdwMessageDialog *dialog;

  self->closes_when_saved = TRUE;
  if (cg_open_file_is_saving (self->file))
    return TRUE;
  if (!cg_open_file_is_modified (self->file))
    return FALSE;
  /* Nothing can be saved while a reload is under way. */
  cg_open_file_cancel (self->file);
  dialog = ask (self, _ ("Save Notes and Views?"), _ ("Changes that are not saved will be lost."));
  offer (dialog, "discard", _ ("_Discard"), ADW_RESPONSE_DESTRUCTIVE);
  offer (dialog, "save", cg_open_file_is_document (self->file) ? _ ("_Save") : _ ("_Save As…"),
         ADW_RESPONSE_SUGGESTED);
  gtk_window_present (GTK_WINDOW (dialog));
  return TRUE;
}

static void
enable_actions (CgOpenFile *file, CgWindow *window)
{
  const gboolean can_save =
      cg_open_file_get_status (file) == CG_FILE_OPEN && !cg_open_file_is_saving (file);

  cg_action_set_enabled (window, "save", can_save);
  cg_action_set_enabled (window, "save-as", can_save);
}

void
cg_save_actions_add (CgWindow *window)
{
  static const GActionEntry entries[] = {
    { .name = "save", .activate = save },
    { .name = "save-as", .activate = save_as },
  };
  Saver *self = g_memdup2 (&(Saver){ .window = window, .file = cg_window_get_open_file (window) },
                           sizeof (Saver));

  g_object_set_data_full (G_OBJECT (window), "saver", self, free_saver);
  g_action_map_add_action_entries (G_ACTION_MAP (window), entries, G_N_ELEMENTS (entries), self);
  g_signal_connect (window, "close-request", G_CALLBACK (on_close_request), self);
  g_signal_connect (self->file, "saved", G_CALLBACK (on_saved), self);
  g_signal_connect_object (self->file, "changed", G_CALLBACK (enable_actions), window, 0);
  enable_actions (self->file, window);
}
