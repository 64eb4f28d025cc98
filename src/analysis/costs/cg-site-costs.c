#include "analysis/costs/cg-site-costs.h"

#include "analysis/costs/cg-builtin-calls.h"
#include "analysis/costs/cg-propagation-private.h"
#include "base/cg-text.h"
#include "model/cg-runs.h"

#include <glib/gi18n.h>
#include <stdlib.h>

typedef struct
{
  CgSiteCosts *result;
  CgProfile *profile; /* without filters */
  const CgCallGraph *graph;
  CgId function; /* CG_NONE for all */
  CgGrain grain;
  CgIndex index;

  /* A formula is worked out last, so each row has a sum for each of its inputs. */
  const CgId *inputs;
  guint n_inputs;
  CgCostVector sums;
  CgCost *costs; /* of the site at hand */

  CgBuiltinCalls builtin_calls; /* of the part at hand, for hot lines */
} Summing;

static gboolean
positions_equal (CgPosition a, CgPosition b)
{
  return a.address == b.address && a.file == b.file && a.line == b.line;
}

static gboolean
is_same_site (gconstpointer table, CgId row, gconstpointer key)
{
  const CgSiteCost *a = &((const CgSiteCosts *) table)->rows.items[row];
  const CgSiteCost *b = key;

  return MIN (a->kind, CG_SITE_JUMP) == MIN (b->kind, CG_SITE_JUMP)
         && a->target_function == b->target_function && positions_equal (a->position, b->position)
         && positions_equal (a->target, b->target);
}

static guint32
hash_site (const CgSiteCost *site)
{
  return cg_hash_words (
      cg_id_pair (site->position.file, site->position.line) ^ site->position.address << 8,
      cg_id_pair (site->target_function, site->target.line) ^ site->target.address);
}

static CgId
find_row (Summing *self, const CgSiteCost *site)
{
  const guint32 hash = hash_site (site);
  const CgId known = cg_index_find (&self->index, hash, is_same_site, self->result, site);
  const CgId row = (CgId) self->result->rows.length;

  if (known != CG_NONE)
    return known;
  cg_index_insert (&self->index, hash, row);
  cg_vector_push (
      &self->result->rows,
      ((CgSiteCost){ site->kind, site->function, site->position, site->target_function,
                     site->target, .cost = CG_COST_UNKNOWN, .other_cost = CG_COST_UNKNOWN }));
  memset (cg_vector_extend (&self->sums, self->n_inputs), 0, self->n_inputs * sizeof (CgCost));
  return row;
}

/* @has_costs says whether those of the site at hand count. */
static void
add_site (Summing *self, CgSiteCost site, gboolean has_costs)
{
  const double weight = cg_cost_weight (self->costs[self->n_inputs - 1]);
  CgSiteCost *row;
  CgId id;

  if (self->grain == CG_BY_LINE)
    site.position.address = site.target.address = 0;
  if (self->function == CG_NONE ? site.kind != CG_SITE_COST || site.position.line == 0
                                : site.kind >= CG_SITE_JUMP && self->grain == CG_BY_LINE
                                      && positions_equal (site.position, site.target))
    return;
  id = find_row (self, &site);
  row = &self->result->rows.items[id];
  row->count = cg_cost_add_unless_unknown (row->count, site.count);
  row->taken = cg_cost_add (row->taken, site.kind == CG_SITE_JUMP ? site.count : site.taken);
  /* A plain jump that follows a branch is reached by runs that the branch has counted already. */
  row->kind = MIN (row->kind, site.kind);
  if (!has_costs)
    return;
  row->cost = 0;
  cg_costs_add_scaled (self->sums.items + (gsize) id * self->n_inputs, self->costs, self->n_inputs,
                       1);
  if (weight > row->weight)
    {
      row->weight = weight;
      row->function = site.function;
    }
}

/* Returns for each input the factor of each column. */
static CgCost *
find_factors (const Summing *self, const CgRecords *records)
{
  CgCost *factors = g_new0 (CgCost, self->n_inputs * records->columns.length + 1);

  for (guint input = 0; input < self->n_inputs; input++)
    {
      guint n_terms;
      const CgTerm *terms = cg_event_type_get_terms (
          cg_profile_get_event (self->profile, self->inputs[input]), &n_terms);

      for (guint i = 0; i < MAX (n_terms, 1); i++)
        {
          const CgId column =
              cg_records_find_column (records, n_terms > 0 ? terms[i].event : self->inputs[input]);

          if (column != CG_NONE)
            factors[input * records->columns.length + column] += n_terms > 0 ? terms[i].factor : 1;
        }
    }
  return factors;
}

/* Inside recursion, a call's cost is that of its outermost instances where the file tells them
 * apart. */
