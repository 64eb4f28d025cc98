#include "formats/dhat/cg-dhat.h"

#include "base/cg-error.h"
#include "base/cg-limits.h"
#include "formats/heap/cg-heap-reading.h"
#include "formats/io/cg-json-head.h"
#include "formats/io/cg-json-stream.h"

#include <glib/gi18n.h>

#define VERSION 2

/* The events of a point, in the order in which they are offered. */
static const CgHeapEvent events[] = { CG_HEAP_ALLOCATED, CG_HEAP_N_ALLOCATED, CG_HEAP_PEAK,
                                      CG_HEAP_LEAKED,    CG_HEAP_READ,        CG_HEAP_WRITTEN };
#define N_EVENTS G_N_ELEMENTS (events)

enum
{
  AT_TOP,
  AT_VERSION,
  AT_MODE,
  AT_VERB,
  AT_COMMAND,
  AT_PID,
  AT_POINTS,
  AT_POINT,
  AT_STACK,
  AT_STACK_FRAME,
  AT_FRAMES,
  AT_FRAME,
  AT_COST, /* one for each event */
};

static const CgJsonRoute routes[] = {
  { AT_TOP, "dhatFileVersion", AT_VERSION },
  { AT_TOP, "mode", AT_MODE },
  { AT_TOP, "verb", AT_VERB },
  { AT_TOP, "cmd", AT_COMMAND },
  { AT_TOP, "pid", AT_PID },
  { AT_TOP, "pps", AT_POINTS },
  { AT_TOP, "ftbl", AT_FRAMES },
  { AT_POINTS, cg_json_each_object, AT_POINT },
  { AT_POINT, "tb", AT_COST },
  { AT_POINT, "tbk", AT_COST + 1 },
  { AT_POINT, "gb", AT_COST + 2 },
  { AT_POINT, "eb", AT_COST + 3 },
  { AT_POINT, "rb", AT_COST + 4 },
  { AT_POINT, "wb", AT_COST + 5 },
  { AT_POINT, "fs", AT_STACK },
  { AT_STACK, NULL, AT_STACK_FRAME },
  { AT_FRAMES, NULL, AT_FRAME },
  { 0 },
};

/* DHAT's "program point": a stack and its sums. */
typedef struct
{
  CgCost costs[N_EVENTS];
  gsize first_position;
  gsize end_position;
  guint32 line;
} Point;

typedef struct
{
  CgHeapReading heap;
  CgCost version;
  char *mode;
  char *verb;
  gboolean has_event[N_EVENTS];
  Point open;
  CG_VECTOR (Point) points;
  CgIdVector positions; /* in the table of frames, which comes last */
  GPtrArray *labels;
  guint32 bad_line; /* of the first cost that is no count, plus 1 */
} Reader;

gboolean
cg_dhat_recognise (const char *head, gsize length)
{
  return cg_json_head_has_key (head, "dhatFileVersion");
}

static char *
dup_text (const CgJsonValue *value)
{
  return g_strndup (value->text.start, cg_span_length (cg_json_get_text (value)));
}

static void
take_cost (Reader *self, gsize event, const CgJsonValue *value)
{
  const CgCost cost = cg_json_get_multiple (value, 1);

  self->has_event[event] = TRUE;
  self->open.costs[event] = MAX (cost, 0);
  if (cost < 0 && self->bad_line == 0)
    self->bad_line = value->line + 1;
}

static void
take (gpointer data, const CgJsonValue *value)
{
  Reader *self = data;
  const CgCost number = value->token == CG_JSON_NUMBER ? cg_json_get_multiple (value, 1) : -1;

  if (value->stop == AT_POINT && value->token == CG_JSON_OPEN)
    self->open = (Point){ .first_position = self->positions.length, .line = value->line };
  else if (value->stop == AT_POINT && value->token == CG_JSON_CLOSE)
    {
      self->open.end_position = self->positions.length;
      cg_vector_push (&self->points, self->open);
    }
  else if (value->token == CG_JSON_CLOSE)
    return;
  else if (value->stop >= AT_COST)
    take_cost (self, value->stop - AT_COST, value);
  else if (value->stop == AT_STACK_FRAME)
    cg_vector_push (&self->positions, number >= 0 && number < CG_NONE ? (CgId) number : CG_NONE);
  else if (value->stop == AT_FRAME)
    g_ptr_array_add (self->labels, dup_text (value));
  else if (value->stop == AT_VERSION)
    self->version = number;
  else if (value->stop == AT_MODE && self->mode == NULL)
    self->mode = dup_text (value);
  else if (value->stop == AT_VERB && self->verb == NULL)
    self->verb = dup_text (value);
  else if (value->stop == AT_COMMAND)
    cg_heap_reading_set_command (&self->heap, cg_json_get_text (value));
  else if (value->stop == AT_PID && number >= 0)
    cg_execution_info_set (self->heap.info, CG_INFO_PID, g_variant_new_int64 (number));
}

