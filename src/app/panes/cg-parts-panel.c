#include "app/panes/cg-parts-panel.h"

#include "app/cg-job.h"
#include "app/panes/cg-part-chart.h"
#include "base/cg-row-model.h"
#include "model/cg-names.h"
#include "model/cg-part-groups.h"
#include "present/cg-numbers.h"
#include "render/cg-palette.h"

#include <glib/gi18n.h>

#define MAX_NAME_CHARS 30
#define INDENT 18

/* A part, or the heading of a group. It stands for a run of the parts that match the search. */
typedef struct
{
  CgId first;
  CgId n_parts;
  gboolean is_heading;
} Row;

/* By CgPartsKind */
static const struct
{
  const char *subject;
  const char *search;
  const char *compare;
} wordings[] = {
  { N_ ("%s in each thread"), N_ ("Search threads"), N_ ("Compare Against These Threads") },
  { N_ ("%s in each rank"), N_ ("Search ranks"), N_ ("Compare Against These Ranks") },
  { N_ ("%s in each process"), N_ ("Search processes"), N_ ("Compare Against These Processes") },
  { N_ ("%s in each dump"), N_ ("Search dumps"), N_ ("Compare Against These Dumps") },
  { N_ ("%s in each file"), N_ ("Search files"), N_ ("Compare Against These Files") },
  { N_ ("%s in each part"), N_ ("Search parts"), N_ ("Compare Against These Parts") },
};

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
  GtkLabel *idle;
  GtkEditable *search;
  GtkLabel *status;
  GtkButton *all_button;
  GtkListView *list;
  GtkButton *compare_button;

  CgAnalysis *analysis;
  CgId node; /* CG_NONE for the totals, where no function is on show */
  CgJob job;
  CgPartCosts *costs; /* NULL until they are first known for the profile */
  CgIdVector matches; /* of the search, in their natural order */
  CG_VECTOR (Row) rows;
  GHashTable *items; /* the GtkListItems that are bound */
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

static const CgPartGroups *
get_groups (const CgPartsPanel *self)
{
  return cg_profile_get_part_groups (self->analysis->profile);
}

static const Row *
get_row (const CgPartsPanel *self, GtkListItem *item)
{
  return &self->rows.items[gtk_list_item_get_position (item)];
}

/* Sets the @n matches from @first to @is_selected. The others stay if @keeps, or else go off. */
static void
select_run (CgPartsPanel *self, gsize first, gsize n, gboolean is_selected, gboolean keeps)
{
  const guint n_parts = cg_profile_count_parts (self->analysis->profile);
  /* The analysis may lag behind a quick second click. */
  GBytes *asked = cg_session_get_state (cg_pane_find_session (self))->parts;
  GBytes *present =
      asked != NULL && g_bytes_get_size (asked) == n_parts ? asked : self->analysis->figures->parts;
  g_autofree guint8 *parts =
      keeps ? g_memdup2 (g_bytes_get_data (present, NULL), n_parts) : g_malloc0 (n_parts);

  for (gsize i = first; i < first + n; i++)
    parts[self->matches.items[i]] = is_selected != FALSE;
  gtk_widget_activate_action_variant (
      GTK_WIDGET (self), "win.set-parts",
      g_variant_new_fixed_array (G_VARIANT_TYPE_BYTE, parts, n_parts, 1));
}

static void
on_toggled (GtkCheckButton *check, GtkListItem *item)
{
  CgPartsPanel *self = get_field (item, "panel");
  const Row *row = get_row (self, item);

  select_run (self, row->first, row->n_parts, gtk_check_button_get_active (check), TRUE);
}

static void
on_only_clicked (GtkWidget *button, GtkListItem *item)
{
  CgPartsPanel *self = get_field (item, "panel");
  const Row *row = get_row (self, item);

  select_run (self, row->first, row->n_parts, TRUE, FALSE);
}

static void
on_setup (CgPartsPanel *self, GtkListItem *item)
{
  GtkWidget *label =
      g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_MIDDLE,
                    "max-width-chars", 1, "hexpand", TRUE, NULL);
  GtkWidget *check = g_object_new (GTK_TYPE_CHECK_BUTTON, "child", label, "hexpand", TRUE, NULL);
  GtkWidget *cost = g_object_new (GTK_TYPE_LABEL, "css-classes",
                                  (const char *[]){ "dim-label", "numeric", NULL }, NULL);
  GtkWidget *only = g_object_new (GTK_TYPE_BUTTON, "label", _ ("Only"), "has-frame", FALSE,
                                  "tooltip-text", _ ("Select This Alone"), NULL);
  GtkBox *row = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6));

  gtk_box_append (row, check);
  gtk_box_append (row, cost);
  gtk_box_append (row, only);
  gtk_list_item_set_child (item, GTK_WIDGET (row));
  gtk_list_item_set_activatable (item, FALSE);
  g_object_set_data (G_OBJECT (item), "panel", self);
  g_object_set_data (G_OBJECT (item), "check", check);
  g_object_set_data (G_OBJECT (item), "cost", cost);
  g_signal_connect (check, "toggled", G_CALLBACK (on_toggled), item);
  g_signal_connect (only, "clicked", G_CALLBACK (on_only_clicked), item);
}

