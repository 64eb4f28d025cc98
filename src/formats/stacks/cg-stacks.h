/* Sums the costs of stacks for each thread, in whatever order they come, keeps their times where
 * there are any, and makes parts of them. It belongs to one thread. */
#pragma once

#include "formats/io/cg-scan.h"
#include "model/cg-builder.h"

typedef struct _CgStacks CgStacks;

/* What the counts of a track are. */
typedef enum
{
  CG_COUNT_NOTHING,
  CG_COUNT_SAMPLES, /* they become the event "samples" */
  CG_COUNT_CALLS,
} CgCounting;

/* A thread or the like. It becomes a part if it gets any cost. */
typedef struct
{
  char *label;           /* owned; may be NULL, and need not be UTF-8 */
  char *process;         /* the same; see cg_part_get_process() */
  CgExecutionInfo *info; /* owned; NULL until cg_stacks_get_info() */
  CgCounting counting;
  gboolean counts_twice; /* its time is in other tracks too, so it starts unselected */
} CgTrack;

/* The innermost frame of a stack so far, and the place in it that the next one is called from. */
typedef struct
{
  CgId context;
  CgId function;
  CgId file;
  guint32 line; /* 0 if it is not known */
} CgStackTop;

#define CG_EMPTY_STACK ((CgStackTop){ CG_NONE, CG_NONE, CG_EMPTY_STRING, 0 })

/* Borrows @builder. New tracks have @counting. */
CgStacks *cg_stacks_new (CgBuilder *builder, CgCounting counting);
void cg_stacks_free (CgStacks *self);
CgBuilder *cg_stacks_get_builder (CgStacks *self);

/* Tracks are numbered from 0 in the order of their keys' first use. */
CgId cg_stacks_find_track (CgStacks *self, CgSpan key);
/* Lent until the next track is made. */
CgTrack *cg_stacks_get_track (CgStacks *self, CgId track);
/* Lent. With CG_NONE, what each track has unless it got its own before. */
CgExecutionInfo *cg_stacks_get_info (CgStacks *self, CgId track);

/* The first event is the one that is shown first. A known one keeps its unit. */
CgId cg_stacks_find_event (CgStacks *self, CgSpan name, CgUnit unit, double scale);
/* The stored cost for @whole + @fraction of an event that started with the scale 1. The first
 * fraction makes the event a million times finer. */
CgCost cg_stacks_convert (CgStacks *self, CgId event, CgCost whole, double fraction);

/* A text ends at its first NUL. */
CgId cg_stacks_intern (CgStacks *self, CgSpan text);
CgId cg_stacks_add_function (CgStacks *self, CgSpan name, CgId file, CgId object);
/* @file and @line say where in @function the stack goes on or ends. */
void cg_stacks_push (CgStacks *self, CgStackTop *top, CgContextKind kind, CgId function, CgId file,
                     guint32 line);
/* The context for the self cost of a stack: its line if it has one, and "[unknown]" if it is empty.
 */
CgId cg_stacks_find_leaf (CgStacks *self, const CgStackTop *top);
/* The same for a sample with @labels: a line "key=value" for each, or empty. */
CgId cg_stacks_find_labelled_leaf (CgStacks *self, const CgStackTop *top, CgSpan labels);
/* @event is CG_NONE for a count alone. */
void cg_stacks_add (CgStacks *self, CgId track, CgId context, CgId event, CgCost cost,
                    CgCost count);

/* The rest of the ways to add cost keep its time, on any clock that the whole file shares. What
 * cg_stacks_add() adds belongs to the whole run, and to no range of it. */

/* Adds @cost and a count of 1, in any order of time. @event is CG_NONE for a count alone. */
void cg_stacks_add_sample (CgStacks *self, CgId track, CgId context, CgId event, CgCost cost,
                           CgTime time);
/* The same, but only for ranges: cg_stacks_add() is given the cost too, perhaps at finer contexts.
 */
void cg_stacks_date_sample (CgStacks *self, CgId track, CgId context, CgId event, CgCost cost,
                            CgTime time);
/* Adds the time from @start to @end to @event, which is in seconds, without a count. Waits may
 * come in any order. */
void cg_stacks_add_wait (CgStacks *self, CgId track, CgId context, CgId event, CgTime start,
                         CgTime end);
/* Starts a call inside the track's latest open one. Its own time goes to @event, which is in
 * seconds, at @context, and its count to the nearest frame from there. The starts and ends of one
 * track and event come in the order of time: one that is too early is put off. @arguments is a line
 * "name: value" for each, or empty. What is never ended lasts until the latest start or end. */
void cg_stacks_begin_interval (CgStacks *self, CgId track, CgId context, CgId event, CgTime start,
                               CgSpan arguments);
void cg_stacks_end_interval (CgStacks *self, CgId track, CgId event, CgTime end);
/* For intervals that overlap without nesting. The track's following ones go to a series of their
 * own, numbered @layer, in which time runs by itself. It is 0 at first. */
void cg_stacks_set_layer (CgStacks *self, CgId track, guint layer);

/* Fails past a limit. Readers call it now and then, to stop early. */
gboolean cg_stacks_check_limits (CgStacks *self, GError **error);
/* Adds the parts to the builder. Fails if there are none. */
gboolean cg_stacks_finish (CgStacks *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CgStacks, cg_stacks_free)
