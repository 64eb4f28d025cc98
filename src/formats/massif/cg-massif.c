#include "formats/massif/cg-massif.h"

#include "base/cg-error.h"
#include "formats/heap/cg-heap-reading.h"
#include "formats/io/cg-lines.h"

#include <glib/gi18n.h>

/* Massif itself stops at 200 addresses, each of which may stand for several inlined frames. */
#define MAX_DEPTH 4096
#define LINES_BETWEEN_CHECKS 4096
/* Of the heap, for the callers that Massif left out to be worth a warning. */
#define NOTABLE_SHARE 0.1

/* A node of the tree whose callers are being read. */
typedef struct
{
  CgCost rest; /* of its bytes, after those of its callers so far */
  CgCost n_awaited;
} Node;

typedef struct
{
  CgHeapReading heap;
  CgHeapLog *log;
  CgCost time_factor;
  guint64 line;

  /* The snapshot at hand; both are unknown until they are read */
  CgCost time;
  CgCost height;
  gboolean is_in_tree;
  gboolean is_peak;
  CG_VECTOR (Node) nodes; /* from the root, which is no function */
  CgHeapFrames frames;    /* of the others */
  CgCostVector hidden;    /* for each tick, the bytes below the threshold */
} Reader;

gboolean
cg_massif_recognise (const char *head, gsize length)
{
  const char *command = g_str_has_prefix (head, "desc:") ? strstr (head, "\ncmd:") : NULL;

  return command != NULL && strstr (command, "\ntime_unit:") != NULL;
}

static gboolean
fail (const Reader *self, GError **error, CgError code, const char *message)
{
  g_set_error (error, CG_ERROR, (int) code, _ ("Line %lu: %s"), (gulong) self->line, message);
  return FALSE;
}

static void
add_held (Reader *self, CgCost size, const CgHeapFrame *frames, gsize n_frames)
{
  const CgId context = cg_heap_reading_add_stack (&self->heap, frames, n_frames);

  cg_heap_log_add_step (self->log, cg_heap_log_add_block (self->log, size, context), FALSE);
}

/* What a node's callers do not account for belongs to the stack that ends at it. */
static void
close_node (Reader *self)
{
  const Node node = self->nodes.items[--self->nodes.length];

  if (node.n_awaited > 0 || node.rest < 0)
    cg_repairs_add_loss (&self->heap.repairs, self->line,
                         node.rest < 0 ? _ ("The callers of a function hold more than it does")
                                       : _ ("A tree lacks some of the callers that it announces"));
  if (node.rest > 0)
    add_held (self, node.rest, self->frames.items, self->frames.length);
  self->frames.length -= self->frames.length > 0;
}

static void
close_tree (Reader *self)
{
  while (self->nodes.length > 0)
    close_node (self);
  if (self->is_peak && cg_heap_log_has_detail (self->log, cg_heap_log_count_ticks (self->log) - 1))
    self->log->peak = cg_heap_log_count_ticks (self->log) - 1;
  self->is_in_tree = self->is_peak = FALSE;
}

/* Those bytes stay with the function that they were allocated under, if there is one. */
static void
read_hidden (Reader *self, CgCost size)
{
  cg_vector_last (&self->hidden) = cg_cost_add (cg_vector_last (&self->hidden), size);
  if (self->nodes.length == 1 && size > 0)
    {
      const CgHeapFrame frame = cg_heap_reading_make_frame (
          &self->heap, cg_span_of ("[below threshold]"), CG_EMPTY_STRING, 0, CG_EMPTY_STRING, 0);

      self->nodes.items[0].rest = cg_cost_add (self->nodes.items[0].rest, -size);
      add_held (self, size, &frame, 1);
    }
}

