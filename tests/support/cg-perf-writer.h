/* Writes small perf.data files, for what the machine that runs the tests cannot record. Every event
 * has its id, addresses, threads, times, periods and a chain of addresses. */
#pragma once

#include <glib.h>

typedef struct
{
  GByteArray *records;
  GByteArray *attributes;
  GByteArray *names;
  guint n_events;
  const char *architecture;
  /* Set before the events are added: then samples also have these registers, and a stack. */
  guint64 registers;
} CgPerfWriter;

/* Lends its words for one call. */
typedef struct
{
  const guint64 *words;
  gsize length;
} CgWords;

#define CG_WORDS(...)                                                                              \
  ((CgWords){ (const guint64[]){ __VA_ARGS__ },                                                    \
              sizeof ((const guint64[]){ __VA_ARGS__ }) / sizeof (guint64) })

void cg_perf_writer_init (CgPerfWriter *self, const char *architecture);
void cg_perf_writer_clear (CgPerfWriter *self);
/* Events are numbered from 1. */
void cg_perf_writer_add_event (CgPerfWriter *self, const char *name);

/* A record of @words, @text unless it is NULL, and a trailer with @thread as its own process. */
void cg_perf_write_record (CgPerfWriter *self, guint type, guint misc, guint32 thread, guint64 time,
                           CgWords words, const char *text);
void cg_perf_write_mapping (CgPerfWriter *self, guint32 process, guint64 time, guint64 start,
                            guint64 size, const char *path);
/* @chain has the program's addresses, the innermost first. @tail is the registers and the stack. */
void cg_perf_write_sample (CgPerfWriter *self, guint event, guint32 thread, guint64 time,
                           guint64 period, CgWords chain, const CgWords *tail);
GBytes *cg_perf_writer_finish (const CgPerfWriter *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CgPerfWriter, cg_perf_writer_clear)
