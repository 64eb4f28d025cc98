/* The one style in which figures are written: three significant digits and a unit, as in "915 k",
 * "1.67 M" and "850 ms". Counts below 10,000 are whole. Only a tooltip, where one figure stands
 * alone, uses the "precise" forms.
 *
 * Every result is UTF-8 in the locale's style, belongs to the caller, and is "" for an unknown
 * value. Any thread may call these. */
#pragma once

#include "model/cg-figures.h"
#include "present/cg-event-text.h"

/* "4,800", "915 k", "2.24 M" */
char *cg_text_for_count (CgCost count);
/* "0.0123", "2.24 M" */
char *cg_text_for_number (double number);
/* "468 ms", "65.0 s" */
char *cg_text_for_seconds (double seconds);
/* "2.24 M", "65.0 s", "1.20 MB" */
char *cg_text_for_cost (CgEventType *event, CgCost cost);
/* The same for @cost / @count. */
char *cg_text_for_cost_per_call (CgEventType *event, CgCost cost, CgCost count);
/* "44.2%", or "≥ 44.2%" for a lower bound. */
char *cg_text_for_share (double share, gboolean lower_bound);
/* For a sentence: "44%", but "4.4%" and "99.7%". */
char *cg_text_for_rough_share (double share);

/* Whether its costs are whole counts, whose every digit means something. */
gboolean cg_event_is_plain_count (CgEventType *event);
/* Every digit, in groups of three whatever the locale. */
char *cg_text_for_precise_count (CgCost count);
/* That for an event that is a count, else cg_text_for_cost(). */
char *cg_text_for_precise_cost (CgEventType *event, CgCost cost);
/* For a copy or a script: the digits of an event that is a count, as the locale groups them. NULL
 * for any other event. */
char *cg_text_for_exact_cost (CgEventType *event, CgCost cost);
/* Appends a line with @label, the precise cost and its share, unless the cost is unknown. */
void cg_figures_describe_cost (const CgFigures *self, GString *text, const char *label, CgCost cost,
                               gboolean lower_bound);
