#include "app/events/cg-formula-editor.h"

#include "analysis/events/cg-formula-events.h"
#include "app/cg-job.h"
#include "app/cg-target-menu.h"
#include "app/cg-widgets.h"
#include "app/notes/cg-editor.h"
#include "formats/document/cg-kept-events.h"
#include "model/cg-names.h"
#include "present/cg-numbers.h"

#include <glib/gi18n.h>

#define N_PREVIEWED_FUNCTIONS 4
#define MAX_NAME_CHARS 44

typedef struct
{
  CgEditor *editor;
  CgSession *session;
  CgUserEvent *event; /* NULL for a new one */
  gboolean was_kept;
  GtkEntry *name;
  GtkTextBuffer *formula;
  GtkTextTag *fault_tag;
  GtkLabel *verdict;
  GtkCheckButton *keep;
  CgJob job;
} Form;

typedef struct
{
  CgAnalysis *shown;
  CgProfile *profile; /* with the new event */
  CgViewState *state;
} Preview;

static void
free_form (gpointer data, GClosure *closure)
{
  g_autofree Form *self = data;

  cg_job_cancel (&self->job);
  g_object_unref (self->session);
  g_clear_pointer (&self->event, cg_user_event_unref);
}

static void
free_preview (gpointer data)
{
  g_autofree Preview *preview = data;

  cg_analysis_unref (preview->shown);
  g_object_unref (preview->profile);
  cg_view_state_free (preview->state);
}

static void
append_value (GString *text, const char *subject, const CgFigures *figures, CgCost cost)
{
  g_autofree char *name = cg_text_shorten_name (subject, MAX_NAME_CHARS);
  g_autofree char *value = cg_text_for_cost (cg_figures_get_event_type (figures), cost);

  g_string_append_printf (text, "%s%s: %s", text->len > 0 ? "\n" : "", name,
                          *value != '\0' ? value : _ ("no value"));
}

/* The new event for the whole profile, and for the first functions of the list. */
static gpointer
compute_preview (gpointer data, GCancellable *cancellable, GError **error)
{
  const Preview *preview = data;
  const CgIdVector *rows = &preview->shown->ranking->rows;
  g_autoptr (CgAnalysis) analysis =
      cg_analysis_new (preview->profile, preview->state, NULL, cancellable, error);
  GString *text;

  if (analysis == NULL)
    return NULL;
  text = g_string_new (NULL);
  append_value (text, _ ("Whole profile"), analysis->figures, analysis->figures->total);
  for (gsize i = 0; i < MIN (rows->length, N_PREVIEWED_FUNCTIONS); i++)
    if (rows->items[i] < analysis->graph->n_functions)
      {
        g_autofree char *name = cg_call_graph_dup_name (analysis->graph, rows->items[i]);

        append_value (text, name, analysis->figures,
                      cg_figures_get_cost (analysis->figures, rows->items[i]));
      }
  return g_string_free (text, FALSE);
}

static void
show_verdict (const Form *self, const char *text, const char *style_class)
{
  gtk_label_set_text (self->verdict, text);
  gtk_widget_set_css_classes (GTK_WIDGET (self->verdict), (const char *[]){ style_class, NULL });
}

static void
on_previewed (gpointer owner, gpointer text, const GError *error)
{
  show_verdict (owner, text, "numeric");
}

/* Without a name, the event is called by its formula. */
static CgUserEvent *
read_form (const Form *self)
{
  g_autofree char *name = g_strstrip (g_strdup (gtk_editable_get_text (GTK_EDITABLE (self->name))));
  g_autofree char *formula = NULL;
  g_autofree char *fallback = NULL;

  g_object_get (self->formula, "text", &formula, NULL);
  fallback = g_strstrip (g_strdelimit (g_strdup (g_strchomp (formula)), "\n", ' '));
  return cg_user_event_new (*name != '\0' ? name : fallback, formula,
                            self->event != NULL ? self->event->stored : NULL);
}

static void
mark_fault (const Form *self, const char *formula, CgFormulaSpan culprit)
{
  GtkTextIter start, end;

  gtk_text_buffer_get_bounds (self->formula, &start, &end);
  gtk_text_buffer_remove_tag (self->formula, self->fault_tag, &start, &end);
  gtk_text_iter_set_offset (&start, (int) g_utf8_strlen (formula, (gssize) culprit.start));
  gtk_text_iter_set_offset (&end, (int) g_utf8_strlen (formula, (gssize) culprit.end));
  gtk_text_buffer_apply_tag (self->formula, self->fault_tag, &start, &end);
}

static void
check (Form *self)
{
  static const CgJobKind kind = { compute_preview, on_previewed, free_preview, g_free };
  CgAnalysis *shown = cg_session_get_analysis (self->session);
  g_autoptr (CgUserEvent) event = read_form (self);
  g_autoptr (CgAnnotations) annotations = cg_annotations_replace_formula (
      cg_session_get_annotations (self->session), self->event, event);
  g_autoptr (GError) error = NULL;
  CgFormulaSpan culprit;
  CgProfile *profile =
      cg_user_events_check (shown->profile, annotations->formulas, event, &culprit, &error);

  cg_job_cancel (&self->job);
  gtk_widget_action_set_enabled (GTK_WIDGET (self->editor), "editor.save", profile != NULL);
  mark_fault (self, event->formula, profile == NULL ? culprit : (CgFormulaSpan){ 0 });
  if (profile != NULL)
    {
      Preview preview = { cg_analysis_ref (shown), profile, cg_view_state_copy (shown->state) };

      cg_set_string (&preview.state->event, event->name);
      preview.state->compare.mode = CG_COMPARE_NOTHING;
      cg_job_start (&self->job, &kind, g_memdup2 (&preview, sizeof preview), self);
    }
  else if (*event->formula == '\0')
    show_verdict (
        self,
        _ ("Combine events and numbers with + − * / and brackets, or with min, max, abs and sqrt. "
           "A name with other signs than letters and digits goes in \"quotes\"."),
        "dim-label");
  else
    show_verdict (self, error->message, "error");
}

