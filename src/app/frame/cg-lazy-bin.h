/* Makes a child of the type "child-type" when it is first shown or entered, so that a window builds
 * only what its first screen needs. Main thread only. */
#pragma once

#include <adwaita.h>

#define CG_TYPE_LAZY_BIN (cg_lazy_bin_get_type ())
G_DECLARE_FINAL_TYPE (CgLazyBin, cg_lazy_bin, CG, LAZY_BIN, AdwBin)
