#include "formats/hpctoolkit/cg-hpc-tree.h"

#include <glib/gi18n.h>
#include <math.h>

#define SECONDS_SCALE 1e-9
#define FRACTION_SCALE 1e-4
/* Less than this share comes of the few digits that older databases keep. */
#define MIN_REPORTED_EXCESS 0.01

static const struct
{
  const char *mark;
  CgUnit unit;
  double size;
} units[] = {
  { "(sec)", CG_UNIT_SECONDS, 1 },   { "(s)", CG_UNIT_SECONDS, 1 },
  { "(ms)", CG_UNIT_SECONDS, 1e-3 }, { "(msec)", CG_UNIT_SECONDS, 1e-3 },
  { "(us)", CG_UNIT_SECONDS, 1e-6 }, { "(usec)", CG_UNIT_SECONDS, 1e-6 },
  { "(B)", CG_UNIT_BYTES, 1 },
};

void
cg_hpc_tree_init (CgHpcTree *self, CgBuilder *builder)
{
  *self = (CgHpcTree){ .builder = builder };
  cg_vector_push (
      &self->nodes,
      ((CgHpcNode){ .parent = CG_NONE, .context = CG_NONE, .own = { CG_NONE, CG_NONE } }));
  cg_builder_set_has_call_counts (builder, FALSE);
}

void
cg_hpc_tree_clear (CgHpcTree *self)
{
  cg_vector_clear (&self->nodes);
  cg_vector_clear (&self->metrics);
  cg_vector_clear (&self->values);
  g_free (self->title);
  g_free (self->sums);
}

static CgId
add_placeholder (const CgHpcTree *self, const char *name)
{
  CgSymbols *symbols = cg_builder_get_symbols (self->builder);

  return cg_symbols_add_function (symbols, cg_symbols_intern (symbols, name, strlen (name)),
                                  CG_EMPTY_STRING, CG_EMPTY_STRING);
}

CgId
cg_hpc_tree_add_call (CgHpcTree *self, CgId parent, CgId function, gboolean is_inlined)
{
  const CgHpcNode *site = &self->nodes.items[parent];
  const CgContext context = { site->context, function, site->file, site->line,
                              .kind = is_inlined ? CG_CONTEXT_INLINED : CG_CONTEXT_FRAME };

  cg_vector_push (&self->nodes,
                  ((CgHpcNode){ .parent = parent,
                                .context = cg_builder_add_context (self->builder, &context),
                                .own = context }));
  return (CgId) self->nodes.length - 1;
}

CgId
cg_hpc_tree_add_code (CgHpcTree *self, CgId parent, CgContextKind kind, CgId file, guint32 line)
{
  CgHpcNode node = { .parent = parent, .file = file, .line = line };

  if (self->nodes.items[parent].context == CG_NONE)
    node.parent = cg_hpc_tree_add_call (self, parent, add_placeholder (self, ""), FALSE);
  node.own = (CgContext){ self->nodes.items[node.parent].context,
                          self->nodes.items[node.parent].own.function, file, line, .kind = kind };
  node.context = kind == CG_CONTEXT_STATEMENT ? node.own.parent
                                              : cg_builder_add_context (self->builder, &node.own);
  node.parent = parent;
  cg_vector_push (&self->nodes, node);
  return (CgId) self->nodes.length - 1;
}

CgId
cg_hpc_tree_add_metric (CgHpcTree *self, const char *name, CgEventKind kind, gboolean is_inclusive,
                        gboolean has_fractions)
{
  CgProfile *profile = cg_builder_get_profile (self->builder);
  const gboolean is_new = cg_profile_find_event (profile, name) == CG_NONE;
  const CgId id = cg_builder_add_event (self->builder, name);
  CgEventType *event = cg_profile_get_event (profile, id);
  CgUnit unit = CG_UNIT_COUNT;
  double size = 1;

  for (gsize i = 0; i < G_N_ELEMENTS (units) && strstr (name, ":CfVar") == NULL; i++)
    if (strstr (name, units[i].mark) != NULL)
      {
        unit = units[i].unit;
        size = units[i].size;
      }
  if (is_new)
    {
      cg_event_type_set_kind (event, kind);
      cg_event_type_set_unit (event, unit,
                              unit == CG_UNIT_SECONDS ? SECONDS_SCALE
                              : has_fractions         ? FRACTION_SCALE
                                                      : 1);
    }
  cg_vector_push (&self->metrics,
                  ((CgHpcMetric){ id, size / cg_event_type_get_scale (event), is_inclusive }));
  return (CgId) self->metrics.length - 1;
}

