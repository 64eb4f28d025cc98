#include "app/code/cg-source-page.h"

#include "app/cg-target-menu.h"
#include "app/cg-widgets.h"
#include "app/code/cg-code-request.h"
#include "app/code/cg-remark-bar.h"
#include "app/code/cg-source-view.h"
#include "base/cg-text.h"
#include "model/cg-names.h"
#include "present/cg-numbers.h"

#include <glib/gi18n.h>

struct _CgSourcePage
{
  CgPane parent_instance;

  CgRemarkBar *remark;
  GtkWidget *scroller;
  CgSourceView *view;
  GtkMenuButton *files;
  GtkLabel *file;
  GtkEditable *search;

  GtkSourceSearchContext *matches;
  CgSourceListing *listing;
  guint section;
  CgJob job;
};

G_DEFINE_FINAL_TYPE (CgSourcePage, cg_source_page, CG_TYPE_PANE)

static const CgSymbols *
get_symbols (const CgSourcePage *self)
{
  return self->listing->sites->figures->graph->symbols;
}

static gboolean
has_lines (const CgSourcePage *self)
{
  return self->listing != NULL && self->listing->sections.length > 0;
}

static const char *
get_path (const CgSourcePage *self, guint section)
{
  return cg_symbols_get_string (get_symbols (self), self->listing->sections.items[section].file);
}

static CgTarget *
dup_line_target (const CgSourcePage *self, guint section, guint32 number)
{
  return cg_site_cost_dup_target (
      &(CgSiteCost){ .function = self->listing->function,
                     .position = { 0, self->listing->sections.items[section].file, number } },
      get_symbols (self));
}

static void
select_in (CgSourcePage *self, guint section, guint32 number)
{
  g_autoptr (CgTarget) target = dup_line_target (self, section, number);

  cg_session_select (cg_pane_find_session (self), target);
}

static void
select_line (CgSourcePage *self, guint number)
{
  if (has_lines (self) && !cg_job_is_running (&self->job))
    select_in (self, self->section, number);
}

/* In a section, or with CG_NONE in all. */
static const CgLine *
find_hottest (const CgSourcePage *self, guint section)
{
  for (gsize i = 0; i < self->listing->ranking.length; i++)
    if (section == CG_NONE
        || self->listing->lines.items[self->listing->ranking.items[i]].section == section)
      return &self->listing->lines.items[self->listing->ranking.items[i]];
  return &self->listing->lines
              .items[self->listing->sections.items[section != CG_NONE ? section : 0].first_line];
}

static char *
dup_section_title (const CgSourcePage *self, guint section)
{
  g_autofree char *name = cg_text_for_name (cg_text_get_basename (get_path (self, section)));

  return section == 0 ? g_steal_pointer (&name) : g_strdup_printf (_ ("%s (inlined)"), name);
}

static void
show_section (CgSourcePage *self, CgSession *session)
{
  const CgSection *section = &self->listing->sections.items[self->section];
  const char *found = section->source != NULL ? section->source->path : NULL;
  g_autofree char *title = dup_section_title (self, self->section);
  g_autofree char *label = self->listing->sections.length > 1
                               ? g_strdup_printf (_ ("%s, %u of %u"), title, self->section + 1,
                                                  (guint) self->listing->sections.length)
                               : g_strdup (title);
  g_autofree char *path =
      cg_text_for_bytes (found != NULL ? found : get_path (self, self->section));

  cg_remark_bar_show (self->remark,
                      section->remark == NULL && self->listing->sites->ignores_filters
                          ? _ ("The filters do not apply to lines.")
                          : section->remark,
                      section->lacks_source ? get_path (self, self->section) : NULL);
  gtk_label_set_text (self->file, label);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->files), path);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "source.edit", found != NULL);
  cg_source_view_show (self->view, self->listing, self->section,
                       cg_session_get_annotations (session));
}

/* Goes to the selected line, or else to the hottest. */
static void
show_selection (CgSourcePage *self, gboolean is_new)
{
  CgSession *session = cg_pane_find_session (self);
  const CgTarget *selected = cg_session_get_state (session)->selected;
  const guint before = self->section;
  guint32 number = find_hottest (self, CG_NONE)->number;

  self->section = find_hottest (self, CG_NONE)->section;
  for (guint i = 0;
       selected != NULL && selected->kind == CG_TARGET_LINE && i < self->listing->sections.length;
       i++)
    if (g_str_equal (get_path (self, i), selected->file))
      {
        self->section = i;
        number = selected->line;
      }
  show_section (self, session);
  if (is_new || self->section != before || cg_source_view_get_line (self->view) != number)
    cg_source_view_go_to (self->view, number);
}

