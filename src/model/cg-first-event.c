#include "model/cg-first-event.h"

/* How the counter units of Intel's, Arm's and Apple's cores start. */
static const char *const core_kinds[] = { "cpu_core/", "cpu_atom/", "cpu_lowpower/",
                                          "armv8_",    "armv9_",    "apple_" };

char *
cg_event_type_dup_sum_name (CgEventType *event)
{
  const char *name = cg_event_type_get_name (event);
  const char *first = strchr (name, '/'), *last = strrchr (name, '/');

  for (gsize i = 0; first != last && first + 1 != last && i < G_N_ELEMENTS (core_kinds); i++)
    if (g_str_has_prefix (name, core_kinds[i]))
      return g_strdup_printf ("%.*s%s%s", (int) (last - first - 1), first + 1,
                              last[1] != '\0' && last[1] != ':' ? ":" : "", last + 1);
  return NULL;
}

static gboolean
is_cost (CgCost cost)
{
  return cost != 0 && cost != CG_COST_UNKNOWN;
}

static void
mark_used_events (const CgRecords *records, gboolean *is_used)
{
  const CgCostVector *contexts = &records->context_costs;

  for (CgId column = 0; column < records->columns.length; column++)
    {
      gboolean *used = &is_used[records->columns.items[column]];

      *used |= column < records->counters.length && is_cost (records->counters.items[column]);
      for (gsize i = column; !*used && i < contexts->length; i += records->columns.length)
        *used = is_cost (contexts->items[i]);
      for (gsize row = 0; !*used && row < records->block_functions.length; row++)
        *used = is_cost (cg_records_get_block_cost (records, row, column));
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
      mark_used_events (cg_profile_get_records (profile, part), is_used);
  for (CgId event = 0; event < cg_profile_count_events (profile); event++)
    if (is_used[event] && have_same_unit (profile, event, 0))
      return event;
    else if (is_used[event] && best == CG_NONE)
      best = event;
  return best != CG_NONE ? best : 0;
}

CgId
cg_profile_find_first_event (CgProfile *profile)
{
  const CgId event = find_event_with_costs (profile);
  g_autofree char *name = cg_event_type_dup_sum_name (cg_profile_get_event (profile, event));
  const CgId sum = name != NULL ? cg_profile_find_event (profile, name) : CG_NONE;

  return sum != CG_NONE ? sum : event;
}
