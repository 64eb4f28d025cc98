#include "formats/perf/cg-perf-header.h"

#include "base/cg-error.h"
#include "base/cg-limits.h"
#include "code/cg-elf-file.h"
#include "formats/perf/cg-perf-limits.h"

#include <elf.h>
#include <glib/gi18n.h>
#include <sys/stat.h>
#include <unistd.h>

#define PIPE_HEADER_BYTES 16
#define FILE_HEADER_BYTES 104
#define SECTION_BYTES 16
#define FIRST_ATTR_BYTES 64
#define BUILD_ID_BYTES 20
#define BUILD_ID_HAS_SIZE (1 << 15)
#define UPDATE_OF_NAME 2
#define X86_64_REGISTERS 0xff0fff
#define AARCH64_REGISTERS 0x1ffffffff

enum
{
  FLAG_INHERIT = 1 << 1,
  FLAG_FREQUENCY = 1 << 10,
  FLAG_SAMPLE_ID_ALL = 1 << 18,
};

enum
{
  FEATURE_BUILD_ID = 2,
  FEATURE_HOST = 3,
  FEATURE_RELEASE = 4,
  FEATURE_VERSION = 5,
  FEATURE_ARCHITECTURE = 6,
  FEATURE_N_CPUS = 7,
  FEATURE_CPU = 8,
  FEATURE_MEMORY = 10,
  FEATURE_COMMAND = 11,
  FEATURE_EVENTS = 12,
  FEATURE_FOLDER = 24,
  N_FEATURES = 64,
};

void
cg_perf_header_free (CgPerfHeader *self)
{
  for (gsize i = 0; i < self->events.length; i++)
    g_free (self->events.items[i].name);
  cg_vector_clear (&self->events);
  cg_id_map_clear (&self->ids);
  cg_vector_clear (&self->event_of_id);
  g_free (self->architecture);
  g_free (self->release);
  g_hash_table_unref (self->build_ids);
  cg_execution_info_free (self->info);
  g_free (self);
}

CgId
cg_perf_header_find_event (const CgPerfHeader *self, guint64 id)
{
  const CgId row = cg_id_map_find (&self->ids, id);

  return row != CG_NONE ? self->event_of_id.items[row] : CG_NONE;
}

/* The attribute has grown over the years, and what an old one lacks is 0. */
static gboolean
add_event (CgPerfHeader *self, CgPerfCursor attribute, CgPerfCursor ids, GError **error)
{
  CgPerfEvent event = { .type = cg_perf_take_32 (&attribute) };
  guint64 flags;

  cg_perf_take_32 (&attribute);
  event.config = cg_perf_take_64 (&attribute);
  event.period = cg_perf_take_64 (&attribute);
  event.sample_type = cg_perf_take_64 (&attribute);
  event.read_format = cg_perf_take_64 (&attribute);
  flags = cg_perf_take_64 (&attribute);
  cg_perf_take (&attribute, 3, 8);
  event.branch_type = cg_perf_take_64 (&attribute);
  event.user_registers = cg_perf_take_64 (&attribute);
  event.stack_bytes = cg_perf_take_32 (&attribute);
  event.is_inherited = (flags & FLAG_INHERIT) != 0;
  event.has_trailer = (flags & FLAG_SAMPLE_ID_ALL) != 0;
  if (flags & FLAG_FREQUENCY)
    event.period = 1;
  self->needs_perf |= (event.branch_type & PERF_SAMPLE_BRANCH_CALL_STACK) != 0;
  while (cg_perf_count_left (&ids) >= sizeof (guint64))
    if (cg_id_map_add (&self->ids, cg_perf_take_64 (&ids)))
      cg_vector_push (&self->event_of_id, (CgId) self->events.length);
  cg_vector_push (&self->events, event);
  return cg_limit_check (CG_LIMIT_EVENTS, self->events.length, error)
         && cg_perf_limit_check (CG_PERF_LIMIT_RECORDS, self->ids.keys.length, error);
}

static char *
take_string (CgPerfCursor *cursor)
{
  return cg_perf_dup_text (cg_perf_take_cursor (cursor, cg_perf_take_32 (cursor)));
}

