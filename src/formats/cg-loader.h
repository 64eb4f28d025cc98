/* Recognises files by their content and reads them into one document. A reader gets a file only on
 * evidence; anything else is refused, by name where cg-foreign.h can tell it. Loads share nothing,
 * so any thread may run one. */
#pragma once

#include "formats/cg-document.h"

/* Called on any thread, with a fraction from 0 to 1. */
typedef void (*CgProgressFunc) (double fraction, gpointer data);

typedef struct
{
  GCancellable *cancellable;  /* may be NULL */
  CgProgressFunc on_progress; /* may be NULL */
  gpointer data;
  const char *const *binaries; /* files and folders to look for binaries in; may be NULL */
  gboolean may_download;       /* debug information, from the servers that the user has set */
  gboolean leaves_siblings;    /* a single file does not bring the rest of its run */
} CgLoadOptions;

/* Several files, or a folder of them, become the parts of one profile. A single one brings the
 * other dumps and threads of its run with it. A NULL file is standard input. @options may be NULL.
 * Blocks until it is done. The result lacks a profile only if it is a single document whose profile
 * is damaged. */
CgDocument *cg_load (GFile *const *files, guint n_files, const CgLoadOptions *options,
                     GError **error);

/* Whether the folder is a database or the like, whose files belong together. Blocks for a moment.
 */
gboolean cg_folder_is_one_recording (GFile *folder);
/* Whether the file is a PerfSuite report, of which one run writes many. Blocks for a moment. */
gboolean cg_file_is_report (GFile *file);

/* Returns the file's name as UTF-8, without its folder. @file may be NULL for standard input. */
char *cg_file_dup_display_name (GFile *file);
