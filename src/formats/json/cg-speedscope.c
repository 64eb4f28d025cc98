#include "formats/json/cg-speedscope.h"

#include "base/cg-error.h"
#include "base/cg-limits.h"
#include "formats/json/cg-json-stops.h"
#include "formats/stacks/cg-intervals.h"

#include <glib/gi18n.h>
#include <math.h>

/* Ends a stack. An index that cannot be one is kept as CG_NONE. */
#define END_OF_STACK (CG_NONE - 1)

typedef struct
{
  CgId name;
  CgId file;
  guint32 line;
  CgId function;
} Frame;

typedef struct
{
  double time;
  CgId frame;
  gboolean opens;
} Mark;

/* The frames and the unit may come last, so all is kept until the end. */
typedef struct
{
  CgId name;
  CgId unit;
  CgIdVector stacks;
  CG_VECTOR (double) weights;
  CG_VECTOR (Mark) marks;
} Profile;

struct _CgSpeedscope
{
  CgStacks *stacks;
  CG_VECTOR (Frame) frames;
  CG_VECTOR (Profile) profiles;
  gboolean has_executing_lines; /* elsewhere a frame's line is where its function starts */
  Frame frame;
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
  { CG_AT_TOP, "profiles", CG_AT_PROFILES },
  { CG_AT_PROFILES, NULL, CG_AT_PROFILE },
  { CG_AT_PROFILE, "name", CG_AT_PROFILE_NAME },
  { CG_AT_PROFILE, "unit", CG_AT_PROFILE_UNIT },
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
cg_speedscope_new (CgStacks *stacks)
{
  CgSpeedscope *self = g_new0 (CgSpeedscope, 1);

  self->stacks = stacks;
  return self;
}

void
cg_speedscope_free (CgSpeedscope *self)
{
  for (gsize i = 0; i < self->profiles.length; i++)
    {
      cg_vector_clear (&self->profiles.items[i].stacks);
      cg_vector_clear (&self->profiles.items[i].weights);
      cg_vector_clear (&self->profiles.items[i].marks);
    }
  cg_vector_clear (&self->profiles);
  cg_vector_clear (&self->frames);
  g_free (self);
}

static CgId
to_index (CgJsonToken token, CgSpan text)
{
  const CgCost index = token == CG_JSON_NUMBER ? cg_json_scan_integer (text, 0) : -1;

  return index >= 0 && index < G_MAXINT32 ? (CgId) index : CG_NONE;
}

static void
take_in_profile (CgSpeedscope *self, Profile *profile, guint stop, CgJsonToken token, CgSpan text)
{
  if (stop == CG_AT_STACK_FRAME)
    cg_vector_push (&profile->stacks, to_index (token, text));
  else if (stop == CG_AT_STACK && token == CG_JSON_CLOSE)
    cg_vector_push (&profile->stacks, END_OF_STACK);
  else if (stop == CG_AT_WEIGHT && token == CG_JSON_NUMBER)
    cg_vector_push (&profile->weights, cg_json_scan_double (text));
  else if (stop == CG_AT_MARK && token == CG_JSON_OPEN)
    self->mark = (Mark){ .frame = CG_NONE };
  else if (stop == CG_AT_MARK && token == CG_JSON_CLOSE)
    cg_vector_push (&profile->marks, self->mark);
  else if (stop == CG_AT_MARK_TYPE)
    self->mark.opens = cg_span_is (text, "O");
  else if (stop == CG_AT_MARK_TIME && token == CG_JSON_NUMBER)
    self->mark.time = cg_json_scan_double (text);
  else if (stop == CG_AT_MARK_FRAME)
    self->mark.frame = to_index (token, text);
  else if (stop == CG_AT_PROFILE_NAME)
    profile->name = cg_stacks_intern (self->stacks, text);
  else if (stop == CG_AT_PROFILE_UNIT)
    profile->unit = cg_stacks_intern (self->stacks, text);
}

static void
take (gpointer data, guint stop, CgJsonToken token, CgSpan text)
{
  CgSpeedscope *self = data;

  if (stop > CG_AT_PROFILE)
    take_in_profile (self, &cg_vector_last (&self->profiles), stop, token, text);
  else if (stop == CG_AT_PROFILE && token == CG_JSON_OPEN
           && self->profiles.length <= cg_limit_get (CG_LIMIT_PARTS))
    cg_vector_push (&self->profiles, (Profile){ 0 });
  else if (stop == CG_AT_FRAME && token == CG_JSON_OPEN)
    self->frame = (Frame){ .function = CG_NONE };
  else if (stop == CG_AT_FRAME && token == CG_JSON_CLOSE)
    cg_vector_push (&self->frames, self->frame);
  else if (stop == CG_AT_FRAME_NAME)
    self->frame.name = cg_stacks_intern (self->stacks, text);
  else if (stop == CG_AT_FRAME_FILE)
    self->frame.file = cg_stacks_intern (self->stacks, text);
  else if (stop == CG_AT_FRAME_LINE && to_index (token, text) != CG_NONE)
    self->frame.line = to_index (token, text);
  else if (stop == CG_AT_SPEEDSCOPE_EXPORTER)
    self->has_executing_lines =
        cg_span_starts_with (text, "py-spy") || cg_span_starts_with (text, "rbspy");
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
  double nanoseconds; /* for each unit; 0 if it is no time */
} Measure;

static CgCost
to_cost (CgSpeedscope *self, const Measure *measure, double amount)
{
  double whole;
  const double fraction = modf (amount, &whole);

  return measure->nanoseconds > 0
             ? cg_cost_scale (1, amount * measure->nanoseconds)
             : cg_stacks_convert (self->stacks, measure->event, cg_cost_scale (1, whole), fraction);
}

/* These two return how many records they left out. */
static gsize
add_samples (CgSpeedscope *self, const Profile *profile, const Measure *measure)
{
  CgStackTop top = CG_EMPTY_STACK;
  gboolean is_valid = TRUE;
  gsize n_samples = 0, n_invalid = 0;

  for (gsize i = 0; i < profile->stacks.length; i++)
    if (profile->stacks.items[i] < self->frames.length)
      {
        const Frame *frame = &self->frames.items[profile->stacks.items[i]];

        cg_stacks_push (self->stacks, &top, CG_CONTEXT_FRAME, frame->function, frame->file,
                        self->has_executing_lines ? frame->line : 0);
      }
    else if (profile->stacks.items[i] != END_OF_STACK)
      is_valid = FALSE;
    else
      {
        const gboolean has_weight = n_samples < profile->weights.length;

        /* A sample without frames is time in which nothing ran. */
        if (is_valid && top.context != CG_NONE)
          cg_stacks_add (
              self->stacks, measure->track, cg_stacks_find_leaf (self->stacks, &top),
              has_weight ? measure->event : CG_NONE,
              has_weight ? to_cost (self, measure, profile->weights.items[n_samples]) : 0, 1);
        n_invalid += !is_valid;
        n_samples++;
        top = CG_EMPTY_STACK;
        is_valid = TRUE;
      }
  if (n_samples > profile->weights.length)
    cg_builder_warn (cg_stacks_get_builder (self->stacks), 0,
                     _ ("The last samples have no weights"));
  return n_invalid;
}

static gsize
add_marks (CgSpeedscope *self, const Profile *profile, const Measure *measure)
{
  CgIntervals timeline = { 0 };
  CgCost end_of_time = -CG_COST_MAX;
  gsize n_invalid = 0;

  /* A fraction changes the scale, which has to be settled first. */
  for (gsize i = 0; measure->nanoseconds == 0 && i < profile->marks.length; i++)
    to_cost (self, measure, profile->marks.items[i].time);
  for (gsize i = 0; i < profile->marks.length; i++)
    {
      const Mark *mark = &profile->marks.items[i];
      const CgCost time = to_cost (self, measure, mark->time - profile->marks.items[0].time);

      end_of_time = MAX (end_of_time, time);
      if (mark->frame < self->frames.length)
        cg_vector_push (
            &timeline.marks,
            ((CgInterval){ time, time,
                           mark->opens ? self->frames.items[mark->frame].function : CG_NONE,
                           CG_EMPTY_STRING }));
      else
        n_invalid++;
    }
  cg_intervals_flush (&timeline, self->stacks, measure->track, measure->event, end_of_time);
  return n_invalid;
}

static gsize
add_profile (CgSpeedscope *self, const Profile *profile, const CgSymbols *symbols)
{
  g_autofree char *key = g_strdup_printf ("%td", profile - self->profiles.items);
  double scale;
  const CgUnit unit =
      cg_unit_parse (cg_span_of (cg_symbols_get_string (symbols, profile->unit)), &scale);
  const gboolean is_time = unit == CG_UNIT_SECONDS;
  const Measure measure = {
    cg_stacks_find_track (self->stacks, cg_span_of (key)),
    profile->weights.length + profile->marks.length > 0
        ? cg_stacks_find_event (self->stacks,
                                cg_span_of (is_time                 ? "time"
                                            : unit == CG_UNIT_BYTES ? "bytes"
                                                                    : "count"),
                                unit, is_time ? 1e-9 : 1)
        : CG_NONE,
    is_time ? round (scale * 1e9) : 0,
  };

  /* Samplers write events too, so an opening is not known to be a call. */
  *cg_stacks_get_track (self->stacks, measure.track) = (CgTrack){
    .label = profile->name != CG_EMPTY_STRING
                 ? g_strdup (cg_symbols_get_string (symbols, profile->name))
                 : NULL,
    .counting = profile->marks.length > 0 ? CG_COUNT_NOTHING : CG_COUNT_SAMPLES,
  };
  return profile->marks.length > 0 ? add_marks (self, profile, &measure)
                                   : add_samples (self, profile, &measure);
}

gboolean
cg_speedscope_finish (CgSpeedscope *self, GError **error)
{
  CgBuilder *builder = cg_stacks_get_builder (self->stacks);
  CgSymbols *symbols = cg_builder_get_symbols (builder);
  gsize n_invalid = 0;

  if (self->frames.length == 0)
    {
      g_set_error_literal (
          error, CG_ERROR, CG_ERROR_DAMAGED,
          _ ("The speedscope profile lacks its table of frames. It may be cut short."));
      return FALSE;
    }
  for (gsize i = 0; i < self->frames.length; i++)
    self->frames.items[i].function = cg_symbols_add_function (
        symbols, self->frames.items[i].name, self->frames.items[i].file, CG_EMPTY_STRING);
  for (gsize i = 0; i < self->profiles.length; i++)
    {
      n_invalid += add_profile (self, &self->profiles.items[i], symbols);
      if (!cg_stacks_check_limits (self->stacks, error))
        return FALSE;
    }
  if (n_invalid > 0)
    cg_builder_warn (builder, 0,
                     ngettext ("%zu record with an unknown frame is left out",
                               "%zu records with unknown frames are left out", n_invalid),
                     n_invalid);
  return TRUE;
}
