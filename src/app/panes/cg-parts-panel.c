#include "app/panes/cg-parts-panel.h"

#include "analysis/costs/cg-propagation.h"
#include "app/cg-job.h"
#include "app/panes/cg-part-chart.h"
#include "base/cg-row-model.h"
#include "model/cg-names.h"
#include "present/cg-numbers.h"

#include <glib/gi18n.h>

#define MAX_NAME_CHARS 22

struct _CgPartsPanel
{
  CgPane parent_instance;

  GtkWidget *spread;
  GtkLabel *subject;
  CgPartChart *chart;
  GtkLabel *minimum;
  GtkLabel *mean;
  GtkLabel *maximum;
  GtkLabel *imbalance;
  GtkEditable *search;
  GtkLabel *status;
  GtkButton *all_button;
  GtkListView *list;

  CgAnalysis *analysis;
  CgId node;
  CgJob job;
  CgPartCosts *costs; /* NULL until they are first known for the profile */
  CgIdVector matches; /* the part in each row */
  GHashTable *items;  /* the GtkListItems that are bound */
};

typedef struct
{
  CgAnalysis *analysis;
  CgId node;
} Request;

G_DEFINE_FINAL_TYPE (CgPartsPanel, cg_parts_panel, CG_TYPE_PANE)

static gpointer
get_field (GtkListItem *item, const char *name)
{
  return g_object_get_data (G_OBJECT (item), name);
}

static CgId
get_part (GtkListItem *item)
{
  return GPOINTER_TO_UINT (get_field (item, "part"));
}

static void
on_toggled (GtkWidget *check, GtkListItem *item)
{
  gtk_widget_activate_action (check, "win.toggle-part", "u", get_part (item));
}

static void
on_only_clicked (GtkWidget *button, GtkListItem *item)
{
  gtk_widget_activate_action (button, "win.only-part", "u", get_part (item));
}

static void
on_setup (GtkListItemFactory *factory, GtkListItem *item)
{
  GtkWidget *label =
      g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_MIDDLE,
                    "max-width-chars", 1, "hexpand", TRUE, NULL);
  GtkWidget *check = g_object_new (GTK_TYPE_CHECK_BUTTON, "child", label, "hexpand", TRUE, NULL);
  GtkWidget *cost = g_object_new (GTK_TYPE_LABEL, "css-classes",
                                  (const char *[]){ "dim-label", "numeric", NULL }, NULL);
  GtkWidget *only = g_object_new (GTK_TYPE_BUTTON, "label", _ ("Only"), "has-frame", FALSE,
                                  "tooltip-text", _ ("Select This Part Alone"), NULL);
  GtkBox *row = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6));

  gtk_box_append (row, check);
  gtk_box_append (row, cost);
  gtk_box_append (row, only);
  gtk_list_item_set_child (item, GTK_WIDGET (row));
  gtk_list_item_set_activatable (item, FALSE);
  g_object_set_data (G_OBJECT (item), "check", check);
  g_object_set_data (G_OBJECT (item), "cost", cost);
  g_signal_connect (check, "toggled", G_CALLBACK (on_toggled), item);
  g_signal_connect (only, "clicked", G_CALLBACK (on_only_clicked), item);
}

static void
show_part (gpointer item, gpointer value, gpointer panel)
{
  const CgAnalysis *analysis = CG_PARTS_PANEL (panel)->analysis;
  const CgPartCosts *costs = CG_PARTS_PANEL (panel)->costs;
  const CgId part = get_part (item);
  const char *label = cg_part_get_label (gtk_list_item_get_item (item));
  g_autofree char *cost =
      costs != NULL ? cg_text_for_cost (cg_profile_get_event (costs->profile, costs->event),
                                        costs->costs[part])
                    : g_strdup ("");
  GtkCheckButton *check = get_field (item, "check");

  gtk_label_set_text (GTK_LABEL (gtk_check_button_get_child (check)), label);
  gtk_widget_set_tooltip_text (GTK_WIDGET (check), label);
  cg_control_set_name (check, label);
  gtk_label_set_text (get_field (item, "cost"), cost);
  g_signal_handlers_block_by_func (check, on_toggled, item);
  gtk_check_button_set_active (check, cg_figures_has_part (analysis->figures, part));
  g_signal_handlers_unblock_by_func (check, on_toggled, item);
}

