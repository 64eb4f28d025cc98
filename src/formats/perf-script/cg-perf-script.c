#include "formats/perf-script/cg-perf-script.h"

#include "formats/cg-repairs.h"
#include "formats/perf-script/cg-perf-batches.h"
#include "formats/perf-script/cg-perf-events.h"

#include <glib/gi18n.h>

typedef struct
{
  CgStacks *stacks;
  CgRepairs repairs;
  guint64 n_lines; /* so far */
  CgFrameCache header_frames;
  GHashTable *periods; /* from the name of an event to the fixed period that the comments give it */

  /* The sample at hand */
  CgId track; /* CG_NONE between samples */
  CgId event;
  CgCost period;
  CgTime time;
  CgPerfFrames frames;
  gboolean has_frame_in_header;
} Reader;

/* Many words are hexadecimal, so a frame that lacks its indent must show more than that. */
static gboolean
parse_frame_line (CgSpan line, CgPerfFrame *frame)
{
  return line.start < line.end && cg_perf_parse_frame (line, frame)
         && (cg_is_blank (*line.start) || frame->is_inlined || cg_span_length (frame->object) > 0
             || frame->symbol.end < line.end || cg_span_length (frame->address) >= 8);
}

static CgSpan
get_line (const char *start)
{
  return (CgSpan){ start, cg_trim_end (start, strchrnul (start, '\n')) };
}

gboolean
cg_perf_script_recognise (const char *head, gsize length)
{
  for (const char *next; *head != '\0'; head = next)
    {
      const CgSpan line = get_line (head);
      CgPerfHeader header;
      CgPerfFrame frame;

      next = strchrnul (head, '\n');
      next += *next != '\0';
      if (line.start == line.end || cg_perf_is_comment (line))
        continue;
      /* Lines of logs can look like a header, so there has to be a frame, or perf's kind of time.
       */
      return cg_perf_parse_header (line, &header)
             && (parse_frame_line (get_line (next), &frame)
                 || (cg_perf_parse_header_frame (&header, &frame)
                     && (header.has_fine_time || cg_span_length (frame.object) > 0))
                 || (header.time != CG_COST_UNKNOWN && cg_span_length (header.event) > 0
                     && cg_span_length (header.rest) == 0)
                 || (header.has_fine_time
                     && (cg_span_length (header.event) > 0 || cg_span_length (header.rest) == 0
                         || cg_skip_prefix (cg_skip_blanks (header.rest.start), "PERF_RECORD_")
                                != NULL)));
    }
  return FALSE;
}

static void
end_sample (Reader *self)
{
  if (self->track != CG_NONE && self->time != CG_COST_UNKNOWN)
    cg_stacks_add_sample (self->stacks, self->track, cg_perf_frames_take_leaf (&self->frames),
                          self->event, self->period, self->time);
  else if (self->track != CG_NONE)
    cg_stacks_add (self->stacks, self->track, cg_perf_frames_take_leaf (&self->frames), self->event,
                   self->period, 1);
  self->track = CG_NONE;
  self->frames.printed.length = 0;
  self->has_frame_in_header = FALSE;
}

static CgPrintedFrame
intern_frame (Reader *self, const CgPerfFrame *parsed)
{
  CgPrintedFrame frame = {
    .name = cg_stacks_intern (self->stacks, cg_span_length (parsed->symbol) > 0
                                                ? parsed->symbol
                                                : cg_span_of ("[unknown]")),
    .object = cg_stacks_intern (self->stacks, parsed->object),
    .is_inlined = parsed->is_inlined,
  };

  cg_scan_hex (parsed->address.start, &frame.address);
  return frame;
}

/* Returns whether @line is a frame. It replaces one in the header. @frame is its place in a cache.
 */
static gboolean
add_frame_line (Reader *self, CgSpan line, CgPrintedFrame *frame)
{
  CgPerfFrame parsed;

  if (frame->name == CG_NONE && parse_frame_line (line, &parsed))
    *frame = intern_frame (self, &parsed);
  if (frame->name == CG_NONE)
    return FALSE;
  if (self->has_frame_in_header)
    self->frames.printed.length = 0;
  self->has_frame_in_header = FALSE;
  cg_vector_push (&self->frames.printed, *frame);
  return TRUE;
}

static void
add_header_frame (Reader *self, const CgPerfHeader *header)
{
  const CgId position = cg_frame_cache_find (&self->header_frames, header->rest);
  CgPrintedFrame *frame = &self->header_frames.frames.items[position];
  CgPerfFrame parsed;

  if (frame->name == CG_NONE && cg_perf_parse_header_frame (header, &parsed)
      && cg_span_length (parsed.symbol) > 0)
    *frame = intern_frame (self, &parsed);
  self->has_frame_in_header = frame->name != CG_NONE;
  if (self->has_frame_in_header)
    cg_vector_push (&self->frames.printed, *frame);
}

