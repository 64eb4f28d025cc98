#include "code/cg-debug-units.h"

#include <dwarf.h>
#include <stdlib.h>

typedef struct
{
  guint64 start;
  guint64 end;
  CgId owner;     /* a scope or a unit */
  CgId enclosing; /* the last range before it that goes on past its start, or CG_NONE */
} Range;

typedef CG_VECTOR (Range) Ranges;

typedef struct
{
  CG_VECTOR (CgScope) scopes; /* in the order of the file */
  Ranges ranges;
  gboolean has_types;
} Unit;

struct _CgDebugUnits
{
  CG_VECTOR (Dwarf_Die) roots;
  Ranges ranges;
  GHashTable *units; /* from a Dwarf_CU to its Unit */
};

/* Linkers move the code that they discard to address 0. */
static void
add_ranges (Ranges *ranges, Dwarf_Die *die, CgId owner)
{
  Dwarf_Addr base, start, end;

  for (ptrdiff_t next = 0; (next = dwarf_ranges (die, next, &base, &start, &end)) > 0;)
    if (start > 1 && start < end)
      cg_vector_push (ranges, ((Range){ start, end, owner, CG_NONE }));
}

static int
compare_ranges (gconstpointer first, gconstpointer second)
{
  const Range *a = first;
  const Range *b = second;

  return a->start != b->start ? CG_COMPARE (a->start, b->start) : CG_COMPARE (a->owner, b->owner);
}

/* Ranges nest, so the innermost one at an address is the last that starts before it, or else one of
 * those that enclose that one. */
static void
link_ranges (Ranges *ranges)
{
  if (ranges->length > 0)
    qsort (ranges->items, ranges->length, sizeof (Range), compare_ranges);
  for (CgId i = 1; i < ranges->length; i++)
    {
      CgId enclosing = i - 1;

      while (enclosing != CG_NONE && ranges->items[enclosing].end <= ranges->items[i].start)
        enclosing = ranges->items[enclosing].enclosing;
      ranges->items[i].enclosing = enclosing;
    }
}

static CgId
find_owner (const Ranges *ranges, guint64 address)
{
  gsize low = 0, high = ranges->length;
  CgId range;

  while (low < high)
    {
      const gsize middle = low + (high - low) / 2;

      if (ranges->items[middle].start <= address)
        low = middle + 1;
      else
        high = middle;
    }
  range = low > 0 ? (CgId) low - 1 : CG_NONE;
  while (range != CG_NONE && ranges->items[range].end <= address)
    range = ranges->items[range].enclosing;
  return range != CG_NONE ? ranges->items[range].owner : CG_NONE;
}

static void
free_unit (gpointer data)
{
  Unit *unit = data;

  cg_vector_clear (&unit->scopes);
  cg_vector_clear (&unit->ranges);
  g_free (unit);
}

/* The units say where their code is, as Clang writes no .debug_aranges. */
CgDebugUnits *
cg_debug_units_new (Dwarf *dwarf)
{
  CgDebugUnits *self = g_new0 (CgDebugUnits, 1);
  Dwarf_Die root;
  guint8 type;

  self->units = g_hash_table_new_full (NULL, NULL, NULL, free_unit);
  for (Dwarf_CU *unit = NULL; dwarf_get_units (dwarf, unit, &unit, NULL, &type, &root, NULL) == 0;)
    if (type == DW_UT_compile || type == DW_UT_skeleton)
      {
        add_ranges (&self->ranges, &root, (CgId) self->roots.length);
        cg_vector_push (&self->roots, root);
      }
  link_ranges (&self->ranges);
  return self;
}

void
cg_debug_units_free (CgDebugUnits *self)
{
  g_hash_table_unref (self->units);
  cg_vector_clear (&self->roots);
  cg_vector_clear (&self->ranges);
  g_free (self);
}

typedef struct
{
  Dwarf_Die die;
  CgId parent;
} Step;

