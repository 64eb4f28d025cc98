#include "model/cg-view-state.h"

const char *const cg_sort_key_names[] = { "inclusive", "self", "calls", "name", "location", NULL };
const char *const cg_grouping_names[] = { "none", "object", "file", "class", "cycle", NULL };
const char *const cg_page_names[] = { "graph", NULL };

G_DEFINE_BOXED_TYPE (CgViewState, cg_view_state, cg_view_state_copy, cg_view_state_free)

int
cg_names_find (const char *const *names, const char *name)
{
  for (int i = 0; names[i] != NULL; i++)
    if (g_strcmp0 (names[i], name) == 0)
      return i;
  return -1;
}

void
cg_set_string (char **field, const char *text)
{
  char *copy = g_strdup (text);

  g_free (*field);
  *field = copy;
}

CgViewState *
cg_view_state_new (void)
{
  CgViewState *self = g_new0 (CgViewState, 1);

  self->search = g_strdup ("");
  self->graph = (CgGraphSettings){ .caller_depth = 1, .callee_depth = 4, .threshold = 0.05 };
  return self;
}

CgViewState *
cg_view_state_copy (const CgViewState *self)
{
  CgViewState *copy = g_memdup2 (self, sizeof *self);

  copy->selected = cg_target_ref (self->selected);
  copy->centre = cg_target_ref (self->centre);
  copy->event = g_strdup (self->event);
  copy->parts = self->parts != NULL ? g_bytes_ref (self->parts) : NULL;
  copy->search = g_strdup (self->search);
  copy->open_group = g_strdup (self->open_group);
  return copy;
}

void
cg_view_state_free (CgViewState *self)
{
  cg_target_unref (self->selected);
  cg_target_unref (self->centre);
  g_free (self->event);
  g_bytes_unref (self->parts);
  g_free (self->search);
  g_free (self->open_group);
  g_free (self);
}

static gboolean
parts_equal (GBytes *a, GBytes *b)
{
  return a == NULL || b == NULL ? a == b : g_bytes_equal (a, b);
}

CgChange
cg_view_state_compare (const CgViewState *a, const CgViewState *b)
{
  CgChange change = 0;

  if (!cg_target_equal (a->selected, b->selected))
    change |= CG_CHANGE_SELECTION;
  if (g_strcmp0 (a->event, b->event) != 0 || !parts_equal (a->parts, b->parts)
      || a->as_written != b->as_written)
    change |= CG_CHANGE_FIGURES;
  if (!g_str_equal (a->search, b->search) || a->sort != b->sort
      || a->sort_reversed != b->sort_reversed || a->grouping != b->grouping
      || g_strcmp0 (a->open_group, b->open_group) != 0)
    change |= CG_CHANGE_LISTING;
  if (a->page != b->page)
    change |= CG_CHANGE_PAGE;
  if (!cg_target_equal (a->centre, b->centre) || a->graph.caller_depth != b->graph.caller_depth
      || a->graph.callee_depth != b->graph.callee_depth || a->graph.threshold != b->graph.threshold)
    change |= CG_CHANGE_GRAPH;
  if (a->viewport.zoom != b->viewport.zoom || a->viewport.x != b->viewport.x
      || a->viewport.y != b->viewport.y)
    change |= CG_CHANGE_VIEWPORT;
  return change;
}
