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
