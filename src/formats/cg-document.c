#include "formats/cg-document.h"

CgDocument *
cg_document_new (void)
{
  CgDocument *self = g_atomic_rc_box_new0 (CgDocument);

  self->annotations = cg_annotations_new ();
  self->state = cg_view_state_new ();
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
  cg_document_set_base (copy, self->base, self->base_name);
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
  cg_document_set_base (self, NULL, NULL);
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
                     self->base != NULL ? &self->base_origin : NULL };
}

void
cg_document_set_base (CgDocument *self, CgDocument *base, const char *name)
{
  g_autoptr (CgDocument) old = self->base;

  self->base = base != NULL ? cg_document_ref (base) : NULL;
  self->base_origin = base != NULL ? cg_document_get_origin (base) : (CgOrigin){ 0 };
  cg_set_string (&self->base_name, name);
}
