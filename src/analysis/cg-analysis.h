/* All that one view state needs worked out from a profile. The window and the command line both
 * start here. Immutable and shared between threads. */
#pragma once

#include "analysis/compare/cg-matching.h"
#include "analysis/ownership/cg-ownership.h"
#include "analysis/ranking/cg-ranking.h"
#include "analysis/time/cg-scope.h"

typedef struct _CgAnalysis CgAnalysis;

struct _CgAnalysis
{
  CgProfile *profile; /* as loaded; the graph's profile is filtered, and holds only the scope */
  CgViewState *state; /* that it was made for */
  CgCallGraph *graph;
  gboolean estimated; /* a filter had to share costs out in proportion */
  CgScope scope;      /* the whole run, if the profile has no times */
  CgFigures *figures;
  CgFigures *whole;   /* the same for the whole run; NULL in a comparison, whose sides have it */
  GPtrArray *columns; /* CgFigures for those of the state's columns that the profile has */
  GPtrArray *spares;  /* those of events that were shown before or prepared, to switch quickly */
  CgRanking *ranking;
  CgId entry; /* where the program starts; CG_NONE if there are no functions */

  CgProfile *base; /* that it can be compared with; may be NULL */
  /* Only in a comparison, whose graph and figures are those of cg-comparison.h. These two have no
   * ranking. */
  CgAnalysis *own;
  CgAnalysis *other;
  CgMatching *matching;
};

/* What calls for a new analysis. */
#define CG_CHANGE_ANALYSIS (CG_CHANGE_PROFILE | CG_CHANGE_FIGURES | CG_CHANGE_RANKING)

/* Takes over from @previous, which may be NULL, whatever is still valid. The ranking may be a
 * hurried one. An event or a selection of parts that the profile does not have is replaced by the
 * default. Fails only if it is cancelled.
 */
CgAnalysis *cg_analysis_new (CgProfile *profile, const CgViewState *state,
                             const CgAnalysis *previous, GCancellable *cancellable, GError **error);
/* The same, and @base may be NULL. A comparison that cannot be made is left out. */
CgAnalysis *cg_analysis_new_with_base (CgProfile *profile, CgProfile *base,
                                       const CgViewState *state, const CgAnalysis *previous,
                                       GCancellable *cancellable, GError **error);
/* Returns an analysis without a ranking that only serves as a previous one: it has the figures of
 * the events after @self's, too. NULL if they are quick to work out anyway, and in a comparison. */
CgAnalysis *cg_analysis_prepare_events (const CgAnalysis *self, GCancellable *cancellable);
CgAnalysis *cg_analysis_ref (CgAnalysis *self);
void cg_analysis_unref (CgAnalysis *self);

/* Returns whose the functions of `graph` are, by the marks of `state`. */
static inline CgOwnership *
cg_analysis_dup_ownership (const CgAnalysis *self)
{
  return cg_ownership_dup (self->graph->profile, self->state->mine, self->state->not_mine);
}

/* Lends the analysis of the profile alone, in which its functions have the same ids. */
static inline const CgAnalysis *
cg_analysis_get_own (const CgAnalysis *self)
{
  return self->own != NULL ? self->own : self;
}

/* Returns the node that @target stands for, else the entry function. @target may be NULL. */
CgId cg_analysis_resolve (const CgAnalysis *self, const CgTarget *target);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CgAnalysis, cg_analysis_unref)
