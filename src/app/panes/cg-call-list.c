#include "app/panes/cg-call-list.h"

#include "analysis/graph/cg-neighbours.h"
#include "analysis/trees/cg-reach.h"
#include "api/cg-call.h"
#include "app/cg-job.h"
#include "app/table/cg-pair-columns.h"
#include "app/table/cg-table.h"
#include "present/cg-numbers.h"

#include <glib/gi18n.h>

#define WIDTH_FOR_EACH 380
#define WIDTH_FOR_COUNT 312

enum
{
  COLUMN_COST,
  COLUMN_COUNT,
  COLUMN_EACH,
  COLUMN_NAME,
};

/* A request, and then its answer. */
typedef struct
{
  CgCallListKind kind;
  CgFigures *figures;
  CgId node;
  gboolean at_any_distance;
  CgPlaces *places; /* kept from one answer to the next while the figures stay */

  CgIdVector ids; /* calls, or a cycle's members */
  CgReach *reach; /* instead of those, at any distance */
} Rows;

struct _CgCallList
{
  CgPane parent_instance;

  CgCallListKind kind;
  CgTable *table;
  Rows *rows;
  CgNoteMap *notes;
  CgJob job;
};

G_DEFINE_FINAL_TYPE (CgCallList, cg_call_list, CG_TYPE_PANE)

static void
clear_rows (gpointer data)
{
  Rows *rows = data;

  cg_figures_unref (rows->figures);
  g_clear_pointer (&rows->places, cg_places_unref);
  g_clear_pointer (&rows->reach, cg_reach_free);
  cg_vector_clear (&rows->ids);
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

  if (rows->node == CG_NONE)
    return g_atomic_rc_box_acquire (rows);
  if (rows->kind == CG_CALL_LIST_MEMBERS)
    {
      CgId n_members;
      const CgId *members =
          cg_call_graph_get_members (rows->figures->graph, &rows->node, &n_members);

      memcpy (cg_vector_extend (&rows->ids, n_members), members, n_members * sizeof *members);
    }
  else if (rows->at_any_distance)
    {
      if (rows->places == NULL)
        rows->places = cg_places_new (rows->figures, CG_PLACES_MERGED);
      rows->reach = cg_reach_new (rows->places, rows->node, (CgDirection) rows->kind);
    }
  else
    cg_neighbours_list (rows->figures, rows->node, (CgDirection) rows->kind, &rows->ids);
  return g_atomic_rc_box_acquire (rows);
}

/* Returns NULL where rows are functions. */
static CgCall *
dup_call (const Rows *rows, guint row)
{
  return rows->reach == NULL && rows->kind != CG_CALL_LIST_MEMBERS
             ? cg_call_new (rows->figures, rows->ids.items[row])
             : NULL;
}

static CgFunction *
dup_function (const Rows *rows, guint row)
{
  g_autoptr (CgCall) call = dup_call (rows, row);

  if (call != NULL)
    return cg_call_dup_end (call, (CgDirection) rows->kind);
  return cg_function_new (rows->figures,
                          (rows->reach != NULL ? &rows->reach->functions : &rows->ids)->items[row]);
}

static const GPtrArray *
get_notes (const CgCallList *self, CgCall *call, CgFunction *function)
{
  const GPtrArray *notes =
      call != NULL ? cg_note_map_get_for_call (self->notes, cg_call_get_id (call)) : NULL;

  return notes != NULL ? notes
                       : cg_note_map_get_for_node (self->notes, cg_function_get_node (function));
}

