#pragma once

#include "analysis/cg-analysis.h"
#include "base/cg-error.h"
#include "formats/cg-loader.h"

#include <json-glib/json-glib.h>

/* What the tests share. Every helper fails the test where it cannot do its job. */

#define assert_contains(text, part)                                                                \
  G_STMT_START                                                                                     \
  {                                                                                                \
    if (strstr (text, part) == NULL)                                                               \
      g_error ("%s: no \"%s\" in: %.4000s", G_STRLOC, part, text);                                 \
  }                                                                                                \
  G_STMT_END

/* Each test gets a scratch folder of its own. */
void cg_test_init (int *argc, char ***argv);

/* These paths are lent for good: in the scratch folder, and in the source tree. */
const char *cg_test_scratch (const char *name);
const char *cg_test_source (const char *name);
const char *cg_test_sample (const char *name);
/* The profile that "./dev run" opens. */
const char *cg_test_calc (void);

/* Writes a scratch file and lends its path. */
const char *cg_test_write (const char *name, const char *text);
const char *cg_test_write_bytes (const char *name, GBytes *bytes);
const char *cg_test_save (const char *name, const CgDocument *document);
char *cg_test_read (const char *path);
GBytes *cg_test_read_bytes (const char *path);

CgDocument *cg_test_try_load (const char *path, GError **error);
CgDocument *cg_test_load (const char *path);
/* @state may be NULL. */
CgAnalysis *cg_test_analyse (const char *path, const CgViewState *state);
CgAnalysis *cg_test_analyse_text (const char *text);

/* The first function of that name, or CG_NONE. */
CgId cg_test_find (const CgAnalysis *analysis, const char *name);
CgTarget *cg_test_target (const CgAnalysis *analysis, const char *name);

#define assert_figures(analysis, name, own, all, n_calls)                                          \
  G_STMT_START                                                                                     \
  {                                                                                                \
    const CgId node_ = cg_test_find (analysis, name);                                              \
    g_assert_cmpuint (node_, !=, CG_NONE);                                                         \
    g_assert_cmpint ((analysis)->figures->self[node_], ==, own);                                   \
    g_assert_cmpint ((analysis)->figures->inclusive[node_], ==, all);                              \
    g_assert_cmpint ((analysis)->figures->called[node_], ==, n_calls);                             \
  }                                                                                                \
  G_STMT_END

/* Runs a program, and returns its output if @status is 0, and otherwise its standard error. */
char *cg_test_run (int status, const char *const *argv);
const char *cg_test_get_cli (void);
#define run_program(status, ...) cg_test_run (status, (const char *const[]){ __VA_ARGS__, NULL })
#define run_cli(status, ...) run_program (status, cg_test_get_cli (), __VA_ARGS__)
JsonObject *cg_test_parse (const char *json);

/* These lend a scratch path. The second is a PerfSuite report with 7 samples at line 2 of spin.c,
 * in hot(). Its program is elsewhere/spin. */
const char *cg_test_make_ranks (const char *n_ranks, const char *n_functions);
const char *cg_test_make_raw_report (void);

/* Loads @path with random bytes changed or its end cut off. Each must give figures or an error. */
void cg_test_mutate (const char *path, guint n_rounds);
