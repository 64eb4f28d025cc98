#include "model/cg-known-events.h"

#include <glib/gi18n.h>

typedef struct
{
  const char *name;
  CgKnownEvent meaning;
} Entry;

static const Entry known_events[] = {
  { "Ir", { N_ ("Instructions"), CG_UNIT_COUNT, 1, CG_EVENT_SUMMED } },
  { "Dr", { N_ ("Data reads"), CG_UNIT_COUNT, 1, CG_EVENT_SUMMED } },
  { "Dw", { N_ ("Data writes"), CG_UNIT_COUNT, 1, CG_EVENT_SUMMED } },
  { "I1mr", { N_ ("L1 instruction misses"), CG_UNIT_COUNT, 1, CG_EVENT_SUMMED } },
  { "D1mr", { N_ ("L1 data read misses"), CG_UNIT_COUNT, 1, CG_EVENT_SUMMED } },
  { "D1mw", { N_ ("L1 data write misses"), CG_UNIT_COUNT, 1, CG_EVENT_SUMMED } },
  { "I2mr", { N_ ("L2 instruction misses"), CG_UNIT_COUNT, 1, CG_EVENT_SUMMED } },
  { "D2mr", { N_ ("L2 data read misses"), CG_UNIT_COUNT, 1, CG_EVENT_SUMMED } },
  { "D2mw", { N_ ("L2 data write misses"), CG_UNIT_COUNT, 1, CG_EVENT_SUMMED } },
  { "ILmr", { N_ ("Last-level instruction misses"), CG_UNIT_COUNT, 1, CG_EVENT_SUMMED } },
  { "DLmr", { N_ ("Last-level data read misses"), CG_UNIT_COUNT, 1, CG_EVENT_SUMMED } },
  { "DLmw", { N_ ("Last-level data write misses"), CG_UNIT_COUNT, 1, CG_EVENT_SUMMED } },
  { "Bc", { N_ ("Conditional branches"), CG_UNIT_COUNT, 1, CG_EVENT_SUMMED } },
  { "Bcm", { N_ ("Mispredicted conditional branches"), CG_UNIT_COUNT, 1, CG_EVENT_SUMMED } },
  { "Bi", { N_ ("Indirect branches"), CG_UNIT_COUNT, 1, CG_EVENT_SUMMED } },
  { "Bim", { N_ ("Mispredicted indirect branches"), CG_UNIT_COUNT, 1, CG_EVENT_SUMMED } },
  { "Ge", { N_ ("Global bus events"), CG_UNIT_COUNT, 1, CG_EVENT_SUMMED } },
  { "AcCost1", { N_ ("L1 access cost"), CG_UNIT_COUNT, 1, CG_EVENT_SUMMED } },
  { "AcCost2", { N_ ("Last-level access cost"), CG_UNIT_COUNT, 1, CG_EVENT_SUMMED } },
  { "SpLoss1", { N_ ("L1 bytes loaded but not used"), CG_UNIT_BYTES, 1, CG_EVENT_SUMMED } },
  { "SpLoss2", { N_ ("Last-level bytes loaded but not used"), CG_UNIT_BYTES, 1, CG_EVENT_SUMMED } },
  { "sysCount", { N_ ("System calls"), CG_UNIT_COUNT, 1, CG_EVENT_SUMMED } },
  /* Callgrind does not record which unit --collect-systime was given. */
  { "sysTime", { N_ ("Time in system calls"), CG_UNIT_COUNT, 1, CG_EVENT_SUMMED } },
  { "sysCpuTime", { N_ ("CPU time in system calls"), CG_UNIT_SECONDS, 1e-9, CG_EVENT_SUMMED } },
  { "Smp", { N_ ("Samples"), CG_UNIT_COUNT, 1, CG_EVENT_SUMMED } },
  { "L1m", { N_ ("L1 misses"), CG_UNIT_COUNT, 1, CG_EVENT_SUMMED } },
  { "L2m", { N_ ("L2 misses"), CG_UNIT_COUNT, 1, CG_EVENT_SUMMED } },
  { "LLm", { N_ ("Last-level misses"), CG_UNIT_COUNT, 1, CG_EVENT_SUMMED } },
  { "Bm", { N_ ("Mispredicted branches"), CG_UNIT_COUNT, 1, CG_EVENT_SUMMED } },
  { "CEst", { N_ ("Estimated cycles"), CG_UNIT_COUNT, 1, CG_EVENT_SUMMED } },
  /* The readers of stacks give these their units. */
  { "time", { N_ ("Time"), CG_UNIT_COUNT, 1, CG_EVENT_SUMMED } },
  { "samples", { N_ ("Samples"), CG_UNIT_COUNT, 1, CG_EVENT_SUMMED } },
  { "cpu", { N_ ("CPU time"), CG_UNIT_COUNT, 1, CG_EVENT_SUMMED } },
  { "alloc_space", { N_ ("Allocated memory"), CG_UNIT_COUNT, 1, CG_EVENT_SUMMED } },
  { "alloc_objects", { N_ ("Allocated objects"), CG_UNIT_COUNT, 1, CG_EVENT_SUMMED } },
  { "inuse_space", { N_ ("Memory in use"), CG_UNIT_COUNT, 1, CG_EVENT_LEVEL } },
  { "inuse_objects", { N_ ("Objects in use"), CG_UNIT_COUNT, 1, CG_EVENT_LEVEL } },
  /* The readers of memory profiles give these their kinds and units. */
  { "heap", { N_ ("Memory held"), CG_UNIT_COUNT, 1, CG_EVENT_SUMMED } },
  { "peak", { N_ ("Peak memory"), CG_UNIT_COUNT, 1, CG_EVENT_SUMMED } },
  { "leaked", { N_ ("Not freed"), CG_UNIT_COUNT, 1, CG_EVENT_SUMMED } },
  { "allocated", { N_ ("Allocated"), CG_UNIT_COUNT, 1, CG_EVENT_SUMMED } },
  { "allocations", { N_ ("Allocations"), CG_UNIT_COUNT, 1, CG_EVENT_SUMMED } },
  { "temporary", { N_ ("Temporary allocations"), CG_UNIT_COUNT, 1, CG_EVENT_SUMMED } },
  { "reads", { N_ ("Reads"), CG_UNIT_COUNT, 1, CG_EVENT_SUMMED } },
  { "writes", { N_ ("Writes"), CG_UNIT_COUNT, 1, CG_EVENT_SUMMED } },
  { "copied", { N_ ("Copied"), CG_UNIT_COUNT, 1, CG_EVENT_SUMMED } },
  { "copied_count", { N_ ("Copies"), CG_UNIT_COUNT, 1, CG_EVENT_SUMMED } },
  /* Xdebug */
  { "Time_(10ns)", { N_ ("Time"), CG_UNIT_SECONDS, 1e-8, CG_EVENT_SUMMED } },
  { "Memory_(bytes)", { N_ ("Memory"), CG_UNIT_BYTES, 1, CG_EVENT_SUMMED } },
  /* pyprof2calltree */
  { "ns", { N_ ("Time"), CG_UNIT_SECONDS, 1e-9, CG_EVENT_SUMMED } },
  /* ruby-prof */
  { "wall_time", { N_ ("Wall time"), CG_UNIT_SECONDS, 1e-6, CG_EVENT_SUMMED } },
  { "process_time", { N_ ("CPU time"), CG_UNIT_SECONDS, 1e-6, CG_EVENT_SUMMED } },
  /* pprofile: microseconds for each hit, a ratio */
  { "usphit", { N_ ("Time per hit"), CG_UNIT_SECONDS, 1e-6, CG_EVENT_POINT } },
  { "microseconds", { N_ ("Time"), CG_UNIT_SECONDS, 1e-6, CG_EVENT_SUMMED } },

  /* PerfSuite's resource reports */
  { "major_faults", { N_ ("Major page faults"), CG_UNIT_COUNT, 1, CG_EVENT_SUMMED } },
  { "minor_faults", { N_ ("Minor page faults"), CG_UNIT_COUNT, 1, CG_EVENT_SUMMED } },
  { "swaps", { N_ ("Swaps"), CG_UNIT_COUNT, 1, CG_EVENT_SUMMED } },
};

