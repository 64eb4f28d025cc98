/* Function names as people read them. Every result is UTF-8 and belongs to the caller. */
#pragma once

#include <glib.h>

/* A name from a profile as one line, demangled, and with a word for the empty one. */
char *cg_text_for_name (const char *name);
/* Shortens a UTF-8 name to @max_chars. It gives up arguments, then template parameters, then
 * leading scopes, and cuts the middle only as a last resort. */
char *cg_text_shorten_name (const char *name, glong max_chars);
/* The length of the class or namespace that a name starts with, 0 if it has none. */
gsize cg_text_get_class_length (const char *name);
