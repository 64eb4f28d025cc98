#pragma once

#include "model/cg-builder.h"

/* Adds the parts and warnings of @profile to @builder. Fails if an event of the same name has
 * another kind or unit there, or if the sites of a document turn out to be damaged. */
gboolean cg_builder_merge (CgBuilder *builder, CgProfile *profile, GError **error);
