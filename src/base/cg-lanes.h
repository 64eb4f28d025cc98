/* Sixteen bytes that are compared at once, on any processor. */
#pragma once

#include "base/cg-types.h"

#include <string.h>

typedef guint8 CgLanes __attribute__ ((vector_size (16)));

CG_ALWAYS_INLINE CgLanes
cg_lanes_load (const char *bytes)
{
  CgLanes lanes;

  memcpy (&lanes, bytes, sizeof lanes);
  return lanes;
}

/* Returns the place of the first lane that is not 0, or sizeof (CgLanes). */
CG_ALWAYS_INLINE gsize
cg_lanes_find_first (CgLanes lanes)
{
  guint64 halves[2];

  memcpy (halves, &lanes, sizeof halves);
  if (halves[0] != 0)
    return (gsize) __builtin_ctzll (GUINT64_FROM_LE (halves[0])) / 8;
  return halves[1] != 0 ? 8 + (gsize) __builtin_ctzll (GUINT64_FROM_LE (halves[1])) / 8
                        : sizeof lanes;
}