/* "  n2: 8000 0x1092D6: load (shop.cpp:23)" */
static gboolean
read_node (Reader *self, CgSpan line, GError **error)
{
  const gsize depth = strspn (line.start, " ");
  const char *p = cg_skip_prefix (line.start + depth, "n");
  Node node = { 0 };
  CgSpan label;

  if (p == NULL || (p = cg_scan_cost (p, &node.n_awaited)) == NULL
      || (p = cg_skip_prefix (p, ": ")) == NULL || (p = cg_scan_cost (p, &node.rest)) == NULL
      || node.rest < 0 || !self->is_in_tree || depth > self->nodes.length
      || (depth == 0 && self->nodes.length > 0))
    {
      cg_repairs_add_loss (&self->heap.repairs, self->line,
                           _ ("A line that cannot be read is left out"));
      return TRUE;
    }
  if (depth > MAX_DEPTH)
    return fail (self, error, CG_ERROR_LIMIT, _ ("A stack is past the limit of 4,096 frames"));
  while (self->nodes.length > depth)
    close_node (self);
  label = (CgSpan){ MIN (cg_skip_blanks (p), line.end), line.end };
  if (depth > 0)
    {
      Node *callee = &cg_vector_last (&self->nodes);

      callee->n_awaited -= callee->n_awaited > 0;
      if (cg_span_starts_with (label, "in ") && cg_span_ends_with (label, "%)"))
        {
          read_hidden (self, node.rest);
          return TRUE;
        }
      callee->rest = cg_cost_add (callee->rest, -node.rest);
      cg_vector_push (&self->frames, cg_heap_reading_parse_frame (&self->heap, label));
    }
  cg_vector_push (&self->nodes, node);
  return TRUE;
}

static void
begin_tree (Reader *self, CgSpan kind)
{
  close_tree (self);
  if (self->time < 0 || self->height < 0)
    {
      cg_repairs_add_loss (&self->heap.repairs, self->line,
                           _ ("A snapshot without a time or a size is left out"));
      return;
    }
  self->time = cg_cost_multiply (self->time, self->time_factor);
  if (cg_heap_log_count_ticks (self->log) > 0 && self->time < cg_vector_last (&self->log->times))
    cg_repairs_add (&self->heap.repairs, self->line,
                    _ ("A snapshot is earlier than the one before it, and is put off"));
  cg_heap_log_add_tick (self->log, self->time, self->height);
  cg_vector_push (&self->hidden, 0);
  self->is_in_tree = !cg_span_is (kind, "empty");
  self->is_peak = cg_span_is (kind, "peak");
  self->time = self->height = CG_COST_UNKNOWN;
}

static gboolean
read_unit (Reader *self, CgSpan unit, GError **error)
{
  if (cg_heap_log_count_ticks (self->log) > 0)
    return fail (self, error, CG_ERROR_DAMAGED,
                 _ ("A second run starts here. Keep each run of Massif in a file of its own."));
  if (cg_span_is (unit, "ms"))
    self->time_factor = CG_TIME_PER_SECOND / 1000;
  else if (cg_span_is (unit, "i") || cg_span_is (unit, "B"))
    self->log->axis_unit = *unit.start == 'i' ? CG_AXIS_INSTRUCTIONS : CG_AXIS_BYTES;
  else
    return fail (self, error, CG_ERROR_DAMAGED, _ ("Massif has no such unit of time"));
  return TRUE;
}

static gboolean
cut_key (CgSpan line, const char *key, CgSpan *value)
{
  if (!cg_span_starts_with (line, key))
    return FALSE;
  *value = (CgSpan){ MIN (cg_skip_blanks (line.start + strlen (key)), line.end), line.end };
  return TRUE;
}

static CgCost
read_number (CgSpan text)
{
  CgCost number = 0;

  return cg_scan_cost (text.start, &number) == text.end ? number : CG_COST_UNKNOWN;
}

static gboolean
read_line (Reader *self, CgSpan line, GError **error)
{
  CgSpan value;

  if (line.start == line.end || *line.start == '#')
    return TRUE;
  if (cut_key (line, "time_unit:", &value))
    return read_unit (self, value, error);
  if (cut_key (line, "cmd:", &value))
    cg_heap_reading_set_command (&self->heap, value);
  else if (cut_key (line, "desc:", &value))
    {
      g_autofree char *options = g_strndup (value.start, cg_span_length (value));

      if (!cg_span_is (value, "(none)") && self->heap.info->details->len < CG_MAX_DETAILS)
        cg_execution_info_add_detail (self->heap.info, "options", options);
    }
  else if (cut_key (line, "snapshot=", &value))
    close_tree (self);
  else if (cut_key (line, "time=", &value))
    self->time = read_number (value);
  else if (cut_key (line, "mem_heap_B=", &value))
    self->height = read_number (value);
  else if (cut_key (line, "heap_tree=", &value))
    begin_tree (self, value);
  /* A command may have several lines. */
  else if (!cg_span_starts_with (line, "mem_") && cg_heap_log_count_ticks (self->log) > 0)
    return read_node (self, line, error);
  return TRUE;
}

