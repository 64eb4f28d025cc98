/* Folded functions that call each other act as one group, and groups are taken callees first. A
 * group holds pieces: its own cost, its calls to functions that stay, and what the groups under it
 * gave it. It shares them out among the calls into it, by halving those calls again and again.
 *
 * A group with a thousand callers and a thousand callees would make a million calls, nearly all too
 * faint to see. So a piece below a grain is not cut further, but goes whole to one half. Every
 * function's figures stay what they would have been; only such faint calls are pooled. */
#include "analysis/filters/cg-fold-graph.h"

#include "analysis/costs/cg-propagation-private.h"
#include "analysis/graph/cg-components.h"
#include "base/cg-buckets.h"
#include "base/cg-memory.h"

/* About how many calls folding may add to a profile, and to one group at the least. */
#define CALL_BUDGET ((gsize) 1 << 17)
#define MIN_GROUP_BUDGET 4

/* A piece is a row of numbers: these two, and a cost for each sheet. */
enum
{
  CALLEE, /* a vertex, or one past the last for own cost */
  NEXT,   /* in the list of a group, or of the free pieces; CG_NONE at the end */
  COSTS,
};

typedef struct
{
  CgId first;
  CgId last;
} List;

typedef struct
{
  CgPartGraph *graph;
  gsize width;   /* of a piece */
  CgId own_cost; /* what stands for it among the callees */
  guint8 *stays;
  guint8 *is_lifted; /* it stays as a root, but lets go of the functions that it calls */

  CgId n_groups;
  CgId *group_of; /* CG_NONE for a vertex that stays */
  CgId *members, *first_member;
  CgId *entries, *first_entry; /* the calls into each group */
  gsize budget;                /* for each group */

  List *lists;
  CgCostVector pool;
  CgId first_free;

  /* For the group at hand */
  CgCostVector stack;         /* of the pieces that are being cut */
  CgId *slot_of;              /* for each callee, where it was last put on the stack */
  CG_VECTOR (double) weights; /* for each sheet, the running sums over its entries */
  double *grains;

  CgCallRows result;
} Folding;

static CgCost *
get_piece (const Folding *self, const CgCostVector *pieces, gsize index)
{
  return pieces->items + index * self->width;
}

static void
append_list (Folding *self, CgId group, List tail)
{
  List *list = &self->lists[group];

  if (list->first == CG_NONE)
    list->first = tail.first;
  else
    get_piece (self, &self->pool, list->last)[NEXT] = tail.first;
  list->last = tail.last;
}

/* Gives a call of @callee, or own cost, to @vertex. @costs is not in the pool. */
static void
give (Folding *self, CgId vertex, CgId callee, const CgCost *costs)
{
  const gsize n_sheets = self->graph->n_sheets;
  CgId index = self->first_free;
  CgCost *piece;

  if (self->stays[vertex] && callee == self->own_cost)
    {
      for (gsize sheet = 0; sheet < n_sheets; sheet++)
        if (self->graph->propagations[sheet].reaches_caller)
          cg_costs_add_scaled (cg_part_graph_get_own (self->graph, vertex) + sheet, costs + sheet,
                               1, 1);
      return;
    }
  if (self->stays[vertex])
    {
      if (self->is_lifted[vertex])
        return;
      cg_vector_push (&self->result.callers, vertex);
      cg_vector_push (&self->result.callees, callee);
      memcpy (cg_vector_extend (&self->result.costs, n_sheets), costs, n_sheets * sizeof *costs);
      return;
    }

  if (index == CG_NONE)
    {
      index = (CgId) (self->pool.length / self->width);
      cg_vector_extend (&self->pool, self->width)[NEXT] = CG_NONE;
    }
  piece = get_piece (self, &self->pool, index);
  self->first_free = (CgId) piece[NEXT];
  piece[CALLEE] = callee;
  piece[NEXT] = CG_NONE;
  memcpy (piece + COSTS, costs, n_sheets * sizeof *costs);
  append_list (self, self->group_of[vertex], (List){ index, index });
}

