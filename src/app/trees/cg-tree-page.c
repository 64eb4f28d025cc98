#include "app/trees/cg-tree-page.h"

#include "api/cg-item-lists.h"
#include "app/frame/cg-fit-bin.h"
#include "app/table/cg-item-table.h"
#include "app/trees/cg-trail-bar.h"
#include "app/trees/cg-tree-source.h"

#include <glib/gi18n.h>

/* In a deep tree, the indentation starts again every so many levels around the cursor. */
#define LEVELS_IN_SIGHT 8

struct _CgTreePage
{
  CgPane parent_instance;

  CgTrailBar *trail_bar;
  CgTable *table;
  CgItemTable *items;
  GtkLabel *status;

  CgTreeSource source;
  CgOutline *outline;
  CgId first_level;   /* the deepest that is not indented */
  CgOutlineEdit edit; /* that is under way; it has no path */
  CgJob job;
};

typedef struct
{
  CgTree *tree;
  CgOutline *previous;
  CgOutlineEdit edit;
} Request;

G_DEFINE_FINAL_TYPE (CgTreePage, cg_tree_page, CG_TYPE_PANE)

static const CgPlaces *
get_places (const CgTreePage *self)
{
  return cg_tree_get_places (self->outline->tree);
}

static const GPtrArray *
get_notes (gpointer owner, guint position)
{
  const CgTreePage *self = owner;
  const CgOutlineRow *row = &self->outline->rows.items[position];

  return cg_row_get_notes (
      &row->row, row->parent != CG_NONE ? self->outline->rows.items[row->parent].row.node : CG_NONE,
      self->outline->tree, cg_item_table_get_notes (self->items));
}

static void
adorn (gpointer owner, guint position, CgCellContent *name)
{
  const CgTreePage *self = owner;
  const CgOutlineRow *row = &self->outline->rows.items[position];

  name->indent = row->level - MIN (row->level, self->first_level);
  name->expander = !row->has_children ? CG_EXPANDER_LEAF
                   : row->is_open     ? CG_EXPANDER_OPEN
                                      : CG_EXPANDER_CLOSED;
  if (self->first_level > 0 && row->level <= self->first_level)
    name->value = g_strdup_printf (_ ("level %'u"), row->level + 1);
}

static void
show_cursor (CgTreePage *self, guint cursor)
{
  const CgId level = cursor != CG_NONE ? self->outline->rows.items[cursor].level : 0;
  g_autofree char *status = g_strdup_printf (_ ("Level %'u"), level + 1);

  if (level < self->first_level || level > self->first_level + 2 * LEVELS_IN_SIGHT)
    self->first_level = level > 2 * LEVELS_IN_SIGHT ? level - LEVELS_IN_SIGHT : 0;
  gtk_label_set_text (self->status, level > 0 ? status : "");
  cg_table_redraw (self->table);
  cg_table_set_selected (self->table, cursor);
}

static void
select_row (gpointer owner, guint position)
{
  g_autoptr (CgTarget) target = cg_item_table_dup_node (CG_TREE_PAGE (owner)->items, position);

  show_cursor (owner, position);
  if (target != NULL)
    cg_session_select (cg_pane_find_session (owner), target);
}

static void
free_request (gpointer data)
{
  g_autofree Request *request = data;

  cg_tree_unref (request->tree);
  g_clear_pointer (&request->previous, cg_outline_unref);
  g_bytes_unref (request->edit.path);
}

static gpointer
list_rows (gpointer data, GCancellable *cancellable, GError **error)
{
  const Request *request = data;

  return cg_outline_new (request->tree, request->previous, &request->edit);
}

static void
show_rows (CgTreePage *self)
{
  CgSession *session = cg_pane_find_session (self);
  g_autoptr (GListModel) items = cg_outline_list_items (self->outline);

  cg_item_table_show (self->items,
                      &(CgItemRows){ .kind = CG_TABLE_TREE,
                                     .items = items,
                                     .analysis = cg_session_get_analysis (session),
                                     .figures = get_places (self)->figures,
                                     .notes = cg_session_get_note_map (session),
                                     .placeholder = _ ("No function has any cost here.") });
}

static void
on_listed (gpointer owner, gpointer result, const GError *error)
{
  CgTreePage *self = owner;
  CgOutline *outline = result;
  const CgOutlineVerb verb = self->edit.verb;

  if (!cg_tree_source_is_ready (&self->source))
    return;
  g_clear_pointer (&self->outline, cg_outline_unref);
  self->outline = cg_outline_ref (outline);
  self->edit = (CgOutlineEdit){ .cursor = CG_NONE, .node = CG_NONE };
  cg_trail_bar_show (self->trail_bar, &outline->trail, outline->tree);
  show_rows (self);
  show_cursor (self, outline->cursor);
  cg_table_reveal (self->table, outline->cursor);
  if (verb != CG_OUTLINE_KEEP && outline->cursor != CG_NONE)
    select_row (self, outline->cursor);
}

static void
apply_edit (CgPane *pane)
{
  static const CgJobKind kind = { list_rows, on_listed, free_request,
                                  (GDestroyNotify) cg_outline_unref };
  CgTreePage *self = CG_TREE_PAGE (pane);
  Request request = { .edit = self->edit };

  if (!cg_tree_source_is_ready (&self->source))
    return;
  request.tree = cg_tree_ref (self->source.tree);
  request.previous = self->outline != NULL ? cg_outline_ref (self->outline) : NULL;
  cg_set_bytes (&request.edit.path,
                cg_session_get_state (cg_pane_find_session (self))->zoom_paths[CG_PAGE_TREE]);
  cg_job_start (&self->job, &kind, g_memdup2 (&request, sizeof request), self);
}

