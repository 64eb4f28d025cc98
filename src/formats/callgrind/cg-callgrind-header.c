/* "key: value" lines, and where one part ends and the next begins. */
#include "formats/callgrind/cg-callgrind-private.h"

#include "base/cg-error.h"
#include "base/cg-text.h"
#include "formats/callgrind/cg-xdebug-fibers.h"
#include "state/cg-view-state.h"

#include <glib/gi18n.h>
#include <math.h>

#define MAX_QUOTED_BYTES 60

static void
reset_header (CgCallgrindHeader *header)
{
  CgExecutionInfo *info = cg_execution_info_new ();

  /* With --combine-dumps=yes, only the first part names the process and the command. */
  if (header->info != NULL)
    {
      cg_execution_info_set (info, CG_INFO_PID, header->info->fields[CG_INFO_PID]);
      cg_execution_info_free (header->info);
      g_free (header->label);
    }
  *header = (CgCallgrindHeader){ .number = header->number + 1,
                                 .info = info,
                                 .dump = -1,
                                 .command = header->command,
                                 .is_empty = TRUE };
}

void
cg_callgrind_header_init (CgCallgrindReader *reader)
{
  reader->header.command = g_string_new (NULL);
  reset_header (&reader->header);
  reader->sites.columns[0] = CG_COLUMN_LINE;
  reader->sites.n_columns = 1;
}

void
cg_callgrind_header_clear (CgCallgrindReader *reader)
{
  cg_execution_info_free (reader->header.info);
  g_string_free (reader->header.command, TRUE);
  g_free (reader->header.label);
  g_free (reader->repeats);
  g_clear_pointer (&reader->log, cg_invocation_log_free);
}

/* Some writers use names that mean a unit only when they use them. */
static void
set_units (const CgCallgrindReader *reader)
{
  for (gsize i = 0; i < reader->events.length; i++)
    {
      CgEventType *event =
          cg_profile_get_event (cg_builder_get_profile (reader->builder), reader->events.items[i]);
      const char *name = cg_event_type_get_name (event);

      if ((reader->writer == CG_WRITER_XDEBUG && g_str_equal (name, "Time"))
          || (reader->writer == CG_WRITER_YAPPI && g_str_equal (name, "Ticks")))
        cg_event_type_set_unit (event, CG_UNIT_SECONDS, 1e-6);
      else if (reader->system_time_scale > 0 && g_str_equal (name, "sysTime"))
        cg_event_type_set_unit (event, CG_UNIT_SECONDS, reader->system_time_scale);
      else if (reader->writer == CG_WRITER_XDEBUG && g_str_equal (name, "Memory"))
        cg_event_type_set_unit (event, CG_UNIT_BYTES, 1);
    }
}

/* pprof names no creator, but always writes addresses and one event such as "cpu(ms)". */
static gboolean
looks_like_pprof (const CgCallgrindReader *reader)
{
  CgEventType *event =
      cg_profile_get_event (cg_builder_get_profile (reader->builder), reader->events.items[0]);

  return !reader->has_creator && reader->events.length == 1 && reader->sites.n_columns == 2
         && g_str_has_suffix (cg_event_type_get_name (event), ")");
}

gboolean
cg_callgrind_begin_part (CgCallgrindReader *reader)
{
  if (reader->events.length == 0)
    {
      g_set_error (&reader->error, CG_ERROR, CG_ERROR_DAMAGED,
                   _ ("Line %'lu has costs, but no “events:” line has said what they measure"),
                   (gulong) reader->line_number);
      return FALSE;
    }

  if (looks_like_pprof (reader))
    reader->writer = CG_WRITER_PPROF;
  set_units (reader);
  reader->part =
      cg_builder_begin_part (reader->builder, reader->events.items, reader->events.length);
  reader->has_parts = TRUE;
  reader->header.is_empty = reader->header.command_may_continue = FALSE;
  reader->sites.costs.length = 0;
  (void) cg_vector_extend (&reader->sites.costs, reader->events.length);
  reader->invocation.function = CG_NONE;
  if (reader->writer == CG_WRITER_XDEBUG && reader->events.length <= CG_INVOCATION_MAX_COSTS)
    reader->log = cg_invocation_log_new ((guint) reader->events.length);
  reader->sites.invocation = reader->log != NULL ? &reader->invocation : NULL;
  return TRUE;
}

