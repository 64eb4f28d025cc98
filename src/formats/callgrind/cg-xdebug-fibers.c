/* Xdebug knows nothing of fibers. A fiber's function is a root of its own, and the time that it
 * runs is also the self time of the Fiber->start or Fiber->resume that switched to it. Likewise
 * Fiber::suspend gets all the time in which other code ran.
 *
 * So the time of suspend is taken out of it, and out of the calls above it in proportion. What the
 * fibers' roots then cost is turned from self time of the switches into calls from them. */
#include "formats/callgrind/cg-xdebug-fibers.h"

#include "model/cg-site-rewriting.h"

#include <math.h>

#define TIME 0 /* the column */
/* Each round takes the time of suspend at least one call further up. */
#define MAX_ROUNDS 256
/* The profiler's own work makes a function's time differ a little from what its callers record. */
#define MIN_ROOT_SHARE 0.05

static const char *const switch_names[] = { "php::Fiber->start", "php::Fiber->resume",
                                            "php::Fiber->throw" };

typedef struct
{
  double own;
  double inclusive; /* its own time and all its calls */
  double incoming;
  double waiting;  /* the share of its inclusive time that is not its to count */
  double as_fiber; /* the time that it runs as a fiber's root */
  gboolean is_switch;
} Times;

typedef struct
{
  const CgRecords *records;
  Times *times; /* for each function */
  CgId suspend;
  CgIdVector roots;
  double switch_time;
  double moved; /* of that, to calls of the roots */
  double root_time;
  double dropped; /* the share of it in which fibers ran that cannot be told from other roots */
} Repair;

static CgId
find_function (const CgSymbols *symbols, const char *name)
{
  const CgId string = cg_symbols_find_string (symbols, name);

  return string != CG_NONE ? symbols->function_of_name.items[string] : CG_NONE;
}

gboolean
cg_xdebug_has_fibers (const CgRecords *records, const CgSymbols *symbols)
{
  const CgId start = find_function (symbols, switch_names[0]);

  for (gsize row = 0; start != CG_NONE && row < records->block_functions.length; row++)
    if (records->block_functions.items[row] == start)
      return TRUE;
  return FALSE;
}

static double
get_call_time (const CgRecords *records, gsize row)
{
  return (double) cg_records_get_call_cost (records, row, TIME);
}

static void
sum_times (Repair *self)
{
  const CgRecords *records = self->records;

  for (gsize row = 0; row < records->block_functions.length; row++)
    {
      Times *times = &self->times[records->block_functions.items[row]];
      const double own = (double) cg_records_get_block_cost (records, row, TIME);

      times->own += own;
      times->inclusive += own;
      self->switch_time += times->is_switch ? own : 0;
    }
  for (gsize row = 0; row < records->callers.length; row++)
    {
      self->times[records->callers.items[row]].inclusive += get_call_time (records, row);
      self->times[records->callees.items[row]].incoming += get_call_time (records, row);
    }
}

static double
get_own_waiting (const Repair *self, CgId function)
{
  return function == self->suspend ? 1 : self->times[function].is_switch ? self->dropped : 0;
}

static void
spread_waiting (const Repair *self, CgId n_functions)
{
  const CgRecords *records = self->records;
  g_autofree double *waits = g_new (double, n_functions);
  double change = 1;

  for (guint round = 0; round < MAX_ROUNDS && change > 1e-12; round++)
    {
      for (CgId function = 0; function < n_functions; function++)
        waits[function] = self->times[function].own * get_own_waiting (self, function);
      for (gsize row = 0; row < records->callers.length; row++)
        waits[records->callers.items[row]] +=
            get_call_time (records, row) * self->times[records->callees.items[row]].waiting;
      change = 0;
      for (CgId function = 0; function < n_functions; function++)
        {
          Times *times = &self->times[function];
          const double waiting = times->inclusive > 0 ? waits[function] / times->inclusive : 0;

          change = MAX (change, fabs (waiting - times->waiting));
          times->waiting = waiting;
        }
    }
}

/* Functions get their ids as they first return. What comes after {main} ran during shutdown, where
 * a root need not be a fiber. Returns the time of those roots. */
static double
find_roots (Repair *self, CgId n_functions, CgId main_function)
{
  double late_time = 0;

  for (CgId function = 0; function < n_functions; function++)
    {
      Times *times = &self->times[function];
      const double uncalled = times->inclusive - times->incoming;

      if (function == main_function || uncalled <= times->inclusive * MIN_ROOT_SHARE)
        continue;
      if (function > main_function)
        late_time += uncalled * (1 - times->waiting);
      else
        {
          times->as_fiber = uncalled * (1 - times->waiting);
          self->root_time += times->as_fiber;
          cg_vector_push (&self->roots, function);
        }
    }
  return late_time;
}

static void
repair_site (CgBlockWriter *writer, CgId function, CgSite *site, CgCost *costs, gpointer data)
{
  const Repair *self = data;
  const CgCost time = costs[TIME];

  if (site->kind == CG_SITE_CALL)
    costs[TIME] = cg_cost_scale (time, 1 - self->times[site->target_function].waiting);
  else
    costs[TIME] = cg_cost_scale (time, 1 - get_own_waiting (self, function));
  for (gsize i = 0; site->kind == CG_SITE_COST && self->times[function].is_switch && self->moved > 0
                    && i < self->roots.length;
       i++)
    {
      const CgId root = self->roots.items[i];
      const CgCost cost = cg_cost_scale (time, self->moved / self->switch_time
                                                   * self->times[root].as_fiber / self->root_time);
      const CgCost taken = MIN (cost, costs[TIME]);

      costs[TIME] -= taken;
      cg_block_writer_add (writer, &(CgSite){ .kind = CG_SITE_CALL,
                                              .position = site->position,
                                              .costs = &taken,
                                              .n_costs = 1,
                                              .target_function = root });
    }
  cg_block_writer_add (writer, site);
}

void
cg_xdebug_repair_fibers (CgRecords *records, const CgSymbols *symbols)
{
  const CgId n_functions = cg_symbols_count_functions (symbols);
  g_autofree Times *times = g_new0 (Times, n_functions);
  Repair self = { records, times, .suspend = find_function (symbols, "php::Fiber::suspend") };
  double late_time;

  for (gsize i = 0; i < G_N_ELEMENTS (switch_names); i++)
    if (find_function (symbols, switch_names[i]) != CG_NONE)
      times[find_function (symbols, switch_names[i])].is_switch = TRUE;
  sum_times (&self);
  spread_waiting (&self, n_functions);
  late_time = find_roots (&self, n_functions, find_function (symbols, "{main}"));
  self.moved = MIN (self.root_time, self.switch_time);
  if (late_time > 0 && self.switch_time > self.moved)
    {
      self.dropped = MIN (late_time, self.switch_time - self.moved) / self.switch_time;
      spread_waiting (&self, n_functions);
    }
  cg_records_rewrite_sites (records, symbols, repair_site, &self);
  cg_vector_clear (&self.roots);
}
