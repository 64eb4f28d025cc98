#include "formats/pprof/cg-pprof.h"

#include "base/cg-error.h"
#include "base/cg-id-map.h"
#include "base/cg-limits.h"
#include "base/cg-text.h"
#include "formats/cg-units.h"
#include "formats/io/cg-protobuf.h"
#include "formats/stacks/cg-stacks.h"

#include <glib/gi18n.h>

#define BASE_LABEL "pprof::base"
#define MAX_BYTES ((gsize) 2 << 30)

/* The fields of each message */
enum
{
  SAMPLE_TYPE = 1,
  SAMPLE,
  MAPPING,
  LOCATION,
  FUNCTION,
  STRING,
  DROP_FRAMES,
  KEEP_FRAMES,
  TIME,
  DURATION,
  PERIOD_TYPE,
  PERIOD,
  COMMENT,
  DEFAULT_TYPE,
  N_FIELDS
};
enum
{
  TYPE_NAME = 1,
  TYPE_UNIT
};
enum
{
  SAMPLE_LOCATION = 1,
  SAMPLE_VALUE,
  SAMPLE_LABEL
};
enum
{
  LABEL_KEY = 1,
  LABEL_TEXT,
  LABEL_NUMBER
};
enum
{
  ID = 1,
  MAPPING_START,
  MAPPING_OFFSET = 4,
  MAPPING_FILE
};
enum
{
  LOCATION_MAPPING = 2,
  LOCATION_ADDRESS,
  LOCATION_LINE
};
enum
{
  LINE_FUNCTION = 1,
  LINE_NUMBER
};
enum
{
  FUNCTION_NAME = 2,
  FUNCTION_SYSTEM_NAME,
  FUNCTION_FILE
};

/* The numbers in a message, by field. */
typedef struct
{
  guint64 at[N_FIELDS];
} Numbers;

typedef struct
{
  CgIdMap ids;
  CG_VECTOR (CgVarintReader) messages;
} Table;

typedef struct
{
  CgId function;
  CgId file;
  guint32 line;
  gboolean is_dropped; /* with all that it calls */
} Frame;

/* A stack of locations. */
typedef struct
{
  CgStackTop top;
  gboolean has_kept_frame; /* frames are only dropped inside a location that has none to drop */
  gboolean is_cut;
} Path;

typedef struct
{
  CgStacks *stacks;
  CgVarintReader profile;
  Numbers numbers;
  CG_VECTOR (CgSpan) strings;
  Table tables[FUNCTION + 1]; /* for MAPPING, LOCATION and FUNCTION */
  GRegex *drop;
  GRegex *keep;
  CgIdVector events;

  CG_VECTOR (Frame) frames; /* innermost first, for one location after another */
  CgIdVector first_frames;
  CgIdMap path_ids; /* by the outer path and the location */
  CG_VECTOR (Path) paths;

  CgOffsetVector locations; /* these two of the sample at hand */
  CgOffsetVector values;
  gboolean has_base; /* it is the difference that "pprof -diff_base" writes */
  guint64 n_bad_references;
  GString *label_text; /* of the sample at hand */
} Reader;

static gboolean
has_wire_type (const CgField *field)
{
  if (field->number <= STRING || field->number == PERIOD_TYPE)
    return field->type == CG_WIRE_BYTES;
  return field->type == CG_WIRE_VARINT || field->number == COMMENT || field->number > N_FIELDS;
}

gboolean
cg_pprof_recognise (const char *head, gsize length)
{
  CgVarintReader profile = cg_protobuf_open (head, length);
  gboolean has_strings = FALSE;
  guint n_messages = 0;
  CgField field, inner;

  while (cg_protobuf_next (&profile, &field))
    {
      if (!has_wire_type (&field)
          || (field.number == STRING && !has_strings && field.content.next < field.content.end))
        return FALSE;
      has_strings |= field.number == STRING;
      n_messages += field.number < STRING;
      while (field.number < STRING && cg_protobuf_next (&field.content, &inner))
        continue;
      if (field.content.failed)
        return FALSE;
    }
  return profile.next == profile.end && (has_strings || n_messages > 1);
}

