/* What one line of a table is about, with its figures: a function, a call, a row of a tree, a group
 * or a source line. The columns read nothing else, so every table and report says the same of it.
 *
 * An entry is a small value that borrows its figures. Any thread may make and read one. Every
 * string is UTF-8 and belongs to the caller. */
#pragma once

#include "analysis/costs/cg-site-costs.h"
#include "analysis/trees/cg-reach.h"
#include "analysis/trees/cg-tree.h"

typedef enum
{
  CG_ENTRY_FUNCTION, /* or a cycle */
  CG_ENTRY_CALL,
  CG_ENTRY_REACHED, /* a caller or callee at any distance, with the cost of the stacks between */
  CG_ENTRY_BRANCH,  /* a row of a tree */
  CG_ENTRY_GROUP,
  CG_ENTRY_LINE,
} CgEntryKind;

typedef struct
{
  CgEntryKind kind;
  CgFigures *figures;
  CgRow row; /* its node is the function that is named, or CG_NONE */
  gboolean compares_inclusive;
  gboolean is_estimated;
  CgId call;         /* CG_NONE unless it is one */
  guint32 base_line; /* of a line that only the base has; else 0 */
  CgId distance;     /* of what is reached */
  CgGrouping grouping;
  CgGroup group;
} CgEntry;

CgEntry cg_entry_for_function (CgFigures *figures, CgId node);
/* It is named after the function that it leads to in @direction. */
CgEntry cg_entry_for_call (CgFigures *figures, CgId call, CgDirection direction);
CgEntry cg_entry_for_reached (const CgReach *reach, CgId function);
CgEntry cg_entry_for_branch (const CgTree *tree, const CgRow *row);
/* @row is one of the ranking's rows: a node or a group. */
CgEntry cg_entry_for_ranked (const CgRanking *ranking, CgId row);
CgEntry cg_entry_for_line (const CgSiteCosts *lines, gsize position);

/* Whether its node is a function, which has a file and an object. */
gboolean cg_entry_has_function (const CgEntry *self);
/* Whether its inclusive cost is only a lower bound. */
gboolean cg_entry_is_bound (const CgEntry *self);
/* Whether it is a call whose cost is counted further out. Its inclusive cost is unknown then. */
gboolean cg_entry_is_nested_call (const CgEntry *self);
/* The number of the cycle that its function is in, or 0. */
guint cg_entry_get_cycle_number (const CgEntry *self);
/* The two costs that a comparison shows. */
CgPair cg_entry_get_pair (const CgEntry *self);

char *cg_entry_dup_name (const CgEntry *self);
/* Short: "parser.c, libcalc.so", "parser.c:12", or how many functions a cycle or group has. */
char *cg_entry_dup_location (const CgEntry *self);
/* What a note or a command on it would be about. NULL if it has no node. */
CgTarget *cg_entry_dup_target (const CgEntry *self);
