#include "base/cg-sort.h"

#include "base/cg-memory.h"
#include "base/cg-vector.h"

#define DIGIT_BITS 8
#define N_DIGITS (1 << DIGIT_BITS)
#define MAX_INSERTION_SORT 48

typedef struct
{
  guint64 key;
  CgId id;
} Item;

static void
sort_by_insertion (Item *items, gsize n)
{
  for (gsize i = 1; i < n; i++)
    {
      const Item item = items[i];
      gsize j = i;

      for (; j > 0 && items[j - 1].key > item.key; j--)
        items[j] = items[j - 1];
      items[j] = item;
    }
}

/* @spare has room for @n items. */
static void
sort_items (Item *items, Item *spare, gsize n)
{
  Item *from = items;
  Item *to = spare;
  guint64 varying = 0;

  if (n <= MAX_INSERTION_SORT)
    {
      sort_by_insertion (items, n);
      return;
    }

  for (gsize i = 1; i < n; i++)
    varying |= items[i].key ^ items[0].key;
  for (guint shift = 0; shift < 64; shift += DIGIT_BITS)
    {
      gsize starts[N_DIGITS + 1] = { 0 };
      Item *const filled = to;

      if ((varying >> shift) % N_DIGITS == 0)
        continue;
      for (gsize i = 0; i < n; i++)
        starts[(from[i].key >> shift) % N_DIGITS + 1]++;
      for (gsize digit = 0; digit < N_DIGITS; digit++)
        starts[digit + 1] += starts[digit];
      for (gsize i = 0; i < n; i++)
        to[starts[(from[i].key >> shift) % N_DIGITS]++] = from[i];
      to = from;
      from = filled;
    }
  if (from != items)
    memcpy (items, from, n * sizeof *items);
}

void
cg_sort_by_cost (CgId *ids, gsize n_ids, const CgCost *costs, gboolean rising)
{
  g_autofree Item *items = cg_new_zeros (Item, 2 * n_ids + 1);

  for (gsize i = 0; i < n_ids; i++)
    {
      /* Flipping the sign bit orders signed as unsigned, with unknown as the least. */
      const guint64 key = (guint64) costs[ids[i]] ^ (guint64) G_MININT64;

      items[i] = (Item){ rising ? key - 1 : ~key, ids[i] };
    }
  sort_items (items, items + n_ids, n_ids);
  for (gsize i = 0; i < n_ids; i++)
    ids[i] = items[i].id;
}

/* The next eight bytes, first byte highest. The lowest is 0 if the text ends among them. */
static guint64
text_key (const char *text)
{
  guint64 key = 0;

  for (guint i = 0; i < sizeof key; i++)
    {
      const guint8 byte = (guint8) *text;

      key = key << 8 | (byte >= 'A' && byte <= 'Z' ? byte + ('a' - 'A') : byte);
      text += byte != 0;
    }
  return key;
}

void
cg_sort_by_text (CgId *ids, gsize n_ids, CgGetText get_text, gconstpointer data)
{
  typedef struct
  {
    gsize start, length, depth;
  } Run;
  g_autofree Item *items = cg_new_zeros (Item, 2 * n_ids + 1);
  CG_VECTOR (Run) runs = { 0 };

  /* Each run of texts that agree so far is ordered by its next eight bytes. */
  cg_vector_push (&runs, ((Run){ 0, n_ids, 0 }));
  while (runs.length > 0)
    {
      const Run run = runs.items[--runs.length];
      CgId *const run_ids = ids + run.start;

      for (gsize i = 0; i < run.length; i++)
        items[i] = (Item){ text_key (get_text (data, run_ids[i]) + run.depth), run_ids[i] };
      sort_items (items, items + run.length, run.length);

      for (gsize i = 0, start = 0; i < run.length; i++)
        {
          run_ids[i] = items[i].id;
          if (i + 1 < run.length && items[i + 1].key == items[i].key)
            continue;
          if (i > start && (items[i].key & 0xff) != 0)
            cg_vector_push (
                &runs, ((Run){ run.start + start, i + 1 - start, run.depth + sizeof (guint64) }));
          start = i + 1;
        }
    }
  cg_vector_clear (&runs);
}

void
cg_sort_reverse (CgId *ids, gsize n_ids)
{
  for (gsize i = 0; i < n_ids / 2; i++)
    {
      const CgId id = ids[i];

      ids[i] = ids[n_ids - 1 - i];
      ids[n_ids - 1 - i] = id;
    }
}