static void
build_xdebug_tree (CgCallgrindReader *reader)
{
  CgInvocation *last = &reader->invocation;
  g_autoptr (GError) error = NULL;

  if (cg_invocation_log_replay (reader->log, last, reader->builder, reader->cancellable, &error))
    return;

  /* A file that was cut short may end halfway through the calls of its last block. */
  if (g_error_matches (error, CG_ERROR, CG_ERROR_DAMAGED) && last->n_callees > 0
      && !reader->header.has_summary)
    {
      last->n_callees = 0;
      if (cg_invocation_log_replay (reader->log, last, reader->builder, reader->cancellable, NULL))
        return;
    }
  if (!g_cancellable_set_error_if_cancelled (reader->cancellable, &reader->error))
    cg_builder_warn (reader->builder, 0,
                     _ ("Only the call graph of this profile is used, because %s. Trees are "
                        "estimates, and costs inside cycles are lower bounds."),
                     error->message);
}

static char *
dup_label (const CgCallgrindReader *reader)
{
  g_autofree char *thread = cg_execution_info_dup_text (reader->header.info, CG_INFO_THREAD);
  const long dump = (long) reader->header.dump;

  if (reader->header.label != NULL)
    return g_strdup (reader->header.label);
  if (thread != NULL)
    return dump >= 0 ? g_strdup_printf (_ ("Dump %ld, thread %s"), dump, thread)
                     : g_strdup_printf (_ ("Thread %s"), thread);
  if (dump >= 0 && reader->writer != CG_WRITER_XDEBUG && reader->writer != CG_WRITER_YAPPI)
    return g_strdup_printf (_ ("Dump %ld"), dump);
  return g_strdup_printf (_ ("Run %u"),
                          cg_profile_count_parts (cg_builder_get_profile (reader->builder)));
}

/* Cachegrind names no creator, and has no calls. */
static gboolean
looks_like_cachegrind (const CgCallgrindReader *reader)
{
  CgProfile *profile = cg_builder_get_profile (reader->builder);

  return !reader->has_creator && !reader->names_positions && reader->header.command->len > 0
         && reader->part != NULL && cg_part_get_records (reader->part)->callers.length == 0
         && reader->events.items[0] == cg_profile_find_event (profile, "Ir");
}

static gboolean
is_closed (const CgCallgrindReader *reader)
{
  return reader->header.has_totals
         || (reader->header.has_summary
             && (reader->writer == CG_WRITER_XDEBUG || looks_like_cachegrind (reader)));
}

gboolean
cg_callgrind_always_closes (const CgCallgrindReader *reader)
{
  return reader->writer == CG_WRITER_CALLGRIND || reader->writer == CG_WRITER_XDEBUG
         || looks_like_cachegrind (reader);
}

gboolean
cg_callgrind_end_part (CgCallgrindReader *reader)
{
  CgCallgrindHeader *header = &reader->header;
  const gboolean closed = is_closed (reader);
  g_autofree char *label = NULL;
  CgRecords *records;
  gboolean has_fibers;

  if (reader->part == NULL && !(header->has_events && cg_callgrind_begin_part (reader)))
    return header->is_empty;

  cg_block_writer_flush (reader->blocks);
  records = cg_part_get_records (reader->part);
  has_fibers =
      reader->writer == CG_WRITER_XDEBUG && cg_xdebug_has_fibers (records, reader->symbols);
  if (reader->log != NULL && reader->invocation.function != CG_NONE && !has_fibers)
    build_xdebug_tree (reader);
  g_clear_pointer (&reader->log, cg_invocation_log_free);
  g_clear_pointer (&reader->repeats, g_free);
  cg_builder_end_part (reader->builder);
  cg_callgrind_note_spellings (reader);
  if (has_fibers)
    {
      cg_xdebug_repair_fibers (records, reader->symbols);
      cg_builder_warn (reader->builder, 0,
                       _ ("The program uses fibers, whose time Xdebug counts twice. It is counted "
                          "once here, under the calls that ran them. Trees, and the inclusive time "
                          "of what suspends a fiber, are estimates."));
    }

  if (header->command->len > 0)
    cg_execution_info_set (header->info, CG_INFO_COMMAND,
                           g_variant_new_take_string (g_utf8_make_valid (
                               header->command->str, (gssize) header->command->len)));
  cg_part_set_label (reader->part, label = dup_label (reader));
  cg_part_take_info (reader->part, cg_execution_info_copy (header->info));

  reset_header (header);
  reader->part = NULL;
  reader->function = reader->callee = reader->next_function.name = CG_NONE;
  reader->object = reader->home_file = reader->file = CG_EMPTY_STRING;
  memset (reader->sites.positions, 0, sizeof reader->sites.positions);
  return closed;
}

