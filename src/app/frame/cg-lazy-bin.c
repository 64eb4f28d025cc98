#include "app/frame/cg-lazy-bin.h"

#define PROP_CHILD_TYPE 1

struct _CgLazyBin
{
  AdwBin parent_instance;

  GType child_type;
};

G_DEFINE_FINAL_TYPE (CgLazyBin, cg_lazy_bin, ADW_TYPE_BIN)

static GtkWidget *
get_child (GtkWidget *widget)
{
  if (adw_bin_get_child (ADW_BIN (widget)) == NULL)
    adw_bin_set_child (ADW_BIN (widget), g_object_new (CG_LAZY_BIN (widget)->child_type, NULL));
  return adw_bin_get_child (ADW_BIN (widget));
}

static void
cg_lazy_bin_map (GtkWidget *widget)
{
  get_child (widget);
  GTK_WIDGET_CLASS (cg_lazy_bin_parent_class)->map (widget);
}

static gboolean
cg_lazy_bin_focus (GtkWidget *widget, GtkDirectionType direction)
{
  return gtk_widget_child_focus (get_child (widget), direction);
}

static void
cg_lazy_bin_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  CG_LAZY_BIN (object)->child_type = g_value_get_gtype (value);
}

static void
cg_lazy_bin_class_init (CgLazyBinClass *klass)
{
  G_OBJECT_CLASS (klass)->set_property = cg_lazy_bin_set_property;
  GTK_WIDGET_CLASS (klass)->map = cg_lazy_bin_map;
  GTK_WIDGET_CLASS (klass)->focus = cg_lazy_bin_focus;
  g_object_class_install_property (G_OBJECT_CLASS (klass), PROP_CHILD_TYPE,
                                   g_param_spec_gtype ("child-type", NULL, NULL, GTK_TYPE_WIDGET,
                                                       G_PARAM_WRITABLE | G_PARAM_STATIC_STRINGS));
}

static void
cg_lazy_bin_init (CgLazyBin *self)
{
}
