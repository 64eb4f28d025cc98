#include "model/cg-block-writer.h"

#include "base/cg-memory.h"

/* A block that grows past this is probably repeating itself, so the rest of it is summed. */
#define MAX_BLOCK_BYTES ((gsize) 4 << 20)
/* Calls of one callee share a row if no more than so many others come between them. */
#define N_RECENT_CALLS 24

typedef struct
{
  CgId function;
  CgId callee; /* CG_NONE for self cost */
  CgPosition position;
} TallyKey;

struct _CgBlockWriter
{
  CgRecords *records;
  gsize n_columns;
  guint8 part_mark; /* never 0 */
  guint64 n_costs;
  gboolean is_full; /* atomic, for a reader behind a relay */
  /* For each function, the mark of the last part that entered it. Bytes stay in the cache. */
  CgByteVector entered_in;

  CgId function;
  gboolean summing;

  /* The open block, which gets its row when it is closed */
  CgId block_function; /* CG_NONE if there is none */
  CgCostVector block_sums;
  gsize block_start;
  gsize block_first_call;
  CgPosition previous;

  /* For each key a count, then the costs */
  CG_VECTOR (TallyKey) tally_keys;
  CgCostVector tally_values;
  CgIndex tally_index;
};

CgBlockWriter *
cg_block_writer_new (void)
{
  CgBlockWriter *self = g_new0 (CgBlockWriter, 1);

  self->block_function = CG_NONE;
  return self;
}

static void
clear_tally (CgBlockWriter *self)
{
  cg_vector_clear (&self->tally_keys);
  cg_vector_clear (&self->tally_values);
  cg_index_clear (&self->tally_index);
}

void
cg_block_writer_free (CgBlockWriter *self)
{
  clear_tally (self);
  cg_vector_clear (&self->entered_in);
  cg_vector_clear (&self->block_sums);
  g_free (self);
}

gboolean
cg_block_writer_is_full (const CgBlockWriter *self)
{
  return g_atomic_int_get (&self->is_full);
}

static inline void
count_costs (CgBlockWriter *self, gsize n)
{
  self->n_costs += n;
  if (G_UNLIKELY (self->n_costs > CG_MAX_COSTS))
    g_atomic_int_set (&self->is_full, TRUE);
}

static inline void
append_zeros (CgBlockWriter *self, CgCostVector *costs, gsize n)
{
  memset (cg_vector_extend (costs, n), 0, n * sizeof (CgCost));
  count_costs (self, n);
}

static inline void
add_costs (CgCost *sums, const CgSite *site)
{
  const CgCost *const costs = site->costs;

  for (guint i = 0, n = site->n_costs; i < n; i++)
    sums[i] = cg_cost_add (sums[i], costs[i]);
}

static void
close_block (CgBlockWriter *self)
{
  CgRecords *records = self->records;

  if (self->block_function == CG_NONE)
    return;
  cg_memory_keep_ahead (records->positions.items, self->block_start, records->positions.length,
                        records->positions.capacity);
  cg_vector_push (&records->block_functions, self->block_function);
  cg_narrow_push (&records->block_starts, (gint64) self->block_start);
  cg_narrow_append (&records->block_costs, self->block_sums.items, self->n_columns,
                    self->n_columns);
  self->block_function = CG_NONE;
}

static void
open_block (CgBlockWriter *self)
{
  CgRecords *records = self->records;

  close_block (self);
  self->block_function = self->function;
  self->block_start = records->positions.length;
  self->block_first_call = records->callees.length;
  self->previous = (CgPosition){ 0 };
  self->block_sums.length = 0;
  append_zeros (self, &self->block_sums, self->n_columns);
}

static void
add_call (CgBlockWriter *self, const CgSite *site)
{
  CgRecords *records = self->records;
  const gsize n_rows = records->callees.length;
  const gsize first = MAX (self->block_first_call, n_rows - MIN (n_rows, N_RECENT_CALLS));

  for (gsize row = first; row < n_rows; row++)
    if (records->callees.items[row] == site->target_function)
      {
        cg_narrow_add (&records->call_counts, row, site->count);
        for (guint i = 0; i < site->n_costs; i++)
          cg_narrow_add (&records->call_costs, row * self->n_columns + i, site->costs[i]);
        return;
      }
  cg_vector_push (&records->callers, self->function);
  cg_vector_push (&records->callees, site->target_function);
  cg_narrow_push (&records->call_counts, site->count);
  cg_narrow_append (&records->call_costs, site->costs, site->n_costs, self->n_columns);
  count_costs (self, self->n_columns);
}

static void
check_block_size (CgBlockWriter *self)
{
  if (G_UNLIKELY (self->records->positions.length - self->block_start > MAX_BLOCK_BYTES))
    self->summing = TRUE;
}

CG_ALWAYS_INLINE void
pack (CgBlockWriter *self, const CgSite *site)
{
  CgByteVector *positions = &self->records->positions;

  if (self->block_function != self->function)
    open_block (self);
  if (site->kind == CG_SITE_COST)
    add_costs (self->block_sums.items, site);
  else if (site->kind == CG_SITE_CALL)
    add_call (self, site);
  cg_vector_reserve (positions, (CG_SITE_MAX_FIELDS + site->n_costs) * CG_VARINT_MAX_BYTES);
  positions->length =
      (gsize) (cg_positions_put (positions->items + positions->length, self->previous, site)
               - positions->items);
  self->previous = site->position;
  check_block_size (self);
}

static inline gboolean
match_key (gconstpointer table, CgId row, gconstpointer data)
{
  const TallyKey *a = (const TallyKey *) table + row;
  const TallyKey *b = data;

  return a->function == b->function && a->callee == b->callee
         && a->position.line == b->position.line && a->position.file == b->position.file
         && a->position.address == b->position.address;
}

