#include "state/cg-view-settings.h"

#define ROW(field, type, change, ...)                                                              \
  {                                                                                                \
    offsetof (CgViewState, field), CG_SETTING_##type, CG_CHANGE_##change, __VA_ARGS__              \
  }

// clang-format off
const CgViewSetting cg_view_settings[] = {
  ROW (selected, TARGET, SELECTION, .key = "selected"),
  ROW (centre, TARGET, CENTRE, .key = "centre"),

  ROW (event, TEXT, FIGURES, .key = "event"),
  ROW (parts, PARTS, FIGURES, .key = "parts"),
  ROW (range, RANGE, FIGURES, .key = "range"),
  ROW (as_written, BOOLEAN, FIGURES, .key = "as_written", .action = "as-written"),
  ROW (filters, FILTERS, FIGURES, .key = "filters"),
  ROW (mine, TEXTS, FIGURES, .key = NULL),
  ROW (not_mine, TEXTS, FIGURES, .key = NULL),

  ROW (compare.mode, CHOICE, FIGURES, "compare", .key = "with", .action = "compare",
       .names = cg_compare_mode_names),
  ROW (compare.base, BASE, FIGURES, .key = NULL),
  ROW (compare.base_parts, PARTS, FIGURES, "compare", .key = "parts"),
  ROW (compare.base_range, RANGE, FIGURES, "compare", .key = "range"),
  ROW (compare.is_swapped, BOOLEAN, FIGURES, "compare", .key = "swapped", .action = "swap-sides"),
  ROW (compare.by_share, BOOLEAN, FIGURES, "compare", .key = "shares", .action = "compare-shares"),
  ROW (compare.lists_inclusive, BOOLEAN, RANKING, "compare", .key = "inclusive",
       .action = "compare-inclusive"),
  ROW (compare.sort, CHOICE, RANKING, "compare", .key = "sort", .names = cg_compare_key_names),

  ROW (search, TEXT, RANKING, "list", .key = "search", .initial_text = ""),
  ROW (sort, CHOICE, RANKING, "list", .key = "sort", .names = cg_sort_key_names),
  ROW (sort_reversed, BOOLEAN, RANKING, "list", .key = "reversed"),
  ROW (grouping, CHOICE, RANKING, "list", .key = "grouping", .action = "grouping",
       .names = cg_grouping_names),
  ROW (open_group, TEXT, RANKING, "list", .key = "open_group"),
  ROW (columns, TEXTS, RANKING, "list", .key = "columns"),
  ROW (sort_event, TEXT, RANKING, "list", .key = "sort_event"),
  ROW (hot_lines, BOOLEAN, CODE, "list", .key = "hot_lines", .action = "hot-lines"),
  ROW (all_calls, BOOLEAN, CALLS, .key = "all_calls", .action = "all-calls"),

  ROW (page, CHOICE, PAGE, .key = "page", .action = "page", .names = cg_page_names),
  ROW (colouring, CHOICE, FIGURES, .key = "colouring", .action = "colouring",
       .names = cg_colouring_names),
  ROW (graph.caller_depth, NATURAL, GRAPH, "graph", .key = "caller_depth",
       .action = "caller-depth", .initial = 2, .max = CG_MAX_GRAPH_DEPTH),
  ROW (graph.callee_depth, NATURAL, GRAPH, "graph", .key = "callee_depth",
       .action = "callee-depth", .initial = 4, .max = CG_MAX_GRAPH_DEPTH),
  ROW (graph.threshold, NUMBER, GRAPH, "graph", .key = "threshold", .action = "threshold",
       .initial = 0.05, .max = 1),
  ROW (viewport.zoom, NUMBER, VIEWPORT, "graph", .key = "zoom"),
  ROW (viewport.x, NUMBER, VIEWPORT, "graph", .key = "x"),
  ROW (viewport.y, NUMBER, VIEWPORT, "graph", .key = "y"),
  ROW (flame_root, CHOICE, TREES, "flame", .key = "root", .action = "flame-root",
       .names = cg_flame_root_names),
  ROW (icicle, BOOLEAN, TREES, "flame", .key = "icicle", .action = "icicle"),
  ROW (zoom_paths[CG_PAGE_FLAME], PATH, TREES, "flame", .key = "path"),
  ROW (tree_shape, CHOICE, TREES, "tree", .key = "shape", .action = "tree-shape",
       .names = cg_tree_shape_names),
  ROW (zoom_paths[CG_PAGE_TREE], PATH, TREES, "tree", .key = "path"),
  ROW (zoom_paths[CG_PAGE_MAP], PATH, TREES, "map", .key = "path"),
  ROW (timeline, RANGE, VIEWPORT, "timeline", .key = "zoom"),
  ROW (intel_syntax, BOOLEAN, CODE, "code", .key = "intel_syntax", .action = "intel-syntax"),
};
// clang-format on

