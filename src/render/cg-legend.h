/* What the colours of a drawing mean, for the window and for exports: whose code it is, or in a
 * comparison how its cost changed. A legend is immutable and may be made on any thread. */
#pragma once

#include "analysis/cg-analysis.h"
#include "render/cg-painter.h"

#define CG_LEGEND_SWATCH 12.0

typedef struct
{
  char *title; /* UTF-8 */
  gboolean is_trend;
  double value; /* a hue or a trend */
} CgLegendEntry;

/* It has no entries where colours only tell functions apart. */
typedef struct
{
  CG_VECTOR (CgLegendEntry) entries;
} CgLegend;

CgLegend *cg_legend_new (const CgAnalysis *analysis);
void cg_legend_free (CgLegend *self);
void cg_legend_draw_swatch (const CgLegendEntry *entry, const CgPainter *painter, CgRect box);
/* Draws the entries in rows of at most @width, and returns their height. Without a painter, it only
 * measures. */
double cg_legend_paint (const CgLegend *self, const CgPainter *painter, CgPoint corner,
                        double width);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CgLegend, cg_legend_free)
