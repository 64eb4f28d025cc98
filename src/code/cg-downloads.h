/* Fetches binaries and debug files from the debuginfod servers that DEBUGINFOD_URLS names. This is
 * the only code that uses the network, and it runs only when the user has asked for it. */
#pragma once

#include <gio/gio.h>

/* Returns the path in debuginfod's cache of the binary of that build, or else of its debug file.
 * Blocks. Fails with CG_ERROR_NOT_FOUND if no server has it; messages are clauses. */
char *cg_download (const char *build_id, gboolean debug_file, GCancellable *cancellable,
                   GError **error);
