#pragma once

#include "analysis/trees/cg-places.h"

/* Every stack is spelled out, so the text grows with the square of the depth. */
#define CG_FOLDED_MAX_BYTES ((gsize) 1 << 30)

/* Returns a line "main;parse;lex 120" for each stack that has self cost. */
GBytes *cg_folded_write (CgPlaces *places, GError **error);
