#include "app/panes/cg-call-list.h"

#include "api/cg-call.h"
#include "api/cg-function.h"
#include "api/cg-item-lists.h"
#include "app/cg-job.h"
#include "app/table/cg-item-table.h"

#include <glib/gi18n.h>

/* A request, and then its answer. */
typedef struct
{
  CgCallListKind kind;
  CgAnalysis *analysis;
  CgId node;
  gboolean at_any_distance;
  CgPlaces *places; /* kept from one answer to the next while the figures stay */

  GListModel *items;
} Rows;

struct _CgCallList
{
  CgPane parent_instance;

  CgCallListKind kind;
  CgTable *table;
  CgItemTable *items;
  GtkMenuButton *title; /* over the header of the names */
  Rows *rows;
  CgJob job;
};

G_DEFINE_FINAL_TYPE (CgCallList, cg_call_list, CG_TYPE_PANE)

static void
clear_rows (gpointer data)
{
  Rows *rows = data;

  cg_analysis_unref (rows->analysis);
  g_clear_pointer (&rows->places, cg_places_unref);
  g_clear_object (&rows->items);
}

static void
unref_rows (gpointer rows)
{
  g_atomic_rc_box_release_full (rows, clear_rows);
}

static gpointer
find_rows (gpointer data, GCancellable *cancellable, GError **error)
{
  Rows *rows = data;
  CgFigures *figures = rows->analysis->figures;

  if (rows->node == CG_NONE)
    rows->items = cg_functions_list (figures, &(CgIdVector){ 0 });
  else if (rows->kind == CG_CALL_LIST_MEMBERS)
    rows->items = cg_members_list (figures, rows->node);
  else if (rows->at_any_distance)
    {
      if (rows->places == NULL)
        rows->places = cg_places_new (figures, CG_PLACES_MERGED);
      rows->items =
          cg_reach_list_items (cg_reach_new (rows->places, rows->node, (CgDirection) rows->kind));
    }
  else
    rows->items = cg_calls_list (figures, rows->node, (CgDirection) rows->kind);
  return g_atomic_rc_box_acquire (rows);
}

static void
activate (gpointer owner, guint row)
{
  g_autoptr (CgTarget) target = cg_item_table_dup_node (CG_CALL_LIST (owner)->items, row);

  cg_session_go_to (cg_pane_find_session (owner), target);
}

static void
show_rows (CgCallList *self, CgSession *session)
{
  static const char *const titles[][2] = {
    { N_ ("Callers"), N_ ("All Callers") },
    { N_ ("Callees"), N_ ("All Callees") },
    { N_ ("Members"), NULL },
  };
  const Rows *rows = self->rows;
  const char *title = _ (titles[self->kind][rows->at_any_distance]);
  const gboolean is_estimated = rows->at_any_distance && g_list_model_get_n_items (rows->items) > 0
                                && rows->places->estimated;

  if (self->kind != CG_CALL_LIST_MEMBERS)
    gtk_menu_button_set_label (self->title, title);
  cg_item_table_show (self->items,
                      &(CgItemRows){ .kind = self->kind == CG_CALL_LIST_MEMBERS ? CG_TABLE_MEMBERS
                                             : rows->at_any_distance            ? CG_TABLE_REACH
                                                                                : CG_TABLE_CALLS,
                                     .items = rows->items,
                                     .analysis = cg_session_get_analysis (session),
                                     .figures = rows->analysis->figures,
                                     .notes = cg_session_get_note_map (session),
                                     .name_title = self->kind == CG_CALL_LIST_MEMBERS ? title : "",
                                     .cost_title = is_estimated ? _ ("Estimated Cost") : NULL,
                                     .placeholder = self->kind == CG_CALL_LIST_CALLERS
                                                        ? _ ("Nothing in the profile calls it.")
                                                        : _ ("It makes no calls.") });
}

static guint
find_selected_call (CgCallList *self, CgSession *session)
{
  const CgTarget *selected = cg_session_get_state (session)->selected;
  const CgId call =
      selected != NULL ? cg_target_find_call (selected, self->rows->analysis->graph) : CG_NONE;

  for (guint row = 0; call != CG_NONE && self->kind == CG_CALL_LIST_CALLEES
                      && row < cg_table_count_rows (self->table);
       row++)
    if (cg_item_table_get_entry (self->items, row).call == call)
      return row;
  return CG_NONE;
}

static void
on_rows_found (gpointer owner, gpointer rows, const GError *error)
{
  CgCallList *self = owner;
  CgSession *session = cg_pane_find_session (self);
  guint row;

  /* The list was hidden while the session moved on, and is asked again when it is shown. */
  if (((const Rows *) rows)->analysis->graph != cg_session_get_analysis (session)->graph)
    return;
  g_clear_pointer (&self->rows, unref_rows);
  self->rows = g_atomic_rc_box_acquire (rows);
  show_rows (self, session);
  row = find_selected_call (self, session);
  cg_table_set_selected (self->table, row);
  cg_table_reveal (self->table, row != CG_NONE ? row : 0);
}

static void
cg_call_list_update (CgPane *pane, CgSession *session, CgChange change)
{
  static const CgJobKind kind = { find_rows, on_rows_found, unref_rows, unref_rows };
  CgCallList *self = CG_CALL_LIST (pane);
  CgAnalysis *analysis = cg_session_get_analysis (session);

  if (change & (CG_CHANGE_PROFILE | CG_CHANGE_FIGURES | CG_CHANGE_SELECTION | CG_CHANGE_CALLS))
    {
      Rows *rows = g_atomic_rc_box_new (Rows);

      *rows = (Rows){ .kind = self->kind,
                      .analysis = cg_analysis_ref (analysis),
                      .node = cg_session_get_selected (session),
                      .at_any_distance = self->kind != CG_CALL_LIST_MEMBERS
                                         && cg_session_get_state (session)->all_calls };
      if (self->rows != NULL && self->rows->analysis->figures == analysis->figures
          && self->rows->places != NULL)
        rows->places = cg_places_ref (self->rows->places);
      cg_job_start (&self->job, &kind, rows, self);
    }
  else if (change & CG_CHANGE_NOTES)
    cg_item_table_restyle (self->items, analysis, cg_session_get_note_map (session));
}

void
cg_call_list_set_kind (CgCallList *self, CgCallListKind kind)
{
  self->kind = kind;
  gtk_widget_set_visible (GTK_WIDGET (self->title), kind != CG_CALL_LIST_MEMBERS);
}

static void
cg_call_list_dispose (GObject *object)
{
  CgCallList *self = CG_CALL_LIST (object);

  g_clear_pointer (&self->rows, unref_rows);
  G_OBJECT_CLASS (cg_call_list_parent_class)->dispose (object);
}

static void
cg_call_list_class_init (CgCallListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cg_call_list_dispose;
  CG_PANE_CLASS (klass)->update = cg_call_list_update;
  g_type_ensure (CG_TYPE_TABLE);
  gtk_widget_class_set_template_from_resource (widget_class, CG_RESOURCE ("call-list.ui"));
  gtk_widget_class_bind_template_child (widget_class, CgCallList, table);
  gtk_widget_class_bind_template_child (widget_class, CgCallList, title);
}

static void
cg_call_list_init (CgCallList *self)
{
  static const CgItemActions actions = { .activate = activate };

  gtk_widget_init_template (GTK_WIDGET (self));
  self->items = cg_item_table_new (self->table, &actions, self);
  cg_pane_own_job (self, &self->job);
}
