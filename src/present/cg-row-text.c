#include "present/cg-row-text.h"

#include "base/cg-text.h"
#include "model/cg-names.h"
#include "present/cg-comparison-text.h"
#include "present/cg-numbers.h"

#include <glib/gi18n.h>

#define MAX_DESCRIBED_CHARS 2000

char *
cg_row_describe (const CgRow *self, const CgPlaces *places)
{
  const CgFigures *figures = places->figures;
  g_autofree char *name = cg_row_dup_name (self, figures->graph);
  g_autofree char *bounded_name = cg_text_shorten_name (name, MAX_DESCRIBED_CHARS);
  g_autofree char *location = cg_row_dup_location (self, figures->graph);
  g_autofree char *bounded_location = cg_text_truncate (location, MAX_DESCRIBED_CHARS);
  g_autofree char *calls = cg_text_for_exact_count (self->count);
  GString *text = g_string_new (NULL);

  g_string_append_printf (text, "%s\n%s%s", bounded_name, bounded_location,
                          *location != '\0' ? "\n" : "");
  if (figures->comparison != NULL)
    {
      cg_comparison_describe (figures, text, _ ("Inclusive:"),
                              (CgPair){ self->inclusive_before, self->inclusive });
      cg_comparison_describe (figures, text, _ ("Self:"), cg_row_get_pair (self, FALSE));
    }
  else
    {
      cg_figures_describe_cost (figures, text, _ ("Inclusive:"), self->inclusive, FALSE);
      cg_figures_describe_cost (figures, text, _ ("Self:"), self->self, FALSE);
    }
  if (self->count > 0)
    g_string_append_printf (text, "\n%s %s", _ ("Calls:"), calls);
  if (places->estimated && self->kind <= CG_ROW_CYCLE_PART)
    g_string_append_printf (text, "\n\n%s", _ ("Estimated from the call graph."));
  return g_string_free (text, FALSE);
}

const char *
cg_places_explain_estimate (void)
{
  return _ ("This profile records who calls whom, but not whole stacks. Each function’s cost is "
            "therefore shared out among its callers in proportion, as if it did the same work for "
            "all of them, and a cycle is one step.\n\nFor truer paths, run Callgrind with "
            "--separate-callers=10.");
}
