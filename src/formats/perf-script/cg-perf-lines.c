#include "formats/perf-script/cg-perf-lines.h"

#include "formats/io/cg-decimal.h"

#define INLINED " (inlined)"
/* An address in a header is padded to this width, with the blank before it. */
#define ADDRESS_WIDTH 17

static CgSpan
take_first_word (CgSpan *text)
{
  CgSpan word = { text->start, text->start };

  while (word.start < text->end && cg_is_blank (*word.start))
    word.start++;
  for (word.end = word.start; word.end < text->end && !cg_is_blank (*word.end);)
    word.end++;
  text->start = word.end;
  return word;
}

static CgSpan
take_last_word (CgSpan *text)
{
  const char *end = cg_trim_end (text->start, text->end);

  for (text->end = end; text->end > text->start && !cg_is_blank (text->end[-1]);)
    text->end--;
  return (CgSpan){ text->end, end };
}

/* Whether the word has a digit, and besides digits only characters of @others. */
static gboolean
is_numeric (CgSpan word, const char *others)
{
  gboolean has_digit = FALSE;

  for (const char *p = word.start; p < word.end; p++)
    if (cg_is_digit (*p))
      has_digit = TRUE;
    else if (*p == '\0' || strchr (others, *p) == NULL)
      return FALSE;
  return has_digit;
}

static gboolean
is_timestamp (CgSpan word)
{
  return cg_span_ends_with (word, ":") && is_numeric ((CgSpan){ word.start, word.end - 1 }, ".")
         && memchr (word.start, '.', cg_span_length (word)) != NULL;
}

static gboolean
consists_of (CgSpan word, const char *characters)
{
  for (const char *p = word.start; p < word.end; p++)
    if (*p == '\0' || strchr (characters, *p) == NULL)
      return FALSE;
  return word.start < word.end;
}

static gboolean
is_hexadecimal (CgSpan word)
{
  for (const char *p = word.start; p < word.end; p++)
    if (!g_ascii_isxdigit (*p))
      return FALSE;
  return word.start < word.end;
}

/* Between the thread and the time stand the CPU, the flags of "-F +misc", and the date and the time
 * of day of "-F +tod". */
static gboolean
follows_thread (CgSpan word)
{
  if (cg_span_ends_with (word, "]"))
    return is_numeric (word, "[]-");
  if (cg_span_length (word) >= 8 && is_numeric (word, "-:."))
    return word.start[2] == ':' || (word.start[4] == '-' && word.start[7] == '-');
  return consists_of (word, "KUHGgMESp");
}

/* The command can hold spaces and end in a number, so this reads leftwards. */
static gboolean
parse_thread (CgSpan text, CgPerfHeader *header)
{
  header->id = take_last_word (&text);
  for (int i = 0; i < 4 && follows_thread (header->id); i++)
    header->id = take_last_word (&text);
  text.end = cg_trim_end (text.start, text.end);
  header->command = (CgSpan){ MIN (cg_skip_blanks (text.start), text.end), text.end };
  return is_numeric (header->id, "/-");
}

static gboolean
parse_period (CgSpan word, CgCost *period)
{
  CgCost value = 0;

  if (!is_numeric (word, "") || cg_scan_cost (word.start, &value) != word.end)
    return FALSE;
  *period = value;
  return TRUE;
}

/* Without an event between them, a period and an address of digits look alike. A symbol follows its
 * address after one blank, and may look like an address too, as "add" does. */
static gboolean
starts_with_address (CgSpan text)
{
  const char *start = text.start;
  const CgSpan word = take_first_word (&text);
  const CgSpan next = take_first_word (&text);

  return is_hexadecimal (word)
         && (word.end - start >= ADDRESS_WIDTH || (next.start < next.end && *next.start != '('));
}

static void
parse_after_timestamp (CgSpan timestamp, CgSpan text, CgPerfHeader *header)
{
  CgSpan rest = text;
  CgSpan word = take_first_word (&rest);
  CgDecimal seconds;

  timestamp.end--;
  if (cg_decimal_parse (timestamp, &seconds))
    header->time = cg_decimal_multiply (seconds, CG_BILLION);
  header->has_fine_time =
      timestamp.end - (const char *) memchr (timestamp.start, '.', cg_span_length (timestamp)) > 6;
  header->rest = text;
  if (parse_period (word, &header->period))
    {
      const CgSpan after_period = rest;

      word = take_first_word (&rest);
      if (word.start == word.end || starts_with_address (after_period))
        header->rest = after_period;
      else if (!cg_span_ends_with (word, ":"))
        header->period = CG_COST_UNKNOWN;
    }
  if (cg_span_ends_with (word, ":"))
    {
      header->event = (CgSpan){ word.start, word.end - 1 };
      header->rest = rest;
    }
}

static gboolean
parse_before_event (CgSpan text, CgPerfHeader *header)
{
  CgSpan shorter = text;
  const CgSpan word = take_last_word (&shorter);

  if (parse_thread (shorter, header) && cg_span_length (header->command) > 0
      && parse_period (word, &header->period))
    return TRUE;
  return parse_thread (text, header) && cg_span_length (header->command) > 0;
}

