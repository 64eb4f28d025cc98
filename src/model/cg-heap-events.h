/* The events that memory profiles have, and how to find them whatever a format calls them. A
 * constant table, for any thread. */
#pragma once

#include "model/cg-profile.h"

/* The first five are in the order in which a log of allocations offers them. */
typedef enum
{
  CG_HEAP_PEAK,
  CG_HEAP_LEAKED,
  CG_HEAP_ALLOCATED,
  CG_HEAP_N_ALLOCATED,
  CG_HEAP_N_TEMPORARY,
  CG_HEAP_HELD, /* at the one moment that the file describes */
  CG_HEAP_READ,
  CG_HEAP_WRITTEN,
  CG_N_HEAP_EVENTS,
} CgHeapEvent;

typedef struct
{
  const char *name;
  const char *go_name; /* NULL if Go's profiles lack it */
  CgEventKind kind;
  CgUnit unit;
} CgHeapEventSpec;

extern const CgHeapEventSpec cg_heap_events[CG_N_HEAP_EVENTS];

/* Returns CG_NONE unless @profile has an event of that name, kind and unit. */
CgId cg_profile_find_heap_event (CgProfile *profile, CgHeapEvent event);
/* The peak, or else what is held; CG_NONE if it is no memory profile. */
CgId cg_profile_find_held_event (CgProfile *profile);
