#include "render/cg-palette.h"

#include "analysis/ownership/cg-ownership.h"

#include <glib/gi18n.h>

/* Finding a function's module means demangling its name, which is too slow for a million. So the
 * ranking looks at the heaviest functions, and at evenly spread ones for modules that cost little
 * now but may matter in another view. */
#define N_HEAVIEST 256
#define N_SPREAD 512
#define N_NAMED_MODULES (CG_N_MODULE_HUES - 1)
#define N_HUES (CG_N_OWNERS - 1 + CG_N_MODULE_HUES)
/* About a pixel of a flame graph. The legend leaves out what has less. */
#define VISIBLE_SHARE 0.001
#define MAX_HEAVY 1024

typedef struct
{
  char *name;
  guint32 hash;
  double weight;
} Module;

/* Immutable, and kept on the recorded profile. */
typedef struct
{
  GStrv mine;
  GStrv not_mine;
  CG_VECTOR (Module) modules; /* by falling weight */
} Ranking;

/* Kept on the profile of a graph, whose ids it goes by. */
typedef struct
{
  Ranking *ranking;
  CgOwnership *ownership;
  gint8 *hues; /* for each function; 0 until it is asked for */
} Memo;

G_LOCK_DEFINE_STATIC (palettes);
static G_DEFINE_QUARK (CgPaletteRanking, ranking)
static G_DEFINE_QUARK (CgPaletteMemo, memo)

static void
clear_ranking (gpointer data)
{
  Ranking *self = data;

  for (gsize i = 0; i < self->modules.length; i++)
    g_free (self->modules.items[i].name);
  cg_vector_clear (&self->modules);
  g_strfreev (self->mine);
  g_strfreev (self->not_mine);
}

static void
release_ranking (gpointer self)
{
  g_atomic_rc_box_release_full (self, clear_ranking);
}

static void
free_memo (gpointer data)
{
  g_autofree Memo *self = data;

  release_ranking (self->ranking);
  cg_ownership_unref (self->ownership);
  g_free (self->hues);
}

/* Start-up plumbing is as quiet as the runtime, whoever wrote it. */
static CgOwner
get_owner (const CgOwnership *ownership, CgId function)
{
  const CgOwner owner = cg_ownership_get_owner (ownership, function);

  return owner == CG_OWNER_LIBRARY && cg_ownership_is_plumbing (ownership, function)
             ? CG_OWNER_RUNTIME
             : owner;
}

static gsize
find_module (const Ranking *self, guint32 hash)
{
  gsize rank = 0;

  while (rank < self->modules.length && self->modules.items[rank].hash != hash)
    rank++;
  return rank;
}

static void
count_function (Ranking *self, const CgOwnership *ownership, CgId function, double weight)
{
  guint32 hash;
  gsize rank;

  if (!cg_ownership_is_mine (ownership, function))
    return;
  hash = cg_ownership_hash_module (ownership, function);
  rank = find_module (self, hash);
  if (rank == self->modules.length)
    cg_vector_push (&self->modules,
                    ((Module){ cg_ownership_dup_module (ownership, function), hash, 0 }));
  self->modules.items[rank].weight += weight;
}

static double
get_weight (const CgFigures *figures, CgId function)
{
  return cg_cost_weight (cg_figures_get_cost (figures, function));
}

/* An insertion sort into a short list, which nearly every function misses at the first look. */
static CgId
find_heaviest (const CgFigures *figures, CgId heaviest[N_HEAVIEST])
{
  double least = 0;
  CgId n = 0;

  for (CgId function = 0; function < figures->graph->n_functions; function++)
    {
      const double weight = get_weight (figures, function);
      CgId at = MIN (n, N_HEAVIEST - 1);

      if (weight <= least)
        continue;
      for (; at > 0 && get_weight (figures, heaviest[at - 1]) < weight; at--)
        heaviest[at] = heaviest[at - 1];
      heaviest[at] = function;
      n = MIN (n + 1, N_HEAVIEST);
      /* The margin bounds the work where the costs happen to rise with the ids. */
      least = n == N_HEAVIEST ? get_weight (figures, heaviest[n - 1]) * 1.01 : 0;
    }
  return n;
}

static int
compare_modules (const void *a, const void *b)
{
  const Module *first = a;
  const Module *second = b;

  /* What has no name cannot have a hue of its own in the legend. */
  if ((*first->name == '\0') != (*second->name == '\0'))
    return *first->name == '\0' ? 1 : -1;
  if (first->weight != second->weight)
    return first->weight > second->weight ? -1 : 1;
  return strcmp (first->name, second->name);
}

static Ranking *
rank_modules (const CgAnalysis *analysis, const CgOwnership *ownership)
{
  const CgFigures *figures = cg_figures_get_weights (analysis->figures);
  const CgCallGraph *graph = figures->graph;
  Ranking *self = g_atomic_rc_box_new0 (Ranking);
  CgId heaviest[N_HEAVIEST];
  const CgId n_heaviest = find_heaviest (figures, heaviest);

  self->mine = g_strdupv (analysis->state->mine);
  self->not_mine = g_strdupv (analysis->state->not_mine);
  for (CgId i = 0; i < n_heaviest; i++)
    count_function (self, ownership, heaviest[i], get_weight (figures, heaviest[i]));
  for (CgId i = 0; i < graph->n_functions; i += graph->n_functions / N_SPREAD + 1)
    count_function (self, ownership, i, 0);
  if (self->modules.length > 1)
    qsort (self->modules.items, self->modules.length, sizeof (Module), compare_modules);
  return self;
}

static gboolean
has_marks (const Ranking *self, const CgViewState *state)
{
  return cg_strv_equal (self->mine, state->mine) && cg_strv_equal (self->not_mine, state->not_mine);
}

