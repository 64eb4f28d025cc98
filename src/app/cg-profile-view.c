#include "app/cg-profile-view.h"

#include "app/cg-settings.h"
#include "app/cg-view-actions.h"
#include "app/code/cg-code-page.h"
#include "app/code/cg-line-list.h"
#include "app/code/cg-source-page.h"
#include "app/graph/cg-graph-page.h"
#include "app/panes/cg-call-list.h"
#include "app/panes/cg-counters-page.h"
#include "app/panes/cg-function-list.h"
#include "app/panes/cg-summary.h"
#include "app/trees/cg-tile-page.h"
#include "app/trees/cg-tree-page.h"

struct _CgProfileView
{
  CgPane parent_instance;

  GtkWidget *panes;
  GtkWidget *page_panes;
  GtkWidget *counters; /* NULL until it is needed */
  CgFunctionList *functions;
  GtkWidget *lines; /* NULL until it is needed */

  GtkStack *pages;
  CgCallList *callers;
  CgCallList *members;
  CgCallList *callees;
};

G_DEFINE_FINAL_TYPE (CgProfileView, cg_profile_view, CG_TYPE_PANE)

/* A page is built when it is first needed, so that the window opens sooner. */
static CgPane *
get_page (CgProfileView *self, CgPage page)
{
  GtkWidget *child = gtk_stack_get_child_by_name (self->pages, cg_page_names[page]);

  if (child == NULL)
    {
      static GType (*const types[CG_N_PAGES]) (void) = { [CG_PAGE_GRAPH] = cg_graph_page_get_type,
                                                         [CG_PAGE_TREE] = cg_tree_page_get_type,
                                                         [CG_PAGE_SOURCE] = cg_source_page_get_type,
                                                         [CG_PAGE_CODE] = cg_code_page_get_type };

      child = types[page] != NULL ? g_object_new (types[page](), NULL) : cg_tile_page_new (page);
      gtk_stack_add_named (self->pages, child, cg_page_names[page]);
    }
  return CG_PANE (child);
}

/* Left to itself, the stack would pass the focus to the child's first button. */
static void
show_child (GtkStack *stack, GtkWidget *child)
{
  const gboolean passes_focus = child != gtk_stack_get_visible_child (stack)
                                && gtk_widget_get_focus_child (GTK_WIDGET (stack)) != NULL;

  gtk_stack_set_visible_child (stack, child);
  if (passes_focus)
    gtk_widget_grab_focus (child);
}

static void
show_counters (CgProfileView *self, gboolean is_wanted)
{
  if (is_wanted && self->counters == NULL)
    gtk_box_append (GTK_BOX (self), self->counters = g_object_new (CG_TYPE_COUNTERS_PAGE, NULL));
  if (self->counters != NULL)
    gtk_widget_set_visible (self->counters, is_wanted);
  gtk_widget_set_visible (self->panes, !is_wanted);
}

static void
show_list (CgProfileView *self, gboolean wants_lines)
{
  GtkStack *lists = GTK_STACK (gtk_widget_get_parent (GTK_WIDGET (self->functions)));

  if (wants_lines && self->lines == NULL)
    gtk_stack_add_child (lists, self->lines = g_object_new (CG_TYPE_LINE_LIST, NULL));
  show_child (lists, wants_lines ? self->lines : GTK_WIDGET (self->functions));
}

static void
cg_profile_view_update (CgPane *pane, CgSession *session, CgChange change)
{
  CgProfileView *self = CG_PROFILE_VIEW (pane);
  const CgId node = cg_session_get_selected (session);

  show_counters (self, !cg_profile_has_functions (cg_session_get_analysis (session)->profile));
  show_list (self, cg_session_get_state (session)->hot_lines);
  show_child (self->pages, GTK_WIDGET (get_page (self, cg_session_get_state (session)->page)));
  if (change & CG_CHANGE_PROFILE)
    gtk_widget_set_visible (gtk_widget_get_parent (GTK_WIDGET (self->callers)),
                            cg_profile_has_calls (cg_session_get_analysis (session)->profile));
  gtk_widget_set_visible (
      GTK_WIDGET (self->members),
      node != CG_NONE && cg_call_graph_is_cycle (cg_session_get_analysis (session)->graph, node));
}

/* Once, when the width is first known. */
static void
share_width (GtkPaned *paned)
{
  if (gtk_widget_get_width (GTK_WIDGET (paned)) == 0)
    return;
  g_signal_handlers_disconnect_matched (paned, G_SIGNAL_MATCH_FUNC, 0, 0, NULL, share_width, NULL);
  gtk_paned_set_position (paned,
                          (int) (gtk_widget_get_width (GTK_WIDGET (paned))
                                 * g_settings_get_double (cg_get_settings (), "list-share")));
}

static void
share_height (GtkPaned *paned)
{
  const int height = gtk_widget_get_height (GTK_WIDGET (paned));

  if (height == 0)
    return;
  g_signal_handlers_disconnect_matched (paned, G_SIGNAL_MATCH_FUNC, 0, 0, NULL, share_height, NULL);
  gtk_paned_set_position (paned,
                          height - g_settings_get_int (cg_get_settings (), "calls-height") - 1);
}

