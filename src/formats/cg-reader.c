#include "formats/cg-reader.h"

#include "base/cg-error.h"

#include <glib/gi18n.h>

GBytes *
cg_reading_read_all (const CgReading *self, gsize max_bytes, GError **error)
{
  g_autoptr (GString) content = g_string_new (NULL);
  g_autoptr (GError) failure = NULL;
  const char *bytes;
  gsize length = 1;

  while (length > 0 && content->len <= max_bytes
         && cg_input_read (self->input, &bytes, &length, &failure))
    g_string_append_len (content, bytes, (gssize) length);
  if (content->len > max_bytes)
    g_set_error (error, CG_ERROR, CG_ERROR_LIMIT,
                 _ ("The file is larger than the limit of %u MiB for its format"),
                 (guint) (max_bytes >> 20));
  else if (cg_reading_forgive (self, g_steal_pointer (&failure), 0, error))
    return g_string_free_to_bytes (g_steal_pointer (&content));
  return NULL;
}

gboolean
cg_reading_forgive (const CgReading *self, GError *failure, guint64 line, GError **error)
{
  if (failure == NULL)
    return TRUE;
  if (!g_error_matches (failure, CG_ERROR, CG_ERROR_DAMAGED))
    {
      g_propagate_error (error, failure);
      return FALSE;
    }
  cg_builder_warn_of_damage (self->builder, line, _ ("%s. What follows is left out."),
                             failure->message);
  g_error_free (failure);
  return TRUE;
}
