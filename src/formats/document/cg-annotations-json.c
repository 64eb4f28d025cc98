#include "formats/document/cg-annotations-json.h"

#include "formats/document/cg-json-reading.h"
#include "formats/io/cg-json.h"

#include <glib/gi18n.h>

#define MAX_FORMULAS 1000

static gboolean
are_equal (JsonNode *a, JsonNode *b)
{
  g_autoptr (GString) first = g_string_new (NULL);
  g_autoptr (GString) second = g_string_new (NULL);

  if (a == NULL || b == NULL)
    return a == b;
  cg_json_append (first, a, 0);
  cg_json_append (second, b, 0);
  return g_string_equal (first, second);
}

/* It recurses only as deep as this version's own objects go. */
void
// NOLINTNEXTLINE(misc-no-recursion)
cg_json_restore_unknown (JsonObject *edited, JsonObject *stored, JsonObject *understood)
{
  JsonObjectIter iter;
  const char *key;
  JsonNode *old;

  json_object_iter_init_ordered (&iter, stored);
  while (json_object_iter_next_ordered (&iter, &key, &old))
    {
      JsonNode *now = json_object_get_member (edited, key);
      JsonNode *before = json_object_get_member (understood, key);

      if (are_equal (now, before))
        json_object_set_member (edited, key, json_node_copy (old));
      else if (cg_json_holds (now, JSON_TYPE_OBJECT) && cg_json_holds (before, JSON_TYPE_OBJECT)
               && JSON_NODE_HOLDS_OBJECT (old))
        cg_json_restore_unknown (json_node_get_object (now), json_node_get_object (old),
                                 json_node_get_object (before));
    }
}

static JsonObject *
note_to_json (gconstpointer item)
{
  const CgNote *note = item;
  JsonObject *object = json_object_new ();

  json_object_set_object_member (object, "target", cg_target_to_json (note->target));
  json_object_set_string_member (object, "text", note->text);
  json_object_set_string_member (object, "colour", cg_note_colour_names[note->colour]);
  return object;
}

static gpointer
note_from_json (JsonObject *object, const char *stored, GError **fault)
{
  g_autoptr (CgTarget) target =
      cg_target_from_json (cg_json_get_object (object, "target", fault), fault);

  return cg_note_new (target, cg_json_get_string (object, "text", "", fault),
                      (CgNoteColour) cg_json_get_choice (object, "colour", cg_note_colour_names,
                                                         CG_NOTE_PLAIN, fault),
                      stored);
}

static JsonObject *
view_to_json (gconstpointer item)
{
  const CgSavedView *view = item;
  JsonObject *object = json_object_new ();

  json_object_set_string_member (object, "name", view->name);
  json_object_set_string_member (object, "description", view->description);
  json_object_set_object_member (object, "view", cg_view_state_to_json (view->state));
  return object;
}

static gpointer
view_from_json (JsonObject *object, const char *stored, GError **fault)
{
  g_autoptr (CgViewState) state =
      cg_view_state_from_json (cg_json_get_object (object, "view", fault), fault);

  return cg_saved_view_new (cg_json_get_string (object, "name", "", fault),
                            cg_json_get_string (object, "description", "", fault), state, stored);
}

static JsonObject *
formula_to_json (gconstpointer item)
{
  const CgUserEvent *event = item;
  JsonObject *object = json_object_new ();

  json_object_set_string_member (object, "name", event->name);
  json_object_set_string_member (object, "formula", event->formula);
  return object;
}

static gpointer
formula_from_json (JsonObject *object, const char *stored, GError **fault)
{
  return cg_user_event_new (cg_json_get_string (object, "name", "", fault),
                            cg_json_get_string (object, "formula", "", fault), stored);
}

typedef struct
{
  const char *key;
  JsonObject *(*to_json) (gconstpointer item);
  gpointer (*from_json) (JsonObject *object, const char *stored, GError **fault);
  GDestroyNotify unref;
  gsize stored_offset;
} ListKind;

static const ListKind notes = { "notes", note_to_json, note_from_json,
                                (GDestroyNotify) cg_note_unref, offsetof (CgNote, stored) };
static const ListKind views = { "views", view_to_json, view_from_json,
                                (GDestroyNotify) cg_saved_view_unref,
                                offsetof (CgSavedView, stored) };
static const ListKind formulas = { "formulas", formula_to_json, formula_from_json,
                                   (GDestroyNotify) cg_user_event_unref,
                                   offsetof (CgUserEvent, stored) };

static void
write_list (const ListKind *kind, const GPtrArray *items, JsonObject *root)
{
  JsonArray *array = json_array_new ();

  for (guint i = 0; i < items->len; i++)
    {
      JsonObject *object = kind->to_json (items->pdata[i]);
      const char *text = G_STRUCT_MEMBER (const char *, items->pdata[i], kind->stored_offset);
      g_autoptr (JsonObject) stored =
          text != NULL ? cg_json_parse (text, strlen (text), NULL) : NULL;

      if (stored != NULL)
        {
          g_autoptr (GError) fault = NULL;
          gpointer original = kind->from_json (stored, NULL, &fault);
          g_autoptr (JsonObject) understood = kind->to_json (original);

          cg_json_restore_unknown (object, stored, understood);
          kind->unref (original);
        }
      json_array_add_object_element (array, object);
    }
  json_object_set_array_member (root, kind->key, array);
}

static void
read_list (const ListKind *kind, JsonObject *root, GPtrArray *items, GError **fault)
{
  JsonArray *array = cg_json_get_array (root, kind->key, fault);

  for (guint i = 0; i < cg_json_count (array) && *fault == NULL; i++)
    {
      g_autoptr (GString) stored = g_string_new (NULL);

      cg_json_append (stored, json_array_get_element (array, i), 0);
      g_ptr_array_add (items, kind->from_json (cg_json_get_object_at (array, i, kind->key, fault),
                                               stored->str, fault));
    }
}

void
cg_annotations_to_json (const CgAnnotations *annotations, JsonObject *root)
{
  write_list (&notes, annotations->notes, root);
  write_list (&views, annotations->views, root);
  write_list (&formulas, annotations->formulas, root);
  if (*annotations->mine != NULL)
    json_object_set_member (root, "mine", cg_texts_to_json (annotations->mine));
  if (*annotations->not_mine != NULL)
    json_object_set_member (root, "not_mine", cg_texts_to_json (annotations->not_mine));
}

CgAnnotations *
cg_annotations_from_json (JsonObject *root, GError **fault)
{
  CgAnnotations *annotations = cg_annotations_new ();

  read_list (&notes, root, annotations->notes, fault);
  read_list (&views, root, annotations->views, fault);
  read_list (&formulas, root, annotations->formulas, fault);
  cg_texts_from_json (root, "mine", &annotations->mine, fault);
  cg_texts_from_json (root, "not_mine", &annotations->not_mine, fault);
  if (annotations->formulas->len > MAX_FORMULAS)
    cg_fault (fault, _ ("The document has more than the limit of %d formulas"), MAX_FORMULAS);
  return annotations;
}
