#include "app/notes/cg-views-panel.h"

#include "app/cg-target-menu.h"
#include "app/notes/cg-panel-row.h"

#include <glib/gi18n.h>

struct _CgViewsPanel
{
  CgPane parent_instance;

  GtkListBox *list;
};

G_DEFINE_FINAL_TYPE (CgViewsPanel, cg_views_panel, CG_TYPE_PANE)

static void
create_menu (GtkMenuButton *button, gpointer data)
{
  const guint position = GPOINTER_TO_UINT (data);
  g_autoptr (GMenu) menu = g_menu_new ();

  cg_menu_append_text (menu, _ ("Edit Name and Description…"), "win.edit-view",
                       g_variant_new_uint32 (position));
  cg_menu_append_text (menu, _ ("Update to What Is Shown Now"), "win.update-view",
                       g_variant_new_uint32 (position));
  if (position > 0)
    cg_menu_append_text (menu, _ ("Move Up"), "win.move-view",
                         g_variant_new ("(uu)", position, position - 1));
  if (position + 1 < cg_session_get_annotations (cg_pane_find_session (button))->views->len)
    cg_menu_append_text (menu, _ ("Move Down"), "win.move-view",
                         g_variant_new ("(uu)", position, position + 1));
  cg_menu_append_text (menu, _ ("Delete"), "win.delete-view", g_variant_new_uint32 (position));
  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
}

static void
list_views (CgViewsPanel *self, const GPtrArray *views)
{
  cg_list_box_remove_all (self->list);
  for (guint i = 0; i < views->len; i++)
    {
      const CgSavedView *view = views->pdata[i];
      g_autofree char *number = g_strdup_printf ("%u", i + 1);
      GtkWidget *button =
          g_object_new (GTK_TYPE_MENU_BUTTON, "icon-name", "view-more-symbolic", "has-frame", FALSE,
                        "tooltip-text", _ ("Change This View"), NULL);

      gtk_menu_button_set_create_popup_func (GTK_MENU_BUTTON (button), create_menu,
                                             GUINT_TO_POINTER (i), NULL);
      gtk_list_box_append (
          self->list, cg_panel_row_new (&(CgPanelRow){ cg_paragraph_new (number, "dim-label"),
                                                       button, view->name, NULL, view->description,
                                                       "win.show-view", i }));
    }
}

static void
cg_views_panel_update (CgPane *pane, CgSession *session, CgChange change)
{
  CgViewsPanel *self = CG_VIEWS_PANEL (pane);
  const GPtrArray *views = cg_session_get_annotations (session)->views;

  if (change & CG_CHANGE_NOTES)
    list_views (self, views);
  for (guint i = 0; (change & CG_CHANGE_TOUR) && i < views->len; i++)
    (i == cg_session_get_tour_position (session) ? gtk_widget_add_css_class
                                                 : gtk_widget_remove_css_class) (
        GTK_WIDGET (gtk_list_box_get_row_at_index (self->list, (int) i)), "current");
}

static void
cg_views_panel_class_init (CgViewsPanelClass *klass)
{
  CG_PANE_CLASS (klass)->update = cg_views_panel_update;
  gtk_widget_class_set_template_from_resource (GTK_WIDGET_CLASS (klass),
                                               CG_RESOURCE ("views-panel.ui"));
  gtk_widget_class_bind_template_child (GTK_WIDGET_CLASS (klass), CgViewsPanel, list);
}

static void
cg_views_panel_init (CgViewsPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
