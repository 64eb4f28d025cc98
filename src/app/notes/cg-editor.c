#include "app/notes/cg-editor.h"

#include "app/cg-file-window.h"
#include "app/cg-widgets.h"

#include <glib/gi18n.h>

struct _CgEditor
{
  AdwWindow parent_instance;

  GtkBox *above;
  GtkBox *below;
  GtkLabel *caption;
  GtkTextView *text;
  GtkLabel *remark;
  GtkWidget *delete_button;

  CgSession *session; /* NULL without an edit function, and once it has finished */
  CgEditFunc edit;
  gpointer data;
  gboolean has_new_name;
};

static guint finished_signal;

G_DEFINE_FINAL_TYPE (CgEditor, cg_editor, ADW_TYPE_WINDOW)

static char *
dup_text (CgEditor *self)
{
  char *text;

  g_object_get (gtk_text_view_get_buffer (self->text), "text", &text, NULL);
  return g_strchomp (text);
}

static void
finish (GtkWidget *widget, const char *action, GVariant *parameter)
{
  CgEditor *self = CG_EDITOR (widget);
  g_autofree char *text = g_str_equal (action, "editor.save") ? dup_text (self) : NULL;
  g_autoptr (CgSession) session = g_steal_pointer (&self->session);
  CgAnnotations *edited = session != NULL ? self->edit (text, self->data) : NULL;

  if (edited != NULL)
    cg_session_annotate (session, edited);
  if (session != NULL)
    cg_session_set_draft (session, NULL);
  g_signal_emit (self, finished_signal, 0, text);
  gtk_window_close (GTK_WINDOW (self));
}

/* An empty text would delete the note, and so is no draft. */
void
cg_editor_update_draft (CgEditor *self)
{
  g_autofree char *text = self->session != NULL ? dup_text (self) : NULL;

  if (text != NULL)
    cg_session_set_draft (
        self->session, *text != '\0' || self->has_new_name ? self->edit (text, self->data) : NULL);
}

static void
on_name_changed (CgEditor *self)
{
  self->has_new_name = TRUE;
  cg_editor_update_draft (self);
}

static void
on_session_changed (CgEditor *self, CgChange change)
{
  if (change & CG_CHANGE_NOTES)
    cg_editor_update_draft (self);
}

void
cg_editor_set_edit (CgEditor *self, CgSession *session, CgEditFunc edit, gpointer data,
                    GDestroyNotify free_data)
{
  self->session = g_object_ref (session);
  self->edit = edit;
  self->data = data;
  g_object_set_data_full (G_OBJECT (self), "edit-data", data, free_data);
  g_signal_connect_object (gtk_text_view_get_buffer (self->text), "changed",
                           G_CALLBACK (cg_editor_update_draft), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "changed", G_CALLBACK (on_session_changed), self,
                           G_CONNECT_SWAPPED);
}

void
cg_editor_finish_for (GtkWindow *parent)
{
  g_autoptr (GList) windows = gtk_window_list_toplevels ();

  for (const GList *item = windows; item != NULL; item = item->next)
    if (CG_IS_EDITOR (item->data) && gtk_window_get_transient_for (item->data) == parent
        && CG_EDITOR (item->data)->session != NULL
        && cg_session_get_draft (CG_EDITOR (item->data)->session) != NULL)
      {
        finish (item->data, "editor.save", NULL);
        return;
      }
}

static gboolean
cg_editor_close_request (GtkWindow *window)
{
  g_autoptr (CgSession) session = g_steal_pointer (&CG_EDITOR (window)->session);
  GtkWindow *parent = gtk_window_get_transient_for (window);

  if (session != NULL && cg_session_get_draft (session) != NULL)
    {
      AdwToast *toast = adw_toast_new (_ ("Draft discarded"));

      cg_session_discard_draft (session);
      adw_toast_set_button_label (toast, _ ("_Undo"));
      adw_toast_set_action_name (toast, "win.undo");
      adw_toast_set_priority (toast, ADW_TOAST_PRIORITY_HIGH);
      /* After the next edit, Undo would mean that one. */
      g_signal_connect_object (session, "edited", G_CALLBACK (adw_toast_dismiss), toast,
                               G_CONNECT_SWAPPED);
      CG_FILE_WINDOW_GET_CLASS (parent)->show_toast (CG_FILE_WINDOW (parent), toast);
    }
  return GTK_WINDOW_CLASS (cg_editor_parent_class)->close_request (window);
}

static void
cg_editor_dispose (GObject *object)
{
  g_clear_object (&CG_EDITOR (object)->session);
  G_OBJECT_CLASS (cg_editor_parent_class)->dispose (object);
}

GtkBox *
cg_editor_get_above (CgEditor *self)
{
  return self->above;
}

GtkBox *
cg_editor_get_below (CgEditor *self)
{
  return self->below;
}

GtkTextView *
cg_editor_get_text_view (CgEditor *self)
{
  return self->text;
}

GtkEntry *
cg_editor_add_name (CgEditor *self, const char *name, const char *placeholder)
{
  GtkWidget *caption = gtk_label_new_with_mnemonic (_ ("_Name"));
  GtkWidget *entry = g_object_new (GTK_TYPE_ENTRY, "text", name, "placeholder-text", placeholder,
                                   "hexpand", TRUE, "activates-default", TRUE, NULL);

  gtk_widget_add_css_class (caption, "heading");
  gtk_label_set_mnemonic_widget (GTK_LABEL (caption), entry);
  gtk_box_append (self->above, caption);
  gtk_box_append (self->above, entry);
  g_signal_connect_swapped (entry, "changed", G_CALLBACK (on_name_changed), self);
  return GTK_ENTRY (entry);
}

GtkLabel *
cg_editor_show_remark (CgEditor *self)
{
  gtk_widget_show (GTK_WIDGET (self->remark));
  return self->remark;
}

static void
cg_editor_class_init (CgEditorClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cg_editor_dispose;
  GTK_WINDOW_CLASS (klass)->close_request = cg_editor_close_request;
  finished_signal = g_signal_new ("finished", CG_TYPE_EDITOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
  gtk_widget_class_install_action (widget_class, "editor.save", NULL, finish);
  gtk_widget_class_install_action (widget_class, "editor.delete", NULL, finish);
  gtk_widget_class_set_template_from_resource (widget_class, CG_RESOURCE ("editor.ui"));
  gtk_widget_class_bind_template_child (widget_class, CgEditor, above);
  gtk_widget_class_bind_template_child (widget_class, CgEditor, below);
  gtk_widget_class_bind_template_child (widget_class, CgEditor, caption);
  gtk_widget_class_bind_template_child (widget_class, CgEditor, text);
  gtk_widget_class_bind_template_child (widget_class, CgEditor, remark);
  gtk_widget_class_bind_template_child (widget_class, CgEditor, delete_button);
}

static void
cg_editor_init (CgEditor *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

CgEditor *
cg_editor_new (GtkWindow *parent, const char *title, const char *caption, const char *text)
{
  CgEditor *self = g_object_new (CG_TYPE_EDITOR, "transient-for", parent, "title", title, NULL);

  gtk_label_set_label (self->caption, caption);
  gtk_text_buffer_set_text (gtk_text_view_get_buffer (self->text), text != NULL ? text : "", -1);
  gtk_widget_set_visible (self->delete_button, text != NULL);
  gtk_window_set_focus (GTK_WINDOW (self), GTK_WIDGET (self->text));
  return self;
}
