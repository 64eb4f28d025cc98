#include "analysis/events/cg-formula-events.h"

#include "analysis/costs/cg-propagation.h"
#include "base/cg-error.h"

#include <glib/gi18n.h>
#include <math.h>

/* Values are stored as integers, with this many digits below the whole profile's value. */
#define RATIO_DIGITS 9
#define SUM_DIGITS 14
#define MAX_ROUNDS 64
#define APPLIED_KEY "user-events"

/* Returns @formula with every other formula that it names spelled out. */
static CgFormula *
expand (CgProfile *profile, const char *formula, CgFormulaSpan *culprit, GError **error)
{
  g_autoptr (CgFormula) own = cg_formula_parse (formula, culprit, error);
  g_autofree const char **replacements = NULL;
  g_autofree char *text = NULL;

  if (own == NULL)
    return NULL;
  replacements = g_new0 (const char *, cg_formula_count_names (own) + 1);
  for (guint i = 0; i < cg_formula_count_names (own); i++)
    {
      const CgId input = cg_profile_find_event (profile, cg_formula_get_name (own, i));
      const CgExpression *inner =
          input != CG_NONE ? cg_event_type_get_expression (cg_profile_get_event (profile, input))
                           : NULL;

      if (input == CG_NONE)
        {
          *culprit = cg_formula_locate_name (own, i);
          g_set_error (error, CG_ERROR, CG_ERROR_NOT_FOUND, _ ("The profile has no event “%s”"),
                       cg_formula_get_name (own, i));
          return NULL;
        }
      replacements[i] = inner != NULL ? cg_formula_get_text (inner->formula) : NULL;
    }
  if (cg_formula_count_names (own) == 0)
    {
      g_set_error_literal (error, CG_ERROR, CG_ERROR_FORMULA, _ ("The formula names no event"));
      return NULL;
    }
  text = cg_formula_substitute (own, replacements);
  return cg_formula_parse (text, NULL, error);
}

/* Returns the inputs' totals over all parts, in their units. */
static double *
sum_inputs (CgProfile *profile, const CgExpression *expression)
{
  double *sums = g_new0 (double, expression->n_inputs);

  for (CgId part = 0; part < cg_profile_count_parts (profile); part++)
    for (guint i = 0; i < expression->n_inputs; i++)
      sums[i] +=
          (double) cg_part_sum_event (profile, part, expression->inputs[i]) * expression->scales[i];
  return sums;
}

/* The terms of a sum may cancel in the total and not in a row, so the largest decides. */
static double
choose_scale (CgProfile *profile, const CgExpression *expression)
{
  g_autofree double *sums = sum_inputs (profile, expression);
  g_autofree double *one = g_new0 (double, expression->n_inputs);
  double size = expression->adds_up ? 0 : fabs (cg_formula_evaluate (expression->formula, sums));

  for (guint i = 0; expression->adds_up && i < expression->n_inputs; i++)
    {
      one[i] = sums[i];
      size = MAX (size, fabs (cg_formula_evaluate (expression->formula, one)));
      one[i] = 0;
    }
  if (!(size > 0))
    size = 1e3;
  return pow (10, CLAMP (floor (log10 (size)), -200, 200)
                      - (expression->adds_up ? SUM_DIGITS : RATIO_DIGITS));
}

gboolean
cg_formula_event_add (CgBuilder *builder, const char *name, const char *formula,
                      CgFormulaSpan *culprit, GError **error)
{
  CgProfile *profile = cg_builder_get_profile (builder);
  CgFormulaSpan unused;
  CgExpression expression = { .formula = expand (profile, formula,
                                                 culprit != NULL ? culprit : &unused, error) };
  gboolean has_one_unit = TRUE;
  CgUnit unit = CG_UNIT_COUNT;
  CgEventType *event;

  if (expression.formula == NULL)
    return FALSE;
  expression.n_inputs = cg_formula_count_names (expression.formula);
  expression.inputs = g_new (CgId, expression.n_inputs);
  expression.scales = g_new (double, expression.n_inputs);
  expression.adds_up = cg_formula_is_linear (expression.formula);
  for (guint i = 0; i < expression.n_inputs; i++)
    {
      CgEventType *input =
          cg_profile_get_event (profile, expression.inputs[i] = cg_profile_find_event (
                                             profile, cg_formula_get_name (expression.formula, i)));

      expression.scales[i] = cg_event_type_get_scale (input);
      expression.adds_up &= cg_event_type_get_kind (input) != CG_EVENT_POINT;
      has_one_unit &= i == 0 || unit == cg_event_type_get_unit (input);
      unit = cg_event_type_get_unit (input);
    }

  event = cg_profile_get_event (profile, cg_builder_add_event (builder, name));
  cg_event_type_set_unit (event, expression.adds_up && has_one_unit ? unit : CG_UNIT_COUNT,
                          choose_scale (profile, &expression));
  cg_event_type_take_expression (event, formula, &expression);
  return TRUE;
}

static gboolean
add_user_event (CgBuilder *builder, const CgUserEvent *event)
{
  return cg_profile_find_event (cg_builder_get_profile (builder), event->name) == CG_NONE
         && cg_formula_event_add (builder, event->name, event->formula, NULL, NULL);
}

