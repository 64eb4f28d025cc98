/* What happened at each line or instruction, for one event and the selected parts. Immutable. */
#pragma once

#include "analysis/cg-analysis.h"
#include "model/cg-comparison.h"
#include "model/cg-positions.h"

typedef enum
{
  CG_BY_LINE,
  CG_BY_ADDRESS,
} CgGrain;

typedef struct
{
  CgSiteKind kind;
  CgId function;
  CgPosition position;
  CgId target_function; /* of a call or jump */
  CgPosition target;    /* of a jump */
  CgCost cost;   /* self cost, or that under a call; unknown where it would count something twice */
  double weight; /* what it is ranked and drawn by */
  CgCost count;  /* calls made, or times the jump was reached */
  CgCost taken;
  CgCost other_cost; /* in a comparison, the base's; unknown where its lines are not the same */
  guint32 base_line; /* if not 0, it is that line of the base, and only follows `position` */
} CgSiteCost;

typedef struct
{
  CgFigures *figures;
  CG_VECTOR (CgSiteCost) rows;
  gboolean ignores_filters; /* only stacks say which of a line's cost a filter keeps */
} CgSiteCosts;

/* In a comparison they are of the profile alone. Rows are ordered by position. At each, self cost
 * comes first, then the calls by falling cost, then the jumps. */
CgSiteCosts *cg_site_costs_new (const CgAnalysis *analysis, CgId function, CgGrain grain);
/* Puts the rows in that order again. */
void cg_site_costs_sort (CgSiteCosts *self);
/* The self cost of every known line, the most expensive first. Where a line was inlined into
 * several functions, it is one row, with the function of its largest entry. */
CgSiteCosts *cg_hot_lines_new (const CgAnalysis *analysis);
CgSiteCosts *cg_site_costs_ref (CgSiteCosts *self);
void cg_site_costs_unref (CgSiteCosts *self);

/* Whether it is the self cost of the line at its position, and nothing that is listed under that.
 */
static inline gboolean
cg_site_cost_is_line (const CgSiteCost *site)
{
  return site->kind == CG_SITE_COST && site->base_line == 0;
}

/* Its two costs as before and after, with their verdict. @figures have a comparison. */
CgPair cg_site_cost_get_pair (const CgSiteCost *site, const CgFigures *figures);
/* Returns the line as a target. */
CgTarget *cg_site_cost_dup_target (const CgSiteCost *site, const CgSymbols *symbols);
/* "600 calls", "taken 6 of 8 times", or "" where nothing was counted. */
char *cg_site_cost_describe_count (const CgSiteCost *site);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CgSiteCosts, cg_site_costs_unref)
