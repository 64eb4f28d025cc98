/* Works out the findings of an analysis on another thread, for the panes that show them. Call it on
 * the main thread. */
#pragma once

#include "analysis/findings/cg-findings.h"
#include "app/cg-job.h"

/* The `work` of a CgJobKind whose input is a CgAnalysis and whose result is CgFindings. */
gpointer cg_findings_work (gpointer analysis, GCancellable *cancellable, GError **error);

/* Such a kind, with @on_done as its `done`. */
#define CG_FINDINGS_JOB(on_done)                                                                   \
  {                                                                                                \
    cg_findings_work, on_done, (GDestroyNotify) cg_analysis_unref,                                 \
        (GDestroyNotify) cg_findings_unref                                                         \
  }
