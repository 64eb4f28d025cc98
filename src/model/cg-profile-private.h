/* The profile's fields, for the builder that fills them. */
#pragma once

#include "model/cg-profile.h"

/* The contexts and warnings of a profile may be those of another. */
struct _CgProfile
{
  GObject parent_instance;
  char *format;
  CgProfile *extended;      /* if not NULL, this one only adds events to it */
  CgProfile *context_owner; /* if not NULL, this one has its contexts and warnings */
  CgSymbols *symbols;
  gboolean has_call_counts;
  gboolean is_damaged;
  GPtrArray *events;
  GHashTable *event_ids; /* from the name, which the event owns, to its id + 1 */
  GPtrArray *parts;
  CG_VECTOR (CgContext) contexts;
  CG_VECTOR (CgWarning) warnings;
  guint64 n_warnings;

  gboolean has_times; /* a part has a series */
  CgTime start;       /* on the file's clock; after `end` until a time is known */
  CgTime end;
  GPtrArray *moments;
  gboolean has_heap_logs;
  CgAxisUnit axis_unit;
  CgTime heap_end; /* the last tick of any heap log */
  /* Where the series name the contexts of another profile: that one, and a CgContextImage for each
   * of its contexts. */
  CgProfile *timed;
  GBytes *images;
};
