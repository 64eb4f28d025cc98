/* Everything that decides what a window shows, as one plain value. It names things by identity, so
 * it outlives the profile it was made for. History is a list of these; a saved view is a named one.
 * Each field has a row in cg-view-settings.c. A state that is shared is not changed any more. */
#pragma once

#include "state/cg-base.h"
#include "state/cg-filter.h"

typedef enum
{
  CG_SORT_INCLUSIVE,
  CG_SORT_SELF,
  CG_SORT_CALLS,
  CG_SORT_NAME,
  CG_SORT_LOCATION,
} CgSortKey;

typedef enum
{
  CG_GROUP_NONE,
  CG_GROUP_OBJECT,
  CG_GROUP_FILE,
  CG_GROUP_CLASS,
  CG_GROUP_CYCLE,
} CgGrouping;

typedef enum
{
  CG_PAGE_GRAPH,
  CG_PAGE_FLAME,
  CG_PAGE_TREE,
  CG_PAGE_MAP,
  CG_PAGE_SOURCE,
  CG_PAGE_CODE,
  CG_PAGE_OVERVIEW,
  CG_PAGE_TIMELINE,
  CG_PAGE_GROWTH,
  CG_N_PAGES,
} CgPage;

typedef enum
{
  CG_TREE_TOP_DOWN,
  CG_TREE_BOTTOM_UP,
  CG_TREE_FLAT,
} CgTreeShape;

typedef enum
{
  CG_FLAME_ALL,
  CG_FLAME_INVERTED, /* from every function's self cost up to its callers */
  CG_FLAME_CALLEES,  /* of the centre */
  CG_FLAME_CALLERS,
} CgFlameRoot;

typedef enum
{
  CG_COMPARE_NOTHING,
  CG_COMPARE_FILE,  /* with `base` */
  CG_COMPARE_PARTS, /* with other parts of the profile */
  CG_COMPARE_RANGE, /* with `base_range` of the same parts */
  CG_COMPARE_REST,  /* with all that lies outside the view's range */
} CgCompareMode;

typedef enum
{
  CG_COLOUR_BY_OWNERSHIP,
  CG_COLOUR_BY_FUNCTION,
} CgColouring;

typedef enum
{
  CG_BY_CHANGE, /* its size, in either direction */
  CG_BY_BEFORE,
  CG_BY_AFTER,
  CG_BY_RATIO,
  CG_BY_NAME,
} CgCompareKey;

/* The names used in documents, actions and options, in the order of the enums, NULL-terminated. */
extern const char *const cg_sort_key_names[];
extern const char *const cg_grouping_names[];
extern const char *const cg_page_names[];
extern const char *const cg_tree_shape_names[];
extern const char *const cg_flame_root_names[];
extern const char *const cg_compare_mode_names[];
extern const char *const cg_compare_key_names[];
extern const char *const cg_colouring_names[];

/* Returns the position of @name in such a list, or -1. @name may be NULL. */
int cg_names_find (const char *const *names, const char *name);
/* The same for the end of @path from its last dot, in either case. */
int cg_names_find_suffix (const char *const *suffixes, const char *path);

#define CG_MAX_GRAPH_DEPTH 99

typedef struct
{
  guint caller_depth;
  guint callee_depth;
  double threshold; /* the least share of the centre's cost that is drawn, 0 to 1 */
} CgGraphSettings;

/* The point of a drawing that is in the middle of its canvas. A zoom of 0 lets the canvas choose.
 */
typedef struct
{
  double zoom;
  double x;
  double y;
} CgViewport;

typedef struct
{
  CgCompareMode mode;
  CgBase *base;       /* may be NULL */
  GBytes *base_parts; /* NULL: the base's own selection */
  CgRange base_range;
  gboolean is_swapped; /* the base is the side after */
  gboolean by_share;
  gboolean lists_inclusive;
  CgCompareKey sort;
} CgCompareSettings;

