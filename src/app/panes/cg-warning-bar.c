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

/* @side is the name of a comparison's base, or NULL. Returns how many warnings there are in all. */
static gulong
add_warnings (GPtrArray *lines, CgProfile *profile, const char *side)
{
  guint n_kept;
  const CgWarning *warnings = cg_profile_get_warnings (profile, &n_kept);

  for (guint i = 0; i < n_kept; i++)
    {
      g_autofree char *line = cg_warning_to_string (&warnings[i]);

      g_ptr_array_add (lines, side != NULL
                                  ? g_strdup_printf (_ ("In the base, “%s”: %s"), side, line)
                                  : g_steal_pointer (&line));
    }
  return cg_profile_count_warnings (profile);
}

static void
cg_warning_bar_update (CgPane *pane, CgSession *session, CgChange change)
{
  CgWarningBar *self = CG_WARNING_BAR (pane);
  const CgAnalysis *analysis = cg_session_get_analysis (session);
  const CgCompareSettings *compare = &analysis->state->compare;
  g_autoptr (GPtrArray) lines = NULL;
  g_autofree char *count = NULL;
  g_autofree char *text = NULL;
  gulong n_all;

  if (!(change & (CG_CHANGE_PROFILE | CG_CHANGE_FIGURES)))
    return;
  lines = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  n_all = add_warnings (lines, analysis->profile, NULL);
  if (compare->mode == CG_COMPARE_FILE && compare->base != NULL)
    n_all += add_warnings (lines, compare->base->profile, compare->base->name);
  if (n_all > lines->len)
    g_ptr_array_add (
        lines, g_strdup_printf (ngettext ("and %'lu more", "and %'lu more", n_all - lines->len),
                                n_all - lines->len));
  text = g_strjoinv ("\n", (GStrv) lines->pdata);
  /* Once dismissed, the bar stays away until it has something else to say. */
  if (!(change & CG_CHANGE_PROFILE) && g_str_equal (text, gtk_label_get_text (self->list)))
    return;
  count = g_strdup_printf (ngettext ("%'lu Warning", "%'lu Warnings", n_all), n_all);
  gtk_label_set_text (self->first, n_all > 0 ? lines->pdata[0] : "");
  gtk_label_set_text (self->list, text);
  gtk_menu_button_set_label (self->button, count);
  gtk_widget_set_visible (self->bar, n_all > 0);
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
  gtk_widget_class_bind_template_callback (widget_class, cg_notice_dismiss);
}

static void
cg_warning_bar_init (CgWarningBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