static char *
dup_cost (const CgPartsPanel *self, const Row *row)
{
  CgEventType *event;
  CgCost sum = 0;

  if (self->costs == NULL)
    return g_strdup ("");
  event = cg_profile_get_event (self->costs->profile, self->costs->event);
  for (CgId i = row->first; i < row->first + row->n_parts; i++)
    sum = cg_cost_add_unless_unknown (sum, self->costs->costs[self->matches.items[i]]);
  return cg_text_for_cost (
      event, row->n_parts > 1 && cg_event_type_is_ratio (event) ? CG_COST_UNKNOWN : sum);
}

/* Under "Rank 3", "Rank 3, thread 1" is "thread 1". */
static const char *
shorten_label (const char *label, const char *heading)
{
  return g_str_has_prefix (label, heading) && g_str_has_prefix (label + strlen (heading), ", ")
             ? label + strlen (heading) + strlen (", ")
             : label;
}

static void
show_row (gpointer item, gpointer value, gpointer panel)
{
  const CgPartsPanel *self = panel;
  const Row *row = get_row (self, item);
  const CgId part = self->matches.items[row->first];
  const CgId group = get_groups (self)->group_of[part];
  const char *heading = group != CG_NONE ? get_groups (self)->groups.items[group].label : NULL;
  const char *name = row->is_heading
                         ? heading
                         : cg_part_get_label (cg_profile_get_part (self->analysis->profile, part));
  const gboolean is_member = heading != NULL && !row->is_heading;
  g_autofree char *cost = dup_cost (self, row);
  GtkCheckButton *check = get_field (item, "check");
  GtkWidget *label = gtk_check_button_get_child (check);
  CgId n_selected = 0;

  for (CgId i = row->first; i < row->first + row->n_parts; i++)
    n_selected += cg_figures_has_part (self->analysis->figures, self->matches.items[i]) != FALSE;
  gtk_label_set_text (GTK_LABEL (label), is_member ? shorten_label (name, heading) : name);
  gtk_label_set_ellipsize (GTK_LABEL (label),
                           is_member ? PANGO_ELLIPSIZE_END : PANGO_ELLIPSIZE_MIDDLE);
  gtk_widget_set_css_classes (label, (const char *[]){ row->is_heading ? "heading" : NULL, NULL });
  gtk_widget_set_margin_start (GTK_WIDGET (check), is_member ? INDENT : 0);
  gtk_widget_set_tooltip_text (GTK_WIDGET (check), name);
  cg_control_set_name (check, name);
  gtk_label_set_text (get_field (item, "cost"), cost);
  g_signal_handlers_block_by_func (check, on_toggled, item);
  gtk_check_button_set_active (check, n_selected == row->n_parts);
  gtk_check_button_set_inconsistent (check, n_selected > 0 && n_selected < row->n_parts);
  g_signal_handlers_unblock_by_func (check, on_toggled, item);
}

static void
on_bind (CgPartsPanel *self, GtkListItem *item)
{
  g_hash_table_add (self->items, item);
  show_row (item, NULL, self);
}

static void
on_unbind (CgPartsPanel *self, GtkListItem *item)
{
  g_hash_table_remove (self->items, item);
}

static gpointer
make_item (gpointer data, guint position)
{
  const CgPartsPanel *self = data;

  return g_object_ref (cg_profile_get_part (self->analysis->profile,
                                            self->matches.items[self->rows.items[position].first]));
}

static gboolean
has_text (const char *label, const char *folded_query)
{
  g_autofree char *folded = *folded_query != '\0' ? g_utf8_casefold (label, -1) : NULL;

  return folded == NULL || strstr (folded, folded_query) != NULL;
}

static void
list_matches (CgPartsPanel *self)
{
  const CgPartGroups *groups = get_groups (self);
  const char *query = gtk_editable_get_text (self->search);
  g_autofree char *folded = g_utf8_casefold (query, -1);
  g_autoptr (GtkNoSelection) model = NULL;
  CgId last_group = CG_NONE;
  gsize heading = 0;

  gtk_list_view_set_model (self->list, NULL);
  self->matches.length = self->rows.length = 0;
  for (CgId i = 0; i < cg_profile_count_parts (self->analysis->profile); i++)
    {
      const CgId part = groups->order[i];
      const CgId group = groups->group_of[part];

      if (!has_text (cg_part_get_label (cg_profile_get_part (self->analysis->profile, part)),
                     folded)
          && (group == CG_NONE || !has_text (groups->groups.items[group].label, folded)))
        continue;
      if (group != CG_NONE && group != last_group)
        {
          heading = self->rows.length;
          cg_vector_push (&self->rows, ((Row){ (CgId) self->matches.length, 0, TRUE }));
        }
      if (group != CG_NONE)
        self->rows.items[heading].n_parts++;
      last_group = group;
      cg_vector_push (&self->rows, ((Row){ (CgId) self->matches.length, 1, FALSE }));
      cg_vector_push (&self->matches, part);
    }
  model =
      gtk_no_selection_new (cg_row_model_new ((guint) self->rows.length, make_item, self, NULL));
  gtk_list_view_set_model (self->list, GTK_SELECTION_MODEL (model));
  gtk_button_set_label (self->all_button, *query != '\0' ? _ ("Only These") : _ ("All"));
}

