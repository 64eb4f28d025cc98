/* Loading and saving, as the work of a CgJob. */
#pragma once

#include "analysis/cg-analysis.h"
#include "formats/cg-document.h"

/* A stamp names one version of a file's content. Returns NULL if there is no such file. Blocks. */
char *cg_file_dup_stamp (GFile *file);

#define CG_PROGRESS_STEPS 1000

/* Owns its fields. */
typedef struct
{
  GPtrArray *files;   /* of GFile */
  GStrv binaries;     /* where the user says that they are */
  CgViewState *state; /* NULL: the document's own */
  int progress;       /* atomic, up to CG_PROGRESS_STEPS */
} CgLoadOrder;

typedef struct
{
  CgDocument *document;
  CgAnalysis *analysis; /* NULL if the document's profile is damaged */
  char *stamp;
} CgLoaded;

/* From a CgLoadOrder to a CgLoaded. */
gpointer cg_load_order_work (gpointer data, GCancellable *cancellable, GError **error);
void cg_load_order_free (gpointer data);
void cg_loaded_free (gpointer data);

/* Owns its fields. */
typedef struct
{
  CgDocument *document;
  GFile *file;
  GFile *original; /* the profile that must not be written to; may be NULL */
  gboolean may_replace;
  char *stamp; /* the version that may be replaced in any case; may be NULL */
} CgSaveOrder;

/* From a CgSaveOrder to the new stamp. Fails with G_IO_ERROR_WRONG_ETAG if the file is there and
 * may not be replaced. */
gpointer cg_save_order_work (gpointer data, GCancellable *cancellable, GError **error);
void cg_save_order_free (gpointer data);

/* Fails if writing to @file would destroy @original, which may be NULL. Blocks. */
gboolean cg_check_not_original (GFile *file, GFile *original, GError **error);
