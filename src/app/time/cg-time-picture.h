/* Pixels of a time view, painted once and kept while only the pointer moves. Main thread only. */
#pragma once

#include "render/cg-painter.h"

#include <gtk/gtk.h>

typedef void (*CgPaintFunc) (gpointer widget, const CgPainter *painter);

/* Returns all of @widget as @paint draws it on the theme's background. */
GskRenderNode *cg_time_picture_paint (GtkWidget *widget, CgPaintFunc paint);
/* Calls @invalidate with @widget whenever the style or the scale makes its pictures outdated. */
void cg_time_picture_watch (GtkWidget *widget, GCallback invalidate);
/* Has @scrollbar follow @adjustment, and be seen only while there is something to scroll. */
void cg_scrollbar_attach (GtkScrollbar *scrollbar, GtkAdjustment *adjustment);
