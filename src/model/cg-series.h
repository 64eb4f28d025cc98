/* When the costs of one event arose in one part. The part's context rows hold the same costs as
 * sums, so only a view of a range reads a series.
 *
 * One thread fills a series and seals it. After that it is immutable, sorted by time, and shared
 * between threads and between the profiles that are made from one another. Its times are on the
 * file's own clock. A sample takes 20 bytes and an interval 24. */
#pragma once

#include "base/cg-vector.h"
#include "model/cg-range.h"

typedef enum
{
  CG_SERIES_SAMPLES,   /* a cost at a moment */
  CG_SERIES_INTERVALS, /* calls that nest; each costs the time that its callees do not cover */
  CG_SERIES_WAITS,     /* stretches that do not nest; each costs its length and is no call */
} CgSeriesKind;

/* The names used in documents, in the order of the enum, NULL-terminated. */
extern const char *const cg_series_kind_names[];

/* Samples, intervals, waits and moments of one profile together: about 6 GiB. */
#define CG_MAX_SAMPLES ((guint64) 1 << 28)

/* Fails with CG_ERROR_LIMIT if @amount is past that. */
gboolean cg_samples_check_limit (guint64 amount, GError **error);

/* Texts that end in a NUL, one after the other, each named by its offset. 0 is the empty text. */
typedef CgByteVector CgTexts;

/* Returns 0 for an empty text, and once the texts take 4 GiB. They need not be UTF-8. */
CgId cg_texts_add (CgTexts *self, const char *text, gsize length);

static inline const char *
cg_texts_get (const CgTexts *self, CgId offset)
{
  return offset < self->length ? (const char *) self->items + offset : "";
}

typedef struct
{
  CgSeriesKind kind;
  CgId event;       /* in seconds, unless these are samples */
  CgId count_event; /* that each sample adds 1 to, or CG_NONE */

  /* A column each. Intervals are in the order of their starts, a caller before its callees. */
  CgCostVector times;  /* of a sample, or the start of an interval or wait */
  CgCostVector values; /* the cost of a sample, or else a length in nanoseconds */
  CgIdVector contexts; /* that the own cost goes to; a call counts at the nearest frame */

  /* Only for intervals */
  CgIdVector parents;   /* the position of the interval that it lies in, or CG_NONE */
  CgIdVector arguments; /* into `texts`; it may be shorter than the other columns */
  CgTexts texts;        /* "name: value", a line for each argument */
  CgId n_continued;     /* so many of the first were entered before the profile starts */

  CgTime end; /* the latest time in it, once it is sealed */
} CgSeries;

CgSeries *cg_series_new (CgSeriesKind kind, CgId event);
/* Returns a copy that may be changed. */
CgSeries *cg_series_copy (const CgSeries *self);
CgSeries *cg_series_ref (CgSeries *self);
void cg_series_unref (CgSeries *self);

/* Appends a sample or wait, in any order of time. An interval needs its parent pushed, too. */
static inline void
cg_series_add (CgSeries *self, CgTime time, CgCost value, CgId context)
{
  cg_vector_push (&self->times, cg_time_clamp (time));
  cg_vector_push (&self->values, value);
  cg_vector_push (&self->contexts, context);
}

/* Gives the last interval its arguments. */
void cg_series_set_arguments (CgSeries *self, const char *text, gsize length);
/* Sorts it, frees spare room and sets `end`. */
void cg_series_seal (CgSeries *self);
/* Whether columns that come from a file keep every rule above, but for the order of samples and
 * waits, which sealing brings about. The events are not looked at. */
gboolean cg_series_is_valid (const CgSeries *self, CgId n_contexts);

static inline CgId
cg_series_count (const CgSeries *self)
{
  return (CgId) self->times.length;
}

/* Of an interval or wait. */
static inline CgTime
cg_series_get_end (const CgSeries *self, CgId position)
{
  return self->times.items[position] + self->values.items[position];
}

/* Lent; empty if it has none. */
const char *cg_series_get_arguments (const CgSeries *self, CgId position);

/* Returns the first position from @start on whose time is at least @time, or the length. It takes
 * time in the logarithm of the distance from @start. */
CgId cg_times_find (const CgCostVector *times, CgId start, CgTime time);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CgSeries, cg_series_unref)
