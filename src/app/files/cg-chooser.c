#include "app/files/cg-chooser.h"

static void
on_response (GtkNativeDialog *dialog, int response, const CgChoice *choice)
{
  g_autoptr (GFile) file = response == GTK_RESPONSE_ACCEPT
                               ? gtk_file_chooser_get_file (GTK_FILE_CHOOSER (dialog))
                               : NULL;

  if (choice->option != NULL)
    *choice->is_chosen =
        g_strcmp0 (gtk_file_chooser_get_choice (GTK_FILE_CHOOSER (dialog), "option"), "true") == 0;
  choice->done (choice->data, file);
}

static void
on_several (GtkNativeDialog *dialog, int response, const CgFilesFunc *done)
{
  g_autoptr (GListModel) chosen = gtk_file_chooser_get_files (GTK_FILE_CHOOSER (dialog));
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; response == GTK_RESPONSE_ACCEPT && i < g_list_model_get_n_items (chosen); i++)
    g_ptr_array_add (files, g_list_model_get_item (chosen, i));
  if (files->len > 0)
    (*done) (gtk_native_dialog_get_transient_for (dialog), (GFile *const *) files->pdata,
             files->len);
}

static void
dismiss (gpointer dialog)
{
  g_signal_handlers_disconnect_by_data (dialog, g_object_get_data (dialog, "choice"));
  gtk_native_dialog_destroy (dialog);
  g_object_unref (dialog);
}

/* Takes ownership of @choice. There is no filter: a profile may have any name. */
static GtkFileChooser *
make_dialog (GtkWindow *parent, const char *title, GFile *beside, GtkFileChooserAction action,
             GCallback respond, gpointer choice)
{
  GtkFileChooserNative *dialog = gtk_file_chooser_native_new (title, parent, action, NULL, NULL);
  g_autoptr (GFile) folder = beside != NULL ? g_file_get_parent (beside) : NULL;

  if (folder != NULL)
    gtk_file_chooser_set_current_folder (GTK_FILE_CHOOSER (dialog), folder, NULL);
  g_object_set_data_full (G_OBJECT (dialog), "choice", choice, g_free);
  g_signal_connect (dialog, "response", respond, choice);
  /* A native dialog is no widget, so nothing else would keep it alive. */
  g_object_set_data_full (G_OBJECT (parent), "chooser", dialog, dismiss);
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (dialog), TRUE);
  return GTK_FILE_CHOOSER (dialog);
}

void
cg_choose_file (GtkWindow *parent, const CgChoice *choice)
{
  GtkFileChooser *dialog = make_dialog (
      parent, choice->title, choice->beside,
      choice->name != NULL ? GTK_FILE_CHOOSER_ACTION_SAVE : GTK_FILE_CHOOSER_ACTION_OPEN,
      G_CALLBACK (on_response), g_memdup2 (choice, sizeof *choice));

  if (choice->name != NULL)
    gtk_file_chooser_set_current_name (dialog, choice->name);
  if (choice->option != NULL)
    {
      gtk_file_chooser_add_choice (dialog, "option", choice->option, NULL, NULL);
      gtk_file_chooser_set_choice (dialog, "option", *choice->is_chosen ? "true" : "false");
    }
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (dialog));
}

void
cg_choose_files (GtkWindow *parent, const char *title, GFile *beside, gboolean wants_folder,
                 CgFilesFunc done)
{
  GtkFileChooser *dialog = make_dialog (parent, title, beside,
                                        wants_folder ? GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER
                                                     : GTK_FILE_CHOOSER_ACTION_OPEN,
                                        G_CALLBACK (on_several), g_memdup2 (&done, sizeof done));

  gtk_file_chooser_set_select_multiple (dialog, !wants_folder);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (dialog));
}
