/* Fresh recordings by perf, for the tests of the perf.data reader. */
#pragma once

#include "cg-test.h"

/* Runs a command of the shell in the test's scratch folder, and returns its output. In it, "perf"
 * has a build-id cache of the test's own, which Callgaze then uses too. */
char *cg_test_shell (const char *format, ...) G_GNUC_PRINTF (1, 2);
/* Skips the test, and returns FALSE, unless perf may record with these options. */
gboolean cg_test_can_record (const char *options);
/* The same unless the program is installed. */
gboolean cg_test_has_program (const char *name);
/* From now on, the kernel refuses perf to this process and to its children. */
void cg_test_refuse_perf (void);

/* @event may be NULL. */
CgAnalysis *cg_test_analyse_event (const char *path, const char *event, gboolean folds_inlined);
/* The only function that is present and whose name fits the pattern. */
CgId cg_test_find_like (const CgAnalysis *analysis, const char *pattern);
/* All warnings, a line for each. */
char *cg_test_dup_warnings (CgProfile *profile);
