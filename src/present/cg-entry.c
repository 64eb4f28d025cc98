#include "present/cg-entry.h"

#include "analysis/trees/cg-row-names.h"
#include "base/cg-text.h"
#include "model/cg-names.h"

#include <glib/gi18n.h>

static CgEntry
start_entry (CgEntryKind kind, CgFigures *figures, CgId node)
{
  return (CgEntry){
    .kind = kind,
    .figures = figures,
    .row = { .kind = CG_ROW_FRAME,
             .node = node,
             .inclusive = CG_COST_UNKNOWN,
             .self = CG_COST_UNKNOWN,
             .count = CG_COST_UNKNOWN,
             .inclusive_before = CG_COST_UNKNOWN,
             .self_before = CG_COST_UNKNOWN },
    .compares_inclusive = kind == CG_ENTRY_CALL || kind == CG_ENTRY_REACHED,
    .call = CG_NONE,
  };
}

CgEntry
cg_entry_for_function (CgFigures *figures, CgId node)
{
  CgEntry self = start_entry (CG_ENTRY_FUNCTION, figures, node);

  self.row.inclusive = figures->inclusive[node];
  self.row.self = figures->self[node];
  self.row.count = figures->called[node];
  if (figures->comparison != NULL)
    {
      self.row.inclusive_before = figures->comparison->before->inclusive[node];
      self.row.self_before = figures->comparison->before->self[node];
    }
  return self;
}

CgEntry
cg_entry_for_call (CgFigures *figures, CgId call, CgDirection direction)
{
  CgEntry self =
      start_entry (CG_ENTRY_CALL, figures, cg_call_graph_follow (figures->graph, direction, call));

  self.call = call;
  self.row.count = figures->call_counts[call];
  if (!(figures->call_flags[call] & CG_CALL_REPEATS))
    self.row.inclusive = figures->call_costs[call];
  return self;
}

CgEntry
cg_entry_for_reached (const CgReach *reach, CgId function)
{
  CgEntry self = start_entry (CG_ENTRY_REACHED, reach->figures, function);

  self.is_estimated = reach->estimated;
  self.distance = reach->distances[function];
  self.row.inclusive = reach->costs[function];
  if (reach->costs_before != NULL)
    self.row.inclusive_before = reach->costs_before[function];
  return self;
}

CgEntry
cg_entry_for_branch (const CgTree *tree, const CgRow *row)
{
  const CgPlaces *places = cg_tree_get_places (tree);
  CgEntry self = start_entry (CG_ENTRY_BRANCH, places->figures, row->node);

  self.row = *row;
  self.is_estimated = places->estimated;
  self.compares_inclusive = cg_tree_weighs_inclusive (tree) || row->self == CG_COST_UNKNOWN;
  return self;
}

CgEntry
cg_entry_for_ranked (const CgRanking *ranking, CgId row)
{
  const CgId group = row & ~CG_GROUP_ROW;
  CgEntry self;

  if (!(row & CG_GROUP_ROW))
    {
      self = cg_entry_for_function (ranking->figures, row);
      self.compares_inclusive = ranking->compares_inclusive;
      return self;
    }
  self = start_entry (CG_ENTRY_GROUP, ranking->figures, CG_NONE);
  self.grouping = ranking->grouping;
  self.group = ranking->groups.items[group];
  self.row.self = ranking->group_costs.items[group];
  if (ranking->figures->comparison != NULL)
    self.row.self_before = ranking->group_costs_before.items[group];
  return self;
}

CgEntry
cg_entry_for_line (const CgSiteCosts *lines, gsize position)
{
  const CgSiteCost *site = &lines->rows.items[position];
  CgEntry self = start_entry (CG_ENTRY_LINE, lines->figures, site->function);

  self.row.file = site->position.file;
  self.row.line = site->position.line;
  self.row.self = site->cost;
  self.base_line = site->base_line;
  if (lines->figures->comparison != NULL)
    {
      const CgPair pair = cg_site_cost_get_pair (site, lines->figures);

      self.row.self_before = pair.before;
      self.row.self = pair.after;
    }
  return self;
}

gboolean
cg_entry_has_function (const CgEntry *self)
{
  return self->row.node != CG_NONE
         && !cg_call_graph_is_cycle (self->figures->graph, self->row.node);
}

