/* The tight loop for Callgrind's runs of cost lines and jumps, which make up nearly all of a large
 * file. It takes only the plainest spelling, and stops without a trace at anything else, for the
 * general reader to deal with. What scans here returns the place after its text, or NULL. */
#include "formats/callgrind/cg-site-reader.h"

CG_ALWAYS_INLINE const char *
scan_column (const char *p, guint64 from, gint64 *step)
{
  guint64 number = 0;

  if (*p == '+' || *p == '-')
    {
      const gboolean is_back = *p == '-';

      p = cg_scan_plain_number (p + 1, &number);
      *step = is_back ? -(gint64) number : (gint64) number;
      return p;
    }
  if (*p == '*')
    {
      *step = 0;
      return p + 1;
    }
  p = *p == '0' && p[1] == 'x' && g_ascii_isxdigit (p[2]) ? cg_scan_hex (p + 2, &number)
                                                          : cg_scan_plain_number (p, &number);
  *step = (gint64) (number - from);
  return p;
}

CG_ALWAYS_INLINE const char *
scan_step (const char *p, gboolean has_address, CgPosition from, CgPositionStep *step)
{
  guint64 line;

  step->address = 0;
  if (has_address && ((p = scan_column (p, from.address, &step->address)) == NULL || *p++ != ' '))
    return NULL;
  p = scan_column (p, from.line, &step->line);
  line = from.line + (guint64) step->line;
  return line <= G_MAXUINT32 ? p : NULL;
}

/* For a position at the end of a line, where Callgrind puts a space after it. */
CG_ALWAYS_INLINE const char *
scan_last_position (const char *p, gboolean has_address, CgPosition *position)
{
  CgPositionStep step;

  if ((p = scan_step (p, has_address, *position, &step)) == NULL)
    return NULL;
  position->address += (guint64) step.address;
  position->line += (guint32) step.line;
  p += *p == ' ';
  return *p == '\n' ? p + 1 : NULL;
}

/* "jump=COUNT TARGET" or "jcnd=TAKEN/COUNT TARGET", and then a line with a position. */
static __attribute__ ((noinline)) const char *
read_jump (const char *p, const char *end, gboolean has_address, CgId function, CgCostRun *run)
{
  CgSite jump = {
    .kind = p[1] == 'c' ? CG_SITE_BRANCH : CG_SITE_JUMP,
    .position = run->previous,
    .target_function = function,
    .target = run->previous,
  };
  guint64 taken = 0, count;

  if ((p = cg_scan_plain_number (p + strlen ("jump="), &taken)) == NULL)
    return NULL;
  count = taken;
  if (jump.kind == CG_SITE_BRANCH
      && (*p != '/' || (p = cg_scan_plain_number (p + 1, &count)) == NULL))
    return NULL;
  if (*p != ' ' || (p = scan_last_position (p + 1, has_address, &jump.target)) == NULL || p == end
      || (p = scan_last_position (p, has_address, &jump.position)) == NULL)
    return NULL;
  jump.count = (CgCost) count;
  jump.taken = (CgCost) taken;
  cg_cost_run_add_jump (run, &jump);
  return p;
}

CG_ALWAYS_INLINE const char *
read_cost_line (const char *p, gboolean has_address, gsize n_events, CgCostRun *run)
{
  CgOpenSite site;
  CgPositionStep step;

  if (G_UNLIKELY ((p = scan_step (p, has_address, run->previous, &step)) == NULL))
    return NULL;
  site = cg_cost_run_open_site (run, step);
  while (*p == ' ' && G_LIKELY (site.n_costs < n_events))
    {
      guint64 cost;
      const char *after = cg_scan_plain_number (p + 1, &cost);

      if (G_UNLIKELY (after == NULL || !cg_cost_run_put (run, &site, (CgCost) cost)))
        break;
      p = after;
    }
  if (G_UNLIKELY (*p != '\n'))
    {
      cg_open_site_drop (site, run->out, run->sums);
      return NULL;
    }
  cg_cost_run_close_site (run, site, step);
  return p + 1;
}

/* Returns where it stopped. It works on a copy of @run, which can then stay in registers. */
CG_ALWAYS_INLINE const char *
read_cost_lines (CgSiteReader *self, const char *p, const char *stop, gboolean has_address,
                 CgCostRun *run)
{
  const gsize n_events = MIN (self->costs.length, CG_OPEN_SITE_MAX_COSTS);
  CgCostRun copy = *run;

  for (const char *next;
       p < stop && (next = read_cost_line (p, has_address, n_events, &copy)) != NULL; p = next)
    self->n_lines++;
  *run = copy;
  return p;
}

const char *
cg_site_reader_read_run (CgSiteReader *self, const char *p, const char *end)
{
  const char *const stop = p + MIN ((gsize) (end - p), CG_RUN_TEXT_BYTES);
  const gboolean has_address = self->n_columns == 2 && self->columns[0] == CG_COLUMN_ADDRESS;
  CgCostRun run;

  if (self->n_columns != (has_address ? 2 : 1)
      || self->columns[self->n_columns - 1] != CG_COLUMN_LINE
      || !cg_block_writer_begin_run (self->blocks, &run) || run.previous.file != self->passage->file
      || run.previous.line != self->positions[CG_COLUMN_LINE]
      || run.previous.address != self->positions[CG_COLUMN_ADDRESS])
    return p;

  for (const char *next;; p = next, self->n_lines += 2)
    {
      p = has_address ? read_cost_lines (self, p, stop, TRUE, &run)
                      : read_cost_lines (self, p, stop, FALSE, &run);
      if (p >= stop || *p != 'j'
          || (next = read_jump (p, end, has_address, self->passage->function, &run)) == NULL)
        break;
    }

  cg_block_writer_end_run (self->blocks, &run);
  self->positions[CG_COLUMN_ADDRESS] = run.previous.address;
  self->positions[CG_COLUMN_LINE] = run.previous.line;
  return p;
}
