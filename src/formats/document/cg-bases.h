/* The bases of a document's views as JSON. They are stored once each, and a view names its own by
 * its position. Any thread. */
#pragma once

#include "state/cg-annotations.h"

#include <json-glib/json-glib.h>

/* Gives each view in @root, which has been written from @annotations and @state, the position of
 * its base among @bases. @state may be NULL. */
void cg_bases_name_in_views (const GPtrArray *bases, const CgAnnotations *annotations,
                             const CgViewState *state, JsonObject *root);
/* The reverse, for values that have just been read from @root and are not shared yet. */
void cg_bases_find_for_views (const GPtrArray *bases, CgAnnotations *annotations,
                              CgViewState *state, JsonObject *root, GError **fault);

/* Sets "base" to the first of @bases and "more_bases" to the rest, and adds their members. */
void cg_bases_write (const GPtrArray *bases, JsonObject *root, GHashTable *members);
/* Returns an array of CgBase. After a fault, some have no profile. */
GPtrArray *cg_bases_read (JsonObject *root, GHashTable *members, GCancellable *cancellable,
                          GError **fault);
/* Whether a member of the ZIP belongs to a base. */
gboolean cg_bases_own_member (const char *name);
