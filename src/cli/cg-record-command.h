/* "callgaze-cli record": runs a program under the profiler that suits it. Main thread only. */
#pragma once

#include <glib.h>

/* As the commands in cg-command.h. */
gboolean cg_record_main (int argc, char **argv, GError **error);
