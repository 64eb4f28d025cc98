#include "app/notes/cg-panel-row.h"

#include "app/cg-widgets.h"
#include "base/cg-text.h"

/* The editor shows the rest. */
#define MAX_TITLE_CHARS 200
#define MAX_TEXT_CHARS 2000

GtkWidget *
cg_panel_row_new (const CgPanelRow *fields)
{
  g_autofree char *title = cg_text_truncate (fields->title, MAX_TITLE_CHARS);
  g_autofree char *text = cg_text_truncate (fields->text, MAX_TEXT_CHARS);
  GtkWidget *heading =
      g_object_new (GTK_TYPE_LABEL, "label", title, "tooltip-text", title, "xalign", 0.0, "hexpand",
                    TRUE, "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 1, NULL);
  GtkBox *top = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 9));
  GtkBox *content = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 0));
  const char *const paragraphs[] = { fields->remark, text };

  gtk_widget_add_css_class (heading, "heading");
  gtk_box_append (top, fields->mark);
  gtk_box_append (top, heading);
  cg_control_set_name (fields->button, gtk_widget_get_tooltip_text (fields->button));
  gtk_box_append (top, fields->button);
  gtk_box_append (content, GTK_WIDGET (top));
  for (gsize i = 0; i < G_N_ELEMENTS (paragraphs); i++)
    if (paragraphs[i] != NULL && *paragraphs[i] != '\0')
      {
        GtkWidget *label = cg_paragraph_new (paragraphs[i], i == 0 ? "warning" : NULL);

        gtk_label_set_max_width_chars (GTK_LABEL (label), 1);
        gtk_widget_set_margin_end (label, 6);
        gtk_box_append (content, label);
      }
  return g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", content, "action-target",
                       g_variant_new_uint32 (fields->position), "action-name", fields->action,
                       NULL);
}
