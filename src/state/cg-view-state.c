#include "state/cg-view-state.h"

const char *const cg_sort_key_names[] = { "inclusive", "self", "calls", "name", "location", NULL };
const char *const cg_grouping_names[] = { "none", "object", "file", "class", "cycle", NULL };
const char *const cg_page_names[] = { "graph", "flame", "tree", "map", "source", "code", NULL };
const char *const cg_compare_mode_names[] = { "nothing", "file", "parts", NULL };
const char *const cg_compare_key_names[] = { "change", "before", "after", "ratio", "name", NULL };
const char *const cg_tree_shape_names[] = { "top-down", "bottom-up", "flat", NULL };
const char *const cg_flame_root_names[] = { "all", "inverted", "callees", "callers", NULL };

G_DEFINE_BOXED_TYPE (CgViewState, cg_view_state, cg_view_state_copy, cg_view_state_free)

int
cg_names_find (const char *const *names, const char *name)
{
  for (int i = 0; names[i] != NULL; i++)
    if (g_strcmp0 (names[i], name) == 0)
      return i;
  return -1;
}

int
cg_names_find_suffix (const char *const *suffixes, const char *path)
{
  const char *dot = strrchr (path, '.');
  g_autofree char *suffix = dot != NULL ? g_ascii_strdown (dot, -1) : NULL;

  return cg_names_find (suffixes, suffix);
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
  self->filters = cg_filters_new ();
  self->columns = g_new0 (char *, 1);
  self->graph = (CgGraphSettings){ .caller_depth = 2, .callee_depth = 4, .threshold = 0.05 };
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
  copy->compare.base_parts =
      self->compare.base_parts != NULL ? g_bytes_ref (self->compare.base_parts) : NULL;
  copy->search = g_strdup (self->search);
  copy->open_group = g_strdup (self->open_group);
  copy->filters = g_array_ref (self->filters);
  copy->columns = g_strdupv (self->columns);
  copy->sort_event = g_strdup (self->sort_event);
  for (CgPage page = 0; page < CG_N_PAGES; page++)
    copy->zoom_paths[page] =
        self->zoom_paths[page] != NULL ? g_bytes_ref (self->zoom_paths[page]) : NULL;
  return copy;
}

void
cg_view_state_free (CgViewState *self)
{
  cg_target_unref (self->selected);
  cg_target_unref (self->centre);
  g_free (self->event);
  g_bytes_unref (self->parts);
  g_bytes_unref (self->compare.base_parts);
  g_free (self->search);
  g_free (self->open_group);
  g_array_unref (self->filters);
  g_strfreev (self->columns);
  g_free (self->sort_event);
  for (CgPage page = 0; page < CG_N_PAGES; page++)
    g_bytes_unref (self->zoom_paths[page]);
  g_free (self);
}

void
cg_view_state_select (CgViewState *self, CgTarget *target)
{
  cg_target_set (&self->selected, target);
}

void
cg_view_state_go_to (CgViewState *self, CgTarget *target)
{
  cg_view_state_select (self, target);
  if (cg_target_equal (self->centre, target))
    return;
  cg_target_set (&self->centre, target);
  self->viewport = (CgViewport){ 0 };
  if (self->flame_root >= CG_FLAME_CALLEES)
    cg_set_bytes (&self->zoom_paths[CG_PAGE_FLAME], NULL);
}

void
cg_set_bytes (GBytes **field, GBytes *bytes)
{
  g_autoptr (GBytes) old = *field;

  *field = bytes != NULL ? g_bytes_ref (bytes) : NULL;
}

gboolean
cg_bytes_equal (GBytes *a, GBytes *b)
{
  return a == NULL || b == NULL ? a == b : g_bytes_equal (a, b);
}

CgChange
cg_view_state_compare (const CgViewState *a, const CgViewState *b)
{
  CgChange change = 0;

  if (!cg_target_equal (a->selected, b->selected))
    change |= CG_CHANGE_SELECTION;
  if (g_strcmp0 (a->event, b->event) != 0 || !cg_bytes_equal (a->parts, b->parts)
      || !cg_filters_equal (a->filters, b->filters) || a->as_written != b->as_written)
    change |= CG_CHANGE_FIGURES;
  if (!g_str_equal (a->search, b->search) || a->sort != b->sort
      || a->sort_reversed != b->sort_reversed || a->grouping != b->grouping
      || g_strcmp0 (a->open_group, b->open_group) != 0
      || g_strcmp0 (a->sort_event, b->sort_event) != 0
      || !g_strv_equal ((const char *const *) a->columns, (const char *const *) b->columns))
    change |= CG_CHANGE_RANKING;
  if (a->compare.mode != b->compare.mode
      || !cg_bytes_equal (a->compare.base_parts, b->compare.base_parts)
      || a->compare.is_swapped != b->compare.is_swapped
      || a->compare.by_share != b->compare.by_share)
    change |= CG_CHANGE_FIGURES;
  if (a->compare.lists_inclusive != b->compare.lists_inclusive
      || a->compare.sort != b->compare.sort)
    change |= CG_CHANGE_RANKING;
  if (a->page != b->page)
    change |= CG_CHANGE_PAGE;
  if (a->intel_syntax != b->intel_syntax || a->hot_lines != b->hot_lines)
    change |= CG_CHANGE_CODE;
  if (a->all_calls != b->all_calls)
    change |= CG_CHANGE_CALLS;
  if (a->tree_shape != b->tree_shape || a->flame_root != b->flame_root || a->icicle != b->icicle)
    change |= CG_CHANGE_TREES;
  for (CgPage page = 0; page < CG_N_PAGES; page++)
    if (!cg_bytes_equal (a->zoom_paths[page], b->zoom_paths[page]))
      change |= CG_CHANGE_TREES;
  if (!cg_target_equal (a->centre, b->centre))
    change |= CG_CHANGE_CENTRE;
  if (a->graph.caller_depth != b->graph.caller_depth
      || a->graph.callee_depth != b->graph.callee_depth || a->graph.threshold != b->graph.threshold)
    change |= CG_CHANGE_GRAPH;
  if (a->viewport.zoom != b->viewport.zoom || a->viewport.x != b->viewport.x
      || a->viewport.y != b->viewport.y)
    change |= CG_CHANGE_VIEWPORT;
  return change;
}
