#include "app/panes/cg-function-list.h"

#include "app/cg-job.h"
#include "app/table/cg-pair-columns.h"
#include "app/table/cg-table.h"
#include "base/cg-text.h"
#include "present/cg-numbers.h"

#include <glib/gi18n.h>

/* The usual columns have their CgSortKey as id. Those of further events follow. */
#define FIRST_EVENT_COLUMN (CG_SORT_LOCATION + 1)
#define LOCATION_COLUMN_WIDTH 96
#define WIDTH_FOR_LOCATION 550
#define WIDTH_FOR_CALLS 440

struct _CgFunctionList
{
  CgPane parent_instance;

  GtkEditable *search;
  GtkMenuButton *grouping_button;
  GtkMenuButton *columns_button;
  GtkBox *column_choices;
  GtkLabel *status;
  CgTable *table;

  CgAnalysis *analysis;
  CgRanking *ranking; /* that of the analysis, or its completion */
  CgJob completion;
  gboolean reveals_selection; /* once it is complete */
  CgNoteMap *notes;
  guint n_event_columns;
};

G_DEFINE_FINAL_TYPE (CgFunctionList, cg_function_list, CG_TYPE_PANE)

/* Returns NULL for the row of a group. */
static CgFunction *
dup_function (CgFunctionList *self, guint row)
{
  const CgId node = self->ranking->rows.items[row];

  return node & CG_GROUP_ROW ? NULL : cg_function_new (self->analysis->figures, node);
}

static CgId
get_group (CgFunctionList *self, guint row)
{
  return self->ranking->rows.items[row] & ~CG_GROUP_ROW;
}

static char *
dup_group_name (CgFunctionList *self, guint row)
{
  const CgRanking *ranking = self->ranking;

  return cg_ranking_dup_group_name (self->analysis->graph, ranking->grouping,
                                    ranking->groups.items[get_group (self, row)].first_node);
}

static char *
dup_group_title (CgFunctionList *self, guint row)
{
  static const char *const nameless[] = {
    [CG_GROUP_OBJECT] = N_ ("No object"),
    [CG_GROUP_FILE] = N_ ("No file"),
    [CG_GROUP_CLASS] = N_ ("No class"),
    [CG_GROUP_CYCLE] = N_ ("In no cycle"),
  };
  const CgGrouping grouping = self->ranking->grouping;
  g_autofree char *name = dup_group_name (self, row);

  if (*name == '\0')
    return g_strdup (_ (nameless[grouping]));
  if (grouping == CG_GROUP_CYCLE)
    return g_strdup_printf (_ ("Cycle %s"), name);
  return g_strdup (grouping == CG_GROUP_CLASS ? name : cg_text_get_basename (name));
}

static void
fill_group (CgFunctionList *self, guint row, guint column, CgCellContent *content)
{
  const CgRanking *ranking = self->ranking;
  const CgId group = get_group (self, row);
  const guint n_functions = ranking->groups.items[group].n_functions;

  if (column >= CG_PAIR_COLUMNS)
    cg_pair_columns_fill (
        content, column, ranking->figures, CG_NONE,
        (CgPair){ ranking->group_costs_before.items[group], ranking->group_costs.items[group] },
        FALSE);
  else if (column == CG_SORT_SELF)
    cg_cell_content_set_cost (content, ranking->figures, CG_NONE, ranking->group_costs.items[group],
                              FALSE);
  else if (column == CG_SORT_LOCATION)
    cg_cell_content_take_faint_text (
        content,
        g_strdup_printf (ngettext ("%'u function", "%'u functions", n_functions), n_functions));
  else if (column == CG_SORT_NAME)
    {
      content->text = dup_group_title (self, row);
      content->is_bold = TRUE;
      content->expander = group == ranking->open_group ? CG_EXPANDER_OPEN : CG_EXPANDER_CLOSED;
    }
}

