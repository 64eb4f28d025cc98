#include "run/cg-plan.h"

#include "base/cg-text.h"
#include "run/cg-perf-access.h"
#include "run/cg-processes.h"

#include <glib/gi18n.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* The kernel reads no more of a script's first line. */
#define MAX_FIRST_LINE 256

typedef struct
{
  const CgRecipe *recipe;
  const char *scratch;
  GStrv environment;
  GPtrArray *command;
  GPtrArray *settings;
  char *library; /* heaptrack's folder */
} Draft;

static void
clear_draft (Draft *self)
{
  g_strfreev (self->environment);
  g_ptr_array_unref (self->command);
  g_ptr_array_unref (self->settings);
  g_free (self->library);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Draft, clear_draft)

/* @format takes one text. */
static gboolean
fail_at (GError **error, const char *format, const char *word)
{
  g_autofree char *text = cg_text_for_bytes (word);
  g_autoptr (GString) message = g_string_new (format);

  g_string_replace (message, "%s", text, 1);
  g_set_error_literal (error, CG_RUN_ERROR, CG_RUN_ERROR_COMMAND, message->str);
  return FALSE;
}

gboolean
cg_profiler_fail_missing (const CgProfiler *profiler, GError **error)
{
  g_set_error (error, CG_RUN_ERROR, CG_RUN_ERROR_MISSING,
               _ ("%s is not installed. On Debian it is in the package %s."), profiler->title,
               profiler->package);
  return FALSE;
}

static GStrv
apply_setting (GStrv environment, const char *setting)
{
  g_auto (GStrv) halves = g_strsplit (setting, "=", 2);

  return g_environ_setenv (environment, halves[0], halves[1], TRUE);
}

/* Takes ownership of @setting. */
static void
add_setting (Draft *self, char *setting)
{
  self->environment = apply_setting (self->environment, setting);
  g_ptr_array_add (self->settings, setting);
}

static gboolean
is_program (const char *path)
{
  return g_file_test (path, G_FILE_TEST_IS_REGULAR) && access (path, X_OK) == 0;
}

static char *
dup_path (const Draft *self, const char *name)
{
  return g_path_is_absolute (name) ? g_strdup (name)
                                   : g_build_filename (self->recipe->folder, name, NULL);
}

/* As execvp() would, in the recipe's folder and with its PATH. */
static char *
find_program (const Draft *self, const char *name)
{
  const char *list = g_environ_getenv (self->environment, "PATH");
  g_auto (GStrv) folders = g_strsplit (strchr (name, '/') != NULL ? ":"
                                       : list != NULL             ? list
                                                                  : "/usr/bin:/bin",
                                       ":", -1);

  for (char **folder = folders; *folder != NULL; folder++)
    {
      g_autofree char *relative = g_build_filename (
          *folder, g_str_has_prefix (name, "./") && name[2] != '/' ? name + 2 : name, NULL);
      g_autofree char *path = dup_path (self, relative);

      if (is_program (path))
        return g_steal_pointer (&path);
    }
  return NULL;
}

/* Returns the interpreter and options that a script names after "#!", past any "env"; or NULL. */
static GStrv
read_interpreter (const char *path)
{
  char line[MAX_FIRST_LINE] = "";
  FILE *file = fopen (path, "re");
  const gboolean is_script =
      file != NULL && fgets (line, sizeof line, file) != NULL && g_str_has_prefix (line, "#!");
  g_auto (GStrv) words = is_script ? cg_words_from_text (line + 2, NULL) : NULL;
  char **first = words;

  if (file != NULL)
    (void) fclose (file);
  if (words == NULL || *first == NULL)
    return NULL;
  if (g_str_equal (cg_text_get_basename (*first), "env"))
    for (first++; *first != NULL && g_str_equal (*first, "-S");)
      first++;
  return *first != NULL && cg_profiler_find_for_interpreter (*first) != NULL ? g_strdupv (first)
                                                                             : NULL;
}