static void
on_bind (CgPartsPanel *self, GtkListItem *item)
{
  g_object_set_data (G_OBJECT (item), "part",
                     GUINT_TO_POINTER (self->matches.items[gtk_list_item_get_position (item)]));
  g_hash_table_add (self->items, item);
  show_part (item, NULL, self);
}

static void
on_unbind (CgPartsPanel *self, GtkListItem *item)
{
  g_hash_table_remove (self->items, item);
}

char *
cg_parts_describe_selection (const CgFigures *figures)
{
  const guint n_parts = cg_profile_count_parts (figures->graph->profile);
  guint n_selected = 0;

  for (CgId part = 0; part < n_parts; part++)
    n_selected += cg_figures_has_part (figures, part) ? 1 : 0;
  return g_strdup_printf (ngettext ("%'u of %'u Part", "%'u of %'u Parts", n_parts), n_selected,
                          n_parts);
}

static gpointer
make_row (gpointer data, guint position)
{
  const CgPartsPanel *self = data;

  return g_object_ref (
      cg_profile_get_part (self->analysis->profile, self->matches.items[position]));
}

static void
list_matches (CgPartsPanel *self)
{
  const char *query = gtk_editable_get_text (self->search);
  g_autofree char *folded = g_utf8_casefold (query, -1);
  g_autoptr (GtkNoSelection) rows = NULL;

  gtk_list_view_set_model (self->list, NULL);
  self->matches.length = 0;
  for (CgId part = 0; part < cg_profile_count_parts (self->analysis->profile); part++)
    {
      g_autofree char *label = g_utf8_casefold (
          cg_part_get_label (cg_profile_get_part (self->analysis->profile, part)), -1);

      if (strstr (label, folded) != NULL)
        cg_vector_push (&self->matches, part);
    }
  rows =
      gtk_no_selection_new (cg_row_model_new ((guint) self->matches.length, make_row, self, NULL));
  gtk_list_view_set_model (self->list, GTK_SELECTION_MODEL (rows));
  gtk_button_set_label (self->all_button, *query != '\0' ? _ ("Only These") : _ ("All"));
}

static void
select_first_matches (CgPartsPanel *self, gsize n_matches)
{
  const guint n_parts = cg_profile_count_parts (self->analysis->profile);
  g_autofree guint8 *parts = g_malloc0 (n_parts);

  for (gsize i = 0; i < n_matches; i++)
    parts[self->matches.items[i]] = 1;
  gtk_widget_activate_action_variant (
      GTK_WIDGET (self), "win.set-parts",
      g_variant_new_fixed_array (G_VARIANT_TYPE_BYTE, parts, n_parts, 1));
}

static void
select_matches (CgPartsPanel *self)
{
  select_first_matches (self, self->matches.length);
}

static void
select_none (CgPartsPanel *self)
{
  select_first_matches (self, 0);
}

static void
free_request (gpointer data)
{
  g_autofree Request *request = data;

  cg_analysis_unref (request->analysis);
}

static gpointer
compute_costs (gpointer data, GCancellable *cancellable, GError **error)
{
  const Request *request = data;

  return cg_part_costs_new (request->analysis->profile, request->analysis->figures, request->node);
}

static void
show_cost (GtkLabel *label, CgEventType *event, CgCost cost)
{
  g_autofree char *text = cg_text_for_cost (event, cost);

  gtk_label_set_text (label, text);
}

static void
on_computed (gpointer owner, gpointer result, const GError *error)
{
  CgPartsPanel *self = owner;
  CgPartCosts *costs = result;
  const CgFigures *figures = self->analysis->figures;
  CgEventType *event = cg_figures_get_event_type (figures);
  g_autofree char *name = self->node != CG_NONE
                              ? cg_call_graph_dup_name (figures->graph, self->node)
                              : g_strdup (cg_event_type_get_title (event));
  g_autofree char *short_name = cg_text_shorten_name (name, MAX_NAME_CHARS);
  g_autofree char *subject = g_strdup_printf (_ ("%s in each part"), short_name);
  g_autofree char *imbalance = cg_text_for_share (cg_part_costs_get_imbalance (costs), FALSE);

  g_clear_pointer (&self->costs, cg_part_costs_unref);
  self->costs = cg_part_costs_ref (costs);
  gtk_label_set_text (self->subject, subject);
  show_cost (self->minimum, event, costs->minimum);
  show_cost (self->mean, event, costs->mean);
  show_cost (self->maximum, event, costs->maximum);
  gtk_label_set_text (self->imbalance, imbalance);
  cg_part_chart_show (self->chart, costs, figures->parts,
                      cg_hue_of_node (figures->graph, self->node));
  g_hash_table_foreach (self->items, show_part, self);
}

