#include "app/table/cg-cell.h"

#include "app/cg-widgets.h"
#include "base/cg-text.h"
#include "model/cg-names.h"
#include "render/cg-painter.h"
#include "state/cg-note-map.h"

#include <math.h>

#define PADDING 6.0F
#define INDENT 14.0F
#define EXPANDER_WIDTH 18.0F
#define SWATCH_SIZE 10.0F

#define BAR_HEIGHT 3.0F
#define USUAL_HEIGHT 26
#define USUAL_DPI 96.0
#define USUAL_POINTS 11.0
/* In a cost's cell that is narrower than so many times its height, the share stands alone. */
#define ROOM_FOR_AMOUNT 3.6F

#define MAX_CHARS 400
#define CODE_SCALE 0.92
#define TRACK_WIDTH 5.0

struct _CgCell
{
  GtkWidget parent_instance;

  CgFillCell fill;
  gpointer data;
  guint row;
  guint column;
  float expander_x; /* negative if there is none */
  gboolean is_link;
};

/* The part of a cell that is still free. */
typedef struct
{
  GtkWidget *widget;
  GtkSnapshot *snapshot;
  GdkRGBA colour;
  float left;
  float right;
  float height;
  gboolean is_code;
} Strip;

G_DEFINE_FINAL_TYPE (CgCell, cg_cell, GTK_TYPE_WIDGET)

static PangoLayout *
lay_out (const Strip *strip, const char *text, gboolean is_bold)
{
  g_autofree char *bounded = cg_text_truncate (text != NULL ? text : "", MAX_CHARS);
  PangoLayout *layout = gtk_widget_create_pango_layout (strip->widget, bounded);
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();

  pango_layout_set_single_paragraph_mode (layout, TRUE);
  if (is_bold)
    pango_attr_list_insert (attributes, pango_attr_weight_new (PANGO_WEIGHT_BOLD));
  if (strip->is_code)
    {
      pango_attr_list_insert (attributes, pango_attr_family_new ("monospace"));
      pango_attr_list_insert (attributes, pango_attr_scale_new (CODE_SCALE));
    }
  pango_layout_set_attributes (layout, attributes);
  return layout;
}

static float
get_width (PangoLayout *layout)
{
  int width;

  pango_layout_get_pixel_size (layout, &width, NULL);
  return (float) width;
}

/* Draws at one end of the strip, and takes that room from it. */
static void
draw_layout (Strip *strip, PangoLayout *layout, gboolean at_right, gboolean is_faint)
{
  const float room = strip->right - strip->left;
  GdkRGBA colour = strip->colour;
  int width, height;

  if (room < PADDING)
    return;
  if (get_width (layout) > room)
    {
      pango_layout_set_width (layout, (int) room * PANGO_SCALE);
      /* The end of a place is its line. */
      pango_layout_set_ellipsize (layout, strip->is_code || at_right ? PANGO_ELLIPSIZE_END
                                                                     : PANGO_ELLIPSIZE_MIDDLE);
    }
  pango_layout_get_pixel_size (layout, &width, &height);
  colour.alpha *= is_faint ? cg_get_theme ()->faint_alpha : 1;
  gtk_snapshot_save (strip->snapshot);
  gtk_snapshot_translate (
      strip->snapshot, &GRAPHENE_POINT_INIT (at_right ? strip->right - (float) width : strip->left,
                                             floorf ((strip->height - (float) height) / 2)));
  gtk_snapshot_append_layout (strip->snapshot, layout, &colour);
  gtk_snapshot_restore (strip->snapshot);
  if (at_right)
    strip->right -= (float) width + PADDING;
  else
    strip->left += (float) width + PADDING;
}

static void
draw_text (Strip *strip, const char *text, gboolean at_right, gboolean is_faint)
{
  g_autoptr (PangoLayout) layout =
      text != NULL && *text != '\0' ? lay_out (strip, text, FALSE) : NULL;

  if (layout != NULL)
    draw_layout (strip, layout, at_right, is_faint);
}

static void
draw_box (const Strip *strip, graphene_rect_t box, const CgCellContent *content)
{
  const CgColour colour = cg_theme_tint (cg_get_theme (), content->hue, CG_TONE_STRONG);
  const float alpha = content->is_faint ? 0.4F : 1;
  GskRoundedRect outline;

  gtk_snapshot_push_rounded_clip (
      strip->snapshot, gsk_rounded_rect_init_from_rect (
                           &outline, &box, MIN (3, MIN (box.size.width, box.size.height) / 2)));
  gtk_snapshot_append_color (
      strip->snapshot,
      &(GdkRGBA){ (float) colour.red, (float) colour.green, (float) colour.blue, alpha }, &box);
  gtk_snapshot_pop (strip->snapshot);
}

