#include "present/cg-growth-text.h"

#include "model/cg-names.h"
#include "present/cg-numbers.h"

#include <glib/gi18n.h>
#include <math.h>

#define MAX_NAME_CHARS 60
#define MAX_LISTED_VALUES 20
/* An exponent so near to a whole number is called by it. That of n log n lies further off. */
#define WHOLE_TOLERANCE 0.07

char *
cg_text_for_value (double value)
{
  return value == floor (value) && value < 1e15 ? cg_text_for_precise_count ((CgCost) value)
                                                : g_strdup_printf ("%g", value);
}

/* The exponent as it is spoken of. */
static double
simplify (const CgPowerLaw *law)
{
  const double whole = round (law->exponent);

  return fabs (law->exponent - whole)
                 <= (law->fit >= CG_FIT_FAIR ? fmax (WHOLE_TOLERANCE, law->error) : WHOLE_TOLERANCE)
             ? whole
             : law->exponent;
}

char *
cg_text_for_law (const CgPowerLaw *law)
{
  static const char *const powers[] = { "", "", "²", "³", "⁴" };
  const double exponent = simplify (law);
  const double size = fabs (exponent);
  const char *start = exponent < 0 ? "1/n" : "n";
  const gsize n_powers = G_N_ELEMENTS (powers);

  if (law->fit == CG_FIT_NONE)
    return g_strdup ("");
  if (exponent == 0)
    return g_strdup (_ ("constant"));
  return size == floor (size) && size < (double) n_powers
             ? g_strconcat (start, powers[(gsize) size], NULL)
             : g_strdup_printf ("%s^%.2f", start, size);
}

char *
cg_text_for_exponent (const CgPowerLaw *law)
{
  const char *sign = law->exponent <= -0.005 ? "−" : "";

  if (law->fit == CG_FIT_NONE)
    return g_strdup ("");
  return isnan (law->error)
             ? g_strdup_printf ("%s%.2f", sign, fabs (law->exponent))
             : g_strdup_printf ("%s%.2f ± %.2f", sign, fabs (law->exponent), law->error);
}

const char *
cg_text_get_fit (const CgPowerLaw *law)
{
  return law->fit != CG_FIT_NONE ? _ (cg_fit_get_name (law->fit)) : "";
}

char *
cg_text_for_value_title (double value)
{
  g_autofree char *text = cg_text_for_value (value);

  /* Translators: the title of a column; %s is the size of an input, or a number of threads */
  return g_strdup_printf (_ ("At %s"), text);
}

char *
cg_growth_dup_headline (const CgGrowth *self, const CgCurve *curve)
{
  g_autofree char *whole_name = cg_call_graph_dup_name (self->figures->graph, curve->function);
  g_autofree char *name = cg_text_brief_name (whole_name, MAX_NAME_CHARS);
  g_autofree char *law = cg_text_for_law (&curve->law);
  g_autofree char *share = cg_text_for_rough_share (cg_growth_get_forecast_share (self, curve));
  g_autofree char *horizon = cg_text_for_value (cg_growth_get_horizon (self));
  const double exponent = simplify (&curve->law);

  if (curve->forecast <= 0)
    return g_strdup_printf (_ ("%s has no cost at the largest value"), name);
  if (curve->law.fit == CG_FIT_NONE || curve->law.fit == CG_FIT_POOR)
    return g_strdup_printf (_ ("%s follows no clear law, and may take %s at %s"), name, share,
                            horizon);
  if (exponent == 0)
    return g_strdup_printf (_ ("%s stays constant, and will take %s at %s"), name, share, horizon);
  return g_strdup_printf (exponent > 0 ? _ ("%s grows as %s, and will take %s at %s")
                                       : _ ("%s falls as %s, and will take %s at %s"),
                          name, law, share, horizon);
}

char *
cg_growth_dup_detail (const CgGrowth *self, const CgCurve *curve)
{
  static const char *const doubts[] = {
    [CG_FIT_NONE] =
        N_ ("It has a cost at only one value, so it is taken to grow as the total does."),
    [CG_FIT_UNCHECKED] = N_ ("Any law passes through two values: add a third to check this one."),
    [CG_FIT_POOR] = N_ ("The fit is poor, so the forecast leans towards the growth of the total."),
    [CG_FIT_FAIR] =
        N_ ("The fit over all runs is fair: more runs or a wider range would sharpen it."),
    [CG_FIT_GOOD] = N_ ("The fit over all runs is good."),
  };
  g_autofree char *share = cg_text_for_rough_share (cg_growth_get_share (self, curve));
  g_autofree char *largest = cg_text_for_value (cg_vector_last (&self->values));

  if (curve->forecast <= 0)
    return g_strdup ("");
  return g_strdup_printf (_ ("It takes %s at %s. %s"), share, largest, _ (doubts[curve->law.fit]));
}

char *
cg_growth_describe (const CgGrowth *self, const CgCurve *curve)
{
  g_autofree char *name = cg_call_graph_dup_name (self->figures->graph, curve->function);
  GString *text = g_string_new (name);

  for (gsize i = self->values.length - MIN (self->values.length, MAX_LISTED_VALUES);
       i < self->values.length; i++)
    {
      g_autofree char *title = cg_text_for_value_title (self->values.items[i]);
      g_autofree char *cost =
          cg_text_for_precise_cost (cg_figures_get_event_type (self->figures), curve->costs[i]);

      g_string_append_printf (text, "\n%s: %s", title, cost);
    }
  if (!isnan (curve->law.r_squared))
    g_string_append_printf (text, "\nR² = %.3f", curve->law.r_squared);
  return g_string_free (text, FALSE);
}
