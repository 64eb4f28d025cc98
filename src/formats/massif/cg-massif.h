/* The output of Valgrind's Massif: snapshots of the heap, some of which have a tree of who holds
 * it. It is read on the builder's thread. */
#pragma once

#include "formats/cg-reader.h"

gboolean cg_massif_recognise (const char *head, gsize length);
gboolean cg_massif_read (const CgReading *reading, GError **error);
