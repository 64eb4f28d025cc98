#include "app/panes/cg-part-spread.h"

#include "app/cg-widgets.h"
#include "app/panes/cg-part-chart.h"
#include "model/cg-part-groups.h"
#include "present/cg-numbers.h"

#include <glib/gi18n.h>

#define CHART_HEIGHT 84
#define COMPARED_CHART_HEIGHT 48

struct _CgPartSpread
{
  GtkBox parent_instance;

  GtkLabel *title;
  CgPartChart *chart;
  GtkLabel *minimum;
  GtkLabel *mean;
  GtkLabel *maximum;
  GtkLabel *imbalance;
  GtkLabel *idle;
};

G_DEFINE_FINAL_TYPE (CgPartSpread, cg_part_spread, GTK_TYPE_BOX)

/* Takes ownership of @text. */
static void
take_text (GtkLabel *label, char *text)
{
  gtk_label_set_text (label, text);
  g_free (text);
}

static char *
dup_idle_remark (const CgPartCosts *costs, GBytes *selection)
{
  g_autofree char *counted =
      cg_parts_kind_count (cg_profile_get_part_groups (costs->profile)->kind, costs->n_counted);
  const guint8 *selected = g_bytes_get_data (selection, NULL);
  guint n_selected = 0;

  for (CgId part = 0; part < costs->n_parts; part++)
    n_selected += selected[part] != FALSE;
  /* Translators: %s is such as "81 threads" */
  return costs->n_counted > 0 && costs->n_counted < n_selected
             ? g_strdup_printf (_ ("Over the %s with any cost"), counted)
             : g_strdup ("");
}

void
cg_part_spread_show (CgPartSpread *self, const char *title, CgPartCosts *costs, GBytes *selection,
                     double hue)
{
  CgEventType *event = cg_profile_get_event (costs->profile, costs->event);

  gtk_label_set_text (self->title, title != NULL ? title : "");
  gtk_widget_set_visible (GTK_WIDGET (self->title), title != NULL);
  gtk_widget_set_size_request (GTK_WIDGET (self->chart), -1,
                               title != NULL ? COMPARED_CHART_HEIGHT : CHART_HEIGHT);
  cg_part_chart_show (self->chart, costs, selection, hue);
  take_text (self->minimum, cg_text_for_cost (event, costs->minimum));
  take_text (self->mean, cg_text_for_cost (event, costs->mean));
  take_text (self->maximum, cg_text_for_cost (event, costs->maximum));
  take_text (self->imbalance, cg_text_for_share (cg_part_costs_get_imbalance (costs), FALSE));
  take_text (self->idle, dup_idle_remark (costs, selection));
  gtk_widget_set_visible (GTK_WIDGET (self->idle), *gtk_label_get_text (self->idle) != '\0');
}

void
cg_part_spread_ignore_clicks (CgPartSpread *self)
{
  cg_part_chart_ignore_clicks (self->chart);
}

static void
cg_part_spread_class_init (CgPartSpreadClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  g_type_ensure (CG_TYPE_PART_CHART);
  gtk_widget_class_set_template_from_resource (widget_class, CG_RESOURCE ("part-spread.ui"));
  gtk_widget_class_bind_template_child (widget_class, CgPartSpread, title);
  gtk_widget_class_bind_template_child (widget_class, CgPartSpread, chart);
  gtk_widget_class_bind_template_child (widget_class, CgPartSpread, minimum);
  gtk_widget_class_bind_template_child (widget_class, CgPartSpread, mean);
  gtk_widget_class_bind_template_child (widget_class, CgPartSpread, maximum);
  gtk_widget_class_bind_template_child (widget_class, CgPartSpread, imbalance);
  gtk_widget_class_bind_template_child (widget_class, CgPartSpread, idle);
}

static void
cg_part_spread_init (CgPartSpread *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
