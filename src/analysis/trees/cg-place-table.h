/* What every tree is grown from: the places where cost arises, and the links between them. One
 * thread fills the table; then it is immutable and shared.
 *
 * With stacks, a place is a context, has one link leading to it, and all is exact. Without, a
 * place is a function or cycle, and each link accounts for a share of it. Place 0 is the whole
 * profile, and every link leads to a later place. */
#pragma once

#include "model/cg-comparison.h"

/* What a place, or a row of a tree, stands for. The first five are the kinds of context. */
typedef enum
{
  CG_ROW_FRAME = CG_CONTEXT_FRAME,
  CG_ROW_INLINED = CG_CONTEXT_INLINED,
  CG_ROW_LOOP = CG_CONTEXT_LOOP,
  CG_ROW_STATEMENT = CG_CONTEXT_STATEMENT,
  CG_ROW_FRAGMENT = CG_CONTEXT_FRAGMENT,
  CG_ROW_CYCLE_PART, /* those calls of a cycle that Callgrind's recursion levels do not tell apart
                      */
  CG_ROW_PROFILE,
  CG_ROW_OBJECT,
  CG_ROW_FILE,
} CgRowKind;

/* A place, or a row of a tree. Its costs may be unknown. */
typedef struct
{
  CgRowKind kind;
  CgId node; /* of the graph, or CG_NONE */
  CgId file; /* a string: where the call, loop or statement is, or a group's file or object */
  guint32 line;
  CgCost inclusive;
  CgCost self;
  CgCost count;
  /* In the tree of a comparison, where the three above are of the side after */
  CgCost inclusive_before;
  CgCost self_before;
} CgRow;

typedef struct
{
  CgId from;
  CgId to;
  double share; /* of `to` */
  CgCost count;
} CgLink;

typedef enum
{
  CG_PLACES_FRAMES = 0,
  CG_PLACES_STATEMENTS =
      1 << 0, /* loops, statements and calls from each line are rows of their own */
  CG_PLACES_MERGED =
      1
      << 1, /* Callgrind's recursion levels and caller chains are not used, and cycles stay whole */
} CgPlacesFlags;

typedef struct _CgPlaces CgPlaces;

struct _CgPlaces
{
  CgFigures *figures;
  CgPlacesFlags flags;
  gboolean estimated;
  CG_VECTOR (CgRow) rows;
  CG_VECTOR (CgLink) links;
  /* By CgDirection: the links into or out of each place are `by[first[place]]` and on. */
  CgId *first[2];
  CgId *by[2];

  /* With stacks: places are in depth-first order, and this is where each one's descendants end. */
  CgId *ends;
  /* Without: the place of each function as written, and whether a place is only nested calls. */
  CgId *place_of;
  CgByteVector nested;
  CgIdVector order; /* the node as written of each place after the first */
  gboolean has_broken_cycle;

  /* For a ratio, the places are those of its weights, and these are the CgPlaces of its inputs. */
  GPtrArray *inputs;
  /* For a comparison; see cg-compared-places.h. */
  CgPlaces *sides[2];
};
