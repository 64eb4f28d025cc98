/* The one error domain of Callgaze. The code says what a caller may do: damage can become a
 * warning, and a file of unknown format is skipped in a folder. Messages are translated sentences
 * for the user. */
#pragma once

#include <glib.h>

#define CG_ERROR (cg_error_quark ())

typedef enum
{
  CG_ERROR_EMPTY,
  CG_ERROR_UNKNOWN_FORMAT,
  CG_ERROR_DAMAGED,
  CG_ERROR_LIMIT,
  CG_ERROR_TOO_NEW,
  CG_ERROR_NOT_FOUND,
  CG_ERROR_LAYOUT,
  CG_ERROR_NO_DATA, /* a known format, without measurements */
  CG_ERROR_FORMULA,
  CG_ERROR_THRESHOLD, /* a comparison has passed it */
} CgError;

GQuark cg_error_quark (void);
void cg_error_set_unknown_format (GError **error);
