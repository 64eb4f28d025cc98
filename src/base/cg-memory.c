#include "base/cg-memory.h"

#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

#define LARGE_BYTES ((gsize) 256 << 10)

gpointer
cg_zeros_new (gsize n_items, gsize item_size)
{
  char *items = g_malloc0_n (n_items, item_size);

#ifdef MADV_POPULATE_WRITE
  if (n_items * item_size > LARGE_BYTES)
    {
      const gsize to_page = -GPOINTER_TO_SIZE (items) % (gsize) getpagesize ();

      madvise (items + to_page, n_items * item_size - to_page, MADV_POPULATE_WRITE);
    }
#endif
  return items;
}

void
cg_memory_give_back (void)
{
#ifdef __GLIBC__
  malloc_trim (0);
#endif
}
