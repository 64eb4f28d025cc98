#include "formats/trace/cg-trace-event.h"

#include "formats/trace/cg-trace-arguments.h"

void
cg_trace_event_begin (CgTraceEvent *self, guint32 line)
{
  for (gsize i = 0; i < G_N_ELEMENTS (self->texts); i++)
    self->texts[i].length = 0;
  self->line = line;
  self->time = self->duration = self->thread_duration = self->weight = CG_COST_UNKNOWN;
  self->has_data = FALSE;
  self->arguments.length = 0;
}

void
cg_trace_event_clear (CgTraceEvent *self)
{
  for (gsize i = 0; i < G_N_ELEMENTS (self->texts); i++)
    cg_vector_clear (&self->texts[i]);
  cg_vector_clear (&self->arguments);
}

static inline void
keep_text (CgTraceEvent *self, guint stop, const CgJsonValue *value)
{
  const CgSpan text = cg_json_get_text (value);
  CgByteVector *copy = &self->texts[stop - CG_AT_EVENT_PHASE];

  copy->length = 0;
  memcpy (cg_vector_extend (copy, cg_span_length (text)), text.start, cg_span_length (text));
}

void
cg_trace_event_take (CgTraceEvent *self, const CgJsonValue *value)
{
  CgDecimal number;

  if (value->stop <= CG_AT_EVENT_DETAIL)
    keep_text (self, value->stop, value);
  else if (value->stop == CG_AT_EVENT_TIME && cg_decimal_parse (value->text, &number))
    self->time = cg_clock_read (&self->clock, number);
  else if (value->stop == CG_AT_EVENT_DURATION)
    self->duration = cg_json_get_multiple (value, 1000);
  else if (value->stop == CG_AT_EVENT_THREAD_DURATION)
    self->thread_duration = cg_json_get_multiple (value, 1000);
  else if (value->stop == CG_AT_EVENT_WEIGHT)
    self->weight = cg_json_get_multiple (value, 1000);
  else if (value->stop == CG_AT_EVENT_ARGUMENTS && value->token == CG_JSON_CLOSE)
    cg_trace_arguments_append (&self->arguments, value->text);
  else
    self->has_data |= value->stop == CG_AT_EVENT_DATA;
}
