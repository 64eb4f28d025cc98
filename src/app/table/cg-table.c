#include "app/table/cg-table.h"

#include "app/cg-target-menu.h"
#include "app/cg-widgets.h"
#include "app/table/cg-slots.h"
#include "base/cg-text.h"

#define N_BUILT_ROWS 205
#define N_ROWS_IN_A_FRAME 16
#define TIP_REACH 12

struct _CgTable
{
  GtkWidget parent_instance;

  GtkColumnView *view;
  GtkLabel *placeholder;
  CgSlots *slots;
  guint n_rows;
  guint n_ready; /* the others are blank, and do nothing */
  gboolean has_pointer;
  gboolean is_growing;
  gboolean was_filled;
  gboolean awaits_focus;
  GHashTable *cells; /* those that are bound to a row */

  const CgTableSource *source;
  gpointer owner;
  CgExplainColumn explain;
  gint64 busy_frame; /* the last in which the view may have been given rows, or moved by itself */
  guint clicked_column;
  gboolean is_showing_sorting;
  guint row_to_reveal;
  gboolean centres_row;
};

G_DEFINE_FINAL_TYPE (CgTable, cg_table, GTK_TYPE_WIDGET)

static guint
get_column_id (gpointer object)
{
  return GPOINTER_TO_UINT (g_object_get_data (object, "id"));
}

static void
fill_cell (gpointer data, guint row, guint column, CgCellContent *content)
{
  CgTable *self = data;

  if (row < self->n_ready)
    self->source->fill (self->owner, row, column, content);
}

static void
on_setup (GtkListItemFactory *factory, GtkListItem *item, CgTable *self)
{
  gtk_list_item_set_child (item, cg_cell_new (fill_cell, self, get_column_id (factory)));
}

static void
on_bind (GtkListItemFactory *factory, GtkListItem *item, CgTable *self)
{
  cg_cell_set_row (CG_CELL (gtk_list_item_get_child (item)), gtk_list_item_get_position (item));
  g_hash_table_add (self->cells, gtk_list_item_get_child (item));
}

static void
on_unbind (GtkListItemFactory *factory, GtkListItem *item, CgTable *self)
{
  g_hash_table_remove (self->cells, gtk_list_item_get_child (item));
}

void
cg_table_redraw (CgTable *self)
{
  GHashTableIter iter;
  gpointer cell;

  g_hash_table_iter_init (&iter, self->cells);
  while (g_hash_table_iter_next (&iter, &cell, NULL))
    gtk_widget_queue_draw (cell);
}

static gboolean
is_in_row (gpointer cell, gpointer value, gpointer row)
{
  return cg_cell_get_row (cell) == GPOINTER_TO_UINT (row);
}

static GtkWidget *
find_cell (CgTable *self, guint row)
{
  return g_hash_table_find (self->cells, is_in_row, GUINT_TO_POINTER (row));
}

static CgCell *
pick_cell (CgTable *self, double x, double y)
{
  GtkWidget *widget = gtk_widget_pick (GTK_WIDGET (self), x, y, GTK_PICK_DEFAULT);

  return CG_IS_CELL (widget) && cg_cell_get_row (CG_CELL (widget)) < self->n_ready
             ? CG_CELL (widget)
             : NULL;
}

/* GTK 4.8 does not say which header was clicked. The view's sorter asks that column's first. */
static int
tell_column (gconstpointer table, gconstpointer other, gpointer column)
{
  CG_TABLE ((gpointer) table)->clicked_column = get_column_id (column);
  return GTK_ORDERING_SMALLER;
}

static void
on_sorter_changed (GtkSorter *sorter, GtkSorterChange change, CgTable *self)
{
  if (!self->is_showing_sorting
      && gtk_sorter_compare (sorter, self, self->slots) != GTK_ORDERING_EQUAL)
    self->source->sort (self->owner, self->clicked_column);
}

