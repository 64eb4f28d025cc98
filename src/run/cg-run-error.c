#include "run/cg-run-error.h"

GQuark
cg_run_error_quark (void)
{
  return g_quark_from_static_string ("cg-run-error-quark");
}
