#include "analysis/compare/cg-common-figures.h"

#include "analysis/compare/cg-noise-measuring.h"
#include "analysis/graph/cg-graph-builder.h"
#include "base/cg-error.h"
#include "model/cg-builder.h"
#include "model/cg-comparison.h"

#include <glib/gi18n.h>

CgId
cg_find_common_event (CgProfile *own, CgId event, CgProfile *base)
{
  CgEventType *type = cg_profile_get_event (own, event);
  const CgId twin = cg_profile_find_event (base, cg_event_type_get_name (type));

  return twin != CG_NONE
                 && cg_event_type_get_unit (cg_profile_get_event (base, twin))
                        == cg_event_type_get_unit (type)
             ? twin
             : CG_NONE;
}

static char *
list_events (CgProfile *profile)
{
  GString *names = g_string_new (NULL);

  for (CgId event = 0; event < MIN (cg_profile_count_events (profile), 10); event++)
    g_string_append_printf (names, "%s%s", event > 0 ? ", " : "",
                            cg_event_type_get_name (cg_profile_get_event (profile, event)));
  return g_string_free (names, FALSE);
}

gboolean
cg_check_comparable (CgProfile *own, CgProfile *base, GError **error)
{
  g_autofree char *own_names = list_events (own);
  g_autofree char *base_names = list_events (base);

  for (CgId event = 0; event < cg_profile_count_events (own); event++)
    if (cg_find_common_event (own, event, base) != CG_NONE)
      return TRUE;
  g_set_error (error, CG_ERROR, CG_ERROR_NOT_FOUND,
               _ ("The profiles have no event in common, by name and unit. The base has %s, and "
                  "the other has %s."),
               base_names, own_names);
  return FALSE;
}

static void
add_events (CgBuilder *builder, CgProfile *own, CgProfile *base)
{
  for (CgId event = 0; event < cg_profile_count_events (own); event++)
    {
      CgEventType *type = cg_profile_get_event (own, event);
      const CgId twin = cg_find_common_event (own, event, base);
      const double scale =
          cg_event_type_get_scale (twin != CG_NONE ? cg_profile_get_event (base, twin) : type);
      CgEventType *finer;

      if (scale >= cg_event_type_get_scale (type)
          || cg_event_type_get_kind (type) == CG_EVENT_DERIVED)
        {
          cg_builder_share_event (builder, type);
          continue;
        }
      finer = cg_profile_get_event (cg_builder_get_profile (builder),
                                    cg_builder_add_event (builder, cg_event_type_get_name (type)));
      cg_event_type_set_description (finer, cg_event_type_get_description (type));
      cg_event_type_set_kind (finer, cg_event_type_get_kind (type));
      cg_event_type_set_unit (finer, cg_event_type_get_unit (type), scale);
    }
}

/* The costs only serve to number the cycles. @matching is NULL for the own side. */
static void
add_rows (CgRecords *records, const CgFigures *side, const CgMatching *matching)
{
  const CgCallGraph *graph = side->graph;

  for (CgId function = 0; function < graph->n_functions; function++)
    if (graph->present[function])
      {
        cg_vector_push (&records->block_functions,
                        matching != NULL ? cg_matching_map_function (matching, function)
                                         : function);
        cg_narrow_push (&records->block_starts, 0);
        cg_narrow_push (&records->block_costs, MAX (side->self[function], 0));
      }
  for (CgId call = 0; call < graph->n_calls; call++)
    {
      cg_vector_push (&records->callers,
                      matching != NULL ? cg_matching_map_function (matching, graph->callers[call])
                                       : graph->callers[call]);
      cg_vector_push (&records->callees,
                      matching != NULL ? cg_matching_map_function (matching, graph->callees[call])
                                       : graph->callees[call]);
      cg_narrow_push (&records->call_counts, 0);
      cg_narrow_push (&records->call_costs, MAX (side->call_costs[call], 0));
    }
}

/* The union is built like any graph, from a made-up part that has a row for each function and
 * call of both sides. So the call of a row is also the common call for a side's call. */
CgCallGraph *
cg_common_graph_new (const CgFigures *own, const CgFigures *base, const CgMatching *matching)
{
  CgProfile *original = own->graph->profile;
  g_autoptr (CgBuilder) builder = cg_builder_new_with_symbols (matching->common);
  g_autoptr (CgProfile) profile = NULL;

  cg_builder_set_format (builder, cg_profile_get_format (original));
  cg_builder_set_has_call_counts (builder,
                                  cg_profile_has_call_counts (original)
                                      && cg_profile_has_call_counts (base->graph->profile));
  add_events (builder, original, base->graph->profile);
  for (CgId id = 0; id < cg_profile_count_parts (original); id++)
    {
      CgPart *part = cg_builder_begin_part (builder, &(CgId){ 0 }, 1);

      cg_part_set_label (part, cg_part_get_label (cg_profile_get_part (original, id)));
      if (id > 0)
        continue;
      add_rows (cg_part_get_records (part), own, NULL);
      add_rows (cg_part_get_records (part), base, matching);
    }
  profile = cg_builder_finish (builder, NULL);
  return cg_call_graph_build (profile, own->graph->as_written);
}

