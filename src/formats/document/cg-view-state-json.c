/* Targets and view states: the half of cg-annotations-json.h that notes and views are made of. */
#include "formats/document/cg-annotations-json.h"
#include "formats/document/cg-json-reading.h"
#include "formats/io/cg-json.h"

#include <glib/gi18n.h>

static void
set_identity (JsonObject *parent, const char *key, const CgIdentity *identity)
{
  JsonObject *object = json_object_new ();

  json_object_set_member (object, "name", cg_json_for_bytes (identity->name));
  json_object_set_member (object, "file", cg_json_for_bytes (identity->file));
  json_object_set_member (object, "object", cg_json_for_bytes (identity->object));
  json_object_set_object_member (parent, key, object);
}

JsonObject *
cg_target_to_json (const CgTarget *target)
{
  JsonObject *object = json_object_new ();

  json_object_set_string_member (object, "kind", cg_target_kind_names[target->kind]);
  if (target->kind != CG_TARGET_PROFILE)
    set_identity (object, "function", &target->function);
  if (target->kind == CG_TARGET_CALL)
    set_identity (object, "callee", &target->callee);
  if (target->kind == CG_TARGET_LINE)
    {
      json_object_set_member (object, "file", cg_json_for_bytes (target->file));
      json_object_set_int_member (object, "line", target->line);
    }
  return object;
}

/* The result is lent from @keeper. */
static const char *
get_bytes (JsonObject *object, const char *key, GPtrArray *keeper, GError **fault)
{
  char *bytes = cg_json_dup_bytes (cg_json_get (object, key), key, fault);

  g_ptr_array_add (keeper, bytes);
  return bytes;
}

static CgIdentity
get_identity (JsonObject *parent, const char *key, GPtrArray *keeper, GError **fault)
{
  JsonObject *object = cg_json_get_object (parent, key, fault);

  return (CgIdentity){ get_bytes (object, "name", keeper, fault),
                       get_bytes (object, "file", keeper, fault),
                       get_bytes (object, "object", keeper, fault) };
}

CgTarget *
cg_target_from_json (JsonObject *object, GError **fault)
{
  g_autoptr (GPtrArray) keeper = g_ptr_array_new_with_free_func (g_free);
  CgTarget fields = { .kind = (CgTargetKind) cg_json_get_choice (
                          object, "kind", cg_target_kind_names, CG_TARGET_PROFILE, fault) };

  if (fields.kind != CG_TARGET_PROFILE)
    fields.function = get_identity (object, "function", keeper, fault);
  if (fields.kind == CG_TARGET_CALL)
    fields.callee = get_identity (object, "callee", keeper, fault);
  if (fields.kind == CG_TARGET_LINE)
    {
      fields.file = get_bytes (object, "file", keeper, fault);
      fields.line = (guint32) cg_json_get_natural (object, "line", 0, G_MAXUINT32, fault);
    }
  return cg_target_new (&fields);
}

static void
set_if_given (JsonObject *object, const char *key, const char *text)
{
  if (text != NULL)
    json_object_set_member (object, key, cg_json_for_text (text));
}

static JsonObject *
add_object (JsonObject *parent, const char *key)
{
  JsonObject *object = json_object_new ();

  json_object_set_object_member (parent, key, object);
  return object;
}

static JsonArray *
add_array (JsonObject *parent, const char *key)
{
  JsonArray *array = json_array_new ();

  json_object_set_array_member (parent, key, array);
  return array;
}

static void
write_parts (GBytes *selection, JsonObject *object)
{
  JsonArray *parts = selection != NULL ? add_array (object, "parts") : NULL;
  gsize n_parts = 0;
  const guint8 *selected = selection != NULL ? g_bytes_get_data (selection, &n_parts) : NULL;

  for (gsize i = 0; i < n_parts; i++)
    json_array_add_int_element (parts, selected[i]);
}

static void
write_figures (const CgViewState *state, JsonObject *object)
{
  JsonArray *filters = add_array (object, "filters");

  set_if_given (object, "event", state->event);
  json_object_set_boolean_member (object, "as_written", state->as_written);
  for (guint i = 0; i < state->filters->len; i++)
    {
      const CgFilter *filter = &g_array_index (state->filters, CgFilter, i);
      JsonObject *element = json_object_new ();

      json_object_set_string_member (element, "kind", cg_filter_kind_names[filter->kind]);
      json_object_set_object_member (element, "target", cg_target_to_json (filter->target));
      json_array_add_object_element (filters, element);
    }
  write_parts (state->parts, object);
}

static void
write_comparison (const CgCompareSettings *settings, JsonObject *object)
{
  set_if_given (object, "with", cg_compare_mode_names[settings->mode]);
  write_parts (settings->base_parts, object);
  json_object_set_boolean_member (object, "swapped", settings->is_swapped);
  json_object_set_boolean_member (object, "shares", settings->by_share);
  json_object_set_boolean_member (object, "inclusive", settings->lists_inclusive);
  set_if_given (object, "sort", cg_compare_key_names[settings->sort]);
}

