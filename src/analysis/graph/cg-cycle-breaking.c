/* The greedy order of Eades, Lin and Smyth. Members are placed one by one. One whose callers are
 * all placed goes next. Failing that, it is the one whose calls to the others most outweigh their
 * calls to it, among those that something placed already calls; those calls to it are the ones cut.
 */
#include "analysis/graph/cg-cycle-breaking.h"

#include "analysis/ranking/cg-order.h"

#include <math.h>

/* A cycle of up to so many stays one row, unless the calls to cut cost at most that share of it. */
#define MAX_SMALL_CYCLE 8
#define MAX_LIGHT_SHARE 0.1

typedef struct
{
  double surplus; /* of its calls to members that wait, over theirs to it */
  CgId n_callers; /* that wait */
  CgId rank;      /* among the members, which settles ties whatever the order of the file */
  gboolean is_reached;
  gboolean is_waiting;
} Member;

/* A member is entered again whenever it changes, and entries that are out of date are skipped. */
typedef struct
{
  double priority;
  CgId rank;
} Entry;

typedef struct
{
  const CgFigures *figures;
  Member *members; /* for each function */
  CG_VECTOR (Entry) heap;
} Ordering;

static gboolean
precedes (Entry a, Entry b)
{
  return a.priority != b.priority ? a.priority > b.priority : a.rank < b.rank;
}

static double
get_priority (const Member *member)
{
  return member->n_callers == 0 ? INFINITY : member->is_reached ? member->surplus : -INFINITY;
}

static void
push (Ordering *self, const Member *member)
{
  const Entry entry = { get_priority (member), member->rank };
  gsize at = self->heap.length;

  cg_vector_push (&self->heap, entry);
  for (; at > 0 && precedes (entry, self->heap.items[(at - 1) / 2]); at = (at - 1) / 2)
    self->heap.items[at] = self->heap.items[(at - 1) / 2];
  self->heap.items[at] = entry;
}

static Entry
pop (Ordering *self)
{
  Entry *heap = self->heap.items;
  const Entry top = heap[0];
  const Entry last = heap[--self->heap.length];
  gsize at = 0;

  for (gsize child = 1; child < self->heap.length; at = child, child = 2 * at + 1)
    {
      child += child + 1 < self->heap.length && precedes (heap[child + 1], heap[child]);
      if (!precedes (heap[child], last))
        break;
      heap[at] = heap[child];
    }
  heap[at] = last;
  return top;
}

/* Counts the calls between @function and the members that wait, in @direction: with @sign 1 as it
 * starts to wait itself, and with -1 as it is placed. Returns their cost. */
static double
count_calls (Ordering *self, CgId function, CgDirection direction, int sign)
{
  const CgCallGraph *graph = self->figures->graph;
  double sum = 0;
  CgId start, end;

  cg_call_graph_get_range (graph, function, direction, &start, &end);
  for (CgId i = start; i < end; i++)
    {
      const CgId call = cg_call_graph_get_call (graph, direction, i);
      const CgId other = cg_call_graph_follow (graph, direction, call);
      const double cost = cg_cost_weight (self->figures->call_costs[call]);
      Member *member = &self->members[other];

      if (!(self->figures->call_flags[call] & CG_CALL_ACTIVE) || other == function)
        continue;
      if (!member->is_waiting)
        {
          self->members[function].is_reached |= direction == CG_CALLERS;
          continue;
        }
      sum += cost;
      member->surplus += direction == CG_CALLERS ? sign * cost : -sign * cost;
      if (direction == CG_CALLEES)
        {
          member->n_callers += (CgId) sign;
          member->is_reached |= sign < 0;
        }
      if (sign < 0)
        push (self, member);
    }
  return sum;
}

/* Appends the active members, and returns the cost of the calls that lead backwards. */
static double
order_members (Ordering *self, const CgId *functions, CgId n_members, CgIdVector *order)
{
  double cut = 0;

  for (CgId i = 0; i < n_members; i++)
    self->members[functions[i]] =
        (Member){ .rank = i,
                  .is_waiting = self->figures->node_flags[functions[i]] & CG_NODE_ACTIVE };
  for (CgId i = 0; i < n_members; i++)
    {
      count_calls (self, functions[i], CG_CALLERS, 1);
      count_calls (self, functions[i], CG_CALLEES, 1);
    }
  for (CgId i = 0; i < n_members; i++)
    push (self, &self->members[functions[i]]);
  /* A cycle that nothing calls is entered where it gives the most. */
  while (self->heap.length > 0)
    {
      const Entry entry = pop (self);
      const CgId function = functions[entry.rank];
      Member *member = &self->members[function];

      if (!member->is_waiting || entry.priority != get_priority (member))
        continue;
      if (entry.priority == -INFINITY)
        {
          for (CgId i = 0; i < n_members; i++)
            {
              self->members[functions[i]].is_reached = TRUE;
              push (self, &self->members[functions[i]]);
            }
          continue;
        }
      member->is_waiting = FALSE;
      cg_vector_push (order, function);
      cut += count_calls (self, function, CG_CALLERS, -1);
      count_calls (self, function, CG_CALLEES, -1);
    }
  return cut;
}

void
cg_order_breaking_cycles (const CgFigures *figures, gboolean may_break, CgIdVector *order)
{
  const CgCallGraph *graph = figures->graph;
  g_auto (CgIdVector) nodes = { 0 };
  g_autofree Member *members =
      may_break && graph->n_cycles > 0 ? g_new0 (Member, graph->n_functions) : NULL;
  Ordering self = { .figures = figures, .members = members };

  cg_order_callers_first (graph, &nodes);
  for (gsize i = 0; i < nodes.length; i++)
    {
      const CgId node = nodes.items[i];
      const gsize first = order->length;
      CgId n_members;
      const CgId *functions = cg_call_graph_get_members (graph, &node, &n_members);

      if (!(figures->node_flags[node] & CG_NODE_ACTIVE))
        continue;
      if (members != NULL && n_members > 1
          && (order_members (&self, functions, n_members, order)
                  <= cg_cost_weight (figures->inclusive[node]) * MAX_LIGHT_SHARE
              || order->length - first > MAX_SMALL_CYCLE))
        continue;
      order->length = first;
      cg_vector_push (order, node);
    }
  cg_vector_clear (&self.heap);
}
