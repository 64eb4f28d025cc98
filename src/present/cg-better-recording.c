#include "present/cg-better-recording.h"

/* The first row that fits is taken. A format is a prefix. */
static const struct
{
  CgFindingKind kind;
  const char *format;
  const char *command;
} remedies[] = {
  { CG_FINDING_FEW_SAMPLES, "perfsuite", NULL },
  { CG_FINDING_FEW_SAMPLES, "perf", "perf record -F 9999 --call-graph dwarf -- COMMAND" },
  { CG_FINDING_FEW_SAMPLES, "cpuprofile", "node --cpu-prof --cpu-prof-interval 100 SCRIPT" },
  { CG_FINDING_FEW_SAMPLES, "pprof", "go test -bench . -benchtime 10s -cpuprofile cpu.pprof" },
  { CG_FINDING_BROKEN_STACKS, "perf", "perf record --call-graph dwarf,32768 -- COMMAND" },
  { CG_FINDING_NO_STACKS, "perf", "perf record --call-graph dwarf -- COMMAND" },
};

static const char *
find_symbol_remedy (const CgFindings *findings, const CgFinding *finding)
{
  const CgAnalysis *analysis = findings->analysis;
  g_autoptr (CgOwnership) ownership = cg_analysis_dup_ownership (analysis);
  const char *object = cg_symbols_get_object (analysis->graph->symbols, finding->other);

  if (cg_ownership_get_owner (ownership, finding->other) == CG_OWNER_KERNEL)
    return "sudo sysctl kernel.kptr_restrict=0";
  if (strstr (object, "/perf-") != NULL && g_str_has_suffix (object, ".map"))
    return "perf record -g -- node --perf-basic-prof SCRIPT";
  return cg_ownership_is_mine (ownership, finding->other) ? "cc -g -O2 -o PROGRAM SOURCES" : NULL;
}

char *
cg_finding_dup_remedy (const CgFindings *findings, const CgFinding *finding)
{
  const char *format = cg_profile_get_format (findings->analysis->profile);

  if (finding->kind == CG_FINDING_NO_SYMBOLS)
    return g_strdup (find_symbol_remedy (findings, finding));
  for (gsize i = 0; i < G_N_ELEMENTS (remedies); i++)
    if (remedies[i].kind == finding->kind && g_str_has_prefix (format, remedies[i].format))
      return g_strdup (remedies[i].command);
  return NULL;
}
