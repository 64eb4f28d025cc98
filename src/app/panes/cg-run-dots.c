#include "app/panes/cg-run-dots.h"

#include "analysis/compare/cg-run-values.h"
#include "app/cg-job.h"
#include "app/cg-widgets.h"
#include "present/cg-verdict-text.h"

#include <glib/gi18n.h>
#include <math.h>

#define PLOT_WIDTH 150
#define ROW_HEIGHT 17
#define DOT_RADIUS 3.0
#define BAND_HEIGHT 11.0

typedef struct
{
  CgAnalysis *analysis;
  CgId function;
  double *values[2]; /* of each side's runs */
} Dots;

struct _CgRunDots
{
  CgPane parent_instance;

  GtkWidget *grid;
  GtkWidget *plot;
  GtkLabel *means[2];
  Dots shown;
  CgJob job;
};

G_DEFINE_FINAL_TYPE (CgRunDots, cg_run_dots, CG_TYPE_PANE)

static void
clear_dots (Dots *self)
{
  g_clear_pointer (&self->analysis, cg_analysis_unref);
  g_clear_pointer (&self->values[CG_BEFORE], g_free);
  g_clear_pointer (&self->values[CG_AFTER], g_free);
}

static void
free_dots (gpointer dots)
{
  clear_dots (dots);
  g_free (dots);
}

static gpointer
read_runs (gpointer data, GCancellable *cancellable, GError **error)
{
  Dots *self = data;

  for (CgSide side = CG_BEFORE; side <= CG_AFTER; side++)
    {
      g_autoptr (CgRunValues) runs =
          cg_run_values_new (self->analysis->figures, side, self->function);

      self->values[side] = g_new (double, runs->runs->list.length + 1);
      cg_run_values_get (runs, self->function, self->analysis->ranking->compares_inclusive,
                         self->values[side]);
    }
  return self;
}

static void
set_colour (cairo_t *cr, CgColour colour, double alpha)
{
  cairo_set_source_rgba (cr, colour.red, colour.green, colour.blue, alpha);
}

/* Both rows share one axis, from the lowest run to the highest. A band is the interval of a mean.
 */
static void
draw (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  const Dots *dots = &CG_RUN_DOTS (data)->shown;
  const CgTheme *theme = cg_get_theme ();
  double low = INFINITY, high = -INFINITY, scale, origin;
  const CgFigures *figures;
  const guint *n_runs;
  gboolean inclusive;
  CgPair pair;

  if (dots->analysis == NULL)
    return;
  figures = dots->analysis->figures;
  n_runs = figures->comparison->noise->n_runs;
  inclusive = dots->analysis->ranking->compares_inclusive;
  pair = cg_figures_get_pair (figures, dots->function, inclusive);
  for (CgSide side = CG_BEFORE; side <= CG_AFTER; side++)
    for (guint run = 0; run < n_runs[side]; run++)
      {
        low = fmin (low, dots->values[side][run]);
        high = fmax (high, dots->values[side][run]);
      }
  if (low > high || cg_pair_get_change (pair) == CG_COST_UNKNOWN)
    return;
  scale = high > low ? (width - 4 * DOT_RADIUS) / (high - low) : 0;
  origin = width / 2.0 - scale * (low + high) / 2;
  for (CgSide side = CG_BEFORE; side <= CG_AFTER; side++)
    {
      const double y = height * (side == CG_BEFORE ? 0.25 : 0.75);
      const double mean = origin + scale * (double) (side == CG_BEFORE ? pair.before : pair.after);
      const double margin =
          fmax (scale * cg_figures_get_margin (figures, dots->function, inclusive, side), 1);
      const CgColour colour =
          side == CG_BEFORE || cg_pair_is_noise (pair)
              ? theme->dim_text
              : cg_theme_tint (theme, pair.after > pair.before ? CG_HUE_MORE : CG_HUE_LESS,
                               CG_TONE_STRONG);

      set_colour (cr, colour, 0.2);
      cairo_rectangle (cr, 0, round (y), width, 1);
      cairo_rectangle (cr, mean - margin, y - BAND_HEIGHT / 2, 2 * margin, BAND_HEIGHT);
      cairo_fill (cr);
      set_colour (cr, colour, 0.75);
      for (guint run = 0; run < n_runs[side]; run++)
        if (isfinite (dots->values[side][run]))
          {
            cairo_arc (cr, origin + scale * dots->values[side][run], y, DOT_RADIUS, 0, 2 * G_PI);
            cairo_fill (cr);
          }
    }
}