static Numbers
read_numbers (CgVarintReader message)
{
  Numbers numbers = { { 0 } };
  CgField field;

  while (cg_protobuf_next (&message, &field))
    if (field.number < N_FIELDS && field.type == CG_WIRE_VARINT)
      numbers.at[field.number] = field.value;
  return numbers;
}

/* A repeated number comes alone or packed. */
static void
append_numbers (CgOffsetVector *numbers, CgField *field)
{
  if (field->type == CG_WIRE_VARINT)
    cg_vector_push (numbers, field->value);
  while (field->content.next < field->content.end && !field->content.failed)
    cg_vector_push (numbers, cg_varint_get (&field->content));
}

static CgSpan
get_string (Reader *self, guint64 index)
{
  self->n_bad_references += index >= self->strings.length;
  return index < self->strings.length ? self->strings.items[index] : cg_span_of ("");
}

static char *
dup_string (Reader *self, guint64 index)
{
  const CgSpan text = get_string (self, index);

  return g_utf8_make_valid (text.start, text.end - text.start);
}

/* All are 0 for the id 0, and for one that the table lacks. */
static Numbers
look_up (Reader *self, int kind, guint64 id)
{
  const CgId row = cg_id_map_find (&self->tables[kind].ids, id);

  self->n_bad_references += row == CG_NONE && id != 0;
  return row != CG_NONE ? read_numbers (self->tables[kind].messages.items[row])
                        : (Numbers){ { 0 } };
}

/* Returns whether the profile is whole. */
static gboolean
index_profile (Reader *self)
{
  CgVarintReader profile = self->profile;
  CgField field;

  self->numbers = read_numbers (profile);
  while (cg_protobuf_next (&profile, &field))
    if (field.number == STRING && field.type == CG_WIRE_BYTES)
      cg_vector_push (&self->strings, ((CgSpan){ (const char *) field.content.next,
                                                 (const char *) field.content.end }));
    else if (field.number >= MAPPING && field.number <= FUNCTION
             && cg_id_map_add (&self->tables[field.number].ids,
                               read_numbers (field.content).at[ID]))
      cg_vector_push (&self->tables[field.number].messages, field.content);
  return !profile.failed;
}

static CgId
add_event (Reader *self, const Numbers *type, gboolean has_namesake)
{
  g_autofree char *name = dup_string (self, type->at[TYPE_NAME]);
  g_autofree char *unit_name = dup_string (self, type->at[TYPE_UNIT]);
  g_autofree char *long_name = g_strdup_printf ("%s_%s", name, unit_name);
  double scale;
  const CgUnit unit = cg_unit_from_name (cg_span_of (unit_name), &scale);

  return cg_stacks_find_event (self->stacks, cg_span_of (has_namesake ? long_name : name), unit,
                               scale);
}

/* The default one, else the last, comes first. */
static void
add_events (Reader *self)
{
  g_autoptr (GArray) types = g_array_new (FALSE, FALSE, sizeof (Numbers));
  const CgSpan wanted = get_string (self, self->numbers.at[DEFAULT_TYPE]);
  CgVarintReader profile = self->profile;
  CgField field;
  guint first;

  while (cg_protobuf_next (&profile, &field) && types->len <= cg_limit_get (CG_LIMIT_EVENTS))
    if (field.number == SAMPLE_TYPE)
      g_array_append_vals (types, (Numbers[]){ read_numbers (field.content) }, 1);
  for (first = 0; first + 1 < types->len; first++)
    if (cg_span_length (wanted) > 0
        && cg_span_equal (get_string (self, g_array_index (types, Numbers, first).at[TYPE_NAME]),
                          wanted))
      break;
  for (guint i = 0; i < types->len; i++)
    cg_vector_push (&self->events, CG_NONE);
  for (guint n_added = 0, n_events = 0; n_added < types->len; n_added++)
    {
      const guint i = n_added == 0 ? first : n_added - (n_added <= first);
      const Numbers *type = &g_array_index (types, Numbers, i);

      /* One name may stand for a count and for bytes. */
      self->events.items[i] = add_event (self, type, FALSE);
      if (self->events.items[i] < n_events)
        self->events.items[i] = add_event (self, type, TRUE);
      if (self->events.items[i] < n_events)
        cg_builder_warn (cg_stacks_get_builder (self->stacks), 0,
                         _ ("Sample types with the same name and unit are added up"));
      n_events = MAX (n_events, self->events.items[i] + 1);
    }
}

