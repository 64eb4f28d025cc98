#include "api/cg-item.h"

#include "base/cg-property.h"

typedef CgEntry CgItemPrivate;

G_DEFINE_TYPE_WITH_PRIVATE (CgItem, cg_item, G_TYPE_OBJECT)

/* A property's id is its column's position plus one. */
static void
cg_item_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  const CgColumn *column = &cg_columns[id - 1];
  const CgColumnValue found = cg_column_get_value (column, cg_item_get_entry (object));

  if (cg_column_is_text (column))
    g_value_take_string (value, found.text);
  else if (column->format == CG_FORMAT_FLAG)
    g_value_set_boolean (value, found.number != 0);
  else
    g_value_set_int64 (value, found.number);
}

static void
cg_item_finalize (GObject *object)
{
  g_autoptr (CgFigures) figures = cg_item_get_entry (object)->figures;

  G_OBJECT_CLASS (cg_item_parent_class)->finalize (object);
}

static void
cg_item_class_init (CgItemClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = cg_item_get_property;
  object_class->finalize = cg_item_finalize;
  for (const CgColumn *column = cg_columns; column->tables != 0; column++)
    if (column->property != NULL)
      g_object_class_install_property (object_class, (guint) (column - cg_columns) + 1,
                                       (cg_column_is_text (column) ? cg_property_string
                                        : column->format == CG_FORMAT_FLAG
                                            ? cg_property_boolean
                                            : cg_property_cost) (column->property));
}

static void
cg_item_init (CgItem *self)
{
}

gpointer
cg_item_new (GType type, const CgEntry *entry)
{
  CgItem *self = g_object_new (type, NULL);

  *(CgEntry *) cg_item_get_instance_private (self) = *entry;
  cg_figures_ref (entry->figures);
  return self;
}

const CgEntry *
cg_item_get_entry (gpointer self)
{
  return cg_item_get_instance_private (self);
}

CgColumnValue
cg_item_read (CgItem *self, const CgColumn *column)
{
  CgColumnValue value = { 0 };

  if (column->property == NULL || column->format == CG_FORMAT_FLAG)
    return cg_column_get_value (column, cg_item_get_entry (self));
  if (cg_column_is_text (column))
    g_object_get (self, column->property, &value.text, NULL);
  else
    g_object_get (self, column->property, &value.number, NULL);
  return value;
}