static void
fill (gpointer owner, guint row, guint column, CgCellContent *content)
{
  CgFunctionList *self = owner;
  g_autoptr (CgFunction) function = dup_function (self, row);
  const CgId node = self->ranking->rows.items[row];
  const CgFigures *figures = self->analysis->figures;

  if (function == NULL)
    fill_group (self, row, column, content);
  else if (column >= CG_PAIR_COLUMNS)
    cg_pair_columns_fill (content, column, figures, node,
                          cg_figures_get_pair (figures, node, self->ranking->compares_inclusive),
                          self->ranking->compares_inclusive);
  else if (column == CG_SORT_INCLUSIVE)
    cg_cell_content_set_cost (content, figures, node, cg_function_get_inclusive_cost (function),
                              !cg_function_is_exact (function));
  else if (column == CG_SORT_SELF)
    cg_cell_content_set_cost (content, figures, node, cg_function_get_self_cost (function), FALSE);
  else if (column == CG_SORT_CALLS)
    cg_cell_content_set_count (content, cg_function_get_calls (function));
  else if (column == CG_SORT_LOCATION)
    cg_cell_content_take_faint_text (content, cg_function_dup_location (function));
  else if (column == CG_SORT_NAME)
    {
      cg_cell_content_set_function (content, function);
      content->notes = cg_note_map_get_for_node (self->notes, node);
      content->indent = self->ranking->grouping != CG_GROUP_NONE;
    }
  else
    {
      const gboolean is_self = (column - FIRST_EVENT_COLUMN) % 2 == 1;

      figures = self->analysis->columns->pdata[(column - FIRST_EVENT_COLUMN) / 2];
      cg_cell_content_set_cost (content, figures, node,
                                is_self ? figures->self[node] : figures->inclusive[node],
                                !is_self && (figures->node_flags[node] & CG_NODE_LOWER_BOUND));
    }
}

static char *
describe (gpointer owner, guint row)
{
  CgFunctionList *self = owner;
  g_autoptr (CgFunction) function = dup_function (self, row);

  if (function == NULL)
    return self->ranking->grouping != CG_GROUP_CYCLE ? dup_group_name (self, row) : NULL;
  return cg_notes_extend_description (
      cg_note_map_get_for_node (self->notes, cg_function_get_node (function)),
      cg_function_describe (function));
}

static CgTarget *
dup_target (gpointer owner, guint row)
{
  const CgFunctionList *self = owner;
  const CgId node = self->ranking->rows.items[row];

  return node & CG_GROUP_ROW ? NULL : cg_target_new_for_node (self->analysis->graph, node);
}

static void
select_row (gpointer owner, guint row)
{
  g_autoptr (CgTarget) target = dup_target (owner, row);

  if (target != NULL)
    cg_session_go_to (cg_pane_find_session (owner), target);
}

static void
expand (gpointer owner, guint row, gboolean open)
{
  CgFunctionList *self = owner;
  CgViewState *state;

  if (!(self->ranking->rows.items[row] & CG_GROUP_ROW))
    return;
  state = cg_session_edit (cg_pane_find_session (self));
  g_free (state->open_group);
  state->open_group = open ? dup_group_name (self, row) : NULL;
  cg_session_commit (cg_pane_find_session (self), state);
}

static void
activate (gpointer owner, guint row)
{
  CgFunctionList *self = owner;

  select_row (self, row);
  expand (self, row, get_group (self, row) != self->ranking->open_group);
}

static const char *
get_column_event (CgFunctionList *self, guint position)
{
  return cg_event_type_get_name (
      cg_figures_get_event_type (self->analysis->columns->pdata[position]));
}

static void
sort_compared (CgFunctionList *self, guint column)
{
  const CgCompareKey key =
      column >= CG_PAIR_COLUMNS ? (CgCompareKey) (column - CG_PAIR_COLUMNS) : CG_BY_NAME;
  CgViewState *state = cg_session_edit (cg_pane_find_session (self));

  state->sort_reversed = key == state->compare.sort && !state->sort_reversed;
  state->compare.sort = key;
  cg_session_commit (cg_pane_find_session (self), state);
}

static void
sort_alone (gpointer owner, guint column)
{
  CgFunctionList *self = owner;
  CgViewState *state = cg_session_edit (cg_pane_find_session (self));
  const gboolean is_further = column >= FIRST_EVENT_COLUMN;
  const char *event =
      is_further ? get_column_event (self, (column - FIRST_EVENT_COLUMN) / 2) : NULL;
  const CgSortKey key = is_further ? (column - FIRST_EVENT_COLUMN) % 2 : column;

  state->sort_reversed =
      key == state->sort && g_strcmp0 (event, state->sort_event) == 0 && !state->sort_reversed;
  state->sort = key;
  cg_set_string (&state->sort_event, event);
  cg_session_commit (cg_pane_find_session (self), state);
}

