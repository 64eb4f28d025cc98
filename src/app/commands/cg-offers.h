/* What Ctrl+K offers for a query: commands, saved views, events and functions. Each is a title and
 * the action that it stands for, so an offer borrows nothing and may change threads. */
#pragma once

#include "app/cg-file-window.h"
#include "app/commands/cg-commands.h"

#define CG_MAX_FOUND_FUNCTIONS 12

/* Owns its strings, which are plain UTF-8, and its parameter. */
typedef struct
{
  char *title;
  char *remark;             /* what kind of thing it is, or where; may be NULL */
  const CgCommand *command; /* for its keys; may be NULL */
  gboolean is_on;
  char *action;
  GVariant *parameter; /* may be NULL */
} CgOffer;

/* Returns an empty array of CgOffer. */
GArray *cg_offers_new (void);
/* Adds the saved views, the commands that can be run now, and the events. Every word of @query must
 * start a word of the title. Main thread only. */
void cg_offers_add_commands (GArray *offers, CgFileWindow *window, const char *query);
/* Returns the most expensive functions that match, those that do by name first. *@is_exact tells
 * whether the first is called just @query. Blocks, on any thread. */
GArray *cg_offers_find_functions (const CgAnalysis *analysis, const char *query, gboolean *is_exact,
                                  GCancellable *cancellable);
