/* The derived events that the user keeps for all profiles, in callgaze/events.json under the
 * configuration folder. A file that cannot be read is never replaced. Any thread; both functions
 * block. */
#pragma once

#include "state/cg-annotations.h"

/* Returns an array of CgUserEvent, which is empty without that file, or NULL if it is damaged. */
GPtrArray *cg_kept_events_read (GError **error);
/* Removes the one called @old_name and adds @event. Either may be NULL. */
gboolean cg_kept_events_replace (const char *old_name, CgUserEvent *event, GError **error);
