/* Lines, instructions, and the files behind them. */

#include "model/cg-demangle.h"
#include "render/code/cg-code-listing.h"
#include "render/code/cg-source-listing.h"
#include "support/cg-test.h"

#include <elf.h>
#include <glib/gstdio.h>
#include <sys/stat.h>
#include <utime.h>

#define RUN(path) "events: Ir\nfl=" path "\nfn=main\n2 10\n3 5\n"

static CgSourceListing *
list_source (const char *profile, const char *function)
{
  g_autoptr (CgDocument) document = cg_test_load (profile);
  g_autoptr (CgAnalysis) analysis = cg_test_analyse (profile, NULL);
  const CgOrigin origin = cg_document_get_origin (document);

  return cg_source_listing_new (analysis, cg_test_find (analysis, function), &origin);
}

static CgCodeListing *
list_code (const CgAnalysis *analysis, const char *function, gboolean intel_syntax)
{
  return cg_code_listing_new (analysis, cg_test_find (analysis, function),
                              &(CgOrigin){ .folder = cg_test_scratch ("") }, intel_syntax);
}

static void
assert_sites_add_up (const CgAnalysis *analysis, CgId function, CgGrain grain)
{
  g_autoptr (CgSiteCosts) sites = cg_site_costs_new (analysis, function, grain);
  CgCost sum = 0;

  for (gsize i = 0; i < sites->rows.length; i++)
    sum += sites->rows.items[i].kind == CG_SITE_COST ? sites->rows.items[i].cost : 0;
  g_assert_cmpint (sum, ==, analysis->figures->self[function]);
}

static void
assert_like_objdump (const CgAnalysis *analysis, const char *program, const char *function)
{
  g_autoptr (CgCodeListing) listing = list_code (analysis, function, FALSE);
  g_autofree char *option = g_strconcat ("--disassemble=", function, NULL);
  g_autofree char *dump = run_program (0, "objdump", "--no-show-raw-insn", option, program);
  g_auto (GStrv) lines = g_strsplit (dump, "\n", 0);
  g_autoptr (GString) theirs = g_string_new (NULL);
  g_autoptr (GString) ours = g_string_new (NULL);
  CgCost sum = 0;

  for (char **line = lines; *line != NULL; line++)
    if (**line == ' ' && strstr (*line, ":\t") != NULL)
      g_string_append_printf (theirs, "%lx ", (gulong) g_ascii_strtoull (*line, NULL, 16));
  for (gsize i = 0; i < listing->rows.length; i++)
    if (listing->rows.items[i].kind == CG_CODE_INSTRUCTION)
      {
        g_string_append_printf (ours, "%lx ", (gulong) listing->rows.items[i].position.address);
        sum += listing->rows.items[i].cost != CG_COST_UNKNOWN ? listing->rows.items[i].cost : 0;
      }
  g_assert_null (listing->remark);
  g_assert_cmpstr (ours->str, ==, theirs->str);
  g_assert_cmpint (sum, ==, analysis->figures->self[listing->function]);
}

static void
test_recorded (void)
{
  const char *program = cg_test_scratch ("calc");
  const char *source = cg_test_source ("data/sample/calc.c");
  g_autofree char *output = g_strconcat ("--callgrind-out-file=", cg_test_scratch ("run"), NULL);
  g_autoptr (CgAnalysis) analysis = NULL;
  g_autoptr (CgCodeListing) other_build = NULL;
  g_autofree char *code = NULL;

  g_free (run_program (0, "cc", "-gdwarf-4", "-O1", "-fno-inline", source, "-o", program));
  g_free (run_program (0, "valgrind", "-q", "--tool=callgrind", "--dump-instr=yes",
                       "--collect-jumps=yes", output, program));
  analysis = cg_test_analyse (cg_test_scratch ("run"), NULL);
  for (CgId function = 0; function < analysis->graph->n_functions; function++)
    if (analysis->graph->present[function])
      {
        assert_sites_add_up (analysis, function, CG_BY_LINE);
        assert_sites_add_up (analysis, function, CG_BY_ADDRESS);
      }
  assert_like_objdump (analysis, program, "main");
  assert_like_objdump (analysis, program, "lookup");
  assert_like_objdump (analysis, program, "parse_sum");
  code = run_cli (0, "annotate", "--code", "--function", "parse_sum", cg_test_scratch ("run"));
  assert_contains (code, "<parse_product>");
  assert_contains (code, "calc.c:");
  assert_contains (code, "taken ");

  g_free (run_program (0, "cc", "-gdwarf-4", "-O0", source, "-o", program));
  other_build = list_code (analysis, "lookup", FALSE);
  assert_contains (other_build->remark, "another build");
  g_assert_cmpuint (other_build->rows.length, >, 0);
}

