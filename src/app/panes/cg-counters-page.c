#include "app/panes/cg-counters-page.h"

#include "analysis/costs/cg-propagation.h"
#include "analysis/events/cg-metrics.h"
#include "app/cg-widgets.h"
#include "base/cg-text.h"
#include "present/cg-numbers.h"

#include <glib/gi18n.h>

/* Copy All gives the rest. */
#define MAX_ROWS 500

struct _CgCountersPage
{
  CgPane parent_instance;

  GtkWidget *metrics_group;
  GtkListBox *metrics;
  GtkListBox *counters;
  GString *text;
};

G_DEFINE_FINAL_TYPE (CgCountersPage, cg_counters_page, CG_TYPE_PANE)

/* @digits, unless it is NULL, is what the tooltip and a copy have in place of @value. */
static void
add_row (CgCountersPage *self, GtkListBox *list, const char *title, const char *subtitle,
         const char *value, const char *digits)
{
  g_autofree char *title_markup = g_markup_escape_text (title, -1);
  g_autofree char *subtitle_markup =
      g_markup_escape_text (g_str_equal (title, subtitle) ? "" : subtitle, -1);
  AdwActionRow *row;

  g_string_append_printf (self->text, "%s%s\t%s\n", cg_text_is_formula (title) ? "'" : "", title,
                          digits != NULL ? digits : value);
  if (gtk_list_box_get_row_at_index (list, MAX_ROWS - 1) != NULL)
    return;
  row = g_object_new (ADW_TYPE_ACTION_ROW, "title", title_markup, "subtitle", subtitle_markup,
                      "title-lines", 2, "subtitle-lines", 1, NULL);
  adw_action_row_add_suffix (row, g_object_new (GTK_TYPE_LABEL, "label", value, "selectable", TRUE,
                                                "can-focus", FALSE, "tooltip-text", digits,
                                                "css-classes", (const char *[]){ "numeric", NULL },
                                                NULL));
  gtk_list_box_append (list, GTK_WIDGET (row));
}

static void
add_events (CgCountersPage *self, const CgFigures *figures)
{
  g_autoptr (CgCostArray) totals = cg_figures_compute_totals (figures);

  for (CgId id = 0; id < totals->length; id++)
    {
      CgEventType *event = cg_profile_get_event (figures->graph->profile, id);
      const char *formula = cg_event_type_get_formula (event);
      g_autofree char *value = cg_text_for_cost (event, totals->costs[id]);
      g_autofree char *digits = cg_text_for_exact_cost (event, totals->costs[id]);
      g_autofree char *title = cg_text_for_event (event);

      if (*value != '\0')
        add_row (self, formula != NULL ? self->metrics : self->counters, title,
                 formula != NULL ? formula : cg_event_type_get_name (event), value, digits);
    }
}

static void
cg_counters_page_update (CgPane *pane, CgSession *session, CgChange change)
{
  CgCountersPage *self = CG_COUNTERS_PAGE (pane);
  const CgFigures *figures = cg_analysis_get_own (cg_session_get_analysis (session))->figures;
  g_autoptr (GArray) metrics = NULL;

  if (!(change & (CG_CHANGE_PROFILE | CG_CHANGE_FIGURES)))
    return;
  g_string_truncate (self->text, 0);
  cg_list_box_remove_all (self->metrics);
  cg_list_box_remove_all (self->counters);
  add_events (self, figures);
  metrics = cg_metrics_compute (figures);
  for (guint i = 0; i < metrics->len; i++)
    {
      const CgMetric *metric = &g_array_index (metrics, CgMetric, i);
      g_autofree char *value = cg_text_for_number (metric->value);

      add_row (self, self->metrics, metric->title, metric->formula, value, NULL);
    }
  gtk_widget_set_visible (self->metrics_group,
                          gtk_list_box_get_row_at_index (self->metrics, 0) != NULL);
}

static void
copy (CgCountersPage *self)
{
  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (self)), self->text->str);
}

static void
cg_counters_page_finalize (GObject *object)
{
  g_string_free (CG_COUNTERS_PAGE (object)->text, TRUE);
  G_OBJECT_CLASS (cg_counters_page_parent_class)->finalize (object);
}

static void
cg_counters_page_class_init (CgCountersPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = cg_counters_page_finalize;
  CG_PANE_CLASS (klass)->update = cg_counters_page_update;
  gtk_widget_class_set_template_from_resource (widget_class, CG_RESOURCE ("counters-page.ui"));
  gtk_widget_class_bind_template_child (widget_class, CgCountersPage, metrics_group);
  gtk_widget_class_bind_template_child (widget_class, CgCountersPage, metrics);
  gtk_widget_class_bind_template_child (widget_class, CgCountersPage, counters);
  gtk_widget_class_bind_template_callback (widget_class, copy);
}

static void
cg_counters_page_init (CgCountersPage *self)
{
  self->text = g_string_new (NULL);
  gtk_widget_init_template (GTK_WIDGET (self));
}
