/* Student's t distribution and the tests that rest on it. Pure functions, for any thread. */
#pragma once

#include <glib.h>

/* Where the values of a sample lie, and how well that is known. */
typedef struct
{
  double mean;
  double variance; /* of the mean */
  double freedom;
} CgEstimate;

/* Of at least two values. */
CgEstimate cg_estimate_mean (const double *values, guint n);
/* Yuen's: without the @n_trimmed lowest and highest of the @sorted values, of which two must stay.
 */
CgEstimate cg_estimate_trimmed_mean (const double *sorted, guint n, guint n_trimmed);
/* Welch's: @b minus @a, whose variances may differ. */
CgEstimate cg_estimate_difference (CgEstimate a, CgEstimate b);
/* The chance of a mean so far from 0, on either side, if the true one is 0. */
double cg_estimate_get_p (CgEstimate self);

/* The chance that |T| is at least |@t|. With infinite @freedom, T is normal. */
double cg_student_get_p (double t, double freedom);
/* The t of which that chance is @p. It takes dozens of those calls. */
double cg_student_find_t (double p, double freedom);
