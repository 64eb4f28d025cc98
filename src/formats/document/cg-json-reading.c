#include "formats/document/cg-json-reading.h"

#include "base/cg-error.h"
#include "state/cg-view-state.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <math.h>

/* Up to here, a double holds every whole number. */
#define MAX_EXACT_DOUBLE 9007199254740992.0

void
cg_fault (GError **fault, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  if (*fault == NULL)
    *fault = g_error_new_valist (CG_ERROR, CG_ERROR_DAMAGED, format, arguments);
  va_end (arguments);
}

/* Returns the UTF-16 unit of the escape at @p, or -1 if there is none. */
static int
read_unit (const char *p, const char *end)
{
  int unit = 0;

  if (end - p < 6 || p[0] != '\\' || p[1] != 'u')
    return -1;
  for (int i = 2; i < 6; i++)
    {
      if (!g_ascii_isxdigit (p[i]))
        return -1;
      unit = unit * 16 + g_ascii_xdigit_value (p[i]);
    }
  return unit;
}

/* Returns the closing quote of the string that opens at @p. */
static const char *
check_string (const char *p, const char *end, GError **fault)
{
  for (p++; p < end && *p != '"'; p++)
    if (*p == '\\' && p + 1 < end)
      {
        const int unit = read_unit (p, end);

        if (unit >> 10 == 0xd800 >> 10 && read_unit (p + 6, end) >> 10 == 0xdc00 >> 10)
          p += 6;
        else if (unit == 0 || unit >> 11 == 0xd800 >> 11
                 || (unit < 0 && strchr ("\"\\/bfnrt", p[1]) == NULL))
          cg_fault (fault, _ ("A text has an escape that stands for no character"));
        p++;
      }
  return p;
}

/* Returns the last character of the number that starts at @p. */
static const char *
check_number (const char *p, const char *end, GError **fault)
{
  const char *start = p;
  gboolean is_whole = TRUE;

  for (; p + 1 < end && p[1] != '\0' && strchr ("0123456789.eE+-", p[1]) != NULL; p++)
    is_whole &= g_ascii_isdigit (p[1]);
  if (is_whole
      && (p - start > 18 || (p - start == 18 && memcmp (start, "9223372036854775807", 19) > 0)))
    cg_fault (fault, _ ("A number does not fit 63 bits"));
  return p;
}

/* json-glib 1.6 overflows the stack on deep nesting, wraps large numbers, cuts a string at \u0000
 * and aborts on half a surrogate pair. Its comments and single quotes would hide all that. */
static void
check_text (const char *text, gsize length, GError **fault)
{
  const char *end = text + length;
  int depth = 0;

  for (const char *p = text; p < end && *fault == NULL; p++)
    if (*p == '"')
      p = check_string (p, end, fault);
    else if (g_ascii_isdigit (*p))
      p = check_number (p, end, fault);
    else if (*p == '\'' || *p == '/' || *p == '#')
      cg_fault (fault, _ ("The document is not JSON: it has a stray “%c”"), *p);
    else if ((*p == ']' || *p == '}') && depth > 0)
      depth--;
    else if ((*p == '[' || *p == '{') && ++depth > CG_JSON_MAX_DEPTH)
      cg_fault (fault, _ ("The document nests more than %d levels deep"), CG_JSON_MAX_DEPTH);
  if (depth > 0)
    cg_fault (fault, _ ("The document is cut short"));
}

JsonObject *
cg_json_parse (const char *text, gsize length, GError **error)
{
  g_autoptr (JsonParser) parser = json_parser_new ();
  g_autoptr (GError) reason = NULL;
  GError *fault = NULL;
  JsonNode *root;

  if (length > CG_JSON_MAX_BYTES)
    g_set_error (&fault, CG_ERROR, CG_ERROR_LIMIT,
                 _ ("The document’s JSON is past the limit of %u MiB. Larger tables go into "
                    "members of a ZIP."),
                 (guint) (CG_JSON_MAX_BYTES >> 20));
  check_text (text, length, &fault);
  if (fault == NULL && !json_parser_load_from_data (parser, text, (gssize) length, &reason))
    cg_fault (&fault, _ ("The document is not JSON: %s"), reason->message);
  root = fault == NULL ? json_parser_get_root (parser) : NULL;
  if (root != NULL && JSON_NODE_HOLDS_OBJECT (root))
    return json_node_dup_object (root);
  cg_fault (&fault, _ ("The document is not a JSON object"));
  g_propagate_error (error, fault);
  return NULL;
}

