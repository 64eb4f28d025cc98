/* A page as a picture with a caption, a legend and its notes, drawn by the code that draws the
 * window. It only reads its input, so any thread may export. */
#pragma once

#include "analysis/cg-analysis.h"
#include "state/cg-annotations.h"

typedef enum
{
  CG_PICTURE_SVG,
  CG_PICTURE_PDF,
  CG_PICTURE_PNG,
} CgPictureFormat;

/* ".svg" and so on, in the order of the enum, NULL-terminated. */
extern const char *const cg_picture_suffixes[];

#define CG_PICTURE_DEFAULT_WIDTH 1200
#define CG_PICTURE_MIN_WIDTH 200
#define CG_PICTURE_MAX_WIDTH 8000

/* Borrows its fields. */
typedef struct
{
  const CgAnalysis *analysis;
  const CgViewState *state; /* its page is drawn; for the tree page, the flame graph */
  CgAnnotations *annotations;
  CgPictureFormat format;
  double width; /* of a flame graph or map */
  gboolean dark;
} CgPicture;

/* Returns the file's content. Blocks. @cancellable may be NULL. */
GBytes *cg_export (const CgPicture *picture, GCancellable *cancellable, GError **error);
/* Returns an <svg> element for a web page, with tooltips and searchable names. It holds a group of
 * the class "light" and one of the class "dark". @number keeps its ids apart from those of others.
 */
char *cg_export_for_page (const CgPicture *picture, guint number, GCancellable *cancellable,
                          GError **error);
/* The line above a picture: the event, the total, the range and the filters. */
char *cg_export_dup_caption (const CgAnalysis *analysis);
