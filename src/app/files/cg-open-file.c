#include "app/files/cg-open-file.h"

#include "analysis/compare/cg-carry-over.h"
#include "app/cg-job.h"
#include "app/files/cg-disk-jobs.h"
#include "app/files/cg-edit-keeper.h"
#include "model/cg-runs.h"
#include "state/cg-annotations-merge.h"

#include <glib/gi18n.h>

struct _CgOpenFile
{
  GObject parent_instance;

  CgSession *session;
  GFile *file;
  GPtrArray *companions; /* further GFiles that were opened with it */
  GPtrArray *binaries;   /* paths, ending in NULL */
  gboolean lacks_binaries;
  gboolean may_download; /* for the next load only */
  gboolean is_document;
  gboolean as_runs;
  gboolean is_stream;   /* the file cannot give the profile again */
  GPtrArray *originals; /* the GFiles that a profiler wrote; may be NULL */
  char *stamp;
  CgAnnotations *saved; /* as the file has them */

  CgJob load_job;
  CgLoadOrder *load_order; /* lent by the job while it runs */
  GFile *next_run;         /* what the job loads in place of the file; may be NULL */
  char *failure;
  CgAnnotations *rescued;

  CgJob save_job;
  const CgSaveOrder *save_order; /* likewise */

  GFileMonitor *monitor;
  CgJob check_job;
  gboolean is_outdated;
  gboolean is_missing;
  gboolean lacks_notes;
  gboolean is_abandoned;

  CgEditKeeper *keeper;
  GPtrArray *to_recover; /* records that wait for the load, or for their turn */
  CgJob recover_job;
};

typedef struct
{
  CgRecovery *record; /* NULL once it has been handed on */
  guint n_lost_bases;
} RecoverOrder;

static guint changed_signal, saved_signal, reload_failed_signal, remark_signal, unprotected_signal;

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

static GPtrArray *
dup_files (CgOpenFile *self)
{
  GPtrArray *files = g_ptr_array_new_with_free_func (g_object_unref);

  g_ptr_array_add (files, g_object_ref (self->file));
  for (guint i = 0; i < self->companions->len; i++)
    g_ptr_array_add (files, g_object_ref (self->companions->pdata[i]));
  return files;
}

static void
record_edits (CgOpenFile *self)
{
  CgAnnotations *draft = cg_session_get_draft (self->session);

  if (cg_open_file_is_modified (self))
    {
      CgProfile *profile =
          cg_profile_get_recorded (cg_session_get_analysis (self->session)->profile);

      cg_edit_keeper_write (
          self->keeper,
          &(CgUnsaved){
              .files = dup_files (self),
              .stamp = g_strdup (self->stamp),
              .annotations = cg_annotations_ref (
                  draft != NULL ? draft : cg_session_get_annotations (self->session)),
              .saved = cg_annotations_ref (self->saved),
              .state = cg_session_edit (self->session),
              .profile = self->is_stream || self->is_missing ? g_object_ref (profile) : NULL,
          });
    }
  else
    cg_edit_keeper_forget (self->keeper);
  g_signal_emit (self, changed_signal, 0);
}

static void
on_edited (CgOpenFile *self)
{
  self->is_abandoned = FALSE;
  record_edits (self);
}

static void
on_keeper_failed (CgOpenFile *self, const char *cause)
{
  g_signal_emit (self, unprotected_signal, 0, cause);
}

/* Takes ownership of @message. */
static void
remark (CgOpenFile *self, char *message)
{
  g_signal_emit (self, remark_signal, 0, message);
  g_free (message);
}

static void
on_checked (gpointer owner, gpointer result, const GError *error)
{
  CgOpenFile *self = owner;
  const CgCheckOrder *order = result;
  const gboolean is_news =
      order->is_missing != self->is_missing || order->lacks_notes != self->lacks_notes;

  self->is_outdated = order->is_outdated;
  self->is_missing = order->is_missing;
  self->lacks_notes = order->lacks_notes;
  if (is_news)
    record_edits (self);
  else
    g_signal_emit (self, changed_signal, 0);
}

