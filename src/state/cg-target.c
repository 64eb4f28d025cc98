#include "state/cg-target.h"

#include "base/cg-text.h"
#include "model/cg-names.h"

#include <glib/gi18n.h>

#define MAX_NAME_CHARS 60

const char *const cg_target_kind_names[] = { "profile", "function", "cycle",   "call",
                                             "line",    "range",    "unknown", NULL };

CgIdentity
cg_identity_of (const CgSymbols *symbols, CgId function)
{
  return (CgIdentity){ cg_symbols_get_name (symbols, function),
                       cg_symbols_get_file (symbols, function),
                       cg_symbols_get_object (symbols, function) };
}

CgId
cg_identity_find (const CgIdentity *self, const CgSymbols *symbols)
{
  return cg_symbols_find_function (symbols, cg_symbols_find_string (symbols, self->name),
                                   cg_symbols_find_string (symbols, self->file),
                                   cg_symbols_find_string (symbols, self->object));
}

static const char *
copy_string (const char *text)
{
  return g_strdup (text != NULL ? text : "");
}

static CgIdentity
copy_identity (const CgIdentity *identity)
{
  return (CgIdentity){ copy_string (identity->name), copy_string (identity->file),
                       copy_string (identity->object) };
}

static void
clear_identity (const CgIdentity *identity)
{
  g_free ((char *) identity->name);
  g_free ((char *) identity->file);
  g_free ((char *) identity->object);
}

static gboolean
identities_equal (const CgIdentity *a, const CgIdentity *b)
{
  return g_str_equal (a->name, b->name) && g_str_equal (a->file, b->file)
         && g_str_equal (a->object, b->object);
}

CgTarget *
cg_target_new (const CgTarget *fields)
{
  CgTarget *self = g_atomic_rc_box_new (CgTarget);

  *self = (CgTarget){ fields->kind,
                      copy_identity (&fields->function),
                      copy_identity (&fields->callee),
                      copy_string (fields->file),
                      fields->line,
                      fields->range };
  return self;
}

CgTarget *
cg_target_new_for_node (const CgCallGraph *graph, CgId node)
{
  CgId n_members;
  const CgId *members = cg_call_graph_get_members (graph, &node, &n_members);

  return cg_target_new (&(CgTarget){
      .kind = cg_call_graph_is_cycle (graph, node) ? CG_TARGET_CYCLE : CG_TARGET_FUNCTION,
      .function = cg_identity_of (graph->symbols, members[0]),
  });
}

CgTarget *
cg_target_new_for_call (const CgCallGraph *graph, CgId call)
{
  return cg_target_new (&(CgTarget){
      .kind = CG_TARGET_CALL,
      .function = cg_identity_of (graph->symbols, graph->callers[call]),
      .callee = cg_identity_of (graph->symbols, graph->callees[call]),
  });
}

CgTarget *
cg_target_ref (CgTarget *self)
{
  return self != NULL ? g_atomic_rc_box_acquire (self) : NULL;
}

static void
clear_target (gpointer data)
{
  const CgTarget *self = data;

  clear_identity (&self->function);
  clear_identity (&self->callee);
  g_free ((char *) self->file);
}

void
cg_target_unref (CgTarget *self)
{
  if (self != NULL)
    g_atomic_rc_box_release_full (self, clear_target);
}

void
cg_target_set (CgTarget **field, CgTarget *target)
{
  CgTarget *old = *field;

  *field = cg_target_ref (target);
  cg_target_unref (old);
}

gboolean
cg_target_equal (const CgTarget *a, const CgTarget *b)
{
  if (a == NULL || b == NULL)
    return a == b;
  return a->kind == b->kind && a->line == b->line && cg_range_equal (a->range, b->range)
         && g_str_equal (a->file, b->file) && identities_equal (&a->function, &b->function)
         && identities_equal (&a->callee, &b->callee);
}

static CgId
find_function_node (const CgIdentity *identity, const CgCallGraph *graph)
{
  const CgId function = cg_identity_find (identity, graph->symbols);

  if (function == CG_NONE)
    return CG_NONE;
  if (graph->present[cg_call_graph_get_node (graph, function)])
    return cg_call_graph_get_node (graph, function);

  /* As written, f may exist only as f'g. */
  for (CgId spelling = 0; graph->as_written && spelling < graph->n_functions; spelling++)
    if (graph->present[spelling] && graph->symbols->functions.items[spelling].canonical == function
        && !graph->symbols->nested.items[spelling])
      return spelling;
  return CG_NONE;
}

gboolean
cg_target_has_function (const CgTarget *self)
{
  return self->kind >= CG_TARGET_FUNCTION && self->kind <= CG_TARGET_LINE;
}

CgId
cg_target_find_node (const CgTarget *self, const CgCallGraph *graph)
{
  CgId node;

  if (self == NULL || !cg_target_has_function (self))
    return CG_NONE;
  node = find_function_node (&self->function, graph);
  return node != CG_NONE && self->kind == CG_TARGET_CYCLE ? graph->cycle_of[node] : node;
}

CgId
cg_target_find_call (const CgTarget *self, const CgCallGraph *graph)
{
  const CgId caller =
      self->kind == CG_TARGET_CALL ? find_function_node (&self->function, graph) : CG_NONE;

  if (caller == CG_NONE)
    return CG_NONE;
  return cg_call_graph_find_call (graph, caller, find_function_node (&self->callee, graph));
}

static char *
dup_short_name (const CgIdentity *identity)
{
  g_autofree char *name = cg_text_for_name (identity->name);

  return cg_text_shorten_name (name, MAX_NAME_CHARS);
}

/* With as many decimals as it takes to tell the ends apart well. */
static char *
range_to_string (CgRange range)
{
  int decimals = 1;

  for (CgTime step = 10 * (CgTime) CG_TIME_PER_SECOND; step > range.to - range.from && decimals < 9;
       step /= 10)
    decimals++;
  if (range.to >= CG_TIME_MAX)
    return g_strdup_printf (_ ("From %.3f s on"), cg_time_to_seconds (range.from));
  /* Translators: a range of time, in seconds */
  return g_strdup_printf (_ ("From %.*f s to %.*f s"), decimals, cg_time_to_seconds (range.from),
                          decimals, cg_time_to_seconds (range.to));
}

char *
cg_target_to_string (const CgTarget *self)
{
  g_autofree char *function = dup_short_name (&self->function);
  g_autofree char *callee = dup_short_name (&self->callee);
  g_autofree char *file = cg_text_for_bytes (cg_text_get_basename (self->file));

  switch (self->kind)
    {
    case CG_TARGET_FUNCTION:
      return g_steal_pointer (&function);
    case CG_TARGET_CYCLE:
      return g_strdup_printf (_ ("Cycle of %s"), function);
    case CG_TARGET_CALL:
      return g_strdup_printf ("%s → %s", function, callee);
    case CG_TARGET_LINE:
      /* Translators: a file, a line number and a function, as in "parse.c:12 in main" */
      return g_strdup_printf (_ ("%s:%u in %s"), file, self->line, function);
    case CG_TARGET_RANGE:
      return range_to_string (self->range);
    case CG_TARGET_UNKNOWN:
      return g_strdup_printf (_ ("Something that only a newer Callgaze can show (“%s”)"), file);
    case CG_TARGET_PROFILE:
    default:
      return g_strdup (_ ("Whole profile"));
    }
}
