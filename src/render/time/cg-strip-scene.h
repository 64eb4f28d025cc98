/* The strip: a row of activity for each thread along the whole run. Immutable and shared between
 * threads. It does not depend on the range, which is drawn over it. */
#pragma once

#include "analysis/time/cg-activity.h"
#include "analysis/time/cg-stretch.h"
#include "render/time/cg-axis.h"

typedef struct
{
  char *name;
  char *process;      /* NULL unless it is the first of one of several processes */
  CgId lane;          /* CG_NONE for the summary and for a counter */
  CgMoments *counter; /* lent; NULL for threads */
  CgActivity *columns;
  float full;       /* the activity that fills its height */
  gboolean is_time; /* its activity is the part of the time that one thread ran */
} CgStripRow;

typedef struct
{
  CgLanes *lanes;
  CgFigures *figures; /* of the whole run, for the selected parts */
  CgAxis axis;
  CG_VECTOR (CgStripRow) rows;
  CgId *row_of_lane;
  double row_height;
  double names_left;   /* where the processes end and the threads' names start */
  gboolean can_expand; /* the summary stands for threads that could have rows */
  CgStretch stretch;   /* its node is CG_NONE if the run has none that is unusual */
} CgStripScene;

typedef struct
{
  CgId node; /* whose share is highlighted, or CG_NONE */
  double width;
  gboolean is_expanded; /* hundreds of threads get rows */
} CgStripSettings;

/* The profile has times. Takes over what still holds from @previous, which may be NULL. */
CgStripScene *cg_strip_scene_new (const CgAnalysis *analysis, CgStripSettings settings,
                                  const CgStripScene *previous);
CgStripScene *cg_strip_scene_ref (CgStripScene *self);
void cg_strip_scene_unref (CgStripScene *self);

/* The height of the ruler and of as many rows as are shown without scrolling. It follows from the
 * profile alone, so that the window can be laid out before there is a scene. */
double cg_strip_measure (CgProfile *profile);
/* Draws the ruler, and below it the rows from @scroll pixels on. */
void cg_strip_scene_draw (const CgStripScene *self, const CgPainter *painter, double scroll,
                          double height);
/* Returns the row at @y, or CG_NONE. */
CgId cg_strip_scene_pick_row (const CgStripScene *self, double scroll, double y);
/* The label of the unusual stretch in the ruler. It is empty if there is none. */
CgRect cg_strip_scene_locate_stretch (const CgStripScene *self);
/* Lines of plain text about the row's name or its activity at @x, or NULL. */
char *cg_strip_scene_describe (const CgStripScene *self, CgId position, double x);
char *cg_strip_scene_describe_stretch (const CgStripScene *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CgStripScene, cg_strip_scene_unref)
