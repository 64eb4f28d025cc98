/* Says why a file is missing or may not fit, and lets the user point to it.
 *
 * The signal "located" tells that files may now be found that were not before. */
#pragma once

#include <gtk/gtk.h>

#define CG_TYPE_REMARK_BAR (cg_remark_bar_get_type ())
G_DECLARE_FINAL_TYPE (CgRemarkBar, cg_remark_bar, CG, REMARK_BAR, GtkBox)

/* Without @remark it hides. @missing is the recorded path to ask for, or NULL. Both are copied. */
void cg_remark_bar_show (CgRemarkBar *self, const char *remark, const char *missing);