/* The bar runs below the digits, and grows from the end at which they stand. */
static void
draw_cost (Strip *strip, const CgCellContent *content)
{
  const float room = strip->right - strip->left;
  const float length = roundf (room * (float) fmin (fabs (content->share), 1));
  const float middle = strip->left + roundf (room * 0.47F);
  const gboolean has_share = content->text != NULL && *content->text != '\0';
  g_autoptr (PangoLayout) share = has_share ? lay_out (strip, content->text, FALSE) : NULL;

  if (!isnan (content->share) && length >= BAR_HEIGHT)
    draw_box (strip,
              GRAPHENE_RECT_INIT (strip->right - length, strip->height - BAR_HEIGHT - 1, length,
                                  BAR_HEIGHT),
              content);
  if (!has_share)
    {
      draw_text (strip, content->value, TRUE, content->is_faint);
      return;
    }
  /* A long percentage, such as "≥ 100.0%", may use the padding. */
  strip->left -= PADDING;
  if (room >= ROOM_FOR_AMOUNT * strip->height)
    {
      draw_text (strip, content->value, TRUE, TRUE);
      strip->right =
          MIN (strip->right + PADDING / 2, MAX (middle, strip->left + get_width (share)));
    }
  draw_layout (strip, share, TRUE, content->is_faint);
}

static void
draw_expander (Strip *strip, CgExpander expander)
{
  if (expander != CG_EXPANDER_LEAF)
    {
      cairo_t *cr = gtk_snapshot_append_cairo (
          strip->snapshot, &GRAPHENE_RECT_INIT (strip->left, 0, EXPANDER_WIDTH, strip->height));

      cairo_translate (cr, strip->left + 7, strip->height / 2);
      cairo_rotate (cr, expander == CG_EXPANDER_OPEN ? G_PI_2 : 0);
      cairo_move_to (cr, -2, -4);
      cairo_line_to (cr, 2, 0);
      cairo_line_to (cr, -2, 4);
      gdk_cairo_set_source_rgba (cr, &strip->colour);
      cairo_set_line_width (cr, 1.6);
      cairo_set_line_cap (cr, CAIRO_LINE_CAP_ROUND);
      cairo_stroke (cr);
      cairo_destroy (cr);
    }
  strip->left += EXPANDER_WIDTH;
}

/* Lanes run down the cell, and arrows start and end at its right edge. */
static void
draw_arrows (const Strip *strip, CgJumpArrows arrows)
{
  const double right = strip->right + PADDING;
  const double middle = floor (strip->height / 2) + 0.5;
  cairo_t *cr = gtk_snapshot_append_cairo (
      strip->snapshot, &GRAPHENE_RECT_INIT (0, 0, (float) right, strip->height));

  for (guint track = 0; track < CG_MAX_ARROWS; track++)
    {
      const double x = right - 12.5 - track * TRACK_WIDTH;

      cairo_move_to (cr, x, arrows.above >> track & 1 ? 0 : middle);
      cairo_line_to (cr, x, arrows.below >> track & 1 ? strip->height : middle);
      cairo_move_to (cr, x, middle);
      cairo_line_to (cr, (arrows.leaving | arrows.arriving) >> track & 1 ? right - 1 : x, middle);
    }
  cairo_set_source_rgba (cr, strip->colour.red, strip->colour.green, strip->colour.blue,
                         cg_get_theme ()->faint_alpha * strip->colour.alpha);
  cairo_set_line_width (cr, 1);
  cairo_stroke (cr);
  if (arrows.arriving != 0)
    {
      cairo_move_to (cr, right, middle);
      cairo_rel_line_to (cr, -7, -4);
      cairo_rel_line_to (cr, 0, 8);
      cairo_fill (cr);
    }
  cairo_destroy (cr);
}

static void
draw_note_mark (Strip *strip, const GPtrArray *notes)
{
  const float size = (float) CG_NOTE_MARK_SIZE;
  const graphene_rect_t box =
      GRAPHENE_RECT_INIT (strip->right - size, floorf ((strip->height - size) / 2), size, size);
  cairo_t *cr = gtk_snapshot_append_cairo (strip->snapshot, &box);

  cg_draw_note_mark (cr, cg_get_theme (), (CgPoint){ box.origin.x, box.origin.y },
                     cg_notes_get_colour (notes));
  cairo_destroy (cr);
  strip->right -= size + PADDING / 2;
}

