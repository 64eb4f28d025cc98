/* Fits cost = factor × value ^ exponent, and says how far the exponent can be trusted. Pure
 * functions, for any thread. docs/series.md gives the method. */
#pragma once

#include <glib.h>

typedef enum
{
  CG_FIT_NONE,      /* fewer than two costs */
  CG_FIT_UNCHECKED, /* two values, through which any law passes */
  CG_FIT_POOR,
  CG_FIT_FAIR,
  CG_FIT_GOOD,
} CgFit;

/* What is unknown is NAN. */
typedef struct
{
  double exponent;
  double error; /* the exponent's standard error */
  double r_squared;
  CgFit fit;
} CgPowerLaw;

/* The @values are positive and differ. Costs that are not positive are left out. @rates has for
 * each value the samples that a cost of 1 stands for, or 0 where costs are not sampled. */
CgPowerLaw cg_power_law_fit (const double *values, const double *costs, const double *rates,
                             gsize n);
/* The exponent to forecast with: a doubtful one gives way to @usual as far as its error allows. */
double cg_power_law_get_cautious (const CgPowerLaw *self, double usual);
/* As JSON has it; NULL for CG_FIT_NONE. Untranslated. */
const char *cg_fit_get_name (CgFit fit);
