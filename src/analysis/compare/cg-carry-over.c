#include "analysis/compare/cg-carry-over.h"

#include "base/cg-text.h"

/* How many characters two paths share at their ends, with either kind of slash. */
static guint32
count_shared_end (const char *a, const char *b)
{
  guint32 n_shared = 0;

  for (gsize i = strlen (a), j = strlen (b); i > 0 && j > 0; i--, j--, n_shared++)
    if (a[i - 1] != b[j - 1]
        && (strchr ("/\\", a[i - 1]) == NULL || strchr ("/\\", b[j - 1]) == NULL))
      break;
  return n_shared;
}

/* The same in whole components, so that a chance likeness of two folders decides nothing. */
static guint32
count_shared_components (const char *a, const char *b)
{
  const char *end = a + strlen (a) - count_shared_end (a, b);
  guint32 n_components = g_str_equal (a, b);

  for (; *end != '\0'; end++)
    n_components += *end == '/' || *end == '\\';
  return n_components;
}

static gboolean
have_same_basename (const char *a, const char *b)
{
  return g_str_equal (cg_text_get_basename (a), cg_text_get_basename (b));
}

static CgIdentity
match_identity (const CgIdentity *old, const CgSymbols *symbols)
{
  const CgId name = cg_symbols_find_string (symbols, old->name);
  CgId best = CG_NONE;
  guint64 best_likeness = 0;

  if (name == CG_NONE || cg_identity_find (old, symbols) != CG_NONE)
    return *old;
  for (CgId function = 0; function < cg_symbols_count_functions (symbols); function++)
    if (symbols->functions.items[function].name == name)
      {
        const CgIdentity other = cg_identity_of (symbols, function);
        const gboolean has_same_object = have_same_basename (old->object, other.object);
        const guint64 likeness = cg_id_pair (
            2 * (count_shared_components (old->file, other.file) + 1) + (guint32) has_same_object,
            count_shared_components (old->object, other.object));

        /* Without a file, only the object says where a function is. */
        if (!have_same_basename (old->file, other.file) || (*old->file == '\0' && !has_same_object)
            || likeness < best_likeness)
          continue;
        best = likeness > best_likeness ? function : CG_NONE;
        best_likeness = likeness;
      }
  return best != CG_NONE ? cg_identity_of (symbols, best) : *old;
}

static CgTarget *
match_target (const CgTarget *old, const CgSymbols *symbols)
{
  CgTarget fields = *old;

  if (cg_target_has_function (old))
    fields.function = match_identity (&old->function, symbols);
  if (old->kind == CG_TARGET_CALL)
    fields.callee = match_identity (&old->callee, symbols);
  if (old->kind == CG_TARGET_LINE && g_str_equal (old->file, old->function.file))
    fields.file = fields.function.file;
  return cg_target_new (&fields);
}

static void
match_field (CgTarget **field, const CgSymbols *symbols)
{
  g_autoptr (CgTarget) target = *field != NULL ? match_target (*field, symbols) : NULL;

  cg_target_set (field, target);
}

static CgViewState *
match_state (const CgViewState *old, const CgSymbols *symbols)
{
  CgViewState *state = cg_view_state_copy (old);

  match_field (&state->selected, symbols);
  match_field (&state->centre, symbols);
  g_array_unref (state->filters);
  state->filters = cg_filters_new ();
  for (guint i = 0; i < old->filters->len; i++)
    {
      const CgFilter *filter = &g_array_index (old->filters, CgFilter, i);
      g_autoptr (CgTarget) target =
          filter->kind == CG_FILTER_FOLD_PATTERN || filter->kind == CG_FILTER_HIDE_PATTERN
              ? cg_target_ref (filter->target)
              : match_target (filter->target, symbols);

      cg_filters_add (&state->filters, filter->kind, target);
    }
  /* The graph of another run is laid out differently. */
  state->viewport = (CgViewport){ 0 };
  return state;
}