static guint
count_offered (CgTable *self)
{
  return g_list_model_get_n_items (G_LIST_MODEL (self->slots));
}

/* Until it has laid out its rows, the view's adjustment neither tells nor sets the truth. */
static void
await_layout (CgTable *self)
{
  GdkFrameClock *clock = gtk_widget_get_frame_clock (GTK_WIDGET (self));

  if (clock != NULL)
    self->busy_frame = gdk_frame_clock_get_frame_counter (clock);
}

/* GTK builds two hundred rows of a list as soon as it has them, which takes several frames. So the
 * view gets those beyond its height only once something could scroll to them, and a few at a time.
 */
static void
offer_rows (CgTable *self, guint n_wanted)
{
  const guint n_rows = MIN (self->n_rows, MAX (n_wanted, count_offered (self)));

  if (n_rows != count_offered (self))
    await_layout (self);
  cg_slots_set_length (self->slots, n_rows);
}

static GtkAdjustment *
get_scrolling (CgTable *self)
{
  return gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self->view));
}

static gboolean
grow (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  CgTable *self = CG_TABLE (widget);

  offer_rows (self, count_offered (self) < N_BUILT_ROWS ? count_offered (self) + N_ROWS_IN_A_FRAME
                                                        : G_MAXUINT);
  return self->is_growing = count_offered (self) < self->n_rows;
}

static void
offer_all_rows (CgTable *self)
{
  if (self->is_growing || count_offered (self) >= self->n_rows)
    return;
  self->is_growing = TRUE;
  gtk_widget_add_tick_callback (GTK_WIDGET (self), grow, NULL, NULL);
}

static guint
count_visible_rows (CgTable *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  const int height = gtk_widget_get_height (widget) > 0
                         ? gtk_widget_get_height (widget)
                         : gtk_widget_get_height (GTK_WIDGET (gtk_widget_get_root (widget)));

  return (guint) (height / cg_cell_get_height (widget));
}

static void
offer_visible_rows (CgTable *self)
{
  const gboolean has_scrolled = gtk_adjustment_get_value (get_scrolling (self)) > 0;

  offer_rows (self, count_visible_rows (self) + 2);
  if (self->has_pointer || has_scrolled)
    offer_all_rows (self);
}

static void
on_enter (CgTable *self)
{
  self->has_pointer = TRUE;
  offer_all_rows (self);
}

static void
on_leave (CgTable *self)
{
  self->has_pointer = FALSE;
}

static void
on_picked (CgTable *self, guint row)
{
  if (self->source->select != NULL && row < self->n_ready)
    self->source->select (self->owner, row);
}

static void
on_activate (CgTable *self, guint row)
{
  if (row < self->n_ready)
    self->source->activate (self->owner, row);
}

static void
show_menu (CgTable *self, guint row, double x, double y)
{
  g_autoptr (CgTarget) target =
      row < self->n_ready ? self->source->dup_target (self->owner, row) : NULL;

  if (target != NULL)
    cg_target_menu_show (GTK_WIDGET (self), target, x, y);
}

static gboolean
is_open (CgTable *self, guint row)
{
  GListModel *columns = gtk_column_view_get_columns (self->view);

  for (guint i = 0; i < g_list_model_get_n_items (columns); i++)
    {
      g_autoptr (GObject) column = g_list_model_get_item (columns, i);
      g_auto (CgCellContent) content = { 0 };

      fill_cell (self, row, get_column_id (column), &content);
      if (content.expander == CG_EXPANDER_OPEN)
        return TRUE;
    }
  return FALSE;
}

