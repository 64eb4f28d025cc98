#include "api/cg-item-lists.h"

#include "api/cg-branch.h"
#include "api/cg-function.h"
#include "base/cg-row-model.h"

static gpointer
make_ranked (gpointer data, guint position)
{
  const CgRanking *ranking = data;
  const CgEntry entry = cg_entry_for_ranked (ranking, ranking->rows.items[position]);

  return entry.kind == CG_ENTRY_GROUP ? cg_item_new (CG_TYPE_ITEM, &entry)
                                      : cg_function_new_for_entry (&entry);
}

GListModel *
cg_ranking_list_items (CgRanking *ranking)
{
  return cg_row_model_new_of (ranking->groups.length > 0 ? CG_TYPE_ITEM : CG_TYPE_FUNCTION,
                              (guint) ranking->rows.length, make_ranked, cg_ranking_ref (ranking),
                              (GDestroyNotify) cg_ranking_unref);
}

static gpointer
make_branch (gpointer data, guint position)
{
  const CgOutline *outline = data;
  const CgOutlineRow *row = &outline->rows.items[position];

  return cg_branch_new (outline->tree, row->id, &row->row);
}

GListModel *
cg_outline_list_items (CgOutline *outline)
{
  return cg_row_model_new_of (CG_TYPE_BRANCH, (guint) outline->rows.length, make_branch,
                              cg_outline_ref (outline), (GDestroyNotify) cg_outline_unref);
}

static gpointer
make_line (gpointer lines, guint position)
{
  const CgEntry entry = cg_entry_for_line (lines, position);

  return cg_item_new (CG_TYPE_ITEM, &entry);
}

GListModel *
cg_hot_lines_list_items (CgSiteCosts *lines)
{
  return cg_row_model_new_of (CG_TYPE_ITEM, (guint) lines->rows.length, make_line,
                              cg_site_costs_ref (lines), (GDestroyNotify) cg_site_costs_unref);
}

static gpointer
make_reached (gpointer data, guint position)
{
  const CgReach *reach = data;
  const CgEntry entry = cg_entry_for_reached (reach, reach->functions.items[position]);

  return cg_item_new (CG_TYPE_ITEM, &entry);
}

GListModel *
cg_reach_list_items (CgReach *reach)
{
  return cg_row_model_new_of (CG_TYPE_ITEM, (guint) reach->functions.length, make_reached, reach,
                              (GDestroyNotify) cg_reach_free);
}
