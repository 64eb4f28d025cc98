#include "app/frame/cg-profile-view.h"

#include "app/cg-settings.h"
#include "app/cg-view-actions.h"
#include "app/code/cg-line-list.h"
#include "app/frame/cg-lazy-bin.h"
#include "app/frame/cg-pane-memory.h"
#include "app/panes/cg-call-list.h"
#include "app/panes/cg-function-list.h"
#include "app/panes/cg-legend-button.h"
#include "app/panes/cg-summary.h"

#include <glib/gi18n.h>

struct _CgProfileView
{
  CgPane parent_instance;

  GtkPaned *panes;
  GtkWidget *list_side;
  GtkStack *lists;
  GtkWidget *legend;
  GtkWidget *functions; /* each list is NULL until it is needed */
  GtkWidget *lines;
  GtkWidget *summary;
  GtkPaned *page_panes;
  AdwViewStack *pages; /* an AdwBin for each kind of page, empty until it is needed */
  GtkWidget *calls_side;
  GtkWidget *members;

  CgHoldings holdings;
  const CgPageKind *shown; /* NULL until there is a profile */
  gboolean is_following;   /* the stack is being changed for the state, not by the user */
  gboolean searches;       /* the list is on show only because a search needs it */
  GSimpleAction *side_actions[CG_N_SIDES];
  guint resize_source;
};

G_DEFINE_FINAL_TYPE (CgProfileView, cg_profile_view, CG_TYPE_PANE)

AdwViewStack *
cg_profile_view_get_pages (CgProfileView *self)
{
  return self->pages;
}

/* A page is built when it is first needed, so that the window opens sooner. */
static CgPane *
get_page (CgProfileView *self, const CgPageKind *kind)
{
  AdwBin *bin = ADW_BIN (adw_view_stack_get_child_by_name (self->pages, kind->name));

  if (adw_bin_get_child (bin) == NULL)
    adw_bin_set_child (bin, kind->create ());
  return CG_PANE (adw_bin_get_child (bin));
}

static void
focus_page (CgProfileView *self)
{
  GtkWidget *page = GTK_WIDGET (get_page (self, self->shown));

  if (!gtk_widget_grab_focus (page))
    gtk_widget_child_focus (page, GTK_DIR_TAB_FORWARD);
}

static gboolean
holds_focus (gpointer widget)
{
  GtkWidget *focus = gtk_root_get_focus (gtk_widget_get_root (widget));

  return focus != NULL && gtk_widget_is_ancestor (focus, widget);
}

static void
fill_list_side (CgProfileView *self)
{
  const gboolean wants_lines = cg_session_get_state (cg_pane_find_session (self))->hot_lines;
  GtkWidget **list = wants_lines ? &self->lines : &self->functions;
  gboolean passes_focus;

  if (*list == NULL)
    gtk_stack_add_child (
        self->lists,
        *list = g_object_new (wants_lines ? CG_TYPE_LINE_LIST : CG_TYPE_FUNCTION_LIST, NULL));
  /* Left to itself, the stack would pass the focus to the list's first button. */
  passes_focus = *list != gtk_stack_get_visible_child (self->lists) && holds_focus (self->lists);
  gtk_stack_set_visible_child (self->lists, *list);
  if (passes_focus)
    gtk_widget_grab_focus (*list);
}

static GtkWidget *
add_call_list (CgProfileView *self, CgCallListKind kind)
{
  GtkWidget *list = g_object_new (CG_TYPE_CALL_LIST, NULL);

  cg_call_list_set_kind (CG_CALL_LIST (list), kind);
  gtk_box_append (GTK_BOX (self->calls_side), list);
  return list;
}

static void
fill_calls_side (CgProfileView *self)
{
  CgSession *session = cg_pane_find_session (self);
  const CgId node = cg_session_get_selected (session);

  if (self->members == NULL)
    {
      add_call_list (self, CG_CALL_LIST_CALLERS);
      self->members = add_call_list (self, CG_CALL_LIST_MEMBERS);
      add_call_list (self, CG_CALL_LIST_CALLEES);
    }
  gtk_widget_set_visible (
      self->members,
      node != CG_NONE && cg_call_graph_is_cycle (cg_session_get_analysis (session)->graph, node));
}

