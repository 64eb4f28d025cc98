#include "app/frame/cg-pages.h"

#include "analysis/costs/cg-detail.h"
#include "analysis/growth/cg-growth.h"
#include "app/code/cg-code-page.h"
#include "app/code/cg-source-page.h"
#include "app/graph/cg-graph-page.h"
#include "app/growth/cg-growth-page.h"
#include "app/overview/cg-overview-page.h"
#include "app/panes/cg-counters-page.h"
#include "app/time/cg-timeline-page.h"
#include "app/trees/cg-tile-page.h"
#include "app/trees/cg-tree-page.h"

#include <glib/gi18n.h>

#define DEFINE_CREATE(name, construction)                                                          \
  static GtkWidget *create_##name (void) { return construction; }

DEFINE_CREATE (overview, g_object_new (CG_TYPE_OVERVIEW_PAGE, NULL))
DEFINE_CREATE (growth, g_object_new (CG_TYPE_GROWTH_PAGE, NULL))
DEFINE_CREATE (graph, g_object_new (CG_TYPE_GRAPH_PAGE, NULL))
DEFINE_CREATE (flame, cg_tile_page_new (CG_PAGE_FLAME))
DEFINE_CREATE (timeline, g_object_new (CG_TYPE_TIMELINE_PAGE, NULL))
DEFINE_CREATE (tree, g_object_new (CG_TYPE_TREE_PAGE, NULL))
DEFINE_CREATE (counters, g_object_new (CG_TYPE_COUNTERS_PAGE, NULL))
DEFINE_CREATE (map, cg_tile_page_new (CG_PAGE_MAP))
DEFINE_CREATE (source, g_object_new (CG_TYPE_SOURCE_PAGE, NULL))
DEFINE_CREATE (code, g_object_new (CG_TYPE_CODE_PAGE, NULL))

/* A drawing starts without panes, so that it has most of a small window. */
const CgPageKind cg_page_kinds[] = {
  { "overview", N_ ("Overview"), "cg-overview-symbolic", CG_PAGE_OVERVIEW, 0,
    .create = create_overview },
  { "growth", N_ ("Growth"), "cg-growth-symbolic", CG_PAGE_GROWTH, CG_HOLDS_SERIES,
    .create = create_growth },
  { "graph", N_ ("Graph"), "cg-graph-symbolic", CG_PAGE_GRAPH, CG_HOLDS_CALLS,
    .is_about_selection = TRUE, .has_legend = TRUE, .list = CG_PANE_IF_WIDE,
    .create = create_graph },
  { "flame", N_ ("Flame"), "cg-flame-symbolic", CG_PAGE_FLAME, CG_HOLDS_CALLS,
    .is_about_selection = TRUE, .has_legend = TRUE, .create = create_flame },
  { "timeline", N_ ("Timeline"), "cg-timeline-symbolic", CG_PAGE_TIMELINE, CG_HOLDS_TIMES,
    .is_about_selection = TRUE, .has_legend = TRUE, .create = create_timeline },
  { "tree", N_ ("Tree"), "cg-tree-symbolic", CG_PAGE_TREE, CG_HOLDS_FUNCTIONS,
    .is_about_selection = TRUE, .list = CG_PANE_SHOWN, .calls = CG_PANE_IF_WIDE,
    .create = create_tree },
  { "counters", N_ ("Counters"), "cg-counters-symbolic", CG_PAGE_TREE, CG_HOLDS_ONLY_COUNTERS,
    .create = create_counters },
  { "map", N_ ("Map"), "cg-map-symbolic", CG_PAGE_MAP, CG_HOLDS_FUNCTIONS,
    .is_about_selection = TRUE, .has_legend = TRUE, .create = create_map },
  { "source", N_ ("Source"), "cg-source-symbolic", CG_PAGE_SOURCE, CG_HOLDS_LINES,
    .is_about_selection = TRUE, .list = CG_PANE_SHOWN, .calls = CG_PANE_IF_WIDE,
    .create = create_source },
  { "code", N_ ("Code"), "cg-code-symbolic", CG_PAGE_CODE, CG_HOLDS_ADDRESSES,
    .is_about_selection = TRUE, .list = CG_PANE_SHOWN, .create = create_code },
};

const guint cg_n_page_kinds = G_N_ELEMENTS (cg_page_kinds);

CgHoldings
cg_holdings_of (const CgAnalysis *analysis)
{
  CgProfile *profile = analysis->profile;
  const CgDetail detail = cg_profile_find_detail (profile);

  return (cg_profile_has_functions (profile) ? CG_HOLDS_FUNCTIONS : CG_HOLDS_ONLY_COUNTERS)
         | (cg_profile_is_series (profile) ? CG_HOLDS_SERIES : 0U)
         | (cg_profile_has_calls (profile) ? CG_HOLDS_CALLS : 0U)
         | (cg_profile_has_times (profile) ? CG_HOLDS_TIMES : 0U)
         | (detail & CG_DETAIL_LINES ? CG_HOLDS_LINES : 0U)
         | (detail & CG_DETAIL_ADDRESSES ? CG_HOLDS_ADDRESSES : 0U);
}

gboolean
cg_page_kind_is_offered (const CgPageKind *self, CgHoldings holdings)
{
  return (self->needs & holdings) == self->needs;
}

const CgPageKind *
cg_page_kind_find (CgPage page, CgHoldings holdings)
{
  const CgPageKind *stand_in = NULL;

  /* Every profile can fill the tree or, in its place, the counters. */
  for (const CgPageKind *kind = cg_page_kinds; kind < cg_page_kinds + cg_n_page_kinds; kind++)
    if (cg_page_kind_is_offered (kind, holdings))
      {
        if (kind->page == page)
          return kind;
        if (kind->page == CG_PAGE_TREE)
          stand_in = kind;
      }
  return stand_in;
}

gboolean
cg_page_is_offered (const char *page, CgHoldings holdings)
{
  const int wanted = cg_names_find (cg_page_names, page);

  return wanted >= 0 && cg_page_kind_find ((CgPage) wanted, holdings)->page == (CgPage) wanted;
}