static void
cg_parts_panel_update (CgPane *pane, CgSession *session, CgChange change)
{
  static const CgJobKind kind = { compute_costs, on_computed, free_request,
                                  (GDestroyNotify) cg_part_costs_unref };
  CgPartsPanel *self = CG_PARTS_PANEL (pane);
  g_autofree char *status = NULL;

  if (!(change & (CG_CHANGE_PROFILE | CG_CHANGE_FIGURES | CG_CHANGE_SELECTION)))
    return;
  g_clear_pointer (&self->analysis, cg_analysis_unref);
  self->analysis =
      cg_analysis_ref ((CgAnalysis *) cg_analysis_get_own (cg_session_get_analysis (session)));
  self->node = cg_analysis_resolve (self->analysis, cg_session_get_state (session)->selected);
  if (change & CG_CHANGE_PROFILE)
    {
      g_clear_pointer (&self->costs, cg_part_costs_unref);
      gtk_widget_set_visible (self->spread, cg_profile_count_parts (self->analysis->profile) > 1);
      list_matches (self);
    }
  g_hash_table_foreach (self->items, show_part, self);
  status = cg_parts_describe_selection (self->analysis->figures);
  gtk_label_set_text (self->status, status);
  cg_job_start (
      &self->job, &kind,
      g_memdup2 (&(Request){ cg_analysis_ref (self->analysis), self->node }, sizeof (Request)),
      self);
}

static void
cg_parts_panel_finalize (GObject *object)
{
  CgPartsPanel *self = CG_PARTS_PANEL (object);

  g_clear_pointer (&self->analysis, cg_analysis_unref);
  g_clear_pointer (&self->costs, cg_part_costs_unref);
  cg_vector_clear (&self->matches);
  g_hash_table_unref (self->items);
  G_OBJECT_CLASS (cg_parts_panel_parent_class)->finalize (object);
}

static void
cg_parts_panel_class_init (CgPartsPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = cg_parts_panel_finalize;
  CG_PANE_CLASS (klass)->update = cg_parts_panel_update;
  g_type_ensure (CG_TYPE_PART_CHART);
  gtk_widget_class_set_template_from_resource (widget_class, CG_RESOURCE ("parts-panel.ui"));
  gtk_widget_class_bind_template_child (widget_class, CgPartsPanel, spread);
  gtk_widget_class_bind_template_child (widget_class, CgPartsPanel, subject);
  gtk_widget_class_bind_template_child (widget_class, CgPartsPanel, chart);
  gtk_widget_class_bind_template_child (widget_class, CgPartsPanel, minimum);
  gtk_widget_class_bind_template_child (widget_class, CgPartsPanel, mean);
  gtk_widget_class_bind_template_child (widget_class, CgPartsPanel, maximum);
  gtk_widget_class_bind_template_child (widget_class, CgPartsPanel, imbalance);
  gtk_widget_class_bind_template_child (widget_class, CgPartsPanel, search);
  gtk_widget_class_bind_template_child (widget_class, CgPartsPanel, status);
  gtk_widget_class_bind_template_child (widget_class, CgPartsPanel, all_button);
  gtk_widget_class_bind_template_child (widget_class, CgPartsPanel, list);
  gtk_widget_class_bind_template_callback (widget_class, list_matches);
  gtk_widget_class_bind_template_callback (widget_class, select_matches);
  gtk_widget_class_bind_template_callback (widget_class, select_none);
}

static void
cg_parts_panel_init (CgPartsPanel *self)
{
  g_autoptr (GtkListItemFactory) factory = gtk_signal_list_item_factory_new ();

  self->items = g_hash_table_new (NULL, NULL);
  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect (factory, "setup", G_CALLBACK (on_setup), NULL);
  g_signal_connect_object (factory, "bind", G_CALLBACK (on_bind), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (factory, "unbind", G_CALLBACK (on_unbind), self, G_CONNECT_SWAPPED);
  gtk_list_view_set_factory (self->list, factory);
  cg_pane_own_job (self, &self->job);
}
