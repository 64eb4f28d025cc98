/* Runs Graphviz as a child process: its library is not safe beside other threads, and cannot be
 * stopped. */
#pragma once

#include <gio/gio.h>

#define CG_DOT_TIMEOUT_SECONDS 6

/* Returns the output of "dot -Tplain" for @source. Blocks. The child is killed when @cancellable,
 * which may be NULL, is cancelled or when time runs out. Fails with CG_ERROR_LAYOUT. From then
 * on the process ignores SIGPIPE. */
char *cg_dot_run (const char *source, GCancellable *cancellable, GError **error);
