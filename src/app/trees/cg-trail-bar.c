#include "app/trees/cg-trail-bar.h"

#include "app/cg-widgets.h"
#include "model/cg-names.h"

#define MAX_NAME_CHARS 40

struct _CgTrailBar
{
  GtkBox parent_instance;

  GtkWidget *separators[CG_TRAIL_LENGTH];
  GtkWidget *buttons[CG_TRAIL_LENGTH];
  GtkWidget *estimate;
};

G_DEFINE_FINAL_TYPE (CgTrailBar, cg_trail_bar, GTK_TYPE_BOX)

void
cg_trail_bar_show (CgTrailBar *self, const CgTrail *trail, const CgTree *tree)
{
  const CgPlaces *places = cg_tree_get_places (tree);

  for (guint i = 0; i < CG_TRAIL_LENGTH; i++)
    {
      gtk_widget_set_visible (self->separators[i], i > 0 && i < trail->n_steps);
      gtk_widget_set_visible (self->buttons[i], i < trail->n_steps);
    }
  for (guint i = 0; i < trail->n_steps; i++)
    {
      g_autofree char *name = cg_text_shorten_name (trail->names[i], MAX_NAME_CHARS);
      const gboolean skips = i > 0 && trail->depths[i] > trail->depths[i - 1] + 1;

      gtk_label_set_text (GTK_LABEL (self->separators[i]), skips ? "› … ›" : "›");
      gtk_label_set_text (GTK_LABEL (gtk_button_get_child (GTK_BUTTON (self->buttons[i]))), name);
      cg_control_set_name (self->buttons[i], name);
      gtk_actionable_set_action_target (GTK_ACTIONABLE (self->buttons[i]), "u", trail->depths[i]);
    }
  /* The flat tree holds the functions' own figures, for which nothing is shared out. */
  gtk_widget_set_visible (
      self->estimate,
      places->figures->estimated
          || (places->estimated && cg_tree_get_options (tree).shape != CG_TREE_FLAT));
  /* The root alone would only repeat the first row, and take its room. */
  gtk_widget_set_visible (GTK_WIDGET (self),
                          trail->n_steps > 1 || gtk_widget_get_visible (self->estimate));
}

static void
cg_trail_bar_class_init (CgTrailBarClass *klass)
{
}

static void
cg_trail_bar_init (CgTrailBar *self)
{
  for (guint i = 0; i < CG_TRAIL_LENGTH; i++)
    {
      GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, NULL);

      self->separators[i] = g_object_new (GTK_TYPE_LABEL, "visible", FALSE, NULL);
      self->buttons[i] = g_object_new (GTK_TYPE_BUTTON, "child", label, "has-frame", FALSE,
                                       "visible", FALSE, "action-target", g_variant_new_uint32 (0),
                                       "action-name", "win.zoom-to-depth", NULL);
      gtk_widget_add_css_class (self->separators[i], "dim-label");
      gtk_box_append (GTK_BOX (self), self->separators[i]);
      gtk_box_append (GTK_BOX (self), self->buttons[i]);
    }
  self->estimate = g_object_new (GTK_TYPE_MENU_BUTTON, "hexpand", TRUE, "halign", GTK_ALIGN_END,
                                 "visible", FALSE, NULL);
  cg_estimate_button_set_up (GTK_MENU_BUTTON (self->estimate));
  gtk_box_append (GTK_BOX (self), self->estimate);
  gtk_widget_add_css_class (GTK_WIDGET (self), "trail");
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
}
