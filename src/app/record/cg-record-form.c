#include "app/record/cg-record-form.h"

#include "app/cg-job.h"
#include "app/cg-widgets.h"
#include "app/files/cg-chooser.h"
#include "app/record/cg-recipe-picker.h"

#include <glib/gi18n.h>

struct _CgRecordForm
{
  AdwBin parent_instance;

  GtkEditable *command;
  GtkEditable *folder;
  GtkEditable *environment;
  AdwComboRow *measure; /* its first item is time, by the command; then come the profilers */
  GtkMenuButton *recent_button;
  GtkMenuButton *attach_button;
  GtkWidget *preview;
  GtkLabel *heading;
  GtkLabel *line;
  GtkLabel *remark;
  GtkWidget *fallback_button;

  gboolean is_filling; /* the fields change, but not by the user */
  CgRecipe *recipe;    /* NULL while the fields give none */
  char *scratch;       /* stays, so that the command line does not flicker */
  CgPlan *plan;
  CgJob job;
};

typedef struct
{
  CgRecipe *recipe;
  char *scratch;
  CgPlan *plan; /* set by the work */
} Order;

static guint planned_signal, submitted_signal;

G_DEFINE_FINAL_TYPE (CgRecordForm, cg_record_form, ADW_TYPE_BIN)

static const char *
find_caveat (const CgPlan *plan)
{
  static const char *const operators[] = { "|", "<", ">", ">>", "2>&1", "&&", "||", ";", NULL };

  for (char **word = plan->recipe->command; *word != NULL; word++)
    if (g_strv_contains (operators, *word))
      return _ ("There is no shell: the program gets signs such as | and > as arguments.");
  if (plan->lacks_waits)
    return _ ("Waiting time is not measured: that needs perf_event_paranoid at 1 or less.");
  return plan->recipe->pid != 0 ? _ ("The process keeps running when you stop recording.") : NULL;
}

/* @error may be NULL. */
static void
show_plan (CgRecordForm *self, const GError *error)
{
  const CgPlan *plan = self->plan;
  g_autofree char *line = plan != NULL ? cg_plan_to_text (plan) : NULL;
  g_autofree char *heading =
      plan != NULL ? g_strdup_printf (_ ("Command Line for %s"), plan->profiler->title) : NULL;
  g_autofree char *remark = error != NULL  ? g_utf8_make_valid (error->message, -1)
                            : plan != NULL ? g_strdup (find_caveat (plan))
                                           : NULL;

  gtk_widget_set_visible (self->preview, plan != NULL);
  gtk_label_set_text (self->heading, plan != NULL ? heading : "");
  gtk_label_set_text (self->line, plan != NULL ? line : "");
  gtk_label_set_text (self->remark, remark != NULL ? remark : "");
  gtk_widget_set_visible (GTK_WIDGET (self->remark), remark != NULL);
  gtk_widget_set_css_classes (GTK_WIDGET (self->remark),
                              (const char *[]){ error != NULL ? "error" : "dim-label", NULL });
  gtk_widget_set_visible (self->fallback_button,
                          g_error_matches (error, CG_RUN_ERROR, CG_RUN_ERROR_REFUSED)
                              && gtk_widget_get_sensitive (GTK_WIDGET (self->measure)));
  g_signal_emit (self, planned_signal, 0);
}

static gpointer
make_plan (gpointer data, GCancellable *cancellable, GError **error)
{
  Order *order = data;

  order->plan = cg_plan_new (order->recipe, order->scratch, error);
  return order->plan != NULL ? order : NULL;
}

static void
on_planned (gpointer owner, gpointer result, const GError *error)
{
  CgRecordForm *self = owner;
  Order *order = result;

  self->plan = order != NULL ? g_steal_pointer (&order->plan) : NULL;
  show_plan (self, error);
}

static void
free_order (gpointer data)
{
  g_autofree Order *order = data;

  cg_recipe_free (order->recipe);
  g_free (order->scratch);
  g_clear_pointer (&order->plan, cg_plan_free);
}

