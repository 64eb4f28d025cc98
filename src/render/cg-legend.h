/* The scale that a comparison is coloured by. */
#pragma once

#include "render/cg-painter.h"

#define CG_LEGEND_WIDTH 230.0
#define CG_LEGEND_HEIGHT 18.0

void cg_legend_draw (const CgPainter *painter, CgPoint corner);
