#include "formats/json/cg-json-profile.h"

#include "base/cg-error.h"
#include "formats/firefox/cg-firefox.h"
#include "formats/speedscope/cg-speedscope.h"
#include "formats/trace/cg-trace.h"
#include "formats/v8/cg-v8.h"

#define BLANKS " \t\r\n"

/* A folded stack can start with "[unknown]". */
gboolean
cg_json_profile_recognise (const char *head, gsize length)
{
  const char *first = head + strspn (head, BLANKS);

  return (*first == '{' || *first == '[')
         && first[1 + strspn (first + 1, BLANKS)] == (*first == '{' ? '"' : '{');
}

gboolean
cg_json_profile_read (const CgReading *reading, GError **error)
{
  g_autoptr (CgStacks) stacks = cg_stacks_new (reading->builder, CG_COUNT_SAMPLES);
  g_auto (CgRepairs) repairs = { .builder = reading->builder };
  g_autoptr (CgV8) v8 = cg_v8_new (stacks, &repairs);
  g_autoptr (CgTrace) trace = cg_trace_new (stacks, &repairs, v8);
  g_autoptr (CgSpeedscope) speedscope = cg_speedscope_new (stacks, &repairs);
  g_autoptr (CgFirefox) firefox = cg_firefox_new (stacks, reading);
  const CgJsonListener listeners[] = { cg_firefox_listen (firefox), cg_v8_listen (v8),
                                       cg_trace_listen (trace), cg_trace_listen_for_frames (trace),
                                       cg_speedscope_listen (speedscope) };
  const CgWarning *warnings;
  guint n_earlier_warnings, n_warnings;
  gboolean is_read = FALSE;

  cg_profile_get_warnings (cg_builder_get_profile (reading->builder), &n_earlier_warnings);

  if (!cg_json_stream (reading, listeners, G_N_ELEMENTS (listeners), error))
    return FALSE;
  if (cg_firefox_was_found (firefox))
    {
      cg_builder_set_format (reading->builder, "firefox");
      is_read = cg_firefox_finish (firefox, error);
    }
  else if (cg_speedscope_was_found (speedscope))
    {
      cg_builder_set_format (reading->builder, "speedscope");
      is_read = cg_speedscope_finish (speedscope, error);
    }
  else if (cg_trace_was_found (trace))
    {
      cg_builder_set_format (reading->builder, "trace-event");
      is_read = cg_trace_finish (trace, cg_input_get_cancellable (reading->input), error);
    }
  else if (cg_v8_was_found (v8))
    {
      cg_builder_set_format (reading->builder, "cpuprofile");
      is_read = cg_v8_flush (v8, cg_stacks_find_track (stacks, cg_span_of ("all")), error);
    }
  else
    cg_error_set_unknown_format (error);
  if (is_read && cg_stacks_finish (stacks, error))
    return TRUE;
  /* Damage may be why nothing was found. */
  warnings = cg_profile_get_warnings (cg_builder_get_profile (reading->builder), &n_warnings);
  if (n_warnings > n_earlier_warnings)
    g_prefix_error (error, "%s%s ", warnings[n_earlier_warnings].message,
                    g_str_has_suffix (warnings[n_earlier_warnings].message, ".") ? "" : ".");
  return FALSE;
}