/* Moves a group's pieces to the stack, one for each callee. Returns how many that makes. */
static gsize
gather (Folding *self, CgId group)
{
  gsize n_pieces = 0;

  self->stack.length = 0;
  for (CgId index = self->lists[group].first; index != CG_NONE;)
    {
      CgCost *piece = get_piece (self, &self->pool, index);
      CgId *slot = &self->slot_of[piece[CALLEE]];
      const CgId next = (CgId) piece[NEXT];

      if (*slot < n_pieces && get_piece (self, &self->stack, *slot)[CALLEE] == piece[CALLEE])
        cg_costs_add_scaled (get_piece (self, &self->stack, *slot) + COSTS, piece + COSTS,
                             self->graph->n_sheets, 1);
      else
        {
          *slot = (CgId) n_pieces++;
          memcpy (cg_vector_extend (&self->stack, self->width), piece, self->width * sizeof *piece);
        }
      piece[NEXT] = self->first_free;
      self->first_free = index;
      index = next;
    }
  return n_pieces;
}

/* What the entries before @middle spent of all from @start to @end. Where they spent nothing, their
 * call counts decide, and then their number. */
static double
get_fraction (const Folding *self, gsize sheet, CgId start, CgId middle, CgId end)
{
  const gsize n_sheets = self->graph->n_sheets;
  const gsize choices[] = { sheet, n_sheets - 1 };

  for (gsize i = 0; i < G_N_ELEMENTS (choices); i++)
    {
      const double *sums = self->weights.items + choices[i];
      const double whole = sums[end * n_sheets] - sums[start * n_sheets];

      if (whole > 0)
        return (sums[middle * n_sheets] - sums[start * n_sheets]) / whole;
    }
  return (double) (middle - start) / (end - start);
}

static gboolean
is_faint (const Folding *self, const CgCost *piece, gsize sheet)
{
  return piece[CALLEE] != self->own_cost
         && cg_cost_weight (piece[COSTS + sheet]) < self->grains[sheet];
}

/* Moves @fraction of a sheet from the @n pieces at @from to their copies at @to. Rounding the
 * running sum, and not each piece, keeps the sum of each half right too. */
static void
cut_sheet (const Folding *self, CgCost *from, CgCost *to, gsize n, gsize sheet, double fraction)
{
  CgCost quotas[2] = { 0, 0 }; /* of the faint pieces: those above zero, and those below */
  CgCost sum = 0, moved = 0;

  for (const CgCost *piece = from; piece < from + n * self->width; piece += self->width)
    if (is_faint (self, piece, sheet))
      quotas[piece[COSTS + sheet] < 0] =
          cg_cost_add (quotas[piece[COSTS + sheet] < 0], piece[COSTS + sheet]);
  for (gsize i = 0; i < G_N_ELEMENTS (quotas); i++)
    quotas[i] = cg_cost_scale (quotas[i], fraction);

  for (gsize i = 0; i < n; i++, from += self->width, to += self->width)
    {
      const CgCost cost = from[COSTS + sheet];
      CgCost share;

      if (is_faint (self, from, sheet))
        {
          share = cost < 0 ? MAX (cost, quotas[1]) : MIN (cost, quotas[0]);
          quotas[cost < 0] -= share;
        }
      else
        {
          sum = cg_cost_add (sum, cost);
          share = cg_cost_add (cg_cost_scale (sum, fraction), -moved);
          share = CLAMP (share, MIN (cost, 0), MAX (cost, 0));
          moved = cg_cost_add (moved, share);
        }
      to[COSTS + sheet] = share;
      from[COSTS + sheet] = cost - share;
    }
}

/* Closes up the @n pieces from @first that still have a cost, and returns their number. */
static gsize
drop_empty (const Folding *self, gsize first, gsize n)
{
  gsize n_kept = 0;

  for (gsize i = 0; i < n; i++)
    {
      const CgCost *piece = get_piece (self, &self->stack, first + i);
      gboolean has_cost = FALSE;

      for (gsize field = COSTS; field < self->width; field++)
        has_cost |= piece[field] != 0;
      if (has_cost)
        memmove (get_piece (self, &self->stack, first + n_kept++), piece,
                 self->width * sizeof *piece);
    }
  return n_kept;
}

/* Shares the @n pieces from @first, the last on the stack, among the @entries from @start to @end.
 * Each level halves those, so it goes no deeper than 32. */
