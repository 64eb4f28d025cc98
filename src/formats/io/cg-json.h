/* The pieces of JSON that reports and documents share. Every returned node belongs to the caller.
 */
#pragma once

#include "model/cg-profile.h"

#include <json-glib/json-glib.h>

/* Null for an unknown cost. */
JsonNode *cg_json_for_cost (CgCost cost);

JsonNode *cg_json_for_number (double number);
/* Replaces what is not UTF-8. */
JsonNode *cg_json_for_text (const char *bytes);
/* Loses nothing: what is not UTF-8 becomes {"base64": …}. */
JsonNode *cg_json_for_bytes (const char *bytes);
JsonNode *cg_json_for_info (const CgExecutionInfo *info);
JsonNode *cg_json_for_warnings (CgProfile *profile);
/* Both take ownership of their argument. */
JsonNode *cg_json_take_object (JsonObject *object);
JsonNode *cg_json_take_array (JsonArray *array);

/* In the outermost @n_open_levels, each member or element starts a line. */
void cg_json_append (GString *text, JsonNode *node, guint n_open_levels);
