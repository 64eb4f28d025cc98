/* A function's lines with their costs, in a section for each file. Immutable. */
#pragma once

#include "render/code/cg-twin-files.h"

typedef struct
{
  guint32 number; /* 0 for cost without a line */
  guint section;
  const CgSiteCost *sites;
  guint n_sites;
  double weight; /* of its own cost and its calls */
} CgLine;

typedef struct
{
  CgId file;
  gsize first_line; /* the positions of its lines, which are in order */
  gsize end_line;
  double weight;
  CgSource *source;      /* NULL if it is missing */
  gboolean lacks_source; /* so that the user could point to it */
  char *remark;          /* why it is missing or may not fit, as a sentence; or NULL */
} CgSection;

typedef struct
{
  CgAnalysis *analysis;
  CgSiteCosts *sites;
  CgTwinFiles *twins; /* NULL unless a comparison has the function on both sides */
  CgId function;
  CG_VECTOR (CgLine) lines;
  CG_VECTOR (CgSection) sections; /* the function's own file first, then by falling weight */
  CgIdVector ranking; /* the positions of the lines that cost something, the heaviest first */
  double heaviest_site;
} CgSourceListing;

/* Reads the files, and so blocks. */
CgSourceListing *cg_source_listing_new (const CgAnalysis *analysis, CgId function,
                                        const CgOrigin *origin);
CgSourceListing *cg_source_listing_ref (CgSourceListing *self);
void cg_source_listing_unref (CgSourceListing *self);

/* Lends the line, or returns NULL if nothing happened there. */
const CgLine *cg_source_listing_find (const CgSourceListing *self, guint section, guint32 number);
/* "+" or "−" for a line that the base does not have, by which side is after; else "". */
const char *cg_source_listing_get_mark (const CgSourceListing *self, guint section, guint32 number);
/* Returns what is listed under a line, in words: a call, a jump, or a line that only the base has.
 */
char *cg_source_listing_describe (const CgSourceListing *self, const CgSiteCost *site);
/* Returns the recorded paths of all files that carry cost in any part and event, the heaviest in
 * the present figures first. */
GPtrArray *cg_source_files_list (const CgAnalysis *analysis);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CgSourceListing, cg_source_listing_unref)
