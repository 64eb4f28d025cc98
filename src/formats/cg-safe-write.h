/* The one check before every file that Callgaze writes for its user: an input is never replaced,
 * and notes that would be lost are kept under another name. Any thread; all of it blocks. */
#pragma once

#include "formats/cg-document.h"

#include <gio/gio.h>

/* What is about to be written. Its pointers are borrowed. */
typedef struct
{
  const CgDocument *document; /* that the content was made from; NULL if there is none */
  gboolean is_document;       /* the content is that document, with all its notes and views */
  GFile *own_file; /* the document's own, which the content may replace if it is one; may be NULL */
  gboolean is_known_version; /* the user has the file's notes before them, and edits those */
} CgWrite;

/* Fails with G_IO_ERROR_READ_ONLY if @file is among the inputs of the document or of its bases.
 * cg_safe_write() checks this too; asking first saves making the content. */
gboolean cg_safe_write_check (GFile *file, const CgWrite *write, GError **error);

/* Replaces @file by @content, atomically. If it is a document with notes, views or formulas that
 * the content lacks, a copy stays as "NAME~", and *@remark is a new sentence that says so, which
 * the user must see. Otherwise *@remark is NULL. */
gboolean cg_safe_write (GFile *file, GBytes *content, const CgWrite *write, char **remark,
                        GError **error);

/* Whether @file is a document. *@annotations is new, and NULL unless they could be read. */
gboolean cg_file_read_annotations (GFile *file, CgAnnotations **annotations);
