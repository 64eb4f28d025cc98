/* Turns each thread's samples into costs. */
#include "base/cg-error.h"
#include "formats/firefox/cg-firefox-private.h"

#include <glib/gi18n.h>

#define WHOLE_WEIGHT CG_FIREFOX_MILLION

static const char *
get_text (const CgFirefox *self, CgId offset)
{
  return cg_texts_get (&self->texts, offset);
}

static CgId
add_track (CgFirefox *self, gsize position)
{
  const CgFirefoxTables *thread = &self->threads.items[position];
  g_autofree char *key = g_strdup_printf ("%" G_GSIZE_FORMAT, position);
  const CgId id = cg_stacks_find_track (self->stacks, cg_span_of (key));
  CgTrack *track = cg_stacks_get_track (self->stacks, id);

  track->counting = CG_COUNT_NOTHING;
  track->label = thread->tid != 0 ? g_strdup_printf ("%s (%s)", get_text (self, thread->name),
                                                     get_text (self, thread->tid))
                                  : g_strdup (get_text (self, thread->name));
  track->process = thread->process != 0 ? g_strdup_printf (
                       "%s (%s)", get_text (self, thread->process), get_text (self, thread->pid))
                                        : g_strdup (get_text (self, thread->pid));
  return id;
}

static CgId
find_event (CgFirefox *self, const char *name, CgUnit unit)
{
  return cg_stacks_find_event (self->stacks, cg_span_of (name), unit,
                               unit == CG_UNIT_SECONDS ? 1e-9 : 1);
}

static void
add_cost (CgFirefox *self, CgId track, CgId context, CgId event, CgCost cost, CgTime time)
{
  if (time != CG_COST_UNKNOWN)
    cg_stacks_add_sample (self->stacks, track, context, event, cost, time);
  else
    cg_stacks_add (self->stacks, track, context, event, cost, 0);
}

static gboolean
add_samples (CgFirefox *self, CgFirefoxStacks *contexts, gsize position, GError **error)
{
  const CgFirefoxTables *thread = &self->threads.items[position];
  const CgCostVector *columns = thread->columns;
  const gboolean is_bytes = g_str_equal (get_text (self, thread->weight_type), "bytes");
  const gboolean is_traced = g_str_equal (get_text (self, thread->weight_type), "tracing-ms");
  const CgTime unit_time = is_traced ? CG_TIME_PER_SECOND / 1000 : self->interval;
  const CgId timed =
      !is_bytes && unit_time > 0 ? find_event (self, "time", CG_UNIT_SECONDS) : CG_NONE;
  const CgId counted = is_traced  ? CG_NONE
                       : is_bytes ? find_event (self, "allocated", CG_UNIT_BYTES)
                                  : find_event (self, "samples", CG_UNIT_COUNT);
  const CgId track = add_track (self, position);
  CgTime sum_of_deltas = 0;

  cg_firefox_stacks_enter (contexts, thread);
  for (CgCost row = 0; row < (CgCost) columns[CG_FIREFOX_SAMPLE_STACK].length; row++)
    {
      const CgCost stack = columns[CG_FIREFOX_SAMPLE_STACK].items[row];
      const CgTime delta = cg_firefox_get_cell (&columns[CG_FIREFOX_SAMPLE_DELTA], row);
      CgTime time = cg_firefox_get_cell (&columns[CG_FIREFOX_SAMPLE_TIME], row);
      CgCost weight = cg_firefox_get_cell (&columns[CG_FIREFOX_SAMPLE_WEIGHT], row);
      CgId context;

      if (row % 4096 == 0 && !cg_stacks_check_limits (self->stacks, error))
        return FALSE;
      if (delta != CG_COST_UNKNOWN)
        time = sum_of_deltas = cg_cost_add (sum_of_deltas, delta);
      /* The profiler shows a sample without a stack as a gap: the thread did not run. */
      if (stack == CG_COST_UNKNOWN)
        continue;
      if (weight == CG_COST_UNKNOWN)
        weight = WHOLE_WEIGHT;
      context = cg_firefox_stacks_find_leaf (contexts, stack);
      if (timed != CG_NONE)
        add_cost (self, track, context, timed,
                  cg_cost_scale (unit_time, (double) weight / WHOLE_WEIGHT), time);
      if (counted != CG_NONE)
        add_cost (self, track, context, counted,
                  cg_stacks_convert (self->stacks, counted, weight / WHOLE_WEIGHT,
                                     (double) (weight % WHOLE_WEIGHT) / WHOLE_WEIGHT),
                  time);
    }
  return TRUE;
}

gboolean
cg_firefox_finish (CgFirefox *self, GError **error)
{
  g_autoptr (CgFirefoxStacks) contexts = cg_firefox_stacks_new (self);

  if (!self->is_processed)
    {
      g_set_error_literal (error, CG_ERROR, CG_ERROR_UNKNOWN_FORMAT,
                           _ ("This is Gecko's raw profile. Load it in the Firefox Profiler and "
                              "download it from there, which gives the processed form."));
      return FALSE;
    }
  if (self->product != 0)
    cg_execution_info_set (
        cg_stacks_get_info (self->stacks, CG_NONE), CG_INFO_COMMAND,
        g_variant_new_take_string (g_utf8_make_valid (get_text (self, self->product), -1)));
  for (gsize i = 0; i < self->threads.length; i++)
    if (self->threads.items[i].columns[CG_FIREFOX_SAMPLE_STACK].length > 0
        && (g_cancellable_set_error_if_cancelled (cg_input_get_cancellable (self->reading->input),
                                                  error)
            || !add_samples (self, contexts, i, error)))
      return FALSE;
  return TRUE;
}
