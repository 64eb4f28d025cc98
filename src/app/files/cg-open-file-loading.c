/* Loading, reloading and moving on to the next run, and what becomes of the notes in each. */
#include "analysis/compare/cg-carry-over.h"
#include "app/files/cg-open-file-private.h"
#include "model/cg-runs.h"
#include "state/cg-annotations-merge.h"

static void
show_first (CgOpenFile *self, const CgLoaded *loaded)
{
  cg_open_file_agree_with_disk (self, loaded->stamp, loaded->document->annotations);
  cg_session_open (self->session, loaded->document, loaded->analysis);
  cg_open_file_recover_next (self);
}

static void
show_reloaded (CgOpenFile *self, const CgLoaded *loaded, gboolean was_document)
{
  CgAnnotations *present = cg_session_get_annotations (self->session);
  CgAnnotations *stored = loaded->document->annotations;
  const gboolean involves_document = was_document || self->is_document;

  if (involves_document)
    cg_session_annotate (self->session, cg_open_file_merge (self, self->saved, present, stored));
  /* Source files that were gathered for the earlier run may not fit this one. */
  else if (present->sources != NULL)
    cg_session_annotate (self->session, cg_annotations_replace_sources (present, NULL));
  cg_open_file_agree_with_disk (self, loaded->stamp, involves_document ? stored : self->saved);
  cg_session_replace_profile (self->session, loaded->document, loaded->analysis);
  cg_open_file_record_edits (self);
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
  cg_open_file_agree_with_disk (self, loaded->stamp,
                                has_none ? cg_session_get_annotations (self->session) : stored);
  cg_session_replace_profile (self->session, loaded->document, loaded->analysis);
  cg_open_file_record_edits (self);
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
  if (cg_open_file_has_document (self))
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
  else if (cg_open_file_has_document (self))
    g_signal_emit_by_name (self, "reload-failed", failure);
  else
    {
      cg_set_string (&self->failure, failure);
      if (loaded != NULL && self->to_recover->len == 0)
        cg_annotations_set (&self->rescued, loaded->document->annotations);
    }
  cg_open_file_start_check (self);
  cg_open_file_announce (self);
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
  self->load_order->state =
      cg_open_file_has_document (self) ? cg_session_edit (self->session) : NULL;
  cg_job_start (&self->load_job, &kind, self->load_order, self);
  cg_open_file_announce (self);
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
    start_load (self, cg_open_file_dup_files (self), FALSE);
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

  if (self->as_runs || self->is_document || !cg_open_file_has_document (self)
      || !cg_open_file_can_reload (self)
      || cg_profile_has_runs (cg_session_get_analysis (self->session)->profile))
    return;
  files = cg_open_file_dup_files (self);
  if (!cg_files_may_be_runs (files))
    return;
  self->as_runs = TRUE;
  cg_open_file_reload (self);
}

void
cg_open_file_load (CgOpenFile *self, GFile *const *files, guint n_files)
{
  GFile *first;

  g_return_if_fail (!cg_open_file_has_document (self));
  first = g_object_ref (files[0]);
  cg_open_file_forget (self);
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
  cg_open_file_forget (self);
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
  if (cg_open_file_has_document (self))
    cg_open_file_recover_next (self);
  else
    cg_annotations_set (&self->rescued, cg_recovery_get_unsaved (record)->annotations);
  cg_open_file_announce (self);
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
  if (!cg_open_file_has_document (self))
    cg_open_file_forget (self);
  cg_open_file_start_check (self);
  cg_open_file_announce (self);
}
