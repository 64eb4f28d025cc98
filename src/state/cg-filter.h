/* A way to narrow a profile that holds in every view. A list of filters is immutable, so threads
 * share it, and its order never changes a figure. docs/figures.md gives the rules. */
#pragma once

#include "state/cg-target.h"

typedef enum
{
  CG_FILTER_FOCUS,        /* keep only what runs under the target */
  CG_FILTER_FOLD,         /* count the target as part of its callers */
  CG_FILTER_FOLD_LIBRARY, /* the same for all of the target's library */
  CG_FILTER_ONLY_LIBRARY, /* the same for every other library */
  CG_FILTER_COLLAPSE_RECURSION,
  CG_FILTER_MY_CODE,      /* fold all that is not the user's own */
  CG_FILTER_FOLD_INLINED, /* count inlined code as part of the function that holds it */
  CG_FILTER_FOLD_PATTERN, /* fold every function that matches */
  CG_FILTER_HIDE_PATTERN, /* leave out those functions, and all that runs under them */
  CG_FILTER_LABEL, /* keep only the samples with the label "key=value", stored like a pattern */
  CG_FILTER_SPLIT_DETAILS, /* make a function of each detail of a trace's events */
} CgFilterKind;

#define CG_N_FILTER_KINDS (CG_FILTER_SPLIT_DETAILS + 1)

/* The names used in documents, actions and options, in the order of the enum, NULL-terminated. */
extern const char *const cg_filter_kind_names[];

typedef struct
{
  CgFilterKind kind;
  /* A function or cycle, or the whole profile where the kind needs none. A pattern is the name of
   * a function, so that it is stored like any other target. */
  CgTarget *target;
} CgFilter;

/* A function's library is its object, or its file where it has none. Lent from @identity. */
const char *cg_identity_get_library (const CgIdentity *identity);
/* One line of UTF-8, such as "Focus: parse". */
char *cg_filter_to_string (const CgFilter *self);

/* A list of filters is an immutable GArray of CgFilter, in the order in which they were added. */
GArray *cg_filters_new (void);
/* These replace *@filters. Adding one that is there already does nothing. @target is borrowed. */
void cg_filters_add (GArray **filters, CgFilterKind kind, CgTarget *target);
/* @kind is one of the two for patterns. "*" stands for any text and "?" for one character. */
void cg_filters_add_pattern (GArray **filters, CgFilterKind kind, const char *pattern);
/* Switches a kind that needs no target on or off. */
void cg_filters_switch (GArray **filters, CgFilterKind kind, gboolean is_on);
void cg_filters_remove (GArray **filters, guint position);
gboolean cg_filters_have (const GArray *filters, CgFilterKind kind);
gboolean cg_filters_equal (const GArray *a, const GArray *b);
