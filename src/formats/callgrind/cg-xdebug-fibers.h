/* Repairs a part in which Xdebug profiled PHP's fibers. It runs on the reader's thread, once the
 * part has ended. */
#pragma once

#include "model/cg-part.h"
#include "model/cg-symbols.h"

gboolean cg_xdebug_has_fibers (const CgRecords *records, const CgSymbols *symbols);
/* Makes each moment count once, and puts the fibers under the calls that ran them. */
void cg_xdebug_repair_fibers (CgRecords *records, const CgSymbols *symbols);
