/* The numbers of perf's file format that <linux/perf_event.h> lacks or has only lately, and a
 * cursor that takes its little-endian records apart with every access checked. */
#pragma once

#include <glib.h>
#include <linux/perf_event.h>
#include <string.h>

#define CG_PERF_RECORD_HEAD_BYTES 8

enum
{
  CG_PERF_RECORD_CALLCHAIN_DEFERRED = 22,
  CG_PERF_RECORD_ATTR = 64,
  CG_PERF_RECORD_TRACING_DATA = 66,
  CG_PERF_RECORD_BUILD_ID = 67,
  CG_PERF_RECORD_FINISHED_ROUND = 68,
  CG_PERF_RECORD_AUXTRACE_INFO = 70,
  CG_PERF_RECORD_AUXTRACE = 71,
  CG_PERF_RECORD_EVENT_UPDATE = 78,
  CG_PERF_RECORD_FEATURE = 80,
  CG_PERF_RECORD_COMPRESSED = 81,
  CG_PERF_RECORD_COMPRESSED2 = 83,
};

/* Reading past the end gives zeros and sets `failed`, so callers check once for each record. */
typedef struct
{
  const guint8 *next;
  const guint8 *end;
  gboolean failed;
} CgPerfCursor;

typedef struct
{
  guint32 type;
  guint16 misc;
  guint16 size; /* with its head */
  CgPerfCursor body;
} CgPerfRecord;

static inline gsize
cg_perf_count_left (const CgPerfCursor *self)
{
  return (gsize) (self->end - self->next);
}

/* Lends @count items of @size bytes, or returns NULL. */
static inline const guint8 *
cg_perf_take (CgPerfCursor *self, guint64 count, gsize size)
{
  const guint8 *start = self->next;
  guint64 length;

  if (G_UNLIKELY (__builtin_mul_overflow (count, size, &length)
                  || length > cg_perf_count_left (self)))
    {
      self->failed = TRUE;
      self->next = self->end;
      return NULL;
    }
  self->next += length;
  return start;
}

static inline guint64
cg_perf_get_number (const guint8 *bytes, gsize size)
{
  guint64 number = 0;

  if (bytes != NULL)
    memcpy (&number, bytes, size);
  return GUINT64_FROM_LE (number);
}

static inline guint64
cg_perf_take_64 (CgPerfCursor *self)
{
  return cg_perf_get_number (cg_perf_take (self, 1, 8), 8);
}

static inline guint32
cg_perf_take_32 (CgPerfCursor *self)
{
  return (guint32) cg_perf_get_number (cg_perf_take (self, 1, 4), 4);
}

/* A cursor over the next @length bytes. */
static inline CgPerfCursor
cg_perf_take_cursor (CgPerfCursor *self, guint64 length)
{
  const guint8 *start = cg_perf_take (self, length, 1);

  return start != NULL ? (CgPerfCursor){ start, start + length, FALSE }
                       : (CgPerfCursor){ self->end, self->end, TRUE };
}

/* Returns a copy of what is left, up to its first NUL. */
static inline char *
cg_perf_dup_text (CgPerfCursor self)
{
  return self.next != self.end ? g_strndup ((const char *) self.next, cg_perf_count_left (&self))
                               : g_strdup ("");
}

/* FALSE, without moving on, unless a whole record follows. Its head is filled in if that is there.
 */
static inline gboolean
cg_perf_take_record (CgPerfCursor *self, CgPerfRecord *record)
{
  const guint64 head = cg_perf_count_left (self) >= CG_PERF_RECORD_HEAD_BYTES
                           ? cg_perf_get_number (self->next, CG_PERF_RECORD_HEAD_BYTES)
                           : G_MAXUINT64;

  *record =
      (CgPerfRecord){ (guint32) head, (guint16) (head >> 32), .size = (guint16) (head >> 48) };
  if (record->size < CG_PERF_RECORD_HEAD_BYTES || record->size > cg_perf_count_left (self))
    return FALSE;
  record->body =
      (CgPerfCursor){ self->next + CG_PERF_RECORD_HEAD_BYTES, self->next + record->size, FALSE };
  self->next += record->size;
  return TRUE;
}
