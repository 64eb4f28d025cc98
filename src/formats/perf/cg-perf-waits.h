/* Pairs the switches of each thread into waits. A wait lasts from when the thread left its
 * processor until it got one again, and belongs to the stack that was sampled as it left. */
#pragma once

#include "formats/perf/cg-perf-recording.h"

/* @began is the turn of kind CG_PERF_BLOCKS, or else the switch itself, which has no context. */
typedef void (*CgPerfWaitFunc) (const CgPerfTurn *began, guint64 start, guint64 end, gpointer data);

/* Whether the samples of the event are taken as a thread leaves its processor. */
gboolean cg_perf_event_marks_waits (const char *name);
/* Reorders the recording's turns. What still waits at @last_time ends there. */
void cg_perf_list_waits (CgPerfRecording *recording, guint64 last_time, CgPerfWaitFunc func,
                         gpointer data);
