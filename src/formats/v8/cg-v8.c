#include "formats/v8/cg-v8.h"

#include "formats/json/cg-json-stops.h"
#include "formats/v8/cg-v8-private.h"

#include <glib/gi18n.h>

static const CgJsonRoute routes[] = {
  { CG_AT_TOP, "nodes", CG_AT_V8_NODES },
  { CG_AT_TOP, "head", CG_AT_V8_NODE },
  { CG_AT_TOP, "startTime", CG_AT_V8_START },
  { CG_AT_TOP, "endTime", CG_AT_V8_END },
  { CG_AT_EVENT_DATA, "startTime", CG_AT_V8_START },
  { CG_AT_V8_PROFILE, "startTime", CG_AT_V8_START },
  { CG_AT_V8_PROFILE, "endTime", CG_AT_V8_END },
  { CG_AT_TOP, "samples", CG_AT_V8_SAMPLES },
  { CG_AT_TOP, "timeDeltas", CG_AT_V8_DELTAS },
  { CG_AT_TOP, "timestamps", CG_AT_V8_TIMESTAMPS },
  { CG_AT_EVENT_DATA, "cpuProfile", CG_AT_V8_PROFILE },
  { CG_AT_EVENT_DATA, "timeDeltas", CG_AT_V8_DELTAS },
  { CG_AT_V8_PROFILE, "nodes", CG_AT_V8_NODES },
  { CG_AT_V8_PROFILE, "samples", CG_AT_V8_SAMPLES },
  { CG_AT_V8_PROFILE, "timeDeltas", CG_AT_V8_DELTAS },
  { CG_AT_V8_NODES, NULL, CG_AT_V8_NODE },
  { CG_AT_V8_NODE, "id", CG_AT_V8_ID },
  { CG_AT_V8_NODE, "parent", CG_AT_V8_PARENT },
  { CG_AT_V8_NODE, "children", CG_AT_V8_CHILDREN },
  { CG_AT_V8_NODE, "hitCount", CG_AT_V8_HITS },
  { CG_AT_V8_NODE, "positionTicks", CG_AT_V8_POSITIONS },
  { CG_AT_V8_NODE, "callFrame", CG_AT_V8_CALL_FRAME },
  { CG_AT_V8_CALL_FRAME, "functionName", CG_AT_V8_NAME },
  { CG_AT_V8_CALL_FRAME, "url", CG_AT_V8_URL },
  { CG_AT_V8_CALL_FRAME, "lineNumber", CG_AT_V8_LINE },
  { CG_AT_V8_CALL_FRAME, "columnNumber", CG_AT_V8_COLUMN },
  /* The old layout has the frame in the node, and nodes where the new one has their ids. */
  { CG_AT_V8_NODE, "functionName", CG_AT_V8_NAME },
  { CG_AT_V8_NODE, "url", CG_AT_V8_URL },
  { CG_AT_V8_NODE, "lineNumber", CG_AT_V8_LINE },
  { CG_AT_V8_NODE, "columnNumber", CG_AT_V8_COLUMN },
  { CG_AT_V8_CHILDREN, NULL, CG_AT_V8_NODE },
  { CG_AT_V8_POSITIONS, NULL, CG_AT_V8_POSITION },
  { CG_AT_V8_POSITION, "line", CG_AT_V8_POSITION_LINE },
  { CG_AT_V8_POSITION, "ticks", CG_AT_V8_POSITION_TICKS },
  { CG_AT_V8_SAMPLES, NULL, CG_AT_V8_SAMPLE },
  { CG_AT_V8_DELTAS, NULL, CG_AT_V8_DELTA },
  { CG_AT_V8_TIMESTAMPS, NULL, CG_AT_V8_TIMESTAMP },
  { 0 },
};

CgV8 *
cg_v8_new (CgStacks *stacks, CgRepairs *repairs)
{
  CgV8 *self = g_new0 (CgV8, 1);

  self->stacks = stacks;
  self->repairs = repairs;
  self->start = self->end = self->first_chunk_time = CG_COST_UNKNOWN;
  return self;
}

void
cg_v8_free (CgV8 *self)
{
  cg_vector_clear (&self->nodes);
  cg_vector_clear (&self->links);
  cg_vector_clear (&self->positions);
  cg_vector_clear (&self->samples);
  cg_vector_clear (&self->deltas);
  cg_vector_clear (&self->timestamps);
  cg_vector_clear (&self->open);
  cg_vector_clear (&self->children);
  g_free (self);
}

static void
close_node (CgV8 *self)
{
  const CgV8OpenNode *open = &self->open.items[--self->open.length];

  for (; self->children.length > open->first_child; self->children.length--)
    cg_vector_push (&self->links, ((CgV8Link){ open->node.id, cg_vector_last (&self->children) }));
  if (open->has_parent)
    cg_vector_push (&self->links, ((CgV8Link){ open->parent, open->node.id }));
  if (self->open.length > 0)
    cg_vector_push (&self->children, open->node.id);
  cg_vector_push (&self->nodes, open->node);
}

