#include "app/cg-window.h"

#include "app/cg-settings.h"
#include "app/cg-target-menu.h"
#include "app/cg-view-actions.h"
#include "app/commands/cg-finder.h"
#include "app/commands/cg-open-in-editor.h"
#include "app/commands/cg-rule-dialogs.h"
#include "app/events/cg-event-menu.h"
#include "app/files/cg-compare-actions.h"
#include "app/files/cg-exchange-actions.h"
#include "app/files/cg-open-actions.h"
#include "app/files/cg-recent.h"
#include "app/files/cg-save-actions.h"
#include "app/frame/cg-fit-bin.h"
#include "app/frame/cg-lazy-bin.h"
#include "app/frame/cg-profile-view.h"
#include "app/frame/cg-start-page.h"
#include "app/notes/cg-note-actions.h"
#include "app/notes/cg-notes-panel.h"
#include "app/notes/cg-tour-bar.h"
#include "app/notes/cg-views-panel.h"
#include "app/panes/cg-comparison-bar.h"
#include "app/panes/cg-filter-bar.h"
#include "app/panes/cg-parts-panel.h"
#include "app/panes/cg-run-panel.h"
#include "app/panes/cg-warning-bar.h"
#include "app/record/cg-record-actions.h"
#include "app/time/cg-time-strip.h"
#include "base/cg-text.h"
#include "formats/cg-loader.h"
#include "model/cg-part-groups.h"
#include "present/cg-numbers.h"

#include <glib/gi18n.h>

#define PROGRESS_MILLISECONDS 100
#define BUTTON_BACK 8
#define BUTTON_FORWARD 9
#define MAX_EVENT_CHARS 24

struct _CgWindow
{
  CgFileWindow parent_instance;

  GtkMenuButton *recent_button;
  GtkMenuButton *menu_button;
  GtkMenuButton *filter_button;
  GtkStack *centre;
  GtkWidget *plain_title;
  GtkWidget *switcher_bin;
  AdwViewSwitcher *switcher;
  AdwViewSwitcherBar *switcher_bar;
  GtkWidget *file_label;
  GtkWidget *history;
  GtkWidget *tools;
  GtkMenuButton *event_button;
  GtkLabel *event_label;
  GtkWidget *changed_bar;
  AdwToastOverlay *toasts;
  GtkStack *stack;
  AdwStatusPage *loading_page;
  GtkProgressBar *progress;
  AdwStatusPage *failure_page;
  GtkLabel *rescued_notes;
  CgPane *content;
  CgTimeStrip *strip;
  CgProfileView *profile_view;
  GtkRevealer *sidebar;
  GtkStackPage *parts_page;
  GtkStack *panels;

  CgOpenFile *file;    /* lent by the parent class */
  CgFileStatus status; /* as last shown */
  gboolean was_outdated;
  guint progress_source;
};

G_DEFINE_FINAL_TYPE (CgWindow, cg_window, CG_TYPE_FILE_WINDOW)

static void
cg_window_show_toast (CgFileWindow *window, AdwToast *toast)
{
  adw_toast_overlay_add_toast (CG_WINDOW (window)->toasts, toast);
}

static void
show_title (CgWindow *self)
{
  GFile *file = cg_open_file_get_file (self->file);
  g_autofree char *name =
      file != NULL ? cg_file_dup_display_name (file) : g_strdup (_ ("Callgaze"));
  g_autofree char *title =
      cg_open_file_is_saving (self->file)
          ? g_strdup_printf (_ ("Saving %s…"), name)
          : g_strconcat (cg_open_file_is_modified (self->file) ? "• " : "", name, NULL);
  g_autofree char *path = file != NULL ? g_file_get_parse_name (file) : NULL;
  g_autofree char *loading = g_strdup_printf (_ ("Opening “%s”…"), name);
  g_autofree char *failed = g_strdup_printf (_ ("Could Not Open “%s”"), name);

  gtk_window_set_title (GTK_WINDOW (self), title);
  gtk_widget_set_tooltip_text (self->file_label, path);
  adw_status_page_set_title (self->loading_page, loading);
  adw_status_page_set_title (self->failure_page, failed);
}

