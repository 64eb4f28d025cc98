#include "state/cg-base.h"

CgBase *
cg_base_new (const char *name, gint64 recorded)
{
  CgBase *self = g_atomic_rc_box_new0 (CgBase);

  self->name = g_utf8_make_valid (name, -1);
  self->recorded = recorded;
  return self;
}

CgBase *
cg_base_ref (CgBase *self)
{
  return self != NULL ? g_atomic_rc_box_acquire (self) : NULL;
}

static void
clear_base (gpointer data)
{
  CgBase *self = data;

  g_free (self->name);
  g_clear_object (&self->profile);
  g_free (self->folder);
  g_clear_pointer (&self->sources, g_hash_table_unref);
  g_clear_pointer (&self->inputs, g_ptr_array_unref);
}

void
cg_base_unref (CgBase *self)
{
  if (self != NULL)
    g_atomic_rc_box_release_full (self, clear_base);
}

gboolean
cg_bases_are_alike (const CgBase *a, const CgBase *b)
{
  if (a == NULL || b == NULL)
    return a == b;
  return a->recorded == b->recorded && g_str_equal (a->name, b->name);
}

void
cg_base_set (CgBase **field, CgBase *base)
{
  g_autoptr (CgBase) old = *field;

  *field = cg_base_ref (base);
}
