/* Adds a finished profile, such as a document's, to a builder as if it were read from a file. It
 * runs on the builder's thread. */
#pragma once

#include "model/cg-builder.h"

/* Copies the parts, times and warnings of @profile. Call it between cg_file_joining_begin() and
 * cg_file_joining_end(). Fails if the sites of a document turn out to be damaged. */
gboolean cg_builder_merge (CgBuilder *builder, CgProfile *profile, GError **error);
/* The same without the times. */
gboolean cg_builder_merge_costs (CgBuilder *builder, CgProfile *profile, GError **error);