/* Gives the highest snapshot one block of nobody's, so that the total is right. */
static void
stand_in_for_trees (Reader *self, CgId highest)
{
  add_held (self, self->log->heights.items[highest], NULL, 0);
  for (CgId tick = highest + 1; tick < cg_heap_log_count_ticks (self->log); tick++)
    self->log->first_steps.items[tick] = 1;
  cg_builder_warn (self->heap.builder, 0,
                   _ ("No snapshot says who holds the memory. Record with --detailed-freq=1."));
}

static gboolean
finish (Reader *self, GError **error)
{
  CgHeapLog *log = self->log;
  const gboolean has_peak = log->peak != CG_NONE;
  CgId highest = 0;

  for (CgId tick = 0; tick < cg_heap_log_count_ticks (log); tick++)
    highest = log->heights.items[tick] > log->heights.items[highest] ? tick : highest;
  if (cg_heap_log_count_ticks (log) == 0
      || (log->heights.items[highest] == 0 && log->steps.length == 0))
    {
      g_set_error_literal (
          error, CG_ERROR, CG_ERROR_NO_DATA,
          _ ("Massif saw nothing on the heap. If the program is a script or starts "
             "others, record with --trace-children=yes."));
      return FALSE;
    }
  if (log->steps.length == 0)
    stand_in_for_trees (self, highest);
  cg_heap_log_seal (log);
  if (!has_peak && log->heights.items[log->peak] < log->heights.items[highest])
    cg_builder_warn (self->heap.builder, 0,
                     _ ("No snapshot is marked as the peak. The largest detailed one is shown, "
                        "though another is larger."));
  if ((double) self->hidden.items[log->peak]
      > NOTABLE_SHARE * (double) log->heights.items[log->peak])
    cg_builder_warn (self->heap.builder, 0,
                     _ ("Massif left out small callers, which hold over a tenth of the heap, so "
                        "inclusive costs are too low. Record with --threshold=0 to keep them."));
  cg_heap_reading_add_event (&self->heap, CG_HEAP_HELD);
  return cg_heap_reading_add_log (&self->heap, log, error);
}

static gboolean
read_lines (Reader *self, const CgReading *reading, GError **error)
{
  g_auto (CgLines) lines = { 0 };
  GError *failure = NULL;
  CgSpan line;

  for (cg_lines_init (&lines, reading->input); cg_lines_next_line (&lines, &line, &failure);)
    {
      self->line = lines.number;
      if (!read_line (self, line, error)
          || (self->line % LINES_BETWEEN_CHECKS == 0
              && !(cg_heap_log_check_limits (self->log, error)
                   && cg_builder_check_limits (reading->builder, error))))
        return FALSE;
    }
  if (self->time >= 0 || (self->is_in_tree && self->nodes.length == 0))
    cg_repairs_add_loss (&self->heap.repairs, self->line, _ ("The file ends inside a snapshot"));
  close_tree (self);
  return cg_reading_forgive (reading, failure, self->line, error);
}

gboolean
cg_massif_read (const CgReading *reading, GError **error)
{
  g_autoptr (CgHeapLog) log = cg_heap_log_new (CG_HEAP_SNAPSHOTS, CG_AXIS_NANOSECONDS);
  Reader self = {
    .log = log, .time_factor = 1, .time = CG_COST_UNKNOWN, .height = CG_COST_UNKNOWN
  };
  gboolean is_read;

  cg_heap_reading_init (&self.heap, reading->builder);
  is_read = read_lines (&self, reading, error) && finish (&self, error);
  cg_heap_reading_clear (&self.heap);
  cg_vector_clear (&self.nodes);
  cg_vector_clear (&self.frames);
  cg_vector_clear (&self.hidden);
  return is_read;
}