static void
on_read (gpointer owner, gpointer result, const GError *error)
{
  CgRunDots *self = owner;
  Dots *dots = result;

  clear_dots (&self->shown);
  self->shown = *dots;
  *dots = (Dots){ 0 };
  gtk_widget_queue_draw (self->plot);
}

static void
cg_run_dots_update (CgPane *pane, CgSession *session, CgChange change)
{
  static const CgJobKind kind = { read_runs, on_read, free_dots, NULL };
  CgRunDots *self = CG_RUN_DOTS (pane);
  CgAnalysis *analysis = cg_session_get_analysis (session);
  const CgFigures *figures = analysis->figures;
  const CgId node = cg_session_get_selected (session);
  const guint *n_runs = cg_figures_have_runs (figures) ? figures->comparison->noise->n_runs : NULL;
  const gboolean is_shown = n_runs != NULL && n_runs[CG_BEFORE] + n_runs[CG_AFTER] > 2
                            && node < figures->graph->n_functions;

  if (!(change & (CG_CHANGE_ANALYSIS | CG_CHANGE_SELECTION)))
    return;
  cg_job_cancel (&self->job);
  clear_dots (&self->shown);
  gtk_widget_queue_draw (self->plot);
  gtk_widget_set_visible (self->grid, is_shown);
  if (!is_shown)
    return;
  for (CgSide side = CG_BEFORE; side <= CG_AFTER; side++)
    {
      g_autofree char *mean =
          cg_text_for_mean (figures, node, analysis->ranking->compares_inclusive, side);
      g_autofree char *text =
          g_strdup_printf (side == CG_BEFORE ? _ ("Before: %s") : _ ("After: %s"), mean);

      gtk_label_set_text (self->means[side], text);
    }
  gtk_widget_set_tooltip_text (
      self->grid,
      analysis->ranking->compares_inclusive
          ? /* xgettext:no-c-format */ _ (
              "Each dot is the inclusive cost in one run. A band is the 95% interval of their "
              "mean.")
          : /* xgettext:no-c-format */ _ (
              "Each dot is the self cost in one run. A band is the 95% interval of their mean."));
  cg_job_start (&self->job, &kind,
                g_memdup2 (&(Dots){ cg_analysis_ref (analysis), .function = node }, sizeof (Dots)),
                self);
}

static void
cg_run_dots_dispose (GObject *object)
{
  CgRunDots *self = CG_RUN_DOTS (object);

  cg_job_cancel (&self->job);
  clear_dots (&self->shown);
  G_OBJECT_CLASS (cg_run_dots_parent_class)->dispose (object);
}

static void
cg_run_dots_class_init (CgRunDotsClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = cg_run_dots_dispose;
  CG_PANE_CLASS (klass)->update = cg_run_dots_update;
}

static void
cg_run_dots_init (CgRunDots *self)
{
  self->grid = g_object_new (GTK_TYPE_GRID, "column-spacing", 9, "row-homogeneous", TRUE, "valign",
                             GTK_ALIGN_CENTER, "visible", FALSE, NULL);
  self->plot = g_object_new (GTK_TYPE_DRAWING_AREA, "content-width", PLOT_WIDTH, "content-height",
                             2 * ROW_HEIGHT, "accessible-role", GTK_ACCESSIBLE_ROLE_IMG, NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->plot), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("The cost in each run"), -1);
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (self->plot), draw, self, NULL);
  gtk_grid_attach (GTK_GRID (self->grid), self->plot, 1, 0, 1, 2);
  for (CgSide side = CG_BEFORE; side <= CG_AFTER; side++)
    {
      self->means[side] =
          g_object_new (GTK_TYPE_LABEL, "xalign", 1.0, "ellipsize", PANGO_ELLIPSIZE_START,
                        "css-classes", (const char *[]){ "caption", "numeric", NULL }, NULL);
      gtk_grid_attach (GTK_GRID (self->grid), GTK_WIDGET (self->means[side]), 0, (int) side, 1, 1);
    }
  gtk_widget_set_parent (self->grid, GTK_WIDGET (self));
}