/* Returns NULL while there is nothing to compare the file with. */
static CgCheckOrder *
new_check (CgOpenFile *self)
{
  CgCheckOrder *order;

  if (self->saved == NULL || self->is_stream || cg_job_is_running (&self->save_job)
      || cg_job_is_running (&self->load_job))
    return NULL;
  order = g_new0 (CgCheckOrder, 1);
  order->file = g_object_ref (self->file);
  order->stamp = g_strdup (self->stamp);
  order->saved = self->is_document ? cg_annotations_ref (self->saved) : NULL;
  return order;
}

static void
start_check (CgOpenFile *self)
{
  static const CgJobKind kind = { cg_check_order_work, on_checked, cg_check_order_free, NULL };
  CgCheckOrder *order = new_check (self);

  if (order != NULL)
    cg_job_start (&self->check_job, &kind, order, self);
}

void
cg_open_file_check (CgOpenFile *self)
{
  CgCheckOrder *order = self->is_document ? new_check (self) : NULL;

  if (order == NULL)
    return;
  cg_job_cancel (&self->check_job);
  on_checked (self, cg_check_order_work (order, NULL, NULL), NULL);
  cg_check_order_free (order);
}

static void
stop_watching (CgOpenFile *self)
{
  cg_job_cancel (&self->check_job);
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
  self->is_outdated = self->is_missing = self->lacks_notes = FALSE;
  stop_watching (self);
  if (!self->is_stream)
    self->monitor = g_file_monitor_file (self->file, G_FILE_MONITOR_NONE, NULL, NULL);
  if (self->monitor != NULL)
    g_signal_connect_object (self->monitor, "changed", G_CALLBACK (start_check), self,
                             G_CONNECT_SWAPPED);
  start_check (self);
}

static CgAnnotations *
merge (CgOpenFile *self, const CgAnnotations *ancestor, CgAnnotations *ours, CgAnnotations *theirs)
{
  guint n_kept;
  CgAnnotations *merged = cg_annotations_merge (ancestor, ours, theirs, &n_kept);

  if (n_kept > 0)
    remark (self, g_strdup_printf (ngettext ("Kept %u note or view that the file no longer has",
                                             "Kept %u notes or views that the file no longer has",
                                             n_kept),
                                   n_kept));
  return merged;
}

/* A record of format 1.0 knows neither what was saved nor any base but the document's. */
static CgAnnotations *
merge_early_record (CgOpenFile *self, const CgUnsaved *unsaved)
{
  CgAnnotations *present = cg_session_get_annotations (self->session);
  CgBase *base = cg_session_get_state (self->session)->compare.base;
  CgCarryCounts counts;

  cg_base_set (&unsaved->state->compare.base, base);
  for (guint i = 0; i < unsaved->annotations->views->len; i++)
    cg_base_set (&((CgSavedView *) unsaved->annotations->views->pdata[i])->state->compare.base,
                 base);
  if (present == self->saved && g_strcmp0 (unsaved->stamp, self->stamp) == 0)
    return cg_annotations_replace_sources (unsaved->annotations, present->sources);
  return cg_carry_over (present, unsaved->annotations,
                        cg_session_get_analysis (self->session)->profile, &counts);
}

static gpointer
read_bases (gpointer data, GCancellable *cancellable, GError **error)
{
  RecoverOrder *order = data;

  order->n_lost_bases = cg_recovery_read_bases (order->record, cancellable);
  return order;
}

static void
free_recover_order (gpointer data)
{
  g_autofree RecoverOrder *order = data;

  g_clear_pointer (&order->record, cg_recovery_release);
}

static void recover_next (CgOpenFile *self);

static void
on_bases_read (gpointer owner, gpointer result, const GError *error)
{
  CgOpenFile *self = owner;
  RecoverOrder *order = result;
  const CgUnsaved *unsaved = cg_recovery_get_unsaved (order->record);
  CgAnnotations *merged = unsaved->saved != NULL
                              ? merge (self, unsaved->saved, unsaved->annotations,
                                       cg_session_get_annotations (self->session))
                              : merge_early_record (self, unsaved);
  CgViewState *state = cg_view_state_copy (unsaved->state);

  cg_annotations_apply_marks (merged, state);
  cg_session_annotate (self->session, merged);
  cg_session_commit (self->session, state);
  cg_edit_keeper_absorb (self->keeper, g_steal_pointer (&order->record));
  record_edits (self);
  if (order->n_lost_bases > 0)
    remark (self, g_strdup (_ ("A profile that a view compared with could not be recovered")));
  recover_next (self);
}

