#include "app/overview/cg-findings-job.h"

gpointer
cg_findings_work (gpointer analysis, GCancellable *cancellable, GError **error)
{
  g_autoptr (CgFindings) findings = cg_findings_new (analysis, cancellable);

  return g_cancellable_set_error_if_cancelled (cancellable, error) ? NULL
                                                                   : g_steal_pointer (&findings);
}
