/* The body of a callgrind file: names, costs, calls and jumps. Nothing here allocates for a line,
 * and each line is scanned once. */
#include "formats/callgrind/cg-callgrind-private.h"

#include "base/cg-error.h"
#include "formats/io/cg-lines.h"

#include <glib/gi18n.h>

/* With so many names, their tables no longer fit the processor's caches. */
#define MANY_NAMES 100000
#define PREFETCHED_BYTES 256

typedef CgCallgrindReader Reader;

static void
warn (Reader *reader, const char *message)
{
  cg_builder_warn (reader->builder, reader->line_number, "%s", message);
}

/* For a fault that loses costs. */
static void
warn_of_damage (Reader *reader, const char *message)
{
  cg_builder_warn_of_damage (reader->builder, reader->line_number, "%s", message);
}

/* Reads "(7)" here, and leaves every other form to the names file. *@cursor ends at the newline. */
static inline CgId
read_name (Reader *reader, CgNameTable *table, const char **cursor)
{
  guint64 id;
  const char *p = **cursor == '(' ? cg_scan_number (*cursor + 1, &id) : NULL;

  if (G_LIKELY (p != NULL && p[0] == ')' && p[1] == '\n' && id < table->small.length
                && table->small.items[id].string != CG_NONE))
    {
      *cursor = p + 1;
      reader->last_function_id = table == &reader->function_names ? id : reader->last_function_id;
      return table->small.items[id].string;
    }
  return cg_callgrind_read_any_name (reader, table, cursor);
}

