/* Stable radix sorts of ids, which stay quick for millions of rows. They keep no state, so any
 * thread may call them. */
#pragma once

#include "base/cg-types.h"

/* Orders @ids by @costs[id], falling unless @rising. Unknown costs come last either way. */
void cg_sort_by_cost (CgId *ids, gsize n_ids, const CgCost *costs, gboolean rising);

/* Lends the text that @id is ordered by. */
typedef const char *(*CgGetText) (gconstpointer data, CgId id);

/* Orders @ids by text, rising, without regard to ASCII case. */
void cg_sort_by_text (CgId *ids, gsize n_ids, CgGetText get_text, gconstpointer data);

/* That order, as strcmp() gives one. */
static inline int
cg_sort_compare_texts (const char *a, const char *b)
{
  for (; *a != '\0' && (*a == *b || g_ascii_tolower (*a) == g_ascii_tolower (*b)); a++)
    b++;
  return (guint8) g_ascii_tolower (*a) - (guint8) g_ascii_tolower (*b);
}

void cg_sort_reverse (CgId *ids, gsize n_ids);
