/* Groups rows by a small integer key: the counting sort behind every adjacency list. It takes
 * linear time and keeps no state. */
#pragma once

#include "base/cg-vector.h"

/* Returns the rows ordered by key, those with equal keys in their own order; rows whose key is
 * CG_NONE are left out. *@first gets where each key's rows start, and one entry more for the end.
 * Free both with g_free(). */
CgId *cg_buckets_fill (const CgId *keys, CgId n_rows, CgId n_keys, CgId **first);
