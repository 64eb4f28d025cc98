/* Comparisons of lines, instructions and trees between two versions of a program. */
#include "support/cg-test.h"

#include "analysis/cg-view-analysis.h"
#include "base/cg-alignment.h"
#include "render/code/cg-compared-code.h"
#include "render/code/cg-compared-lines.h"
#include "render/code/cg-source-listing.h"

#include <glib/gstdio.h>

typedef struct
{
  CgDocument *document;
  CgAnalysis *analysis;
  CgOrigin origin;
} Compared;

static void
clear_compared (Compared *self)
{
  cg_analysis_unref (self->analysis);
  cg_document_unref (self->document);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Compared, clear_compared)

static Compared
compare (const char *base_path, const char *path)
{
  g_autoptr (CgDocument) base = cg_test_load (base_path);
  CgDocument *own = cg_test_load (path);

  cg_document_set_base (own, base, "base");
  own->state->compare.mode = CG_COMPARE_FILE;
  return (Compared){
    own, cg_analysis_new_for_view (own->profile, own->annotations, own->state, NULL, NULL, NULL),
    cg_document_get_origin (own)
  };
}

static const char *
record (const char *folder, const char *text)
{
  g_autofree char *source = g_strconcat (folder, "/work.c", NULL);
  g_autofree char *program = g_strconcat (cg_test_scratch (folder), "/work", NULL);
  g_autofree char *output = g_strconcat ("--callgrind-out-file=", program, ".out", NULL);

  g_free (run_program (0, "cc", "-gdwarf-4", cg_test_write (source, text), "-o", program));
  g_free (
      run_program (0, "valgrind", "-q", "--tool=callgrind", "--dump-instr=yes", output, program));
  return g_intern_string (strchr (output, '=') + 1);
}

/* Whatever is paired with what, the rows account for the function's cost on each side. */
static void
assert_sums (const Compared *compared, gboolean expects_pairs)
{
  const CgId work = cg_test_find (compared->analysis, "work");
  const CgPair whole = cg_figures_get_pair (compared->analysis->figures, work, FALSE);
  g_autoptr (CgSourceListing) source =
      cg_source_listing_new (compared->analysis, work, &compared->origin);
  g_autoptr (CgCodeListing) code =
      cg_code_listing_new_compared (compared->analysis, work, &compared->origin, FALSE);
  g_autoptr (CgSiteCosts) hot = cg_hot_lines_new_compared (compared->analysis, &compared->origin);
  const CgSiteCosts *lists[] = { source->sites, hot };
  CgPair sums[3] = { 0 };
  gboolean has_pair[3] = { 0 };

  for (gsize list = 0; list < 3; list++)
    for (gsize i = 0; i < (list < 2 ? lists[list]->rows.length : code->rows.length); i++)
      if (list < 2 ? lists[list]->rows.items[i].kind == CG_SITE_COST
                         && lists[list]->rows.items[i].function == work
                   : code->rows.items[i].kind == CG_CODE_INSTRUCTION)
        {
          const CgPair pair =
              list < 2 ? cg_site_cost_get_pair (&lists[list]->rows.items[i], lists[list]->figures)
                       : cg_code_listing_get_pair (code, &code->rows.items[i]);

          sums[list].before += MAX (pair.before, 0);
          sums[list].after += MAX (pair.after, 0);
          has_pair[list] |= pair.before > 0 && pair.after > 0;
        }
  for (gsize list = 0; list < 3; list++)
    {
      g_assert_cmpint (sums[list].before, ==, whole.before);
      g_assert_cmpint (sums[list].after, ==, whole.after);
      g_assert_cmpint (has_pair[list], ==, expects_pairs);
    }
}