static void
draw_name (Strip *strip, const CgCellContent *content)
{
  g_autoptr (PangoLayout) layout = lay_out (strip, content->text, content->is_bold);
  float room;

  if (content->style == CG_CELL_NAME)
    {
      draw_box (strip,
                GRAPHENE_RECT_INIT (strip->left, floorf ((strip->height - SWATCH_SIZE) / 2),
                                    SWATCH_SIZE, SWATCH_SIZE),
                content);
      strip->left += SWATCH_SIZE + PADDING;
    }
  room = strip->right - strip->left;
  /* Letters differ in width, so the first guess may still be too long. */
  for (guint i = 0;
       content->style == CG_CELL_NAME && i < 4 && room > 0 && get_width (layout) > room; i++)
    {
      const float n_fitting =
          (float) pango_layout_get_character_count (layout) * room / get_width (layout);
      g_autofree char *name = cg_text_shorten_name (content->text, MAX ((glong) n_fitting, 4));

      pango_layout_set_text (layout, name, -1);
    }
  draw_layout (strip, layout, FALSE, content->is_faint);
  if (strip->right - strip->left > 5 * PADDING)
    draw_text (strip, content->value, FALSE, TRUE);
}

static void
cg_cell_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  CgCell *self = CG_CELL (widget);
  g_auto (CgCellContent) content = { 0 };
  g_autofree char *label = NULL;
  Strip strip = { widget, snapshot, .left = PADDING,
                  .right = (float) gtk_widget_get_width (widget) - PADDING,
                  .height = (float) gtk_widget_get_height (widget) };

  self->fill (self->data, self->row, self->column, &content);
  label = g_strjoin (" ", content.text != NULL ? content.text : "", content.value, NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, label, -1);

  gtk_style_context_get_color (gtk_widget_get_style_context (widget), &strip.colour);
  strip.is_code = content.is_code;
  self->is_link = content.is_link;
  if (content.is_link)
    strip.colour = cg_colour_to_rgba (cg_get_theme ()->accent);
  if ((content.arrows.above | content.arrows.below) != 0)
    draw_arrows (&strip, content.arrows);
  strip.left +=
      MIN (INDENT * (float) content.indent, MAX (strip.right - 8 * EXPANDER_WIDTH, 2 * INDENT));
  self->expander_x = content.expander > CG_EXPANDER_LEAF ? strip.left : -1;
  if (content.expander != CG_EXPANDER_NONE)
    draw_expander (&strip, content.expander);
  if (content.notes != NULL)
    draw_note_mark (&strip, content.notes);

  if (content.style == CG_CELL_COST)
    draw_cost (&strip, &content);
  else if (content.style == CG_CELL_NUMBER)
    {
      strip.left -= PADDING / 2;
      draw_text (&strip, content.value, TRUE, content.is_faint);
    }
  else
    draw_name (&strip, &content);
}

double
cg_cell_get_scale (GtkWidget *widget)
{
  g_autofree char *name = NULL;
  g_autoptr (PangoFontDescription) font = NULL;
  int dpi = 0;

  g_object_get (gtk_widget_get_settings (widget), "gtk-xft-dpi", &dpi, "gtk-font-name", &name,
                NULL);
  font = pango_font_description_from_string (name != NULL ? name : "");
  return (MAX (1, pango_units_to_double (dpi) / USUAL_DPI)
          * MAX (1, pango_units_to_double (pango_font_description_get_size (font)) / USUAL_POINTS));
}

int
cg_cell_get_height (GtkWidget *widget)
{
  return (int) (USUAL_HEIGHT * cg_cell_get_scale (widget));
}

static void
cg_cell_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                 int *natural, int *minimum_baseline, int *natural_baseline)
{
  *minimum = *natural = orientation == GTK_ORIENTATION_VERTICAL ? cg_cell_get_height (widget) : 0;
}

static void
cg_cell_class_init (CgCellClass *klass)
{
  GTK_WIDGET_CLASS (klass)->snapshot = cg_cell_snapshot;
  GTK_WIDGET_CLASS (klass)->measure = cg_cell_measure;
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_LABEL);
}

static void
cg_cell_init (CgCell *self)
{
  self->expander_x = -1;
}

GtkWidget *
cg_cell_new (CgFillCell fill, gpointer data, guint column)
{
  CgCell *self = g_object_new (CG_TYPE_CELL, NULL);

  self->fill = fill;
  self->data = data;
  self->column = column;
  return GTK_WIDGET (self);
}

guint
cg_cell_get_row (CgCell *self)
{
  return self->row;
}

guint
cg_cell_get_column (CgCell *self)
{
  return self->column;
}

void
cg_cell_set_row (CgCell *self, guint row)
{
  self->row = row;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

gboolean
cg_cell_has_expander_at (CgCell *self, double x)
{
  return self->expander_x >= 0 && x >= self->expander_x - PADDING
         && x < self->expander_x + EXPANDER_WIDTH;
}

gboolean
cg_cell_is_link (CgCell *self)
{
  return self->is_link;
}
