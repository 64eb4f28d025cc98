/* Both filters work out a fraction of each cycle or lone function, here called a group. Going down,
 * a group keeps the fractions of its callers, weighted by what each spent in it. Hiding also goes
 * up, because a call loses the part of its cost that lay under a hidden function. */
#include "analysis/filters/cg-narrow-graph.h"

#include "analysis/graph/cg-components.h"
#include "base/cg-buckets.h"
#include "base/cg-memory.h"

#include <math.h>

typedef struct
{
  CgPartGraph *graph;
  CgId n_groups;
  CgId *group_of; /* callees have lower numbers; CG_NONE for a hidden vertex */
  CgId *members;
  CgId *first_member;
} Groups;

static void
groups_init (Groups *self, CgPartGraph *graph)
{
  const CgId n_vertices = cg_part_graph_count_vertices (graph);

  self->graph = graph;
  self->group_of = cg_components_find (
      &(CgDigraph){ n_vertices, graph->first_call, graph->calls.callees.items, graph->is_gone },
      &self->n_groups);
  self->members = cg_buckets_fill (self->group_of, n_vertices, self->n_groups, &self->first_member);
}

static void
groups_clear (Groups *self)
{
  g_free (self->group_of);
  g_free (self->members);
  g_free (self->first_member);
}

/* Returns the group that @call enters, or CG_NONE if it stays in one or leads to a hidden vertex.
 */
static CgId
get_entered (const Groups *self, CgId call)
{
  const CgId group = self->group_of[self->graph->calls.callees.items[call]];

  return group != self->group_of[self->graph->calls.callers.items[call]] ? group : CG_NONE;
}

/* What a sheet has for each group. */
typedef struct
{
  double inflow;    /* of the calls into it */
  double inclusive; /* its own cost and the calls out of it */
  double kept;      /* the fraction of it that stays */
  double remaining; /* the fraction of its inclusive cost that is under nothing hidden */
} Flow;

static Flow *
measure_flows (const Groups *self, gsize sheet)
{
  const CgPartGraph *graph = self->graph;
  Flow *flows = cg_new_zeros (Flow, self->n_groups);

  for (CgId call = 0; call < graph->calls.callers.length; call++)
    if (get_entered (self, call) != CG_NONE)
      flows[get_entered (self, call)].inflow +=
          cg_cost_weight (cg_part_graph_get_call (graph, call)[sheet]);

  for (CgId group = 0; group < self->n_groups; group++)
    {
      Flow *flow = &flows[group];
      double lost = 0;

      for (CgId i = self->first_member[group];
           graph->propagations[sheet].reaches_caller && i < self->first_member[group + 1]; i++)
        {
          const CgId vertex = self->members[i];

          flow->inclusive += (double) cg_part_graph_get_own (graph, vertex)[sheet];
          for (CgId call = graph->first_call[vertex]; call < graph->first_call[vertex + 1]; call++)
            {
              const CgId callee = self->group_of[graph->calls.callees.items[call]];
              const double cost = (double) cg_part_graph_get_call (graph, call)[sheet];

              if (callee == group)
                continue;
              flow->inclusive += cost;
              lost += cost * (callee != CG_NONE ? 1 - flows[callee].remaining : 1);
            }
        }
      flow->remaining = flow->inclusive != 0 ? 1 - lost / flow->inclusive : 1;
    }
  return flows;
}

/* @starts has the groups that stay whole. Without it they are those parts that no call explains.
 * Where the calls into a group cost nothing, it follows @by_counts, which may be NULL. */
static void
pass_down (const Groups *self, gsize sheet, Flow *flows, const guint8 *starts,
           const Flow *by_counts)
{
  const CgPartGraph *graph = self->graph;

  /* Until its turn comes, `kept` is the cost that arrives in a group. */
  for (CgId group = self->n_groups; group-- > 0;)
    {
      Flow *flow = &flows[group];
      const double whole = MAX (flow->inflow, fabs (flow->inclusive));

      if (starts != NULL && starts[group])
        flow->kept = 1;
      else if (flow->inflow == 0 && by_counts != NULL && whole == 0)
        flow->kept = by_counts[group].kept;
      else if (whole == 0)
        flow->kept = starts == NULL;
      else
        flow->kept = (flow->kept + (starts == NULL ? whole - flow->inflow : 0)) / whole;

      for (CgId i = self->first_member[group]; i < self->first_member[group + 1]; i++)
        for (CgId call = graph->first_call[self->members[i]];
             call < graph->first_call[self->members[i] + 1]; call++)
          if (get_entered (self, call) != CG_NONE)
            flows[get_entered (self, call)].kept +=
                flow->kept * cg_cost_weight (cg_part_graph_get_call (graph, call)[sheet]);
    }
}

