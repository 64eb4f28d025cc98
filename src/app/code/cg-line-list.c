#include "app/code/cg-line-list.h"

#include "analysis/costs/cg-site-costs.h"
#include "api/cg-function.h"
#include "app/cg-target-menu.h"
#include "app/table/cg-table.h"
#include "base/cg-text.h"
#include "model/cg-names.h"
#include "state/cg-note-map.h"

#include <glib/gi18n.h>

enum
{
  COLUMN_COST,
  COLUMN_LINE,
  COLUMN_FUNCTION,
};

struct _CgLineList
{
  CgPane parent_instance;

  CgTable *table;
  GtkLabel *status;
  CgSiteCosts *lines;
  GPtrArray *notes; /* of the cell that is being filled */
  CgJob job;
};

G_DEFINE_FINAL_TYPE (CgLineList, cg_line_list, CG_TYPE_PANE)

static CgTarget *
dup_target (gpointer owner, guint row)
{
  const CgSiteCosts *lines = CG_LINE_LIST (owner)->lines;

  return cg_site_cost_dup_target (&lines->rows.items[row], lines->figures->graph->symbols);
}

static void
fill (gpointer owner, guint row, guint column, CgCellContent *content)
{
  CgLineList *self = owner;
  const CgSiteCost *site = &self->lines->rows.items[row];
  g_autoptr (CgFunction) function = cg_function_new (self->lines->figures, site->function);
  g_autoptr (CgTarget) target = dup_target (self, row);
  g_autofree char *file = cg_text_for_name (cg_text_get_basename (target->file));

  if (column == COLUMN_COST)
    cg_cell_content_set_cost (content, self->lines->figures, site->function, site->cost, FALSE);
  else if (column == COLUMN_FUNCTION)
    cg_cell_content_set_function (content, function);
  else
    {
      content->text = g_strdup_printf ("%s:%u", file, target->line);
      content->notes = cg_pane_find_notes (self, target, self->notes);
    }
}

static char *
describe (gpointer owner, guint row)
{
  g_autoptr (CgTarget) target = dup_target (owner, row);
  g_autofree char *file = cg_text_for_name (target->file);

  return cg_notes_extend_description (
      cg_pane_find_notes (owner, target, CG_LINE_LIST (owner)->notes),
      g_strdup_printf ("%s:%u", file, target->line));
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
find_lines (gpointer analysis, GCancellable *cancellable, GError **error)
{
  return cg_hot_lines_new (analysis);
}

static void
on_found (gpointer owner, gpointer result, const GError *error)
{
  CgLineList *self = owner;
  g_autofree char *status = NULL;

  g_clear_pointer (&self->lines, cg_site_costs_unref);
  self->lines = cg_site_costs_ref (result);
  status = g_strdup_printf (
      ngettext ("%'u line with cost%s", "%'u lines with cost%s", self->lines->rows.length),
      (guint) self->lines->rows.length,
      self->lines->ignores_filters ? _ (", without the filters") : "");
  gtk_label_set_text (self->status, status);
  cg_table_set_selected (self->table, CG_NONE);
  cg_table_refresh (self->table, (guint) self->lines->rows.length,
                    _ ("The profile has no costs for lines."));
}

static void
cg_line_list_update (CgPane *pane, CgSession *session, CgChange change)
{
  static const CgJobKind kind = { find_lines, on_found, (GDestroyNotify) cg_analysis_unref,
                                  (GDestroyNotify) cg_site_costs_unref };
  CgLineList *self = CG_LINE_LIST (pane);

  if (change & (CG_CHANGE_PROFILE | CG_CHANGE_FIGURES))
    cg_job_start (&self->job, &kind, cg_analysis_ref (cg_session_get_analysis (session)), self);
  else if ((change & CG_CHANGE_NOTES) && cg_table_count_rows (self->table) > 0)
    cg_table_refresh (self->table, cg_table_count_rows (self->table), "");
}

static void
cg_line_list_finalize (GObject *object)
{
  g_clear_pointer (&CG_LINE_LIST (object)->lines, cg_site_costs_unref);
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
  static const CgTableSource source = {
    fill, describe, dup_target, show_line, show_line, NULL, NULL
  };

  self->notes = g_ptr_array_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
  cg_pane_own_job (self, &self->job);
  cg_table_set_source (self->table, &source, self);
  cg_table_add_column (self->table, COLUMN_COST, CG_NONE, _ ("Self"), CG_COST_COLUMN_WIDTH);
  cg_table_add_column (self->table, COLUMN_LINE, CG_NONE, _ ("Line"), CG_NAME_COLUMN_WIDTH);
  cg_table_add_column (self->table, COLUMN_FUNCTION, CG_NONE, _ ("Function"), CG_NAME_COLUMN_WIDTH);
}
