#include "app/record/cg-record-dialog.h"

#include "app/cg-widgets.h"
#include "app/record/cg-record-form.h"
#include "app/record/cg-record-run.h"
#include "app/record/cg-recordings.h"

#include <glib/gi18n.h>

#define MAX_OUTPUT_CHARS 65536

struct _CgRecordDialog
{
  AdwWindow parent_instance;

  GtkStack *pages;
  GtkWidget *cancel_button;
  GtkWidget *record_button;
  GtkWidget *stop_button;
  GtkWidget *back_button;
  GtkWidget *open_button;
  GtkWidget *approval;
  CgRecordForm *form;
  GtkWidget *spinner;
  GtkLabel *status;
  GtkLabel *line;
  GtkTextView *output;

  gboolean starts_when_planned;
  CgRecordRun *run; /* NULL on the form */
  gint64 start_time;
};

static guint recorded_signal;

G_DEFINE_FINAL_TYPE (CgRecordDialog, cg_record_dialog, ADW_TYPE_WINDOW)

/* The header has one of its four buttons at a time. */
static void
offer (CgRecordDialog *self, GtkWidget *button)
{
  GtkWidget *buttons[] = { self->record_button, self->stop_button, self->back_button,
                           self->open_button };

  /* A page that takes the focus would select its first label's text. */
  gtk_window_set_focus (GTK_WINDOW (self), NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (buttons); i++)
    gtk_widget_set_visible (buttons[i], buttons[i] == button);
  gtk_widget_set_sensitive (button, TRUE);
  gtk_widget_set_visible (self->spinner, button == self->stop_button);
  gtk_stack_set_visible_child_name (self->pages, button == self->record_button ? "form" : "run");
  gtk_widget_grab_focus (button);
}

static void
show_progress (CgRecordDialog *self)
{
  const int seconds = (int) ((g_get_monotonic_time () - self->start_time) / G_TIME_SPAN_SECOND);
  g_autofree char *running = g_strdup_printf (_ ("Recording… %d:%02d"), seconds / 60, seconds % 60);

  if (cg_record_run_is_reading (self->run))
    gtk_widget_set_sensitive (self->stop_button, FALSE);
  gtk_label_set_text (self->status,
                      cg_record_run_is_reading (self->run)           ? _ ("Reading the profile…")
                      : gtk_widget_get_sensitive (self->stop_button) ? running
                                                                     : _ ("Stopping…"));
}

static void
on_output (CgRecordDialog *self, const char *text)
{
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (self->output);
  GtkTextIter start, end;

  show_progress (self);
  if (*text == '\0')
    return;
  gtk_text_buffer_get_end_iter (buffer, &end);
  gtk_text_buffer_insert (buffer, &end, text, -1);
  gtk_text_buffer_get_start_iter (buffer, &start);
  gtk_text_buffer_get_iter_at_offset (
      buffer, &end, MAX (gtk_text_buffer_get_char_count (buffer) - MAX_OUTPUT_CHARS, 0));
  gtk_text_buffer_delete (buffer, &start, &end);
  if (!gtk_text_buffer_get_has_selection (buffer))
    gtk_text_view_scroll_mark_onscreen (self->output, gtk_text_buffer_get_mark (buffer, "end"));
}

static void
open_profile (CgRecordDialog *self)
{
  g_signal_emit (self, recorded_signal, 0, cg_record_run_get_file (self->run),
                 cg_record_run_get_recipe (self->run));
  gtk_window_destroy (GTK_WINDOW (self));
}

/* Where something went wrong, the output stays on show until the user has read it. */
static void
on_ended (CgRecordDialog *self)
{
  const char *message = cg_record_run_get_message (self->run);

  if (message == NULL)
    {
      open_profile (self);
      return;
    }
  gtk_label_set_text (self->status, message);
  offer (self, cg_record_run_get_file (self->run) != NULL ? self->open_button : self->back_button);
}

static void
start (CgRecordDialog *self)
{
  CgPlan *plan = cg_record_form_steal_plan (self->form);
  g_autofree char *line = cg_plan_to_text (plan);

  cg_recent_recipes_add (plan->recipe);
  gtk_label_set_text (self->line, line);
  gtk_text_buffer_set_text (gtk_text_view_get_buffer (self->output), "", 0);
  self->start_time = g_get_monotonic_time ();
  self->run = cg_record_run_start (plan);
  g_signal_connect_swapped (self->run, "output", G_CALLBACK (on_output), self);
  g_signal_connect_swapped (self->run, "ended", G_CALLBACK (on_ended), self);
  offer (self, self->stop_button);
  show_progress (self);
}

