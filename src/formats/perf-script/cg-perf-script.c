#include "formats/perf-script/cg-perf-script.h"
#include "formats/io/cg-lines.h"
#include "formats/perf-script/cg-perf-lines.h"
#include "formats/stacks/cg-stacks.h"

#include <glib/gi18n.h>

typedef struct
{
  guint64 address;
  CgId name;
  CgId object;
  CgId file;
  guint32 line;
  gboolean is_inlined;
} Frame;

typedef struct
{
  CgStacks *stacks;
  CgSymbols *symbols;
  CgId object; /* the last one seen, which the next frame is likely to be in */

  /* The sample at hand */
  CgId track; /* CG_NONE between samples */
  CgId event;
  CgCost period;
  CG_VECTOR (Frame) frames;
  gboolean has_frame_in_header;
} Reader;

gboolean
cg_perf_script_recognise (const char *head, gsize length)
{
  for (const char *newline; *head != '\0'; head = newline + (*newline != '\0'))
    {
      CgSpan line;
      CgPerfHeader header;
      CgPerfFrame frame;

      newline = strchrnul (head, '\n');
      line = (CgSpan){ head, cg_trim_end (head, newline) };
      if (line.start == line.end || *head == '#')
        continue;
      /* Lines of logs can look like a header, so without a timestamp a frame has to follow. */
      return cg_perf_parse_header (line, &header)
             && (cg_perf_parse_frame (header.rest, &frame)
                 || (*newline == '\n' && cg_is_blank (newline[1])
                     && cg_perf_parse_frame (
                         (CgSpan){ newline + 1,
                                   cg_trim_end (newline + 1, strchrnul (newline + 1, '\n')) },
                         &frame))
                 || header.has_timestamp);
    }
  return FALSE;
}

/* perf names an inlined function's object only in some stacks, and it is still one function. */
static CgId
find_function (CgSymbols *symbols, const Frame *frame)
{
  const CgId first = symbols->function_of_name.items[frame->name];

  if (first != CG_NONE && frame->is_inlined && frame->object == CG_EMPTY_STRING)
    return first;
  if (first != CG_NONE && symbols->functions.items[first].object == CG_EMPTY_STRING
      && cg_symbols_find_function (symbols, frame->name, CG_EMPTY_STRING, frame->object) == CG_NONE
      && symbols->functions.items[first].file == CG_EMPTY_STRING)
    symbols->functions.items[first].object = frame->object;
  return cg_symbols_add_function (symbols, frame->name, CG_EMPTY_STRING, frame->object);
}

static void
end_sample (Reader *self)
{
  CgStackTop top = CG_EMPTY_STACK;

  for (gsize i = self->frames.length; self->track != CG_NONE && i-- > 0;)
    {
      Frame *frame = &self->frames.items[i];

      if (frame->is_inlined && i + 1 < self->frames.length && frame[1].address == frame->address)
        frame->object = frame[1].object;
      cg_stacks_push (self->stacks, &top, frame->is_inlined ? CG_CONTEXT_INLINED : CG_CONTEXT_FRAME,
                      find_function (self->symbols, frame), frame->file, frame->line);
    }
  if (self->track != CG_NONE)
    cg_stacks_add (self->stacks, self->track, cg_stacks_find_leaf (self->stacks, &top), self->event,
                   self->period, 1);
  self->track = CG_NONE;
  self->frames.length = 0;
  self->has_frame_in_header = FALSE;
}

static void
add_frame (Reader *self, const CgPerfFrame *parsed)
{
  Frame frame = { .is_inlined = parsed->is_inlined };

  if (!cg_span_is (parsed->object, cg_symbols_get_string (self->symbols, self->object)))
    self->object = cg_stacks_intern (self->stacks, parsed->object);
  frame.object = self->object;
  frame.name = cg_stacks_intern (self->stacks, cg_span_length (parsed->symbol) > 0
                                                   ? parsed->symbol
                                                   : cg_span_of ("[unknown]"));
  cg_scan_hex (parsed->address.start, &frame.address);
  if (self->has_frame_in_header)
    self->frames.length = 0;
  self->has_frame_in_header = FALSE;
  cg_vector_push (&self->frames, frame);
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
  if (slash != NULL)
    cg_execution_info_set (info, CG_INFO_PID,
                           g_variant_new_int64 (g_ascii_strtoll (header->id.start, NULL, 10)));
}

