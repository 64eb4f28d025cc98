#include "run/cg-processes.h"

#include <glib/gstdio.h>
#include <unistd.h>

/* In /proc/PID/stat, counted from the one after the name. */
#define PARENT_FIELD 1
#define START_FIELD 19

typedef struct
{
  pid_t pid;
  pid_t parent;
  gint64 start;
} Process;

static char *
read_entry (int pid, const char *name, gsize *length)
{
  g_autofree char *path = g_strdup_printf ("/proc/%d/%s", pid, name);
  char *text = NULL;

  return g_file_get_contents (path, &text, length, NULL) ? text : NULL;
}

static int
compare_ages (gconstpointer a, gconstpointer b)
{
  const Process *first = a, *second = b;

  if (first->start != second->start)
    return first->start < second->start ? -1 : 1;
  return first->pid - second->pid;
}

/* The oldest comes first. */
static GArray *
list_processes (void)
{
  GArray *processes = g_array_new (FALSE, FALSE, sizeof (Process));
  g_autoptr (GDir) folder = g_dir_open ("/proc", 0, NULL);

  for (const char *name; folder != NULL && (name = g_dir_read_name (folder)) != NULL;)
    {
      Process process = { .pid = (pid_t) g_ascii_strtoll (name, NULL, 10) };
      g_autofree char *text = process.pid > 0 ? read_entry (process.pid, "stat", NULL) : NULL;
      const char *name_end = text != NULL ? strrchr (text, ')') : NULL;
      g_auto (GStrv) fields = name_end != NULL ? g_strsplit (name_end + 2, " ", -1) : NULL;

      if (fields == NULL || g_strv_length (fields) <= START_FIELD)
        continue;
      process.parent = (pid_t) g_ascii_strtoll (fields[PARENT_FIELD], NULL, 10);
      process.start = g_ascii_strtoll (fields[START_FIELD], NULL, 10);
      g_array_append_val (processes, process);
    }
  g_array_sort (processes, compare_ages);
  return processes;
}

CgRecipe *
cg_process_dup_recipe (int pid)
{
  g_autofree char *path = g_strdup_printf ("/proc/%d", pid);
  g_autofree char *link = g_build_filename (path, "cwd", NULL);
  g_autoptr (GPtrArray) words = g_ptr_array_new_null_terminated (0, NULL, TRUE);
  g_autofree char *folder = NULL;
  g_autofree char *line = NULL;
  gsize length = 0;
  GStatBuf status;
  CgRecipe *recipe;

  if (g_stat (path, &status) == 0 && status.st_uid == getuid ())
    line = read_entry (pid, "cmdline", &length);
  /* The kernel's threads, and processes that have ended, have no command. */
  if (line == NULL || length == 0)
    return NULL;
  for (char *word = line; word < line + length; word += strlen (word) + 1)
    g_ptr_array_add (words, word);
  folder = g_file_read_link (link, NULL);
  recipe = cg_recipe_new ((const char *const *) words->pdata, folder, NULL, "perf");
  recipe->pid = pid;
  return recipe;
}

GPtrArray *
cg_process_list_recipes (void)
{
  g_autoptr (GArray) processes = list_processes ();
  GPtrArray *recipes = g_ptr_array_new_with_free_func ((GDestroyNotify) cg_recipe_free);

  for (guint i = processes->len; i-- > 0;)
    {
      const pid_t pid = g_array_index (processes, Process, i).pid;
      CgRecipe *recipe = pid != getpid () ? cg_process_dup_recipe (pid) : NULL;

      if (recipe != NULL)
        g_ptr_array_add (recipes, recipe);
    }
  return recipes;
}

GArray *
cg_process_list_descendants (int ancestor)
{
  g_autoptr (GArray) processes = list_processes ();
  GArray *family = g_array_new (FALSE, FALSE, sizeof (pid_t));

  g_array_append_val (family, ancestor);
  for (guint member = 0; member < family->len && family->len <= processes->len; member++)
    for (guint i = 0; i < processes->len; i++)
      if (g_array_index (processes, Process, i).parent == g_array_index (family, pid_t, member))
        g_array_append_val (family, g_array_index (processes, Process, i).pid);
  return g_array_remove_index (family, 0);
}
