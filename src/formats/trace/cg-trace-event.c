#include "formats/trace/cg-trace-event.h"

/* A tooltip shows no more. */
#define MAX_VALUE_BYTES 300
#define MAX_ARGUMENT_BYTES 2000

void
cg_trace_event_begin (CgTraceEvent *self, guint32 line)
{
  for (gsize i = 0; i < G_N_ELEMENTS (self->texts); i++)
    self->texts[i].length = 0;
  self->line = line;
  self->time = self->duration = self->thread_duration = self->weight = CG_COST_UNKNOWN;
  self->has_data = FALSE;
  self->arguments.length = self->depth = self->argument_stop = 0;
}

void
cg_trace_event_clear (CgTraceEvent *self)
{
  for (gsize i = 0; i < G_N_ELEMENTS (self->texts); i++)
    cg_vector_clear (&self->texts[i]);
  cg_vector_clear (&self->arguments);
}

static inline void
append (CgByteVector *bytes, CgSpan text)
{
  memcpy (cg_vector_extend (bytes, cg_span_length (text)), text.start, cg_span_length (text));
}

static inline void
keep_text (CgTraceEvent *self, guint stop, const CgJsonValue *value)
{
  CgByteVector *copy = &self->texts[stop - CG_AT_EVENT_PHASE];

  copy->length = 0;
  append (copy, cg_json_get_text (value));
}

/* As one line, and cut between two characters. */
static void
show_text (CgTraceEvent *self, CgSpan text)
{
  const gboolean is_long = cg_span_length (text) > MAX_VALUE_BYTES;
  guint8 *out;

  if (is_long)
    for (text.end = text.start + MAX_VALUE_BYTES;
         text.end > text.start && (*text.end & 0xc0) == 0x80;)
      text.end--;
  out = cg_vector_extend (&self->arguments, cg_span_length (text));
  for (const char *p = text.start; p < text.end; p++)
    *out++ = MAX ((guint8) *p, ' ');
  if (is_long)
    append (&self->arguments, cg_span_of ("…"));
}

static void
show_token (CgTraceEvent *self, const CgJsonValue *value)
{
  if (value->token == CG_JSON_KEY && self->depth == 0 && self->arguments.length > 0)
    cg_vector_push (&self->arguments, '\n');
  else if (self->depth > 0 && self->needs_comma && value->token != CG_JSON_CLOSE)
    append (&self->arguments, cg_span_of (", "));
  show_text (self, value->token != CG_JSON_NULL ? value->text : cg_span_of ("null"));
  if (value->token == CG_JSON_KEY)
    append (&self->arguments, cg_span_of (": "));
  if (self->arguments.length >= MAX_ARGUMENT_BYTES)
    append (&self->arguments, cg_span_of ("…"));
}

static void
take_argument (CgTraceEvent *self, const CgJsonValue *value)
{
  if (self->arguments.length < MAX_ARGUMENT_BYTES)
    show_token (self, value);
  if (self->argument_stop != 0)
    keep_text (self, self->argument_stop, value);
  self->argument_stop = 0;
  if (value->token == CG_JSON_KEY && value->stop == CG_AT_EVENT_ARGUMENT && self->depth == 0)
    self->argument_stop = cg_span_is (value->text, "name")     ? CG_AT_EVENT_LABEL
                          : cg_span_is (value->text, "detail") ? CG_AT_EVENT_DETAIL
                                                               : 0;
  self->depth += (guint) (value->token == CG_JSON_OPEN) - (guint) (value->token == CG_JSON_CLOSE);
  self->needs_comma = value->token != CG_JSON_OPEN && value->token != CG_JSON_KEY;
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
  else if (value->stop == CG_AT_EVENT_ARGUMENT || value->stop == CG_AT_EVENT_NESTED)
    take_argument (self, value);
  else if (value->stop == CG_AT_EVENT_DATA && value->token > CG_JSON_KEY)
    {
      take_argument (self,
                     &(CgJsonValue){ CG_AT_EVENT_NESTED, CG_JSON_KEY, cg_span_of ("data"), 0 });
      take_argument (self, value);
    }
  else
    self->has_data |= value->stop == CG_AT_EVENT_DATA;
}
