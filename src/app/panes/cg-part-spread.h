/* How one cost is spread over the parts of one side: a plot, and its minimum, mean, maximum and
 * imbalance. Main thread only. */
#pragma once

#include "analysis/costs/cg-part-costs.h"

#include <gtk/gtk.h>

#define CG_TYPE_PART_SPREAD (cg_part_spread_get_type ())
G_DECLARE_FINAL_TYPE (CgPartSpread, cg_part_spread, CG, PART_SPREAD, GtkBox)

/* All are borrowed. @title names the side of a comparison, and is NULL outside one. */
void cg_part_spread_show (CgPartSpread *self, const char *title, CgPartCosts *costs,
                          GBytes *selection, double hue);
/* For the side whose parts the view does not choose. */
void cg_part_spread_ignore_clicks (CgPartSpread *self);