gsize
cg_block_writer_find_sums (CgBlockWriter *self, CgId function, CgId callee, CgPosition position)
{
  const TallyKey key = { function, callee, position };
  const guint32 hash = cg_hash_words (cg_id_pair (function, callee),
                                      cg_id_pair (position.line, position.file) + position.address);
  gsize row = cg_index_find (&self->tally_index, hash, match_key, self->tally_keys.items, &key);

  if (G_UNLIKELY (row == CG_NONE))
    {
      row = self->tally_keys.length;
      cg_vector_push (&self->tally_keys, key);
      append_zeros (self, &self->tally_values, 1 + self->n_columns);
      cg_index_insert (&self->tally_index, hash, (CgId) row);
    }
  return row * (1 + self->n_columns);
}

CgCost *
cg_block_writer_get_sums (CgBlockWriter *self)
{
  return self->tally_values.items;
}

static void
tally (CgBlockWriter *self, const CgSite *site)
{
  const gboolean is_call = site->kind == CG_SITE_CALL;
  const gsize first = cg_block_writer_find_sums (
      self, self->function, is_call ? site->target_function : CG_NONE, site->position);
  CgCost *values = self->tally_values.items + first;

  if (is_call)
    values[0] = cg_cost_add (values[0], site->count);
  add_costs (values + 1, site);
}

static int
compare_tally_rows (gconstpointer a, gconstpointer b, gpointer data)
{
  const TallyKey *keys = data;

  return CG_COMPARE (keys[*(const CgId *) a].function, keys[*(const CgId *) b].function);
}

void
cg_block_writer_flush (CgBlockWriter *self)
{
  const CgId n_rows = cg_block_writer_is_full (self) ? 0 : (CgId) self->tally_keys.length;
  g_autofree CgId *order = g_new (CgId, n_rows);

  for (CgId row = 0; row < n_rows; row++)
    order[row] = row;
  g_qsort_with_data (order, (int) n_rows, sizeof *order, compare_tally_rows,
                     self->tally_keys.items);

  for (CgId i = 0; i < n_rows; i++)
    {
      const TallyKey *key = &self->tally_keys.items[order[i]];
      const CgCost *values = self->tally_values.items + order[i] * (1 + self->n_columns);
      CgSite site = {
        .kind = key->callee == CG_NONE ? CG_SITE_COST : CG_SITE_CALL,
        .position = key->position,
        .costs = values + 1,
        .n_costs = (guint) self->n_columns,
        .target_function = key->callee,
        .count = values[0],
      };

      while (site.n_costs > 0 && site.costs[site.n_costs - 1] == 0)
        site.n_costs--;
      self->function = key->function;
      pack (self, &site);
    }
  close_block (self);
  clear_tally (self);
}

void
cg_block_writer_set_part (CgBlockWriter *self, CgRecords *records)
{
  cg_block_writer_flush (self);
  /* Runs reserve far more than they use, which would add up over thousands of parts. */
  if (self->records != NULL)
    cg_vector_shrink (&self->records->positions);
  self->records = records;
  self->n_columns = records != NULL ? records->columns.length : 0;
  if (self->part_mark == G_MAXUINT8)
    self->entered_in.length = self->part_mark = 0;
  self->part_mark++;
  self->function = CG_NONE;
}

void
cg_block_writer_enter (CgBlockWriter *self, CgId function)
{
  if (G_UNLIKELY (self->entered_in.length <= function))
    {
      const gsize n_new = function + 1 - self->entered_in.length;

      memset (cg_vector_extend (&self->entered_in, n_new), 0, n_new);
    }
  self->function = function;
  self->summing = self->entered_in.items[function] == self->part_mark;
  self->entered_in.items[function] = self->part_mark;
}

void
cg_block_writer_prefetch (const CgBlockWriter *self, CgId function)
{
  if (function < self->entered_in.length)
    __builtin_prefetch (&self->entered_in.items[function]);
}

void
cg_block_writer_add (CgBlockWriter *self, const CgSite *site)
{
  if (G_UNLIKELY (cg_block_writer_is_full (self)))
    return;
  if (self->summing && site->kind <= CG_SITE_CALL)
    tally (self, site);
  else
    pack (self, site);
}

gboolean
cg_block_writer_begin_run (CgBlockWriter *self, CgCostRun *run)
{
  CgRecords *records = self->records;

  if (self->summing || self->block_function != self->function)
    return FALSE;

  /* The worst case is a line as short as "0 0" that steps back from a far address. */
  cg_vector_reserve (&records->positions,
                     5 * CG_RUN_TEXT_BYTES
                         + (CG_SITE_MAX_FIELDS + self->n_columns) * CG_VARINT_MAX_BYTES);
  *run = (CgCostRun){
    .out = records->positions.items + records->positions.length,
    .sums = self->block_sums.items,
    .previous = self->previous,
  };
  return TRUE;
}

void
cg_open_site_drop (CgOpenSite site, const guint8 *start, CgCost *sums)
{
  CgVarintReader reader = { start, site.out, FALSE };
  const guint64 head = cg_varint_get (&reader);

  if (head & CG_SITE_NEW_LINE)
    cg_varint_get (&reader);
  if (head & CG_SITE_NEW_ADDRESS)
    cg_varint_get (&reader);
  for (gsize i = 0; i < site.n_costs; i++)
    sums[i] -= cg_varint_get_signed (&reader);
}

void
cg_block_writer_end_run (CgBlockWriter *self, const CgCostRun *run)
{
  self->records->positions.length = (gsize) (run->out - self->records->positions.items);
  self->previous = run->previous;
  check_block_size (self);
}