/* As in a file manager, a row that is that way already passes the cursor on. */
static void
expand (gpointer owner, guint position, gboolean open)
{
  CgTreePage *self = owner;
  const CgOutlineRow *row = &self->outline->rows.items[position];
  const guint next = open ? position + 1 : row->parent;

  if (row->has_children && row->is_open != open)
    {
      self->edit =
          (CgOutlineEdit){ NULL, position, CG_NONE, open ? CG_OUTLINE_OPEN : CG_OUTLINE_CLOSE };
      apply_edit (owner);
    }
  else if (row->is_open == open && next < self->outline->rows.length)
    {
      select_row (self, next);
      cg_table_reveal (self->table, next);
    }
}

static void
activate (gpointer owner, guint position)
{
  const CgOutlineRow *row = &CG_TREE_PAGE (owner)->outline->rows.items[position];

  if (row->has_children)
    expand (owner, position, !row->is_open);
}

static void
cg_tree_page_update (CgPane *pane, CgSession *session, CgChange change)
{
  CgTreePage *self = CG_TREE_PAGE (pane);
  const guint cursor = cg_table_get_selected (self->table);
  const CgId node = cg_session_get_selected (session);
  const gboolean is_current =
      self->outline != NULL
      && get_places (self)->figures == cg_session_get_analysis (session)->figures;
  const gboolean is_on_selection =
      is_current && cursor != CG_NONE && self->outline->rows.items[cursor].row.node == node;

  if (is_current && (change & CG_CHANGE_NOTES))
    cg_item_table_restyle (self->items, cg_session_get_analysis (session),
                           cg_session_get_note_map (session));
  if (is_current && !(change & CG_CHANGE_TREES)
      && (is_on_selection || !(change & CG_CHANGE_SELECTION)))
    return;
  self->edit.cursor = cursor;
  self->edit.node = node;
  /* Another shape opens at its top, where its most expensive rows are. */
  if (self->outline != NULL
      && cg_tree_get_options (self->outline->tree).shape
             != cg_session_get_state (session)->tree_shape)
    self->edit.cursor = self->edit.node = CG_NONE;
  else if (is_current && !(change & CG_CHANGE_SELECTION))
    self->edit.node = CG_NONE;
  cg_job_cancel (&self->job);
  cg_tree_source_update (&self->source);
}

static void
cg_tree_page_follow_hot_path (CgPane *pane)
{
  CgTreePage *self = CG_TREE_PAGE (pane);

  if (cg_tree_source_is_ready (&self->source) && !cg_job_is_running (&self->job))
    self->edit.cursor = cg_table_get_selected (self->table);
  self->edit.verb = CG_OUTLINE_HOT_PATH;
  apply_edit (pane);
}

static void
cg_tree_page_zoom (CgPane *pane, CgZoom zoom)
{
  CgTreePage *self = CG_TREE_PAGE (pane);
  const guint cursor = cg_table_get_selected (self->table);
  g_autoptr (GBytes) path = cursor != CG_NONE ? cg_outline_dup_path (self->outline, cursor) : NULL;

  if (zoom != CG_ZOOM_IN && self->outline != NULL)
    cg_tree_source_zoom_out (&self->source, &self->outline->trail, zoom == CG_ZOOM_ALL);
  else if (path != NULL)
    cg_tree_source_zoom (&self->source, path, NULL);
}

static gboolean
cg_tree_page_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (CG_TREE_PAGE (widget)->table));
}

static void
cg_tree_page_dispose (GObject *object)
{
  CgTreePage *self = CG_TREE_PAGE (object);

  cg_tree_source_clear (&self->source);
  g_clear_pointer (&self->outline, cg_outline_unref);
  G_OBJECT_CLASS (cg_tree_page_parent_class)->dispose (object);
}

static void
cg_tree_page_class_init (CgTreePageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cg_tree_page_dispose;
  widget_class->grab_focus = cg_tree_page_grab_focus;
  CG_PANE_CLASS (klass)->update = cg_tree_page_update;
  CG_PANE_CLASS (klass)->zoom = cg_tree_page_zoom;
  CG_PANE_CLASS (klass)->follow_hot_path = cg_tree_page_follow_hot_path;
  g_type_ensure (CG_TYPE_FIT_BIN);
  g_type_ensure (CG_TYPE_TABLE);
  g_type_ensure (CG_TYPE_TRAIL_BAR);
  gtk_widget_class_set_template_from_resource (widget_class, CG_RESOURCE ("tree-page.ui"));
  gtk_widget_class_bind_template_child (widget_class, CgTreePage, trail_bar);
  gtk_widget_class_bind_template_child (widget_class, CgTreePage, table);
  gtk_widget_class_bind_template_child (widget_class, CgTreePage, status);
}

static void
cg_tree_page_init (CgTreePage *self)
{
  static const CgItemActions actions = { activate, select_row, expand, NULL, adorn, get_notes };

  self->source =
      (CgTreeSource){ .owner = CG_PANE (self), .page = CG_PAGE_TREE, .on_ready = apply_edit };
  self->edit = (CgOutlineEdit){ .cursor = CG_NONE, .node = CG_NONE };
  gtk_widget_init_template (GTK_WIDGET (self));
  self->items = cg_item_table_new (self->table, &actions, self);
  cg_pane_own_job (self, &self->job);
  cg_pane_own_job (self, &self->source.job);
}
