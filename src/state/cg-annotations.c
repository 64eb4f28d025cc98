#include "state/cg-annotations.h"

const char *const cg_note_colour_names[] = { "none", "red",    "yellow", "green",
                                             "blue", "purple", NULL };

/* Stored JSON has no spaces, and a quotation mark in a text is escaped, so this finds only a key.
 */
#define ID_KEY "\"id\":\""

static char *
dup_stored (const char *stored)
{
  return stored != NULL
             ? g_strdup (stored)
             : g_strdup_printf ("{" ID_KEY "%08x%08x\"}", g_random_int (), g_random_int ());
}

gboolean
cg_stored_have_same_id (const char *a, const char *b, gboolean otherwise)
{
  const char *first = strstr (a, ID_KEY);
  const char *second = strstr (b, ID_KEY);

  if (first == NULL || second == NULL)
    return first == second && otherwise;
  first += strlen (ID_KEY);
  return strncmp (first, second + strlen (ID_KEY), strcspn (first, "\"") + 1) == 0;
}

CgNote *
cg_note_new (CgTarget *target, const char *text, CgNoteColour colour, const char *stored)
{
  CgNote *self = g_atomic_rc_box_new (CgNote);

  *self = (CgNote){ cg_target_ref (target), g_strdup (text), colour, dup_stored (stored) };
  return self;
}

