#include "app/trees/cg-tree-source.h"

typedef struct
{
  CgFigures *figures;
  CgPlaces *places; /* NULL if they must be worked out */
  CgPlacesFlags flags;
  CgTreeOptions options;
} Request;

static void
free_request (gpointer data)
{
  g_autofree Request *request = data;

  cg_figures_unref (request->figures);
  g_clear_pointer (&request->places, cg_places_unref);
}

static gpointer
grow (gpointer data, GCancellable *cancellable, GError **error)
{
  Request *request = data;

  if (request->places == NULL)
    request->places = cg_places_new (request->figures, request->flags);
  return cg_tree_new (request->places, request->options);
}

static void
on_grown (gpointer owner, gpointer tree, const GError *error)
{
  CgTreeSource *self = owner;

  g_clear_pointer (&self->tree, cg_tree_unref);
  self->tree = cg_tree_ref (tree);
  if (cg_tree_source_is_ready (self))
    self->on_ready (self->owner);
}

gboolean
cg_tree_source_is_ready (const CgTreeSource *self)
{
  return self->tree != NULL && !cg_job_is_running (&self->job)
         && cg_tree_get_places (self->tree)->figures
                == cg_session_get_analysis (cg_pane_find_session (self->owner))->figures;
}

void
cg_tree_source_update (CgTreeSource *self)
{
  static const CgJobKind kind = { grow, on_grown, free_request, (GDestroyNotify) cg_tree_unref };
  CgSession *session = cg_pane_find_session (self->owner);
  const CgAnalysis *analysis = cg_session_get_analysis (session);
  const CgViewState *state = cg_session_get_state (session);
  Request request = {
    analysis->figures, NULL, cg_places_flags_for_page (self->page, state->tree_shape),
    cg_tree_options_for_page (self->page, state, cg_analysis_resolve (analysis, state->centre))
  };

  cg_job_cancel (&self->job);
  if (cg_tree_source_is_ready (self))
    {
      const CgTreeOptions options = cg_tree_get_options (self->tree);

      if (options.shape == request.options.shape && options.root == request.options.root)
        {
          self->on_ready (self->owner);
          return;
        }
      if (cg_tree_get_places (self->tree)->flags == request.flags)
        request.places = cg_places_ref (cg_tree_get_places (self->tree));
    }
  cg_figures_ref (request.figures);
  cg_job_start (&self->job, &kind, g_memdup2 (&request, sizeof request), self);
}

void
cg_tree_source_clear (CgTreeSource *self)
{
  cg_job_cancel (&self->job);
  g_clear_pointer (&self->tree, cg_tree_unref);
}

void
cg_tree_source_zoom (const CgTreeSource *self, GBytes *path, CgTarget *target)
{
  CgSession *session = cg_pane_find_session (self->owner);
  CgViewState *state = cg_session_edit (session);

  cg_set_bytes (&state->zoom_paths[self->page], path);
  if (target != NULL)
    cg_view_state_select (state, target);
  cg_session_commit (session, state);
}

void
cg_tree_source_zoom_out (const CgTreeSource *self, const CgTrail *trail, gboolean fully)
{
  const CgId depth = trail->depths[trail->n_steps - 1];

  gtk_widget_activate_action (GTK_WIDGET (self->owner), "win.zoom-to-depth", "u",
                              fully || depth == 0 ? 0 : depth - 1);
}
