#include "analysis/ranking/cg-start-up.h"

#include "analysis/ownership/cg-ownership.h"

#define N_EXAMINED_ROWS ((gsize) 200)
#define FEWEST_FOLDED 3
/* With more of the total as its own cost, a function is worth its row. */
#define MOST_SELF_SHARE 0.005

static gboolean
is_by_inclusive_cost (const CgRanking *ranking, const CgViewState *state)
{
  return ranking->grouping == CG_GROUP_NONE && ranking->sort == CG_SORT_INCLUSIVE
         && !ranking->is_reversed && ranking->figures->comparison == NULL && *state->search == '\0';
}

/* The loader's entry point often has no symbol, and is known only by having no caller. */
static gboolean
only_starts (const CgOwnership *ownership, const CgCallGraph *graph, CgId node)
{
  return cg_ownership_is_plumbing (ownership, node)
         || (!cg_ownership_is_mine (ownership, node) && cg_ownership_is_unnamed (ownership, node)
             && graph->first_incoming[node] == graph->first_incoming[node + 1]
             && graph->first_call[node] < graph->first_call[node + 1]);
}

CgRanking *
cg_start_up_fold (CgRanking *ranking, const CgViewState *state)
{
  CgFigures *figures = ranking->figures;
  const gsize n_examined =
      is_by_inclusive_cost (ranking, state) ? MIN (ranking->rows.length, N_EXAMINED_ROWS) : 0;
  g_autoptr (CgOwnership) ownership =
      cg_ownership_dup (figures->graph->profile, state->mine, state->not_mine);
  g_auto (CgIdVector) folded = { 0 };
  g_auto (CgIdVector) kept = { 0 };
  CgCost cost = 0;
  CgRanking *self;

  for (gsize i = 0; i < n_examined; i++)
    {
      const CgId node = ranking->rows.items[i];
      const gboolean is_folded =
          only_starts (ownership, figures->graph, node)
          && ABS (cg_figures_get_share (figures, figures->self[node])) < MOST_SELF_SHARE;

      cg_vector_push (is_folded ? &folded : &kept, node);
      cost = is_folded ? cg_cost_add (cost, figures->self[node]) : cost;
    }
  if (folded.length < FEWEST_FOLDED)
    return cg_ranking_ref (ranking);

  self = cg_ranking_copy_without_rows (ranking);
  self->open_group = g_strcmp0 (state->open_group, "") == 0 ? 0 : CG_NONE;
  cg_vector_push (&self->groups, ((CgGroup){ folded.items[0], (CgId) folded.length }));
  cg_vector_push (&self->group_costs, cost);
  cg_vector_push (&self->rows, CG_GROUP_ROW);
  if (self->open_group != CG_NONE)
    cg_vector_append (&self->rows, &folded);
  cg_vector_append (&self->rows, &kept);
  memcpy (cg_vector_extend (&self->rows, ranking->rows.length - n_examined),
          ranking->rows.items + n_examined, (ranking->rows.length - n_examined) * sizeof (CgId));
  return self;
}

gboolean
cg_start_up_has_row (const CgRanking *ranking, gsize position)
{
  return ranking->grouping == CG_GROUP_NONE && ranking->open_group != CG_NONE
         && position <= ranking->groups.items[0].n_functions;
}
