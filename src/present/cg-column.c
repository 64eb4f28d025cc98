#include "present/cg-column.h"

#include "base/cg-text.h"
#include "present/cg-comparison-text.h"
#include "present/cg-verdict-text.h"

#include <glib/gi18n.h>
#include <math.h>

#define RECORDS (CG_TABLE_FUNCTION_RECORDS | CG_TABLE_CYCLE_RECORDS)
#define COMPARABLE                                                                                 \
  (CG_TABLE_FUNCTIONS | CG_TABLE_TREE | CG_TABLE_CALLS | CG_TABLE_REACH | CG_TABLE_MEMBERS         \
   | CG_TABLE_LINES)

static const char *
get_name (const CgEntry *entry)
{
  return cg_entry_has_function (entry)
             ? cg_symbols_get_name (entry->figures->graph->symbols, entry->row.node)
             : "";
}

static const char *
get_file (const CgEntry *entry)
{
  return cg_entry_has_function (entry)
             ? cg_symbols_get_file (entry->figures->graph->symbols, entry->row.node)
             : "";
}

static const char *
get_object (const CgEntry *entry)
{
  return cg_entry_has_function (entry)
             ? cg_symbols_get_object (entry->figures->graph->symbols, entry->row.node)
             : "";
}

static const char *
get_status (const CgEntry *entry)
{
  return entry->row.node != CG_NONE ? cg_figures_get_status (entry->figures, entry->row.node)
                                    : NULL;
}

static char *
dup_file (const CgEntry *entry)
{
  return cg_text_for_bytes (get_file (entry));
}

static char *
dup_object (const CgEntry *entry)
{
  return cg_text_for_bytes (get_object (entry));
}

static char *
dup_ratio (const CgEntry *entry)
{
  const char *status = get_status (entry);
  const CgPair pair = cg_entry_get_pair (entry);

  return status != NULL && pair.verdict != CG_VERDICT_SAME ? g_strdup (_ (status))
                                                           : cg_text_for_ratio (pair);
}

static const char *
get_verdict (const CgEntry *entry)
{
  return cg_verdict_get_name (cg_entry_get_pair (entry).verdict);
}

static double
get_p (const CgEntry *entry)
{
  return entry->kind == CG_ENTRY_FUNCTION
             ? cg_figures_get_p (entry->figures, entry->row.node, entry->compares_inclusive)
             : NAN;
}

static char *
dup_p (const CgEntry *entry)
{
  return cg_text_for_p (get_p (entry));
}

static double
get_margin (const CgEntry *entry)
{
  return cg_figures_get_margin (entry->figures, entry->row.node, entry->compares_inclusive,
                                CG_AFTER);
}

static double
get_base_margin (const CgEntry *entry)
{
  return cg_figures_get_margin (entry->figures, entry->row.node, entry->compares_inclusive,
                                CG_BEFORE);
}

static CgCost
get_inclusive (const CgEntry *entry)
{
  return entry->row.inclusive;
}

static CgCost
get_self (const CgEntry *entry)
{
  return entry->row.self;
}

static CgCost
get_calls (const CgEntry *entry)
{
  return entry->row.count;
}

static CgCost
get_distance (const CgEntry *entry)
{
  return entry->distance;
}

static CgCost
get_exact (const CgEntry *entry)
{
  return !cg_entry_is_bound (entry);
}

static CgCost
get_cycle (const CgEntry *entry)
{
  const guint number = cg_entry_get_cycle_number (entry);

  return number > 0 ? number : CG_COST_UNKNOWN;
}

static CgCost
get_before (const CgEntry *entry)
{
  return cg_entry_get_pair (entry).before;
}

static CgCost
get_after (const CgEntry *entry)
{
  return cg_entry_get_pair (entry).after;
}

static CgCost
get_change (const CgEntry *entry)
{
  return cg_pair_get_change (cg_entry_get_pair (entry));
}

static CgCost
get_base_self (const CgEntry *entry)
{
  return entry->row.self_before;
}

static CgCost
get_base_inclusive (const CgEntry *entry)
{
  return entry->row.inclusive_before;
}

static CgCost
get_base_calls (const CgEntry *entry)
{
  return entry->figures->comparison->before->called[entry->row.node];
}

static gboolean
is_any_known (const CgFigures *figures, const CgCost *costs)
{
  for (CgId function = 0; function < figures->graph->n_functions; function++)
    if (costs[function] != CG_COST_UNKNOWN && (figures->node_flags[function] & CG_NODE_ACTIVE))
      return TRUE;
  return FALSE;
}

static gboolean
has_self (const CgFigures *figures)
{
  return is_any_known (figures, figures->self) || !is_any_known (figures, figures->inclusive);
}

static gboolean
has_inclusive (const CgFigures *figures)
{
  return is_any_known (figures, figures->inclusive);
}