static void
insert_words (GPtrArray *command, guint position, char *const *words)
{
  for (; *words != NULL; words++)
    g_ptr_array_insert (command, (int) position++, g_strdup (*words));
}

static gboolean
is_setting (const char *word)
{
  return g_regex_match_simple ("^[A-Za-z_][A-Za-z0-9_]*=", word, G_REGEX_RAW, 0);
}

/* Makes the first word the program that does the work, as "env" or a script would hide it. */
static gboolean
uncover_program (Draft *self, GError **error)
{
  GPtrArray *command = self->command;
  g_autofree char *path = NULL;
  g_autofree char *nearby = NULL;
  g_auto (GStrv) interpreter = NULL;
  const CgProfiler *by_suffix;

  if (command->len > 1 && g_str_equal (cg_text_get_basename (command->pdata[0]), "env")
      && *(char *) command->pdata[1] != '-')
    g_ptr_array_remove_index (command, 0);
  while (command->len > 1 && is_setting (command->pdata[0]))
    add_setting (self, g_ptr_array_steal_index (command, 0));

  path = find_program (self, command->pdata[0]);
  nearby = dup_path (self, command->pdata[0]);
  by_suffix = cg_profiler_find_for_script (nearby);
  if (path != NULL && (interpreter = read_interpreter (path)) != NULL)
    {
      g_free (command->pdata[0]);
      command->pdata[0] = g_steal_pointer (&path);
      insert_words (command, 0, interpreter);
    }
  else if (path == NULL && by_suffix != NULL && g_file_test (nearby, G_FILE_TEST_IS_REGULAR))
    g_ptr_array_insert (command, 0, g_strdup (by_suffix->usual_interpreter));
  else if (path == NULL && is_program (nearby))
    return fail_at (error,
                    _ ("“%s” is not on the PATH. Put ./ before it for the one in this folder."),
                    command->pdata[0]);
  else if (path == NULL && g_file_test (nearby, G_FILE_TEST_EXISTS))
    return fail_at (error, _ ("“%s” is not a program that you may run."), command->pdata[0]);
  return TRUE;
}

/* Returns the first of the @places that exists, seen from the folder of heaptrack's script. */
static char *
find_beside (const char *script, const char *const *places, const char *name)
{
  g_autofree char *real = script != NULL ? realpath (script, NULL) : NULL;
  g_autofree char *folder = real != NULL ? g_path_get_dirname (real) : NULL;

  for (; folder != NULL && *places != NULL; places++)
    {
      g_autofree char *relative = g_build_filename ("..", *places, name, NULL);
      g_autofree char *path = g_canonicalize_filename (relative, folder);

      if (g_file_test (path, G_FILE_TEST_EXISTS))
        return g_steal_pointer (&path);
    }
  return NULL;
}

static gboolean
find_heaptrack (Draft *self, CgPlan *plan)
{
  static const char *const places[] = { "lib/heaptrack",
                                        "lib64/heaptrack",
                                        "lib/heaptrack/libexec",
                                        "lib64/heaptrack/libexec",
                                        "libexec/heaptrack",
                                        "libexec",
                                        NULL };
  g_autofree char *script = find_program (self, "heaptrack");
  g_autofree char *preload = find_beside (script, places, "libheaptrack_preload.so");

  self->library = preload != NULL ? g_path_get_dirname (preload) : NULL;
  plan->interpreting = find_beside (script, places, "heaptrack_interpret");
  return preload != NULL && plan->interpreting != NULL;
}

static char *
expand (const Draft *self, const char *word)
{
  GString *text = g_string_new (word);

  if (strstr (word, "@lib") != NULL)
    g_string_replace (text, "@lib", self->library, 1);
  else
    g_string_replace (text, "@", self->scratch, 0);
  return g_string_free (text, FALSE);
}

static void
add_words (const Draft *self, GPtrArray *words, const char *const *patterns)
{
  for (; *patterns != NULL; patterns++)
    g_ptr_array_add (words, expand (self, *patterns));
}

