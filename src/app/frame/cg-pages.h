/* The one table of the window's pages: what each is called, which files can fill it, and which
 * panes suit it. Main thread only. */
#pragma once

#include "app/cg-pane.h"

/* What a profile holds, of all that a page may need. */
typedef enum
{
  CG_HOLDS_FUNCTIONS = 1 << 0,
  CG_HOLDS_ONLY_COUNTERS = 1 << 1,
  CG_HOLDS_CALLS = 1 << 2,
  CG_HOLDS_TIMES = 1 << 3,
  CG_HOLDS_LINES = 1 << 4,
  CG_HOLDS_ADDRESSES = 1 << 5,
  CG_HOLDS_SERIES = 1 << 6,
} CgHoldings;

/* Whether a pane is beside a page until the user decides. */
typedef enum
{
  CG_PANE_HIDDEN,
  CG_PANE_IF_WIDE,
  CG_PANE_SHOWN,
} CgPaneDefault;

typedef struct
{
  const char *name;
  const char *title; /* to be translated */
  const char *icon;
  CgPage page; /* as the view state calls it */
  CgHoldings needs;
  gboolean is_about_selection; /* it gets the heading, and may have the list and the callers */
  gboolean has_legend;
  CgPaneDefault list;
  CgPaneDefault calls;
  GtkWidget *(*create) (void);
} CgPageKind;

/* In the order of the switcher. */
extern const CgPageKind cg_page_kinds[];
extern const guint cg_n_page_kinds;

CgHoldings cg_holdings_of (const CgAnalysis *analysis);
gboolean cg_page_kind_is_offered (const CgPageKind *self, CgHoldings holdings);
/* @page is one of cg_page_names. */
gboolean cg_page_is_offered (const char *page, CgHoldings holdings);
/* Lends the kind that shows @page or, if the profile cannot fill that, the one that stands in. */
const CgPageKind *cg_page_kind_find (CgPage page, CgHoldings holdings);