/* Lends it for as long as the lock is held. */
static Memo *
get_memo (const CgAnalysis *analysis)
{
  GObject *holder = G_OBJECT (analysis->graph->profile);
  Memo *memo = g_object_get_qdata (holder, memo_quark ());
  GObject *recorded;
  Ranking *ranking;

  if (memo != NULL && has_marks (memo->ranking, analysis->state))
    return memo;
  recorded = G_OBJECT (cg_profile_get_recorded (analysis->profile));
  ranking = g_object_get_qdata (recorded, ranking_quark ());
  memo = g_new0 (Memo, 1);
  memo->ownership = cg_analysis_dup_ownership (analysis);
  if (ranking == NULL || !has_marks (ranking, analysis->state))
    g_object_set_qdata_full (recorded, ranking_quark (),
                             ranking = rank_modules (analysis, memo->ownership), release_ranking);
  memo->ranking = g_atomic_rc_box_acquire (ranking);
  memo->hues = g_new0 (gint8, cg_symbols_count_functions (analysis->graph->symbols));
  g_object_set_qdata_full (holder, memo_quark (), memo, free_memo);
  return memo;
}

static double
get_owner_hue (CgOwner owner)
{
  return owner == CG_OWNER_LIBRARY   ? CG_HUE_LIBRARY
         : owner == CG_OWNER_RUNTIME ? CG_HUE_RUNTIME
                                     : CG_HUE_KERNEL;
}

static double
find_hue (const Memo *memo, CgId function)
{
  const CgOwner owner = get_owner (memo->ownership, function);
  gsize rank;

  if (owner != CG_OWNER_USER)
    return get_owner_hue (owner);
  rank = find_module (memo->ranking, cg_ownership_hash_module (memo->ownership, function));
  if (rank >= MIN (memo->ranking->modules.length, N_NAMED_MODULES)
      || (rank > 0 && *memo->ranking->modules.items[rank].name == '\0'))
    rank = N_NAMED_MODULES;
  return CG_HUE_MODULE ((double) rank);
}

double
cg_palette_get_hue (const CgAnalysis *analysis, CgId node)
{
  CgId function, n_members;
  Memo *memo;
  double hue;

  if (analysis->state->colouring == CG_COLOUR_BY_FUNCTION)
    return cg_hue_of_node (analysis->graph, node);
  if (node == CG_NONE)
    return CG_HUE_RUNTIME;
  /* A cycle goes by its most expensive member. */
  function = *cg_call_graph_get_members (analysis->graph, &node, &n_members);
  G_LOCK (palettes);
  memo = get_memo (analysis);
  if (memo->hues[function] == 0)
    memo->hues[function] = (gint8) find_hue (memo, function);
  hue = memo->hues[function];
  G_UNLOCK (palettes);
  /* In a comparison, blue and orange mean that a cost fell or grew. */
  return analysis->figures->comparison != NULL && hue <= CG_HUE_MODULE (0) ? CG_HUE_GREY : hue;
}

static int
get_slot (double hue)
{
  return (int) (CG_HUE_LIBRARY - hue);
}

/* Sums for each hue what its functions cost. A light function among the spread ones stands for
 * those that were stepped over. */
static void
weigh_hues (const CgAnalysis *analysis, double least, double weights[N_HUES])
{
  const CgFigures *figures = cg_figures_get_weights (analysis->figures);
  const CgId stride = figures->graph->n_functions / N_SPREAD + 1;
  guint n_heavy = 0;

  for (CgId function = 0, next = 0; function < figures->graph->n_functions; function++)
    {
      const double weight = get_weight (figures, function);
      const gboolean is_spread = function == next;

      next += is_spread ? stride : 0;
      if (weight > least && n_heavy++ < MAX_HEAVY)
        weights[get_slot (cg_palette_get_hue (analysis, function))] += weight;
      else if (weight > 0 && is_spread)
        weights[get_slot (cg_palette_get_hue (analysis, function))] += weight * stride;
    }
}

void
cg_palette_list_hues (const CgAnalysis *analysis, CgHueFunc func, gpointer data)
{
  const double least =
      VISIBLE_SHARE * cg_cost_weight (cg_figures_get_weights (analysis->figures)->total);
  double weights[N_HUES] = { 0 };
  gboolean is_first = TRUE;
  Ranking *ranking;

  g_return_if_fail (analysis->state->colouring == CG_COLOUR_BY_OWNERSHIP);
  weigh_hues (analysis, least, weights);
  G_LOCK (palettes);
  ranking = g_atomic_rc_box_acquire (get_memo (analysis)->ranking);
  G_UNLOCK (palettes);
  for (guint rank = 0; rank < CG_N_MODULE_HUES; rank++)
    if (weights[get_slot (CG_HUE_MODULE (rank))] > least)
      {
        const char *name = rank < MIN (ranking->modules.length, N_NAMED_MODULES)
                               ? ranking->modules.items[rank].name
                               : "";
        g_autofree char *first = g_strdup_printf (_ ("Your code: %s"), name);

        if (*name != '\0')
          func (CG_HUE_MODULE (rank), is_first ? first : name, data);
        else
          func (CG_HUE_MODULE (rank),
                is_first ? cg_owner_get_title (CG_OWNER_USER) : _ ("Your other code"), data);
        is_first = FALSE;
      }
  for (CgOwner owner = CG_OWNER_LIBRARY; owner < CG_N_OWNERS; owner++)
    if (weights[get_slot (get_owner_hue (owner))] > least)
      func (get_owner_hue (owner), cg_owner_get_title (owner), data);
  release_ranking (ranking);
}
