/* A list model of rows that are nothing but their position, one of which may be selected.
 *
 * GTK 4.8 visits every item when a model's items are replaced, and forgets the focus and the scroll
 * position. So a table keeps its slots, and only what is drawn in them changes.
 *
 * The signal "picked" (guint position) tells of a selection that the user made. Main thread only.
 */
#pragma once

#include <gtk/gtk.h>

#define CG_TYPE_SLOTS (cg_slots_get_type ())
G_DECLARE_FINAL_TYPE (CgSlots, cg_slots, CG, SLOTS, GObject)

CgSlots *cg_slots_new (void);
void cg_slots_set_length (CgSlots *self, guint length);
/* GTK_INVALID_LIST_POSITION stands for none. */
guint cg_slots_get_selected (CgSlots *self);
void cg_slots_set_selected (CgSlots *self, guint position);
