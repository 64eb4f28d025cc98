#include "formats/speedscope/cg-speedscope.h"

#include "base/cg-error.h"
#include "base/cg-limits.h"
#include "formats/cg-units.h"
#include "formats/json/cg-json-stops.h"
#include "formats/stacks/cg-clock.h"
#include "formats/stacks/cg-intervals.h"
#include "formats/stacks/cg-namesakes.h"

#include <glib/gi18n.h>

/* Ends a stack, and is followed by its line. An index that cannot be one is kept as CG_NONE. */
#define END_OF_STACK (CG_NONE - 1)
#define NO_NUMBER ((CgDecimal){ CG_COST_UNKNOWN, 0 })

typedef struct
{
  CgDefinition definition;
  CgId function;
} Frame;

typedef struct
{
  CgDecimal time;
  CgId frame;
  guint32 line : 30;
  guint32 opens : 1;
  guint32 closes : 1;
} Mark;

/* The frames and the unit may come last, so all is kept until the end. */
typedef struct
{
  CgId name;
  CgId unit;
  guint32 line;
  CgDecimal start;
  CgIdVector stacks;
  CG_VECTOR (CgDecimal) weights;
  CG_VECTOR (Mark) marks;
} Profile;

struct _CgSpeedscope
{
  CgStacks *stacks;
  CgSymbols *symbols;
  CgRepairs *repairs;
  CG_VECTOR (Frame) frames;
  CG_VECTOR (Profile) profiles;
  gboolean has_executing_lines; /* elsewhere a frame's line is where its function starts */
  CgDefinition definition;
  Mark mark;
};

static const CgJsonRoute routes[] = {
  { CG_AT_TOP, "exporter", CG_AT_SPEEDSCOPE_EXPORTER },
  { CG_AT_TOP, "shared", CG_AT_SHARED },
  { CG_AT_SHARED, "frames", CG_AT_FRAMES },
  { CG_AT_FRAMES, NULL, CG_AT_FRAME },
  { CG_AT_FRAME, "name", CG_AT_FRAME_NAME },
  { CG_AT_FRAME, "file", CG_AT_FRAME_FILE },
  { CG_AT_FRAME, "line", CG_AT_FRAME_LINE },
  { CG_AT_FRAME, "col", CG_AT_FRAME_COLUMN },
  { CG_AT_TOP, "profiles", CG_AT_PROFILES },
  { CG_AT_PROFILES, NULL, CG_AT_PROFILE },
  { CG_AT_PROFILE, "name", CG_AT_PROFILE_NAME },
  { CG_AT_PROFILE, "unit", CG_AT_PROFILE_UNIT },
  { CG_AT_PROFILE, "startValue", CG_AT_PROFILE_START },
  { CG_AT_PROFILE, "samples", CG_AT_STACKS },
  { CG_AT_STACKS, NULL, CG_AT_STACK },
  { CG_AT_STACK, NULL, CG_AT_STACK_FRAME },
  { CG_AT_PROFILE, "weights", CG_AT_WEIGHTS },
  { CG_AT_WEIGHTS, NULL, CG_AT_WEIGHT },
  { CG_AT_PROFILE, "events", CG_AT_MARKS },
  { CG_AT_MARKS, NULL, CG_AT_MARK },
  { CG_AT_MARK, "type", CG_AT_MARK_TYPE },
  { CG_AT_MARK, "at", CG_AT_MARK_TIME },
  { CG_AT_MARK, "frame", CG_AT_MARK_FRAME },
  { 0 },
};

CgSpeedscope *
cg_speedscope_new (CgStacks *stacks, CgRepairs *repairs)
{
  CgSpeedscope *self = g_new0 (CgSpeedscope, 1);

  self->stacks = stacks;
  self->symbols = cg_builder_get_symbols (cg_stacks_get_builder (stacks));
  self->repairs = repairs;
  return self;
}

static void
clear_profile (Profile *profile)
{
  cg_vector_clear (&profile->stacks);
  cg_vector_clear (&profile->weights);
  cg_vector_clear (&profile->marks);
}