gboolean
cg_entry_is_bound (const CgEntry *self)
{
  return self->kind == CG_ENTRY_FUNCTION
         && (self->figures->node_flags[self->row.node] & CG_NODE_LOWER_BOUND);
}

gboolean
cg_entry_is_nested_call (const CgEntry *self)
{
  return self->kind == CG_ENTRY_CALL && self->row.inclusive == CG_COST_UNKNOWN
         && cg_call_graph_is_recursive (self->figures->graph, self->call);
}

guint
cg_entry_get_cycle_number (const CgEntry *self)
{
  const CgCallGraph *graph = self->figures->graph;
  const CgId cycle = cg_entry_has_function (self) ? graph->cycle_of[self->row.node] : CG_NONE;

  return cycle != CG_NONE ? cg_call_graph_get_cycle_number (graph, cycle) : 0;
}

CgPair
cg_entry_get_pair (const CgEntry *self)
{
  if (self->kind == CG_ENTRY_CALL)
    return cg_figures_get_call_pair (self->figures, self->call);
  if (self->kind == CG_ENTRY_FUNCTION)
    return cg_figures_get_pair (self->figures, self->row.node, self->compares_inclusive);
  return cg_figures_judge_pair (self->figures, self->row.node, self->compares_inclusive,
                                cg_row_get_pair (&self->row, self->compares_inclusive));
}

static char *
dup_group_title (const CgEntry *self)
{
  static const char *const nameless[] = {
    [CG_GROUP_NONE] = N_ ("Start-up"),     [CG_GROUP_OBJECT] = N_ ("No object"),
    [CG_GROUP_FILE] = N_ ("No file"),      [CG_GROUP_CLASS] = N_ ("No class"),
    [CG_GROUP_CYCLE] = N_ ("In no cycle"),
  };
  g_autofree char *name =
      cg_ranking_dup_group_name (self->figures->graph, self->grouping, self->group.first_node);

  if (*name == '\0')
    return g_strdup (_ (nameless[self->grouping]));
  if (self->grouping == CG_GROUP_CYCLE)
    return g_strdup_printf (_ ("Cycle %s"), name);
  return g_strdup (self->grouping == CG_GROUP_CLASS ? name : cg_text_get_basename (name));
}

char *
cg_entry_dup_name (const CgEntry *self)
{
  return self->kind == CG_ENTRY_GROUP ? dup_group_title (self)
                                      : cg_row_dup_name (&self->row, self->figures->graph);
}

static char *
dup_base_location (const CgEntry *self)
{
  CgRow row = self->row;
  g_autofree char *location = NULL;

  row.line = self->base_line;
  location = cg_row_dup_location (&row, self->figures->graph);
  /* Translators: %s is a file and a line, as the other side of a comparison has them */
  return g_strdup_printf (_ ("%s (base)"), location);
}

char *
cg_entry_dup_location (const CgEntry *self)
{
  const CgCallGraph *graph = self->figures->graph;
  CgId n_functions = self->group.n_functions;

  if (self->base_line > 0)
    return dup_base_location (self);
  if (self->kind == CG_ENTRY_BRANCH || self->kind == CG_ENTRY_LINE)
    return cg_row_dup_location (&self->row, graph);
  if (cg_entry_has_function (self))
    {
      const char *file = cg_symbols_get_file (graph->symbols, self->row.node);
      const char *object = cg_symbols_get_object (graph->symbols, self->row.node);
      g_autofree char *both =
          g_strconcat (cg_text_get_basename (file), *file != '\0' && *object != '\0' ? ", " : "",
                       cg_text_get_basename (object), NULL);

      return cg_text_for_bytes (both);
    }
  if (self->kind != CG_ENTRY_GROUP)
    cg_call_graph_get_members (graph, &self->row.node, &n_functions);
  return g_strdup_printf (ngettext ("%'u function", "%'u functions", n_functions), n_functions);
}

CgTarget *
cg_entry_dup_target (const CgEntry *self)
{
  const CgCallGraph *graph = self->figures->graph;

  if (self->kind == CG_ENTRY_CALL)
    return cg_target_new_for_call (graph, self->call);
  if (self->kind == CG_ENTRY_LINE)
    return cg_site_cost_dup_target (
        &(CgSiteCost){ .function = self->row.node,
                       .position = { .file = self->row.file, .line = self->row.line } },
        graph->symbols);
  return self->row.node != CG_NONE ? cg_target_new_for_node (graph, self->row.node) : NULL;
}
