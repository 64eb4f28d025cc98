/* What the parts of CgOpenFile share. cg-open-file.c keeps the session and the disk in step: it
 * watches, saves and records edits. The other two load and restore through it. */
#pragma once

#include "app/cg-job.h"
#include "app/files/cg-disk-jobs.h"
#include "app/files/cg-edit-keeper.h"
#include "app/files/cg-open-file.h"

struct _CgOpenFile
{
  GObject parent_instance;

  CgSession *session;
  GFile *file;
  GPtrArray *companions; /* further GFiles that were opened with it */
  GPtrArray *binaries;   /* paths, ending in NULL */
  gboolean lacks_binaries;
  gboolean may_download; /* for the next load only */
  gboolean is_document;
  gboolean as_runs;
  gboolean is_stream;   /* the file cannot give the profile again */
  GPtrArray *originals; /* the GFiles that a profiler wrote; may be NULL */
  char *stamp;
  CgAnnotations *saved; /* as the file has them */

  CgJob load_job;
  CgLoadOrder *load_order; /* lent by the job while it runs */
  GFile *next_run;         /* what the job loads in place of the file; may be NULL */
  char *failure;
  CgAnnotations *rescued;

  CgJob save_job;
  const CgSaveOrder *save_order; /* likewise */

  GFileMonitor *monitor;
  CgJob check_job;
  gboolean is_outdated;
  gboolean is_missing;
  gboolean lacks_notes;
  gboolean is_abandoned;

  CgEditKeeper *keeper;
  GPtrArray *to_recover; /* records that wait for the load, or for their turn */
  CgJob recover_job;
};

static inline gboolean
cg_open_file_has_document (CgOpenFile *self)
{
  return cg_session_get_analysis (self->session) != NULL;
}

/* Emits "changed". */
void cg_open_file_announce (CgOpenFile *self);
/* Takes ownership of @message. */
void cg_open_file_remark (CgOpenFile *self, char *message);
/* Returns the file and its companions. */
GPtrArray *cg_open_file_dup_files (CgOpenFile *self);
void cg_open_file_forget (CgOpenFile *self);
/* Writes or deletes the recovery record, and announces it. */
void cg_open_file_record_edits (CgOpenFile *self);
void cg_open_file_start_check (CgOpenFile *self);
/* The file is now as @stamp says, with @saved in it. */
void cg_open_file_agree_with_disk (CgOpenFile *self, const char *stamp, CgAnnotations *saved);
/* Returns what cg_annotations_merge() does, and remarks on notes that only @ours still has. */
CgAnnotations *cg_open_file_merge (CgOpenFile *self, const CgAnnotations *ancestor,
                                   CgAnnotations *ours, CgAnnotations *theirs);
/* Restores the first of `to_recover`, unless one is under way. The session must have a document. */
void cg_open_file_recover_next (CgOpenFile *self);
