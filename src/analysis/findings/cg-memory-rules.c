/* Who holds the peak, what leaks, what grows steadily, who allocates only to free again, and what
 * is written but never read. They look at every event of a memory profile, whichever is on show. */
#include "analysis/findings/cg-inquiry.h"

#include "analysis/memory/cg-heap-chart.h"
#include "model/cg-heap-events.h"

#define MAX_OF_A_KIND 2
/* After the first, a function needs this much of the first one's cost. */
#define LEAST_OF_FIRST 0.3
#define LEAST_LEAK_SHARE 0.001 /* of the peak */
#define LEAST_TEMPORARIES 100
#define LEAST_UNREAD_BYTES 4096
/* In a profile that only samples, garbage is what is allocated this many times over. */
#define LEAST_TURNOVER 20
#define LEAST_GARBAGE_SHARE 0.1

#define GROWTH_COLUMNS 64
#define GROWTH_PIECES 5
/* Of the growth, what each piece of the run must add, and what may be given back in all. */
#define LEAST_PIECE_SHARE 0.04
#define MOST_SHRINKING 0.1

/* What the C library sets up on first use and keeps until the end on purpose. */
static const char *const keepers[] = {
  "_IO_file_doallocate",
  "_IO_wfile_doallocate",
  "_dl_allocate_tls",
  "allocate_dtv",
  "_dl_open",
  "_dl_init",
  "_nl_",
  "tzset_internal",
  "__tzfile_read",
  "__new_exitfn",
};

/* One event, charged to the user's functions. */
typedef struct
{
  CgFigures *figures;
  CgCharges *charges; /* NULL if the profile lacks the event, or has none of it */
} Account;