/* pprof and Xdebug put the unit in the name. */
static const Entry unit_suffixes[] = {
  { "(ns)", { NULL, CG_UNIT_SECONDS, 1e-9, CG_EVENT_SUMMED } },
  { "(us)", { NULL, CG_UNIT_SECONDS, 1e-6, CG_EVENT_SUMMED } },
  { "(µs)", { NULL, CG_UNIT_SECONDS, 1e-6, CG_EVENT_SUMMED } },
  { "(ms)", { NULL, CG_UNIT_SECONDS, 1e-3, CG_EVENT_SUMMED } },
  { "(s)", { NULL, CG_UNIT_SECONDS, 1, CG_EVENT_SUMMED } },
  { "(hrs)", { NULL, CG_UNIT_SECONDS, 3600, CG_EVENT_SUMMED } },
  { "(B)", { NULL, CG_UNIT_BYTES, 1, CG_EVENT_SUMMED } },
  { "(bytes)", { NULL, CG_UNIT_BYTES, 1, CG_EVENT_SUMMED } },
  { "(kB)", { NULL, CG_UNIT_BYTES, 1 << 10, CG_EVENT_SUMMED } },
  { "(MB)", { NULL, CG_UNIT_BYTES, 1 << 20, CG_EVENT_SUMMED } },
  { "(GB)", { NULL, CG_UNIT_BYTES, 1 << 30, CG_EVENT_SUMMED } },
};

CgKnownEvent
cg_known_event_lookup (const char *name)
{
  CgKnownEvent meaning = { NULL, CG_UNIT_COUNT, 1, CG_EVENT_SUMMED };

  for (gsize i = 0; i < G_N_ELEMENTS (unit_suffixes); i++)
    if (g_str_has_suffix (name, unit_suffixes[i].name))
      meaning = unit_suffixes[i].meaning;
  if (meaning.unit == CG_UNIT_SECONDS && g_str_has_prefix (name, "cpu("))
    meaning.title = N_ ("CPU time");
  for (gsize i = 0; i < G_N_ELEMENTS (known_events); i++)
    if (g_str_equal (name, known_events[i].name))
      meaning = known_events[i].meaning;

  meaning.title = meaning.title != NULL ? _ (meaning.title) : cg_papi_event_get_title (name);
  return meaning;
}
