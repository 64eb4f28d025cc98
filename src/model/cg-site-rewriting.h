/* Writes the blocks and calls of a part anew, site by site, for a reader that has to correct what
 * it has already stored. The part must have ended, and its profile must still be with its builder.
 */
#pragma once

#include "model/cg-block-writer.h"

/* Adds to @writer whatever is to stand for @site of @function. @costs is a copy of the site's, with
 * a value for every column, and the site points to it. Both may be changed. */
typedef void (*CgSiteRewriter) (CgBlockWriter *writer, CgId function, CgSite *site, CgCost *costs,
                                gpointer data);

void cg_records_rewrite_sites (CgRecords *self, const CgSymbols *symbols, CgSiteRewriter rewrite,
                               gpointer data);
