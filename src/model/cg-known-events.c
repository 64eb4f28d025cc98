#include "model/cg-known-events.h"

#include <glib/gi18n.h>

#define COUNT(title)                                                                               \
  {                                                                                                \
    title, CG_UNIT_COUNT, 1, CG_EVENT_SUMMED                                                       \
  }
#define BYTES(title)                                                                               \
  {                                                                                                \
    title, CG_UNIT_BYTES, 1, CG_EVENT_SUMMED                                                       \
  }
#define SECONDS(title, scale)                                                                      \
  {                                                                                                \
    title, CG_UNIT_SECONDS, scale, CG_EVENT_SUMMED                                                 \
  }

static const struct
{
  const char *name;
  CgKnownEvent meaning;
} known_events[] = {
  { "Ir", COUNT (N_("Instructions")) },
    { "Dr", COUNT (N_("Data reads")) },
      { "Dw", COUNT (N_("Data writes")) },
        { "I1mr", COUNT (N_("L1 instruction misses")) },
          { "D1mr", COUNT (N_("L1 data read misses")) },
            { "D1mw", COUNT (N_("L1 data write misses")) },
              { "I2mr", COUNT (N_("L2 instruction misses")) },
                { "D2mr", COUNT (N_("L2 data read misses")) },
                  { "D2mw", COUNT (N_("L2 data write misses")) },
  { "ILmr", COUNT (N_("Last-level instruction misses")) },
  { "DLmr", COUNT (N_("Last-level data read misses")) },
  { "DLmw", COUNT (N_("Last-level data write misses")) },
  { "Bc", COUNT (N_("Conditional branches")) },
  { "Bcm", COUNT (N_("Mispredicted conditional branches")) },
  { "Bi", COUNT (N_("Indirect branches")) },
  { "Bim", COUNT (N_("Mispredicted indirect branches")) },
  { "Ge", COUNT (N_("Global bus events")) },
  { "AcCost1", COUNT (N_("L1 access cost")) },
  { "AcCost2", COUNT (N_("Last-level access cost")) },
  { "SpLoss1", BYTES (N_("L1 bytes loaded but not used")) },
  { "SpLoss2",
  BYTES (N_("Last-level bytes loaded but not used")) },
  { "sysCount", COUNT (N_("System calls")) },
  /* Callgrind does not record which unit
  --collect-systime was given. */
  { "sysTime", COUNT (N_("Time in system calls")) },
  { "sysCpuTime",
  SECONDS (N_("CPU time in system calls"), 1e-9) },
  { "Smp", COUNT (N_("Samples")) },
  { "L1m", COUNT (N_("L1 misses")) },
  { "L2m", COUNT (N_("L2 misses")) },
  { "LLm", COUNT (N_("Last-level misses")) },
  { "Bm",
  COUNT (N_("Mispredicted branches")) },
  { "CEst",
  COUNT (N_("Estimated cycles")) },
  /* Xdebug */
  { "Time_(10ns)",
  SECONDS (N_("Time"), 1e-8) },
  { "Memory_(bytes)",
  BYTES (N_("Memory")) },
  /* pyprof2calltree */
  { "ns",
  SECONDS (N_("Time"), 1e-9) },
  /* ruby-prof */
  { "wall_time",
  SECONDS (N_("Wall time"),
  1e-6) },
  { "process_time",
  SECONDS (N_("CPU time"),
  1e-6) },
  /* pprofile: microseconds
  for each hit, a ratio */
  { "usphit",
  { N_("Time per hit"),
  CG_UNIT_SECONDS,
  1e-6,
  CG_EVENT_POINT } },
  { "microseconds",
  SECONDS (N_("Time"),
  1e-6) },
  },
  /* pprof and Xdebug put the
  unit in the name. */
  unit_suffixes[] = {
  { "(ns)",
  SECONDS (NULL, 1e-9) },
  { "(us)",
  SECONDS (NULL, 1e-6) },
  { "(µs)",
  SECONDS (NULL, 1e-6) },
  { "(ms)",
  SECONDS (NULL, 1e-3) },
  { "(s)",
  SECONDS (NULL, 1) },
  { "(hrs)",
  SECONDS (NULL, 3600) },
  { "(B)", BYTES (NULL) },
  { "(bytes)",
  BYTES (NULL) },
  { "(kB)",
  { NULL, CG_UNIT_BYTES,
  1 << 10,
  CG_EVENT_SUMMED } },
  { "(MB)",
  { NULL, CG_UNIT_BYTES,
  1 << 20,
  CG_EVENT_SUMMED } },
  { "(GB)",
  { NULL, CG_UNIT_BYTES,
  1 << 30,
  CG_EVENT_SUMMED } },
  };

CgKnownEvent
cg_known_event_lookup (const char *name)
{
  CgKnownEvent meaning = COUNT (NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (unit_suffixes); i++)
    if (g_str_has_suffix (name, unit_suffixes[i].name))
      meaning = unit_suffixes[i].meaning;
  if (meaning.unit == CG_UNIT_SECONDS && g_str_has_prefix (name, "cpu("))
    meaning.title = N_ ("CPU time");
  for (gsize i = 0; i < G_N_ELEMENTS (known_events); i++)
    if (g_str_equal (name, known_events[i].name))
      meaning = known_events[i].meaning;

  if (meaning.title != NULL)
    meaning.title = _ (meaning.title);
  return meaning;
}