static void
add_info (Reader *self)
{
  CgExecutionInfo *info = cg_stacks_get_info (self->stacks, CG_NONE);
  const guint64 *numbers = self->numbers.at;
  g_autoptr (GDateTime) date =
      numbers[TIME] > 0 ? g_date_time_new_from_unix_utc ((gint64) (numbers[TIME] / 1000000000))
                        : NULL;
  CgVarintReader profile = self->profile;
  CgField field;

  if (date != NULL)
    cg_execution_info_set (info, CG_INFO_DATE,
                           g_variant_new_take_string (g_date_time_format_iso8601 (date)));
  if (numbers[DURATION] > 0)
    cg_execution_info_set (info, CG_INFO_WALL_SECONDS,
                           g_variant_new_double ((double) numbers[DURATION] * 1e-9));
  while (cg_protobuf_next (&profile, &field))
    if (field.number == COMMENT)
      append_numbers (&self->values, &field);
  for (gsize i = 0; i < MIN (self->values.length, 20); i++)
    {
      g_autofree char *comment = dup_string (self, self->values.items[i]);
      g_autofree char *start = cg_text_truncate (comment, 1000);

      cg_execution_info_add_detail (info, "comment", start);
    }
}

static GRegex *
compile_pattern (Reader *self, int field)
{
  g_autofree char *text = dup_string (self, self->numbers.at[field]);
  g_autofree char *pattern = g_strdup_printf ("(*LIMIT_MATCH=10000)^(%s)$", text);
  GRegex *regex =
      *text != '\0' ? g_regex_new (pattern, G_REGEX_RAW | G_REGEX_DOLLAR_ENDONLY, 0, NULL) : NULL;

  if (*text != '\0' && regex == NULL)
    cg_builder_warn (
        cg_stacks_get_builder (self->stacks), 0,
        _ ("The pattern “%.200s”, for the frames to drop or to keep, cannot be read and "
           "is ignored"),
        text);
  return regex;
}

/* pprof matches a name without a leading dot and without its parameters. */
static CgSpan
simplify (CgSpan name)
{
  static const char *const words[] = { "(anonymous namespace)", "operator()" };

  name.start += cg_span_starts_with (name, ".");
  for (const char *p = name.start; p < name.end;)
    {
      const CgSpan rest = { p, name.end };

      if (cg_span_starts_with (rest, words[0]) || cg_span_starts_with (rest, words[1]))
        p += strlen (words[*p == 'o']);
      else if (*p++ == '(')
        name.end = p - 1;
    }
  return name;
}

static gboolean
matches (const GRegex *regex, CgSpan name)
{
  return regex != NULL
         && g_regex_match_full (regex, name.start, name.end - name.start, 0, 0, NULL, NULL);
}

