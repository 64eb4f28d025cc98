/* What the readers of memory profiles share: stacks of allocating frames, and the one part that a
 * file makes. It belongs to the builder's thread. */
#pragma once

#include "formats/cg-reader.h"
#include "formats/cg-repairs.h"
#include "formats/stacks/cg-stacks.h"
#include "model/cg-heap-events.h"

typedef struct
{
  CgId function;
  CgId file;
  guint32 line;    /* 0 if it is not known */
  guint64 address; /* 0 if it is not known; an inlined frame has that of the frame around it */
} CgHeapFrame;

typedef CG_VECTOR (CgHeapFrame) CgHeapFrames;

typedef struct
{
  CgBuilder *builder; /* borrowed */
  CgStacks *stacks;   /* only for making contexts */
  CgRepairs repairs;
  CgExecutionInfo *info;
  CgIdVector events;
} CgHeapReading;

void cg_heap_reading_init (CgHeapReading *self, CgBuilder *builder);
void cg_heap_reading_clear (CgHeapReading *self);

/* The first event is shown first, and the part's columns are in this order. */
void cg_heap_reading_add_event (CgHeapReading *self, CgHeapEvent event);
void cg_heap_reading_add_other_event (CgHeapReading *self, const char *name, CgUnit unit);
void cg_heap_reading_set_command (CgHeapReading *self, CgSpan command);
/* Starts the part, once all events are added, and lends its records. */
const CgRecords *cg_heap_reading_begin_part (CgHeapReading *self);
/* Makes the part from @log alone, which it seals. */
gboolean cg_heap_reading_add_log (CgHeapReading *self, CgHeapLog *log, GError **error);

/* A frame without a name is called by its address. */
CgHeapFrame cg_heap_reading_make_frame (CgHeapReading *self, CgSpan name, CgId file, guint32 line,
                                        CgId object, guint64 address);
/* For Valgrind's "0x1092D6: f(int) (shop.cpp:23)" and "0x48FE7B9: ??? (in /lib/libc.so.6)". */
CgHeapFrame cg_heap_reading_parse_frame (CgHeapReading *self, CgSpan label);
/* Whether the frame is malloc(), operator new or the like, whose caller takes the cost. */
gboolean cg_heap_reading_is_allocator (const CgHeapReading *self, const CgHeapFrame *frame);
/* Returns the context for the cost of a stack of Valgrind's, whose innermost frame comes first. */
CgId cg_heap_reading_add_stack (CgHeapReading *self, const CgHeapFrame *frames, gsize n_frames);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CgHeapReading, cg_heap_reading_clear)
