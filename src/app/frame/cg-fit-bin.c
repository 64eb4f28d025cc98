#include "app/frame/cg-fit-bin.h"

#define PROP_FITS 1
/* Of the natural width. With less, labels would start to be cut. */
#define LEAST_SHARE 0.8

struct _CgFitBin
{
  AdwBin parent_instance;

  gboolean fits;
  guint notify_source;
};

G_DEFINE_FINAL_TYPE (CgFitBin, cg_fit_bin, ADW_TYPE_BIN)

static void
cg_fit_bin_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                    int *natural, int *minimum_baseline, int *natural_baseline)
{
  gtk_widget_measure (adw_bin_get_child (ADW_BIN (widget)), orientation, -1, minimum, natural, NULL,
                      NULL);
  if (orientation == GTK_ORIENTATION_HORIZONTAL)
    *minimum = 0;
}

static gboolean
notify_fits (gpointer data)
{
  CG_FIT_BIN (data)->notify_source = 0;
  g_object_notify (data, "fits");
  return G_SOURCE_REMOVE;
}

static void
cg_fit_bin_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  CgFitBin *self = CG_FIT_BIN (widget);
  GtkWidget *child = adw_bin_get_child (ADW_BIN (self));
  int minimum, natural;

  gtk_widget_measure (child, GTK_ORIENTATION_HORIZONTAL, -1, &minimum, &natural, NULL, NULL);
  minimum = MAX (minimum, (int) (natural * LEAST_SHARE));
  /* Other widgets must not be shown or hidden in the middle of a layout. */
  if (self->fits != (width >= minimum) && self->notify_source == 0)
    self->notify_source = g_idle_add (notify_fits, self);
  self->fits = width >= minimum;
  gtk_widget_set_child_visible (child, self->fits);
  if (self->fits)
    gtk_widget_allocate (child, width, height, baseline, NULL);
}

static void
cg_fit_bin_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  g_value_set_boolean (value, CG_FIT_BIN (object)->fits);
}

static void
cg_fit_bin_dispose (GObject *object)
{
  g_clear_handle_id (&CG_FIT_BIN (object)->notify_source, g_source_remove);
  G_OBJECT_CLASS (cg_fit_bin_parent_class)->dispose (object);
}

static void
cg_fit_bin_class_init (CgFitBinClass *klass)
{
  G_OBJECT_CLASS (klass)->get_property = cg_fit_bin_get_property;
  G_OBJECT_CLASS (klass)->dispose = cg_fit_bin_dispose;
  GTK_WIDGET_CLASS (klass)->measure = cg_fit_bin_measure;
  GTK_WIDGET_CLASS (klass)->size_allocate = cg_fit_bin_size_allocate;
  g_object_class_install_property (
      G_OBJECT_CLASS (klass), PROP_FITS,
      g_param_spec_boolean ("fits", NULL, NULL, TRUE, G_PARAM_READABLE | G_PARAM_STATIC_STRINGS));
}

static void
cg_fit_bin_init (CgFitBin *self)
{
  self->fits = TRUE;
  gtk_widget_set_layout_manager (GTK_WIDGET (self), NULL);
}