static void
add_line (Reader *self, Numbers line, CgId object)
{
  const Numbers function = look_up (self, FUNCTION, line.at[LINE_FUNCTION]);
  const CgSpan name = get_string (
      self, function.at[function.at[FUNCTION_NAME] != 0 ? FUNCTION_NAME : FUNCTION_SYSTEM_NAME]);
  const CgId file = cg_stacks_intern (self->stacks, get_string (self, function.at[FUNCTION_FILE]));

  cg_vector_push (&self->frames,
                  ((Frame){ cg_stacks_add_function (self->stacks, name, file, object), file,
                            line.at[LINE_NUMBER] <= G_MAXINT32 ? (guint32) line.at[LINE_NUMBER] : 0,
                            self->drop != NULL && function.at[FUNCTION_NAME] != 0
                                && matches (self->drop, simplify (name))
                                && !matches (self->keep, simplify (name)) }));
}

static void
add_location (Reader *self, CgVarintReader message)
{
  const Numbers location = read_numbers (message);
  const Numbers mapping = look_up (self, MAPPING, location.at[LOCATION_MAPPING]);
  const CgId object = cg_stacks_intern (self->stacks, get_string (self, mapping.at[MAPPING_FILE]));
  const gsize first = self->frames.length;
  g_autofree char *name = NULL;
  CgField field;

  cg_vector_push (&self->first_frames, (CgId) first);
  while (cg_protobuf_next (&message, &field))
    if (field.number == LOCATION_LINE)
      add_line (self, read_numbers (field.content), object);
  if (self->frames.length > first)
    return;
  name = g_strdup_printf (
      "%.200s%s0x%" G_GINT64_MODIFIER "x",
      cg_text_get_basename (cg_symbols_get_string (
          cg_builder_get_symbols (cg_stacks_get_builder (self->stacks)), object)),
      object != CG_EMPTY_STRING ? "+" : "",
      location.at[LOCATION_ADDRESS] - mapping.at[MAPPING_START] + mapping.at[MAPPING_OFFSET]);
  cg_vector_push (&self->frames,
                  ((Frame){ .function = cg_stacks_add_function (self->stacks, cg_span_of (name),
                                                                CG_EMPTY_STRING, object) }));
}

/* @outer is CG_NONE for none. */
static CgId
extend_path (Reader *self, CgId outer, CgId location)
{
  const CgId known = cg_id_map_find (&self->path_ids, cg_id_pair (outer, location));
  const CgId end = self->first_frames.items[location + 1];
  gboolean has_dropped_frame = FALSE;
  Path path;

  if (known != CG_NONE)
    return known;
  path = outer != CG_NONE ? self->paths.items[outer] : (Path){ .top = CG_EMPTY_STACK };
  for (CgId i = end; i-- > self->first_frames.items[location];)
    {
      const Frame *frame = &self->frames.items[i];

      path.is_cut |= frame->is_dropped && path.has_kept_frame;
      has_dropped_frame |= frame->is_dropped;
      if (path.is_cut)
        break;
      cg_stacks_push (self->stacks, &path.top, i + 1 < end ? CG_CONTEXT_INLINED : CG_CONTEXT_FRAME,
                      frame->function, frame->file, frame->line);
    }
  path.has_kept_frame |= !has_dropped_frame;
  cg_id_map_add (&self->path_ids, cg_id_pair (outer, location));
  cg_vector_push (&self->paths, path);
  return (CgId) self->paths.length - 1;
}

/* What the labels of a sample say. */
typedef struct
{
  Numbers thread; /* the label that tells it best; all 0 if there is none */
  gboolean is_base;
} Labels;

static gboolean
is_any_of (CgSpan key, const char *first, const char *second, const char *third)
{
  return cg_span_is (key, first) || cg_span_is (key, second) || cg_span_is (key, third);
}

/* Go gives each allocation its size as a label, which the values say already. */
static void
keep_label (Reader *self, CgSpan key, const Numbers *label)
{
  const CgSpan value = get_string (self, label->at[LABEL_TEXT]);
  GString *text = self->label_text;
  gsize start;

  if (key.start == key.end || (label->at[LABEL_TEXT] == 0 && cg_span_is (key, "bytes")))
    return;
  start = (text->len > 0 ? g_string_append_c (text, '\n') : text)->len;
  g_string_append_c (g_string_append_len (text, key.start, key.end - key.start), '=');
  if (label->at[LABEL_TEXT] != 0)
    g_string_append_len (text, value.start, value.end - value.start);
  else
    g_string_append_printf (text, "%" G_GINT64_FORMAT, (gint64) label->at[LABEL_NUMBER]);
  g_strdelimit (text->str + start, "\n", ' ');
}

