#include "app/trees/cg-tile-page.h"

#include "app/panes/cg-legend-button.h"
#include "app/trees/cg-tile-canvas.h"
#include "app/trees/cg-trail-bar.h"
#include "present/cg-numbers.h"

#include <glib/gi18n.h>

struct _CgTilePage
{
  CgPane parent_instance;

  CgTrailBar *trail_bar;
  CgTileCanvas *canvas;
  GtkScrollbar *scrollbar;
  GtkWidget *flame_controls;
  GtkMenuButton *root_button;
  GtkLabel *status;

  CgTreeSource source;
  CgTileFrame frame; /* that was last asked for */
  CgJob layout_job;
  CgJob search_job;
  char *matches; /* what the status says about the search, or NULL */
};

typedef struct
{
  CgAnalysis *analysis;
  CgTree *tree;
  CgViewState *state;
  CgTileFrame frame;
  CgTileScene *scene;     /* the answer to a request for a layout */
  CgTilePicture *picture; /* to be painted with it, or NULL */
} Request;

G_DEFINE_FINAL_TYPE (CgTilePage, cg_tile_page, CG_TYPE_PANE)

static void
free_request (gpointer data)
{
  g_autofree Request *request = data;

  cg_analysis_unref (request->analysis);
  cg_tree_unref (request->tree);
  cg_view_state_free (request->state);
  g_clear_pointer (&request->scene, cg_tile_scene_unref);
  g_clear_pointer (&request->picture, cg_tile_picture_free);
}

static void
start (CgTilePage *self, CgJob *job, const CgJobKind *kind, CgTilePicture *picture)
{
  const Request request = { cg_analysis_ref (cg_session_get_analysis (cg_pane_find_session (self))),
                            cg_tree_ref (self->source.tree),
                            cg_session_edit (cg_pane_find_session (self)),
                            self->frame,
                            NULL,
                            picture };

  cg_job_start (job, kind, g_memdup2 (&request, sizeof request), self);
}

static void
show_status (CgTilePage *self)
{
  const CgTileScene *scene = cg_tile_canvas_get_scene (self->canvas);
  const char *text = self->matches != NULL ? self->matches : "";

  if (scene != NULL && self->matches == NULL && scene->is_cut)
    text = _ ("There is more than can be drawn. Zoom in to see it.");
  else if (scene != NULL && scene->tiles.length == 1 && scene->trail.path == NULL)
    text = _ ("Nothing here has any cost in this event.");
  gtk_label_set_text (self->status, text);
}

static gpointer
sum_matches (gpointer data, GCancellable *cancellable, GError **error)
{
  const Request *request = data;
  const CgPlaces *places = cg_tree_get_places (request->tree);
  g_autofree char *share = cg_text_for_share (
      cg_figures_get_share (places->figures,
                            cg_places_sum_matches (places, request->state->search)),
      FALSE);

  return *share != '\0' ? g_strdup_printf (_ ("The search matches %s of the total"), share) : NULL;
}

static void
on_summed (gpointer owner, gpointer text, const GError *error)
{
  CgTilePage *self = owner;

  cg_set_string (&self->matches, text);
  show_status (self);
}

static gpointer
lay_out (gpointer data, GCancellable *cancellable, GError **error)
{
  Request *request = data;
  const CgPage page = request->frame.layout == CG_TILES_MAP ? CG_PAGE_MAP : CG_PAGE_FLAME;

  request->scene =
      cg_tile_scene_new (request->analysis, request->tree, request->state->zoom_paths[page],
                         request->state->search, request->frame);
  if (request->picture != NULL)
    cg_tile_picture_paint (request->picture, request->scene);
  return request;
}

static void
show_scene (CgTilePage *self, CgTileScene *scene, CgTilePicture **picture)
{
  CgSession *session = cg_pane_find_session (self);

  if (scene == NULL
      || cg_tile_scene_get_figures (scene) != cg_session_get_analysis (session)->figures)
    return;
  cg_tile_canvas_set_scene (self->canvas, scene, cg_session_get_note_map (session),
                            picture != NULL ? g_steal_pointer (picture) : NULL);
  cg_tile_canvas_set_selected (self->canvas, cg_session_get_selected (session));
  cg_trail_bar_show (self->trail_bar, &scene->trail, scene->tree);
  show_status (self);
}

static void
on_laid_out (gpointer owner, gpointer result, const GError *error)
{
  Request *request = result;

  show_scene (owner, request->scene, &request->picture);
}

static CgTileFrame
get_frame (CgTilePage *self)
{
  GtkWidget *canvas = GTK_WIDGET (self->canvas);
  const gboolean is_icicle = cg_session_get_state (cg_pane_find_session (self))->icicle;

  if (self->source.page == CG_PAGE_MAP)
    return (CgTileFrame){ CG_TILES_MAP, gtk_widget_get_width (canvas),
                          gtk_widget_get_height (canvas) };
  return (CgTileFrame){ is_icicle ? CG_TILES_ICICLE : CG_TILES_FLAME, gtk_widget_get_width (canvas),
                        G_MAXINT };
}

static void
request_scene (CgTilePage *self)
{
  static const CgJobKind kind = { lay_out, on_laid_out, free_request, NULL };

  self->frame = get_frame (self);
  if (self->frame.width == 0 || !cg_tree_source_is_ready (&self->source))
    return;
  /* A map's labels take more than a frame. Unlike a flame graph, all of it is known to be in sight.
   */
  start (self, &self->layout_job, &kind,
         self->source.page == CG_PAGE_MAP ? cg_tile_picture_new (
             GTK_WIDGET (self->canvas), cg_session_get_note_map (cg_pane_find_session (self)),
             (CgRect){ 0, 0, self->frame.width, self->frame.height })
                                          : NULL);
}

