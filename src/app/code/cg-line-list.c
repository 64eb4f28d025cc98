#include "app/code/cg-line-list.h"

#include "api/cg-item-lists.h"
#include "app/cg-target-menu.h"
#include "app/code/cg-code-request.h"
#include "app/table/cg-item-table.h"
#include "render/code/cg-compared-lines.h"

#include <glib/gi18n.h>

struct _CgLineList
{
  CgPane parent_instance;

  CgTable *table;
  GtkLabel *status;
  CgItemTable *items;
  CgAnalysis *analysis; /* that the job was started for */
  GPtrArray *notes;     /* of the cell that is being filled */
  CgJob job;
};

G_DEFINE_FINAL_TYPE (CgLineList, cg_line_list, CG_TYPE_PANE)

static CgTarget *
dup_target (gpointer owner, guint row)
{
  const CgEntry entry = cg_item_table_get_entry (CG_LINE_LIST (owner)->items, row);

  return cg_entry_dup_target (&entry);
}

static const GPtrArray *
get_notes (gpointer owner, guint row)
{
  g_autoptr (CgTarget) target = dup_target (owner, row);

  return cg_pane_find_notes (owner, target, CG_LINE_LIST (owner)->notes);
}

static void
show_line (gpointer owner, guint row)
{
  g_autoptr (CgTarget) target = dup_target (owner, row);

  gtk_widget_activate_action_variant (owner,
                                      cg_session_get_state (cg_pane_find_session (owner))->page
                                              == CG_PAGE_CODE
                                          ? "win.go-to"
                                          : "win.show-in-source",
                                      cg_target_to_variant (target));
}

static gpointer
find_lines (gpointer data, GCancellable *cancellable, GError **error)
{
  const CgCodeRequest *request = data;
  const CgOrigin origin = cg_document_get_origin (request->document);

  return cg_hot_lines_new_compared (request->analysis, &origin);
}

static void
on_found (gpointer owner, gpointer result, const GError *error)
{
  CgLineList *self = owner;
  CgSiteCosts *lines = result;
  g_autoptr (GListModel) items = cg_hot_lines_list_items (lines);
  g_autofree char *status = g_strdup_printf (
      ngettext ("%'u line with cost%s", "%'u lines with cost%s", lines->rows.length),
      (guint) lines->rows.length, lines->ignores_filters ? _ (", without the filters") : "");

  gtk_label_set_text (self->status, status);
  cg_table_set_selected (self->table, CG_NONE);
  cg_item_table_show (self->items,
                      &(CgItemRows){ .kind = CG_TABLE_LINES,
                                     .items = items,
                                     .analysis = self->analysis,
                                     .figures = lines->figures,
                                     .notes = cg_session_get_note_map (cg_pane_find_session (self)),
                                     .placeholder = _ ("The profile has no costs for lines.") });
}

static void
cg_line_list_update (CgPane *pane, CgSession *session, CgChange change)
{
  static const CgJobKind kind = { find_lines, on_found, cg_code_request_free,
                                  (GDestroyNotify) cg_site_costs_unref };
  CgLineList *self = CG_LINE_LIST (pane);

  if (change & (CG_CHANGE_PROFILE | CG_CHANGE_FIGURES))
    {
      g_clear_pointer (&self->analysis, cg_analysis_unref);
      self->analysis = cg_analysis_ref (cg_session_get_analysis (session));
      cg_job_start (&self->job, &kind, cg_code_request_new (session), self);
    }
  else if (change & CG_CHANGE_NOTES)
    cg_item_table_restyle (self->items, cg_session_get_analysis (session),
                           cg_session_get_note_map (session));
}

static void
cg_line_list_finalize (GObject *object)
{
  g_clear_pointer (&CG_LINE_LIST (object)->analysis, cg_analysis_unref);
  g_ptr_array_unref (CG_LINE_LIST (object)->notes);
  G_OBJECT_CLASS (cg_line_list_parent_class)->finalize (object);
}

static gboolean
cg_line_list_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (CG_LINE_LIST (widget)->table));
}

static void
cg_line_list_class_init (CgLineListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = cg_line_list_finalize;
  CG_PANE_CLASS (klass)->update = cg_line_list_update;
  widget_class->grab_focus = cg_line_list_grab_focus;
  g_type_ensure (CG_TYPE_TABLE);
  gtk_widget_class_set_template_from_resource (widget_class, CG_RESOURCE ("line-list.ui"));
  gtk_widget_class_bind_template_child (widget_class, CgLineList, table);
  gtk_widget_class_bind_template_child (widget_class, CgLineList, status);
}

static void
cg_line_list_init (CgLineList *self)
{
  static const CgItemActions actions = { show_line, show_line, .get_notes = get_notes };

  self->notes = g_ptr_array_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
  cg_pane_own_job (self, &self->job);
  self->items = cg_item_table_new (self->table, &actions, self);
}