gboolean
cg_json_holds (JsonNode *node, GType value_type)
{
  return node != NULL && json_node_get_value_type (node) == value_type;
}

JsonNode *
cg_json_get (JsonObject *object, const char *key)
{
  JsonNode *node = object != NULL ? json_object_get_member (object, key) : NULL;

  return node != NULL && !JSON_NODE_HOLDS_NULL (node) ? node : NULL;
}

static void
fault_value (GError **fault, const char *key)
{
  cg_fault (fault, _ ("“%s” has a value of the wrong kind or size"), key);
}

static JsonNode *
get_of_type (JsonObject *object, const char *key, GType type, GError **fault)
{
  JsonNode *node = cg_json_get (object, key);

  if (node == NULL || cg_json_holds (node, type))
    return node;
  fault_value (fault, key);
  return NULL;
}

JsonObject *
cg_json_get_object (JsonObject *object, const char *key, GError **fault)
{
  JsonNode *node = get_of_type (object, key, JSON_TYPE_OBJECT, fault);

  return node != NULL ? json_node_get_object (node) : NULL;
}

JsonArray *
cg_json_get_array (JsonObject *object, const char *key, GError **fault)
{
  JsonNode *node = get_of_type (object, key, JSON_TYPE_ARRAY, fault);

  return node != NULL ? json_node_get_array (node) : NULL;
}

const char *
cg_json_get_string (JsonObject *object, const char *key, const char *fallback, GError **fault)
{
  JsonNode *node = get_of_type (object, key, G_TYPE_STRING, fault);

  return node != NULL ? json_node_get_string (node) : fallback;
}

gboolean
cg_json_get_boolean (JsonObject *object, const char *key, gboolean fallback, GError **fault)
{
  JsonNode *node = get_of_type (object, key, G_TYPE_BOOLEAN, fault);

  return node != NULL ? json_node_get_boolean (node) : fallback;
}

gboolean
cg_json_to_integer (JsonNode *node, gint64 *value)
{
  const double number = cg_json_holds (node, G_TYPE_DOUBLE) ? json_node_get_double (node) : NAN;
  const gboolean is_whole = cg_json_holds (node, G_TYPE_INT64)
                            || (fabs (number) <= MAX_EXACT_DOUBLE && number == floor (number));

  *value = is_whole ? json_node_get_int (node) : 0;
  return is_whole;
}

gint64
cg_json_get_natural (JsonObject *object, const char *key, gint64 fallback, gint64 max,
                     GError **fault)
{
  JsonNode *node = cg_json_get (object, key);
  gint64 value;

  if (cg_json_to_integer (node, &value) && value >= 0 && value <= max)
    return value;
  if (node != NULL)
    fault_value (fault, key);
  return fallback;
}

double
cg_json_get_number (JsonObject *object, const char *key, double fallback, GError **fault)
{
  JsonNode *node = cg_json_get (object, key);

  if ((cg_json_holds (node, G_TYPE_INT64) || cg_json_holds (node, G_TYPE_DOUBLE))
      && isfinite (json_node_get_double (node)))
    return json_node_get_double (node);
  if (node != NULL)
    fault_value (fault, key);
  return fallback;
}

int
cg_json_get_choice (JsonObject *object, const char *key, const char *const *names, int fallback,
                    GError **fault)
{
  const int choice = cg_names_find (names, cg_json_get_string (object, key, NULL, fault));

  return choice >= 0 ? choice : fallback;
}

guint
cg_json_count (JsonArray *array)
{
  return array != NULL ? json_array_get_length (array) : 0;
}

JsonObject *
cg_json_get_object_at (JsonArray *array, guint index, const char *key, GError **fault)
{
  JsonNode *node = json_array_get_element (array, index);

  if (JSON_NODE_HOLDS_OBJECT (node))
    return json_node_get_object (node);
  fault_value (fault, key);
  return NULL;
}

char *
cg_json_dup_bytes (JsonNode *node, const char *key, GError **fault)
{
  const char *base64 = cg_json_holds (node, JSON_TYPE_OBJECT)
                           ? cg_json_get_string (json_node_get_object (node), "base64", NULL, fault)
                           : NULL;

  if (base64 != NULL)
    {
      gsize length;
      g_autofree guchar *bytes = g_base64_decode (base64, &length);

      return g_strndup ((const char *) bytes, length);
    }
  if (cg_json_holds (node, G_TYPE_STRING))
    return g_strdup (json_node_get_string (node));
  if (node != NULL)
    fault_value (fault, key);
  return g_strdup ("");
}
