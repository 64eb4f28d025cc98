/* Which function of a base profile is which of another; no function has two partners.
 * docs/figures.md gives the rules. Immutable and shared between threads. */
#pragma once

#include "model/cg-symbols.h"
#include "state/cg-target.h"

typedef struct
{
  CgSymbols *own;
  CgSymbols *base;
  CgSymbols *common; /* those of `own` under the same ids, followed by what only the base has */
  /* For each of the base's, the common one. Both are NULL where the two sides are one profile. */
  CgId *functions;
  CgId *strings;
} CgMatching;

CgMatching *cg_matching_new (CgProfile *own_profile, CgProfile *base_profile);
CgMatching *cg_matching_ref (CgMatching *self);
void cg_matching_unref (CgMatching *self);

static inline CgId
cg_matching_map_function (const CgMatching *self, CgId function)
{
  return self->functions != NULL && function != CG_NONE ? self->functions[function] : function;
}

static inline CgId
cg_matching_map_string (const CgMatching *self, CgId string)
{
  return self->strings != NULL ? self->strings[string] : string;
}

/* Returns the base's id for a common function, or CG_NONE. */
CgId cg_matching_find_in_base (const CgMatching *self, CgId function);
/* Returns @target with its function as the base names it. */
CgTarget *cg_matching_translate (const CgMatching *self, const CgTarget *target);
