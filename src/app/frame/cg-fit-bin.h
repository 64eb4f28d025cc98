/* Shows its child only where all of it fits, and never asks for that room. The read-only property
 * "fits" lets something else stand in, as libadwaita's breakpoints do from 1.4 on. Main thread
 * only. */
#pragma once

#include <adwaita.h>

#define CG_TYPE_FIT_BIN (cg_fit_bin_get_type ())
G_DECLARE_FINAL_TYPE (CgFitBin, cg_fit_bin, CG, FIT_BIN, AdwBin)
