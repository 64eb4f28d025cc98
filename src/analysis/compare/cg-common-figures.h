/* Lays the figures of two sides over one graph, the union of theirs. Each side was worked out
 * alone and is only copied, because the union can have cycles that neither side has. Any thread
 * may call these; the results are immutable. */
#pragma once

#include "analysis/compare/cg-matching.h"
#include "model/cg-figures.h"
#include "state/cg-view-state.h"

/* The union of both sides' functions and calls. Its profile has the events and parts of @own, and
 * no real costs. Events that the base stores more finely take its scale. */
CgCallGraph *cg_common_graph_new (const CgFigures *own, const CgFigures *base,
                                  const CgMatching *matching);
/* @graph must have been made for the graphs of @own and @base. Returns the side after, with its
 * comparison. */
CgFigures *cg_common_figures_new (CgCallGraph *graph, CgFigures *own, CgFigures *base,
                                  const CgMatching *matching, const CgCompareSettings *settings);

/* Returns the event of @base that can be compared with @event of @own, or CG_NONE. */
CgId cg_find_common_event (CgProfile *own, CgId event, CgProfile *base);
/* Fails with CG_ERROR_NOT_FOUND unless there is such an event. */
gboolean cg_check_comparable (CgProfile *own, CgProfile *base, GError **error);
