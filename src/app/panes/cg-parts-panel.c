#include "app/panes/cg-parts-panel.h"

#include "app/cg-job.h"
#include "app/panes/cg-part-spread.h"
#include "base/cg-row-model.h"
#include "model/cg-comparison.h"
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
  { N_ ("%s in each run"), N_ ("Search runs"), N_ ("Compare Against These Runs") },
  { N_ ("%s in each part"), N_ ("Search parts"), N_ ("Compare Against These Parts") },
};

G_STATIC_ASSERT (G_N_ELEMENTS (wordings) == CG_PARTS_OTHER + 1);

struct _CgPartsPanel
{
  CgPane parent_instance;

  GtkWidget *spread;
  GtkLabel *subject;
  CgPartSpread *own_spread;
  CgPartSpread *base_spread;
  GtkEditable *search;
  GtkLabel *status;
  GtkButton *all_button;
  GtkListView *list;
  GtkButton *compare_button;

  CgAnalysis *whole;          /* the session's, which may be a comparison */
  const CgAnalysis *analysis; /* its own side */
  CgId node;                  /* CG_NONE for the totals, where no function is on show */
  CgJob job;
  CgPartCosts *costs;      /* NULL until they are first known for the profile */
  CgPartCosts *base_costs; /* NULL outside a comparison */
  GHashTable *base_parts;  /* from a label to its position there, where rows show both sides */
  CgIdVector matches;      /* of the search, in their natural order */
  CG_VECTOR (Row) rows;
  GHashTable *items; /* the GtkListItems that are bound */
};

