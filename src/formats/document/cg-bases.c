#include "formats/document/cg-bases.h"

#include "formats/document/cg-json-reading.h"
#include "formats/document/cg-profile-tables.h"
#include "formats/document/cg-zip.h"

#include <glib/gi18n.h>

#define MAX_BASES 1000

/* Lends the "compare" object of the saved view at @position, or past those, of the root's view. */
static JsonObject *
get_comparison (JsonObject *root, guint position, GError **fault)
{
  JsonArray *views = cg_json_get_array (root, "views", fault);
  JsonObject *holder = position < cg_json_count (views)
                           ? cg_json_get_object_at (views, position, "views", fault)
                           : root;

  return cg_json_get_object (cg_json_get_object (holder, "view", fault), "compare", fault);
}

static CgViewState *
get_state (const CgAnnotations *annotations, const CgViewState *state, guint position)
{
  return position < annotations->views->len
             ? ((const CgSavedView *) annotations->views->pdata[position])->state
             : (CgViewState *) state;
}

void
cg_bases_name_in_views (const GPtrArray *bases, const CgAnnotations *annotations,
                        const CgViewState *state, JsonObject *root)
{
  g_autoptr (GError) fault = NULL;

  for (guint i = 0; i < annotations->views->len + (state != NULL); i++)
    {
      const CgCompareSettings *settings = &get_state (annotations, state, i)->compare;
      JsonObject *comparison = get_comparison (root, i, &fault);
      guint position;

      if (comparison == NULL)
        continue;
      json_object_remove_member (comparison, "base");
      if (settings->mode != CG_COMPARE_FILE)
        continue;
      /* A view that has lost its base must not come to name that of another. */
      if (!g_ptr_array_find ((GPtrArray *) bases, settings->base, &position))
        position = MAX_BASES;
      if (position > 0)
        json_object_set_int_member (comparison, "base", position);
    }
}

void
cg_bases_find_for_views (const GPtrArray *bases, CgAnnotations *annotations, CgViewState *state,
                         JsonObject *root, GError **fault)
{
  for (guint i = 0; i < annotations->views->len + (state != NULL); i++)
    {
      CgViewState *own = get_state (annotations, state, i);
      const gint64 position =
          cg_json_get_natural (get_comparison (root, i, fault), "base", 0, G_MAXUINT, fault);

      /* The view that a document opens in always has one at hand, for "callgaze-cli compare". */
      if (position < bases->len && (own->compare.mode == CG_COMPARE_FILE || own == state))
        cg_base_set (&own->compare.base, bases->pdata[position]);
    }
}

static char *
dup_prefix (guint position)
{
  return position == 0 ? g_strdup ("base/") : g_strdup_printf ("more_bases/%u/", position);
}

gboolean
cg_bases_own_member (const char *name)
{
  return g_str_has_prefix (name, "base/") || g_str_has_prefix (name, "more_bases/");
}

/* A base's tables name its members without their prefix. */
static void
copy_members (GHashTable *from, const char *old_prefix, GHashTable *to, const char *new_prefix)
{
  GHashTableIter iter;
  gpointer name, bytes;

  for (g_hash_table_iter_init (&iter, from); g_hash_table_iter_next (&iter, &name, &bytes);)
    if (g_str_has_prefix (name, old_prefix))
      g_hash_table_insert (
          to, g_strconcat (new_prefix, (const char *) name + strlen (old_prefix), NULL),
          g_bytes_ref (bytes));
}

void
cg_bases_write (const GPtrArray *bases, JsonObject *root, GHashTable *members)
{
  g_autoptr (JsonArray) more = json_array_new ();

  for (guint i = 0; i < bases->len; i++)
    {
      const CgBase *base = bases->pdata[i];
      g_autoptr (GHashTable) own_members = cg_members_new ();
      g_autofree char *prefix = dup_prefix (i);
      JsonObject *object = cg_profile_to_tables (base->profile, own_members);

      json_object_set_string_member (object, "name", base->name);
      json_object_set_int_member (object, "recorded", base->recorded);
      if (i == 0)
        json_object_set_object_member (root, "base", object);
      else
        json_array_add_object_element (more, object);
      copy_members (own_members, "", members, prefix);
    }
  if (bases->len > 1)
    json_object_set_array_member (root, "more_bases", json_array_ref (more));
}

GPtrArray *
cg_bases_read (JsonObject *root, GHashTable *members, GCancellable *cancellable, GError **fault)
{
  GPtrArray *bases = g_ptr_array_new_with_free_func ((GDestroyNotify) cg_base_unref);
  JsonArray *more = cg_json_get_array (root, "more_bases", fault);

  if (!cg_json_holds (cg_json_get (root, "base"), JSON_TYPE_OBJECT))
    return bases;
  if (cg_json_count (more) >= MAX_BASES)
    cg_fault (fault, _ ("The document has more than the limit of %d bases"), MAX_BASES);
  for (guint i = 0; i <= cg_json_count (more) && *fault == NULL; i++)
    {
      JsonObject *object = i == 0 ? json_object_get_object_member (root, "base")
                                  : cg_json_get_object_at (more, i - 1, "more_bases", fault);
      g_autoptr (GHashTable) own_members = cg_members_new ();
      g_autofree char *prefix = dup_prefix (i);
      CgBase *base =
          cg_base_new (cg_json_get_string (object, "name", "", fault),
                       cg_json_get_natural (object, "recorded", 0, G_MAXINT64 / 2, fault));

      g_ptr_array_add (bases, base);
      copy_members (members, prefix, own_members, "");
      if (*fault == NULL)
        base->profile = cg_profile_from_tables (object, own_members, NULL, cancellable, fault);
    }
  return bases;
}
