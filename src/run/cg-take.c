#include "run/cg-take.h"

#include "formats/cg-loader.h"
#include "formats/cg-safe-write.h"
#include "formats/document/cg-document-format.h"
#include "formats/io/cg-output.h"
#include "run/cg-hooks.h"

#include <errno.h>
#include <ftw.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <sys/wait.h>
#include <unistd.h>

static gboolean
fail_with_errno (const char *path, GError **error)
{
  const int code = errno;
  g_autofree char *name = g_filename_display_name (path);

  g_set_error (error, G_IO_ERROR, (int) g_io_error_from_errno (code), "%s: %s", name,
               g_strerror (code));
  return FALSE;
}

static gboolean
write_file (GFile *file, GBytes *content, const CgWrite *write, CgTake *self, GError **error)
{
  char *remark = NULL;
  const gboolean is_written = cg_safe_write (file, content, write, &remark, error);

  if (remark != NULL)
    g_ptr_array_add (self->remarks, remark);
  return is_written;
}

/* Somebody else's folder of that name is an error, and is not removed. */
static gboolean
prepare_scratch (CgTake *self, const CgPlan *plan, GError **error)
{
  const CgProfiler *profiler = plan->profiler;
  g_autofree char *out = g_build_filename (plan->scratch, "out", NULL);
  g_autofree char *hooks = g_build_filename (plan->scratch, "hook", NULL);
  g_autoptr (GFile) file = NULL;
  g_autoptr (GBytes) hook = NULL;

  if (g_mkdir (plan->scratch, 0700) != 0)
    return fail_with_errno (plan->scratch, error);
  self->scratch = g_strdup (plan->scratch);
  if (g_mkdir (out, 0700) != 0 || g_mkdir (hooks, 0700) != 0)
    return fail_with_errno (plan->scratch, error);
  if (profiler->hook == NULL)
    return TRUE;
  file = g_file_new_build_filename (hooks, profiler->hook_name, NULL);
  hook = g_bytes_new_static (profiler->hook, strlen (profiler->hook));
  return write_file (file, hook, &(CgWrite){ 0 }, self, error);
}

static void
ignore_output (const char *bytes, gsize length, gpointer data)
{
}

/* Runs one of the profiler's own steps, which a stop leaves to finish. */
static gboolean
run_quietly (const CgChild *child, GCancellable *cancellable, int *status, GError **error)
{
  return cg_child_run (
      child, &(CgControl){ .cancellable = cancellable, .on_output = ignore_output }, status, error);
}

static gboolean
check_interpreter (const CgPlan *plan, CgChild child, GCancellable *cancellable, GError **error)
{
  const char *const *check = plan->profiler->check;
  int status;

  child.argv = (char *const[]){ plan->argv[0], (char *) check[0], (char *) check[1], NULL };
  return check[0] == NULL
         || (run_quietly (&child, cancellable, &status, error)
             && (status == 0 || cg_profiler_fail_missing (plan->profiler, error)));
}

/* Sets the take's path to the largest file in @folder, and *@below to a folder in it, if it has
 * one. Returns how many files are not empty. */
static guint
find_profile (CgTake *self, const char *folder, char **below)
{
  g_autoptr (GDir) entries = g_dir_open (folder, 0, NULL);
  goffset largest = 0;
  guint n_files = 0;

  for (const char *name; entries != NULL && (name = g_dir_read_name (entries)) != NULL;)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);
      GStatBuf status;

      if (g_lstat (path, &status) != 0 || status.st_size == 0)
        continue;
      if (S_ISDIR (status.st_mode))
        cg_set_string (below, path);
      if (!S_ISREG (status.st_mode))
        continue;
      n_files++;
      if (status.st_size > largest)
        cg_set_string (&self->path, path);
      largest = MAX (largest, status.st_size);
    }
  return n_files;
}

/* Turns heaptrack's addresses into names. On some programs that takes memory without end. */
static gboolean
interpret (CgTake *self, const CgPlan *plan, GCancellable *cancellable, GError **error)
{
  g_autofree char *raw = g_steal_pointer (&self->path);
  const guint64 memory = (guint64) sysconf (_SC_PHYS_PAGES) * (guint64) sysconf (_SC_PAGESIZE);
  int status;

  self->path = g_build_filename (self->scratch, "heaptrack", NULL);
  if (!run_quietly (&(CgChild){ .argv = (char *const[]){ plan->interpreting, NULL },
                                .folder = plan->recipe->folder,
                                .input = raw,
                                .output = self->path,
                                .max_bytes = memory / 2 },
                    cancellable, &status, error))
    return FALSE;
  if (status != 0)
    g_set_error_literal (error, CG_RUN_ERROR, CG_RUN_ERROR_NO_PROFILE,
                         _ ("heaptrack could not work out the names in its recording. Massif and "
                            "DHAT measure memory too."));
  return status == 0;
}

/* Returns NULL if all went well. */
static char *
describe_end (int status, gboolean was_stopped)
{
  if (was_stopped)
    return g_strdup (_ ("The recording was stopped."));
  if (WIFSIGNALED (status))
    return g_strdup_printf (_ ("The program was ended by signal %d (%s)."), WTERMSIG (status),
                            g_strsignal (WTERMSIG (status)));
  return status != 0
             ? g_strdup_printf (_ ("The program ended with status %d."), WEXITSTATUS (status))
             : NULL;
}

