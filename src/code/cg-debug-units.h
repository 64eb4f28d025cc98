/* An index of a binary's DWARF: which function, inlined into which, holds an address, and in which
 * scope a declaration stands. libdw answers both only by walking a unit from its start.
 *
 * A unit is walked once, when it is first asked about. One thread uses the index at a time. */
#pragma once

#include "base/cg-vector.h"

#include <elfutils/libdw.h>

typedef struct _CgDebugUnits CgDebugUnits;

/* A namespace, type, function or inlined call. */
typedef struct _CgScope
{
  Dwarf_Die die;
  int tag;
  guint32 to_parent; /* how many scopes before it its parent is; 0 at the top of its unit */
  guint32 n_inside;  /* how many of the scopes that follow it are inside it */
} CgScope;

static inline CgScope *
cg_scope_get_parent (CgScope *self)
{
  return self->to_parent > 0 ? self - self->to_parent : NULL;
}

/* Borrows @dwarf. */
CgDebugUnits *cg_debug_units_new (Dwarf *dwarf);
void cg_debug_units_free (CgDebugUnits *self);

/* Sets *@unit to the unit that holds @address. */
gboolean cg_debug_units_find_unit (CgDebugUnits *self, guint64 address, Dwarf_Die *unit);
/* Lends the innermost function or inlined call of @unit at @address, or returns NULL. */
CgScope *cg_debug_units_find_code (CgDebugUnits *self, Dwarf_Die *unit, guint64 address);
/* Lends the scope that @die is, or returns NULL. */
CgScope *cg_debug_units_find_scope (CgDebugUnits *self, Dwarf_Die *die);
/* Lends all scopes of the unit of @die. */
CgScope *cg_debug_units_list_scopes (CgDebugUnits *self, Dwarf_Die *die, gsize *n_scopes);
/* FALSE if the unit of @die has only lines and bare names, as with -g1. */
gboolean cg_debug_units_has_types (CgDebugUnits *self, Dwarf_Die *die);