static void
fill (gpointer owner, guint row, guint column, CgCellContent *content)
{
  const CgCallList *self = owner;
  const Rows *rows = self->rows;
  g_autoptr (CgCall) call = dup_call (rows, row);
  g_autoptr (CgFunction) function = dup_function (rows, row);
  const CgId node = cg_function_get_node (function);
  const CgCost cost = call != NULL          ? cg_call_get_cost (call)
                      : rows->reach != NULL ? rows->reach->costs[node]
                                            : cg_function_get_self_cost (function);
  const CgCost count = call != NULL          ? cg_call_get_count (call)
                       : rows->reach != NULL ? rows->reach->distances[node]
                                             : cg_function_get_calls (function);
  const gboolean has_own_cost =
      call == NULL
      || !(cg_call_repeats_cost (call) || (cost == CG_COST_UNKNOWN && cg_call_is_recursive (call)));

  if (column == COLUMN_NAME)
    {
      cg_cell_content_set_function (content, function);
      content->notes = get_notes (self, call, function);
    }
  else if (column >= CG_PAIR_COLUMNS)
    cg_pair_columns_fill (content, column, rows->figures, node,
                          call != NULL
                              ? cg_figures_get_call_pair (rows->figures, cg_call_get_id (call))
                          : rows->reach != NULL ? (CgPair){ rows->reach->costs_before[node], cost }
                                                : cg_figures_get_pair (rows->figures, node, FALSE),
                          TRUE);
  else if (column == COLUMN_COUNT)
    cg_cell_content_set_count (content, count);
  else if (column == COLUMN_COST && has_own_cost)
    cg_cell_content_set_cost (content, rows->figures, node, cost, FALSE);
  else
    {
      content->style = CG_CELL_NUMBER;
      content->is_faint = !has_own_cost;
      if (has_own_cost)
        content->value =
            cg_text_for_cost_per_call (cg_figures_get_event_type (rows->figures), cost, count);
      else if (column == COLUMN_COST)
        content->value = g_strdup (_ ("recursive"));
    }
}

static char *
describe (gpointer owner, guint row)
{
  const CgCallList *self = owner;
  g_autoptr (CgCall) call = dup_call (self->rows, row);
  g_autoptr (CgFunction) function = dup_function (self->rows, row);

  return cg_notes_extend_description (get_notes (self, call, function),
                                      call != NULL ? cg_call_describe (call)
                                                   : cg_function_describe (function));
}

static CgTarget *
dup_function_target (const Rows *rows, guint row)
{
  g_autoptr (CgFunction) function = dup_function (rows, row);

  return cg_target_new_for_node (rows->figures->graph, cg_function_get_node (function));
}

static CgTarget *
dup_target (gpointer owner, guint row)
{
  const Rows *rows = CG_CALL_LIST (owner)->rows;
  g_autoptr (CgCall) call = dup_call (rows, row);

  return call != NULL ? cg_target_new_for_call (rows->figures->graph, cg_call_get_id (call))
                      : dup_function_target (rows, row);
}

static void
activate (gpointer owner, guint row)
{
  g_autoptr (CgTarget) target = dup_function_target (CG_CALL_LIST (owner)->rows, row);

  cg_session_go_to (cg_pane_find_session (owner), target);
}

static void
show_column (CgCallList *self, guint id, const char *title, gboolean is_visible)
{
  gtk_column_view_column_set_title (cg_table_get_column (self->table, id), title);
  cg_table_set_column_visible (self->table, id, is_visible);
}

static void
show_rows (CgCallList *self)
{
  static const char *const titles[][2] = {
    { N_ ("Callers"), N_ ("All Callers") },
    { N_ ("Callees"), N_ ("All Callees") },
    { N_ ("Members"), NULL },
  };
  const Rows *rows = self->rows;
  const CgReach *reach = rows->reach;
  const gboolean is_compared = rows->figures->comparison != NULL;
  const gboolean has_counts =
      !is_compared && cg_profile_has_call_counts (rows->figures->graph->profile);
  const gboolean is_members = self->kind == CG_CALL_LIST_MEMBERS;

  show_column (self, COLUMN_NAME, _ (titles[self->kind][reach != NULL]), TRUE);
  show_column (self, COLUMN_COST,
               is_members                          ? _ ("Self")
               : reach != NULL && reach->estimated ? _ ("Estimated Cost")
                                                   : _ ("Cost"),
               !is_compared);
  cg_pair_columns_show (self->table, 1, is_compared);
  show_column (self, COLUMN_COUNT, reach != NULL ? _ ("Distance") : _ ("Calls"),
               has_counts || (reach != NULL && !is_compared));
  cg_table_set_spare_column (self->table, COLUMN_EACH,
                             has_counts && reach == NULL && !is_members ? WIDTH_FOR_EACH
                                                                        : G_MAXINT);
  cg_table_refresh (self->table,
                    (guint) (reach != NULL ? reach->functions.length : rows->ids.length),
                    self->kind == CG_CALL_LIST_CALLERS ? _ ("Nothing in the profile calls it.")
                                                       : _ ("It makes no calls."));
}

