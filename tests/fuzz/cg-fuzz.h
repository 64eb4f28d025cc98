/* What the fuzzers run, and what the tests replay. */
#pragma once

#include <glib.h>

/* The name of each target, up to a NULL. */
const char *cg_fuzz_get_target (guint position);
/* Reads the input, if it is for that target, and works out all that a window would. */
void cg_fuzz_run (const char *target, const guint8 *bytes, gsize length);