static void
write_list (const CgViewState *state, JsonObject *object)
{
  JsonArray *columns = add_array (object, "columns");

  for (char **column = state->columns; *column != NULL; column++)
    json_array_add_string_element (columns, *column);
  set_if_given (object, "search", state->search);
  set_if_given (object, "sort", cg_sort_key_names[state->sort]);
  set_if_given (object, "sort_event", state->sort_event);
  json_object_set_boolean_member (object, "reversed", state->sort_reversed);
  json_object_set_boolean_member (object, "hot_lines", state->hot_lines);
  set_if_given (object, "grouping", cg_grouping_names[state->grouping]);
  set_if_given (object, "open_group", state->open_group);
}

static void
write_pages (const CgViewState *state, JsonObject *object)
{
  JsonObject *pages[CG_N_PAGES];

  set_if_given (object, "page", cg_page_names[state->page]);
  for (CgPage page = 0; page < CG_N_PAGES; page++)
    {
      gsize size = 0;
      const guint32 *keys = state->zoom_paths[page] != NULL
                                ? g_bytes_get_data (state->zoom_paths[page], &size)
                                : NULL;
      JsonArray *path;

      pages[page] = add_object (object, cg_page_names[page]);
      path = size > 0 ? add_array (pages[page], "path") : NULL;
      for (gsize i = 0; i < size / sizeof *keys; i++)
        json_array_add_int_element (path, keys[i]);
    }
  json_object_set_int_member (pages[CG_PAGE_GRAPH], "caller_depth", state->graph.caller_depth);
  json_object_set_int_member (pages[CG_PAGE_GRAPH], "callee_depth", state->graph.callee_depth);
  json_object_set_double_member (pages[CG_PAGE_GRAPH], "threshold", state->graph.threshold);
  json_object_set_double_member (pages[CG_PAGE_GRAPH], "zoom", state->viewport.zoom);
  json_object_set_double_member (pages[CG_PAGE_GRAPH], "x", state->viewport.x);
  json_object_set_double_member (pages[CG_PAGE_GRAPH], "y", state->viewport.y);
  set_if_given (pages[CG_PAGE_FLAME], "root", cg_flame_root_names[state->flame_root]);
  json_object_set_boolean_member (pages[CG_PAGE_FLAME], "icicle", state->icicle);
  json_object_set_boolean_member (pages[CG_PAGE_CODE], "intel_syntax", state->intel_syntax);
  set_if_given (pages[CG_PAGE_TREE], "shape", cg_tree_shape_names[state->tree_shape]);
}

JsonObject *
cg_view_state_to_json (const CgViewState *state)
{
  JsonObject *object = json_object_new ();

  if (state->selected != NULL)
    json_object_set_object_member (object, "selected", cg_target_to_json (state->selected));
  if (state->centre != NULL)
    json_object_set_object_member (object, "centre", cg_target_to_json (state->centre));
  write_figures (state, object);
  write_comparison (&state->compare, add_object (object, "compare"));
  write_list (state, add_object (object, "list"));
  json_object_set_boolean_member (object, "all_calls", state->all_calls);
  write_pages (state, object);
  return object;
}

static CgTarget *
dup_target (JsonObject *parent, const char *key, GError **fault)
{
  JsonObject *object = cg_json_get_object (parent, key, fault);

  return object != NULL ? cg_target_from_json (object, fault) : NULL;
}

/* Returns the numbers of an array as items of @item_size, which is 1 or 4, or NULL for none. */
static GBytes *
dup_numbers (JsonObject *parent, const char *key, gsize item_size, gint64 max, GError **fault)
{
  JsonArray *array = cg_json_get_array (parent, key, fault);
  const guint length = cg_json_count (array);
  gpointer items = g_malloc_n (length, item_size);

  for (guint i = 0; i < length; i++)
    {
      gint64 value;

      if (!cg_json_to_integer (json_array_get_element (array, i), &value) || value < 0
          || value > max)
        cg_fault (fault, _ ("“%s” has a value of the wrong kind or size"), key);
      if (item_size == 1)
        ((guint8 *) items)[i] = (guint8) value;
      else
        ((guint32 *) items)[i] = (guint32) value;
    }
  return length > 0 ? g_bytes_new_take (items, length * item_size) : NULL;
}