static void
show_side (CgProfileView *self, CgSide side, gboolean is_possible, gboolean is_needed)
{
  GtkWidget *widget = side == CG_SIDE_LIST ? self->list_side : self->calls_side;
  const int width = gtk_widget_get_width (GTK_WIDGET (gtk_widget_get_root (widget)));
  const gboolean is_shown =
      is_possible && (is_needed || cg_pane_memory_get (side, self->shown, width));

  if (is_shown)
    (side == CG_SIDE_LIST ? fill_list_side : fill_calls_side) (self);
  else if (holds_focus (widget))
    focus_page (self);
  gtk_widget_set_visible (widget, is_shown);
  g_simple_action_set_state (self->side_actions[side], g_variant_new_boolean (is_shown));
  g_simple_action_set_enabled (self->side_actions[side], is_possible);
}

static void
show_sides (CgProfileView *self)
{
  const CgViewState *state = cg_session_get_state (cg_pane_find_session (self));
  const gboolean has_sides = self->shown->is_about_selection;

  /* A search dims the drawings, so the entry that says why stays in sight. */
  show_side (self, CG_SIDE_LIST, has_sides,
             self->searches || state->hot_lines || *state->search != '\0');
  show_side (self, CG_SIDE_CALLS, has_sides && (self->holdings & CG_HOLDS_CALLS), FALSE);
  gtk_widget_set_visible (self->summary, has_sides);
  gtk_widget_set_visible (self->legend, !self->shown->has_legend);
}

static void
offer_pages (CgProfileView *self)
{
  for (const CgPageKind *kind = cg_page_kinds; kind < cg_page_kinds + cg_n_page_kinds; kind++)
    adw_view_stack_page_set_visible (
        adw_view_stack_get_page (self->pages,
                                 adw_view_stack_get_child_by_name (self->pages, kind->name)),
        cg_page_kind_is_offered (kind, self->holdings));
}

static void
show_page (CgProfileView *self, const CgPageKind *kind)
{
  const gboolean is_new = kind != self->shown;
  const gboolean passes_focus = is_new && holds_focus (self->pages);

  self->shown = kind;
  self->searches &= !is_new;
  get_page (self, kind);
  adw_view_stack_set_visible_child_name (self->pages, kind->name);
  if (passes_focus)
    focus_page (self);
}

static void
cg_profile_view_update (CgPane *pane, CgSession *session, CgChange change)
{
  CgProfileView *self = CG_PROFILE_VIEW (pane);
  const CgAnalysis *analysis = cg_session_get_analysis (session);

  self->is_following = TRUE;
  if (change & CG_CHANGE_PROFILE)
    {
      self->holdings = cg_holdings_of (analysis);
      offer_pages (self);
    }
  show_page (self, cg_page_kind_find (cg_session_get_state (session)->page, self->holdings));
  self->is_following = FALSE;
  show_sides (self);
}

static void
turn_to (CgProfileView *self, CgPage page)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "win.page", "s", cg_page_names[page]);
}

static void
on_page_chosen (CgProfileView *self)
{
  const char *name = adw_view_stack_get_visible_child_name (self->pages);

  for (guint i = 0; i < cg_n_page_kinds && !self->is_following && self->shown != NULL; i++)
    if (g_strcmp0 (name, cg_page_kinds[i].name) == 0)
      {
        turn_to (self, cg_page_kinds[i].page);
        focus_page (self);
      }
}

/* Unlike "page", it leaves the view alone if the profile cannot fill that page. */
static void
turn_if_offered (GSimpleAction *action, GVariant *page, gpointer self)
{
  if (CG_PROFILE_VIEW (self)->shown != NULL
      && cg_page_is_offered (g_variant_get_string (page, NULL), CG_PROFILE_VIEW (self)->holdings))
    gtk_widget_activate_action_variant (self, "win.page", page);
}

static gboolean
follow_width (gpointer data)
{
  CgProfileView *self = data;

  self->resize_source = 0;
  if (self->shown != NULL && gtk_widget_get_mapped (data))
    show_sides (self);
  return G_SOURCE_REMOVE;
}

/* Panes must not be shown or hidden in the middle of a layout. */
static void
on_resized (CgProfileView *self)
{
  if (self->resize_source == 0)
    self->resize_source = g_idle_add (follow_width, self);
}