static void
cg_profile_view_unmap (GtkWidget *widget)
{
  CgProfileView *self = CG_PROFILE_VIEW (widget);
  const int width = gtk_widget_get_width (self->panes);
  const int calls_height =
      gtk_widget_get_height (gtk_paned_get_end_child (GTK_PANED (self->page_panes)));

  if (width > 0)
    g_settings_set_double (
        cg_get_settings (), "list-share",
        MIN ((gtk_paned_get_position (GTK_PANED (self->panes)) + 0.5) / width, 1));
  if (calls_height > 0)
    g_settings_set_int (cg_get_settings (), "calls-height", calls_height);
  GTK_WIDGET_CLASS (cg_profile_view_parent_class)->unmap (widget);
}

/* GtkPaned's own F6 would stop at every button on the way. */
static void
switch_pane (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  CgProfileView *self = data;
  GtkWidget *list = gtk_stack_get_visible_child (
      GTK_STACK (gtk_widget_get_parent (GTK_WIDGET (self->functions))));

  if (gtk_widget_get_focus_child (GTK_WIDGET (self->pages)) == NULL
      && gtk_widget_get_focus_child (list) != NULL)
    gtk_widget_grab_focus (gtk_stack_get_visible_child (self->pages));
  else
    gtk_widget_grab_focus (list);
}

static void
zoom (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  static const char *const names[] = { "zoom-in", "zoom-out", "zoom-all", NULL };
  CgPane *page = get_page (self, cg_session_get_state (cg_pane_find_session (self))->page);

  if (CG_PANE_GET_CLASS (page)->zoom != NULL)
    CG_PANE_GET_CLASS (page)->zoom (
        page, (CgZoom) cg_names_find (names, g_action_get_name (G_ACTION (action))));
}

static void
follow_hot_path (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  CgPane *page = get_page (self, CG_PAGE_TREE);

  gtk_widget_activate_action (self, "win.page", "s", cg_page_names[CG_PAGE_TREE]);
  CG_PANE_GET_CLASS (page)->follow_hot_path (page);
  gtk_widget_grab_focus (GTK_WIDGET (page));
}

static void
search (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  const CgViewState *state = cg_session_get_state (cg_pane_find_session (self));
  CgPane *page = get_page (self, state->page);

  if (CG_PANE_GET_CLASS (page)->start_search != NULL
      && gtk_widget_get_focus_child (GTK_WIDGET (page)) != NULL)
    {
      CG_PANE_GET_CLASS (page)->start_search (page);
      return;
    }
  if (state->hot_lines)
    gtk_widget_activate_action (self, "win.hot-lines", NULL);
  cg_function_list_start_search (CG_PROFILE_VIEW (self)->functions);
}

void
cg_profile_view_add_actions (CgProfileView *self, GActionMap *map)
{
  static const GActionEntry entries[] = {
    { .name = "zoom-in", .activate = zoom },  { .name = "zoom-out", .activate = zoom },
    { .name = "zoom-all", .activate = zoom }, { .name = "hot-path", .activate = follow_hot_path },
    { .name = "search", .activate = search }, { .name = "switch-pane", .activate = switch_pane },
  };

  g_action_map_add_action_entries (map, entries, G_N_ELEMENTS (entries), self);
  for (gsize i = 0; i < G_N_ELEMENTS (entries); i++)
    cg_action_needs_functions (map, entries[i].name, cg_pane_find_session (self));
}

static gboolean
cg_profile_view_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (CG_PROFILE_VIEW (widget)->functions));
}

static void
cg_profile_view_class_init (CgProfileViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  CG_PANE_CLASS (klass)->update = cg_profile_view_update;
  widget_class->unmap = cg_profile_view_unmap;
  widget_class->grab_focus = cg_profile_view_grab_focus;
  g_type_ensure (CG_TYPE_FUNCTION_LIST);
  g_type_ensure (CG_TYPE_SUMMARY);
  g_type_ensure (CG_TYPE_CALL_LIST);
  gtk_widget_class_set_template_from_resource (widget_class, CG_RESOURCE ("profile-view.ui"));
  gtk_widget_class_bind_template_child (widget_class, CgProfileView, panes);
  gtk_widget_class_bind_template_child (widget_class, CgProfileView, page_panes);
  gtk_widget_class_bind_template_child (widget_class, CgProfileView, functions);
  gtk_widget_class_bind_template_child (widget_class, CgProfileView, pages);
  gtk_widget_class_bind_template_child (widget_class, CgProfileView, callers);
  gtk_widget_class_bind_template_child (widget_class, CgProfileView, members);
  gtk_widget_class_bind_template_child (widget_class, CgProfileView, callees);
  gtk_widget_class_bind_template_callback (widget_class, share_width);
  gtk_widget_class_bind_template_callback (widget_class, share_height);
}

static void
cg_profile_view_init (CgProfileView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  cg_call_list_set_kind (self->callers, CG_CALL_LIST_CALLERS);
  cg_call_list_set_kind (self->members, CG_CALL_LIST_MEMBERS);
  cg_call_list_set_kind (self->callees, CG_CALL_LIST_CALLEES);
}
