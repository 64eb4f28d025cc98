/* Recordings that are written here, and so need neither perf nor a kernel that allows it. */

#include "code/cg-binary.h"
#include "formats/perf/cg-perf-bytes.h"
#include "formats/perf/cg-perf-processes.h"
#include "support/cg-perf-writer.h"
#include "support/cg-recording.h"

#define PAIR(first, second) ((guint64) (second) << 32 | (first))

static const char *
save (const CgPerfWriter *writer)
{
  g_autoptr (GBytes) bytes = cg_perf_writer_finish (writer);

  return cg_test_write_bytes ("perf.data", bytes);
}

static void
assert_costs (const CgAnalysis *analysis, const char *name, CgCost self, CgCost inclusive)
{
  const CgId function = cg_test_find_like (analysis, name);
  CgEventType *event = cg_figures_get_event_type (analysis->figures);
  const double scale =
      cg_event_type_get_unit (event) == CG_UNIT_COUNT ? cg_event_type_get_scale (event) : 1;

  g_assert_cmpint (cg_cost_scale (analysis->figures->self[function], scale), ==, self);
  g_assert_cmpint (cg_cost_scale (analysis->figures->inclusive[function], scale), ==, inclusive);
}

static void
sample_at (CgPerfWriter *writer, guint32 thread, guint64 time, guint64 period)
{
  cg_perf_write_sample (writer, 1, thread, time, period, CG_WORDS (0x1010), NULL);
}

/* Process 7 forks 8, which runs another program. The samples come before what explains them. */
static void
write_family (CgPerfWriter *writer)
{
  cg_perf_writer_init (writer, "x86_64");
  cg_perf_writer_add_event (writer, "cycles");
  sample_at (writer, 8, 60, 1000);
  sample_at (writer, 8, 40, 100);
  sample_at (writer, 7, 45, 10);
  sample_at (writer, 7, 15, 1);
  cg_perf_write_mapping (writer, 8, 50, 0x1000, 0x1000, "/nowhere/child");
  cg_perf_write_record (writer, PERF_RECORD_COMM, 0, 8, 49, CG_WORDS (PAIR (8, 8)), "child");
  cg_perf_write_mapping (writer, 7, 30, 0x1000, 0x100, "/nowhere/plugin");
  cg_perf_write_record (writer, PERF_RECORD_FORK, 0, 7, 20, CG_WORDS (PAIR (8, 7), PAIR (8, 7), 20),
                        NULL);
  cg_perf_write_mapping (writer, 7, 10, 0x1000, 0x1000, "/nowhere/parent");
  cg_perf_write_record (writer, PERF_RECORD_LOST, 0, 7, 70, CG_WORDS (1, 12), NULL);
}

static void
test_out_of_order (void)
{
  g_auto (CgPerfWriter) writer = { 0 };
  g_autoptr (CgAnalysis) analysis = NULL;
  g_autofree char *warnings = NULL;

  write_family (&writer);
  analysis = cg_test_analyse (save (&writer), NULL);
  assert_costs (analysis, "parent+0x10", 101, 101);
  assert_costs (analysis, "plugin+0x10", 10, 10);
  assert_costs (analysis, "child+0x10", 1000, 1000);
  g_assert_cmpstr (cg_part_get_label (cg_profile_get_part (analysis->profile, 0)), ==, "child 8");
  warnings = cg_test_dup_warnings (analysis->profile);
  assert_contains (warnings, "lost 12 samples, 75.0% of all");
  assert_contains (warnings, "/nowhere/child has 90.0% of the cost and no names");
  g_assert_false (cg_profile_is_damaged (analysis->profile));
}