static gboolean
has_calls (const CgFigures *figures)
{
  if (!cg_profile_has_call_counts (figures->graph->profile))
    return FALSE;
  for (CgId function = 0; function < figures->graph->n_functions; function++)
    if (figures->called[function] > 0)
      return TRUE;
  return FALSE;
}

static gboolean
has_locations (const CgFigures *figures)
{
  const CgSymbols *symbols = figures->graph->symbols;

  for (CgId function = 0; function < figures->graph->n_functions; function++)
    if (symbols->functions.items[function].file != CG_EMPTY_STRING
        || symbols->functions.items[function].object != CG_EMPTY_STRING)
      return TRUE;
  return FALSE;
}

const CgColumn cg_columns[] = {
  {
      .title = N_ ("Line"),
      .tables = CG_TABLE_LINES,
      .format = CG_FORMAT_TEXT,
      .dup_text = cg_entry_dup_location,
  },
  {
      .title = N_ ("Function"),
      .key = "name",
      .field = 1,
      .property = "name",
      .tables = COMPARABLE | CG_TABLE_FUNCTION_RECORDS,
      .format = CG_FORMAT_NAME,
      .dup_text = cg_entry_dup_name,
      .get_bytes = get_name,
      .sort = { TRUE, CG_SORT_NAME, CG_BY_NAME },
  },
  {
      .title = N_ ("Inclusive"),
      .tooltip =
          N_ ("The cost of the function and of all that it calls, with nothing counted twice"),
      .key = "inclusive",
      .field = 5,
      .property = "inclusive-cost",
      .tables = CG_TABLE_FUNCTIONS | CG_TABLE_TREE | RECORDS,
      .use = CG_WHEN_ALONE,
      .has_values = has_inclusive,
      .format = CG_FORMAT_COST,
      .get_number = get_inclusive,
      .is_bound = cg_entry_is_bound,
      .sort = { TRUE, .alone = CG_SORT_INCLUSIVE },
  },
  {
      .title = N_ ("Self"),
      .tooltip = N_ ("The cost of the function’s own code"),
      .key = "self",
      .field = 4,
      .property = "self-cost",
      .tables = CG_TABLE_FUNCTIONS | CG_TABLE_TREE | CG_TABLE_MEMBERS | CG_TABLE_LINES | RECORDS,
      .use = CG_WHEN_ALONE,
      .has_values = has_self,
      .format = CG_FORMAT_COST,
      .get_number = get_self,
      .sort = { TRUE, .alone = CG_SORT_SELF },
  },
  {
      .title = N_ ("Cost"),
      .tooltip = N_ ("The cost that arose here, or under this call"),
      .tables = CG_TABLE_CALLS | CG_TABLE_REACH,
      .use = CG_WHEN_ALONE,
      .has_values = has_inclusive,
      .format = CG_FORMAT_COST,
      .get_number = get_inclusive,
  },
  {
      .title = N_ ("Calls"),
      .tooltip = N_ ("How often the function was called"),
      .key = "calls",
      .field = 6,
      .property = "calls",
      .tables = CG_TABLE_FUNCTIONS | CG_TABLE_TREE | CG_TABLE_CALLS | CG_TABLE_MEMBERS | RECORDS,
      .use = CG_WHEN_ALONE,
      .has_values = has_calls,
      .spare = 1,
      .format = CG_FORMAT_COUNT,
      .get_number = get_calls,
      .sort = { TRUE, .alone = CG_SORT_CALLS },
  },
  {
      .title = N_ ("Per Call"),
      .tooltip = N_ ("The cost under this call, divided by how often it was made"),
      .tables = CG_TABLE_CALLS,
      .use = CG_WHEN_ALONE,
      .has_values = has_calls,
      .spare = 2,
      .format = CG_FORMAT_COST_PER_CALL,
      .get_number = get_inclusive,
  },
  {
      .title = N_ ("Distance"),
      .tooltip = N_ ("The fewest calls between the two functions"),
      .tables = CG_TABLE_REACH,
      .use = CG_WHEN_ALONE,
      .spare = 1,
      .format = CG_FORMAT_COUNT,
      .get_number = get_distance,
  },
  {
      .title = N_ ("Before"),
      .tables = COMPARABLE,
      .use = CG_WHEN_COMPARED,
      .spare = 2,
      .is_faint = TRUE,
      .format = CG_FORMAT_SIDE,
      .get_number = get_before,
      .sort = { TRUE, .compared = CG_BY_BEFORE },
  },
  {
      .title = N_ ("After"),
      .tables = COMPARABLE,
      .use = CG_WHEN_COMPARED,
      .spare = 1,
      .format = CG_FORMAT_SIDE,
      .get_number = get_after,
      .side = CG_AFTER,
      .sort = { TRUE, .compared = CG_BY_AFTER },
  },
  {
      .title = N_ ("Change"),
      .tooltip = N_ ("After minus before"),
      .tables = COMPARABLE,
      .use = CG_WHEN_COMPARED,
      .format = CG_FORMAT_CHANGE,
      .get_number = get_change,
      .sort = { TRUE, .compared = CG_BY_CHANGE },
  },
  {
      .title = N_ ("Ratio"),
      .tooltip = N_ ("After divided by before"),
      .tables = COMPARABLE,
      .use = CG_WHEN_COMPARED,
      .spare = 3,
      .format = CG_FORMAT_WORD,
      .dup_text = dup_ratio,
      .sort = { TRUE, .compared = CG_BY_RATIO },
  },
  {
      .title = N_ ("p"),
      .tooltip = N_ ("The chance that noise alone makes such a change in any function. Below 0.05, "
                     "the change counts."),
      .key = "p",
      .field = 13,
      .tables = CG_TABLE_FUNCTIONS | RECORDS,
      .use = CG_WITH_RUNS,
      .spare = 3,
      .is_faint = TRUE,
      .format = CG_FORMAT_REAL,
      .dup_text = dup_p,
      .get_real = get_p,
  },
  {
      .title = N_ ("Location"),
      .property = "location",
      .tables = CG_TABLE_FUNCTIONS | CG_TABLE_TREE,
      .has_values = has_locations,
      .spare = 4,
      .is_faint = TRUE,
      .format = CG_FORMAT_TEXT,
      .dup_text = cg_entry_dup_location,
      .sort = { TRUE, CG_SORT_LOCATION, CG_BY_NAME },
  },

  /* Only programs read the rest. */
  { .key = "file",
    .field = 2,
    .property = "file",
    .tables = CG_TABLE_FUNCTION_RECORDS,
    .format = CG_FORMAT_TEXT,
    .dup_text = dup_file,
    .get_bytes = get_file },
  { .key = "object",
    .field = 3,
    .property = "object",
    .tables = CG_TABLE_FUNCTION_RECORDS,
    .format = CG_FORMAT_TEXT,
    .dup_text = dup_object,
    .get_bytes = get_object },
  { .key = "exact",
    .field = 7,
    .property = "exact",
    .tables = CG_TABLE_FUNCTION_RECORDS,
    .format = CG_FORMAT_FLAG,
    .get_number = get_exact },
  { .key = "cycle",
    .field = 8,
    .tables = CG_TABLE_FUNCTION_RECORDS,
    .format = CG_FORMAT_COUNT,
    .get_number = get_cycle },
  { .key = "base_self",
    .field = 9,
    .tables = RECORDS,
    .use = CG_WHEN_COMPARED,
    .format = CG_FORMAT_COST,
    .get_number = get_base_self },
  { .key = "base_inclusive",
    .field = 10,
    .tables = RECORDS,
    .use = CG_WHEN_COMPARED,
    .format = CG_FORMAT_COST,
    .get_number = get_base_inclusive },
  { .key = "base_calls",
    .field = 11,
    .tables = RECORDS,
    .use = CG_WHEN_COMPARED,
    .format = CG_FORMAT_COUNT,
    .get_number = get_base_calls },
  { .key = "status",
    .field = 12,
    .tables = RECORDS,
    .use = CG_WHEN_COMPARED,
    .format = CG_FORMAT_WORD,
    .get_bytes = get_status },
  { .key = "verdict",
    .field = 14,
    .tables = RECORDS,
    .use = CG_WITH_RUNS,
    .format = CG_FORMAT_WORD,
    .get_bytes = get_verdict },
  { .key = "margin",
    .field = 15,
    .tables = RECORDS,
    .use = CG_WITH_RUNS,
    .format = CG_FORMAT_REAL,
    .get_real = get_margin },
  { .key = "base_margin",
    .field = 16,
    .tables = RECORDS,
    .use = CG_WITH_RUNS,
    .format = CG_FORMAT_REAL,
    .get_real = get_base_margin },
  { 0 },
};

static int
compare_fields (gconstpointer a, gconstpointer b)
{
  return CG_COMPARE ((*(const CgColumn *const *) a)->field, (*(const CgColumn *const *) b)->field);
}

GPtrArray *
cg_columns_list (CgTableKind kind, const CgFigures *figures)
{
  const gboolean is_record = (kind & RECORDS) != 0;
  const gboolean is_compared = figures->comparison != NULL && (kind & (COMPARABLE | RECORDS));
  GPtrArray *columns = g_ptr_array_new ();

  for (const CgColumn *column = cg_columns; column->tables != 0; column++)
    {
      /* A record of a comparison is that of the side after, and more. */
      const gboolean is_used = column->use == CG_WITH_RUNS ? cg_figures_have_runs (figures)
                               : column->use == CG_WHEN_COMPARED
                                   ? is_compared
                                   : column->use == CG_ALWAYS || !is_compared || is_record;

      if ((column->tables & kind) && is_used
          && (is_record || column->has_values == NULL || column->has_values (figures)))
        g_ptr_array_add (columns, (gpointer) column);
    }
  if (is_record)
    g_ptr_array_sort (columns, compare_fields);
  return columns;
}