/* A thread's name is better than its number. */
static void
read_label (Reader *self, Numbers label, Labels *labels)
{
  const CgSpan key = get_string (self, label.at[LABEL_KEY]);

  labels->is_base |= cg_span_is (key, BASE_LABEL);
  if (is_any_of (key, "thread", "thread name", "thread_name")
      || (labels->thread.at[LABEL_KEY] == 0 && is_any_of (key, "thread id", "thread_id", "tid")))
    labels->thread = label;
  else if (!cg_span_is (key, BASE_LABEL) && !is_any_of (key, "thread id", "thread_id", "tid"))
    keep_label (self, key, &label);
}

static char *
dup_thread_name (Reader *self, const Numbers *label)
{
  g_autofree char *number = NULL;

  if (label->at[LABEL_KEY] == 0)
    return NULL;
  if (label->at[LABEL_TEXT] != 0)
    return dup_string (self, label->at[LABEL_TEXT]);
  number = g_strdup_printf ("%" G_GUINT64_FORMAT, label->at[LABEL_NUMBER]);
  return g_strdup_printf (_ ("Thread %s"), number);
}

static CgId
find_track (Reader *self, const Labels *labels)
{
  const char *side = labels->is_base ? _ ("Before") : _ ("After");
  g_autofree char *thread = dup_thread_name (self, &labels->thread);
  g_autofree char *name = !self->has_base  ? g_steal_pointer (&thread)
                          : thread != NULL ? g_strdup_printf ("%s: %s", side, thread)
                                           : g_strdup (side);
  const CgId id = cg_stacks_find_track (self->stacks, cg_span_of (name != NULL ? name : "\n"));
  CgTrack *track = cg_stacks_get_track (self->stacks, id);

  if (track->label == NULL)
    track->label = g_steal_pointer (&name);
  track->counts_twice = labels->is_base;
  return id;
}

static Labels
read_sample (Reader *self, CgVarintReader *sample)
{
  Labels labels = { .is_base = FALSE };
  CgField field;

  self->locations.length = self->values.length = 0;
  g_string_truncate (self->label_text, 0);
  while (cg_protobuf_next (sample, &field))
    if (field.number == SAMPLE_LABEL)
      read_label (self, read_numbers (field.content), &labels);
    else if (field.number <= SAMPLE_VALUE)
      append_numbers (field.number == SAMPLE_VALUE ? &self->values : &self->locations, &field);
  return labels;
}

/* Makes the first tracks: that of samples without a thread, or those of the base before the rest.
 */
static void
add_first_tracks (Reader *self)
{
  CgVarintReader profile = self->profile;
  gboolean has_label = FALSE;
  CgField field;

  for (gsize i = 0; i < self->strings.length; i++)
    has_label |= cg_span_is (self->strings.items[i], BASE_LABEL);
  while (has_label && cg_protobuf_next (&profile, &field))
    if (field.number == SAMPLE)
      {
        const Labels labels = read_sample (self, &field.content);

        self->has_base |= labels.is_base;
        if (labels.is_base)
          find_track (self, &labels);
      }
  find_track (self, &(Labels){ .is_base = FALSE });
}

