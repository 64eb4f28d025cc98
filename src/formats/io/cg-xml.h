/* Streams XML to handlers on the caller's thread. No DTD or external entity is loaded, and expat
 * bounds the expansion of entities. */
#pragma once

#include "formats/io/cg-input.h"

typedef struct
{
  /* @attributes are a name, its value, the next name… */
  void (*start) (gpointer data, const char *element, const char **attributes);
  /* @text is what stood since the last tag, without blanks around it. */
  void (*end) (gpointer data, const char *element, const char *text);
  gpointer data;

  /* For the two functions to read, and to set the second so that parsing stops */
  guint64 line;
  GError *error;
} CgXmlReader;

/* Malformed XML fails with CG_ERROR_DAMAGED and its line. */
gboolean cg_xml_read (CgXmlReader *self, CgInput *input, GError **error);
/* Whether the first element in @head is among the NULL-terminated @roots. */
gboolean cg_xml_has_root (const char *head, gsize length, const char *const *roots);
/* Lends the value, or gives @fallback. */
const char *cg_xml_get (const char **attributes, const char *name, const char *fallback);
