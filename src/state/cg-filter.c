#include "state/cg-filter.h"

#include "base/cg-text.h"
#include "model/cg-names.h"

#include <glib/gi18n.h>

const char *const cg_filter_kind_names[] = {
  "focus",        "fold",         "fold-library", "only-library", "collapse-recursion", "my-code",
  "fold-inlined", "fold-pattern", "hide-pattern", "label",        "split-details",      NULL
};

const char *
cg_identity_get_library (const CgIdentity *identity)
{
  return *identity->object != '\0' ? identity->object : identity->file;
}

char *
cg_filter_to_string (const CgFilter *self)
{
  g_autofree char *target = cg_target_to_string (self->target);
  g_autofree char *pattern = cg_text_for_bytes (self->target->function.name);
  g_autofree char *library =
      cg_text_for_name (cg_text_get_basename (cg_identity_get_library (&self->target->function)));

  switch (self->kind)
    {
    case CG_FILTER_FOCUS:
      return g_strdup_printf (_ ("Focus: %s"), target);
    case CG_FILTER_FOLD:
      return g_strdup_printf (_ ("Folded: %s"), target);
    case CG_FILTER_FOLD_LIBRARY:
      return g_strdup_printf (_ ("Folded: all of %s"), library);
    case CG_FILTER_ONLY_LIBRARY:
      return g_strdup_printf (_ ("Only %s"), library);
    case CG_FILTER_MY_CODE:
      return g_strdup (_ ("Only my code"));
    case CG_FILTER_FOLD_INLINED:
      return g_strdup (_ ("Inlined code folded"));
    case CG_FILTER_FOLD_PATTERN:
      return g_strdup_printf (_ ("Folded: “%s”"), pattern);
    case CG_FILTER_HIDE_PATTERN:
      return g_strdup_printf (_ ("Hidden: “%s”"), pattern);
    case CG_FILTER_LABEL:
      return g_strdup_printf (_ ("Only %s"), pattern);
    case CG_FILTER_SPLIT_DETAILS:
      return g_strdup (_ ("A row for each detail"));
    case CG_FILTER_COLLAPSE_RECURSION:
    default:
      return g_strdup (_ ("Recursion collapsed"));
    }
}

static void
clear_filter (gpointer data)
{
  cg_target_unref (((CgFilter *) data)->target);
}

GArray *
cg_filters_new (void)
{
  GArray *filters = g_array_new (FALSE, FALSE, sizeof (CgFilter));

  g_array_set_clear_func (filters, clear_filter);
  return filters;
}

static void
append (GArray *filters, CgFilter filter)
{
  cg_target_ref (filter.target);
  g_array_append_val (filters, filter);
}

void
cg_filters_remove (GArray **filters, guint position)
{
  g_autoptr (GArray) old = *filters;

  *filters = cg_filters_new ();
  for (guint i = 0; i < old->len; i++)
    if (i != position)
      append (*filters, g_array_index (old, CgFilter, i));
}

static gboolean
is_switch (CgFilterKind kind)
{
  return kind == CG_FILTER_COLLAPSE_RECURSION || kind == CG_FILTER_MY_CODE
         || kind == CG_FILTER_FOLD_INLINED || kind == CG_FILTER_SPLIT_DETAILS;
}

static gboolean
are_equal (const CgFilter *a, const CgFilter *b)
{
  if (a->kind == b->kind
      && (a->kind == CG_FILTER_FOLD_LIBRARY || a->kind == CG_FILTER_ONLY_LIBRARY))
    return g_str_equal (cg_identity_get_library (&a->target->function),
                        cg_identity_get_library (&b->target->function));
  return a->kind == b->kind && (is_switch (a->kind) || cg_target_equal (a->target, b->target));
}

void
cg_filters_add (GArray **filters, CgFilterKind kind, CgTarget *target)
{
  const CgFilter filter = { kind, target };

  for (guint i = 0; i < (*filters)->len; i++)
    if (are_equal (&g_array_index (*filters, CgFilter, i), &filter))
      return;
  /* Removing none makes a copy that nobody shares yet. */
  cg_filters_remove (filters, G_MAXUINT);
  append (*filters, filter);
}

void
cg_filters_add_pattern (GArray **filters, CgFilterKind kind, const char *pattern)
{
  g_autoptr (CgTarget) target =
      cg_target_new (&(CgTarget){ .kind = CG_TARGET_FUNCTION, .function.name = pattern });

  cg_filters_add (filters, kind, target);
}

void
cg_filters_switch (GArray **filters, CgFilterKind kind, gboolean is_on)
{
  g_autoptr (CgTarget) whole = cg_target_new (&(CgTarget){ .kind = CG_TARGET_PROFILE });

  if (is_on)
    cg_filters_add (filters, kind, whole);
  for (guint i = (*filters)->len; !is_on && i-- > 0;)
    if (g_array_index (*filters, CgFilter, i).kind == kind)
      cg_filters_remove (filters, i);
}

gboolean
cg_filters_have (const GArray *filters, CgFilterKind kind)
{
  for (guint i = 0; i < filters->len; i++)
    if (g_array_index (filters, CgFilter, i).kind == kind)
      return TRUE;
  return FALSE;
}

gboolean
cg_filters_equal (const GArray *a, const GArray *b)
{
  for (guint i = 0; a->len == b->len && i < a->len; i++)
    if (!are_equal (&g_array_index (a, CgFilter, i), &g_array_index (b, CgFilter, i)))
      return FALSE;
  return a->len == b->len;
}