static void
test_cut_short (void)
{
  g_auto (CgPerfWriter) writer = { 0 };
  g_autoptr (GBytes) whole = NULL;
  CgCost last_total = 0;

  write_family (&writer);
  whole = cg_perf_writer_finish (&writer);
  for (gsize size = 8; size < g_bytes_get_size (whole); size += 7)
    {
      g_autoptr (GBytes) start = g_bytes_new_from_bytes (whole, 0, size);
      g_autoptr (GError) error = NULL;
      g_autoptr (CgDocument) document =
          cg_test_try_load (cg_test_write_bytes ("cut", start), &error);
      g_autoptr (CgAnalysis) analysis =
          document != NULL ? cg_test_analyse (cg_test_scratch ("cut"), NULL) : NULL;

      if (document == NULL)
        {
          g_assert_error (error, CG_ERROR, CG_ERROR_DAMAGED);
          g_assert_cmpint (last_total, ==, 0);
          continue;
        }
      g_assert_true (cg_profile_is_damaged (document->profile));
      g_assert_cmpint (analysis->figures->total, >=, last_total);
      last_total = analysis->figures->total;
    }
  g_assert_cmpint (last_total, ==, 1111);
  cg_test_mutate (save (&writer), 300);
}

/* Each answer is compared with a search through all mappings, and so is what it claims to hold for.
 */
static void
test_mappings (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (17);
  CgPerfProcesses *processes = cg_perf_processes_new ();
  CgPerfLookup lookup = { 0 };
  CgPerfMapping mappings[60];

  cg_perf_processes_add_process (processes, 30, 2, 1);
  for (CgId i = G_N_ELEMENTS (mappings); i-- > 0;)
    {
      const guint64 start = g_rand_int_range (random, 0, 100);

      mappings[i] = (CgPerfMapping){ start, start + g_rand_int_range (random, 1, 20), 0, i, i };
      cg_perf_processes_add_mapping (processes, i > 30 ? 1 + i % 2 : 1, mappings[i]);
    }
  cg_perf_processes_settle (processes);
  for (guint64 i = 0; i < 125 * 65 * 2; i++)
    {
      const gboolean by_time = i < 125 * 65;
      const guint64 address = by_time ? i / 65 : i % 125, time = by_time ? i % 65 : i / 125 % 65;
      CgId wanted = CG_NONE;

      for (CgId j = 0; time >= 30 && j <= MIN (time, G_N_ELEMENTS (mappings) - 1); j++)
        if ((j <= 30 || j % 2 == 1) && mappings[j].start <= address && address < mappings[j].end)
          wanted = j;
      if (!cg_perf_lookup_holds (&lookup, 2, address, time))
        lookup = cg_perf_processes_look_up (processes, 2, address, time);
      g_assert_cmpuint (lookup.mapping != NULL ? lookup.mapping->object : CG_NONE, ==, wanted);
    }
  cg_perf_processes_free (processes);
}

static void
test_hybrid_and_jit (void)
{
  g_auto (CgPerfWriter) writer = { 0 };
  g_autoptr (CgAnalysis) analysis = NULL;
  g_autoptr (CgDocument) document = NULL;
  guint64 deep[500];

  for (gsize i = 0; i < G_N_ELEMENTS (deep); i++)
    deep[i] = i + 1 < G_N_ELEMENTS (deep) ? 0x1120 : 0x1100;
  cg_test_write ("perf-7.map", "1140 10 stale\n1000 100 JS:main\n0x1100 0x80 JS:*walk a.js:1\n");
  cg_perf_writer_init (&writer, "x86_64");
  cg_perf_writer_add_event (&writer, "cpu_core/cycles/");
  cg_perf_writer_add_event (&writer, "cpu_atom/cycles/");
  cg_perf_write_mapping (&writer, 7, 1, 0x1000, 0x1000, "//anon");
  cg_perf_write_sample (&writer, 1, 7, 2, 30, (CgWords){ deep, G_N_ELEMENTS (deep) }, NULL);
  cg_perf_write_sample (&writer, 2, 7, 3, 4, CG_WORDS (0x1160, 0x1010, 0xbad0, 0x1120), NULL);
  document = cg_test_load (save (&writer));
  analysis = cg_test_analyse (save (&writer), document->state);
  assert_costs (analysis, "JS:*walk a.js:1", 34, 34);
  assert_costs (analysis, "JS:main", 0, 34);
  g_assert_cmpuint (analysis->graph->n_cycles, ==, 0);
}

