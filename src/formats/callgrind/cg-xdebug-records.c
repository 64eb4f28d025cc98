/* The tight loop for Xdebug's ever-repeated records. It takes only the plainest spelling, and stops
 * without a trace at anything else, for the general reader to deal with.
 *
 * Xdebug writes "\nfl=(2)\nfn=(9)\n5 71 0\n" for an invocation, followed by
 * "cfl=(1)\ncfn=(6)\ncalls=1 0 0\n5 11 0\n" for each call that it made. Up to the costs, a record
 * is nearly always one of the two that last followed the record before it, so that part is compared
 * instead of being parsed. */
#include "formats/callgrind/cg-callgrind-private.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

/* A record's start is compared in pieces that may reach this far. */
#define LOOKAHEAD_BYTES 80
/* The text lies in the cache of the core that read it. */
#define PREFETCHED_BYTES 1024

/* Whether the text starts with the record's head. */
CG_ALWAYS_INLINE gboolean
has_head (const char *p, const CgRepeat *repeat)
{
#ifdef __SSE2__
  guint64 same = 0;

#pragma GCC unroll 3
  for (int i = 0; i < CG_REPEAT_HEAD_BYTES; i += 16)
    if (i < 32 || G_UNLIKELY (repeat->length > 32))
      same |= (guint64) (guint) _mm_movemask_epi8 (
                  _mm_cmpeq_epi8 (_mm_loadu_si128 ((const __m128i *) (p + i)),
                                  _mm_loadu_si128 ((const __m128i *) (repeat->head + i))))
              << i;
  return (guint) __builtin_ctzll (~same) >= repeat->length;
#else
  return memcmp (p, repeat->head, repeat->length) == 0;
#endif
}

CG_ALWAYS_INLINE gboolean
is_repeated (const char *p, const CgRepeat *repeat, CgId function)
{
  return has_head (p, repeat) && (repeat->caller == CG_NONE || repeat->caller == function);
}

/* Reads @literal and a number after it. @p may be NULL. */
#define SCAN_AFTER(p, literal, value) scan_after (p, literal, sizeof (literal) - 1, value)

CG_ALWAYS_INLINE const char *
scan_after (const char *p, const char *literal, gsize length, guint64 *value)
{
  return p != NULL && memcmp (p, literal, length) == 0 ? cg_scan_plain_number (p + length, value)
                                                       : NULL;
}

/* Reads " COST COST…" and returns the place after the newline, or NULL. */
CG_ALWAYS_INLINE const char *
scan_costs (const char *p, CgCost *costs, gsize n_events, gsize *n_costs)
{
  gsize n = 0;

  for (; n < n_events && *p == ' '; n++)
    {
      guint64 cost;

      if (G_UNLIKELY ((p = cg_scan_plain_number (p + 1, &cost)) == NULL))
        return NULL;
      costs[n] = (CgCost) cost;
    }
  *n_costs = n;
  return G_LIKELY (*p == '\n') ? p + 1 : NULL;
}

static CgId
get_name (const CgNameTable *table, guint64 id)
{
  return id < table->small.length ? table->small.items[id].string : CG_NONE;
}

/* For a record that was not foreseen. @function is that of the invocation at hand. */
static __attribute__ ((noinline)) CgRepeat *
find_repeat (CgCallgrindReader *reader, const char *head, CgId function)
{
  const CgId caller = *head == 'c' ? function : CG_NONE;
  guint64 file_id = 0, name_id = 0, line = 0;
  const char *p = caller != CG_NONE ? SCAN_AFTER (head, "cfl=(", &file_id)
                                    : SCAN_AFTER (head, "\nfl=(", &file_id);
  CgPosition position = { 0 };
  CgRepeat *repeat;
  CgId name;

  p = caller != CG_NONE ? SCAN_AFTER (p, ")\ncfn=(", &name_id)
                        : SCAN_AFTER (p, ")\nfn=(", &name_id);
  p = caller != CG_NONE ? SCAN_AFTER (p, ")\ncalls=1 0 0\n", &line) : SCAN_AFTER (p, ")\n", &line);
  if (p == NULL || *p != ' ' || p - head >= CG_REPEAT_HEAD_BYTES)
    return NULL;
  repeat =
      &reader->repeats[cg_hash_words (file_id << 32 | name_id, cg_id_pair (caller, (guint32) line))
                       % CG_N_REPEATS];
  if (repeat->length > 0 && is_repeated (head, repeat, function))
    return repeat;

  position.file = get_name (&reader->file_names, file_id);
  position.line = (guint32) line;
  name = get_name (&reader->function_names, name_id);
  if (line > G_MAXUINT32 || position.file == CG_NONE || name == CG_NONE)
    return NULL;
  function = cg_symbols_add_function (reader->symbols, name, position.file, reader->object);
  if (caller != CG_NONE)
    position.file = reader->symbols->functions.items[caller].file;
  *repeat = (CgRepeat){
    .successors = { repeat, repeat },
    .caller = caller,
    .function = function,
    .line = position.line,
    .length = (guint16) (p + 1 - head),
    .checksum = cg_invocation_checksum (name),
    .sums = cg_block_writer_find_sums (reader->blocks, caller != CG_NONE ? caller : function,
                                       caller != CG_NONE ? function : CG_NONE, position),
  };
  memcpy (repeat->head, head, repeat->length);
  return repeat;
}

