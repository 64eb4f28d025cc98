/* Ties a session to its file: loads it, watches it, saves it, and keeps unsaved edits recoverable.
 * Main thread only. All getters lend.
 *
 * Signals: "changed" when a getter's answer may have; "saved" (GFile, GError or NULL) when a save
 * has ended; "reload-failed" (const char *message) when the session stays as it was; "remark"
 * (const char *message) for news that needs no answer; and "unprotected" (const char *cause) when
 * unsaved edits would not outlive a crash. */
#pragma once

#include "app/cg-session.h"
#include "app/files/cg-recovery.h"

typedef enum
{
  CG_FILE_NONE,
  CG_FILE_LOADING,
  CG_FILE_FAILED,
  CG_FILE_OPEN,
} CgFileStatus;

#define CG_TYPE_OPEN_FILE (cg_open_file_get_type ())
G_DECLARE_FINAL_TYPE (CgOpenFile, cg_open_file, CG, OPEN_FILE, GObject)

CgOpenFile *cg_open_file_new (void);
CgSession *cg_open_file_get_session (CgOpenFile *self);
CgFileStatus cg_open_file_get_status (CgOpenFile *self);
/* NULL with CG_FILE_NONE. After a save, it is the saved document. */
GFile *cg_open_file_get_file (CgOpenFile *self);
/* Returns the session's document, with all the inputs that a write must spare. */
CgDocument *cg_open_file_dup_document (CgOpenFile *self);

/* Only while the session has no document. Several files become the parts of one profile, which goes
 * by the first. */
void cg_open_file_load (CgOpenFile *self, GFile *const *files, guint n_files);
/* Whether the file holds raw addresses that a binary would give names to. */
gboolean cg_open_file_lacks_binaries (CgOpenFile *self);
/* Reloads, and asks debuginfod for what is missing. */
void cg_open_file_download_symbols (CgOpenFile *self);
/* Reloads, and looks for binaries at and beside @path too. */
void cg_open_file_add_binary (CgOpenFile *self, const char *path);
/* Lends those paths, ending in NULL. */
const char *const *cg_open_file_get_binaries (CgOpenFile *self);
/* FALSE for what came through a pipe, and while it loads or saves. */
gboolean cg_open_file_can_reload (CgOpenFile *self);
/* Keeps the view, and merges the file's notes with those of the session. */
void cg_open_file_reload (CgOpenFile *self);
/* Moves on to @file, a later run of the program, once that has loaded. The view and the notes stay.
 * Only while the session has a document. */
void cg_open_file_load_next_run (CgOpenFile *self, GFile *file);
/* Reloads several files, or a folder, with each file as one run, unless that has been done. */
void cg_open_file_take_as_runs (CgOpenFile *self);
void cg_open_file_cancel (CgOpenFile *self);
/* From 0 to 1. */
double cg_open_file_get_progress (CgOpenFile *self);
/* With CG_FILE_FAILED: the cause, and the notes that could still be read, or NULL. */
const char *cg_open_file_get_failure (CgOpenFile *self);
const CgAnnotations *cg_open_file_get_rescued (CgOpenFile *self);

/* Takes ownership of @record, and restores it once the file has loaded. Where no file has
 * been named yet, the record's own is loaded. */
void cg_open_file_recover (CgOpenFile *self, CgRecovery *record);

/* Whether closing would lose something: an edit, a draft, or what its file has lost. */
gboolean cg_open_file_is_modified (CgOpenFile *self);
/* Whether it is a document that has been deleted, or that no longer has all its notes. */
gboolean cg_open_file_is_lost (CgOpenFile *self);
/* Finds that out now, as not every change of a file is announced. Blocks for a moment. */
void cg_open_file_check (CgOpenFile *self);
gboolean cg_open_file_is_outdated (CgOpenFile *self);
gboolean cg_open_file_is_saving (CgOpenFile *self);
/* Whether its file is a document, and so may be saved to. */
gboolean cg_open_file_is_document (CgOpenFile *self);
/* Unless it @may_replace, it fails with G_IO_ERROR_WRONG_ETAG on any file but the one that was
 * read. Does nothing during another save. */
void cg_open_file_save (CgOpenFile *self, GFile *file, gboolean may_replace);
/* Gives up the unsaved edits, so that the next start does not offer them. */
void cg_open_file_abandon (CgOpenFile *self);