/* The struct owns all that its fields point to. */
typedef struct
{
  CgTarget *selected; /* NULL: the program's entry function */
  CgTarget *centre;   /* of the graph and the flame graph; NULL: the program's entry function */
  char *event;        /* NULL: the first */
  GBytes *parts;      /* NULL: the file's own selection */
  CgRange range;
  gboolean as_written;
  GArray *filters; /* never NULL; see cg-filter.h */
  /* Prefixes of names, folders or libraries that the user has marked; never NULL. They hold for all
   * views of a document, and are kept with its notes: see cg_annotations_apply_marks(). */
  GStrv mine;
  GStrv not_mine;
  CgCompareSettings compare;

  char *search; /* never NULL */
  CgSortKey sort;
  gboolean sort_reversed; /* figures fall and names rise, unless reversed */
  CgGrouping grouping;
  char *open_group;   /* NULL: none */
  GStrv columns;      /* further events that the function list shows; never NULL */
  char *sort_event;   /* the one of them that it is sorted by; NULL: the main event */
  gboolean hot_lines; /* in place of the function list */
  gboolean all_calls; /* callers and callees at any distance */

  CgPage page;
  CgColouring colouring;
  CgGraphSettings graph;
  CgViewport viewport;
  CgTreeShape tree_shape;
  CgFlameRoot flame_root;
  gboolean icicle;
  CgRange timeline; /* the stretch that the Timeline page shows */
  gboolean intel_syntax;
  /* The subtree that the flame graph, the tree and the map show; NULL: all. See cg-tree.h. */
  GBytes *zoom_paths[CG_N_PAGES];
} CgViewState;

/* What differs between two states. */
typedef enum
{
  CG_CHANGE_SELECTION = 1 << 0,
  CG_CHANGE_FIGURES = 1 << 1,
  CG_CHANGE_RANKING = 1 << 2,
  CG_CHANGE_PAGE = 1 << 3,
  CG_CHANGE_GRAPH = 1 << 4,
  CG_CHANGE_VIEWPORT = 1 << 5,
  CG_CHANGE_CENTRE = 1 << 6,
  CG_CHANGE_TREES = 1 << 7,
  CG_CHANGE_CALLS = 1 << 8,
  CG_CHANGE_PROFILE = 1 << 9, /* not a field of the state: another profile is shown */
  CG_CHANGE_NOTES = 1 << 10,  /* nor this: notes or saved views were edited */
  CG_CHANGE_TOUR = 1 << 11,   /* nor this: another saved view, or none, is on show */
  CG_CHANGE_CODE = 1 << 12,
  CG_CHANGE_ALL = (1 << 13) - 1,
} CgChange;

#define CG_TYPE_VIEW_STATE (cg_view_state_get_type ())

GType cg_view_state_get_type (void);
CgViewState *cg_view_state_new (void);
CgViewState *cg_view_state_copy (const CgViewState *self);
void cg_view_state_free (CgViewState *self);
CgChange cg_view_state_compare (const CgViewState *a, const CgViewState *b);
/* The same for what a document stores of them, in which a base that was read twice is the same. */
CgChange cg_view_state_compare_stored (const CgViewState *a, const CgViewState *b);
/* Makes it a comparison with @base, which is borrowed, and of which @parts count; NULL for the
 * base's own selection. */
void cg_view_state_compare_with (CgViewState *self, CgBase *base, GBytes *parts);

/* Selects @target. The second also makes it the centre, and forgets how the old one was viewed. */
void cg_view_state_select (CgViewState *self, CgTarget *target);
void cg_view_state_go_to (CgViewState *self, CgTarget *target);

/* Replaces a list of texts by a copy of @texts. */
void cg_set_strv (GStrv *field, GStrv texts);
gboolean cg_strv_equal (GStrv a, GStrv b);
/* Either may be NULL. */
gboolean cg_bytes_equal (GBytes *a, GBytes *b);
/* Makes *@field a new reference to @bytes, which may be NULL. */
void cg_set_bytes (GBytes **field, GBytes *bytes);
/* Replaces a string field by a copy of @text, which may be NULL. */
void cg_set_string (char **field, const char *text);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CgViewState, cg_view_state_free)