static void
recover_next (CgOpenFile *self)
{
  static const CgJobKind kind = { read_bases, on_bases_read, free_recover_order, NULL };
  RecoverOrder *order;

  if (self->to_recover->len == 0 || cg_job_is_running (&self->recover_job))
    return;
  order = g_new0 (RecoverOrder, 1);
  order->record = g_ptr_array_steal_index (self->to_recover, 0);
  cg_job_start (&self->recover_job, &kind, order, self);
}

static void
show_first (CgOpenFile *self, const CgLoaded *loaded)
{
  agree_with_disk (self, loaded->stamp, loaded->document->annotations);
  cg_session_open (self->session, loaded->document, loaded->analysis);
  recover_next (self);
}

static void
show_reloaded (CgOpenFile *self, const CgLoaded *loaded, gboolean was_document)
{
  CgAnnotations *present = cg_session_get_annotations (self->session);
  CgAnnotations *stored = loaded->document->annotations;
  const gboolean involves_document = was_document || self->is_document;

  if (involves_document)
    cg_session_annotate (self->session, merge (self, self->saved, present, stored));
  /* Source files that were gathered for the earlier run may not fit this one. */
  else if (present->sources != NULL)
    cg_session_annotate (self->session, cg_annotations_replace_sources (present, NULL));
  agree_with_disk (self, loaded->stamp, involves_document ? stored : self->saved);
  cg_session_replace_profile (self->session, loaded->document, loaded->analysis);
  record_edits (self);
}

/* The notes are not in that file yet, so they count as unsaved. */
static void
show_next_run (CgOpenFile *self, const CgLoaded *loaded)
{
  CgAnnotations *present = cg_session_get_annotations (self->session);
  CgAnnotations *stored = loaded->document->annotations;
  const gboolean has_none = cg_annotations_include (stored, present);
  CgCarryCounts counts;

  g_set_object (&self->file, self->next_run);
  g_ptr_array_set_size (self->companions, 0);
  g_clear_pointer (&self->originals, g_ptr_array_unref);
  self->lacks_binaries = self->is_stream = FALSE;
  self->is_document = loaded->document->is_own_format;
  if (present->sources != NULL || !has_none)
    cg_session_annotate (self->session,
                         cg_carry_over (stored, present, loaded->document->profile, &counts));
  agree_with_disk (self, loaded->stamp,
                   has_none ? cg_session_get_annotations (self->session) : stored);
  cg_session_replace_profile (self->session, loaded->document, loaded->analysis);
  record_edits (self);
}

static void
show_loaded (CgOpenFile *self, const CgLoaded *loaded)
{
  const CgDocument *document = loaded->document;
  const gboolean was_document = self->is_document;

  self->lacks_binaries = document->lacks_binaries;
  self->is_stream |= loaded->is_stream;
  self->is_document = document->is_own_format && !self->is_stream;
  /* Those that a document was saved from are still spared once it has been reloaded. */
  if (!was_document || !self->is_document)
    g_clear_pointer (&self->originals, g_ptr_array_unref);
  if (!self->is_document)
    self->originals = g_ptr_array_ref (document->inputs);
  if (has_document (self))
    show_reloaded (self, loaded, was_document);
  else
    show_first (self, loaded);
}

static void
on_loaded (gpointer owner, gpointer result, const GError *error)
{
  CgOpenFile *self = owner;
  const CgLoaded *loaded = result;
  g_autofree char *failure =
      loaded != NULL ? g_strdup (loaded->document->damage) : g_utf8_make_valid (error->message, -1);

  if (loaded != NULL && loaded->analysis != NULL)
    (self->next_run != NULL ? show_next_run : show_loaded) (self, loaded);
  else if (has_document (self))
    g_signal_emit (self, reload_failed_signal, 0, failure);
  else
    {
      cg_set_string (&self->failure, failure);
      if (loaded != NULL && self->to_recover->len == 0)
        set_annotations (&self->rescued, loaded->document->annotations);
    }
  start_check (self);
  g_signal_emit (self, changed_signal, 0);
}

