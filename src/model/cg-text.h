/* Names and figures as people read them. Every result is UTF-8 and belongs to the caller. */
#pragma once

#include "model/cg-event-type.h"

/* Bytes from a profile as one line: bad UTF-8 is replaced, control characters become symbols. */
char *cg_text_for_bytes (const char *bytes);
/* The same for a function's name, demangled, and with a word for the empty one. */
char *cg_text_for_name (const char *name);
/* Shortens a UTF-8 name to @max_chars. It gives up arguments, then template parameters, then
 * leading scopes, and cuts the middle only as a last resort. */
char *cg_text_shorten_name (const char *name, glong max_chars);
/* The first @max_chars of a UTF-8 text, and an ellipsis if there were more. */
char *cg_text_truncate (const char *text, glong max_chars);
/* The last component of a Unix or Windows path, lent from @path. */
const char *cg_text_get_basename (const char *path);
/* The length of the class or namespace that a name starts with, 0 if it has none. */
gsize cg_text_get_class_length (const char *name);

/* "Instructions (Ir)", or the name alone where it is also the title. */
char *cg_text_for_event (CgEventType *event);
/* Whether a spreadsheet would take the text for a formula, unless an apostrophe goes before it. */
gboolean cg_text_is_formula (const char *text);

/* These follow the locale, and give "" for an unknown value. */

/* "4,800", "2.24 M" */
char *cg_text_for_count (CgCost count);
/* "0.0123", "2.24 M" */
char *cg_text_for_number (double number);
/* "2,240,118" */
char *cg_text_for_exact_count (CgCost count);
/* "2.24 M", "65 s", "1.2 MB" */
char *cg_text_for_cost (CgEventType *event, CgCost cost);
/* The same, except that a count keeps every digit. */
char *cg_text_for_precise_cost (CgEventType *event, CgCost cost);
/* Like cg_text_for_cost(), for @cost / @count. */
char *cg_text_for_cost_per_call (CgEventType *event, CgCost cost, CgCost count);
/* "44.2%", or "≥ 44.2%" for a lower bound. */
char *cg_text_for_share (double share, gboolean lower_bound);