static void
on_resized (CgTilePage *self)
{
  const CgTileFrame frame = get_frame (self);

  if (frame.width != self->frame.width || frame.height != self->frame.height)
    request_scene (self);
}

static void
on_tree_ready (CgPane *pane)
{
  static const CgJobKind kind = { sum_matches, on_summed, free_request, g_free };
  CgTilePage *self = CG_TILE_PAGE (pane);
  const char *search = cg_session_get_state (cg_pane_find_session (self))->search;

  request_scene (self);
  cg_job_cancel (&self->search_job);
  if (search[strspn (search, " ")] != '\0')
    start (self, &self->search_job, &kind, NULL);
  else
    on_summed (self, NULL, NULL);
}

static void
cg_tile_page_update (CgPane *pane, CgSession *session, CgChange change)
{
  static const char *const roots[] = { N_ ("Whole Profile"), N_ ("Whole Profile, Inverted"),
                                       N_ ("Callees of the Selection"),
                                       N_ ("Callers of the Selection") };
  CgTilePage *self = CG_TILE_PAGE (pane);
  const CgFlameRoot root = cg_session_get_state (session)->flame_root;
  const gboolean follows_centre = self->source.page == CG_PAGE_FLAME && root >= CG_FLAME_CALLEES;

  if (change & CG_CHANGE_TREES)
    gtk_menu_button_set_label (self->root_button, _ (roots[root]));
  if (change & CG_CHANGE_NOTES)
    show_scene (self, cg_tile_canvas_get_scene (self->canvas), NULL);
  if ((change & (CG_CHANGE_ANALYSIS | CG_CHANGE_TREES))
      || (follows_centre && (change & CG_CHANGE_CENTRE)))
    {
      cg_job_cancel (&self->layout_job);
      cg_tree_source_update (&self->source);
    }
  else if ((change & CG_CHANGE_SELECTION) && cg_tree_source_is_ready (&self->source))
    cg_tile_canvas_set_selected (self->canvas, cg_session_get_selected (session));
}

static void
cg_tile_page_zoom (CgPane *pane, CgZoom zoom)
{
  cg_tile_canvas_zoom (CG_TILE_PAGE (pane)->canvas, zoom);
}

/* The bar keeps its room, or showing it would change the width and so the scene. */
static void
show_scrollbar (GtkWidget *scrollbar, GtkAdjustment *adjustment)
{
  gtk_widget_set_opacity (scrollbar, gtk_adjustment_get_upper (adjustment)
                                         > gtk_adjustment_get_page_size (adjustment));
}

static gboolean
cg_tile_page_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (CG_TILE_PAGE (widget)->canvas));
}

static void
cg_tile_page_dispose (GObject *object)
{
  CgTilePage *self = CG_TILE_PAGE (object);

  cg_tree_source_clear (&self->source);
  g_clear_pointer (&self->matches, g_free);
  G_OBJECT_CLASS (cg_tile_page_parent_class)->dispose (object);
}

static void
cg_tile_page_class_init (CgTilePageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cg_tile_page_dispose;
  widget_class->grab_focus = cg_tile_page_grab_focus;
  CG_PANE_CLASS (klass)->update = cg_tile_page_update;
  CG_PANE_CLASS (klass)->zoom = cg_tile_page_zoom;
  g_type_ensure (CG_TYPE_TILE_CANVAS);
  g_type_ensure (CG_TYPE_TRAIL_BAR);
  g_type_ensure (CG_TYPE_LEGEND_BUTTON);
  gtk_widget_class_set_template_from_resource (widget_class, CG_RESOURCE ("tile-page.ui"));
  gtk_widget_class_bind_template_child (widget_class, CgTilePage, trail_bar);
  gtk_widget_class_bind_template_child (widget_class, CgTilePage, canvas);
  gtk_widget_class_bind_template_child (widget_class, CgTilePage, scrollbar);
  gtk_widget_class_bind_template_child (widget_class, CgTilePage, flame_controls);
  gtk_widget_class_bind_template_child (widget_class, CgTilePage, root_button);
  gtk_widget_class_bind_template_child (widget_class, CgTilePage, status);
}

static void
cg_tile_page_init (CgTilePage *self)
{
  GtkAdjustment *adjustment;

  gtk_widget_init_template (GTK_WIDGET (self));
  adjustment = cg_tile_canvas_get_adjustment (self->canvas);
  cg_tile_canvas_set_source (self->canvas, &self->source);
  gtk_scrollbar_set_adjustment (self->scrollbar, adjustment);
  g_signal_connect_object (adjustment, "changed", G_CALLBACK (show_scrollbar), self->scrollbar,
                           G_CONNECT_SWAPPED);
  g_signal_connect_swapped (self->canvas, "resized", G_CALLBACK (on_resized), self);
  cg_pane_own_job (self, &self->layout_job);
  cg_pane_own_job (self, &self->search_job);
  cg_pane_own_job (self, &self->source.job);
}

GtkWidget *
cg_tile_page_new (CgPage page)
{
  CgTilePage *self = g_object_new (CG_TYPE_TILE_PAGE, NULL);
  const gboolean is_flame = page == CG_PAGE_FLAME;

  self->source = (CgTreeSource){ .owner = CG_PANE (self), .page = page, .on_ready = on_tree_ready };
  gtk_widget_set_visible (self->flame_controls, is_flame);
  gtk_widget_set_visible (GTK_WIDGET (self->scrollbar), is_flame);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->canvas), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  is_flame ? _ ("Flame graph") : _ ("Tree map"), -1);
  return GTK_WIDGET (self);
}
