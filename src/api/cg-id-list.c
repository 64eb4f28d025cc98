#include "api/cg-id-list.h"

#include "base/cg-row-model.h"

typedef struct
{
  CgFigures *figures;
  CgIdVector ids;
  CgMakeItem make_item;
} IdList;

static gpointer
make_row (gpointer data, guint position)
{
  const IdList *list = data;

  return list->make_item (list->figures, list->ids.items[position]);
}

static void
free_list (gpointer data)
{
  g_autofree IdList *list = data;

  cg_figures_unref (list->figures);
  cg_vector_clear (&list->ids);
}

GListModel *
cg_id_list_new (GType item_type, CgFigures *figures, CgIdVector *ids, CgMakeItem make_item)
{
  IdList *list = g_new (IdList, 1);

  *list = (IdList){ cg_figures_ref (figures), *ids, make_item };
  *ids = (CgIdVector){ 0 };
  return cg_row_model_new_of (item_type, (guint) list->ids.length, make_row, list, free_list);
}
