#include "app/notes/cg-tour-bar.h"

#include "base/cg-text.h"

#include <glib/gi18n.h>

#define MAX_CHARS 600

struct _CgTourBar
{
  CgPane parent_instance;

  GtkWidget *bar;
  GtkLabel *name;
  GtkLabel *description;
  GtkLabel *position;
};

G_DEFINE_FINAL_TYPE (CgTourBar, cg_tour_bar, CG_TYPE_PANE)

/* As one paragraph, since a label's limit on lines holds for each. */
static void
show_text (GtkLabel *label, const char *text)
{
  g_autofree char *bounded = cg_text_truncate (text, MAX_CHARS);

  gtk_label_set_text (label, g_strdelimit (bounded, "\r\n", ' '));
  gtk_widget_set_visible (GTK_WIDGET (label), *text != '\0');
}

static void
cg_tour_bar_update (CgPane *pane, CgSession *session, CgChange change)
{
  CgTourBar *self = CG_TOUR_BAR (pane);
  const GPtrArray *views = cg_session_get_annotations (session)->views;
  const guint position = cg_session_get_tour_position (session);

  gtk_widget_set_visible (self->bar, position != CG_NONE);
  if (position != CG_NONE && (change & CG_CHANGE_TOUR))
    {
      const CgSavedView *view = views->pdata[position];
      g_autofree char *count = g_strdup_printf (_ ("%u of %u"), position + 1, views->len);

      show_text (self->name, view->name);
      show_text (self->description, view->description);
      show_text (self->position, count);
    }
}

static void
cg_tour_bar_class_init (CgTourBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  CG_PANE_CLASS (klass)->update = cg_tour_bar_update;
  gtk_widget_class_set_template_from_resource (widget_class, CG_RESOURCE ("tour-bar.ui"));
  gtk_widget_class_bind_template_child (widget_class, CgTourBar, bar);
  gtk_widget_class_bind_template_child (widget_class, CgTourBar, name);
  gtk_widget_class_bind_template_child (widget_class, CgTourBar, description);
  gtk_widget_class_bind_template_child (widget_class, CgTourBar, position);
}

static void
cg_tour_bar_init (CgTourBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
