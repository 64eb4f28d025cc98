/* The object behind one row of a list model: a small handle on an entry, made when the row is asked
 * for. It keeps the figures alive and never changes. Its properties are the columns that name one,
 * so the window's tables and scripts read the same values. Any thread may read it. */
#pragma once

#include "present/cg-column-text.h"

#define CG_TYPE_ITEM (cg_item_get_type ())
G_DECLARE_DERIVABLE_TYPE (CgItem, cg_item, CG, ITEM, GObject)

struct _CgItemClass
{
  GObjectClass parent_class;
};

/* @type is CG_TYPE_ITEM or derived from it. Copies @entry. */
gpointer cg_item_new (GType type, const CgEntry *entry);
/* Lent. */
const CgEntry *cg_item_get_entry (gpointer self);
/* Reads the column's property, or its value where it has none. */
CgColumnValue cg_item_read (CgItem *self, const CgColumn *column);
