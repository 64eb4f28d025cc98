#include "app/cg-compat.h"

#include <glib/gi18n.h>

/* The two dialogs have the same methods under different names. */
#if ADW_CHECK_VERSION(1, 5, 0)
#define ALERT(method) adw_alert_dialog_##method
#define SHOW_ABOUT(parent, ...) adw_show_about_dialog (GTK_WIDGET (parent), __VA_ARGS__)
#else
#define ALERT(method) adw_message_dialog_##method
#define SHOW_ABOUT adw_show_about_window
#endif

CgAlert *
cg_alert_new (const char *heading, const char *body)
{
  return g_object_new (CG_TYPE_ALERT, "heading", heading, "body", body, NULL);
}

void
cg_alert_add_response (CgAlert *self, const char *id, const char *label,
                       AdwResponseAppearance appearance)
{
  ALERT (add_response) (self, id, label);
  ALERT (set_response_appearance) (self, id, appearance);
  if (appearance == ADW_RESPONSE_SUGGESTED)
    ALERT (set_default_response) (self, id);
}

void
cg_alert_set_response_enabled (CgAlert *self, const char *id, gboolean is_enabled)
{
  ALERT (set_response_enabled) (self, id, is_enabled);
}

void
cg_alert_set_body (CgAlert *self, const char *body)
{
  ALERT (set_body) (self, body);
}

void
cg_alert_set_extra_child (CgAlert *self, GtkWidget *child)
{
  ALERT (set_extra_child) (self, child);
}

void
cg_alert_present (CgAlert *self, gpointer parent)
{
#if ADW_CHECK_VERSION(1, 5, 0)
  adw_dialog_present (ADW_DIALOG (self), parent);
#else
  gtk_window_set_transient_for (GTK_WINDOW (self), GTK_WINDOW (gtk_widget_get_root (parent)));
  gtk_window_present (GTK_WINDOW (self));
#endif
}

void
cg_alert_close (CgAlert *self)
{
#if ADW_CHECK_VERSION(1, 5, 0)
  adw_dialog_close (ADW_DIALOG (self));
#else
  gtk_window_close (GTK_WINDOW (self));
#endif
}

void
cg_finish_loading_style (void)
{
  GSource *timer = g_main_context_find_source_by_user_data (
      NULL, adw_style_manager_get_for_display (gdk_display_get_default ()));

  if (timer != NULL)
    g_source_set_ready_time (timer, 0);
}

void
cg_show_about (GtkWindow *parent)
{
  SHOW_ABOUT (parent, "application-name", _ ("Callgaze"), "application-icon", APPLICATION_ID,
              "version", PACKAGE_VERSION, "license-type", GTK_LICENSE_MIT_X11, "comments",
              _ ("Explore profiles, write down what you find, and hand it on."), NULL);
}

void
cg_control_set_name (gpointer control, const char *name)
{
  gtk_accessible_update_property (control, GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
  /* Before GTK 4.12, the part of a drop-down that takes the focus does not go by its name. */
  if (GTK_IS_DROP_DOWN (control) && gtk_check_version (4, 12, 0) != NULL)
    for (GtkWidget *part = gtk_widget_get_first_child (control); part != NULL;
         part = gtk_widget_get_next_sibling (part))
      if (gtk_widget_get_focusable (part))
        gtk_accessible_update_property (GTK_ACCESSIBLE (part), GTK_ACCESSIBLE_PROPERTY_LABEL, name,
                                        -1);
}