static void
add_detail (CgCallgrindReader *reader, const char *label, const char *text)
{
  if (*text != '\0' && reader->header.info->details->len < 2 * CG_MAX_DETAILS)
    cg_execution_info_add_detail (reader->header.info, label, text);
}

static char **
split_words (const char *text)
{
  g_autoptr (GStrvBuilder) words = g_strv_builder_new ();
  g_auto (GStrv) pieces = g_strsplit_set (text, " \t", -1);

  for (char **piece = pieces; *piece != NULL; piece++)
    if (**piece != '\0')
      g_strv_builder_add (words, *piece);
  return g_strv_builder_end (words);
}

static void
read_version (CgCallgrindReader *reader, char *value)
{
  if (g_str_equal (value, "0.9.6") && !reader->has_creator)
    reader->writer = CG_WRITER_XDEBUG;
}

static void
read_creator (CgCallgrindReader *reader, char *value)
{
  reader->has_creator = TRUE;
  reader->writer = g_str_has_prefix (value, "callgrind") ? CG_WRITER_CALLGRIND
                   : g_str_has_prefix (value, "xdebug")  ? CG_WRITER_XDEBUG
                   : g_str_has_prefix (value, "yappi")   ? CG_WRITER_YAPPI
                                                         : CG_WRITER_OTHER;
  add_detail (reader, "creator", value);
}

static void
read_command (CgCallgrindReader *reader, char *value)
{
  g_string_assign (reader->header.command, value);
  reader->header.command_may_continue = !reader->header.has_events && reader->part == NULL;
}

static gint64
parse_number (CgCallgrindReader *reader, const char *value)
{
  gint64 number;

  if (g_ascii_string_to_signed (value, 10, 0, G_MAXINT64, &number, NULL))
    return number;
  cg_builder_warn (reader->builder, reader->line_number, _ ("“%.*s” is not a number"),
                   MAX_QUOTED_BYTES, value);
  return -1;
}

static void
set_number (CgCallgrindReader *reader, CgInfoField field, const char *value)
{
  const gint64 number = parse_number (reader, value);

  cg_execution_info_set (reader->header.info, field,
                         number >= 0 ? g_variant_new_int64 (number) : NULL);
}

static void
read_pid (CgCallgrindReader *reader, char *value)
{
  set_number (reader, CG_INFO_PID, value);
}

static void
read_thread (CgCallgrindReader *reader, char *value)
{
  set_number (reader, CG_INFO_THREAD, value);
}

static void
read_dump (CgCallgrindReader *reader, char *value)
{
  /* The part before had no data. */
  if (reader->header.dump >= 0)
    cg_callgrind_end_part (reader);
  reader->header.dump = parse_number (reader, value);
}

static CgEventType *
add_event (const CgCallgrindReader *reader, const char *name)
{
  return cg_profile_get_event (cg_builder_get_profile (reader->builder),
                               cg_builder_add_event (reader->builder, name));
}

static void
read_own_event (CgCallgrindReader *reader, const char *text)
{
  g_auto (GStrv) words = split_words (text);
  const gboolean is_whole = g_strv_length (words) == 4;
  const int kind = is_whole ? cg_names_find (cg_event_kind_names, words[1]) : -1;
  const int unit = is_whole ? cg_names_find (cg_unit_names, words[2]) : -1;
  const double scale = is_whole ? g_ascii_strtod (words[3], NULL) : 0;

  if (kind < 0 || kind == CG_EVENT_DERIVED || unit < 0 || !isnormal (scale) || scale < 0)
    {
      cg_builder_warn (reader->builder, reader->line_number,
                       _ ("The unit of this event cannot be read, so it is taken as a count"));
      return;
    }
  cg_event_type_set_kind (add_event (reader, words[0]), (CgEventKind) kind);
  cg_event_type_set_unit (add_event (reader, words[0]), (CgUnit) unit, scale);
}

