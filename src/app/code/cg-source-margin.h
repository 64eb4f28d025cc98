/* What is drawn beside and under the lines of a source view. */
#pragma once

#include "render/code/cg-source-listing.h"
#include "state/cg-annotations.h"

#include <gtk/gtk.h>

/* Either a call, a jump or a line of the base, or a note. Both are borrowed. */
typedef struct
{
  const CgSiteCost *site;
  const CgNote *note;
} CgAside;

typedef struct
{
  GtkWidget *widget;
  GtkSnapshot *snapshot;
  const CgSourceListing *listing;
  graphene_rect_t visible; /* in the buffer's coordinates */
} CgMargin;

/* In pixels, for the widget's font. */
int cg_margin_get_width (GtkWidget *widget);
int cg_margin_get_row_height (GtkWidget *widget);

void cg_margin_draw_background (const CgMargin *self);
void cg_margin_draw_line (const CgMargin *self, int y, guint section, guint32 number);
/* @x is where the code of its line starts. */
void cg_margin_draw_aside (const CgMargin *self, int x, int y, const CgAside *aside);
