/* A function's machine code with its costs, source lines, calls and jumps. Immutable. */
#pragma once

#include "analysis/costs/cg-site-costs.h"
#include "code/cg-paths.h"

typedef enum
{
  CG_CODE_LINE,
  CG_CODE_INSTRUCTION,
  CG_CODE_CALL,
} CgCodeRowKind;

/* Which sides of a comparison have a row. */
typedef enum
{
  CG_CODE_BOTH,
  CG_CODE_ONLY_OWN,
  CG_CODE_ONLY_BASE,
} CgCodeSides;

#define CG_MAX_ARROWS 8

/* The jump arrows that touch a row. Bit 0 is the track next to the code. */
typedef struct
{
  guint8 above; /* these two lead on to the neighbouring rows */
  guint8 below;
  guint8 leaving;
  guint8 arriving;
} CgJumpArrows;

typedef struct
{
  CgCodeRowKind kind;
  CgPosition position; /* its file is CG_NONE where only the binary names it */
  char *text;          /* UTF-8 */
  char *remark;        /* counts, or a line's place; may be NULL */
  gboolean has_run;
  CgCost cost;
  double weight;
  CgId callee;         /* or CG_NONE */
  guint64 jump_target; /* or 0 */
  CgJumpArrows arrows;

  /* Only where the figures have a comparison: see cg-compared-code.h. */
  CgCost other_cost;
  CgCodeSides sides;
} CgCodeRow;

typedef struct
{
  CgAnalysis *analysis;
  CgFigures *figures;
  CgId function;
  CG_VECTOR (CgCodeRow) rows;
  CgId heaviest_row; /* or CG_NONE */
  gboolean lacks_binary;
  char *remark; /* why there is no code, or why it may not fit, as a sentence; or NULL */
} CgCodeListing;

/* Reads the binary and the source files, and so blocks. */
CgCodeListing *cg_code_listing_new (const CgAnalysis *analysis, CgId function,
                                    const CgOrigin *origin, gboolean intel_syntax);
CgCodeListing *cg_code_listing_ref (CgCodeListing *self);
void cg_code_listing_unref (CgCodeListing *self);
/* Where the figures have a comparison: a row's costs, and "+", "−" or "" for the sides that have
 * it. */
CgPair cg_code_listing_get_pair (const CgCodeListing *self, const CgCodeRow *row);
const char *cg_code_listing_get_mark (const CgCodeListing *self, const CgCodeRow *row);
/* Returns the row of the instruction at @address, or CG_NONE. */
CgId cg_code_listing_find (const CgCodeListing *self, guint64 address);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CgCodeListing, cg_code_listing_unref)
