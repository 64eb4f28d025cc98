#include "app/panes/cg-filter-bar.h"

#include "model/cg-part-groups.h"

#include <glib/gi18n.h>

struct _CgFilterBar
{
  CgPane parent_instance;

  GtkWidget *bar;
  GtkBox *chips;
  GtkWidget *estimate;
};

G_DEFINE_FINAL_TYPE (CgFilterBar, cg_filter_bar, CG_TYPE_PANE)

/* Sinks @parameter. */
static void
add_chip (CgFilterBar *self, const char *icon, const char *text, const char *tooltip,
          const char *action, GVariant *parameter)
{
  GtkWidget *content =
      g_object_new (ADW_TYPE_BUTTON_CONTENT, "icon-name", icon, "label", text, NULL);
  GtkWidget *chip = g_object_new (GTK_TYPE_BUTTON, "child", content, "tooltip-text", tooltip,
                                  "action-target", parameter, "action-name", action, NULL);

  cg_control_set_name (chip, text);
  gtk_widget_add_css_class (chip, "chip");
  gtk_box_append (self->chips, chip);
}

static void
show_parts (CgFilterBar *self, const CgAnalysis *analysis)
{
  gsize n_parts;
  const guint8 *parts = g_bytes_get_data (analysis->figures->parts, &n_parts);
  g_autofree char *text = NULL;

  if (memchr (parts, 0, n_parts) == NULL)
    return;
  text = cg_parts_describe (analysis->profile, analysis->figures->parts);
  add_chip (self, "cg-filter-symbolic", text, _ ("Choose Which of Them Count"), "win.show-panel",
            g_variant_new_string ("parts"));
}

static void
cg_filter_bar_update (CgPane *pane, CgSession *session, CgChange change)
{
  CgFilterBar *self = CG_FILTER_BAR (pane);
  const CgAnalysis *analysis = cg_session_get_analysis (session);
  const GArray *filters = analysis->state->filters;

  if (!(change & (CG_CHANGE_PROFILE | CG_CHANGE_FIGURES)))
    return;
  cg_box_remove_all (self->chips);
  show_parts (self, analysis);
  for (guint i = 0; i < filters->len; i++)
    {
      g_autofree char *text = cg_filter_to_string (&g_array_index (filters, CgFilter, i));

      add_chip (self, "window-close-symbolic", text, _ ("Remove This Filter"), "win.remove-filter",
                g_variant_new_uint32 (i));
    }
  gtk_widget_set_visible (self->bar, gtk_widget_get_first_child (GTK_WIDGET (self->chips)) != NULL);
  gtk_widget_set_visible (self->estimate, analysis->estimated);
}

static void
cg_filter_bar_class_init (CgFilterBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  CG_PANE_CLASS (klass)->update = cg_filter_bar_update;
  gtk_widget_class_set_template_from_resource (widget_class, CG_RESOURCE ("filter-bar.ui"));
  gtk_widget_class_bind_template_child (widget_class, CgFilterBar, bar);
  gtk_widget_class_bind_template_child (widget_class, CgFilterBar, chips);
  gtk_widget_class_bind_template_child (widget_class, CgFilterBar, estimate);
}

static void
cg_filter_bar_init (CgFilterBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  cg_estimate_button_set_up (GTK_MENU_BUTTON (self->estimate));
}
