/* The limits on input, which docs/formats.md lists. They are far above real use, and keep a damaged
 * or hostile file from taking all the time or memory there is. */
#pragma once

#include <glib.h>

typedef enum
{
  CG_LIMIT_EVENTS,
  CG_LIMIT_PARTS,
  CG_LIMIT_CONTEXTS,
  CG_LIMIT_NAME_BYTES,
  CG_LIMIT_NESTING,
  CG_LIMIT_TOKEN_BYTES,
  CG_LIMIT_COMPRESSION,
  CG_N_LIMITS,
} CgLimit;

guint64 cg_limit_get (CgLimit limit);
/* Fails with CG_ERROR_LIMIT, in words that name the limit, if @amount is past it. */
gboolean cg_limit_check (CgLimit limit, guint64 amount, GError **error);