/* Leaves the reader as the general path would have. */
static void
catch_up (CgCallgrindReader *reader, CgId callee, guint64 line)
{
  reader->function = reader->invocation.function;
  reader->next_function = reader->symbols->functions.items[reader->function];
  reader->file = reader->home_file = reader->next_function.file;
  reader->callee = callee;
  reader->sites.positions[CG_COLUMN_LINE] = line;
  cg_block_writer_enter (reader->blocks, reader->function);
}

static gboolean
is_between_records (const CgCallgrindReader *reader)
{
  return reader->function != CG_NONE && reader->sites.site.kind == CG_SITE_COST
         && reader->sites.n_columns == 1 && reader->sites.columns[0] == CG_COLUMN_LINE
         && reader->has_home_file && reader->file == reader->home_file
         && reader->file == reader->next_function.file && reader->object == CG_EMPTY_STRING
         && (reader->callee_name & reader->callee_file & reader->callee_object) == CG_NONE;
}

CG_ALWAYS_INLINE const char *
read_records (CgCallgrindReader *reader, const char *p, const char *end, const gsize n_events)
{
  CgInvocation *const invocation = &reader->invocation;
  CgRepeat *previous =
      end - p > LOOKAHEAD_BYTES ? find_repeat (reader, p, invocation->function) : NULL;
  CgCost *sums = cg_block_writer_get_sums (reader->blocks);
  CgId callee = reader->callee;
  guint32 line = 0;
  guint64 n_records = 0;

  for (; previous != NULL && end - p > LOOKAHEAD_BYTES; n_records++)
    {
      CgRepeat *repeat = previous->successors[0];
      CgCost costs[CG_INVOCATION_MAX_COSTS];
      gsize n_costs = 0;
      const char *next;

      __builtin_prefetch (p + PREFETCHED_BYTES);
      if (G_UNLIKELY (!is_repeated (p, repeat, invocation->function)))
        {
          repeat = is_repeated (p, previous->successors[1], invocation->function)
                       ? previous->successors[1]
                       : find_repeat (reader, p, invocation->function);
          if (repeat == NULL)
            break;
          previous->successors[1] = previous->successors[0];
          previous->successors[0] = repeat;
          sums = cg_block_writer_get_sums (reader->blocks);
        }
      next = scan_costs (p + repeat->length - 1, costs, n_events, &n_costs);
      if (G_UNLIKELY (next == NULL || n_costs != n_events))
        break;
#pragma GCC unroll 2
      for (gsize i = 0; i < n_events; i++)
        sums[repeat->sums + 1 + i] = cg_cost_add_positive (sums[repeat->sums + 1 + i], costs[i]);
      if (repeat->caller != CG_NONE)
        {
          sums[repeat->sums] = cg_cost_add_positive (sums[repeat->sums], 1);
          callee = repeat->function;
          invocation->n_callees++;
          invocation->callee_checksum += repeat->checksum;
        }
      else
        {
          cg_invocation_log_add (reader->log, invocation, (guint) n_events);
          invocation->function = repeat->function;
          invocation->n_callees = invocation->callee_checksum = 0;
#pragma GCC unroll 2
          for (gsize i = 0; i < n_events; i++)
            invocation->costs[i] = costs[i];
        }
      line = repeat->line;
      previous = repeat;
      p = next;
    }
  reader->line_number += 4 * n_records;
  if (n_records > 0)
    catch_up (reader, callee, line);
  return p;
}

const char *
cg_callgrind_read_xdebug_records (CgCallgrindReader *reader, const char *p, const char *end)
{
  if (!is_between_records (reader))
    return p;
  if (reader->repeats == NULL)
    reader->repeats = g_new0 (CgRepeat, CG_N_REPEATS);
  /* Time and memory are the usual two. */
  return reader->events.length == 2 ? read_records (reader, p, end, 2)
                                    : read_records (reader, p, end, reader->events.length);
}
