/* A loaded profile. It is immutable, so any thread may read it. All getters lend. */
#pragma once

#include "model/cg-event-type.h"
#include "model/cg-moments.h"
#include "model/cg-part.h"
#include "model/cg-symbols.h"

#include <gio/gio.h>

typedef enum
{
  CG_CONTEXT_FRAME,
  CG_CONTEXT_INLINED,
  CG_CONTEXT_LOOP,
  CG_CONTEXT_STATEMENT,
  CG_CONTEXT_FRAGMENT, /* inlined code that is no call, such as a macro */
  CG_CONTEXT_LABELS,   /* its file is a line "key=value" for each label of the statements in it */
} CgContextKind;

/* A node of the context tree. Its parent comes before it in the table. */
typedef struct
{
  CgId parent;   /* CG_NONE for a root */
  CgId function; /* for what is no call, the function that holds it */
  CgId file;
  guint32 line;
  CgContextKind kind;
  /* Of a statement's instruction, or inside a frame's call instruction, as its binary numbers it.
   * It is 0 if unknown, and for inlined frames. */
  guint64 address;
} CgContext;

static inline gboolean
cg_context_is_call (const CgContext *context)
{
  return context->kind <= CG_CONTEXT_INLINED;
}

/* What a filter made of a context. */
typedef struct
{
  CgId context;    /* in the new tree; CG_NONE if it is dropped */
  gboolean merged; /* it gives its cost to that context, but is no call of it */
} CgContextImage;

/* A problem in the input that did not stop it from loading. The strings are UTF-8. */
typedef struct
{
  char *file;
  guint64 line; /* 0 if it concerns no line */
  char *message;
} CgWarning;

/* Later warnings are only counted. */
#define CG_MAX_WARNINGS 100

#define CG_TYPE_PROFILE (cg_profile_get_type ())
G_DECLARE_FINAL_TYPE (CgProfile, cg_profile, CG, PROFILE, GObject)

/* The format that the profile was recorded in, such as "callgrind". */
const char *cg_profile_get_format (CgProfile *self);
CgSymbols *cg_profile_get_symbols (CgProfile *self);
/* The profile without the user's derived events. */
CgProfile *cg_profile_get_recorded (CgProfile *self);
/* FALSE for sampled formats, whose call counts are unknown. */
gboolean cg_profile_has_call_counts (CgProfile *self);
/* Whether costs are missing because the input was cut short, or records of it could not be read. */
gboolean cg_profile_is_damaged (CgProfile *self);
/* FALSE if it is only counters. */
gboolean cg_profile_has_functions (CgProfile *self);
/* FALSE if it is flat. */
gboolean cg_profile_has_calls (CgProfile *self);

/* There is at least one event and one part. */
guint cg_profile_count_events (CgProfile *self);
CgEventType *cg_profile_get_event (CgProfile *self, CgId event);
/* Returns CG_NONE if there is no such event. */
CgId cg_profile_find_event (CgProfile *self, const char *name);
guint cg_profile_count_parts (CgProfile *self);
CgPart *cg_profile_get_part (CgProfile *self, CgId part);
const CgRecords *cg_profile_get_records (CgProfile *self, CgId part);

/* New list models of CgEventType and of CgPart, for the main thread. */
GListModel *cg_profile_list_events (CgProfile *self);
GListModel *cg_profile_list_parts (CgProfile *self);

/* A selection of parts is one byte for each part, 1 where it counts. Returns the file's own. */
GBytes *cg_profile_dup_default_parts (CgProfile *self);

/* Empty unless the file holds stacks. */
const CgContext *cg_profile_get_contexts (CgProfile *self, CgId *n_contexts);

/* Whether any part has a series, and whether any has a heap log. */
gboolean cg_profile_has_times (CgProfile *self);
gboolean cg_profile_has_heap_logs (CgProfile *self);
/* Either: a range can be selected. Otherwise the rest of this group says nothing. */
gboolean cg_profile_has_axis (CgProfile *self);
CgAxisUnit cg_profile_get_axis_unit (CgProfile *self);
/* The duration in seconds; NAN if there is no axis, or it counts something else. */
double cg_profile_get_seconds (CgProfile *self);
/* Time 0: the earliest timestamp, on the clock of the series and moments. */
CgTime cg_profile_get_start (CgProfile *self);
/* From there to the latest timestamp. */
CgTime cg_profile_get_duration (CgProfile *self);
guint cg_profile_count_moments (CgProfile *self);
CgMoments *cg_profile_get_moments (CgProfile *self, guint row);
/* A filtered profile shares its series with the one that it was made from, so they name that one's
 * contexts. The first returns that profile, or else @self. The second returns what became of each
 * of its contexts, or else NULL. */
CgProfile *cg_profile_get_timed (CgProfile *self);
const CgContextImage *cg_profile_get_images (CgProfile *self);

/* The first CG_MAX_WARNINGS warnings, and how many there were in all. */
const CgWarning *cg_profile_get_warnings (CgProfile *self, guint *n_kept);
guint64 cg_profile_count_warnings (CgProfile *self);
/* Returns "file:line: message", without what is unknown. */
char *cg_warning_to_string (const CgWarning *warning);
