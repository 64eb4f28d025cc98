/* Works out what chance explains in a comparison, from its runs or its sample counts. Any thread.
 */
#pragma once

#include "model/cg-comparison.h"

/* @figures have a comparison that lacks only this. Returns NULL if there are neither runs nor
 * sample counts. */
CgNoise *cg_noise_measure (const CgFigures *figures);
