#include "base/cg-error.h"

#include <glib/gi18n.h>

G_DEFINE_QUARK (cg - error - quark, cg_error)

void
cg_error_set_unknown_format (GError **error)
{
  g_set_error_literal (error, CG_ERROR, CG_ERROR_UNKNOWN_FORMAT,
                       _ ("The file is not a profile in any format that Callgaze reads"));
}
