#include "formats/io/cg-json.h"

#include <math.h>

JsonNode *
cg_json_for_cost (CgCost cost)
{
  return cost != CG_COST_UNKNOWN ? json_node_init_int (json_node_alloc (), cost)
                                 : json_node_new (JSON_NODE_NULL);
}

JsonNode *
cg_json_for_number (double number)
{
  return json_node_init_double (json_node_alloc (), number);
}

JsonNode *
cg_json_for_text (const char *bytes)
{
  g_autofree char *valid = g_utf8_make_valid (bytes, -1);

  return json_node_init_string (json_node_alloc (), valid);
}

JsonNode *
cg_json_for_bytes (const char *bytes)
{
  g_autofree char *base64 = NULL;
  JsonObject *object;

  if (g_utf8_validate (bytes, -1, NULL))
    return cg_json_for_text (bytes);
  base64 = g_base64_encode ((const guchar *) bytes, strlen (bytes));
  object = json_object_new ();
  json_object_set_string_member (object, "base64", base64);
  return cg_json_take_object (object);
}

JsonNode *
cg_json_take_object (JsonObject *object)
{
  JsonNode *node = json_node_new (JSON_NODE_OBJECT);

  json_node_take_object (node, object);
  return node;
}

JsonNode *
cg_json_take_array (JsonArray *array)
{
  JsonNode *node = json_node_new (JSON_NODE_ARRAY);

  json_node_take_array (node, array);
  return node;
}

JsonNode *
cg_json_for_info (const CgExecutionInfo *info)
{
  JsonObject *object = json_object_new ();
  JsonArray *details = json_array_new ();

  for (CgInfoField field = 0; field < CG_N_INFO_FIELDS; field++)
    if (info->fields[field] != NULL)
      json_object_set_member (object, cg_info_fields[field].key,
                              json_gvariant_serialize (info->fields[field]));

  for (guint i = 0; i < info->details->len; i += 2)
    {
      JsonObject *detail = json_object_new ();

      json_object_set_string_member (detail, "label", info->details->pdata[i]);
      json_object_set_string_member (detail, "text", info->details->pdata[i + 1]);
      json_array_add_object_element (details, detail);
    }
  json_object_set_array_member (object, "details", details);
  return cg_json_take_object (object);
}

JsonNode *
cg_json_for_warnings (CgProfile *profile)
{
  JsonArray *array = json_array_new ();
  guint n_warnings;
  const CgWarning *warnings = cg_profile_get_warnings (profile, &n_warnings);

  for (guint i = 0; i < n_warnings; i++)
    {
      JsonObject *object = json_object_new ();

      json_object_set_string_member (object, "file", warnings[i].file);
      json_object_set_member (
          object, "line",
          cg_json_for_cost (warnings[i].line > 0 ? (CgCost) warnings[i].line : CG_COST_UNKNOWN));
      json_object_set_string_member (object, "message", warnings[i].message);
      json_array_add_object_element (array, object);
    }
  return cg_json_take_array (array);
}

/* json-glib 1.6 has a generator, but it writes 1e-08 as "1e-08.0" and leaves U+001F unescaped. */

static void
append_string (GString *text, const char *string)
{
  g_string_append_c (text, '"');
  for (const char *p = string; *p != '\0'; p++)
    if (*p == '"' || *p == '\\' || *p == '\n')
      g_string_append_printf (text, "\\%c", *p == '\n' ? 'n' : *p);
    else if ((guint8) *p < ' ')
      g_string_append_printf (text, "\\u%04x", (guint) *p);
    else
      g_string_append_c (text, *p);
  g_string_append_c (text, '"');
}

static void
append_double (GString *text, double number)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  if (g_ascii_strtod (g_ascii_formatd (digits, sizeof digits, "%.15g", number), NULL) != number)
    g_ascii_dtostr (digits, sizeof digits, number);
  g_string_append (text, isfinite (number) ? digits : "null");
}

static void
append_separator (GString *text, gboolean is_first, guint n_open_levels)
{
  g_string_append (text, is_first ? "" : ",");
  g_string_append (text, n_open_levels > 0 ? "\n" : "");
}

/* It recurses, but only as deep as the program's own nodes or a checked document go. */
void
cg_json_append (GString *text, JsonNode *node, guint n_open_levels) // NOLINT(misc-no-recursion)
{
  const guint n_inner_levels = n_open_levels > 0 ? n_open_levels - 1 : 0;

  if (JSON_NODE_HOLDS_OBJECT (node))
    {
      JsonObjectIter iter;
      const char *key;
      JsonNode *member;

      g_string_append_c (text, '{');
      json_object_iter_init_ordered (&iter, json_node_get_object (node));
      for (gboolean is_first = TRUE; json_object_iter_next_ordered (&iter, &key, &member);
           is_first = FALSE)
        {
          append_separator (text, is_first, n_open_levels);
          append_string (text, key);
          cg_json_append (g_string_append_c (text, ':'), member, n_inner_levels);
        }
      g_string_append_c (text, '}');
    }
  else if (JSON_NODE_HOLDS_ARRAY (node))
    {
      JsonArray *array = json_node_get_array (node);

      g_string_append_c (text, '[');
      for (guint i = 0; i < json_array_get_length (array); i++)
        {
          append_separator (text, i == 0, n_open_levels);
          cg_json_append (text, json_array_get_element (array, i), n_inner_levels);
        }
      g_string_append_c (text, ']');
    }
  else if (JSON_NODE_HOLDS_NULL (node))
    g_string_append (text, "null");
  else if (json_node_get_value_type (node) == G_TYPE_STRING)
    append_string (text, json_node_get_string (node));
  else if (json_node_get_value_type (node) == G_TYPE_DOUBLE)
    append_double (text, json_node_get_double (node));
  else if (json_node_get_value_type (node) == G_TYPE_BOOLEAN)
    g_string_append (text, json_node_get_boolean (node) ? "true" : "false");
  else
    g_string_append_printf (text, "%" G_GINT64_FORMAT, json_node_get_int (node));
}
