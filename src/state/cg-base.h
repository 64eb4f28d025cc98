/* The other file of a comparison. A view state holds a reference to its own, so history and saved
 * views keep what they were compared with. Once it is shared it is immutable, and any thread may
 * read it. */
#pragma once

#include "model/cg-profile.h"

/* It owns its fields. */
typedef struct
{
  char *name;          /* UTF-8 */
  CgProfile *profile;  /* as recorded; NULL until it has been read */
  gint64 recorded;     /* in seconds since 1970; 0 if unknown */
  char *folder;        /* that it was read from; may be NULL */
  GHashTable *sources; /* as in CgAnnotations; may be NULL */
  GPtrArray *inputs;   /* the GFiles that it was read from; may be NULL */
} CgBase;

CgBase *cg_base_new (const char *name, gint64 recorded);
/* These three accept NULL. */
CgBase *cg_base_ref (CgBase *self);
void cg_base_unref (CgBase *self);
/* Whether both stand for one recording, as when a document has been read twice. */
gboolean cg_bases_are_alike (const CgBase *a, const CgBase *b);
/* Makes *@field a new reference to @base, which may be NULL. */
void cg_base_set (CgBase **field, CgBase *base);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CgBase, cg_base_unref)