/* Takes ownership of @files. */
static void
start_load (CgOpenFile *self, GPtrArray *files, gboolean is_next_run)
{
  static const CgJobKind kind = { cg_load_order_work, on_loaded, cg_load_order_free,
                                  cg_loaded_free };

  cg_job_cancel (&self->check_job);
  g_set_object (&self->next_run, is_next_run ? files->pdata[0] : NULL);
  self->load_order = g_new0 (CgLoadOrder, 1);
  self->load_order->files = files;
  self->load_order->as_runs = self->as_runs;
  self->load_order->may_download = self->may_download;
  self->may_download = FALSE;
  self->load_order->binaries = g_strdupv ((GStrv) self->binaries->pdata);
  self->load_order->state = has_document (self) ? cg_session_edit (self->session) : NULL;
  cg_job_start (&self->load_job, &kind, self->load_order, self);
  g_signal_emit (self, changed_signal, 0);
}

gboolean
cg_open_file_can_reload (CgOpenFile *self)
{
  return cg_open_file_get_status (self) >= CG_FILE_FAILED && !self->is_stream
         && !cg_open_file_is_saving (self);
}

void
cg_open_file_reload (CgOpenFile *self)
{
  if (self->file != NULL && !self->is_stream && !cg_open_file_is_saving (self))
    start_load (self, dup_files (self), FALSE);
}

void
cg_open_file_load_next_run (CgOpenFile *self, GFile *file)
{
  GPtrArray *files = g_ptr_array_new_with_free_func (g_object_unref);

  g_ptr_array_add (files, g_object_ref (file));
  start_load (self, files, TRUE);
}

void
cg_open_file_take_as_runs (CgOpenFile *self)
{
  g_autoptr (GPtrArray) files = NULL;

  if (self->as_runs || self->is_document || !has_document (self) || !cg_open_file_can_reload (self)
      || cg_profile_has_runs (cg_session_get_analysis (self->session)->profile))
    return;
  files = dup_files (self);
  if (!cg_files_may_be_runs (files))
    return;
  self->as_runs = TRUE;
  cg_open_file_reload (self);
}

static void
forget_file (CgOpenFile *self)
{
  g_clear_object (&self->file);
  g_clear_object (&self->next_run);
  g_ptr_array_set_size (self->companions, 0);
  g_clear_pointer (&self->failure, g_free);
  self->is_stream = self->as_runs = FALSE;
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

/* A profile that came with the record has no file to be reloaded from, or saved to. */
static void
load_for_record (CgOpenFile *self, const CgRecovery *record)
{
  const GPtrArray *files = cg_recovery_get_unsaved (record)->files;
  GFile *attached = cg_recovery_dup_profile_file (record);
  GPtrArray *sources;

  if (attached == NULL)
    {
      cg_open_file_load (self, (GFile *const *) files->pdata, files->len);
      return;
    }
  forget_file (self);
  self->file = g_object_ref (files->pdata[0]);
  self->is_stream = TRUE;
  sources = g_ptr_array_new_with_free_func (g_object_unref);
  g_ptr_array_add (sources, attached);
  start_load (self, sources, FALSE);
}

void
cg_open_file_recover (CgOpenFile *self, CgRecovery *record)
{
  if (self->file == NULL)
    load_for_record (self, record);
  g_ptr_array_add (self->to_recover, record);
  if (has_document (self))
    recover_next (self);
  else
    set_annotations (&self->rescued, cg_recovery_get_unsaved (record)->annotations);
  g_signal_emit (self, changed_signal, 0);
}

const char *const *
cg_open_file_get_binaries (CgOpenFile *self)
{
  return (const char *const *) self->binaries->pdata;
}

gboolean
cg_open_file_lacks_binaries (CgOpenFile *self)
{
  return self->lacks_binaries && !self->is_stream;
}

void
cg_open_file_add_binary (CgOpenFile *self, const char *path)
{
  g_ptr_array_insert (self->binaries, 0, g_strdup (path));
  cg_open_file_reload (self);
}

void
cg_open_file_download_symbols (CgOpenFile *self)
{
  self->may_download = TRUE;
  cg_open_file_reload (self);
}

void
cg_open_file_cancel (CgOpenFile *self)
{
  cg_job_cancel (&self->load_job);
  if (!has_document (self))
    forget_file (self);
  start_check (self);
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
      self->lacks_binaries = self->is_stream = FALSE;
      self->is_document = TRUE;
      agree_with_disk (self, stamp, order->document->annotations);
    }
  else
    start_check (self);
  record_edits (self);
  g_signal_emit (self, saved_signal, 0, order->file, error);
  if (order->remark != NULL)
    remark (self, g_strdup (order->remark));
}