static gboolean
collect (CgTake *self, const CgPlan *plan, const char *end, GError **error)
{
  const CgProfiler *profiler = plan->profiler;
  g_autofree char *out = g_build_filename (self->scratch, "out", NULL);
  g_autofree char *below = NULL;
  g_autofree char *further = NULL;
  guint n_files = find_profile (self, out, &below);

  /* That is where a runtime that was killed had its unfinished pieces. */
  if (n_files == 0 && below != NULL)
    n_files = find_profile (self, below, &further);
  if (n_files == 0)
    {
      g_autofree char *fact = g_strdup_printf (_ ("%s wrote no profile."), profiler->title);
      g_autofree char *text =
          g_strjoin (" ", end != NULL ? end : "", fact,
                     profiler->silence != NULL ? _ (profiler->silence) : NULL, NULL);

      g_set_error_literal (error, CG_RUN_ERROR, CG_RUN_ERROR_NO_PROFILE, g_strstrip (text));
      return FALSE;
    }
  if (end != NULL)
    g_ptr_array_add (self->remarks, g_strdup (end));
  if (n_files > 1)
    g_ptr_array_add (
        self->remarks,
        g_strdup_printf (
            _ ("%s wrote %u files, for several processes, threads or stretches of time. "
               "Only the largest is kept."),
            profiler->title, n_files));
  return TRUE;
}

CgTake *
cg_take_record (const CgPlan *plan, CgControl *control, GError **error)
{
  g_autoptr (CgTake) self = g_new0 (CgTake, 1);
  g_auto (GStrv) environment = cg_plan_dup_environment (plan);
  g_autofree char *stop_file = g_build_filename (plan->scratch, CG_STOP_FILE, NULL);
  const CgChild child = { .argv = plan->argv,
                          .folder = plan->recipe->pid == 0 ? plan->recipe->folder : NULL,
                          .environment = environment,
                          .stop_file = stop_file };
  g_autofree char *end = NULL;
  int status;

  self->recipe = cg_recipe_copy (plan->recipe);
  self->remarks = g_ptr_array_new_with_free_func (g_free);
  if (!prepare_scratch (self, plan, error)
      || !check_interpreter (plan, child, control->cancellable, error)
      || !cg_child_run (&child, control, &status, error))
    return NULL;
  self->was_stopped = g_atomic_int_get (&control->stop) != CG_STOP_NOT_ASKED;
  self->is_cut_short = self->was_stopped || WIFSIGNALED (status);
  end = describe_end (status, self->was_stopped);
  if (!collect (self, plan, end, error)
      || (plan->interpreting != NULL && !interpret (self, plan, control->cancellable, error)))
    return NULL;
  return g_steal_pointer (&self);
}

static int
remove_entry (const char *path, const struct stat *status, int kind, struct FTW *place)
{
  (void) g_remove (path);
  return 0;
}

void
cg_take_free (CgTake *self)
{
  if (self->scratch != NULL)
    nftw (self->scratch, remove_entry, 8, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
  g_free (self->scratch);
  g_free (self->path);
  cg_recipe_free (self->recipe);
  g_ptr_array_unref (self->remarks);
  g_free (self);
}

gboolean
cg_take_check_output (const CgRecipe *recipe, GFile *file, GError **error)
{
  g_autoptr (CgDocument) named = cg_document_new ();
  g_autoptr (GFile) folder = g_file_new_for_path (recipe->folder);
  g_autofree char *parent = g_path_get_dirname (g_file_peek_path (file));

  for (char **word = recipe->command; *word != NULL; word++)
    g_ptr_array_add (named->inputs, g_file_resolve_relative_path (folder, *word));
  return cg_safe_write_check (file, &(CgWrite){ .document = named }, error)
         && cg_output_check (file, error)
         && (g_access (parent, W_OK | X_OK) == 0 || fail_with_errno (parent, error));
}

/* Some profilers note no command, and some their own. */
static void
name_command (const CgRecipe *recipe, CgProfile *profile)
{
  g_autofree char *command = cg_words_to_text ((const char *const *) recipe->command);

  for (CgId part = 0; part < cg_profile_count_parts (profile); part++)
    cg_execution_info_set (cg_part_get_info (cg_profile_get_part (profile, part)), CG_INFO_COMMAND,
                           g_variant_new_string (command));
}

static gboolean
save_document (CgTake *self, GFile *file, GCancellable *cancellable, GError **error)
{
  g_autoptr (GFile) written = g_file_new_for_path (self->path);
  g_autoptr (CgDocument) document =
      cg_load (&written, 1, &(CgLoadOptions){ .cancellable = cancellable }, error);
  g_autoptr (GBytes) content = NULL;

  if (document == NULL)
    return FALSE;
  name_command (self->recipe, document->profile);
  cg_recipe_store (self->recipe, document);
  document->state->page = CG_PAGE_OVERVIEW;
  content = cg_document_write (document, cancellable, error);
  return content != NULL
         && write_file (file, content, &(CgWrite){ .document = document, .is_document = TRUE },
                        self, error);
}

gboolean
cg_take_save (CgTake *self, GFile *file, GCancellable *cancellable, GError **error)
{
  g_autoptr (GMappedFile) mapped = NULL;
  g_autoptr (GBytes) content = NULL;

  if (g_str_has_suffix (g_file_peek_path (file), CG_DOCUMENT_SUFFIX))
    return save_document (self, file, cancellable, error);
  mapped = g_mapped_file_new (self->path, FALSE, error);
  content = mapped != NULL ? g_mapped_file_get_bytes (mapped) : NULL;
  return content != NULL && write_file (file, content, &(CgWrite){ 0 }, self, error);
}
