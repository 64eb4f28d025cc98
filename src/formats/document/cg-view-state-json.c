/* Targets and view states: the half of cg-annotations-json.h that notes and views are made of. */
#include "formats/document/cg-annotations-json.h"
#include "formats/document/cg-json-reading.h"
#include "formats/io/cg-json.h"
#include "state/cg-view-settings.h"

#include <glib/gi18n.h>

static void
set_identity (JsonObject *parent, const char *key, const CgIdentity *identity)
{
  JsonObject *object = json_object_new ();

  json_object_set_member (object, "name", cg_json_for_bytes (identity->name));
  json_object_set_member (object, "file", cg_json_for_bytes (identity->file));
  json_object_set_member (object, "object", cg_json_for_bytes (identity->object));
  json_object_set_object_member (parent, key, object);
}

static JsonNode *
range_to_json (CgRange range)
{
  JsonObject *object = json_object_new ();

  json_object_set_int_member (object, "from", MAX (range.from, 0));
  if (range.to != G_MAXINT64)
    json_object_set_int_member (object, "to", MAX (range.to, 0));
  return cg_json_take_object (object);
}

static CgRange
get_range (JsonObject *parent, const char *key, GError **fault)
{
  JsonObject *object = cg_json_get_object (parent, key, fault);
  const CgRange range = { cg_json_get_natural (object, "from", 0, G_MAXINT64, fault),
                          cg_json_get_natural (object, "to", G_MAXINT64, G_MAXINT64, fault) };

  if (range.to >= range.from)
    return range;
  cg_fault (fault, _ ("“%s” ends before it starts"), key);
  return CG_WHOLE_RUN;
}

JsonObject *
cg_target_to_json (const CgTarget *target)
{
  JsonObject *object = json_object_new ();

  json_object_set_string_member (
      object, "kind",
      target->kind == CG_TARGET_UNKNOWN ? target->file : cg_target_kind_names[target->kind]);
  if (target->kind == CG_TARGET_RANGE)
    json_object_set_member (object, "range", range_to_json (target->range));
  if (cg_target_has_function (target))
    set_identity (object, "function", &target->function);
  if (target->kind == CG_TARGET_CALL)
    set_identity (object, "callee", &target->callee);
  if (target->kind == CG_TARGET_LINE)
    {
      json_object_set_member (object, "file", cg_json_for_bytes (target->file));
      json_object_set_int_member (object, "line", target->line);
    }
  return object;
}

/* The result is lent from @keeper. */
static const char *
get_bytes (JsonObject *object, const char *key, GPtrArray *keeper, GError **fault)
{
  char *bytes = cg_json_dup_bytes (cg_json_get (object, key), key, fault);

  g_ptr_array_add (keeper, bytes);
  return bytes;
}

static CgIdentity
get_identity (JsonObject *parent, const char *key, GPtrArray *keeper, GError **fault)
{
  JsonObject *object = cg_json_get_object (parent, key, fault);

  return (CgIdentity){ get_bytes (object, "name", keeper, fault),
                       get_bytes (object, "file", keeper, fault),
                       get_bytes (object, "object", keeper, fault) };
}

CgTarget *
cg_target_from_json (JsonObject *object, GError **fault)
{
  g_autoptr (GPtrArray) keeper = g_ptr_array_new_with_free_func (g_free);
  const char *name = cg_json_get_string (object, "kind", "profile", fault);
  const int kind = cg_names_find (cg_target_kind_names, name);
  CgTarget fields = { .kind = kind >= 0 ? (CgTargetKind) kind : CG_TARGET_UNKNOWN };

  if (fields.kind == CG_TARGET_UNKNOWN)
    fields.file = name;
  if (fields.kind == CG_TARGET_RANGE)
    fields.range = get_range (object, "range", fault);
  if (cg_target_has_function (&fields))
    fields.function = get_identity (object, "function", keeper, fault);
  if (fields.kind == CG_TARGET_CALL)
    fields.callee = get_identity (object, "callee", keeper, fault);
  if (fields.kind == CG_TARGET_LINE)
    {
      fields.file = get_bytes (object, "file", keeper, fault);
      fields.line = (guint32) cg_json_get_natural (object, "line", 0, G_MAXUINT32, fault);
    }
  return cg_target_new (&fields);
}