const guint cg_n_view_settings = G_N_ELEMENTS (cg_view_settings);

/* How the values of one type are handled. Those without functions are plain bytes. */
typedef struct
{
  gsize size;
  GBoxedCopyFunc copy;
  GDestroyNotify free;
  GEqualFunc equal;
} Handling;

#define POINTER(copy, free, equal)                                                                 \
  {                                                                                                \
    sizeof (gpointer), (GBoxedCopyFunc) (copy), (GDestroyNotify) (free), (GEqualFunc) (equal)      \
  }

static const Handling handlings[] = {
  [CG_SETTING_BOOLEAN] = { .size = sizeof (gboolean) },
  [CG_SETTING_CHOICE] = { .size = sizeof (guint) },
  [CG_SETTING_NATURAL] = { .size = sizeof (guint) },
  [CG_SETTING_NUMBER] = { .size = sizeof (double) },
  [CG_SETTING_RANGE] = { .size = sizeof (CgRange) },
  [CG_SETTING_TEXT] = POINTER (g_strdup, g_free, g_str_equal),
  [CG_SETTING_TEXTS] = POINTER (g_strdupv, g_strfreev, g_strv_equal),
  [CG_SETTING_TARGET] = POINTER (cg_target_ref, cg_target_unref, cg_target_equal),
  [CG_SETTING_PARTS] = POINTER (g_bytes_ref, g_bytes_unref, g_bytes_equal),
  [CG_SETTING_PATH] = POINTER (g_bytes_ref, g_bytes_unref, g_bytes_equal),
  [CG_SETTING_BASE] = POINTER (cg_base_ref, cg_base_unref, g_direct_equal),
  [CG_SETTING_FILTERS] = POINTER (g_array_ref, g_array_unref, cg_filters_equal),
};

static void
init_field (const CgViewSetting *self, CgViewState *state)
{
  switch (self->type)
    {
    case CG_SETTING_BOOLEAN:
    case CG_SETTING_CHOICE:
    case CG_SETTING_NATURAL:
      CG_SETTING_FIELD (guint, state, self) = (guint) self->initial;
      break;
    case CG_SETTING_NUMBER:
      CG_SETTING_FIELD (double, state, self) = self->initial;
      break;
    case CG_SETTING_TEXT:
      CG_SETTING_FIELD (char *, state, self) = g_strdup (self->initial_text);
      break;
    case CG_SETTING_TEXTS:
      CG_SETTING_FIELD (GStrv, state, self) = g_new0 (char *, 1);
      break;
    case CG_SETTING_FILTERS:
      CG_SETTING_FIELD (GArray *, state, self) = cg_filters_new ();
      break;
    case CG_SETTING_RANGE:
      CG_SETTING_FIELD (CgRange, state, self) = CG_WHOLE_RUN;
      break;
    default:
      break;
    }
}

CgViewState *
cg_view_state_new (void)
{
  CgViewState *self = g_new0 (CgViewState, 1);

  for (guint i = 0; i < cg_n_view_settings; i++)
    init_field (&cg_view_settings[i], self);
  return self;
}

