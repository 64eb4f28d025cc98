/* The plot of one function's cost in each part. A click selects a part alone; with Ctrl it adds
 * or removes it. Main thread only. */
#pragma once

#include "analysis/costs/cg-part-costs.h"

#include <gtk/gtk.h>

#define CG_TYPE_PART_CHART (cg_part_chart_get_type ())
G_DECLARE_FINAL_TYPE (CgPartChart, cg_part_chart, CG, PART_CHART, GtkWidget)

/* Both pointers are borrowed. */
void cg_part_chart_show (CgPartChart *self, CgPartCosts *costs, GBytes *selection, double hue);
void cg_part_chart_ignore_clicks (CgPartChart *self);
