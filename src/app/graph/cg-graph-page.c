#include "app/graph/cg-graph-page.h"

#include "app/cg-job.h"
#include "app/cg-target-menu.h"
#include "app/graph/cg-graph-canvas.h"
#include "app/panes/cg-legend-button.h"
#include "render/graph/cg-graph-layout.h"

#include <glib/gi18n.h>

#define ZOOM_STEP 1.25
#define SLOW_MILLISECONDS 500

struct _CgGraphPage
{
  CgPane parent_instance;

  GtkStack *stack;
  CgGraphCanvas *canvas;
  AdwStatusPage *message;
  GtkMenuButton *callers_button;
  GtkMenuButton *callees_button;
  GtkMenuButton *threshold_button;
  GtkLabel *status;

  CgJob job;
  guint slow_source;
};

typedef struct
{
  CgAnalysis *analysis;
  CgId centre;
  CgGraphSettings settings;
} Request;

G_DEFINE_FINAL_TYPE (CgGraphPage, cg_graph_page, CG_TYPE_PANE)

static void
show_message (CgGraphPage *self, const char *title, const char *text)
{
  adw_status_page_set_title (self->message, title);
  cg_status_page_set_text (self->message, text);
  gtk_stack_set_visible_child (self->stack, GTK_WIDGET (self->message));
  gtk_label_set_text (self->status, "");
}

static void
show_status (CgGraphPage *self, const CgGraphScene *scene)
{
  guint n_hidden = 0;
  g_autofree char *text = NULL;

  for (gsize i = 0; i < scene->nodes.length; i++)
    n_hidden += scene->nodes.items[i].source.n_hidden[CG_CALLERS]
                + scene->nodes.items[i].source.n_hidden[CG_CALLEES];
  text =
      g_strdup_printf (scene->is_full ? ngettext ("Graph is full; %'u call hidden",
                                                  "Graph is full; %'u calls hidden", n_hidden)
                                      : ngettext ("%'u call hidden", "%'u calls hidden", n_hidden),
                       n_hidden);
  gtk_label_set_text (self->status, n_hidden > 0 ? text : "");
}

static void
show_state (CgGraphPage *self, CgSession *session)
{
  cg_graph_canvas_show_state (self->canvas, cg_session_get_state (session),
                              cg_session_get_selected (session));
}

static void
free_request (gpointer data)
{
  g_autofree Request *request = data;

  cg_analysis_unref (request->analysis);
}

static gpointer
lay_out (gpointer data, GCancellable *cancellable, GError **error)
{
  const Request *request = data;

  return cg_graph_lay_out (request->analysis, request->centre, &request->settings, cancellable,
                           error);
}

static void
on_laid_out (gpointer owner, gpointer result, const GError *error)
{
  CgGraphPage *self = owner;
  CgGraphScene *scene = result;
  CgSession *session = cg_pane_find_session (self);

  g_clear_handle_id (&self->slow_source, g_source_remove);
  if (scene == NULL)
    show_message (self, _ ("Could Not Draw the Graph"), error->message);
  else if (scene->figures->graph == cg_session_get_analysis (session)->graph)
    {
      cg_graph_canvas_set_scene (self->canvas, scene, cg_session_get_note_map (session));
      gtk_stack_set_visible_child (self->stack, GTK_WIDGET (self->canvas));
      show_state (self, session);
      show_status (self, scene);
    }
}

static gboolean
on_slow (gpointer data)
{
  CgGraphPage *self = data;

  self->slow_source = 0;
  show_message (
      self, _ ("Laying Out the Graph…"),
      _ ("Graphviz is taking its time. Fewer levels or a higher threshold make it quicker."));
  return G_SOURCE_REMOVE;
}

static char *
dup_depth_text (guint depth)
{
  /* Translators: no limit to the levels of callers or callees that are drawn */
  return depth < CG_MAX_GRAPH_DEPTH ? g_strdup_printf ("%u", depth)
                                    : g_strdup (C_ ("levels", "All"));
}

static void
show_settings (CgGraphPage *self, const CgGraphSettings *settings)
{
  g_autofree char *caller_depth = dup_depth_text (settings->caller_depth);
  g_autofree char *callee_depth = dup_depth_text (settings->callee_depth);
  g_autofree char *callers = g_strdup_printf (_ ("Callers: %s"), caller_depth);
  g_autofree char *callees = g_strdup_printf (_ ("Callees: %s"), callee_depth);
  g_autofree char *threshold = g_strdup_printf (_ ("Threshold: %g%%"), settings->threshold * 100);

  gtk_menu_button_set_label (self->callers_button, callers);
  gtk_menu_button_set_label (self->callees_button, callees);
  gtk_menu_button_set_label (self->threshold_button, threshold);
}

