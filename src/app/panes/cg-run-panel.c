#include "app/panes/cg-run-panel.h"

#include "app/cg-widgets.h"
#include "base/cg-text.h"
#include "model/cg-part-groups.h"

#include <glib/gi18n.h>

/* Copy All gives the rest. */
#define MAX_TEXT_CHARS 2000

struct _CgRunPanel
{
  CgPane parent_instance;

  GtkDropDown *chooser;
  GtkBox *facts;
};

G_DEFINE_FINAL_TYPE (CgRunPanel, cg_run_panel, CG_TYPE_PANE)

static GPtrArray *
describe_part (CgRunPanel *self)
{
  CgPart *part = gtk_drop_down_get_selected_item (self->chooser);

  return part != NULL ? cg_execution_info_describe (cg_part_get_info (part)) : g_ptr_array_new ();
}

static void
show_part (CgRunPanel *self)
{
  g_autoptr (GPtrArray) texts = describe_part (self);

  cg_box_remove_all (self->facts);
  for (guint i = 0; i < texts->len; i++)
    {
      const gboolean is_label = i % 2 == 0;
      g_autofree char *text = cg_text_truncate (texts->pdata[i], MAX_TEXT_CHARS);
      GtkWidget *label = cg_paragraph_new (text, is_label ? "fact-label" : "fact");

      g_object_set (label, "selectable", !is_label, "max-width-chars", 1, NULL);
      gtk_box_append (self->facts, label);
    }
  if (texts->len == 0)
    gtk_box_append (self->facts,
                    cg_paragraph_new (_ ("The file says nothing about the run."), "dim-label"));
}

static void
copy (CgRunPanel *self)
{
  g_autoptr (GPtrArray) texts = describe_part (self);
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i + 1 < texts->len; i += 2)
    g_string_append_printf (text, "%s: %s\n", (const char *) texts->pdata[i],
                            (const char *) texts->pdata[i + 1]);
  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (self)), text->str);
}

static void
cg_run_panel_update (CgPane *pane, CgSession *session, CgChange change)
{
  CgRunPanel *self = CG_RUN_PANEL (pane);
  const CgAnalysis *analysis = cg_session_get_analysis (session);
  const guint n_parts = cg_profile_count_parts (analysis->profile);
  CgId part;

  if (change & CG_CHANGE_PROFILE)
    {
      g_autoptr (GListModel) parts = cg_profile_list_parts (analysis->profile);

      gtk_drop_down_set_model (self->chooser, parts);
      cg_control_set_name (
          self->chooser,
          cg_parts_kind_get_title (cg_profile_get_part_groups (analysis->profile)->kind));
      gtk_widget_set_visible (GTK_WIDGET (self->chooser), n_parts > 1);
    }
  /* It follows the selection of parts. */
  if (!(change & CG_CHANGE_FIGURES)
      || cg_figures_has_part (analysis->figures, gtk_drop_down_get_selected (self->chooser)))
    return;
  for (part = 0; part < n_parts && !cg_figures_has_part (analysis->figures, part);)
    part++;
  if (part < n_parts)
    gtk_drop_down_set_selected (self->chooser, part);
}

static void
on_setup (GtkListItemFactory *factory, GtkListItem *item)
{
  GtkWidget *label =
      g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_MIDDLE,
                    "max-width-chars", 18, "width-chars", 18, NULL);

  gtk_expression_bind (
      gtk_property_expression_new (
          CG_TYPE_PART, gtk_property_expression_new (GTK_TYPE_LIST_ITEM, NULL, "item"), "label"),
      label, "label", item);
  gtk_list_item_set_child (item, label);
}

static void
cg_run_panel_class_init (CgRunPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  CG_PANE_CLASS (klass)->update = cg_run_panel_update;
  gtk_widget_class_set_template_from_resource (widget_class, CG_RESOURCE ("run-panel.ui"));
  gtk_widget_class_bind_template_child (widget_class, CgRunPanel, chooser);
  gtk_widget_class_bind_template_child (widget_class, CgRunPanel, facts);
  gtk_widget_class_bind_template_callback (widget_class, show_part);
  gtk_widget_class_bind_template_callback (widget_class, copy);
}

static void
cg_run_panel_init (CgRunPanel *self)
{
  g_autoptr (GtkExpression) label = gtk_property_expression_new (CG_TYPE_PART, NULL, "label");
  g_autoptr (GtkListItemFactory) factory = gtk_signal_list_item_factory_new ();

  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect (factory, "setup", G_CALLBACK (on_setup), NULL);
  cg_control_set_name (self->chooser, _ ("Part"));
  gtk_drop_down_set_expression (self->chooser, label);
  gtk_drop_down_set_factory (self->chooser, factory);
}
