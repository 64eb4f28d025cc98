/* Reads files as separate runs into one document: see model/cg-runs.h. The files are read on every
 * core and joined in their order, so no more of them are in memory than there are cores. A run
 * keeps its costs by stack and function, but not its times. Any thread may run a load. */
#pragma once

#include "formats/cg-loader.h"

typedef struct
{
  GFile *file;  /* one run, or a folder whose files and subfolders are one each */
  double value; /* that its runs get; NAN for none */
} CgRunSource;

/* Only @range of each run is kept. A document that holds runs gives all of them, and if it is the
 * only source, it is the result. @options may be NULL. Blocks until it is done. */
CgDocument *cg_load_runs (const CgRunSource *sources, guint n_sources, CgRange range,
                          const CgLoadOptions *options, GError **error);
