#include "base/cg-buckets.h"

#include "base/cg-memory.h"

#define PREFETCHED_ROWS 16

CgId *
cg_buckets_fill (const CgId *keys, CgId n_rows, CgId n_keys, CgId **first)
{
  CgId *starts = cg_new_zeros (CgId, (gsize) n_keys + 2);
  CgId *rows = cg_new_zeros (CgId, (gsize) n_rows + 1);

  /* Counted two places up and filled one place up, each entry ends as the start of its own key. */
  for (CgId row = 0; row < n_rows; row++)
    if (keys[row] != CG_NONE)
      starts[keys[row] + 2]++;
  for (CgId key = 0; key < n_keys; key++)
    starts[key + 2] += starts[key + 1];
  for (CgId row = 0; row < n_rows; row++)
    {
      /* CG_NONE wraps to the first entry. */
      if (n_rows - row > 2 * PREFETCHED_ROWS)
        {
          __builtin_prefetch (&starts[keys[row + 2 * PREFETCHED_ROWS] + 1]);
          __builtin_prefetch (&rows[starts[keys[row + PREFETCHED_ROWS] + 1]]);
        }
      if (keys[row] != CG_NONE)
        rows[starts[keys[row] + 1]++] = row;
    }

  *first = starts;
  return rows;
}