void
cg_open_file_save (CgOpenFile *self, GFile *file, gboolean may_replace)
{
  static const CgJobKind kind = { cg_save_order_work, on_saved, cg_save_order_free, g_free };
  CgSaveOrder *order;

  if (cg_open_file_is_saving (self) || cg_open_file_get_status (self) != CG_FILE_OPEN)
    return;
  order = g_new0 (CgSaveOrder, 1);
  order->document = cg_open_file_dup_document (self);
  order->file = g_object_ref (file);
  order->own_file = self->is_document ? g_object_ref (self->file) : NULL;
  order->may_replace = may_replace;
  order->stamp =
      self->is_document && g_file_equal (file, self->file) ? g_strdup (self->stamp) : NULL;
  self->save_order = order;
  cg_job_cancel (&self->check_job);
  cg_job_start (&self->save_job, &kind, order, self);
  g_signal_emit (self, changed_signal, 0);
}

void
cg_open_file_abandon (CgOpenFile *self)
{
  self->is_abandoned = TRUE;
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

CgDocument *
cg_open_file_dup_document (CgOpenFile *self)
{
  CgDocument *document = cg_session_dup_document (self->session);

  g_ptr_array_unref (document->inputs);
  document->inputs = dup_files (self);
  for (guint i = 0; self->originals != NULL && i < self->originals->len; i++)
    g_ptr_array_add (document->inputs, g_object_ref (self->originals->pdata[i]));
  return document;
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
  return has_document (self) && !self->is_abandoned
         && (cg_session_get_annotations (self->session) != self->saved
             || cg_session_get_draft (self->session) != NULL || cg_open_file_is_lost (self));
}

gboolean
cg_open_file_is_lost (CgOpenFile *self)
{
  return self->is_document && (self->is_missing || self->lacks_notes);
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
  return self->is_document;
}

static void
cg_open_file_finalize (GObject *object)
{
  CgOpenFile *self = CG_OPEN_FILE (object);

  cg_job_cancel (&self->load_job);
  cg_job_cancel (&self->save_job);
  stop_watching (self);
  forget_file (self);
  cg_job_cancel (&self->recover_job);
  g_object_unref (self->keeper);
  set_annotations (&self->saved, NULL);
  g_ptr_array_unref (self->to_recover);
  g_ptr_array_unref (self->companions);
  g_ptr_array_unref (self->binaries);
  g_clear_pointer (&self->originals, g_ptr_array_unref);
  g_object_unref (self->session);
  g_free (self->stamp);
  G_OBJECT_CLASS (cg_open_file_parent_class)->finalize (object);
}

static guint
add_message_signal (const char *name)
{
  return g_signal_new (name, CG_TYPE_OPEN_FILE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                       1, G_TYPE_STRING);
}

static void
cg_open_file_class_init (CgOpenFileClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cg_open_file_finalize;
  changed_signal = g_signal_new ("changed", CG_TYPE_OPEN_FILE, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
  saved_signal = g_signal_new ("saved", CG_TYPE_OPEN_FILE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, 2, G_TYPE_FILE, G_TYPE_ERROR);
  reload_failed_signal = add_message_signal ("reload-failed");
  remark_signal = add_message_signal ("remark");
  unprotected_signal = add_message_signal ("unprotected");
}

static void
cg_open_file_init (CgOpenFile *self)
{
  self->session = cg_session_new ();
  self->companions = g_ptr_array_new_with_free_func (g_object_unref);
  self->binaries = g_ptr_array_new_null_terminated (0, g_free, TRUE);
  self->to_recover = g_ptr_array_new_with_free_func ((GDestroyNotify) cg_recovery_release);
  self->keeper = cg_edit_keeper_new ();
  g_signal_connect_object (self->keeper, "failed", G_CALLBACK (on_keeper_failed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->session, "edited", G_CALLBACK (on_edited), self,
                           G_CONNECT_SWAPPED);
}

CgOpenFile *
cg_open_file_new (void)
{
  return g_object_new (CG_TYPE_OPEN_FILE, NULL);
}
