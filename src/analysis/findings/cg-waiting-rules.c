/* Time spent waiting. A profile of wall time shows it as the cost of functions that are known to
 * wait, and perf and Java as an event of its own. */
#include "analysis/findings/cg-inquiry.h"

#include "analysis/ownership/cg-qualified-name.h"
#include "model/cg-demangle.h"

/* Of the run's length. */
#define LEAST_OFF_CPU 0.05
#define MAX_TRIED_WAITERS 8

/* Whether the last component of the function's name is or holds one of @words, which are set off by
 * underscores, quotes, dots and the like. */
static gboolean
has_word (const CgInquiry *self, CgId function, const char *const *words)
{
  g_autofree char *name = cg_demangle (cg_symbols_get_name (self->graph->symbols, function));
  const char *qualified = cg_name_get_qualified (name);
  g_autofree char *stem = g_ascii_strdown (qualified, (gssize) cg_name_get_stem_length (qualified));
  const char *scope = strrchr (stem, ':');
  g_auto (GStrv) parts = g_strsplit_set (scope != NULL ? scope : stem, ":_.'<>() ", -1);

  for (char **part = parts; *part != NULL; part++)
    if (g_strv_contains (words, *part))
      return TRUE;
  return FALSE;
}

static gboolean
waits (const CgInquiry *self, CgId function)
{
  static const char *const words[] = { "sleep",     "usleep",  "nanosleep", "wait",
                                       "waitall",   "waitany", "waitpid",   "barrier",
                                       "timedwait", "acquire", "park",      NULL };

  return function != CG_NONE && has_word (self, function, words);
}

/* Whoever waits for threads or children to end is not held up by anything. */
static gboolean
waits_on_purpose (const CgInquiry *self, CgId function)
{
  static const char *const words[] = { "join", "clockjoin", "waitpid", "wait4", "waitid", NULL };

  return function != CG_NONE && has_word (self, function, words);
}

static void
reword_costs (CgInquiry *self)
{
  for (gsize i = 0; i < self->result->list.length; i++)
    {
      CgFinding *finding = &self->result->list.items[i];

      if (finding->kind == CG_FINDING_HOT_FUNCTION && finding->other_share > 0.5
          && waits (self, finding->other))
        finding->kind = CG_FINDING_WAITING;
      else if (finding->kind == CG_FINDING_FOREIGN_COST
               && g_str_equal (cg_symbols_get_name (self->graph->symbols, finding->function),
                               "(idle)"))
        {
          finding->kind = CG_FINDING_IDLE;
          finding->function = CG_NONE;
        }
    }
}

/* Returns the user's function with the largest charge below @limit, or CG_NONE. */
static CgId
find_waiter (const CgInquiry *self, CgCharges *charges, CgCost limit)
{
  CgCost longest = 0;
  CgId found = CG_NONE;

  for (CgId function = 0; function < self->graph->n_functions; function++)
    if (charges->charged[function] > longest && charges->charged[function] < limit
        && cg_ownership_is_mine (self->ownership, function)
        && !cg_ownership_is_unnamed (self->ownership, function))
      {
        longest = charges->charged[function];
        found = function;
      }
  return found;
}

/* In the event of that @name, if the profile has it and another is shown. */
static void
find_long_wait (CgInquiry *self, const char *name)
{
  const CgId event = cg_profile_find_event (self->graph->profile, name);
  const double seconds = cg_time_to_seconds (cg_profile_get_duration (self->analysis->profile));
  g_autoptr (CgFigures) figures = NULL;
  g_autoptr (CgCharges) charges = NULL;
  CgCost cost = CG_COST_MAX;
  CgEventType *type;

  if (event == CG_NONE || event == self->figures->event || seconds <= 0)
    return;
  figures = cg_figures_compute (self->analysis->graph, self->figures->parts, event);
  type = cg_figures_get_event_type (figures);
  if (!cg_figures_can_be_charged (figures) || !cg_figures_have_stacks (figures)
      || cg_event_type_get_unit (type) != CG_UNIT_SECONDS)
    return;
  charges = cg_charges_new (figures, self->ownership);
  for (guint i = 0; i < MAX_TRIED_WAITERS; i++)
    {
      const CgId function = find_waiter (self, charges, cost);
      double part_of_run;
      CgFinding *finding;

      cost = function != CG_NONE ? charges->charged[function] : 0;
      part_of_run = (double) cost * cg_event_type_get_scale (type) / seconds;
      if (part_of_run < LEAST_OFF_CPU)
        return;
      if (waits_on_purpose (self, cg_charges_explain (charges, function).callee))
        continue;
      finding =
          cg_inquiry_add (self, CG_FINDING_WAITING, function, cg_figures_get_share (figures, cost));
      finding->event = event;
      finding->cost = cost;
      finding->weight = MIN (part_of_run, 1);
      cg_set_string (&finding->proof->event, cg_event_type_get_name (type));
      cg_inquiry_explain (self, charges, finding);
      return;
    }
}

void
cg_find_waiting (CgInquiry *self)
{
  CgEventType *event = cg_figures_get_event_type (self->figures);

  if (self->charges == NULL)
    return;
  if (cg_event_type_get_unit (event) == CG_UNIT_SECONDS
      || self->result->n_samples != CG_COST_UNKNOWN)
    reword_costs (self);
  find_long_wait (self, "off-cpu");
  find_long_wait (self, "blocked");
}
