/* The base's rows are moved to the profile's positions and added to its rows. Sorting then brings
 * the two halves of each line together. */
#include "render/code/cg-compared-lines.h"

#include <math.h>
#include <stdlib.h>

/* Puts the base's rows in terms of the common graph, and drops its jumps. */
static void
translate (CgSiteCosts *others, const CgAnalysis *analysis)
{
  const CgComparison *comparison = analysis->figures->comparison;
  const CgComparedSide *side = &comparison->sides[!comparison->own_side];
  gsize n_kept = 0;

  for (gsize i = 0; i < others->rows.length; i++)
    {
      const CgSiteCost other = others->rows.items[i];

      if (other.kind <= CG_SITE_CALL && other.cost != CG_COST_UNKNOWN)
        others->rows.items[n_kept++] =
            (CgSiteCost){ other.kind,
                          side->nodes[other.function],
                          { 0, cg_matching_map_string (analysis->matching, other.position.file),
                            other.position.line },
                          other.kind == CG_SITE_CALL ? side->nodes[other.target_function] : CG_NONE,
                          .other_cost = cg_cost_scale (other.cost, side->factor) };
    }
  others->rows.length = n_kept;
}

static void
move (CgSiteCost *site, const CgTwinFile *twin)
{
  const guint32 line = site->position.line;

  if (twin->kind == CG_TWIN_NONE)
    return;
  site->position.file = twin->own_file;
  if (twin->kind == CG_TWIN_ALIGNED && line < twin->own_lines.length)
    {
      site->position.line = twin->own_lines.items[line];
      site->base_line = twin->is_base_only.items[line] ? line : 0;
    }
  else if (line > 0 && (twin->kind == CG_TWIN_APART || twin->kind == CG_TWIN_ALIGNED))
    {
      site->base_line = line;
      site->cost = CG_COST_UNKNOWN;
    }
}

static int
compare_keys (gconstpointer first, gconstpointer second, gpointer data)
{
  const CgSiteCost *a = first;
  const CgSiteCost *b = second;
  const guint64 keys[][2] = {
    { cg_id_pair (a->position.file, a->position.line),
      cg_id_pair (b->position.file, b->position.line) },
    { cg_id_pair (a->base_line, a->kind), cg_id_pair (b->base_line, b->kind) },
    { a->target_function, b->target_function },
    { cg_id_pair (a->target.file, a->target.line), cg_id_pair (b->target.file, b->target.line) },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (keys); i++)
    if (keys[i][0] != keys[i][1])
      return CG_COMPARE (keys[i][0], keys[i][1]);
  return 0;
}

/* The sort is stable, so the profile's half of a line comes first. */
static void
merge_rows (CgSiteCosts *self)
{
  gsize n_kept = 0;

  g_qsort_with_data (self->rows.items, (int) self->rows.length, sizeof (CgSiteCost), compare_keys,
                     NULL);
  for (gsize i = 0; i < self->rows.length; i++)
    {
      const CgSiteCost *row = &self->rows.items[i];
      CgSiteCost *last = n_kept > 0 ? &self->rows.items[n_kept - 1] : NULL;

      if (last != NULL && compare_keys (last, row, NULL) == 0)
        last->other_cost = cg_cost_add_unless_unknown (last->other_cost, row->other_cost);
      else
        self->rows.items[n_kept++] = *row;
    }
  self->rows.length = n_kept;
  for (CgSiteCost *row = self->rows.items; row < self->rows.items + n_kept; row++)
    row->weight = MAX (cg_cost_weight (row->cost), cg_cost_weight (row->other_cost));
}

/* Adds the rows of @others, which may be NULL, and returns how their files were matched. */
static CgTwinFiles *
add_other_side (CgSiteCosts *self, CgSiteCosts *others, const CgAnalysis *analysis,
                const CgOrigin *origin)
{
  const CgComparison *comparison = analysis->figures->comparison;
  CgTwinFiles *twins = NULL;

  cg_figures_unref (self->figures);
  self->figures = cg_figures_ref (analysis->figures);
  if (others != NULL)
    {
      translate (others, analysis);
      twins = cg_twin_files_new (analysis, origin, self, others);
    }
  for (CgSiteCost *row = self->rows.items; row < self->rows.items + self->rows.length; row++)
    {
      const CgTwinFile *twin = cg_twin_files_find (twins, row->position.file);
      const gboolean is_apart =
          twin != NULL && twin->kind == CG_TWIN_APART && row->position.line > 0;

      row->cost = cg_cost_scale (row->cost, comparison->sides[comparison->own_side].factor);
      row->other_cost = row->cost == CG_COST_UNKNOWN || is_apart ? CG_COST_UNKNOWN : 0;
    }
  for (gsize i = 0; others != NULL && i < others->rows.length; i++)
    {
      CgSiteCost row = others->rows.items[i];

      move (&row, &twins->files.items[twins->by_base_file[row.position.file]]);
      cg_vector_push (&self->rows, row);
    }
  return twins;
}