static void
take_node_number (CgV8 *self, CgV8OpenNode *open, guint stop, CgCost value)
{
  if (stop == CG_AT_V8_NODE)
    cg_vector_push (&self->children, value);
  else if (stop == CG_AT_V8_ID)
    open->node.id = value;
  else if (stop == CG_AT_V8_PARENT)
    open->parent = value;
  else if (stop == CG_AT_V8_HITS)
    open->node.hits = value;
  else if (stop == CG_AT_V8_LINE)
    open->node.line = value;
  else if (stop == CG_AT_V8_COLUMN)
    open->node.column = value;
  else if (stop == CG_AT_V8_POSITION_LINE)
    self->position.line = value;
  else if (stop == CG_AT_V8_POSITION_TICKS)
    self->position.ticks = value;
  open->has_parent |= stop == CG_AT_V8_PARENT;
}

static void
take_in_node (CgV8 *self, CgV8OpenNode *open, const CgJsonValue *value)
{
  const guint stop = value->stop;
  const CgJsonToken token = value->token;
  const CgSpan text = value->text;
  CgDecimal number;

  if (token == CG_JSON_STRING && stop == CG_AT_V8_NAME)
    open->node.name = cg_stacks_intern (self->stacks, text);
  else if (token == CG_JSON_STRING && stop == CG_AT_V8_URL)
    open->node.url = cg_stacks_intern (self->stacks, text);
  else if (token == CG_JSON_OPEN && stop == CG_AT_V8_POSITIONS)
    open->node.first_position = open->node.end_position = (CgId) self->positions.length;
  else if (token == CG_JSON_CLOSE && stop == CG_AT_V8_POSITION)
    {
      if (self->position.ticks > 0 && self->position.line > 0 && self->position.line <= G_MAXINT32)
        cg_vector_push (&self->positions, self->position);
      open->node.end_position = (CgId) self->positions.length;
      self->position = (CgV8Position){ 0 };
    }
  else if (token == CG_JSON_CLOSE && stop == CG_AT_V8_NODE)
    close_node (self);
  else if (cg_decimal_parse (text, &number))
    take_node_number (self, open, stop, number.whole);
}

/* What is no number takes no time, so that the others stay with their samples. */
static void
take_time (CgV8 *self, const CgJsonValue *value)
{
  CgCostVector *times = value->stop == CG_AT_V8_DELTA ? &self->deltas : &self->timestamps;
  CgCost time = cg_json_get_multiple (value, 1000);

  if (G_UNLIKELY (time == CG_COST_UNKNOWN))
    {
      cg_repairs_add (self->repairs, value->line,
                      _ ("A sample’s time is no number, and is taken as that of the one before"));
      time = times == &self->timestamps && times->length > 0 ? cg_vector_last (times) : 0;
    }
  cg_vector_push (times, time);
}

static void
take (gpointer data, const CgJsonValue *value)
{
  CgV8 *self = data;
  const guint stop = value->stop;

  if (value->token == CG_JSON_OPEN && stop == CG_AT_V8_NODE)
    cg_vector_push (&self->open,
                    ((CgV8OpenNode){ { .line = -1, .column = -1, .json_line = value->line },
                                     .first_child = self->children.length }));
  else if (self->open.length > 0)
    take_in_node (self, &cg_vector_last (&self->open), value);
  else if (stop == CG_AT_V8_SAMPLES && value->token == CG_JSON_OPEN)
    self->samples_line = value->line;
  else if (value->token < CG_JSON_STRING)
    return;
  else if (stop == CG_AT_V8_SAMPLE)
    cg_vector_push (&self->samples, cg_json_get_multiple (value, 1));
  else if (stop == CG_AT_V8_DELTA || stop == CG_AT_V8_TIMESTAMP)
    take_time (self, value);
  else if (stop == CG_AT_V8_START)
    self->start = cg_json_get_multiple (value, 1000);
  else if (stop == CG_AT_V8_END)
    self->end = cg_json_get_multiple (value, 1000);
}

CgJsonListener
cg_v8_listen (CgV8 *self)
{
  return (CgJsonListener){ routes, take, self };
}

gboolean
cg_v8_was_found (const CgV8 *self)
{
  /* Graphs of every kind have "nodes" too, and measurements of every kind "samples". */
  for (gsize i = 0; i < self->nodes.length; i++)
    if (self->nodes.items[i].name != CG_EMPTY_STRING)
      return TRUE;
  return self->samples.length > 0 && self->nodes.length + self->deltas.length > 0;
}

gboolean
cg_v8_has_start (const CgV8 *self)
{
  return self->start != CG_COST_UNKNOWN;
}

void
cg_v8_move (CgV8 *self, CgV8 *target, CgTime time)
{
  if (target != NULL)
    {
      for (gsize i = 0; i < self->nodes.length; i++)
        {
          self->nodes.items[i].first_position += (CgId) target->positions.length;
          self->nodes.items[i].end_position += (CgId) target->positions.length;
        }
      if (target->first_chunk_time == CG_COST_UNKNOWN)
        target->first_chunk_time = time;
      if (target->samples.length == 0)
        target->samples_line = self->samples_line;
      target->start = cg_v8_has_start (target) ? target->start : self->start;
      target->end = MAX (target->end, self->end);
      cg_vector_append (&target->nodes, &self->nodes);
      cg_vector_append (&target->links, &self->links);
      cg_vector_append (&target->positions, &self->positions);
      cg_vector_append (&target->samples, &self->samples);
      cg_vector_append (&target->deltas, &self->deltas);
    }
  self->start = self->end = CG_COST_UNKNOWN;
  self->nodes.length = self->links.length = self->positions.length = 0;
  self->samples.length = self->deltas.length = self->timestamps.length = 0;
}
