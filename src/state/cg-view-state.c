#include "state/cg-view-state.h"

const char *const cg_sort_key_names[] = { "inclusive", "self", "calls", "name", "location", NULL };
const char *const cg_grouping_names[] = { "none", "object", "file", "class", "cycle", NULL };
const char *const cg_page_names[] = { "graph", "flame",    "tree",     "map",    "source",
                                      "code",  "overview", "timeline", "growth", NULL };
const char *const cg_compare_mode_names[] = { "nothing", "file", "parts", "range", "rest", NULL };
const char *const cg_colouring_names[] = { "ownership", "function", NULL };
const char *const cg_compare_key_names[] = { "change", "before", "after", "ratio", "name", NULL };
const char *const cg_tree_shape_names[] = { "top-down", "bottom-up", "flat", NULL };
const char *const cg_flame_root_names[] = { "all", "inverted", "callees", "callers", NULL };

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

void
cg_set_strv (GStrv *field, GStrv texts)
{
  g_auto (GStrv) old = *field;

  *field = g_strdupv (texts);
}

void
cg_view_state_compare_with (CgViewState *self, CgBase *base, GBytes *parts)
{
  self->compare.mode = CG_COMPARE_FILE;
  self->compare.is_swapped = self->sort_reversed = FALSE;
  self->compare.sort = CG_BY_CHANGE;
  cg_base_set (&self->compare.base, base);
  cg_set_bytes (&self->compare.base_parts, parts);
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

gboolean
cg_strv_equal (GStrv a, GStrv b)
{
  return g_strv_equal ((const char *const *) a, (const char *const *) b);
}
