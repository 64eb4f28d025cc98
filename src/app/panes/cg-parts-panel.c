#include "app/panes/cg-parts-panel.h"

#include "analysis/cg-propagation.h"
#include "model/cg-text.h"

#include <glib/gi18n.h>

struct _CgPartsPanel
{
  CgPane parent_instance;

  GtkLabel *status;
  GtkListView *list;

  CgAnalysis *analysis;
  GHashTable *items; /* the GtkListItems that are bound */
};

G_DEFINE_FINAL_TYPE (CgPartsPanel, cg_parts_panel, CG_TYPE_PANE)

static gpointer
get_field (GtkListItem *item, const char *name)
{
  return g_object_get_data (G_OBJECT (item), name);
}

static void
on_toggled (GtkWidget *check, GtkListItem *item)
{
  gtk_widget_activate_action (check, "win.toggle-part", "u", gtk_list_item_get_position (item));
}

static void
on_only_clicked (GtkWidget *button, GtkListItem *item)
{
  gtk_widget_activate_action (button, "win.only-part", "u", gtk_list_item_get_position (item));
}

static void
on_setup (GtkListItemFactory *factory, GtkListItem *item)
{
  GtkWidget *label =
      g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_MIDDLE,
                    "max-width-chars", 1, "hexpand", TRUE, NULL);
  GtkWidget *check = g_object_new (GTK_TYPE_CHECK_BUTTON, "child", label, NULL);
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
  const CgId part = gtk_list_item_get_position (item);
  const char *label = cg_part_get_label (gtk_list_item_get_item (item));
  const CgCostArray *totals = get_field (item, "totals");
  g_autofree char *cost = cg_text_for_cost (cg_figures_get_event_type (analysis->figures),
                                            totals->costs[analysis->figures->event]);
  GtkCheckButton *check = get_field (item, "check");

  gtk_label_set_text (GTK_LABEL (gtk_check_button_get_child (check)), label);
  gtk_widget_set_tooltip_text (GTK_WIDGET (check), label);
  gtk_label_set_text (get_field (item, "cost"), cost);
  g_signal_handlers_block_by_func (check, on_toggled, item);
  gtk_check_button_set_active (check, cg_figures_has_part (analysis->figures, part));
  g_signal_handlers_unblock_by_func (check, on_toggled, item);
}

static void
on_bind (CgPartsPanel *self, GtkListItem *item)
{
  g_object_set_data_full (
      G_OBJECT (item), "totals",
      cg_part_compute_totals (self->analysis->profile, gtk_list_item_get_position (item)),
      (GDestroyNotify) cg_cost_array_free);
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

static void
cg_parts_panel_update (CgPane *pane, CgSession *session, CgChange change)
{
  CgPartsPanel *self = CG_PARTS_PANEL (pane);
  g_autofree char *status = NULL;

  if (!(change & (CG_CHANGE_PROFILE | CG_CHANGE_FIGURES)))
    return;
  g_clear_pointer (&self->analysis, cg_analysis_unref);
  self->analysis = cg_analysis_ref (cg_session_get_analysis (session));
  if (change & CG_CHANGE_PROFILE)
    {
      g_autoptr (GtkNoSelection) parts =
          gtk_no_selection_new (cg_profile_list_parts (self->analysis->profile));

      gtk_list_view_set_model (self->list, GTK_SELECTION_MODEL (parts));
    }
  g_hash_table_foreach (self->items, show_part, self);
  status = cg_parts_describe_selection (self->analysis->figures);
  gtk_label_set_text (self->status, status);
}

static void
cg_parts_panel_finalize (GObject *object)
{
  g_clear_pointer (&CG_PARTS_PANEL (object)->analysis, cg_analysis_unref);
  g_hash_table_unref (CG_PARTS_PANEL (object)->items);
  G_OBJECT_CLASS (cg_parts_panel_parent_class)->finalize (object);
}

static void
cg_parts_panel_class_init (CgPartsPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = cg_parts_panel_finalize;
  CG_PANE_CLASS (klass)->update = cg_parts_panel_update;
  gtk_widget_class_set_template_from_resource (widget_class, CG_RESOURCE ("parts-panel.ui"));
  gtk_widget_class_bind_template_child (widget_class, CgPartsPanel, status);
  gtk_widget_class_bind_template_child (widget_class, CgPartsPanel, list);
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
}
