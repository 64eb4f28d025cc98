/* Fills a profile. Readers of every format write to one of these; it belongs to one thread. */
#pragma once

#include "model/cg-block-writer.h"
#include "model/cg-profile.h"

typedef struct _CgBuilder CgBuilder;

/* A derived event or a description, kept until every recorded event is known. */
typedef struct
{
  char *name;
  char *formula;     /* may be NULL */
  char *description; /* may be NULL */
} CgEventDefinition;

CgBuilder *cg_builder_new (void);
/* Starts a profile with these functions, to which none may be added. */
CgBuilder *cg_builder_new_with_symbols (CgSymbols *symbols);
/* Starts a profile with the functions and events of @profile, and none of its parts. */
CgBuilder *cg_builder_new_like (CgProfile *profile);
/* Starts one that shares all of @profile, and to which only derived events may be added. */
CgBuilder *cg_builder_new_extending (CgProfile *profile);
/* Starts one with the events, contexts, warnings and time axis of @profile, and none of its parts.
 * No context may be added. */
CgBuilder *cg_builder_new_sharing_contexts (CgProfile *profile);
void cg_builder_free (CgBuilder *self);

/* The unfinished profile, lent for looking things up. */
CgProfile *cg_builder_get_profile (CgBuilder *self);
CgSymbols *cg_builder_get_symbols (CgBuilder *self);
/* Takes the sites of the current part. */
CgBlockWriter *cg_builder_get_block_writer (CgBuilder *self);

/* The first format given stays. */
void cg_builder_set_format (CgBuilder *self, const char *format);
void cg_builder_set_has_call_counts (CgBuilder *self, gboolean has_call_counts);

/* Returns the event of that name, adding it if it is new. */
CgId cg_builder_add_event (CgBuilder *self, const char *name);
/* Adds an event of another profile, whose name must be new. */
void cg_builder_share_event (CgBuilder *self, CgEventType *event);
/* Copies its arguments. A later definition of a name fills in or replaces an earlier one. */
void cg_builder_define_event (CgBuilder *self, const char *name, const char *formula,
                              const char *description);
/* The CgEventDefinitions so far, lent. */
const GPtrArray *cg_builder_get_definitions (CgBuilder *self);
/* Lends the definition of that name, or returns NULL. */
const CgEventDefinition *cg_builder_find_definition (CgBuilder *self, const char *name);

/* Ends the current part and starts one with these events as its columns. The part is lent. */
CgPart *cg_builder_begin_part (CgBuilder *self, const CgId *events, gsize n_events);
/* Brings the current part's records up to date. Nothing more can be added to it. */
void cg_builder_end_part (CgBuilder *self);

/* Returns the node of the context tree that equals @context, adding it if it is new. */
CgId cg_builder_add_context (CgBuilder *self, const CgContext *context);
/* Adds to a node's count and own costs in the current part. @costs has a value for each column. */
void cg_builder_add_context_cost (CgBuilder *self, CgId context, CgCost count, const CgCost *costs);
/* The same for one column. */
void cg_builder_add_context_value (CgBuilder *self, CgId context, CgCost count, gsize column,
                                   CgCost cost);
/* Forgets the current part's context rows, and the nodes that were added since it began. */
void cg_builder_drop_contexts (CgBuilder *self);

/* Seals @series and gives it to the current part, whose columns must include its events. Takes the
 * reference. It adds no cost to the part's rows. */
void cg_builder_take_series (CgBuilder *self, CgSeries *series);
/* Gives the current part a reference to the sealed @log. It adds no cost to the part's rows. A log
 * on another kind of axis than the profile's is left out, with a warning. */
void cg_builder_share_heap_log (CgBuilder *self, CgHeapLog *log);
/* Seals @moments and gives them to the profile, unless they are empty. Takes the reference. */
void cg_builder_take_moments (CgBuilder *self, CgMoments *moments);
/* The same for sealed ones, which are borrowed. */
void cg_builder_share_moments (CgBuilder *self, CgMoments *moments);
/* Says that the recording ran at least from @start to @end. Series and moments say so themselves.
 */
void cg_builder_cover_times (CgBuilder *self, CgTime start, CgTime end);
/* For a filter, once it has made a part for each of @input's: shares the series and moments of
 * @input without copying them. @images is borrowed, and has an entry for each context of @input. */
void cg_builder_carry_times (CgBuilder *self, CgProfile *input, const CgContextImage *images);

/* Names the file that the following warnings are about. */
void cg_builder_set_file (CgBuilder *self, const char *display_name);
/* @line is 0 if the warning concerns no line. The message need not be UTF-8. */
void cg_builder_warn (CgBuilder *self, guint64 line, const char *format, ...) G_GNUC_PRINTF (3, 4);
/* A warning that also marks the profile as damaged. */
void cg_builder_warn_of_damage (CgBuilder *self, guint64 line, const char *format, ...)
    G_GNUC_PRINTF (3, 4);
void cg_builder_set_damaged (CgBuilder *self);
/* Counts warnings whose text is no longer known. */
void cg_builder_count_warnings (CgBuilder *self, guint64 n_warnings);
/* Adds those of @profile, each under its own file's name. */
void cg_builder_copy_warnings (CgBuilder *self, CgProfile *profile);

/* Fails if the profile has passed a limit. Readers call it now and then, to stop early. */
gboolean cg_builder_check_limits (CgBuilder *self, GError **error);
/* Returns a new reference to the finished profile. Afterwards the builder may only be freed. */
CgProfile *cg_builder_finish (CgBuilder *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CgBuilder, cg_builder_free)
