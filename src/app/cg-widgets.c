#include "app/cg-widgets.h"

#include "analysis/trees/cg-places.h"
#include "present/cg-row-text.h"
#include "render/cg-painter.h"

#include <glib/gi18n.h>

#define EXPLANATION_CHARS 48
#define MARK_PIXELS 16

void
cg_box_remove_all (GtkBox *box)
{
  GtkWidget *child;

  while ((child = gtk_widget_get_first_child (GTK_WIDGET (box))) != NULL)
    gtk_box_remove (box, child);
}

void
cg_list_box_remove_all (GtkListBox *list)
{
  GtkListBoxRow *row;

  while ((row = gtk_list_box_get_row_at_index (list, 0)) != NULL)
    gtk_list_box_remove (list, GTK_WIDGET (row));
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

static void
draw_mark (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer colour)
{
  cairo_scale (cr, width / CG_NOTE_MARK_SIZE, height / CG_NOTE_MARK_SIZE);
  cg_draw_note_mark (cr, cg_get_theme (), (CgPoint){ 0, 0 }, GPOINTER_TO_UINT (colour));
}

GtkWidget *
cg_note_mark_new (CgNoteColour colour)
{
  GtkWidget *area =
      g_object_new (GTK_TYPE_DRAWING_AREA, "content-width", MARK_PIXELS, "content-height",
                    MARK_PIXELS, "halign", GTK_ALIGN_CENTER, "valign", GTK_ALIGN_CENTER, NULL);

  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (area), draw_mark, GUINT_TO_POINTER (colour),
                                  NULL);
  cg_follow_theme (area);
  return area;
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
  CgAlert *alert = cg_alert_new (heading, message);

  cg_alert_add_response (alert, "close", _ ("_Close"), ADW_RESPONSE_DEFAULT);
  cg_alert_present (alert, widget);
}

static gboolean
remove_popover (gpointer popover)
{
  gtk_widget_unparent (popover);
  return G_SOURCE_REMOVE;
}

/* A menu item's action runs after the menu has closed, and is looked up through its parent. */
static void
on_popover_closed (GtkPopover *popover)
{
  g_idle_add_full (G_PRIORITY_DEFAULT_IDLE, remove_popover, g_object_ref (popover), g_object_unref);
}

/* GTK does not close a popover whose parent goes away, as when the window is closed. */
static void
drop_open_popover (GtkWidget *popover)
{
  if (!gtk_widget_get_visible (popover))
    return;
  g_signal_handlers_disconnect_by_func (popover, on_popover_closed, NULL);
  gtk_popover_popdown (GTK_POPOVER (popover));
  gtk_widget_unparent (popover);
}

void
cg_popover_show_once (GtkPopover *popover, GtkWidget *parent, double x, double y)
{
  gtk_widget_set_parent (GTK_WIDGET (popover), parent);
  gtk_popover_set_has_arrow (popover, FALSE);
  gtk_popover_set_pointing_to (popover, &(GdkRectangle){ (int) x, (int) y, 1, 1 });
  g_signal_connect (popover, "closed", G_CALLBACK (on_popover_closed), NULL);
  g_signal_connect_object (parent, "unmap", G_CALLBACK (drop_open_popover), popover,
                           G_CONNECT_SWAPPED);
  gtk_popover_popup (popover);
}

void
cg_notice_dismiss (GtkWidget *button)
{
  gtk_widget_set_visible (gtk_widget_get_parent (button), FALSE);
}

const CgTheme *
cg_get_theme (void)
{
  AdwStyleManager *style = adw_style_manager_get_default ();

  return (adw_style_manager_get_high_contrast (style) ? cg_theme_get_high_contrast : cg_theme_get) (
      adw_style_manager_get_dark (style));
}

void
cg_follow_theme (GtkWidget *widget)
{
  g_signal_connect_object (adw_style_manager_get_default (), "notify",
                           G_CALLBACK (gtk_widget_queue_draw), widget, G_CONNECT_SWAPPED);
}

GdkRGBA
cg_colour_to_rgba (CgColour colour)
{
  return (GdkRGBA){ (float) colour.red, (float) colour.green, (float) colour.blue, 1 };
}

/* The bar keeps its room, or showing it would change the width. */
static void
show_scrollbar (GtkWidget *scrollbar, GtkAdjustment *adjustment)
{
  gtk_widget_set_opacity (scrollbar, gtk_adjustment_get_upper (adjustment)
                                         > gtk_adjustment_get_page_size (adjustment));
}

void
cg_scrollbar_attach (GtkScrollbar *scrollbar, GtkAdjustment *adjustment)
{
  gtk_scrollbar_set_adjustment (scrollbar, adjustment);
  g_signal_connect_object (adjustment, "changed", G_CALLBACK (show_scrollbar), scrollbar,
                           G_CONNECT_SWAPPED);
}
