/* Something in a profile, named by identity rather than by row, so that it still means the same
 * after a reload and in another run. Immutable and shared between threads. */
#pragma once

#include "model/cg-call-graph.h"
#include "model/cg-range.h"

typedef enum
{
  CG_TARGET_PROFILE,
  CG_TARGET_FUNCTION,
  CG_TARGET_CYCLE,   /* the cycle that `function` is in */
  CG_TARGET_CALL,    /* from `function` to `callee` */
  CG_TARGET_LINE,    /* `line` of `file`, in `function` */
  CG_TARGET_RANGE,   /* `range` of the time axis */
  CG_TARGET_UNKNOWN, /* of a kind from a later version, which `file` names */
} CgTargetKind;

/* The names used in documents and reports, in the order of the enum, NULL-terminated. */
extern const char *const cg_target_kind_names[];

/* The profile's own bytes, which need not be UTF-8. */
typedef struct
{
  const char *name;
  const char *file;
  const char *object;
} CgIdentity;

/* Strings that do not apply to the kind are "". */
typedef struct
{
  CgTargetKind kind;
  CgIdentity function;
  CgIdentity callee;
  const char *file;
  guint32 line;
  CgRange range;
} CgTarget;

/* The strings are lent from @symbols. */
CgIdentity cg_identity_of (const CgSymbols *symbols, CgId function);
/* Returns the function with exactly this identity, or CG_NONE. */
CgId cg_identity_find (const CgIdentity *self, const CgSymbols *symbols);

/* Copies @fields, in which NULL stands for "". */
CgTarget *cg_target_new (const CgTarget *fields);
CgTarget *cg_target_new_for_node (const CgCallGraph *graph, CgId node);
CgTarget *cg_target_new_for_call (const CgCallGraph *graph, CgId call);
/* These three accept NULL. */
CgTarget *cg_target_ref (CgTarget *self);
void cg_target_unref (CgTarget *self);
gboolean cg_target_equal (const CgTarget *a, const CgTarget *b);
/* Makes *@field a new reference to @target, which may be NULL. */
void cg_target_set (CgTarget **field, CgTarget *target);

/* Whether its kind is one that has a `function`. */
gboolean cg_target_has_function (const CgTarget *self);
/* Returns the node that the target is or starts from, or CG_NONE. @self may be NULL. */
CgId cg_target_find_node (const CgTarget *self, const CgCallGraph *graph);
/* Returns the call that the target is, or CG_NONE. */
CgId cg_target_find_call (const CgTarget *self, const CgCallGraph *graph);
/* One line of UTF-8, such as "main → parse". */
char *cg_target_to_string (const CgTarget *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CgTarget, cg_target_unref)