/* A thread is named after the last program that it ran. */
static void
name_track (Reader *self, const CgPerfHeader *header)
{
  CgTrack *track = cg_stacks_get_track (self->stacks, self->track);
  const gsize length = cg_span_length (header->command);
  const char *slash = memchr (header->id.start, '/', cg_span_length (header->id));
  const char *thread = slash != NULL ? slash + 1 : header->id.start;
  CgExecutionInfo *info;

  if (track->label != NULL && strncmp (track->label, header->command.start, length) == 0
      && strlen (track->label) == length + 1 + (gsize) (header->id.end - thread))
    return;
  g_free (track->label);
  track->label = g_strdup_printf ("%.*s %.*s", (int) length, header->command.start,
                                  (int) (header->id.end - thread), thread);
  info = cg_stacks_get_info (self->stacks, self->track);
  cg_execution_info_set (info, CG_INFO_THREAD,
                         g_variant_new_int64 (g_ascii_strtoll (thread, NULL, 10)));
  if (slash == NULL)
    return;
  cg_execution_info_set (info, CG_INFO_PID,
                         g_variant_new_int64 (g_ascii_strtoll (header->id.start, NULL, 10)));
  g_free (track->process);
  track->process =
      g_strdup_printf (_ ("Process %ld"), (long) g_ascii_strtoll (header->id.start, NULL, 10));
}

/* Returns the number after @key in @text, or CG_COST_UNKNOWN. */
static CgCost
find_number (CgSpan text, const char *key)
{
  const char *place = memmem (text.start, cg_span_length (text), key, strlen (key));
  CgCost number = 0;

  return place != NULL && cg_scan_cost (place + strlen (key), &number) != NULL ? number
                                                                               : CG_COST_UNKNOWN;
}

/* perf prints no period for a tracepoint unless it is asked to. It is then in the file's comments,
 * or for the scheduler's statistics the time in their text. */
static CgCost
find_period (Reader *self, const CgPerfHeader *header)
{
  g_autofree char *name = NULL;
  const CgCost *fixed;

  if (header->period != CG_COST_UNKNOWN || cg_span_length (header->event) == 0)
    return header->period;
  if (cg_span_starts_with (header->event, "sched:sched_stat_"))
    return MAX (find_number (header->rest, " delay="), find_number (header->rest, " runtime="));
  name = g_strndup (header->event.start, cg_span_length (header->event));
  fixed = g_hash_table_lookup (self->periods, name);
  return fixed != NULL ? *fixed : CG_COST_UNKNOWN;
}

static void
begin_sample (Reader *self, const CgPerfHeader *header)
{
  const CgCost period = find_period (self, header);
  const gboolean has_event = cg_span_length (header->event) > 0;
  const CgSpan name = has_event ? header->event : cg_span_of ("count");
  const char *record =
      cg_skip_prefix (has_event ? name.start : cg_skip_blanks (header->rest.start), "PERF_RECORD_");

  end_sample (self);
  if (record == NULL)
    record = cg_skip_prefix (cg_skip_blanks (header->rest.start), "PERF_RECORD_");
  if (record != NULL && cg_skip_prefix (record, "LOST") != NULL)
    cg_repairs_add (&self->repairs, self->n_lines,
                    _ ("perf lost samples here, so costs are too low. Record at a lower frequency, "
                       "or with more --mmap-pages"));
  if (record != NULL)
    return;
  self->track = cg_stacks_find_track (self->stacks, header->id);
  self->event = period != CG_COST_UNKNOWN ? cg_perf_find_event (self->stacks, name)
                : has_event ? cg_stacks_find_event (self->stacks, name, CG_UNIT_COUNT, 1)
                            : CG_NONE;
  self->period = period != CG_COST_UNKNOWN ? period : 1;
  self->time = header->time;
  name_track (self, header);
  if (header->rest.start < header->rest.end)
    add_header_frame (self, header);
}

/* @text is "name = EVENT, …" with the event's settings. Tracepoints have the type 2. */
static void
read_event_comment (Reader *self, const char *text)
{
  const char *name = cg_skip_prefix (text, "name = ");
  const CgCost period = find_number (cg_span_of (text), "sample_freq } = ");

  if (name != NULL && period > 0 && strstr (text, " freq = 1") == NULL
      && find_number (cg_span_of (text), ", type = ") == 2)
    g_hash_table_insert (self->periods, g_strndup (name, strcspn (name, ",")),
                         g_memdup2 (&period, sizeof period));
}