gboolean
cg_perf_parse_header (CgSpan line, CgPerfHeader *header)
{
  CgSpan event = { NULL, NULL };

  *header = (CgPerfHeader){ .period = CG_COST_UNKNOWN, .time = CG_COST_UNKNOWN };
  for (CgSpan rest = line, word; word = take_first_word (&rest), word.start < word.end;)
    if (word.end[-1] != ':')
      continue;
    else if (is_timestamp (word) && parse_thread ((CgSpan){ line.start, word.start }, header))
      {
        parse_after_timestamp (word, rest, header);
        return TRUE;
      }
    else if (event.start == NULL)
      event = word;
  if (event.start == NULL || !g_ascii_isalpha (*event.start))
    return FALSE;
  header->event = (CgSpan){ event.start, event.end - 1 };
  header->rest = (CgSpan){ event.end, line.end };
  return parse_before_event ((CgSpan){ line.start, event.start }, header);
}

/* The object is the last balanced pair of parentheses, after a space. */
static void
take_object (CgSpan *text, CgSpan *object)
{
  gsize depth = 0;

  for (const char *p = text->end; text->end[-1] == ')' && p-- > text->start;)
    if (*p == ')')
      depth++;
    else if (*p == '(' && --depth == 0)
      {
        if (cg_is_blank (p[-1]))
          {
            *object = (CgSpan){ p + 1, text->end - 1 };
            text->end = cg_trim_end (text->start, p);
          }
        return;
      }
}

static void
drop_offset (CgSpan *text)
{
  const char *p = text->end;

  while (p > text->start && g_ascii_isxdigit (p[-1]))
    p--;
  if (cg_span_ends_with ((CgSpan){ text->start, p }, "+0x"))
    text->end = p - strlen ("+0x");
}

gboolean
cg_perf_parse_frame (CgSpan line, CgPerfFrame *frame)
{
  const char *p = MIN (cg_skip_blanks (line.start), line.end);

  *frame = (CgPerfFrame){ .address.start = p };
  while (p < line.end && g_ascii_isxdigit (*p))
    p++;
  frame->address.end = p;
  if (p == frame->address.start || (p < line.end && !cg_is_blank (*p)))
    return FALSE;
  frame->symbol = (CgSpan){ MIN (cg_skip_blanks (p), line.end), line.end };
  take_object (&frame->symbol, &frame->object);
  frame->is_inlined = cg_span_is (frame->object, "inlined");
  if (frame->is_inlined)
    frame->object.end = frame->object.start;
  drop_offset (&frame->symbol);
  drop_offset (&frame->object);
  return TRUE;
}

/* Ends @text before the target of a branch, and after its last object, which registers or the bytes
 * of an instruction may follow. */
static CgSpan
drop_later_fields (CgSpan text)
{
  const char *arrow =
      text.start < text.end ? memmem (text.start, cg_span_length (text), " => ", 4) : NULL;

  if (arrow != NULL)
    text.end = cg_trim_end (text.start, arrow);
  for (const char *p = text.end; p - text.start >= 3 && text.end[-1] != ')'; p--)
    if (p[-3] == ' ' && p[-2] == '(' && (p[-1] == '/' || p[-1] == '['))
      {
        const char *last = memmem (p, (gsize) (text.end - p), ") ", 2);

        if (last != NULL)
          text.end = last + 1;
        break;
      }
  return text;
}

/* The address of the data comes before that of the code, and so does the text of a tracepoint. */
gboolean
cg_perf_parse_header_frame (const CgPerfHeader *header, CgPerfFrame *frame)
{
  const CgSpan text = drop_later_fields (header->rest);
  const gboolean has_object = cg_span_ends_with (text, ")");
  CgSpan rest = text, previous = take_first_word (&rest), code = text;

  for (CgSpan word; word = take_first_word (&rest), rest.start < rest.end; previous = word)
    if (is_hexadecimal (word) && (has_object || is_hexadecimal (previous))
        && (word.end - previous.end >= ADDRESS_WIDTH
            || (cg_span_length (word) >= 4 && is_numeric (word, "abcdef")
                && (previous.end[-1] == ')' || is_hexadecimal (previous))
                && *cg_skip_blanks (word.end) != '(')))
      code.start = word.start;
  return cg_perf_parse_frame (code, frame);
}

gboolean
cg_perf_parse_source_line (CgSpan line, CgPerfSourceLine *source)
{
  const char *colon;
  guint64 number = 0;

  if (cg_span_length (line) < 3 || cg_skip_prefix (line.start, "  ") == NULL
      || line.start[2] == ' ')
    return FALSE;
  *source =
      (CgPerfSourceLine){ { line.start + 2, line.end }, 0, cg_span_ends_with (line, INLINED) };
  if (source->is_inlined)
    source->file.end = MAX (line.end - strlen (INLINED), source->file.start);
  colon = memrchr (source->file.start, ':', cg_span_length (source->file));
  if (colon == NULL || cg_scan_number (colon + 1, &number) != source->file.end)
    return cg_span_ends_with (source->file, "]");
  source->file.end = colon;
  source->line = number <= G_MAXINT32 && !cg_span_is (source->file, "??") ? (guint32) number : 0;
  return TRUE;
}

/* A thread's name can start with "#" too. */
gboolean
cg_perf_is_comment (CgSpan line)
{
  CgPerfHeader header;

  return *line.start == '#'
         && (!cg_perf_parse_header (line, &header)
             || (!header.has_fine_time
                 && (cg_is_blank (line.start[1]) || header.time == CG_COST_UNKNOWN)
                 && !cg_is_digit (line.start[1])));
}
