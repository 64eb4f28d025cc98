#include "formats/io/cg-decoder.h"

#include "base/cg-error.h"

#include <glib/gi18n.h>

struct _CgDecoder
{
  const char *encoding;
  GConverter *converter;
  GByteArray *waiting; /* a block can end inside a character */
  GByteArray *text;
};

/* The first starts like the third. */
static const struct
{
  const char *mark;
  gsize length;
  const char *encoding;
} marks[] = {
  { "\xff\xfe\0\0", 4, "UTF-32LE" },
  { "\0\0\xfe\xff", 4, "UTF-32BE" },
  { "\xff\xfe", 2, "UTF-16LE" },
  { "\xfe\xff", 2, "UTF-16BE" },
};

CgDecoder *
cg_decoder_new (const char *start, gsize length)
{
  for (gsize i = 0; i < G_N_ELEMENTS (marks); i++)
    if (length >= marks[i].length && memcmp (start, marks[i].mark, marks[i].length) == 0)
      {
        GCharsetConverter *converter = g_charset_converter_new ("UTF-8", marks[i].encoding, NULL);

        return converter != NULL
                   ? g_memdup2 (&(CgDecoder){ marks[i].encoding, G_CONVERTER (converter),
                                              g_byte_array_new (), g_byte_array_new () },
                                sizeof (CgDecoder))
                   : NULL;
      }
  return NULL;
}

void
cg_decoder_free (CgDecoder *self)
{
  g_object_unref (self->converter);
  g_byte_array_unref (self->waiting);
  g_byte_array_unref (self->text);
  g_free (self);
}

gboolean
cg_decoder_convert (CgDecoder *self, const char **bytes, gsize *length, GError **error)
{
  const gboolean is_end = *length == 0;
  gsize n_read = 0, n_written = 0;

  g_byte_array_append (self->waiting, (const guint8 *) *bytes, (guint) *length);
  g_byte_array_set_size (self->text, 2 * self->waiting->len + 1);
  /* It stops before whatever it cannot convert. */
  if (self->waiting->len > 0)
    g_converter_convert (self->converter, self->waiting->data, self->waiting->len, self->text->data,
                         self->text->len, G_CONVERTER_NO_FLAGS, &n_read, &n_written, NULL);
  g_byte_array_remove_range (self->waiting, 0, (guint) n_read);
  *bytes = (const char *) self->text->data;
  *length = n_written;
  if (self->waiting->len < (is_end ? 1 : 4))
    return TRUE;
  g_set_error (error, CG_ERROR, CG_ERROR_DAMAGED, _ ("The %s text is damaged or cut short"),
               self->encoding);
  return FALSE;
}
