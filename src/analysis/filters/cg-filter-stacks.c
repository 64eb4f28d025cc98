/* One pass over the contexts, parents first. Each hands its children a scene: where in the new tree
 * they go on, and what has become of the frame that they are in. */
#include "analysis/filters/cg-context-images.h"

#include "base/cg-memory.h"

typedef enum
{
  DROPPED,
  KEPT,
  INLINED, /* it is part of the frame that holds its code, and keeps its own lines */
  /* It is part of its caller, and all of it lies at the line of that call. Inlined code still has
   * instructions of its own there, and other code only the call instruction. */
  FOLDED_INLINED,
  FOLDED,
} Fate;

typedef struct
{
  CgId parent; /* in the new tree */
  /* Only if it is folded: where in that its cost lies. */
  CgId file;
  guint32 line;
  guint8 fate;
  guint8 root_marks; /* those of its root, as long as that is the only frame that stays */
  guint64 address;
} Scene;

typedef struct
{
  const CgMarks *marks;
  CgBuilder *builder;
  const CgContext *contexts;
  CgId n_contexts;
} Filter;

/* Whether other filters see it as a call. */
static gboolean
is_call (const Filter *self, const CgContext *context)
{
  return context->parent == CG_NONE || context->kind == CG_CONTEXT_FRAME
         || (context->kind == CG_CONTEXT_INLINED && !self->marks->folds_inlined);
}

/* Sets @has_it for the contexts whose stack holds a function with @mark among @marks. */
static void
find_stacks_with (const Filter *self, const guint8 *marks, guint8 mark, guint8 *has_it)
{
  for (CgId id = 0; id < self->n_contexts; id++)
    {
      const CgContext *context = &self->contexts[id];

      has_it[id] = (context->parent != CG_NONE && has_it[context->parent])
                   || (is_call (self, context) && (marks[context->function] & mark));
    }
}

/* A stack stays from where every focus has been entered, until a hidden function is. */
static guint8 *
find_dropped (const Filter *self)
{
  guint8 *is_dropped = cg_new_zeros (guint8, self->n_contexts);
  g_autofree guint8 *is_focused = g_new (guint8, self->n_contexts);

  if (self->marks->hides)
    find_stacks_with (self, self->marks->of_function, CG_MARK_HIDDEN, is_dropped);
  for (guint i = 0; i < self->marks->focuses->len; i++)
    {
      find_stacks_with (self, self->marks->focuses->pdata[i], TRUE, is_focused);
      for (CgId id = 0; id < self->n_contexts; id++)
        is_dropped[id] |= !is_focused[id];
    }
  return is_dropped;
}

static CgId
get_new_function (const Filter *self, CgId new_context)
{
  CgId n_contexts;

  return cg_profile_get_contexts (cg_builder_get_profile (self->builder), &n_contexts)[new_context]
      .function;
}

/* Under foreign frames alone, the user's code starts a stack of its own. So does other code under
 * plumbing, which tells more about a thread than "clone3" would. */
static gboolean
starts_stack (Scene outer, guint8 marks)
{
  return outer.fate == DROPPED || (outer.root_marks & CG_MARK_PLUMBING)
         || ((outer.root_marks & CG_MARK_FOREIGN) && !(marks & CG_MARK_FOLDED));
}

static Scene
enter_call (const Filter *self, CgContext context, Scene outer)
{
  const guint8 marks = self->marks->of_function[context.function];

  if (outer.fate >= FOLDED_INLINED)
    {
      context.file = outer.file;
      context.line = outer.line;
    }
  if (outer.fate == FOLDED)
    context.address =
        context.kind == CG_CONTEXT_FRAME || (marks & CG_MARK_FOLDED) ? outer.address : 0;
  context.parent = outer.parent;
  if (starts_stack (outer, marks))
    {
      context = (CgContext){ CG_NONE, context.function, .kind = context.kind };
      return (Scene){ cg_builder_add_context (self->builder, &context), .fate = KEPT,
                      .root_marks = marks };
    }
  if (marks & CG_MARK_FOLDED)
    return (Scene){ outer.parent,
                    context.file,
                    context.line,
                    context.kind == CG_CONTEXT_INLINED && outer.fate != FOLDED ? FOLDED_INLINED
                                                                               : FOLDED,
                    outer.root_marks,
                    context.address };
  return (Scene){ cg_builder_add_context (self->builder, &context), .fate = KEPT };
}

/* For a loop, a statement, or an inlined call that is folded. */
static Scene
enter_code (const Filter *self, CgContext context, Scene outer)
{
  if (outer.fate == FOLDED_INLINED)
    outer.address = context.address;
  if (outer.fate >= FOLDED_INLINED)
    return outer;
  if (context.kind == CG_CONTEXT_INLINED)
    {
      outer.fate = INLINED;
      return outer;
    }
  context.parent = outer.parent;
  context.function = get_new_function (self, outer.parent);
  outer.parent = cg_builder_add_context (self->builder, &context);
  return outer;
}

static CgId
find_home_of_cost (const Filter *self, Scene scene)
{
  if (scene.fate < FOLDED_INLINED || (scene.line == 0 && scene.address == 0))
    return scene.parent;
  return cg_builder_add_context (
      self->builder, &(CgContext){ scene.parent, get_new_function (self, scene.parent), scene.file,
                                   scene.line, CG_CONTEXT_STATEMENT, scene.address });
}

CgContextImage *
cg_contexts_filter (CgProfile *profile, const CgMarks *marks, CgBuilder *builder)
{
  static const Scene nowhere = { .parent = CG_NONE, .fate = DROPPED };
  CgId n_contexts;
  const CgContext *contexts = cg_profile_get_contexts (profile, &n_contexts);
  const Filter self = { marks, builder, contexts, n_contexts };
  g_autofree guint8 *is_dropped = find_dropped (&self);
  g_autofree Scene *scenes = cg_new_zeros (Scene, n_contexts);
  CgContextImage *images = cg_new_zeros (CgContextImage, (gsize) n_contexts + 1);

  for (CgId id = 0; id < n_contexts; id++)
    {
      const CgId parent = contexts[id].parent;
      const Scene outer = parent != CG_NONE ? scenes[parent] : nowhere;

      scenes[id] = is_dropped[id]                   ? nowhere
                   : is_call (&self, &contexts[id]) ? enter_call (&self, contexts[id], outer)
                                                    : enter_code (&self, contexts[id], outer);
      images[id].merged = scenes[id].fate >= INLINED;
      images[id].context = scenes[id].fate == FOLDED && outer.fate == FOLDED
                               ? images[parent].context
                               : find_home_of_cost (&self, scenes[id]);
    }
  return images;
}
