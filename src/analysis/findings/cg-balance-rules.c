/* Threads, ranks or processes that share work unevenly. Only those that do the same work, under
 * names that differ in nothing but numbers, are compared. So a main thread that waits for its
 * workers is no imbalance. */
#include "analysis/findings/cg-inquiry.h"

#include "analysis/costs/cg-part-costs.h"
#include "model/cg-part-groups.h"

#define MAX_FUNCTIONS 3
/* A thread does a function's work if that is so much of its own cost. */
#define LEAST_OF_PART 0.1
#define LEAST_RATIO 1.3

typedef struct
{
  guint n_peers;
  CgId busiest;
  CgId idlest;
  double mean;
} Spread;

static const char *
skip_digits (const char *text)
{
  return text + strspn (text, "0123456789");
}

static gboolean
have_like_labels (CgProfile *profile, CgId first, CgId second)
{
  const char *a = skip_digits (cg_part_get_label (cg_profile_get_part (profile, first)));
  const char *b = skip_digits (cg_part_get_label (cg_profile_get_part (profile, second)));

  for (; *a == *b && *a != '\0'; b = skip_digits (b + 1))
    a = skip_digits (a + 1);
  return *a == *b;
}

static gboolean
does_work (const CgInquiry *self, const CgPartCosts *costs, const CgPartCosts *totals, CgId part)
{
  return cg_figures_has_part (self->figures, part) && costs->costs[part] > 0
         && (double) costs->costs[part] >= LEAST_OF_PART * cg_cost_weight (totals->costs[part]);
}

static Spread
measure (const CgInquiry *self, const CgPartCosts *costs, const CgPartCosts *totals)
{
  Spread spread = { 0, CG_NONE, CG_NONE, 0 };

  for (CgId part = 0; part < costs->n_parts; part++)
    if (does_work (self, costs, totals, part)
        && (spread.busiest == CG_NONE || costs->costs[part] > costs->costs[spread.busiest]))
      spread.busiest = spread.idlest = part;
  for (CgId part = 0; part < costs->n_parts; part++)
    if (does_work (self, costs, totals, part)
        && have_like_labels (self->analysis->profile, part, spread.busiest))
      {
        if (costs->costs[part] < costs->costs[spread.idlest])
          spread.idlest = part;
        spread.mean += ((double) costs->costs[part] - spread.mean) / ++spread.n_peers;
      }
  return spread;
}

/* Returns 0 unless the profile is sampled. HPCToolkit does not count its samples, but costs that
 * are all multiples of one period give them away. */
static double
get_cost_of_sample (const CgInquiry *self, const CgPartCosts *costs)
{
  CgCost period = 0;

  if (self->result->n_samples != CG_COST_UNKNOWN)
    return (double) self->figures->total / (double) self->result->n_samples;
  if (!g_str_equal (cg_profile_get_format (self->graph->profile), "hpctoolkit"))
    return 0;
  for (CgId part = 0; part < costs->n_parts; part++)
    for (CgCost other = costs->costs[part]; other > 0;)
      {
        const CgCost rest = period % other;

        period = other;
        other = rest;
      }
  return (double) period;
}

static gboolean
is_uneven (const CgInquiry *self, const CgPartCosts *costs, Spread spread)
{
  const double sample = get_cost_of_sample (self, costs);

  return spread.n_peers > 1 && (double) costs->costs[spread.busiest] >= LEAST_RATIO * spread.mean
         && (sample == 0
             || cg_samples_differ ((double) costs->costs[spread.busiest] / sample,
                                   spread.mean / sample));
}

/* Those that wait longest are not the busiest. */
static gboolean
is_waiting (const CgFindings *result, CgId function)
{
  for (gsize i = 0; i < result->list.length; i++)
    if (result->list.items[i].function == function
        && result->list.items[i].kind == CG_FINDING_WAITING
        && result->list.items[i].event == result->analysis->figures->event)
      return TRUE;
  return FALSE;
}

static GBytes *
select_one (guint n_parts, CgId part)
{
  guint8 *selected = g_new0 (guint8, n_parts);

  selected[part] = TRUE;
  return g_bytes_new_take (selected, n_parts);
}

static void
add_imbalance (CgInquiry *self, CgId function, const CgPartCosts *costs, Spread spread)
{
  const CgCost most = costs->costs[spread.busiest];
  CgFinding *finding = cg_inquiry_add (self, CG_FINDING_IMBALANCE, function,
                                       cg_figures_get_share (self->figures, most));
  g_autoptr (GBytes) busiest = select_one (costs->n_parts, spread.busiest);
  g_autoptr (GBytes) idlest = select_one (costs->n_parts, spread.idlest);

  finding->part = spread.busiest;
  finding->cost = most;
  finding->base_cost = costs->costs[spread.idlest];
  finding->ratio = (double) most / spread.mean;
  finding->count = spread.n_peers;
  /* What the others would lose, waiting for the busiest. */
  finding->weight = MIN (finding->share * (1 - 1 / finding->ratio) * spread.n_peers, 1);

  if (cg_profile_has_times (self->analysis->profile))
    {
      finding->proof->page = CG_PAGE_TIMELINE;
      return;
    }
  cg_set_bytes (&finding->proof->parts, busiest);
  cg_set_bytes (&finding->proof->compare.base_parts, idlest);
  finding->proof->compare.mode = CG_COMPARE_PARTS;
  finding->proof->compare.is_swapped = FALSE;
  finding->proof->compare.by_share = FALSE;
}

void
cg_find_imbalance (CgInquiry *self)
{
  CgProfile *profile = self->analysis->profile;
  const CgFindings *result = self->result;
  g_autoptr (CgPartCosts) totals = NULL;

  if (self->charges == NULL || !result->top_is_mine || cg_profile_count_parts (profile) < 2
      || cg_profile_get_part_groups (profile)->kind > CG_PARTS_PROCESSES)
    return;
  totals = cg_part_costs_new (profile, self->figures, CG_NONE);
  for (gsize i = 0; i < MIN (result->top.length, MAX_FUNCTIONS); i++)
    {
      const CgTopFunction top = result->top.items[i];
      g_autoptr (CgPartCosts) costs = NULL;
      Spread spread;

      if (cg_figures_get_share (self->figures, top.cost) < LEAST_OF_PART
          || !cg_inquiry_can_name (self, top.function) || is_waiting (result, top.function))
        continue;
      costs = cg_part_costs_new (profile, self->figures, top.function);
      spread = measure (self, costs, totals);
      if (is_uneven (self, costs, spread))
        {
          add_imbalance (self, top.function, costs, spread);
          return;
        }
    }
}
