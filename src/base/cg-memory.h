/* Gets the pages of large arrays from the system in bulk, as their faults would otherwise take much
 * of a load. Any thread may call these. */
#pragma once

#include <glib.h>

/* Like g_malloc0_n(), for an array that is about to be used in full. A large one gets all its pages
 * in one call, where adding to each would fault twice: to read it, and to write it. Free with
 * g_free(). */
gpointer cg_zeros_new (gsize n_items, gsize item_size);

#define cg_new_zeros(Type, n) ((Type *) cg_zeros_new (n, sizeof (Type)))

/* For a buffer that has just grown from @old_length: now and then, gets its next pages. */
void cg_memory_keep_ahead (gpointer bytes, gsize old_length, gsize length, gsize capacity);

/* Between these two, malloc returns large arrays to the system as they are freed. They set that for
 * the whole process, so only a program may call them. Loads may overlap. */
void cg_memory_begin_load (void);
void cg_memory_end_load (void);
