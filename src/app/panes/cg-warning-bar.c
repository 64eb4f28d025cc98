#include "app/panes/cg-warning-bar.h"

#include <glib/gi18n.h>

struct _CgWarningBar
{
  CgPane parent_instance;

  GtkWidget *bar;
  GtkLabel *first;
  GtkMenuButton *button;
  GtkLabel *list;
};

G_DEFINE_FINAL_TYPE (CgWarningBar, cg_warning_bar, CG_TYPE_PANE)

static void
show_warnings (CgWarningBar *self, CgProfile *profile)
{
  guint n_kept;
  const CgWarning *warnings = cg_profile_get_warnings (profile, &n_kept);
  const gulong n_all = cg_profile_count_warnings (profile);
  g_autofree char *count =
      g_strdup_printf (ngettext ("%'lu Warning", "%'lu Warnings", n_all), n_all);
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < n_kept; i++)
    {
      g_autofree char *line = cg_warning_to_string (&warnings[i]);

      if (i == 0)
        gtk_label_set_text (self->first, line);
      g_string_append_printf (text, "%s%s", i > 0 ? "\n" : "", line);
    }
  if (n_all > n_kept)
    g_string_append_printf (text, ngettext ("\nand %'lu more", "\nand %'lu more", n_all - n_kept),
                            n_all - n_kept);
  gtk_label_set_text (self->list, text->str);
  gtk_menu_button_set_label (self->button, count);
  gtk_widget_set_visible (self->bar, n_all > 0);
}

static void
cg_warning_bar_update (CgPane *pane, CgSession *session, CgChange change)
{
  if (change & CG_CHANGE_PROFILE)
    show_warnings (CG_WARNING_BAR (pane), cg_session_get_analysis (session)->profile);
}

static void
cg_warning_bar_class_init (CgWarningBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  CG_PANE_CLASS (klass)->update = cg_warning_bar_update;
  gtk_widget_class_set_template_from_resource (widget_class, CG_RESOURCE ("warning-bar.ui"));
  gtk_widget_class_bind_template_child (widget_class, CgWarningBar, bar);
  gtk_widget_class_bind_template_child (widget_class, CgWarningBar, first);
  gtk_widget_class_bind_template_child (widget_class, CgWarningBar, button);
  gtk_widget_class_bind_template_child (widget_class, CgWarningBar, list);
  gtk_widget_class_bind_template_callback (widget_class, gtk_widget_hide);
}

static void
cg_warning_bar_init (CgWarningBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
