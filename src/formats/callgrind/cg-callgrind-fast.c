/* Tight loops for the two shapes of text that make up nearly all of a large file: Callgrind's runs
 * of cost lines, and Xdebug's ever-repeated records. Each takes only the plainest spelling, and
 * stops without a trace at anything else, for the general reader to deal with. */
#include "formats/callgrind/cg-callgrind-private.h"

#define ALWAYS_INLINE static inline __attribute__ ((always_inline))

/* So many digits cannot overflow a cost, or an id or line. */
#define MAX_COST_DIGITS 18
#define MAX_SMALL_DIGITS 9

ALWAYS_INLINE const char *
scan_digits (const char *p, gssize max_digits, guint64 *value)
{
  const char *const start = p;
  guint64 sum = (guint64) (guint8) *p - '0';

  if (G_UNLIKELY (sum >= 10))
    return NULL;
  for (guint64 digit; (digit = (guint64) (guint8) * ++p - '0') < 10;)
    sum = sum * 10 + digit;
  *value = sum;
  return G_LIKELY (p - start <= max_digits) ? p : NULL;
}

/* Reads " COST COST…" and returns the place after the newline, or NULL. */
ALWAYS_INLINE const char *
scan_plain_costs (const char *p, CgCost *costs, gsize n_events, gsize *n_costs)
{
  gsize n = 0;

  for (; *p == ' '; n++)
    {
      guint64 cost;

      if (G_UNLIKELY (n == n_events)
          || G_UNLIKELY ((p = scan_digits (p + 1, MAX_COST_DIGITS, &cost)) == NULL))
        return NULL;
      costs[n] = (CgCost) cost;
    }
  *n_costs = n;
  return G_LIKELY (*p == '\n') ? p + 1 : NULL;
}

ALWAYS_INLINE const char *
scan_plain_position (const char *p, guint64 *position)
{
  const char sign = *p;
  guint64 step = 0;

  if (sign == '*')
    return p + 1;
  if (sign != '+' && sign != '-')
    return scan_digits (p, MAX_COST_DIGITS, position);
  p = scan_digits (p + 1, MAX_COST_DIGITS, &step);
  *position += sign == '+' ? step : -step;
  return p;
}

const char *
cg_callgrind_read_cost_run (CgCallgrindReader *reader, const char *p, const char *end)
{
  const gboolean has_address =
      reader->n_position_columns == 2 && reader->position_columns[0] == CG_COLUMN_ADDRESS;
  const gsize n_events = reader->events.length;
  CgCost *const costs = reader->costs.items;
  CgPosition at = { reader->positions[CG_COLUMN_ADDRESS], reader->file,
                    (guint32) reader->positions[CG_COLUMN_LINE] };
  guint64 n_lines = 0;
  CgCostRun run;

  if (reader->n_position_columns != 1U + (has_address ? 1 : 0)
      || reader->position_columns[reader->n_position_columns - 1] != CG_COLUMN_LINE
      || at.line != reader->positions[CG_COLUMN_LINE]
      || !cg_block_writer_begin_run (reader->blocks, (gsize) (end - p), &run))
    return p;

  for (; p < end; n_lines++)
    {
      guint64 address = at.address;
      guint64 line = at.line;
      const char *q = p;
      gsize n_costs;

      if (has_address && ((q = scan_plain_position (q, &address)) == NULL || *q++ != ' '))
        break;
      if ((q = scan_plain_position (q, &line)) == NULL || line > G_MAXUINT32
          || (q = scan_plain_costs (q, costs, n_events, &n_costs)) == NULL)
        break;
      at.address = address;
      at.line = (guint32) line;
      cg_cost_run_add (&run, at, costs, n_costs);
      p = q;
    }

  cg_block_writer_end_run (reader->blocks, &run);
  reader->positions[CG_COLUMN_ADDRESS] = at.address;
  reader->positions[CG_COLUMN_LINE] = at.line;
  reader->line_number += n_lines;
  return p;
}

/* Xdebug writes "\nfl=(2)\nfn=(9)\n5 71 0\n" for an invocation, followed by
 * "cfl=(1)\ncfn=(6)\ncalls=1 0 0\n5 11 0\n" for each call that it made. */

/* The most that the start of a record is compared beyond what is known to be there. */
#define LOOKAHEAD 64

#define SKIP_LITERAL(p, literal)                                                                   \
  ((p) != NULL && memcmp (p, literal, sizeof (literal) - 1) == 0 ? (p) + sizeof (literal) - 1      \
                                                                 : NULL)

ALWAYS_INLINE const char *
scan_small (const char *p, guint64 *value)
{
  return p != NULL ? scan_digits (p, MAX_SMALL_DIGITS, value) : NULL;
}

static CgId
get_name (const CgNameTable *table, guint64 id)
{
  return id < table->small.length ? table->small.items[id].string : CG_NONE;
}

