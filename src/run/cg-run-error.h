/* Why a recording could not be made. */
#pragma once

#include <glib.h>

#define CG_RUN_ERROR (cg_run_error_quark ())

typedef enum
{
  CG_RUN_ERROR_COMMAND,    /* the recipe itself is at fault */
  CG_RUN_ERROR_MISSING,    /* the profiler is not installed */
  CG_RUN_ERROR_REFUSED,    /* by the kernel; Callgrind would work */
  CG_RUN_ERROR_NO_PROFILE, /* the run left none */
} CgRunError;

GQuark cg_run_error_quark (void);
