#include "app/files/cg-open-file.h"

#include "analysis/compare/cg-carry-over.h"
#include "app/cg-job.h"
#include "app/files/cg-disk-jobs.h"

struct _CgOpenFile
{
  GObject parent_instance;

  CgSession *session;
  GFile *file;
  GPtrArray *companions; /* further GFiles that were opened with it */
  GPtrArray *binaries;   /* paths, ending in NULL */
  gboolean lacks_binaries;
  GFile *original;
  char *stamp;
  CgAnnotations *saved; /* as the file has them */

  CgJob load_job;
  CgLoadOrder *load_order; /* lent by the job while it runs */
  char *failure;
  CgAnnotations *rescued;

  CgJob save_job;
  const CgSaveOrder *save_order; /* likewise */

  GFileMonitor *monitor;
  CgJob stamp_job;
  gboolean is_outdated;

  CgRecovery *recovery;  /* of the present edits */
  GPtrArray *to_recover; /* records that wait for the load */
};

static guint changed_signal, saved_signal, reload_failed_signal;

G_DEFINE_FINAL_TYPE (CgOpenFile, cg_open_file, G_TYPE_OBJECT)

static gboolean
has_document (CgOpenFile *self)
{
  return cg_session_get_analysis (self->session) != NULL;
}

static void
set_annotations (CgAnnotations **field, CgAnnotations *annotations)
{
  g_autoptr (CgAnnotations) old = *field;

  *field = annotations != NULL ? cg_annotations_ref (annotations) : NULL;
}

static void
record_edits (CgOpenFile *self)
{
  if (cg_open_file_is_modified (self))
    {
      if (self->recovery == NULL)
        self->recovery = cg_recovery_new ();
      cg_recovery_write (self->recovery, self->file, self->companions, self->stamp,
                         cg_session_get_annotations (self->session),
                         cg_session_get_state (self->session));
    }
  else
    g_clear_pointer (&self->recovery, cg_recovery_discard);
  g_signal_emit (self, changed_signal, 0);
}

static void
on_session_changed (CgOpenFile *self, CgChange change)
{
  if (change & CG_CHANGE_NOTES)
    record_edits (self);
}

static gpointer
read_stamp (gpointer file, GCancellable *cancellable, GError **error)
{
  return cg_file_dup_stamp (file);
}

static void
on_stamp_read (gpointer owner, gpointer stamp, const GError *error)
{
  CgOpenFile *self = owner;

  self->is_outdated = stamp != NULL && g_strcmp0 (stamp, self->stamp) != 0;
  g_signal_emit (self, changed_signal, 0);
}

static void
check_stamp (CgOpenFile *self)
{
  static const CgJobKind kind = { read_stamp, on_stamp_read, g_object_unref, g_free };

  if (!cg_job_is_running (&self->save_job) && !cg_job_is_running (&self->load_job))
    cg_job_start (&self->stamp_job, &kind, g_object_ref (self->file), self);
}

static void
stop_watching (CgOpenFile *self)
{
  cg_job_cancel (&self->stamp_job);
  if (self->monitor != NULL)
    g_file_monitor_cancel (self->monitor);
  g_clear_object (&self->monitor);
}

/* The file is now as @stamp says, with @saved in it. */
static void
agree_with_disk (CgOpenFile *self, const char *stamp, CgAnnotations *saved)
{
  cg_set_string (&self->stamp, stamp);
  set_annotations (&self->saved, saved);
  self->is_outdated = FALSE;
  stop_watching (self);
  self->monitor = g_file_monitor_file (self->file, G_FILE_MONITOR_NONE, NULL, NULL);
  if (self->monitor != NULL)
    g_signal_connect_object (self->monitor, "changed", G_CALLBACK (check_stamp), self,
                             G_CONNECT_SWAPPED);
  check_stamp (self);
}

static CgAnnotations *
merge (CgOpenFile *self, const CgAnnotations *present, const CgAnnotations *other)
{
  CgCarryCounts counts;

  return cg_carry_over (present, other, cg_session_get_analysis (self->session)->profile, &counts);
}

void
cg_open_file_recover (CgOpenFile *self, CgRecovery *record)
{
  const CgAnnotations *present = cg_session_get_annotations (self->session);

  if (!has_document (self))
    {
      g_ptr_array_add (self->to_recover, record);
      set_annotations (&self->rescued, record->annotations);
      g_signal_emit (self, changed_signal, 0);
      return;
    }
  /* Where something else has been written since, both are kept. */
  cg_session_annotate (
      self->session, !cg_open_file_is_modified (self) && g_strcmp0 (record->stamp, self->stamp) == 0
                         ? cg_annotations_replace_sources (record->annotations, present->sources)
                         : merge (self, present, record->annotations));
  cg_session_commit (self->session, cg_view_state_copy (record->state));
  record_edits (self);
  cg_recovery_discard (record);
}

