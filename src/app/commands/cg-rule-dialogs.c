#include "app/commands/cg-rule-dialogs.h"

#include "app/cg-view-actions.h"
#include "app/cg-widgets.h"

#include <glib/gi18n.h>

#define DIALOG_WIDTH 380
#define MAX_LIST_HEIGHT 220

/* Its responses are named after the actions that take the text. */
typedef struct
{
  const char *heading;
  const char *body;
  const char *field;
  const char *example;
  const char *labels[2]; /* the second is the usual one */
  const char *actions[2];
} Question;

static void
on_text_changed (GtkEditable *entry, CgAlert *alert)
{
  const Question *question = g_object_get_data (G_OBJECT (alert), "question");
  const char *text = gtk_editable_get_text (entry);

  for (gsize i = 0; i < G_N_ELEMENTS (question->actions); i++)
    cg_alert_set_response_enabled (alert, question->actions[i], text[strspn (text, " ")] != '\0');
}

static void
on_response (GtkWidget *window, const char *response, CgAlert *alert)
{
  g_autofree char *text =
      g_strstrip (g_strdup (gtk_editable_get_text (g_object_get_data (G_OBJECT (alert), "entry"))));

  if (!g_str_equal (response, "close") && *text != '\0')
    gtk_widget_activate_action (window, response, "s", text);
}

/* @question must be static. @below may be NULL. */
static void
ask (GtkWidget *window, const Question *question, GtkWidget *below)
{
  CgAlert *alert = cg_alert_new (_ (question->heading), _ (question->body));
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 12);
  GtkWidget *entry = g_object_new (GTK_TYPE_ENTRY, "placeholder-text", question->example,
                                   "activates-default", TRUE, "width-request", DIALOG_WIDTH, NULL);

  cg_control_set_name (entry, _ (question->field));
  gtk_box_append (GTK_BOX (box), entry);
  if (below != NULL)
    gtk_box_append (GTK_BOX (box), below);
  cg_alert_set_extra_child (alert, box);
  cg_alert_add_response (alert, "close", _ ("_Close"), ADW_RESPONSE_DEFAULT);
  cg_alert_add_response (alert, question->actions[0], _ (question->labels[0]),
                         ADW_RESPONSE_DEFAULT);
  cg_alert_add_response (alert, question->actions[1], _ (question->labels[1]),
                         ADW_RESPONSE_SUGGESTED);
  g_object_set_data (G_OBJECT (alert), "question", (gpointer) question);
  g_object_set_data (G_OBJECT (alert), "entry", entry);
  g_signal_connect_object (entry, "changed", G_CALLBACK (on_text_changed), alert, 0);
  g_signal_connect_object (alert, "response", G_CALLBACK (on_response), window, G_CONNECT_SWAPPED);
  on_text_changed (GTK_EDITABLE (entry), alert);
  cg_alert_present (alert, window);
  gtk_widget_grab_focus (entry);
}

static void
choose_pattern (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  static const Question question = {
    N_ ("Fold or Hide by Pattern"),
    N_ ("The pattern is matched against each function’s name, file and library, and * stands for "
        "any text. Folding gives their cost to their callers. Hiding leaves it out, with all that "
        "they call."),
    N_ ("Pattern"),
    "std::*",
    { N_ ("_Hide"), N_ ("_Fold") },
    { "win.hide-pattern", "win.fold-pattern" },
  };

  ask (window, &question, NULL);
}

static void
on_unmark (GtkWidget *window, GtkWidget *button)
{
  GtkWidget *row = gtk_widget_get_ancestor (button, ADW_TYPE_ACTION_ROW);

  gtk_widget_activate_action (window, "win.unmark", "s",
                              adw_preferences_row_get_title (ADW_PREFERENCES_ROW (row)));
  gtk_widget_set_visible (row, FALSE);
}

static void
list_marks (GtkListBox *list, GStrv prefixes, const char *meaning, GtkWidget *window)
{
  for (; *prefixes != NULL; prefixes++)
    {
      AdwActionRow *row =
          g_object_new (ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "subtitle", meaning, NULL);
      GtkWidget *button =
          g_object_new (GTK_TYPE_BUTTON, "icon-name", "user-trash-symbolic", "has-frame", FALSE,
                        "valign", GTK_ALIGN_CENTER, "tooltip-text", _ ("Remove This Mark"), NULL);

      adw_preferences_row_set_title (ADW_PREFERENCES_ROW (row), *prefixes);
      cg_control_set_name (button, _ ("Remove This Mark"));
      g_signal_connect_object (button, "clicked", G_CALLBACK (on_unmark), window,
                               G_CONNECT_SWAPPED);
      adw_action_row_add_suffix (row, button);
      gtk_list_box_append (list, GTK_WIDGET (row));
    }
}

static GtkWidget *
make_mark_list (const CgViewState *state, GtkWidget *window)
{
  GtkListBox *list = g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE,
                                   "valign", GTK_ALIGN_START, "margin-start", 2, "margin-end", 2,
                                   "margin-top", 2, "margin-bottom", 4, NULL);

  gtk_widget_add_css_class (GTK_WIDGET (list), "boxed-list");
  list_marks (list, state->mine, _ ("Mine"), window);
  list_marks (list, state->not_mine, _ ("Not mine"), window);
  return g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", list, "hscrollbar-policy",
                       GTK_POLICY_NEVER, "propagate-natural-height", TRUE, "max-content-height",
                       MAX_LIST_HEIGHT, NULL);
}

static void
choose_marks (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  static const Question question = {
    N_ ("Which Code Is Yours?"),
    N_ ("Callgaze guesses whose code a function is. To correct it, give the start of a name, of a "
        "source folder or of a library."),
    N_ ("Namespace, folder or library"),
    "shop::",
    { N_ ("_Not Mine"), N_ ("_Mine") },
    { "win.mark-not-mine", "win.mark-mine" },
  };
  const CgViewState *state = cg_session_get_state (cg_file_window_get_session (window));

  ask (window, &question,
       *state->mine != NULL || *state->not_mine != NULL ? make_mark_list (state, window) : NULL);
}

void
cg_rule_dialogs_add_actions (CgFileWindow *window)
{
  static const GActionEntry entries[] = {
    { .name = "choose-pattern", .activate = choose_pattern },
    { .name = "choose-marks", .activate = choose_marks },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (window), entries, G_N_ELEMENTS (entries), window);
  for (gsize i = 0; i < G_N_ELEMENTS (entries); i++)
    cg_action_needs_functions (window, entries[i].name, cg_file_window_get_session (window));
}