void
cg_hpc_tree_warn_of_namesake (CgHpcTree *self, const char *name)
{
  cg_builder_warn (self->builder, 0, _ ("A second metric is called “%s”, and is left out"), name);
}

static int
compare_metrics (gconstpointer a, gconstpointer b)
{
  const CgHpcValue *first = a;
  const CgHpcValue *second = b;

  return CG_COMPARE (cg_id_pair (first->metric, first->node),
                     cg_id_pair (second->metric, second->node));
}

/* A node gets a context for its own cost only once it turns out to have any. */
static CgId
add_own_context (const CgHpcTree *self, const CgHpcNode *node)
{
  CgContext own = node->own;

  if (own.function == CG_NONE || node->is_call_site)
    {
      own.function = add_placeholder (self, "<pruned>");
      own.kind = CG_CONTEXT_FRAME;
    }
  return cg_builder_add_context (self->builder, &own);
}

/* @values are all those of one metric, and @column is its place in the part. */
static void
add_column (CgHpcTree *self, const CgHpcValue *values, gsize n_values, double precision,
            gsize column)
{
  const CgHpcMetric *metric = &self->metrics.items[values->metric];

  for (gsize i = 0; metric->is_inclusive && i < n_values; i++)
    if (values[i].node > 0)
      self->sums[self->nodes.items[values[i].node].parent] += values[i].value;
  for (gsize i = 0; i < n_values; i++)
    {
      const double own = values[i].value - self->sums[values[i].node];
      const CgCost cost = fabs (own) > fabs (values[i].value) * precision
                              ? cg_cost_scale (1, own * metric->factor)
                              : 0;

      if (values[i].value > 0 && own < -values[i].value * MIN_REPORTED_EXCESS && cost < 0
          && !self->has_excess)
        {
          self->has_excess = TRUE;
          cg_builder_warn (self->builder, 0,
                           _ ("Some scopes cost less than what runs inside them, so their self "
                              "cost is negative"));
        }
      if (cost != 0)
        cg_builder_add_context_value (self->builder,
                                      add_own_context (self, &self->nodes.items[values[i].node]), 0,
                                      column, cost);
    }
  for (gsize i = 0; i < n_values; i++)
    if (values[i].node > 0)
      self->sums[self->nodes.items[values[i].node].parent] = 0;
}

CgPart *
cg_hpc_tree_add_part (CgHpcTree *self, char *label, double precision)
{
  const CgHpcValue *values = self->values.items;
  g_auto (CgIdVector) events = { 0 };
  g_auto (CgIdVector) starts = { 0 };

  CgPart *part;

  if (self->sums == NULL)
    self->sums = g_new0 (double, self->nodes.length);
  if (self->values.length > 0)
    qsort (self->values.items, self->values.length, sizeof *values, compare_metrics);
  for (CgId i = 0; i < self->values.length; i++)
    if (i == 0 || values[i].metric != values[i - 1].metric)
      {
        cg_vector_push (&events, self->metrics.items[values[i].metric].event);
        cg_vector_push (&starts, i);
      }
  cg_vector_push (&starts, (CgId) self->values.length);

  part = cg_builder_begin_part (self->builder, events.items, events.length);

  for (gsize column = 0; column < events.length; column++)
    add_column (self, values + starts.items[column],
                starts.items[column + 1] - starts.items[column], precision, column);
  cg_builder_end_part (self->builder);
  cg_part_set_label (part, label);
  g_free (label);
  if (self->title != NULL && *self->title != '\0')
    cg_execution_info_set (cg_part_get_info (part), CG_INFO_COMMAND,
                           g_variant_new_take_string (g_utf8_make_valid (self->title, -1)));
  self->values.length = 0;
  return part;
}