static void
on_pressed (CgTable *self, int n_presses, double x, double y, GtkGesture *gesture)
{
  CgCell *cell = pick_cell (self, x, y);
  double cell_x, cell_y;

  if (cell == NULL)
    return;
  gtk_widget_translate_coordinates (GTK_WIDGET (self), GTK_WIDGET (cell), x, y, &cell_x, &cell_y);
  if (gdk_event_triggers_context_menu (gtk_gesture_get_last_event (gesture, NULL)))
    {
      gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
      show_menu (self, cg_cell_get_row (cell), x, y);
    }
  else if (cg_cell_is_link (cell))
    {
      gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
      on_activate (self, cg_cell_get_row (cell));
    }
  else if (cg_cell_has_expander_at (cell, cell_x))
    {
      gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
      self->source->expand (self->owner, cg_cell_get_row (cell),
                            !is_open (self, cg_cell_get_row (cell)));
    }
}

static gboolean
on_key_pressed (CgTable *self, guint key, guint code, GdkModifierType modifiers)
{
  const guint row = cg_table_get_selected (self);
  GtkWidget *cell = find_cell (self, row);
  const gboolean is_end = key == GDK_KEY_End || key == GDK_KEY_KP_End;
  graphene_rect_t bounds;

  modifiers &= gtk_accelerator_get_default_mod_mask ();
  /* End and Page Down go as far as the rows that there are. */
  if (is_end || key == GDK_KEY_Page_Down || key == GDK_KEY_KP_Page_Down)
    offer_rows (self, G_MAXUINT);
  offer_all_rows (self);
  /* The view itself would scroll before it has laid out the rows that it was just given. */
  if (is_end && self->n_rows > 0)
    {
      gtk_selection_model_select_item (GTK_SELECTION_MODEL (self->slots), self->n_rows - 1, TRUE);
      cg_table_reveal (self, self->n_rows - 1);
      return TRUE;
    }
  if (row >= self->n_ready)
    return FALSE;
  if (key == GDK_KEY_c && modifiers == GDK_CONTROL_MASK)
    {
      g_autofree char *text = cg_table_dup_row_text (self, row);

      gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (self)), text);
    }
  else if ((key == GDK_KEY_Left || key == GDK_KEY_Right) && modifiers == 0
           && self->source->expand != NULL)
    self->source->expand (self->owner, row, key == GDK_KEY_Right);
  else if (cg_target_menu_is_key (key, modifiers) && cell != NULL
           && gtk_widget_compute_bounds (cell, GTK_WIDGET (self), &bounds))
    show_menu (self, row, bounds.origin.x, bounds.origin.y + bounds.size.height);
  else
    return FALSE;
  return TRUE;
}

/* GTK gives no access to the headers. They are what lies above the rows, each over its cells. */
static const char *
explain_header (CgTable *self, int x, int y)
{
  const double rows_top = gtk_widget_get_height (GTK_WIDGET (self))
                          - gtk_adjustment_get_page_size (get_scrolling (self));
  CgCell *below = y < rows_top ? pick_cell (self, x, rows_top + 1) : NULL;

  return below != NULL && self->explain != NULL
             ? self->explain (self->owner, cg_cell_get_column (below))
             : NULL;
}

static gboolean
cg_table_query_tooltip (GtkWidget *widget, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  CgTable *self = CG_TABLE (widget);
  CgCell *cell = by_keyboard ? NULL : pick_cell (self, x, y);
  g_autofree char *text = cell != NULL
                              ? self->source->describe (self->owner, cg_cell_get_row (cell))
                              : g_strdup (by_keyboard ? NULL : explain_header (self, x, y));

  /* Without an area, a tooltip stays where it first appeared while its text follows the pointer. */
  gtk_tooltip_set_tip_area (
      tooltip, &(GdkRectangle){ x - TIP_REACH, y - TIP_REACH, 2 * TIP_REACH, 2 * TIP_REACH });
  gtk_tooltip_set_text (tooltip, text);
  return text != NULL && !cg_target_menu_is_shown (widget);
}

void
cg_table_set_source (CgTable *self, const CgTableSource *source, gpointer owner)
{
  self->source = source;
  self->owner = owner;
  if (source->sort != NULL)
    g_signal_connect_object (gtk_column_view_get_sorter (self->view), "changed",
                             G_CALLBACK (on_sorter_changed), self, 0);
}