static gpointer
list_lines (gpointer data, GCancellable *cancellable, GError **error)
{
  const CgCodeRequest *request = data;
  const CgOrigin origin = cg_document_get_origin (request->document);

  return request->function != CG_NONE
             ? cg_source_listing_new (request->analysis, request->function, &origin)
             : NULL;
}

static void
on_listed (gpointer owner, gpointer listing, const GError *error)
{
  CgSourcePage *self = owner;

  g_clear_pointer (&self->listing, cg_source_listing_unref);
  self->listing = listing != NULL ? cg_source_listing_ref (listing) : NULL;
  for (GtkWidget *child = self->scroller; child != NULL;
       child = gtk_widget_get_next_sibling (child))
    gtk_widget_set_visible (child, has_lines (self));
  if (has_lines (self))
    show_selection (self, TRUE);
  else
    cg_remark_bar_show (self->remark, _ ("The profile has no lines for this function."), NULL);
}

static void
load (CgSourcePage *self)
{
  static const CgJobKind kind = { list_lines, on_listed, cg_code_request_free,
                                  (GDestroyNotify) cg_source_listing_unref };

  cg_job_start (&self->job, &kind, cg_code_request_new (cg_pane_find_session (self)), self);
}

static void
cg_source_page_update (CgPane *pane, CgSession *session, CgChange change)
{
  CgSourcePage *self = CG_SOURCE_PAGE (pane);

  if (!(change & (CG_CHANGE_CONTENT | CG_CHANGE_PAGE | CG_CHANGE_SELECTION)))
    return;
  if (!has_lines (self) || cg_job_is_running (&self->job)
      || (change & (CG_CHANGE_PROFILE | CG_CHANGE_FIGURES | CG_CHANGE_PAGE))
      || self->listing->function != cg_code_request_find_function (session))
    load (self);
  else
    show_selection (self, FALSE);
}

static void
create_files_menu (GtkMenuButton *button, gpointer data)
{
  const CgSourcePage *self = data;
  g_autoptr (GMenu) menu = g_menu_new ();
  double total = 0;

  for (guint i = 0; i < self->listing->sections.length; i++)
    total += self->listing->sections.items[i].weight;
  for (guint i = 0; i < self->listing->sections.length; i++)
    {
      g_autofree char *title = dup_section_title (self, i);
      g_autofree char *share = cg_text_for_share (
          total > 0 ? self->listing->sections.items[i].weight / total : 0, FALSE);
      g_autofree char *label = g_strdup_printf (_ ("%s: %s of the function"), title, share);

      cg_menu_append_text (menu, label, "source.section", g_variant_new_uint32 (i));
    }
  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
}

static void
choose_section (GtkWidget *widget, const char *action, GVariant *position)
{
  CgSourcePage *self = CG_SOURCE_PAGE (widget);
  const guint section = g_variant_get_uint32 (position);

  if (has_lines (self) && section < self->listing->sections.length)
    select_in (self, section, find_hottest (self, section)->number);
}

/* Steps through the lines by falling cost. From a line without any, it starts at the hottest. */
static void
step (GtkWidget *widget, const char *action, GVariant *parameter)
{
  CgSourcePage *self = CG_SOURCE_PAGE (widget);
  const CgLine *line = has_lines (self) ? cg_source_listing_find (
                           self->listing, self->section, cg_source_view_get_line (self->view))
                                        : NULL;
  gsize rank = 0;

  for (gsize i = 0; line != NULL && i < self->listing->ranking.length; i++)
    if (&self->listing->lines.items[self->listing->ranking.items[i]] == line)
      rank = g_str_equal (action, "source.cooler") ? i + 1 : i - 1;
  if (!has_lines (self) || rank >= self->listing->ranking.length)
    return;
  line = &self->listing->lines.items[self->listing->ranking.items[rank]];
  select_in (self, line->section, line->number);
}

static void
edit (GtkWidget *widget, const char *action, GVariant *parameter)
{
  CgSourcePage *self = CG_SOURCE_PAGE (widget);
  g_autoptr (CgTarget) target =
      dup_line_target (self, self->section, cg_source_view_get_line (self->view));

  gtk_widget_activate_action_variant (widget, "win.open-in-editor", cg_target_to_variant (target));
}

