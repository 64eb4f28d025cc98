#include "formats/perf/cg-perf-waits.h"

#include <stdlib.h>

gboolean
cg_perf_event_marks_waits (const char *name)
{
  static const char *const names[] = { "sched:sched_switch", "context-switches", "cs" };

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    if (g_str_has_prefix (name, names[i]) && strchr (":/", name[strlen (names[i])]) != NULL)
      return TRUE;
  return FALSE;
}

static int
compare_turns (gconstpointer first, gconstpointer second)
{
  const CgPerfTurn *a = first;
  const CgPerfTurn *b = second;

  if (a->thread != b->thread)
    return CG_COMPARE (a->thread, b->thread);
  if (a->time != b->time)
    return CG_COMPARE (a->time, b->time);
  return a->kind != b->kind ? CG_COMPARE (a->kind, b->kind) : CG_COMPARE (a->context, b->context);
}

/* A thread's last switch comes after its exit, and begins no wait. */
static void
list_waits_of_thread (const CgPerfTurn *turn, const CgPerfTurn *end, guint64 last_time,
                      CgPerfWaitFunc func, gpointer data)
{
  const CgPerfTurn *sample = NULL, *left = NULL, *began = NULL;
  gboolean has_exited = FALSE;

  for (; turn < end; turn++)
    if (turn->kind == CG_PERF_BLOCKS)
      sample = turn;
    else if (turn->kind == CG_PERF_SWITCHES_OUT)
      {
        left = has_exited ? NULL : turn;
        began = sample != NULL ? sample : turn;
        sample = NULL;
      }
    else
      {
        if (left != NULL && turn->kind == CG_PERF_SWITCHES_IN)
          func (began, left->time, turn->time, data);
        has_exited = turn->kind == CG_PERF_EXITS || (has_exited && turn + 2 >= end);
        left = sample = NULL;
      }
  if (left != NULL && left->time < last_time)
    func (began, left->time, last_time, data);
}

/* Thread 0 is a processor's idleness, and thread -1 one that is already gone. */
void
cg_perf_list_waits (CgPerfRecording *recording, guint64 last_time, CgPerfWaitFunc func,
                    gpointer data)
{
  CgPerfTurn *turns = recording->turns.items;

  if (recording->turns.length > 0)
    qsort (turns, recording->turns.length, sizeof *turns, compare_turns);
  for (gsize first = 0, end = 0; first < recording->turns.length; first = end)
    {
      while (end < recording->turns.length && turns[end].thread == turns[first].thread)
        end++;
      if (turns[first].thread != 0 && turns[first].thread != G_MAXUINT32)
        list_waits_of_thread (turns + first, turns + end, last_time, func, data);
    }
}
