#include "app/cg-session.h"

#include "analysis/cg-view-analysis.h"
#include "analysis/events/cg-formula-events.h"
#include "app/cg-job.h"

#define MAX_HISTORY 200
/* Each is a whole profile, which the history alone may be keeping in memory. */
#define MAX_BASES_IN_HISTORY 3
/* Selections that follow each other this closely, as under a held arrow key, are one step. */
#define ONE_STEP_MICROSECONDS 200000

#define MOVES (CG_CHANGE_SELECTION | CG_CHANGE_CENTRE)
#define STEPS (MOVES | CG_CHANGE_FIGURES | CG_CHANGE_PAGE | CG_CHANGE_TREES)

/* Values that can be stepped through. There is always a current one. */
typedef struct
{
  GPtrArray *values;
  guint current;
} History;

struct _CgSession
{
  GObject parent_instance;

  CgDocument *document;
  History states;
  History annotations;
  CgAnnotations *draft;
  gint64 last_move_time;
  guint tour_position;

  CgAnalysis *analysis;
  CgNoteMap *note_map;
  CgJob job;
  CgAnalysis *prepared; /* stands in for the analysis as the previous one; may be NULL */
  CgJob preparation;
  CgChange pending;
};

typedef struct
{
  CgAnalysis *previous;
  CgViewState *state;
  CgAnnotations *annotations;
} Request;

static guint changed_signal, edited_signal;

G_DEFINE_FINAL_TYPE (CgSession, cg_session, G_TYPE_OBJECT)

static void
history_push (History *self, gpointer value)
{
  if (self->values->len > 0)
    g_ptr_array_set_size (self->values, (int) self->current + 1);
  self->current = self->values->len;
  g_ptr_array_add (self->values, value);
}

static void
history_restart (History *self, gpointer value)
{
  g_ptr_array_set_size (self->values, 0);
  history_push (self, value);
}

static gboolean
history_can_step (const History *self, int step)
{
  return step < 0 ? self->current > 0 : self->current + 1 < self->values->len;
}

static void
announce (CgSession *self)
{
  const CgChange change = self->pending;

  if (cg_job_is_running (&self->job) || self->analysis == NULL || change == 0)
    return;
  self->pending = 0;
  if (change & (CG_CHANGE_PROFILE | CG_CHANGE_FIGURES | CG_CHANGE_NOTES))
    {
      g_clear_pointer (&self->note_map, cg_note_map_unref);
      self->note_map = cg_note_map_new (cg_session_get_annotations (self), self->analysis->graph);
    }
  g_signal_emit (self, changed_signal, 0, change);
}

static void
set_analysis (CgSession *self, CgAnalysis *analysis)
{
  cg_job_cancel (&self->preparation);
  g_clear_pointer (&self->prepared, cg_analysis_unref);
  g_clear_pointer (&self->analysis, cg_analysis_unref);
  self->analysis = cg_analysis_ref (analysis);
}

static void
free_request (gpointer data)
{
  g_autofree Request *request = data;

  cg_analysis_unref (request->previous);
  cg_view_state_free (request->state);
  cg_annotations_unref (request->annotations);
}

static gpointer
analyse (gpointer data, GCancellable *cancellable, GError **error)
{
  const Request *request = data;

  return cg_analysis_new_for_view (request->previous->profile, request->annotations, request->state,
                                   request->previous, cancellable, error);
}

static void
on_analysed (gpointer owner, gpointer analysis, const GError *error)
{
  set_analysis (owner, analysis);
  announce (owner);
}