static gboolean
call_counts_once (const Summing *self, const CgRecords *records, CgId caller, CgId spelled_callee)
{
  const CgId callee = cg_call_graph_get_node (self->graph, spelled_callee);
  const CgId call = cg_call_graph_find_call (self->graph, caller, callee);

  if (cg_call_graph_collapse (self->graph, caller) != cg_call_graph_collapse (self->graph, callee))
    return TRUE;
  return caller != callee && call != CG_NONE && records->contexts.length == 0
         && !self->graph->symbols->nested.items[spelled_callee]
         && !(self->result->figures->call_flags[call] & CG_CALL_REPEATS);
}

/* A built-in function has no source, so its cost is listed at the lines that call it. Where several
 * files call it at one line number, they share it as the costs of their calls do. */
static gboolean
add_at_callers (Summing *self, CgId builtin, guint32 line)
{
  gsize n_calls;
  const CgBuiltinCall *calls =
      cg_builtin_calls_find (&self->builtin_calls, builtin, line, &n_calls);
  g_autofree CgCost *left =
      n_calls > 0 ? g_memdup2 (self->costs, self->n_inputs * sizeof (CgCost)) : NULL;
  double weight_left = 0;

  for (gsize i = 0; i < n_calls; i++)
    weight_left += calls[i].weight;
  for (gsize i = 0; i < n_calls; weight_left -= calls[i++].weight)
    {
      for (guint input = 0; input < self->n_inputs; input++)
        {
          self->costs[input] = cg_cost_scale (
              left[input], i + 1 < n_calls && weight_left > 0 ? calls[i].weight / weight_left : 1);
          left[input] -= self->costs[input];
        }
      add_site (self,
                (CgSiteCost){ CG_SITE_COST, cg_call_graph_get_node (self->graph, calls[i].caller),
                              calls[i].position, .target_function = CG_NONE },
                TRUE);
    }
  return n_calls > 0;
}

static void
add_block (Summing *self, const CgRecords *records, gsize block, const CgCost *factors)
{
  const CgId function = cg_call_graph_get_node (self->graph, records->block_functions.items[block]);
  g_auto (CgSiteIter) iter = { 0 };
  const CgSite *site = &iter.site;

  if (self->function != CG_NONE && function != self->function)
    return;
  cg_site_iter_init (&iter, self->graph->symbols, records, block);
  while (cg_site_iter_next (&iter))
    {
      CgSiteCost row = { site->kind, function, site->position, .target_function = CG_NONE };

      for (guint input = 0; input < self->n_inputs; input++)
        {
          self->costs[input] = 0;
          for (guint column = 0; column < site->n_costs; column++)
            self->costs[input] =
                cg_cost_add (self->costs[input],
                             cg_cost_multiply (factors[input * records->columns.length + column],
                                               site->costs[column]));
        }
      if (site->kind == CG_SITE_COST && self->builtin_calls.length > 0
          && add_at_callers (self, records->block_functions.items[block], site->position.line))
        continue;
      if (site->kind != CG_SITE_COST)
        {
          row.target_function = cg_call_graph_get_node (self->graph, site->target_function);
          row.count = site->count;
          row.taken = site->kind == CG_SITE_BRANCH ? site->taken : 0;
          row.target = site->kind != CG_SITE_CALL ? site->target : row.target;
        }
      add_site (self, row,
                site->kind == CG_SITE_COST
                    || (site->kind == CG_SITE_CALL && self->function != CG_NONE
                        && call_counts_once (self, records, function, site->target_function)));
    }
}

/* @is_inside says for each context whether its code is the function's. */
static void
add_context (Summing *self, const CgContext *contexts, CgId id, const guint8 *is_inside,
             CgContextCosts *const *costs)
{
  const CgContext *context = &contexts[id];
  const CgId function = cg_call_graph_get_node (self->graph, context->function);
  const CgPosition position = { context->address, context->file, context->line };
  const CgPosition unknown = { 0, self->graph->symbols->functions.items[function].file, 0 };
  const gboolean is_call = cg_context_is_call (context);
  gboolean has_own = FALSE;

  for (guint input = 0; input < self->n_inputs; input++)
    has_own |= (self->costs[input] = costs[input]->own[id]) != 0;
  if (has_own && (self->function == CG_NONE || is_inside[id]))
    add_site (self,
              (CgSiteCost){ CG_SITE_COST, function,
                            is_call || (context->kind == CG_CONTEXT_FRAGMENT && context->line == 0)
                                ? unknown
                                : position,
                            .target_function = CG_NONE },
              TRUE);

  if (!is_call || context->parent == CG_NONE || !is_inside[context->parent])
    return;
  for (guint input = 0; input < self->n_inputs; input++)
    self->costs[input] = costs[input]->inclusive[id];
  add_site (
      self,
      (CgSiteCost){ CG_SITE_CALL, self->function,
                    context->file != CG_EMPTY_STRING
                        ? position
                        : (CgPosition){ context->address,
                                        self->graph->symbols->functions.items[self->function].file,
                                        context->line },
                    function, .count = costs[0]->counts[id] },
      function != self->function && (self->graph->context_flags[id] & CG_OUTERMOST_CALL));
}

