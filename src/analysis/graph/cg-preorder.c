#include "analysis/graph/cg-preorder.h"

/* Parents come before their children in the table, so two passes do without a stack. */
CgId *
cg_preorder_of_contexts (CgProfile *profile)
{
  CgId n_contexts;
  const CgContext *contexts = cg_profile_get_contexts (profile, &n_contexts);
  g_autofree CgId *sizes = g_new0 (CgId, (gsize) n_contexts + 1);
  g_autofree CgId *next_free = g_new0 (CgId, (gsize) n_contexts + 1);
  CgId *order = g_new0 (CgId, n_contexts);

  for (CgId context = n_contexts; context-- > 0;)
    sizes[MIN (contexts[context].parent, n_contexts)] += ++sizes[context];
  for (CgId context = 0; context < n_contexts; context++)
    {
      CgId *position = &next_free[MIN (contexts[context].parent, n_contexts)];

      order[*position] = context;
      next_free[context] = *position + 1;
      *position += sizes[context];
    }
  return order;
}