static void
follow_state (CgSession *self, CgChange change)
{
  static const CgJobKind kind = { analyse, on_analysed, free_request,
                                  (GDestroyNotify) cg_analysis_unref };

  /* A job that is under way may be for other formulas, too. */
  if ((change & CG_CHANGE_NOTES) && self->analysis != NULL
      && (cg_job_is_running (&self->job)
          || !cg_user_events_are_applied (self->analysis->profile,
                                          cg_session_get_annotations (self)->formulas)))
    change |= CG_CHANGE_FIGURES;
  self->pending |= change;
  if (self->analysis != NULL && (change & CG_CHANGE_ANALYSIS))
    {
      const Request request = {
        cg_analysis_ref (self->prepared != NULL ? self->prepared : self->analysis),
        cg_session_edit (self), cg_annotations_ref (cg_session_get_annotations (self))
      };

      cg_job_cancel (&self->preparation);
      cg_job_start (&self->job, &kind, g_memdup2 (&request, sizeof request), self);
    }
  announce (self);
}

static gpointer
prepare (gpointer analysis, GCancellable *cancellable, GError **error)
{
  return cg_analysis_prepare_events (analysis, cancellable);
}

static void
on_prepared (gpointer owner, gpointer prepared, const GError *error)
{
  CG_SESSION (owner)->prepared = prepared != NULL ? cg_analysis_ref (prepared) : NULL;
}

void
cg_session_prepare_events (CgSession *self)
{
  static const CgJobKind kind = { prepare, on_prepared, (GDestroyNotify) cg_analysis_unref,
                                  (GDestroyNotify) cg_analysis_unref };

  if (self->prepared == NULL && !cg_job_is_running (&self->preparation)
      && !cg_job_is_running (&self->job))
    cg_job_start (&self->preparation, &kind, cg_analysis_ref (self->analysis), self);
}

void
cg_session_replace_profile (CgSession *self, CgDocument *document, CgAnalysis *analysis)
{
  g_autoptr (CgDocument) old = self->document;

  cg_job_cancel (&self->job);
  self->document = cg_document_ref (document);
  set_analysis (self, analysis);
  self->pending = CG_CHANGE_ALL;
  follow_state (self, cg_view_state_compare (analysis->state, cg_session_get_state (self))
                          | CG_CHANGE_NOTES);
}

static void
forget_early_bases (History *states)
{
  g_autoptr (GHashTable) bases = g_hash_table_new (NULL, NULL);

  for (guint i = states->values->len; i-- > 0;)
    {
      CgBase *base = ((const CgViewState *) states->values->pdata[i])->compare.base;

      if (base != NULL && g_hash_table_add (bases, base)
          && g_hash_table_size (bases) > MAX_BASES_IN_HISTORY)
        {
          g_ptr_array_remove_range (states->values, 0, i + 1);
          states->current -= i + 1;
          return;
        }
    }
}

void
cg_session_compare_with (CgSession *self, const CgDocument *document, const char *name)
{
  g_autoptr (CgBase) base = cg_document_to_base (document, name);
  CgViewState *state = cg_session_edit (self);

  cg_view_state_compare_with (state, base, document->state->parts);
  history_push (&self->states, state);
  forget_early_bases (&self->states);
  follow_state (self, CG_CHANGE_FIGURES);
}

void
cg_session_open (CgSession *self, CgDocument *document, CgAnalysis *analysis)
{
  self->tour_position = CG_NONE;
  history_restart (&self->states, cg_view_state_copy (analysis->state));
  history_restart (&self->annotations, cg_annotations_ref (document->annotations));
  cg_session_replace_profile (self, document, analysis);
}

CgDocument *
cg_session_dup_document (CgSession *self)
{
  return cg_document_revise (self->document, cg_session_get_annotations (self),
                             cg_session_get_state (self));
}

CgAnalysis *
cg_session_get_analysis (CgSession *self)
{
  return self->analysis;
}

CgNoteMap *
cg_session_get_note_map (CgSession *self)
{
  return self->note_map;
}

const CgViewState *
cg_session_get_state (CgSession *self)
{
  return self->states.values->pdata[self->states.current];
}

CgViewState *
cg_session_edit (CgSession *self)
{
  return cg_view_state_copy (cg_session_get_state (self));
}

