#include "app/cg-widgets.h"

#include "analysis/trees/cg-places.h"

#include <glib/gi18n.h>

#define EXPLANATION_CHARS 48

void
cg_box_remove_all (GtkBox *box)
{
  GtkWidget *child;

  while ((child = gtk_widget_get_first_child (GTK_WIDGET (box))) != NULL)
    gtk_box_remove (box, child);
}

void
cg_closure_free_data (gpointer data, GClosure *closure)
{
  g_free (data);
}

GtkWidget *
cg_paragraph_new (const char *text, const char *style_class)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "wrap", TRUE,
                                   "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL);

  if (style_class != NULL)
    gtk_widget_add_css_class (label, style_class);
  return label;
}

void
cg_estimate_button_set_up (GtkMenuButton *button)
{
  GtkWidget *reason = cg_paragraph_new (cg_places_explain_estimate (), "explanation");

  gtk_label_set_max_width_chars (GTK_LABEL (reason), EXPLANATION_CHARS);
  gtk_menu_button_set_label (button, _ ("Estimated"));
  gtk_menu_button_set_popover (button, g_object_new (GTK_TYPE_POPOVER, "child", reason, NULL));
  gtk_widget_set_tooltip_text (GTK_WIDGET (button), _ ("Why These Figures Are Estimates"));
  gtk_widget_set_valign (GTK_WIDGET (button), GTK_ALIGN_CENTER);
  gtk_widget_add_css_class (GTK_WIDGET (button), "estimate");
}

void
cg_status_page_set_text (AdwStatusPage *page, const char *text)
{
  g_autofree char *markup = g_markup_escape_text (text, -1);

  adw_status_page_set_description (page, markup);
}

void
cg_show_error (GtkWidget *widget, const char *heading, const char *message)
{
  GtkWidget *dialog =
      adw_message_dialog_new (GTK_WINDOW (gtk_widget_get_root (widget)), heading, message);

  adw_message_dialog_add_response (ADW_MESSAGE_DIALOG (dialog), "close", _ ("_Close"));
  gtk_window_present (GTK_WINDOW (dialog));
}

const CgTheme *
cg_get_theme (void)
{
  return cg_theme_get (adw_style_manager_get_dark (adw_style_manager_get_default ()));
}

void
cg_follow_theme (GtkWidget *widget)
{
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark",
                           G_CALLBACK (gtk_widget_queue_draw), widget, G_CONNECT_SWAPPED);
}