static CgId *
map_nodes (const CgCallGraph *common, const CgCallGraph *side, const CgMatching *matching)
{
  CgId *nodes = cg_ids_new_unset (cg_call_graph_count_nodes (side));

  for (CgId node = 0; node < cg_call_graph_count_nodes (side); node++)
    {
      CgId n_members;
      const CgId member = *cg_call_graph_get_members (side, &node, &n_members);
      const CgId function = cg_call_graph_get_node (
          common, matching != NULL ? cg_matching_map_function (matching, member) : member);

      nodes[node] = cg_call_graph_is_cycle (side, node) ? cg_call_graph_collapse (common, function)
                                                        : function;
    }
  return nodes;
}

static void
add_scaled (CgCost *sum, CgCost cost, double factor)
{
  *sum = cg_cost_add_unless_unknown (*sum, cg_cost_scale (cost, factor));
}

/* The sides together may close a cycle that neither has. Nothing that leaves one comes back, so its
 * cost is its members' own and that of the calls out of it. */
static void
sum_cycles (CgFigures *figures, const CgComparedSide *side)
{
  const CgCallGraph *graph = figures->graph;
  const CgCallGraph *own = side->figures->graph;

  for (CgId function = 0; graph->n_cycles > 0 && function < graph->n_functions; function++)
    {
      const CgId cycle = graph->cycle_of[function];
      const CgCost cost = side->figures->inputs == NULL ? figures->self[function] : CG_COST_UNKNOWN;

      if (cycle == CG_NONE)
        continue;
      add_scaled (&figures->self[cycle], cost, 1);
      add_scaled (&figures->inclusive[cycle], cost, 1);
    }
  for (CgId call = 0; graph->n_cycles > 0 && call < graph->n_calls; call++)
    if (!cg_call_graph_is_recursive (graph, call))
      {
        if (graph->cycle_of[graph->callers[call]] != CG_NONE)
          add_scaled (&figures->inclusive[graph->cycle_of[graph->callers[call]]],
                      figures->call_costs[call], 1);
        if (graph->cycle_of[graph->callees[call]] != CG_NONE)
          add_scaled (&figures->called[graph->cycle_of[graph->callees[call]]],
                      figures->call_counts[call], 1);
      }
  for (CgId cycle = own->n_functions; cycle < cg_call_graph_count_nodes (own); cycle++)
    {
      CgId n_own, n_common;

      cg_call_graph_get_members (own, &cycle, &n_own);
      cg_call_graph_get_members (graph, &side->nodes[cycle], &n_common);
      if (n_own != n_common)
        continue;
      figures->self[side->nodes[cycle]] = cg_cost_scale (side->figures->self[cycle], side->factor);
      figures->inclusive[side->nodes[cycle]] =
          cg_cost_scale (side->figures->inclusive[cycle], side->factor);
    }
}

/* Adds @source, which is of the side's graph. @calls gives the common call for each of that
 * graph's. */
static void
add_side (CgFigures *figures, const CgFigures *source, const CgComparedSide *side,
          const CgId *calls, double factor)
{
  add_scaled (&figures->total, source->total, factor);
  figures->estimated |= source->estimated;
  for (CgId function = 0; function < source->graph->n_functions; function++)
    if (source->node_flags[function] & CG_NODE_ACTIVE)
      {
        const CgId node = side->nodes[function];

        add_scaled (&figures->self[node], source->self[function], factor);
        add_scaled (&figures->inclusive[node], source->inclusive[function], factor);
        add_scaled (&figures->called[node], source->called[function], 1);
        figures->node_flags[node] |= source->node_flags[function];
        figures->node_flags[cg_call_graph_collapse (figures->graph, node)] |= CG_NODE_ACTIVE;
      }
  for (CgId call = 0; call < source->graph->n_calls; call++)
    if (source->call_flags[call] & CG_CALL_ACTIVE)
      {
        add_scaled (&figures->call_costs[calls[call]], source->call_costs[call], factor);
        add_scaled (&figures->call_counts[calls[call]], source->call_counts[call], 1);
        figures->call_flags[calls[call]] |= source->call_flags[call];
      }
}