static void
add_build_id (CgPerfHeader *self, CgPerfRecord record)
{
  const guint mode = record.misc & PERF_RECORD_MISC_CPUMODE_MASK;
  const guint8 *bytes;

  cg_perf_take_32 (&record.body);
  bytes = cg_perf_take (&record.body, BUILD_ID_BYTES + 4, 1);
  if (bytes != NULL && mode != PERF_RECORD_MISC_GUEST_KERNEL && mode != PERF_RECORD_MISC_GUEST_USER)
    g_hash_table_insert (
        self->build_ids, cg_perf_dup_text (record.body),
        cg_build_id_to_text (bytes, record.misc & BUILD_ID_HAS_SIZE
                                        ? MIN (bytes[BUILD_ID_BYTES], BUILD_ID_BYTES)
                                        : BUILD_ID_BYTES));
}

/* Takes ownership of @name. */
static void
name_event (CgPerfHeader *self, CgId event, char *name)
{
  if (event >= self->events.length || *name == '\0')
    g_free (name);
  else
    {
      g_free (self->events.items[event].name);
      self->events.items[event].name = name;
    }
}

static void
read_event_names (CgPerfHeader *self, CgPerfCursor cursor)
{
  const guint32 n_events = cg_perf_take_32 (&cursor);
  const guint32 attribute_bytes = cg_perf_take_32 (&cursor);

  for (guint32 i = 0; i < n_events && !cursor.failed; i++)
    {
      guint32 n_ids;

      cg_perf_take (&cursor, attribute_bytes, 1);
      n_ids = cg_perf_take_32 (&cursor);
      name_event (self, i, take_string (&cursor));
      cg_perf_take (&cursor, n_ids, 8);
    }
}

static void
set_field (CgPerfHeader *self, CgInfoField field, const char *text)
{
  cg_execution_info_set (self->info, field,
                         g_variant_new_take_string (g_utf8_make_valid (text, -1)));
}

static void
read_command (CgPerfHeader *self, CgPerfCursor cursor)
{
  g_autoptr (GString) command = g_string_new (NULL);

  for (guint32 n_left = cg_perf_take_32 (&cursor); n_left > 0 && !cursor.failed; n_left--)
    {
      g_autofree char *word = take_string (&cursor);

      g_string_append_printf (command, "%s%s", command->len > 0 ? " " : "", word);
    }
  set_field (self, CG_INFO_COMMAND, command->str);
}

/* The details have the labels that "perf script --header" gives them. */
static void
read_feature (CgPerfHeader *self, guint64 feature, CgPerfCursor cursor)
{
  static const char *const labels[N_FEATURES] = {
    [FEATURE_RELEASE] = "os release", [FEATURE_VERSION] = "perf version",
    [FEATURE_ARCHITECTURE] = "arch",  [FEATURE_N_CPUS] = "nrcpus online",
    [FEATURE_CPU] = "cpudesc",        [FEATURE_MEMORY] = "total memory",
  };
  g_autofree char *text = NULL;
  CgPerfRecord record;

  switch (feature)
    {
    case FEATURE_BUILD_ID:
      while (cg_perf_take_record (&cursor, &record))
        add_build_id (self, record);
      return;
    case FEATURE_COMMAND:
      read_command (self, cursor);
      return;
    case FEATURE_EVENTS:
      read_event_names (self, cursor);
      return;
    case FEATURE_N_CPUS:
      text = g_strdup_printf ("%u", (guint) (cg_perf_take_64 (&cursor) >> 32));
      break;
    case FEATURE_MEMORY:
      text = g_strdup_printf ("%" G_GUINT64_FORMAT " kB", cg_perf_take_64 (&cursor));
      break;
    case FEATURE_HOST:
    case FEATURE_RELEASE:
    case FEATURE_VERSION:
    case FEATURE_ARCHITECTURE:
    case FEATURE_CPU:
      text = take_string (&cursor);
      break;
    default:
      return;
    }
  if (feature == FEATURE_HOST)
    set_field (self, CG_INFO_HOST, text);
  else if (self->info->details->len < 2 * N_FEATURES)
    cg_execution_info_add_detail (self->info, labels[feature], text);
  if (feature == FEATURE_RELEASE && self->release == NULL)
    self->release = g_steal_pointer (&text);
  if (feature == FEATURE_ARCHITECTURE && self->architecture == NULL)
    self->architecture = g_steal_pointer (&text);
}