static void
prepend_to_variable (Draft *self, const char *name, const char *value, const char *separator)
{
  const char *present = g_environ_getenv (self->environment, name);

  add_setting (self,
               g_strconcat (name, "=", value,
                            present != NULL && *present != '\0' ? separator : NULL, present, NULL));
}

static void
add_environment (Draft *self, const CgProfiler *profiler)
{
  for (const char *const *pattern = profiler->environment; *pattern != NULL; pattern++)
    {
      g_auto (GStrv) halves = g_strsplit (*pattern, "+=", 2);
      g_autofree char *value = halves[1] != NULL ? expand (self, halves[1]) : NULL;

      if (value != NULL)
        prepend_to_variable (self, halves[0], value, ":");
      else
        add_setting (self, expand (self, *pattern));
    }
}

static gboolean
put_tool_first (Draft *self, CgPlan *plan, GPtrArray *options, GError **error)
{
  const CgProfiler *profiler = plan->profiler;
  char *tool = find_program (self, profiler->tool);
  gboolean may_watch_kernel = FALSE;

  if (tool == NULL)
    return cg_profiler_fail_missing (profiler, error);
  g_ptr_array_insert (options, 0, tool);
  if (profiler->needs_perf_events
      && !cg_perf_check_access (self->recipe->pid, &may_watch_kernel, error))
    return FALSE;
  if (profiler->needs_perf_events)
    g_ptr_array_add (options, g_strdup_printf ("--mmap-pages=%uK", cg_perf_get_buffer_size ()));
  add_words (self, options, may_watch_kernel ? profiler->kernel_options : profiler->user_options);
  plan->lacks_waits = profiler->needs_perf_events && !may_watch_kernel;
  g_ptr_array_add (options, g_strdup (self->recipe->pid != 0 ? "--pid" : "--"));
  if (self->recipe->pid != 0)
    g_ptr_array_add (options, g_strdup_printf ("%d", self->recipe->pid));
  insert_words (self->command, 0, (GStrv) options->pdata);
  return TRUE;
}

static gboolean
add_profiler (Draft *self, CgPlan *plan, GError **error)
{
  const CgProfiler *profiler = plan->profiler;
  g_autoptr (GPtrArray) options = g_ptr_array_new_null_terminated (0, g_free, TRUE);
  g_autofree char *joined = NULL;

  if (profiler->needs_interpreting && !find_heaptrack (self, plan))
    return cg_profiler_fail_missing (profiler, error);
  add_environment (self, profiler);
  add_words (self, options, profiler->options);
  if (options->len == 0)
    return TRUE;
  if (profiler->tool != NULL)
    return put_tool_first (self, plan, options, error);
  if (cg_profiler_find_for_interpreter (self->command->pdata[0]) == profiler)
    insert_words (self->command, 1, (GStrv) options->pdata);
  else if (profiler->options_variable != NULL)
    prepend_to_variable (self, profiler->options_variable,
                         joined = g_strjoinv (" ", (GStrv) options->pdata), " ");
  else
    return fail_at (error, _ ("This profiler needs a command that starts with “%s”."),
                    profiler->usual_interpreter);
  return TRUE;
}

