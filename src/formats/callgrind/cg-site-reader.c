#include "formats/callgrind/cg-site-reader.h"

#include <glib/gi18n.h>

/* A batch lies in the cache of the core that filled it. */
#define PREFETCHED_BYTES 512

static inline guint64
get_line_number (const CgSiteReader *self)
{
  return self->passage->line_number + self->n_lines;
}

static void
warn (CgSiteReader *self, const char *message)
{
  cg_builder_warn (self->builder, get_line_number (self), "%s", message);
}

/* For a fault that loses costs. */
static void
warn_of_damage (CgSiteReader *self, const char *message)
{
  cg_builder_warn_of_damage (self->builder, get_line_number (self), "%s", message);
}

/* Updates @positions from the position columns. Returns the place after them, or NULL. */
CG_ALWAYS_INLINE const char *
scan_positions (const CgSiteReader *self, const char *p, guint64 *positions)
{
  for (guint i = 0; i < self->n_columns; i++)
    {
      guint64 *position = &positions[self->columns[i]];
      const char sign = *p;
      guint64 number = 0;

      if (sign == '*')
        p++;
      else if (cg_is_digit (sign))
        p = cg_scan_number (p, position);
      else if (sign == '+' || sign == '-')
        {
          p = cg_scan_number (p + 1, &number);
          *position += sign == '+' ? number : -number;
        }
      else
        return NULL;

      /* A range such as "10-13" is charged to its start. */
      if (G_UNLIKELY (p != NULL && *p != ' ') && (*p == '+' || *p == '-' || *p == ':'))
        p = cg_scan_number (p + 1, &number);
      if (G_UNLIKELY (p == NULL || (guint8) *p > ' '))
        return NULL;
      p = cg_skip_blanks (p);
    }
  return p;
}

static inline CgPosition
make_position (const guint64 *positions, CgId file)
{
  const guint64 line = positions[CG_COLUMN_LINE];

  /* A line that went below 0 or past 32 bits is unknown. */
  return (CgPosition){ positions[CG_COLUMN_ADDRESS], file,
                       line <= G_MAXUINT32 ? (guint32) line : 0 };
}

/* Reads the costs up to the newline into the site. Whatever precedes a fault is kept. */
static inline const char *
scan_costs (CgSiteReader *self, const char *p)
{
  CgCost *const costs = self->costs.items;
  const gsize n_events = self->costs.length;
  guint n = 0;

  while (*p != '\n')
    {
      const char *after = n < n_events ? cg_scan_cost (p, &costs[n]) : NULL;

      if (G_UNLIKELY (after == NULL || (guint8) *after > ' '))
        {
          if (after == NULL || *after != '.')
            {
              if (n == n_events)
                warn (self, _ ("There are more costs than events. The extra ones are ignored."));
              else
                warn_of_damage (self, _ ("A cost is not a whole number of up to 63 bits. The "
                                         "rest of the line is ignored."));
              p = cg_find_newline (p);
              break;
            }
          warn (self, _ ("A cost has a fraction, which is dropped"));
          for (after++; cg_is_digit (*after);)
            after++;
        }
      n++;
      p = cg_skip_blanks (after);
    }
  self->site.n_costs = n;
  return p;
}

static inline void
add_to_invocation (CgSiteReader *self, const CgSite *site)
{
  CgInvocation *invocation = self->invocation;

  if (site->kind == CG_SITE_COST)
    for (guint i = 0; i < site->n_costs; i++)
      invocation->costs[i] = cg_cost_add (invocation->costs[i], site->costs[i]);
  else if (site->kind == CG_SITE_CALL)
    {
      invocation->n_callees++;
      /* A record for several calls is no single invocation: it spoils the checksum on purpose. */
      invocation->callee_checksum +=
          (guint16) (cg_invocation_checksum (cg_builder_get_symbols (self->builder)
                                                 ->functions.items[site->target_function]
                                                 .name)
                     + (site->count != 1));
    }
}

static inline const char *
read_cost_line (CgSiteReader *self, const char *line)
{
  CgSite *site = &self->site;
  const char *p;

  p = scan_positions (self, line, self->positions);
  if (G_UNLIKELY (p == NULL))
    {
      warn_of_damage (
          self, _ ("The position at the start of this line cannot be read. The line is skipped."));
      site->kind = CG_SITE_COST;
      return cg_find_newline (line);
    }
  p = scan_costs (self, p);

  if (G_UNLIKELY (self->positions[CG_COLUMN_LINE] > G_MAXUINT32))
    warn (self, _ ("The line number is below 0 or too large, and is taken as unknown"));
  site->costs = self->costs.items;
  site->position = make_position (self->positions, self->passage->file);
  cg_block_writer_add (self->blocks, site);
  if (self->invocation != NULL)
    add_to_invocation (self, site);
  site->kind = CG_SITE_COST;
  return p;
}

