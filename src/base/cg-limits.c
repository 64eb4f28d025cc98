#include "base/cg-limits.h"

#include "base/cg-error.h"
#include "base/cg-text.h"

#include <glib/gi18n.h>

static const struct
{
  guint64 most;
  gboolean is_size;
  const char *message;
} limits[CG_N_LIMITS] = {
  [CG_LIMIT_EVENTS] = { 100000, FALSE, N_ ("The profile is past the limit of %s events") },
  [CG_LIMIT_PARTS] = { 100000, FALSE, N_ ("The profile is past the limit of %s parts") },
  [CG_LIMIT_CONTEXTS] = { 50000000, FALSE,
                          N_ ("The profile is past the limit of %s different stacks") },
  [CG_LIMIT_NAME_BYTES] = { (guint64) 2 << 30, TRUE,
                            N_ ("The names in the profile are past the limit of %s") },
  [CG_LIMIT_NESTING] = { 20000, FALSE,
                         N_ ("The file is nested deeper than the limit of %s levels") },
  [CG_LIMIT_COMPRESSION] = { 700, FALSE,
                             N_ ("The file unpacks to more than the limit of %s times its size. If "
                                 "it is a real profile, unpack it first.") },
  [CG_LIMIT_TOKEN_BYTES] = { 16 << 20, TRUE,
                             N_ ("A value in the file is longer than the limit of %s") },
};

guint64
cg_limit_get (CgLimit limit)
{
  return limits[limit].most;
}

gboolean
cg_limit_check (CgLimit limit, guint64 amount, GError **error)
{
  g_autofree char *most = NULL;
  g_autoptr (GString) message = NULL;

  if (amount <= limits[limit].most)
    return TRUE;
  most = limits[limit].is_size ? g_format_size_full (limits[limit].most, G_FORMAT_SIZE_IEC_UNITS)
                               : cg_text_for_exact_count ((CgCost) limits[limit].most);
  message = g_string_new (_ (limits[limit].message));
  g_string_replace (message, "%s", most, 1);
  g_set_error_literal (error, CG_ERROR, CG_ERROR_LIMIT, message->str);
  return FALSE;
}
