#include "formats/perf-script/cg-perf-lines.h"

#define INLINED " (inlined)"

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

/* The command can hold spaces and end in a number, so this reads leftwards. */
static gboolean
parse_thread (CgSpan text, CgPerfHeader *header)
{
  header->id = take_last_word (&text);
  if (cg_span_ends_with (header->id, "]") && is_numeric (header->id, "[]-"))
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

static void
parse_after_timestamp (CgSpan text, CgPerfHeader *header)
{
  CgSpan rest = text;
  CgSpan word = take_first_word (&rest);

  header->has_timestamp = TRUE;
  header->rest = text;
  if (parse_period (word, &header->period))
    word = take_first_word (&rest);
  if (cg_span_ends_with (word, ":"))
    {
      header->event = (CgSpan){ word.start, word.end - 1 };
      header->rest = rest;
    }
  else if (word.start < word.end)
    header->period = CG_COST_UNKNOWN;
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

  *header = (CgPerfHeader){ .period = CG_COST_UNKNOWN };
  for (CgSpan rest = line, word; word = take_first_word (&rest), word.start < word.end;)
    if (word.end[-1] != ':')
      continue;
    else if (is_timestamp (word) && parse_thread ((CgSpan){ line.start, word.start }, header))
      {
        parse_after_timestamp (rest, header);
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
        if (p[-1] == ' ')
          {
            *object = (CgSpan){ p + 1, text->end - 1 };
            text->end = MAX (p - 1, text->start);
          }
        return;
      }
}

gboolean
cg_perf_parse_frame (CgSpan line, CgPerfFrame *frame)
{
  const char *p = MIN (cg_skip_blanks (line.start), line.end);

  *frame = (CgPerfFrame){ .address.start = p };
  while (g_ascii_isxdigit (*p))
    p++;
  frame->address.end = p;
  if (p == frame->address.start || (p < line.end && *p != ' '))
    return FALSE;
  frame->symbol = (CgSpan){ MIN (p + 1, line.end), line.end };
  take_object (&frame->symbol, &frame->object);
  frame->is_inlined = cg_span_is (frame->object, "inlined");
  if (frame->is_inlined)
    frame->object.end = frame->object.start;
  for (p = frame->symbol.end; p > frame->symbol.start && g_ascii_isxdigit (p[-1]);)
    p--;
  if (cg_span_ends_with ((CgSpan){ frame->symbol.start, p }, "+0x"))
    frame->symbol.end = p - strlen ("+0x");
  return TRUE;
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
