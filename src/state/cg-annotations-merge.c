#include "state/cg-annotations-merge.h"

/* How the items of one list are compared. */
typedef struct
{
  gsize offset;
  GBoxedCopyFunc ref;
  GEqualFunc are_equal;
  GEqualFunc are_versions; /* one may be an edit of the other */
  GEqualFunc have_same_words;
  gboolean has_unique_names;
} ListKind;

static gboolean
notes_have_same_words (const CgNote *a, const CgNote *b)
{
  return g_str_equal (a->text, b->text);
}

static gboolean
notes_are_versions (const CgNote *a, const CgNote *b)
{
  return cg_stored_have_same_id (
      a->stored, b->stored, cg_target_equal (a->target, b->target) || notes_have_same_words (a, b));
}

static gboolean
notes_are_equal (const CgNote *a, const CgNote *b)
{
  return a->colour == b->colour && notes_have_same_words (a, b)
         && cg_target_equal (a->target, b->target);
}

static gboolean
views_have_same_words (const CgSavedView *a, const CgSavedView *b)
{
  return g_str_equal (a->name, b->name) && g_str_equal (a->description, b->description);
}

static gboolean
views_are_versions (const CgSavedView *a, const CgSavedView *b)
{
  return cg_stored_have_same_id (a->stored, b->stored, g_str_equal (a->name, b->name));
}

static gboolean
views_are_equal (const CgSavedView *a, const CgSavedView *b)
{
  return views_have_same_words (a, b) && cg_view_state_compare_stored (a->state, b->state) == 0;
}

static gboolean
formulas_are_versions (const CgUserEvent *a, const CgUserEvent *b)
{
  return g_str_equal (a->name, b->name);
}

static gboolean
formulas_are_equal (const CgUserEvent *a, const CgUserEvent *b)
{
  return formulas_are_versions (a, b) && g_str_equal (a->formula, b->formula);
}

static const ListKind kinds[] = {
  { offsetof (CgAnnotations, notes), (GBoxedCopyFunc) cg_note_ref, (GEqualFunc) notes_are_equal,
    (GEqualFunc) notes_are_versions, (GEqualFunc) notes_have_same_words, FALSE },
  { offsetof (CgAnnotations, views), (GBoxedCopyFunc) cg_saved_view_ref,
    (GEqualFunc) views_are_equal, (GEqualFunc) views_are_versions,
    (GEqualFunc) views_have_same_words, FALSE },
  { offsetof (CgAnnotations, formulas), (GBoxedCopyFunc) cg_user_event_ref,
    (GEqualFunc) formulas_are_equal, (GEqualFunc) formulas_are_versions,
    (GEqualFunc) formulas_are_equal, TRUE },
};

static GPtrArray *
get_list (const ListKind *kind, const CgAnnotations *annotations)
{
  return G_STRUCT_MEMBER (GPtrArray *, annotations, kind->offset);
}

static gboolean
has (GPtrArray *items, gconstpointer item, GEqualFunc equal)
{
  return g_ptr_array_find_with_equal_func (items, item, equal, NULL);
}

/* Each of their new items takes the place of an item that only they have given up, if it looks like
 * an edit of it, and otherwise joins the end. Returns how many given-up items remain. */
static guint
merge_list (const ListKind *kind, GPtrArray *ancestor, GPtrArray *result, GPtrArray *theirs)
{
  g_autoptr (GPtrArray) given_up = g_ptr_array_new ();

  for (guint i = 0; i < result->len; i++)
    if (has (ancestor, result->pdata[i], kind->are_equal)
        && !has (theirs, result->pdata[i], kind->are_equal))
      g_ptr_array_add (given_up, result->pdata[i]);
  for (guint i = 0; i < theirs->len; i++)
    {
      gpointer item = theirs->pdata[i];
      guint position = result->len;
      guint old;

      if (has (ancestor, item, kind->are_equal) || has (result, item, kind->are_equal))
        continue;
      if (g_ptr_array_find_with_equal_func (given_up, item, kind->are_versions, &old))
        {
          g_ptr_array_find (result, g_ptr_array_remove_index (given_up, old), &position);
          g_ptr_array_remove_index (result, position);
        }
      else if (kind->has_unique_names && has (result, item, kind->are_versions))
        continue;
      g_ptr_array_insert (result, (int) position, kind->ref (item));
    }
  return given_up->len;
}

static gboolean
has_mark (GStrv marks, const char *mark)
{
  return g_strv_contains ((const char *const *) marks, mark);
}

/* A mark is no writing, so it goes when either side has removed it. */
static void
merge_marks (GStrv ancestor, GStrv *result, GStrv theirs, GStrv contrary)
{
  g_autoptr (GStrvBuilder) merged = g_strv_builder_new ();
  g_auto (GStrv) ours = *result;

  for (char **mark = ours; *mark != NULL; mark++)
    if (has_mark (theirs, *mark) || !has_mark (ancestor, *mark))
      g_strv_builder_add (merged, *mark);
  for (char **mark = theirs; *mark != NULL; mark++)
    if (!has_mark (ancestor, *mark) && !has_mark (ours, *mark) && !has_mark (contrary, *mark))
      g_strv_builder_add (merged, *mark);
  *result = g_strv_builder_end (merged);
}

CgAnnotations *
cg_annotations_merge (const CgAnnotations *ancestor, CgAnnotations *ours, CgAnnotations *theirs,
                      guint *n_kept)
{
  g_autoptr (CgAnnotations) result = cg_annotations_replace_sources (
      ours, ours->sources == ancestor->sources ? theirs->sources : ours->sources);
  g_auto (GStrv) none = g_new0 (char *, 1);

  *n_kept = 0;
  for (const ListKind *kind = kinds; kind < kinds + G_N_ELEMENTS (kinds); kind++)
    *n_kept += merge_list (kind, get_list (kind, ancestor), get_list (kind, result),
                           get_list (kind, theirs));
  merge_marks (ancestor->mine, &result->mine, theirs->mine,
               cg_strv_equal (ours->not_mine, ancestor->not_mine) ? none : ours->not_mine);
  merge_marks (ancestor->not_mine, &result->not_mine, theirs->not_mine, result->mine);
  return cg_annotations_ref (ours == ancestor && *n_kept == 0 ? theirs : result);
}

gboolean
cg_annotations_include (const CgAnnotations *self, const CgAnnotations *other)
{
  g_autoptr (CgAnnotations) empty = cg_annotations_new ();

  if (self == NULL)
    self = empty;
  for (const ListKind *kind = kinds; kind < kinds + G_N_ELEMENTS (kinds); kind++)
    for (guint i = 0; i < get_list (kind, other)->len; i++)
      if (!has (get_list (kind, self), get_list (kind, other)->pdata[i], kind->have_same_words))
        return FALSE;
  for (char **mark = other->mine; *mark != NULL; mark++)
    if (!has_mark (self->mine, *mark))
      return FALSE;
  for (char **mark = other->not_mine; *mark != NULL; mark++)
    if (!has_mark (self->not_mine, *mark))
      return FALSE;
  return TRUE;
}
