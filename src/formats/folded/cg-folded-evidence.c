/* Folded stacks have no signature, and tables and logs end their lines in numbers too. So each line
 * is weighed: frames joined by semicolons, or a lone name that looks like a function's, speak for
 * the format, and columns, dates and prose against it. */
#include "formats/folded/cg-folded-lines.h"
#include "formats/folded/cg-folded.h"

typedef enum
{
  OTHER,
  WORDS,  /* could be one frame */
  SYMBOL, /* one frame */
  STACK,
  N_SHAPES,
} Shape;

static gboolean
has_any (CgSpan text, const char *characters)
{
  for (const char *p = text.start; p < text.end; p++)
    if (strchr (characters, *p) != NULL)
      return TRUE;
  return FALSE;
}

static gboolean
contains (CgSpan text, const char *part)
{
  return memmem (text.start, cg_span_length (text), part, strlen (part)) != NULL;
}

static gboolean
has_letter (CgSpan text)
{
  for (const char *p = text.start; p < text.end; p++)
    if (g_ascii_isalpha (*p) || (guint8) *p >= 0x80)
      return TRUE;
  return FALSE;
}

/* Whether it starts as "12:30:00" or "2024-05-01" do, maybe in brackets. */
static gboolean
starts_with_time (CgSpan text)
{
  const char *p = text.start + (*text.start == '[');
  const gsize length = strspn (p, G_CSET_DIGITS ":-/");

  return (length >= 8 && p[2] == ':' && p[5] == ':')
         || (length >= 10 && !cg_is_digit (p[4]) && p[7] == p[4]);
}

static gsize
count_joints (CgSpan text)
{
  gsize count = 0;

  for (const char *p = text.start; p + 1 < text.end; p++)
    count += p[0] == ';' && !cg_is_blank (p[1]);
  return count;
}

static Shape
find_shape (CgSpan line)
{
  CgDecimal amount;

  if (!cg_folded_take_amount (&line, &amount))
    return OTHER;
  /* A differential file has a second number. */
  cg_folded_take_amount (&line, &amount);
  if (line.start == line.end)
    return WORDS;
  if (starts_with_time (line))
    return OTHER;
  if (count_joints (line) > 0)
    return STACK;
  /* It marks a name that ends in a number. */
  if (line.end[-1] == ';')
    return SYMBOL;
  if (contains (line, "  ") || has_any (line, "\t|") || strchr (",:=", line.end[-1]) != NULL)
    return OTHER;
  if (!has_letter (line) || (cg_is_digit (*line.start) && !cg_span_starts_with (line, "0x")))
    return WORDS;
  return !has_any (line, " ") || has_any (line, "(<[") || contains (line, "::") ? SYMBOL : WORDS;
}

gboolean
cg_folded_recognise (const char *head, gsize length)
{
  const char *const end = head + length;
  gsize counts[N_SHAPES] = { 0 }, n_lines = 0, n_heading_joints = 0;
  gboolean has_heading = FALSE, has_equal_columns = TRUE;

  if (strlen (head) != length || strstr (head, "PLearn::Profiler") != NULL)
    return FALSE;
  for (const char *newline; head < end; head = newline + 1)
    {
      CgSpan line;
      Shape shape;

      newline = strchrnul (head, '\n');
      line = (CgSpan){ head, cg_trim_end (head, newline) };
      if (line.start == line.end || cg_folded_is_comment (line))
        continue;
      shape = find_shape (line);
      if (shape == OTHER && newline == end && length >= CG_WHOLE_HEAD_BYTES && n_lines == 0)
        return count_joints (line) > 0;
      /* The last line may be cut short. */
      if (shape == OTHER && newline == end && n_lines > 0)
        break;
      if (n_lines++ == 0)
        {
          has_heading = shape == OTHER;
          n_heading_joints = count_joints (line);
        }
      has_equal_columns &= count_joints (line) == n_heading_joints;
      counts[shape]++;
    }
  if (n_lines == 0 || counts[OTHER] * 4 > n_lines || (has_heading && has_equal_columns))
    return FALSE;
  return counts[STACK] > 0 ? (counts[STACK] + counts[SYMBOL]) * 4 >= n_lines
                           : counts[SYMBOL] * 2 >= n_lines;
}
