/* Lays out the arrows of a listing's jumps side by side, on the thread that makes the listing. */
#pragma once

#include "render/code/cg-code-listing.h"

/* Gives the listing's jumps their lanes, the shortest innermost. What finds none has no arrow. */
void cg_jump_lanes_assign (CgCodeListing *listing);
