/* Who calls whom, over all parts and without costs. Immutable and shared between threads.
 *
 * Functions and cycles are both "nodes": a function's node is its id in the profile's symbols, and
 * cycle number k is node `n_functions + k - 1`. The analysis layer builds the graph. */
#pragma once

#include "model/cg-plain-names.h"
#include "model/cg-profile.h"

/* Whether a context is the outermost of its kind on its stack, which is where recursion counts. */
typedef enum
{
  CG_OUTERMOST_FUNCTION = 1 << 0,
  CG_OUTERMOST_CALL = 1 << 1,
} CgContextFlags;

/* Work on fewer calls is not worth a second thread. */
#define CG_MANY_CALLS 100000

typedef struct _CgCallGraph CgCallGraph;

struct _CgCallGraph
{
  CgProfile *profile;
  CgCallGraph *shared; /* if not NULL, it owns all that follows */
  const CgSymbols *symbols;
  CgPlainNames *plain_names;
  /* Keep Callgrind's f'2 and f'g apart, and use no stacks: the graph as the file wrote it. */
  gboolean as_written;

  CgId n_functions;
  guint8 *present; /* FALSE for a function that is merged into another, or has no row */

  /* One call for each pair of caller and callee, ordered by caller. The `first_` arrays have an
   * entry for each function and one for the end. */
  CgId n_calls;
  CgId *callers;
  CgId *callees;
  CgId *first_call;
  CgId *incoming; /* calls ordered by callee */
  CgId *first_incoming;

  /* The call that each call row belongs to: the rows of a part start at `first_row[part]`. After
   * the last part comes a row for each context, which is CG_NONE if it is not a call. */
  CgId *call_of_row;
  gsize *first_row;
  guint8 *context_flags; /* CgContextFlags; NULL if no part uses contexts */

  CgId n_cycles;
  CgId *cycle_of; /* for each function the node of its cycle, or CG_NONE */
  CgId *members;  /* ordered by cycle, then by falling cost */
  CgId *first_member;
};

/* Returns a graph with only its profile filled in. */
CgCallGraph *cg_call_graph_alloc (CgProfile *profile, gboolean as_written);
/* Returns the same graph over @profile, which has the same contexts and parts but other costs. */
CgCallGraph *cg_call_graph_rebind (CgCallGraph *self, CgProfile *profile);
CgCallGraph *cg_call_graph_ref (CgCallGraph *self);
void cg_call_graph_unref (CgCallGraph *self);

/* Whether both are one graph, or rebound from one, so that their nodes and calls have equal ids. */
static inline gboolean
cg_call_graph_is_like (const CgCallGraph *self, const CgCallGraph *other)
{
  return (self->shared != NULL ? self->shared : self)
         == (other->shared != NULL ? other->shared : other);
}

static inline CgId
cg_call_graph_count_nodes (const CgCallGraph *self)
{
  return self->n_functions + self->n_cycles;
}

static inline gboolean
cg_call_graph_is_cycle (const CgCallGraph *self, CgId node)
{
  return node >= self->n_functions;
}

static inline guint
cg_call_graph_get_cycle_number (const CgCallGraph *self, CgId cycle)
{
  return cycle - self->n_functions + 1;
}

static inline gboolean
cg_call_graph_merges_spellings (const CgCallGraph *self)
{
  return !self->as_written && self->symbols->has_spellings;
}

/* The node under which a function of the profile's rows appears. */
static inline CgId
cg_call_graph_get_node (const CgCallGraph *self, CgId function)
{
  return cg_call_graph_merges_spellings (self) ? self->symbols->functions.items[function].canonical
                                               : function;
}

/* The function's cycle if it is in one, else the function. */
static inline CgId
cg_call_graph_collapse (const CgCallGraph *self, CgId function)
{
  return self->n_cycles > 0 && self->cycle_of[function] != CG_NONE ? self->cycle_of[function]
                                                                   : function;
}

/* Whether the call is from a function to itself, or stays inside a cycle. */
static inline gboolean
cg_call_graph_is_recursive (const CgCallGraph *self, CgId call)
{
  return cg_call_graph_collapse (self, self->callers[call])
         == cg_call_graph_collapse (self, self->callees[call]);
}

/* Whether the figures of @records come from its contexts rather than its blocks and calls. */
static inline gboolean
cg_call_graph_uses_contexts (const CgCallGraph *self, const CgRecords *records)
{
  return records->contexts.length > 0 && !cg_records_need_graph (records, self->as_written);
}

/* Lends the members of a cycle. For a function it gives @node itself, which must stay valid. */
const CgId *cg_call_graph_get_members (const CgCallGraph *self, const CgId *node, CgId *n_members);
/* Returns CG_NONE if there is no such call. */
CgId cg_call_graph_find_call (const CgCallGraph *self, CgId caller, CgId callee);
/* Returns the node's whole name as UTF-8. */
char *cg_call_graph_dup_name (const CgCallGraph *self, CgId node);

typedef enum
{
  CG_CALLERS,
  CG_CALLEES,
} CgDirection;

/* The calls into or out of a function are those at positions [*start, *end); see below. */
static inline void
cg_call_graph_get_range (const CgCallGraph *self, CgId function, CgDirection direction, CgId *start,
                         CgId *end)
{
  const CgId *first = direction == CG_CALLERS ? self->first_incoming : self->first_call;

  *start = first[function];
  *end = first[function + 1];
}

static inline CgId
cg_call_graph_get_call (const CgCallGraph *self, CgDirection direction, CgId position)
{
  return direction == CG_CALLERS ? self->incoming[position] : position;
}

/* The function that a call leads to when it is followed in @direction. */
static inline CgId
cg_call_graph_follow (const CgCallGraph *self, CgDirection direction, CgId call)
{
  return direction == CG_CALLERS ? self->callers[call] : self->callees[call];
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CgCallGraph, cg_call_graph_unref)