void
cg_speedscope_free (CgSpeedscope *self)
{
  for (gsize i = 0; i < self->profiles.length; i++)
    clear_profile (&self->profiles.items[i]);
  cg_vector_clear (&self->profiles);
  cg_vector_clear (&self->frames);
  g_free (self);
}

static inline CgId
to_index (const CgJsonValue *value)
{
  const CgCost index = cg_json_get_multiple (value, 1);

  return index >= 0 && index < G_MAXINT32 ? (CgId) index : CG_NONE;
}

static CgDecimal
to_decimal (const CgJsonValue *value)
{
  CgDecimal number;

  return cg_decimal_parse (value->text, &number) ? number : NO_NUMBER;
}

static void
take_in_mark (Mark *mark, const CgJsonValue *value)
{
  if (value->stop == CG_AT_MARK_TYPE)
    {
      mark->opens = cg_span_is (value->text, "O") != FALSE;
      mark->closes = cg_span_is (value->text, "C") != FALSE;
    }
  else if (value->stop == CG_AT_MARK_TIME)
    mark->time = to_decimal (value);
  else
    mark->frame = to_index (value);
}

static void
take_in_profile (CgSpeedscope *self, Profile *profile, const CgJsonValue *value)
{
  const guint stop = value->stop;

  if (stop == CG_AT_STACK_FRAME)
    cg_vector_push (&profile->stacks, to_index (value));
  else if (stop == CG_AT_STACK && value->token != CG_JSON_OPEN)
    {
      cg_vector_push (&profile->stacks, END_OF_STACK);
      cg_vector_push (&profile->stacks, value->line);
    }
  else if (stop == CG_AT_WEIGHT && value->token != CG_JSON_OPEN)
    cg_vector_push (&profile->weights, to_decimal (value));
  else if (stop == CG_AT_MARK && value->token == CG_JSON_OPEN)
    self->mark = (Mark){ NO_NUMBER, CG_NONE, .line = value->line & 0x3fffffff };
  else if (stop == CG_AT_MARK && value->token == CG_JSON_CLOSE)
    cg_vector_push (&profile->marks, self->mark);
  else if (stop > CG_AT_MARK)
    take_in_mark (&self->mark, value);
  else if (stop == CG_AT_PROFILE_NAME)
    profile->name = cg_stacks_intern (self->stacks, cg_json_get_text (value));
  else if (stop == CG_AT_PROFILE_UNIT)
    profile->unit = cg_stacks_intern (self->stacks, cg_json_get_text (value));
  else if (stop == CG_AT_PROFILE_START)
    cg_decimal_parse (value->text, &profile->start);
}

static void
take (gpointer data, const CgJsonValue *value)
{
  CgSpeedscope *self = data;
  const guint stop = value->stop;

  if (stop > CG_AT_PROFILE)
    take_in_profile (self, &cg_vector_last (&self->profiles), value);
  else if (stop == CG_AT_PROFILE && value->token == CG_JSON_OPEN
           && self->profiles.length <= cg_limit_get (CG_LIMIT_PARTS))
    cg_vector_push (&self->profiles, (Profile){ .line = value->line });
  else if (stop == CG_AT_FRAME && value->token != CG_JSON_OPEN)
    {
      cg_vector_push (&self->frames, ((Frame){ self->definition, CG_NONE }));
      self->definition = (CgDefinition){ 0 };
    }
  else if (stop == CG_AT_FRAME_NAME)
    self->definition.name = cg_stacks_intern (self->stacks, cg_json_get_text (value));
  else if (stop == CG_AT_FRAME_FILE)
    self->definition.file = cg_stacks_intern (self->stacks, cg_json_get_text (value));
  else if (stop == CG_AT_FRAME_LINE && to_index (value) != CG_NONE)
    self->definition.line = to_index (value);
  else if (stop == CG_AT_FRAME_COLUMN && to_index (value) != CG_NONE)
    self->definition.column = to_index (value);
  else if (stop == CG_AT_SPEEDSCOPE_EXPORTER)
    self->has_executing_lines = cg_span_starts_with (value->text, "py-spy")
                                || cg_span_starts_with (value->text, "rbspy")
                                || cg_span_starts_with (value->text, "Austin");
}

