#include "app/memory/cg-heap-strip.h"

#include "analysis/costs/cg-propagation.h"
#include "app/memory/cg-heap-canvas.h"
#include "model/cg-heap-events.h"
#include "present/cg-numbers.h"
#include "present/cg-time-text.h"

#include <glib/gi18n.h>

/* About a pixel each in a wide window. */
#define N_COLUMNS 1200

struct _CgHeapStrip
{
  CgPane parent_instance;

  GtkWidget *content;
  CgHeapCanvas *canvas;
  GtkWidget *bar;
  GtkLabel *label;
  GtkButton *compare_button;

  CgJob job;
  /* What the latest chart was asked for */
  CgId part;
  CgOwnership *ownership;
};

G_DEFINE_FINAL_TYPE (CgHeapStrip, cg_heap_strip, CG_TYPE_PANE)

static gpointer
make_chart (gpointer analysis, GCancellable *cancellable, GError **error)
{
  return cg_heap_chart_new (analysis, cg_analysis_find_heap_part (analysis), N_COLUMNS);
}

static void
on_chart_made (gpointer owner, gpointer chart, const GError *error)
{
  cg_heap_canvas_set_chart (CG_HEAP_STRIP (owner)->canvas, chart);
}

static void
request_chart (CgHeapStrip *self, CgAnalysis *analysis, CgId part)
{
  static const CgJobKind kind = { make_chart, on_chart_made, (GDestroyNotify) cg_analysis_unref,
                                  (GDestroyNotify) cg_heap_chart_unref };
  g_autoptr (CgOwnership) ownership =
      cg_ownership_dup (analysis->profile, analysis->state->mine, analysis->state->not_mine);

  if (part == self->part && ownership == self->ownership)
    return;
  g_clear_pointer (&self->ownership, cg_ownership_unref);
  self->ownership = g_steal_pointer (&ownership);
  self->part = part;
  cg_job_start (&self->job, &kind, cg_analysis_ref (analysis), self);
}

/* NULL if the profile lacks the event. */
static char *
dup_total (const CgAnalysis *own, CgId part, CgId event)
{
  return event != CG_NONE ? cg_text_for_cost (cg_profile_get_event (own->profile, event),
                                              cg_part_sum_event (own->graph->profile, part, event))
                          : NULL;
}

static char *
describe_choice (const CgAnalysis *own, CgId part)
{
  CgProfile *profile = own->profile;
  g_autofree char *when = cg_text_for_range (own->scope.range, profile);
  g_autofree char *held = dup_total (own, part, cg_profile_find_held_event (profile));
  g_autofree char *allocated =
      dup_total (own, part, cg_profile_find_heap_event (profile, CG_HEAP_ALLOCATED));
  g_autofree char *left =
      dup_total (own, part, cg_profile_find_heap_event (profile, CG_HEAP_LEAKED));

  if (held == NULL)
    return g_steal_pointer (&when);
  if (cg_range_is_moment (own->scope.range))
    return g_strdup_printf (_ ("%s held at %s"), held, when);
  if (allocated == NULL || left == NULL)
    return g_strdup_printf (_ ("%s: the largest detailed snapshot holds %s"), when, held);
  return g_strdup_printf (_ ("%s: %s allocated, %s of it left behind"), when, allocated, left);
}

static void
show_choice (CgHeapStrip *self, const CgAnalysis *analysis, CgId part)
{
  const CgRange range = analysis->scope.range;
  const CgHeapLog *log = cg_profile_get_records (analysis->profile, part)->heap_log;
  const gboolean is_moment = cg_range_is_moment (range);
  g_autofree char *text =
      cg_range_is_whole (range)
          ? g_strdup (_ ("The arrow keys choose a moment, and with Shift a range"))
          : describe_choice (cg_analysis_get_own (analysis), part);

  gtk_label_set_text (self->label, text);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->canvas),
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text, -1);
  gtk_button_set_label (self->compare_button,
                        is_moment ? _ ("Compare with the Peak") : _ ("Compare Its Ends"));
  gtk_widget_set_visible (GTK_WIDGET (self->compare_button),
                          analysis->own == NULL && log->peak != CG_NONE
                              && !(is_moment && range.from == log->times.items[log->peak]));
  gtk_widget_set_visible (self->bar, !cg_range_is_whole (range));
}

static void
cg_heap_strip_update (CgPane *pane, CgSession *session, CgChange change)
{
  CgHeapStrip *self = CG_HEAP_STRIP (pane);
  CgAnalysis *analysis = cg_session_get_analysis (session);
  const CgId part = cg_profile_has_heap_logs (analysis->profile)
                        ? cg_analysis_find_heap_part (analysis)
                        : CG_NONE;

  gtk_widget_set_visible (self->content, part != CG_NONE);
  if (change & CG_CHANGE_PROFILE || part == CG_NONE)
    {
      cg_job_cancel (&self->job);
      cg_heap_canvas_set_chart (self->canvas, NULL);
      g_clear_pointer (&self->ownership, cg_ownership_unref);
    }
  if (part == CG_NONE)
    return;
  request_chart (self, analysis, part);
  if (change & (CG_CHANGE_PROFILE | CG_CHANGE_FIGURES))
    show_choice (self, analysis, part);
  cg_heap_canvas_set_selected (self->canvas,
                               cg_target_find_node (cg_session_get_state (session)->selected,
                                                    cg_analysis_get_own (analysis)->whole->graph));
  gtk_widget_queue_draw (GTK_WIDGET (self->canvas));
}

gboolean
cg_heap_strip_focus (CgHeapStrip *self)
{
  return cg_heap_canvas_get_chart (self->canvas) != NULL
         && gtk_widget_grab_focus (GTK_WIDGET (self->canvas));
}

gboolean
cg_heap_strip_clear_range (CgHeapStrip *self)
{
  if (!cg_heap_strip_focus (self))
    return FALSE;
  cg_heap_canvas_choose (self->canvas, CG_WHOLE_RUN);
  return TRUE;
}

static void
on_compare_clicked (CgHeapStrip *self)
{
  if (cg_heap_strip_focus (self))
    cg_heap_canvas_compare (self->canvas);
}

static void
cg_heap_strip_finalize (GObject *object)
{
  g_clear_pointer (&CG_HEAP_STRIP (object)->ownership, cg_ownership_unref);
  G_OBJECT_CLASS (cg_heap_strip_parent_class)->finalize (object);
}

static void
cg_heap_strip_class_init (CgHeapStripClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = cg_heap_strip_finalize;
  CG_PANE_CLASS (klass)->update = cg_heap_strip_update;
  g_type_ensure (CG_TYPE_HEAP_CANVAS);
  gtk_widget_class_set_template_from_resource (widget_class, CG_RESOURCE ("heap-strip.ui"));
  gtk_widget_class_bind_template_child (widget_class, CgHeapStrip, content);
  gtk_widget_class_bind_template_child (widget_class, CgHeapStrip, canvas);
  gtk_widget_class_bind_template_child (widget_class, CgHeapStrip, bar);
  gtk_widget_class_bind_template_child (widget_class, CgHeapStrip, label);
  gtk_widget_class_bind_template_child (widget_class, CgHeapStrip, compare_button);
  gtk_widget_class_bind_template_callback (widget_class, on_compare_clicked);
}

static void
cg_heap_strip_init (CgHeapStrip *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  cg_pane_own_job (self, &self->job);
}
