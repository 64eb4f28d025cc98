#include "app/code/cg-remark-bar.h"

#include "app/cg-widgets.h"
#include "app/files/cg-chooser.h"
#include "base/cg-text.h"
#include "code/cg-paths.h"
#include "state/cg-view-state.h"

#include <glib/gi18n.h>

struct _CgRemarkBar
{
  GtkBox parent_instance;

  GtkLabel *text;
  GtkWidget *button;
  char *missing;
};

static guint located_signal;

G_DEFINE_FINAL_TYPE (CgRemarkBar, cg_remark_bar, GTK_TYPE_BOX)

static void
on_chosen (gpointer data, GFile *file)
{
  CgRemarkBar *self = data;
  g_autoptr (GError) error = NULL;

  if (file == NULL || g_file_peek_path (file) == NULL || self->missing == NULL)
    return;
  if (cg_paths_learn (self->missing, g_file_peek_path (file), &error))
    g_signal_emit (self, located_signal, 0);
  else
    cg_show_error (GTK_WIDGET (self), _ ("Could Not Remember the Location"), error->message);
}

static void
locate (CgRemarkBar *self)
{
  g_autofree char *name = cg_text_for_bytes (cg_text_get_basename (self->missing));
  g_autofree char *title = g_strdup_printf (_ ("Locate “%s”"), name);

  cg_choose_file (GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (self))),
                  &(CgChoice){ title, NULL, NULL, on_chosen, self, NULL, NULL });
}

void
cg_remark_bar_show (CgRemarkBar *self, const char *remark, const char *missing)
{
  cg_set_string (&self->missing, missing);
  gtk_label_set_text (self->text, remark);
  gtk_widget_set_visible (self->button, missing != NULL);
  gtk_widget_set_visible (GTK_WIDGET (self), remark != NULL);
}

static void
cg_remark_bar_finalize (GObject *object)
{
  g_free (CG_REMARK_BAR (object)->missing);
  G_OBJECT_CLASS (cg_remark_bar_parent_class)->finalize (object);
}

static void
cg_remark_bar_class_init (CgRemarkBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = cg_remark_bar_finalize;
  located_signal = g_signal_new ("located", CG_TYPE_REMARK_BAR, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
  gtk_widget_class_set_template_from_resource (widget_class, CG_RESOURCE ("remark-bar.ui"));
  gtk_widget_class_bind_template_child (widget_class, CgRemarkBar, text);
  gtk_widget_class_bind_template_child (widget_class, CgRemarkBar, button);
  gtk_widget_class_bind_template_callback (widget_class, locate);
}

static void
cg_remark_bar_init (CgRemarkBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