static void
test_relative_positions (void)
{
  static const struct
  {
    guint64 address;
    CgCost cost;
  } expected[] = { { 0x1000, 1 }, { 0x1004, 8 }, { 0x1008, 2 }, { 0x1010, 8 }, { 0x1012, 1 } };
  g_autoptr (CgAnalysis) analysis =
      cg_test_analyse (cg_test_sample ("relative-positions.callgrind"), NULL);
  g_autoptr (CgCodeListing) listing = list_code (analysis, "main", FALSE);
  const CgCodeRow *branch = &listing->rows.items[cg_code_listing_find (listing, 0x1004)];

  for (gsize i = 0; i < G_N_ELEMENTS (expected); i++)
    g_assert_cmpint (listing->rows.items[cg_code_listing_find (listing, expected[i].address)].cost,
                     ==, expected[i].cost);
  g_assert_cmpstr (branch->remark, ==, "to 0x1010 · taken 6 of 8 times");
  g_assert_cmpuint (
      branch->arrows.leaving
          & listing->rows.items[cg_code_listing_find (listing, 0x1010)].arrows.arriving,
      !=, 0);
  assert_contains (listing->remark, "was not found");
}

static void
test_merged_jumps (void)
{
  g_autoptr (CgSourceListing) listing = list_source (
      cg_test_write ("run", "positions: instr line\nevents: Ir\nfn=main\n16 5 1\njcnd=97007/192000 "
                            "64 9\n16 5\njump=94993 64 9\n20 5\n"),
      "main");
  g_autofree char *text = cg_source_listing_describe (listing, &listing->lines.items[0].sites[1]);

  g_assert_cmpuint (listing->lines.items[0].n_sites, ==, 2);
  g_assert_cmpstr (text, ==, "↓ to line 9 · 192000 times");
}

static void
test_aarch64 (void)
{
  /* add x0, x0, #1; b.ne to the start; ret */
  const struct
  {
    Elf64_Ehdr header;
    Elf64_Phdr segment;
    guint32 code[3];
  } file = { { .e_ident = ELFMAG "\2\1\1",
               .e_type = ET_EXEC,
               .e_machine = EM_AARCH64,
               .e_version = EV_CURRENT,
               .e_phoff = sizeof file.header,
               .e_ehsize = sizeof file.header,
               .e_phentsize = sizeof file.segment,
               .e_phnum = 1 },
             { PT_LOAD, PF_R | PF_X, 0, 0x400000, 0, sizeof file, sizeof file, 0x1000 },
             { 0x91000400, 0x54ffffe1, 0xd65f03c0 } };
  g_autoptr (GBytes) bytes = g_bytes_new (&file, sizeof file);
  g_autoptr (CgAnalysis) analysis = cg_test_analyse_text (
      "positions: instr\nevents: Ir\nob=/board/arm\nfn=main\n0x400078 9\n+4 9\n+4 1\n");
  g_autoptr (CgCodeListing) listing = NULL;

  cg_test_write_bytes ("arm", bytes);
  listing = list_code (analysis, "main", FALSE);
  g_assert_cmpuint (listing->rows.length, ==, 3);
  g_assert_cmpstr (listing->rows.items[0].text, ==, "add     x0, x0, #1");
  g_assert_cmpuint (listing->rows.items[1].jump_target, ==, 0x400078);
  g_assert_cmpstr (listing->rows.items[2].text, ==, "ret");
}

static void
test_without_instructions (void)
{
  g_autoptr (CgAnalysis) analysis = cg_test_analyse_text (RUN ("a.c"));
  g_autoptr (CgCodeListing) listing = list_code (analysis, "main", FALSE);

  assert_contains (listing->remark, "--dump-instr=yes");
}

static void
test_lines_from_stacks (void)
{
  const char *folder = cg_test_make_ranks ("2", "2");
  g_autofree char *lines = run_cli (0, "report", "--lines", "--csv", "--limit=1", folder);
  g_autoptr (CgSourceListing) listing = list_source (folder, "main");

  assert_contains (lines, "\"src/solver.c\",102,\"work2\",");
  g_assert_cmpuint (listing->lines.items[0].number, ==, 11);
  g_assert_cmpuint (listing->lines.items[0].n_sites, ==, 2);
}

static void
test_inlined_files (void)
{
  g_autofree char *text =
      run_cli (0, "annotate", "--function=main", "--define=twice=2 * Ir", "--event=twice",
               cg_test_write ("run", RUN ("a.c") "fi=b.h\n1 85\n"));

  assert_contains (text, "Inlined from b.h\n   85.0%       170      1");
}

static void
test_learnt_prefix (void)
{
  const char *profile = cg_test_write ("run", RUN ("C:\\Work\\App\\lib\\b.c"));
  g_autoptr (CgSourceListing) missing = list_source (profile, "main");
  g_autoptr (CgSourceListing) found = NULL;

  assert_contains (missing->sections.items[0].remark, "was not found");
  g_mkdir_with_parents (cg_test_scratch ("moved/lib"), 0700);
  cg_test_write ("moved/lib/b.c", "one\ntwo\nthree\n");
  g_assert_true (
      cg_paths_learn ("c:\\work\\app\\main\\a.c", cg_test_scratch ("moved/main/a.c"), NULL));
  found = list_source (profile, "main");
  g_assert_cmpuint (cg_source_count_lines (found->sections.items[0].source), ==, 3);
}

