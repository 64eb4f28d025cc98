/* What a file says about the run behind one part. A boxed value that holds only what was given.
 * Its reader fills it on one thread; once its profile is built, any thread may read it. */
#pragma once

#include <glib-object.h>

typedef enum
{
  CG_INFO_COMMAND,
  CG_INFO_ANNOTATION,
  CG_INFO_DATE,
  CG_INFO_HOST,
  CG_INFO_DOMAIN,
  CG_INFO_USER,
  CG_INFO_PID,
  CG_INFO_THREAD,
  CG_INFO_MD5,
  CG_INFO_WALL_SECONDS,
  CG_INFO_WALL_TICKS,
  CG_INFO_USER_SECONDS,
  CG_INFO_SYSTEM_SECONDS,
  CG_INFO_CLOCK_MHZ,
  CG_INFO_L1_LINE, /* these three in bytes */
  CG_INFO_L2_LINE,
  CG_INFO_L3_LINE,
  CG_INFO_RUN, /* these two: see cg-runs.h */
  CG_INFO_VALUE,
  CG_N_INFO_FIELDS,
} CgInfoField;

/* Readers keep no more details than this for a part. */
#define CG_MAX_DETAILS 1000

typedef struct
{
  const char *key;   /* in JSON */
  const char *label; /* untranslated; NULL if the details say it already */
  const char *type;  /* of the field's GVariant: "s", "x" or "d" */
} CgInfoFieldSpec;

extern const CgInfoFieldSpec cg_info_fields[CG_N_INFO_FIELDS];

typedef struct
{
  GVariant *fields[CG_N_INFO_FIELDS]; /* NULL where the file is silent */
  GPtrArray *details;                 /* free-form UTF-8: a label, its text, the next label… */
} CgExecutionInfo;

#define CG_TYPE_EXECUTION_INFO (cg_execution_info_get_type ())

GType cg_execution_info_get_type (void);
CgExecutionInfo *cg_execution_info_new (void);
CgExecutionInfo *cg_execution_info_copy (const CgExecutionInfo *self);
void cg_execution_info_free (CgExecutionInfo *self);

/* Sinks a floating @value. NULL unsets the field. */
void cg_execution_info_set (CgExecutionInfo *self, CgInfoField field, GVariant *value);
/* Both strings are copied, and need not be UTF-8. */
void cg_execution_info_add_detail (CgExecutionInfo *self, const char *label, const char *text);
/* Returns the field as text, or NULL if it is not set. */
char *cg_execution_info_dup_text (const CgExecutionInfo *self, CgInfoField field);

/* Both give NAN for what is not known. The second converts ticks where the clock rate is known. */
double cg_execution_info_get_number (const CgExecutionInfo *self, CgInfoField field);
double cg_execution_info_get_wall_seconds (const CgExecutionInfo *self);
/* Returns all of it for people, as UTF-8: a label, its text, the next label… */
GPtrArray *cg_execution_info_describe (const CgExecutionInfo *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CgExecutionInfo, cg_execution_info_free)
