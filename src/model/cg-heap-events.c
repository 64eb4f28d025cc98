#include "model/cg-heap-events.h"

const CgHeapEventSpec cg_heap_events[CG_N_HEAP_EVENTS] = {
  [CG_HEAP_PEAK] = { "peak", NULL, CG_EVENT_LEVEL, CG_UNIT_BYTES },
  [CG_HEAP_LEAKED] = { "leaked", NULL, CG_EVENT_LEVEL, CG_UNIT_BYTES },
  [CG_HEAP_ALLOCATED] = { "allocated", "alloc_space", CG_EVENT_SUMMED, CG_UNIT_BYTES },
  [CG_HEAP_N_ALLOCATED] = { "allocations", "alloc_objects", CG_EVENT_SUMMED, CG_UNIT_COUNT },
  [CG_HEAP_N_TEMPORARY] = { "temporary", NULL, CG_EVENT_SUMMED, CG_UNIT_COUNT },
  [CG_HEAP_HELD] = { "heap", "inuse_space", CG_EVENT_LEVEL, CG_UNIT_BYTES },
  [CG_HEAP_READ] = { "reads", NULL, CG_EVENT_SUMMED, CG_UNIT_BYTES },
  [CG_HEAP_WRITTEN] = { "writes", NULL, CG_EVENT_SUMMED, CG_UNIT_BYTES },
};

static CgId
find_by_name (CgProfile *profile, const char *name, const CgHeapEventSpec *spec)
{
  const CgId event = name != NULL ? cg_profile_find_event (profile, name) : CG_NONE;
  CgEventType *type = event != CG_NONE ? cg_profile_get_event (profile, event) : NULL;

  return type != NULL && cg_event_type_get_kind (type) == spec->kind
                 && cg_event_type_get_unit (type) == spec->unit
             ? event
             : CG_NONE;
}

CgId
cg_profile_find_heap_event (CgProfile *profile, CgHeapEvent event)
{
  const CgHeapEventSpec *spec = &cg_heap_events[event];
  const CgId found = find_by_name (profile, spec->name, spec);

  return found != CG_NONE ? found : find_by_name (profile, spec->go_name, spec);
}

CgId
cg_profile_find_held_event (CgProfile *profile)
{
  const CgId peak = cg_profile_find_heap_event (profile, CG_HEAP_PEAK);

  return peak != CG_NONE ? peak : cg_profile_find_heap_event (profile, CG_HEAP_HELD);
}
