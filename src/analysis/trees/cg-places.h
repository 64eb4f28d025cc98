/* Makes the table of places for a set of figures, and answers questions that span all of it. Any
 * thread may call these, as the result is immutable. */
#pragma once

#include "analysis/trees/cg-place-table.h"

CgPlaces *cg_places_new (CgFigures *figures, CgPlacesFlags flags);
CgPlaces *cg_places_ref (CgPlaces *self);
void cg_places_unref (CgPlaces *self);

/* Sets the costs of @row to a ratio's values for @inputs, which has a row for each of its inputs.
 */
void cg_places_evaluate (const CgPlaces *self, const CgRow *inputs, CgRow *row);

/* Says whether a function is wanted. */
typedef gboolean (*CgFunctionTest) (gpointer data, CgId function);

/* Returns for each place the fraction of it that is an outermost call of a wanted function: 0 or 1
 * with stacks. Free it with g_free(). */
double *cg_places_find_outermost (const CgPlaces *self, CgFunctionTest is_wanted, gpointer data);
/* The same for one function or cycle. */
double *cg_places_find_node (const CgPlaces *self, CgId node);
/* The cost, or for a ratio the weight, of the stacks that hold a function which matches @query,
 * each counted once. */
CgCost cg_places_sum_matches (const CgPlaces *self, const char *query);

/* The costs that a comparison shows for a row. */
static inline CgPair
cg_row_get_pair (const CgRow *self, gboolean inclusive)
{
  return inclusive && self->inclusive != CG_COST_UNKNOWN
             ? (CgPair){ self->inclusive_before, self->inclusive, CG_VERDICT_NONE }
             : (CgPair){ self->self_before, self->self, CG_VERDICT_NONE };
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CgPlaces, cg_places_unref)