static void
read_figures (CgViewState *state, JsonObject *object, GError **fault)
{
  JsonArray *filters = cg_json_get_array (object, "filters", fault);

  state->event = g_strdup (cg_json_get_string (object, "event", NULL, fault));
  state->as_written = cg_json_get_boolean (object, "as_written", FALSE, fault);
  state->parts = dup_numbers (object, "parts", 1, 1, fault);
  for (guint i = 0; i < cg_json_count (filters); i++)
    {
      JsonObject *filter = cg_json_get_object_at (filters, i, "filters", fault);
      const int kind = cg_json_get_choice (filter, "kind", cg_filter_kind_names, -1, fault);
      g_autoptr (CgTarget) target =
          cg_target_from_json (cg_json_get_object (filter, "target", fault), fault);

      if (kind >= 0)
        cg_filters_add (&state->filters, (CgFilterKind) kind, target);
    }
}

static CgCompareSettings
read_comparison (JsonObject *object, GError **fault)
{
  return (CgCompareSettings){
    (CgCompareMode) cg_json_get_choice (object, "with", cg_compare_mode_names, 0, fault),
    dup_numbers (object, "parts", 1, 1, fault),
    cg_json_get_boolean (object, "swapped", FALSE, fault),
    cg_json_get_boolean (object, "shares", FALSE, fault),
    cg_json_get_boolean (object, "inclusive", FALSE, fault),
    (CgCompareKey) cg_json_get_choice (object, "sort", cg_compare_key_names, 0, fault)
  };
}

static void
read_list (CgViewState *state, JsonObject *object, GError **fault)
{
  JsonArray *columns = cg_json_get_array (object, "columns", fault);

  state->columns = g_renew (char *, state->columns, cg_json_count (columns) + 1);
  state->columns[cg_json_count (columns)] = NULL;
  for (guint i = 0; i < cg_json_count (columns); i++)
    {
      g_autofree char *name =
          cg_json_dup_bytes (json_array_get_element (columns, i), "columns", fault);

      state->columns[i] = g_utf8_make_valid (name, -1);
    }
  cg_set_string (&state->search, cg_json_get_string (object, "search", "", fault));
  state->sort = (CgSortKey) cg_json_get_choice (object, "sort", cg_sort_key_names, 0, fault);
  state->sort_event = g_strdup (cg_json_get_string (object, "sort_event", NULL, fault));
  state->sort_reversed = cg_json_get_boolean (object, "reversed", FALSE, fault);
  state->hot_lines = cg_json_get_boolean (object, "hot_lines", FALSE, fault);
  state->grouping =
      (CgGrouping) cg_json_get_choice (object, "grouping", cg_grouping_names, 0, fault);
  state->open_group = g_strdup (cg_json_get_string (object, "open_group", NULL, fault));
}

static void
read_graph (CgViewState *state, JsonObject *object, GError **fault)
{
  CgGraphSettings *graph = &state->graph;
  const double threshold = cg_json_get_number (object, "threshold", graph->threshold, fault);

  graph->caller_depth = (guint) cg_json_get_natural (object, "caller_depth", graph->caller_depth,
                                                     CG_MAX_GRAPH_DEPTH, fault);
  graph->callee_depth = (guint) cg_json_get_natural (object, "callee_depth", graph->callee_depth,
                                                     CG_MAX_GRAPH_DEPTH, fault);
  graph->threshold = CLAMP (threshold, 0, 1);
  state->viewport = (CgViewport){ cg_json_get_number (object, "zoom", 0, fault),
                                  cg_json_get_number (object, "x", 0, fault),
                                  cg_json_get_number (object, "y", 0, fault) };
}

CgViewState *
cg_view_state_from_json (JsonObject *object, GError **fault)
{
  CgViewState *state = cg_view_state_new ();
  JsonObject *pages[CG_N_PAGES];

  state->selected = dup_target (object, "selected", fault);
  state->centre = dup_target (object, "centre", fault);
  read_figures (state, object, fault);
  state->compare = read_comparison (cg_json_get_object (object, "compare", fault), fault);
  read_list (state, cg_json_get_object (object, "list", fault), fault);
  state->all_calls = cg_json_get_boolean (object, "all_calls", FALSE, fault);

  state->page = (CgPage) cg_json_get_choice (object, "page", cg_page_names, 0, fault);
  for (CgPage page = 0; page < CG_N_PAGES; page++)
    {
      pages[page] = cg_json_get_object (object, cg_page_names[page], fault);
      state->zoom_paths[page] =
          dup_numbers (pages[page], "path", sizeof (guint32), G_MAXUINT32, fault);
    }
  read_graph (state, pages[CG_PAGE_GRAPH], fault);
  state->flame_root = (CgFlameRoot) cg_json_get_choice (pages[CG_PAGE_FLAME], "root",
                                                        cg_flame_root_names, 0, fault);
  state->icicle = cg_json_get_boolean (pages[CG_PAGE_FLAME], "icicle", FALSE, fault);
  state->intel_syntax = cg_json_get_boolean (pages[CG_PAGE_CODE], "intel_syntax", FALSE, fault);
  state->tree_shape = (CgTreeShape) cg_json_get_choice (pages[CG_PAGE_TREE], "shape",
                                                        cg_tree_shape_names, 0, fault);
  return state;
}
