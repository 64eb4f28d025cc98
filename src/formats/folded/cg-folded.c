#include "formats/folded/cg-folded.h"

#include "formats/cg-repairs.h"
#include "formats/folded/cg-folded-lines.h"
#include "formats/io/cg-lines.h"
#include "formats/stacks/cg-stacks.h"

#include <glib/gi18n.h>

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
  CgDecimal amounts[2];
  CgId context;

  for (CgId track = n_tracks; track-- > 0;)
    cg_folded_take_amount (&line, &amounts[track]);
  context = find_context (self, line);
  for (CgId track = 0; track < n_tracks; track++)
    cg_stacks_add (self->stacks, track, context, self->event,
                   cg_stacks_convert (self->stacks, self->event, amounts[track].whole,
                                      (double) amounts[track].billionths / CG_BILLION),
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
  g_auto (CgRepairs) repairs = { .builder = reading->builder };
  gboolean is_differential = TRUE;
  GError *failure = NULL;
  CgSpan line;

  cg_lines_init (&lines, reading->input);
  while (cg_lines_next_line (&lines, &line, &failure)
         && (lines.number % 1024 != 0 || cg_stacks_check_limits (self->stacks, &failure)))
    {
      CgSpan stack = line;
      CgDecimal amount;

      if (line.start == line.end || cg_folded_is_comment (line))
        continue;
      if (!cg_folded_take_amount (&stack, &amount))
        {
          cg_builder_warn_of_damage (reading->builder, lines.number,
                                     _ ("The line does not end in a cost, and is left out"));
          continue;
        }
      if (*line.start == '#')
        cg_repairs_add (
            &repairs, lines.number,
            _ ("The line starts with “#”, but is read as the stack that it looks like"));
      if (amount.whole == 0 && amount.billionths != 0 && ABS (amount.billionths) < 500)
        cg_repairs_add (&repairs, lines.number,
                        _ ("The cost is less than a millionth, and counts as 0"));
      if (is_differential && cg_folded_take_amount (&stack, &amount))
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
