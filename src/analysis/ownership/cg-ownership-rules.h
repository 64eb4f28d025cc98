/* The one table that guesses whose code a function is. Each rule tests one trait of a function
 * against a list of patterns, and the first rule that fits any trait wins. Constant. */
#pragma once

#include "analysis/ownership/cg-owner.h"

typedef enum
{
  CG_TRAIT_NAME,      /* the stem of the qualified name */
  CG_TRAIT_FILE,      /* the source file, with forward slashes */
  CG_TRAIT_OBJECT,    /* the binary's path */
  CG_TRAIT_LIBRARY,   /* the last component of that */
  CG_TRAIT_NEIGHBOUR, /* the source file of another function, if this one has no file or object */
  CG_N_TRAITS,
} CgTrait;

typedef struct
{
  CgTrait trait;
  CgOwner owner;
  /* Divided by "|". A "*" at either end stands for any text. */
  const char *patterns;
  gboolean is_plumbing;
} CgOwnershipRule;

/* The last rule has no patterns, and holds where no other does. There are fewer than 255. */
extern const CgOwnershipRule cg_ownership_rules[];