static gboolean
stays_in_function (CgSession *self, const CgViewState *state)
{
  return self->analysis != NULL && state->selected != NULL
         && state->selected->kind == CG_TARGET_LINE
         && cg_target_find_node (state->selected, self->analysis->graph)
                == cg_session_get_selected (self);
}

static void
commit (CgSession *self, CgViewState *state)
{
  const CgChange change = cg_view_state_compare (cg_session_get_state (self), state);
  const gint64 now = g_get_monotonic_time ();
  const gboolean only_moves = (change & STEPS) != 0 && (change & STEPS & ~(CgChange) MOVES) == 0;
  const gboolean is_step =
      (change & STEPS) && !(change == CG_CHANGE_SELECTION && stays_in_function (self, state));
  History *states = &self->states;

  if (is_step && !(only_moves && now - self->last_move_time < ONE_STEP_MICROSECONDS))
    history_push (states, state);
  else
    {
      cg_view_state_free (states->values->pdata[states->current]);
      states->values->pdata[states->current] = state;
    }
  if (states->values->len > MAX_HISTORY)
    {
      g_ptr_array_remove_index (states->values, 0);
      states->current--;
    }
  if (is_step)
    self->last_move_time = only_moves ? now : 0;
  follow_state (self, change);
}

void
cg_session_commit (CgSession *self, CgViewState *state)
{
  g_autoptr (CgAnnotations) marked =
      cg_annotations_replace_marks (cg_session_get_annotations (self), state);

  if (cg_annotations_apply_marks (cg_session_get_annotations (self), state))
    cg_session_annotate (self, g_steal_pointer (&marked));
  cg_annotations_apply_marks (cg_session_get_annotations (self), state);
  commit (self, state);
}

CgId
cg_session_get_selected (CgSession *self)
{
  return cg_analysis_resolve (self->analysis, cg_session_get_state (self)->selected);
}

CgTarget *
cg_session_dup_selection (CgSession *self)
{
  CgTarget *selected = cg_session_get_state (self)->selected;

  if (cg_target_find_node (selected, self->analysis->graph) != CG_NONE)
    return cg_target_ref (selected);
  return self->analysis->entry != CG_NONE
             ? cg_target_new_for_node (self->analysis->graph, self->analysis->entry)
             : cg_target_new (&(CgTarget){ .kind = CG_TARGET_PROFILE });
}

void
cg_session_select (CgSession *self, CgTarget *target)
{
  CgViewState *state = cg_session_edit (self);

  cg_view_state_select (state, target);
  cg_session_commit (self, state);
}

void
cg_session_go_to (CgSession *self, CgTarget *target)
{
  CgViewState *state = cg_session_edit (self);

  cg_view_state_go_to (state, target);
  cg_session_commit (self, state);
}

gboolean
cg_session_can_travel (CgSession *self, int step)
{
  return history_can_step (&self->states, step);
}

void
cg_session_travel (CgSession *self, int step)
{
  const CgViewState *before = cg_session_get_state (self);

  if (!cg_session_can_travel (self, step))
    return;
  self->states.current += (guint) step;
  self->last_move_time = 0;
  follow_state (self,
                cg_view_state_compare (before, cg_session_get_state (self)) | CG_CHANGE_SELECTION);
}

CgAnnotations *
cg_session_get_annotations (CgSession *self)
{
  return self->annotations.values->pdata[self->annotations.current];
}

/* The tour stays with its view when that is moved or edited, and ends when it is deleted. */
static void
follow_annotations (CgSession *self, const CgAnnotations *before)
{
  GPtrArray *views = cg_session_get_annotations (self)->views;
  CgChange change = CG_CHANGE_NOTES | CG_CHANGE_TOUR;
  guint position;

  for (guint i = 0; i < self->states.values->len; i++)
    if (cg_annotations_apply_marks (cg_session_get_annotations (self),
                                    self->states.values->pdata[i]))
      change |= CG_CHANGE_FIGURES;
  if (self->tour_position != CG_NONE
      && g_ptr_array_find (views, before->views->pdata[self->tour_position], &position))
    self->tour_position = position;
  else if (views->len != before->views->len)
    self->tour_position = CG_NONE;
  g_signal_emit (self, edited_signal, 0);
  follow_state (self, change);
}