/* Takes ownership of @recipe. Either may be NULL. */
static void
plan_for (CgRecordForm *self, CgRecipe *recipe, const GError *error)
{
  static const CgJobKind kind = { make_plan, on_planned, free_order, NULL };
  Order *order;

  cg_job_cancel (&self->job);
  g_clear_pointer (&self->plan, cg_plan_free);
  g_clear_pointer (&self->recipe, cg_recipe_free);
  self->recipe = recipe;
  gtk_widget_set_sensitive (GTK_WIDGET (self->folder), recipe == NULL || recipe->pid == 0);
  gtk_widget_set_sensitive (GTK_WIDGET (self->environment), recipe == NULL || recipe->pid == 0);
  gtk_widget_set_sensitive (GTK_WIDGET (self->measure), recipe == NULL || recipe->pid == 0);
  if (recipe == NULL)
    {
      show_plan (self, error);
      return;
    }
  order = g_new0 (Order, 1);
  order->recipe = cg_recipe_copy (recipe);
  order->scratch = g_strdup (self->scratch);
  cg_job_start (&self->job, &kind, order, self);
  g_signal_emit (self, planned_signal, 0);
}

static GFile *
dup_folder (CgRecordForm *self)
{
  const char *text = gtk_editable_get_text (self->folder);

  return g_file_parse_name (*text != '\0' ? text : "~");
}

static void
on_edited (CgRecordForm *self)
{
  const guint choice = adw_combo_row_get_selected (self->measure);
  g_autoptr (GError) error = NULL;
  g_autoptr (GFile) folder = dup_folder (self);
  g_auto (GStrv) command = cg_words_from_text (gtk_editable_get_text (self->command), &error);
  g_auto (GStrv) environment =
      error == NULL ? cg_words_from_text (gtk_editable_get_text (self->environment), &error) : NULL;
  const char *path = g_file_peek_path (folder);

  if (self->is_filling)
    return;
  plan_for (self,
            error == NULL && command[0] != NULL
                ? cg_recipe_new ((const char *const *) command,
                                 path != NULL ? path : gtk_editable_get_text (self->folder),
                                 (const char *const *) environment,
                                 choice > 0 ? cg_profilers[choice - 1].name : NULL)
                : NULL,
            error);
}

static void
show_folder (CgRecordForm *self, GFile *folder)
{
  g_autofree char *name = g_file_get_parse_name (folder);

  gtk_editable_set_text (self->folder, name);
}

static void
choose_profiler (CgRecordForm *self, const char *name)
{
  const CgProfiler *profiler = cg_profiler_find (name);

  adw_combo_row_set_selected (self->measure,
                              profiler != NULL ? (guint) (profiler - cg_profilers) + 1 : 0);
}

void
cg_record_form_set_recipe (CgRecordForm *self, const CgRecipe *recipe)
{
  g_autofree char *command = cg_words_to_text ((const char *const *) recipe->command);
  g_autofree char *environment = cg_words_to_text ((const char *const *) recipe->environment);
  g_autoptr (GFile) folder = g_file_new_for_path (recipe->folder);

  self->is_filling = TRUE;
  gtk_editable_set_text (self->command, command);
  gtk_editable_set_text (self->environment, environment);
  show_folder (self, folder);
  choose_profiler (self, recipe->pid == 0 ? recipe->profiler : NULL);
  self->is_filling = FALSE;
  plan_for (self, cg_recipe_copy (recipe), NULL);
}

void
cg_record_form_refresh (CgRecordForm *self)
{
  if (self->recipe != NULL)
    plan_for (self, cg_recipe_copy (self->recipe), NULL);
}

gboolean
cg_record_form_is_planning (CgRecordForm *self)
{
  return cg_job_is_running (&self->job);
}

gboolean
cg_record_form_has_plan (CgRecordForm *self)
{
  return self->plan != NULL;
}

CgPlan *
cg_record_form_steal_plan (CgRecordForm *self)
{
  g_free (self->scratch);
  self->scratch = cg_plan_make_scratch_name ();
  return g_steal_pointer (&self->plan);
}

void
cg_record_form_focus_command (CgRecordForm *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->command));
}

static void
on_folder_chosen (GtkWindow *window, GFile *const *files, guint n_files)
{
  show_folder (g_object_get_data (G_OBJECT (window), "record-form"), files[0]);
}