static void
// NOLINTNEXTLINE(misc-no-recursion)
share_out (Folding *self, gsize first, gsize n, const CgId *entries, CgId start, CgId end)
{
  while (end - start > 1 && n > 0)
    {
      const CgId middle = start + (end - start) / 2;
      CgCost *copies, *pieces;

      self->stack.length = (first + n) * self->width;
      copies = cg_vector_extend (&self->stack, n * self->width);
      pieces = get_piece (self, &self->stack, first);
      memcpy (copies, pieces, n * self->width * sizeof *pieces);
      for (gsize sheet = 0; sheet < self->graph->n_sheets; sheet++)
        cut_sheet (self, pieces, copies, n, sheet, get_fraction (self, sheet, start, middle, end));
      share_out (self, first + n, drop_empty (self, first + n, n), entries, start, middle);
      n = drop_empty (self, first, n);
      start = middle;
    }
  for (gsize i = 0; i < n; i++)
    {
      const CgCost *piece = get_piece (self, &self->stack, first + i);

      give (self, self->graph->calls.callers.items[entries[start]], (CgId) piece[CALLEE],
            piece + COSTS);
    }
}

static void
dissolve (Folding *self, CgId group)
{
  const CgPartGraph *graph = self->graph;
  const CgId *entries = self->entries + self->first_entry[group];
  const CgId n_entries = self->first_entry[group + 1] - self->first_entry[group];
  const CgId first_caller = graph->calls.callers.items[entries[0]];
  gsize n_pieces;

  /* So a long chain of folded functions does not copy its pieces at every link. */
  if (n_entries == 1 && !self->stays[first_caller])
    {
      append_list (self, self->group_of[first_caller], self->lists[group]);
      return;
    }

  n_pieces = gather (self, group);
  self->weights.length = 0;
  cg_vector_reserve (&self->weights, (n_entries + (gsize) 1) * graph->n_sheets);
  for (gsize sheet = 0; sheet < graph->n_sheets; sheet++)
    {
      double *sums = self->weights.items + sheet;

      sums[0] = self->grains[sheet] = 0;
      for (gsize i = 0; i < n_entries; i++)
        sums[(i + 1) * graph->n_sheets] =
            sums[i * graph->n_sheets]
            + cg_cost_weight (cg_part_graph_get_call (graph, entries[i])[sheet]);
      for (gsize i = 0; (n_pieces - 1) * (n_entries - 1) > self->budget && i < n_pieces; i++)
        self->grains[sheet] += cg_cost_weight (get_piece (self, &self->stack, i)[COSTS + sheet])
                               / (double) self->budget;
    }
  share_out (self, 0, n_pieces, entries, 0, n_entries);
}

/* Gives a vertex its calls to those that stay, and a folded one its own cost. */
static void
give_own_pieces (Folding *self, CgId vertex)
{
  const CgPartGraph *graph = self->graph;
  CgCost *own = cg_part_graph_get_own (graph, vertex);

  if (!self->stays[vertex])
    {
      for (gsize sheet = 0; sheet < graph->n_sheets; sheet++)
        own[sheet] = graph->propagations[sheet].reaches_caller ? own[sheet] : 0;
      give (self, vertex, self->own_cost, own);
    }
  for (CgId call = graph->first_call[vertex]; call < graph->first_call[vertex + 1]; call++)
    if (self->stays[graph->calls.callees.items[call]])
      give (self, vertex, graph->calls.callees.items[call], cg_part_graph_get_call (graph, call));
}

static void
find_groups (Folding *self)
{
  const CgPartGraph *graph = self->graph;
  const CgId n_vertices = cg_part_graph_count_vertices (graph);
  const CgId n_calls = (CgId) graph->calls.callers.length;
  g_autofree CgId *entered = cg_ids_new_unset (n_calls);

  self->group_of = cg_components_find (
      &(CgDigraph){ n_vertices, graph->first_call, graph->calls.callees.items, self->stays },
      &self->n_groups);
  self->members = cg_buckets_fill (self->group_of, n_vertices, self->n_groups, &self->first_member);
  for (CgId call = 0; call < n_calls; call++)
    if (self->group_of[graph->calls.callers.items[call]]
        != self->group_of[graph->calls.callees.items[call]])
      entered[call] = self->group_of[graph->calls.callees.items[call]];
  self->entries = cg_buckets_fill (entered, n_calls, self->n_groups, &self->first_entry);
}