static void
select_matches (CgPartsPanel *self)
{
  select_run (self, 0, self->matches.length, TRUE, FALSE);
}

static void
select_none (CgPartsPanel *self)
{
  select_run (self, 0, 0, FALSE, FALSE);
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

static char *
dup_idle_remark (const CgPartsPanel *self, const CgPartCosts *costs)
{
  g_autofree char *counted = cg_parts_kind_count (get_groups (self)->kind, costs->n_counted);
  guint n_selected = 0;

  for (CgId part = 0; part < costs->n_parts; part++)
    n_selected += cg_figures_has_part (self->analysis->figures, part) != FALSE;
  /* Translators: %s is such as "81 threads" */
  return costs->n_counted > 0 && costs->n_counted < n_selected
             ? g_strdup_printf (_ ("Over the %s with any cost"), counted)
             : g_strdup ("");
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
                              : cg_text_for_event (event);
  g_autofree char *short_name = cg_text_brief_name (name, MAX_NAME_CHARS);
  g_autoptr (GString) subject = g_string_new (_ (wordings[get_groups (self)->kind].subject));
  g_autofree char *idle = dup_idle_remark (self, costs);
  g_autofree char *imbalance = cg_text_for_share (cg_part_costs_get_imbalance (costs), FALSE);

  g_clear_pointer (&self->costs, cg_part_costs_unref);
  self->costs = cg_part_costs_ref (costs);
  g_string_replace (subject, "%s", short_name, 1);
  gtk_label_set_text (self->subject, subject->str);
  gtk_label_set_text (self->idle, idle);
  gtk_widget_set_visible (GTK_WIDGET (self->idle), *idle != '\0');
  show_cost (self->minimum, event, costs->minimum);
  show_cost (self->mean, event, costs->mean);
  show_cost (self->maximum, event, costs->maximum);
  gtk_label_set_text (self->imbalance, imbalance);
  cg_part_chart_show (self->chart, costs, figures->parts,
                      cg_palette_get_hue (self->analysis, self->node));
  g_hash_table_foreach (self->items, show_row, self);
}

static void
cg_parts_panel_update (CgPane *pane, CgSession *session, CgChange change)
{
  static const CgJobKind kind = { compute_costs, on_computed, free_request,
                                  (GDestroyNotify) cg_part_costs_unref };
  CgPartsPanel *self = CG_PARTS_PANEL (pane);
  const CgViewState *state = cg_session_get_state (session);
  g_autofree char *status = NULL;

  if (!(change & (CG_CHANGE_PROFILE | CG_CHANGE_FIGURES | CG_CHANGE_SELECTION | CG_CHANGE_PAGE)))
    return;
  g_clear_pointer (&self->analysis, cg_analysis_unref);
  self->analysis =
      cg_analysis_ref ((CgAnalysis *) cg_analysis_get_own (cg_session_get_analysis (session)));
  self->node = state->page != CG_PAGE_OVERVIEW
                   ? cg_target_find_node (state->selected, self->analysis->graph)
                   : CG_NONE;
  if (change & CG_CHANGE_PROFILE)
    {
      g_clear_pointer (&self->costs, cg_part_costs_unref);
      gtk_widget_set_visible (self->spread, cg_profile_count_parts (self->analysis->profile) > 1);
      g_object_set (self->search, "placeholder-text", _ (wordings[get_groups (self)->kind].search),
                    NULL);
      gtk_button_set_label (self->compare_button, _ (wordings[get_groups (self)->kind].compare));
      list_matches (self);
    }
  g_hash_table_foreach (self->items, show_row, self);
  status = cg_parts_describe (self->analysis->profile, self->analysis->figures->parts);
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
  cg_vector_clear (&self->rows);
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
  gtk_widget_class_bind_template_child (widget_class, CgPartsPanel, compare_button);
  gtk_widget_class_bind_template_child (widget_class, CgPartsPanel, idle);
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
  g_signal_connect_object (factory, "setup", G_CALLBACK (on_setup), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (factory, "bind", G_CALLBACK (on_bind), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (factory, "unbind", G_CALLBACK (on_unbind), self, G_CONNECT_SWAPPED);
  gtk_list_view_set_factory (self->list, factory);
  cg_pane_own_job (self, &self->job);
}
