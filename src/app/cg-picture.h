/* Pixels of a drawing, painted once and kept while only the pointer moves. */
#pragma once

#include "render/cg-painter.h"

#include <gtk/gtk.h>

typedef void (*CgPaintFunc) (gpointer data, const CgPainter *painter);

/* Returns @area as @paint draws it on the theme's background. Any thread may call it. */
GskRenderNode *cg_picture_paint (const CgTheme *theme, const PangoFontDescription *font, int scale,
                                 CgRect area, CgPaintFunc paint, gpointer data);

/* The rest is for the main thread. This paints all of @widget, which is @paint's data. */
GskRenderNode *cg_picture_paint_widget (GtkWidget *widget, CgPaintFunc paint);
/* Calls @invalidate with @widget whenever the style or the scale makes its pictures outdated. */
void cg_picture_watch (GtkWidget *widget, GCallback invalidate);
