/* Bytes and paths as text that people read. Every result is UTF-8 and belongs to the caller, unless
 * it is said to be lent. */
#pragma once

#include "base/cg-types.h"

/* Bytes from a file as one line: bad UTF-8 is replaced, control characters become symbols. */
char *cg_text_for_bytes (const char *bytes);
/* The first @max_chars of a UTF-8 text, and an ellipsis if there were more. */
char *cg_text_truncate (const char *text, glong max_chars);
/* The last component of a Unix or Windows path, lent from @path. */
const char *cg_text_get_basename (const char *path);
/* Whether a spreadsheet would take the text for a formula, unless an apostrophe goes before it. */
gboolean cg_text_is_formula (const char *text);
/* "2,240,118" in the locale's style, and "" for an unknown value. */
char *cg_text_for_exact_count (CgCost count);
