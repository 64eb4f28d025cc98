/* Functions' names, shaped once and then drawn at any width. Laying a name out anew for each box
 * would take most of a frame. It belongs to one thread. */
#pragma once

#include "model/cg-call-graph.h"
#include "render/cg-painter.h"

typedef struct _CgNameLabels CgNameLabels;

/* Borrows @graph. The font is that of the first painter. */
CgNameLabels *cg_name_labels_new (const CgCallGraph *graph);
void cg_name_labels_free (CgNameLabels *self);
/* Draws the name of @node in @box with the painter's source. If it is too long it loses its scopes,
 * and then its end. */
void cg_name_labels_draw (CgNameLabels *self, const CgPainter *painter, CgId node, CgRect box);