/* By line, what is inlined into a function is a call like any other. By address, its instructions
 * are that function's too, as they are to "perf annotate". */
static void
add_contexts (Summing *self, GBytes *parts)
{
  g_autoptr (GPtrArray) costs =
      g_ptr_array_new_with_free_func ((GDestroyNotify) cg_context_costs_free);
  CgId n_contexts;
  const CgContext *contexts = cg_profile_get_contexts (self->graph->profile, &n_contexts);
  g_autofree guint8 *is_inside = g_new (guint8, n_contexts);

  for (CgId id = 0; id < n_contexts; id++)
    is_inside[id] = cg_call_graph_get_node (self->graph, contexts[id].function) == self->function
                    || (self->grain == CG_BY_ADDRESS && contexts[id].kind != CG_CONTEXT_FRAME
                        && contexts[id].parent != CG_NONE && is_inside[contexts[id].parent]);
  for (guint input = 0; input < self->n_inputs; input++)
    g_ptr_array_add (costs, cg_context_costs_compute (self->graph, parts, self->inputs[input]));
  for (CgId id = 0; id < n_contexts; id++)
    if (((const CgContextCosts *) costs->pdata[0])->active[id])
      add_context (self, contexts, id, is_inside, (CgContextCosts *const *) costs->pdata);
}

/* Runs are never added up. */
static void
average_runs (const Summing *self)
{
  const CgCost n_runs = cg_profile_count_runs (self->profile, self->result->figures->parts);

  for (gsize i = 0; n_runs > 1 && i < self->sums.length; i++)
    self->sums.items[i] = cg_cost_divide (self->sums.items[i], n_runs);
  for (gsize i = 0; n_runs > 1 && i < self->result->rows.length; i++)
    {
      CgSiteCost *row = &self->result->rows.items[i];

      row->count = cg_cost_divide (row->count, n_runs);
      row->taken = cg_cost_divide (row->taken, n_runs);
    }
}

static void
add_parts (Summing *self, gboolean is_filtered)
{
  const guint n_parts = cg_profile_count_parts (self->profile);
  guint8 *has_only_stacks = g_new0 (guint8, n_parts);
  g_autoptr (GBytes) stacks = g_bytes_new_take (has_only_stacks, n_parts);

  for (CgId part = 0; part < n_parts; part++)
    if (cg_figures_has_part (self->result->figures, part))
      {
        const CgRecords *records = cg_profile_get_records (self->profile, part);
        g_autofree CgCost *factors = find_factors (self, records);

        has_only_stacks[part] =
            records->block_functions.length == 0 && records->contexts.length > 0;
        self->result->ignores_filters |= is_filtered && records->block_functions.length > 0;
        if (self->function == CG_NONE)
          cg_builtin_calls_read (&self->builtin_calls, self->graph->symbols, records);
        for (gsize block = 0; block < records->block_functions.length; block++)
          add_block (self, records, block, factors);
        cg_vector_clear (&self->builtin_calls);
      }
  /* The costs of contexts come as means already. */
  average_runs (self);
  if (memchr (has_only_stacks, TRUE, n_parts) != NULL)
    add_contexts (self, stacks);
}

static void
evaluate (const Summing *self)
{
  CgEventType *event = cg_figures_get_event_type (self->result->figures);
  gboolean adds_up = TRUE, is_self = TRUE;

  for (guint input = 0; input < self->n_inputs; input++)
    {
      adds_up &= cg_propagation_for (self->profile, self->inputs[input]).adds_up;
      is_self &= cg_propagation_for (self->profile, self->inputs[input]).is_self;
    }
  for (gsize i = 0; self->sums.items != NULL && i < self->result->rows.length; i++)
    {
      CgSiteCost *row = &self->result->rows.items[i];
      const CgCost *sums = self->sums.items + i * self->n_inputs;

      if (row->cost == CG_COST_UNKNOWN || !adds_up || (!is_self && row->kind == CG_SITE_COST))
        row->cost = CG_COST_UNKNOWN;
      else
        row->cost = cg_event_type_get_expression (event) != NULL
                        ? cg_event_type_evaluate (event, sums)
                        : *sums;
      row->weight =
          cg_cost_weight (cg_event_type_is_ratio (event) ? sums[self->n_inputs - 1] : row->cost);
      if (row->kind == CG_SITE_CALL && !cg_profile_has_call_counts (self->profile))
        row->count = CG_COST_UNKNOWN;
    }
}

