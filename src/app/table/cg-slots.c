#include "app/table/cg-slots.h"

struct _CgSlots
{
  GObject parent_instance;

  guint length;
  guint selected;
};

static guint picked_signal;

static GType
get_item_type (GListModel *model)
{
  return G_TYPE_OBJECT;
}

static guint
get_n_items (GListModel *model)
{
  return CG_SLOTS (model)->length;
}

static gpointer
get_item (GListModel *model, guint position)
{
  return position < get_n_items (model) ? g_object_new (G_TYPE_OBJECT, NULL) : NULL;
}

static void
init_list_model (GListModelInterface *interface)
{
  interface->get_item_type = get_item_type;
  interface->get_n_items = get_n_items;
  interface->get_item = get_item;
}

static gboolean
is_selected (GtkSelectionModel *model, guint position)
{
  return position == CG_SLOTS (model)->selected;
}

static gboolean
select_item (GtkSelectionModel *model, guint position, gboolean unselect_rest)
{
  cg_slots_set_selected (CG_SLOTS (model), position);
  g_signal_emit (model, picked_signal, 0, position);
  return TRUE;
}

static void
init_selection_model (GtkSelectionModelInterface *interface)
{
  interface->is_selected = is_selected;
  interface->select_item = select_item;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (CgSlots, cg_slots, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, init_list_model)
                                   G_IMPLEMENT_INTERFACE (GTK_TYPE_SELECTION_MODEL,
                                                          init_selection_model))

static void
cg_slots_class_init (CgSlotsClass *klass)
{
  picked_signal = g_signal_new ("picked", CG_TYPE_SLOTS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 1, G_TYPE_UINT);
}

static void
cg_slots_init (CgSlots *self)
{
  self->selected = GTK_INVALID_LIST_POSITION;
}

CgSlots *
cg_slots_new (void)
{
  return g_object_new (CG_TYPE_SLOTS, NULL);
}

void
cg_slots_set_length (CgSlots *self, guint length)
{
  const guint n_kept = MIN (length, self->length);
  const guint n_removed = self->length - n_kept;

  self->length = length;

  if (n_removed > 0 || length > n_kept)
    g_list_model_items_changed (G_LIST_MODEL (self), n_kept, n_removed, length - n_kept);
}

guint
cg_slots_get_selected (CgSlots *self)
{
  return self->selected;
}

void
cg_slots_set_selected (CgSlots *self, guint position)
{
  const guint changed[] = { self->selected, position };

  self->selected = position;
  for (gsize i = 0; changed[0] != changed[1] && i < G_N_ELEMENTS (changed); i++)
    if (changed[i] < self->length)
      gtk_selection_model_selection_changed (GTK_SELECTION_MODEL (self), changed[i], 1);
}