static void
show_first (CgOpenFile *self, const CgLoaded *loaded)
{
  agree_with_disk (self, loaded->stamp, loaded->document->annotations);
  cg_session_open (self->session, loaded->document, loaded->analysis);
  while (self->to_recover->len > 0)
    cg_open_file_recover (self, g_ptr_array_steal_index (self->to_recover, 0));
}

static void
show_reloaded (CgOpenFile *self, const CgLoaded *loaded)
{
  CgAnnotations *present = cg_session_get_annotations (self->session);
  CgAnnotations *stored = loaded->document->annotations;
  const gboolean takes_stored = loaded->document->is_own_format && !cg_open_file_is_modified (self);

  agree_with_disk (self, loaded->stamp, loaded->document->is_own_format ? stored : self->saved);
  cg_session_replace_profile (self->session, loaded->document, loaded->analysis);
  if (loaded->document->is_own_format)
    cg_session_annotate (self->session, takes_stored ? cg_annotations_ref (stored)
                                                     : merge (self, present, stored));
  /* Source files that were gathered for the earlier run may not fit this one. */
  else if (present->sources != NULL)
    cg_session_annotate (self->session, cg_annotations_replace_sources (present, NULL));
}

static void
on_loaded (gpointer owner, gpointer result, const GError *error)
{
  CgOpenFile *self = owner;
  const CgLoaded *loaded = result;
  g_autofree char *failure =
      loaded != NULL ? g_strdup (loaded->document->damage) : g_utf8_make_valid (error->message, -1);

  if (loaded != NULL && loaded->analysis != NULL)
    {
      self->lacks_binaries = loaded->document->lacks_binaries;
      if (!loaded->document->is_own_format)
        g_set_object (&self->original, self->file);
      else if (self->original == self->file)
        g_clear_object (&self->original);
      (has_document (self) ? show_reloaded : show_first) (self, loaded);
    }
  else if (has_document (self))
    g_signal_emit (self, reload_failed_signal, 0, failure);
  else
    {
      cg_set_string (&self->failure, failure);
      if (loaded != NULL && self->to_recover->len == 0)
        set_annotations (&self->rescued, loaded->document->annotations);
    }
  g_signal_emit (self, changed_signal, 0);
}

void
cg_open_file_reload (CgOpenFile *self)
{
  static const CgJobKind kind = { cg_load_order_work, on_loaded, cg_load_order_free,
                                  cg_loaded_free };

  if (self->file == NULL || cg_open_file_is_saving (self))
    return;
  cg_job_cancel (&self->stamp_job);
  self->load_order = g_new0 (CgLoadOrder, 1);
  self->load_order->files = g_ptr_array_new_with_free_func (g_object_unref);
  g_ptr_array_add (self->load_order->files, g_object_ref (self->file));
  for (guint i = 0; i < self->companions->len; i++)
    g_ptr_array_add (self->load_order->files, g_object_ref (self->companions->pdata[i]));
  self->load_order->binaries = g_strdupv ((GStrv) self->binaries->pdata);
  self->load_order->state = has_document (self) ? cg_session_edit (self->session) : NULL;
  cg_job_start (&self->load_job, &kind, self->load_order, self);
  g_signal_emit (self, changed_signal, 0);
}

static void
forget_file (CgOpenFile *self)
{
  g_clear_object (&self->file);
  g_ptr_array_set_size (self->companions, 0);
  g_clear_pointer (&self->failure, g_free);
  set_annotations (&self->rescued, NULL);
  g_ptr_array_set_size (self->to_recover, 0);
}

void
cg_open_file_load (CgOpenFile *self, GFile *const *files, guint n_files)
{
  GFile *first;

  g_return_if_fail (!has_document (self));
  first = g_object_ref (files[0]);
  forget_file (self);
  self->file = first;
  for (guint i = 1; i < n_files; i++)
    g_ptr_array_add (self->companions, g_object_ref (files[i]));
  cg_open_file_reload (self);
}

gboolean
cg_open_file_lacks_binaries (CgOpenFile *self)
{
  return self->lacks_binaries;
}

void
cg_open_file_add_binary (CgOpenFile *self, const char *path)
{
  g_ptr_array_insert (self->binaries, 0, g_strdup (path));
  cg_open_file_reload (self);
}

void
cg_open_file_cancel (CgOpenFile *self)
{
  cg_job_cancel (&self->load_job);
  if (!has_document (self))
    forget_file (self);
  g_signal_emit (self, changed_signal, 0);
}