/* Fills in what the record in @repeat's key means. Its caller is CG_NONE for an invocation. */
static gboolean
learn_repeat (CgCallgrindReader *reader, CgRepeat *repeat, guint64 ids, guint64 place)
{
  const CgId file = get_name (&reader->file_names, ids >> 32);
  const CgId name = get_name (&reader->function_names, (guint32) ids);
  const CgId caller = (CgId) (place >> 32);
  CgPosition position = { 0, file, (guint32) place };
  CgId function;

  if (file == CG_NONE || name == CG_NONE)
    return FALSE;
  function = cg_symbols_add_function (reader->symbols, name, file, reader->object);
  if (caller != CG_NONE)
    position.file = reader->symbols->functions.items[caller].file;

  *repeat = (CgRepeat){
    .ids = ids,
    .place = place,
    .function = function,
    .checksum = cg_invocation_checksum (name),
    .sums = cg_block_writer_find_sums (reader->blocks, caller != CG_NONE ? caller : function,
                                       caller != CG_NONE ? function : CG_NONE, position),
  };
  return TRUE;
}

/* Leaves the reader as the general path would have. */
static void
catch_up (CgCallgrindReader *reader, CgId callee, guint64 line)
{
  reader->function = reader->invocation.function;
  reader->next_function = reader->symbols->functions.items[reader->function];
  reader->file = reader->home_file = reader->next_function.file;
  reader->callee = callee;
  reader->positions[CG_COLUMN_LINE] = line;
  cg_block_writer_enter (reader->blocks, reader->function);
}

static gboolean
is_between_records (const CgCallgrindReader *reader)
{
  return reader->function != CG_NONE && reader->site.kind == CG_SITE_COST
         && reader->n_position_columns == 1 && reader->position_columns[0] == CG_COLUMN_LINE
         && reader->has_home_file && reader->file == reader->home_file
         && reader->file == reader->next_function.file && reader->object == CG_EMPTY_STRING
         && (reader->callee_name & reader->callee_file & reader->callee_object) == CG_NONE;
}

const char *
cg_callgrind_read_xdebug_records (CgCallgrindReader *reader, const char *p, const char *end)
{
  const char *const start = p;
  const gsize n_events = reader->events.length;
  CgInvocation *const invocation = &reader->invocation;
  CgCost *sums = cg_block_writer_get_sums (reader->blocks);
  CgId callee = reader->callee;
  guint64 last_line = 0;
  guint64 n_lines = 0;

  if (!is_between_records (reader))
    return p;
  if (reader->repeats == NULL)
    reader->repeats =
        memset (g_new (CgRepeat, CG_N_REPEATS), 0xff, CG_N_REPEATS * sizeof (CgRepeat));

  while (end - p > LOOKAHEAD)
    {
      const gboolean is_call = *p == 'c';
      guint64 file_id = 0, name_id = 0, line = 0, ids, place;
      CgCost costs[CG_INVOCATION_MAX_COSTS];
      gsize n_costs = 0;
      const char *q;
      CgRepeat *repeat;

      if (is_call)
        {
          q = scan_small (SKIP_LITERAL (p, "cfl=("), &file_id);
          q = scan_small (SKIP_LITERAL (q, ")\ncfn=("), &name_id);
          q = scan_small (SKIP_LITERAL (q, ")\ncalls=1 0 0\n"), &line);
        }
      else
        {
          q = scan_small (SKIP_LITERAL (p, "\nfl=("), &file_id);
          q = scan_small (SKIP_LITERAL (q, ")\nfn=("), &name_id);
          q = scan_small (SKIP_LITERAL (q, ")\n"), &line);
        }
      if (G_UNLIKELY (q == NULL || (q = scan_plain_costs (q, costs, n_events, &n_costs)) == NULL
                      || n_costs != n_events))
        break;

      ids = file_id << 32 | name_id;
      place = cg_id_pair (is_call ? invocation->function : CG_NONE, (guint32) line);
      repeat = &reader->repeats[cg_hash_words (ids, place) % CG_N_REPEATS];
      if (G_UNLIKELY (repeat->ids != ids || repeat->place != place))
        {
          if (!learn_repeat (reader, repeat, ids, place))
            break;
          sums = cg_block_writer_get_sums (reader->blocks);
        }

      for (gsize i = 0; i < n_costs; i++)
        sums[repeat->sums + 1 + i] = cg_cost_add (sums[repeat->sums + 1 + i], costs[i]);
      if (is_call)
        {
          sums[repeat->sums] = cg_cost_add (sums[repeat->sums], 1);
          callee = repeat->function;
          invocation->n_callees++;
          invocation->callee_checksum += repeat->checksum;
        }
      else
        {
          cg_invocation_log_add (reader->log, invocation);
          invocation->function = repeat->function;
          invocation->n_callees = invocation->callee_checksum = 0;
          for (gsize i = 0; i < n_costs; i++)
            invocation->costs[i] = costs[i];
        }
      last_line = line;
      n_lines += 4;
      p = q;
    }

  reader->line_number += n_lines;
  if (p != start)
    catch_up (reader, callee, last_line);
  return p;
}
