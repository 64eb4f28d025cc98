/* The "profile" object of a document, which holds all that a CgProfile does. The reader trusts no
 * id or length in it. Any thread. */
#pragma once

#include "model/cg-profile.h"

#include <json-glib/json-glib.h>

/* Adds the members that the result names to @members. @profile must outlive them. */
JsonObject *cg_profile_to_tables (CgProfile *profile, GHashTable *members);
/* @object may be NULL, which fails. @warning, unless it is NULL, joins the stored ones. */
CgProfile *cg_profile_from_tables (JsonObject *object, GHashTable *members, const char *warning,
                                   GCancellable *cancellable, GError **error);