static void
take_notes (CgCallList *self, CgSession *session)
{
  g_clear_pointer (&self->notes, cg_note_map_unref);
  self->notes = cg_note_map_ref (cg_session_get_note_map (session));
}

static void
on_rows_found (gpointer owner, gpointer rows, const GError *error)
{
  CgCallList *self = owner;
  CgSession *session = cg_pane_find_session (self);
  const CgTarget *selected = cg_session_get_state (session)->selected;
  const CgCallGraph *graph = ((const Rows *) rows)->figures->graph;
  const CgId call = selected != NULL ? cg_target_find_call (selected, graph) : CG_NONE;
  guint row = CG_NONE;

  /* The list was hidden while the session moved on, and is asked again when it is shown. */
  if (graph != cg_session_get_analysis (session)->graph)
    return;
  g_clear_pointer (&self->rows, unref_rows);
  self->rows = g_atomic_rc_box_acquire (rows);
  take_notes (self, session);
  show_rows (self);
  for (guint i = 0;
       call != CG_NONE && self->kind == CG_CALL_LIST_CALLEES && i < self->rows->ids.length; i++)
    if (self->rows->ids.items[i] == call)
      row = i;
  cg_table_set_selected (self->table, row);
  cg_table_reveal (self->table, row != CG_NONE ? row : 0);
}

static void
cg_call_list_update (CgPane *pane, CgSession *session, CgChange change)
{
  static const CgJobKind kind = { find_rows, on_rows_found, unref_rows, unref_rows };
  CgCallList *self = CG_CALL_LIST (pane);
  CgFigures *figures = cg_session_get_analysis (session)->figures;

  if (change & (CG_CHANGE_PROFILE | CG_CHANGE_FIGURES | CG_CHANGE_SELECTION | CG_CHANGE_CALLS))
    {
      Rows *rows = g_atomic_rc_box_new (Rows);

      *rows = (Rows){ .kind = self->kind,
                      .figures = cg_figures_ref (figures),
                      .node = cg_session_get_selected (session),
                      .at_any_distance = cg_session_get_state (session)->all_calls };
      if (self->rows != NULL && self->rows->figures == figures && self->rows->places != NULL)
        rows->places = cg_places_ref (self->rows->places);
      cg_job_start (&self->job, &kind, rows, self);
    }
  else if ((change & CG_CHANGE_NOTES) && self->rows != NULL && !cg_job_is_running (&self->job))
    {
      take_notes (self, session);
      show_rows (self);
    }
}

void
cg_call_list_set_kind (CgCallList *self, CgCallListKind kind)
{
  self->kind = kind;
}

static void
cg_call_list_dispose (GObject *object)
{
  CgCallList *self = CG_CALL_LIST (object);

  g_clear_pointer (&self->rows, unref_rows);
  g_clear_pointer (&self->notes, cg_note_map_unref);
  G_OBJECT_CLASS (cg_call_list_parent_class)->dispose (object);
}

static void
cg_call_list_class_init (CgCallListClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = cg_call_list_dispose;
  CG_PANE_CLASS (klass)->update = cg_call_list_update;
}

static void
cg_call_list_init (CgCallList *self)
{
  static const CgTableSource source = {
    .fill = fill, .describe = describe, .dup_target = dup_target, .activate = activate
  };

  self->table = g_object_new (CG_TYPE_TABLE, "vexpand", TRUE, NULL);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->table));
  cg_table_set_source (self->table, &source, self);
  cg_table_add_column (self->table, COLUMN_NAME, CG_NONE, "", CG_NAME_COLUMN_WIDTH);
  cg_table_add_column (self->table, COLUMN_COST, CG_NONE, "", CG_COST_COLUMN_WIDTH);
  cg_table_add_column (self->table, COLUMN_COUNT, CG_NONE, "", CG_NUMBER_COLUMN_WIDTH);
  cg_table_add_column (self->table, COLUMN_EACH, CG_NONE, _ ("Per Call"), CG_NUMBER_COLUMN_WIDTH);
  cg_table_set_spare_column (self->table, COLUMN_COUNT, WIDTH_FOR_COUNT);
  cg_pane_own_job (self, &self->job);
}
