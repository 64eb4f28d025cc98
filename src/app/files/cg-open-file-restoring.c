/* Merges recovery records into the open session, one at a time. */
#include "analysis/compare/cg-carry-over.h"
#include "app/files/cg-open-file-private.h"

#include <glib/gi18n.h>

typedef struct
{
  CgRecovery *record; /* NULL once it has been handed on */
  guint n_lost_bases;
} RecoverOrder;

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

static void
on_bases_read (gpointer owner, gpointer result, const GError *error)
{
  CgOpenFile *self = owner;
  RecoverOrder *order = result;
  const CgUnsaved *unsaved = cg_recovery_get_unsaved (order->record);
  CgAnnotations *merged = unsaved->saved != NULL
                              ? cg_open_file_merge (self, unsaved->saved, unsaved->annotations,
                                                    cg_session_get_annotations (self->session))
                              : merge_early_record (self, unsaved);
  CgViewState *state = cg_view_state_copy (unsaved->state);

  cg_annotations_apply_marks (merged, state);
  cg_session_annotate (self->session, merged);
  cg_session_commit (self->session, state);
  cg_edit_keeper_absorb (self->keeper, g_steal_pointer (&order->record));
  cg_open_file_record_edits (self);
  if (order->n_lost_bases > 0)
    cg_open_file_remark (
        self, g_strdup (_ ("A profile that a view compared with could not be recovered")));
  cg_open_file_recover_next (self);
}

void
cg_open_file_recover_next (CgOpenFile *self)
{
  static const CgJobKind kind = { read_bases, on_bases_read, free_recover_order, NULL };
  RecoverOrder *order;

  if (self->to_recover->len == 0 || cg_job_is_running (&self->recover_job))
    return;
  order = g_new0 (RecoverOrder, 1);
  order->record = g_ptr_array_steal_index (self->to_recover, 0);
  cg_job_start (&self->recover_job, &kind, order, self);
}
