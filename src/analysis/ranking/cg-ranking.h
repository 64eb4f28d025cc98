/* The rows of the function list: searched, sorted and grouped. Immutable, shared between threads.
 */
#pragma once

#include "model/cg-figures.h"
#include "state/cg-view-state.h"

typedef struct
{
  CgId first_node; /* any one of its functions, from which the group's name follows */
  CgId n_functions;
} CgGroup;

/* Marks a row that heads a group; the other bits are the group's index. Other rows are nodes. */
#define CG_GROUP_ROW ((CgId) 1 << 31)

typedef struct
{
  CgFigures *figures;
  CgGrouping grouping;
  CgIdVector rows;
  /* Only in a hurried ranking, whose rows are the first few: how many are still to come, whether
   * each node is among all of them, and their order. */
  CgId n_coming;
  guint8 *is_listed;
  CgFigures *sorted_by;
  CgSortKey sort;
  gboolean is_reversed;

  CgId n_matches;   /* functions, without cycles and whether or not their group is open */
  CgId n_functions; /* in the selected parts */

  CG_VECTOR (CgGroup) groups;
  CgCostVector group_costs;        /* self cost */
  CgCostVector group_costs_before; /* only in a comparison */
  gboolean compares_inclusive;     /* rather than self costs */
  CgId open_group;                 /* CG_NONE if all are closed */
} CgRanking;

/* Uses the state's search, sort and grouping. @sorted_by may be the figures of another event.
 * With @may_hurry, a very long ranking gets only the rows for its first screens. */
CgRanking *cg_ranking_new (CgFigures *figures, CgFigures *sorted_by, const CgViewState *state,
                           gboolean may_hurry);
/* Returns a hurried ranking with all its rows. */
CgRanking *cg_ranking_complete (const CgRanking *self);
/* Only for one without groups. The copy may be filled until it is shared. */
CgRanking *cg_ranking_copy_without_rows (const CgRanking *self);
CgRanking *cg_ranking_ref (CgRanking *self);
void cg_ranking_unref (CgRanking *self);

/* Returns the position of a node's row, or CG_NONE. */
CgId cg_ranking_find (const CgRanking *self, CgId node);
/* Returns the UTF-8 text that identifies the group of @node, as in CgViewState's `open_group`.
 * It is "" for those without an object, file, class or cycle. */
char *cg_ranking_dup_group_name (const CgCallGraph *graph, CgGrouping grouping, CgId node);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CgRanking, cg_ranking_unref)
