/* Output that grows with the square of a stack's depth is given up at a limit. It takes seconds to
 * get there. */

#include "support/cg-execution.h"
#include "support/cg-test.h"

static const char *
write_chain (void)
{
  g_autofree CgExecution *run = cg_execution_new_chain (100000);
  g_autofree char *text = cg_execution_write_xdebug (run);

  return cg_test_write ("deep", text);
}

static void
test_folded (void)
{
  g_autofree char *message =
      run_cli (1, "convert", write_chain (), "-o", cg_test_scratch ("deep.folded"));

  assert_contains (message, "limit");
}

static void
test_bottom_up (void)
{
  g_autofree char *message = run_cli (2, "report", "--tree=bottom-up", write_chain ());

  assert_contains (message, "--threshold");
}

int
main (int argc, char **argv)
{
  cg_test_init (&argc, &argv);
  g_test_add_func ("/refusals/folded", test_folded);
  g_test_add_func ("/refusals/bottom-up", test_bottom_up);
  return g_test_run ();
}
