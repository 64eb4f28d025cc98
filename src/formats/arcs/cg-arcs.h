/* Makes a part from a table of functions and the calls between them, all timed in seconds, as
 * profilers write that keep no stacks. It belongs to one thread. */
#pragma once

#include "formats/io/cg-scan.h"
#include "formats/stacks/cg-namesakes.h"
#include "model/cg-builder.h"

/* Times are nanoseconds. */
typedef struct
{
  CgDefinition definition;
  CgCost self;
  CgCost inclusive; /* CG_COST_UNKNOWN unless the file states it exactly */
} CgArcsFunction;

typedef struct
{
  CgId caller; /* positions in `functions` */
  CgId callee;
  CgCost count;
  CgCost cost; /* CG_COST_UNKNOWN for a share of the callee's inclusive time, by count */
} CgArc;

typedef struct
{
  CgBuilder *builder; /* borrowed */
  CG_VECTOR (CgArcsFunction) functions;
  CG_VECTOR (CgArc) arcs;
  gboolean are_shared_out; /* the arcs' costs are the profiler's estimates */
} CgArcs;

void cg_arcs_clear (CgArcs *self);
/* A text ends at its first NUL. */
CgId cg_arcs_intern (CgArcs *self, CgSpan text);
/* Adds the part, with the event "time", and lends it. Fails if there are no functions. */
CgPart *cg_arcs_finish (CgArcs *self, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CgArcs, cg_arcs_clear)
