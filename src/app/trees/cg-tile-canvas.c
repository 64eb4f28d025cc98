#include "app/trees/cg-tile-canvas.h"

#include "app/cg-picture.h"
#include "app/cg-target-menu.h"

#include <math.h>

#define WHEEL_PIXELS (3 * CG_TILE_ROW_HEIGHT)
#define MAX_OUTLINES 400

struct _CgTileCanvas
{
  GtkWidget parent_instance;

  const CgTreeSource *source;
  CgTileScene *scene;
  CgNoteMap *notes;
  GtkAdjustment *adjustment;
  CgTilePicture *picture; /* of the visible tiles, so that the pointer only moves an outline */

  CgId selected_node;
  CgId cursor; /* these two are tiles, or CG_NONE */
  CgId hovered;
};

static guint resized_signal;

G_DEFINE_FINAL_TYPE (CgTileCanvas, cg_tile_canvas, GTK_TYPE_WIDGET)

/* The part of the scene that the widget shows. A low flame graph stands on the bottom edge. */
static CgRect
get_visible (CgTileCanvas *self)
{
  const double height = gtk_widget_get_height (GTK_WIDGET (self));
  const double lift =
      self->scene->frame.layout == CG_TILES_FLAME ? MAX (height - self->scene->frame.height, 0) : 0;

  return (CgRect){ 0, round (gtk_adjustment_get_value (self->adjustment)) - lift,
                   gtk_widget_get_width (GTK_WIDGET (self)), height };
}

CgRect
cg_tile_canvas_locate (CgTileCanvas *self, CgId tile)
{
  CgRect box = self->scene->tiles.items[tile].box;

  box.y -= get_visible (self).y;
  return box;
}

static void
invalidate (CgTileCanvas *self)
{
  self->hovered = CG_NONE;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
outline (CgTileCanvas *self, GtkSnapshot *snapshot, CgId tile, CgColour colour, float width)
{
  const CgRect box = cg_tile_canvas_locate (self, tile);
  const GdkRGBA rgba = { (float) colour.red, (float) colour.green, (float) colour.blue, 1 };
  const float left = (float) round (box.x);
  const float top = (float) round (box.y);
  const GskRoundedRect shape = GSK_ROUNDED_RECT_INIT (
      left, top, MAX ((float) round (box.x + box.width) - left - 1, 2 * width),
      MAX ((float) round (box.y + box.height) - top - 1, 2 * width));

  gtk_snapshot_append_border (snapshot, &shape, (const float[]){ width, width, width, width },
                              (const GdkRGBA[]){ rgba, rgba, rgba, rgba });
}

static void
cg_tile_canvas_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  CgTileCanvas *self = CG_TILE_CANVAS (widget);
  const CgTheme *theme = cg_get_theme ();
  guint n_outlines = 0;
  CgId start, end;
  CgRect visible;

  if (self->scene == NULL || gtk_widget_get_width (widget) == 0
      || gtk_widget_get_height (widget) == 0)
    return;
  visible = get_visible (self);
  if (self->picture == NULL || !cg_tile_picture_suits (self->picture, widget, self->notes, visible))
    {
      g_clear_pointer (&self->picture, cg_tile_picture_free);
      self->picture = cg_tile_picture_new (widget, self->notes, visible);
      cg_tile_picture_paint (self->picture, self->scene);
    }
  gtk_snapshot_append_node (snapshot, self->picture->node);

  cg_tile_scene_find_range (self->scene, visible, &start, &end);
  for (CgId tile = start; tile < end && n_outlines < MAX_OUTLINES && self->selected_node != CG_NONE;
       tile++)
    if (self->scene->tiles.items[tile].row.node == self->selected_node)
      {
        outline (self, snapshot, tile, theme->accent, 1);
        n_outlines++;
      }
  if (self->cursor != CG_NONE)
    outline (self, snapshot, self->cursor, theme->accent, 2);
  if (self->hovered != CG_NONE)
    outline (self, snapshot, self->hovered, theme->text, 1);
}

