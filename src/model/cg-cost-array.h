/* One cost for each event of a profile, indexed by event id. A boxed value, which its maker fills
 * and any thread may then read. */
#pragma once

#include "base/cg-types.h"

#include <glib-object.h>

#define CG_TYPE_COST_ARRAY (cg_cost_array_get_type ())

typedef struct
{
  guint length;
  CgCost costs[];
} CgCostArray;

GType cg_cost_array_get_type (void);
/* Every cost starts as CG_COST_UNKNOWN. */
CgCostArray *cg_cost_array_new (guint length);
CgCostArray *cg_cost_array_copy (const CgCostArray *self);
void cg_cost_array_free (CgCostArray *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CgCostArray, cg_cost_array_free)
