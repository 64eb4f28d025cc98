#include "formats/perf/cg-perf-fields.h"

#define FORMAT_LOST (1 << 4)
#define BRANCH_HW_INDEX (1 << 17)
#define BRANCH_COUNTERS (1 << 19)
#define BRANCH_BYTES 24

#define TRAILER_FIELDS                                                                             \
  (PERF_SAMPLE_TID | PERF_SAMPLE_TIME | PERF_SAMPLE_ID | PERF_SAMPLE_STREAM_ID | PERF_SAMPLE_CPU   \
   | PERF_SAMPLE_IDENTIFIER)

/* Each of these fields is one word. */
static inline guint
count_words (guint64 fields, guint64 mask)
{
  return (guint) __builtin_popcountll (fields & mask);
}

static inline guint64
take_if (CgPerfCursor *cursor, guint64 is_present)
{
  return is_present ? cg_perf_take_64 (cursor) : 0;
}

/* perf keeps the id at the same place for all events. What it makes up itself has the id 0. */
static CgId
find_event (const CgPerfHeader *header, CgPerfCursor body, gboolean in_trailer)
{
  const guint64 fields = header->events.length > 0 ? header->events.items[0].sample_type : 0;
  const gsize n_words = cg_perf_count_left (&body) / 8;
  guint skipped = 0;
  guint64 id;

  if (header->events.length <= 1 || !(fields & (PERF_SAMPLE_ID | PERF_SAMPLE_IDENTIFIER))
      || (in_trailer && !header->events.items[0].has_trailer))
    return header->events.length > 0 ? 0 : CG_NONE;
  if (!(fields & PERF_SAMPLE_IDENTIFIER))
    skipped = count_words (fields, in_trailer ? PERF_SAMPLE_STREAM_ID | PERF_SAMPLE_CPU
                                              : PERF_SAMPLE_IP | PERF_SAMPLE_TID | PERF_SAMPLE_TIME
                                                    | PERF_SAMPLE_ADDR);
  if (skipped >= n_words)
    return CG_NONE;
  id = cg_perf_get_number (in_trailer ? body.end - (skipped + 1) * 8 : body.next + skipped * 8, 8);
  return id != 0 ? cg_perf_header_find_event (header, id) : 0;
}

static void
take_place_and_time (CgPerfCursor *cursor, guint64 type, CgPerfFields *fields)
{
  const guint64 ids = take_if (cursor, type & PERF_SAMPLE_TID);

  fields->process = (guint32) ids;
  fields->thread = (guint32) (ids >> 32);
  fields->time = take_if (cursor, type & PERF_SAMPLE_TIME);
}

static guint
count_time_words (const CgPerfEvent *event)
{
  return count_words (event->read_format,
                      PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING);
}

static CgPerfCursor
take_items (CgPerfCursor *cursor, guint64 count, gsize size)
{
  return cg_perf_take_cursor (cursor, MIN (count, G_MAXUINT32) * size);
}

/* A group has its times before its counters, and a single counter after its total. */
static CgPerfCursor
take_counters (const CgPerfEvent *event, CgPerfCursor *cursor)
{
  const guint n_words = 1 + count_words (event->read_format, PERF_FORMAT_ID | FORMAT_LOST);
  guint64 n_counters;

  if (!(event->read_format & PERF_FORMAT_GROUP))
    return take_items (cursor, n_words + count_time_words (event), 8);
  n_counters = cg_perf_take_64 (cursor);
  cg_perf_take (cursor, count_time_words (event), 8);
  return take_items (cursor, n_counters, n_words * 8);
}

gboolean
cg_perf_take_counter (const CgPerfEvent *event, CgPerfCursor *counters, guint64 *id, guint64 *total)
{
  *total = cg_perf_take_64 (counters);
  if (!(event->read_format & PERF_FORMAT_GROUP))
    cg_perf_take (counters, count_time_words (event), 8);
  *id = take_if (counters, event->read_format & PERF_FORMAT_ID);
  take_if (counters, event->read_format & FORMAT_LOST);
  return !counters->failed;
}

