#include "app/frame/cg-start-page.h"

#include "app/cg-widgets.h"
#include "app/files/cg-recent.h"
#include "formats/cg-loader.h"

struct _CgStartPage
{
  AdwBin parent_instance;

  GtkWidget *recent;
  GtkListBox *list;
};

G_DEFINE_FINAL_TYPE (CgStartPage, cg_start_page, ADW_TYPE_BIN)

static GtkWidget *
make_row (GFile *file)
{
  g_autofree char *name = cg_file_dup_display_name (file);
  g_autofree char *folder = cg_file_dup_display_folder (file);
  g_autofree char *title = g_markup_escape_text (name, -1);
  g_autofree char *subtitle = g_markup_escape_text (folder, -1);

  return g_object_new (ADW_TYPE_ACTION_ROW, "title", title, "subtitle", subtitle, "title-lines", 1,
                       "subtitle-lines", 1, "activatable", TRUE, "action-target",
                       g_variant_new_take_string (g_file_get_uri (file)), "action-name",
                       "win.open-uri", NULL);
}

static void
cg_start_page_map (GtkWidget *widget)
{
  CgStartPage *self = CG_START_PAGE (widget);
  g_autoptr (GPtrArray) files = cg_recent_list ();

  cg_list_box_remove_all (self->list);
  for (guint i = 0; i < files->len; i++)
    gtk_list_box_append (self->list, make_row (files->pdata[i]));
  gtk_widget_set_visible (self->recent, files->len > 0);
  GTK_WIDGET_CLASS (cg_start_page_parent_class)->map (widget);
}

static void
cg_start_page_class_init (CgStartPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->map = cg_start_page_map;
  gtk_widget_class_set_template_from_resource (widget_class, CG_RESOURCE ("start-page.ui"));
  gtk_widget_class_bind_template_child (widget_class, CgStartPage, recent);
  gtk_widget_class_bind_template_child (widget_class, CgStartPage, list);
}

static void
cg_start_page_init (CgStartPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
