#include "app/table/cg-glossary.h"

#include <glib/gi18n.h>

const char *
cg_glossary_explain (const char *title)
{
  static const char *const terms[][2] = {
    { N_ ("Inclusive"),
      N_ ("The cost of the function and of all that it calls, with nothing counted twice") },
    { N_ ("Self"), N_ ("The cost of the function’s own code") },
    { N_ ("Calls"), N_ ("How often the function was called") },
    { N_ ("Cost"), N_ ("The cost that arose here, or under this call") },
    { N_ ("Per Call"), N_ ("The cost under this call, divided by how often it was made") },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (terms); i++)
    if (g_str_equal (title, _ (terms[i][0])))
      return _ (terms[i][1]);
  return NULL;
}