static CgBuilder *
extend (CgProfile *profile, const GPtrArray *formulas)
{
  CgBuilder *builder = cg_builder_new_extending (profile);
  gboolean added = TRUE;

  for (guint round = 0; added && round < MAX_ROUNDS; round++)
    {
      added = FALSE;
      for (guint i = 0; i < formulas->len; i++)
        added |= add_user_event (builder, formulas->pdata[i]);
    }
  return builder;
}

static gpointer
copy_event (gconstpointer event, gpointer data)
{
  return cg_user_event_ref ((CgUserEvent *) event);
}

static gboolean
are_same (const GPtrArray *a, const GPtrArray *b)
{
  return a->len == b->len
         && (a->len == 0 || memcmp (a->pdata, b->pdata, a->len * sizeof (gpointer)) == 0);
}

gboolean
cg_user_events_are_applied (CgProfile *profile, const GPtrArray *formulas)
{
  const GPtrArray *applied = g_object_get_data (G_OBJECT (profile), APPLIED_KEY);

  return applied != NULL ? are_same (applied, formulas) : formulas->len == 0;
}

CgProfile *
cg_user_events_apply (CgProfile *profile, const GPtrArray *formulas)
{
  g_autoptr (CgBuilder) builder = NULL;
  CgProfile *result;

  if (cg_user_events_are_applied (profile, formulas))
    return g_object_ref (profile);
  builder = extend (cg_profile_get_recorded (profile), formulas);
  result = cg_builder_finish (builder, NULL);
  g_object_set_data_full (G_OBJECT (result), APPLIED_KEY,
                          g_ptr_array_copy ((GPtrArray *) formulas, copy_event, NULL),
                          (GDestroyNotify) g_ptr_array_unref);
  return result;
}

/* Whether the definition of @start leads to the name @wanted. */
static gboolean
leads_to (const GPtrArray *formulas, const char *start, const char *wanted)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);

  g_ptr_array_add (names, g_strdup (start));
  for (guint next = 0; next < names->len; next++)
    {
      const CgUserEvent *event = cg_user_events_find (formulas, names->pdata[next]);
      g_autoptr (CgFormula) formula =
          event != NULL ? cg_formula_parse (event->formula, NULL, NULL) : NULL;

      for (guint i = 0; formula != NULL && i < cg_formula_count_names (formula); i++)
        if (!g_ptr_array_find_with_equal_func (names, cg_formula_get_name (formula, i), g_str_equal,
                                               NULL))
          g_ptr_array_add (names, g_strdup (cg_formula_get_name (formula, i)));
    }
  return g_ptr_array_find_with_equal_func (names, wanted, g_str_equal, NULL);
}

static gboolean
check_circle (const GPtrArray *formulas, const CgUserEvent *event, CgFormulaSpan *culprit,
              GError **error)
{
  g_autoptr (CgFormula) formula = cg_formula_parse (event->formula, culprit, error);

  for (guint i = 0; formula != NULL && i < cg_formula_count_names (formula); i++)
    if (leads_to (formulas, cg_formula_get_name (formula, i), event->name))
      {
        *culprit = cg_formula_locate_name (formula, i);
        g_set_error (error, CG_ERROR, CG_ERROR_FORMULA, _ ("This would define “%s” by itself"),
                     event->name);
        return FALSE;
      }
  return formula != NULL;
}

CgProfile *
cg_user_events_check (CgProfile *profile, const GPtrArray *formulas, const CgUserEvent *event,
                      CgFormulaSpan *culprit, GError **error)
{
  g_autoptr (CgBuilder) builder = NULL;
  guint n_namesakes =
      cg_profile_find_event (cg_profile_get_recorded (profile), event->name) != CG_NONE;

  *culprit = (CgFormulaSpan){ 0 };
  for (guint i = 0; i < formulas->len; i++)
    n_namesakes += g_str_equal (((const CgUserEvent *) formulas->pdata[i])->name, event->name);
  if (n_namesakes > 1 || *event->name == '\0')
    {
      g_set_error_literal (error, CG_ERROR, CG_ERROR_FORMULA,
                           _ ("The event needs a name that no other has"));
      return NULL;
    }
  if (!check_circle (formulas, event, culprit, error))
    return NULL;
  builder = extend (cg_profile_get_recorded (profile), formulas);
  if (cg_profile_find_event (cg_builder_get_profile (builder), event->name) == CG_NONE
      && !cg_formula_event_add (builder, event->name, event->formula, culprit, error))
    return NULL;
  return cg_builder_finish (builder, error);
}

CgAnnotations *
cg_user_events_adopt (CgAnnotations *annotations, const GPtrArray *kept, CgProfile *profile)
{
  g_autoptr (CgAnnotations) all = cg_annotations_copy (annotations);
  g_autoptr (CgProfile) extended = NULL;

  for (guint i = 0; i < kept->len; i++)
    {
      CgUserEvent *event = kept->pdata[i];

      if (cg_user_events_find (all->formulas, event->name) == NULL
          && cg_profile_find_event (profile, event->name) == CG_NONE)
        g_ptr_array_add (all->formulas, cg_user_event_ref (event));
    }
  if (all->formulas->len == annotations->formulas->len)
    return cg_annotations_ref (annotations);
  extended = cg_user_events_apply (profile, all->formulas);
  for (guint i = all->formulas->len; i-- > annotations->formulas->len;)
    if (cg_profile_find_event (extended, ((const CgUserEvent *) all->formulas->pdata[i])->name)
        == CG_NONE)
      g_ptr_array_remove_index (all->formulas, i);
  return g_steal_pointer (&all);
}
