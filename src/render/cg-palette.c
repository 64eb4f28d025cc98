#include "render/cg-palette.h"

double
cg_palette_get_hue (const CgAnalysis *analysis, CgId node)
{
  return cg_hue_of_node (analysis->graph, node);
}
