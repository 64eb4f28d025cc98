/* A way to narrow a profile that holds in every view. docs/figures.md gives the rules. */
#pragma once

#include "state/cg-target.h"

typedef enum
{
  CG_FILTER_FOCUS,        /* keep only what runs under the target */
  CG_FILTER_FOLD,         /* count the target as part of its callers */
  CG_FILTER_FOLD_LIBRARY, /* the same for all of the target's library */
  CG_FILTER_ONLY_LIBRARY, /* the same for every other library */
  CG_FILTER_COLLAPSE_RECURSION,
} CgFilterKind;

/* The names used in documents, actions and options, in the order of the enum, NULL-terminated. */
extern const char *const cg_filter_kind_names[];

typedef struct
{
  CgFilterKind kind;
  CgTarget *target; /* a function or cycle; the whole profile where the kind needs none */
} CgFilter;

/* A function's library is its object, or its file where it has none. Lent from @identity. */
const char *cg_identity_get_library (const CgIdentity *identity);
/* One line of UTF-8, such as "Focus: parse". */
char *cg_filter_to_string (const CgFilter *self);

/* A list of filters is an immutable GArray of CgFilter, in the order in which they apply. */
GArray *cg_filters_new (void);
/* These replace *@filters. Adding one that is there already does nothing. @target is borrowed. */
void cg_filters_add (GArray **filters, CgFilterKind kind, CgTarget *target);
void cg_filters_remove (GArray **filters, guint position);
gboolean cg_filters_have (const GArray *filters, CgFilterKind kind);
gboolean cg_filters_equal (const GArray *a, const GArray *b);
