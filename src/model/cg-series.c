#include "model/cg-series.h"

#include "base/cg-error.h"
#include "base/cg-sort.h"
#include "model/cg-series-private.h"

#include <glib/gi18n.h>
#include <string.h>

const char *const cg_series_kind_names[] = { "samples", "intervals", "waits", NULL };

gboolean
cg_samples_check_limit (guint64 amount, GError **error)
{
  if (amount > CG_MAX_SAMPLES)
    g_set_error_literal (error, CG_ERROR, CG_ERROR_LIMIT,
                         _ ("The profile is past the limit of 268 million timed samples"));
  return amount <= CG_MAX_SAMPLES;
}

CgId
cg_texts_add (CgTexts *self, const char *text, gsize length)
{
  guint8 *copy;

  if (length == 0 || self->length + length + 2 > G_MAXUINT32)
    return 0;
  if (self->length == 0)
    cg_vector_push (self, 0);
  copy = memcpy (cg_vector_extend (self, length + 1), text, length);
  copy[length] = 0;
  return (CgId) (copy - self->items);
}

CgSeries *
cg_series_new (CgSeriesKind kind, CgId event)
{
  CgSeries *self = g_atomic_rc_box_new0 (CgSeries);

  self->kind = kind;
  self->event = event;
  self->count_event = CG_NONE;
  return self;
}

CgSeries *
cg_series_copy (const CgSeries *self)
{
  CgSeries *copy = cg_series_new (self->kind, self->event);

  copy->count_event = self->count_event;
  copy->n_continued = self->n_continued;
  cg_vector_append (&copy->times, &self->times);
  cg_vector_append (&copy->values, &self->values);
  cg_vector_append (&copy->contexts, &self->contexts);
  cg_vector_append (&copy->parents, &self->parents);
  cg_vector_append (&copy->arguments, &self->arguments);
  cg_vector_append (&copy->texts, &self->texts);
  return copy;
}

CgSeries *
cg_series_ref (CgSeries *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_series (gpointer data)
{
  CgSeries *self = data;

  cg_vector_clear (&self->times);
  cg_vector_clear (&self->values);
  cg_vector_clear (&self->contexts);
  cg_vector_clear (&self->parents);
  cg_vector_clear (&self->arguments);
  cg_vector_clear (&self->texts);
}

void
cg_series_unref (CgSeries *self)
{
  g_atomic_rc_box_release_full (self, clear_series);
}

void
cg_series_set_arguments (CgSeries *self, const char *text, gsize length)
{
  if (length == 0)
    return;
  while (self->arguments.length < self->times.length)
    cg_vector_push (&self->arguments, 0);
  cg_vector_last (&self->arguments) = cg_texts_add (&self->texts, text, length);
}

const char *
cg_series_get_arguments (const CgSeries *self, CgId position)
{
  return position < self->arguments.length
             ? cg_texts_get (&self->texts, self->arguments.items[position])
             : "";
}

CgId *
cg_times_dup_order (const CgCostVector *times)
{
  gsize n_sorted = 1;
  CgId *order;

  while (n_sorted < times->length && times->items[n_sorted - 1] <= times->items[n_sorted])
    n_sorted++;
  if (n_sorted >= times->length)
    return NULL;
  order = g_new (CgId, times->length);
  for (CgId i = 0; i < times->length; i++)
    order[i] = i;
  cg_sort_by_cost (order, times->length, times->items, TRUE);
  return order;
}

void
cg_series_seal (CgSeries *self)
{
  const CgId n = cg_series_count (self);
  g_autofree CgId *order = cg_times_dup_order (&self->times);

  self->end = -CG_TIME_MAX;
  for (CgId i = 0; i < n; i++)
    self->end = MAX (self->end, self->kind == CG_SERIES_SAMPLES ? self->times.items[i]
                                                                : cg_series_get_end (self, i));
  cg_column_settle (&self->times, order);
  cg_column_settle (&self->values, order);
  cg_column_settle (&self->contexts, order);
  cg_vector_shrink (&self->parents);
  cg_vector_shrink (&self->arguments);
  cg_vector_shrink (&self->texts);
}

/* Leaves the open intervals up to the parent, all of which must have ended. */
static gboolean
is_nested (const CgSeries *self, CgId position)
{
  const CgId parent = self->parents.items[position];
  const CgTime start = self->times.items[position];

  for (CgId open = position - 1; open != parent; open = self->parents.items[open])
    if (open == CG_NONE || cg_series_get_end (self, open) > start)
      return FALSE;
  return parent == CG_NONE
         || (self->times.items[parent] <= start
             && cg_series_get_end (self, position) <= cg_series_get_end (self, parent));
}

gboolean
cg_series_is_valid (const CgSeries *self, CgId n_contexts)
{
  const gsize n = self->times.length;
  const gsize n_intervals = self->kind == CG_SERIES_INTERVALS ? n : 0;

  if (n > CG_MAX_SAMPLES || self->values.length != n || self->contexts.length != n
      || self->parents.length != n_intervals || self->arguments.length > n_intervals
      || self->n_continued > n_intervals || !cg_texts_are_valid (&self->texts))
    return FALSE;
  for (CgId i = 0; i < n; i++)
    {
      const CgTime time = self->times.items[i];
      const CgCost value = self->values.items[i];

      if (time != cg_time_clamp (time) || value == CG_COST_UNKNOWN
          || self->contexts.items[i] >= n_contexts
          || (self->kind != CG_SERIES_SAMPLES && (value < 0 || value > CG_TIME_MAX - time))
          || (self->kind == CG_SERIES_INTERVALS && !is_nested (self, i)))
        return FALSE;
    }
  return TRUE;
}

CgId
cg_times_find (const CgCostVector *times, CgId start, CgTime time)
{
  gsize low = start, high = start;

  for (gsize step = 1; high < times->length && times->items[high] < time; step *= 2)
    {
      low = high + 1;
      high += step;
    }
  for (high = MIN (high, times->length); low < high;)
    {
      const gsize middle = low + (high - low) / 2;

      if (times->items[middle] < time)
        low = middle + 1;
      else
        high = middle;
    }
  return (CgId) low;
}