static CgSiteCosts *
sum_sites (const CgAnalysis *analysis, CgId function, CgGrain grain, GCompareFunc compare)
{
  const CgExpression *expression =
      cg_event_type_get_expression (cg_figures_get_event_type (analysis->figures));
  CgSiteCosts *result = g_atomic_rc_box_new0 (CgSiteCosts);
  Summing self = { result,
                   analysis->profile,
                   analysis->graph,
                   function,
                   grain,
                   .inputs = expression != NULL ? expression->inputs : &analysis->figures->event,
                   .n_inputs = expression != NULL ? expression->n_inputs : 1 };

  result->figures = cg_figures_ref (analysis->figures);
  self.costs = g_new0 (CgCost, self.n_inputs);

  cg_vector_reserve (&result->rows, 1);
  add_parts (&self, analysis->state->filters->len > 0);
  evaluate (&self);
  qsort (result->rows.items, result->rows.length, sizeof (CgSiteCost), compare);
  cg_index_clear (&self.index);
  cg_vector_clear (&self.sums);
  g_free (self.costs);
  return result;
}

static int
compare_positions (gconstpointer first, gconstpointer second)
{
  const CgSiteCost *a = first;
  const CgSiteCost *b = second;

  if (a->position.address != b->position.address)
    return CG_COMPARE (a->position.address, b->position.address);
  if (!positions_equal (a->position, b->position))
    return CG_COMPARE (cg_id_pair (a->position.file, a->position.line),
                       cg_id_pair (b->position.file, b->position.line));
  if (a->base_line != b->base_line)
    return CG_COMPARE (a->base_line, b->base_line);
  if (a->kind != b->kind)
    return CG_COMPARE (a->kind, b->kind);
  return a->weight != b->weight ? CG_COMPARE (b->weight, a->weight)
                                : CG_COMPARE (b->taken, a->taken);
}

static int
compare_weights (gconstpointer first, gconstpointer second)
{
  const CgSiteCost *a = first;
  const CgSiteCost *b = second;

  return a->weight != b->weight ? CG_COMPARE (b->weight, a->weight) : compare_positions (a, b);
}

CgSiteCosts *
cg_site_costs_new (const CgAnalysis *analysis, CgId function, CgGrain grain)
{
  return sum_sites (cg_analysis_get_own (analysis), function, grain, compare_positions);
}

void
cg_site_costs_sort (CgSiteCosts *self)
{
  qsort (self->rows.items, self->rows.length, sizeof (CgSiteCost), compare_positions);
}

CgSiteCosts *
cg_hot_lines_new (const CgAnalysis *analysis)
{
  CgSiteCosts *self =
      sum_sites (cg_analysis_get_own (analysis), CG_NONE, CG_BY_LINE, compare_weights);

  while (self->rows.length > 0 && cg_vector_last (&self->rows).weight == 0)
    self->rows.length--;
  return self;
}

CgSiteCosts *
cg_site_costs_ref (CgSiteCosts *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_costs (gpointer data)
{
  CgSiteCosts *self = data;

  cg_figures_unref (self->figures);
  cg_vector_clear (&self->rows);
}

void
cg_site_costs_unref (CgSiteCosts *self)
{
  g_atomic_rc_box_release_full (self, clear_costs);
}

CgPair
cg_site_cost_get_pair (const CgSiteCost *site, const CgFigures *figures)
{
  const CgPair pair = figures->comparison->own_side == CG_BEFORE
                          ? (CgPair){ .before = site->cost, .after = site->other_cost }
                          : (CgPair){ .before = site->other_cost, .after = site->cost };

  return pair.before != CG_COST_UNKNOWN && pair.after != CG_COST_UNKNOWN
             ? cg_figures_judge_pair (figures, site->function, site->kind == CG_SITE_CALL, pair)
             : pair;
}

CgTarget *
cg_site_cost_dup_target (const CgSiteCost *site, const CgSymbols *symbols)
{
  return cg_target_new (&(CgTarget){ .kind = CG_TARGET_LINE,
                                     .function = cg_identity_of (symbols, site->function),
                                     .file = cg_symbols_get_string (symbols, site->position.file),
                                     .line = site->position.line });
}

char *
cg_site_cost_describe_count (const CgSiteCost *site)
{
  const CgCost number = site->kind == CG_SITE_JUMP ? site->taken : site->count;
  g_autofree char *count = cg_text_for_exact_count (number);
  g_autofree char *taken = cg_text_for_exact_count (site->taken);

  if (number <= 0)
    return g_strdup ("");
  if (site->kind == CG_SITE_BRANCH)
    return g_strdup_printf (
        ngettext ("taken %s of %s time", "taken %s of %s times", (gulong) number), taken, count);
  return g_strdup_printf (site->kind == CG_SITE_CALL
                              ? ngettext ("%s call", "%s calls", (gulong) number)
                              : ngettext ("%s time", "%s times", (gulong) number),
                          count);
}
