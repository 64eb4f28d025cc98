#include "app/notes/cg-notes-panel.h"

#include "analysis/compare/cg-carry-over.h"
#include "app/notes/cg-panel-row.h"

#include <glib/gi18n.h>

struct _CgNotesPanel
{
  CgPane parent_instance;

  GtkEditable *search;
  GtkListBox *list;
  GtkLabel *placeholder;
};

G_DEFINE_FINAL_TYPE (CgNotesPanel, cg_notes_panel, CG_TYPE_PANE)

static char *
fold (const char *text)
{
  g_autofree char *folded = g_utf8_casefold (text, -1);

  return g_utf8_normalize (folded, -1, G_NORMALIZE_ALL);
}

static gboolean
has_words (const char *title, const char *text, char *const *words)
{
  g_autofree char *both = g_strconcat (title, "\n", text, NULL);
  g_autofree char *folded = fold (both);

  for (; *words != NULL; words++)
    if (strstr (folded, *words) == NULL)
      return FALSE;
  return TRUE;
}

static gboolean
is_matched (const CgTarget *target, const CgAnalysis *analysis)
{
  return cg_target_is_in_profile (target, analysis->profile)
         || (analysis->base != NULL && cg_target_is_in_profile (target, analysis->base));
}

static void
list_notes (CgNotesPanel *self)
{
  CgSession *session = cg_pane_find_session (self);
  const GPtrArray *notes = cg_session_get_annotations (session)->notes;
  g_autofree char *query = fold (gtk_editable_get_text (self->search));
  g_auto (GStrv) words = g_strsplit (query, " ", 0);

  cg_list_box_remove_all (self->list);
  gtk_label_set_text (self->placeholder, notes->len > 0
                                             ? _ ("No note matches the search.")
                                             : _ ("No notes yet. Write one on a function, a call, "
                                                  "a cycle, a line or the whole profile."));
  for (guint i = 0; i < notes->len; i++)
    {
      const CgNote *note = notes->pdata[i];
      g_autofree char *title = cg_target_to_string (note->target);
      GtkWidget *button;

      if (!has_words (title, note->text, words))
        continue;
      button = g_object_new (GTK_TYPE_BUTTON, "icon-name", "document-edit-symbolic", "has-frame",
                             FALSE, "tooltip-text", _ ("Edit Note"), "action-target",
                             g_variant_new_uint32 (i), "action-name", "win.edit-note", NULL);
      gtk_list_box_append (self->list,
                           cg_panel_row_new (&(CgPanelRow){
                               cg_note_mark_new (note->colour), button, title,
                               is_matched (note->target, cg_session_get_analysis (session))
                                   ? NULL
                                   : _ ("No match in this profile"),
                               note->text, "win.show-note", i }));
    }
}

static void
cg_notes_panel_update (CgPane *pane, CgSession *session, CgChange change)
{
  if (change & (CG_CHANGE_NOTES | CG_CHANGE_PROFILE))
    list_notes (CG_NOTES_PANEL (pane));
}

static void
cg_notes_panel_class_init (CgNotesPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  CG_PANE_CLASS (klass)->update = cg_notes_panel_update;
  gtk_widget_class_set_template_from_resource (widget_class, CG_RESOURCE ("notes-panel.ui"));
  gtk_widget_class_bind_template_child (widget_class, CgNotesPanel, search);
  gtk_widget_class_bind_template_child (widget_class, CgNotesPanel, list);
  gtk_widget_class_bind_template_child (widget_class, CgNotesPanel, placeholder);
  gtk_widget_class_bind_template_callback (widget_class, list_notes);
}

static void
cg_notes_panel_init (CgNotesPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
