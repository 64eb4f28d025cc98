/* Most events have arguments, and few are ever looked at. So they are not parsed: their text is
 * copied in one pass that drops the quotation marks and spaces the rest evenly. */
#include "formats/trace/cg-trace-arguments.h"

/* A tooltip shows no more. */
#define MAX_VALUE_BYTES 300
#define DATA "\"data\""
#define ELLIPSIS "…"

typedef struct
{
  const char *next;
  const char *end;
  char *out;
} Copy;

/* After a backslash. Half of a surrogate pair is shown as a question mark. */
static inline void
copy_escape (Copy *self)
{
  const char letter = *self->next++;
  gunichar c = 0;

  if (letter != 'u')
    {
      *self->out++ = g_ascii_isalpha (letter) ? ' ' : letter;
      return;
    }
  for (int i = 0; i < 4 && self->next < self->end; i++)
    c = c << 4 | (gunichar) (g_ascii_xdigit_value (*self->next++) & 0xf);
  self->out += g_unichar_to_utf8 (g_unichar_validate (c) ? MAX (c, ' ') : '?', self->out);
}

/* After a quotation mark. */
static inline void
copy_string (Copy *self)
{
  char *const start = self->out;

  for (char c; self->next < self->end && (c = *self->next++) != '"';)
    if (G_LIKELY (c != '\\'))
      *self->out++ = c;
    else if (self->next < self->end)
      copy_escape (self);
  if (self->out - start <= MAX_VALUE_BYTES + (gssize) strlen (ELLIPSIS))
    return;
  for (self->out = start + MAX_VALUE_BYTES; self->out > start && (*self->out & 0xc0) == 0x80;)
    self->out--;
  self->out = g_stpcpy (self->out, ELLIPSIS);
}

/* Skips the key "data" and the brace after it, if they come next. */
static inline gboolean
enter_data (Copy *self)
{
  const char *p = self->next - 1;

  if (self->next == self->end || *self->next != DATA[1]
      || !cg_span_starts_with ((CgSpan){ p, self->end }, DATA))
    return FALSE;
  for (p += strlen (DATA); p < self->end && (*p == ':' || (guint8) *p <= ' ');)
    p++;
  if (p == self->end || *p != '{')
    return FALSE;
  self->next = p + 1;
  return TRUE;
}

void
cg_trace_arguments_append (CgByteVector *lines, CgSpan object)
{
  Copy self = { object.start + 1, object.end, NULL };
  guint depth = 0; /* inside a value */

  if (!cg_span_starts_with (object, "{"))
    return;
  cg_vector_reserve (lines, 2 * cg_span_length (object));
  self.out = (char *) lines->items + lines->length;
  while (self.next < self.end)
    {
      const char c = *self.next++;

      if ((c >= '-' && c <= '9') || (c >= 'a' && c <= 'z'))
        *self.out++ = c;
      else if (c == '"' && (depth > 0 || !enter_data (&self)))
        copy_string (&self);
      else if (c == ',' && depth == 0)
        *self.out++ = '\n';
      else if (c == ',' || c == ':')
        {
          *self.out++ = c;
          *self.out++ = ' ';
        }
      else if (c != '"' && (guint8) c > ' ' && (c != '}' || depth > 0))
        {
          depth += (guint) (c == '{' || c == '[') - (guint) (c == '}' || c == ']');
          *self.out++ = c;
        }
    }
  lines->length = (gsize) (self.out - (char *) lines->items);
}
