#include "app/events/cg-event-menu.h"

#include "analysis/compare/cg-common-figures.h"
#include "app/cg-target-menu.h"
#include "app/cg-view-actions.h"
#include "app/events/cg-formula-editor.h"
#include "present/cg-numbers.h"

#include <glib/gi18n.h>

static void
create_menu (GtkMenuButton *button, gpointer session)
{
  const CgAnalysis *analysis = cg_session_get_analysis (session);
  CgProfile *profile = analysis->profile;
  const GPtrArray *formulas = cg_session_get_annotations (session)->formulas;
  g_autoptr (GMenu) menu = g_menu_new ();
  g_autoptr (GMenu) recorded = g_menu_new ();
  g_autoptr (GMenu) derived = g_menu_new ();
  g_autoptr (GMenu) commands = g_menu_new ();

  for (CgId id = 0; id < cg_profile_count_events (profile); id++)
    {
      CgEventType *event = cg_profile_get_event (profile, id);
      g_autofree char *title = cg_text_for_event (event);

      if (analysis->other == NULL
          || cg_find_common_event (profile, id, analysis->other->profile) != CG_NONE)
        cg_menu_append_text (
            cg_event_type_get_kind (event) == CG_EVENT_DERIVED ? derived : recorded, title,
            "win.event", g_variant_new_string (cg_event_type_get_name (event)));
    }
  for (guint i = 0; i < formulas->len; i++)
    {
      const char *name = ((const CgUserEvent *) formulas->pdata[i])->name;
      g_autofree char *label = g_strdup_printf (_ ("Edit “%s”…"), name);

      cg_menu_append_text (commands, label, "win.define-event", g_variant_new_string (name));
    }
  g_menu_append (commands, _ ("_New Derived Event…"), "win.define-event('')");
  g_menu_append_section (menu, NULL, G_MENU_MODEL (recorded));
  if (g_menu_model_get_n_items (G_MENU_MODEL (derived)) > 0)
    g_menu_append_section (menu, _ ("Derived"), G_MENU_MODEL (derived));
  g_menu_append_section (menu, NULL, G_MENU_MODEL (commands));
  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
  cg_session_prepare_events (session);
}

static void
define_event (GSimpleAction *action, GVariant *name, gpointer window)
{
  CgSession *session = g_object_get_data (G_OBJECT (action), "session");

  cg_formula_editor_show (window, session,
                          cg_user_events_find (cg_session_get_annotations (session)->formulas,
                                               g_variant_get_string (name, NULL)));
}

void
cg_event_menu_set_up (GtkMenuButton *button, GtkApplicationWindow *window, CgSession *session)
{
  g_autoptr (GSimpleAction) action = g_simple_action_new ("define-event", G_VARIANT_TYPE_STRING);

  g_object_set_data (G_OBJECT (action), "session", session);
  g_signal_connect (action, "activate", G_CALLBACK (define_event), window);
  g_action_map_add_action (G_ACTION_MAP (window), G_ACTION (action));
  cg_action_needs_document (window, "define-event", session);
  gtk_menu_button_set_create_popup_func (button, create_menu, session, NULL);
}
