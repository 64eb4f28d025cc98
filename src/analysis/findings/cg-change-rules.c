/* The causes of a change: the user's functions whose cost changed most, once library cost is
 * charged to them. Each side is charged alone, as it has stacks and cycles of its own. */
#include "analysis/findings/cg-inquiry.h"

#include "model/cg-comparison.h"

#include <math.h>

#define MAX_CAUSES 3
/* A change below this part of the largest, or of the whole change, explains nothing. */
#define LEAST_CAUSE 0.1
/* Times differ by this share of the total between equal runs. */
#define LEAST_CHANGE_OF_TIME 0.01
#define MOST_OF_CHANGE 0.75

typedef struct
{
  const CgComparedSide *side;
  CgOwnership *ownership;
  CgCharges *charges; /* NULL where self costs must do */
  CgId *functions;    /* for each function of the common graph, that of this side, or CG_NONE */
  double samples_per_cost; /* in common costs; 0 if it is not sampled */
} Side;

static void
open_side (Side *self, const CgInquiry *inquiry, CgSide which)
{
  const CgComparedSide *side = &inquiry->figures->comparison->sides[which];
  const CgCallGraph *graph = side->figures->graph;
  const CgViewState *state = inquiry->analysis->state;
  const CgCost n_samples = cg_figures_count_samples (side->figures);

  self->side = side;
  self->ownership = cg_ownership_dup (graph->profile, state->mine, state->not_mine);
  self->charges = cg_figures_can_be_charged (side->figures)
                      ? cg_charges_new (side->figures, self->ownership)
                      : NULL;
  self->functions = cg_ids_new_unset (inquiry->graph->n_functions);
  for (CgId function = 0; function < graph->n_functions; function++)
    if (side->figures->node_flags[function] & CG_NODE_ACTIVE)
      self->functions[side->nodes[function]] = function;
  self->samples_per_cost = n_samples > 0 && side->figures->total > 0
                               ? (double) n_samples / ((double) side->figures->total * side->factor)
                               : 0;
}

static void
close_side (Side *self)
{
  g_clear_pointer (&self->charges, cg_charges_free);
  cg_ownership_unref (self->ownership);
  g_free (self->functions);
}

static CgCost
get_cost (const Side *self, CgId node, gboolean is_charged)
{
  const CgId function = self->functions[node];

  if (function == CG_NONE)
    return 0;
  return cg_cost_scale (is_charged && self->charges != NULL
                            ? cg_charges_get (self->charges, function)
                            : self->side->figures->self[function],
                        self->side->factor);
}

/* Were there no change, both sides would sample the same cost, each at its own rate, @a or @b. */
static gboolean
differs (double before, double after, double a, double b)
{
  const double rate = 2 * a * b / (a + b);
  const double common = (before * a + after * b) / (a + b);
  const double half = (after - before) / 2;

  return cg_samples_differ ((common - half) * rate, (common + half) * rate);
}

/* A slower machine makes every function of a sampled run grow alike. So a cause has changed its
 * share too, unless it makes most of the change by itself. */
static gboolean
is_beyond_chance (const Side *sides, CgPair totals, CgPair pair)
{
  const double a = sides[CG_BEFORE].samples_per_cost;
  const double b = sides[CG_AFTER].samples_per_cost;
  const double growth = (double) totals.after / (double) totals.before;

  if (a == 0 || b == 0)
    return TRUE;
  return differs ((double) pair.before, (double) pair.after, a, b)
         && (cg_cost_weight (cg_pair_get_change (pair))
                 >= MOST_OF_CHANGE * cg_cost_weight (cg_pair_get_change (totals))
             || differs ((double) pair.before * growth, (double) pair.after, a / growth, b));
}

/* A charged cost lies between the self and the inclusive one, so one of them must have changed. */
static gboolean
has_verdict (CgPair own, CgPair all, CgPair charged)
{
  const CgVerdict wanted = charged.after > charged.before ? CG_VERDICT_GREW : CG_VERDICT_FELL;

  return own.verdict == wanted || all.verdict == wanted
         || (own.verdict == CG_VERDICT_NONE && all.verdict == CG_VERDICT_NONE);
}

/* Names the library call that is responsible on the costlier side, if it explains the change. */
static void
explain (const CgInquiry *self, const Side *sides, CgFinding *finding)
{
  const gboolean has_grown = finding->cost > finding->base_cost;
  const Side *larger = &sides[has_grown ? CG_AFTER : CG_BEFORE];
  const CgId function = larger->functions[finding->function];
  CgChargeDetail detail;

  if (larger->charges == NULL || function == CG_NONE
      || !cg_ownership_is_mine (larger->ownership, function))
    return;
  detail = cg_charges_explain (larger->charges, function);
  finding->is_estimate = detail.is_estimate || self->analysis->estimated;
  /* Even if the smaller side was all that call, it makes half of the change. */
  if (detail.callee != CG_NONE && cg_inquiry_can_name (self, larger->side->nodes[detail.callee])
      && (double) detail.callee_cost * larger->side->factor
             >= ((double) finding->cost + (double) finding->base_cost) / 2)
    finding->other = larger->side->nodes[detail.callee];
}

