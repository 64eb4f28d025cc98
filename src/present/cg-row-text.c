#include "present/cg-row-text.h"

#include "present/cg-entry-text.h"

#include <glib/gi18n.h>

char *
cg_row_describe (const CgRow *self, const CgPlaces *places)
{
  return cg_entry_describe (&(CgEntry){ .kind = CG_ENTRY_BRANCH,
                                        .figures = places->figures,
                                        .row = *self,
                                        .is_estimated = places->estimated,
                                        .call = CG_NONE });
}

const char *
cg_places_explain_estimate (void)
{
  return _ ("This profile records who calls whom, but not whole stacks. Each function’s cost is "
            "therefore shared out among its callers in proportion, as if it did the same work for "
            "all of them, and a cycle is one step.\n\nFor truer paths, run Callgrind with "
            "--separate-callers=10.");
}
