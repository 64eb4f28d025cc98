/* Objects, their files, and the files' functions. */
#include "analysis/trees/cg-tree-private.h"

#include "base/cg-buckets.h"

/* One level of groups. */
typedef struct
{
  CG_VECTOR (CgRow) rows;
  CgIdVector parents; /* in the level above */
  CgId *group_of;     /* for each function */
} Level;

static void
level_clear (Level *level)
{
  cg_vector_clear (&level->rows);
  cg_vector_clear (&level->parents);
  g_free (level->group_of);
}

static gboolean
match_group (gconstpointer table, CgId row, gconstpointer key)
{
  const Level *level = table;

  return cg_id_pair (level->parents.items[row], level->rows.items[row].file)
         == *(const guint64 *) key;
}

/* A group's inclusive cost is that of the outermost calls into it, which only stacks can tell. */
static void
add_inclusive_costs (Level *level, const CgPlaces *places)
{
  g_autofree CgId *covered_until = g_new0 (CgId, level->rows.length);

  for (CgId place = 1; place < places->rows.length; place++)
    {
      const CgRow *row = &places->rows.items[place];
      const CgId group = level->group_of[row->node];

      if (place < covered_until[group])
        continue;
      covered_until[group] = places->ends[place];
      level->rows.items[group].inclusive =
          cg_cost_add_unless_unknown (level->rows.items[group].inclusive, row->inclusive);
    }
}

/* A group is a name under a group of the level above, so one file in two objects is two rows. */
static void
group_functions (Level *level, const Level *above, CgRowKind kind, const CgPlaces *places)
{
  const CgFigures *figures = cg_figures_get_weights (places->figures);
  const gboolean adds_up = figures->total != CG_COST_UNKNOWN;
  g_auto (CgIndex) index = { 0 };

  level->group_of = cg_ids_new_unset (figures->graph->n_functions);
  for (CgId function = 0; function < figures->graph->n_functions; function++)
    {
      const CgSymbol *symbol = &figures->graph->symbols->functions.items[function];
      const CgId name = kind == CG_ROW_OBJECT ? symbol->object : symbol->file;
      const CgId parent = above != NULL ? above->group_of[function] : 0;
      const guint64 key = cg_id_pair (parent, name);
      CgId group;

      if (!(figures->node_flags[function] & CG_NODE_ACTIVE))
        continue;
      group = cg_index_find (&index, cg_hash_words (key, 0), match_group, level, &key);
      if (group == CG_NONE)
        {
          group = (CgId) level->rows.length;
          cg_vector_push (
              &level->rows,
              ((CgRow){ kind, CG_NONE, name, 0, places->ends != NULL ? 0 : CG_COST_UNKNOWN,
                        adds_up ? 0 : CG_COST_UNKNOWN, .count = CG_COST_UNKNOWN }));
          cg_vector_push (&level->parents, parent);
          cg_index_insert (&index, cg_hash_words (key, 0), group);
        }
      level->group_of[function] = group;
      level->rows.items[group].self =
          cg_cost_add_unless_unknown (level->rows.items[group].self, figures->self[function]);
    }
  if (places->ends != NULL && level->rows.length > 0)
    add_inclusive_costs (level, places);
}

static void
list_functions (Level *level, const Level *files, const CgFigures *figures)
{
  for (CgId function = 0; function < figures->graph->n_functions; function++)
    if (files->group_of[function] != CG_NONE)
      {
        cg_vector_push (
            &level->rows,
            ((CgRow){ CG_ROW_FRAME, function, .inclusive = figures->inclusive[function],
                      .self = figures->self[function], .count = figures->called[function] }));
        cg_vector_push (&level->parents, files->group_of[function]);
      }
}

