#include "analysis/filters/cg-part-graph.h"

#include "analysis/costs/cg-propagation-private.h"
#include "base/cg-buckets.h"
#include "base/cg-memory.h"
#include "base/cg-sort.h"

#include <stdlib.h>

void
cg_part_graph_init (CgPartGraph *self, CgProfile *profile)
{
  *self = (CgPartGraph){ .profile = profile };
}

static void
clear_rows (CgCallRows *rows)
{
  cg_vector_clear (&rows->callers);
  cg_vector_clear (&rows->callees);
  cg_vector_clear (&rows->costs);
}

static void
clear_part (CgPartGraph *self)
{
  g_clear_pointer (&self->propagations, g_free);
  g_clear_pointer (&self->is_gone, g_free);
  g_clear_pointer (&self->own, g_free);
  g_clear_pointer (&self->first_call, g_free);
  cg_vector_clear (&self->functions);
  clear_rows (&self->calls);
}

void
cg_part_graph_clear (CgPartGraph *self)
{
  clear_part (self);
  g_clear_pointer (&self->name_hashes, g_free);
  g_clear_pointer (&self->vertex_of, g_free);
}

/* Results depend on this order, so it does not use the hash that is tuned for the indexes. */
static guint32
hash_name (const char *bytes, gsize length)
{
  guint64 hash = length;
  guint64 word = 0;

  for (; length >= sizeof word; bytes += sizeof word, length -= sizeof word)
    {
      memcpy (&word, bytes, sizeof word);
      hash = cg_hash_mix (hash, word);
    }
  for (word = 0; length > 0; length--)
    word = word << 8 | (guint8) *bytes++;
  return (guint32) cg_hash_mix (cg_hash_mix (hash, word), 0);
}

static void
hash_names (CgPartGraph *self)
{
  const CgSymbols *symbols = cg_profile_get_symbols (self->profile);
  g_autofree guint32 *hashes = g_new (guint32, cg_symbols_count_strings (symbols));

  for (CgId string = 0; string < cg_symbols_count_strings (symbols); string++)
    hashes[string] = hash_name (cg_symbols_get_string (symbols, string),
                                cg_symbols_get_length (symbols, string));
  self->vertex_of = cg_ids_new_unset (cg_symbols_count_functions (symbols));
  self->name_hashes = g_new (CgCost, cg_symbols_count_functions (symbols));
  for (CgId function = 0; function < cg_symbols_count_functions (symbols); function++)
    {
      const CgSymbol *symbol = &symbols->functions.items[function];

      self->name_hashes[function] = cg_hash_words (
          hashes[symbol->name], cg_id_pair (hashes[symbol->file], hashes[symbol->object]));
    }
}

static void
collect_functions (CgPartGraph *self, const CgIdVector *functions)
{
  for (gsize i = 0; i < functions->length; i++)
    if (self->vertex_of[functions->items[i]] == CG_NONE)
      {
        self->vertex_of[functions->items[i]] = 0;
        cg_vector_push (&self->functions, functions->items[i]);
      }
}

/* Hashes sort far faster than names, which only settle the rare ties. */
static void
number_vertices (CgPartGraph *self, const CgRecords *records)
{
  const CgSymbols *symbols = cg_profile_get_symbols (self->profile);
  CgId *functions;

  collect_functions (self, &records->block_functions);
  collect_functions (self, &records->callers);
  collect_functions (self, &records->callees);
  functions = self->functions.items;
  cg_sort_by_cost (functions, self->functions.length, self->name_hashes, TRUE);
  for (CgId vertex = 1; vertex < self->functions.length; vertex++)
    for (CgId *at = functions + vertex;
         at > functions && self->name_hashes[at[-1]] == self->name_hashes[*at]
         && cg_symbols_compare (symbols, at[-1], *at) > 0;
         at--)
      {
        const CgId moved = *at;

        *at = at[-1];
        at[-1] = moved;
      }
  for (CgId vertex = 0; vertex < self->functions.length; vertex++)
    self->vertex_of[functions[vertex]] = vertex;
}

static void
read_column (CgPartGraph *self, const CgRecords *records, CgId column)
{
  const CgId n_vertices = cg_part_graph_count_vertices (self);
  g_autofree guint8 *n_points =
      self->propagations[column].adds_up ? NULL : g_new0 (guint8, n_vertices);

  for (CgId vertex = 0; n_points != NULL && vertex < n_vertices; vertex++)
    cg_part_graph_get_own (self, vertex)[column] = CG_COST_UNKNOWN;
  for (gsize row = 0; row < records->block_functions.length; row++)
    {
      const CgId vertex = self->vertex_of[records->block_functions.items[row]];
      CgCost *own = cg_part_graph_get_own (self, vertex) + column;

      if (n_points == NULL)
        *own = cg_cost_add (*own, cg_records_get_block_cost (records, row, column));
      else
        cg_point_take_block (own, &n_points[vertex], cg_profile_get_symbols (self->profile),
                             records, row, column);
    }
}