/* Updates @positions from the position columns. Returns the place after them, or NULL. */
static inline const char *
scan_positions (const Reader *reader, const char *p, guint64 *positions)
{
  for (guint i = 0; i < reader->n_position_columns; i++)
    {
      guint64 *position = &positions[reader->position_columns[i]];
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
scan_costs (Reader *reader, const char *p)
{
  CgCost *const costs = reader->costs.items;
  const gsize n_events = reader->events.length;
  guint n = 0;

  while (*p != '\n')
    {
      const char *after = n < n_events ? cg_scan_cost (p, &costs[n]) : NULL;

      if (G_UNLIKELY (after == NULL || (guint8) *after > ' '))
        {
          if (after == NULL || *after != '.')
            {
              if (n == n_events)
                warn (reader, _ ("There are more costs than events. The extra ones are ignored."));
              else
                warn_of_damage (reader, _ ("A cost is not a whole number of up to 63 bits. The "
                                           "rest of the line is ignored."));
              p = cg_find_newline (p);
              break;
            }
          warn (reader, _ ("A cost has a fraction, which is dropped"));
          for (after++; cg_is_digit (*after);)
            after++;
        }
      n++;
      p = cg_skip_blanks (after);
    }
  reader->site.n_costs = n;
  return p;
}

static gboolean
enter_function (Reader *reader)
{
  if (G_UNLIKELY (reader->part == NULL) && !cg_callgrind_begin_part (reader))
    return FALSE;

  reader->function = cg_callgrind_resolve_function (reader);
  if (reader->relay != NULL)
    cg_site_relay_enter (reader->relay, reader->function);
  else
    cg_block_writer_enter (reader->blocks, reader->function);
  if (reader->log != NULL)
    {
      if (reader->invocation.function != CG_NONE)
        cg_invocation_log_add (reader->log, &reader->invocation, (guint) reader->events.length);
      reader->invocation = (CgInvocation){ .function = reader->function };
    }
  return TRUE;
}

static inline void
add_to_invocation (Reader *reader, const CgSite *site)
{
  CgInvocation *invocation = &reader->invocation;

  if (site->kind == CG_SITE_COST)
    for (guint i = 0; i < site->n_costs; i++)
      invocation->costs[i] = cg_cost_add (invocation->costs[i], site->costs[i]);
  else if (site->kind == CG_SITE_CALL)
    {
      invocation->n_callees++;
      /* A record for several calls is no single invocation: it spoils the checksum on purpose. */
      invocation->callee_checksum +=
          (guint16) (cg_invocation_checksum (
                         reader->symbols->functions.items[site->target_function].name)
                     + (site->count != 1));
    }
}

static inline const char *
read_cost_line (Reader *reader, const char *line)
{
  CgSite *site = &reader->site;
  const char *p;

  if (reader->function == CG_NONE && !enter_function (reader))
    return cg_find_newline (line);

  p = scan_positions (reader, line, reader->positions);
  if (G_UNLIKELY (p == NULL))
    {
      warn_of_damage (
          reader,
          _ ("The position at the start of this line cannot be read. The line is skipped."));
      site->kind = CG_SITE_COST;
      return cg_find_newline (line);
    }
  p = scan_costs (reader, p);

  if (G_UNLIKELY (reader->positions[CG_COLUMN_LINE] > G_MAXUINT32))
    warn (reader, _ ("The line number is below 0 or too large, and is taken as unknown"));
  site->position = make_position (reader->positions, reader->file);
  if (reader->relay != NULL)
    cg_site_relay_add (reader->relay, site);
  else
    cg_block_writer_add (reader->blocks, site);
  if (reader->log != NULL)
    add_to_invocation (reader, site);
  site->kind = CG_SITE_COST;
  return p;
}

static void
await_second_line (Reader *reader, CgSiteKind kind, CgId target_function)
{
  reader->site.kind = kind;
  reader->site.target_function = target_function;
  reader->site_line_number = reader->line_number;
}

static const char *
scan_count (Reader *reader, const char *p, CgCost *count)
{
  const char *after = cg_scan_cost (cg_skip_blanks (p), count);

  if (G_LIKELY (after != NULL && *count >= 0))
    return after;
  warn (reader, _ ("The count cannot be read, and is taken as 0"));
  *count = 0;
  return p;
}

static inline const char *
read_call (Reader *reader, const char *p)
{
  if (reader->function == CG_NONE && !enter_function (reader))
    return p;

  if (G_UNLIKELY (reader->callee_name == CG_NONE && reader->callee == CG_NONE))
    {
      warn (reader, _ ("This call has no “cfn=” line, and goes to an unknown function"));
      reader->callee_name = CG_EMPTY_STRING;
    }
  /* Without a new "cfn=", it is the same callee again. */
  if (reader->callee_name != CG_NONE)
    reader->callee = cg_callgrind_resolve_callee (reader);
  reader->callee_name = reader->callee_file = reader->callee_object = CG_NONE;
  await_second_line (reader, CG_SITE_CALL, reader->callee);

  /* The callee's position follows, but writers disagree on its columns and nothing needs it. */
  for (p = scan_count (reader, p, &reader->site.count); *p != '\n';)
    p++;
  return p;
}

static const char *
read_jump (Reader *reader, const char *p, CgSiteKind kind)
{
  CgSite *site = &reader->site;
  const CgId file = reader->jump_file != CG_NONE ? reader->jump_file : reader->file;
  guint64 target[CG_N_POSITION_COLUMNS];

  if (reader->function == CG_NONE && !enter_function (reader))
    return p;

  p = scan_count (reader, p, &site->count);
  site->taken = site->count;
  /* Callgrind writes "taken/executed"; its manual says "executed taken". */
  if (kind == CG_SITE_BRANCH)
    p = *p == '/' ? scan_count (reader, p + 1, &site->count) : scan_count (reader, p, &site->taken);

  memcpy (target, reader->positions, sizeof target);
  if (scan_positions (reader, cg_skip_blanks (p), target) == NULL)
    warn (reader, _ ("The target of this jump cannot be read"));
  site->target = make_position (target, file);
  await_second_line (
      reader, kind,
      reader->jump_name == CG_NONE
          ? reader->function
          : cg_symbols_add_function (reader->symbols, reader->jump_name, file, reader->object));
  reader->jump_name = reader->jump_file = CG_NONE;
  return p;
}

static inline void
select_function (Reader *reader, CgId name)
{
  /* Python's lsprof writes "fi=" where "fl=" belongs. */
  if (G_UNLIKELY (!reader->has_home_file))
    reader->home_file = reader->file;
  reader->file = reader->home_file;
  reader->next_function = (CgSymbol){ name, reader->home_file, reader->object, CG_NONE };
  reader->function = CG_NONE;
  reader->has_functions = TRUE;
}

/* These three return the place that they reached in the line, or NULL if it is not theirs. */

static inline const char *
read_f_line (Reader *reader, const char *line)
{
  const char *p = line + 3;

  if (line[1] == '\n' || line[2] != '=')
    return NULL;
  if (line[1] == 'n')
    select_function (reader, read_name (reader, &reader->function_names, &p));
  else if (line[1] == 'l')
    {
      reader->file = reader->home_file = read_name (reader, &reader->file_names, &p);
      reader->has_home_file = TRUE;
    }
  else if (line[1] == 'i' || line[1] == 'e')
    reader->file = read_name (reader, &reader->file_names, &p);
  else
    return NULL;
  return p;
}

static inline const char *
read_c_line (Reader *reader, const char *line)
{
  const char *p = line + 4;

  if (line[1] == 'f' && line[2] == 'n' && line[3] == '=')
    reader->callee_name = read_name (reader, &reader->function_names, &p);
  else if (line[1] == 'f' && (line[2] == 'l' || line[2] == 'i') && line[3] == '=')
    reader->callee_file = read_name (reader, &reader->file_names, &p);
  else if (line[1] == 'a' && line[2] == 'l' && line[3] == 'l' && line[4] == 's' && line[5] == '=')
    p = read_call (reader, line + 6);
  else if (line[1] == 'o' && line[2] == 'b' && line[3] == '=')
    reader->callee_object = read_name (reader, &reader->object_names, &p);
  else
    return NULL;
  return p;
}

static const char *
read_rare_line (Reader *reader, const char *line)
{
  const char *p;

  if ((p = cg_skip_prefix (line, "jcnd=")) != NULL)
    return read_jump (reader, p, CG_SITE_BRANCH);
  if ((p = cg_skip_prefix (line, "jump=")) != NULL)
    return read_jump (reader, p, CG_SITE_JUMP);
  if ((p = cg_skip_prefix (line, "rcalls=")) != NULL)
    return read_call (reader, p);

  if ((p = cg_skip_prefix (line, "ob=")) != NULL)
    reader->object = read_name (reader, &reader->object_names, &p);
  else if ((p = cg_skip_prefix (line, "jfi=")) != NULL)
    reader->jump_file = read_name (reader, &reader->file_names, &p);
  else if ((p = cg_skip_prefix (line, "jfn=")) != NULL)
    reader->jump_name = read_name (reader, &reader->function_names, &p);
  return p;
}

static void
drop_unfinished_record (Reader *reader)
{
  cg_builder_warn_of_damage (
      reader->builder, reader->site_line_number, "%s",
      reader->site.kind == CG_SITE_CALL
          ? _ ("This call lacks the line with its cost, and is dropped")
          : _ ("This jump lacks the line with its position, and is dropped"));
  reader->site.kind = CG_SITE_COST;
}

static inline gboolean
starts_cost_line (char c)
{
  return cg_is_digit (c) || c == '+' || c == '-' || c == '*';
}

/* Returns a place in the line, at or before its newline. */
static inline const char *
read_line (Reader *reader, const char *line)
{
  const char *p = NULL;

  if (G_UNLIKELY (cg_is_blank (*line)) && !reader->header.command_may_continue)
    line = cg_skip_blanks (line);
  if (*line == '\n' || *line == '#')
    return line;

  /* A command may run over several lines, which can look like anything. */
  if (G_LIKELY (!reader->header.command_may_continue))
    {
      if (starts_cost_line (*line))
        return read_cost_line (reader, line);
      if (G_UNLIKELY (reader->site.kind != CG_SITE_COST))
        drop_unfinished_record (reader);
      p = *line == 'f'   ? read_f_line (reader, line)
          : *line == 'c' ? read_c_line (reader, line)
                         : read_rare_line (reader, line);
    }
  if (G_UNLIKELY (p == NULL))
    {
      const char *end = cg_trim_end (line, p = cg_find_newline (line));

      g_clear_pointer (&reader->relay, cg_site_relay_free);
      if (end > line)
        cg_callgrind_read_header_line (reader, line, end);
    }
  return p;
}

/* With a line for each instruction, names are too far apart to be worth looking ahead for. */
static gboolean
is_mostly_names (const Reader *reader)
{
  return reader->function_names.small.length > MANY_NAMES && reader->log == NULL
         && reader->n_position_columns == 1;
}

static void
read_lines (Reader *reader, const char *p, const char *end)
{
  const char *prefetched = is_mostly_names (reader) ? p : end;

  if (is_mostly_names (reader) && reader->relay == NULL && reader->part != NULL)
    {
      cg_symbols_expect (reader->symbols, reader->function_names.small.length);
      reader->relay = cg_site_relay_new (reader->blocks);
    }
  while (p < end && G_LIKELY (reader->error == NULL))
    {
      if (G_UNLIKELY (prefetched < end && prefetched - p < PREFETCHED_BYTES))
        {
          const char *start = MAX (prefetched, p);

          prefetched = start + MIN (end - start, PREFETCHED_BYTES);
          cg_callgrind_prefetch_names (reader, start, prefetched);
        }
      reader->line_number++;
      p = cg_find_newline (read_line (reader, p)) + 1;
      if (p == end || reader->function == CG_NONE || reader->site.kind != CG_SITE_COST)
        continue;
      if (reader->log != NULL)
        p = cg_callgrind_read_xdebug_records (reader, p, end);
      else if (reader->relay == NULL && starts_cost_line (*p))
        p = cg_callgrind_read_cost_run (reader, p, end);
    }
}

static void
finish (Reader *reader, gboolean lacks_last_newline)
{
  const gboolean always_closes = cg_callgrind_always_closes (reader);
  const gboolean unfinished = reader->site.kind != CG_SITE_COST;
  gboolean closed;

  if (unfinished)
    drop_unfinished_record (reader);
  closed = cg_callgrind_end_part (reader);

  if (!reader->has_functions && reader->has_unknown_lines && reader->error == NULL)
    cg_error_set_unknown_format (&reader->error);
  else if (!reader->has_parts && reader->error == NULL)
    g_set_error_literal (&reader->error, CG_ERROR, CG_ERROR_DAMAGED,
                         _ ("The file starts like a callgrind profile, but has no “events:” line"));
  else if (!closed && always_closes)
    warn_of_damage (
        reader,
        _ ("The file ends before its totals. It was cut short, or is still being written."));
  else if (!closed && !unfinished && lacks_last_newline && reader->writer != CG_WRITER_YAPPI)
    warn_of_damage (reader, _ ("The last line has no end, so the file may have been cut short"));
}

gboolean
cg_callgrind_read (const CgReading *reading, GError **error)
{
  CgInput *input = reading->input;
  CgBuilder *builder = reading->builder;
  Reader reader = {
    .builder = builder,
    .symbols = cg_builder_get_symbols (builder),
    .blocks = cg_builder_get_block_writer (builder),
    .cancellable = cg_input_get_cancellable (input),
    .next_function.name = CG_NONE,
    .callee_name = CG_NONE,
    .callee_file = CG_NONE,
    .callee_object = CG_NONE,
    .jump_name = CG_NONE,
    .jump_file = CG_NONE,
    .n_known_functions = cg_symbols_count_functions (cg_builder_get_symbols (builder)),
    .guessed_objects = g_hash_table_new (NULL, NULL),
    .function = CG_NONE,
    .callee = CG_NONE,
  };
  g_auto (CgLines) lines = { 0 };
  g_autoptr (GError) input_error = NULL;
  const char *start, *end;

  cg_callgrind_header_init (&reader);
  cg_lines_init (&lines, input);
  while (reader.error == NULL && cg_builder_check_limits (builder, &reader.error)
         && cg_lines_next (&lines, &start, &end, &input_error))
    read_lines (&reader, start, end);
  g_clear_pointer (&reader.relay, cg_site_relay_free);

  if (input_error != NULL && reader.has_parts
      && g_error_matches (input_error, CG_ERROR, CG_ERROR_DAMAGED))
    cg_builder_warn_of_damage (builder, reader.line_number + 1, "%s", input_error->message);
  else if (input_error != NULL)
    reader.error = g_steal_pointer (&input_error);
  if (reader.error == NULL)
    finish (&reader, lines.lacks_last_newline);

  cg_callgrind_header_clear (&reader);
  cg_name_table_clear (&reader.object_names);
  cg_name_table_clear (&reader.file_names);
  cg_name_table_clear (&reader.function_names);
  cg_vector_clear (&reader.events);
  cg_vector_clear (&reader.costs);
  g_hash_table_unref (reader.guessed_objects);
  if (reader.error != NULL)
    g_propagate_error (error, reader.error);
  return reader.error == NULL;
}
