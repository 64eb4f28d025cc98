#include "app/record/cg-recipe-picker.h"

#include "app/cg-job.h"
#include "app/cg-widgets.h"
#include "app/record/cg-recordings.h"
#include "base/cg-text.h"
#include "run/cg-processes.h"

#include <glib/gi18n.h>

#define MAX_ROWS 50
#define MAX_COMMAND_CHARS 200

struct _CgRecipePicker
{
  GtkPopover parent_instance;

  GtkEditable *search;
  GtkListBox *list;

  gboolean offers_processes;
  GPtrArray *recipes; /* NULL until they have been listed */
  CgJob job;
};

static guint picked_signal;

G_DEFINE_FINAL_TYPE (CgRecipePicker, cg_recipe_picker, GTK_TYPE_POPOVER)

static GtkWidget *
make_row (const char *command, const char *detail)
{
  g_autofree char *short_command = cg_text_truncate (command, MAX_COMMAND_CHARS);
  g_autofree char *title = g_markup_escape_text (short_command, -1);
  g_autofree char *subtitle = g_markup_escape_text (detail, -1);

  return g_object_new (ADW_TYPE_ACTION_ROW, "title", title, "subtitle", subtitle, "title-lines", 1,
                       "subtitle-lines", 1, "activatable", TRUE, NULL);
}

static void
show_rows (CgRecipePicker *self)
{
  guint n_rows = 0;

  for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index (self->list, 0)) != NULL;)
    gtk_list_box_remove (self->list, GTK_WIDGET (row));
  for (guint i = 0; self->recipes != NULL && i < self->recipes->len && n_rows < MAX_ROWS; i++)
    {
      CgRecipe *recipe = self->recipes->pdata[i];
      g_autoptr (GFile) folder = g_file_new_for_path (recipe->folder);
      g_autofree char *command = cg_words_to_text ((const char *const *) recipe->command);
      g_autofree char *detail = recipe->pid != 0 ? g_strdup_printf (_ ("Process %d"), recipe->pid)
                                                 : g_file_get_parse_name (folder);
      g_autofree char *both = g_strjoin (" ", command, detail, NULL);
      GtkWidget *row;

      if (!g_str_match_string (gtk_editable_get_text (self->search), both, FALSE))
        continue;
      row = make_row (command, detail);
      g_object_set_data (G_OBJECT (row), "recipe", recipe);
      gtk_list_box_append (self->list, row);
      n_rows++;
    }
}

static void
on_listed (gpointer owner, gpointer recipes, const GError *error)
{
  CgRecipePicker *self = owner;
  g_autoptr (GPtrArray) before = self->recipes;

  self->recipes = g_ptr_array_ref (recipes);
  show_rows (self);
}

static gpointer
list_processes (gpointer input, GCancellable *cancellable, GError **error)
{
  return cg_process_list_recipes ();
}

static void
on_show (CgRecipePicker *self)
{
  static const CgJobKind kind = { list_processes, on_listed, g_free,
                                  (GDestroyNotify) g_ptr_array_unref };
  g_autoptr (GPtrArray) recent = self->offers_processes ? NULL : cg_recent_recipes_list ();

  if (recent != NULL)
    on_listed (self, recent, NULL);
  else
    cg_job_start (&self->job, &kind, NULL, self);
}

static void
on_row_activated (CgRecipePicker *self, GtkListBoxRow *row)
{
  gtk_popover_popdown (GTK_POPOVER (self));
  g_signal_emit (self, picked_signal, 0, g_object_get_data (G_OBJECT (row), "recipe"));
}

static void
pick_first (CgRecipePicker *self)
{
  GtkListBoxRow *row = gtk_list_box_get_row_at_index (self->list, 0);

  if (row != NULL)
    on_row_activated (self, row);
}

CgRecipePicker *
cg_recipe_picker_new (gboolean offers_processes)
{
  CgRecipePicker *self = g_object_new (CG_TYPE_RECIPE_PICKER, NULL);

  self->offers_processes = offers_processes;
  return self;
}

static void
cg_recipe_picker_dispose (GObject *object)
{
  CgRecipePicker *self = CG_RECIPE_PICKER (object);

  cg_job_cancel (&self->job);
  g_clear_pointer (&self->recipes, g_ptr_array_unref);
  G_OBJECT_CLASS (cg_recipe_picker_parent_class)->dispose (object);
}

static void
cg_recipe_picker_class_init (CgRecipePickerClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cg_recipe_picker_dispose;
  picked_signal = g_signal_new ("picked", CG_TYPE_RECIPE_PICKER, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
  gtk_widget_class_set_template_from_resource (widget_class, CG_RESOURCE ("recipe-picker.ui"));
  gtk_widget_class_bind_template_child (widget_class, CgRecipePicker, search);
  gtk_widget_class_bind_template_child (widget_class, CgRecipePicker, list);
  gtk_widget_class_bind_template_callback (widget_class, on_show);
  gtk_widget_class_bind_template_callback (widget_class, show_rows);
  gtk_widget_class_bind_template_callback (widget_class, pick_first);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
  gtk_widget_class_bind_template_callback (widget_class, gtk_popover_popdown);
}

static void
cg_recipe_picker_init (CgRecipePicker *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  cg_control_set_name (self->search, _ ("Search"));
}
