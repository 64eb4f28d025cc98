#include "formats/perf/cg-perf-recording.h"

gboolean
cg_perf_recording_advance (CgPerfRecording *self, CgPerfStep step, double fraction, GError **error)
{
  static const double starts[] = { 0, 0.15, 0.6, 0.85, 1 };

  g_mutex_lock (&self->progress_lock);
  cg_input_report_progress (self->reading->input,
                            starts[step] + fraction * (starts[step + 1] - starts[step]));
  g_mutex_unlock (&self->progress_lock);
  return !g_cancellable_set_error_if_cancelled (cg_input_get_cancellable (self->reading->input),
                                                error);
}