/* Keeps the distance from the root's row, or with @to_root goes back there. */
static void
update_adjustment (CgTileCanvas *self, gboolean to_root)
{
  GtkAdjustment *adjustment = self->adjustment;
  const double page = gtk_widget_get_height (GTK_WIDGET (self));
  const double upper =
      self->scene->frame.layout != CG_TILES_MAP ? MAX (self->scene->frame.height, page) : page;
  const double value = gtk_adjustment_get_value (adjustment);
  const double below =
      gtk_adjustment_get_upper (adjustment) - gtk_adjustment_get_page_size (adjustment) - value;

  gtk_adjustment_configure (adjustment,
                            self->scene->frame.layout == CG_TILES_FLAME
                                ? upper - page - (to_root ? 0 : below)
                            : to_root ? 0
                                      : value,
                            0, upper, CG_TILE_ROW_HEIGHT, page, page);
}

static void
cg_tile_canvas_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  CgTileCanvas *self = CG_TILE_CANVAS (widget);

  for (GtkWidget *menu = gtk_widget_get_first_child (widget); menu != NULL;
       menu = gtk_widget_get_next_sibling (menu))
    gtk_popover_present (GTK_POPOVER (menu));
  if (self->scene != NULL)
    update_adjustment (self, FALSE);
  invalidate (self);
  g_signal_emit (self, resized_signal, 0);
}

static CgId
pick (CgTileCanvas *self, double x, double y)
{
  return cg_tile_scene_pick (self->scene, (CgPoint){ x, y + get_visible (self).y });
}

/* Returns NULL for a tile that is no function. */
static CgTarget *
dup_target (const CgTileCanvas *self, CgId tile)
{
  const CgId node = tile != CG_NONE ? self->scene->tiles.items[tile].row.node : CG_NONE;

  return node != CG_NONE
             ? cg_target_new_for_node (cg_tile_scene_get_figures (self->scene)->graph, node)
             : NULL;
}

static char *
describe (const CgTileCanvas *self, CgId tile)
{
  return cg_notes_extend_description (cg_tile_scene_get_notes (self->scene, tile, self->notes),
                                      cg_tile_scene_describe (self->scene, tile));
}

static gboolean
cg_tile_canvas_query_tooltip (GtkWidget *widget, int x, int y, gboolean by_keyboard,
                              GtkTooltip *tooltip)
{
  CgTileCanvas *self = CG_TILE_CANVAS (widget);
  const CgId tile = by_keyboard || self->scene == NULL ? self->cursor : pick (self, x, y);
  g_autofree char *text = tile != CG_NONE ? describe (self, tile) : NULL;

  gtk_tooltip_set_text (tooltip, text);
  return text != NULL && !cg_target_menu_is_shown (widget);
}

static void
set_hovered (CgTileCanvas *self, CgId tile)
{
  if (tile == self->hovered)
    return;
  self->hovered = tile;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
on_motion (CgTileCanvas *self, double x, double y)
{
  if (self->scene != NULL)
    set_hovered (self, pick (self, x, y));
}

static void
on_leave (CgTileCanvas *self)
{
  set_hovered (self, CG_NONE);
}

static void
move_cursor (CgTileCanvas *self, CgId tile)
{
  g_autoptr (CgTarget) target = dup_target (self, tile);
  g_autofree char *description = describe (self, tile);
  const CgRect box = self->scene->tiles.items[tile].box;

  self->cursor = tile;
  gtk_adjustment_clamp_page (self->adjustment, box.y, box.y + box.height);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  description, -1);
  gtk_widget_queue_draw (GTK_WIDGET (self));
  if (target != NULL)
    cg_session_select (cg_pane_find_session (self), target);
}

static void
zoom_to (CgTileCanvas *self, CgId tile)
{
  g_autoptr (GBytes) path = cg_tile_scene_dup_path (self->scene, tile);
  g_autoptr (CgTarget) target = dup_target (self, tile);

  cg_tree_source_zoom (self->source, path, target);
}

/* The cursor, else the widest tile of the selection, else the root. */
static CgId
find_current (const CgTileCanvas *self)
{
  const CgTile *tiles = self->scene->tiles.items;
  CgId best = CG_NONE;

  if (self->cursor != CG_NONE)
    return self->cursor;
  for (CgId i = 0; i < self->scene->tiles.length; i++)
    if (tiles[i].row.node == self->selected_node
        && (best == CG_NONE
            || cg_cost_weight (tiles[i].weight) > cg_cost_weight (tiles[best].weight)))
      best = i;
  return best != CG_NONE ? best : 0;
}

