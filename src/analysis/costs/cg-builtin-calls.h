/* Where PHP's built-in functions were called from. Xdebug puts them in a file "php:internal" that
 * does not exist, at the line numbers of their calls, so only the calls say which file is meant.
 * Immutable. */
#pragma once

#include "model/cg-positions.h"
#include "model/cg-profile.h"

#define CG_BUILTIN_FILE "php:internal"

typedef struct
{
  CgId builtin;
  CgId caller;
  CgPosition position;
  double weight;
} CgBuiltinCall;

/* Ordered by built-in function and line. */
typedef CG_VECTOR (CgBuiltinCall) CgBuiltinCalls;

/* Fills @self, which is empty, from one part. Calls made by built-in functions are left out. */
void cg_builtin_calls_read (CgBuiltinCalls *self, const CgSymbols *symbols,
                            const CgRecords *records);
/* Lends the calls of @builtin at lines of that number, and counts them. */
const CgBuiltinCall *cg_builtin_calls_find (const CgBuiltinCalls *self, CgId builtin, guint32 line,
                                            gsize *n_calls);
