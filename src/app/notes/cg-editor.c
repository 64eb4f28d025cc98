#include "app/notes/cg-editor.h"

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
};

static guint finished_signal;

G_DEFINE_FINAL_TYPE (CgEditor, cg_editor, ADW_TYPE_WINDOW)

static void
finish (GtkWidget *widget, const char *action, GVariant *parameter)
{
  g_autofree char *text = NULL;

  if (g_str_equal (action, "editor.save"))
    g_object_get (gtk_text_view_get_buffer (CG_EDITOR (widget)->text), "text", &text, NULL);
  g_signal_emit (widget, finished_signal, 0, text != NULL ? g_strchomp (text) : NULL);
  gtk_window_close (GTK_WINDOW (widget));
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