CgJsonListener
cg_speedscope_listen (CgSpeedscope *self)
{
  return (CgJsonListener){ routes, take, self };
}

gboolean
cg_speedscope_was_found (const CgSpeedscope *self)
{
  for (gsize i = 0; i < self->profiles.length; i++)
    if (self->profiles.items[i].stacks.length > 0 || self->profiles.items[i].marks.length > 0)
      return TRUE;
  return self->frames.length > 0;
}

/* How a profile's numbers become costs. */
typedef struct
{
  CgId track;
  CgId event;
  CgClock clock; /* without a unit if they are no times */
  CgCost factor; /* for units such as minutes and kilobytes */
} Measure;

static CgCost
to_cost (CgSpeedscope *self, const Measure *measure, CgDecimal amount)
{
  return cg_cost_multiply (measure->clock.nanoseconds > 0
                               ? cg_decimal_multiply (amount, measure->clock.nanoseconds)
                               : cg_stacks_convert (self->stacks, measure->event, amount.whole,
                                                    (double) amount.billionths / CG_BILLION),
                           measure->factor);
}

static CgCost
to_position (CgSpeedscope *self, Measure *measure, CgDecimal amount)
{
  return cg_time_clamp (measure->clock.nanoseconds > 0 && measure->factor == 1
                            ? cg_clock_read (&measure->clock, amount)
                            : to_cost (self, measure, amount));
}

/* Each sample starts where the one before it ended. */
static void
add_samples (CgSpeedscope *self, const Profile *profile, Measure *measure)
{
  const gboolean is_time = measure->clock.nanoseconds > 0;
  CgTime now = is_time ? to_position (self, measure, profile->start) : 0;
  CgStackTop top = CG_EMPTY_STACK;
  gboolean is_valid = TRUE;
  gsize n_samples = 0;

  for (gsize i = 0; i < profile->stacks.length; i++)
    if (profile->stacks.items[i] < self->frames.length)
      {
        const Frame *frame = &self->frames.items[profile->stacks.items[i]];

        cg_stacks_push (self->stacks, &top, CG_CONTEXT_FRAME, frame->function,
                        frame->definition.file,
                        self->has_executing_lines ? frame->definition.line : 0);
      }
    else if (profile->stacks.items[i] != END_OF_STACK)
      is_valid = FALSE;
    else
      {
        const guint32 line = profile->stacks.items[++i];
        const CgDecimal weight =
            n_samples < profile->weights.length ? profile->weights.items[n_samples] : NO_NUMBER;
        const CgId event = weight.whole != CG_COST_UNKNOWN ? measure->event : CG_NONE;
        const CgCost cost = event != CG_NONE ? to_cost (self, measure, weight) : 0;

        if (event == CG_NONE)
          cg_repairs_add_loss (self->repairs, line,
                               _ ("A sample has no weight, and is only counted"));
        /* A sample without frames is time in which nothing ran. */
        if (!is_valid)
          cg_repairs_add_loss (self->repairs, line,
                               _ ("A sample with an unknown frame is left out"));
        else if (top.context != CG_NONE && is_time)
          cg_stacks_add_sample (self->stacks, measure->track,
                                cg_stacks_find_leaf (self->stacks, &top), event, cost, now);
        else if (top.context != CG_NONE)
          cg_stacks_add (self->stacks, measure->track, cg_stacks_find_leaf (self->stacks, &top),
                         event, cost, 1);
        now = cg_cost_add (now, MAX (cost, 0));
        n_samples++;
        top = CG_EMPTY_STACK;
        is_valid = TRUE;
      }
  if (n_samples < profile->weights.length)
    cg_repairs_add_loss (
        self->repairs, profile->line,
        _ ("The profile has more weights than samples, and the last are left out"));
}

