#include "formats/document/cg-document-format.h"

#include "base/cg-error.h"
#include "code/cg-source.h"
#include "formats/document/cg-annotations-json.h"
#include "formats/document/cg-bases.h"
#include "formats/document/cg-json-reading.h"
#include "formats/document/cg-profile-tables.h"
#include "formats/document/cg-zip.h"
#include "formats/io/cg-json-head.h"
#include "formats/io/cg-json.h"

#include <glib/gi18n.h>

/* Those of CG_DOCUMENT_VERSION. */
#define MAJOR_VERSION 1
#define MINOR_VERSION 1
#define MAIN_MEMBER "document.json"
#define VERSION_KEY "callgaze"
#define SOURCE_MEMBER_PREFIX "sources/"

static gboolean
is_zip (const char *head)
{
  return g_str_has_prefix (head, "PK\3\4");
}

gboolean
cg_document_recognise (const char *head, gsize length)
{
  if (is_zip (head))
    return memmem (head, length, MAIN_MEMBER, strlen (MAIN_MEMBER)) != NULL;
  return cg_json_head_has_key (head, VERSION_KEY);
}

/* Stops just past the limit, which the parser then names. */
static gboolean
read_bare_json (CgInput *input, GHashTable *members, GError **error)
{
  g_autoptr (GByteArray) text = g_byte_array_new ();
  const char *bytes;
  gsize length = 1;

  while (length > 0 && text->len <= CG_JSON_MAX_BYTES)
    {
      if (!cg_input_read (input, &bytes, &length, error))
        return FALSE;
      g_byte_array_append (text, (const guint8 *) bytes, (guint) length);
    }
  g_hash_table_insert (members, g_strdup (MAIN_MEMBER),
                       g_byte_array_free_to_bytes (g_steal_pointer (&text)));
  return TRUE;
}

/* Returns whether it is a later minor version. */
static gboolean
check_version (JsonObject *root, GError **fault)
{
  const char *version = cg_json_get_string (root, VERSION_KEY, "", fault);
  g_auto (GStrv) numbers = g_strsplit (version, ".", 2);
  guint64 major = 0, minor = 0;

  if (g_strv_length (numbers) != 2
      || !g_ascii_string_to_unsigned (numbers[0], 10, 1, G_MAXUINT, &major, NULL)
      || !g_ascii_string_to_unsigned (numbers[1], 10, 0, G_MAXUINT, &minor, NULL))
    cg_fault (fault, _ ("The document gives no format version such as “1.0”"));
  else if (major > MAJOR_VERSION)
    g_set_error (fault, CG_ERROR, CG_ERROR_TOO_NEW,
                 _ ("The document is in format version %s, and this Callgaze reads version %d. A "
                    "newer Callgaze opens it."),
                 version, MAJOR_VERSION);
  return minor > MINOR_VERSION;
}

/* Takes from @root and @members what a save will write anew, and keeps the rest. */
static void
store_remainder (CgDocument *document, JsonObject *root, GHashTable *members, gboolean is_later)
{
  static const char *const rewritten[] = { "notes",    "views",   "formulas", "mine",
                                           "not_mine", "sources", "base",     "more_bases" };
  g_autoptr (JsonNode) node = cg_json_take_object (json_object_ref (root));
  GString *text = g_string_new (NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (rewritten); i++)
    json_object_remove_member (root, rewritten[i]);
  g_hash_table_remove (members, MAIN_MEMBER);
  if (is_later)
    document->stored_members = g_hash_table_ref (members);
  else
    json_object_remove_member (root, "profile");
  cg_json_append (text, node, 0);
  document->stored = g_string_free (text, FALSE);
}

