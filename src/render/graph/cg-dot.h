/* Runs Graphviz as a child process: its library is not safe beside other threads, and cannot be
 * stopped. */
#pragma once

#include <gio/gio.h>

/* Returns the output of "dot -Tplain" for @source. Blocks. The child is killed when @cancellable,
 * which may be NULL, is cancelled or after @timeout_ms. Fails with CG_ERROR_LAYOUT. From then
 * on the process ignores SIGPIPE. */
char *cg_dot_run (const char *source, guint timeout_ms, GCancellable *cancellable, GError **error);
