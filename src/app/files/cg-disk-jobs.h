/* Loading and saving, as the work of a CgJob: it runs on any thread, and blocks. */
#pragma once

#include "analysis/cg-analysis.h"
#include "formats/cg-document.h"

/* A stamp names one version of a file's content. Returns NULL if there is no such file. Blocks. */
char *cg_file_dup_stamp (GFile *file);

/* Whether it is a pipe or the like, which can be read only once, and only by this process. */
gboolean cg_file_is_stream (GFile *file);

/* Whether they are several files, or a folder that is not one recording. Blocks for a moment. */
gboolean cg_files_may_be_runs (const GPtrArray *files);

#define CG_PROGRESS_STEPS 1000

/* Owns its fields. */
typedef struct
{
  GPtrArray *files; /* of GFile */
  GStrv binaries;   /* where the user says that they are */
  gboolean may_download;
  gboolean as_runs;
  CgViewState *state; /* NULL: the document's own */
  int progress;       /* atomic, up to CG_PROGRESS_STEPS */
} CgLoadOrder;

typedef struct
{
  CgDocument *document;
  CgAnalysis *analysis; /* NULL if the document's profile is damaged */
  char *stamp;
  gboolean is_stream;
} CgLoaded;

/* Only reads the files. */
CgDocument *cg_load_order_read (CgLoadOrder *order, GCancellable *cancellable, GError **error);
/* From a CgLoadOrder to a CgLoaded. */
gpointer cg_load_order_work (gpointer data, GCancellable *cancellable, GError **error);
void cg_load_order_free (gpointer data);
void cg_loaded_free (gpointer data);

/* Owns its fields. */
typedef struct
{
  CgDocument *document;
  GFile *file;
  GFile *own_file; /* the document that is open; may be NULL */
  gboolean may_replace;
  char *stamp;  /* the version that may be replaced in any case; may be NULL */
  char *remark; /* set by the work, as by cg_safe_write() */
} CgSaveOrder;

/* From a CgSaveOrder to the new stamp. Fails with G_IO_ERROR_WRONG_ETAG if the file is there and
 * may not be replaced. */
gpointer cg_save_order_work (gpointer data, GCancellable *cancellable, GError **error);
void cg_save_order_free (gpointer data);

/* Owns its fields. */
typedef struct
{
  GFile *file;
  char *stamp;          /* of the version that is open */
  CgAnnotations *saved; /* in that version; NULL if it is no document */

  /* Set by the work */
  gboolean is_outdated;
  gboolean is_missing;
  gboolean lacks_notes; /* some of `saved` */
} CgCheckOrder;

/* Looks at what has become of a file. Returns the CgCheckOrder itself. */
gpointer cg_check_order_work (gpointer data, GCancellable *cancellable, GError **error);
void cg_check_order_free (gpointer data);