static void
await_second_line (CgSiteReader *self, CgSiteKind kind, CgId target_function)
{
  self->site.kind = kind;
  self->site.target_function = target_function;
  self->site_line_number = get_line_number (self);
}

CG_ALWAYS_INLINE const char *
scan_count (CgSiteReader *self, const char *p, CgCost *count)
{
  const char *after = cg_scan_cost (cg_skip_blanks (p), count);

  if (G_LIKELY (after != NULL && *count >= 0))
    return after;
  warn (self, _ ("The count cannot be read, and is taken as 0"));
  *count = 0;
  return p;
}

static inline const char *
read_call (CgSiteReader *self, const char *p)
{
  await_second_line (self, CG_SITE_CALL, self->passage->target_function);
  /* The callee's position follows, but writers disagree on its columns and nothing needs it. */
  for (p = scan_count (self, p, &self->site.count); *p != '\n';)
    p++;
  return p;
}

static const char *
read_jump (CgSiteReader *self, const char *line, gboolean is_first)
{
  const CgPassage *passage = self->passage;
  const CgSiteKind kind = line[1] == 'c' ? CG_SITE_BRANCH : CG_SITE_JUMP;
  CgSite *site = &self->site;
  const char *p = scan_count (self, line + strlen ("jump="), &site->count);
  guint64 target[CG_N_POSITION_COLUMNS];

  site->taken = site->count;
  /* Callgrind writes "taken/executed"; its manual says "executed taken". */
  if (kind == CG_SITE_BRANCH)
    p = *p == '/' ? scan_count (self, p + 1, &site->count) : scan_count (self, p, &site->taken);

  memcpy (target, self->positions, sizeof target);
  if (scan_positions (self, cg_skip_blanks (p), target) == NULL)
    warn (self, _ ("The target of this jump cannot be read"));
  site->target = make_position (target, is_first ? passage->target_file : passage->file);
  await_second_line (self, kind, is_first ? passage->target_function : passage->function);
  return p;
}

gboolean
cg_site_reader_drop_unfinished (CgSiteReader *self)
{
  if (G_LIKELY (self->site.kind == CG_SITE_COST))
    return FALSE;
  cg_builder_warn_of_damage (
      self->builder, self->site_line_number, "%s",
      self->site.kind == CG_SITE_CALL
          ? _ ("This call lacks the line with its cost, and is dropped")
          : _ ("This jump lacks the line with its position, and is dropped"));
  self->site.kind = CG_SITE_COST;
  return TRUE;
}

void
cg_site_reader_read (CgSiteReader *self, const CgPassage *passage, const char *text)
{
  const char *const end = text + passage->length;

  self->passage = passage;
  if (G_UNLIKELY (self->site.kind != CG_SITE_COST) && passage->is_record_over)
    cg_site_reader_drop_unfinished (self);
  if (passage->enters)
    cg_block_writer_enter (self->blocks, passage->function);
  for (const char *p = text; p < end;)
    {
      self->n_lines++;
      if (cg_starts_cost_line (*p))
        p = read_cost_line (self, p);
      else
        {
          if (G_UNLIKELY (self->site.kind != CG_SITE_COST))
            cg_site_reader_drop_unfinished (self);
          p = *p == 'j' ? read_jump (self, p, p == text)
                        : read_call (self, p + strlen (*p == 'c' ? "calls=" : "rcalls="));
        }
      p = cg_find_newline (p) + 1;
      if (p < end && self->site.kind == CG_SITE_COST && self->invocation == NULL)
        p = cg_site_reader_read_run (self, p, end);
    }
  self->passage = NULL;
}

void
cg_site_reader_read_batch (const CgByteVector *batch, gpointer site_reader)
{
  CgSiteReader *self = site_reader;
  const guint8 *const end = batch->items + batch->length;

  for (const guint8 *next = batch->items; next < end;)
    {
      const CgPassage *passage = (const CgPassage *) next;

      next += cg_passage_get_size (passage->length);
      if (end - next > PREFETCHED_BYTES)
        {
          __builtin_prefetch (next + PREFETCHED_BYTES);
          cg_block_writer_prefetch (self->blocks, ((const CgPassage *) next)->function);
        }
      cg_site_reader_read (self, passage, (const char *) (passage + 1));
    }
}