/* A file that is missing or too large is left out, and is then looked for on disk. */
static GHashTable *
read_sources (JsonObject *root, GHashTable *members, GError **fault)
{
  JsonArray *files = cg_json_get_array (root, "sources", fault);
  GHashTable *sources = cg_json_count (files) > 0 ? cg_sources_new () : NULL;

  for (guint i = 0; i < cg_json_count (files); i++)
    {
      JsonObject *file = cg_json_get_object_at (files, i, "sources", fault);
      const char *text = cg_json_get_string (file, "text", NULL, fault);
      GBytes *member =
          g_hash_table_lookup (members, cg_json_get_string (file, "member", "", fault));
      g_autoptr (GBytes) content = text != NULL     ? g_bytes_new (text, strlen (text))
                                   : member != NULL ? g_bytes_ref (member)
                                                    : NULL;

      if (content != NULL && g_bytes_get_size (content) <= CG_SOURCE_MAX_BYTES)
        g_hash_table_insert (sources, cg_json_dup_bytes (cg_json_get (file, "path"), "path", fault),
                             g_bytes_ref (content));
    }
  return sources;
}

/* @unpacking_error says why members may be missing, and may be NULL. */
static void
read_root (CgDocument *document, JsonObject *root, GHashTable *members,
           const GError *unpacking_error, GCancellable *cancellable, GError **fault)
{
  const gboolean is_later = check_version (root, fault);
  g_autoptr (GError) damage = NULL;
  g_autoptr (GPtrArray) bases = NULL;

  if (*fault != NULL)
    return;
  cg_annotations_unref (document->annotations);
  cg_view_state_free (document->state);
  document->annotations = cg_annotations_from_json (root, fault);
  document->state = cg_view_state_from_json (cg_json_get_object (root, "view", fault), fault);
  cg_annotations_apply_marks (document->annotations, document->state);
  document->is_own_format = TRUE;
  document->annotations->sources = read_sources (root, members, fault);
  document->recorded = cg_json_get_natural (root, "recorded", 0, G_MAXINT64 / 2, fault);
  if (*fault != NULL)
    return;

  document->profile = cg_profile_from_tables (
      cg_json_holds (cg_json_get (root, "profile"), JSON_TYPE_OBJECT)
          ? json_object_get_object_member (root, "profile")
          : NULL,
      members,
      is_later ? _ (
          "A newer Callgaze wrote this document. What this one cannot show is kept when you save.")
               : NULL,
      cancellable, &damage);
  bases = cg_bases_read (root, members, cancellable, &damage);
  if (damage == NULL)
    cg_bases_find_for_views (bases, document->annotations, document->state, root, fault);
  else
    g_clear_object (&document->profile);
  cg_document_follow_base (document);
  if (damage != NULL && !g_cancellable_set_error_if_cancelled (cancellable, fault))
    document->damage =
        g_utf8_make_valid ((unpacking_error != NULL ? unpacking_error : damage)->message, -1);
  store_remainder (document, root, members, is_later);
}

/* Fills @members. If some are missing and the root is not, *@unpacking_error says why. */
static JsonObject *
unpack (CgInput *input, GHashTable *members, GError **unpacking_error, GError **fault)
{
  gsize length;
  const char *text = cg_input_get_head (input, &length);
  GBytes *json;

  (is_zip (text) ? cg_zip_read : read_bare_json) (input, members, unpacking_error);
  json = g_hash_table_lookup (members, MAIN_MEMBER);
  if (*unpacking_error != NULL && (json == NULL || (*unpacking_error)->domain != CG_ERROR))
    *fault = g_steal_pointer (unpacking_error);
  else if (json == NULL || g_bytes_get_size (json) == 0)
    cg_fault (fault, _ ("The document has no member “%s”"), MAIN_MEMBER);
  else
    {
      text = g_bytes_get_data (json, &length);
      return cg_json_parse (text, length, fault);
    }
  return NULL;
}

CgDocument *
cg_document_read (CgInput *input, GError **error)
{
  g_autoptr (CgDocument) document = cg_document_new ();
  g_autoptr (GHashTable) members = cg_members_new ();
  g_autoptr (GError) unpacking_error = NULL;
  GError *fault = NULL;
  g_autoptr (JsonObject) root = unpack (input, members, &unpacking_error, &fault);

  if (root != NULL)
    read_root (document, root, members, unpacking_error, cg_input_get_cancellable (input), &fault);
  if (fault == NULL)
    return g_steal_pointer (&document);
  g_propagate_error (error, fault);
  return NULL;
}

