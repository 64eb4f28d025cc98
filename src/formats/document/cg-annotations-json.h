/* Notes, saved views and view states as JSON, as docs/format.md specifies them. Keys of later
 * versions survive reading and writing. Results belong to the caller; @fault is as in cg-json-
 * reading.h. Any thread. */
#pragma once

#include "state/cg-annotations.h"

#include <json-glib/json-glib.h>

JsonObject *cg_target_to_json (const CgTarget *target);
/* A NULL @object stands for the whole profile. */
CgTarget *cg_target_from_json (JsonObject *object, GError **fault);

JsonNode *cg_texts_to_json (GStrv texts);
/* Replaces *@texts. */
void cg_texts_from_json (JsonObject *object, const char *key, GStrv *texts, GError **fault);

JsonObject *cg_view_state_to_json (const CgViewState *state);
CgViewState *cg_view_state_from_json (JsonObject *object, GError **fault);

/* Sets "notes" and "views" of @root. */
void cg_annotations_to_json (const CgAnnotations *annotations, JsonObject *root);
CgAnnotations *cg_annotations_from_json (JsonObject *root, GError **fault);

/* Gives @edited what @stored holds beyond this version's understanding of it, which is
 * @understood: unknown keys, and unknown values of the keys that were not edited. */
void cg_json_restore_unknown (JsonObject *edited, JsonObject *stored, JsonObject *understood);
