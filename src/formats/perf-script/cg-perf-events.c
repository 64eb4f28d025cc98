#include "formats/perf-script/cg-perf-events.h"

#include "model/cg-first-event.h"
#include "model/cg-formula.h"

#include <glib/gi18n.h>

CgId
cg_perf_find_event (CgStacks *stacks, CgSpan name)
{
  const gboolean is_time =
      cg_span_starts_with (name, "cpu-clock") || cg_span_starts_with (name, "task-clock");

  return cg_stacks_find_event (stacks, name, is_time ? CG_UNIT_SECONDS : CG_UNIT_COUNT,
                               is_time ? 1e-9 : 1);
}

void
cg_perf_events_define_sums (CgBuilder *builder)
{
  CgProfile *profile = cg_builder_get_profile (builder);
  g_autoptr (GHashTable) formulas = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);

  for (CgId event = 0; event < cg_profile_count_events (profile); event++)
    {
      g_autofree char *name = cg_event_type_dup_sum_name (cg_profile_get_event (profile, event));
      g_autofree char *term = NULL;
      const char *earlier;
      char *formula;

      if (name == NULL || cg_profile_find_event (profile, name) != CG_NONE)
        continue;
      term = cg_formula_quote (cg_event_type_get_name (cg_profile_get_event (profile, event)));
      earlier = g_hash_table_lookup (formulas, name);
      formula = earlier != NULL ? g_strconcat (earlier, " + ", term, NULL) : g_strdup (term);
      if (earlier != NULL)
        cg_builder_define_event (builder, name, formula, _ ("The sum over all kinds of core"));
      g_hash_table_insert (formulas, g_steal_pointer (&name), formula);
    }
}
