#include "app/code/cg-code-page.h"

#include "app/cg-target-menu.h"
#include "app/code/cg-code-request.h"
#include "app/code/cg-remark-bar.h"
#include "app/table/cg-table.h"
#include "present/cg-comparison-text.h"
#include "present/cg-entry-text.h"
#include "render/cg-palette.h"
#include "render/cg-theme.h"
#include "render/code/cg-compared-code.h"
#include "state/cg-note-map.h"

#include <glib/gi18n.h>

#define ADDRESS_COLUMN_WIDTH 76
#define ARROWS_COLUMN_WIDTH 56

enum
{
  COLUMN_COST,
  COLUMN_ADDRESS,
  COLUMN_ARROWS,
  COLUMN_TEXT,
  COLUMN_BEFORE,
  COLUMN_AFTER,
};

struct _CgCodePage
{
  CgPane parent_instance;

  CgRemarkBar *remark;
  CgTable *table;
  CgCodeListing *listing;
  gboolean is_compared; /* it has the columns of both sides */
  GPtrArray *notes;     /* of the cell that is being filled */
  CgJob job;
};

G_DEFINE_FINAL_TYPE (CgCodePage, cg_code_page, CG_TYPE_PANE)

static CgTarget *
dup_target (gpointer owner, guint position)
{
  const CgCodeListing *listing = CG_CODE_PAGE (owner)->listing;
  const CgCodeRow *row = &listing->rows.items[position];

  if (row->callee == CG_NONE && row->position.file != CG_NONE && row->position.line > 0)
    return cg_site_cost_dup_target (
        &(CgSiteCost){ .function = listing->function, .position = row->position },
        listing->figures->graph->symbols);
  return cg_target_new_for_node (listing->figures->graph,
                                 row->callee != CG_NONE ? row->callee : listing->function);
}

static const GPtrArray *
find_notes (CgCodePage *self, guint position)
{
  g_autoptr (CgTarget) target = self->listing->rows.items[position].kind != CG_CODE_INSTRUCTION
                                    ? dup_target (self, position)
                                    : NULL;

  return cg_pane_find_notes (self, target, self->notes);
}

static void
fill_text (CgCodePage *self, guint position, CgCellContent *content)
{
  const CgCodeRow *row = &self->listing->rows.items[position];

  content->is_code = TRUE;
  content->is_link = row->kind == CG_CODE_CALL;
  content->is_bold = row->kind == CG_CODE_LINE;
  content->is_faint = row->kind == CG_CODE_INSTRUCTION && !row->has_run;
  content->indent = row->kind == CG_CODE_LINE ? 0 : 1;
  content->is_faint |= row->sides == CG_CODE_ONLY_BASE;
  content->text = g_strconcat (cg_code_listing_get_mark (self->listing, row),
                               !self->is_compared           ? ""
                               : row->sides != CG_CODE_BOTH ? " "
                                                            : "  ",
                               content->is_link ? "→ " : "", row->text, " ", NULL);
  content->value = g_strdup (row->remark);
  content->notes = find_notes (self, position);
}

/* In a comparison, the column of the cost has the change. */
static void
fill_compared (const CgCodeListing *listing, const CgCodeRow *row, guint column,
               CgCellContent *content)
{
  const CgPair pair = cg_code_listing_get_pair (listing, row);
  const CgCost change = cg_pair_get_change (pair);

  content->style = column == COLUMN_COST ? CG_CELL_COST : CG_CELL_NUMBER;
  content->is_faint = column == COLUMN_BEFORE || (column == COLUMN_COST && cg_pair_is_noise (pair));
  if (column != COLUMN_COST)
    content->value =
        cg_text_for_side (listing->figures, column == COLUMN_BEFORE ? pair.before : pair.after);
  else if (change != 0 && change != CG_COST_UNKNOWN)
    {
      content->value = cg_text_for_change (listing->figures, pair);
      content->hue = content->is_faint ? CG_HUE_GREY : change > 0 ? CG_HUE_MORE : CG_HUE_LESS;
      content->share =
          MIN (cg_cost_weight (change) / listing->rows.items[listing->heaviest_row].weight, 1);
    }
}

