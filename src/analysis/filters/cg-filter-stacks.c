/* With stacks a filter is exact: each context is dropped, kept, or merged into an ancestor. */
#include "analysis/filters/cg-filtering-private.h"

#include "analysis/graph/cg-preorder.h"

typedef struct
{
  CgId context;    /* in the new tree; CG_NONE if it is dropped */
  gboolean merged; /* it gives its cost to that context, but is no call of it */
} Image;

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
  const CgFiltering *filtering;
  const CgContext *contexts;
  Image *images;
  CG_VECTOR (Visit) visits;
  CgId *stack;    /* for each depth the old context that is there */
  CgId *depth_of; /* for each function where it was last put on the stack */
} Walk;

static CgId
add_context (const Walk *walk, CgId context, CgId parent)
{
  CgContext copy = walk->contexts[context];

  copy.parent = parent;
  if (parent == CG_NONE)
    copy.file = copy.line = 0;
  return cg_builder_add_context (walk->filtering->builder, &copy);
}

static Image
find_image (const Walk *walk, CgId context)
{
  const CgContext *old = &walk->contexts[context];
  const CgId parent = old->parent != CG_NONE ? walk->images[old->parent].context : CG_NONE;
  const gboolean is_marked = walk->filtering->marked[old->function];

  if (walk->filtering->kind == CG_FILTER_FOCUS)
    return (Image){ parent != CG_NONE || is_marked ? add_context (walk, context, parent) : CG_NONE,
                    FALSE };
  /* A root has no caller to fold into, and stays with its loops and statements. */
  if (is_marked && parent != CG_NONE
      && (cg_context_is_call (old) || walk->images[old->parent].merged))
    return (Image){ parent, TRUE };
  return (Image){ add_context (walk, context, parent), FALSE };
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

/* A call of a function that is on the new stack already goes back to that frame. */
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
      walk->images[context] = (Image){ walk->images[walk->stack[earlier]].context, TRUE };
      visit.depth = earlier;
    }
  else
    walk->images[context] =
        (Image){ add_context (walk, context,
                              old->parent != CG_NONE ? walk->images[old->parent].context : CG_NONE),
                 FALSE };

  if (cg_context_is_call (old))
    {
      visit.replaced_entry = walk->stack[visit.depth];
      visit.replaced_depth = earlier;
      walk->stack[visit.depth] = context;
      walk->depth_of[old->function] = visit.depth++;
    }
  cg_vector_push (&walk->visits, visit);
}

static void
copy_rows (const Walk *walk, const CgRecords *old, CgRecords *new)
{
  const gsize n_columns = old->columns.length;

  for (gsize row = 0; row < old->contexts.length; row++)
    {
      const Image image = walk->images[old->contexts.items[row]];

      if (image.context == CG_NONE)
        continue;
      cg_vector_push (&new->contexts, image.context);
      cg_vector_push (&new->context_counts, image.merged ? 0 : old->context_counts.items[row]);
      for (gsize column = 0; column < n_columns; column++)
        {
          /* An inclusive cost is in the ancestor's already. */
          const gboolean is_counted = image.merged
                                      && cg_event_type_get_kind (cg_profile_get_event (
                                             walk->filtering->profile, old->columns.items[column]))
                                             == CG_EVENT_INCLUSIVE;

          cg_vector_push (&new->context_costs,
                          is_counted ? 0 : old->context_costs.items[row * n_columns + column]);
        }
    }
}

void
cg_filter_stacks (const CgFiltering *self)
{
  CgId n_contexts;
  const CgContext *contexts = cg_profile_get_contexts (self->profile, &n_contexts);
  const guint8 *selected = g_bytes_get_data (self->parts, NULL);
  g_autofree CgId *order = cg_preorder_of_contexts (self->profile);
  g_autofree Image *images = g_new0 (Image, (gsize) n_contexts + 1);
  g_autofree CgId *stack = g_new0 (CgId, n_contexts);
  g_autofree CgId *depth_of =
      cg_ids_new_unset (cg_symbols_count_functions (cg_profile_get_symbols (self->profile)));
  Walk walk = { self, contexts, images, .stack = stack, .depth_of = depth_of };

  for (CgId i = 0; i < n_contexts; i++)
    if (self->kind == CG_FILTER_COLLAPSE_RECURSION)
      collapse (&walk, order[i]);
    else
      images[order[i]] = find_image (&walk, order[i]);
  cg_vector_clear (&walk.visits);

  for (CgId part = 0; part < cg_profile_count_parts (self->profile); part++)
    {
      const CgRecords *old = cg_profile_get_records (self->profile, part);
      CgRecords *new = cg_filtering_begin_part (self, part, &old->columns);

      if (selected[part])
        copy_rows (&walk, old, new);
    }
}