static void
begin_sample (Reader *self, const CgPerfHeader *header)
{
  const gboolean has_period = header->period != CG_COST_UNKNOWN;
  const CgSpan name = cg_span_length (header->event) > 0 ? header->event : cg_span_of ("count");
  const gboolean is_time =
      has_period
      && (cg_span_starts_with (name, "cpu-clock") || cg_span_starts_with (name, "task-clock"));
  CgPerfFrame frame;

  end_sample (self);
  if (cg_span_starts_with (name, "PERF_RECORD_")
      || cg_skip_prefix (cg_skip_blanks (header->rest.start), "PERF_RECORD_") != NULL)
    return;
  self->track = cg_stacks_find_track (self->stacks, header->id);
  self->event =
      has_period || cg_span_length (header->event) > 0 ? cg_stacks_find_event (
          self->stacks, name, is_time ? CG_UNIT_SECONDS : CG_UNIT_COUNT, is_time ? 1e-9 : 1)
                                                       : CG_NONE;
  self->period = has_period ? header->period : 1;
  name_track (self, header);
  if (cg_perf_parse_frame (header->rest, &frame) && cg_span_length (frame.symbol) > 0)
    {
      add_frame (self, &frame);
      self->has_frame_in_header = TRUE;
    }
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
  if (g_str_equal (text, "hostname") || g_str_equal (text, "cmdline"))
    cg_execution_info_set (info, *text == 'h' ? CG_INFO_HOST : CG_INFO_COMMAND,
                           g_variant_new_string (value));
  for (gsize i = 0; i < G_N_ELEMENTS (kept) && info->details->len < 2 * G_N_ELEMENTS (kept); i++)
    if (g_str_equal (text, kept[i]))
      cg_execution_info_add_detail (info, text, value);
}

/* Headers and frames can both be indented with spaces, so only a tab saves trying each. */
static gboolean
read_line (Reader *self, CgSpan line)
{
  CgPerfHeader header;
  CgPerfFrame frame;
  CgPerfSourceLine source;

  if (line.start == line.end)
    end_sample (self);
  else if (*line.start == '#')
    read_comment (self, line);
  else if (*line.start != '\t' && cg_perf_parse_header (line, &header))
    begin_sample (self, &header);
  else if (self->frames.length > 0 && cg_perf_parse_source_line (line, &source))
    {
      cg_vector_last (&self->frames).file =
          source.line > 0 ? cg_stacks_intern (self->stacks, source.file) : CG_EMPTY_STRING;
      cg_vector_last (&self->frames).line = source.line;
      cg_vector_last (&self->frames).is_inlined |= source.is_inlined;
    }
  else if (self->track != CG_NONE && cg_is_blank (*line.start)
           && cg_perf_parse_frame (line, &frame))
    add_frame (self, &frame);
  else
    return FALSE;
  return TRUE;
}

/* Without its newline, a last line counts as whole if it ends as lines do. */
static gboolean
looks_whole (CgSpan line)
{
  CgPerfSourceLine source;

  return line.start == line.end || line.end[-1] == ')' || cg_perf_parse_source_line (line, &source);
}

static gboolean
read_lines (Reader *self, const CgReading *reading, GError **error)
{
  g_auto (CgLines) lines = { 0 };
  GError *failure = NULL;
  CgSpan line;

  cg_lines_init (&lines, reading->input);
  while (cg_lines_next_line (&lines, &line, &failure)
         && (lines.number % 4096 != 0 || cg_stacks_check_limits (self->stacks, &failure)))
    if (lines.lacks_last_newline && !looks_whole (line))
      {
        if (self->has_frame_in_header)
          end_sample (self);
        self->track = CG_NONE;
        cg_builder_warn_of_damage (reading->builder, lines.number,
                                   _ ("The file ends inside a sample, which is left out"));
      }
    else if (!read_line (self, line))
      cg_builder_warn_of_damage (reading->builder, lines.number,
                                 _ ("The line is neither a sample nor a frame, and is left out"));
  if (failure == NULL || self->has_frame_in_header)
    end_sample (self);
  return cg_reading_forgive (reading, failure, lines.number + 1, error);
}

gboolean
cg_perf_script_read (const CgReading *reading, GError **error)
{
  g_autoptr (CgStacks) stacks = cg_stacks_new (reading->builder, CG_COUNT_SAMPLES);
  Reader self = { stacks, cg_builder_get_symbols (reading->builder), .track = CG_NONE };
  const gboolean is_read = read_lines (&self, reading, error);

  cg_vector_clear (&self.frames);
  return is_read && cg_stacks_finish (stacks, error);
}
