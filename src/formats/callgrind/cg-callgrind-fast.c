/* The tight loop for Callgrind's runs of cost lines, which make up nearly all of a large file. It
 * takes only the plainest spelling, and stops without a trace at anything else, for the general
 * reader to deal with. */
#include "formats/callgrind/cg-callgrind-private.h"
#include "formats/callgrind/cg-plain-costs.h"

CG_ALWAYS_INLINE const char *
scan_plain_position (const char *p, guint64 *position)
{
  const char sign = *p;
  guint64 step = 0;

  if (sign == '*')
    return p + 1;
  if (sign != '+' && sign != '-')
    return cg_scan_number (p, position);
  p = cg_scan_plain_number (p + 1, &step);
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
      || !cg_block_writer_begin_run (reader->blocks, &run))
    return p;

  for (end = p + MIN ((gsize) (end - p), CG_RUN_TEXT_BYTES); p < end; n_lines++)
    {
      guint64 address = at.address;
      guint64 line = at.line;
      const char *q = p;
      gsize n_costs;

      if (has_address && ((q = scan_plain_position (q, &address)) == NULL || *q++ != ' '))
        break;
      if ((q = scan_plain_position (q, &line)) == NULL || line > G_MAXUINT32
          || (q = cg_scan_plain_costs (q, costs, n_events, &n_costs)) == NULL)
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
