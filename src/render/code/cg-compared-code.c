/* Each side is listed alone, and the two listings are aligned as diff aligns files. Instructions go
 * by their text without addresses, which move with every edit. Where a binary is missing, they go
 * by their distance from the first that ran, but only if that makes every one of them agree. */
#include "render/code/cg-compared-code.h"

#include "base/cg-alignment.h"
#include "render/code/cg-twin-files.h"

#include <glib/gi18n.h>

#define ADDRESS_PATTERN                                                                            \
  "-?0x[0-9a-f]+(?=\\(%rip\\))|(?<=rip )[-+] 0x[0-9a-f]+|(?<=\\s)#?0x[0-9a-f]+(?=$| <)"

typedef enum
{
  BY_TEXT,
  BY_LINE_AND_TEXT,
  BY_ADDRESS,
  BY_DISTANCE,
} Keying;

static gboolean
has_code (const CgCodeListing *listing)
{
  for (gsize i = 0; i < listing->rows.length; i++)
    if (listing->rows.items[i].kind == CG_CODE_INSTRUCTION)
      return *listing->rows.items[i].text != '\0';
  return FALSE;
}

/* Fills @rows with the position of each row that has a key. */
static GPtrArray *
list_keys (const CgCodeListing *listing, Keying keying, CgIdVector *rows)
{
  g_autoptr (GRegex) addresses = g_regex_new (ADDRESS_PATTERN, G_REGEX_RAW, 0, NULL);
  GPtrArray *keys = g_ptr_array_new_with_free_func (g_free);
  const char *line = "";
  guint64 start = 0;

  for (CgId i = 0; i < listing->rows.length; i++)
    {
      const CgCodeRow *row = &listing->rows.items[i];

      if (keying == BY_DISTANCE && (!row->has_run || row->kind != CG_CODE_INSTRUCTION))
        continue;
      if (keying == BY_DISTANCE && keys->len == 0)
        start = row->position.address;
      if (keying == BY_LINE_AND_TEXT && row->kind == CG_CODE_LINE)
        line = row->text;
      cg_vector_push (rows, i);
      if (row->kind != CG_CODE_INSTRUCTION)
        g_ptr_array_add (keys, g_strconcat (row->kind == CG_CODE_LINE ? "\n" : "\t",
                                            *row->text != '\0' ? row->text : row->remark, NULL));
      else if (keying <= BY_LINE_AND_TEXT)
        {
          g_autofree char *plain =
              g_regex_replace_literal (addresses, row->text, -1, 0, "", 0, NULL);

          g_ptr_array_add (keys, g_strconcat (line, "\n", plain, NULL));
        }
      else
        g_ptr_array_add (keys,
                         g_strdup_printf ("%" G_GUINT64_FORMAT, row->position.address - start));
    }
  return keys;
}

/* Returns for each of the base's rows the profile's, or NULL if nothing says which is which. */
static CgId *
pair_rows (const CgCodeListing *own, const CgCodeListing *other, Keying keying)
{
  g_auto (CgIdVector) own_rows = { 0 };
  g_auto (CgIdVector) other_rows = { 0 };
  g_autoptr (GPtrArray) ours = list_keys (own, keying, &own_rows);
  g_autoptr (GPtrArray) theirs = list_keys (other, keying, &other_rows);
  g_autofree CgId *positions = cg_align_texts (theirs, ours);
  g_autofree CgId *twins = cg_ids_new_unset (other->rows.length);
  guint n_paired = 0;

  for (gsize i = 0; i < other_rows.length; i++)
    if (positions[i] < own_rows.length)
      {
        CgId from = other_rows.items[i], to = own_rows.items[positions[i]];

        twins[from] = to;
        n_paired++;
        while (keying == BY_DISTANCE && ++from < other->rows.length && ++to < own->rows.length
               && other->rows.items[from].kind == CG_CODE_CALL
               && own->rows.items[to].kind == CG_CODE_CALL
               && g_str_equal (other->rows.items[from].text, own->rows.items[to].text))
          twins[from] = to;
      }
  return keying != BY_DISTANCE || (n_paired == ours->len && n_paired == theirs->len)
             ? g_steal_pointer (&twins)
             : NULL;
}

static guint
count_pairs (const CgId *twins, gsize n_rows)
{
  guint n_pairs = 0;

  for (gsize i = 0; i < n_rows; i++)
    n_pairs += twins[i] != CG_NONE;
  return n_pairs;
}

/* Two instructions of different source lines are alike only by chance. But where the lines hardly
 * agree, one side's source is missing or outdated, and the instructions must do. */
static CgId *
pair_rows_by_text (const CgCodeListing *own, const CgCodeListing *other)
{
  g_autofree CgId *strict = pair_rows (own, other, BY_LINE_AND_TEXT);
  g_autofree CgId *loose = pair_rows (own, other, BY_TEXT);

  return 2 * count_pairs (strict, other->rows.length) >= count_pairs (loose, other->rows.length)
             ? g_steal_pointer (&strict)
             : g_steal_pointer (&loose);
}

/* The arrows of the profile's jumps run on past it. A base whose code is gone has most likely lost
 * its source too, so its lines then keep only their numbers. */