static void
read_description (CgCallgrindReader *reader, char *value)
{
  char *colon = strchr (value, ':');
  const char *text = colon != NULL ? g_strstrip (colon + 1) : value;
  const char *label = colon != NULL ? value : "desc";

  if (colon != NULL)
    *colon = '\0';
  if (g_str_equal (label, CG_DESC_EVENT))
    read_own_event (reader, text);
  else if (g_str_equal (label, CG_DESC_PART))
    cg_set_string (&reader->header.label, text);
  else if (g_str_equal (label, CG_DESC_NO_COUNTS))
    cg_builder_set_has_call_counts (reader->builder, FALSE);
  else
    add_detail (reader, label, text);
}

static void
read_timeframe (CgCallgrindReader *reader, char *value)
{
  add_detail (reader, "timeframe (BB)", value);
}

static void
read_architecture (CgCallgrindReader *reader, char *value)
{
  add_detail (reader, "arch", value);
}

static void
read_positions (CgCallgrindReader *reader, char *value)
{
  static const char *const names[CG_N_POSITION_COLUMNS] = { "instr", "bb", "line" };
  g_auto (GStrv) words = split_words (value);
  const char *const *given = (const char *const *) words;

  reader->names_positions = TRUE;
  reader->sites.n_columns = 0;
  for (CgPositionColumn column = 0; column < CG_N_POSITION_COLUMNS; column++)
    if (g_strcmp0 (given[reader->sites.n_columns], names[column]) == 0)
      reader->sites.columns[reader->sites.n_columns++] = column;
  /* With an unknown column, there is no telling which numbers are the costs. */
  if (reader->sites.n_columns != g_strv_length (words))
    g_set_error (&reader->error, CG_ERROR, CG_ERROR_DAMAGED,
                 _ ("Line %'lu names positions other than “instr”, “bb” and “line”, in that order"),
                 (gulong) reader->line_number);
  else if (reader->sites.n_columns == 0)
    reader->sites.columns[reader->sites.n_columns++] = CG_COLUMN_LINE;
}

static void
read_events (CgCallgrindReader *reader, char *value)
{
  g_autofree char *valid = g_utf8_make_valid (value, -1);
  g_auto (GStrv) names = split_words (valid);
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);

  reader->events.length = 0;
  for (guint i = 0; names[i] != NULL; i++)
    {
      const gboolean repeated = !g_hash_table_add (seen, names[i]);
      g_autofree char *name =
          repeated ? g_strdup_printf ("%s (%u)", names[i], i + 1) : g_strdup (names[i]);

      if (repeated)
        cg_builder_warn (reader->builder, reader->line_number,
                         _ ("The event “%s” is named twice. The second is called “%s”."), names[i],
                         name);
      cg_vector_push (&reader->events, cg_builder_add_event (reader->builder, name));
    }
  reader->header.has_events = reader->events.length > 0;
}

/* The unit of sysTime depends on --collect-systime, and Callgrind says it only in a description
 * such as "sysTime (elapsed ms)". Returns 0 for any other. */
static double
find_system_time_scale (const char *description)
{
  static const struct
  {
    const char *description;
    double scale;
  } scales[] = { { "sysTime (elapsed ms)", 1e-3 },
                 { "sysTime (elapsed us)", 1e-6 },
                 { "sysTime (elapsed ns)", 1e-9 },
                 { "sysCpuTime (system cpu ns)", 1e-9 } };

  for (gsize i = 0; description != NULL && i < G_N_ELEMENTS (scales); i++)
    if (g_str_equal (description, scales[i].description))
      return scales[i].scale;
  return 0;
}

/* "NAME", "NAME : DESCRIPTION" or "NAME = FORMULA : DESCRIPTION" */
static void
read_event (CgCallgrindReader *reader, char *value)
{
  g_auto (GStrv) halves = g_strsplit (value, ":", 2);
  g_auto (GStrv) sides = halves[0] != NULL ? g_strsplit (halves[0], "=", 2) : NULL;

  if (sides == NULL || sides[0] == NULL || *g_strstrip (sides[0]) == '\0')
    cg_builder_warn (reader->builder, reader->line_number, _ ("This “event:” line names no event"));
  else if (halves[1] != NULL && find_system_time_scale (g_strstrip (halves[1])) > 0)
    {
      if (g_str_equal (sides[0], "sysTime"))
        reader->system_time_scale = find_system_time_scale (halves[1]);
    }
  else
    cg_builder_define_event (reader->builder, sides[0],
                             sides[1] != NULL ? g_strstrip (sides[1]) : NULL,
                             halves[1] != NULL ? g_strstrip (halves[1]) : NULL);
}

static void
read_summary (CgCallgrindReader *reader, char *value)
{
  reader->header.has_summary = TRUE;
  add_detail (reader, "summary", value);
}

