#include "code/cg-paths.h"

#include <glib/gstdio.h>
#include <limits.h>

#define MAPPINGS_TYPE "a(ayay)"
#define MAX_MAPPINGS 100
/* Files that are unpacked or copied together differ by this much. */
#define SLACK_SECONDS 2

static char *
dup_mappings_path (void)
{
  return g_build_filename (g_get_user_config_dir (), "callgaze", "paths", NULL);
}

/* Pairs of an old and a new prefix, the latest first. */
static GVariant *
read_mappings (void)
{
  g_autofree char *path = dup_mappings_path ();
  g_autofree char *text = NULL;
  GVariant *mappings =
      g_file_get_contents (path, &text, NULL, NULL)
          ? g_variant_parse (G_VARIANT_TYPE (MAPPINGS_TYPE), text, NULL, NULL, NULL)
          : NULL;

  return mappings != NULL ? mappings : g_variant_ref_sink (g_variant_new (MAPPINGS_TYPE, NULL));
}

static char *
dup_with_slashes (const char *path)
{
  return g_strdelimit (g_strdup (path), "\\", '/');
}

/* Windows does not mind the case, and a mapping that fits by chance only adds a candidate. */
static void
add_mapped (GPtrArray *candidates, const char *path, const char *old, const char *new)
{
  const gsize length = strlen (old);

  if (g_ascii_strncasecmp (path, old, length) == 0
      && (length == 0 || old[length - 1] == '/' || path[length] == '/' || path[length] == '\0'))
    g_ptr_array_add (candidates, g_build_filename (new, path + length, NULL));
}

GPtrArray *
cg_paths_list_candidates (const CgOrigin *origin, const char *recorded)
{
  GPtrArray *candidates = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *path = dup_with_slashes (recorded);
  g_autoptr (GVariant) remembered = read_mappings ();
  const char *old, *new;

  if (*path == '\0' || strlen (path) > PATH_MAX)
    return candidates;
  for (const char *const *mapping = origin->mappings; mapping != NULL && *mapping != NULL;
       mapping++)
    {
      g_auto (GStrv) sides = g_strsplit (*mapping, "=", 2);

      if (g_strv_length (sides) == 2)
        add_mapped (candidates, path, g_strdelimit (sides[0], "\\", '/'), sides[1]);
    }
  /* A file that is where it was recorded must not lose to a namesake from another project. */
  if (g_path_is_absolute (recorded))
    g_ptr_array_add (candidates, g_strdup (recorded));
  else if (origin->folder != NULL)
    g_ptr_array_add (candidates, g_build_filename (origin->folder, path, NULL));
  for (gsize i = 0; i < g_variant_n_children (remembered); i++)
    {
      g_variant_get_child (remembered, i, "(^&ay^&ay)", &old, &new);
      add_mapped (candidates, path, old, new);
    }
  /* Java's files are named by package, and Maven and Gradle keep the packages here. */
  if (origin->folder != NULL && g_str_has_suffix (path, ".java"))
    g_ptr_array_add (candidates, g_build_filename (origin->folder, "src/main/java", path, NULL));
  for (const char *tail = path; origin->folder != NULL && tail != NULL;
       tail = strchr (tail + 1, '/'))
    {
      g_ptr_array_add (candidates, g_build_filename (origin->folder, tail, NULL));
      g_ptr_array_add (candidates, g_build_filename (origin->folder, "src", tail, NULL));
    }
  return candidates;
}

/* Cuts off the components that both paths end in. */
static void
cut_common_end (char *old, char *new)
{
  while (*old != '\0')
    {
      char *old_slash = strrchr (old, '/');
      char *new_slash = strrchr (new, '/');

      if (new_slash == NULL || new_slash == new || old_slash == old
          || g_ascii_strcasecmp (old_slash != NULL ? old_slash + 1 : old, new_slash + 1) != 0)
        return;
      *(old_slash != NULL ? old_slash : old) = *new_slash = '\0';
    }
}

gboolean
cg_paths_learn (const char *recorded, const char *actual, GError **error)
{
  g_autofree char *old = dup_with_slashes (recorded);
  g_autofree char *new = g_strdup (actual);
  g_autofree char *path = dup_mappings_path ();
  g_autofree char *folder = g_path_get_dirname (path);
  g_autoptr (GVariant) earlier = read_mappings ();
  g_auto (GVariantBuilder) builder = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE (MAPPINGS_TYPE));
  g_autoptr (GVariant) all = NULL;
  g_autofree char *text = NULL;

  cut_common_end (old, new);
  g_variant_builder_add (&builder, "(^ay^ay)", old, new);
  for (gsize i = 0; i < MIN (g_variant_n_children (earlier), MAX_MAPPINGS - 1); i++)
    {
      g_autoptr (GVariant) mapping = g_variant_get_child_value (earlier, i);

      g_variant_builder_add_value (&builder, mapping);
    }
  all = g_variant_ref_sink (g_variant_builder_end (&builder));
  text = g_variant_print (all, FALSE);
  g_mkdir_with_parents (folder, 0700);
  return g_file_set_contents (path, text, -1, error);
}

gboolean
cg_path_is_newer (const CgOrigin *origin, const char *path)
{
  GStatBuf status;

  return origin->time != 0 && g_stat (path, &status) == 0
         && status.st_mtime > origin->time + SLACK_SECONDS;
}