/* What is missing from a side costs 0 there, unless that kind of figure is unknown anyway. */
static void
fill_absent (CgFigures *figures, const CgFigures *other, CgId node)
{
  const gboolean is_ratio = cg_event_type_is_ratio (cg_figures_get_event_type (figures));

  figures->self[node] = is_ratio || other->self[node] == CG_COST_UNKNOWN ? CG_COST_UNKNOWN : 0;
  figures->inclusive[node] =
      is_ratio || other->inclusive[node] == CG_COST_UNKNOWN ? CG_COST_UNKNOWN : 0;
  figures->called[node] = other->called[node] == CG_COST_UNKNOWN ? CG_COST_UNKNOWN : 0;
}

static void
join_sides (CgFigures *after)
{
  CgComparison *comparison = after->comparison;
  CgFigures *before = comparison->before;

  for (CgId node = 0; node < cg_call_graph_count_nodes (after->graph); node++)
    {
      const guint8 presence = comparison->presence[node] =
          (guint8) ((before->node_flags[node] & CG_NODE_ACTIVE) << CG_BEFORE
                    | (after->node_flags[node] & CG_NODE_ACTIVE) << CG_AFTER);

      if (presence == 1 << CG_AFTER)
        fill_absent (before, after, node);
      else if (presence == 1 << CG_BEFORE)
        fill_absent (after, before, node);
      after->node_flags[node] = before->node_flags[node] |= after->node_flags[node];
      for (int inclusive = FALSE; inclusive <= TRUE && node < after->graph->n_functions;
           inclusive++)
        comparison->largest_changes[inclusive] = MAX (
            comparison->largest_changes[inclusive],
            cg_cost_weight (cg_pair_get_change (cg_figures_get_pair (after, node, inclusive))));
    }
  for (CgId call = 0; call < after->graph->n_calls; call++)
    after->call_flags[call] = before->call_flags[call] |= after->call_flags[call];
  after->estimated |= before->estimated;
}

static CgComparedSide
make_side (const CgFigures *common, CgFigures *figures, const CgMatching *matching)
{
  const double factor = cg_event_type_get_scale (cg_figures_get_event_type (figures))
                        / cg_event_type_get_scale (cg_figures_get_event_type (common));

  return (CgComparedSide){ cg_figures_ref (figures),
                           map_nodes (common->graph, figures->graph, matching), factor,
                           cg_cost_scale (figures->total, factor) };
}

CgFigures *
cg_common_figures_new (CgCallGraph *graph, CgFigures *own, CgFigures *base,
                       const CgMatching *matching, const CgCompareSettings *settings)
{
  CgFigures *after = cg_figures_alloc (graph, own->parts, own->event);
  CgComparison *comparison = cg_figures_add_comparison (after);
  CgComparedSide *sides = comparison->sides;

  comparison->before = cg_figures_alloc (graph, own->parts, own->event);
  comparison->presence = g_new0 (guint8, (gsize) cg_call_graph_count_nodes (graph) + 1);
  comparison->own_side = settings->is_swapped ? CG_BEFORE : CG_AFTER;
  sides[comparison->own_side] = make_side (after, own, NULL);
  sides[!comparison->own_side] = make_side (after, base, matching);
  comparison->by_share = settings->by_share && own->inputs == NULL && sides[CG_BEFORE].total > 0
                         && sides[CG_AFTER].total > 0;
  if (comparison->by_share)
    sides[CG_BEFORE].factor *= (double) sides[CG_AFTER].total / (double) sides[CG_BEFORE].total;

  after->weights = cg_figures_alloc (graph, own->parts, cg_figures_get_weights (own)->event);
  for (CgSide side = CG_BEFORE; side <= CG_AFTER; side++)
    {
      const CgId *calls =
          graph->call_of_row + (side == comparison->own_side ? 0 : own->graph->n_calls);
      CgFigures *figures = side == CG_AFTER ? after : comparison->before;

      add_side (figures, sides[side].figures, &sides[side], calls, sides[side].factor);
      sum_cycles (figures, &sides[side]);
      add_side (after->weights, cg_figures_get_weights (sides[side].figures), &sides[side], calls,
                own->inputs == NULL ? sides[side].factor : 1);
    }
  for (CgId function = 0; function < graph->n_functions; function++)
    if (graph->cycle_of[function] != CG_NONE)
      after->weights->inclusive[graph->cycle_of[function]] =
          MAX (after->weights->inclusive[graph->cycle_of[function]],
               after->weights->inclusive[function]);
  join_sides (after);
  comparison->noise = cg_noise_measure (after);
  return after;
}