void
cg_tile_canvas_zoom (CgTileCanvas *self, CgZoom zoom)
{
  CgId tile;

  if (self->scene == NULL)
    return;
  tile = find_current (self);
  if (zoom != CG_ZOOM_IN)
    cg_tree_source_zoom_out (self->source, &self->scene->trail, zoom == CG_ZOOM_ALL);
  else if (tile > 0 || self->scene->tiles.length > 1)
    zoom_to (self, MAX (tile, 1));
}

static void
show_menu (CgTileCanvas *self, CgId tile, CgPoint point)
{
  g_autoptr (CgTarget) target = dup_target (self, tile);

  if (target == NULL)
    target = cg_target_new (&(CgTarget){ .kind = CG_TARGET_PROFILE });
  cg_target_menu_show (GTK_WIDGET (self), target, point.x, point.y);
}

static void
on_menu_pressed (CgTileCanvas *self, int n_presses, double x, double y)
{
  show_menu (self, pick (self, x, y), (CgPoint){ x, y });
}

/* One click zooms a flame graph. A map's tiles move too far for that, so it takes two. */
static void
on_released (CgTileCanvas *self, int n_presses, double x, double y)
{
  const CgId tile = pick (self, x, y);
  const int n_to_zoom = self->scene->frame.layout == CG_TILES_MAP ? 2 : 1;

  gtk_widget_grab_focus (GTK_WIDGET (self));
  if (tile == CG_NONE || n_presses > n_to_zoom)
    return;
  if (n_presses < n_to_zoom || (tile == 0 && self->scene->trail.path == NULL))
    move_cursor (self, tile);
  else if (tile == 0)
    cg_tile_canvas_zoom (self, CG_ZOOM_OUT);
  else
    zoom_to (self, tile);
}

static gboolean
on_scroll (CgTileCanvas *self, double dx, double dy, GtkEventControllerScroll *controller)
{
  const double pixels =
      gtk_event_controller_scroll_get_unit (controller) == GDK_SCROLL_UNIT_WHEEL ? WHEEL_PIXELS : 1;

  gtk_adjustment_set_value (self->adjustment,
                            gtk_adjustment_get_value (self->adjustment) + dy * pixels);
  return TRUE;
}

/* Returns @tile if there is none that way. */
static CgId
find_neighbour (const CgTileScene *scene, CgId tile, guint key)
{
  const CgTile *tiles = scene->tiles.items;
  const guint towards_root = scene->frame.layout == CG_TILES_FLAME ? GDK_KEY_Down : GDK_KEY_Up;
  CgId next = key == towards_root ? tiles[tile].parent : tiles[tile].children;

  if (key == GDK_KEY_Left || key == GDK_KEY_Right)
    {
      next = key == GDK_KEY_Left ? tile - 1 : tile + 1;
      if (next >= scene->tiles.length
          || (scene->frame.layout == CG_TILES_MAP ? tiles[next].parent != tiles[tile].parent
                                                  : tiles[next].box.y != tiles[tile].box.y))
        next = CG_NONE;
    }
  return next != CG_NONE ? next : tile;
}

static gboolean
on_key_pressed (CgTileCanvas *self, guint key, guint code, GdkModifierType modifiers)
{
  g_autoptr (CgTarget) target = NULL;
  CgId tile;

  if (self->scene == NULL)
    return FALSE;
  tile = find_current (self);
  target = dup_target (self, tile);
  modifiers &= gtk_accelerator_get_default_mod_mask ();
  if (cg_target_menu_is_key (key, modifiers))
    show_menu (self, tile, cg_rect_get_centre (cg_tile_canvas_locate (self, tile)));
  else if (modifiers == 0 && key >= GDK_KEY_Left && key <= GDK_KEY_Down)
    move_cursor (self, find_neighbour (self->scene, tile, key));
  else if (modifiers == 0 && (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter))
    cg_tile_canvas_zoom (self, CG_ZOOM_IN);
  else if (modifiers == 0 && (key == GDK_KEY_BackSpace || key == GDK_KEY_Escape))
    cg_tile_canvas_zoom (self, key == GDK_KEY_Escape ? CG_ZOOM_ALL : CG_ZOOM_OUT);
  else if (modifiers == GDK_CONTROL_MASK && key == GDK_KEY_c && target != NULL)
    gtk_widget_activate_action_variant (GTK_WIDGET (self), "win.copy-name",
                                        cg_target_to_variant (target));
  else
    return FALSE;
  return TRUE;
}