static void
scale_sheet (const Groups *self, gsize sheet, const Flow *flows)
{
  const CgPartGraph *graph = self->graph;

  for (CgId vertex = 0; vertex < cg_part_graph_count_vertices (graph); vertex++)
    {
      const CgId group = self->group_of[vertex];
      CgCost *own = cg_part_graph_get_own (graph, vertex) + sheet;

      if (group == CG_NONE)
        continue;
      if (graph->propagations[sheet].adds_up)
        *own = cg_cost_scale (*own, flows[group].kept);
      for (CgId call = graph->first_call[vertex]; call < graph->first_call[vertex + 1]; call++)
        {
          const CgId callee = self->group_of[graph->calls.callees.items[call]];
          CgCost *cost = cg_part_graph_get_call (graph, call) + sheet;

          if (callee != CG_NONE)
            *cost = cg_cost_scale (*cost, flows[group].kept * flows[callee].remaining);
        }
    }
}

/* Drops the vertices that no start leads to. */
static void
drop_unreached (const Groups *self, const guint8 *starts)
{
  CgPartGraph *graph = self->graph;
  g_autofree guint8 *is_reached = g_new0 (guint8, self->n_groups);

  /* Without starts, they are the groups that nothing called even before anything was hidden. */
  for (CgId group = 0; group < self->n_groups; group++)
    is_reached[group] = starts == NULL || starts[group];
  for (CgId call = 0; starts == NULL && call < graph->calls.callers.length; call++)
    if (get_entered (self, call) != CG_NONE)
      is_reached[get_entered (self, call)] = FALSE;

  for (CgId group = self->n_groups; group-- > 0;)
    {
      for (CgId i = self->first_member[group]; i < self->first_member[group + 1]; i++)
        for (gsize sheet = 0; sheet < graph->n_sheets; sheet++)
          is_reached[group] |= graph->propagations[sheet].reaches_caller
                               && cg_part_graph_get_own (graph, self->members[i])[sheet] != 0;
      for (CgId i = self->first_member[group]; i < self->first_member[group + 1]; i++)
        {
          const CgId vertex = self->members[i];

          graph->is_gone[vertex] = !is_reached[group];
          for (CgId call = graph->first_call[vertex];
               is_reached[group] && call < graph->first_call[vertex + 1]; call++)
            if (get_entered (self, call) != CG_NONE)
              is_reached[get_entered (self, call)] = TRUE;
        }
    }
  cg_part_graph_take_calls (graph, &graph->calls);
}

static void
narrow (const Groups *self, const guint8 *starts)
{
  const gsize counts = self->graph->n_sheets - 1;
  g_autofree Flow *by_counts = measure_flows (self, counts);

  pass_down (self, counts, by_counts, starts, NULL);
  for (gsize sheet = 0; sheet < counts; sheet++)
    {
      g_autofree Flow *flows = measure_flows (self, sheet);

      pass_down (self, sheet, flows, starts, by_counts);
      scale_sheet (self, sheet, flows);
    }
  scale_sheet (self, counts, by_counts);
  drop_unreached (self, starts);
}

static void
hide (CgPartGraph *graph, const CgMarks *marks)
{
  Groups groups;

  for (CgId vertex = 0; vertex < cg_part_graph_count_vertices (graph); vertex++)
    graph->is_gone[vertex] =
        (marks->of_function[graph->functions.items[vertex]] & CG_MARK_HIDDEN) != 0;
  groups_init (&groups, graph);
  narrow (&groups, NULL);
  groups_clear (&groups);
}

/* Applies the focus that lies highest in the graph, as the others are to be found under it, and
 * takes it out of @waiting. */
static void
apply_highest_focus (CgPartGraph *graph, GPtrArray *waiting)
{
  g_autofree guint8 *starts = NULL;
  const guint8 *chosen = waiting->pdata[0];
  Groups groups;

  groups_init (&groups, graph);
  for (CgId i = 0; i < groups.first_member[groups.n_groups]; i++)
    for (guint focus = 0; focus < waiting->len; focus++)
      if (((const guint8 *) waiting->pdata[focus])[graph->functions.items[groups.members[i]]])
        chosen = waiting->pdata[focus];
  g_ptr_array_remove (waiting, (gpointer) chosen);

  starts = g_new0 (guint8, (gsize) groups.n_groups + 1);
  for (CgId i = 0; i < groups.first_member[groups.n_groups]; i++)
    starts[groups.group_of[groups.members[i]]] |= chosen[graph->functions.items[groups.members[i]]];
  narrow (&groups, starts);
  groups_clear (&groups);
}

void
cg_narrow_graph (CgPartGraph *graph, const CgMarks *marks)
{
  g_autoptr (GPtrArray) waiting = g_ptr_array_new ();

  if (marks->hides)
    hide (graph, marks);
  g_ptr_array_extend (waiting, marks->focuses, NULL, NULL);
  while (waiting->len > 0)
    apply_highest_focus (graph, waiting);
}
