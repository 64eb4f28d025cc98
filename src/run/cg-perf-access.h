/* What the kernel lets this user measure with perf. It only asks, and changes nothing. Any thread.
 */
#pragma once

#include <glib.h>

/* Whether perf may sample @pid, which is 0 for a program that Callgaze starts. The error explains
 * a refusal. Waits can only be measured by someone who may also watch the kernel. */
gboolean cg_perf_check_access (int pid, gboolean *may_watch_kernel, GError **error);
/* The size of the buffer, in KiB, that perf can be sure to get for each processor. */
guint cg_perf_get_buffer_size (void);
