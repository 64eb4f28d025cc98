#include "model/cg-call-graph.h"

#include "model/cg-names.h"

#include <glib/gi18n.h>

CgCallGraph *
cg_call_graph_alloc (CgProfile *profile, gboolean as_written)
{
  CgCallGraph *self = g_atomic_rc_box_new0 (CgCallGraph);

  self->profile = g_object_ref (profile);
  self->symbols = cg_profile_get_symbols (profile);
  self->plain_names = cg_plain_names_new (self->symbols);
  self->as_written = as_written;
  self->n_functions = cg_symbols_count_functions (self->symbols);
  return self;
}

CgCallGraph *
cg_call_graph_rebind (CgCallGraph *self, CgProfile *profile)
{
  CgCallGraph *copy = g_atomic_rc_box_dup (sizeof *self, self);

  copy->profile = g_object_ref (profile);
  copy->shared = cg_call_graph_ref (self->shared != NULL ? self->shared : self);
  return copy;
}

CgCallGraph *
cg_call_graph_ref (CgCallGraph *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_graph (gpointer data)
{
  CgCallGraph *self = data;

  if (self->shared != NULL)
    {
      g_object_unref (self->profile);
      cg_call_graph_unref (self->shared);
      return;
    }
  cg_plain_names_free (self->plain_names);
  g_free (self->present);
  g_free (self->callers);
  g_free (self->callees);
  g_free (self->first_call);
  g_free (self->incoming);
  g_free (self->first_incoming);
  g_free (self->call_of_row);
  g_free (self->first_row);
  g_free (self->context_flags);
  g_free (self->cycle_of);
  g_free (self->members);
  g_free (self->first_member);
  g_object_unref (self->profile);
}

void
cg_call_graph_unref (CgCallGraph *self)
{
  g_atomic_rc_box_release_full (self, clear_graph);
}

const CgId *
cg_call_graph_get_members (const CgCallGraph *self, const CgId *node, CgId *n_members)
{
  const CgId *first;

  *n_members = 1;
  if (!cg_call_graph_is_cycle (self, *node))
    return node;
  first = self->first_member + (*node - self->n_functions);
  *n_members = first[1] - first[0];
  return self->members + first[0];
}

CgId
cg_call_graph_find_call (const CgCallGraph *self, CgId caller, CgId callee)
{
  for (CgId call = self->first_call[caller]; call < self->first_call[caller + 1]; call++)
    if (self->callees[call] == callee)
      return call;
  return CG_NONE;
}

char *
cg_call_graph_dup_name (const CgCallGraph *self, CgId node)
{
  if (cg_call_graph_is_cycle (self, node))
    return g_strdup_printf (_ ("Cycle %u"), cg_call_graph_get_cycle_number (self, node));
  return cg_text_for_name (cg_symbols_get_name (self->symbols, node));
}