/* What nothing calls has no caller to fold into, and neither has what only lifted plumbing calls.
 */
static void
keep_roots (Folding *self, const CgMarks *marks)
{
  const CgPartGraph *graph = self->graph;

  for (CgId group = self->n_groups; group-- > 0;)
    {
      gboolean is_root = TRUE;

      for (CgId i = self->first_entry[group]; is_root && i < self->first_entry[group + 1]; i++)
        {
          const CgId caller = graph->calls.callers.items[self->entries[i]];

          is_root = self->is_lifted[caller]
                    && (marks->of_function[graph->functions.items[caller]] & CG_MARK_PLUMBING);
        }
      for (CgId i = self->first_member[group]; is_root && i < self->first_member[group + 1]; i++)
        {
          const CgId vertex = self->members[i];

          self->stays[vertex] = TRUE;
          self->is_lifted[vertex] =
              (marks->of_function[graph->functions.items[vertex]] & CG_MARK_FOREIGN) != 0;
        }
    }
}

/* Only a group that leads to a function that stays can add calls. */
static gsize
share_budget (const Folding *self)
{
  const CgPartGraph *graph = self->graph;
  g_autofree guint8 *leads_on = g_new0 (guint8, self->n_groups);
  gsize n_leading = 0;

  for (CgId group = 0; group < self->n_groups; group++)
    {
      for (CgId i = self->first_member[group]; i < self->first_member[group + 1]; i++)
        for (CgId call = graph->first_call[self->members[i]];
             call < graph->first_call[self->members[i] + 1]; call++)
          {
            const CgId callee = graph->calls.callees.items[call];

            leads_on[group] |= self->stays[callee] || leads_on[self->group_of[callee]];
          }
      n_leading += leads_on[group] && self->first_entry[group + 1] - self->first_entry[group] > 1;
    }
  return MAX (CALL_BUDGET / cg_profile_count_parts (graph->profile) / MAX (n_leading, 1),
              MIN_GROUP_BUDGET);
}

static void
folding_clear (Folding *self)
{
  g_free (self->stays);
  g_free (self->is_lifted);
  g_free (self->group_of);
  g_free (self->members);
  g_free (self->first_member);
  g_free (self->entries);
  g_free (self->first_entry);
  g_free (self->lists);
  g_free (self->slot_of);
  g_free (self->grains);
  cg_vector_clear (&self->pool);
  cg_vector_clear (&self->stack);
  cg_vector_clear (&self->weights);
}

void
cg_fold_graph (CgPartGraph *graph, const CgMarks *marks, GCancellable *cancellable)
{
  const CgId n_vertices = cg_part_graph_count_vertices (graph);
  Folding self = { .graph = graph,
                   .width = COSTS + graph->n_sheets,
                   .own_cost = n_vertices,
                   .stays = g_new (guint8, n_vertices),
                   .is_lifted = g_new0 (guint8, n_vertices),
                   .first_free = CG_NONE,
                   .slot_of = cg_ids_new_unset ((gsize) n_vertices + 1),
                   .grains = g_new (double, graph->n_sheets) };

  for (CgId vertex = 0; vertex < n_vertices; vertex++)
    self.stays[vertex] = graph->is_gone[vertex]
                         || !(marks->of_function[graph->functions.items[vertex]] & CG_MARK_FOLDED);
  find_groups (&self);
  keep_roots (&self, marks);
  self.budget = share_budget (&self);
  self.lists = cg_new_zeros (List, self.n_groups);
  for (CgId group = 0; group < self.n_groups; group++)
    self.lists[group] = (List){ CG_NONE, CG_NONE };

  for (CgId vertex = 0; vertex < n_vertices; vertex++)
    give_own_pieces (&self, vertex);
  for (CgId group = 0; group < self.n_groups && !g_cancellable_is_cancelled (cancellable); group++)
    if (!self.stays[self.members[self.first_member[group]]])
      dissolve (&self, group);

  for (CgId vertex = 0; vertex < n_vertices; vertex++)
    graph->is_gone[vertex] |= !self.stays[vertex];
  folding_clear (&self);
  cg_part_graph_take_calls (graph, &self.result);
}