void
cg_table_set_explainer (CgTable *self, CgExplainColumn explain)
{
  self->explain = explain;
}

static void
fit_column (CgTable *self, GtkColumnViewColumn *column)
{
  cg_column_apply_fit (column, gtk_widget_get_width (GTK_WIDGET (self)),
                       cg_cell_get_scale (GTK_WIDGET (self)));
}

void
cg_table_add_column (CgTable *self, guint id, guint position, const char *title, int width)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
  g_autoptr (GtkColumnViewColumn) column = gtk_column_view_column_new (title, factory);
  g_autoptr (GtkCustomSorter) sorter = gtk_custom_sorter_new (tell_column, column, NULL);

  g_object_set_data (G_OBJECT (factory), "id", GUINT_TO_POINTER (id));
  g_object_set_data (G_OBJECT (column), "id", GUINT_TO_POINTER (id));
  g_signal_connect (factory, "setup", G_CALLBACK (on_setup), self);
  g_signal_connect (factory, "bind", G_CALLBACK (on_bind), self);
  g_signal_connect (factory, "unbind", G_CALLBACK (on_unbind), self);
  cg_column_get_fit (column)->width = ABS (width);
  fit_column (self, column);
  gtk_column_view_column_set_expand (column, width < 0);
  gtk_column_view_column_set_resizable (column, TRUE);
  if (self->source->sort != NULL)
    gtk_column_view_column_set_sorter (column, GTK_SORTER (sorter));
  gtk_column_view_insert_column (
      self->view,
      MIN (position, g_list_model_get_n_items (gtk_column_view_get_columns (self->view))), column);
}

GtkColumnViewColumn *
cg_table_get_column (CgTable *self, guint id)
{
  GListModel *columns = gtk_column_view_get_columns (self->view);

  for (guint i = 0; i < g_list_model_get_n_items (columns); i++)
    {
      g_autoptr (GtkColumnViewColumn) column = g_list_model_get_item (columns, i);

      if (get_column_id (column) == id)
        return column;
    }
  return NULL;
}

void
cg_table_remove_column (CgTable *self, guint id)
{
  cg_table_show_sorting (self, CG_NONE, GTK_SORT_ASCENDING);
  gtk_column_view_remove_column (self->view, cg_table_get_column (self, id));
}

void
cg_table_fit_columns (CgTable *self)
{
  GListModel *columns = gtk_column_view_get_columns (self->view);

  for (guint i = 0; i < g_list_model_get_n_items (columns); i++)
    {
      g_autoptr (GtkColumnViewColumn) column = g_list_model_get_item (columns, i);

      fit_column (self, column);
    }
}

static gboolean
fit (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  cg_table_fit_columns (CG_TABLE (widget));
  offer_visible_rows (CG_TABLE (widget));
  return G_SOURCE_REMOVE;
}

/* Rows and columns must not come or go in the middle of a layout. */
static void
queue_fit (GtkWidget *widget)
{
  gtk_widget_add_tick_callback (widget, fit, NULL, NULL);
}

void
cg_table_show_sorting (CgTable *self, guint id, GtkSortType order)
{
  self->is_showing_sorting = TRUE;
  gtk_column_view_sort_by_column (self->view, NULL, order);
  gtk_column_view_sort_by_column (self->view, cg_table_get_column (self, id), order);
  self->is_showing_sorting = FALSE;
}

