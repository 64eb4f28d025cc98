#include "render/report/cg-html-tables.h"

#include "analysis/graph/cg-neighbours.h"
#include "analysis/trees/cg-outline.h"
#include "model/cg-names.h"
#include "present/cg-comparison-text.h"
#include "render/report/cg-html.h"

#include <glib/gi18n.h>

#define N_FUNCTIONS 12
#define N_CALLS 8
#define N_PATH_ROWS 12
#define N_FOREIGN_ROWS 4
#define N_TREE_ROWS 60
#define NAME_CHARS 80

void
cg_html_add_functions (GString *page, const CgFindings *findings)
{
  const CgAnalysis *analysis = findings->analysis;
  const CgRanking *ranking = analysis->ranking;
  const gboolean is_ranked = findings->top.length == 0;
  g_autoptr (GPtrArray) columns = cg_html_begin_entries (
      page, CG_TABLE_FUNCTIONS, analysis->figures,
      analysis->other != NULL ? cg_comparison_get_subject (ranking->compares_inclusive)
      : !is_ranked && findings->top_is_mine ? _ ("The Program’s Own Top Functions")
                                            : _ ("Top Functions"));

  for (gsize row = 0;
       row < (is_ranked ? MIN (ranking->rows.length, N_FUNCTIONS) : findings->top.length); row++)
    {
      const CgEntry entry =
          is_ranked ? cg_entry_for_ranked (ranking, ranking->rows.items[row])
                    : cg_entry_for_function (analysis->figures, findings->top.items[row].function);

      cg_html_add_entry (page, columns, &entry, 0);
    }
  cg_html_end_table (page);
}

static void
add_neighbours (GString *page, CgFigures *figures, CgId node, CgDirection direction)
{
  g_autofree char *whole_name = cg_call_graph_dup_name (figures->graph, node);
  g_autofree char *name = cg_text_brief_name (whole_name, NAME_CHARS);
  g_autofree char *caption =
      g_strdup_printf (direction == CG_CALLERS ? _ ("Callers of %s") : _ ("Callees of %s"), name);
  g_autoptr (GPtrArray) columns = NULL;
  g_auto (CgIdVector) calls = { 0 };

  cg_neighbours_list (figures, node, direction, &calls);
  if (calls.length == 0)
    return;
  columns = cg_html_begin_entries (page, CG_TABLE_CALLS, figures, caption);
  for (gsize i = 0; i < MIN (calls.length, N_CALLS); i++)
    {
      const CgEntry entry = cg_entry_for_call (figures, calls.items[i], direction);

      cg_html_add_entry (page, columns, &entry, 0);
    }
  cg_html_end_table (page);
}

void
cg_html_add_calls (GString *page, const CgAnalysis *analysis, CgId node)
{
  add_neighbours (page, analysis->figures, node, CG_CALLERS);
  add_neighbours (page, analysis->figures, node, CG_CALLEES);
}

static void
add_branch (GString *page, const GPtrArray *columns, CgTree *tree, CgId id, guint level)
{
  const CgTreeNode node = cg_tree_get_node (tree, id);
  const CgEntry entry = cg_entry_for_branch (tree, &node.row);

  cg_html_add_entry (page, columns, &entry, level);
}

/* A path that goes deep into a library is cut off soon after it has left the program's own code. */
static CgId
find_end_of_path (const CgAnalysis *analysis, CgTree *tree, CgId top)
{
  g_autoptr (CgOwnership) ownership = cg_analysis_dup_ownership (analysis);
  g_auto (CgIdVector) path = { 0 };

  for (CgId id = cg_tree_follow_hot_path (tree, top);; id = cg_tree_get_node (tree, id).parent)
    {
      const CgId node = cg_tree_get_node (tree, id).row.node;

      cg_vector_push (&path, id);
      if (node < analysis->graph->n_functions && cg_ownership_is_mine (ownership, node))
        return path.items[path.length - 1 - MIN (path.length - 1, N_FOREIGN_ROWS)];
      if (id == top)
        return path.items[0];
    }
}

/* The end of the hot path from @top, and the rows that it splits into. */
static void
add_hot_path (GString *page, const GPtrArray *columns, const CgAnalysis *analysis, CgTree *tree,
              CgId top)
{
  const CgId end = find_end_of_path (analysis, tree, top);
  g_auto (CgIdVector) path = { 0 };
  CgId n_children;
  const CgId first_child = cg_tree_get_children (tree, end, &n_children);

  for (CgId id = end; id != CG_TREE_ROOT && path.length < N_PATH_ROWS;
       id = id != top ? cg_tree_get_node (tree, id).parent : CG_TREE_ROOT)
    cg_vector_push (&path, id);
  for (guint level = 0; level < path.length; level++)
    add_branch (page, columns, tree, path.items[path.length - 1 - level], level);
  for (CgId i = 0; i < MIN (n_children, N_CALLS); i++)
    add_branch (page, columns, tree, first_child + i, (guint) path.length);
}

static void
add_outline (GString *page, const GPtrArray *columns, CgTree *tree, GBytes *path, CgId selected)
{
  g_autoptr (CgOutline) outline =
      cg_outline_new (tree, NULL, &(CgOutlineEdit){ path, CG_NONE, selected, CG_OUTLINE_OPEN });
  const gsize first = outline->cursor != CG_NONE && outline->cursor > N_TREE_ROWS / 2
                          ? outline->cursor - N_TREE_ROWS / 2
                          : 0;

  for (gsize i = first; i < MIN (outline->rows.length, first + N_TREE_ROWS); i++)
    add_branch (page, columns, tree, outline->rows.items[i].id, outline->rows.items[i].level);
}

void
cg_html_add_tree (GString *page, const CgAnalysis *analysis)
{
  const CgViewState *state = analysis->state;
  GBytes *path = state->zoom_paths[state->page];
  g_autoptr (CgPlaces) places = cg_places_new (analysis->figures, CG_PLACES_FRAMES);
  g_autoptr (CgTree) tree = cg_tree_new (
      places,
      cg_tree_options_for_page (state->page, state, cg_analysis_resolve (analysis, state->centre)));
  const char *title = state->page == CG_PAGE_TREE ? _ ("Tree") : _ ("The hot path");
  g_autofree char *estimate = g_strdup_printf (_ ("%s, estimated from the call graph"), title);
  g_autoptr (GPtrArray) columns = cg_html_begin_entries (page, CG_TABLE_TREE, analysis->figures,
                                                         places->estimated ? estimate : title);

  if (state->page == CG_PAGE_TREE)
    add_outline (page, columns, tree, path, cg_analysis_resolve (analysis, state->selected));
  else
    add_hot_path (page, columns, analysis, tree, cg_tree_follow_path (tree, path));
  cg_html_end_table (page);
}