static void
choose_folder (CgRecordForm *self)
{
  GtkWindow *window = GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (self)));
  g_autoptr (GFile) folder = dup_folder (self);

  g_object_set_data (G_OBJECT (window), "record-form", self);
  cg_choose_files (window, _ ("Choose the Folder to Run In"), folder, TRUE, on_folder_chosen);
}

static void
use_callgrind (CgRecordForm *self)
{
  choose_profiler (self, "callgrind");
}

static void
submit (CgRecordForm *self)
{
  g_signal_emit (self, submitted_signal, 0);
}

static void
add_picker (CgRecordForm *self, GtkMenuButton *button, gboolean offers_processes)
{
  CgRecipePicker *picker = cg_recipe_picker_new (offers_processes);

  gtk_menu_button_set_popover (button, GTK_WIDGET (picker));
  cg_control_set_name (button, gtk_widget_get_tooltip_text (GTK_WIDGET (button)));
  g_signal_connect_swapped (picker, "picked", G_CALLBACK (cg_record_form_set_recipe), self);
}

static void
cg_record_form_dispose (GObject *object)
{
  CgRecordForm *self = CG_RECORD_FORM (object);

  cg_job_cancel (&self->job);
  g_clear_pointer (&self->plan, cg_plan_free);
  g_clear_pointer (&self->recipe, cg_recipe_free);
  g_clear_pointer (&self->scratch, g_free);
  G_OBJECT_CLASS (cg_record_form_parent_class)->dispose (object);
}

static void
cg_record_form_class_init (CgRecordFormClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cg_record_form_dispose;
  planned_signal = g_signal_new ("planned", CG_TYPE_RECORD_FORM, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
  submitted_signal = g_signal_new ("submitted", CG_TYPE_RECORD_FORM, G_SIGNAL_RUN_LAST, 0, NULL,
                                   NULL, NULL, G_TYPE_NONE, 0);
  gtk_widget_class_set_template_from_resource (widget_class, CG_RESOURCE ("record-form.ui"));
  gtk_widget_class_bind_template_child (widget_class, CgRecordForm, command);
  gtk_widget_class_bind_template_child (widget_class, CgRecordForm, folder);
  gtk_widget_class_bind_template_child (widget_class, CgRecordForm, environment);
  gtk_widget_class_bind_template_child (widget_class, CgRecordForm, measure);
  gtk_widget_class_bind_template_child (widget_class, CgRecordForm, recent_button);
  gtk_widget_class_bind_template_child (widget_class, CgRecordForm, attach_button);
  gtk_widget_class_bind_template_child (widget_class, CgRecordForm, preview);
  gtk_widget_class_bind_template_child (widget_class, CgRecordForm, heading);
  gtk_widget_class_bind_template_child (widget_class, CgRecordForm, line);
  gtk_widget_class_bind_template_child (widget_class, CgRecordForm, remark);
  gtk_widget_class_bind_template_child (widget_class, CgRecordForm, fallback_button);
  gtk_widget_class_bind_template_callback (widget_class, choose_folder);
  gtk_widget_class_bind_template_callback (widget_class, use_callgrind);
  gtk_widget_class_bind_template_callback (widget_class, submit);
}

static void
cg_record_form_init (CgRecordForm *self)
{
  g_autoptr (GtkStringList) measures = gtk_string_list_new ((const char *[]){ _ ("Time"), NULL });
  g_autoptr (GFile) folder = g_file_new_for_path (".");

  gtk_widget_init_template (GTK_WIDGET (self));
  self->scratch = cg_plan_make_scratch_name ();
  for (const CgProfiler *row = cg_profilers; row->name != NULL; row++)
    gtk_string_list_append (measures, _ (row->measure));
  adw_combo_row_set_model (self->measure, G_LIST_MODEL (measures));
  show_folder (self, folder);
  add_picker (self, self->recent_button, FALSE);
  add_picker (self, self->attach_button, TRUE);
  g_signal_connect_swapped (self->command, "changed", G_CALLBACK (on_edited), self);
  g_signal_connect_swapped (self->folder, "changed", G_CALLBACK (on_edited), self);
  g_signal_connect_swapped (self->environment, "changed", G_CALLBACK (on_edited), self);
  g_signal_connect_swapped (self->measure, "notify::selected", G_CALLBACK (on_edited), self);
}
