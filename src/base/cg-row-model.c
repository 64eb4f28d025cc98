#include "base/cg-row-model.h"

struct _CgRowModel
{
  GObject parent_instance;
  GType item_type;
  guint n_rows;
  CgMakeRow make_row;
  gpointer data;
  GDestroyNotify free_data;
};

static GType
get_item_type (GListModel *model)
{
  return CG_ROW_MODEL (model)->item_type;
}

static guint
get_n_items (GListModel *model)
{
  return CG_ROW_MODEL (model)->n_rows;
}

static gpointer
get_item (GListModel *model, guint position)
{
  CgRowModel *self = CG_ROW_MODEL (model);

  return position < self->n_rows ? self->make_row (self->data, position) : NULL;
}

static void
list_model_init (GListModelInterface *iface)
{
  iface->get_item_type = get_item_type;
  iface->get_n_items = get_n_items;
  iface->get_item = get_item;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (CgRowModel, cg_row_model, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init))

static void
cg_row_model_finalize (GObject *object)
{
  CgRowModel *self = CG_ROW_MODEL (object);

  if (self->free_data != NULL)
    self->free_data (self->data);
  G_OBJECT_CLASS (cg_row_model_parent_class)->finalize (object);
}

static void
cg_row_model_class_init (CgRowModelClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cg_row_model_finalize;
}

static void
cg_row_model_init (CgRowModel *self)
{
}

GListModel *
cg_row_model_new (guint n_rows, CgMakeRow make_row, gpointer data, GDestroyNotify free_data)
{
  return cg_row_model_new_of (G_TYPE_OBJECT, n_rows, make_row, data, free_data);
}

GListModel *
cg_row_model_new_of (GType item_type, guint n_rows, CgMakeRow make_row, gpointer data,
                     GDestroyNotify free_data)
{
  CgRowModel *self = g_object_new (CG_TYPE_ROW_MODEL, NULL);

  self->item_type = item_type;
  self->n_rows = n_rows;
  self->make_row = make_row;
  self->data = data;
  self->free_data = free_data;
  return G_LIST_MODEL (self);
}