static void
test_edited (void)
{
  const char *old = record (
      "old",
      "volatile int a, b;\nvoid work (void) {\n  for (int i = 0; i < 9000; i++) a += i * b;\n"
      "  for (int i = 0; i < 500; i++) b++;\n}\nint main (void) { work (); }\n");
  const char *new =
      record ("new", "/* Two\n   more */\nvolatile int a, b;\nvoid work (void) {\n  a = 7;\n"
                     "  for (int i = 0; i < 500; i++) b++;\n}\nint main (void) { work (); }\n");
  g_auto (Compared) compared = compare (old, new);
  g_autoptr (CgSourceListing) listing = cg_source_listing_new (
      compared.analysis, cg_test_find (compared.analysis, "work"), &compared.origin);
  g_autoptr (CgSiteCosts) hot = cg_hot_lines_new_compared (compared.analysis, &compared.origin);
  g_autofree char *text = run_cli (0, "annotate", "--function=work", "--base", old, new);
  const CgSiteCost *kept = cg_source_listing_find (listing, 0, 6)->sites;

  g_assert_cmpint (kept->cost, >, 500);
  g_assert_cmpint (kept->cost, ==, kept->other_cost);
  g_assert_cmpuint (hot->rows.items[0].base_line, ==, 3);
  assert_contains (text, "− for (int i = 0; i < 9000;");
  assert_contains (text, "5+   a = 7;");
  assert_sums (&compared, TRUE);
  g_assert_cmpint (
      g_unlink (cg_test_scratch ("old/work.c")) | g_unlink (cg_test_scratch ("old/work")), ==, 0);
  assert_sums (&compared, FALSE);
}

static void
test_roots (void)
{
  g_auto (Compared) compared =
      compare (cg_test_write ("a", "0x10;p+0x20;main;f 9\n0x10;p+0x20;main;0x77 3\n"),
               cg_test_write ("b", "0x18;p+0x28;main;f 12\n0x18;p+0x28;main;0x99 3\n"));
  const CgFigures *figures = compared.analysis->figures;

  g_assert_cmpint (
      cg_figures_get_pair (figures, cg_test_find (compared.analysis, "0x18"), TRUE).before, ==, 12);
  g_assert_cmpuint (cg_test_find (compared.analysis, "p+0x20"), ==, CG_NONE);
  /* Nothing says that two leaves are one. */
  g_assert_cmpstr (cg_figures_get_status (figures, cg_test_find (compared.analysis, "0x77")), ==,
                   "gone");
}

/* Against the textbook's table of longest common subsequences. */
static void
test_alignment (void)
{
  static const char *const letters[] = { "a", "b", "c" };
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (guint round = 0; round < 3000; round++)
    {
      g_autoptr (GPtrArray) a = g_ptr_array_new ();
      g_autoptr (GPtrArray) b = g_ptr_array_new ();
      g_autofree CgId *positions = NULL;
      guint longest[25][25] = { 0 }, n_paired = 0, next = 0;

      for (guint i = 0; i < round % 25; i++)
        g_ptr_array_add (g_rand_boolean (random) ? a : b,
                         (gpointer) letters[g_rand_int_range (random, 0, 3)]);
      positions = cg_align_texts (a, b);
      for (guint i = 0; i < a->len; i++)
        {
          for (guint j = 0; j < b->len; j++)
            longest[i + 1][j + 1] = a->pdata[i] == b->pdata[j]
                                        ? longest[i][j] + 1
                                        : MAX (longest[i][j + 1], longest[i + 1][j]);
          if (positions[i] == CG_NONE)
            continue;
          g_assert_true (positions[i] >= next && positions[i] < b->len
                         && a->pdata[i] == b->pdata[positions[i]]);
          next = positions[i] + 1;
          n_paired++;
        }
      g_assert_cmpuint (n_paired, ==, longest[a->len][b->len]);
    }
}

int
main (int argc, char **argv)
{
  cg_test_init (&argc, &argv);
  g_test_add_func ("/both-sides/edited", test_edited);
  g_test_add_func ("/both-sides/roots", test_roots);
  g_test_add_func ("/both-sides/alignment", test_alignment);
  return g_test_run ();
}