void
cg_table_refresh (CgTable *self, guint n_rows, const char *placeholder)
{
  /* Scrolling moves the rows that are built, whereas taking them away has them built again. */
  if (n_rows < count_offered (self)
      && gtk_adjustment_get_value (get_scrolling (self))
             > (double) n_rows * cg_cell_get_height (GTK_WIDGET (self)))
    gtk_adjustment_set_value (get_scrolling (self), 0);
  self->n_rows = self->n_ready = n_rows;
  if (cg_table_get_selected (self) >= n_rows)
    cg_table_set_selected (self, CG_NONE);
  offer_visible_rows (self);
  gtk_label_set_text (self->placeholder, placeholder);
  gtk_widget_set_visible (GTK_WIDGET (self->placeholder), n_rows == 0);
  cg_table_redraw (self);
  self->was_filled |= n_rows > 0;
  if (self->awaits_focus && n_rows > 0)
    gtk_widget_grab_focus (GTK_WIDGET (self));
}

void
cg_table_set_ready (CgTable *self, guint n_rows)
{
  self->n_ready = n_rows;
}

guint
cg_table_count_rows (CgTable *self)
{
  return self->n_rows;
}

guint
cg_table_get_selected (CgTable *self)
{
  return cg_slots_get_selected (self->slots);
}

void
cg_table_set_selected (CgTable *self, guint row)
{
  cg_slots_set_selected (self->slots, row);
}

/* All rows are equally high, so a row's place follows from the height of them all. */
static void
scroll_to (CgTable *self, guint row)
{
  GtkAdjustment *scrolling = get_scrolling (self);
  const double page = gtk_adjustment_get_page_size (scrolling);
  const double height = gtk_adjustment_get_upper (scrolling) / count_offered (self);

  if (self->centres_row)
    gtk_adjustment_set_value (scrolling, (row + 0.5) * height - page / 2);
  else
    gtk_adjustment_set_value (scrolling, CLAMP (gtk_adjustment_get_value (scrolling),
                                                (row + 1.0) * height - page, row * height));
}

/* The row is the closest widget around a cell that takes the focus. */
static void
focus_row (CgTable *self, guint row)
{
  GtkWidget *widget = find_cell (self, row);

  while (widget != NULL && !gtk_widget_get_focusable (widget))
    widget = gtk_widget_get_parent (widget);
  if (widget != NULL)
    gtk_widget_grab_focus (widget);
}

static gboolean
is_in_first_screen (CgTable *self, guint row)
{
  return !self->centres_row && gtk_adjustment_get_value (get_scrolling (self)) == 0
         && row + 2 < MIN (count_visible_rows (self), count_offered (self) + 2);
}

static gboolean
reveal_when_laid_out (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  CgTable *self = CG_TABLE (widget);
  const guint row = self->row_to_reveal;

  if (row < self->n_rows && gtk_widget_get_mapped (widget))
    {
      if (gtk_widget_get_height (widget) == 0)
        return G_SOURCE_CONTINUE;
      if (!is_in_first_screen (self, row))
        {
          if (row + (self->centres_row ? count_visible_rows (self) / 2 : 0) >= count_offered (self))
            offer_all_rows (self);
          if (self->is_growing || gdk_frame_clock_get_frame_counter (clock) < self->busy_frame + 2)
            return G_SOURCE_CONTINUE;
          scroll_to (self, row);
        }
      if (!self->centres_row && gtk_widget_get_focus_child (widget) != NULL)
        focus_row (self, row);
    }
  self->row_to_reveal = CG_NONE;
  self->centres_row = FALSE;
  return G_SOURCE_REMOVE;
}

void
cg_table_reveal (CgTable *self, guint row)
{
  if (self->row_to_reveal == CG_NONE && row != CG_NONE)
    gtk_widget_add_tick_callback (GTK_WIDGET (self), reveal_when_laid_out, NULL, NULL);
  if (row != CG_NONE)
    self->row_to_reveal = row;
  /* The key that led here may have moved the view too. */
  await_layout (self);
}

void
cg_table_centre (CgTable *self, guint row)
{
  self->centres_row = row != CG_NONE;
  cg_table_reveal (self, row);
}