/* Once, when the list first has a width to share. */
static void
share_width (GtkPaned *paned)
{
  const int width = gtk_widget_get_width (GTK_WIDGET (paned));

  if (width == 0)
    return;
  g_signal_handlers_disconnect_matched (paned, G_SIGNAL_MATCH_FUNC, 0, 0, NULL, share_width, NULL);
  gtk_paned_set_position (paned,
                          (int) (width * g_settings_get_double (cg_get_settings (), "list-share")));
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
remember_width (CgProfileView *self)
{
  const int width = gtk_widget_get_width (GTK_WIDGET (self->panes));

  if (width > 0 && gtk_widget_get_width (self->list_side) > 0)
    g_settings_set_double (cg_get_settings (), "list-share",
                           MIN ((gtk_paned_get_position (self->panes) + 0.5) / width, 1));
}

static void
remember_height (GtkWidget *calls_side)
{
  if (gtk_widget_get_height (calls_side) > 0)
    g_settings_set_int (cg_get_settings (), "calls-height", gtk_widget_get_height (calls_side));
}

static void
change_side (GSimpleAction *action, GVariant *value, gpointer data)
{
  CgProfileView *self = data;
  const CgSide side = action == self->side_actions[CG_SIDE_LIST] ? CG_SIDE_LIST : CG_SIDE_CALLS;

  cg_pane_memory_set (side, self->shown, g_variant_get_boolean (value));
  if (side == CG_SIDE_LIST && !g_variant_get_boolean (value))
    {
      CgViewState *state = cg_session_edit (cg_pane_find_session (self));

      /* What needs the list ends with it. */
      self->searches = state->hot_lines = FALSE;
      cg_set_string (&state->search, "");
      cg_session_commit (cg_pane_find_session (self), state);
    }
  show_sides (self);
}

/* GtkPaned's own F6 would stop at every button on the way. */
static void
switch_pane (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  CgProfileView *self = data;

  if (holds_focus (self->lists) || !gtk_widget_get_visible (self->list_side))
    focus_page (self);
  else
    gtk_widget_grab_focus (gtk_stack_get_visible_child (self->lists));
}

static void
zoom (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  static const char *const names[] = { "zoom-in", "zoom-out", "zoom-all", NULL };
  CgPane *page = get_page (data, CG_PROFILE_VIEW (data)->shown);

  if (CG_PANE_GET_CLASS (page)->zoom != NULL)
    CG_PANE_GET_CLASS (page)->zoom (
        page, (CgZoom) cg_names_find (names, g_action_get_name (G_ACTION (action))));
}

static void
follow_hot_path (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  CgProfileView *self = data;
  CgPane *page = get_page (self, cg_page_kind_find (CG_PAGE_TREE, self->holdings));

  turn_to (self, CG_PAGE_TREE);
  CG_PANE_GET_CLASS (page)->follow_hot_path (page);
  gtk_widget_grab_focus (GTK_WIDGET (page));
}

static void
search (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  CgProfileView *self = data;
  CgPane *page = get_page (self, self->shown);

  /* During a reload its entries are hidden, and must not take the keys. */
  if (!gtk_widget_get_mapped (data))
    return;
  if (CG_PANE_GET_CLASS (page)->start_search != NULL && holds_focus (page))
    {
      CG_PANE_GET_CLASS (page)->start_search (page);
      return;
    }
  if (!self->shown->is_about_selection)
    turn_to (self, CG_PAGE_TREE);
  if (cg_session_get_state (cg_pane_find_session (self))->hot_lines)
    gtk_widget_activate_action (data, "win.hot-lines", NULL);
  self->searches = TRUE;
  show_sides (self);
  if (self->functions != NULL)
    cg_function_list_start_search (CG_FUNCTION_LIST (self->functions));
}

void
cg_profile_view_add_actions (CgProfileView *self, GActionMap *map)
{
  static const char *const side_names[CG_N_SIDES] = { "show-list", "show-calls" };
  static const GActionEntry entries[] = {
    { .name = "zoom-in", .activate = zoom },  { .name = "zoom-out", .activate = zoom },
    { .name = "zoom-all", .activate = zoom }, { .name = "hot-path", .activate = follow_hot_path },
    { .name = "search", .activate = search }, { .name = "switch-pane", .activate = switch_pane },
  };
  static const GActionEntry turn = { .name = "turn-to",
                                     .activate = turn_if_offered,
                                     .parameter_type = "s" };

  g_action_map_add_action_entries (map, &turn, 1, self);
  cg_action_needs_document (map, turn.name, cg_pane_find_session (self));
  g_action_map_add_action_entries (map, entries, G_N_ELEMENTS (entries), self);
  for (gsize i = 0; i < G_N_ELEMENTS (entries); i++)
    cg_action_needs_functions (map, entries[i].name, cg_pane_find_session (self));
  for (CgSide side = 0; side < CG_N_SIDES; side++)
    {
      self->side_actions[side] =
          g_simple_action_new_stateful (side_names[side], NULL, g_variant_new_boolean (FALSE));
      g_simple_action_set_enabled (self->side_actions[side], FALSE);
      g_signal_connect_object (self->side_actions[side], "change-state", G_CALLBACK (change_side),
                               self, 0);
      g_action_map_add_action (map, G_ACTION (self->side_actions[side]));
    }
}

static gboolean
cg_profile_view_grab_focus (GtkWidget *widget)
{
  CgProfileView *self = CG_PROFILE_VIEW (widget);

  if (self->shown == NULL)
    return FALSE;
  if (gtk_widget_get_visible (self->list_side))
    return gtk_widget_grab_focus (gtk_stack_get_visible_child (self->lists));
  focus_page (self);
  return TRUE;
}

static void
cg_profile_view_dispose (GObject *object)
{
  CgProfileView *self = CG_PROFILE_VIEW (object);

  self->shown = NULL;
  g_clear_handle_id (&self->resize_source, g_source_remove);
  for (CgSide side = 0; side < CG_N_SIDES; side++)
    g_clear_object (&self->side_actions[side]);
  G_OBJECT_CLASS (cg_profile_view_parent_class)->dispose (object);
}

static void
cg_profile_view_realize (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (cg_profile_view_parent_class)->realize (widget);
  g_signal_connect_object (gtk_native_get_surface (gtk_widget_get_native (widget)), "notify::width",
                           G_CALLBACK (on_resized), widget, G_CONNECT_SWAPPED);
  on_resized (CG_PROFILE_VIEW (widget));
}

static void
cg_profile_view_class_init (CgProfileViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cg_profile_view_dispose;
  CG_PANE_CLASS (klass)->update = cg_profile_view_update;
  widget_class->realize = cg_profile_view_realize;
  widget_class->grab_focus = cg_profile_view_grab_focus;
  g_type_ensure (CG_TYPE_LAZY_BIN);
  g_type_ensure (CG_TYPE_LEGEND_BUTTON);
  g_type_ensure (CG_TYPE_SUMMARY);
  gtk_widget_class_set_template_from_resource (widget_class, CG_RESOURCE ("profile-view.ui"));
  gtk_widget_class_bind_template_child (widget_class, CgProfileView, panes);
  gtk_widget_class_bind_template_child (widget_class, CgProfileView, list_side);
  gtk_widget_class_bind_template_child (widget_class, CgProfileView, lists);
  gtk_widget_class_bind_template_child (widget_class, CgProfileView, legend);
  gtk_widget_class_bind_template_child (widget_class, CgProfileView, summary);
  gtk_widget_class_bind_template_child (widget_class, CgProfileView, page_panes);
  gtk_widget_class_bind_template_child (widget_class, CgProfileView, pages);
  gtk_widget_class_bind_template_child (widget_class, CgProfileView, calls_side);
  gtk_widget_class_bind_template_callback (widget_class, on_page_chosen);
  gtk_widget_class_bind_template_callback (widget_class, share_width);
  gtk_widget_class_bind_template_callback (widget_class, share_height);
  gtk_widget_class_bind_template_callback (widget_class, remember_width);
  gtk_widget_class_bind_template_callback (widget_class, remember_height);
}

static void
cg_profile_view_init (CgProfileView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  for (const CgPageKind *kind = cg_page_kinds; kind < cg_page_kinds + cg_n_page_kinds; kind++)
    adw_view_stack_add_titled_with_icon (self->pages, adw_bin_new (), kind->name, _ (kind->title),
                                         kind->icon);
}
