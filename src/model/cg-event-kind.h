/* The two things that decide how an event's values are combined and shown: its kind and its unit.
 * They are plain values. */
#pragma once

#include <glib.h>

typedef enum
{
  CG_EVENT_SUMMED,    /* self cost, which travels to callers as inclusive cost */
  CG_EVENT_INCLUSIVE, /* inclusive cost whose self cost is unknown */
  CG_EVENT_POINT,     /* true of one node alone: never added, never propagated */
  CG_EVENT_DERIVED,   /* computed for each row from that row's other events */
  CG_EVENT_LEVEL,     /* held at one moment: summed over stacks, but never over time or runs */
} CgEventKind;

typedef enum
{
  CG_UNIT_COUNT,
  CG_UNIT_SECONDS,
  CG_UNIT_BYTES,
} CgUnit;
