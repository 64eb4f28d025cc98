#include "app/time/cg-timeline-page.h"

#include "app/cg-widgets.h"
#include "app/panes/cg-legend-button.h"
#include "app/time/cg-chart-canvas.h"

struct _CgTimelinePage
{
  CgPane parent_instance;

  CgChartCanvas *canvas;
  GtkScrollbar *scrollbar;

  CgLanes *lanes; /* of the latest chart; may be NULL */
  CgJob job;
};

typedef struct
{
  CgAnalysis *analysis;
  CgLanes *lanes;      /* may be NULL */
  CgFlameChart *chart; /* the answer */
} Request;

G_DEFINE_FINAL_TYPE (CgTimelinePage, cg_timeline_page, CG_TYPE_PANE)

static void
free_request (gpointer data)
{
  g_autofree Request *request = data;

  cg_analysis_unref (request->analysis);
  g_clear_pointer (&request->lanes, cg_lanes_unref);
  g_clear_pointer (&request->chart, cg_flame_chart_free);
}

static gpointer
make_chart (gpointer data, GCancellable *cancellable, GError **error)
{
  Request *request = data;

  request->chart =
      cg_flame_chart_new (request->analysis, request->lanes, request->analysis->state->search);
  return request;
}

static void
on_chart_made (gpointer owner, gpointer result, const GError *error)
{
  CgTimelinePage *self = owner;
  Request *request = result;

  g_clear_pointer (&self->lanes, cg_lanes_unref);
  self->lanes = cg_lanes_ref (request->chart->lanes);
  cg_chart_canvas_take_chart (self->canvas, g_steal_pointer (&request->chart));
}

static gboolean
has_same_colours (const CgViewState *a, const CgViewState *b)
{
  return a->colouring == b->colouring && g_str_equal (a->search, b->search)
         && cg_strv_equal (a->mine, b->mine) && cg_strv_equal (a->not_mine, b->not_mine);
}

/* A new range needs no new chart. */
static gboolean
is_outdated (CgTimelinePage *self, const CgAnalysis *analysis, CgChange change)
{
  const CgFlameChart *chart;

  if (!(change & CG_CHANGE_ANALYSIS))
    return FALSE;
  chart = cg_chart_canvas_get_chart (self->canvas);
  return chart == NULL || cg_job_is_running (&self->job)
         || !has_same_colours (chart->analysis->state, analysis->state)
         || chart->analysis->whole != cg_analysis_get_own (analysis)->whole;
}

static void
cg_timeline_page_update (CgPane *pane, CgSession *session, CgChange change)
{
  static const CgJobKind kind = { make_chart, on_chart_made, free_request, NULL };
  CgTimelinePage *self = CG_TIMELINE_PAGE (pane);
  CgAnalysis *analysis = cg_session_get_analysis (session);

  if (change & CG_CHANGE_PROFILE)
    {
      cg_job_cancel (&self->job);
      g_clear_pointer (&self->lanes, cg_lanes_unref);
      cg_chart_canvas_take_chart (self->canvas, NULL);
    }
  if (cg_profile_has_times (analysis->profile) && is_outdated (self, analysis, change))
    {
      const Request request = { cg_analysis_ref (analysis),
                                self->lanes != NULL ? cg_lanes_ref (self->lanes) : NULL, NULL };

      cg_job_start (&self->job, &kind, g_memdup2 (&request, sizeof request), self);
    }
  cg_chart_canvas_follow (self->canvas, change);
}

static void
cg_timeline_page_zoom (CgPane *pane, CgZoom zoom)
{
  cg_chart_canvas_zoom (CG_TIMELINE_PAGE (pane)->canvas, zoom);
}

static gboolean
cg_timeline_page_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (CG_TIMELINE_PAGE (widget)->canvas));
}

static void
cg_timeline_page_finalize (GObject *object)
{
  g_clear_pointer (&CG_TIMELINE_PAGE (object)->lanes, cg_lanes_unref);
  G_OBJECT_CLASS (cg_timeline_page_parent_class)->finalize (object);
}

static void
cg_timeline_page_class_init (CgTimelinePageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = cg_timeline_page_finalize;
  widget_class->grab_focus = cg_timeline_page_grab_focus;
  CG_PANE_CLASS (klass)->update = cg_timeline_page_update;
  CG_PANE_CLASS (klass)->zoom = cg_timeline_page_zoom;
  g_type_ensure (CG_TYPE_CHART_CANVAS);
  g_type_ensure (CG_TYPE_LEGEND_BUTTON);
  gtk_widget_class_set_template_from_resource (widget_class, CG_RESOURCE ("timeline-page.ui"));
  gtk_widget_class_bind_template_child (widget_class, CgTimelinePage, canvas);
  gtk_widget_class_bind_template_child (widget_class, CgTimelinePage, scrollbar);
}

static void
cg_timeline_page_init (CgTimelinePage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  cg_scrollbar_attach (self->scrollbar, cg_chart_canvas_get_adjustment (self->canvas));
  cg_pane_own_job (self, &self->job);
}
