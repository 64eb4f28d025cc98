/* An arithmetic expression over names, as docs/figures.md describes it. Immutable and shared
 * between threads. */
#pragma once

#include <glib.h>

typedef struct _CgFormula CgFormula;

#define CG_FORMULA_MAX_BYTES 20000

/* A piece of a formula's text, in bytes. */
typedef struct
{
  gsize start;
  gsize end;
} CgFormulaSpan;

/* Fails with CG_ERROR_FORMULA, and then sets *@culprit, unless that is NULL. @text is UTF-8. */
CgFormula *cg_formula_parse (const char *text, CgFormulaSpan *culprit, GError **error);
void cg_formula_free (CgFormula *self);

/* The names in the order in which they first occur. The strings are lent. */
guint cg_formula_count_names (const CgFormula *self);
const char *cg_formula_get_name (const CgFormula *self, guint position);
CgFormulaSpan cg_formula_locate_name (const CgFormula *self, guint position);
const char *cg_formula_get_text (const CgFormula *self);

/* @values has one for each name. NAN stands for unknown, which a division by zero gives too. */
double cg_formula_evaluate (const CgFormula *self, const double *values);
/* Whether it is a sum of names with constant factors, so that its values add up. */
gboolean cg_formula_is_linear (const CgFormula *self);
/* Returns the text with each name that has a replacement, not NULL, replaced by it in brackets. */
char *cg_formula_substitute (const CgFormula *self, const char *const *replacements);
/* Returns @name as a formula spells it. */
char *cg_formula_quote (const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CgFormula, cg_formula_free)
