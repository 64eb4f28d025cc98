#include "app/table/cg-cell-content.h"

#include "base/cg-text.h"
#include "present/cg-numbers.h"
#include "render/cg-theme.h"

#include <glib/gi18n.h>

void
cg_cell_content_clear (CgCellContent *self)
{
  g_free (self->text);
  g_free (self->value);
  g_free (self->exact);
}

void
cg_cell_content_set_cost (CgCellContent *self, const CgFigures *figures, CgId node, CgCost cost,
                          gboolean lower_bound)
{
  self->style = CG_CELL_COST;
  self->share = cg_figures_get_share (figures, cost);
  self->hue = cg_hue_of_node (figures->graph, node);
  self->text = cg_text_for_share (self->share, lower_bound);
  self->value = cg_text_for_cost (cg_figures_get_event_type (figures), cost);
  self->exact = cg_text_for_precise_cost (cg_figures_get_event_type (figures), cost);
}

void
cg_cell_content_set_count (CgCellContent *self, CgCost count)
{
  self->style = CG_CELL_NUMBER;
  self->value = cg_text_for_count (count);
  self->exact = cg_text_for_exact_count (count);
}

void
cg_cell_content_set_function (CgCellContent *self, CgFunction *function)
{
  const guint cycle = cg_function_get_cycle_number (function);

  self->style = CG_CELL_NAME;
  self->text = cg_function_dup_name (function);
  self->hue =
      cg_hue_of_node (cg_function_get_figures (function)->graph, cg_function_get_node (function));
  if (cycle > 0)
    self->value = g_strdup_printf (_ ("cycle %u"), cycle);
}

void
cg_cell_content_take_faint_text (CgCellContent *self, char *text)
{
  self->text = text;
  self->is_faint = TRUE;
}
