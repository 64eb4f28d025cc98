#include "code/cg-source.h"

#include "base/cg-error.h"
#include "base/cg-text.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

#define PARAGRAPH_SEPARATOR 0x2029

char *
cg_source_locate (const CgOrigin *origin, const char *recorded, GError **error)
{
  g_autoptr (GPtrArray) candidates = cg_paths_list_candidates (origin, recorded);
  g_autofree char *name = cg_text_for_bytes (recorded);
  GStatBuf status;

  for (guint i = 0; i < candidates->len; i++)
    {
      /* The kernel's own files pass for regular ones without a size, and some never end. */
      if (g_stat (candidates->pdata[i], &status) != 0 || !S_ISREG (status.st_mode)
          || status.st_size == 0)
        continue;
      if (status.st_size <= CG_SOURCE_MAX_BYTES)
        return g_strdup (candidates->pdata[i]);
      g_set_error (error, CG_ERROR, CG_ERROR_LIMIT,
                   _ ("%s is larger than the limit of %d MiB for source files."), name,
                   CG_SOURCE_MAX_BYTES >> 20);
      return NULL;
    }
  g_set_error (error, CG_ERROR, CG_ERROR_NOT_FOUND, _ ("%s was not found."), name);
  return NULL;
}

GBytes *
cg_source_read_bytes (const CgOrigin *origin, const char *recorded, char **path, GError **error)
{
  GBytes *included =
      origin->included != NULL ? g_hash_table_lookup (origin->included, recorded) : NULL;
  char *bytes;
  gsize size;

  if (included != NULL)
    return g_bytes_ref (included);
  *path = cg_source_locate (origin, recorded, error);
  return *path != NULL && g_file_get_contents (*path, &bytes, &size, error)
             ? g_bytes_new_take (bytes, size)
             : NULL;
}

/* A control character would act on a terminal, and a separator would be a line of its own. */
static void
append_line (GString *text, const char *start, const char *end)
{
  const char *p = start;

  for (guint i = 0; p < end && i < CG_SOURCE_MAX_LINE_CHARS; i++, p = g_utf8_next_char (p))
    {
      const gunichar c = g_utf8_get_char (p);

      g_string_append_unichar (
          text, c != '\t' && (g_unichar_iscntrl (c) || c == PARAGRAPH_SEPARATOR) ? ' ' : c);
    }
  g_string_append (text, p < end ? "…\n" : "\n");
}

CgSource *
cg_source_find (const CgOrigin *origin, const char *recorded, GError **error)
{
  g_autofree char *path = NULL;
  g_autoptr (GBytes) bytes = cg_source_read_bytes (origin, recorded, &path, error);
  g_autofree char *text = NULL;
  CgSource *self;

  if (bytes == NULL)
    return NULL;
  text = g_bytes_get_size (bytes) > 0
             ? g_utf8_make_valid (g_bytes_get_data (bytes, NULL), (gssize) g_bytes_get_size (bytes))
             : g_strdup ("");
  self = g_new0 (CgSource, 1);
  self->is_newer = path != NULL && cg_path_is_newer (origin, path);
  self->path = g_steal_pointer (&path);
  self->text = g_string_new (NULL);
  for (const char *line = text; *line != '\0';)
    {
      const char *end = line + strcspn (line, "\r\n");

      cg_vector_push (&self->starts, self->text->len);
      append_line (self->text, line, end);
      line = end + (end[0] == '\r' && end[1] == '\n' ? 2 : *end != '\0');
    }
  cg_vector_push (&self->starts, self->text->len);
  return self;
}

void
cg_source_free (CgSource *self)
{
  g_free (self->path);
  g_string_free (self->text, TRUE);
  cg_vector_clear (&self->starts);
  g_free (self);
}

guint32
cg_source_count_lines (const CgSource *self)
{
  return self != NULL ? (guint32) self->starts.length - 1 : 0;
}

char *
cg_source_dup_line (const CgSource *self, guint32 number)
{
  if (self == NULL || number == 0 || number > cg_source_count_lines (self))
    return g_strdup ("");
  return g_strndup (self->text->str + self->starts.items[number - 1],
                    self->starts.items[number] - self->starts.items[number - 1] - 1);
}
