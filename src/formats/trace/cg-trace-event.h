/* One event of a trace, gathered from its tokens, as its keys may come in any order. */
#pragma once

#include "formats/json/cg-json-stops.h"
#include "formats/stacks/cg-clock.h"

/* Zero-initialise, and give it a clock in microseconds. */
typedef struct
{
  CgClock clock;
  guint32 line;
  CgByteVector texts[CG_AT_EVENT_DETAIL - CG_AT_EVENT_PHASE + 1];
  CgTime time; /* these four are CG_COST_UNKNOWN if they are not given */
  CgTime duration;
  CgTime thread_duration;
  CgCost weight; /* in thousandths */
  gboolean has_data;
  CgByteVector arguments; /* a line "name: value" for each */
} CgTraceEvent;

void cg_trace_event_begin (CgTraceEvent *self, guint32 line);
/* Takes a token from inside the event. */
void cg_trace_event_take (CgTraceEvent *self, const CgJsonValue *value);
void cg_trace_event_clear (CgTraceEvent *self);

static inline CgSpan
cg_span_of_bytes (const CgByteVector *bytes)
{
  const char *start = bytes->length > 0 ? (const char *) bytes->items : "";

  return (CgSpan){ start, start + bytes->length };
}

/* Lends the text of a stop from CG_AT_EVENT_PHASE to CG_AT_EVENT_DETAIL. */
static inline CgSpan
cg_trace_event_get (const CgTraceEvent *self, guint stop)
{
  return cg_span_of_bytes (&self->texts[stop - CG_AT_EVENT_PHASE]);
}