static void
fill (gpointer owner, guint position, guint column, CgCellContent *content)
{
  CgCodePage *self = owner;
  const CgCodeRow *row = &self->listing->rows.items[position];

  if (column == COLUMN_TEXT)
    fill_text (self, position, content);
  else if (column == COLUMN_ARROWS)
    content->arrows = row->arrows;
  else if (column == COLUMN_ADDRESS)
    {
      content->is_code = TRUE;
      cg_cell_content_take_faint_text (
          content, row->kind == CG_CODE_INSTRUCTION
                       ? g_strdup_printf ("%" G_GINT64_MODIFIER "x", row->position.address)
                       : NULL);
    }
  else if (self->is_compared)
    fill_compared (self->listing, row, column, content);
  else
    {
      cg_cell_content_set_cost (content, self->listing->figures, row->callee, row->cost, FALSE);
      content->hue = row->callee != CG_NONE
                         ? cg_palette_get_hue (self->listing->analysis, row->callee)
                         : CG_HUE_HEAT;
      content->share =
          row->weight > 0
              ? row->weight / self->listing->rows.items[self->listing->heaviest_row].weight
              : 0;
    }
}

static char *
describe (gpointer owner, guint position)
{
  const CgCodeListing *listing = CG_CODE_PAGE (owner)->listing;
  const CgCodeRow *row = &listing->rows.items[position];
  CgEntry callee;

  if (row->callee == CG_NONE)
    return cg_notes_extend_description (find_notes (owner, position),
                                        g_strjoin ("\n", row->text, row->remark, NULL));
  callee = cg_entry_for_function (listing->figures, row->callee);
  return cg_notes_extend_description (find_notes (owner, position), cg_entry_describe (&callee));
}

/* A call leads to its callee, a jump to its target, and anything else to its source line. */
static void
activate (gpointer owner, guint position)
{
  CgCodePage *self = owner;
  const CgCodeRow *row = &self->listing->rows.items[position];
  const CgId arrival =
      row->jump_target != 0 ? cg_code_listing_find (self->listing, row->jump_target) : CG_NONE;
  const gboolean is_call_instruction = position + 1 < self->listing->rows.length
                                       && row[1].kind == CG_CODE_CALL
                                       && row->kind == CG_CODE_INSTRUCTION;
  g_autoptr (CgTarget) target = dup_target (self, is_call_instruction ? position + 1 : position);

  if (arrival == CG_NONE)
    gtk_widget_activate_action_variant (
        owner, target->kind == CG_TARGET_LINE ? "win.show-in-source" : "win.go-to",
        cg_target_to_variant (target));
  else
    {
      cg_table_set_selected (self->table, arrival);
      cg_table_reveal (self->table, arrival);
    }
}

static gpointer
list_code (gpointer data, GCancellable *cancellable, GError **error)
{
  const CgCodeRequest *request = data;
  const CgOrigin origin = cg_document_get_origin (request->document);

  return request->function != CG_NONE ? cg_code_listing_new_compared (
             request->analysis, request->function, &origin, request->intel_syntax)
                                      : NULL;
}

/* The heaviest row of the selected line, or of all. */
static CgId
choose_row (const CgCodeListing *listing, const CgTarget *selected)
{
  const CgId file = selected != NULL && selected->kind == CG_TARGET_LINE
                        ? cg_symbols_find_string (listing->figures->graph->symbols, selected->file)
                        : CG_NONE;
  CgId best = CG_NONE;

  for (CgId i = 0; file != CG_NONE && i < listing->rows.length; i++)
    if (listing->rows.items[i].position.file == file
        && listing->rows.items[i].position.line == selected->line
        && (best == CG_NONE || listing->rows.items[i].weight > listing->rows.items[best].weight))
      best = i;
  return best != CG_NONE ? best : listing->heaviest_row;
}

static void
choose_columns (CgCodePage *self, gboolean is_compared)
{
  if (is_compared == self->is_compared)
    return;
  self->is_compared = is_compared;
  gtk_column_view_column_set_title (cg_table_get_column (self->table, COLUMN_COST),
                                    is_compared ? _ ("Change") : _ ("Cost"));
  if (is_compared)
    {
      cg_table_add_column (self->table, COLUMN_BEFORE, 0, _ ("Before"), CG_NUMBER_COLUMN_WIDTH);
      cg_table_add_column (self->table, COLUMN_AFTER, 1, _ ("After"), CG_NUMBER_COLUMN_WIDTH);
    }
  else
    {
      cg_table_remove_column (self->table, COLUMN_BEFORE);
      cg_table_remove_column (self->table, COLUMN_AFTER);
    }
}

