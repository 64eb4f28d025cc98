/* Runs work on several threads, and waits for it. */
#pragma once

#include <glib.h>

/* One for each processor, up to @most. */
guint cg_count_threads (gsize most);

/* Where a thread's even share of @n_items starts. It ends where the next thread's does. */
static inline guint32
cg_find_stretch (gsize n_items, guint thread, guint n_threads)
{
  return (guint32) (n_items * thread / n_threads);
}

typedef void (*CgParallelFunc) (guint thread, gpointer data);

/* Calls @func with each number below @n_threads, and returns when all are done. Number 0 runs on
 * the calling thread, and so does any for which no thread can be started. */
void cg_run_in_parallel (guint n_threads, CgParallelFunc func, gpointer data);

typedef void (*CgTaskFunc) (gpointer data);

/* Calls both, and returns when they are done. They run side by side if @is_worth_a_thread and there
 * is a second processor. */
void cg_run_both (gboolean is_worth_a_thread, CgTaskFunc first, CgTaskFunc second, gpointer data);
