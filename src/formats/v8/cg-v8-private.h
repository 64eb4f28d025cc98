/* A V8 profile as its file has it, before its ids are resolved. */
#pragma once

#include "formats/v8/cg-v8.h"

typedef struct
{
  CgCost id;
  CgId name;
  CgId url;
  CgCost line; /* these two count from 0 */
  CgCost column;
  CgCost hits;
  guint32 json_line;
  CgId first_position;
  CgId end_position;
} CgV8Node;

typedef struct
{
  CgCost parent;
  CgCost child;
} CgV8Link;

typedef struct
{
  CgCost line;
  CgCost ticks;
} CgV8Position;

/* A node that is being read, with what waits for its id. */
typedef struct
{
  CgV8Node node;
  gboolean has_parent;
  CgCost parent;
  gsize first_child;
} CgV8OpenNode;

struct _CgV8
{
  CgStacks *stacks;
  CgRepairs *repairs;
  CgTime start; /* these three are CG_COST_UNKNOWN if they are not given */
  CgTime end;
  CgTime first_chunk_time;
  guint32 samples_line;
  CG_VECTOR (CgV8Node) nodes;
  CG_VECTOR (CgV8Link) links;
  CG_VECTOR (CgV8Position) positions;
  CgCostVector samples; /* node ids; CG_COST_UNKNOWN for what is no number */
  CgCostVector deltas;  /* these two in nanoseconds */
  CgCostVector timestamps;

  CG_VECTOR (CgV8OpenNode) open;
  CgCostVector children; /* of the open nodes */
  CgV8Position position;
};
