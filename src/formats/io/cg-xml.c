#include "formats/io/cg-xml.h"

#include "base/cg-error.h"
#include "base/cg-limits.h"

#include <expat.h>
#include <glib/gi18n.h>

typedef struct
{
  CgXmlReader *reader;
  XML_Parser parser;
  GString *text;
  gsize depth;
  gsize n_idle_bytes; /* since the last tag */
} Parsing;

static void
follow_handler (Parsing *self)
{
  self->n_idle_bytes = 0;
  g_string_truncate (self->text, 0);
  if (self->reader->error != NULL)
    XML_StopParser (self->parser, XML_FALSE);
}

static void
on_start (gpointer data, const char *element, const char **attributes)
{
  Parsing *self = data;

  self->reader->line = XML_GetCurrentLineNumber (self->parser);
  if (self->reader->error == NULL
      && cg_limit_check (CG_LIMIT_NESTING, ++self->depth, &self->reader->error))
    self->reader->start (self->reader->data, element, attributes);
  follow_handler (self);
}

static void
on_end (gpointer data, const char *element)
{
  Parsing *self = data;

  self->reader->line = XML_GetCurrentLineNumber (self->parser);
  self->depth--;
  if (self->reader->error == NULL)
    self->reader->end (self->reader->data, element, g_strstrip (self->text->str));
  follow_handler (self);
}

static void
on_text (gpointer data, const char *text, int length)
{
  g_string_append_len (((Parsing *) data)->text, text, length);
}

gboolean
cg_xml_read (CgXmlReader *self, CgInput *input, GError **error)
{
  g_autoptr (GString) text = g_string_new (NULL);
  Parsing parsing = { self, XML_ParserCreate (cg_input_is_decoded (input) ? "UTF-8" : NULL),
                      .text = text };
  const char *bytes;
  gsize length = 1;

  XML_SetUserData (parsing.parser, &parsing);
  XML_SetElementHandler (parsing.parser, on_start, on_end);
  XML_SetCharacterDataHandler (parsing.parser, on_text);
  while (self->error == NULL && length > 0 && cg_input_read (input, &bytes, &length, &self->error)
         && cg_limit_check (CG_LIMIT_TOKEN_BYTES, parsing.n_idle_bytes += length, &self->error))
    if (XML_Parse (parsing.parser, bytes, (int) length, length == 0) != XML_STATUS_OK
        && self->error == NULL)
      {
        self->line = XML_GetCurrentLineNumber (parsing.parser);
        g_set_error (&self->error, CG_ERROR, CG_ERROR_DAMAGED,
                     length > 0 ? _ ("The XML is malformed at line %lu (%s)")
                                : _ ("The XML is cut short at line %lu (%s)"),
                     (gulong) self->line, XML_ErrorString (XML_GetErrorCode (parsing.parser)));
      }
  XML_ParserFree (parsing.parser);
  if (self->error == NULL)
    return TRUE;
  g_propagate_error (error, g_steal_pointer (&self->error));
  return FALSE;
}

static void
on_root (gpointer parser, const char *element, const char **attributes)
{
  char **root = XML_GetUserData (parser);

  if (*root == NULL)
    *root = g_strdup (element);
  XML_StopParser (parser, XML_FALSE);
}

gboolean
cg_xml_has_root (const char *head, gsize length, const char *const *roots)
{
  /* The roots are ASCII, and a declared encoding may no longer be true. */
  XML_Parser parser = XML_ParserCreate ("ISO-8859-1");
  g_autofree char *root = NULL;

  XML_SetUserData (parser, &root);
  XML_UseParserAsHandlerArg (parser);
  XML_SetStartElementHandler (parser, on_root);
  XML_Parse (parser, head, (int) length, XML_FALSE);
  XML_ParserFree (parser);
  return root != NULL && g_strv_contains (roots, root);
}

const char *
cg_xml_get (const char **attributes, const char *name, const char *fallback)
{
  for (; *attributes != NULL; attributes += 2)
    if (g_str_equal (*attributes, name))
      return attributes[1];
  return fallback;
}