static void
show_failure (CgWindow *self)
{
  const CgAnnotations *rescued = cg_open_file_get_rescued (self->file);
  g_autoptr (GString) text =
      g_string_new (_ ("These notes and views could still be read. “Carry Notes Over” adds those "
                       "of a damaged document to another profile."));

  for (guint i = 0; rescued != NULL && i < rescued->notes->len; i++)
    {
      const CgNote *note = rescued->notes->pdata[i];
      g_autofree char *subject = cg_target_to_string (note->target);

      g_string_append_printf (text, "\n\n%s\n%s", subject, note->text);
    }
  for (guint i = 0; rescued != NULL && i < rescued->views->len; i++)
    {
      const CgSavedView *view = rescued->views->pdata[i];

      g_string_append_printf (text, "\n\n%s\n%s", view->name, view->description);
    }
  cg_status_page_set_text (self->failure_page, cg_open_file_get_failure (self->file));
  gtk_label_set_text (self->rescued_notes, text->str);
  gtk_widget_set_visible (GTK_WIDGET (self->rescued_notes),
                          rescued != NULL && rescued->notes->len + rescued->views->len > 0);
}

static gboolean
show_progress (gpointer data)
{
  CgWindow *self = data;
  const double fraction = cg_open_file_get_progress (self->file);
  g_autofree char *share = cg_text_for_rough_share (fraction);

  /* Only reading can be measured: a pipe has no length, and nothing says how long costs take. */
  if (fraction > 0 && fraction < 1)
    gtk_progress_bar_set_fraction (self->progress, fraction);
  else
    gtk_progress_bar_pulse (self->progress);
  gtk_progress_bar_set_text (self->progress, fraction <= 0  ? _ ("Reading…")
                                             : fraction < 1 ? share
                                                            : _ ("Working out the costs…"));
  return G_SOURCE_CONTINUE;
}

/* Someone who is handed a finding should see it without looking for it. */
static void
welcome (CgWindow *self)
{
  CgSession *session = cg_open_file_get_session (self->file);
  const CgAnnotations *annotations = cg_session_get_annotations (session);
  const char *panel = annotations->views->len > 0   ? "views"
                      : annotations->notes->len > 0 ? "notes"
                      : !cg_profile_has_functions (cg_session_get_analysis (session)->profile)
                          ? "run"
                          : NULL;

  cg_recent_add (cg_open_file_get_file (self->file), cg_open_file_is_document (self->file));
  if (panel != NULL && !gtk_revealer_get_reveal_child (self->sidebar))
    gtk_widget_activate_action (GTK_WIDGET (self), "win.show-panel", "s", panel);
  gtk_widget_grab_focus (GTK_WIDGET (self->profile_view));
}

/* GTK works out the styles of a stack's other pages too, unless they are hidden. */
static void
show_status_page (CgWindow *self)
{
  static const char *const pages[] = { "start", "loading", "failed", "open" };

  gtk_widget_set_visible (gtk_stack_get_child_by_name (self->stack, pages[self->status]), TRUE);
  gtk_stack_set_visible_child_name (self->stack, pages[self->status]);
  for (CgFileStatus other = 0; other < G_N_ELEMENTS (pages); other++)
    gtk_widget_set_visible (gtk_stack_get_child_by_name (self->stack, pages[other]),
                            other == self->status);
}

static void
show_file (CgWindow *self)
{
  const CgFileStatus before = self->status;
  const gboolean is_outdated =
      cg_open_file_is_outdated (self->file) && cg_open_file_get_status (self->file) == CG_FILE_OPEN;

  self->status = cg_open_file_get_status (self->file);
  show_title (self);
  show_status_page (self);
  gtk_stack_set_visible_child (self->centre, self->status == CG_FILE_OPEN ? self->switcher_bin
                                                                          : self->plain_title);
  gtk_widget_set_visible (self->file_label, self->status == CG_FILE_OPEN);
  gtk_widget_set_visible (self->history, self->status == CG_FILE_OPEN);
  gtk_widget_set_visible (self->tools, self->status == CG_FILE_OPEN);
  if (is_outdated != self->was_outdated)
    gtk_widget_set_visible (self->changed_bar, is_outdated);
  self->was_outdated = is_outdated;

  g_clear_handle_id (&self->progress_source, g_source_remove);
  /* A bar that has pulsed wakes the window for every frame, even while it is hidden. */
  gtk_progress_bar_set_fraction (self->progress, 0);
  if (self->status == CG_FILE_LOADING && show_progress (self))
    self->progress_source = g_timeout_add (PROGRESS_MILLISECONDS, show_progress, self);
  else if (self->status == CG_FILE_FAILED)
    show_failure (self);
  else if (self->status == CG_FILE_OPEN && before != CG_FILE_OPEN)
    welcome (self);
}

static void
on_reload_failed (CgWindow *self, const char *message)
{
  cg_show_error (GTK_WIDGET (self), _ ("Could Not Reload the File"), message);
}

