#include "app/panes/cg-function-list.h"

#include "analysis/ranking/cg-start-up.h"
#include "api/cg-item-lists.h"
#include "app/cg-job.h"
#include "app/table/cg-item-table.h"
#include "present/cg-numbers.h"

#include <glib/gi18n.h>

struct _CgFunctionList
{
  CgPane parent_instance;

  GtkEditable *search;
  GtkMenuButton *grouping_button;
  GtkMenuButton *columns_button;
  GtkBox *column_choices;
  GtkLabel *status;
  CgTable *table;
  CgItemTable *items;

  CgAnalysis *analysis;
  CgRanking *ranking; /* that of the analysis, or its completion, with the start-up folded */
  CgJob completion;
  gboolean reveals_selection; /* once it is complete */
};

G_DEFINE_FINAL_TYPE (CgFunctionList, cg_function_list, CG_TYPE_PANE)

/* Returns CG_NONE for the row of a function. */
static CgId
get_group (CgFunctionList *self, guint row)
{
  const CgId node = self->ranking->rows.items[row];

  return node & CG_GROUP_ROW ? node & ~CG_GROUP_ROW : CG_NONE;
}

static void
adorn (gpointer owner, guint row, CgCellContent *name)
{
  CgFunctionList *self = owner;
  const CgId group = get_group (self, row);

  if (group != CG_NONE)
    name->expander = group == self->ranking->open_group ? CG_EXPANDER_OPEN : CG_EXPANDER_CLOSED;
  else
    name->indent =
        self->ranking->grouping != CG_GROUP_NONE || cg_start_up_has_row (self->ranking, row);
}

static void
select_row (gpointer owner, guint row)
{
  g_autoptr (CgTarget) target = cg_item_table_dup_node (CG_FUNCTION_LIST (owner)->items, row);

  if (target != NULL)
    cg_session_go_to (cg_pane_find_session (owner), target);
}

static void
expand (gpointer owner, guint row, gboolean open)
{
  CgFunctionList *self = owner;
  const CgId group = get_group (self, row);
  CgViewState *state;

  if (group == CG_NONE)
    return;
  state = cg_session_edit (cg_pane_find_session (self));
  g_free (state->open_group);
  state->open_group =
      open ? cg_ranking_dup_group_name (self->analysis->graph, self->ranking->grouping,
                                        self->ranking->groups.items[group].first_node)
           : NULL;
  cg_session_commit (cg_pane_find_session (self), state);
}

static void
activate (gpointer owner, guint row)
{
  CgFunctionList *self = owner;
  const CgId group = get_group (self, row);

  if (group != CG_NONE)
    expand (self, row, group != self->ranking->open_group);
  else
    select_row (self, row);
}

/* A second click on a header reverses the order. */
static void
sort (gpointer owner, const CgColumn *column, const char *event)
{
  CgViewState *state = cg_session_edit (cg_pane_find_session (owner));
  gboolean is_same;

  if (CG_FUNCTION_LIST (owner)->analysis->own != NULL)
    {
      is_same = column->sort.compared == state->compare.sort;
      state->compare.sort = column->sort.compared;
    }
  else
    {
      is_same = column->sort.alone == state->sort && g_strcmp0 (event, state->sort_event) == 0;
      state->sort = column->sort.alone;
      cg_set_string (&state->sort_event, event);
    }
  state->sort_reversed = is_same && !state->sort_reversed;
  cg_session_commit (cg_pane_find_session (owner), state);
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
      g_autofree char *title = cg_text_for_named_event (event);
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
update_controls (CgFunctionList *self, const CgViewState *state)
{
  static const char *const groupings[] = { N_ ("Ungrouped"), N_ ("By Object"), N_ ("By File"),
                                           N_ ("By Class"), N_ ("By Cycle") };
  const CgRanking *ranking = self->ranking;
  const CgFigures *figures = self->analysis->figures;
  g_autofree char *total = cg_text_for_cost (cg_figures_get_event_type (figures), figures->total);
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
  gtk_widget_set_visible (GTK_WIDGET (self->columns_button),
                          figures->comparison == NULL
                              && cg_profile_count_events (self->analysis->profile) > 1);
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
  g_autoptr (GListModel) items = NULL;

  self->ranking = cg_start_up_fold (ranking, self->analysis->state);
  items = cg_ranking_list_items (self->ranking);
  cg_item_table_show (self->items,
                      &(CgItemRows){ .kind = CG_TABLE_FUNCTIONS,
                                     .items = items,
                                     .n_coming = ranking->n_coming,
                                     .analysis = self->analysis,
                                     .notes = cg_session_get_note_map (cg_pane_find_session (self)),
                                     .placeholder = ranking->n_functions > 0
                                                        ? _ ("No function matches the search.")
                                                        : _ ("No function has any cost here.") });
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

  /* The list was hidden while the session moved on, and is filled again when it is shown. */
  if (self->analysis->graph != cg_session_get_analysis (session)->graph)
    return;
  show_ranking (self, ranking);
  cg_table_set_selected (
      self->table, cg_ranking_find (self->ranking,
                                    cg_analysis_resolve (
                                        self->analysis, cg_session_get_state (session)->selected)));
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
  if (self->analysis->ranking->n_coming > 0)
    cg_job_start (&self->completion, &kind, cg_ranking_ref (self->analysis->ranking), self);
}

static void
cg_function_list_update (CgPane *pane, CgSession *session, CgChange change)
{
  CgFunctionList *self = CG_FUNCTION_LIST (pane);
  const CgViewState *state = cg_session_get_state (session);
  g_autoptr (CgAnalysis) previous = NULL;
  CgId was_open;
  const CgRanking *ranking;
  gboolean starts_comparison, ends_search;
  guint row;

  if (!(change & (CG_CHANGE_CONTENT | CG_CHANGE_RANKING | CG_CHANGE_SELECTION)))
    return;
  previous = g_steal_pointer (&self->analysis);
  was_open = previous != NULL ? self->ranking->open_group : CG_NONE;
  self->analysis = cg_analysis_ref (cg_session_get_analysis (session));
  if (previous == NULL || self->analysis != previous)
    {
      take_ranking (self);
      cg_item_table_show_sorting (self->items, state);
      update_controls (self, state);
    }
  else if (change & CG_CHANGE_NOTES)
    cg_item_table_restyle (self->items, self->analysis, cg_session_get_note_map (session));

  ranking = self->ranking;
  row = cg_ranking_find (ranking, cg_session_get_selected (session));
  if (previous != NULL && g_strcmp0 (previous->state->open_group, state->open_group) != 0
      && !(change & CG_CHANGE_SELECTION))
    {
      const CgId group = ranking->open_group != CG_NONE ? ranking->open_group : was_open;

      row = cg_ranking_find (ranking, group | CG_GROUP_ROW);
      change = CG_CHANGE_SELECTION;
    }
  cg_table_set_selected (self->table, row);
  /* In a new profile or comparison, and after a new sort or search, the top of the list is what
   * matters. */
  if (previous == NULL && (state->selected == NULL || self->analysis->own != NULL))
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
  static const CgItemActions actions = { activate, select_row, expand, sort, adorn, NULL };

  gtk_widget_init_template (GTK_WIDGET (self));
  cg_pane_own_job (self, &self->completion);
  self->items = cg_item_table_new (self->table, &actions, self);
}
