#include "app/record/cg-recordings.h"

#include "app/cg-settings.h"
#include "base/cg-text.h"
#include "formats/cg-safe-write.h"
#include "formats/document/cg-document-format.h"
#include "formats/io/cg-folder.h"
#include "run/cg-profilers.h"
#include "state/cg-annotations-merge.h"

#include <errno.h>
#include <glib/gstdio.h>

#define RECENT_KEY "recent-commands"
#define MAX_RECENT 12
#define MAX_WITHOUT_NOTES 30
#define NAME_PATTERN "-[0-9]{8}-[0-9]{6}(-[0-9]+)?\\" CG_DOCUMENT_SUFFIX "$"

static char *
dup_folder (void)
{
  return g_build_filename (g_get_user_data_dir (), "callgaze", "recordings", NULL);
}

static gint64
get_time (GFile *file)
{
  GStatBuf status;

  return g_stat (g_file_peek_path (file), &status) == 0 ? status.st_mtime : 0;
}

static int
compare_latest_first (gconstpointer a, gconstpointer b)
{
  const gint64 first = get_time (*(GFile *const *) a), second = get_time (*(GFile *const *) b);

  return (first < second) - (first > second);
}

/* A document that the user has named or written in is theirs. */
static gboolean
is_untouched (GFile *file)
{
  g_autoptr (CgAnnotations) none = cg_annotations_new ();
  g_autoptr (CgAnnotations) annotations = NULL;

  return g_regex_match_simple (NAME_PATTERN, g_file_peek_path (file), G_REGEX_RAW, 0)
         && cg_file_read_annotations (file, &annotations) && annotations != NULL
         && cg_annotations_include (none, annotations);
}

static void
make_room (GFile *folder)
{
  g_autoptr (GPtrArray) files = cg_folder_list (folder, CG_DOCUMENT_SUFFIX, NULL, NULL);

  if (files == NULL)
    return;
  g_ptr_array_sort (files, compare_latest_first);
  for (guint i = MAX_WITHOUT_NOTES - 1; i < files->len; i++)
    if (is_untouched (files->pdata[i]))
      g_file_delete (files->pdata[i], NULL, NULL);
}

/* The script says more than its interpreter. */
static char *
dup_subject (const CgRecipe *recipe)
{
  const char *word = recipe->command[0];
  const guint last = g_strv_length (recipe->command) - 1;

  for (guint i = last; i > 0; i--)
    if (cg_profiler_find_for_interpreter (recipe->command[0]) != NULL
        && cg_profiler_find_for_script (recipe->command[i]) != NULL)
      word = recipe->command[i];
  return g_strcanon (g_strndup (cg_text_get_basename (word), 40),
                     G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "+-_", '-');
}

GFile *
cg_recordings_make_file (const CgRecipe *recipe, GError **error)
{
  g_autofree char *path = dup_folder ();
  g_autoptr (GFile) folder = g_file_new_for_path (path);
  g_autoptr (GDateTime) now = g_date_time_new_now_local ();
  g_autofree char *time = g_date_time_format (now, "%Y%m%d-%H%M%S");
  g_autofree char *subject = dup_subject (recipe);

  if (g_mkdir_with_parents (path, 0700) != 0)
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED, "%s: %s", path, g_strerror (errno));
      return NULL;
    }
  make_room (folder);
  for (guint number = 1;; number++)
    {
      g_autofree char *name =
          number == 1 ? g_strdup_printf ("%s-%s" CG_DOCUMENT_SUFFIX, subject, time)
                      : g_strdup_printf ("%s-%s-%u" CG_DOCUMENT_SUFFIX, subject, time, number);
      g_autoptr (GFile) file = g_file_get_child (folder, name);

      if (!g_file_query_exists (file, NULL))
        return g_steal_pointer (&file);
    }
}

void
cg_recordings_restore_folder (CgDocument *document)
{
  g_autofree char *folder = dup_folder ();
  g_autoptr (CgRecipe) recipe =
      document->stored != NULL && g_strcmp0 (document->folder, folder) == 0
          ? cg_recipe_new_from_json (document->stored)
          : NULL;

  if (recipe != NULL)
    cg_set_string (&document->folder, recipe->folder);
}

GPtrArray *
cg_recent_recipes_list (void)
{
  g_auto (GStrv) texts = g_settings_get_strv (cg_get_settings (), RECENT_KEY);
  GPtrArray *recipes = g_ptr_array_new_with_free_func ((GDestroyNotify) cg_recipe_free);

  for (char **text = texts; *text != NULL; text++)
    {
      CgRecipe *recipe = cg_recipe_new_from_json (*text);

      if (recipe != NULL)
        g_ptr_array_add (recipes, recipe);
    }
  return recipes;
}

void
cg_recent_recipes_add (const CgRecipe *recipe)
{
  g_auto (GStrv) before = g_settings_get_strv (cg_get_settings (), RECENT_KEY);
  g_autofree char *latest = cg_recipe_to_json (recipe);
  const char *texts[MAX_RECENT + 1] = { latest };
  guint n_texts = 1;

  if (recipe->pid != 0)
    return;
  for (char **text = before; *text != NULL && n_texts < MAX_RECENT; text++)
    if (!g_str_equal (*text, latest))
      texts[n_texts++] = *text;
  g_settings_set_strv (cg_get_settings (), RECENT_KEY, texts);
}
