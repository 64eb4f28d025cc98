/* A series in words, for the window and the command line alike. Every result is UTF-8, belongs to
 * the caller, and is "" for what is unknown. Any thread may call these. */
#pragma once

#include "analysis/growth/cg-growth.h"

/* "4,000", "0.5" */
char *cg_text_for_value (double value);
/* "n²", "n^1.35", "1/n", "constant" */
char *cg_text_for_law (const CgPowerLaw *law);
/* "2.00 ± 0.01" */
char *cg_text_for_exponent (const CgPowerLaw *law);
/* "good"; translated and static. */
const char *cg_text_get_fit (const CgPowerLaw *law);
/* "At 4,000" */
char *cg_text_for_value_title (double value);

/* "dedupe grows as n², and will take 85% at 40,000" */
char *cg_growth_dup_headline (const CgGrowth *self, const CgCurve *curve);
/* The sentences that follow it: where it stands now, and how sure that is. */
char *cg_growth_dup_detail (const CgGrowth *self, const CgCurve *curve);
/* Several lines, with the cost at each value. */
char *cg_growth_describe (const CgGrowth *self, const CgCurve *curve);
