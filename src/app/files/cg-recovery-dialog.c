#include "app/files/cg-recovery-dialog.h"

#include "app/cg-compat.h"
#include "formats/cg-loader.h"

#include <glib/gi18n.h>

static void
on_answer (CgAlert *dialog, const char *answer, GPtrArray *records)
{
  GtkWindow *parent = g_object_get_data (G_OBJECT (dialog), "parent");
  const CgRecoverFunc recover = (CgRecoverFunc) g_object_get_data (G_OBJECT (dialog), "recover");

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
cg_recovery_dialog_offer (GtkWindow *parent, CgRecoverFunc recover)
{
  g_autoptr (GPtrArray) records = cg_recovery_list ();
  g_autoptr (GString) body =
      g_string_new (_ ("Callgaze ended before the changes to these were saved:"));
  CgAlert *dialog;

  if (records->len == 0)
    return;
  g_ptr_array_set_free_func (records, (GDestroyNotify) cg_recovery_release);
  for (guint i = 0; i < records->len; i++)
    {
      g_autofree char *name =
          cg_file_dup_display_name (cg_recovery_get_unsaved (records->pdata[i])->files->pdata[0]);

      g_string_append_printf (body, "\n%s", name);
    }
  dialog = cg_alert_new (_ ("Recover Unsaved Notes?"), body->str);
  cg_alert_add_response (dialog, "close", _ ("_Later"), ADW_RESPONSE_DEFAULT);
  cg_alert_add_response (dialog, "discard", _ ("_Discard"), ADW_RESPONSE_DESTRUCTIVE);
  cg_alert_add_response (dialog, "recover", _ ("_Recover"), ADW_RESPONSE_SUGGESTED);
  g_object_set_data (G_OBJECT (dialog), "parent", parent);
  g_object_set_data (G_OBJECT (dialog), "recover", (gpointer) recover);
  g_object_set_data_full (G_OBJECT (dialog), "records", g_ptr_array_ref (records),
                          (GDestroyNotify) g_ptr_array_unref);
  g_signal_connect (dialog, "response", G_CALLBACK (on_answer), records);
  cg_alert_present (dialog, parent);
}
