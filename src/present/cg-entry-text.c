#include "present/cg-entry-text.h"

#include "base/cg-text.h"
#include "model/cg-names.h"
#include "present/cg-comparison-text.h"
#include "present/cg-numbers.h"
#include "present/cg-verdict-text.h"

#include <glib/gi18n.h>

#define MAX_DESCRIBED_CHARS 1000

/* Takes ownership of @name. */
static void
append_bounded (GString *text, const char *separator, char *name)
{
  g_autofree char *whole = name;
  g_autofree char *bounded = g_utf8_strlen (whole, -1) > MAX_DESCRIBED_CHARS
                                 ? cg_text_shorten_name (whole, MAX_DESCRIBED_CHARS)
                                 : g_strdup (whole);

  if (*bounded != '\0')
    g_string_append_printf (text, "%s%s", separator, bounded);
}

static void
append_count (GString *text, CgCost count)
{
  g_autofree char *calls = cg_text_for_precise_count (count);

  if (count > 0)
    g_string_append_printf (text, "\n%s %s", _ ("Calls:"), calls);
}

static void
append_caveat (GString *text, gboolean applies, const char *caveat)
{
  if (applies)
    g_string_append_printf (text, "\n\n%s", caveat);
}

static void
append_compared (GString *text, const CgEntry *self, const char *label, gboolean inclusive)
{
  const CgRow *row = &self->row;
  const CgPair pair = cg_figures_judge_pair (
      self->figures, row->node, inclusive,
      inclusive ? (CgPair){ row->inclusive_before, row->inclusive, CG_VERDICT_NONE }
                : cg_row_get_pair (row, FALSE));

  if (self->kind == CG_ENTRY_FUNCTION && cg_figures_have_runs (self->figures)
      && pair.verdict != CG_VERDICT_NONE)
    {
      g_autofree char *before = cg_text_for_mean (self->figures, row->node, inclusive, CG_BEFORE);
      g_autofree char *after = cg_text_for_mean (self->figures, row->node, inclusive, CG_AFTER);
      g_autofree char *change = cg_text_for_change (self->figures, pair);
      g_autofree char *p = cg_text_for_p (cg_figures_get_p (self->figures, row->node, inclusive));

      g_string_append_printf (text, "\n%s %s → %s, %s", label, before, after, change);
      if (*p != '\0')
        g_string_append_printf (text, " (p: %s)", p);
    }
  else
    cg_comparison_describe (self->figures, text, label, pair);
}

static void
append_costs (GString *text, const CgEntry *self)
{
  const CgRow *row = &self->row;

  g_string_append_c (text, '\n');
  if (self->figures->comparison != NULL)
    {
      append_compared (text, self, _ ("Inclusive:"), TRUE);
      append_compared (text, self, _ ("Self:"), FALSE);
    }
  else
    {
      cg_figures_describe_cost (self->figures, text, _ ("Inclusive:"), row->inclusive,
                                cg_entry_is_bound (self));
      cg_figures_describe_cost (self->figures, text, _ ("Self:"), row->self, FALSE);
    }
  append_count (text, row->count);
}

static void
describe_function (GString *text, CgFigures *figures, CgId node)
{
  const CgEntry self = cg_entry_for_function (figures, node);
  const CgSymbols *symbols = figures->graph->symbols;

  append_bounded (text, "", cg_entry_dup_name (&self));
  if (cg_entry_has_function (&self))
    {
      append_bounded (text, "\n", cg_text_for_bytes (cg_symbols_get_file (symbols, node)));
      append_bounded (text, "\n", cg_text_for_bytes (cg_symbols_get_object (symbols, node)));
    }
  append_costs (text, &self);
  append_caveat (text, !cg_entry_has_function (&self),
                 _ ("A cycle is a set of functions that call each other."));
  append_caveat (text, cg_entry_is_bound (&self),
                 _ ("This function is in a cycle, and the file does not say how the "
                    "cycle’s cost is shared. Its inclusive cost is a lower bound."));
  append_caveat (text, (figures->node_flags[node] & CG_NODE_INCOMPLETE) != 0,
                 _ ("Its callers recorded more cost than the file shows inside it. The "
                    "inclusive cost is theirs."));
}

static void
describe_call (GString *text, const CgEntry *self)
{
  const CgFigures *figures = self->figures;
  const CgCallGraph *graph = figures->graph;
  const CgCost recorded = figures->call_costs[self->call];
  const gboolean repeats = (figures->call_flags[self->call] & CG_CALL_REPEATS) != 0;

  append_bounded (text, "", cg_call_graph_dup_name (graph, graph->callers[self->call]));
  append_bounded (text, " → ", cg_call_graph_dup_name (graph, graph->callees[self->call]));
  g_string_append_c (text, '\n');
  if (figures->comparison != NULL)
    cg_comparison_describe (figures, text, _ ("Cost:"), cg_entry_get_pair (self));
  else
    cg_figures_describe_cost (figures, text, _ ("Cost:"), recorded, FALSE);
  append_count (text, self->row.count);
  append_caveat (text, repeats,
                 _ ("A call inside a cycle. Its cost is as recorded, may count nested "
                    "calls more than once, and is part of no inclusive cost."));
  append_caveat (
      text, !repeats && cg_call_graph_is_recursive (graph, self->call),
      recorded == CG_COST_UNKNOWN
          ? _ ("A recursive call. Its cost is already counted at the callee’s outermost call.")
          : _ ("A recursive call. Its cost counts once, however deeply it is nested."));
}

char *
cg_entry_describe (const CgEntry *self)
{
  const CgCallGraph *graph = self->figures->graph;
  g_autoptr (GString) text = g_string_new (NULL);

  switch (self->kind)
    {
    case CG_ENTRY_CALL:
      describe_call (text, self);
      break;
    case CG_ENTRY_BRANCH:
      append_bounded (text, "", cg_entry_dup_name (self));
      append_bounded (text, "\n", cg_entry_dup_location (self));
      append_costs (text, self);
      append_caveat (text, self->is_estimated && self->row.kind <= CG_ROW_CYCLE_PART,
                     _ ("Estimated from the call graph."));
      break;
    case CG_ENTRY_GROUP:
      if (self->grouping == CG_GROUP_NONE)
        g_string_append (text, _ ("What only starts the program and its threads"));
      else if (self->grouping != CG_GROUP_CYCLE)
        append_bounded (text, "",
                        cg_ranking_dup_group_name (graph, self->grouping, self->group.first_node));
      break;
    case CG_ENTRY_LINE:
      append_bounded (text, "",
                      cg_text_for_name (cg_symbols_get_string (graph->symbols, self->row.file)));
      g_string_append_printf (text, ":%u", self->row.line);
      append_bounded (text, "\n", cg_entry_dup_name (self));
      append_costs (text, self);
      break;
    case CG_ENTRY_FUNCTION:
    case CG_ENTRY_REACHED:
    default:
      describe_function (text, self->figures, self->row.node);
    }
  return text->len > 0 ? g_string_free (g_steal_pointer (&text), FALSE) : NULL;
}
