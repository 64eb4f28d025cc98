#include "analysis/findings/cg-findings.h"

#include "analysis/findings/cg-inquiry.h"

#include <stdlib.h>

const char *const cg_finding_kind_names[] = {
  "hot-function", "foreign-cost",  "frequent-call", "cycle",  "imbalance",    "stretch",
  "long-call",    "waiting",       "idle",          "ratio",  "operator",     "few-samples",
  "no-symbols",   "broken-stacks", "no-stacks",     "change", "peak",         "allocator",
  "leak",         "growth",        "temporary",     "unread", "added-levels", NULL
};

/* A rule may read, and reword, what those before it found. */
static void (*const families[]) (CgInquiry *self) = {
  cg_inquiry_take_stock,    cg_find_poor_recording, cg_find_memory_use,
  cg_find_costly_functions, cg_find_waiting,        cg_find_call_patterns,
  cg_find_imbalance,        cg_find_odd_times,      cg_find_poor_ratios,
};

static void
clear_finding (CgFinding *finding)
{
  cg_target_unref (finding->target);
  cg_view_state_free (finding->proof);
}

static int
compare_findings (gconstpointer first, gconstpointer second)
{
  const CgFinding *a = first;
  const CgFinding *b = second;

  if (a->weight != b->weight)
    return CG_COMPARE (b->weight, a->weight);
  return CG_COMPARE (cg_id_pair (a->kind, a->function), cg_id_pair (b->kind, b->function));
}

static void
keep_most_important (CgFindings *self)
{
  cg_vector_reserve (&self->list, 1);
  qsort (self->list.items, self->list.length, sizeof (CgFinding), compare_findings);
  while (self->list.length > CG_MAX_FINDINGS)
    clear_finding (&self->list.items[--self->list.length]);
}

CgFindings *
cg_findings_new (CgAnalysis *analysis, GCancellable *cancellable)
{
  CgFindings *self = g_atomic_rc_box_new0 (CgFindings);
  g_autoptr (CgOwnership) ownership = cg_analysis_dup_ownership (analysis);
  const gboolean is_comparison = analysis->figures->comparison != NULL;
  g_autoptr (CgCharges) charges = !is_comparison && cg_figures_can_be_charged (analysis->figures)
                                      ? cg_charges_new (analysis->figures, ownership)
                                      : NULL;
  CgInquiry inquiry = { self, analysis, analysis->figures, analysis->graph, ownership, charges };

  self->analysis = cg_analysis_ref (analysis);
  self->n_samples = is_comparison ? CG_COST_UNKNOWN : cg_figures_count_samples (analysis->figures);
  if (is_comparison)
    cg_find_causes_of_change (&inquiry);
  for (gsize i = 0;
       !is_comparison && i < G_N_ELEMENTS (families) && !g_cancellable_is_cancelled (cancellable);
       i++)
    families[i](&inquiry);
  keep_most_important (self);
  return self;
}

CgFindings *
cg_findings_ref (CgFindings *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_findings (gpointer data)
{
  CgFindings *self = data;

  for (gsize i = 0; i < self->list.length; i++)
    clear_finding (&self->list.items[i]);
  cg_vector_clear (&self->list);
  cg_vector_clear (&self->top);
  g_clear_pointer (&self->analysis, cg_analysis_unref);
}

void
cg_findings_unref (CgFindings *self)
{
  g_atomic_rc_box_release_full (self, clear_findings);
}

/* The findings are without their analysis, which would keep the profile alive for ever. */
typedef struct
{
  CgFindings *findings;
  CgViewState *state;
} Kept;

#define KEPT_KEY "cg-kept-findings"

static void
free_kept (gpointer data)
{
  g_autofree Kept *kept = data;

  cg_findings_unref (kept->findings);
  cg_view_state_free (kept->state);
}

void
cg_findings_keep (CgFindings *self)
{
  g_autoptr (CgAnalysis) analysis = g_steal_pointer (&self->analysis);
  Kept *kept = g_new (Kept, 1);

  *kept = (Kept){ self, cg_view_state_copy (analysis->state) };
  g_object_set_data_full (G_OBJECT (analysis->profile), KEPT_KEY, kept, free_kept);
}

CgFindings *
cg_findings_take_kept (CgAnalysis *analysis)
{
  Kept *kept = g_object_steal_data (G_OBJECT (analysis->profile), KEPT_KEY);
  CgFindings *self = NULL;

  if (kept == NULL)
    return NULL;
  if (!(cg_view_state_compare (kept->state, analysis->state)
        & (CG_CHANGE_PROFILE | CG_CHANGE_FIGURES)))
    {
      self = cg_findings_ref (kept->findings);
      self->analysis = cg_analysis_ref (analysis);
    }
  free_kept (kept);
  return self;
}

CgId
cg_findings_get_focus (const CgFindings *self)
{
  for (gsize i = 0; i < self->list.length; i++)
    if (self->list.items[i].function != CG_NONE)
      return self->list.items[i].function;
  return CG_NONE;
}
