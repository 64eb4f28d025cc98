/* The flame chart of the Timeline page and of its export: the stacks of each selected thread in the
 * order of time, and rows for counters and instant events.
 *
 * A chart is made on any thread, and from then on belongs to the one that draws it. Its sections
 * lie one under the other from 0. A view of it is drawn under a ruler, and is laid out anew for
 * every frame, which is quick at any scale. */
#pragma once

#include "analysis/ranking/cg-search.h"
#include "render/time/cg-chart-boxes.h"
#include "render/time/cg-name-labels.h"

#define CG_CHART_HEADER_HEIGHT 22.0

typedef struct
{
  const CgLane *lane; /* one of these two is set */
  const CgMoments *moments;
  double top;
  double height; /* with its header */
  gboolean is_folded;
} CgChartSection;

typedef struct
{
  CgAnalysis *analysis; /* of one side */
  CgLanes *lanes;
  CgSearch *search; /* NULL if nothing is searched for */
  CG_VECTOR (CgChartSection) sections;
  double height;

  /* The view that was laid out last */
  CgAxis axis;
  double scroll;
  double view_height; /* with the ruler */
  CgChartBoxes boxes;

  const CgTheme *theme; /* that the colours are for */
  guint32 *colours;     /* for each node; 0 until it is drawn */
  CgNameLabels *labels;
} CgFlameChart;

/* The profile has times. @lanes are kept if they suit, and may be NULL. */
CgFlameChart *cg_flame_chart_new (const CgAnalysis *analysis, CgLanes *lanes, const char *search);
void cg_flame_chart_free (CgFlameChart *self);

/* What the page shows: the state's own stretch, else its range with a margin, else the run. */
CgRange cg_flame_chart_get_shown (const CgFlameChart *self, const CgViewState *state);
void cg_flame_chart_fold (CgFlameChart *self, CgId section, gboolean is_folded);
/* Folds what is folded in @other. */
void cg_flame_chart_fold_like (CgFlameChart *self, const CgFlameChart *other);

void cg_flame_chart_lay_out (CgFlameChart *self, CgAxis axis, double scroll, double view_height);

/* The rest are about the view that was laid out, in its own pixels. */

/* Draws it with the ranges of @state. @notes are those on ranges, or NULL. */
void cg_flame_chart_draw (CgFlameChart *self, const CgPainter *painter, const CgViewState *state,
                          const GPtrArray *notes);
CgRect cg_flame_chart_locate (const CgFlameChart *self, const CgChartBox *box);
/* Lends the box at @point until the next layout, or returns NULL. */
const CgChartBox *cg_flame_chart_pick (const CgFlameChart *self, CgPoint point);
/* Returns the section whose header is at @y, or CG_NONE. */
CgId cg_flame_chart_pick_header (const CgFlameChart *self, double y);
/* Lines of plain text about what is at @point, or NULL. */
char *cg_flame_chart_describe (const CgFlameChart *self, CgPoint point);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CgFlameChart, cg_flame_chart_free)
