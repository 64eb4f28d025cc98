/* The four answers to whose code a function is, and their names. */
#pragma once

#include <glib.h>

typedef enum
{
  CG_OWNER_USER,
  CG_OWNER_LIBRARY,
  CG_OWNER_RUNTIME,
  CG_OWNER_KERNEL,
  CG_N_OWNERS,
} CgOwner;

/* The names used in reports, in the order of the enum, NULL-terminated. */
extern const char *const cg_owner_names[];
/* "Your code", "Libraries"…: translated and static. */
const char *cg_owner_get_title (CgOwner owner);
