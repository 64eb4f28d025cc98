/* Runs one function on several threads, which share out the work among themselves. */
#pragma once

#include <glib.h>

typedef void (*CgParallelFunc) (guint thread, gpointer data);

/* Calls @func with each number below @n_threads, and returns when all are done. Number 0 runs on
 * the calling thread, and so does any for which no thread can be started. */
void cg_run_in_parallel (guint n_threads, CgParallelFunc func, gpointer data);