gboolean
cg_target_is_in_profile (const CgTarget *target, CgProfile *profile)
{
  const CgSymbols *symbols = cg_profile_get_symbols (profile);

  if (target->kind == CG_TARGET_RANGE)
    return cg_profile_has_axis (profile) && target->range.from <= cg_profile_get_duration (profile);
  return target->kind == CG_TARGET_PROFILE
         || (cg_identity_find (&target->function, symbols) != CG_NONE
             && (target->kind != CG_TARGET_CALL
                 || cg_identity_find (&target->callee, symbols) != CG_NONE));
}

static gboolean
notes_are_alike (gconstpointer first, gconstpointer second)
{
  const CgNote *a = first;
  const CgNote *b = second;

  return g_str_equal (a->text, b->text) && cg_target_equal (a->target, b->target);
}

static gboolean
views_are_alike (gconstpointer first, gconstpointer second)
{
  const CgSavedView *a = first;
  const CgSavedView *b = second;

  return g_str_equal (a->name, b->name) && g_str_equal (a->description, b->description)
         && (cg_view_state_compare_stored (a->state, b->state) | CG_CHANGE_VIEWPORT)
                == CG_CHANGE_VIEWPORT;
}

/* Returns how many of @earlier were new, and not marked the other way. */
static guint
add_marks (GStrv *marks, GStrv earlier, GStrv contrary)
{
  g_autoptr (GStrvBuilder) all = g_strv_builder_new ();
  g_auto (GStrv) present = *marks;

  g_strv_builder_addv (all, (const char **) present);
  for (char **mark = earlier; *mark != NULL; mark++)
    if (!g_strv_contains ((const char *const *) present, *mark)
        && !g_strv_contains ((const char *const *) contrary, *mark))
      g_strv_builder_add (all, *mark);
  *marks = g_strv_builder_end (all);
  return g_strv_length (*marks) - g_strv_length (present);
}

CgAnnotations *
cg_carry_over (const CgAnnotations *present, const CgAnnotations *earlier, CgProfile *profile,
               CgCarryCounts *counts)
{
  const CgSymbols *symbols = cg_profile_get_symbols (profile);
  CgAnnotations *result = cg_annotations_copy (present);

  *counts = (CgCarryCounts){ 0 };
  for (guint i = 0; i < earlier->notes->len; i++)
    {
      const CgNote *old = earlier->notes->pdata[i];
      g_autoptr (CgTarget) target = match_target (old->target, symbols);
      g_autoptr (CgNote) note = cg_note_new (target, old->text, old->colour, old->stored);

      if (g_ptr_array_find_with_equal_func (present->notes, note, notes_are_alike, NULL))
        continue;
      g_ptr_array_add (result->notes, g_steal_pointer (&note));
      counts->n_notes++;
      counts->n_unmatched += !cg_target_is_in_profile (target, profile);
    }
  for (guint i = 0; i < earlier->views->len; i++)
    {
      const CgSavedView *old = earlier->views->pdata[i];
      g_autoptr (CgViewState) state = match_state (old->state, symbols);
      g_autoptr (CgSavedView) view =
          cg_saved_view_new (old->name, old->description, state, old->stored);

      if (g_ptr_array_find_with_equal_func (present->views, view, views_are_alike, NULL))
        continue;
      g_ptr_array_add (result->views, g_steal_pointer (&view));
      counts->n_views++;
    }
  for (guint i = 0; i < earlier->formulas->len; i++)
    {
      CgUserEvent *event = earlier->formulas->pdata[i];

      if (cg_user_events_find (result->formulas, event->name) != NULL)
        continue;
      g_ptr_array_add (result->formulas, cg_user_event_ref (event));
      counts->n_formulas++;
    }
  counts->n_marks = add_marks (&result->mine, earlier->mine, present->not_mine)
                    + add_marks (&result->not_mine, earlier->not_mine, present->mine);
  return result;
}