static void
on_listed (gpointer owner, gpointer result, const GError *error)
{
  CgCodePage *self = owner;
  CgCodeListing *listing = result;
  CgId row;

  cg_table_refresh (self->table, 0, "");
  choose_columns (self, listing != NULL && listing->figures->comparison != NULL);
  g_clear_pointer (&self->listing, cg_code_listing_unref);
  self->listing = listing != NULL ? cg_code_listing_ref (listing) : NULL;
  if (listing == NULL || listing->rows.length == 0)
    {
      cg_remark_bar_show (self->remark, NULL, NULL);
      cg_table_refresh (self->table, 0,
                        listing != NULL ? listing->remark : _ ("No function is selected."));
      return;
    }
  row = choose_row (listing, cg_session_get_state (cg_pane_find_session (self))->selected);
  cg_remark_bar_show (self->remark, listing->remark,
                      listing->lacks_binary ? cg_symbols_get_object (
                          listing->figures->graph->symbols, listing->function)
                                            : NULL);
  cg_table_refresh (self->table, (guint) listing->rows.length, "");
  cg_table_set_selected (self->table, row);
  cg_table_centre (self->table, row);
}

static void
load (CgCodePage *self)
{
  static const CgJobKind kind = { list_code, on_listed, cg_code_request_free,
                                  (GDestroyNotify) cg_code_listing_unref };

  cg_job_start (&self->job, &kind, cg_code_request_new (cg_pane_find_session (self)), self);
}

static void
cg_code_page_update (CgPane *pane, CgSession *session, CgChange change)
{
  CgCodePage *self = CG_CODE_PAGE (pane);

  if (change
      & (CG_CHANGE_PROFILE | CG_CHANGE_FIGURES | CG_CHANGE_PAGE | CG_CHANGE_SELECTION
         | CG_CHANGE_CODE))
    load (self);
  else if ((change & CG_CHANGE_NOTES) && cg_table_count_rows (self->table) > 0)
    cg_table_refresh (self->table, cg_table_count_rows (self->table), "");
}

static gboolean
cg_code_page_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (CG_CODE_PAGE (widget)->table));
}

static void
cg_code_page_finalize (GObject *object)
{
  g_clear_pointer (&CG_CODE_PAGE (object)->listing, cg_code_listing_unref);
  g_ptr_array_unref (CG_CODE_PAGE (object)->notes);
  G_OBJECT_CLASS (cg_code_page_parent_class)->finalize (object);
}

static void
cg_code_page_class_init (CgCodePageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = cg_code_page_finalize;
  widget_class->grab_focus = cg_code_page_grab_focus;
  CG_PANE_CLASS (klass)->update = cg_code_page_update;
  g_type_ensure (CG_TYPE_REMARK_BAR);
  g_type_ensure (CG_TYPE_TABLE);
  gtk_widget_class_set_template_from_resource (widget_class, CG_RESOURCE ("code-page.ui"));
  gtk_widget_class_bind_template_child (widget_class, CgCodePage, remark);
  gtk_widget_class_bind_template_child (widget_class, CgCodePage, table);
  gtk_widget_class_bind_template_callback (widget_class, load);
}

static void
cg_code_page_init (CgCodePage *self)
{
  static const CgTableSource source = { fill, describe, dup_target, activate, NULL, NULL, NULL };

  self->notes = g_ptr_array_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
  cg_pane_own_job (self, &self->job);
  cg_table_set_source (self->table, &source, self);
  cg_table_add_column (self->table, COLUMN_COST, CG_NONE, _ ("Cost"), CG_COST_COLUMN_WIDTH);
  cg_table_add_column (self->table, COLUMN_ADDRESS, CG_NONE, _ ("Address"), ADDRESS_COLUMN_WIDTH);
  cg_table_add_column (self->table, COLUMN_ARROWS, CG_NONE, _ ("Jumps"), ARROWS_COLUMN_WIDTH);
  cg_table_add_column (self->table, COLUMN_TEXT, CG_NONE, _ ("Code"), 2 * CG_NAME_COLUMN_WIDTH);
}
