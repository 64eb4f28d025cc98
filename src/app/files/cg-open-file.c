#include "app/files/cg-open-file-private.h"
#include "state/cg-annotations-merge.h"

#include <glib/gi18n.h>

static guint changed_signal, saved_signal, remark_signal, unprotected_signal;

G_DEFINE_FINAL_TYPE (CgOpenFile, cg_open_file, G_TYPE_OBJECT)

GPtrArray *
cg_open_file_dup_files (CgOpenFile *self)
{
  GPtrArray *files = g_ptr_array_new_with_free_func (g_object_unref);

  g_ptr_array_add (files, g_object_ref (self->file));
  for (guint i = 0; i < self->companions->len; i++)
    g_ptr_array_add (files, g_object_ref (self->companions->pdata[i]));
  return files;
}

void
cg_open_file_announce (CgOpenFile *self)
{
  g_signal_emit (self, changed_signal, 0);
}

void
cg_open_file_record_edits (CgOpenFile *self)
{
  CgAnnotations *draft = cg_session_get_draft (self->session);

  if (cg_open_file_is_modified (self))
    {
      CgProfile *profile =
          cg_profile_get_recorded (cg_session_get_analysis (self->session)->profile);

      cg_edit_keeper_write (
          self->keeper,
          &(CgUnsaved){
              .files = cg_open_file_dup_files (self),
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
  cg_open_file_announce (self);
}

static void
on_edited (CgOpenFile *self)
{
  self->is_abandoned = FALSE;
  cg_open_file_record_edits (self);
}

static void
on_keeper_failed (CgOpenFile *self, const char *cause)
{
  g_signal_emit (self, unprotected_signal, 0, cause);
}

void
cg_open_file_remark (CgOpenFile *self, char *message)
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
    cg_open_file_record_edits (self);
  else
    cg_open_file_announce (self);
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

void
cg_open_file_start_check (CgOpenFile *self)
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

void
cg_open_file_agree_with_disk (CgOpenFile *self, const char *stamp, CgAnnotations *saved)
{
  cg_set_string (&self->stamp, stamp);
  cg_annotations_set (&self->saved, saved);
  self->is_outdated = self->is_missing = self->lacks_notes = FALSE;
  stop_watching (self);
  if (!self->is_stream)
    self->monitor = g_file_monitor_file (self->file, G_FILE_MONITOR_NONE, NULL, NULL);
  if (self->monitor != NULL)
    g_signal_connect_object (self->monitor, "changed", G_CALLBACK (cg_open_file_start_check), self,
                             G_CONNECT_SWAPPED);
  cg_open_file_start_check (self);
}

CgAnnotations *
cg_open_file_merge (CgOpenFile *self, const CgAnnotations *ancestor, CgAnnotations *ours,
                    CgAnnotations *theirs)
{
  guint n_kept;
  CgAnnotations *merged = cg_annotations_merge (ancestor, ours, theirs, &n_kept);

  if (n_kept > 0)
    cg_open_file_remark (
        self,
        g_strdup_printf (ngettext ("Kept %u note or view that the file no longer has",
                                   "Kept %u notes or views that the file no longer has", n_kept),
                         n_kept));
  return merged;
}

void
cg_open_file_forget (CgOpenFile *self)
{
  g_clear_object (&self->file);
  g_clear_object (&self->next_run);
  g_ptr_array_set_size (self->companions, 0);
  g_clear_pointer (&self->failure, g_free);
  self->is_stream = self->as_runs = FALSE;
  cg_annotations_set (&self->rescued, NULL);
  g_ptr_array_set_size (self->to_recover, 0);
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
      cg_open_file_agree_with_disk (self, stamp, order->document->annotations);
    }
  else
    cg_open_file_start_check (self);
  cg_open_file_record_edits (self);
  g_signal_emit (self, saved_signal, 0, order->file, error);
  if (order->remark != NULL)
    cg_open_file_remark (self, g_strdup (order->remark));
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
  cg_open_file_announce (self);
}

void
cg_open_file_abandon (CgOpenFile *self)
{
  self->is_abandoned = TRUE;
  cg_open_file_record_edits (self);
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
  if (cg_open_file_has_document (self))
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
  document->inputs = cg_open_file_dup_files (self);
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
  return cg_open_file_has_document (self) && !self->is_abandoned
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
  cg_open_file_forget (self);
  cg_job_cancel (&self->recover_job);
  g_object_unref (self->keeper);
  cg_annotations_set (&self->saved, NULL);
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
  add_message_signal ("reload-failed");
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