char *
cg_table_dup_row_text (CgTable *self, guint row)
{
  GListModel *columns = gtk_column_view_get_columns (self->view);
  g_autoptr (GPtrArray) fields = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < g_list_model_get_n_items (columns); i++)
    {
      g_autoptr (GtkColumnViewColumn) column = g_list_model_get_item (columns, i);
      g_auto (CgCellContent) content = { 0 };
      const char *quote;

      fill_cell (self, row, get_column_id (column), &content);
      /* Rows are pasted into spreadsheets. */
      quote =
          content.style != CG_CELL_COST && content.text != NULL && cg_text_is_formula (content.text)
              ? "'"
              : "";
      if (content.style != CG_CELL_NUMBER)
        g_ptr_array_add (fields, g_strconcat (quote, content.text, NULL));
      if (content.style >= CG_CELL_NUMBER)
        g_ptr_array_add (
            fields, g_strconcat ("", content.exact != NULL ? content.exact : content.value, NULL));
    }
  g_ptr_array_add (fields, NULL);
  return g_strjoinv ("\t", (GStrv) fields->pdata);
}

static gboolean
cg_table_grab_focus (GtkWidget *widget)
{
  CgTable *self = CG_TABLE (widget);

  if (cg_table_get_selected (self) < count_offered (self))
    cg_table_reveal (self, cg_table_get_selected (self));
  /* The rows may not have come yet. */
  self->awaits_focus = self->n_rows == 0 && !self->was_filled;
  return gtk_widget_child_focus (GTK_WIDGET (self->view), GTK_DIR_TAB_FORWARD);
}

static void
cg_table_dispose (GObject *object)
{
  GtkWidget *child;

  while ((child = gtk_widget_get_first_child (GTK_WIDGET (object))) != NULL)
    gtk_widget_unparent (child);
  G_OBJECT_CLASS (cg_table_parent_class)->dispose (object);
}

static void
cg_table_finalize (GObject *object)
{
  g_hash_table_unref (CG_TABLE (object)->cells);
  g_object_unref (CG_TABLE (object)->slots);
  G_OBJECT_CLASS (cg_table_parent_class)->finalize (object);
}

static void
cg_table_class_init (CgTableClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cg_table_dispose;
  G_OBJECT_CLASS (klass)->finalize = cg_table_finalize;
  widget_class->query_tooltip = cg_table_query_tooltip;
  widget_class->grab_focus = cg_table_grab_focus;
  gtk_widget_class_set_layout_manager_type (widget_class, GTK_TYPE_BIN_LAYOUT);
  gtk_widget_class_set_template_from_resource (widget_class, CG_RESOURCE ("table.ui"));
  gtk_widget_class_bind_template_child (widget_class, CgTable, view);
  gtk_widget_class_bind_template_child (widget_class, CgTable, placeholder);
  gtk_widget_class_bind_template_callback (widget_class, on_activate);
  gtk_widget_class_bind_template_callback (widget_class, on_pressed);
  gtk_widget_class_bind_template_callback (widget_class, on_enter);
  gtk_widget_class_bind_template_callback (widget_class, on_leave);
  gtk_widget_class_bind_template_callback (widget_class, on_key_pressed);
}

static void
cg_table_init (CgTable *self)
{
  self->row_to_reveal = CG_NONE;
  self->cells = g_hash_table_new (NULL, NULL);
  self->slots = cg_slots_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_column_view_set_model (self->view, GTK_SELECTION_MODEL (self->slots));
  g_signal_connect_object (gtk_scrollable_get_hadjustment (GTK_SCROLLABLE (self->view)),
                           "notify::page-size", G_CALLBACK (queue_fit), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self->view)), "notify",
                           G_CALLBACK (queue_fit), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->slots, "picked", G_CALLBACK (on_picked), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (adw_style_manager_get_default (), "notify", G_CALLBACK (cg_table_redraw),
                           self, G_CONNECT_SWAPPED);
}
