#include "analysis/trees/cg-row-names.h"

#include "base/cg-text.h"

#include <glib/gi18n.h>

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
