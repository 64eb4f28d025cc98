#include "formats/heap/cg-heap-reading.h"

#include "model/cg-demangle.h"
#include "model/cg-heap-sums.h"

void
cg_heap_reading_init (CgHeapReading *self, CgBuilder *builder)
{
  *self = (CgHeapReading){ builder, cg_stacks_new (builder, CG_COUNT_NOTHING),
                           .repairs = { .builder = builder }, .info = cg_execution_info_new () };
}

void
cg_heap_reading_clear (CgHeapReading *self)
{
  cg_repairs_finish (&self->repairs);
  g_clear_pointer (&self->stacks, cg_stacks_free);
  g_clear_pointer (&self->info, cg_execution_info_free);
  cg_vector_clear (&self->events);
}

static void
add_event (CgHeapReading *self, const char *name, CgEventKind kind, CgUnit unit)
{
  const CgId event = cg_builder_add_event (self->builder, name);
  CgEventType *type = cg_profile_get_event (cg_builder_get_profile (self->builder), event);

  cg_event_type_set_kind (type, kind);
  cg_event_type_set_unit (type, unit, 1);
  cg_vector_push (&self->events, event);
}

void
cg_heap_reading_add_event (CgHeapReading *self, CgHeapEvent event)
{
  add_event (self, cg_heap_events[event].name, cg_heap_events[event].kind,
             cg_heap_events[event].unit);
}

void
cg_heap_reading_add_other_event (CgHeapReading *self, const char *name, CgUnit unit)
{
  add_event (self, name, CG_EVENT_SUMMED, unit);
}

void
cg_heap_reading_set_command (CgHeapReading *self, CgSpan command)
{
  if (cg_span_length (command) > 0)
    cg_execution_info_set (self->info, CG_INFO_COMMAND,
                           g_variant_new_take_string (g_utf8_make_valid (
                               command.start, (gssize) cg_span_length (command))));
}

const CgRecords *
cg_heap_reading_begin_part (CgHeapReading *self)
{
  CgPart *part = cg_builder_begin_part (self->builder, self->events.items, self->events.length);

  cg_builder_set_has_call_counts (self->builder, FALSE);
  cg_part_take_info (part, cg_execution_info_copy (self->info));
  return cg_part_get_records (part);
}

gboolean
cg_heap_reading_add_log (CgHeapReading *self, CgHeapLog *log, GError **error)
{
  if (!cg_heap_log_check_limits (log, error))
    return FALSE;
  cg_builder_add_heap_log (self->builder, log, cg_heap_reading_begin_part (self));
  return cg_builder_check_limits (self->builder, error);
}

CgHeapFrame
cg_heap_reading_make_frame (CgHeapReading *self, CgSpan name, CgId file, guint32 line, CgId object,
                            guint64 address)
{
  g_autofree char *text = cg_span_length (name) == 0 || cg_span_is (name, "???")
                              ? g_strdup_printf ("0x%" G_GINT64_MODIFIER "x", address)
                              : g_strndup (name.start, cg_span_length (name));
  g_autofree char *plain = cg_name_is_mangled (text) ? cg_demangle (text) : NULL;

  return (CgHeapFrame){ cg_stacks_add_function (
                            self->stacks, cg_span_of (plain != NULL ? plain : text), file, object),
                        file, file != CG_EMPTY_STRING ? line : 0, address };
}

/* Returns the bracket that the last character closes, or NULL. Paths may hold brackets, too. */
static const char *
find_last_bracket (CgSpan text)
{
  gsize depth = 0;

  for (const char *p = text.end; cg_span_ends_with (text, ")") && p-- > text.start;)
    if (*p == ')')
      depth++;
    else if (*p == '(' && --depth == 0)
      return p;
  return NULL;
}

/* Cuts ":23" off the end of @place. */
static gboolean
cut_number (CgSpan *place, guint32 *number)
{
  const char *digits = place->end;
  guint64 value = 0;

  while (digits > place->start && cg_is_digit (digits[-1]))
    digits--;
  if (digits == place->end || digits == place->start || digits[-1] != ':')
    return FALSE;
  /* The closing bracket ends the number. */
  *number = cg_scan_number (digits, &value) != NULL && value <= G_MAXINT32 ? (guint32) value : 0;
  place->end = digits - 1;
  return TRUE;
}

static guint64
cut_address (CgSpan *label)
{
  const char *colon = memchr (label->start, ':', cg_span_length (*label));
  guint64 address = 0;

  if (colon == NULL || !cg_span_starts_with (*label, "0x")
      || cg_scan_number (label->start, &address) != colon)
    return 0;
  label->start = colon + 1;
  label->start += cg_span_starts_with (*label, " ");
  return address;
}

CgHeapFrame
cg_heap_reading_parse_frame (CgHeapReading *self, CgSpan label)
{
  const guint64 address = cut_address (&label);
  const char *bracket = find_last_bracket (label);
  CgId file = CG_EMPTY_STRING, object = CG_EMPTY_STRING;
  guint32 line = 0;

  if (bracket != NULL && bracket > label.start && bracket[-1] == ' ')
    {
      CgSpan place = { bracket + 1, label.end - 1 };

      if (cg_span_starts_with (place, "in "))
        {
          object = cg_stacks_intern (self->stacks, (CgSpan){ place.start + 3, place.end });
          label.end = bracket - 1;
        }
      else if (cut_number (&place, &line))
        {
          /* Rust's dhat crate gives a column after the line. */
          cut_number (&place, &line);
          file = cg_span_is (place, "???") ? file : cg_stacks_intern (self->stacks, place);
          label.end = bracket - 1;
        }
    }
  return cg_heap_reading_make_frame (self, label, file, line, object, address);
}

gboolean
cg_heap_reading_is_allocator (const CgHeapReading *self, const CgHeapFrame *frame)
{
  static const char *const names[] = { "malloc",         "calloc",        "realloc", "memalign",
                                       "posix_memalign", "aligned_alloc", "valloc",  NULL };
  const char *name = cg_symbols_get_name (cg_builder_get_symbols (self->builder), frame->function);

  return g_strv_contains (names, name) || g_str_has_prefix (name, "operator new");
}

/* The frames at one address are a function and what is inlined into it. Recursion through one call
 * repeats the address too, but then the function's own frame comes round again. */
CgId
cg_heap_reading_add_stack (CgHeapReading *self, const CgHeapFrame *frames, gsize n_frames)
{
  CgStackTop top = CG_EMPTY_STACK;
  const CgHeapFrame *real = NULL;

  for (gsize i = n_frames; i-- > 0;)
    {
      const CgHeapFrame *frame = &frames[i];
      const gboolean is_inlined =
          real != NULL && frame->address != 0 && frame->address == real->address
          && (frame->function != real->function || frame->line != real->line);

      real = is_inlined ? real : frame;
      cg_stacks_push (self->stacks, &top, is_inlined ? CG_CONTEXT_INLINED : CG_CONTEXT_FRAME,
                      frame->function, frame->file, frame->line);
    }
  return cg_stacks_find_leaf (self->stacks, &top);
}
