#include "analysis/events/cg-metrics.h"

#include "analysis/costs/cg-propagation.h"

#include <glib/gi18n.h>
#include <math.h>

/* A name is a PAPI preset without its prefix, or one of those that get_value() knows. */
static const CgMetric metrics[] = {
  { "instructions_per_cycle", N_ ("Instructions per cycle"), "TOT_INS / TOT_CYC", 0 },
  { "issued_per_cycle", N_ ("Issued instructions per cycle"), "TOT_IIS / TOT_CYC", 0 },
  { "completed_per_issued", N_ ("Completed per issued instruction"), "TOT_INS / TOT_IIS", 0 },
  { "mips_cpu", N_ ("MIPS, by CPU time"), "TOT_INS / CPU_SECONDS / 1e6", 0 },
  { "mips_wall", N_ ("MIPS, by wall time"), "TOT_INS / WALL_SECONDS / 1e6", 0 },
  { "mflops_cpu", N_ ("MFLOPS, by CPU time"), "FP_OPS / CPU_SECONDS / 1e6", 0 },
  { "mflops_wall", N_ ("MFLOPS, by wall time"), "FP_OPS / WALL_SECONDS / 1e6", 0 },
  { "cpu_percent", N_ ("CPU utilisation in percent"), "100 * CPU_SECONDS / WALL_SECONDS", 0 },
  { "stalled_percent", N_ ("Percentage of cycles stalled on a resource"), "100 * RES_STL / TOT_CYC",
    0 },
  { "no_issue_percent", N_ ("Percentage of cycles that issue nothing"), "100 * STL_ICY / TOT_CYC",
    0 },
  { "mispredicted_per_predicted", N_ ("Mispredicted per correctly predicted branch"),
    "BR_MSP / BR_PRC", 0 },
  { "misprediction_ratio", N_ ("Branch misprediction ratio"), "BR_MSP / BR_CN", 0 },
  { "fp_per_cycle", N_ ("Floating-point instructions per cycle"), "FP_INS / TOT_CYC", 0 },
  { "fp_share", N_ ("Floating-point share of instructions"), "FP_INS / TOT_INS", 0 },
  { "fp_per_l1_access", N_ ("Floating-point instructions per L1 data access"), "FP_INS / L1_DCA",
    0 },
  { "fp_per_l2_access", N_ ("Floating-point instructions per L2 data access"), "FP_INS / L2_DCA",
    0 },
  { "references_per_instruction", N_ ("Data references per instruction"), "L1_DCA / TOT_INS", 0 },
  { "loads_stores_per_cycle", N_ ("Loads and stores per cycle"), "LST_INS / TOT_CYC", 0 },
  { "loads_stores_per_fp", N_ ("Loads and stores per floating-point instruction"),
    "LST_INS / FP_INS", 0 },
  { "issued_per_l1_miss", N_ ("Issued instructions per L1 instruction miss"), "TOT_IIS / L1_ICM",
    0 },
  { "completed_per_l1_miss", N_ ("Completed instructions per L1 instruction miss"),
    "TOT_INS / L1_ICM", 0 },
  { "l1_instruction_miss_ratio", N_ ("L1 instruction miss ratio"), "L2_ICR / L1_ICR", 0 },
  { "l1_data_miss_ratio", N_ ("L1 data miss ratio"), "L1_DCM / L1_DCA", 0 },
  { "l1_data_hit_rate", N_ ("L1 data hit rate"), "1 - L1_DCM / LST_INS", 0 },
  { "l1_line_reuse", N_ ("L1 data line reuse"), "(LST_INS - L1_DCM) / L1_DCM", 0 },
  { "l2_miss_ratio", N_ ("L2 miss ratio"), "L2_TCM / L2_TCA", 0 },
  { "l2_data_hit_rate", N_ ("L2 data hit rate"), "1 - L2_DCM / L1_DCM", 0 },
  { "l2_line_reuse", N_ ("L2 data line reuse"), "(L1_DCM - L2_DCM) / L2_DCM", 0 },
  { "l3_data_miss_ratio", N_ ("L3 data miss ratio"), "L3_DCM / L3_DCA", 0 },
  { "l3_data_hit_rate", N_ ("L3 data hit rate"), "1 - L3_DCM / L2_DCM", 0 },
  { "l3_line_reuse", N_ ("L3 data line reuse"), "(L2_DCM - L3_DCM) / L3_DCM", 0 },
  { "l1_bandwidth", N_ ("Bandwidth into L1 in MB/s"), "L1_TCM * L1_LINE / CPU_SECONDS / 1e6", 0 },
  { "l2_bandwidth", N_ ("Bandwidth into L2 in MB/s"), "L2_TCM * L2_LINE / CPU_SECONDS / 1e6", 0 },
  { "l3_bandwidth", N_ ("Bandwidth into L3 in MB/s"), "L3_TCM * L3_LINE / CPU_SECONDS / 1e6", 0 },
};

