#include "app/table/cg-item-table.h"

#include "analysis/ownership/cg-ownership.h"
#include "present/cg-entry-text.h"
#include "render/cg-palette.h"

#include <glib/gi18n.h>

/* A column's id is its place in cg_columns, plus this for each further event up to its own. */
#define IDS_PER_EVENT 1000

/* Widths in pixels */
#define NAME_WIDTH 110
#define GOOD_NAME_WIDTH 165
#define GOOD_TREE_WIDTH 340
#define TEXT_WIDTH 140
#define SHARE_WIDTH 62
#define CHANGE_WIDTH 84
#define MEAN_WIDTH 104
#define TITLE_CHAR_WIDTH 6.5
#define TITLE_PADDING 14
#define ARROW_WIDTH 16

struct _CgItemTable
{
  CgTable *table;
  const CgItemActions *actions;
  gpointer owner;
  CgTableSource source;

  GListModel *items;
  CgAnalysis *analysis;
  CgOwnership *ownership;
  CgNoteMap *notes;
  CgIdVector ids; /* of the columns, in order */
};

static const CgColumn *
get_column (guint id)
{
  return &cg_columns[id % IDS_PER_EVENT];
}

/* NULL for a column of the main event. */
static CgFigures *
get_further_figures (const CgItemTable *self, guint id)
{
  return id >= IDS_PER_EVENT ? self->analysis->columns->pdata[id / IDS_PER_EVENT - 1] : NULL;
}

static const char *
get_further_event (const CgItemTable *self, guint id)
{
  const CgFigures *figures = get_further_figures (self, id);

  return figures != NULL ? cg_event_type_get_name (cg_figures_get_event_type (figures)) : NULL;
}

CgEntry
cg_item_table_get_entry (CgItemTable *self, guint row)
{
  g_autoptr (CgItem) item = g_list_model_get_item (self->items, row);

  return *cg_item_get_entry (item);
}

CgTarget *
cg_item_table_dup_node (CgItemTable *self, guint row)
{
  const CgEntry entry = cg_item_table_get_entry (self, row);

  return entry.row.node != CG_NONE ? cg_target_new_for_node (entry.figures->graph, entry.row.node)
                                   : NULL;
}

CgNoteMap *
cg_item_table_get_notes (CgItemTable *self)
{
  return self->notes;
}

static const GPtrArray *
get_notes (const CgItemTable *self, guint row, const CgEntry *entry)
{
  const GPtrArray *on_call =
      entry->call != CG_NONE ? cg_note_map_get_for_call (self->notes, entry->call) : NULL;

  if (self->actions->get_notes != NULL)
    return self->actions->get_notes (self->owner, row);
  return on_call != NULL || entry->row.node == CG_NONE
             ? on_call
             : cg_note_map_get_for_node (self->notes, entry->row.node);
}

static gboolean
is_quiet (const CgItemTable *self, const CgEntry *entry)
{
  if (entry->kind == CG_ENTRY_GROUP)
    return entry->grouping == CG_GROUP_NONE;
  return cg_entry_has_function (entry)
         && cg_ownership_is_plumbing (self->ownership, entry->row.node);
}

static void
finish_name (const CgItemTable *self, guint row, const CgEntry *entry, CgCellContent *content)
{
  const guint cycle = entry->kind != CG_ENTRY_BRANCH ? cg_entry_get_cycle_number (entry) : 0;

  if (entry->row.node == CG_NONE)
    {
      content->style = CG_CELL_TEXT;
      content->is_bold = !content->is_faint;
    }
  if (entry->kind == CG_ENTRY_GROUP)
    content->value = cg_entry_dup_location (entry);
  else if (cycle > 0)
    content->value = g_strdup_printf (_ ("cycle %u"), cycle);
  content->notes = get_notes (self, row, entry);
  if (self->actions->adorn != NULL)
    self->actions->adorn (self->owner, row, content);
}

static void
fill (gpointer data, guint row, guint id, CgCellContent *content)
{
  const CgItemTable *self = data;
  const CgColumn *column = get_column (id);
  CgFigures *further = get_further_figures (self, id);
  g_autoptr (CgItem) item = g_list_model_get_item (self->items, row);
  CgEntry entry = *cg_item_get_entry (item);
  CgColumnValue value;

  /* A group has only a self cost of the main event, and says beside its name how large it is. */
  if (entry.kind == CG_ENTRY_GROUP && (further != NULL || column->format == CG_FORMAT_TEXT))
    return;
  if (further != NULL)
    entry = cg_entry_for_function (further, entry.row.node);
  value = further != NULL ? cg_column_get_value (column, &entry) : cg_item_read (item, column);
  cg_cell_content_take_column (content, column->format,
                               cg_column_format_value (column, &entry, value));
  content->is_faint |= is_quiet (self, &entry);
  content->hue = column->format != CG_FORMAT_CHANGE
                     ? cg_palette_get_hue (self->analysis, entry.row.node)
                 : value.number > 0 ? CG_HUE_MORE
                                    : CG_HUE_LESS;
  if (column->format == CG_FORMAT_NAME)
    finish_name (self, row, &entry, content);
}

