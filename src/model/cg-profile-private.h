/* The profile's fields, for the builder that fills them. */
#pragma once

#include "model/cg-profile.h"

struct _CgProfile
{
  GObject parent_instance;
  char *format;
  CgProfile
      *extended; /* if not NULL, this one only adds events, and has its contexts and warnings */
  CgSymbols *symbols;
  gboolean has_call_counts;
  GPtrArray *events;
  GHashTable *event_ids; /* from the name, which the event owns, to its id + 1 */
  GPtrArray *parts;
  CG_VECTOR (CgContext) contexts;
  CG_VECTOR (CgWarning) warnings;
  guint64 n_warnings;
};
