#include "formats/arcs/cg-arcs.h"

#include "base/cg-error.h"

#include <glib/gi18n.h>

void
cg_arcs_clear (CgArcs *self)
{
  cg_vector_clear (&self->functions);
  cg_vector_clear (&self->arcs);
}

CgId
cg_arcs_intern (CgArcs *self, CgSpan text)
{
  const gsize length = cg_span_length (text);

  return length > 0 ? cg_symbols_intern (cg_builder_get_symbols (self->builder), text.start,
                                         strnlen (text.start, length))
                    : CG_EMPTY_STRING;
}

/* Returns the profile's function for each row. Free with g_free(). */
static CgId *
add_functions (CgArcs *self)
{
  CgSymbols *symbols = cg_builder_get_symbols (self->builder);
  CgId *functions = g_new (CgId, self->functions.length);
  g_auto (CgNamesakes) namesakes = { 0 };

  for (gsize i = 0; i < self->functions.length; i++)
    cg_namesakes_add (&namesakes, &self->functions.items[i].definition);
  for (gsize i = 0; i < self->functions.length; i++)
    functions[i] =
        cg_namesakes_make_function (&namesakes, &self->functions.items[i].definition, symbols);
  return functions;
}

static void
share_out_unknown_costs (CgArcs *self)
{
  g_autofree CgCost *counts = g_new0 (CgCost, self->functions.length);

  for (gsize i = 0; i < self->arcs.length; i++)
    if (self->arcs.items[i].caller != self->arcs.items[i].callee)
      counts[self->arcs.items[i].callee] =
          cg_cost_add (counts[self->arcs.items[i].callee], self->arcs.items[i].count);
  for (gsize i = 0; i < self->arcs.length; i++)
    {
      CgArc *arc = &self->arcs.items[i];
      const CgArcsFunction *callee = &self->functions.items[arc->callee];

      if (arc->cost != CG_COST_UNKNOWN)
        continue;
      self->are_shared_out = TRUE;
      arc->cost = arc->caller != arc->callee && counts[arc->callee] > 0
                      ? cg_cost_scale (MAX (callee->inclusive, callee->self),
                                       (double) arc->count / (double) counts[arc->callee])
                      : 0;
    }
}

static CgPosition
locate (const CgArcsFunction *row)
{
  return (CgPosition){ 0, row->definition.file, row->definition.line };
}

static void
add_rows (CgArcs *self, CgRecords *records, const CgId *functions)
{
  CgBlockWriter *writer = cg_builder_get_block_writer (self->builder);

  for (gsize i = 0; i < self->functions.length; i++)
    {
      const CgArcsFunction *row = &self->functions.items[i];

      cg_block_writer_enter (writer, functions[i]);
      cg_block_writer_add (writer,
                           &(CgSite){ CG_SITE_COST, locate (row), &row->self, .n_costs = 1 });
      if (row->inclusive != CG_COST_UNKNOWN)
        cg_records_state_inclusive (records, functions[i], &row->inclusive);
    }
  for (gsize i = 0; i < self->arcs.length; i++)
    {
      const CgArc *arc = &self->arcs.items[i];
      cg_block_writer_enter (writer, functions[arc->caller]);
      cg_block_writer_add (writer,
                           &(CgSite){ CG_SITE_CALL, locate (&self->functions.items[arc->caller]),
                                      &arc->cost, 1, functions[arc->callee], .count = arc->count });
    }
}

CgPart *
cg_arcs_finish (CgArcs *self, GError **error)
{
  g_autofree CgId *functions = NULL;
  CgPart *part;
  CgId event;

  if (self->functions.length == 0)
    {
      g_set_error_literal (error, CG_ERROR, CG_ERROR_NO_DATA, _ ("The profile has no functions"));
      return NULL;
    }
  functions = add_functions (self);
  share_out_unknown_costs (self);
  event = cg_builder_add_event (self->builder, "time");
  cg_event_type_set_unit (cg_profile_get_event (cg_builder_get_profile (self->builder), event),
                          CG_UNIT_SECONDS, 1e-9);
  part = cg_builder_begin_part (self->builder, &event, 1);
  add_rows (self, cg_part_get_records (part), functions);
  cg_part_get_records (part)->estimates_calls = self->are_shared_out;
  cg_builder_end_part (self->builder);
  return cg_builder_check_limits (self->builder, error) ? part : NULL;
}
