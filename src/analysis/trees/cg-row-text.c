/* A row of a tree in words. */
#include "analysis/trees/cg-places.h"

#include "model/cg-text.h"

#include <glib/gi18n.h>

#define MAX_DESCRIBED_CHARS 2000

static char *
dup_basename (const CgCallGraph *graph, CgId string)
{
  return cg_text_for_bytes (cg_text_get_basename (cg_symbols_get_string (graph->symbols, string)));
}

char *
cg_row_dup_name (const CgRow *self, const CgCallGraph *graph)
{
  g_autofree char *name = NULL;

  switch (self->kind)
    {
    case CG_ROW_PROFILE:
      return g_strdup (_ ("Whole profile"));
    case CG_ROW_OBJECT:
      return self->file != CG_EMPTY_STRING ? dup_basename (graph, self->file)
                                           : g_strdup (_ ("(no object)"));
    case CG_ROW_FILE:
      return self->file != CG_EMPTY_STRING ? dup_basename (graph, self->file)
                                           : g_strdup (_ ("(no file)"));
    case CG_ROW_LOOP:
      return self->line > 0 ? g_strdup_printf (_ ("loop at line %u"), self->line)
                            : g_strdup (_ ("loop"));
    case CG_ROW_STATEMENT:
      return self->line > 0 ? g_strdup_printf (_ ("line %u"), self->line)
                            : g_strdup (_ ("(unknown line)"));
    case CG_ROW_FRAGMENT:
      /* Without a line it is what a traced step worked on, such as a header or a class. */
      if (self->line == 0)
        return cg_text_for_bytes (cg_symbols_get_string (graph->symbols, self->file));
      return g_strdup_printf (_ ("inlined from %s:%u"), name = dup_basename (graph, self->file),
                              self->line);
    case CG_ROW_CYCLE_PART:
      return g_strdup_printf (_ ("Part of cycle %u"),
                              cg_call_graph_get_cycle_number (graph, self->node));
    case CG_ROW_INLINED:
      return g_strdup_printf (_ ("%s (inlined)"),
                              name = cg_call_graph_dup_name (graph, self->node));
    case CG_ROW_FRAME:
    default:
      return cg_call_graph_dup_name (graph, self->node);
    }
}

char *
cg_row_dup_location (const CgRow *self, const CgCallGraph *graph)
{
  const gboolean is_function = self->node != CG_NONE && !cg_call_graph_is_cycle (graph, self->node);
  g_autofree char *file = dup_basename (graph, self->file);

  if (!is_function)
    return cg_text_for_bytes (cg_symbols_get_string (graph->symbols, self->file));
  if (self->line > 0)
    return g_strdup_printf ("%s:%u", file, self->line);
  if (graph->symbols->functions.items[self->node].file != CG_EMPTY_STRING)
    return dup_basename (graph, graph->symbols->functions.items[self->node].file);
  return dup_basename (graph, graph->symbols->functions.items[self->node].object);
}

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
