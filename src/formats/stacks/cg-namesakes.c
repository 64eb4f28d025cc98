#include "formats/stacks/cg-namesakes.h"

#define SEVERAL G_MAXUINT64

void
cg_namesakes_add (CgNamesakes *self, const CgDefinition *definition)
{
  const guint64 name = cg_id_pair (definition->name, definition->file);
  const guint64 start = cg_id_pair (definition->line, definition->column);
  const CgId row = cg_id_map_find (&self->names, name);

  if (row == CG_NONE)
    {
      cg_id_map_add (&self->names, name);
      cg_vector_push (&self->starts, start);
    }
  else if (self->starts.items[row] != start)
    self->starts.items[row] = SEVERAL;
}

CgId
cg_namesakes_make_function (const CgNamesakes *self, const CgDefinition *definition,
                            CgSymbols *symbols)
{
  const CgId row = cg_id_map_find (&self->names, cg_id_pair (definition->name, definition->file));
  CgId name = definition->name, function;

  if (definition->line > 0 && self->starts.items[row] == SEVERAL)
    {
      g_autofree char *text = cg_name_with_definition (cg_symbols_get_string (symbols, name),
                                                       definition->line, definition->column);

      name = cg_symbols_intern (symbols, text, strlen (text));
    }
  function = cg_symbols_add_function (symbols, name, definition->file, CG_EMPTY_STRING);
  /* Another run may have sampled a namesake, and a comparison then has to know which one this is.
   */
  if (definition->line > 0 && name == definition->name)
    cg_symbols_set_definition (symbols, function, definition->line, definition->column);
  return function;
}

void
cg_namesakes_clear (CgNamesakes *self)
{
  cg_id_map_clear (&self->names);
  cg_vector_clear (&self->starts);
}
