/* How finely a profile locates its costs, which decides whether Source and Code are offered.
 * Any thread may ask, and the answer takes less than a frame. */
#pragma once

#include "model/cg-profile.h"

typedef enum
{
  CG_DETAIL_LINES = 1 << 0,
  CG_DETAIL_ADDRESSES = 1 << 1,
} CgDetail;

CgDetail cg_profile_find_detail (CgProfile *profile);