void
cg_tile_canvas_set_source (CgTileCanvas *self, const CgTreeSource *source)
{
  self->source = source;
}

void
cg_tile_canvas_set_scene (CgTileCanvas *self, CgTileScene *scene, CgNoteMap *notes,
                          CgTilePicture *picture)
{
  g_autoptr (CgTileScene) old = g_steal_pointer (&self->scene);

  g_clear_pointer (&self->notes, cg_note_map_unref);
  self->scene = cg_tile_scene_ref (scene);
  self->notes = cg_note_map_ref (notes);
  g_clear_pointer (&self->picture, cg_tile_picture_free);
  self->picture = picture;
  if (scene != old)
    self->cursor = CG_NONE;
  update_adjustment (self, old == NULL || old->tree != scene->tree
                               || old->frame.layout != scene->frame.layout
                               || !cg_bytes_equal (old->trail.path, scene->trail.path));
  gtk_widget_set_can_target (GTK_WIDGET (self), TRUE);
  invalidate (self);
}

void
cg_tile_canvas_set_selected (CgTileCanvas *self, CgId node)
{
  if (self->cursor != CG_NONE && node != self->selected_node
      && self->scene->tiles.items[self->cursor].row.node != node)
    self->cursor = CG_NONE;
  self->selected_node = node;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

CgTileScene *
cg_tile_canvas_get_scene (CgTileCanvas *self)
{
  return self->scene;
}

GtkAdjustment *
cg_tile_canvas_get_adjustment (CgTileCanvas *self)
{
  return self->adjustment;
}

static void
cg_tile_canvas_finalize (GObject *object)
{
  CgTileCanvas *self = CG_TILE_CANVAS (object);

  g_clear_pointer (&self->scene, cg_tile_scene_unref);
  g_clear_pointer (&self->notes, cg_note_map_unref);
  g_clear_pointer (&self->picture, cg_tile_picture_free);
  g_object_unref (self->adjustment);
  G_OBJECT_CLASS (cg_tile_canvas_parent_class)->finalize (object);
}

static void
cg_tile_canvas_class_init (CgTileCanvasClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = cg_tile_canvas_finalize;
  widget_class->snapshot = cg_tile_canvas_snapshot;
  widget_class->size_allocate = cg_tile_canvas_size_allocate;
  widget_class->query_tooltip = cg_tile_canvas_query_tooltip;
  resized_signal = g_signal_new ("resized", CG_TYPE_TILE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
  gtk_widget_class_set_css_name (widget_class, "canvas");
  gtk_widget_class_set_template_from_resource (widget_class, CG_RESOURCE ("tile-canvas.ui"));
  gtk_widget_class_bind_template_callback (widget_class, on_motion);
  gtk_widget_class_bind_template_callback (widget_class, on_leave);
  gtk_widget_class_bind_template_callback (widget_class, on_menu_pressed);
  gtk_widget_class_bind_template_callback (widget_class, on_released);
  gtk_widget_class_bind_template_callback (widget_class, on_scroll);
  gtk_widget_class_bind_template_callback (widget_class, on_key_pressed);
}

static void
cg_tile_canvas_init (CgTileCanvas *self)
{
  self->selected_node = self->cursor = self->hovered = CG_NONE;
  self->adjustment = g_object_ref_sink (gtk_adjustment_new (0, 0, 0, 0, 0, 0));
  gtk_widget_init_template (GTK_WIDGET (self));
  /* The pointer cannot reach it before there is a scene. */
  gtk_widget_set_can_target (GTK_WIDGET (self), FALSE);
  g_signal_connect_object (self->adjustment, "value-changed", G_CALLBACK (invalidate), self,
                           G_CONNECT_SWAPPED);
  cg_picture_watch (GTK_WIDGET (self), G_CALLBACK (invalidate));
}