static void
test_outdated_source (void)
{
  const char *profile = cg_test_write ("run", RUN ("/container/a.c"));
  g_autoptr (CgSourceListing) shorter = NULL;
  g_autoptr (CgSourceListing) newer = NULL;

  cg_test_write ("a.c", "one\ntwo\n");
  shorter = list_source (profile, "main");
  assert_contains (shorter->sections.items[0].remark, "ends before line 3");
  cg_test_write ("a.c", "one\ntwo\nthree");
  g_assert_cmpint (g_utime (profile, &(struct utimbuf){ 1000, 1000 }), ==, 0);
  newer = list_source (profile, "main");
  assert_contains (newer->sections.items[0].remark, "newer than the profile");
}

static void
test_odd_files (void)
{
  const CgOrigin origin = { 0 };
  g_autofree char *long_line = g_strnfill (1 << 20, 'x');
  g_autofree char *text = g_strconcat ("caf\xe9\r\n", long_line,
                                       "\r\n\x1b[0m\xe2\x80\xa9"
                                       "end",
                                       NULL);
  g_autofree char *too_large = g_strnfill (CG_SOURCE_MAX_BYTES + 1, '\n');
  g_autoptr (CgSource) source = cg_source_find (&origin, cg_test_write ("odd.c", text), NULL);
  g_autoptr (GError) error = NULL;

  g_assert_cmpuint (cg_source_count_lines (source), ==, 3);
  g_assert_true (g_str_has_prefix (source->text->str, "caf�\nxxx"));
  g_assert_true (g_str_has_suffix (source->text->str, "x…\n [0m end\n"));
  g_assert_cmpint (mkfifo (cg_test_scratch ("pipe.c"), 0600), ==, 0);
  g_assert_null (cg_source_find (&origin, cg_test_scratch ("pipe.c"), NULL));
  g_assert_null (cg_source_find (&origin, cg_test_write ("large.c", too_large), &error));
  assert_contains (error->message, "16 MiB");
}

static void
test_included_sources (void)
{
  const char *profile = cg_test_write ("run", RUN ("a.c"));
  const char *source = cg_test_write ("a.c", "one\ntwo\nthree\n");
  g_autofree char *listed = run_cli (0, "convert", "--list-sources", profile);
  g_autofree char *with = NULL;
  g_autofree char *without = NULL;

  assert_contains (listed, source);
  g_free (
      run_cli (0, "convert", "--with-sources", profile, "-o", cg_test_scratch ("first.callgaze")));
  g_free (run_cli (0, "convert", profile, "-o", cg_test_scratch ("without.callgaze")));
  g_unlink (source);
  g_free (run_cli (0, "convert", cg_test_scratch ("first.callgaze"), "-o",
                   cg_test_scratch ("with.callgaze")));
  with = run_cli (0, "annotate", "--function=main", cg_test_scratch ("with.callgaze"));
  without = run_cli (0, "annotate", "--function=main", cg_test_scratch ("without.callgaze"));
  assert_contains (with, "2  two");
  g_assert_null (strstr (without, "two"));
}

static void
test_demangling (void)
{
  g_autofree char *report =
      run_cli (0, "report", "--search", "Box<int>",
               cg_test_write ("run", "events: Ir\nfn=_ZN3BoxIiE3addERKi\n1 1\nfn=_Zebra\n1 1\n"));
  g_autofree char *stub = cg_demangle ("_Z1fv@plt");
  g_autoptr (GString) doubling = g_string_new ("_Z1f1AIiiE");
  g_autofree char *kept = NULL;

  assert_contains (report, " Box<int>::add(int const&)\n");
  g_assert_cmpstr (stub, ==, "f()@plt");
  for (const char *digit = G_CSET_DIGITS G_CSET_A_2_Z; *digit != '\0'; digit++)
    g_string_append_printf (doubling, "S_IS%c_S%c_E", *digit, *digit);
  kept = cg_demangle (doubling->str);
  g_assert_cmpstr (kept, ==, doubling->str);
}

int
main (int argc, char **argv)
{
  cg_test_init (&argc, &argv);
  g_test_add_func ("/code/recorded", test_recorded);
  g_test_add_func ("/code/relative-positions", test_relative_positions);
  g_test_add_func ("/code/merged-jumps", test_merged_jumps);
  g_test_add_func ("/code/aarch64", test_aarch64);
  g_test_add_func ("/code/without-instructions", test_without_instructions);
  g_test_add_func ("/code/lines-from-stacks", test_lines_from_stacks);
  g_test_add_func ("/code/inlined-files", test_inlined_files);
  g_test_add_func ("/code/learnt-prefix", test_learnt_prefix);
  g_test_add_func ("/code/outdated-source", test_outdated_source);
  g_test_add_func ("/code/odd-files", test_odd_files);
  g_test_add_func ("/code/included-sources", test_included_sources);
  g_test_add_func ("/code/demangling", test_demangling);
  return g_test_run ();
}
