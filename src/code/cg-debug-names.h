/* The qualified name of a function in DWARF, the same wherever its code went.
 *
 * That is its demangled linkage name. But GCC gives none to what is private to a file, which takes
 * in every lambda and every template that is instantiated with one. Those are spelled here from
 * their scopes and types, as the demangler would spell them. One thread uses it at a time. */
#pragma once

#include "code/cg-debug-units.h"

typedef struct _CgDebugNames CgDebugNames;

/* Borrows @units. */
CgDebugNames *cg_debug_names_new (CgDebugUnits *units);
void cg_debug_names_free (CgDebugNames *self);

/* Lends the name that the linker knows @function by, or returns NULL. */
const char *cg_debug_get_linkage_name (Dwarf_Die *function);
/* Returns the first declaration of @die, which alone stands in the scope that its name belongs to.
 */
Dwarf_Die cg_debug_find_declaration (Dwarf_Die *die);
/* Returns the name of a function or an inlined call, or NULL if it has none. */
char *cg_debug_names_dup (CgDebugNames *self, Dwarf_Die *function);