JsonNode *
cg_texts_to_json (GStrv texts)
{
  JsonArray *array = json_array_new ();

  for (char **text = texts; *text != NULL; text++)
    json_array_add_element (array, cg_json_for_bytes (*text));
  return cg_json_take_array (array);
}

void
cg_texts_from_json (JsonObject *object, const char *key, GStrv *texts, GError **fault)
{
  JsonArray *array = cg_json_get_array (object, key, fault);

  g_strfreev (*texts);
  *texts = g_new0 (char *, cg_json_count (array) + 1);
  for (guint i = 0; i < cg_json_count (array); i++)
    (*texts)[i] = cg_json_dup_bytes (json_array_get_element (array, i), key, fault);
}

/* @item_size is 1 or 4. */
static JsonNode *
numbers_to_json (GBytes *numbers, gsize item_size)
{
  JsonArray *array = json_array_new ();
  gsize size;
  gconstpointer items = g_bytes_get_data (numbers, &size);

  for (gsize i = 0; i < size / item_size; i++)
    json_array_add_int_element (array, item_size == 1 ? ((const guint8 *) items)[i]
                                                      : ((const guint32 *) items)[i]);
  return cg_json_take_array (array);
}

/* Returns the numbers of an array as items of @item_size, which is 1 or 4, or NULL for none. */
static GBytes *
dup_numbers (JsonObject *parent, const char *key, gsize item_size, gint64 max, GError **fault)
{
  JsonArray *array = cg_json_get_array (parent, key, fault);
  const guint length = cg_json_count (array);
  gpointer items = g_malloc_n (length, item_size);

  for (guint i = 0; i < length; i++)
    {
      gint64 value;

      if (!cg_json_to_integer (json_array_get_element (array, i), &value) || value < 0
          || value > max)
        cg_fault (fault, _ ("“%s” has a value of the wrong kind or size"), key);
      if (item_size == 1)
        ((guint8 *) items)[i] = (guint8) value;
      else
        ((guint32 *) items)[i] = (guint32) value;
    }
  return length > 0 ? g_bytes_new_take (items, length * item_size) : NULL;
}

static JsonNode *
filters_to_json (const GArray *filters)
{
  JsonArray *array = json_array_new ();

  for (guint i = 0; i < filters->len; i++)
    {
      const CgFilter *filter = &g_array_index (filters, CgFilter, i);
      JsonObject *element = json_object_new ();

      json_object_set_string_member (element, "kind", cg_filter_kind_names[filter->kind]);
      json_object_set_object_member (element, "target", cg_target_to_json (filter->target));
      json_array_add_object_element (array, element);
    }
  return cg_json_take_array (array);
}

static void
read_filters (JsonObject *object, const char *key, GArray **filters, GError **fault)
{
  JsonArray *array = cg_json_get_array (object, key, fault);

  for (guint i = 0; i < cg_json_count (array); i++)
    {
      JsonObject *filter = cg_json_get_object_at (array, i, key, fault);
      const int kind = cg_json_get_choice (filter, "kind", cg_filter_kind_names, -1, fault);
      g_autoptr (CgTarget) target =
          cg_target_from_json (cg_json_get_object (filter, "target", fault), fault);

      if (kind >= 0)
        cg_filters_add (filters, (CgFilterKind) kind, target);
    }
}

#define FIELD(Type) CG_SETTING_FIELD (Type, state, setting)

/* Returns NULL for a setting that is not set. */
static JsonNode *
setting_to_json (const CgViewSetting *setting, const CgViewState *state)
{
  switch (setting->type)
    {
    case CG_SETTING_BOOLEAN:
      return json_node_init_boolean (json_node_alloc (), FIELD (gboolean));
    case CG_SETTING_CHOICE:
      return cg_json_for_text (setting->names[FIELD (guint)]);
    case CG_SETTING_NATURAL:
      return json_node_init_int (json_node_alloc (), FIELD (guint));
    case CG_SETTING_NUMBER:
      return json_node_init_double (json_node_alloc (), FIELD (double));
    case CG_SETTING_TEXT:
      return FIELD (char *) != NULL ? cg_json_for_text (FIELD (char *)) : NULL;
    case CG_SETTING_TEXTS:
      return cg_texts_to_json (FIELD (GStrv));
    case CG_SETTING_TARGET:
      return FIELD (CgTarget *) != NULL
                 ? cg_json_take_object (cg_target_to_json (FIELD (CgTarget *)))
                 : NULL;
    case CG_SETTING_PARTS:
      return FIELD (GBytes *) != NULL ? numbers_to_json (FIELD (GBytes *), 1) : NULL;
    case CG_SETTING_PATH:
      return FIELD (GBytes *) != NULL ? numbers_to_json (FIELD (GBytes *), sizeof (guint32)) : NULL;
    case CG_SETTING_FILTERS:
      return filters_to_json (FIELD (GArray *));
    case CG_SETTING_RANGE:
      return cg_range_is_whole (FIELD (CgRange)) ? NULL : range_to_json (FIELD (CgRange));
    case CG_SETTING_BASE:
      break;
    }
  g_return_val_if_reached (NULL);
}