static void
cg_graph_page_update (CgPane *pane, CgSession *session, CgChange change)
{
  static const CgJobKind kind = { lay_out, on_laid_out, free_request,
                                  (GDestroyNotify) cg_graph_scene_unref };
  CgGraphPage *self = CG_GRAPH_PAGE (pane);
  const CgViewState *state = cg_session_get_state (session);
  CgAnalysis *analysis = cg_session_get_analysis (session);
  CgGraphScene *scene = cg_graph_canvas_get_scene (self->canvas);

  if (change & (CG_CHANGE_PROFILE | CG_CHANGE_FIGURES | CG_CHANGE_CENTRE | CG_CHANGE_GRAPH))
    {
      Request request = { analysis, cg_analysis_resolve (analysis, state->centre), state->graph };

      show_settings (self, &state->graph);
      g_clear_handle_id (&self->slow_source, g_source_remove);
      cg_job_cancel (&self->job);
      if (request.centre == CG_NONE)
        {
          show_message (self, _ ("No Functions"),
                        _ ("The selected parts and filters leave nothing to draw."));
          return;
        }
      cg_analysis_ref (analysis);
      cg_job_start (&self->job, &kind, g_memdup2 (&request, sizeof request), self);
      self->slow_source = g_timeout_add (SLOW_MILLISECONDS, on_slow, self);
    }
  else if (scene != NULL && scene->figures->graph == analysis->graph
           && !cg_job_is_running (&self->job))
    {
      if (change & CG_CHANGE_NOTES)
        cg_graph_canvas_set_scene (self->canvas, scene, cg_session_get_note_map (session));
      show_state (self, session);
    }
}

static void
cg_graph_page_zoom (CgPane *pane, CgZoom zoom)
{
  cg_graph_canvas_zoom (CG_GRAPH_PAGE (pane)->canvas, zoom == CG_ZOOM_IN    ? ZOOM_STEP
                                                      : zoom == CG_ZOOM_OUT ? 1 / ZOOM_STEP
                                                                            : 0);
}

static void
create_depth_menu (GtkMenuButton *button, gpointer action)
{
  static const guint depths[] = { 0, 1, 2, 3, 4, 6, 10, CG_MAX_GRAPH_DEPTH };
  g_autoptr (GMenu) menu = g_menu_new ();

  for (gsize i = 0; i < G_N_ELEMENTS (depths); i++)
    {
      g_autofree char *text =
          depths[i] < CG_MAX_GRAPH_DEPTH
              ? g_strdup_printf (ngettext ("%u Level", "%u Levels", depths[i]), depths[i])
              : g_strdup (_ ("All Levels"));

      cg_menu_append_text (menu, text, action, g_variant_new_uint32 (depths[i]));
    }
  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
}

static void
create_threshold_menu (GtkMenuButton *button, gpointer action)
{
  static const double thresholds[] = { 0, 0.001, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2 };
  g_autoptr (GMenu) menu = g_menu_new ();

  for (gsize i = 0; i < G_N_ELEMENTS (thresholds); i++)
    {
      g_autofree char *text = i > 0 ? g_strdup_printf (_ ("At Least %g%%"), thresholds[i] * 100)
                                    : g_strdup (_ ("Any Cost"));

      cg_menu_append_text (menu, text, action, g_variant_new_double (thresholds[i]));
    }
  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
}

static gboolean
cg_graph_page_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (CG_GRAPH_PAGE (widget)->canvas));
}

static void
cg_graph_page_dispose (GObject *object)
{
  CgGraphPage *self = CG_GRAPH_PAGE (object);

  g_clear_handle_id (&self->slow_source, g_source_remove);
  G_OBJECT_CLASS (cg_graph_page_parent_class)->dispose (object);
}

static void
cg_graph_page_class_init (CgGraphPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cg_graph_page_dispose;
  widget_class->grab_focus = cg_graph_page_grab_focus;
  CG_PANE_CLASS (klass)->update = cg_graph_page_update;
  CG_PANE_CLASS (klass)->zoom = cg_graph_page_zoom;
  g_type_ensure (CG_TYPE_GRAPH_CANVAS);
  g_type_ensure (CG_TYPE_LEGEND_BUTTON);
  gtk_widget_class_set_template_from_resource (widget_class, CG_RESOURCE ("graph-page.ui"));
  gtk_widget_class_bind_template_child (widget_class, CgGraphPage, stack);
  gtk_widget_class_bind_template_child (widget_class, CgGraphPage, canvas);
  gtk_widget_class_bind_template_child (widget_class, CgGraphPage, message);
  gtk_widget_class_bind_template_child (widget_class, CgGraphPage, callers_button);
  gtk_widget_class_bind_template_child (widget_class, CgGraphPage, callees_button);
  gtk_widget_class_bind_template_child (widget_class, CgGraphPage, threshold_button);
  gtk_widget_class_bind_template_child (widget_class, CgGraphPage, status);
}

static void
cg_graph_page_init (CgGraphPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_menu_button_set_create_popup_func (self->callers_button, create_depth_menu,
                                         (gpointer) "win.caller-depth", NULL);
  gtk_menu_button_set_create_popup_func (self->callees_button, create_depth_menu,
                                         (gpointer) "win.callee-depth", NULL);
  gtk_menu_button_set_create_popup_func (self->threshold_button, create_threshold_menu,
                                         (gpointer) "win.threshold", NULL);
  cg_pane_own_job (self, &self->job);
}