static void
on_saved (gpointer owner, gpointer stamp, const GError *error)
{
  g_autoptr (CgOpenFile) self = g_object_ref (owner);
  const CgSaveOrder *order = self->save_order;

  if (error == NULL)
    {
      g_set_object (&self->file, order->file);
      g_ptr_array_set_size (self->companions, 0);
      self->lacks_binaries = FALSE;
      agree_with_disk (self, stamp, order->document->annotations);
    }
  record_edits (self);
  g_signal_emit (self, saved_signal, 0, order->file, error);
}

void
cg_open_file_save (CgOpenFile *self, GFile *file, gboolean may_replace)
{
  static const CgJobKind kind = { cg_save_order_work, on_saved, cg_save_order_free, g_free };
  CgSaveOrder *order;

  if (cg_open_file_is_saving (self) || cg_open_file_get_status (self) != CG_FILE_OPEN)
    return;
  order = g_new0 (CgSaveOrder, 1);
  order->document = cg_session_dup_document (self->session);
  order->file = g_object_ref (file);
  g_set_object (&order->original, self->original);
  order->may_replace = may_replace;
  order->stamp = g_file_equal (file, self->file) ? g_strdup (self->stamp) : NULL;
  self->save_order = order;
  cg_job_cancel (&self->stamp_job);
  cg_job_start (&self->save_job, &kind, order, self);
  g_signal_emit (self, changed_signal, 0);
}

void
cg_open_file_abandon (CgOpenFile *self)
{
  set_annotations (&self->saved, cg_session_get_annotations (self->session));
  record_edits (self);
}

CgSession *
cg_open_file_get_session (CgOpenFile *self)
{
  return self->session;
}

CgFileStatus
cg_open_file_get_status (CgOpenFile *self)
{
  if (cg_job_is_running (&self->load_job))
    return CG_FILE_LOADING;
  if (has_document (self))
    return CG_FILE_OPEN;
  return self->failure != NULL ? CG_FILE_FAILED : CG_FILE_NONE;
}

GFile *
cg_open_file_get_file (CgOpenFile *self)
{
  return self->file;
}

GFile *
cg_open_file_get_original (CgOpenFile *self)
{
  return self->original;
}

double
cg_open_file_get_progress (CgOpenFile *self)
{
  return cg_job_is_running (&self->load_job)
             ? (double) g_atomic_int_get (&self->load_order->progress) / CG_PROGRESS_STEPS
             : 1;
}

const char *
cg_open_file_get_failure (CgOpenFile *self)
{
  return self->failure;
}

const CgAnnotations *
cg_open_file_get_rescued (CgOpenFile *self)
{
  return self->rescued;
}

gboolean
cg_open_file_is_modified (CgOpenFile *self)
{
  return has_document (self) && cg_session_get_annotations (self->session) != self->saved;
}

gboolean
cg_open_file_is_outdated (CgOpenFile *self)
{
  return self->is_outdated;
}

gboolean
cg_open_file_is_saving (CgOpenFile *self)
{
  return cg_job_is_running (&self->save_job);
}

gboolean
cg_open_file_is_document (CgOpenFile *self)
{
  return has_document (self) && self->file != self->original;
}

static void
cg_open_file_finalize (GObject *object)
{
  CgOpenFile *self = CG_OPEN_FILE (object);

  cg_job_cancel (&self->load_job);
  cg_job_cancel (&self->save_job);
  stop_watching (self);
  forget_file (self);
  g_clear_pointer (&self->recovery, cg_recovery_release);
  set_annotations (&self->saved, NULL);
  g_ptr_array_unref (self->to_recover);
  g_ptr_array_unref (self->companions);
  g_ptr_array_unref (self->binaries);
  g_clear_object (&self->original);
  g_object_unref (self->session);
  g_free (self->stamp);
  G_OBJECT_CLASS (cg_open_file_parent_class)->finalize (object);
}

static void
cg_open_file_class_init (CgOpenFileClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cg_open_file_finalize;
  changed_signal = g_signal_new ("changed", CG_TYPE_OPEN_FILE, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
  saved_signal = g_signal_new ("saved", CG_TYPE_OPEN_FILE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, 2, G_TYPE_FILE, G_TYPE_ERROR);
  reload_failed_signal = g_signal_new ("reload-failed", CG_TYPE_OPEN_FILE, G_SIGNAL_RUN_LAST, 0,
                                       NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
cg_open_file_init (CgOpenFile *self)
{
  self->session = cg_session_new ();
  self->companions = g_ptr_array_new_with_free_func (g_object_unref);
  self->binaries = g_ptr_array_new_null_terminated (0, g_free, TRUE);
  self->to_recover = g_ptr_array_new_with_free_func ((GDestroyNotify) cg_recovery_release);
  g_signal_connect_object (self->session, "changed", G_CALLBACK (on_session_changed), self,
                           G_CONNECT_SWAPPED);
}

CgOpenFile *
cg_open_file_new (void)
{
  return g_object_new (CG_TYPE_OPEN_FILE, NULL);
}
