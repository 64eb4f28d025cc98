/* Walks the tree depth first, and keeps the new stack beside it. A call of a function that is on
 * that stack cuts it back to the earlier frame, and leaving the call undoes the cut. */
#include "analysis/filters/cg-context-images.h"

#include "analysis/graph/cg-preorder.h"

/* The new stack as it stands at one point of a depth-first walk, with what it takes to step back.
 */
typedef struct
{
  CgId context;
  CgId depth; /* of the new stack here */
  CgId replaced_entry;
  CgId replaced_depth;
} Visit;

typedef struct
{
  CgBuilder *builder;
  const CgContext *contexts;
  CgContextImage *images;
  CG_VECTOR (Visit) visits;
  CgId *stack;    /* for each depth the old context that is there */
  CgId *depth_of; /* for each function where it was last put on the stack */
} Walk;

static CgId
add_context (const Walk *walk, CgId context, CgId parent)
{
  CgContext copy = walk->contexts[context];

  copy.parent = parent;
  return cg_builder_add_context (walk->builder, &copy);
}

static void
leave_until (Walk *walk, CgId parent)
{
  for (; walk->visits.length > 0 && cg_vector_last (&walk->visits).context != parent;
       walk->visits.length--)
    {
      const Visit *visit = &cg_vector_last (&walk->visits);

      if (!cg_context_is_call (&walk->contexts[visit->context]))
        continue;
      walk->stack[visit->depth - 1] = visit->replaced_entry;
      walk->depth_of[walk->contexts[visit->context].function] = visit->replaced_depth;
    }
}

static void
collapse (Walk *walk, CgId context)
{
  const CgContext *old = &walk->contexts[context];
  Visit visit = { .context = context };
  CgId earlier;

  leave_until (walk, old->parent);
  visit.depth = walk->visits.length > 0 ? cg_vector_last (&walk->visits).depth : 0;
  earlier = walk->depth_of[old->function];
  if (cg_context_is_call (old) && earlier < visit.depth
      && walk->contexts[walk->stack[earlier]].function == old->function)
    {
      walk->images[context] = (CgContextImage){ walk->images[walk->stack[earlier]].context, TRUE };
      visit.depth = earlier;
    }
  else
    walk->images[context] = (CgContextImage){
      add_context (walk, context,
                   old->parent != CG_NONE ? walk->images[old->parent].context : CG_NONE),
      !cg_context_is_call (old) && old->parent != CG_NONE && walk->images[old->parent].merged
    };

  if (cg_context_is_call (old))
    {
      visit.replaced_entry = walk->stack[visit.depth];
      visit.replaced_depth = earlier;
      walk->stack[visit.depth] = context;
      walk->depth_of[old->function] = visit.depth++;
    }
  cg_vector_push (&walk->visits, visit);
}

CgContextImage *
cg_contexts_collapse_recursion (CgProfile *profile, CgBuilder *builder)
{
  CgId n_contexts;
  const CgContext *contexts = cg_profile_get_contexts (profile, &n_contexts);
  g_autofree CgId *order = cg_preorder_of_contexts (profile);
  g_autofree CgId *stack = g_new0 (CgId, n_contexts);
  g_autofree CgId *depth_of =
      cg_ids_new_unset (cg_symbols_count_functions (cg_profile_get_symbols (profile)));
  Walk walk = { builder, contexts, g_new0 (CgContextImage, (gsize) n_contexts + 1), .stack = stack,
                .depth_of = depth_of };

  for (CgId i = 0; i < n_contexts; i++)
    collapse (&walk, order[i]);
  cg_vector_clear (&walk.visits);
  return walk.images;
}