gboolean
cg_perf_header_update (CgPerfHeader *self, const CgPerfRecord *record, GError **error)
{
  CgPerfCursor body = record->body, attribute = record->body;
  guint64 number;

  switch (record->type)
    {
    case CG_PERF_RECORD_ATTR:
      number = cg_perf_take_64 (&attribute) >> 32;
      attribute = cg_perf_take_cursor (&body, MAX (number, FIRST_ATTR_BYTES));
      return attribute.failed || add_event (self, attribute, body, error);
    case CG_PERF_RECORD_FEATURE:
      number = cg_perf_take_64 (&body);
      read_feature (self, number, body);
      break;
    case CG_PERF_RECORD_BUILD_ID:
      add_build_id (self, *record);
      break;
    case CG_PERF_RECORD_EVENT_UPDATE:
      if (cg_perf_take_64 (&body) != UPDATE_OF_NAME)
        break;
      number = cg_perf_take_64 (&body);
      name_event (self, cg_perf_header_find_event (self, number), cg_perf_dup_text (body));
      break;
    case CG_PERF_RECORD_AUXTRACE_INFO:
    case CG_PERF_RECORD_AUXTRACE:
    case CG_PERF_RECORD_CALLCHAIN_DEFERRED:
      self->needs_perf = TRUE;
      break;
    default:
      break;
    }
  return TRUE;
}

typedef struct
{
  int descriptor;
  guint64 size;
  guint64 n_bytes_read; /* sections may overlap, so it is their sum that is limited */
} File;

/* The cursor has failed if the file does not hold all of the section. */
static CgPerfCursor
read_section (File *file, guint64 offset, guint64 size, CgByteVector *buffer)
{
  const gboolean is_inside = offset <= file->size && size <= file->size - offset;

  file->n_bytes_read += is_inside ? size : 0;
  if (!is_inside || !cg_perf_limit_check (CG_PERF_LIMIT_HEADER_BYTES, file->n_bytes_read, NULL))
    return (CgPerfCursor){ .failed = TRUE };
  cg_vector_reserve (buffer, size);
  if (pread (file->descriptor, buffer->items, size, (off_t) offset) != (gssize) size)
    return (CgPerfCursor){ .failed = TRUE };
  return (CgPerfCursor){ buffer->items, buffer->items + size, FALSE };
}

/* Reads the section whose offset and size come next in @table. */
static CgPerfCursor
take_section (File *file, CgPerfCursor *table, CgByteVector *buffer)
{
  const guint64 offset = cg_perf_take_64 (table);
  const guint64 size = cg_perf_take_64 (table);

  return table->failed ? *table : read_section (file, offset, size, buffer);
}

static gboolean
refuse_header (const File *file, GError **error)
{
  if (cg_perf_limit_check (CG_PERF_LIMIT_HEADER_BYTES, file->n_bytes_read, error))
    g_set_error_literal (error, CG_ERROR, CG_ERROR_DAMAGED,
                         _ ("The header of the perf recording is damaged or cut short"));
  return FALSE;
}

static gboolean
read_events (CgPerfHeader *self, File *file, CgPerfCursor *head, GError **error)
{
  g_auto (CgByteVector) table_bytes = { 0 };
  g_auto (CgByteVector) id_bytes = { 0 };
  const guint64 entry_bytes = cg_perf_take_64 (head);
  CgPerfCursor table = take_section (file, head, &table_bytes);

  if (table.failed || entry_bytes < FIRST_ATTR_BYTES + SECTION_BYTES
      || cg_perf_count_left (&table) < entry_bytes)
    return refuse_header (file, error);
  while (cg_perf_count_left (&table) >= entry_bytes)
    {
      const CgPerfCursor attribute = cg_perf_take_cursor (&table, entry_bytes - SECTION_BYTES);
      const CgPerfCursor ids = take_section (file, &table, &id_bytes);

      if (ids.failed)
        return refuse_header (file, error);
      if (!add_event (self, attribute, ids, error))
        return FALSE;
    }
  return TRUE;
}

