/* Allocates the large arrays of figures, whose page faults would otherwise take much of an
 * analysis. Any thread may call it, and g_free() frees the result. */
#pragma once

#include <glib.h>

/* Like g_malloc0_n(), for an array that is about to be used in full. A large one gets all its pages
 * in one call, where adding to each would fault twice: to read it, and to write it. */
gpointer cg_zeros_new (gsize n_items, gsize item_size);

#define cg_new_zeros(Type, n) ((Type *) cg_zeros_new (n, sizeof (Type)))

/* Returns to the system what a reader or an analysis has freed, which malloc would keep. */
void cg_memory_give_back (void);
