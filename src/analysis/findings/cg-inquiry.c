#include "analysis/findings/cg-inquiry.h"

#include "analysis/costs/cg-site-costs.h"

#include <math.h>

#define LEAST_SAMPLES 5
/* Of a function's cost, for a library call or a line to be named. */
#define LEAST_CAUSE 0.3

void
cg_inquiry_point_at (const CgInquiry *self, CgFinding *finding, CgId node)
{
  cg_target_unref (finding->target);
  finding->target = cg_target_new_for_node (self->graph, node);
  cg_view_state_go_to (finding->proof, finding->target);
}

CgFinding *
cg_inquiry_add (CgInquiry *self, CgFindingKind kind, CgId function, double share)
{
  CgFinding *finding = cg_vector_extend (&self->result->list, 1);

  *finding = (CgFinding){ kind,
                          function,
                          CLAMP (share, 0, 1),
                          cg_target_new (&(CgTarget){ .kind = CG_TARGET_PROFILE }),
                          cg_view_state_copy (self->analysis->state),
                          self->figures->event,
                          .other = CG_NONE,
                          .part = CG_NONE,
                          .weight = share };
  finding->proof->page = cg_choose_function_page (self->graph);
  if (function != CG_NONE)
    cg_inquiry_point_at (self, finding, function);
  return finding;
}

gboolean
cg_inquiry_is_sure (const CgInquiry *self, double share)
{
  return self->result->n_samples == CG_COST_UNKNOWN
         || round (share * (double) self->result->n_samples) >= LEAST_SAMPLES;
}

gboolean
cg_inquiry_can_name (const CgInquiry *self, CgId function)
{
  return !cg_ownership_is_unnamed (self->ownership, function)
         && !cg_ownership_is_plumbing (self->ownership, function)
         && !(g_str_has_prefix (cg_symbols_get_name (self->graph->symbols, function), "(anonymous)")
              && *cg_symbols_get_file (self->graph->symbols, function) == '\0');
}

static gboolean
has_blocks (CgProfile *profile)
{
  for (CgId part = 0; part < cg_profile_count_parts (profile); part++)
    if (cg_profile_get_records (profile, part)->positions.length > 0)
      return TRUE;
  return FALSE;
}

/* Returns the line of the function's own file with at least @least of the cost in @callee, or with
 * CG_NONE of its self cost. */
static guint32
find_line_in_blocks (const CgInquiry *self, CgId function, CgId callee, double least)
{
  g_autoptr (CgSiteCosts) sites = cg_site_costs_new (self->analysis, function, CG_BY_LINE);
  guint32 line = 0;

  for (gsize i = 0; i < sites->rows.length && !sites->ignores_filters; i++)
    {
      const CgSiteCost *site = &sites->rows.items[i];

      if (site->kind == (callee != CG_NONE ? CG_SITE_CALL : CG_SITE_COST)
          && site->target_function == callee && site->weight > least
          && site->position.file == self->graph->symbols->functions.items[function].file)
        {
          least = site->weight;
          line = site->position.line;
        }
    }
  return line;
}

void
cg_inquiry_explain (const CgInquiry *self, CgCharges *charges, CgFinding *finding)
{
  const CgChargeDetail detail = cg_charges_explain (charges, finding->function);
  const double least = LEAST_CAUSE * (double) finding->cost;
  const gboolean is_in_call = (double) detail.callee_cost >= least && detail.callee != CG_NONE;

  finding->is_estimate = detail.is_estimate || self->analysis->estimated;
  if (is_in_call && cg_inquiry_can_name (self, detail.callee))
    {
      finding->other = detail.callee;
      finding->other_share = MIN ((double) detail.callee_cost / (double) finding->cost, 1);
      finding->line = detail.callee_line;
    }
  else if ((double) detail.line_cost >= least)
    finding->line = detail.line;

  if (finding->line == 0 && charges == self->charges && has_blocks (self->analysis->profile))
    finding->line =
        find_line_in_blocks (self, finding->function, finding->other,
                             finding->other != CG_NONE ? (double) detail.callee_cost / 2 : least);
}

/* Counts of samples vary by their square root, and three times that is rarely chance. */
gboolean
cg_samples_differ (double a, double b)
{
  return fabs (a - b) > 3 * sqrt (a + b);
}