static void
switch_at (CgPerfWriter *writer, guint32 thread, guint64 time, gboolean is_out)
{
  cg_perf_write_record (writer, PERF_RECORD_SWITCH, is_out ? PERF_RECORD_MISC_SWITCH_OUT : 0,
                        thread, time, (CgWords){ 0 }, NULL);
}

static void
test_waits (void)
{
  g_auto (CgPerfWriter) writer = { 0 };
  g_autoptr (CgViewState) state = cg_view_state_new ();
  g_autoptr (CgAnalysis) analysis = NULL;
  g_autoptr (CgAnalysis) clipped = NULL;

  cg_perf_writer_init (&writer, "x86_64");
  cg_perf_writer_add_event (&writer, "sched:sched_switch");
  cg_perf_write_mapping (&writer, 7, 0, 0x1000, 0x1000, "/nowhere/a");
  cg_perf_write_mapping (&writer, 8, 0, 0x1000, 0x1000, "/nowhere/b");
  switch_at (&writer, 7, 401, FALSE);
  sample_at (&writer, 7, 100, 1);
  switch_at (&writer, 7, 101, TRUE);
  switch_at (&writer, 7, 500, TRUE);
  switch_at (&writer, 7, 520, FALSE);
  cg_perf_write_record (&writer, PERF_RECORD_EXIT, 0, 7, 600,
                        CG_WORDS (PAIR (7, 1), PAIR (7, 1), 600), NULL);
  switch_at (&writer, 7, 601, TRUE);
  sample_at (&writer, 8, 550, 1);
  switch_at (&writer, 8, 551, TRUE);
  switch_at (&writer, 9, 1000, FALSE);
  analysis = cg_test_analyse (save (&writer), NULL);
  g_assert_cmpint (analysis->figures->total, ==, 300 + 20 + 449);
  assert_costs (analysis, "a+0x10", 300, 300);
  assert_costs (analysis, "[unknown]", 20, 20);
  assert_costs (analysis, "b+0x10", 449, 449);
  state->range = (CgRange){ 0, 51 };
  clipped = cg_test_analyse (save (&writer), state);
  g_assert_cmpint (clipped->figures->total, ==, 50);
}

/* Returns the address after the first call in a function. */
static guint64
find_return_address (CgBinary *binary, const char *function)
{
  guint64 address = cg_binary_find_symbol (binary, function);
  gsize size;

  while (cg_binary_get_code (binary, address, &size)[3] >> 2 != 0x25)
    address += 4;
  return address + 4;
}

#define AARCH64_PROGRAM                                                                            \
  ".macro function name; .globl \\name; .type \\name, @function; \\name: .cfi_startproc; .endm\n"  \
  ".macro done name; .cfi_endproc; .size \\name, . - \\name; .endm\n"                              \
  "function leaf; nop; ret; done leaf\n"                                                           \
  "function signer; hint 25; .cfi_negate_ra_state; str x30, [sp, -32]!; .cfi_def_cfa_offset 32\n"  \
  "  .cfi_offset 30, -32; bl leaf; done signer\n"                                                  \
  "function framed; stp x29, x30, [sp, -16]!; mov x29, sp; .cfi_def_cfa 29, 16\n"                  \
  "  .cfi_offset 29, -16; .cfi_offset 30, -8; sub sp, sp, x0; bl signer; done framed\n"            \
  "function _start; .cfi_undefined 30; bl framed; done _start\n"

