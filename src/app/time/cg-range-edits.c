#include "app/time/cg-range-edits.h"

CgTime
cg_axis_get_round_time (const CgAxis *axis, double x)
{
  const double pixel = (double) (axis->shown.to - axis->shown.from) / axis->width;
  const CgTime time = cg_axis_get_time (axis, x);
  CgTime step = 1;

  while ((double) step * 10 <= pixel)
    step *= 10;
  return time == axis->shown.to ? time : MAX (time / step * step, axis->shown.from);
}

void
cg_view_state_set_range (CgViewState *self, CgRange range, CgRange run)
{
  const gboolean compares_times =
      self->compare.mode == CG_COMPARE_REST || self->compare.mode == CG_COMPARE_RANGE;

  self->range = range.from <= run.from && range.to >= run.to ? CG_WHOLE_RUN : range;
  self->timeline = CG_WHOLE_RUN;
  if (cg_range_is_whole (self->range) && compares_times)
    {
      self->compare.mode = CG_COMPARE_NOTHING;
      self->compare.by_share = FALSE;
    }
}

void
cg_view_state_compare_range (CgViewState *self, const CgRange *base)
{
  const CgCompareMode mode = base != NULL ? CG_COMPARE_RANGE : CG_COMPARE_REST;

  self->compare.base_range = base != NULL ? *base : CG_WHOLE_RUN;
  if (self->compare.mode == mode)
    return;
  self->compare.mode = mode;
  self->compare.by_share = TRUE;
  self->compare.is_swapped = self->sort_reversed = FALSE;
  self->compare.sort = CG_BY_CHANGE;
}

void
cg_view_state_choose_parts (CgViewState *self, GBytes *current, const guint8 *chosen,
                            gboolean toggles)
{
  gsize n_parts;
  const guint8 *old = g_bytes_get_data (current, &n_parts);
  guint8 *new = g_memdup2 (chosen, n_parts);
  g_autoptr (GBytes) parts = g_bytes_new_take (new, n_parts);
  gboolean has_all = TRUE;

  for (gsize i = 0; i < n_parts; i++)
    has_all &= old[i] || !chosen[i];
  for (gsize i = 0; toggles && i < n_parts; i++)
    new[i] = chosen[i] ? !has_all : old[i];
  cg_set_bytes (&self->parts,
                g_bytes_equal (parts, current) || memchr (new, 1, n_parts) == NULL ? NULL : parts);
}