static void
on_planned (CgRecordDialog *self)
{
  const gboolean has_plan = cg_record_form_has_plan (self->form);

  if (cg_record_form_is_planning (self->form))
    return;
  gtk_widget_set_sensitive (self->record_button, has_plan);
  if (self->starts_when_planned && has_plan && self->run == NULL)
    start (self);
  self->starts_when_planned = FALSE;
}

static void
record (CgRecordDialog *self)
{
  self->starts_when_planned = TRUE;
  on_planned (self);
}

static void
stop (CgRecordDialog *self)
{
  cg_record_run_stop (self->run);
  gtk_widget_set_sensitive (self->stop_button, FALSE);
  show_progress (self);
}

static void
drop_run (CgRecordDialog *self)
{
  if (self->run != NULL)
    cg_record_run_cancel (self->run);
  g_clear_object (&self->run);
}

static void
go_back (CgRecordDialog *self)
{
  drop_run (self);
  offer (self, self->record_button);
  cg_record_form_refresh (self->form);
  cg_record_form_focus_command (self->form);
}

CgRecordDialog *
cg_record_dialog_show (GtkWindow *parent, const char *title, const CgRecipe *recipe,
                       CgRecordMode mode)
{
  CgRecordDialog *self =
      g_object_new (CG_TYPE_RECORD_DIALOG, "title", title, "transient-for", parent, NULL);

  /* Other references may keep the parent from being disposed of when it closes. */
  g_signal_connect_object (parent, "unrealize", G_CALLBACK (gtk_window_destroy), self,
                           G_CONNECT_SWAPPED);
  self->starts_when_planned = mode == CG_RECORD_AT_ONCE;
  gtk_widget_set_visible (self->approval, mode == CG_RECORD_APPROVE);
  if (recipe != NULL)
    cg_record_form_set_recipe (self->form, recipe);
  gtk_window_present (GTK_WINDOW (self));
  if (mode == CG_RECORD_APPROVE)
    gtk_widget_grab_focus (self->cancel_button);
  else
    cg_record_form_focus_command (self->form);
  return self;
}

static void
cg_record_dialog_unrealize (GtkWidget *widget)
{
  CgRecordDialog *self = CG_RECORD_DIALOG (widget);

  self->starts_when_planned = FALSE;
  drop_run (self);
  GTK_WIDGET_CLASS (cg_record_dialog_parent_class)->unrealize (widget);
}

static void
cg_record_dialog_class_init (CgRecordDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->unrealize = cg_record_dialog_unrealize;
  recorded_signal = g_signal_new ("recorded", CG_TYPE_RECORD_DIALOG, G_SIGNAL_RUN_LAST, 0, NULL,
                                  NULL, NULL, G_TYPE_NONE, 2, G_TYPE_FILE, G_TYPE_POINTER);
  g_type_ensure (CG_TYPE_RECORD_FORM);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  gtk_widget_class_set_template_from_resource (widget_class, CG_RESOURCE ("record-dialog.ui"));
  gtk_widget_class_bind_template_child (widget_class, CgRecordDialog, pages);
  gtk_widget_class_bind_template_child (widget_class, CgRecordDialog, cancel_button);
  gtk_widget_class_bind_template_child (widget_class, CgRecordDialog, record_button);
  gtk_widget_class_bind_template_child (widget_class, CgRecordDialog, stop_button);
  gtk_widget_class_bind_template_child (widget_class, CgRecordDialog, back_button);
  gtk_widget_class_bind_template_child (widget_class, CgRecordDialog, open_button);
  gtk_widget_class_bind_template_child (widget_class, CgRecordDialog, approval);
  gtk_widget_class_bind_template_child (widget_class, CgRecordDialog, form);
  gtk_widget_class_bind_template_child (widget_class, CgRecordDialog, spinner);
  gtk_widget_class_bind_template_child (widget_class, CgRecordDialog, status);
  gtk_widget_class_bind_template_child (widget_class, CgRecordDialog, line);
  gtk_widget_class_bind_template_child (widget_class, CgRecordDialog, output);
  gtk_widget_class_bind_template_callback (widget_class, on_planned);
  gtk_widget_class_bind_template_callback (widget_class, record);
  gtk_widget_class_bind_template_callback (widget_class, stop);
  gtk_widget_class_bind_template_callback (widget_class, go_back);
  gtk_widget_class_bind_template_callback (widget_class, open_profile);
}

static void
cg_record_dialog_init (CgRecordDialog *self)
{
  GtkTextBuffer *buffer;
  GtkTextIter end;

  gtk_widget_init_template (GTK_WIDGET (self));
  cg_control_set_name (self->output, _ ("The Program’s Output"));
  buffer = gtk_text_view_get_buffer (self->output);
  gtk_text_buffer_set_enable_undo (buffer, FALSE);
  gtk_text_buffer_get_end_iter (buffer, &end);
  gtk_text_buffer_create_mark (buffer, "end", &end, FALSE);
}
