#include "formats/cg-document.h"

CgDocument *
cg_document_new (void)
{
  CgDocument *self = g_atomic_rc_box_new0 (CgDocument);

  self->annotations = cg_annotations_new ();
  self->state = cg_view_state_new ();
  self->inputs = g_ptr_array_new_with_free_func (g_object_unref);
  return self;
}

CgDocument *
cg_document_revise (const CgDocument *self, CgAnnotations *annotations, const CgViewState *state)
{
  CgDocument *copy = g_atomic_rc_box_new0 (CgDocument);

  g_set_object (&copy->profile, self->profile);
  copy->damage = g_strdup (self->damage);
  copy->annotations = cg_annotations_ref (annotations);
  copy->state = cg_view_state_copy (state);
  cg_annotations_apply_marks (annotations, copy->state);
  copy->is_own_format = self->is_own_format;
  copy->lacks_binaries = self->lacks_binaries;
  copy->folder = g_strdup (self->folder);
  copy->recorded = self->recorded;
  copy->inputs = g_ptr_array_ref (self->inputs);
  cg_document_follow_base (copy);
  copy->stored = g_strdup (self->stored);
  copy->stored_members =
      self->stored_members != NULL ? g_hash_table_ref (self->stored_members) : NULL;
  return copy;
}

CgDocument *
cg_document_ref (CgDocument *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_document (gpointer data)
{
  CgDocument *self = data;

  g_clear_object (&self->profile);
  g_free (self->damage);
  g_free (self->folder);
  g_ptr_array_unref (self->inputs);
  cg_annotations_unref (self->annotations);
  cg_view_state_free (self->state);
  g_free (self->stored);
  g_clear_pointer (&self->stored_members, g_hash_table_unref);
}

void
cg_document_unref (CgDocument *self)
{
  g_atomic_rc_box_release_full (self, clear_document);
}

CgOrigin
cg_document_get_origin (const CgDocument *self)
{
  return (CgOrigin){ self->folder, self->recorded, self->annotations->sources, NULL,
                     self->state->compare.base != NULL ? &self->base_origin : NULL };
}

CgBase *
cg_document_to_base (const CgDocument *self, const char *name)
{
  CgBase *base = cg_base_new (name, self->recorded);

  g_set_object (&base->profile, self->profile);
  base->folder = g_strdup (self->folder);
  base->inputs = g_ptr_array_ref (self->inputs);
  if (self->annotations->sources != NULL)
    base->sources = g_hash_table_ref (self->annotations->sources);
  return base;
}

void
cg_document_set_base (CgDocument *self, const CgDocument *base, const char *name)
{
  cg_base_unref (self->state->compare.base);
  self->state->compare.base = cg_document_to_base (base, name);
  cg_document_follow_base (self);
}

void
cg_document_follow_base (CgDocument *self)
{
  const CgBase *base = self->state->compare.base;

  if (base != NULL)
    self->base_origin =
        (CgOrigin){ .folder = base->folder, .time = base->recorded, .included = base->sources };
}
