#include "formats/cg-xml.h"

#include "model/cg-error.h"

#include <expat.h>
#include <glib/gi18n.h>

#define MAX_TEXT_BYTES ((gsize) 16 << 20)

typedef struct
{
  CgXmlReader *reader;
  XML_Parser parser;
  GString *text;
} Parsing;

static void
follow_handler (const Parsing *self)
{
  g_string_truncate (self->text, 0);
  if (self->reader->error != NULL)
    XML_StopParser (self->parser, XML_FALSE);
}

static void
on_start (gpointer data, const char *element, const char **attributes)
{
  const Parsing *self = data;

  self->reader->line = XML_GetCurrentLineNumber (self->parser);
  if (self->reader->error == NULL)
    self->reader->start (self->reader->data, element, attributes);
  follow_handler (self);
}

static void
on_end (gpointer data, const char *element)
{
  const Parsing *self = data;

  self->reader->line = XML_GetCurrentLineNumber (self->parser);
  if (self->reader->error == NULL)
    self->reader->end (self->reader->data, element, g_strstrip (self->text->str));
  follow_handler (self);
}

static void
on_text (gpointer data, const char *text, int length)
{
  const Parsing *self = data;

  if (g_string_append_len (self->text, text, length)->len <= MAX_TEXT_BYTES
      || self->reader->error != NULL)
    return;
  g_set_error_literal (&self->reader->error, CG_ERROR, CG_ERROR_LIMIT,
                       _ ("A text in the XML is longer than the limit of 16 MiB"));
  follow_handler (self);
}

gboolean
cg_xml_read (CgXmlReader *self, CgInput *input, GError **error)
{
  g_autoptr (GString) text = g_string_new (NULL);
  Parsing parsing = { self, XML_ParserCreate (NULL), text };
  const char *bytes;
  gsize length = 1;

  XML_SetUserData (parsing.parser, &parsing);
  XML_SetElementHandler (parsing.parser, on_start, on_end);
  XML_SetCharacterDataHandler (parsing.parser, on_text);
  while (self->error == NULL && length > 0 && cg_input_read (input, &bytes, &length, &self->error))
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
  XML_Parser parser = XML_ParserCreate (NULL);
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