static void
search_from (CgSourcePage *self, gboolean skips_selection, gboolean goes_back)
{
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (GTK_TEXT_VIEW (self->view));
  GtkTextIter from, to, start, end;

  gtk_text_buffer_get_selection_bounds (buffer, &from, &to);
  gtk_widget_remove_css_class (GTK_WIDGET (self->search), "error");
  if ((goes_back ? gtk_source_search_context_backward : gtk_source_search_context_forward) (
          self->matches, skips_selection ? &to : &from, &start, &end, NULL))
    {
      gtk_text_buffer_select_range (buffer, &start, &end);
      gtk_text_view_scroll_to_mark (GTK_TEXT_VIEW (self->view), gtk_text_buffer_get_insert (buffer),
                                    0, TRUE, 0.9, 0.4);
    }
  else if (*gtk_editable_get_text (self->search) != '\0')
    gtk_widget_add_css_class (GTK_WIDGET (self->search), "error");
}

static void
search_anew (CgSourcePage *self)
{
  gtk_source_search_settings_set_search_text (
      gtk_source_search_context_get_settings (self->matches), gtk_editable_get_text (self->search));
  search_from (self, FALSE, FALSE);
}

static void
search_on (CgSourcePage *self)
{
  search_from (self, TRUE, FALSE);
}

static void
search_back (CgSourcePage *self)
{
  search_from (self, FALSE, TRUE);
}

static void
stop_search (CgSourcePage *self)
{
  gtk_editable_set_text (self->search, "");
  gtk_widget_grab_focus (GTK_WIDGET (self->view));
}

static void
cg_source_page_start_search (CgPane *pane)
{
  gtk_widget_grab_focus (GTK_WIDGET (CG_SOURCE_PAGE (pane)->search));
}

static gboolean
cg_source_page_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (CG_SOURCE_PAGE (widget)->view));
}

static void
cg_source_page_dispose (GObject *object)
{
  g_clear_object (&CG_SOURCE_PAGE (object)->matches);
  g_clear_pointer (&CG_SOURCE_PAGE (object)->listing, cg_source_listing_unref);
  G_OBJECT_CLASS (cg_source_page_parent_class)->dispose (object);
}

static void
cg_source_page_class_init (CgSourcePageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cg_source_page_dispose;
  widget_class->grab_focus = cg_source_page_grab_focus;
  CG_PANE_CLASS (klass)->update = cg_source_page_update;
  CG_PANE_CLASS (klass)->start_search = cg_source_page_start_search;
  gtk_source_init ();
  g_type_ensure (CG_TYPE_REMARK_BAR);
  g_type_ensure (CG_TYPE_SOURCE_VIEW);
  gtk_widget_class_install_action (widget_class, "source.section", "u", choose_section);
  gtk_widget_class_install_action (widget_class, "source.hotter", NULL, step);
  gtk_widget_class_install_action (widget_class, "source.cooler", NULL, step);
  gtk_widget_class_install_action (widget_class, "source.edit", NULL, edit);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_F8, 0, "source.cooler", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_F8, GDK_SHIFT_MASK, "source.hotter",
                                       NULL);
  gtk_widget_class_set_template_from_resource (widget_class, CG_RESOURCE ("source-page.ui"));
  gtk_widget_class_bind_template_child (widget_class, CgSourcePage, remark);
  gtk_widget_class_bind_template_child (widget_class, CgSourcePage, scroller);
  gtk_widget_class_bind_template_child (widget_class, CgSourcePage, view);
  gtk_widget_class_bind_template_child (widget_class, CgSourcePage, files);
  gtk_widget_class_bind_template_child (widget_class, CgSourcePage, file);
  gtk_widget_class_bind_template_child (widget_class, CgSourcePage, search);
  gtk_widget_class_bind_template_callback (widget_class, load);
  gtk_widget_class_bind_template_callback (widget_class, select_line);
  gtk_widget_class_bind_template_callback (widget_class, search_anew);
  gtk_widget_class_bind_template_callback (widget_class, search_on);
  gtk_widget_class_bind_template_callback (widget_class, search_back);
  gtk_widget_class_bind_template_callback (widget_class, stop_search);
}

static void
cg_source_page_init (CgSourcePage *self)
{
  g_autoptr (GMenu) menu = g_menu_new ();

  gtk_widget_init_template (GTK_WIDGET (self));
  cg_pane_own_job (self, &self->job);
  self->matches = gtk_source_search_context_new (
      GTK_SOURCE_BUFFER (gtk_text_view_get_buffer (GTK_TEXT_VIEW (self->view))), NULL);
  gtk_source_search_settings_set_wrap_around (
      gtk_source_search_context_get_settings (self->matches), TRUE);
  gtk_menu_button_set_create_popup_func (self->files, create_files_menu, self, NULL);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "source.edit", FALSE);
  g_menu_append (menu, _ ("Write _Note…"), "win.note(@aay [])");
  g_menu_append (menu, _ ("Open in _Editor"), "source.edit");
  gtk_text_view_set_extra_menu (GTK_TEXT_VIEW (self->view), G_MENU_MODEL (menu));
}
