#include "formats/logs/cg-tflite-blocks.h"

#include <glib/gi18n.h>

/* Means over many runs are finer than any clock. */
#define SECONDS_SCALE 1e-12

static void
clear_operator (gpointer data)
{
  g_free (((CgOperator *) data)->type);
  g_free (((CgOperator *) data)->name);
}

static void
clear_block (gpointer data)
{
  g_free (((CgOperatorBlock *) data)->name);
  g_array_unref (((CgOperatorBlock *) data)->operators);
}

GArray *
cg_operator_blocks_new (void)
{
  GArray *blocks = g_array_new (FALSE, TRUE, sizeof (CgOperatorBlock));

  g_array_set_clear_func (blocks, clear_block);
  return blocks;
}

CgOperatorBlock *
cg_operator_blocks_extend (GArray *blocks)
{
  CgOperatorBlock *block =
      &g_array_index (g_array_set_size (blocks, blocks->len + 1), CgOperatorBlock, 0);

  block += blocks->len - 1;
  block->operators = g_array_new (FALSE, TRUE, sizeof (CgOperator));
  g_array_set_clear_func (block->operators, clear_operator);
  return block;
}

CgOperator *
cg_operator_block_extend (CgOperatorBlock *block)
{
  g_array_set_size (block->operators, block->operators->len + 1);
  return &g_array_index (block->operators, CgOperator, block->operators->len - 1);
}

/* The number of runs is not stored. Calls in a run are rounded down, so each operator gives at
 * least that number. */
void
cg_operator_block_divide_by_runs (CgOperatorBlock *block)
{
  CgCost n_runs = CG_COST_MAX;

  for (guint i = 0; i < block->operators->len; i++)
    {
      const CgOperator *node = &g_array_index (block->operators, CgOperator, i);

      if (node->calls > 0 && node->all_calls >= node->calls)
        n_runs = MIN (n_runs, node->all_calls / node->calls);
    }
  for (guint i = 0; n_runs != CG_COST_MAX && i < block->operators->len; i++)
    g_array_index (block->operators, CgOperator, i).microseconds /= (double) n_runs;
}

static CgId
add_frame (CgBuilder *builder, CgId parent, const char *name, const char *type, const char *graph)
{
  CgSymbols *symbols = cg_builder_get_symbols (builder);
  const CgId file = cg_symbols_intern (symbols, type, strlen (type));
  const CgId object = cg_symbols_intern (symbols, graph, strlen (graph));

  return cg_builder_add_context (
      builder,
      &(CgContext){ .parent = parent,
                    .function = cg_symbols_add_function (
                        symbols, cg_symbols_intern (symbols, name, strlen (name)), file, object) });
}

/* Each operator is under its type, which groups them in every view. */
static CgPart *
add_part (const CgOperatorBlock *block, CgBuilder *builder, CgId event)
{
  g_autofree char *graph = block->is_in_delegate ? g_strdup ("delegate")
                           : block->name != NULL && *block->name != '\0'
                               ? g_utf8_make_valid (block->name, -1)
                           : block->subgraph > 0 ? g_strdup_printf ("subgraph %u", block->subgraph)
                                                 : g_strdup ("");
  g_autofree char *label =
      g_strconcat (block->is_initialisation ? _ ("Initialisation") : _ ("Regular runs"),
                   *graph != '\0' ? ": " : "", graph, NULL);
  CgPart *part = cg_builder_begin_part (builder, &event, 1);

  for (guint i = 0; i < block->operators->len; i++)
    {
      const CgOperator *node = &g_array_index (block->operators, CgOperator, i);
      const char *type = node->type != NULL ? node->type : "";
      g_autofree char *name = g_strjoin (" ", type, node->name, NULL);
      const CgId group = add_frame (builder, CG_NONE, type, "", "");

      cg_builder_add_context_cost (builder, group, MAX (node->calls, 0), &(CgCost){ 0 });
      cg_builder_add_context_cost (
          builder, add_frame (builder, group, name, type, graph), MAX (node->calls, 0),
          &(CgCost){ cg_cost_scale (1, node->microseconds * 1e-6 / SECONDS_SCALE) });
    }
  cg_builder_end_part (builder);
  cg_part_set_label (part, label);
  cg_part_set_selected (part, FALSE);
  return part;
}

/* Blocks overlap, so one is selected: the last regular runs of the primary subgraph. */
gboolean
cg_operator_blocks_build (const GArray *blocks, CgBuilder *builder)
{
  CgPart *chosen = NULL;

  for (guint i = 0; i < blocks->len; i++)
    {
      const CgOperatorBlock *block = &g_array_index (blocks, CgOperatorBlock, i);
      CgEventType *type;
      CgPart *part;
      CgId event;

      if (block->operators->len == 0)
        continue;
      cg_builder_set_format (builder, "tflite");
      type = cg_profile_get_event (cg_builder_get_profile (builder),
                                   event = cg_builder_add_event (builder, "time"));
      cg_event_type_set_unit (type, CG_UNIT_SECONDS, SECONDS_SCALE);
      cg_event_type_set_description (type, _ ("Time of one run"));
      part = add_part (block, builder, event);
      if (chosen == NULL
          || (!block->is_initialisation && !block->is_in_delegate && block->subgraph == 0))
        chosen = part;
    }
  if (chosen != NULL)
    cg_part_set_selected (chosen, TRUE);
  return chosen != NULL;
}
