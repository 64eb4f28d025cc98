/* Shapes and text on a cairo context, for the window and for exported files alike. A painter
 * belongs to the thread that draws with it. */
#pragma once

#include "render/cg-theme.h"

#include <pango/pangocairo.h>

typedef struct
{
  double x;
  double y;
} CgPoint;

typedef struct
{
  double x;
  double y;
  double width;
  double height;
} CgRect;

static inline gboolean
cg_rect_contains (CgRect rect, CgPoint point)
{
  return point.x >= rect.x && point.x < rect.x + rect.width && point.y >= rect.y
         && point.y < rect.y + rect.height;
}

static inline gboolean
cg_rect_overlaps (CgRect a, CgRect b)
{
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

static inline CgRect
cg_rect_grow (CgRect rect, double margin)
{
  return (CgRect){ rect.x - margin, rect.y - margin, rect.width + 2 * margin,
                   rect.height + 2 * margin };
}

static inline CgPoint
cg_rect_get_centre (CgRect rect)
{
  return (CgPoint){ rect.x + rect.width / 2, rect.y + rect.height / 2 };
}

static inline CgRect
cg_rect_unite (CgRect a, CgRect b)
{
  const double x = MIN (a.x, b.x);
  const double y = MIN (a.y, b.y);

  return (CgRect){ x, y, MAX (a.x + a.width, b.x + b.width) - x,
                   MAX (a.y + a.height, b.y + b.height) - y };
}

typedef enum
{
  CG_TEXT_BODY = 0,
  CG_TEXT_SMALL = 1 << 0,
  CG_TEXT_BOLD = 1 << 1,
  CG_TEXT_CENTRED = 1 << 2,
  CG_TEXT_WRAPPED = 1 << 3, /* fills the box from its top; otherwise one line in its middle */
} CgTextStyle;

typedef struct
{
  cairo_t *cr;
  const CgTheme *theme;
  CgRect clip; /* what lies outside it need not be drawn */
  PangoLayout *layout;
  PangoFontDescription *font;
} CgPainter;

/* Borrows @cr, whose transformation must stay as it is. @font may be NULL; only its family is used.
 */
void cg_painter_init (CgPainter *self, cairo_t *cr, const CgTheme *theme,
                      const PangoFontDescription *font);
void cg_painter_clear (CgPainter *self);

void cg_painter_set_colour (const CgPainter *self, CgColour colour, double alpha);
void cg_painter_add_box (const CgPainter *self, CgRect box, double radius);
void cg_painter_fill_box (const CgPainter *self, CgRect box, double radius, CgColour colour);
void cg_painter_stroke_box (const CgPainter *self, CgRect box, double radius, CgColour colour,
                            double width);
/* Fills @box for a cg_pair_get_trend(). What is gone or new is hatched, each its own way. */
void cg_painter_fill_trend (const CgPainter *self, CgRect box, double radius, double trend);
/* @text is plain UTF-8, never markup. What does not fit @box is cut with an ellipsis. */
void cg_painter_draw_text (const CgPainter *self, const char *text, CgRect box, CgTextStyle style,
                           CgColour colour);

#define CG_NOTE_MARK_SIZE 12.0

/* The small sheet that says "there is a note", with its top left corner at @corner. */
void cg_draw_note_mark (cairo_t *cr, const CgTheme *theme, CgPoint corner, CgNoteColour colour);

/* A generous guess at the width of one line. Layout uses it instead of a font, so that a drawing,
 * and the position in it that a saved view holds, is the same on every machine. */
double cg_text_guess_width (const char *text, CgTextStyle style);
double cg_text_get_line_height (CgTextStyle style);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CgPainter, cg_painter_clear)
