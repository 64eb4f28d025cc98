#include "analysis/events/cg-derived-events.h"

#include "analysis/events/cg-formula-events.h"

#include <glib/gi18n.h>

/* How deeply one formula may be defined by others. It also ends circular definitions. */
#define MAX_NESTING 64

static const struct
{
  const char *name;
  const char *formula;
  guint least_inputs; /* estimated cycles that are only the instructions would add nothing */
} built_in_events[] = {
  { "L1m", "I1mr + D1mr + D1mw", 1 },
  { "L2m", "I2mr + D2mr + D2mw", 1 },
  { "LLm", "ILmr + DLmr + DLmw", 1 },
  { "Bm", "Bim + Bcm", 1 },
  { "CEst", "Ir + 10 Bm + 10 L1m + 20 Ge + 100 L2m + 100 LLm", 2 },
};

typedef CG_VECTOR (CgTerm) Terms;

typedef enum
{
  PARSED,
  PARSED_IN_PART, /* some names are not events, and count as 0 */
  MALFORMED,
} Outcome;

static void
add_term (Terms *terms, CgId event, CgCost factor)
{
  for (gsize i = 0; i < terms->length; i++)
    if (terms->items[i].event == event)
      {
        terms->items[i].factor = cg_cost_add (terms->items[i].factor, factor);
        return;
      }
  cg_vector_push (terms, ((CgTerm){ event, factor }));
}

static void
add_event_terms (Terms *terms, CgProfile *profile, CgId event, CgCost factor)
{
  guint n_inner;
  const CgTerm *inner = cg_event_type_get_terms (cg_profile_get_event (profile, event), &n_inner);

  if (n_inner == 0)
    add_term (terms, event, factor);
  for (guint i = 0; i < n_inner; i++)
    add_term (terms, inner[i].event, cg_cost_multiply (factor, inner[i].factor));
}

static const char *
skip_any (const char *p, const char *characters)
{
  return p + strspn (p, characters);
}

