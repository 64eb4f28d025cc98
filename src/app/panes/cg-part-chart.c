#include "app/panes/cg-part-chart.h"

#include "app/cg-widgets.h"
#include "present/cg-numbers.h"
#include "render/cg-part-plot.h"
#include "state/cg-view-state.h"

#include <glib/gi18n.h>

struct _CgPartChart
{
  GtkWidget parent_instance;

  CgPartCosts *costs;
  GBytes *selection;
  double hue;
  CgId hovered;
  gboolean ignores_clicks;
};

G_DEFINE_FINAL_TYPE (CgPartChart, cg_part_chart, GTK_TYPE_WIDGET)

static CgPartPlot
get_plot (CgPartChart *self)
{
  return (CgPartPlot){ self->costs,
                       self->selection,
                       self->hue,
                       { 0, 0, gtk_widget_get_width (GTK_WIDGET (self)),
                         gtk_widget_get_height (GTK_WIDGET (self)) - 1 } };
}

static CgId
pick (CgPartChart *self, double x)
{
  const CgPartPlot plot = get_plot (self);

  return self->costs != NULL ? cg_part_plot_pick (&plot, x) : CG_NONE;
}

static void
cg_part_chart_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  CgPartChart *self = CG_PART_CHART (widget);
  const CgPartPlot plot = get_plot (self);
  cairo_t *cr = gtk_snapshot_append_cairo (
      snapshot, &GRAPHENE_RECT_INIT (0, 0, (float) plot.box.width, (float) plot.box.height + 1));
  CgPainter painter;

  cg_painter_init (&painter, cr, cg_get_theme (), NULL);
  if (self->costs != NULL)
    cg_part_plot_draw (&plot, &painter, self->hovered);
  cg_painter_clear (&painter);
  cairo_destroy (cr);
}

static gboolean
cg_part_chart_query_tooltip (GtkWidget *widget, int x, int y, gboolean by_keyboard,
                             GtkTooltip *tooltip)
{
  const CgPartCosts *costs = CG_PART_CHART (widget)->costs;
  const CgId part = pick (CG_PART_CHART (widget), x);
  g_autofree char *cost = NULL;
  g_autofree char *text = NULL;

  if (part == CG_NONE)
    return FALSE;
  cost = cg_text_for_precise_cost (cg_profile_get_event (costs->profile, costs->event),
                                   costs->costs[part]);
  text =
      g_strjoin ("\n", cg_part_get_label (cg_profile_get_part (costs->profile, part)), cost, NULL);
  gtk_tooltip_set_text (tooltip, text);
  return TRUE;
}

static void
on_motion (CgPartChart *self, double x)
{
  self->hovered = pick (self, x);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
on_leave (CgPartChart *self)
{
  self->hovered = CG_NONE;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
on_released (CgPartChart *self, int n_presses, double x, double y, GtkEventController *click)
{
  if (!self->ignores_clicks)
    gtk_widget_activate_action (
        GTK_WIDGET (self),
        gtk_event_controller_get_current_event_state (click) & GDK_CONTROL_MASK ? "win.toggle-part"
                                                                                : "win.only-part",
        "u", pick (self, x));
}

void
cg_part_chart_show (CgPartChart *self, CgPartCosts *costs, GBytes *selection, double hue)
{
  cg_part_costs_ref (costs);
  g_clear_pointer (&self->costs, cg_part_costs_unref);
  self->costs = costs;
  self->hue = hue;
  cg_set_bytes (&self->selection, selection);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
cg_part_chart_ignore_clicks (CgPartChart *self)
{
  self->ignores_clicks = TRUE;
}

static void
cg_part_chart_finalize (GObject *object)
{
  g_clear_pointer (&CG_PART_CHART (object)->costs, cg_part_costs_unref);
  g_bytes_unref (CG_PART_CHART (object)->selection);
  G_OBJECT_CLASS (cg_part_chart_parent_class)->finalize (object);
}

static void
cg_part_chart_class_init (CgPartChartClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cg_part_chart_finalize;
  GTK_WIDGET_CLASS (klass)->snapshot = cg_part_chart_snapshot;
  GTK_WIDGET_CLASS (klass)->query_tooltip = cg_part_chart_query_tooltip;
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_IMG);
}

static void
cg_part_chart_init (CgPartChart *self)
{
  GtkEventController *motion = gtk_event_controller_motion_new ();
  GtkGesture *click = gtk_gesture_click_new ();

  self->hovered = CG_NONE;
  g_signal_connect_swapped (motion, "motion", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (motion, "leave", G_CALLBACK (on_leave), self);
  g_signal_connect_swapped (click, "released", G_CALLBACK (on_released), self);
  gtk_widget_add_controller (GTK_WIDGET (self), motion);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (click));
  gtk_widget_set_has_tooltip (GTK_WIDGET (self), TRUE);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Cost in each part"), -1);
  cg_follow_theme (GTK_WIDGET (self));
}
