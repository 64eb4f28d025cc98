#include "formats/cg-repairs.h"

#include <glib/gi18n.h>

#define N_LISTED 5

static CgRepairKind *
find_kind (CgRepairs *self, const char *format)
{
  for (gsize i = 0; i < self->kinds.length; i++)
    if (self->kinds.items[i].format == format)
      return &self->kinds.items[i];
  cg_vector_push (&self->kinds, ((CgRepairKind){ .format = format }));
  return &cg_vector_last (&self->kinds);
}

void
cg_repairs_add (CgRepairs *self, guint64 line, const char *format, ...)
{
  CgRepairKind *kind = find_kind (self, format);
  g_autofree char *message = NULL;
  va_list arguments;

  if (kind->count++ > N_LISTED)
    return;
  va_start (arguments, format);
  message = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  if (kind->count <= N_LISTED)
    cg_builder_warn (self->builder, line, "%s", message);
  else
    *kind = (CgRepairKind){ format, kind->count, line, g_steal_pointer (&message) };
}

void
cg_repairs_finish (CgRepairs *self)
{
  for (gsize i = 0; i < self->kinds.length; i++)
    {
      const CgRepairKind *kind = &self->kinds.items[i];
      const gulong n_more = kind->message != NULL ? kind->count - N_LISTED - 1 : 0;

      if (n_more > 0)
        cg_builder_warn (self->builder, kind->line,
                         /* Translators: %s is a warning. */
                         ngettext ("%s. There is %'lu more like it.",
                                   "%s. There are %'lu more like it.", n_more),
                         kind->message, n_more);
      else if (kind->message != NULL)
        cg_builder_warn (self->builder, kind->line, "%s", kind->message);
      g_free (kind->message);
    }
  cg_vector_clear (&self->kinds);
}