static void
show_session (CgWindow *self, CgChange change, CgSession *session)
{
  const CgAnalysis *analysis = cg_session_get_analysis (session);
  const CgPartsKind parts = cg_profile_get_part_groups (analysis->profile)->kind;
  g_autofree char *event = NULL;
  g_autofree char *short_event = NULL;

  if (!(change & (CG_CHANGE_PROFILE | CG_CHANGE_FIGURES)))
    return;
  /* Cut here and not by the label, which the header bar would then squeeze to nothing. */
  event = cg_text_for_event (cg_figures_get_event_type (analysis->figures));
  short_event = cg_text_truncate (event, MAX_EVENT_CHARS);
  gtk_label_set_text (self->event_label, short_event);
  cg_control_set_name (self->event_button, event);
  gtk_stack_page_set_title (self->parts_page, cg_parts_kind_get_title (parts));
  gtk_stack_page_set_visible (self->parts_page, cg_profile_count_parts (analysis->profile) > 1);
  gtk_widget_set_visible (GTK_WIDGET (self->filter_button),
                          cg_profile_has_functions (analysis->profile));
}

static void
on_pressed (CgWindow *self, int n_presses, double x, double y, GtkGestureSingle *gesture)
{
  const guint button = gtk_gesture_single_get_current_button (gesture);
  const gboolean travels = button == BUTTON_BACK || button == BUTTON_FORWARD;

  gtk_gesture_set_state (GTK_GESTURE (gesture),
                         travels ? GTK_EVENT_SEQUENCE_CLAIMED : GTK_EVENT_SEQUENCE_DENIED);
  if (travels)
    g_action_group_activate_action (G_ACTION_GROUP (self),
                                    button == BUTTON_BACK ? "back" : "forward", NULL);
}

/* Only a narrow window needs its buttons. */
static void
fill_switcher_bar (CgWindow *self)
{
  adw_view_switcher_bar_set_stack (self->switcher_bar,
                                   cg_profile_view_get_pages (self->profile_view));
}

static void
show_panel (GSimpleAction *action, GVariant *name, gpointer data)
{
  CgWindow *self = data;

  if (g_str_equal (g_variant_get_string (name, NULL), "parts")
      && !gtk_stack_page_get_visible (self->parts_page))
    return;
  gtk_stack_set_visible_child_name (self->panels, g_variant_get_string (name, NULL));
  gtk_revealer_set_reveal_child (self->sidebar, TRUE);

  gtk_widget_child_focus (gtk_stack_get_visible_child (self->panels), GTK_DIR_TAB_FORWARD);
}

static void
choose_event (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  gtk_menu_button_popup (CG_WINDOW (self)->event_button);
}

static void
add_actions (CgWindow *self)
{
  static const GActionEntry entries[] = {
    { .name = "show-panel", .activate = show_panel, .parameter_type = "s" },
    { .name = "choose-event", .activate = choose_event },
  };
  g_autoptr (GPropertyAction) sidebar =
      g_property_action_new ("sidebar", self->sidebar, "reveal-child");
  CgFileWindow *window = CG_FILE_WINDOW (self);

  g_action_map_add_action (G_ACTION_MAP (self), G_ACTION (sidebar));
  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
  cg_action_needs_document (self, "choose-event", cg_open_file_get_session (self->file));
  cg_view_actions_add (G_ACTION_MAP (self), cg_open_file_get_session (self->file));
  cg_profile_view_add_actions (self->profile_view, G_ACTION_MAP (self));
  cg_time_strip_add_actions (self->strip, G_ACTION_MAP (self));
  cg_open_actions_add (window, self->recent_button);
  cg_save_actions_add (window);
  cg_exchange_actions_add (window);
  cg_compare_actions_add (window);
  cg_record_actions_add (window);
  cg_note_actions_add (window);
  cg_finder_add_action (window);
  cg_open_in_editor_add_action (window);
  cg_rule_dialogs_add_actions (window);
}

