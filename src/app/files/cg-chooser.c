#include "app/files/cg-chooser.h"

static void
on_response (GtkNativeDialog *dialog, int response, const CgChoice *choice)
{
  g_autoptr (GFile) file = response == GTK_RESPONSE_ACCEPT
                               ? gtk_file_chooser_get_file (GTK_FILE_CHOOSER (dialog))
                               : NULL;

  choice->done (choice->data, file);
}

static void
dismiss (gpointer dialog)
{
  g_signal_handlers_disconnect_by_func (dialog, on_response, g_object_get_data (dialog, "choice"));
  gtk_native_dialog_destroy (dialog);
  g_object_unref (dialog);
}

/* There is no filter: a profile may have any name. */
void
cg_choose_file (GtkWindow *parent, const CgChoice *choice)
{
  GtkFileChooserNative *dialog = gtk_file_chooser_native_new (
      choice->title, parent,
      choice->name != NULL ? GTK_FILE_CHOOSER_ACTION_SAVE : GTK_FILE_CHOOSER_ACTION_OPEN, NULL,
      NULL);
  g_autoptr (GFile) folder = choice->beside != NULL ? g_file_get_parent (choice->beside) : NULL;
  CgChoice *copy = g_memdup2 (choice, sizeof *choice);

  if (folder != NULL)
    gtk_file_chooser_set_current_folder (GTK_FILE_CHOOSER (dialog), folder, NULL);
  if (choice->name != NULL)
    gtk_file_chooser_set_current_name (GTK_FILE_CHOOSER (dialog), choice->name);
  g_object_set_data_full (G_OBJECT (dialog), "choice", copy, g_free);
  g_signal_connect (dialog, "response", G_CALLBACK (on_response), copy);
  /* A native dialog is no widget, so nothing else would keep it alive. */
  g_object_set_data_full (G_OBJECT (parent), "chooser", dialog, dismiss);
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (dialog), TRUE);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (dialog));
}
