#include "formats/document/cg-kept-events.h"

#include "formats/document/cg-annotations-json.h"
#include "formats/document/cg-json-reading.h"
#include "formats/io/cg-json.h"
#include "formats/io/cg-output.h"

static char *
dup_path (void)
{
  return g_build_filename (g_get_user_config_dir (), "callgaze", "events.json", NULL);
}

GPtrArray *
cg_kept_events_read (GError **error)
{
  g_autofree char *path = dup_path ();
  g_autofree char *text = NULL;
  g_autoptr (JsonObject) root = NULL;
  g_autoptr (CgAnnotations) annotations = NULL;
  GError *fault = NULL;
  gsize length;

  if (g_file_test (path, G_FILE_TEST_EXISTS) && g_file_get_contents (path, &text, &length, &fault))
    root = cg_json_parse (text, length, &fault);
  annotations = root != NULL ? cg_annotations_from_json (root, &fault) : cg_annotations_new ();
  if (fault == NULL)
    return g_ptr_array_ref (annotations->formulas);
  g_propagate_prefixed_error (error, fault, "%s: ", path);
  return NULL;
}

gboolean
cg_kept_events_replace (const char *old_name, CgUserEvent *event, GError **error)
{
  g_autoptr (GPtrArray) kept = cg_kept_events_read (error);
  g_autoptr (CgAnnotations) annotations = cg_annotations_new ();
  g_autofree char *path = dup_path ();
  g_autofree char *folder = g_path_get_dirname (path);
  g_autoptr (GFile) file = g_file_new_for_path (path);
  JsonObject *root = json_object_new ();
  g_autoptr (JsonNode) node = cg_json_take_object (root);
  g_autoptr (GBytes) content = NULL;
  GString *text;

  if (kept == NULL)
    return FALSE;
  for (guint i = 0; i < kept->len; i++)
    {
      CgUserEvent *other = kept->pdata[i];

      if (g_strcmp0 (other->name, old_name) != 0
          && (event == NULL || !g_str_equal (other->name, event->name)))
        g_ptr_array_add (annotations->formulas, cg_user_event_ref (other));
    }
  if (event != NULL)
    g_ptr_array_add (annotations->formulas, cg_user_event_ref (event));
  cg_annotations_to_json (annotations, root);
  json_object_remove_member (root, "notes");
  json_object_remove_member (root, "views");
  cg_json_append (text = g_string_new (NULL), node, 2);
  content = g_string_free_to_bytes (text);
  g_mkdir_with_parents (folder, 0700);
  return cg_output_replace (file, content, error);
}
