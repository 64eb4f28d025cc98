/* Figures and events as people read them, in the locale's style. Every result is UTF-8, belongs to
 * the caller, and is "" for an unknown value. */
#pragma once

#include "model/cg-figures.h"

/* "Instructions (Ir)", or the name alone where it is also the title. */
char *cg_text_for_event (CgEventType *event);
/* "4,800", "2.24 M" */
char *cg_text_for_count (CgCost count);
/* "0.0123", "2.24 M" */
char *cg_text_for_number (double number);
/* "2.24 M", "65 s", "1.2 MB" */
char *cg_text_for_cost (CgEventType *event, CgCost cost);
/* The same, except that a count keeps every digit. */
char *cg_text_for_precise_cost (CgEventType *event, CgCost cost);
/* Like cg_text_for_cost(), for @cost / @count. */
char *cg_text_for_cost_per_call (CgEventType *event, CgCost cost, CgCost count);
/* "44.2%", or "≥ 44.2%" for a lower bound. */
char *cg_text_for_share (double share, gboolean lower_bound);
/* Appends a line with @label, the cost and its share, unless the cost is unknown. */
void cg_figures_describe_cost (const CgFigures *self, GString *text, const char *label, CgCost cost,
                               gboolean lower_bound);
