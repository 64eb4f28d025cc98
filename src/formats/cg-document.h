/* What a file holds: a profile and, in Callgaze's own format, what people wrote about it. Once it
 * is shared it is immutable, so any thread may read it. */
#pragma once

#include "code/cg-paths.h"
#include "state/cg-annotations.h"

typedef struct
{
  CgProfile *profile; /* NULL if it is damaged */
  char *damage;       /* then this says how, in UTF-8 */
  CgAnnotations *annotations;
  CgViewState *state;
  gboolean is_own_format;  /* only then may its file be written to */
  gboolean lacks_binaries; /* so that some addresses have no names */
  char *folder;            /* that it was read from; may be NULL */
  gint64 recorded;      /* when the profiler wrote its file, in seconds since 1970; 0 if unknown */
  GPtrArray *inputs;    /* every GFile that it was read from, /dev/stdin included */
  CgOrigin base_origin; /* lent from the state's base */

  /* What a save must hand back although this version cannot read it. Either may be NULL. */
  char *stored;               /* JSON */
  GHashTable *stored_members; /* from name to GBytes */
} CgDocument;

/* Returns a document without a profile or notes. */
CgDocument *cg_document_new (void);
/* Returns @self with other annotations and another view. Both are borrowed. */
CgDocument *cg_document_revise (const CgDocument *self, CgAnnotations *annotations,
                                const CgViewState *state);
/* Returns the document's profile as the base for another. */
CgBase *cg_document_to_base (const CgDocument *self, const char *name);
/* Gives its view that base, without turning the comparison on. Only before @self is shared. */
void cg_document_set_base (CgDocument *self, const CgDocument *base, const char *name);
/* Only before @self is shared, once its view has been given a base in another way. */
void cg_document_follow_base (CgDocument *self);
/* Its pointers are lent. */
CgOrigin cg_document_get_origin (const CgDocument *self);
CgDocument *cg_document_ref (CgDocument *self);
void cg_document_unref (CgDocument *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CgDocument, cg_document_unref)
