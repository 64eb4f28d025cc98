#include "base/cg-memory.h"

#include "base/cg-parallel.h"

#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

#define LARGE_BYTES ((gsize) 256 << 10)
/* It covers the surface that each frame is painted on. */
#define LARGEST_REUSED_BYTES ((gsize) 16 << 20)
#define BYTES_FOR_A_THREAD ((gsize) 1 << 20)
/* More would only wait for the kernel's locks. */
#define MAX_THREADS 4

static void
populate (char *start, gsize size)
{
#ifdef MADV_POPULATE_WRITE
  const gsize to_page = -GPOINTER_TO_SIZE (start) % (gsize) getpagesize ();

  if (size > to_page)
    madvise (start + to_page, size - to_page, MADV_POPULATE_WRITE);
#endif
}

typedef struct
{
  char *start;
  gsize size;
  guint n_threads;
} Pages;

static void
populate_share (guint thread, gpointer data)
{
  const Pages *pages = data;
  const gsize share = pages->size / pages->n_threads;

  populate (pages->start + thread * share, share);
}

gpointer
cg_zeros_new (gsize n_items, gsize item_size)
{
  Pages pages = { g_malloc0_n (n_items, item_size), n_items * item_size, 1 };

  if (pages.size <= LARGE_BYTES)
    return pages.start;
  if (pages.size >= 2 * BYTES_FOR_A_THREAD)
    pages.n_threads = cg_count_threads (MIN (pages.size / BYTES_FOR_A_THREAD, MAX_THREADS));
  cg_run_in_parallel (pages.n_threads, populate_share, &pages);
  return pages.start;
}

void
cg_memory_keep_ahead (gpointer bytes, gsize old_length, gsize length, gsize capacity)
{
  if (G_UNLIKELY (old_length / LARGE_BYTES != length / LARGE_BYTES))
    populate ((char *) bytes + length, MIN (capacity - length, LARGE_BYTES));
}

/* Left alone, glibc takes ever larger arrays from the heaps of threads once a load has freed its
 * first ones, and does not give the free ends of those heaps back. */
static void
count_loads (int step)
{
#ifdef __GLIBC__
  static GMutex lock;
  static int n_loads;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);
  int largest_in_heap;

  n_loads += step;
  largest_in_heap = (int) (n_loads > 0 ? LARGE_BYTES : LARGEST_REUSED_BYTES);
  mallopt (M_MMAP_THRESHOLD, largest_in_heap);
  mallopt (M_TRIM_THRESHOLD, 2 * largest_in_heap);
  if (step < 0)
    malloc_trim (0);
#endif
}

void
cg_memory_begin_load (void)
{
  count_loads (1);
}

void
cg_memory_end_load (void)
{
  count_loads (-1);
}
