/* Stable radix sorts of ids, which stay quick for millions of rows. */
#pragma once

#include "model/cg-types.h"

/* Orders @ids by @costs[id], falling unless @rising. Unknown costs come last either way. */
void cg_sort_by_cost (CgId *ids, gsize n_ids, const CgCost *costs, gboolean rising);

/* Lends the text that @id is ordered by. */
typedef const char *(*CgGetText) (gconstpointer data, CgId id);

/* Orders @ids by text, rising, without regard to ASCII case. */
void cg_sort_by_text (CgId *ids, gsize n_ids, CgGetText get_text, gconstpointer data);

void cg_sort_reverse (CgId *ids, gsize n_ids);