/* Where the first is not counted, the others stand in for it. */
static const char *const substitutes[][3] = { { "LST_INS", "PAPI_LD_INS", "PAPI_SR_INS" },
                                              { "FP_OPS", "PAPI_FP_INS", NULL },
                                              { "TOT_CYC", "CPU_CYCLES", NULL } };

static double
get_count (CgProfile *profile, CgId part, const char *name)
{
  const CgRecords *records = cg_profile_get_records (profile, part);
  const CgId column = cg_records_find_column (records, cg_profile_find_event (profile, name));

  return column < records->counters.length ? (double) records->counters.items[column] : NAN;
}

static double
get_preset (CgProfile *profile, CgId part, const char *name)
{
  g_autofree char *whole = g_strconcat ("PAPI_", name, NULL);
  const double count = get_count (profile, part, whole);

  for (gsize i = 0; isnan (count) && i < G_N_ELEMENTS (substitutes); i++)
    if (g_str_equal (name, substitutes[i][0]))
      return get_count (profile, part, substitutes[i][1])
             + (substitutes[i][2] != NULL ? get_count (profile, part, substitutes[i][2]) : 0);
  return count;
}

/* The report's own CPU time is not used: PerfSuite writes it a thousand times too small. */
static double
get_value (CgProfile *profile, CgId part, const char *name)
{
  const CgExecutionInfo *info = cg_part_get_info (cg_profile_get_part (profile, part));
  const double hertz = cg_execution_info_get_number (info, CG_INFO_CLOCK_MHZ) * 1e6;

  if (g_str_equal (name, "CPU_SECONDS"))
    return get_preset (profile, part, "TOT_CYC") / hertz;
  if (g_str_equal (name, "WALL_SECONDS"))
    return cg_execution_info_get_wall_seconds (info);
  if (g_str_has_suffix (name, "_LINE"))
    return cg_execution_info_get_number (info, (CgInfoField) (CG_INFO_L1_LINE + name[1] - '1'));
  return get_preset (profile, part, name);
}

/* Parts run side by side, so their counts add up and their wall times do not. */
static double
combine (const CgFigures *figures, const char *name)
{
  CgProfile *profile = figures->graph->profile;
  const gboolean adds_up = !g_str_equal (name, "WALL_SECONDS") && !g_str_has_suffix (name, "_LINE");
  double result = 0;

  for (CgId part = 0; part < cg_profile_count_parts (profile) && !isnan (result); part++)
    if (cg_figures_has_part (figures, part))
      {
        const double value = get_value (profile, part, name);

        result = !isfinite (value) ? NAN : adds_up ? result + value : MAX (result, value);
      }
  return result;
}

GArray *
cg_metrics_compute (const CgFigures *figures)
{
  GArray *result = g_array_new (FALSE, FALSE, sizeof (CgMetric));

  for (gsize i = 0; i < G_N_ELEMENTS (metrics); i++)
    {
      g_autoptr (CgFormula) formula = cg_formula_parse (metrics[i].formula, NULL, NULL);
      g_autofree double *values = g_new (double, cg_formula_count_names (formula));
      CgMetric metric = metrics[i];

      for (guint j = 0; j < cg_formula_count_names (formula); j++)
        values[j] = combine (figures, cg_formula_get_name (formula, j));
      metric.title = _ (metric.title);
      metric.value = cg_formula_evaluate (formula, values);
      if (!isnan (metric.value))
        g_array_append_val (result, metric);
    }
  return result;
}
