#include "analysis/ownership/cg-owner.h"

#include <glib/gi18n.h>

const char *const cg_owner_names[] = { "own", "library", "runtime", "kernel", NULL };

const char *
cg_owner_get_title (CgOwner owner)
{
  static const char *const titles[] = { N_ ("Your code"), N_ ("Libraries"), N_ ("Runtime"),
                                        N_ ("Kernel") };

  return _ (titles[owner]);
}
