#include "analysis/growth/cg-growth.h"

#include "analysis/costs/cg-propagation.h"
#include "analysis/costs/cg-sample-counts.h"
#include "base/cg-error.h"
#include "model/cg-runs.h"

#include <glib/gi18n.h>
#include <math.h>
#include <stdlib.h>

#define LEAST_VALUE 1e-15
#define MOST_VALUE 1e18
/* Two values that lie close together can give any exponent, and a forecast must stay a number. */
#define STEEPEST_FORECAST 12.0

double
cg_growth_parse_value (const char *text)
{
  char *end;
  const double value = g_ascii_strtod (text, &end);

  return *end == '\0' && value >= LEAST_VALUE && value <= MOST_VALUE ? value : NAN;
}

const char *
cg_growth_parse_argument (const char *argument, double *value)
{
  g_autofree char *start = g_strndup (argument, strcspn (argument, "="));
  const char *rest = argument + strlen (start);

  *value = cg_growth_parse_value (start);
  return !isnan (*value) && *rest == '=' && rest[1] != '\0' ? rest + 1 : NULL;
}

static int
compare_runs (gconstpointer a, gconstpointer b)
{
  return CG_COMPARE (((const CgRun *) a)->value, ((const CgRun *) b)->value);
}

/* Those that have a value, by rising value. */
static CgRuns *
list_runs (CgProfile *profile)
{
  CgRuns *runs = cg_runs_new (profile, NULL);
  gsize n_kept = 0;

  for (gsize i = 0; i < runs->list.length; i++)
    if (runs->list.items[i].value >= LEAST_VALUE && runs->list.items[i].value <= MOST_VALUE)
      runs->list.items[n_kept++] = runs->list.items[i];
  runs->list.length = n_kept;
  if (n_kept > 0)
    qsort (runs->list.items, n_kept, sizeof (CgRun), compare_runs);
  return runs;
}

/* The selection of the runs from @first on that have its value. Sets *@end to the next run. */
static GBytes *
select_value (const CgRuns *runs, gsize first, gsize *end)
{
  gsize n_parts;
  const guint8 *selected = g_bytes_get_data (runs->selection, &n_parts);
  guint8 *parts = g_new0 (guint8, n_parts);
  const CgRun *list = runs->list.items;

  for (*end = first; *end < runs->list.length && list[*end].value == list[first].value; ++*end)
    memcpy (parts + list[*end].first_part, selected + list[*end].first_part, list[*end].n_parts);
  return g_bytes_new_take (parts, n_parts);
}

gboolean
cg_profile_is_series (CgProfile *profile)
{
  g_autoptr (CgRuns) runs = cg_profile_has_runs (profile) ? list_runs (profile) : NULL;

  return runs != NULL && runs->list.length > 1
         && runs->list.items[0].value < cg_vector_last (&runs->list).value;
}

void
cg_growth_set_up_view (CgProfile *profile, CgViewState *state)
{
  g_autoptr (CgRuns) runs = list_runs (profile);
  gsize first = 0, end;

  while (first < runs->list.length
         && runs->list.items[first].value < cg_vector_last (&runs->list).value)
    first++;
  g_clear_pointer (&state->parts, g_bytes_unref);
  state->parts = select_value (runs, first, &end);
  state->page = CG_PAGE_GROWTH;
}

/* Fills the table's column for one value, and returns the samples that a cost of 1 stands for. */
static double
measure (CgGrowth *self, gsize column, GBytes *parts)
{
  CgCallGraph *graph = self->figures->graph;
  g_autoptr (CgFigures) mean = cg_figures_compute (graph, parts, self->figures->event);
  const CgCost n_samples = cg_figures_count_own_samples (mean);

  for (CgId function = 0; function < graph->n_functions; function++)
    self->table[function * self->values.length + column] = mean->self[function];
  self->table[graph->n_functions * self->values.length + column] = mean->total;
  return n_samples > 0 && mean->total > 0 ? (double) n_samples / (double) mean->total : 0;
}

/* @costs is scratch space for the values. */
static CgCurve
fit_row (const CgGrowth *self, CgId row, const double *rates, double *costs)
{
  CgCurve curve = { row < self->figures->graph->n_functions ? row : CG_NONE,
                    .costs = self->table + row * self->values.length };

  for (gsize i = 0; i < self->values.length; i++)
    costs[i] = (double) MAX (curve.costs[i], 0);
  curve.law = cg_power_law_fit (self->values.items, costs, rates, self->values.length);
  return curve;
}

