/* Stands in for a block writer, which then packs the sites on another thread while the reader goes
 * on. It belongs to the reading thread, and until it is freed nothing else may use the writer or
 * its part's rows; only cg_block_writer_is_full() may be asked. */
#pragma once

#include "model/cg-block-writer.h"

typedef struct _CgSiteRelay CgSiteRelay;

/* Borrows @writer. */
CgSiteRelay *cg_site_relay_new (CgBlockWriter *writer);
/* Returns once the writer has all the sites. */
void cg_site_relay_free (CgSiteRelay *self);

/* Like the writer's functions of these names. */
void cg_site_relay_enter (CgSiteRelay *self, CgId function);
void cg_site_relay_add (CgSiteRelay *self, const CgSite *site);
