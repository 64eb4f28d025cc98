/* Function names as people read them. The functions keep no state, so any thread may call them.
 * Every result is UTF-8 and belongs to the caller. */
#pragma once

#include "model/cg-short-names.h"

/* A name from a profile as one line, demangled, and with a word for the empty one. */
char *cg_text_for_name (const char *name);
/* The length of the class or namespace that a name starts with, 0 if it has none. */
gsize cg_text_get_class_length (const char *name);
