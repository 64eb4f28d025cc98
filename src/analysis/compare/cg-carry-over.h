/* Brings notes and views from one run of a program to another. A view takes its base along. Any
 * thread. */
#pragma once

#include "state/cg-annotations.h"

typedef struct
{
  guint n_notes; /* added: those that were there already are not added again */
  guint n_views;
  guint n_formulas;
  guint n_marks;
  guint n_unmatched; /* among the added notes */
} CgCarryCounts;

/* Returns @present with the notes and views of @earlier added, aimed at the functions of @profile.
 * A target without a clear match keeps its old identity. docs/manual.md gives the rule. */
CgAnnotations *cg_carry_over (const CgAnnotations *present, const CgAnnotations *earlier,
                              CgProfile *profile, CgCarryCounts *counts);

/* Whether @profile has the function, both functions or the range that @target names. */
gboolean cg_target_is_in_profile (const CgTarget *target, CgProfile *profile);