static void
read_totals (CgCallgrindReader *reader, char *value)
{
  g_auto (GStrv) words = split_words (value);
  const CgRecords *records;

  if (reader->part == NULL && !(reader->header.has_events && cg_callgrind_begin_part (reader)))
    return;
  reader->header.has_totals = TRUE;
  add_detail (reader, "totals", value);

  cg_block_writer_flush (reader->blocks);
  g_clear_pointer (&reader->repeats, g_free);
  reader->function = CG_NONE;
  records = cg_part_get_records (reader->part);
  for (CgId column = 0; column < records->columns.length && words[column] != NULL; column++)
    {
      CgEventType *event = cg_profile_get_event (cg_builder_get_profile (reader->builder),
                                                 records->columns.items[column]);
      const CgCost sum = cg_records_sum_blocks (records, column);
      CgCost stated;

      if (cg_scan_cost (words[column], &stated) != NULL && stated != sum)
        {
          g_autofree char *sum_text = cg_text_for_exact_count (sum);

          cg_builder_warn (reader->builder, reader->line_number,
                           _ ("The total of %s is given as %s, but its costs add up to %s"),
                           cg_event_type_get_name (event), words[column], sum_text);
          if (stated > sum)
            cg_builder_set_damaged (reader->builder);
          return;
        }
    }
}

static void
read_banner (CgCallgrindReader *reader, char *value)
{
}

typedef enum
{
  ANYWHERE,
  ENDS_CLOSED_PART, /* after "totals:" it belongs to the next part */
  ENDS_PART,        /* after any data it does */
} Effect;

static const struct
{
  const char *key;
  Effect effect;
  void (*read) (CgCallgrindReader *reader, char *value);
} header_keys[] = {
  { "==== NEW PROFILING FILE", ENDS_PART, read_banner },
  { "version:", ENDS_PART, read_version },
  { "creator:", ENDS_PART, read_creator },
  { "pid:", ENDS_PART, read_pid },
  { "thread:", ENDS_PART, read_thread },
  { "part:", ENDS_PART, read_dump },
  { "positions:", ENDS_PART, read_positions },
  { "events:", ENDS_PART, read_events },
  { "cmd:", ENDS_CLOSED_PART, read_command },
  { "desc:", ENDS_CLOSED_PART, read_description },
  { "timeframe (BB):", ENDS_CLOSED_PART, read_timeframe },
  { "arch:", ENDS_CLOSED_PART, read_architecture },
  { "event:", ANYWHERE, read_event },
  { "summary:", ANYWHERE, read_summary },
  { "totals:", ANYWHERE, read_totals },
};

static gssize
find_key (const char *line)
{
  for (gsize i = 0; i < G_N_ELEMENTS (header_keys); i++)
    if (strncmp (line, header_keys[i].key, strlen (header_keys[i].key)) == 0)
      return (gssize) i;
  return -1;
}

gboolean
cg_callgrind_recognise (const char *head, gsize length)
{
  const char *first = head + strspn (head, " \t\r\n");

  /* A long command can push "events:" past the head, so any header key will do as the first line.
   */
  return g_str_has_prefix (first, "# callgrind format") || find_key (first) >= 0
         || strstr (head, "\nevents:") != NULL;
}

void
cg_callgrind_read_header_line (CgCallgrindReader *reader, const char *line, const char *end)
{
  const gssize key = find_key (line);
  g_autofree char *value = NULL;

  if (key < 0 && reader->header.command_may_continue)
    g_string_append_len (g_string_append_c (reader->header.command, '\n'), line, end - line);
  else if (key < 0)
    {
      reader->has_unknown_lines = TRUE;
      cg_builder_warn (reader->builder, reader->line_number, _ ("Unknown line, skipped: %.*s"),
                       (int) MIN (end - line, MAX_QUOTED_BYTES), line);
    }
  else
    {
      const Effect effect = header_keys[key].effect;

      if (reader->part != NULL
          && (effect == ENDS_PART || (effect == ENDS_CLOSED_PART && reader->header.has_totals)))
        cg_callgrind_end_part (reader);
      line += strlen (header_keys[key].key);
      value = g_strndup (line, (gsize) (end - line));
      reader->header.command_may_continue = FALSE;
      if (reader->error == NULL)
        header_keys[key].read (reader, g_strstrip (value));
      reader->header.is_empty = FALSE;
    }
}
