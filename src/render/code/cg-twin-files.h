/* Which source file of a comparison's base is which of the profile, and which line became which.
 * One thread makes it, which reads the files and so blocks; then it is immutable. */
#pragma once

#include "analysis/costs/cg-site-costs.h"
#include "code/cg-source.h"

typedef enum
{
  CG_TWIN_NONE,      /* the profile has no costs in such a file */
  CG_TWIN_APART,     /* nothing says which line is which */
  CG_TWIN_BY_NUMBER, /* a text is missing, but the lines that ran suggest that they are the same */
  CG_TWIN_SAME,
  CG_TWIN_ALIGNED, /* the texts differ */
} CgTwinKind;

/* Files are strings of the common graph. */
typedef struct
{
  CgTwinKind kind;
  CgId base_file;
  CgId own_file;
  CgSource *base_source; /* NULL unless the text that was profiled is at hand */
  /* Only if aligned, by line number: for the base's, the profile's line that it is or follows. */
  CgIdVector own_lines;
  CgByteVector is_base_only;
  CgByteVector is_own_only;
} CgTwinFile;

typedef struct
{
  CG_VECTOR (CgTwinFile) files;
  CgId *by_base_file; /* for each common string, a position among those, or CG_NONE */
  CgId *by_own_file;
} CgTwinFiles;

/* For the files that @base_sites and @own_sites name, both in terms of the common graph. */
CgTwinFiles *cg_twin_files_new (const CgAnalysis *analysis, const CgOrigin *origin,
                                const CgSiteCosts *own_sites, const CgSiteCosts *base_sites);
/* Lends the twin of one of the profile's files, or returns NULL. @self may be NULL. */
const CgTwinFile *cg_twin_files_find (const CgTwinFiles *self, CgId own_file);
void cg_twin_files_free (CgTwinFiles *self);

/* Where the sources and binaries of the side that is not the open profile are. */
const CgOrigin *cg_origin_get_other (const CgOrigin *origin, const CgAnalysis *analysis);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CgTwinFiles, cg_twin_files_free)
