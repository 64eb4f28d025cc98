/* A context's own cost goes to the nearest function of the user's on its stack. */
#include "analysis/findings/cg-charges-private.h"

#include <stdlib.h>

/* The cost at a line, in a callee or else in the function itself. */
typedef struct
{
  CgId callee;
  guint32 line;
  CgCost cost;
} Piece;

typedef CG_VECTOR (Piece) Pieces;

static void
enter (CgCharges *self, CgId context, CgId parent, CgId function)
{
  const CgId callee = self->callees[parent];

  self->entries[context] = self->entries[parent] != CG_NONE ? self->entries[parent] : context;
  self->callees[context] =
      callee == CG_NONE || cg_ownership_is_plumbing (self->ownership, callee) ? function : callee;
}

void
cg_charges_sum_stacks (CgCharges *self)
{
  const CgCallGraph *graph = self->figures->graph;
  CgId n_contexts;
  const CgContext *contexts = cg_profile_get_contexts (graph->profile, &n_contexts);
  g_autofree CgId *holders = g_new (CgId, n_contexts);

  self->context_costs =
      cg_context_costs_compute (graph, self->figures->parts, self->figures->event);
  self->charged = g_new0 (CgCost, graph->n_functions);
  self->entries = cg_ids_new_unset (n_contexts);
  self->callees = cg_ids_new_unset (n_contexts);
  for (CgId context = 0; context < n_contexts; context++)
    {
      const CgId function = cg_call_graph_get_node (graph, contexts[context].function);
      const CgId parent = contexts[context].parent;
      CgCost *sum;

      if (!self->context_costs->active[context])
        continue;
      if (cg_ownership_is_mine (self->ownership, function))
        holders[context] = function;
      else if ((holders[context] = parent != CG_NONE ? holders[parent] : CG_NONE) != CG_NONE)
        enter (self, context, parent, function);
      sum = &self->charged[holders[context] != CG_NONE ? holders[context] : function];
      *sum = cg_cost_add (*sum, MAX (self->context_costs->own[context], 0));
    }
}

static int
compare_pieces (gconstpointer first, gconstpointer second)
{
  const Piece *a = first;
  const Piece *b = second;

  return CG_COMPARE (cg_id_pair (a->callee, a->line), cg_id_pair (b->callee, b->line));
}

static void
collect_pieces (const CgCharges *self, CgId function, Pieces *pieces)
{
  const CgCallGraph *graph = self->figures->graph;
  const CgId file = graph->symbols->functions.items[function].file;
  CgId n_contexts;
  const CgContext *contexts = cg_profile_get_contexts (graph->profile, &n_contexts);

  for (CgId context = 0; context < n_contexts; context++)
    {
      const gboolean is_call = self->entries[context] != CG_NONE;
      const CgContext *site = &contexts[is_call ? self->entries[context] : context];
      const CgCost cost = self->context_costs->own[context];
      const gboolean has_line = (is_call || !cg_context_is_call (site))
                                && (site->file == file || site->file == CG_EMPTY_STRING);

      if (cost > 0
          && cg_call_graph_get_node (graph, (is_call ? &contexts[site->parent] : site)->function)
                 == function)
        cg_vector_push (pieces,
                        ((Piece){ self->callees[context], has_line ? site->line : 0, cost }));
    }
}

CgChargeDetail
cg_charges_explain_stacks (const CgCharges *self, CgId function)
{
  CgChargeDetail detail = { .callee = CG_NONE };
  Pieces pieces = { 0 };

  cg_vector_reserve (&pieces, 1);
  collect_pieces (self, function, &pieces);
  qsort (pieces.items, pieces.length, sizeof (Piece), compare_pieces);
  for (gsize i = 0; i < pieces.length;)
    {
      const CgId callee = pieces.items[i].callee;
      Piece best = { 0 };
      CgCost sum = 0;

      while (i < pieces.length && pieces.items[i].callee == callee)
        {
          Piece line = { callee, pieces.items[i].line, 0 };

          for (; i < pieces.length && compare_pieces (&line, &pieces.items[i]) == 0; i++)
            line.cost = cg_cost_add (line.cost, pieces.items[i].cost);
          sum = cg_cost_add (sum, line.cost);
          best = line.cost > best.cost ? line : best;
        }
      if (callee == CG_NONE)
        {
          detail.line = best.line;
          detail.line_cost = best.cost;
        }
      else if (sum > detail.callee_cost)
        {
          detail.callee = callee;
          detail.callee_cost = sum;
          detail.callee_line = best.cost > sum / 2 ? best.line : 0;
        }
    }
  cg_vector_clear (&pieces);
  return detail;
}
