#include "formats/cg-first-view.h"

#include "formats/perf-script/cg-perf-events.h"

static void
mark_used_events (const CgRecords *records, const CgCostVector *costs, gboolean *is_used)
{
  for (gsize column = 0; column < records->columns.length; column++)
    {
      gboolean *used = &is_used[records->columns.items[column]];

      for (gsize i = column; !*used && i < costs->length; i += records->columns.length)
        *used = costs->items[i] != 0 && costs->items[i] != CG_COST_UNKNOWN;
    }
}

static gboolean
have_same_unit (CgProfile *profile, CgId a, CgId b)
{
  return cg_event_type_get_unit (cg_profile_get_event (profile, a))
         == cg_event_type_get_unit (cg_profile_get_event (profile, b));
}

/* The first event, unless the selected parts have no cost of it: then one that they have, and if
 * possible in the same unit, as allocated bytes are to the bytes in use. */
static CgId
find_event_with_costs (CgProfile *profile)
{
  g_autofree gboolean *is_used = g_new0 (gboolean, cg_profile_count_events (profile));
  CgId best = CG_NONE;

  for (CgId part = 0; part < cg_profile_count_parts (profile) && !is_used[0]; part++)
    if (cg_part_get_selected (cg_profile_get_part (profile, part)))
      {
        const CgRecords *records = cg_profile_get_records (profile, part);

        mark_used_events (records, &records->context_costs, is_used);
        mark_used_events (records, &records->block_costs, is_used);
        mark_used_events (records, &records->counters, is_used);
      }
  for (CgId event = 0; event < cg_profile_count_events (profile); event++)
    if (is_used[event] && have_same_unit (profile, event, 0))
      return event;
    else if (is_used[event] && best == CG_NONE)
      best = event;
  return best != CG_NONE ? best : 0;
}

void
cg_first_view_choose (CgProfile *profile, CgViewState *state)
{
  const CgId event = cg_perf_events_find_sum (profile, find_event_with_costs (profile));

  if (event != 0)
    cg_set_string (&state->event, cg_event_type_get_name (cg_profile_get_event (profile, event)));
  if (!cg_profile_has_calls (profile) || g_str_equal (cg_profile_get_format (profile), "tflite"))
    state->page = CG_PAGE_MAP;
}