/* The return addresses are in a register, signed on the stack, and in a frame record. */
static void
test_aarch64 (void)
{
  const guint64 base = 0x5500000000, sp = 0x7ff000, signature = (guint64) 0x2a << 48;
  g_auto (CgPerfWriter) writer = { 0 };
  g_autoptr (CgBinary) binary = NULL;
  g_autoptr (CgAnalysis) analysis = NULL;
  guint64 shift, offset = 0, ip;

  if (!cg_test_has_program ("clang") || !cg_test_has_program ("ld.lld"))
    return;
  cg_test_write ("a.s", AARCH64_PROGRAM);
  g_free (
      cg_test_shell ("clang --target=aarch64-linux-gnu -fuse-ld=lld -nostdlib -static a.s -o a"));
  binary = cg_binary_open (cg_test_scratch ("a"), NULL);
  while (!cg_binary_locate_offset (binary, offset, &shift))
    offset++;
  shift = base + offset - shift;
  ip = shift + cg_binary_find_symbol (binary, "leaf");
  cg_perf_writer_init (&writer, "aarch64");
  writer.registers = (guint64) 0xf << 29;
  cg_perf_writer_add_event (&writer, "cycles");
  cg_perf_write_mapping (&writer, 7, 1, base, 0x10000, cg_test_scratch ("a"));
  cg_perf_write_sample (&writer, 1, 7, 2, 5, CG_WORDS (ip),
                        &CG_WORDS (PERF_SAMPLE_REGS_ABI_64, sp + 48,
                                   shift + find_return_address (binary, "signer"), sp, ip, 64,
                                   signature + shift + find_return_address (binary, "framed"), 0, 0,
                                   0, 0, 0, 0, shift + find_return_address (binary, "_start"), 64));
  analysis = cg_test_analyse (save (&writer), NULL);
  assert_costs (analysis, "leaf", 5, 5);
  assert_costs (analysis, "signer", 0, 5);
  assert_costs (analysis, "framed", 0, 5);
  assert_costs (analysis, "_start", 0, 5);
  g_assert_cmpuint (analysis->graph->n_calls, ==, 3);
}

/* A stand-in for perf shows what it is asked, and answers with one sample. */
static void
test_left_to_perf (void)
{
  g_auto (CgPerfWriter) writer = { 0 };
  g_autofree char *missing = NULL;
  g_autofree char *report = NULL;

  write_family (&writer);
  cg_perf_write_record (&writer, CG_PERF_RECORD_AUXTRACE_INFO, 0, 7, 0, CG_WORDS (1), NULL);
  missing = run_program (1, "env", "PATH=/nowhere", cg_test_get_cli (), "report", save (&writer));
  assert_contains (missing, "perf, which is not installed");
  cg_test_write ("bin/perf", "#!/bin/sh\necho \"$@\" >asked\n"
                             "printf 'a 7 1.5: 9 branches:\\n\\t10 decoded (/a)\\n\\n'\n");
  report = cg_test_shell ("chmod +x bin/perf; PATH=$PWD/bin '%s' report perf.data; cat asked",
                          cg_test_get_cli ());
  assert_contains (report, "--force");
  assert_contains (report, "decoded");
}

static void
cancel_halfway (double fraction, gpointer cancellable)
{
  if (fraction > 0.5 && fraction < 1)
    g_cancellable_cancel (cancellable);
}

/* Only reports of progress from the middle of the work cancel it. */
static void
test_progress_and_cancel (void)
{
  g_auto (CgPerfWriter) writer = { 0 };
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;
  g_autoptr (GFile) file = NULL;

  write_family (&writer);
  for (guint i = 0; i < 50000; i++)
    sample_at (&writer, 7, i, 1);
  file = g_file_new_for_path (save (&writer));
  g_assert_null (cg_load (&file, 1,
                          &(CgLoadOptions){ .cancellable = cancellable,
                                            .on_progress = cancel_halfway,
                                            .data = cancellable },
                          &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

int
main (int argc, char **argv)
{
  cg_test_init (&argc, &argv);
  g_test_add_func ("/perf-format/out-of-order", test_out_of_order);
  g_test_add_func ("/perf-format/cut-short", test_cut_short);
  g_test_add_func ("/perf-format/mappings", test_mappings);
  g_test_add_func ("/perf-format/hybrid-and-jit", test_hybrid_and_jit);
  g_test_add_func ("/perf-format/waits", test_waits);
  g_test_add_func ("/perf-format/aarch64", test_aarch64);
  g_test_add_func ("/perf-format/left-to-perf", test_left_to_perf);
  g_test_add_func ("/perf-format/progress-and-cancel", test_progress_and_cancel);
  return g_test_run ();
}
