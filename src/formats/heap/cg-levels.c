#include "formats/heap/cg-levels.h"

#include <glib/gi18n.h>

/* Marks the levels of the selected parts from @first on. */
static void
mark_levels (CgProfile *profile, CgId first, gboolean *is_marked)
{
  for (CgId part = first; part < cg_profile_count_parts (profile); part++)
    {
      const CgIdVector *columns = &cg_profile_get_records (profile, part)->columns;

      for (gsize i = 0; i < columns->length; i++)
        is_marked[columns->items[i]] |=
            cg_part_get_selected (cg_profile_get_part (profile, part))
            && cg_event_type_get_kind (cg_profile_get_event (profile, columns->items[i]))
                   == CG_EVENT_LEVEL;
    }
}

static gboolean
has_marked_event (CgPart *part, const gboolean *is_marked)
{
  const CgIdVector *columns = &cg_part_get_records (part)->columns;

  for (gsize i = 0; i < columns->length; i++)
    if (is_marked[columns->items[i]])
      return TRUE;
  return FALSE;
}

void
cg_levels_keep_apart (CgBuilder *builder, CgId first_part)
{
  CgProfile *profile = cg_builder_get_profile (builder);
  const guint n_events = cg_profile_count_events (profile);
  g_autofree gboolean *is_level = g_new0 (gboolean, n_events + 1);
  /* Go's profiles of several processes are merged on purpose, and scripts rely on their sums. */
  const gboolean adds_up = g_strcmp0 (cg_profile_get_format (profile), "pprof") == 0;
  gboolean has_levels = FALSE, clashes = FALSE;

  mark_levels (profile, first_part, is_level);
  for (CgId event = 0; event < n_events; event++)
    has_levels |= is_level[event];
  for (CgId id = 0; has_levels && id < first_part; id++)
    {
      CgPart *part = cg_profile_get_part (profile, id);

      if (!cg_part_get_selected (part) || !has_marked_event (part, is_level))
        continue;
      clashes = TRUE;
      cg_part_set_selected (part, adds_up);
    }
  if (clashes)
    cg_builder_warn (builder, 0, "%s",
                     adds_up ? _ ("The memory in use in this file is added to that in the files "
                                  "before it. That is only right for processes that ran side by "
                                  "side; otherwise select one part, or compare them.")
                             : _ ("Memory that is held in different runs does not add up, so this "
                                  "file is selected in place of the one before it. Select another "
                                  "part, or compare them."));
}