typedef struct
{
  CgAnalysis *analysis;
  CgId node; /* of its graph, or CG_NONE */

  /* Set by the work */
  CgPartCosts *costs;
  CgPartCosts *base_costs;
  GHashTable *base_parts;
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
  GtkWidget *cost = g_object_new (GTK_TYPE_LABEL, "justify", GTK_JUSTIFY_RIGHT, "css-classes",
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

/* The parts of a base go by their labels. It is unknown if one of the row's is missing there. */
static char *
dup_side (const CgPartsPanel *self, const Row *row, const CgPartCosts *costs, GHashTable *by_label)
{
  CgEventType *event = cg_profile_get_event (costs->profile, costs->event);
  CgCost sum = 0;

  for (CgId i = row->first; i < row->first + row->n_parts; i++)
    {
      const CgId part = self->matches.items[i];
      gpointer position = GUINT_TO_POINTER (part);

      if (by_label != NULL
          && !g_hash_table_lookup_extended (
              by_label, cg_part_get_label (cg_profile_get_part (self->analysis->profile, part)),
              NULL, &position))
        return g_strdup ("");
      sum = cg_cost_add_unless_unknown (sum, costs->costs[GPOINTER_TO_UINT (position)]);
    }
  return cg_text_for_cost (
      event, row->n_parts > 1 && cg_event_type_is_ratio (event) ? CG_COST_UNKNOWN : sum);
}

static gboolean
is_base_after (const CgPartsPanel *self)
{
  return self->whole->other != NULL && self->whole->figures->comparison->own_side == CG_BEFORE;
}

static char *
dup_cost (const CgPartsPanel *self, const Row *row)
{
  g_autofree char *own =
      self->costs != NULL ? dup_side (self, row, self->costs, NULL) : g_strdup ("");
  g_autofree char *base = self->base_parts != NULL
                              ? dup_side (self, row, self->base_costs, self->base_parts)
                              : g_strdup ("");

  if (*base == '\0' || *own == '\0')
    return g_steal_pointer (&own);
  return g_strdup_printf ("%s\n→ %s", is_base_after (self) ? own : base,
                          is_base_after (self) ? base : own);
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
  g_clear_pointer (&request->costs, cg_part_costs_unref);
  g_clear_pointer (&request->base_costs, cg_part_costs_unref);
  g_clear_pointer (&request->base_parts, g_hash_table_unref);
}

/* A side that lacks the node has no cost in any part. */
static CgPartCosts *
compute_side (const Request *request, const CgAnalysis *side, gboolean is_own)
{
  const CgComparison *comparison = request->analysis->figures->comparison;
  const CgId *nodes =
      comparison != NULL
          ? comparison->sides[is_own ? comparison->own_side : !comparison->own_side].nodes
          : NULL;
  CgId node = nodes != NULL ? CG_NONE : request->node;

  for (CgId i = 0;
       nodes != NULL && request->node != CG_NONE && i < cg_call_graph_count_nodes (side->graph);
       i++)
    if (nodes[i] == request->node
        && (node == CG_NONE || (side->figures->node_flags[i] & CG_NODE_ACTIVE)))
      node = i;
  return node == CG_NONE && request->node != CG_NONE
             ? cg_part_costs_new_empty (side->profile, side->figures)
             : cg_part_costs_new (side->profile, side->figures, node);
}

static GHashTable *
index_labels (CgProfile *profile)
{
  GHashTable *positions = g_hash_table_new (g_str_hash, g_str_equal);

  for (CgId part = 0; part < cg_profile_count_parts (profile); part++)
    g_hash_table_insert (positions,
                         (gpointer) cg_part_get_label (cg_profile_get_part (profile, part)),
                         GUINT_TO_POINTER (part));
  return positions;
}

static gpointer
compute_costs (gpointer data, GCancellable *cancellable, GError **error)
{
  Request *request = data;
  const CgAnalysis *analysis = request->analysis;

  request->costs = compute_side (request, cg_analysis_get_own (analysis), TRUE);
  if (analysis->other == NULL)
    return request;
  request->base_costs = compute_side (request, analysis->other, FALSE);
  cg_part_costs_share_scale (request->costs, request->base_costs);
  /* Between two selections of parts, each part has the same cost on both sides. */
  if (analysis->state->compare.mode != CG_COMPARE_PARTS)
    request->base_parts = index_labels (analysis->other->profile);
  return request;
}

static void
forget_costs (CgPartsPanel *self)
{
  g_clear_pointer (&self->costs, cg_part_costs_unref);
  g_clear_pointer (&self->base_parts, g_hash_table_unref);
  g_clear_pointer (&self->base_costs, cg_part_costs_unref);
}

static void
show_spreads (CgPartsPanel *self)
{
  const char *const titles[] = { _ ("Before"), _ ("After") };
  const gboolean is_compared = self->base_costs != NULL;
  const double hue = cg_palette_get_hue (self->whole, self->node);

  cg_part_spread_show (self->own_spread, is_compared ? titles[!is_base_after (self)] : NULL,
                       self->costs, self->analysis->figures->parts, hue);
  gtk_widget_set_visible (GTK_WIDGET (self->base_spread), is_compared);
  if (!is_compared)
    return;
  cg_part_spread_show (self->base_spread, titles[is_base_after (self)], self->base_costs,
                       self->whole->other->figures->parts, hue);
  gtk_box_reorder_child_after (GTK_BOX (self->spread), GTK_WIDGET (self->base_spread),
                               is_base_after (self) ? GTK_WIDGET (self->own_spread)
                                                    : GTK_WIDGET (self->subject));
}

static void
on_computed (gpointer owner, gpointer result, const GError *error)
{
  CgPartsPanel *self = owner;
  Request *request = result;
  g_autofree char *name =
      self->node != CG_NONE
          ? cg_call_graph_dup_name (self->whole->graph, self->node)
          : cg_text_for_event (cg_figures_get_event_type (self->analysis->figures));
  g_autofree char *short_name = cg_text_brief_name (name, MAX_NAME_CHARS);
  g_autoptr (GString) subject = g_string_new (_ (wordings[get_groups (self)->kind].subject));

  forget_costs (self);
  self->costs = g_steal_pointer (&request->costs);
  self->base_costs = g_steal_pointer (&request->base_costs);
  self->base_parts = g_steal_pointer (&request->base_parts);
  g_string_replace (subject, "%s", short_name, 1);
  gtk_label_set_text (self->subject, subject->str);
  show_spreads (self);
  g_hash_table_foreach (self->items, show_row, self);
}

static void
cg_parts_panel_update (CgPane *pane, CgSession *session, CgChange change)
{
  static const CgJobKind kind = { compute_costs, on_computed, free_request, NULL };
  CgPartsPanel *self = CG_PARTS_PANEL (pane);
  const CgViewState *state = cg_session_get_state (session);
  g_autofree char *status = NULL;

  if (!(change & (CG_CHANGE_PROFILE | CG_CHANGE_FIGURES | CG_CHANGE_SELECTION | CG_CHANGE_PAGE)))
    return;
  g_clear_pointer (&self->whole, cg_analysis_unref);
  self->whole = cg_analysis_ref (cg_session_get_analysis (session));
  self->analysis = cg_analysis_get_own (self->whole);
  gtk_widget_set_visible (self->spread,
                          cg_profile_count_parts (self->analysis->profile) > 1
                              || (self->whole->other != NULL
                                  && cg_profile_count_parts (self->whole->other->profile) > 1));
  self->node = state->page != CG_PAGE_OVERVIEW
                   ? cg_target_find_node (state->selected, self->whole->graph)
                   : CG_NONE;
  if (change & CG_CHANGE_PROFILE)
    {
      forget_costs (self);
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
      g_memdup2 (&(Request){ cg_analysis_ref (self->whole), .node = self->node }, sizeof (Request)),
      self);
}

static void
cg_parts_panel_finalize (GObject *object)
{
  CgPartsPanel *self = CG_PARTS_PANEL (object);

  g_clear_pointer (&self->whole, cg_analysis_unref);
  forget_costs (self);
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
  g_type_ensure (CG_TYPE_PART_SPREAD);
  gtk_widget_class_set_template_from_resource (widget_class, CG_RESOURCE ("parts-panel.ui"));
  gtk_widget_class_bind_template_child (widget_class, CgPartsPanel, spread);
  gtk_widget_class_bind_template_child (widget_class, CgPartsPanel, subject);
  gtk_widget_class_bind_template_child (widget_class, CgPartsPanel, own_spread);
  gtk_widget_class_bind_template_child (widget_class, CgPartsPanel, base_spread);
  gtk_widget_class_bind_template_child (widget_class, CgPartsPanel, search);
  gtk_widget_class_bind_template_child (widget_class, CgPartsPanel, status);
  gtk_widget_class_bind_template_child (widget_class, CgPartsPanel, all_button);
  gtk_widget_class_bind_template_child (widget_class, CgPartsPanel, list);
  gtk_widget_class_bind_template_child (widget_class, CgPartsPanel, compare_button);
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
  cg_part_spread_ignore_clicks (self->base_spread);
  g_signal_connect_object (factory, "setup", G_CALLBACK (on_setup), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (factory, "bind", G_CALLBACK (on_bind), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (factory, "unbind", G_CALLBACK (on_unbind), self, G_CONNECT_SWAPPED);
  gtk_list_view_set_factory (self->list, factory);
  cg_pane_own_job (self, &self->job);
}
