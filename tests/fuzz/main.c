/* A libFuzzer target; ./run builds and runs them all. */
#include "cg-fuzz.h"

int
LLVMFuzzerTestOneInput (const guint8 *bytes, gsize length)
{
  g_log_set_always_fatal (G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
  cg_fuzz_run (TARGET, bytes, length);
  return 0;
}