static void
sort (gpointer owner, guint column)
{
  if (CG_FUNCTION_LIST (owner)->analysis->own != NULL)
    sort_compared (owner, column);
  else
    sort_alone (owner, column);
}

static void
on_search_changed (CgFunctionList *self)
{
  CgViewState *state = cg_session_edit (cg_pane_find_session (self));

  cg_set_string (&state->search, gtk_editable_get_text (self->search));
  cg_session_commit (cg_pane_find_session (self), state);
}

static void
on_search_activated (CgFunctionList *self)
{
  if (cg_table_count_rows (self->table) == 0)
    return;
  cg_table_set_selected (self->table, 0);
  select_row (self, 0);
  gtk_widget_grab_focus (GTK_WIDGET (self->table));
}

static void
on_search_stopped (CgFunctionList *self)
{
  gtk_editable_set_text (self->search, "");
  gtk_widget_grab_focus (GTK_WIDGET (self->table));
}

static void
on_column_toggled (GtkWidget *button, const char *event)
{
  gtk_widget_activate_action (button, "win.toggle-column", "s", event);
}

static void
list_column_choices (CgFunctionList *self)
{
  CgProfile *profile = self->analysis->profile;

  cg_box_remove_all (self->column_choices);
  for (CgId id = 0; id < cg_profile_count_events (profile); id++)
    {
      CgEventType *event = cg_profile_get_event (profile, id);
      const char *name = cg_event_type_get_name (event);
      g_autofree char *title = cg_text_for_event (event);
      GtkWidget *button = gtk_check_button_new_with_label (title);
      const gboolean is_main = id == self->analysis->figures->event;

      gtk_check_button_set_active (
          GTK_CHECK_BUTTON (button),
          is_main || g_strv_contains ((const char *const *) self->analysis->state->columns, name));
      gtk_widget_set_sensitive (button, !is_main);
      g_signal_connect_data (button, "toggled", G_CALLBACK (on_column_toggled), g_strdup (name),
                             cg_closure_free_data, 0);
      gtk_box_append (self->column_choices, button);
    }
}

static void
update_columns (CgFunctionList *self, const CgViewState *state)
{
  const guint n_wanted = 2 * self->analysis->columns->len;
  const gboolean is_compared = self->analysis->own != NULL;
  guint sorted = !is_compared                        ? state->sort
                 : state->compare.sort == CG_BY_NAME ? CG_SORT_NAME
                                                     : CG_PAIR_COLUMNS + state->compare.sort;
  const gboolean rises =
      (sorted == CG_SORT_NAME || sorted == CG_SORT_LOCATION) != state->sort_reversed;

  cg_pair_columns_show (self->table, 0, is_compared);
  cg_table_set_column_visible (self->table, CG_SORT_INCLUSIVE, !is_compared);
  cg_table_set_column_visible (self->table, CG_SORT_SELF, !is_compared);

  while (self->n_event_columns > n_wanted)
    cg_table_remove_column (self->table, FIRST_EVENT_COLUMN + --self->n_event_columns);
  /* They come after the name, which must stay in sight however many there are. */
  for (; self->n_event_columns < n_wanted; self->n_event_columns++)
    cg_table_add_column (self->table, FIRST_EVENT_COLUMN + self->n_event_columns,
                         CG_SORT_LOCATION + self->n_event_columns, "", CG_COST_COLUMN_WIDTH);
  for (guint i = 0; i < n_wanted; i++)
    {
      const char *event = get_column_event (self, i / 2);
      /* Translators: a column's title; %s is an event such as "Ir" */
      g_autofree char *title = g_strdup_printf (i % 2 == 0 ? _ ("%s Incl.") : _ ("%s Self"), event);

      gtk_column_view_column_set_title (cg_table_get_column (self->table, FIRST_EVENT_COLUMN + i),
                                        title);
      if (g_strcmp0 (event, state->sort_event) == 0 && i % 2 == state->sort)
        sorted = FIRST_EVENT_COLUMN + i;
    }
  cg_table_set_column_visible (self->table, CG_SORT_CALLS,
                               !is_compared
                                   && cg_profile_has_call_counts (self->analysis->profile));
  gtk_widget_set_visible (GTK_WIDGET (self->columns_button),
                          !is_compared && cg_profile_count_events (self->analysis->profile) > 1);
  cg_table_show_sorting (self->table, sorted, rises ? GTK_SORT_ASCENDING : GTK_SORT_DESCENDING);
}

