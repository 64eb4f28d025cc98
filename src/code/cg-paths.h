/* From the path that a profile recorded to where that file may be on this machine. All of it
 * blocks. */
#pragma once

#include <glib.h>

/* What is known of where a profile came from. Its pointers are borrowed, and may be NULL. */
typedef struct _CgOrigin
{
  const char *folder;   /* that holds the profile */
  gint64 time;          /* when it was written, in seconds since 1970; 0 if unknown */
  GHashTable *included; /* the source files in its document: from a recorded path to GBytes */
  const char *const *mappings;  /* "OLD=NEW" prefixes, tried before the remembered ones */
  const struct _CgOrigin *base; /* of the profile that it is compared with */
} CgOrigin;

/* Returns the paths to try, the likeliest first. */
GPtrArray *cg_paths_list_candidates (const CgOrigin *origin, const char *recorded);
/* Remembers that @recorded is at @actual, and so that its neighbours are around it. */
gboolean cg_paths_learn (const char *recorded, const char *actual, GError **error);
/* Whether the file has changed since the profile was written. */
gboolean cg_path_is_newer (const CgOrigin *origin, const char *path);