static void
read_comment (Reader *self, CgSpan line)
{
  static const char *const kept[] = { "captured on",   "os release", "perf version", "arch",
                                      "nrcpus online", "cpudesc",    "total memory" };
  CgExecutionInfo *info = cg_stacks_get_info (self->stacks, CG_NONE);
  g_autofree char *text = g_utf8_make_valid (line.start + 1, line.end - line.start - 1);
  char *value = strchr (text, ':');

  if (value == NULL)
    return;
  *value++ = '\0';
  g_strstrip (text);
  g_strstrip (value);
  if (g_str_equal (text, "event"))
    read_event_comment (self, value);
  if (g_str_equal (text, "hostname") || g_str_equal (text, "cmdline"))
    cg_execution_info_set (info, *text == 'h' ? CG_INFO_HOST : CG_INFO_COMMAND,
                           g_variant_new_string (value));
  for (gsize i = 0; i < G_N_ELEMENTS (kept) && info->details->len < 2 * G_N_ELEMENTS (kept); i++)
    if (g_str_equal (text, kept[i]))
      cg_execution_info_add_detail (info, text, value);
}

/* What "-F +insn", "+iregs" and the like print below the frames. */
static gboolean
is_other_field (CgSpan line)
{
  static const char *const keys[] = { "ABI:", "insn:", "ilen:", "IPC:" };

  for (gsize i = 0; i < G_N_ELEMENTS (keys); i++)
    if (cg_skip_prefix (cg_skip_blanks (line.start), keys[i]) != NULL)
      return TRUE;
  return FALSE;
}

static void
add_source_line (Reader *self, const CgPerfSourceLine *source)
{
  CgPrintedFrame *frame = &cg_vector_last (&self->frames.printed);

  frame->file = source->line > 0 ? cg_stacks_intern (self->stacks, source->file) : CG_EMPTY_STRING;
  frame->line = source->line;
  frame->is_inlined |= source->is_inlined;
}

static gboolean
read_line (Reader *self, const CgPerfBatch *batch, const CgPerfLine *line)
{
  CgPerfSourceLine source;

  if (line->kind == CG_PERF_BLANK)
    end_sample (self);
  else if (line->kind == CG_PERF_COMMENT)
    read_comment (self, line->text);
  else if (line->kind == CG_PERF_HEADER)
    begin_sample (self, &batch->headers.items[line->position]);
  else if (self->frames.printed.length > 0 && cg_perf_parse_source_line (line->text, &source))
    add_source_line (self, &source);
  else if (self->track == CG_NONE
           || !add_frame_line (self, line->text, &batch->cache.frames.items[line->position]))
    return is_other_field (line->text);
  return TRUE;
}

/* Without its newline, a last line counts as whole if it ends as lines do. */
static gboolean
looks_whole (CgSpan line)
{
  CgPerfSourceLine source;

  return line.start == line.end || line.end[-1] == ')' || cg_perf_parse_source_line (line, &source);
}

static void
read_batch (Reader *self, CgBuilder *builder, const CgPerfBatch *batch)
{
  cg_frame_cache_trim (&self->header_frames);
  for (gsize i = 0; i < batch->lines.length; i++)
    {
      const CgPerfLine *line = &batch->lines.items[i];

      self->n_lines++;
      if (batch->lacks_last_newline && i == batch->lines.length - 1 && !looks_whole (line->text))
        {
          if (self->has_frame_in_header)
            end_sample (self);
          self->track = CG_NONE;
          cg_builder_warn_of_damage (builder, self->n_lines,
                                     _ ("The file ends inside a sample, which is left out"));
        }
      else if (!read_line (self, batch, line))
        cg_builder_warn_of_damage (builder, self->n_lines,
                                   _ ("The line is neither a sample nor a frame, and is left out"));
    }
}

static gboolean
read_lines (Reader *self, const CgReading *reading, GError **error)
{
  g_autoptr (CgPerfBatches) batches = cg_perf_batches_new (reading->input);
  const CgPerfBatch *batch;
  GError *failure = NULL;

  while (cg_stacks_check_limits (self->stacks, &failure)
         && (batch = cg_perf_batches_next (batches, &failure)) != NULL)
    read_batch (self, reading->builder, batch);
  if (failure == NULL || self->has_frame_in_header)
    end_sample (self);
  return cg_reading_forgive (reading, failure, self->n_lines + 1, error);
}

gboolean
cg_perf_script_read (const CgReading *reading, GError **error)
{
  g_autoptr (CgStacks) stacks = cg_stacks_new (reading->builder, CG_COUNT_SAMPLES);
  g_autoptr (GHashTable) periods = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  Reader self = { stacks, .repairs.builder = reading->builder, .periods = periods, .track = CG_NONE,
                  .frames.stacks = stacks };
  const gboolean is_read = read_lines (&self, reading, error);

  cg_repairs_finish (&self.repairs);
  cg_frame_cache_clear (&self.header_frames);
  cg_perf_frames_clear (&self.frames);
  return is_read && cg_stacks_finish (stacks, error);
}