CgAnnotations *
cg_document_read_annotations (CgInput *input, GError **error)
{
  g_autoptr (GHashTable) members = cg_members_new ();
  g_autoptr (GError) unpacking_error = NULL;
  GError *fault = NULL;
  g_autoptr (JsonObject) root = unpack (input, members, &unpacking_error, &fault);
  g_autoptr (CgAnnotations) annotations = NULL;

  if (root != NULL)
    check_version (root, &fault);
  if (fault == NULL)
    annotations = cg_annotations_from_json (root, &fault);
  if (fault == NULL)
    return g_steal_pointer (&annotations);
  g_propagate_error (error, fault);
  return NULL;
}

static void
restore_remainder (const CgDocument *document, JsonObject *root)
{
  g_autoptr (JsonObject) stored = cg_json_parse (document->stored, strlen (document->stored), NULL);
  g_autoptr (JsonObject) understood = json_object_new ();
  g_autoptr (GError) fault = NULL;
  g_autoptr (CgViewState) state =
      cg_view_state_from_json (cg_json_get_object (stored, "view", &fault), &fault);

  json_object_set_object_member (understood, "view", cg_view_state_to_json (state));
  if (document->stored_members != NULL)
    json_object_set_member (understood, VERSION_KEY,
                            json_node_copy (cg_json_get (root, VERSION_KEY)));
  if (stored != NULL)
    cg_json_restore_unknown (root, stored, understood);
}

static void
write_sources (GHashTable *sources, JsonObject *root, GHashTable *members)
{
  g_autoptr (GList) paths = g_list_sort (g_hash_table_get_keys (sources), (GCompareFunc) strcmp);
  JsonArray *files = json_array_new ();

  for (const GList *path = paths; path != NULL; path = path->next)
    {
      JsonObject *file = json_object_new ();
      char *member = g_strdup_printf (SOURCE_MEMBER_PREFIX "%u", json_array_get_length (files));

      json_object_set_member (file, "path", cg_json_for_bytes (path->data));
      json_object_set_string_member (file, "member", member);
      json_array_add_object_element (files, file);
      g_hash_table_insert (members, member,
                           g_bytes_ref (g_hash_table_lookup (sources, path->data)));
    }
  json_object_set_array_member (root, "sources", files);
}

static void
copy_member (gpointer name, gpointer bytes, gpointer members)
{
  if (!g_str_has_prefix (name, SOURCE_MEMBER_PREFIX) && !cg_bases_own_member (name))
    g_hash_table_insert (members, g_strdup (name), g_bytes_ref (bytes));
}

GBytes *
cg_document_write (const CgDocument *document, GCancellable *cancellable, GError **error)
{
  g_autoptr (GHashTable) members = cg_members_new ();
  JsonObject *root = json_object_new ();
  g_autoptr (JsonNode) node = cg_json_take_object (root);
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GPtrArray) bases = cg_annotations_list_bases (document->annotations, document->state);

  json_object_set_string_member (root, VERSION_KEY, CG_DOCUMENT_VERSION);
  cg_annotations_to_json (document->annotations, root);
  json_object_set_object_member (root, "view", cg_view_state_to_json (document->state));
  if (document->recorded > 0)
    json_object_set_int_member (root, "recorded", document->recorded);
  if (document->annotations->sources != NULL)
    write_sources (document->annotations->sources, root, members);
  if (document->stored != NULL)
    restore_remainder (document, root);
  /* A profile never changes, so one from a later version goes back as it came. */
  if (document->stored_members != NULL)
    g_hash_table_foreach (document->stored_members, copy_member, members);
  else
    json_object_set_object_member (root, "profile",
                                   cg_profile_to_tables (document->profile, members));
  cg_bases_name_in_views (bases, document->annotations, document->state, root);
  cg_bases_write (bases, root, members);

  cg_json_append (text, node, 3);
  if (text->len > CG_JSON_MAX_BYTES)
    {
      g_set_error (error, CG_ERROR, CG_ERROR_LIMIT,
                   _ ("The notes, views and parts are past a document’s limit of %u MiB of text"),
                   (guint) (CG_JSON_MAX_BYTES >> 20));
      return NULL;
    }
  g_hash_table_insert (members, g_strdup (MAIN_MEMBER),
                       g_string_free_to_bytes (g_steal_pointer (&text)));
  return cg_zip_write (members, MAIN_MEMBER, cancellable, error);
}