static void
account_clear (Account *self)
{
  g_clear_pointer (&self->charges, cg_charges_free);
  g_clear_pointer (&self->figures, cg_figures_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Account, account_clear)

static CgId
find_event (const CgInquiry *self, CgHeapEvent event)
{
  return cg_profile_find_heap_event (self->graph->profile, event);
}

static Account
open_account (const CgInquiry *self, CgId event)
{
  Account account = { 0 };

  if (event != CG_NONE)
    account.figures = cg_figures_compute (self->analysis->graph, self->figures->parts, event);
  if (event != CG_NONE && cg_figures_can_be_charged (account.figures))
    account.charges = cg_charges_new (account.figures, self->ownership);
  return account;
}

static CgCost
get_charge (const Account *self, CgId function)
{
  return self->charges != NULL ? cg_charges_get (self->charges, function) : 0;
}

/* Takes a context's own cost off the function that it was charged to. It needs stacks. */
static void
forgive (Account *self, const CgContext *contexts, CgId context)
{
  CgCharges *charges = self->charges;
  const CgId entry = charges->entries[context];
  const CgId holder = contexts[entry != CG_NONE ? contexts[entry].parent : context].function;

  charges->charged[cg_call_graph_get_node (self->figures->graph, holder)] -=
      charges->context_costs->own[context];
  charges->context_costs->own[context] = 0;
}

/* Fills @found with the user's functions that are charged most, and returns how many there are. */
static guint
rank (const CgInquiry *self, const Account *account, CgCost least, CgTopFunction *found)
{
  guint n_found = 0;

  if (account->charges == NULL)
    return 0;
  for (CgId function = 0; function < self->graph->n_functions; function++)
    {
      CgTopFunction next = { function, 0 };

      if (cg_figures_get_cost (account->figures, function) < MAX (least, 1)
          || !cg_ownership_is_mine (self->ownership, function)
          || !cg_inquiry_can_name (self, function))
        continue;
      next.cost = get_charge (account, function);
      for (guint i = 0; next.cost >= MAX (least, 1) && i < MAX_OF_A_KIND; i++)
        {
          const CgTopFunction displaced = i < n_found ? found[i] : (CgTopFunction){ CG_NONE, 0 };

          if (next.cost <= displaced.cost)
            continue;
          n_found = MAX (n_found, i + 1);
          found[i] = next;
          next = displaced;
        }
    }
  while (n_found > 1 && found[n_found - 1].cost < cg_cost_scale (found[0].cost, LEAST_OF_FIRST))
    n_found--;
  return n_found;
}

static CgCost
get_least (const Account *account, double share)
{
  return account->charges != NULL ? cg_cost_scale (account->figures->total, share) : 0;
}

static void
show_event (const CgInquiry *self, CgFinding *finding, CgId event)
{
  finding->event = event;
  cg_set_string (&finding->proof->event,
                 cg_event_type_get_name (cg_profile_get_event (self->graph->profile, event)));
}

/* Its proof is the line that allocates, where there is one. */
static CgFinding *
add_finding (CgInquiry *self, CgFindingKind kind, const Account *account, CgTopFunction top,
             double weight)
{
  CgFinding *finding =
      cg_inquiry_add (self, kind, top.function, cg_figures_get_share (account->figures, top.cost));

  show_event (self, finding, account->figures->event);
  finding->cost = top.cost;
  finding->base_cost = account->figures->total;
  finding->count = CG_COST_UNKNOWN;
  finding->weight = weight * finding->share;
  cg_inquiry_explain (self, account->charges, finding);
  if (finding->line > 0)
    finding->proof->page = CG_PAGE_SOURCE;
  return finding;
}

/* The first finding about the event on show leads. */
static void
find_largest (CgInquiry *self, CgFindingKind kind, const Account *account, CgCost least,
              double weight)
{
  CgTopFunction found[MAX_OF_A_KIND];
  guint n_found;

  if (account->figures == NULL)
    return;
  n_found = rank (self, account, least, found);
  for (guint i = 0; i < n_found; i++)
    {
      CgFinding *finding = add_finding (self, kind, account, found[i], weight);

      if (i == 0 && finding->event == self->figures->event)
        finding->weight = CG_WEIGHT_OF_LEAD;
    }
}

static gboolean
is_keeper (const char *name)
{
  for (gsize i = 0; i < G_N_ELEMENTS (keepers); i++)
    if (strstr (name, keepers[i]) != NULL)
      return TRUE;
  return FALSE;
}

static void
forgive_keepers (const CgInquiry *self, Account *leaked)
{
  CgId n_contexts;
  const CgContext *contexts = cg_profile_get_contexts (self->graph->profile, &n_contexts);
  g_autofree guint8 *is_kept = g_new0 (guint8, n_contexts + 1);

  for (CgId i = 0; i < n_contexts; i++)
    if (leaked->charges->context_costs->inclusive[i] > 0 && leaked->charges->entries[i] != CG_NONE)
      {
        is_kept[i] =
            is_kept[contexts[i].parent]
            || is_keeper (cg_symbols_get_name (self->graph->symbols, contexts[i].function));
        if (is_kept[i])
          forgive (leaked, contexts, i);
      }
}

static void
find_leaks (CgInquiry *self, const Account *held)
{
  g_auto (Account) leaked = open_account (self, find_event (self, CG_HEAP_LEAKED));

  if (leaked.charges != NULL && leaked.charges->charged != NULL)
    forgive_keepers (self, &leaked);
  find_largest (self, CG_FINDING_LEAK, &leaked, get_least (held, LEAST_LEAK_SHARE), 1.5);
}

static void
find_temporaries (CgInquiry *self)
{
  g_auto (Account) temporary = open_account (self, find_event (self, CG_HEAP_N_TEMPORARY));
  g_auto (Account) all = open_account (
      self, temporary.charges != NULL ? find_event (self, CG_HEAP_N_ALLOCATED) : CG_NONE);
  const gsize first = self->result->list.length;

  if (all.charges == NULL)
    return;
  find_largest (self, CG_FINDING_TEMPORARY, &temporary,
                MAX (get_least (&all, CG_LEAST_SHARE), LEAST_TEMPORARIES), 1);
  for (gsize i = first; i < self->result->list.length; i++)
    {
      CgFinding *finding = &self->result->list.items[i];

      finding->count = MAX (get_charge (&all, finding->function), finding->cost);
      finding->share = MIN (cg_figures_get_share (all.figures, finding->cost), 1);
      finding->weight = finding->weight < CG_WEIGHT_OF_LEAD ? finding->share : finding->weight;
    }
}

/* Go and DHAT do not say when a block is freed, but a function that allocates far more than it
 * holds makes short-lived blocks. */
static void
find_garbage (CgInquiry *self, const Account *held)
{
  g_auto (Account) allocated = open_account (self, find_event (self, CG_HEAP_ALLOCATED));
  g_auto (Account) blocks = open_account (self, find_event (self, CG_HEAP_N_ALLOCATED));
  g_auto (Account) leaked = open_account (self, find_event (self, CG_HEAP_LEAKED));
  CgTopFunction found[MAX_OF_A_KIND];
  const guint n_found = rank (self, &blocks, get_least (&blocks, LEAST_GARBAGE_SHARE), found);

  for (guint i = 0; i < n_found && allocated.charges != NULL; i++)
    {
      const CgId function = found[i].function;
      const CgCost kept = MAX (get_charge (held, function), get_charge (&leaked, function));

      if (found[i].cost >= LEAST_TEMPORARIES
          && get_charge (&allocated, function) / LEAST_TURNOVER > kept)
        add_finding (self, CG_FINDING_TEMPORARY, &blocks, found[i], 1);
    }
}

static void
find_unread (CgInquiry *self)
{
  g_auto (Account) written = open_account (self, find_event (self, CG_HEAP_WRITTEN));
  const CgId reads = find_event (self, CG_HEAP_READ);
  g_autoptr (CgContextCosts) read = NULL;
  CgId n_contexts;
  const CgContext *contexts = cg_profile_get_contexts (self->graph->profile, &n_contexts);

  if (written.charges == NULL || written.charges->charged == NULL || reads == CG_NONE)
    return;
  read = cg_context_costs_compute (self->graph, self->figures->parts, reads);
  for (CgId i = 0; i < n_contexts; i++)
    if (read->own[i] > 0 && written.charges->context_costs->own[i] > 0)
      forgive (&written, contexts, i);
  find_largest (self, CG_FINDING_UNREAD, &written,
                MAX (get_least (&written, CG_LEAST_SHARE / 5), LEAST_UNREAD_BYTES), 1.5);
}

/* Whether each fifth of the columns from @first to @last adds to the band, and little is given
 * back. Those are positions in @active. */
static gboolean
rises_throughout (const CgHeapChart *chart, guint band, const CgId *active, CgId first, CgId last)
{
  double gains[GROWTH_PIECES] = { 0 };
  double lost = 0, growth = 0;

  for (CgId i = first; i < last; i++)
    {
      const double change = (double) chart->columns.items[active[i + 1]].held[band]
                            - (double) chart->columns.items[active[i]].held[band];

      gains[(gsize) (i - first) * GROWTH_PIECES / (last - first)] += change;
      lost += MAX (-change, 0);
      growth += change;
    }
  for (gsize piece = 0; piece < GROWTH_PIECES; piece++)
    if (gains[piece] <= LEAST_PIECE_SHARE * growth)
      return FALSE;
  return lost <= MOST_SHRINKING * growth && growth >= CG_LEAST_SHARE * (double) chart->highest;
}

/* Returns the column up to which the band has grown steadily since the column *@start, or CG_NONE.
 * Pauses, in which nothing is allocated, do not count against it. Its highest point must be late,
 * but need not be the end, where a program tidies up. */
static CgId
find_end_of_growth (const CgHeapChart *chart, guint band, CgId *start)
{
  const CgHeapColumn *columns = chart->columns.items;
  const CgTime half = cg_vector_last (&chart->columns).moment / 2;
  g_autofree CgId *active = g_new0 (CgId, chart->columns.length);
  CgId n_active = 0, first = 0, last = 0;

  for (CgId i = 0; i < chart->columns.length; i++)
    if (!columns[i].is_quiet)
      active[n_active++] = i;
  for (CgId i = 0; i < n_active; i++)
    last = columns[active[i]].held[band] > columns[active[last]].held[band] ? i : last;
  while (first < last && columns[active[first]].held[band] == 0)
    first++;
  *start = active[first];
  if (columns[active[last]].moment <= MAX (half, columns[*start].moment)
      || (last - first < n_active / 2
          && columns[active[last]].moment - columns[*start].moment < half))
    return CG_NONE;
  return rises_throughout (chart, band, active, first, last) ? active[last] : CG_NONE;
}

static void
add_growth (CgInquiry *self, const Account *held, const CgHeapChart *chart, guint band, CgId first,
            CgId last)
{
  const CgHeapColumn *before = &chart->columns.items[first], *after = &chart->columns.items[last];
  CgFinding *finding = cg_inquiry_add (self, CG_FINDING_GROWTH, chart->functions[band],
                                       ((double) after->held[band] - (double) before->held[band])
                                           / (double) chart->highest);

  show_event (self, finding, cg_profile_find_held_event (chart->profile));
  finding->cost = get_charge (held, finding->function);
  if (finding->cost > 0)
    cg_inquiry_explain (self, held->charges, finding);
  finding->base_cost = before->held[band];
  finding->cost = after->held[band];
  finding->range = (CgRange){ before->moment, after->moment };
  finding->weight = MIN (0.8 + finding->share, 1.6);
  finding->proof->range = cg_range_for_moment (after->moment);
  finding->proof->compare.mode = CG_COMPARE_RANGE;
  finding->proof->compare.base_range = cg_range_for_moment (before->moment);
  finding->proof->compare.by_share = finding->proof->compare.is_swapped = FALSE;
}

static void
find_growth (CgInquiry *self, const Account *held)
{
  const CgId part = cg_analysis_find_heap_part (self->analysis);
  g_autoptr (CgHeapChart) chart = NULL;

  if (part == CG_NONE || !cg_scope_is_whole (self->analysis->scope))
    return;
  chart = cg_heap_chart_new (self->analysis, part, GROWTH_COLUMNS);
  for (guint band = 0, n_found = 0; band < chart->n_bands && n_found < MAX_OF_A_KIND; band++)
    {
      const CgId function = chart->functions[band];
      CgId first = 0;
      const CgId last = find_end_of_growth (chart, band, &first);

      if (last == CG_NONE || chart->highest == 0 || !cg_inquiry_can_name (self, function)
          || !(self->figures->node_flags[function] & CG_NODE_ACTIVE))
        continue;
      add_growth (self, held, chart, band, first, last);
      n_found++;
    }
}

static void
find_added_levels (CgInquiry *self)
{
  CgProfile *profile = self->graph->profile;
  CgCost n_parts = 0;
  CgFinding *finding;

  for (CgId part = 0; part < cg_profile_count_parts (profile); part++)
    n_parts +=
        cg_figures_has_part (self->figures, part)
        && cg_records_find_column (cg_profile_get_records (profile, part), self->figures->event)
               != CG_NONE;
  if (n_parts < 2
      || cg_event_type_get_kind (cg_figures_get_event_type (self->figures)) != CG_EVENT_LEVEL)
    return;
  finding = cg_inquiry_add (self, CG_FINDING_ADDED_LEVELS, CG_NONE, 1);
  finding->count = n_parts;
  finding->weight = CG_WEIGHT_OF_DOUBT;
}

static void
find_allocators (CgInquiry *self)
{
  const CgId event = self->figures->event;
  g_auto (Account) account =
      open_account (self, event == find_event (self, CG_HEAP_ALLOCATED)
                                  || event == find_event (self, CG_HEAP_N_ALLOCATED)
                              ? event
                              : CG_NONE);

  find_largest (self, CG_FINDING_ALLOCATOR, &account, get_least (&account, CG_LEAST_SHARE), 1);
}

void
cg_find_memory_use (CgInquiry *self)
{
  /* Files of several profilers may bring both kinds of held memory. */
  const CgId event = self->figures->event == find_event (self, CG_HEAP_HELD)
                         ? self->figures->event
                         : cg_profile_find_held_event (self->graph->profile);
  g_auto (Account) held = open_account (self, event);

  if (event == CG_NONE)
    return;
  find_added_levels (self);
  find_largest (self, CG_FINDING_HOLDER, &held, get_least (&held, CG_LEAST_SHARE), 1);
  /* What one tick allocates and leaves says nothing about what is held at it. */
  if (cg_range_is_moment (self->analysis->scope.range) && self->figures->event == event)
    return;
  find_allocators (self);
  find_leaks (self, &held);
  find_growth (self, &held);
  if (find_event (self, CG_HEAP_N_TEMPORARY) != CG_NONE)
    find_temporaries (self);
  else
    find_garbage (self, &held);
  find_unread (self);
}