/* Returns the name at *@cursor, which is "" if there is none. */
static char *
take_name (const char **cursor)
{
  const char *p = *cursor;
  GString *name = g_string_new (NULL);

  if (*p != '"')
    {
      *cursor = skip_any (p, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_");
      return g_string_free (g_string_append_len (name, p, *cursor - p), FALSE);
    }
  for (p++; *p != '\0' && (*p != '"' || p[1] == '"'); p += *p == '"' ? 2 : 1)
    g_string_append_c (name, *p);
  *cursor = *p != '\0' ? p + 1 : p;
  return g_string_free (*p != '\0' ? name : g_string_truncate (name, 0), FALSE);
}

static gboolean
have_one_unit (CgProfile *profile, const Terms *terms)
{
  for (gsize i = 1; i < terms->length; i++)
    {
      CgEventType *first = cg_profile_get_event (profile, terms->items[0].event);
      CgEventType *input = cg_profile_get_event (profile, terms->items[i].event);

      if (cg_event_type_get_unit (input) != cg_event_type_get_unit (first)
          || cg_event_type_get_scale (input) != cg_event_type_get_scale (first))
        return FALSE;
    }
  return TRUE;
}

/* A formula is a sum of terms, each a sign, an integer factor, "*" and a name. Only the name is
 * required. */
static Outcome
parse_formula (CgProfile *profile, const char *formula, Terms *terms)
{
  Outcome outcome = PARSED;

  for (const char *p = skip_any (formula, " \t"); *p != '\0'; p = skip_any (p, " \t"))
    {
      CgCost factor = *p == '-' ? -1 : 1;
      g_autofree char *name = NULL;
      char *end;
      CgId event;

      p = skip_any (p + (*p == '-' || *p == '+'), " \t");
      if (g_ascii_isdigit (*p))
        {
          factor *= g_ascii_strtoll (p, &end, 10);
          p = skip_any (end, " \t*");
        }
      name = take_name (&p);
      if (*name == '\0')
        return MALFORMED;

      event = cg_profile_find_event (profile, name);
      if (event != CG_NONE
          && cg_event_type_get_expression (cg_profile_get_event (profile, event)) != NULL)
        return MALFORMED;
      if (event != CG_NONE)
        add_event_terms (terms, profile, event, factor);
      else
        outcome = PARSED_IN_PART;
    }
  /* Quoted names are not of Callgrind's format, which adds stored values. They count in their
   * units. */
  if (strchr (formula, '"') != NULL && (outcome != PARSED || !have_one_unit (profile, terms)))
    return MALFORMED;
  return outcome;
}

static void
add_derived (CgBuilder *builder, const char *name, const char *formula, const Terms *terms)
{
  CgProfile *profile = cg_builder_get_profile (builder);
  CgEventType *event = cg_profile_get_event (profile, cg_builder_add_event (builder, name));
  CgEventType *first = cg_profile_get_event (profile, terms->items[0].event);
  const gboolean same_unit = have_one_unit (profile, terms);

  cg_event_type_set_unit (event, same_unit ? cg_event_type_get_unit (first) : CG_UNIT_COUNT,
                          same_unit ? cg_event_type_get_scale (first) : 1);
  cg_event_type_set_formula (event, formula, terms->items, (guint) terms->length);
}

/* Returns whether the event was added. */
static gboolean
try_formula (CgBuilder *builder, const char *name, const char *formula, Outcome worst_outcome,
             guint least_inputs)
{
  CgProfile *profile = cg_builder_get_profile (builder);
  Terms terms = { 0 };
  const gboolean usable = cg_profile_find_event (profile, name) == CG_NONE
                          && parse_formula (profile, formula, &terms) <= worst_outcome
                          && terms.length > 0 && terms.length >= least_inputs;

  if (usable)
    add_derived (builder, name, formula, &terms);
  cg_vector_clear (&terms);
  return usable;
}

/* Formulas may use each other in any order, so each round adds those whose inputs are all there. */
static void
add_complete_formulas (CgBuilder *builder)
{
  const GPtrArray *definitions = cg_builder_get_definitions (builder);
  gboolean added = TRUE;

  for (guint round = 0; added && round < MAX_NESTING; round++)
    {
      added = FALSE;
      for (guint i = 0; i < definitions->len; i++)
        {
          const CgEventDefinition *definition = definitions->pdata[i];

          if (definition->formula != NULL
              && cg_profile_find_event (cg_builder_get_profile (builder), definition->name)
                     == CG_NONE)
            added |= try_formula (builder, definition->name, definition->formula, PARSED, 1)
                     || cg_formula_event_add (builder, definition->name, definition->formula, NULL,
                                              NULL);
        }
    }
}

static void
finish_definition (CgBuilder *builder, const CgEventDefinition *definition)
{
  CgProfile *profile = cg_builder_get_profile (builder);
  CgId event;

  if (definition->formula != NULL
      && try_formula (builder, definition->name, definition->formula, PARSED_IN_PART, 1))
    cg_builder_warn (builder, 0,
                     _ ("The formula of the event “%s” names events that the profile does not "
                        "have. They count as 0."),
                     definition->name);

  event = cg_profile_find_event (profile, definition->name);
  if (event == CG_NONE && definition->formula != NULL)
    cg_builder_warn (
        builder, 0,
        _ ("The event “%s” is left out: “%s” is not a formula of the profile’s events."),
        definition->name, definition->formula);
  else if (event != CG_NONE && definition->description != NULL)
    cg_event_type_set_description (cg_profile_get_event (profile, event), definition->description);
}

void
cg_derived_events_add (CgBuilder *builder)
{
  const GPtrArray *definitions = cg_builder_get_definitions (builder);

  /* The file's own definition of a name goes before the built-in one, yet may use the others. */
  add_complete_formulas (builder);
  for (gsize i = 0; i < G_N_ELEMENTS (built_in_events); i++)
    {
      const CgEventDefinition *own = cg_builder_find_definition (builder, built_in_events[i].name);
      const char *formula =
          own != NULL && own->formula != NULL ? own->formula : built_in_events[i].formula;

      try_formula (builder, built_in_events[i].name, formula, PARSED_IN_PART,
                   formula == built_in_events[i].formula ? built_in_events[i].least_inputs : 1);
    }
  add_complete_formulas (builder);
  for (guint i = 0; i < definitions->len; i++)
    finish_definition (builder, definitions->pdata[i]);
}