typedef struct
{
  CgId function;
  CgPair pair;
  double size;
} Cause;

static void
offer (Cause *causes, Cause cause)
{
  guint i = MAX_CAUSES - 1;

  for (; i > 0 && causes[i - 1].size < cause.size; i--)
    causes[i] = causes[i - 1];
  causes[i] = cause;
}

static void
find_causes (const CgInquiry *self, const Side *sides, gboolean is_charged, Cause *causes)
{
  const CgFigures *figures = self->figures;
  const CgCost before = figures->comparison->before->total;
  const gboolean is_timed =
      cg_event_type_get_unit (cg_figures_get_event_type (figures)) == CG_UNIT_SECONDS;
  const double least =
      MAX (is_timed ? LEAST_CHANGE_OF_TIME * cg_cost_weight (MAX (before, figures->total)) : 0,
           is_charged ? LEAST_CAUSE
                            * cg_cost_weight (cg_pair_get_change (
                                (CgPair){ before, figures->total, CG_VERDICT_NONE }))
                            / MAX_CAUSES
                      : 0);

  for (CgId function = 0; function < self->graph->n_functions; function++)
    {
      const CgPair own = cg_figures_get_pair (figures, function, FALSE);
      const CgPair all = cg_figures_get_pair (figures, function, TRUE);
      const double bar = MAX (causes[MAX_CAUSES - 1].size, least);
      Cause cause = { .function = function };

      /* This spares judging all that stayed the same, or is too small. */
      if ((own.before == own.after && all.before == all.after)
          || (is_charged && (double) MAX (MAX (all.before, all.after), 0) <= bar))
        continue;
      cause.pair = (CgPair){ get_cost (&sides[CG_BEFORE], function, is_charged),
                             get_cost (&sides[CG_AFTER], function, is_charged), CG_VERDICT_NONE };
      cause.size = cg_cost_weight (cg_pair_get_change (cause.pair));
      if (cause.size > bar && has_verdict (own, all, cause.pair)
          && is_beyond_chance (sides, (CgPair){ before, figures->total, CG_VERDICT_NONE },
                               cause.pair)
          && cg_inquiry_can_name (self, function))
        offer (causes, cause);
    }
}

static gboolean
can_charge (const Side *side)
{
  return side->charges != NULL || side->side->figures->total == 0;
}

void
cg_find_causes_of_change (CgInquiry *self)
{
  const CgFigures *figures = self->figures;
  const double whole =
      MAX (cg_cost_weight (figures->total), cg_cost_weight (figures->comparison->before->total));
  Cause causes[MAX_CAUSES] = { 0 };
  gboolean is_charged;
  Side sides[2];

  if (whole == 0 || cg_event_type_is_ratio (cg_figures_get_event_type (figures))
      || figures->comparison->largest_changes[FALSE] + figures->comparison->largest_changes[TRUE]
             == 0)
    return;
  open_side (&sides[CG_BEFORE], self, CG_BEFORE);
  open_side (&sides[CG_AFTER], self, CG_AFTER);
  is_charged = can_charge (&sides[CG_BEFORE]) && can_charge (&sides[CG_AFTER]);
  if (is_charged)
    find_causes (self, sides, TRUE, causes);
  /* Where none of the user's functions explains it, self costs may. */
  is_charged &= causes[0].size > 0;
  if (!is_charged)
    find_causes (self, sides, FALSE, causes);

  for (guint i = 0; i < MAX_CAUSES && causes[i].size > LEAST_CAUSE * causes[0].size; i++)
    {
      CgFinding *finding =
          cg_inquiry_add (self, CG_FINDING_CHANGE, causes[i].function, causes[i].size / whole);

      finding->proof->compare.lists_inclusive |= is_charged;
      finding->base_cost = causes[i].pair.before;
      finding->cost = causes[i].pair.after;
      /* One share rises, and all others fall for it. */
      if (figures->comparison->by_share && finding->cost > finding->base_cost)
        finding->weight += CG_WEIGHT_OF_LEAD;
      if (is_charged)
        explain (self, sides, finding);
    }
  close_side (&sides[CG_BEFORE]);
  close_side (&sides[CG_AFTER]);
}