static gboolean
plan_start (Draft *self, CgPlan *plan, GError **error)
{
  const CgProfiler *by_interpreter;
  g_autofree char *program = NULL;

  if (!g_file_test (self->recipe->folder, G_FILE_TEST_IS_DIR))
    return fail_at (error, _ ("There is no folder “%s”."), self->recipe->folder);
  for (char **setting = self->recipe->environment; *setting != NULL; setting++)
    if (is_setting (*setting))
      add_setting (self, g_strdup (*setting));
    else
      return fail_at (error, _ ("The environment takes NAME=VALUE, and not “%s”."), *setting);
  insert_words (self->command, 0, self->recipe->command);
  if (!uncover_program (self, error))
    return FALSE;

  by_interpreter = cg_profiler_find_for_interpreter (self->command->pdata[0]);
  program = find_program (self, self->command->pdata[0]);
  if (program == NULL && by_interpreter != NULL && strchr (self->command->pdata[0], '/') == NULL)
    {
      g_set_error (error, CG_RUN_ERROR, CG_RUN_ERROR_MISSING,
                   _ ("“%s” was not found. On Debian, the package %s brings “%s”."),
                   (char *) self->command->pdata[0], by_interpreter->package,
                   by_interpreter->usual_interpreter);
      return FALSE;
    }
  if (program == NULL)
    return fail_at (error, _ ("The program “%s” was not found."), self->command->pdata[0]);
  if (plan->profiler == NULL)
    plan->profiler = by_interpreter != NULL ? by_interpreter : cg_profiler_find ("perf");
  if (plan->profiler->tool == NULL)
    {
      gpointer name = self->command->pdata[0];

      self->command->pdata[0] = g_steal_pointer (&program);
      g_free (name);
    }
  return add_profiler (self, plan, error);
}

/* The number of a process that has ended may be another's by now. */
static gboolean
plan_attaching (Draft *self, CgPlan *plan, GError **error)
{
  g_autoptr (CgRecipe) running = cg_process_dup_recipe (self->recipe->pid);

  if (running == NULL
      || !g_strv_equal ((const char *const *) running->command,
                        (const char *const *) self->recipe->command))
    return fail_at (error, _ ("The process “%s” has ended."), self->recipe->command[0]);
  plan->profiler = cg_profiler_find ("perf");
  return add_profiler (self, plan, error);
}

char *
cg_plan_make_scratch_name (void)
{
  g_autofree char *name = g_strdup_printf ("callgaze-%08x%04x", g_random_int (),
                                           (guint) g_random_int_range (0, 0x10000));

  return g_canonicalize_filename (name, g_path_is_absolute (g_get_tmp_dir ()) ? g_get_tmp_dir ()
                                                                              : "/tmp");
}

static GStrv
dup_words (const GPtrArray *words)
{
  return words->len > 0 ? g_strdupv ((GStrv) words->pdata) : g_new0 (char *, 1);
}

CgPlan *
cg_plan_new (const CgRecipe *recipe, const char *scratch, GError **error)
{
  g_autoptr (CgPlan) plan = g_new0 (CgPlan, 1);
  g_auto (Draft) draft = { .recipe = recipe,
                           .scratch = scratch,
                           .environment = g_get_environ (),
                           .command = g_ptr_array_new_null_terminated (0, g_free, TRUE),
                           .settings = g_ptr_array_new_null_terminated (0, g_free, TRUE) };

  plan->recipe = cg_recipe_copy (recipe);
  plan->scratch = g_strdup (scratch);
  plan->profiler = cg_profiler_find (recipe->profiler);
  if (!(recipe->pid != 0 ? plan_attaching : plan_start) (&draft, plan, error))
    return NULL;
  plan->argv = dup_words (draft.command);
  plan->settings = dup_words (draft.settings);
  return g_steal_pointer (&plan);
}

void
cg_plan_free (CgPlan *self)
{
  cg_recipe_free (self->recipe);
  g_free (self->scratch);
  g_strfreev (self->argv);
  g_strfreev (self->settings);
  g_free (self->interpreting);
  g_free (self);
}

char *
cg_plan_to_text (const CgPlan *self)
{
  g_autofree char *settings = cg_words_to_text ((const char *const *) self->settings);
  g_autofree char *command = cg_words_to_text ((const char *const *) self->argv);

  return *settings != '\0' ? g_strjoin (" ", "env", settings, command, NULL)
                           : g_steal_pointer (&command);
}

GStrv
cg_plan_dup_environment (const CgPlan *self)
{
  GStrv environment = g_environ_setenv (g_get_environ (), "PWD", self->recipe->folder, TRUE);

  for (char **setting = self->settings; *setting != NULL; setting++)
    environment = apply_setting (environment, *setting);
  return environment;
}