static void
on_finished (CgEditor *editor, const char *formula, const Form *self)
{
  g_autoptr (CgUserEvent) event = formula != NULL ? read_form (self) : NULL;
  const gboolean keeps = event != NULL && gtk_check_button_get_active (self->keep);
  GtkWidget *parent = GTK_WIDGET (gtk_window_get_transient_for (GTK_WINDOW (editor)));
  g_autoptr (GError) error = NULL;

  if (event == NULL || self->event == NULL || !g_str_equal (event->name, self->event->name)
      || !g_str_equal (event->formula, self->event->formula))
    cg_session_annotate (self->session,
                         cg_annotations_replace_formula (cg_session_get_annotations (self->session),
                                                         self->event, event));
  if (event != NULL)
    gtk_widget_activate_action (parent, "win.event", "s", event->name);
  if ((keeps || self->was_kept)
      && !cg_kept_events_replace (self->was_kept ? self->event->name : NULL, keeps ? event : NULL,
                                  &error))
    cg_show_error (parent, _ ("Could Not Keep the Event for All Profiles"), error->message);
}

static void
insert_name (GSimpleAction *action, GVariant *name, gpointer data)
{
  const Form *self = data;
  g_autofree char *quoted = cg_formula_quote (g_variant_get_string (name, NULL));

  gtk_text_buffer_delete_selection (self->formula, TRUE, TRUE);
  gtk_text_buffer_insert_at_cursor (self->formula, quoted, -1);
  gtk_widget_grab_focus (GTK_WIDGET (cg_editor_get_text_view (self->editor)));
}

static GtkWidget *
make_insert_button (Form *self)
{
  static const GActionEntry entry = { .name = "insert",
                                      .activate = insert_name,
                                      .parameter_type = "s" };
  CgProfile *profile = cg_session_get_analysis (self->session)->profile;
  g_autoptr (GSimpleActionGroup) actions = g_simple_action_group_new ();
  g_autoptr (GMenu) menu = g_menu_new ();

  for (CgId id = 0; id < cg_profile_count_events (profile); id++)
    {
      CgEventType *event = cg_profile_get_event (profile, id);
      g_autofree char *title = cg_text_for_event (event);

      cg_menu_append_text (menu, title, "formula.insert",
                           g_variant_new_string (cg_event_type_get_name (event)));
    }
  g_action_map_add_action_entries (G_ACTION_MAP (actions), &entry, 1, self);
  gtk_widget_insert_action_group (GTK_WIDGET (self->editor), "formula", G_ACTION_GROUP (actions));
  return g_object_new (GTK_TYPE_MENU_BUTTON, "label", _ ("_Insert Event"), "use-underline", TRUE,
                       "menu-model", menu, NULL);
}

static void
on_unrealize (Form *self)
{
  cg_job_cancel (&self->job);
}

void
cg_formula_editor_show (GtkWindow *parent, CgSession *session, CgUserEvent *event)
{
  CgEditor *editor =
      cg_editor_new (parent, event != NULL ? _ ("Edit Derived Event") : _ ("New Derived Event"),
                     _ ("_Formula"), event != NULL ? event->formula : NULL);
  g_autoptr (GPtrArray) kept = cg_kept_events_read (NULL);
  GtkTextView *text = cg_editor_get_text_view (editor);
  Form *self = g_new0 (Form, 1);

  self->editor = editor;
  self->session = g_object_ref (session);
  self->event = event != NULL ? cg_user_event_ref (event) : NULL;
  self->was_kept = event != NULL && kept != NULL && cg_user_events_find (kept, event->name) != NULL;
  self->name = cg_editor_add_name (editor, event != NULL ? event->name : "", NULL);
  self->formula = gtk_text_view_get_buffer (text);
  self->fault_tag =
      gtk_text_buffer_create_tag (self->formula, NULL, "underline", PANGO_UNDERLINE_ERROR,
                                  "background", "rgba(224,27,36,0.2)", NULL);
  self->verdict = cg_editor_show_remark (editor);
  self->keep = g_object_new (GTK_TYPE_CHECK_BUTTON, "label", _ ("_Keep for all profiles"),
                             "use-underline", TRUE, "active", self->was_kept, NULL);

  gtk_text_view_set_monospace (text, TRUE);
  gtk_box_append (cg_editor_get_below (editor), make_insert_button (self));
  gtk_box_append (cg_editor_get_below (editor), GTK_WIDGET (self->keep));
  g_signal_connect_swapped (self->name, "changed", G_CALLBACK (check), self);
  g_signal_connect_swapped (self->formula, "changed", G_CALLBACK (check), self);
  g_signal_connect_swapped (editor, "unrealize", G_CALLBACK (on_unrealize), self);
  g_signal_connect_data (editor, "finished", G_CALLBACK (on_finished), self, free_form, 0);
  check (self);
  gtk_window_present (GTK_WINDOW (editor));
  if (event == NULL)
    gtk_widget_grab_focus (GTK_WIDGET (self->name));
}