static void
add_marks (CgSpeedscope *self, const Profile *profile, Measure *measure, CgIntervalReader *reader)
{
  CgIntervalTarget target = { measure->track, measure->event, measure->clock.nanoseconds > 0,
                              -CG_TIME_MAX };
  CgIntervals intervals = { 0 };

  /* A fraction changes the scale, which has to be settled first. */
  for (gsize i = 0; !target.is_time && i < profile->marks.length; i++)
    to_cost (self, measure, (CgDecimal){ 0, profile->marks.items[i].time.billionths });
  for (gsize i = 0; i < profile->marks.length; i++)
    {
      const Mark *mark = &profile->marks.items[i];
      CgId function;

      if (mark->frame >= self->frames.length || mark->time.whole == CG_COST_UNKNOWN
          || mark->opens == mark->closes)
        {
          cg_repairs_add_loss (self->repairs, mark->line,
                               _ ("An event without a known frame, type or time is left out"));
          continue;
        }
      function = self->frames.items[mark->frame].function;
      cg_vector_push (&intervals.marks, ((CgMark){ to_position (self, measure, mark->time),
                                                   mark->opens ? function : CG_NONE,
                                                   self->symbols->functions.items[function].name,
                                                   function + 1, .line = mark->line }));
      target.end_of_time = MAX (target.end_of_time, cg_vector_last (&intervals.marks).time);
    }
  cg_intervals_flush (&intervals, reader, &target);
}

static void
add_profile (CgSpeedscope *self, const Profile *profile, CgIntervalReader *reader)
{
  g_autofree char *key = g_strdup_printf ("%td", profile - self->profiles.items);
  double scale;
  const CgUnit unit =
      cg_unit_from_name (cg_span_of (cg_symbols_get_string (self->symbols, profile->unit)), &scale);
  const gboolean is_time = unit == CG_UNIT_SECONDS;
  const char *name = is_time ? "time" : unit == CG_UNIT_BYTES ? "bytes" : "count";
  Measure measure = {
    cg_stacks_find_track (self->stacks, cg_span_of (key)),
    profile->weights.length + profile->marks.length > 0
        ? cg_stacks_find_event (self->stacks, cg_span_of (name), unit, is_time ? 1e-9 : 1)
        : CG_NONE,
    { .nanoseconds = is_time ? (gint32) cg_cost_scale (CG_BILLION, MIN (scale, 1)) : 0 },
    cg_cost_scale (1, MAX (scale, 1)),
  };

  /* Samplers write events too, so an opening is not known to be a call. */
  *cg_stacks_get_track (self->stacks, measure.track) = (CgTrack){
    .label = profile->name != CG_EMPTY_STRING
                 ? g_strdup (cg_symbols_get_string (self->symbols, profile->name))
                 : NULL,
    .counting = profile->marks.length > 0 ? CG_COUNT_NOTHING : CG_COUNT_SAMPLES,
  };
  if (profile->marks.length > 0)
    add_marks (self, profile, &measure, reader);
  else
    add_samples (self, profile, &measure);
}

static void
make_functions (CgSpeedscope *self)
{
  g_auto (CgNamesakes) namesakes = { 0 };

  for (gsize i = 0; !self->has_executing_lines && i < self->frames.length; i++)
    cg_namesakes_add (&namesakes, &self->frames.items[i].definition);
  for (gsize i = 0; i < self->frames.length; i++)
    {
      const CgDefinition *definition = &self->frames.items[i].definition;

      self->frames.items[i].function =
          self->has_executing_lines
              ? cg_symbols_add_function (self->symbols, definition->name, definition->file,
                                         CG_EMPTY_STRING)
              : cg_namesakes_make_function (&namesakes, definition, self->symbols);
    }
}

gboolean
cg_speedscope_finish (CgSpeedscope *self, GError **error)
{
  g_autoptr (CgIntervalReader) reader = cg_interval_reader_new (self->stacks, self->repairs);

  if (self->frames.length == 0)
    {
      g_set_error_literal (
          error, CG_ERROR, CG_ERROR_DAMAGED,
          _ ("The speedscope profile lacks its table of frames. It may be cut short."));
      return FALSE;
    }
  make_functions (self);
  for (gsize i = 0; i < self->profiles.length; i++)
    {
      add_profile (self, &self->profiles.items[i], reader);
      clear_profile (&self->profiles.items[i]);
      if (!cg_stacks_check_limits (self->stacks, error))
        return FALSE;
    }
  return TRUE;
}
