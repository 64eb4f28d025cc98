/* What a file says about the run behind one part. A boxed value that holds only what was given. */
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
  CG_N_INFO_FIELDS,
} CgInfoField;

typedef struct
{
  const char *key;   /* in JSON */
  const char *label; /* untranslated */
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

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CgExecutionInfo, cg_execution_info_free)