CgViewState *
cg_view_state_copy (const CgViewState *self)
{
  CgViewState *copy = g_memdup2 (self, sizeof *self);

  for (guint i = 0; i < cg_n_view_settings; i++)
    {
      const GBoxedCopyFunc copy_value = handlings[cg_view_settings[i].type].copy;
      gpointer *field = G_STRUCT_MEMBER_P (copy, cg_view_settings[i].offset);

      if (copy_value != NULL && *field != NULL)
        *field = copy_value (*field);
    }
  return copy;
}

void
cg_view_state_free (CgViewState *self)
{
  for (guint i = 0; i < cg_n_view_settings; i++)
    {
      const GDestroyNotify free_value = handlings[cg_view_settings[i].type].free;
      gpointer *field = G_STRUCT_MEMBER_P (self, cg_view_settings[i].offset);

      if (free_value != NULL && *field != NULL)
        free_value (*field);
    }
  g_free (self);
}

G_DEFINE_BOXED_TYPE (CgViewState, cg_view_state, cg_view_state_copy, cg_view_state_free)

static gboolean
fields_equal (const CgViewSetting *self, const CgViewState *a, const CgViewState *b)
{
  const Handling *handling = &handlings[self->type];
  const gpointer *first = G_STRUCT_MEMBER_P (a, self->offset);
  const gpointer *second = G_STRUCT_MEMBER_P (b, self->offset);

  return memcmp (first, second, handling->size) == 0
         || (handling->equal != NULL && *first != NULL && *second != NULL
             && handling->equal (*first, *second));
}

CgChange
cg_view_state_compare (const CgViewState *a, const CgViewState *b)
{
  CgChange change = 0;

  for (guint i = 0; i < cg_n_view_settings; i++)
    if (!fields_equal (&cg_view_settings[i], a, b))
      change |= cg_view_settings[i].change;
  return change;
}

CgChange
cg_view_state_compare_stored (const CgViewState *a, const CgViewState *b)
{
  CgChange change = 0;

  for (guint i = 0; i < cg_n_view_settings; i++)
    if (cg_view_settings[i].key != NULL && !fields_equal (&cg_view_settings[i], a, b))
      change |= cg_view_settings[i].change;
  if (a->compare.mode == CG_COMPARE_FILE && !cg_bases_are_alike (a->compare.base, b->compare.base))
    change |= CG_CHANGE_FIGURES;
  return change;
}

GVariant *
cg_view_setting_to_variant (const CgViewSetting *self, const CgViewState *state)
{
  switch (self->type)
    {
    case CG_SETTING_BOOLEAN:
      return g_variant_new_boolean (CG_SETTING_FIELD (gboolean, state, self));
    case CG_SETTING_CHOICE:
      return g_variant_new_string (self->names[CG_SETTING_FIELD (guint, state, self)]);
    case CG_SETTING_NATURAL:
      return g_variant_new_uint32 (CG_SETTING_FIELD (guint, state, self));
    case CG_SETTING_NUMBER:
      return g_variant_new_double (CG_SETTING_FIELD (double, state, self));
    default:
      g_return_val_if_reached (NULL);
    }
}

void
cg_view_setting_from_variant (const CgViewSetting *self, CgViewState *state, GVariant *value)
{
  int choice;

  switch (self->type)
    {
    case CG_SETTING_BOOLEAN:
      CG_SETTING_FIELD (gboolean, state, self) = g_variant_get_boolean (value);
      break;
    case CG_SETTING_CHOICE:
      choice = cg_names_find (self->names, g_variant_get_string (value, NULL));
      CG_SETTING_FIELD (guint, state, self) = choice >= 0 ? (guint) choice : (guint) self->initial;
      break;
    case CG_SETTING_NATURAL:
      CG_SETTING_FIELD (guint, state, self) = MIN (g_variant_get_uint32 (value), (guint) self->max);
      break;
    case CG_SETTING_NUMBER:
      CG_SETTING_FIELD (double, state, self) = CLAMP (g_variant_get_double (value), 0, self->max);
      break;
    default:
      g_return_if_reached ();
    }
}
