/* Reading JSON that anyone may have written. Any thread.
 *
 * The getters take a @fault that keeps the first error, so that a caller checks once at the end. A
 * member that is missing or null gives the fallback, as does a NULL object. Results are lent. */
#pragma once

#include <json-glib/json-glib.h>

#define CG_JSON_MAX_BYTES ((gsize) 64 << 20)
#define CG_JSON_MAX_DEPTH 64

/* Returns the object that @text holds. Fails with CG_ERROR_DAMAGED or CG_ERROR_LIMIT. */
JsonObject *cg_json_parse (const char *text, gsize length, GError **error);

/* Sets CG_ERROR_DAMAGED, unless there is a fault already. */
void cg_fault (GError **fault, const char *format, ...) G_GNUC_PRINTF (2, 3);

gboolean cg_json_holds (JsonNode *node, GType value_type);
JsonNode *cg_json_get (JsonObject *object, const char *key);
JsonObject *cg_json_get_object (JsonObject *object, const char *key, GError **fault);
JsonArray *cg_json_get_array (JsonObject *object, const char *key, GError **fault);
const char *cg_json_get_string (JsonObject *object, const char *key, const char *fallback,
                                GError **fault);
gboolean cg_json_get_boolean (JsonObject *object, const char *key, gboolean fallback,
                              GError **fault);
/* From 0 to @max. */
gint64 cg_json_get_natural (JsonObject *object, const char *key, gint64 fallback, gint64 max,
                            GError **fault);
double cg_json_get_number (JsonObject *object, const char *key, double fallback, GError **fault);
/* The position of the member among @names. A name from a later version gives the fallback. */
int cg_json_get_choice (JsonObject *object, const char *key, const char *const *names, int fallback,
                        GError **fault);

/* @array may be NULL. */
guint cg_json_count (JsonArray *array);
/* @key names the array, for the message. */
JsonObject *cg_json_get_object_at (JsonArray *array, guint index, const char *key, GError **fault);
/* Whether @node is a whole number, which may be written as 3.0. */
gboolean cg_json_to_integer (JsonNode *node, gint64 *value);
/* Returns the bytes of a string or of {"base64": …}; "" if @node is NULL or neither. */
char *cg_json_dup_bytes (JsonNode *node, const char *key, GError **fault);
