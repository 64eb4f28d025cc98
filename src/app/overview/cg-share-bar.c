#include "app/overview/cg-share-bar.h"

#include "app/cg-widgets.h"
#include "base/cg-vector.h"

typedef struct
{
  double share;
  double hue;
} Stretch;

struct _CgShareBar
{
  GtkWidget parent_instance;

  CG_VECTOR (Stretch) stretches;
};

G_DEFINE_FINAL_TYPE (CgShareBar, cg_share_bar, GTK_TYPE_WIDGET)

void
cg_share_bar_clear (CgShareBar *self)
{
  self->stretches.length = 0;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
cg_share_bar_add (CgShareBar *self, double share, double hue)
{
  cg_vector_push (&self->stretches, ((Stretch){ share, hue }));
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
cg_share_bar_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  CgShareBar *self = CG_SHARE_BAR (widget);
  const double width = gtk_widget_get_width (widget);
  double start = 0;

  for (gsize i = 0; i < self->stretches.length; i++)
    {
      const Stretch *stretch = &self->stretches.items[i];
      const GdkRGBA colour =
          cg_colour_to_rgba (cg_theme_tint (cg_get_theme (), stretch->hue, CG_TONE_STRONG));
      const gboolean is_last = i + 1 == self->stretches.length;
      /* Several stretches divide a whole, of which crumbs may have been left out. */
      const double length =
          is_last && i > 0 ? width - start : stretch->share * width - (is_last ? 0 : 2);

      gtk_snapshot_append_color (snapshot, &colour,
                                 &GRAPHENE_RECT_INIT ((float) start, 0, (float) MAX (length, 1),
                                                      (float) gtk_widget_get_height (widget)));
      start += stretch->share * width;
    }
}

static void
cg_share_bar_finalize (GObject *object)
{
  cg_vector_clear (&CG_SHARE_BAR (object)->stretches);
  G_OBJECT_CLASS (cg_share_bar_parent_class)->finalize (object);
}

static void
cg_share_bar_class_init (CgShareBarClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cg_share_bar_finalize;
  GTK_WIDGET_CLASS (klass)->snapshot = cg_share_bar_snapshot;
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "sharebar");
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_PRESENTATION);
}

static void
cg_share_bar_init (CgShareBar *self)
{
  gtk_widget_set_overflow (GTK_WIDGET (self), GTK_OVERFLOW_HIDDEN);
  gtk_widget_set_valign (GTK_WIDGET (self), GTK_ALIGN_CENTER);
  cg_follow_theme (GTK_WIDGET (self));
}
