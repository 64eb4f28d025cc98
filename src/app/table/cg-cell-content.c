#include "app/table/cg-cell-content.h"

#include "base/cg-text.h"
#include "present/cg-numbers.h"
#include "render/cg-theme.h"

void
cg_cell_content_clear (CgCellContent *self)
{
  g_free (self->text);
  g_free (self->value);
  g_free (self->exact);
}

void
cg_cell_content_take_column (CgCellContent *self, CgColumnFormat format, CgColumnText text)
{
  g_auto (CgColumnText) owned = text;

  self->style = format == CG_FORMAT_NAME                                 ? CG_CELL_NAME
                : format == CG_FORMAT_TEXT                               ? CG_CELL_TEXT
                : format == CG_FORMAT_COST || format == CG_FORMAT_CHANGE ? CG_CELL_COST
                                                                         : CG_CELL_NUMBER;
  self->share = owned.bar;
  self->is_faint = owned.is_faint;
  self->exact = owned.exact != CG_COST_UNKNOWN ? cg_text_for_exact_count (owned.exact) : NULL;
  self->text =
      self->style < CG_CELL_NUMBER ? g_steal_pointer (&owned.text) : g_steal_pointer (&owned.share);
  self->value = g_steal_pointer (&owned.text);
}

void
cg_cell_content_set_cost (CgCellContent *self, const CgFigures *figures, CgId node, CgCost cost,
                          gboolean lower_bound)
{
  cg_cell_content_take_column (self, CG_FORMAT_COST,
                               cg_column_text_for_cost (figures, cost, lower_bound));
  self->hue = cg_hue_of_node (figures->graph, node);
}

void
cg_cell_content_take_faint_text (CgCellContent *self, char *text)
{
  self->text = text;
  self->is_faint = TRUE;
}