/* A table of sections follows the records, with a row for each feature that is present. */
static void
read_features (CgPerfHeader *self, File *file, guint64 present)
{
  g_auto (CgByteVector) table_bytes = { 0 };
  g_auto (CgByteVector) bytes = { 0 };
  CgPerfCursor table = read_section (
      file, self->data_end, (guint64) __builtin_popcountll (present) * SECTION_BYTES, &table_bytes);

  for (guint feature = 0; feature < N_FEATURES; feature++)
    if (present >> feature & 1)
      {
        const CgPerfCursor section = take_section (file, &table, &bytes);

        self->is_unfinished |= section.failed;
        if (!section.failed)
          read_feature (self, feature, section);
      }
}

CgPerfHeader *
cg_perf_header_read (int descriptor, GError **error)
{
  g_autoptr (CgPerfHeader) self = g_new0 (CgPerfHeader, 1);
  g_auto (CgByteVector) bytes = { 0 };
  struct stat status;
  File file = { descriptor, fstat (descriptor, &status) == 0 ? (guint64) status.st_size : 0, 0 };
  CgPerfCursor head = read_section (&file, 0, MIN (file.size, FILE_HEADER_BYTES), &bytes);
  const guint8 *magic = cg_perf_take (&head, 1, 8);
  guint64 data_bytes, features;

  self->build_ids = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  self->info = cg_execution_info_new ();
  self->data_start = cg_perf_take_64 (&head);
  self->data_end = G_MAXUINT64;
  self->is_pipe = self->data_start == PIPE_HEADER_BYTES;
  self->needs_perf = magic != NULL && *magic != 'P';
  if (self->is_pipe || self->needs_perf)
    return g_steal_pointer (&self);
  if (!read_events (self, &file, &head, error))
    return NULL;
  self->data_start = cg_perf_take_64 (&head);
  data_bytes = cg_perf_take_64 (&head);
  cg_perf_take (&head, 1, SECTION_BYTES);
  features = cg_perf_take_64 (&head);
  if (head.failed || self->data_start > file.size)
    return refuse_header (&file, error), NULL;
  self->is_folder = (features >> FEATURE_FOLDER & 1) != 0;
  /* perf writes the size last, so it is 0 if perf was killed. */
  self->is_unfinished = data_bytes == 0 || data_bytes > file.size - self->data_start;
  if (!self->is_unfinished)
    {
      self->data_end = self->data_start + data_bytes;
      read_features (self, &file, features);
    }
  return cg_perf_limit_check (CG_PERF_LIMIT_HEADER_BYTES, file.n_bytes_read, error)
             ? g_steal_pointer (&self)
             : NULL;
}

/* A file without its end still shows the processor by the registers that were asked for. */
guint
cg_perf_header_get_machine (const CgPerfHeader *self)
{
  if (g_strcmp0 (self->architecture, "x86_64") == 0)
    return EM_X86_64;
  if (g_strcmp0 (self->architecture, "aarch64") == 0)
    return EM_AARCH64;
  for (gsize i = 0; self->architecture == NULL && i < self->events.length; i++)
    if (self->events.items[i].user_registers == X86_64_REGISTERS)
      return EM_X86_64;
    else if ((self->events.items[i].user_registers & AARCH64_REGISTERS) == AARCH64_REGISTERS)
      return EM_AARCH64;
  return EM_NONE;
}

gboolean
cg_perf_header_has_times (const CgPerfHeader *self)
{
  for (gsize i = 0; i < self->events.length; i++)
    if (!(self->events.items[i].sample_type & PERF_SAMPLE_TIME)
        || !self->events.items[i].has_trailer)
      return FALSE;
  return TRUE;
}

char *
cg_perf_event_dup_name (const CgPerfEvent *event)
{
  static const char *const hardware[] = { "cycles",       "instructions", "cache-references",
                                          "cache-misses", "branches",     "branch-misses" };
  static const char *const software[] = { "cpu-clock",        "task-clock",     "page-faults",
                                          "context-switches", "cpu-migrations", "minor-faults",
                                          "major-faults" };

  if (event->name != NULL)
    return g_strdup (event->name);
  if (event->type == PERF_TYPE_HARDWARE && event->config < G_N_ELEMENTS (hardware))
    return g_strdup (hardware[event->config]);
  if (event->type == PERF_TYPE_SOFTWARE && event->config < G_N_ELEMENTS (software))
    return g_strdup (software[event->config]);
  return g_strdup_printf ("event-%u-%" G_GINT64_MODIFIER "x", event->type, event->config);
}
