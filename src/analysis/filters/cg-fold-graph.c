/* Folds functions of a graph into their callers. The folded members of one cycle act as one group.
 * Each function that stays takes its part of every group that it reaches through folded code. */
#include "analysis/filters/cg-filtering-private.h"

#include "base/cg-sort.h"

#include <math.h>

typedef struct
{
  const CgSheets *sheets;
  const CgCallGraph *graph;
  CgInflow inflow;
  guint8 *is_folded; /* for each function */
  CgCost *ranks;     /* for each group, rising from callers to callees */

  /* For each group and sheet */
  double *fractions; /* the current owner's part */
  double *given;     /* the parts of all owners so far */

  CgId *last_owner; /* for each group */
  CgIdVector reached;
} Folding;

static CgId
get_group (const Folding *self, CgId function)
{
  return cg_call_graph_collapse (self->graph, function);
}

static gboolean
enters_group (const Folding *self, CgId call)
{
  const CgId caller = self->graph->callers[call];
  const CgId callee = self->graph->callees[call];

  return cg_sheets_have_call (self->sheets, call) && self->is_folded[callee]
         && !(self->is_folded[caller] && get_group (self, caller) == get_group (self, callee));
}

static void
reach_callees (Folding *self, CgId owner, CgId function)
{
  for (CgId call = self->graph->first_call[function]; call < self->graph->first_call[function + 1];
       call++)
    {
      const CgId group = get_group (self, self->graph->callees[call]);

      if (!enters_group (self, call) || self->last_owner[group] == owner)
        continue;
      self->last_owner[group] = owner;
      memset (self->fractions + group * self->sheets->n_sheets, 0,
              self->sheets->n_sheets * sizeof (double));
      cg_vector_push (&self->reached, group);
    }
}

static void
find_reached_groups (Folding *self, CgId owner)
{
  self->reached.length = 0;
  reach_callees (self, owner, owner);
  for (gsize next = 0; next < self->reached.length; next++)
    {
      const CgId group = self->reached.items[next];
      CgId n_members;
      const CgId *members = cg_call_graph_get_members (self->graph, &group, &n_members);

      for (CgId i = 0; i < n_members; i++)
        if (self->is_folded[members[i]])
          reach_callees (self, owner, members[i]);
    }
  if (self->reached.length > 1)
    cg_sort_by_cost (self->reached.items, self->reached.length, self->ranks, TRUE);
}

static void
take_calls (Folding *self, CgId owner, CgId function, const double *fractions)
{
  const CgSheets *sheets = self->sheets;

  for (CgId call = self->graph->first_call[function]; call < self->graph->first_call[function + 1];
       call++)
    {
      const CgId group = get_group (self, self->graph->callees[call]);

      if (cg_sheets_have_call (sheets, call) && !self->is_folded[self->graph->callees[call]])
        cg_sheets_emit_call (sheets, owner, call, fractions);
      for (gsize sheet = 0; enters_group (self, call) && sheet < sheets->n_sheets; sheet++)
        self->fractions[group * sheets->n_sheets + sheet] +=
            (fractions != NULL ? fractions[sheet] : 1)
            * cg_inflow_get_share (&self->inflow, group, call, sheet);
    }
}

/* Rounding the running sum of the parts, not each part, hands out every unit exactly once. */
static CgCost
get_given_cost (CgCost cost, double given)
{
  return fabs (given - 1) < 1e-11 ? cost : cg_cost_scale (cost, given);
}

static void
take_group (Folding *self, CgId owner, CgId group, CgCost *costs)
{
  const CgSheets *sheets = self->sheets;
  const double *fractions = self->fractions + group * sheets->n_sheets;
  double *given = self->given + group * sheets->n_sheets;
  CgId n_members;
  const CgId *members = cg_call_graph_get_members (self->graph, &group, &n_members);

  for (CgId i = 0; i < n_members; i++)
    {
      if (!self->is_folded[members[i]])
        continue;
      for (gsize sheet = 0; sheet < sheets->events.length; sheet++)
        {
          const CgCost cost = cg_sheets_get_self (sheets, sheet, members[i]);

          costs[sheet] = cg_cost_add (
              costs[sheet], cg_cost_add (get_given_cost (cost, given[sheet] + fractions[sheet]),
                                         -get_given_cost (cost, given[sheet])));
        }
      take_calls (self, owner, members[i], fractions);
    }
  for (gsize sheet = 0; sheet < sheets->events.length; sheet++)
    given[sheet] += fractions[sheet];
}

void
cg_fold_graph (const CgFiltering *filtering, const CgSheets *sheets)
{
  const CgCallGraph *graph = sheets->graph;
  const gsize n_nodes = cg_call_graph_count_nodes (graph);
  g_autofree CgCost *ranks = g_new0 (CgCost, n_nodes);
  g_autofree double *fractions = g_new0 (double, n_nodes * sheets->n_sheets);
  g_autofree double *given = g_new0 (double, n_nodes * sheets->n_sheets);
  g_autofree CgId *last_owner = cg_ids_new_unset (n_nodes);
  Folding self = { sheets,
                   graph,
                   .is_folded = filtering->marked,
                   .ranks = ranks,
                   .fractions = fractions,
                   .given = given,
                   .last_owner = last_owner };

  for (gsize i = 0; i < sheets->order.length; i++)
    ranks[sheets->order.items[i]] = (CgCost) i;
  cg_inflow_init (&self.inflow, sheets);
  for (CgId call = 0; call < graph->n_calls; call++)
    if (enters_group (&self, call))
      cg_inflow_add (&self.inflow, get_group (&self, graph->callees[call]), call);
  /* What nothing calls has no caller to fold into. */
  for (CgId function = 0; function < graph->n_functions; function++)
    if (self.inflow.n_calls[get_group (&self, function)] == 0)
      self.is_folded[function] = FALSE;

  for (CgId owner = 0;
       owner < graph->n_functions && !g_cancellable_is_cancelled (filtering->cancellable); owner++)
    if (!self.is_folded[owner] && cg_sheets_have_function (sheets, owner))
      {
        CgCost *costs = cg_sheets_emit_function (sheets, owner, NULL);

        find_reached_groups (&self, owner);
        take_calls (&self, owner, owner, NULL);
        for (gsize i = 0; i < self.reached.length; i++)
          take_group (&self, owner, self.reached.items[i], costs);
      }
  cg_inflow_clear (&self.inflow);
  cg_vector_clear (&self.reached);
}