CgWindow *
cg_window_new (GtkApplication *application, CgOpenFile *file)
{
  CgWindow *self =
      g_object_new (CG_TYPE_WINDOW, "application", application, "open-file", file, NULL);
  CgSession *session = cg_open_file_get_session (file);

  self->file = file;
  cg_settings_size_window (GTK_WINDOW (self));
  cg_pane_set_session (self->content, session);
  add_actions (self);
  cg_event_menu_set_up (self->event_button, GTK_APPLICATION_WINDOW (self), session);
  g_signal_connect_object (session, "changed", G_CALLBACK (show_session), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (file, "changed", G_CALLBACK (show_file), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (file, "reload-failed", G_CALLBACK (on_reload_failed), self,
                           G_CONNECT_SWAPPED);
  show_file (self);
  return self;
}

static void
cg_window_dispose (GObject *object)
{
  CgWindow *self = CG_WINDOW (object);

  g_clear_handle_id (&self->progress_source, g_source_remove);
  G_OBJECT_CLASS (cg_window_parent_class)->dispose (object);
}

static void
cg_window_class_init (CgWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  const GType children[] = { CG_TYPE_PANE,           CG_TYPE_START_PAGE,  CG_TYPE_PROFILE_VIEW,
                             CG_TYPE_TOUR_BAR,       CG_TYPE_WARNING_BAR, CG_TYPE_NOTES_PANEL,
                             CG_TYPE_VIEWS_PANEL,    CG_TYPE_PARTS_PANEL, CG_TYPE_RUN_PANEL,
                             CG_TYPE_COMPARISON_BAR, CG_TYPE_FILTER_BAR,  CG_TYPE_FIT_BIN,
                             CG_TYPE_TIME_STRIP,     CG_TYPE_LAZY_BIN };

  G_OBJECT_CLASS (klass)->dispose = cg_window_dispose;
  CG_FILE_WINDOW_CLASS (klass)->show_toast = cg_window_show_toast;
  for (gsize i = 0; i < G_N_ELEMENTS (children); i++)
    g_type_ensure (children[i]);
  gtk_widget_class_set_template_from_resource (widget_class, CG_RESOURCE ("window.ui"));
  gtk_widget_class_bind_template_child (widget_class, CgWindow, recent_button);
  gtk_widget_class_bind_template_child (widget_class, CgWindow, menu_button);
  gtk_widget_class_bind_template_child (widget_class, CgWindow, filter_button);
  gtk_widget_class_bind_template_child (widget_class, CgWindow, centre);
  gtk_widget_class_bind_template_child (widget_class, CgWindow, plain_title);
  gtk_widget_class_bind_template_child (widget_class, CgWindow, switcher_bin);
  gtk_widget_class_bind_template_child (widget_class, CgWindow, switcher);
  gtk_widget_class_bind_template_child (widget_class, CgWindow, switcher_bar);
  gtk_widget_class_bind_template_child (widget_class, CgWindow, file_label);
  gtk_widget_class_bind_template_child (widget_class, CgWindow, history);
  gtk_widget_class_bind_template_child (widget_class, CgWindow, tools);
  gtk_widget_class_bind_template_child (widget_class, CgWindow, event_button);
  gtk_widget_class_bind_template_child (widget_class, CgWindow, event_label);
  gtk_widget_class_bind_template_child (widget_class, CgWindow, parts_page);
  gtk_widget_class_bind_template_child (widget_class, CgWindow, changed_bar);
  gtk_widget_class_bind_template_child (widget_class, CgWindow, toasts);
  gtk_widget_class_bind_template_child (widget_class, CgWindow, stack);
  gtk_widget_class_bind_template_child (widget_class, CgWindow, loading_page);
  gtk_widget_class_bind_template_child (widget_class, CgWindow, progress);
  gtk_widget_class_bind_template_child (widget_class, CgWindow, failure_page);
  gtk_widget_class_bind_template_child (widget_class, CgWindow, rescued_notes);
  gtk_widget_class_bind_template_child (widget_class, CgWindow, content);
  gtk_widget_class_bind_template_child (widget_class, CgWindow, strip);
  gtk_widget_class_bind_template_child (widget_class, CgWindow, profile_view);
  gtk_widget_class_bind_template_child (widget_class, CgWindow, sidebar);
  gtk_widget_class_bind_template_child (widget_class, CgWindow, panels);
  gtk_widget_class_bind_template_callback (widget_class, on_pressed);
  gtk_widget_class_bind_template_callback (widget_class, fill_switcher_bar);
  gtk_widget_class_bind_template_callback (widget_class, cg_notice_dismiss);
}

/* Built when it is first opened, so that the window opens sooner. */
static void
create_menu (GtkMenuButton *button, gpointer id)
{
  g_autoptr (GtkBuilder) builder =
      gtk_menu_button_get_menu_model (button) == NULL
          ? gtk_builder_new_from_resource (CG_RESOURCE ("main-menu.ui"))
          : NULL;

  if (builder != NULL)
    gtk_menu_button_set_menu_model (button, G_MENU_MODEL (gtk_builder_get_object (builder, id)));
}

static void
cg_window_init (CgWindow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_menu_button_set_create_popup_func (self->menu_button, create_menu, (gpointer) "main_menu",
                                         NULL);
  gtk_menu_button_set_create_popup_func (self->filter_button, create_menu, (gpointer) "filter_menu",
                                         NULL);
  adw_view_switcher_set_stack (self->switcher, cg_profile_view_get_pages (self->profile_view));
}
