/* The two ways of charging: along stacks, and through a call graph. */
#pragma once

#include "analysis/findings/cg-charges.h"

void cg_charges_sum_stacks (CgCharges *self);
CgChargeDetail cg_charges_explain_stacks (const CgCharges *self, CgId function);
/* Returns what @function is charged, and fills in @detail. */
CgCost cg_charges_follow_calls (CgCharges *self, CgId function, CgChargeDetail *detail);