/* What was taken out of a function is shown whole, with the lines that cost nothing. */
static void
add_idle_lines (CgSiteCosts *self, const CgSiteCosts *others, const CgTwinFiles *twins)
{
  for (gsize i = 1; i < others->rows.length; i++)
    {
      const CgSiteCost *next = &others->rows.items[i];
      const CgTwinFile *twin = &twins->files.items[twins->by_base_file[next->position.file]];
      const guint32 first =
          next[-1].position.file == next->position.file ? next[-1].position.line : 0;

      for (guint32 line = first;
           first > 0 && line <= next->position.line && line < twin->own_lines.length; line++)
        if (twin->is_base_only.items[line])
          cg_vector_push (&self->rows,
                          ((CgSiteCost){ CG_SITE_COST,
                                         next->function,
                                         { 0, twin->own_file, twin->own_lines.items[line] },
                                         CG_NONE,
                                         .base_line = line }));
    }
}

/* Rows that cannot be placed follow the last line of their file, so that they stay together. */
static void
gather_unplaced (CgSiteCosts *self, gsize n_own)
{
  g_autofree guint32 *ends =
      g_new0 (guint32, cg_symbols_count_strings (self->figures->graph->symbols));

  for (gsize i = 0; i < self->rows.length; i++)
    {
      CgSiteCost *row = &self->rows.items[i];

      if (i < n_own)
        ends[row->position.file] = MAX (ends[row->position.file], row->position.line);
      else if (row->cost == CG_COST_UNKNOWN)
        row->position.line = ends[row->position.file];
    }
}

CgSiteCosts *
cg_compared_lines_new (const CgAnalysis *analysis, CgId function, const CgOrigin *origin,
                       CgTwinFiles **twins)
{
  const CgId twin = cg_matching_find_in_base (analysis->matching, function);
  CgSiteCosts *self = cg_site_costs_new (analysis, function, CG_BY_LINE);
  g_autoptr (CgSiteCosts) others =
      twin != CG_NONE ? cg_site_costs_new (analysis->other, twin, CG_BY_LINE) : NULL;
  const gsize n_own = self->rows.length;

  *twins = add_other_side (self, others, analysis, origin);
  gather_unplaced (self, n_own);
  if (others != NULL)
    add_idle_lines (self, others, *twins);
  merge_rows (self);
  cg_site_costs_sort (self);
  return self;
}

/* A change within noise counts as none, and a row with one side as if the other were 0. */
static double
measure_change (const CgSiteCosts *self, const CgSiteCost *site)
{
  const CgPair pair = cg_site_cost_get_pair (site, self->figures);

  return cg_pair_is_noise (pair)
             ? 0
             : fabs (cg_cost_weight (pair.after) - cg_cost_weight (pair.before));
}

typedef struct
{
  double change;
  CgSiteCost site;
} Ranked;

static int
compare_changes (gconstpointer first, gconstpointer second)
{
  const Ranked *a = first;
  const Ranked *b = second;

  if (a->change != b->change)
    return CG_COMPARE (b->change, a->change);
  return a->site.weight != b->site.weight ? CG_COMPARE (b->site.weight, a->site.weight)
                                          : compare_keys (&a->site, &b->site, NULL);
}

CgSiteCosts *
cg_hot_lines_new_compared (const CgAnalysis *analysis, const CgOrigin *origin)
{
  CgSiteCosts *self = cg_hot_lines_new (analysis);
  g_autoptr (CgSiteCosts) others =
      analysis->other != NULL ? cg_hot_lines_new (analysis->other) : NULL;
  g_autofree Ranked *ranked = NULL;

  if (others == NULL)
    return self;
  cg_twin_files_free (add_other_side (self, others, analysis, origin));
  merge_rows (self);
  ranked = g_new (Ranked, self->rows.length + 1);
  for (gsize i = 0; i < self->rows.length; i++)
    ranked[i] = (Ranked){ measure_change (self, &self->rows.items[i]), self->rows.items[i] };
  qsort (ranked, self->rows.length, sizeof *ranked, compare_changes);
  for (gsize i = 0; i < self->rows.length; i++)
    self->rows.items[i] = ranked[i].site;
  return self;
}
