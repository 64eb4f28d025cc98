/* Loading files as separate runs, as the work of a CgJob: it runs on any thread, and blocks. */
#pragma once

#include "app/files/cg-disk-jobs.h"

/* Whether they are several files, or a folder that is not one recording. Blocks for a moment. */
gboolean cg_files_may_be_runs (const GPtrArray *files);
/* From a CgLoadOrder to a CgDocument. */
gpointer cg_load_order_read_runs (gpointer data, GCancellable *cancellable, GError **error);
/* From a CgLoadOrder to a CgLoaded. */
gpointer cg_load_order_work_on_runs (gpointer data, GCancellable *cancellable, GError **error);
