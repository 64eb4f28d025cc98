/* Library cost that is charged to the user's functions, against a count of every invocation. */
#include "analysis/findings/cg-charges.h"
#include "support/cg-execution.h"
#include "support/cg-test.h"

static gboolean
is_library (int function)
{
  return function == 2 || function == 3 || function == 5;
}

static CgCost
count_charge (const CgExecution *run, int function)
{
  CgCost sum = 0;

  for (int i = 0; i < run->length; i++)
    {
      int holder = i;

      while (is_library (run->calls[holder].function))
        holder = run->calls[holder].parent;
      sum += run->calls[holder].function == function ? run->calls[i].own : 0;
    }
  return sum;
}

/* Returns the sum of the charges, each of which must be right if @is_exact. */
static CgCost
check (const CgExecution *run, const char *text, gboolean is_exact)
{
  g_autoptr (CgAnalysis) analysis = cg_test_analyse_text (text);
  g_auto (GStrv) libraries = g_strsplit ("f2 f3 f5", " ", -1);
  g_autoptr (CgOwnership) ownership = cg_ownership_dup (analysis->profile, NULL, libraries);
  g_autoptr (CgCharges) charges = cg_charges_new (analysis->figures, ownership);
  CgCost sum = 0;

  for (int function = 0; function < run->n_functions; function++)
    {
      const CgId node = cg_test_find (analysis, cg_execution_get_name (function));

      if (node == CG_NONE || is_library (function))
        continue;
      if (is_exact)
        g_assert_cmpint (cg_charges_get (charges, node), ==, count_charge (run, function));
      g_assert_cmpint (cg_charges_get (charges, node), >=, analysis->figures->self[node]);
      sum += cg_charges_get (charges, node);
    }
  return sum;
}

static void
test_random_runs (void)
{
  for (guint32 seed = 0; seed < 100; seed++)
    {
      g_autofree CgExecution *run = cg_execution_new_random (seed);
      g_autofree char *stacks = cg_execution_write_xdebug (run);
      g_autofree char *graph = cg_execution_write_callgrind (run, seed % 2 == 1);

      g_assert_cmpint (check (run, stacks, TRUE), ==, run->calls[0].inclusive);
      /* Each call may be rounded up. */
      g_assert_cmpint (check (run, graph, FALSE), <=, run->calls[0].inclusive + run->n_functions);
    }
}

static void
test_callback (void)
{
  g_autoptr (CgAnalysis) analysis = cg_test_analyse_text (
      "events: Ir\nfn=main\n1 10\ncfn=qsort\ncalls=1 1\n2 100\n"
      "fn=qsort\n1 20\ncfn=memcpy\ncalls=1 1\n1 10\ncfn=compare\ncalls=1 1\n1 70\n"
      "fn=compare\n1 65\ncfn=memcpy\ncalls=1 1\n1 5\nfn=memcpy\n1 15\n");
  g_autoptr (CgOwnership) ownership = cg_ownership_dup (analysis->profile, NULL, NULL);
  g_autoptr (CgCharges) charges = cg_charges_new (analysis->figures, ownership);
  const CgChargeDetail detail = cg_charges_explain (charges, cg_test_find (analysis, "main"));

  g_assert_cmpint (cg_charges_get (charges, cg_test_find (analysis, "main")), ==, 40);
  g_assert_cmpint (cg_charges_get (charges, cg_test_find (analysis, "compare")), ==, 70);
  g_assert_cmpuint (detail.callee, ==, cg_test_find (analysis, "qsort"));
  g_assert_cmpint (detail.callee_cost, ==, 30);
}

static void
test_deep_library (void)
{
  g_autoptr (GString) text = g_string_new ("events: Ir\nfn=main\n");
  g_autoptr (CgAnalysis) analysis = NULL;
  g_autoptr (CgOwnership) ownership = NULL;
  g_autoptr (CgCharges) charges = NULL;

  for (int i = 50000; i > 0; i--)
    g_string_append_printf (text, "cfn=std::f%d\ncalls=1 1\n1 %d\nfn=std::f%d\n1 1\n", i, i, i);
  analysis = cg_test_analyse_text (text->str);
  ownership = cg_ownership_dup (analysis->profile, NULL, NULL);
  charges = cg_charges_new (analysis->figures, ownership);
  g_assert_cmpint (cg_charges_get (charges, cg_test_find (analysis, "main")), ==, 50000);
}

int
main (int argc, char **argv)
{
  cg_test_init (&argc, &argv);
  g_test_add_func ("/charges/random-runs", test_random_runs);
  g_test_add_func ("/charges/callback", test_callback);
  g_test_add_func ("/charges/deep-library", test_deep_library);
  return g_test_run ();
}
