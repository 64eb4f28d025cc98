#include "app/time/cg-duration-summary.h"

#include "model/cg-names.h"
#include "present/cg-numbers.h"
#include "present/cg-time-text.h"
#include "render/cg-painter.h"

#include <glib/gi18n.h>
#include <math.h>

#define MAX_NAME_CHARS 30

struct _CgDurationSummary
{
  CgPane parent_instance;

  GtkWidget *content;
  GtkDrawingArea *histogram;
  GtkLabel *figures;

  CgDurations durations;
  CgJob job;
};

typedef struct
{
  CgAnalysis *analysis;
  CgId node;
  CgDurations durations; /* the answer */
} Request;

static guint changed_signal;

G_DEFINE_FINAL_TYPE (CgDurationSummary, cg_duration_summary, CG_TYPE_PANE)

/* Heights go by the root of a count, so that one slow call shows beside thousands of quick ones. */
static void
draw_histogram (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  const CgDurations *durations = &CG_DURATION_SUMMARY (data)->durations;
  const CgPainter painter = { .cr = cr, .theme = cg_get_theme () };
  const int bar_width = width / CG_DURATION_BINS;
  gsize fullest = 1;

  for (guint i = 0; i < CG_DURATION_BINS; i++)
    fullest = MAX (fullest, durations->bins[i]);
  cg_painter_fill_box (&painter, (CgRect){ 0, height - 1, width, 1 }, 0, painter.theme->edge);
  for (int i = 0; i < CG_DURATION_BINS; i++)
    {
      const double bar =
          MAX (round (sqrt ((double) durations->bins[i] / (double) fullest) * (height - 1)), 3);

      if (durations->bins[i] > 0)
        cg_painter_fill_box (&painter,
                             (CgRect){ i * bar_width, height - 1 - bar, bar_width - 1, bar }, 0,
                             painter.theme->accent);
    }
}

static void
show_figures (CgDurationSummary *self, const Request *request)
{
  const CgDurations *durations = &self->durations;
  g_autofree char *whole_name = cg_call_graph_dup_name (request->analysis->graph, request->node);
  g_autofree char *name = cg_text_brief_name (whole_name, MAX_NAME_CHARS);
  g_autofree char *n_calls = cg_text_for_count ((CgCost) durations->n_calls);
  g_autofree char *shortest = cg_text_for_duration (durations->shortest);
  g_autofree char *median = cg_text_for_duration (durations->median);
  g_autofree char *most = cg_text_for_duration (durations->percentile_95);
  g_autofree char *longest = cg_text_for_duration (durations->longest);
  g_autofree char *text =
      durations->n_calls == 1
          ? g_strdup_printf (_ ("%s: one call of %s"), name, longest)
          : g_strdup_printf (_ ("%s: %s calls · median %s · 95%% within %s · longest %s"), name,
                             n_calls, median, most, longest);
  g_autofree char *scale = g_strdup_printf (
      _ ("Calls by duration, from %s to %s on a logarithmic scale"), shortest, longest);

  gtk_label_set_text (self->figures, text);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->figures), text);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->histogram), scale);
  cg_control_set_name (self->histogram, scale);
  gtk_widget_set_visible (GTK_WIDGET (self->histogram), durations->n_calls > 1);
  gtk_widget_queue_draw (GTK_WIDGET (self->histogram));
}

static void
free_request (gpointer data)
{
  g_autofree Request *request = data;

  cg_analysis_unref (request->analysis);
}

static gpointer
compute (gpointer data, GCancellable *cancellable, GError **error)
{
  Request *request = data;

  request->durations = cg_durations_compute (request->analysis, request->node);
  return request;
}

static void
on_computed (gpointer owner, gpointer result, const GError *error)
{
  CgDurationSummary *self = owner;
  const Request *request = result;

  self->durations = request->durations;
  if (self->durations.n_calls > 0)
    show_figures (self, request);
  gtk_widget_set_visible (self->content, self->durations.n_calls > 0);
  g_signal_emit (self, changed_signal, 0);
}

static void
cg_duration_summary_update (CgPane *pane, CgSession *session, CgChange change)
{
  static const CgJobKind kind = { compute, on_computed, free_request, NULL };
  CgDurationSummary *self = CG_DURATION_SUMMARY (pane);
  Request request = { cg_session_get_analysis (session),
                      .node = cg_session_get_selected (session) };

  if (!(change & (CG_CHANGE_PROFILE | CG_CHANGE_FIGURES | CG_CHANGE_SELECTION)))
    return;
  cg_job_cancel (&self->job);
  if (request.node == CG_NONE || !cg_profile_is_traced (request.analysis->profile))
    {
      on_computed (self, &request, NULL);
      return;
    }
  cg_analysis_ref (request.analysis);
  cg_job_start (&self->job, &kind, g_memdup2 (&request, sizeof request), self);
}

const CgDurations *
cg_duration_summary_get (CgDurationSummary *self)
{
  return &self->durations;
}

static void
cg_duration_summary_class_init (CgDurationSummaryClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  CG_PANE_CLASS (klass)->update = cg_duration_summary_update;
  changed_signal = g_signal_new ("changed", CG_TYPE_DURATION_SUMMARY, G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 0);
  gtk_widget_class_set_template_from_resource (widget_class, CG_RESOURCE ("duration-summary.ui"));
  gtk_widget_class_bind_template_child (widget_class, CgDurationSummary, content);
  gtk_widget_class_bind_template_child (widget_class, CgDurationSummary, histogram);
  gtk_widget_class_bind_template_child (widget_class, CgDurationSummary, figures);
}

static void
cg_duration_summary_init (CgDurationSummary *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_drawing_area_set_draw_func (self->histogram, draw_histogram, self, NULL);
  cg_follow_theme (GTK_WIDGET (self->histogram));
  cg_pane_own_job (self, &self->job);
}
