/* The last round of matching. An address is no name: it changes with every build, and without this
 * round a root such as Callgrind's 0x…1ab70 would make a whole tree gone and new. Any thread. */
#pragma once

#include "model/cg-profile.h"

/* @functions has for each function of @base its partner in @own, or CG_NONE. Gives more of them
 * one, by what they call. */
void cg_match_nameless_callers (CgProfile *own, CgProfile *base, CgId *functions);