static char *
describe (gpointer self, guint row)
{
  const CgEntry entry = cg_item_table_get_entry (self, row);
  char *text = cg_entry_describe (&entry);

  return text != NULL ? cg_notes_extend_description (get_notes (self, row, &entry), text) : NULL;
}

static CgTarget *
dup_target (gpointer self, guint row)
{
  const CgEntry entry = cg_item_table_get_entry (self, row);

  return cg_entry_dup_target (&entry);
}

static void
activate (gpointer data, guint row)
{
  const CgItemTable *self = data;

  self->actions->activate (self->owner, row);
}

static void
select_row (gpointer data, guint row)
{
  const CgItemTable *self = data;

  self->actions->select (self->owner, row);
}

static void
expand (gpointer data, guint row, gboolean open)
{
  const CgItemTable *self = data;

  self->actions->expand (self->owner, row, open);
}

static void
sort (gpointer data, guint id)
{
  const CgItemTable *self = data;

  self->actions->sort (self->owner, get_column (id), get_further_event (self, id));
}

static const char *
explain (gpointer self, guint id)
{
  return get_column (id)->tooltip != NULL ? _ (get_column (id)->tooltip) : NULL;
}

static char *
dup_title (const CgItemTable *self, const CgItemRows *rows, guint id)
{
  const CgColumn *column = get_column (id);
  const char *event = get_further_event (self, id);
  const char *given = column->format == CG_FORMAT_NAME   ? rows->name_title
                      : column->format == CG_FORMAT_COST ? rows->cost_title
                                                         : NULL;

  if (event != NULL)
    /* Translators: a column's title; %s is an event such as "Ir" */
    return g_strdup_printf (
        column->sort.alone == CG_SORT_INCLUSIVE ? _ ("%s Incl.") : _ ("%s Self"), event);
  return g_strdup (given != NULL ? given : _ (column->title));
}

static void
list_ids (const CgItemTable *self, const CgItemRows *rows, CgIdVector *ids)
{
  const guint n_further = rows->kind == CG_TABLE_FUNCTIONS && self->analysis->own == NULL
                              ? self->analysis->columns->len
                              : 0;

  for (guint event = 0; event <= n_further; event++)
    {
      const CgFigures *figures = event > 0 ? get_further_figures (self, event * IDS_PER_EVENT)
                                 : rows->figures != NULL ? rows->figures
                                                         : self->analysis->figures;
      g_autoptr (GPtrArray) columns = cg_columns_list (rows->kind, figures);

      for (guint i = 0; i < columns->len; i++)
        {
          const CgColumn *column = columns->pdata[i];

          if (event == 0 || column->format == CG_FORMAT_COST)
            cg_vector_push (ids, event * IDS_PER_EVENT + (guint) (column - cg_columns));
        }
    }
}

static gboolean
has_id (const CgIdVector *ids, CgId id)
{
  for (gsize i = 0; i < ids->length; i++)
    if (ids->items[i] == id)
      return TRUE;
  return FALSE;
}

/* A narrow cost has only its share. */
static void
measure_column (const CgItemTable *self, guint id, const char *title, CgColumnFit *fit)
{
  const CgColumn *column = get_column (id);
  const int for_title = (int) (TITLE_CHAR_WIDTH * (double) g_utf8_strlen (title, -1))
                        + TITLE_PADDING + (self->actions->sort != NULL ? ARROW_WIDTH : 0);

  fit->narrow_width = column->format == CG_FORMAT_NAME     ? NAME_WIDTH
                      : column->format == CG_FORMAT_TEXT   ? TEXT_WIDTH
                      : column->format == CG_FORMAT_CHANGE ? MAX (CHANGE_WIDTH, for_title)
                      : column->format == CG_FORMAT_SIDE && self->analysis != NULL
                              && cg_figures_have_runs (self->analysis->figures)
                          ? MEAN_WIDTH
                      : column->is_bound != NULL ? MAX (SHARE_WIDTH + TITLE_PADDING, for_title)
                                                 : MAX (SHARE_WIDTH, for_title);
  fit->width =
      column->format == CG_FORMAT_COST ? MAX (CG_COST_COLUMN_WIDTH, for_title) : fit->narrow_width;
}

/* The name gets its room first. As the table widens, the first spare column comes, then the amounts
 * beside the shares, and then the other spare columns. */
