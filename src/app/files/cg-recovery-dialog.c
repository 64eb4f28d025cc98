#include "app/files/cg-recovery-dialog.h"

#include "formats/cg-loader.h"

#include <glib/gi18n.h>

static void
recover (CgWindow *parent, CgRecovery *record)
{
  CgWindow *window =
      cg_application_open (CG_APPLICATION (gtk_window_get_application (GTK_WINDOW (parent))),
                           (GFile *const *) record->files->pdata, record->files->len, parent);

  gtk_widget_activate_action (GTK_WIDGET (window), "win.show-panel", "s",
                              record->annotations->notes->len > 0 ? "notes" : "views");
  cg_open_file_recover (cg_window_get_open_file (window), record);
}

static void
on_answer (GtkWindow *dialog, const char *answer, GPtrArray *records)
{
  CgWindow *parent = g_object_get_data (G_OBJECT (dialog), "parent");

  while (records->len > 0 && !g_str_equal (answer, "close"))
    {
      CgRecovery *record = g_ptr_array_steal_index (records, 0);

      if (g_str_equal (answer, "discard"))
        cg_recovery_discard (record);
      else
        recover (parent, record);
    }
}

void
cg_recovery_dialog_offer (CgWindow *parent)
{
  g_autoptr (GPtrArray) records = cg_recovery_list ();
  g_autoptr (GString) body =
      g_string_new (_ ("Callgaze ended before the changes to these were saved:"));
  AdwMessageDialog *dialog;

  if (records->len == 0)
    return;
  g_ptr_array_set_free_func (records, (GDestroyNotify) cg_recovery_release);
  for (guint i = 0; i < records->len; i++)
    {
      g_autofree char *name =
          cg_file_dup_display_name (((const CgRecovery *) records->pdata[i])->files->pdata[0]);

      g_string_append_printf (body, "\n%s", name);
    }
  dialog = ADW_MESSAGE_DIALOG (
      adw_message_dialog_new (GTK_WINDOW (parent), _ ("Recover Unsaved Notes?"), body->str));
  adw_message_dialog_add_responses (dialog, "close", _ ("_Later"), "discard", _ ("_Discard"),
                                    "recover", _ ("_Recover"), NULL);
  adw_message_dialog_set_response_appearance (dialog, "discard", ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_response_appearance (dialog, "recover", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (dialog, "recover");
  g_object_set_data (G_OBJECT (dialog), "parent", parent);
  g_object_set_data_full (G_OBJECT (dialog), "records", g_ptr_array_ref (records),
                          (GDestroyNotify) g_ptr_array_unref);
  g_signal_connect (dialog, "response", G_CALLBACK (on_answer), records);
  gtk_window_present (GTK_WINDOW (dialog));
}
