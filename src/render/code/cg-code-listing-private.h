/* Lays out the arrows of a listing's jumps side by side, on the thread that makes the listing. */
#pragma once

#include "render/code/cg-code-listing.h"

/* Gives the listing's jumps their tracks, the shortest innermost. What finds none has no arrow. */
void cg_code_listing_add_arrows (CgCodeListing *listing);
