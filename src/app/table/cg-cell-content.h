/* What one cell of a table shows, and the usual ways to fill it. A content lives only while its
 * cell is drawn, on the main thread. */
#pragma once

#include "present/cg-column-text.h"
#include "render/code/cg-code-listing.h"

typedef enum
{
  CG_CELL_TEXT,
  CG_CELL_NAME,   /* a function's: shortened with care */
  CG_CELL_NUMBER, /* at the end of the cell */
  CG_CELL_COST,   /* `text` and, if there is room, `value`, with a bar below them */
} CgCellStyle;

typedef enum
{
  CG_EXPANDER_NONE,
  CG_EXPANDER_LEAF, /* only the room for one */
  CG_EXPANDER_CLOSED,
  CG_EXPANDER_OPEN,
} CgExpander;

/* Zero-initialise it. It owns its strings, which are plain UTF-8 or NULL. */
typedef struct
{
  CgCellStyle style;
  char *text;
  char *value; /* fainter, after the text */
  char *exact; /* what a copy gives instead of the value */
  gboolean is_faint;
  gboolean is_bold;
  gboolean is_code; /* in a font of fixed width */
  gboolean is_link; /* one click activates its row */
  CgJumpArrows arrows;
  double share; /* the length of the bar */
  double hue;   /* of the bar, or of a name's swatch */
  guint indent;
  CgExpander expander;
  const GPtrArray *notes; /* borrowed; NULL: no mark */
} CgCellContent;

void cg_cell_content_clear (CgCellContent *self);

/* Takes ownership of @text. */
void cg_cell_content_take_column (CgCellContent *self, CgColumnFormat format, CgColumnText text);
/* @node gives the bar its colour, and may be CG_NONE. */
void cg_cell_content_set_cost (CgCellContent *self, const CgFigures *figures, CgId node,
                               CgCost cost, gboolean lower_bound);
/* Takes ownership of @text. */
void cg_cell_content_take_faint_text (CgCellContent *self, char *text);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CgCellContent, cg_cell_content_clear)
