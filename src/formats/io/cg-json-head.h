/* Looks into the start of a JSON text, which may end anywhere, to tell what kind of file it is. */
#pragma once

#include <glib.h>

/* Whether @head starts an object that has the member @key itself, and not in an object inside it.
 */
gboolean cg_json_head_has_key (const char *head, const char *key);
