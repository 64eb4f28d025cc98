#include "model/cg-moments.h"

#include "model/cg-series-private.h"

#include <math.h>

const char *const cg_moments_kind_names[] = { "instants", "counter", NULL };

CgMoments *
cg_moments_new (CgMomentsKind kind, const char *name, CgUnit unit)
{
  CgMoments *self = g_atomic_rc_box_new0 (CgMoments);

  self->kind = kind;
  self->unit = unit;
  cg_moments_set_name (self, name);
  return self;
}

CgMoments *
cg_moments_ref (CgMoments *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_moments (gpointer data)
{
  CgMoments *self = data;

  g_free (self->name);
  cg_vector_clear (&self->times);
  cg_vector_clear (&self->values);
  cg_vector_clear (&self->labels);
  cg_vector_clear (&self->texts);
}

void
cg_moments_unref (CgMoments *self)
{
  g_atomic_rc_box_release_full (self, clear_moments);
}

void
cg_moments_set_name (CgMoments *self, const char *name)
{
  char *valid = g_utf8_make_valid (name, -1);

  g_free (self->name);
  self->name = valid;
}

void
cg_moments_add_instant (CgMoments *self, CgTime time, const char *label, gsize length)
{
  const CgId offset = cg_texts_add (&self->texts, label, length);

  cg_vector_push (&self->times, cg_time_clamp (time));
  cg_vector_push (&self->labels, offset);
}

void
cg_moments_add_reading (CgMoments *self, CgTime time, double value)
{
  if (!isfinite (value))
    return;
  cg_vector_push (&self->times, cg_time_clamp (time));
  cg_vector_push (&self->values, value);
}

void
cg_moments_seal (CgMoments *self)
{
  g_autofree CgId *order = cg_times_dup_order (&self->times);

  cg_column_settle (&self->times, order);
  cg_column_settle (&self->values, order);
  cg_column_settle (&self->labels, order);
  cg_vector_shrink (&self->texts);
}

gboolean
cg_moments_are_valid (const CgMoments *self)
{
  const gsize n = self->times.length;
  const gsize n_readings = self->kind == CG_MOMENTS_COUNTER ? n : 0;

  if (n > CG_MAX_SAMPLES || self->values.length != n_readings
      || self->labels.length != n - n_readings || !cg_texts_are_valid (&self->texts))
    return FALSE;
  for (gsize i = 0; i < n; i++)
    if (self->times.items[i] != cg_time_clamp (self->times.items[i])
        || (i < n_readings && !isfinite (self->values.items[i])))
      return FALSE;
  return TRUE;
}
