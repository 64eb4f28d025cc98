/* Matches functions against what the user typed. Every word must occur in the function's name,
 * file or object, in either case; "|" separates alternatives. Threads may share a search. */
#pragma once

#include "model/cg-call-graph.h"

typedef struct _CgSearch CgSearch;

/* Borrows @graph. An empty @query matches everything. */
CgSearch *cg_search_new (const CgCallGraph *graph, const char *query);
void cg_search_free (CgSearch *self);
gboolean cg_search_matches (const CgSearch *self, CgId node);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CgSearch, cg_search_free)