static gboolean
add_sample (Reader *self, CgVarintReader sample, GError **error)
{
  const Labels labels = read_sample (self, &sample);
  const CgId track = find_track (self, &labels);
  CgId path = CG_NONE, leaf;

  for (gsize i = self->locations.length; i-- > 0;)
    {
      const CgId location = cg_id_map_find (&self->tables[LOCATION].ids, self->locations.items[i]);

      sample.failed |= location == CG_NONE;
      path = location != CG_NONE ? extend_path (self, path, location) : path;
      if (path + 1 == self->paths.length && !cg_stacks_check_limits (self->stacks, error))
        return FALSE;
    }
  if (sample.failed || self->values.length != self->events.length)
    {
      cg_builder_warn_of_damage (
          cg_stacks_get_builder (self->stacks), 0,
          _ ("A sample with an unknown location or the wrong number of values is left out"));
      return TRUE;
    }
  leaf = cg_stacks_find_labelled_leaf (
      self->stacks, path != CG_NONE ? &self->paths.items[path].top : &CG_EMPTY_STACK,
      cg_span_of (self->label_text->str));
  /* pprof has negated the base. */
  for (gsize i = 0; i < self->events.length; i++)
    cg_stacks_add (self->stacks, track, leaf, self->events.items[i],
                   (CgCost) (labels.is_base ? -self->values.items[i] : self->values.items[i]), 0);
  return TRUE;
}

static gboolean
read_profile (Reader *self, const CgReading *reading, GError **error)
{
  const gboolean is_whole = index_profile (self);
  CgField field;

  if (self->strings.length == 0)
    {
      g_set_error_literal (error, CG_ERROR, CG_ERROR_DAMAGED,
                           _ ("The pprof profile ends before its table of names"));
      return FALSE;
    }
  if (!is_whole)
    cg_builder_warn_of_damage (reading->builder, 0,
                               _ ("The file is damaged or cut short. What follows is left out."));
  add_events (self);
  add_info (self);
  add_first_tracks (self);
  self->drop = compile_pattern (self, DROP_FRAMES);
  self->keep = compile_pattern (self, KEEP_FRAMES);
  for (gsize i = 0; i < self->tables[LOCATION].messages.length; i++)
    add_location (self, self->tables[LOCATION].messages.items[i]);
  cg_vector_push (&self->first_frames, (CgId) self->frames.length);
  while (cg_protobuf_next (&self->profile, &field))
    if (g_cancellable_set_error_if_cancelled (cg_input_get_cancellable (reading->input), error)
        || (field.number == SAMPLE && !add_sample (self, field.content, error)))
      return FALSE;
  if (self->n_bad_references > 0)
    cg_builder_warn (reading->builder, 0,
                     _ ("Some names are missing, as the file refers to strings or functions that "
                        "it does not hold"));
  return cg_stacks_finish (self->stacks, error);
}

static void
clear_reader (Reader *self)
{
  for (int kind = MAPPING; kind <= FUNCTION; kind++)
    {
      cg_id_map_clear (&self->tables[kind].ids);
      cg_vector_clear (&self->tables[kind].messages);
    }
  g_clear_pointer (&self->drop, g_regex_unref);
  g_clear_pointer (&self->keep, g_regex_unref);
  cg_id_map_clear (&self->path_ids);
  cg_vector_clear (&self->strings);
  cg_vector_clear (&self->events);
  cg_vector_clear (&self->frames);
  cg_vector_clear (&self->first_frames);
  cg_vector_clear (&self->paths);
  cg_vector_clear (&self->locations);
  cg_vector_clear (&self->values);
}

gboolean
cg_pprof_read (const CgReading *reading, GError **error)
{
  g_autoptr (GBytes) content = cg_reading_read_all (reading, MAX_BYTES, error);
  g_autoptr (CgStacks) stacks = cg_stacks_new (reading->builder, CG_COUNT_NOTHING);
  g_autoptr (GString) label_text = g_string_new (NULL);
  Reader self = { .stacks = stacks, .label_text = label_text };
  gboolean is_read;

  if (content == NULL)
    return FALSE;
  self.profile = cg_protobuf_open (g_bytes_get_data (content, NULL), g_bytes_get_size (content));
  is_read = read_profile (&self, reading, error);
  clear_reader (&self);
  return is_read;
}
