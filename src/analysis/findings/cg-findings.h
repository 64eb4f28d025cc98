/* What a profile's reader should know first: a few findings, and the user's costliest functions.
 * docs/findings.md gives the rules. Making them takes passes over the graph and the stacks, so it
 * is no work for the main thread. The result is immutable and shared between threads. */
#pragma once

#include "analysis/findings/cg-finding-list.h"

/* In a comparison the findings name the causes of the change. Once @cancellable, which may be NULL,
 * is cancelled, the result is incomplete. */
CgFindings *cg_findings_new (CgAnalysis *analysis, GCancellable *cancellable);
CgFindings *cg_findings_ref (CgFindings *self);
void cg_findings_unref (CgFindings *self);

/* Leaves findings that nothing else refers to with their profile, and takes ownership. The next
 * cg_findings_take_kept() for that profile removes them, and returns them if they hold for
 * @analysis; otherwise it returns NULL. */
void cg_findings_keep (CgFindings *self);
CgFindings *cg_findings_take_kept (CgAnalysis *analysis);

/* Returns the function of the first finding that has one, or CG_NONE. */
CgId cg_findings_get_focus (const CgFindings *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CgFindings, cg_findings_unref)
