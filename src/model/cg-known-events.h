/* What the event names of the common profilers mean: a static table, for any thread. */
#pragma once

#include "model/cg-event-kind.h"

typedef struct
{
  const char *title; /* translated and static; NULL if the name is not a known one */
  CgUnit unit;
  double scale;
  CgEventKind kind;
} CgKnownEvent;

/* A name that says nothing gives a summed count. */
CgKnownEvent cg_known_event_lookup (const char *name);
/* Translated and static. NULL unless @name is a PAPI preset. */
const char *cg_papi_event_get_title (const char *name);
