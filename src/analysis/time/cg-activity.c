#include "analysis/time/cg-activity.h"

/* An amount spread over a stretch gives its two end columns their parts, and leaves a step up and a
 * step down for the columns between. So a long interval takes no longer than a short one. */
typedef struct
{
  double amount;
  double step;
} Sum;

typedef struct
{
  const CgLanes *lanes;
  const guint8 *marks;
  guint n_columns;
  double scale; /* columns for each nanosecond */
  Sum *all;
  Sum *selected;
} Spreading;

guint8 *
cg_lanes_mark_node (const CgLanes *lanes, CgId node)
{
  const CgCallGraph *graph = lanes->figures->graph;
  CgId n_contexts;
  const CgContext *contexts = cg_profile_get_contexts (lanes->profile, &n_contexts);
  guint8 *marks = g_new0 (guint8, (gsize) n_contexts + 1);

  for (CgId i = 0; i < n_contexts; i++)
    {
      const CgId own = cg_lanes_get_node (lanes, i);

      marks[i] = own == node || cg_call_graph_collapse (graph, own) == node
                 || (contexts[i].parent != CG_NONE && marks[contexts[i].parent]);
    }
  return marks;
}

/* @left and @right are in columns, and there is a spare column at the end. */
static inline void
spread (Sum *sums, double left, double right, double amount)
{
  const guint first = (guint) left;
  const guint last = (guint) right;
  double rate;

  if (G_LIKELY (first == last))
    {
      sums[first].amount += amount;
      return;
    }
  rate = amount / (right - left);
  sums[first].amount += rate * (first + 1 - left);
  sums[last].amount += rate * (right - last);
  sums[first + 1].step += rate;
  sums[last].step -= rate;
}

static inline double
to_column (const Spreading *self, CgTime time)
{
  return MIN ((double) (time - self->lanes->start) * self->scale, self->n_columns);
}

/* An interval counts only by what it changes: inside a caller that counts, it is counted already.
 */
static void
spread_series (const Spreading *self, const CgSeries *series)
{
  const CgExtents extents = cg_lanes_get_extents (self->lanes, series);
  const double factor =
      series->kind == CG_SERIES_SAMPLES && extents.factor > 0 ? extents.factor : 1;

  for (CgId i = 0; i < cg_series_count (series); i++)
    {
      const CgId parent = series->kind == CG_SERIES_INTERVALS ? series->parents.items[i] : CG_NONE;
      const CgId frame = cg_lanes_get_frame (self->lanes, series, i);
      const CgId around =
          parent != CG_NONE ? cg_lanes_get_frame (self->lanes, series, parent) : CG_NONE;
      const int shown = (frame != CG_NONE) - (around != CG_NONE);
      const int marked = self->marks == NULL ? 0
                                             : (frame != CG_NONE && self->marks[frame])
                                                   - (around != CG_NONE && self->marks[around]);
      double left, right, amount;

      if (shown == 0 && marked == 0)
        continue;
      left = to_column (self, series->times.items[i]);
      right = to_column (self, cg_extents_get_end (&extents, i));
      amount = cg_cost_weight (series->values.items[i]) * factor * self->scale;
      spread (self->all, left, right, amount * shown);
      spread (self->selected, left, right, amount * marked);
    }
}

static void
add_series (CgActivity *columns, guint n_columns, const CgLanes *lanes, const CgSeries *series,
            const guint8 *marks)
{
  g_autofree Sum *all = g_new0 (Sum, n_columns + 1);
  g_autofree Sum *selected = g_new0 (Sum, n_columns + 1);
  const Spreading spreading = { lanes, marks,   n_columns, n_columns / (double) lanes->run.to,
                                all,   selected };
  const gboolean waits = series->kind == CG_SERIES_WAITS;
  double level = 0, selected_level = 0;

  spread_series (&spreading, series);
  for (guint i = 0; i < n_columns; i++)
    {
      level += all[i].step;
      selected_level += selected[i].step;
      *(waits ? &columns[i].waiting : &columns[i].busy) += (float) (all[i].amount + level);
      *(waits ? &columns[i].selected_waiting : &columns[i].selected) +=
          (float) (selected[i].amount + selected_level);
    }
}

void
cg_activity_add (CgActivity *columns, guint n_columns, const CgLanes *lanes, const CgLane *lane,
                 const guint8 *marks)
{
  for (CgId i = 0; i < lane->n_bands; i++)
    add_series (columns, n_columns, lanes, lanes->bands.items[lane->first_band + i].series, marks);
}
