#include "formats/folded/cg-folded.h"

#include "formats/io/cg-lines.h"
#include "formats/stacks/cg-stacks.h"

#include <glib/gi18n.h>

typedef struct
{
  CgCost whole;
  double fraction;
} Amount;

typedef struct
{
  gsize end; /* in the line */
  CgId context;
} Frame;

typedef struct
{
  CgStacks *stacks;
  CgId event;
  /* Sorted files repeat most of the line before, whose frames are known. */
  GString *previous;
  CG_VECTOR (Frame) frames;
} Reader;

/* Takes the number off the end of @line. */
static gboolean
take_amount (CgSpan *line, Amount *amount)
{
  const char *word = line->end;
  const char *rest;

  while (word > line->start && !cg_is_blank (word[-1]))
    word--;
  *amount = (Amount){ 0 };
  rest = word > line->start && word < line->end ? cg_scan_cost (word, &amount->whole) : NULL;
  if (rest != NULL && *rest == '.' && cg_is_digit (rest[1]))
    {
      amount->fraction = g_ascii_strtod (rest, (char **) &rest) * (*word == '-' ? -1 : 1);
      /* An exponent would apply to the whole part too. */
      if (memchr (word, 'e', (gsize) (line->end - word)) != NULL
          || memchr (word, 'E', (gsize) (line->end - word)) != NULL)
        return FALSE;
    }
  if (rest != line->end)
    return FALSE;
  line->end = cg_trim_end (line->start, word);
  return TRUE;
}

gboolean
cg_folded_recognise (const char *head, gsize length)
{
  const char *const end = head + length;
  gsize n_lines = 0, n_stacks = 0;

  if (strlen (head) != length || strstr (head, "PLearn::Profiler") != NULL)
    return FALSE;
  for (const char *newline; head < end; head = newline + 1)
    {
      CgSpan line;
      Amount amount;

      newline = strchrnul (head, '\n');
      line = (CgSpan){ head, cg_trim_end (head, newline) };
      if (take_amount (&line, &amount))
        n_stacks++;
      else if (newline == end && length >= CG_WHOLE_HEAD_BYTES && n_lines == 0)
        return strchr (head, ';') != NULL;
      /* The last line may be cut short. */
      else if (line.start == line.end || *head == '#' || (newline == end && n_lines > 0))
        continue;
      n_lines++;
    }
  return n_stacks > 0 && n_stacks * 4 >= n_lines * 3;
}

/* Keeps the frames that @stack shares with the one before, and returns where the others start. */
static const char *
keep_common_frames (Reader *self, CgSpan stack, CgStackTop *top)
{
  const gsize length = cg_span_length (stack);
  gsize n_frames = 0, start = 0;

  for (; n_frames < self->frames.length; n_frames++)
    {
      const gsize end = self->frames.items[n_frames].end;

      if (end > length || (end < length && stack.start[end] != ';')
          || memcmp (stack.start + start, self->previous->str + start, end - start) != 0)
        break;
      start = end;
      top->context = self->frames.items[n_frames].context;
    }
  self->frames.length = n_frames;
  return stack.start + start + (n_frames > 0);
}

static CgId
find_context (Reader *self, CgSpan stack)
{
  CgStackTop top = CG_EMPTY_STACK;

  for (const char *p = keep_common_frames (self, stack, &top); p < stack.end;)
    {
      const char *semicolon = memchr (p, ';', (gsize) (stack.end - p));
      const CgSpan name = { p, semicolon != NULL ? semicolon : stack.end };

      cg_stacks_push (self->stacks, &top,
                      cg_span_ends_with (name, "_[i]") ? CG_CONTEXT_INLINED : CG_CONTEXT_FRAME,
                      cg_stacks_add_function (self->stacks, name, CG_EMPTY_STRING, CG_EMPTY_STRING),
                      CG_EMPTY_STRING, 0);
      cg_vector_push (&self->frames, ((Frame){ (gsize) (name.end - stack.start), top.context }));
      p = name.end + 1;
    }
  g_string_append_len (g_string_truncate (self->previous, 0), stack.start, stack.end - stack.start);
  return cg_stacks_find_leaf (self->stacks, &top);
}

/* The line has an amount for each of @n_tracks. */
static void
add_line (Reader *self, CgSpan line, CgId n_tracks)
{
  Amount amounts[2];
  CgId context;

  for (CgId track = n_tracks; track-- > 0;)
    take_amount (&line, &amounts[track]);
  context = find_context (self, line);
  for (CgId track = 0; track < n_tracks; track++)
    cg_stacks_add (self->stacks, track, context, self->event,
                   cg_stacks_convert (self->stacks, self->event, amounts[track].whole,
                                      amounts[track].fraction),
                   0);
}

static void
add_held_lines (Reader *self, const GString *held, CgId n_tracks)
{
  for (const char *p = held->str, *newline; p < held->str + held->len; p = newline + 1)
    {
      newline = cg_find_newline (p);
      add_line (self, (CgSpan){ p, newline }, n_tracks);
    }
}

/* A name can end in a number too, so lines wait until one has shown that it has a single amount. */
static gboolean
read_lines (Reader *self, const CgReading *reading, GError **error)
{
  g_autoptr (GString) held = g_string_new (NULL);
  g_auto (CgLines) lines = { 0 };
  gboolean is_differential = TRUE;
  GError *failure = NULL;
  CgSpan line;

  cg_lines_init (&lines, reading->input);
  while (cg_lines_next_line (&lines, &line, &failure)
         && (lines.number % 1024 != 0 || cg_stacks_check_limits (self->stacks, &failure)))
    {
      CgSpan stack = line;
      Amount amount;

      if (!take_amount (&stack, &amount))
        {
          if (line.start < line.end && *line.start != '#')
            cg_builder_warn (reading->builder, lines.number,
                             _ ("The line does not end in a cost, and is left out"));
        }
      else if (is_differential && take_amount (&stack, &amount))
        g_string_append_c (g_string_append_len (held, line.start, line.end - line.start), '\n');
      else
        {
          if (is_differential)
            add_held_lines (self, held, 1);
          is_differential = FALSE;
          add_line (self, line, 1);
        }
    }
  if (is_differential)
    {
      cg_stacks_find_track (self->stacks, cg_span_of ("after"));
      *cg_stacks_get_track (self->stacks, 0) =
          (CgTrack){ g_strdup (_ ("Before")), .counts_twice = TRUE };
      cg_stacks_get_track (self->stacks, 1)->label = g_strdup (_ ("After"));
      add_held_lines (self, held, 2);
    }
  return cg_reading_forgive (reading, failure, lines.number + 1, error);
}

gboolean
cg_folded_read (const CgReading *reading, GError **error)
{
  g_autoptr (CgStacks) stacks = cg_stacks_new (reading->builder, CG_COUNT_NOTHING);
  g_autoptr (GString) previous = g_string_new (NULL);
  Reader self = { stacks, cg_stacks_find_event (stacks, cg_span_of ("count"), CG_UNIT_COUNT, 1),
                  .previous = previous };
  gboolean is_read;

  cg_stacks_find_track (stacks, cg_span_of ("all"));
  is_read = read_lines (&self, reading, error);
  cg_vector_clear (&self.frames);
  return is_read && cg_stacks_finish (stacks, error);
}
