#include "app/notes/cg-view-editor.h"

#include "app/notes/cg-editor.h"
#include "model/cg-names.h"

#include <glib/gi18n.h>

#define MAX_PROPOSED_CHARS 50

typedef struct
{
  CgSession *session;
  CgSavedView *view; /* NULL for a new one */
  GtkEntry *name;
} Form;

static void
free_form (gpointer data)
{
  g_autofree Form *self = data;

  g_object_unref (self->session);
  g_clear_pointer (&self->view, cg_saved_view_unref);
}

static CgAnnotations *
edit (const char *description, gpointer data)
{
  const Form *self = data;
  const CgSavedView *old = self->view;
  g_autofree char *typed =
      g_strstrip (g_strdup (gtk_editable_get_text (GTK_EDITABLE (self->name))));
  const char *name = *typed != '\0' ? typed : gtk_entry_get_placeholder_text (self->name);
  g_autoptr (CgSavedView) new = NULL;

  if (old != NULL && g_str_equal (old->name, name)
      && g_strcmp0 (old->description, description) == 0)
    return NULL;
  if (description != NULL)
    new = cg_saved_view_new (name, description,
                             old != NULL ? old->state : cg_session_get_state (self->session),
                             old != NULL ? old->stored : NULL);
  return cg_annotations_replace_view (cg_session_get_annotations (self->session), old, new);
}

static void
show_views (GtkWidget *window)
{
  gtk_widget_activate_action (window, "win.show-panel", "s", "views");
}

void
cg_view_editor_show (GtkWindow *parent, CgSession *session, CgSavedView *view)
{
  CgEditor *editor = cg_editor_new (parent, view != NULL ? _ ("Edit View") : _ ("Save This View"),
                                    _ ("_What should a reader see here?"),
                                    view != NULL ? view->description : NULL);
  g_autoptr (CgTarget) selection = cg_session_dup_selection (session);
  g_autofree char *subject = cg_target_to_string (selection);
  g_autofree char *proposal = cg_text_shorten_name (subject, MAX_PROPOSED_CHARS);

  Form *self = g_new0 (Form, 1);

  self->session = g_object_ref (session);
  self->view = view != NULL ? cg_saved_view_ref (view) : NULL;
  self->name = cg_editor_add_name (editor, view != NULL ? view->name : "",
                                   view != NULL ? view->name : proposal);
  cg_editor_set_edit (editor, session, edit, self, free_form);
  if (view == NULL)
    g_signal_connect_swapped (editor, "finished", G_CALLBACK (show_views), parent);
  gtk_window_present (GTK_WINDOW (editor));
  gtk_widget_grab_focus (GTK_WIDGET (self->name));
}
