/* A thin rounded bar of coloured stretches, each a share of its width. Several fill it. Main thread
 * only. */
#pragma once

#include <gtk/gtk.h>

#define CG_TYPE_SHARE_BAR (cg_share_bar_get_type ())
G_DECLARE_FINAL_TYPE (CgShareBar, cg_share_bar, CG, SHARE_BAR, GtkWidget)

void cg_share_bar_clear (CgShareBar *self);
/* Appends a stretch. @hue is one for cg_theme_tint(). */
void cg_share_bar_add (CgShareBar *self, double share, double hue);