/* Returns the id that each of the level's rows has in the tree. */
static CgId *
add_level (CgTree *self, const Level *level, const CgId *parent_ids, CgId n_parents)
{
  g_autofree CgId *first = NULL;
  g_autofree CgId *order =
      cg_buckets_fill (level->parents.items, (CgId) level->rows.length, n_parents, &first);
  g_autofree CgRow *rows = g_new (CgRow, level->rows.length + 1);
  CgId *ids = g_new0 (CgId, level->rows.length + 1);

  for (gsize i = 0; i < level->rows.length; i++)
    rows[i] = level->rows.items[order[i]];
  for (CgId parent = 0; parent < n_parents; parent++)
    {
      g_autofree CgId *children = cg_tree_add_children (
          self, parent_ids[parent], rows + first[parent], first[parent + 1] - first[parent]);

      for (CgId i = first[parent]; i < first[parent + 1]; i++)
        ids[order[i]] = children[i - first[parent]];
    }
  return ids;
}

/* Objects, files and functions */
#define N_LEVELS 3

static void
fill_levels (Level *levels, const CgPlaces *places)
{
  group_functions (&levels[0], NULL, CG_ROW_OBJECT, places);
  group_functions (&levels[1], &levels[0], CG_ROW_FILE, places);
  list_functions (&levels[2], &levels[1], cg_figures_get_weights (places->figures));
}

/* @levels has the tree's own, and then those of each input of a ratio. */
static void
evaluate_level (CgTree *self, const Level *levels, guint depth, const CgId *ids)
{
  const guint n_inputs = self->places->inputs->len;
  g_autofree CgRow *inputs = g_new (CgRow, n_inputs);

  for (gsize row = 0; row < levels[depth].rows.length; row++)
    {
      CgRow *shown = &self->entries.items[ids[row]].node.row;

      for (guint i = 0; i < n_inputs; i++)
        inputs[i] = levels[(i + 1) * N_LEVELS + depth].rows.items[row];
      cg_places_evaluate (self->places, inputs, shown);
      if (shown->node != CG_NONE)
        shown->inclusive = self->places->figures->inclusive[shown->node];
    }
}

/* Here the further sets of @levels are the two sides. A ratio has no value for a group. */
static void
compare_level (CgTree *self, const Level *levels, guint depth, const CgId *ids)
{
  const gboolean is_ratio =
      cg_event_type_is_ratio (cg_figures_get_event_type (self->places->figures));

  for (gsize row = 0; row < levels[depth].rows.length; row++)
    {
      CgRow *shown = &self->entries.items[ids[row]].node.row;
      const CgRow *before = &levels[(1 + CG_BEFORE) * N_LEVELS + depth].rows.items[row];

      *shown = levels[(1 + CG_AFTER) * N_LEVELS + depth].rows.items[row];
      shown->inclusive_before = before->inclusive;
      shown->self_before = before->self;
      if (is_ratio && shown->node == CG_NONE)
        shown->self = shown->self_before = CG_COST_UNKNOWN;
    }
}

static void
fill_set (Level *levels, const CgPlaces *places, gsize set)
{
  CgFigures side;

  if (set == 0 || places->inputs != NULL)
    {
      fill_levels (levels, set > 0 ? places->inputs->pdata[set - 1] : places);
      return;
    }
  side = set == 1 + CG_BEFORE ? *places->figures->comparison->before : *places->figures;
  side.weights = NULL;
  fill_levels (levels, &(CgPlaces){ .figures = &side });
}

void
cg_tree_fill_flat (CgTree *self)
{
  const GPtrArray *inputs = self->places->inputs;
  const gsize n_sets = inputs != NULL                              ? inputs->len + 1
                       : self->places->figures->comparison != NULL ? 3
                                                                   : 1;
  g_autofree Level *levels = g_new0 (Level, n_sets * N_LEVELS);
  g_autofree CgId *ids = g_new0 (CgId, 1);

  for (gsize set = 0; set < n_sets; set++)
    fill_set (levels + set * N_LEVELS, self->places, set);
  for (guint depth = 0; depth < N_LEVELS; depth++)
    {
      g_autofree CgId *parent_ids = ids;

      ids = add_level (self, &levels[depth], parent_ids,
                       depth > 0 ? (CgId) levels[depth - 1].rows.length : 1);
      if (inputs != NULL)
        evaluate_level (self, levels, depth, ids);
      else if (n_sets > 1)
        compare_level (self, levels, depth, ids);
    }
  for (gsize i = 0; i < n_sets * N_LEVELS; i++)
    level_clear (&levels[i]);
}
