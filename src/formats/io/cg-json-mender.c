#include "formats/io/cg-json-mender.h"

#include <glib/gi18n.h>

#define BLANKS " \t\r\n"

typedef enum
{
  BACKSLASH,
  CONTROL_CHARACTER,
  NOT_A_NUMBER,
  LAST_COMMA,
  N_FAULTS,
} Fault;

static const char *const messages[N_FAULTS] = {
  N_ ("A backslash starts no escape of JSON, and stands for itself, here and wherever that "
      "follows"),
  N_ ("A string holds a raw control character, which is kept, here and wherever that follows"),
  N_ ("NaN or infinity is no number of JSON, and is left out, here and wherever that follows"),
  N_ ("A comma before a closing bracket is skipped, here and wherever that follows"),
};

struct _CgJsonMender
{
  GString *held; /* its NUL stops every scan */
  GString *mended;
  guint64 line;
  guint64 first_lines[N_FAULTS]; /* 0 for a fault that has not come */
};

CgJsonMender *
cg_json_mender_new (guint64 line)
{
  return g_memdup2 (&(CgJsonMender){ g_string_new (NULL), g_string_new (NULL), .line = line },
                    sizeof (CgJsonMender));
}

void
cg_json_mender_free (CgJsonMender *self)
{
  g_string_free (self->held, TRUE);
  g_string_free (self->mended, TRUE);
  g_free (self);
}

static void
note (CgJsonMender *self, Fault fault)
{
  if (self->first_lines[fault] == 0)
    self->first_lines[fault] = self->line;
}

static gboolean
is_one_of (char c, const char *characters)
{
  return c != '\0' && strchr (characters, c) != NULL;
}

/* @p follows a backslash. */
static gboolean
is_escape (const char *p)
{
  return is_one_of (*p, "\"\\/bfnrt")
         || (*p == 'u' && strspn (p + 1, "0123456789abcdefABCDEF") >= 4);
}

/* Returns the closing quotation mark, or NULL. A string with a drive such as "C:\" and a backslash
 * that starts no escape is a path that was not escaped at all, so its "\t" and "\n" are none
 * either. */
static const char *
find_string_end (const char *start, const char *end, gboolean *is_raw_path)
{
  gboolean has_drive = FALSE, has_lone_backslash = FALSE;

  for (const char *p = start; p < end; p++)
    if (*p == '"')
      return p;
    else if (*p == '\\')
      {
        has_drive |= p - start >= 2 && p[-1] == ':' && g_ascii_isalpha (p[-2])
                     && !g_ascii_isalnum (p[-3]) && p[1] != '\\';
        has_lone_backslash |= !is_escape (p + 1);
        *is_raw_path = has_drive && has_lone_backslash;
        if (!*is_raw_path || p[1] != '"' || !is_one_of (p[2], ",:}]"))
          p += p[1] == '"' || p[1] == '\\';
      }
  return NULL;
}

/* These three return the place after the token at @p, or NULL if it may go on past @end. */
static const char *
mend_string (CgJsonMender *self, const char *p, const char *end)
{
  gboolean is_raw_path = FALSE;
  const char *last = find_string_end (++p, end, &is_raw_path);
  gsize n_newlines = 0;

  if (last == NULL)
    return NULL;
  g_string_append_c (self->mended, '"');
  for (; p < last; p++)
    if ((guint8) *p < ' ')
      {
        note (self, CONTROL_CHARACTER);
        n_newlines += *p == '\n';
        g_string_append_printf (self->mended, "\\u%04x", (guint) *p);
      }
    else if (*p != '\\')
      g_string_append_c (self->mended, *p);
    else if (is_raw_path ? p[1] == '"' && p + 1 < last : is_escape (p + 1))
      g_string_append_len (self->mended, p++, 2);
    else
      {
        note (self, BACKSLASH);
        g_string_append (self->mended, "\\\\");
      }
  g_string_append_c (self->mended, '"');
  for (self->line += n_newlines; n_newlines > 0; n_newlines--)
    g_string_append_c (self->mended, '\n');
  return last + 1;
}

/* As JavaScript, Python and the C libraries print them: -Infinity, nan(ind), 1.#QNAN and so on. */
static gboolean
is_not_a_number (const char *word)
{
  word += *word == '-' || *word == '+';
  word += (*word == 'q' || *word == 's');
  return g_ascii_strncasecmp (word, "nan", 3) == 0 || g_ascii_strncasecmp (word, "inf", 3) == 0
         || g_str_has_prefix (word, "1.#");
}

static const char *
mend_word (CgJsonMender *self, const char *p, const char *end)
{
  const char *after = p + 1 + strcspn (p + 1, BLANKS ",:[]{}\"");

  if (after == end)
    return NULL;
  if (is_not_a_number (p))
    {
      note (self, NOT_A_NUMBER);
      g_string_append (self->mended, "null");
    }
  else
    g_string_append_len (self->mended, p, after - p);
  return after;
}

static const char *
mend_comma (CgJsonMender *self, const char *p, const char *end)
{
  const char *next = p + 1 + strspn (p + 1, BLANKS);

  if (next == end)
    return NULL;
  if (*next == ']' || *next == '}')
    note (self, LAST_COMMA);
  g_string_append_c (self->mended, *next == ']' || *next == '}' ? ' ' : ',');
  return p + 1;
}

CgSpan
cg_json_mender_feed (CgJsonMender *self, CgSpan text)
{
  const char *p, *end, *next;

  g_string_append_len (self->held, text.start, text.end - text.start);
  g_string_truncate (self->mended, 0);
  for (p = self->held->str, end = p + self->held->len; p < end; p = next)
    {
      if (*p == '"')
        next = mend_string (self, p, end);
      else if (*p == ',')
        next = mend_comma (self, p, end);
      else if (g_ascii_isalnum (*p) || *p == '-' || *p == '+')
        next = mend_word (self, p, end);
      else
        {
          self->line += *p == '\n';
          g_string_append_c (self->mended, *p);
          next = p + 1;
        }
      if (next == NULL)
        break;
    }
  g_string_erase (self->held, 0, p - self->held->str);
  return (CgSpan){ self->mended->str, self->mended->str + self->mended->len };
}

void
cg_json_mender_report (const CgJsonMender *self, CgBuilder *builder, guint64 last_line)
{
  for (Fault fault = 0; fault < N_FAULTS; fault++)
    if (self->first_lines[fault] != 0 && self->first_lines[fault] <= last_line)
      cg_builder_warn (builder, self->first_lines[fault], "%s", _ (messages[fault]));
}