/* In the modes "copy" and "ad-hoc" nothing is allocated, and the verb says what happened. */
static void
add_events (Reader *self)
{
  const gboolean is_heap = self->mode == NULL || g_str_has_suffix (self->mode, "heap");
  g_autofree char *verb = g_ascii_strdown (self->verb != NULL ? self->verb : "", -1);
  const char *name = *verb != '\0' && !g_str_equal (verb, "allocated") ? verb : "units";
  g_autofree char *count_name = g_strconcat (name, "_count", NULL);

  for (gsize i = 0; i < N_EVENTS; i++)
    {
      self->has_event[i] = i < 2 || (self->has_event[i] && is_heap);
      if (self->has_event[i] && is_heap)
        cg_heap_reading_add_event (&self->heap, events[i]);
    }
  if (is_heap)
    return;
  cg_heap_reading_add_other_event (
      &self->heap, name, g_str_equal (self->mode, "copy") ? CG_UNIT_BYTES : CG_UNIT_COUNT);
  cg_heap_reading_add_other_event (&self->heap, count_name, CG_UNIT_COUNT);
}

/* @table has room for each label, and the function CG_NONE where it has not been parsed. */
static void
fill_stack (Reader *self, const Point *point, CgHeapFrame *table, CgHeapFrames *stack)
{
  stack->length = 0;
  for (gsize i = point->first_position; i < point->end_position; i++)
    {
      const CgId position = self->positions.items[i];

      if (position >= self->labels->len)
        {
          cg_repairs_add_loss (&self->heap.repairs, point->line,
                               _ ("A frame that is not in the table of frames is left out"));
          continue;
        }
      if (g_str_equal (self->labels->pdata[position], "[root]"))
        continue;
      if (table[position].function == CG_NONE)
        table[position] =
            cg_heap_reading_parse_frame (&self->heap, cg_span_of (self->labels->pdata[position]));
      if (stack->length > 0 || !cg_heap_reading_is_allocator (&self->heap, &table[position]))
        cg_vector_push (stack, table[position]);
    }
}

static void
add_points (Reader *self)
{
  g_autofree CgHeapFrame *table = g_new0 (CgHeapFrame, self->labels->len + 1);
  CgHeapFrames stack = { 0 };

  for (guint i = 0; i < self->labels->len; i++)
    table[i].function = CG_NONE;
  for (gsize i = 0; i < self->points.length; i++)
    {
      const Point *point = &self->points.items[i];
      CgCost costs[N_EVENTS] = { 0 };

      for (gsize event = 0, column = 0; event < N_EVENTS; event++)
        if (self->has_event[event])
          costs[column++] = point->costs[event];
      fill_stack (self, point, table, &stack);
      cg_builder_add_context_cost (
          self->heap.builder, cg_heap_reading_add_stack (&self->heap, stack.items, stack.length), 0,
          costs);
    }
  cg_vector_clear (&stack);
}

static gboolean
finish (Reader *self, GError **error)
{
  if (self->version != VERSION)
    g_set_error_literal (
        error, CG_ERROR, self->version > VERSION ? CG_ERROR_TOO_NEW : CG_ERROR_DAMAGED,
        _ ("Callgaze reads version 2 of DHAT’s format, which Valgrind writes from 3.17 on"));
  else if (self->points.length == 0)
    g_set_error_literal (error, CG_ERROR, CG_ERROR_NO_DATA, _ ("DHAT saw no allocations"));
  else if (self->labels->len == 0)
    g_set_error_literal (error, CG_ERROR, CG_ERROR_DAMAGED,
                         _ ("The file lacks DHAT’s table of frames. It may be cut short."));
  else if (cg_limit_check (CG_LIMIT_CONTEXTS, self->positions.length, error))
    {
      if (self->bad_line > 0)
        cg_repairs_add_loss (&self->heap.repairs, self->bad_line - 1,
                             _ ("Costs that are negative or no numbers are left out"));
      add_events (self);
      cg_heap_reading_begin_part (&self->heap);
      add_points (self);
      return cg_builder_check_limits (self->heap.builder, error);
    }
  return FALSE;
}

gboolean
cg_dhat_read (const CgReading *reading, GError **error)
{
  g_autoptr (GPtrArray) labels = g_ptr_array_new_with_free_func (g_free);
  Reader self = { .labels = labels };
  gboolean is_read;

  cg_heap_reading_init (&self.heap, reading->builder);
  is_read = cg_json_stream (reading, &(CgJsonListener){ routes, take, &self }, 1, error)
            && finish (&self, error);
  cg_heap_reading_clear (&self.heap);
  cg_vector_clear (&self.points);
  cg_vector_clear (&self.positions);
  g_free (self.mode);
  g_free (self.verb);
  return is_read;
}
