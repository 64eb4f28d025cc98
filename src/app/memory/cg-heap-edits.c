#include "app/memory/cg-heap-edits.h"

#include "app/time/cg-range-edits.h"
#include "model/cg-heap-events.h"

static gboolean
is_stretch (CgRange range)
{
  return !cg_range_is_whole (range) && !cg_range_is_moment (range);
}

static void
show_event (CgViewState *self, CgProfile *profile, CgId event)
{
  if (event != CG_NONE)
    cg_set_string (&self->event, cg_event_type_get_name (cg_profile_get_event (profile, event)));
}

static void
show_leaked_column (CgViewState *self, gboolean is_shown)
{
  const char *leaked = cg_heap_events[CG_HEAP_LEAKED].name;
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) columns = NULL;

  for (char **name = self->columns; *name != NULL; name++)
    if (!g_str_equal (*name, leaked))
      g_strv_builder_add (builder, *name);
  if (is_shown)
    g_strv_builder_add (builder, leaked);
  columns = g_strv_builder_end (builder);
  cg_set_strv (&self->columns, columns);
}

void
cg_view_state_choose_heap_range (CgViewState *self, const CgHeapChart *chart, CgRange range)
{
  CgProfile *profile = chart->profile;
  const CgId held = cg_profile_find_held_event (profile);
  const CgId allocated = cg_profile_find_heap_event (profile, CG_HEAP_ALLOCATED);
  const CgId shown = self->event != NULL ? cg_profile_find_event (profile, self->event) : held;
  const CgRange old = self->range;

  cg_view_state_set_range (self, range, chart->run);
  if (self->compare.mode == CG_COMPARE_RANGE
      && cg_range_is_moment (self->range) != cg_range_is_moment (self->compare.base_range))
    self->compare.mode = CG_COMPARE_NOTHING;
  if (cg_range_is_moment (self->range))
    show_event (self, profile, held);
  if (allocated == CG_NONE || is_stretch (old) == is_stretch (self->range))
    return;
  if (shown == (is_stretch (old) ? allocated : held))
    show_event (self, profile, is_stretch (old) ? held : allocated);
  show_leaked_column (self, is_stretch (self->range));
}

void
cg_view_state_compare_moments (CgViewState *self, const CgHeapChart *chart, CgTime one,
                               CgTime other)
{
  const CgRange base = cg_range_for_moment (MIN (one, other));

  cg_view_state_choose_heap_range (self, chart, cg_range_for_moment (MAX (one, other)));
  if (one == other)
    return;
  cg_view_state_compare_range (self, &base);
  /* Unlike two ranges, two moments have no lengths to differ in. */
  self->compare.by_share = FALSE;
}