static void
update_controls (CgFunctionList *self, const CgViewState *state)
{
  static const char *const groupings[] = { N_ ("Ungrouped"), N_ ("By Object"), N_ ("By File"),
                                           N_ ("By Class"), N_ ("By Cycle") };
  const CgRanking *ranking = self->ranking;
  const CgFigures *figures = self->analysis->figures;
  g_autofree char *total =
      cg_text_for_precise_cost (cg_figures_get_event_type (figures), figures->total);
  g_autoptr (GString) status = g_string_new (NULL);

  if (ranking->n_matches < ranking->n_functions)
    g_string_printf (status,
                     ngettext ("%'u of %'u function", "%'u of %'u functions", ranking->n_functions),
                     ranking->n_matches, ranking->n_functions);
  else
    g_string_printf (status, ngettext ("%'u function", "%'u functions", ranking->n_functions),
                     ranking->n_functions);
  if (figures->comparison != NULL)
    g_string_append (status,
                     ranking->compares_inclusive ? _ (" · inclusive cost") : _ (" · self cost"));
  else if (*total != '\0')
    g_string_append_printf (status,
                            cg_event_type_is_ratio (cg_figures_get_event_type (figures))
                                ? _ (" · overall %s")
                                : _ (" · 100%% is %s"),
                            total);
  gtk_label_set_text (self->status, status->str);
  gtk_menu_button_set_label (self->grouping_button, _ (groupings[state->grouping]));

  g_signal_handlers_block_by_func (self->search, on_search_changed, self);
  if (!g_str_equal (gtk_editable_get_text (self->search), state->search))
    gtk_editable_set_text (self->search, state->search);
  g_signal_handlers_unblock_by_func (self->search, on_search_changed, self);
}

static void
show_ranking (CgFunctionList *self, CgRanking *ranking)
{
  g_autoptr (CgRanking) old = self->ranking;

  self->ranking = cg_ranking_ref (ranking);
  cg_table_refresh (self->table, (guint) MAX (ranking->rows.length, ranking->waiting.length),
                    ranking->n_functions > 0 ? _ ("No function matches the search.")
                                             : _ ("No function has any cost here."));
  cg_table_set_ready (self->table, (guint) ranking->rows.length);
}

static gpointer
complete (gpointer ranking, GCancellable *cancellable, GError **error)
{
  return cg_ranking_complete (ranking);
}

static void
on_completed (gpointer owner, gpointer ranking, const GError *error)
{
  CgFunctionList *self = owner;
  CgSession *session = cg_pane_find_session (self);

  show_ranking (self, ranking);
  cg_table_set_selected (
      self->table,
      cg_ranking_find (
          ranking, cg_analysis_resolve (self->analysis, cg_session_get_state (session)->selected)));
  if (self->reveals_selection)
    cg_table_reveal (self->table, cg_table_get_selected (self->table));
}

static void
take_ranking (CgFunctionList *self)
{
  static const CgJobKind kind = { complete, on_completed, (GDestroyNotify) cg_ranking_unref,
                                  (GDestroyNotify) cg_ranking_unref };

  cg_job_cancel (&self->completion);
  self->reveals_selection = FALSE;
  show_ranking (self, self->analysis->ranking);
  if (self->ranking->waiting.length > 0)
    cg_job_start (&self->completion, &kind, cg_ranking_ref (self->ranking), self);
}