void
cg_part_graph_read (CgPartGraph *self, const CgRecords *records)
{
  const gsize n_columns = records->columns.length;
  CgCallRows rows = { 0 };

  if (self->name_hashes == NULL)
    hash_names (self);
  clear_part (self);
  number_vertices (self, records);
  self->n_sheets = n_columns + 1;
  self->propagations = g_new0 (CgPropagation, self->n_sheets);
  self->is_gone = cg_new_zeros (guint8, self->functions.length);
  self->own = cg_new_zeros (CgCost, self->functions.length * self->n_sheets);
  for (CgId column = 0; column < n_columns; column++)
    {
      self->propagations[column] =
          cg_propagation_for (self->profile, records->columns.items[column]);
      read_column (self, records, column);
    }
  for (gsize row = 0; row < records->callers.length; row++)
    {
      CgCost *costs = cg_vector_extend (&rows.costs, self->n_sheets);

      cg_vector_push (&rows.callers, self->vertex_of[records->callers.items[row]]);
      cg_vector_push (&rows.callees, self->vertex_of[records->callees.items[row]]);
      for (CgId column = 0; column < n_columns; column++)
        costs[column] = cg_records_get_call_cost (records, row, column);
      costs[n_columns] = cg_narrow_get (&records->call_counts, row);
    }
  cg_part_graph_take_calls (self, &rows);
  for (gsize vertex = 0; vertex < self->functions.length; vertex++)
    self->vertex_of[self->functions.items[vertex]] = CG_NONE;
}

/* Appends the calls of one caller. Each of @keys is a callee and its row. */
static void
merge_calls (CgPartGraph *self, CgId caller, const CgCallRows *rows, const CgOffsetVector *keys)
{
  CgCallRows *calls = &self->calls;

  for (gsize i = 0; rows->costs.items != NULL && i < keys->length; i++)
    {
      const CgId callee = (CgId) (keys->items[i] >> 32);
      const CgCost *costs = rows->costs.items + (CgId) keys->items[i] * self->n_sheets;

      if (i > 0 && callee == cg_vector_last (&calls->callees))
        cg_costs_add_scaled (calls->costs.items + calls->costs.length - self->n_sheets, costs,
                             self->n_sheets, 1);
      else
        {
          cg_vector_push (&calls->callers, caller);
          cg_vector_push (&calls->callees, callee);
          memcpy (cg_vector_extend (&calls->costs, self->n_sheets), costs,
                  self->n_sheets * sizeof *costs);
        }
    }
}

static int
compare_keys (gconstpointer a, gconstpointer b)
{
  return CG_COMPARE (*(const guint64 *) a, *(const guint64 *) b);
}

void
cg_part_graph_take_calls (CgPartGraph *self, CgCallRows *rows)
{
  const CgId n_vertices = cg_part_graph_count_vertices (self);
  CgCallRows taken = *rows;
  g_autofree CgId *first = NULL;
  g_autofree CgId *order =
      cg_buckets_fill (taken.callers.items, (CgId) taken.callers.length, n_vertices, &first);
  CgOffsetVector keys = { 0 };

  *rows = (CgCallRows){ 0 };
  clear_rows (&self->calls);
  g_free (self->first_call);
  self->first_call = g_new0 (CgId, (gsize) n_vertices + 1);
  for (CgId caller = 0; caller < n_vertices; caller++)
    {
      keys.length = 0;
      for (CgId i = first[caller]; !self->is_gone[caller] && i < first[caller + 1]; i++)
        if (!self->is_gone[taken.callees.items[order[i]]])
          cg_vector_push (&keys, cg_id_pair (taken.callees.items[order[i]], order[i]));
      if (keys.length > 1)
        qsort (keys.items, keys.length, sizeof *keys.items, compare_keys);
      merge_calls (self, caller, &taken, &keys);
      self->first_call[caller + 1] = (CgId) self->calls.callers.length;
    }
  cg_vector_clear (&keys);
  clear_rows (&taken);
}

void
cg_part_graph_write (const CgPartGraph *self, CgRecords *records)
{
  const gsize n_columns = self->n_sheets - 1;

  for (CgId vertex = 0; vertex < self->functions.length; vertex++)
    if (!self->is_gone[vertex])
      {
        cg_vector_push (&records->block_functions, self->functions.items[vertex]);
        cg_narrow_push (&records->block_starts, 0);
        cg_narrow_append (&records->block_costs, cg_part_graph_get_own (self, vertex), n_columns,
                          n_columns);
      }
  for (CgId call = 0; call < self->calls.callers.length; call++)
    {
      const CgCost *costs = cg_part_graph_get_call (self, call);

      cg_vector_push (&records->callers, self->functions.items[self->calls.callers.items[call]]);
      cg_vector_push (&records->callees, self->functions.items[self->calls.callees.items[call]]);
      cg_narrow_push (&records->call_counts, costs[n_columns]);
      cg_narrow_append (&records->call_costs, costs, n_columns, n_columns);
    }
}