CgNote *
cg_note_ref (CgNote *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_note (gpointer data)
{
  CgNote *self = data;

  cg_target_unref (self->target);
  g_free (self->text);
  g_free (self->stored);
}

void
cg_note_unref (CgNote *self)
{
  g_atomic_rc_box_release_full (self, clear_note);
}

CgSavedView *
cg_saved_view_new (const char *name, const char *description, const CgViewState *state,
                   const char *stored)
{
  CgSavedView *self = g_atomic_rc_box_new (CgSavedView);

  *self = (CgSavedView){ g_strdup (name), g_strdup (description), cg_view_state_copy (state),
                         dup_stored (stored) };
  return self;
}

CgSavedView *
cg_saved_view_ref (CgSavedView *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_view (gpointer data)
{
  CgSavedView *self = data;

  g_free (self->name);
  g_free (self->description);
  cg_view_state_free (self->state);
  g_free (self->stored);
}

void
cg_saved_view_unref (CgSavedView *self)
{
  g_atomic_rc_box_release_full (self, clear_view);
}

CgUserEvent *
cg_user_event_new (const char *name, const char *formula, const char *stored)
{
  CgUserEvent *self = g_atomic_rc_box_new (CgUserEvent);

  *self = (CgUserEvent){ g_strdup (name), g_strdup (formula), g_strdup (stored) };
  return self;
}

CgUserEvent *
cg_user_event_ref (CgUserEvent *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_user_event (gpointer data)
{
  CgUserEvent *self = data;

  g_free (self->name);
  g_free (self->formula);
  g_free (self->stored);
}

void
cg_user_event_unref (CgUserEvent *self)
{
  g_atomic_rc_box_release_full (self, clear_user_event);
}

CgUserEvent *
cg_user_events_find (const GPtrArray *formulas, const char *name)
{
  for (guint i = 0; i < formulas->len; i++)
    if (g_str_equal (((const CgUserEvent *) formulas->pdata[i])->name, name))
      return formulas->pdata[i];
  return NULL;
}

CgAnnotations *
cg_annotations_new (void)
{
  CgAnnotations *self = g_atomic_rc_box_new0 (CgAnnotations);

  self->notes = g_ptr_array_new_with_free_func ((GDestroyNotify) cg_note_unref);
  self->views = g_ptr_array_new_with_free_func ((GDestroyNotify) cg_saved_view_unref);
  self->formulas = g_ptr_array_new_with_free_func ((GDestroyNotify) cg_user_event_unref);
  self->mine = g_new0 (char *, 1);
  self->not_mine = g_new0 (char *, 1);
  return self;
}

CgAnnotations *
cg_annotations_copy (const CgAnnotations *self)
{
  CgAnnotations *copy = cg_annotations_new ();

  for (guint i = 0; i < self->notes->len; i++)
    g_ptr_array_add (copy->notes, cg_note_ref (self->notes->pdata[i]));
  for (guint i = 0; i < self->views->len; i++)
    g_ptr_array_add (copy->views, cg_saved_view_ref (self->views->pdata[i]));
  for (guint i = 0; i < self->formulas->len; i++)
    g_ptr_array_add (copy->formulas, cg_user_event_ref (self->formulas->pdata[i]));
  cg_set_strv (&copy->mine, self->mine);
  cg_set_strv (&copy->not_mine, self->not_mine);
  copy->sources = self->sources != NULL ? g_hash_table_ref (self->sources) : NULL;
  return copy;
}

void
cg_annotations_set (CgAnnotations **field, CgAnnotations *annotations)
{
  g_autoptr (CgAnnotations) old = *field;

  *field = annotations != NULL ? cg_annotations_ref (annotations) : NULL;
}

CgAnnotations *
cg_annotations_ref (CgAnnotations *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_annotations (gpointer data)
{
  CgAnnotations *self = data;

  g_ptr_array_unref (self->notes);
  g_ptr_array_unref (self->views);
  g_ptr_array_unref (self->formulas);
  g_strfreev (self->mine);
  g_strfreev (self->not_mine);
  g_clear_pointer (&self->sources, g_hash_table_unref);
}

void
cg_annotations_unref (CgAnnotations *self)
{
  g_atomic_rc_box_release_full (self, clear_annotations);
}

static void
add_base (GPtrArray *bases, const CgViewState *state)
{
  CgBase *base = state->compare.mode == CG_COMPARE_FILE ? state->compare.base : NULL;

  if (base != NULL && base->profile != NULL && !g_ptr_array_find (bases, base, NULL))
    g_ptr_array_add (bases, base);
}

GPtrArray *
cg_annotations_list_bases (const CgAnnotations *self, const CgViewState *state)
{
  GPtrArray *bases = g_ptr_array_new ();

  if (state != NULL)
    add_base (bases, state);
  for (guint i = 0; i < self->views->len; i++)
    add_base (bases, ((const CgSavedView *) self->views->pdata[i])->state);
  return bases;
}

CgNote *
cg_annotations_find_note (const CgAnnotations *self, const CgTarget *target)
{
  for (guint i = 0; i < self->notes->len; i++)
    if (cg_target_equal (((const CgNote *) self->notes->pdata[i])->target, target))
      return self->notes->pdata[i];
  return NULL;
}

/* Takes ownership of @new. */
static void
replace (GPtrArray *items, gconstpointer old, gpointer new)
{
  guint position = items->len;

  if (old != NULL && g_ptr_array_find (items, old, &position))
    g_ptr_array_remove_index (items, position);
  if (new != NULL)
    g_ptr_array_insert (items, (int) position, new);
}

CgAnnotations *
cg_annotations_replace_note (const CgAnnotations *self, const CgNote *old, CgNote *new)
{
  CgAnnotations *copy = cg_annotations_copy (self);

  replace (copy->notes, old, new != NULL ? cg_note_ref (new) : NULL);
  return copy;
}

CgAnnotations *
cg_annotations_replace_view (const CgAnnotations *self, const CgSavedView *old, CgSavedView *new)
{
  CgAnnotations *copy = cg_annotations_copy (self);

  replace (copy->views, old, new != NULL ? cg_saved_view_ref (new) : NULL);
  return copy;
}

CgAnnotations *
cg_annotations_move_view (const CgAnnotations *self, guint from, guint to)
{
  CgAnnotations *copy = cg_annotations_copy (self);

  g_ptr_array_insert (copy->views, (int) to, g_ptr_array_steal_index (copy->views, from));
  return copy;
}

CgAnnotations *
cg_annotations_replace_formula (const CgAnnotations *self, const CgUserEvent *old, CgUserEvent *new)
{
  CgAnnotations *copy = cg_annotations_copy (self);

  replace (copy->formulas, old, new != NULL ? cg_user_event_ref (new) : NULL);
  return copy;
}

CgAnnotations *
cg_annotations_replace_sources (const CgAnnotations *self, GHashTable *sources)
{
  CgAnnotations *copy = cg_annotations_copy (self);

  g_clear_pointer (&copy->sources, g_hash_table_unref);
  copy->sources =
      sources != NULL && g_hash_table_size (sources) > 0 ? g_hash_table_ref (sources) : NULL;
  return copy;
}

CgAnnotations *
cg_annotations_replace_marks (const CgAnnotations *self, const CgViewState *state)
{
  CgAnnotations *copy = cg_annotations_copy (self);

  cg_set_strv (&copy->mine, state->mine);
  cg_set_strv (&copy->not_mine, state->not_mine);
  return copy;
}

gboolean
cg_annotations_apply_marks (const CgAnnotations *self, CgViewState *state)
{
  if (cg_strv_equal (self->mine, state->mine) && cg_strv_equal (self->not_mine, state->not_mine))
    return FALSE;
  cg_set_strv (&state->mine, self->mine);
  cg_set_strv (&state->not_mine, self->not_mine);
  return TRUE;
}

GHashTable *
cg_sources_new (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_bytes_unref);
}
