#include "app/table/cg-pair-columns.h"

#include "present/cg-comparison-text.h"
#include "present/cg-numbers.h"
#include "render/cg-theme.h"

#include <glib/gi18n.h>

#define CHANGE_COLUMN_WIDTH 84
#define RATIO_COLUMN_WIDTH 56

void
cg_pair_columns_show (CgTable *table, guint position, gboolean are_wanted)
{
  static const struct
  {
    CgCompareKey key;
    const char *title;
    int width;
    int needed; /* the width of a table that has room for it */
  } columns[] = {
    { CG_BY_BEFORE, N_ ("Before"), CG_NUMBER_COLUMN_WIDTH, 340 },
    { CG_BY_AFTER, N_ ("After"), CG_NUMBER_COLUMN_WIDTH, 272 },
    { CG_BY_CHANGE, N_ ("Change"), CHANGE_COLUMN_WIDTH, 0 },
    { CG_BY_RATIO, N_ ("Ratio"), RATIO_COLUMN_WIDTH, 396 },
  };

  if ((cg_table_get_column (table, CG_PAIR_COLUMNS) != NULL) == are_wanted)
    return;
  for (guint i = 0; i < G_N_ELEMENTS (columns); i++)
    if (are_wanted)
      {
        cg_table_add_column (table, CG_PAIR_COLUMNS + columns[i].key, position + i,
                             _ (columns[i].title), columns[i].width);
        cg_table_set_spare_column (table, CG_PAIR_COLUMNS + columns[i].key, columns[i].needed);
      }
    else
      cg_table_remove_column (table, CG_PAIR_COLUMNS + columns[i].key);
}

void
cg_pair_columns_fill (CgCellContent *content, guint column, const CgFigures *figures, CgId node,
                      CgPair pair, gboolean is_inclusive)
{
  const CgCompareKey key = (CgCompareKey) (column - CG_PAIR_COLUMNS);
  const CgCost cost = key == CG_BY_CHANGE   ? cg_pair_get_change (pair)
                      : key == CG_BY_BEFORE ? pair.before
                                            : pair.after;
  const char *status = node != CG_NONE ? cg_figures_get_status (figures, node) : NULL;

  content->style = key == CG_BY_CHANGE ? CG_CELL_COST : CG_CELL_NUMBER;
  content->is_faint = key == CG_BY_BEFORE;
  content->is_bold = key == CG_BY_RATIO && status != NULL;
  if (key == CG_BY_RATIO)
    {
      content->value = status != NULL ? g_strdup (_ (status)) : cg_text_for_ratio (pair);
      return;
    }
  content->value =
      key == CG_BY_CHANGE ? cg_text_for_change (figures, pair) : cg_text_for_side (figures, cost);
  content->exact = figures->comparison->by_share
                       ? NULL
                       : cg_text_for_precise_cost (cg_figures_get_event_type (figures), cost);
  content->share =
      cg_cost_weight (cost) / MAX (figures->comparison->largest_changes[is_inclusive], 1);
  content->hue = cost > 0 ? CG_HUE_MORE : CG_HUE_LESS;
}
