/* If a pair of functions has exactly one caller without a partner on each side, and those two are
 * named by address and call mostly the same, they are partners too. Each new pair is looked at in
 * its turn, which climbs a chain of such frames up to the root. */
#include "analysis/compare/cg-nameless-callers.h"

#include "analysis/graph/cg-graph-builder.h"
#include "base/cg-text.h"

typedef struct
{
  CgCallGraph *graph;
  CgId *partners;
} Side;

/* "0x1ab70" or "libc.so.6+0x271c9" */
static gboolean
is_nameless (const CgSymbols *symbols, CgId function)
{
  const char *name = cg_symbols_get_name (symbols, function);
  const char *start = g_strrstr (name, "0x");

  return start != NULL && (start == name || start[-1] == '+') && start[2] != '\0'
         && start[2 + strspn (start + 2, "0123456789abcdefABCDEF")] == '\0';
}

static gboolean
has_lone_nameless (const CgSymbols *symbols, const CgId *partners)
{
  for (CgId function = 0; function < cg_symbols_count_functions (symbols); function++)
    if (partners[function] == CG_NONE && is_nameless (symbols, function))
      return TRUE;
  return FALSE;
}

/* Returns CG_NONE unless there is exactly one. */
static CgId
find_lone_caller (const Side *side, CgId function)
{
  CgId start, end, found = CG_NONE;

  cg_call_graph_get_range (side->graph, function, CG_CALLERS, &start, &end);
  for (CgId i = start; i < end; i++)
    {
      const CgId caller = side->graph->callers[side->graph->incoming[i]];

      if (side->partners[caller] != CG_NONE)
        continue;
      if (found != CG_NONE)
        return CG_NONE;
      found = caller;
    }
  return found;
}

/* Whether at least half of the callees that have a partner are called on the other side too. */
static gboolean
calls_alike (const Side *side, CgId function, const Side *other, CgId twin)
{
  CgId start, end, n_paired = 0, n_shared = 0;

  cg_call_graph_get_range (side->graph, function, CG_CALLEES, &start, &end);
  for (CgId call = start; call < end; call++)
    {
      const CgId callee = side->partners[side->graph->callees[call]];

      n_paired += callee != CG_NONE;
      n_shared +=
          callee != CG_NONE && cg_call_graph_find_call (other->graph, twin, callee) != CG_NONE;
    }
  return 2 * n_shared >= n_paired;
}

/* A program may have been given another name, and a library another version. */
static gboolean
may_share_object (const char *a, const char *b)
{
  const char *a_name = cg_text_get_basename (a), *b_name = cg_text_get_basename (b);

  return (strstr (a_name, ".so") == NULL && strstr (b_name, ".so") == NULL)
         || (strstr (a_name, ".so") != NULL && strstr (b_name, ".so") != NULL
             && strncmp (a_name, b_name, strcspn (a_name, "-.")) == 0);
}

static gboolean
are_twins (const Side *own, CgId ours, const Side *base, CgId theirs)
{
  return ours != CG_NONE && theirs != CG_NONE && is_nameless (own->graph->symbols, ours)
         && is_nameless (base->graph->symbols, theirs)
         && may_share_object (cg_symbols_get_object (own->graph->symbols, ours),
                              cg_symbols_get_object (base->graph->symbols, theirs))
         && calls_alike (own, ours, base, theirs) && calls_alike (base, theirs, own, ours);
}

static void
climb (const Side *own, const Side *base)
{
  g_auto (CgIdVector) queue = { 0 };

  for (CgId function = 0; function < base->graph->n_functions; function++)
    if (base->partners[function] != CG_NONE)
      cg_vector_push (&queue, function);
  for (gsize i = 0; i < queue.length; i++)
    {
      const CgId theirs = find_lone_caller (base, queue.items[i]);
      const CgId ours = find_lone_caller (own, base->partners[queue.items[i]]);

      if (!are_twins (own, ours, base, theirs))
        continue;
      base->partners[theirs] = ours;
      own->partners[ours] = theirs;
      cg_vector_push (&queue, theirs);
    }
}

void
cg_match_nameless_callers (CgProfile *own, CgProfile *base, CgId *functions)
{
  const CgSymbols *own_symbols = cg_profile_get_symbols (own),
                  *base_symbols = cg_profile_get_symbols (base);
  g_autofree CgId *own_partners = cg_ids_new_unset (cg_symbols_count_functions (own_symbols));
  g_autoptr (CgCallGraph) own_graph = NULL;
  g_autoptr (CgCallGraph) base_graph = NULL;

  for (CgId function = 0; function < cg_symbols_count_functions (base_symbols); function++)
    if (functions[function] != CG_NONE)
      own_partners[functions[function]] = function;
  if (!has_lone_nameless (own_symbols, own_partners)
      || !has_lone_nameless (base_symbols, functions))
    return;
  own_graph = cg_call_graph_build (own, FALSE);
  base_graph = cg_call_graph_build (base, FALSE);
  climb (&(Side){ own_graph, own_partners }, &(Side){ base_graph, functions });
}