static void
skip_branches (const CgPerfEvent *event, CgPerfCursor *cursor)
{
  const guint64 n_branches = cg_perf_take_64 (cursor);

  take_if (cursor, event->branch_type & BRANCH_HW_INDEX);
  cg_perf_take (cursor, n_branches, BRANCH_BYTES + (event->branch_type & BRANCH_COUNTERS ? 8 : 0));
}

/* Room for the whole copy is always there, followed by how much of it was filled. */
static CgPerfCursor
take_stack (CgPerfCursor *cursor)
{
  const guint64 room = cg_perf_take_64 (cursor);
  CgPerfCursor stack = cg_perf_take_cursor (cursor, room);
  const guint64 filled = take_if (cursor, room);

  return cg_perf_take_cursor (&stack, MIN (filled, room));
}

gboolean
cg_perf_parse_sample (const CgPerfHeader *header, const CgPerfRecord *record, CgPerfFields *fields)
{
  CgPerfCursor cursor = record->body;
  const CgPerfEvent *event;
  guint64 type;

  *fields = (CgPerfFields){ .event = find_event (header, cursor, FALSE),
                            .mode = record->misc & PERF_RECORD_MISC_CPUMODE_MASK };
  if (fields->event == CG_NONE)
    return FALSE;
  event = &header->events.items[fields->event];
  type = event->sample_type;
  take_if (&cursor, type & PERF_SAMPLE_IDENTIFIER);
  fields->ip = take_if (&cursor, type & PERF_SAMPLE_IP);
  take_place_and_time (&cursor, type, fields);
  cg_perf_take (&cursor,
                count_words (type, PERF_SAMPLE_ADDR | PERF_SAMPLE_ID | PERF_SAMPLE_STREAM_ID
                                       | PERF_SAMPLE_CPU),
                8);
  fields->period = type & PERF_SAMPLE_PERIOD ? cg_perf_take_64 (&cursor) : event->period;
  if (type & PERF_SAMPLE_READ)
    fields->counters = take_counters (event, &cursor);
  if (type & PERF_SAMPLE_CALLCHAIN)
    fields->chain = take_items (&cursor, cg_perf_take_64 (&cursor), 8);
  if (type & PERF_SAMPLE_RAW)
    cg_perf_take (&cursor, cg_perf_take_32 (&cursor), 1);
  if (type & PERF_SAMPLE_BRANCH_STACK)
    skip_branches (event, &cursor);
  fields->abi = take_if (&cursor, type & PERF_SAMPLE_REGS_USER);
  if (fields->abi != PERF_SAMPLE_REGS_ABI_NONE)
    fields->registers = take_items (&cursor, count_words (event->user_registers, G_MAXUINT64), 8);
  if (type & PERF_SAMPLE_STACK_USER)
    fields->stack = take_stack (&cursor);
  return !cursor.failed;
}

gboolean
cg_perf_parse_trailer (const CgPerfHeader *header, CgPerfRecord *record, CgPerfFields *fields)
{
  const CgPerfEvent *event;
  CgPerfCursor trailer;
  gsize size;

  *fields = (CgPerfFields){ .event = find_event (header, record->body, TRUE),
                            .mode = record->misc & PERF_RECORD_MISC_CPUMODE_MASK };
  if (fields->event == CG_NONE)
    return FALSE;
  event = &header->events.items[fields->event];
  size = event->has_trailer ? count_words (event->sample_type, TRAILER_FIELDS) * 8 : 0;
  if (size > cg_perf_count_left (&record->body))
    return FALSE;
  trailer = (CgPerfCursor){ record->body.end - size, record->body.end, FALSE };
  record->body.end -= size;
  take_place_and_time (&trailer, event->sample_type, fields);
  return TRUE;
}