static void
share_room (const CgItemTable *self, CgTableKind kind)
{
  int room = (kind == CG_TABLE_TREE ? GOOD_TREE_WIDTH : GOOD_NAME_WIDTH) - NAME_WIDTH;
  int for_amounts = 0;
  guint n_left = (guint) self->ids.length;

  for (guint spare = 0; n_left > 0 || spare < 2; spare++)
    {
      for (gsize i = 0; i < self->ids.length; i++)
        if (get_column (self->ids.items[i])->spare == spare)
          {
            CgColumnFit *fit =
                cg_column_get_fit (cg_table_get_column (self->table, self->ids.items[i]));

            room += fit->narrow_width;
            for_amounts += fit->width - fit->narrow_width;
            fit->room_to_show = spare > 0 ? room : 0;
            n_left--;
          }
      room += spare == 1 ? for_amounts + for_amounts / 2 : 0;
      for (gsize i = 0; spare == 1 && i < self->ids.length; i++)
        cg_column_get_fit (cg_table_get_column (self->table, self->ids.items[i]))->room_to_widen =
            room;
    }
}

static void
show_columns (CgItemTable *self, const CgItemRows *rows)
{
  g_auto (CgIdVector) old = self->ids;

  self->ids = (CgIdVector){ 0 };
  list_ids (self, rows, &self->ids);
  for (gsize i = 0; i < old.length; i++)
    if (!has_id (&self->ids, old.items[i]))
      cg_table_remove_column (self->table, old.items[i]);
  for (guint i = 0; i < self->ids.length; i++)
    {
      const guint id = self->ids.items[i];
      g_autofree char *title = dup_title (self, rows, id);
      GtkColumnViewColumn *column;

      if (!has_id (&old, id))
        cg_table_add_column (self->table, id, i, title,
                             get_column (id)->format == CG_FORMAT_NAME ? -NAME_WIDTH : SHARE_WIDTH);
      column = cg_table_get_column (self->table, id);
      gtk_column_view_column_set_title (column, title);
      measure_column (self, id, title, cg_column_get_fit (column));
    }
  share_room (self, rows->kind);
  cg_table_fit_columns (self->table);
}

static void
take_style (CgItemTable *self, CgAnalysis *analysis, CgNoteMap *notes)
{
  g_autoptr (CgAnalysis) old_analysis = self->analysis;
  g_autoptr (CgOwnership) old_ownership = self->ownership;
  g_autoptr (CgNoteMap) old_notes = self->notes;

  self->analysis = cg_analysis_ref (analysis);
  self->ownership = cg_analysis_dup_ownership (analysis);
  self->notes = cg_note_map_ref (notes);
}

void
cg_item_table_show (CgItemTable *self, const CgItemRows *rows)
{
  const guint n_items = g_list_model_get_n_items (rows->items);

  g_set_object (&self->items, rows->items);
  take_style (self, rows->analysis, rows->notes);
  show_columns (self, rows);
  cg_table_refresh (self->table, n_items + rows->n_coming, rows->placeholder);
  cg_table_set_ready (self->table, n_items);
}

void
cg_item_table_restyle (CgItemTable *self, CgAnalysis *analysis, CgNoteMap *notes)
{
  if (self->analysis == NULL || self->analysis->graph != analysis->graph)
    return;
  take_style (self, analysis, notes);
  cg_table_redraw (self->table);
}

void
cg_item_table_show_sorting (CgItemTable *self, const CgViewState *state)
{
  const gboolean is_compared = self->analysis->own != NULL;
  guint sorted = CG_NONE;

  for (gsize i = 0; i < self->ids.length; i++)
    {
      const guint id = self->ids.items[i];
      const CgColumnSort *key = &get_column (id)->sort;
      const char *event = get_further_event (self, id);

      if (key->is_possible
          && (is_compared ? key->compared == state->compare.sort : key->alone == state->sort)
          && (event != NULL ? g_strcmp0 (event, state->sort_event) == 0 : sorted == CG_NONE))
        sorted = id;
    }
  cg_table_show_sorting (self->table, sorted,
                         sorted != CG_NONE
                                 && cg_column_is_prose (get_column (sorted)) != state->sort_reversed
                             ? GTK_SORT_ASCENDING
                             : GTK_SORT_DESCENDING);
}

static void
free_item_table (gpointer data)
{
  g_autofree CgItemTable *self = data;

  g_clear_object (&self->items);
  g_clear_pointer (&self->analysis, cg_analysis_unref);
  g_clear_pointer (&self->ownership, cg_ownership_unref);
  g_clear_pointer (&self->notes, cg_note_map_unref);
  cg_vector_clear (&self->ids);
}

CgItemTable *
cg_item_table_new (CgTable *table, const CgItemActions *actions, gpointer owner)
{
  CgItemTable *self = g_new (CgItemTable, 1);

  *self = (CgItemTable){
    table, actions, owner,
    .source = { fill, describe, dup_target, activate, actions->select != NULL ? select_row : NULL,
                actions->expand != NULL ? expand : NULL, actions->sort != NULL ? sort : NULL }
  };
  cg_table_set_source (table, &self->source, self);
  cg_table_set_explainer (table, explain);
  g_object_set_data_full (G_OBJECT (table), "item-table", self, free_item_table);
  return self;
}