void
cg_session_annotate (CgSession *self, CgAnnotations *annotations)
{
  g_autoptr (CgAnnotations) before = cg_annotations_ref (cg_session_get_annotations (self));

  history_push (&self->annotations, annotations);
  follow_annotations (self, before);
}

CgAnnotations *
cg_session_get_draft (CgSession *self)
{
  return self->draft;
}

void
cg_session_set_draft (CgSession *self, CgAnnotations *draft)
{
  g_autoptr (CgAnnotations) old = self->draft;

  self->draft = draft;
  if (draft != old)
    g_signal_emit (self, edited_signal, 0);
}

void
cg_session_discard_draft (CgSession *self)
{
  CgAnnotations *present = cg_annotations_ref (cg_session_get_annotations (self));

  if (self->draft != NULL)
    history_push (&self->annotations, g_steal_pointer (&self->draft));
  history_push (&self->annotations, present);
  follow_annotations (self, present);
}

guint
cg_session_get_tour_position (CgSession *self)
{
  return self->tour_position;
}

void
cg_session_set_tour_position (CgSession *self, guint position)
{
  const GPtrArray *views = cg_session_get_annotations (self)->views;
  CgViewState *state =
      position < views->len
          ? cg_view_state_copy (((const CgSavedView *) views->pdata[position])->state)
          : cg_session_edit (self);

  cg_annotations_apply_marks (cg_session_get_annotations (self), state);
  self->tour_position = position < views->len ? position : CG_NONE;
  self->pending |= CG_CHANGE_TOUR;
  self->last_move_time = 0;
  commit (self, state);
}

gboolean
cg_session_can_revert (CgSession *self, int step)
{
  return history_can_step (&self->annotations, step);
}

void
cg_session_revert (CgSession *self, int step)
{
  const CgAnnotations *before = cg_session_get_annotations (self);

  if (!cg_session_can_revert (self, step))
    return;
  self->annotations.current += (guint) step;
  follow_annotations (self, before);
}

static void
cg_session_finalize (GObject *object)
{
  CgSession *self = CG_SESSION (object);

  cg_job_cancel (&self->job);
  cg_job_cancel (&self->preparation);
  g_clear_pointer (&self->prepared, cg_analysis_unref);
  g_clear_pointer (&self->note_map, cg_note_map_unref);
  g_clear_pointer (&self->analysis, cg_analysis_unref);
  g_clear_pointer (&self->document, cg_document_unref);
  g_clear_pointer (&self->draft, cg_annotations_unref);
  g_ptr_array_unref (self->states.values);
  g_ptr_array_unref (self->annotations.values);
  G_OBJECT_CLASS (cg_session_parent_class)->finalize (object);
}

static void
cg_session_class_init (CgSessionClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cg_session_finalize;
  changed_signal = g_signal_new ("changed", CG_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 1, G_TYPE_UINT);
  edited_signal = g_signal_new ("edited", CG_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 0);
}

static void
cg_session_init (CgSession *self)
{
  self->tour_position = CG_NONE;
  self->states.values = g_ptr_array_new_with_free_func ((GDestroyNotify) cg_view_state_free);
  self->annotations.values = g_ptr_array_new_with_free_func ((GDestroyNotify) cg_annotations_unref);
  history_push (&self->states, cg_view_state_new ());
  history_push (&self->annotations, cg_annotations_new ());
}

CgSession *
cg_session_new (void)
{
  return g_object_new (CG_TYPE_SESSION, NULL);
}
