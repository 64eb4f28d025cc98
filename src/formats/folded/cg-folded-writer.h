/* Writes the top-down tree of one event as folded stacks. Any thread may call it. */
#pragma once

#include "analysis/trees/cg-places.h"

/* Every stack is spelled out, so the text grows with the square of the depth. */
#define CG_FOLDED_MAX_BYTES ((gsize) 1 << 30)

/* Returns a line "main;parse;lex 120" for each stack that has self cost. Adds to @losses a
 * sentence, for g_free(), about each thing that the text could not keep. */
GBytes *cg_folded_convert (CgPlaces *places, GPtrArray *losses, GError **error);
/* The same without a word of the losses. */
GBytes *cg_folded_write (CgPlaces *places, GError **error);