static gboolean
has_cost (const CgGrowth *self, const CgCurve *curve)
{
  for (gsize i = 0; i < self->values.length; i++)
    if (curve->costs[i] > 0)
      return TRUE;
  return FALSE;
}

static int
compare_curves (gconstpointer first, gconstpointer second)
{
  const CgCurve *a = first;
  const CgCurve *b = second;

  return a->forecast != b->forecast ? CG_COMPARE (b->forecast, a->forecast)
                                    : CG_COMPARE (a->function, b->function);
}

/* A forecast starts from the last measurement and not from the fitted line, which may miss it. */
static void
fit_curves (CgGrowth *self, const double *rates)
{
  const CgId n_functions = self->figures->graph->n_functions;
  g_autofree double *costs = g_new (double, self->values.length);
  double usual;

  self->total = fit_row (self, n_functions, rates, costs);
  usual = isnan (self->total.law.exponent) ? 0 : self->total.law.exponent;
  for (CgId function = 0; function < n_functions; function++)
    {
      CgCurve curve = fit_row (self, function, rates, costs);

      if (!has_cost (self, &curve))
        continue;
      curve.forecast =
          (double) MAX (curve.costs[self->values.length - 1], 0)
          * pow (CG_GROWTH_HORIZON,
                 fmin (cg_power_law_get_cautious (&curve.law, usual), STEEPEST_FORECAST));
      self->total.forecast += curve.forecast;
      cg_vector_push (&self->curves, curve);
    }
  if (self->curves.length > 0)
    qsort (self->curves.items, self->curves.length, sizeof (CgCurve), compare_curves);
}

static void
fill (CgGrowth *self)
{
  g_autoptr (CgRuns) runs = list_runs (self->figures->graph->profile);
  g_autofree double *rates = g_new (double, runs->list.length);

  for (gsize i = 0; i < runs->list.length; i++)
    if (i == 0 || runs->list.items[i].value != runs->list.items[i - 1].value)
      cg_vector_push (&self->values, runs->list.items[i].value);
  self->table =
      g_new0 (CgCost, ((gsize) self->figures->graph->n_functions + 1) * self->values.length);
  for (gsize first = 0, end, column = 0; first < runs->list.length; first = end, column++)
    {
      g_autoptr (GBytes) parts = select_value (runs, first, &end);

      cg_vector_push (&self->n_runs, (CgId) (end - first));
      rates[column] = measure (self, column, parts);
    }
  fit_curves (self, rates);
}

CgGrowth *
cg_growth_new (CgFigures *figures, GError **error)
{
  g_autoptr (CgGrowth) self = g_atomic_rc_box_new0 (CgGrowth);

  self->figures = cg_figures_ref (figures);
  if (!cg_profile_is_series (figures->graph->profile))
    {
      g_set_error_literal (error, CG_ERROR, CG_ERROR_NO_DATA,
                           _ ("A series needs runs at two or more different values"));
      return NULL;
    }
  if (!cg_event_type_is_ratio (cg_figures_get_event_type (figures)))
    fill (self);
  if (self->curves.length > 0)
    return g_steal_pointer (&self);
  g_set_error_literal (error, CG_ERROR, CG_ERROR_NO_DATA,
                       _ ("In this event, no function has a self cost that adds up"));
  return NULL;
}

CgGrowth *
cg_growth_ref (CgGrowth *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_growth (gpointer data)
{
  CgGrowth *self = data;

  cg_figures_unref (self->figures);
  cg_vector_clear (&self->values);
  cg_vector_clear (&self->n_runs);
  cg_vector_clear (&self->curves);
  g_free (self->table);
}

void
cg_growth_unref (CgGrowth *self)
{
  g_atomic_rc_box_release_full (self, clear_growth);
}

double
cg_growth_get_horizon (const CgGrowth *self)
{
  return CG_GROWTH_HORIZON * cg_vector_last (&self->values);
}

double
cg_growth_get_share (const CgGrowth *self, const CgCurve *curve)
{
  const gsize last = self->values.length - 1;

  return self->total.costs[last] > 0 && curve->costs[last] != CG_COST_UNKNOWN
             ? (double) curve->costs[last] / (double) self->total.costs[last]
             : NAN;
}

double
cg_growth_get_forecast_share (const CgGrowth *self, const CgCurve *curve)
{
  return self->total.forecast > 0 ? curve->forecast / self->total.forecast : NAN;
}