static void
cg_function_list_update (CgPane *pane, CgSession *session, CgChange change)
{
  CgFunctionList *self = CG_FUNCTION_LIST (pane);
  const CgViewState *state = cg_session_get_state (session);
  g_autoptr (CgAnalysis) previous = NULL;
  const CgRanking *ranking;
  gboolean starts_comparison, ends_search;
  guint row;

  if (!(change & (CG_CHANGE_CONTENT | CG_CHANGE_RANKING | CG_CHANGE_SELECTION)))
    return;
  previous = g_steal_pointer (&self->analysis);
  self->analysis = cg_analysis_ref (cg_session_get_analysis (session));
  g_clear_pointer (&self->notes, cg_note_map_unref);
  self->notes = cg_note_map_ref (cg_session_get_note_map (session));
  if (self->analysis != previous)
    {
      take_ranking (self);
      update_columns (self, state);
      update_controls (self, state);
    }
  else if (change & CG_CHANGE_NOTES)
    show_ranking (self, self->ranking);

  ranking = self->ranking;
  row = cg_ranking_find (ranking, cg_session_get_selected (session));
  if (previous != NULL && g_strcmp0 (previous->state->open_group, state->open_group) != 0
      && !(change & CG_CHANGE_SELECTION))
    {
      const CgId group =
          ranking->open_group != CG_NONE ? ranking->open_group : previous->ranking->open_group;

      row = cg_ranking_find (ranking, group | CG_GROUP_ROW);
      change = CG_CHANGE_SELECTION;
    }
  cg_table_set_selected (self->table, row);
  /* In a new profile or comparison, and after a new sort or search, the top of the list is what
   * matters. */
  if (previous == NULL && state->selected == NULL)
    return;
  starts_comparison = previous != NULL && previous->own == NULL && self->analysis->own != NULL;
  ends_search = previous != NULL && *previous->state->search != '\0' && *state->search == '\0';
  if (!starts_comparison && (ends_search || (change & (CG_CHANGE_SELECTION | CG_CHANGE_FIGURES))))
    {
      self->reveals_selection = row == CG_NONE;
      cg_table_reveal (self->table, row);
    }
  else if (starts_comparison || (change & CG_CHANGE_RANKING))
    cg_table_reveal (self->table, 0);
}

void
cg_function_list_start_search (CgFunctionList *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->search));
  gtk_editable_select_region (self->search, 0, -1);
}

static gboolean
cg_function_list_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (CG_FUNCTION_LIST (widget)->table));
}

static void
cg_function_list_finalize (GObject *object)
{
  CgFunctionList *self = CG_FUNCTION_LIST (object);

  g_clear_pointer (&self->analysis, cg_analysis_unref);
  g_clear_pointer (&self->ranking, cg_ranking_unref);
  g_clear_pointer (&self->notes, cg_note_map_unref);
  G_OBJECT_CLASS (cg_function_list_parent_class)->finalize (object);
}

static void
cg_function_list_class_init (CgFunctionListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = cg_function_list_finalize;
  CG_PANE_CLASS (klass)->update = cg_function_list_update;
  widget_class->grab_focus = cg_function_list_grab_focus;
  g_type_ensure (CG_TYPE_TABLE);
  gtk_widget_class_set_template_from_resource (widget_class, CG_RESOURCE ("function-list.ui"));
  gtk_widget_class_bind_template_child (widget_class, CgFunctionList, search);
  gtk_widget_class_bind_template_child (widget_class, CgFunctionList, grouping_button);
  gtk_widget_class_bind_template_child (widget_class, CgFunctionList, columns_button);
  gtk_widget_class_bind_template_child (widget_class, CgFunctionList, column_choices);
  gtk_widget_class_bind_template_child (widget_class, CgFunctionList, status);
  gtk_widget_class_bind_template_child (widget_class, CgFunctionList, table);
  gtk_widget_class_bind_template_callback (widget_class, on_search_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_search_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_search_stopped);
  gtk_widget_class_bind_template_callback (widget_class, list_column_choices);
}

static void
cg_function_list_init (CgFunctionList *self)
{
  static const CgTableSource source = { fill,       describe, dup_target, activate,
                                        select_row, expand,   sort };

  gtk_widget_init_template (GTK_WIDGET (self));
  cg_pane_own_job (self, &self->completion);
  cg_table_set_source (self->table, &source, self);
  cg_table_add_column (self->table, CG_SORT_INCLUSIVE, CG_NONE, _ ("Inclusive"),
                       CG_COST_COLUMN_WIDTH);
  cg_table_add_column (self->table, CG_SORT_SELF, CG_NONE, _ ("Self"), CG_COST_COLUMN_WIDTH);
  cg_table_add_column (self->table, CG_SORT_CALLS, CG_NONE, _ ("Calls"), CG_NUMBER_COLUMN_WIDTH);
  cg_table_add_column (self->table, CG_SORT_NAME, CG_NONE, _ ("Function"), CG_NAME_COLUMN_WIDTH);
  cg_table_add_column (self->table, CG_SORT_LOCATION, CG_NONE, _ ("Location"),
                       LOCATION_COLUMN_WIDTH);
  cg_table_set_spare_column (self->table, CG_SORT_LOCATION, WIDTH_FOR_LOCATION);
  cg_table_set_spare_column (self->table, CG_SORT_CALLS, WIDTH_FOR_CALLS);
}