static void
add_base_row (CgCodeListing *self, const CgCodeRow *other, const CgComparedSide *side,
              gboolean is_placed)
{
  const guint8 arrows = self->rows.length > 0 ? cg_vector_last (&self->rows).arrows.below : 0;

  cg_vector_push (
      &self->rows,
      ((CgCodeRow){ other->kind,
                    { other->position.address, CG_NONE, other->position.line },
                    g_strdup (is_placed || other->kind != CG_CODE_LINE ? other->text : ""),
                    g_strdup (other->remark),
                    other->has_run,
                    is_placed && other->cost != CG_COST_UNKNOWN ? 0 : CG_COST_UNKNOWN,
                    .callee = other->callee != CG_NONE ? side->nodes[other->callee] : CG_NONE,
                    .arrows = { .above = arrows, .below = arrows },
                    .other_cost = cg_cost_scale (other->cost, side->factor),
                    .sides = CG_CODE_ONLY_BASE }));
}

/* @twin is the base's row, or NULL. An instruction that never ran has no cost, which is 0 here. */
static void
add_own_row (CgCodeListing *self, CgCodeRow row, const CgCodeRow *twin, gboolean is_placed)
{
  const CgComparison *comparison = self->figures->comparison;

  row.cost = cg_cost_scale (row.cost, comparison->sides[comparison->own_side].factor);
  row.other_cost = cg_cost_scale (twin != NULL ? twin->cost : CG_COST_UNKNOWN,
                                  comparison->sides[!comparison->own_side].factor);
  if (is_placed && row.other_cost == CG_COST_UNKNOWN && row.cost != CG_COST_UNKNOWN
      && (twin == NULL || !twin->has_run))
    row.other_cost = 0;
  if (row.cost == CG_COST_UNKNOWN && row.other_cost != CG_COST_UNKNOWN && !row.has_run)
    row.cost = 0;
  row.sides = twin == NULL ? CG_CODE_ONLY_OWN : CG_CODE_BOTH;
  cg_vector_push (&self->rows, row);
}

static void
merge (CgCodeListing *self, const CgCodeListing *other, const CgId *twins, Keying keying)
{
  const CgComparison *comparison = self->figures->comparison;
  g_autofree CgCodeRow *own = g_steal_pointer (&self->rows.items);
  const gsize n_own = self->rows.length;
  const gboolean is_placed = twins != NULL;
  gsize next = 0;

  cg_vector_clear (&self->rows);
  while (!is_placed && next < n_own)
    add_own_row (self, own[next++], NULL, FALSE);
  for (gsize i = 0; i < other->rows.length; i++)
    if (is_placed && twins[i] != CG_NONE)
      {
        while (next < twins[i])
          add_own_row (self, own[next++], NULL, TRUE);
        add_own_row (self, own[next++], &other->rows.items[i], TRUE);
      }
    else if (!is_placed || keying == BY_TEXT || other->rows.items[i].has_run)
      add_base_row (self, &other->rows.items[i], &comparison->sides[!comparison->own_side],
                    is_placed);
  while (next < n_own)
    add_own_row (self, own[next++], NULL, TRUE);
  self->heaviest_row = CG_NONE;
  for (CgId i = 0; i < self->rows.length; i++)
    {
      CgCodeRow *row = &self->rows.items[i];

      if (keying != BY_TEXT)
        row->sides = row->sides == CG_CODE_ONLY_OWN ? CG_CODE_BOTH : row->sides;
      row->weight = MAX (cg_cost_weight (row->cost), cg_cost_weight (row->other_cost));
      if (row->weight
          > (self->heaviest_row != CG_NONE ? self->rows.items[self->heaviest_row].weight : 0))
        self->heaviest_row = i;
    }
}

CgCodeListing *
cg_code_listing_new_compared (const CgAnalysis *analysis, CgId function, const CgOrigin *origin,
                              gboolean intel_syntax)
{
  CgCodeListing *self = cg_code_listing_new (analysis, function, origin, intel_syntax);
  const CgId twin =
      analysis->other != NULL ? cg_matching_find_in_base (analysis->matching, function) : CG_NONE;
  g_autoptr (CgCodeListing) other =
      twin != CG_NONE ? cg_code_listing_new (analysis->other, twin,
                                             cg_origin_get_other (origin, analysis), intel_syntax)
                      : NULL;
  const CgCodeListing *theirs = other != NULL ? other : &(CgCodeListing){ 0 };
  g_autofree CgId *twins = NULL;
  Keying keying = BY_TEXT;

  if (analysis->other == NULL)
    return self;
  if (self->rows.length == 0 && theirs->rows.length > 0)
    {
      g_free (self->remark);
      self->remark = g_strdup (theirs->remark);
    }
  else if (analysis->other->profile == analysis->profile)
    keying = BY_ADDRESS;
  /* A binary that is newer than its profile, and has a remark, may be that of the other side. */
  else if (theirs->rows.length > 0
           && (!has_code (self) || !has_code (theirs) || theirs->remark != NULL))
    keying = BY_DISTANCE;
  if (theirs->rows.length == 0 && twin != CG_NONE
      && cg_figures_get_status (analysis->figures, function) == NULL && self->rows.length > 0)
    {
      if (self->remark == NULL)
        self->remark = g_strdup (_ ("The base has no costs for this function’s instructions."));
      return self;
    }
  twins = keying == BY_TEXT ? pair_rows_by_text (self, theirs) : pair_rows (self, theirs, keying);
  if (twins == NULL && self->remark == NULL)
    self->remark = g_strdup (_ ("The base’s instructions follow at the end, because its binary was "
                                "not found or has been built again since."));
  cg_figures_unref (self->figures);
  self->figures = cg_figures_ref (analysis->figures);
  merge (self, theirs, twins, keying);
  return self;
}