/* Returns whether scopes may stand inside @step's entry, and then makes it their parent. */
static gboolean
visit (Unit *unit, Step *step)
{
  const int tag = dwarf_tag (&step->die);
  const CgId scope = (CgId) unit->scopes.length;

  switch (tag)
    {
    case DW_TAG_lexical_block:
    case DW_TAG_try_block:
    case DW_TAG_catch_block:
    case DW_TAG_module:
      return TRUE;
    case DW_TAG_base_type:
      unit->has_types = TRUE;
      return FALSE;
    case DW_TAG_subprogram:
    case DW_TAG_inlined_subroutine:
      add_ranges (&unit->ranges, &step->die, scope);
      break;
    case DW_TAG_class_type:
    case DW_TAG_structure_type:
    case DW_TAG_union_type:
    case DW_TAG_enumeration_type:
    case DW_TAG_namespace:
    case DW_TAG_typedef:
      break;
    default:
      return FALSE;
    }
  cg_vector_push (
      &unit->scopes,
      ((CgScope){ step->die, tag, step->parent != CG_NONE ? scope - step->parent : 0, 0 }));
  step->parent = scope;
  return TRUE;
}

static void
walk_unit (Unit *unit, Dwarf_Die *root)
{
  CG_VECTOR (Step) pending = { 0 };
  Step step = { .parent = CG_NONE };

  if (dwarf_child (root, &step.die) == 0)
    cg_vector_push (&pending, step);
  while (pending.length > 0)
    {
      Step *next = &cg_vector_last (&pending);

      step = *next;
      pending.length -= dwarf_siblingof (&step.die, &next->die) != 0;
      if (visit (unit, &step) && dwarf_child (&step.die, &step.die) == 0)
        cg_vector_push (&pending, step);
    }
  cg_vector_clear (&pending);
  for (gsize i = unit->scopes.length; i-- > 0;)
    if (unit->scopes.items[i].to_parent > 0)
      cg_scope_get_parent (&unit->scopes.items[i])->n_inside += unit->scopes.items[i].n_inside + 1;
  link_ranges (&unit->ranges);
}

static Unit *
get_unit (CgDebugUnits *self, Dwarf_Die *die)
{
  Unit *unit = g_hash_table_lookup (self->units, die->cu);
  Dwarf_Die root;

  if (unit != NULL)
    return unit;
  unit = g_new0 (Unit, 1);
  g_hash_table_insert (self->units, die->cu, unit);
  if (dwarf_diecu (die, &root, NULL, NULL) != NULL)
    walk_unit (unit, &root);
  return unit;
}

gboolean
cg_debug_units_find_unit (CgDebugUnits *self, guint64 address, Dwarf_Die *unit)
{
  const CgId root = find_owner (&self->ranges, address);

  if (root != CG_NONE)
    *unit = self->roots.items[root];
  return root != CG_NONE;
}

CgScope *
cg_debug_units_find_code (CgDebugUnits *self, Dwarf_Die *unit, guint64 address)
{
  Dwarf_Die split = { 0 };
  const gboolean is_split =
      dwarf_cu_info (unit->cu, NULL, NULL, NULL, &split, NULL, NULL, NULL) == 0
      && split.addr != NULL;
  const Unit *index = get_unit (self, is_split ? &split : unit);
  const CgId scope = find_owner (&index->ranges, address);

  return scope != CG_NONE ? &index->scopes.items[scope] : NULL;
}

static int
compare_with_scope (gconstpointer address, gconstpointer scope)
{
  return CG_COMPARE ((guintptr) address, (guintptr) ((const CgScope *) scope)->die.addr);
}

CgScope *
cg_debug_units_find_scope (CgDebugUnits *self, Dwarf_Die *die)
{
  const Unit *unit = get_unit (self, die);

  return unit->scopes.length > 0 ? bsearch (die->addr, unit->scopes.items, unit->scopes.length,
                                            sizeof (CgScope), compare_with_scope)
                                 : NULL;
}

CgScope *
cg_debug_units_list_scopes (CgDebugUnits *self, Dwarf_Die *die, gsize *n_scopes)
{
  const Unit *unit = get_unit (self, die);

  *n_scopes = unit->scopes.length;
  return unit->scopes.items;
}

gboolean
cg_debug_units_has_types (CgDebugUnits *self, Dwarf_Die *die)
{
  return get_unit (self, die)->has_types;
}