/* The field has its default so far. @object may be NULL. */
static void
read_setting (const CgViewSetting *setting, CgViewState *state, JsonObject *object, GError **fault)
{
  const char *key = setting->key;

  switch (setting->type)
    {
    case CG_SETTING_BOOLEAN:
      FIELD (gboolean) = cg_json_get_boolean (object, key, FIELD (gboolean), fault);
      break;
    case CG_SETTING_CHOICE:
      FIELD (int) = cg_json_get_choice (object, key, setting->names, FIELD (int), fault);
      break;
    case CG_SETTING_NATURAL:
      FIELD (guint) =
          (guint) cg_json_get_natural (object, key, FIELD (guint), (gint64) setting->max, fault);
      break;
    case CG_SETTING_NUMBER:
      FIELD (double) = cg_json_get_number (object, key, FIELD (double), fault);
      if (setting->max > 0)
        FIELD (double) = CLAMP (FIELD (double), 0, setting->max);
      break;
    case CG_SETTING_TEXT:
      cg_set_string (&FIELD (char *), cg_json_get_string (object, key, FIELD (char *), fault));
      break;
    case CG_SETTING_TEXTS:
      cg_texts_from_json (object, key, &FIELD (GStrv), fault);
      for (char **text = FIELD (GStrv); *text != NULL; text++)
        {
          g_autofree char *bytes = *text;

          *text = g_utf8_make_valid (bytes, -1);
        }
      break;
    case CG_SETTING_TARGET:
      if (cg_json_get (object, key) != NULL)
        FIELD (CgTarget *) = cg_target_from_json (cg_json_get_object (object, key, fault), fault);
      break;
    case CG_SETTING_PARTS:
      FIELD (GBytes *) = dup_numbers (object, key, 1, 1, fault);
      break;
    case CG_SETTING_PATH:
      FIELD (GBytes *) = dup_numbers (object, key, sizeof (guint32), G_MAXUINT32, fault);
      break;
    case CG_SETTING_FILTERS:
      read_filters (object, key, &FIELD (GArray *), fault);
      break;
    case CG_SETTING_RANGE:
      FIELD (CgRange) = get_range (object, key, fault);
      break;
    case CG_SETTING_BASE:
      g_return_if_reached ();
    }
}

/* A group is written even where it is empty, as unknown keys are restored into it. */
static JsonObject *
ensure_group (JsonObject *view, const char *group)
{
  if (group == NULL)
    return view;
  if (!json_object_has_member (view, group))
    json_object_set_object_member (view, group, json_object_new ());
  return json_object_get_object_member (view, group);
}

JsonObject *
cg_view_state_to_json (const CgViewState *state)
{
  JsonObject *view = json_object_new ();

  for (guint i = 0; i < cg_n_view_settings; i++)
    {
      const CgViewSetting *setting = &cg_view_settings[i];
      JsonObject *group = ensure_group (view, setting->group);
      JsonNode *value = setting->key != NULL ? setting_to_json (setting, state) : NULL;

      if (value != NULL)
        json_object_set_member (group, setting->key, value);
    }
  return view;
}

CgViewState *
cg_view_state_from_json (JsonObject *object, GError **fault)
{
  CgViewState *state = cg_view_state_new ();

  for (guint i = 0; i < cg_n_view_settings; i++)
    {
      const CgViewSetting *setting = &cg_view_settings[i];

      if (setting->key != NULL)
        read_setting (setting, state,
                      setting->group != NULL ? cg_json_get_object (object, setting->group, fault)
                                             : object,
                      fault);
    }
  return state;
}
