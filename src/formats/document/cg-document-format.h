/* Callgaze's own format, which docs/format.md specifies. Any thread; reading and writing block. */
#pragma once

#include "formats/cg-document.h"
#include "formats/io/cg-input.h"

#define CG_DOCUMENT_VERSION "1.1"
#define CG_DOCUMENT_SUFFIX ".callgaze"

gboolean cg_document_recognise (const char *head, gsize length);
/* If only the profile is damaged, the result has the notes and says so in `damage`. */
CgDocument *cg_document_read (CgInput *input, GError **error);
/* Reads only the notes, views and formulas. The views have no bases. */
CgAnnotations *cg_document_read_annotations (CgInput *input, GError **error);
/* Returns the ZIP. @document must have a profile. @cancellable may be NULL. */
GBytes *cg_document_write (const CgDocument *document, GCancellable *cancellable, GError **error);
