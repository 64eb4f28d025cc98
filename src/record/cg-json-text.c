#include "record/cg-json-text.h"

#include <stdint.h>

/* The length of the character beyond ASCII at @bytes, or 0 if it is none. */
static int
measure_character (const unsigned char *bytes)
{
  static const uint32_t least[] = { 0, 0, 0x80, 0x800, 0x10000 };
  const int length = *bytes >= 0xf8   ? 0
                     : *bytes >= 0xf0 ? 4
                     : *bytes >= 0xe0 ? 3
                     : *bytes >= 0xc0 ? 2
                                      : 0;
  uint32_t code = *bytes & (0x7fU >> length);

  for (int i = 1; i < length; i++)
    {
      if ((bytes[i] & 0xc0) != 0x80)
        return 0;
      code = code << 6 | (bytes[i] & 0x3f);
    }
  return code >= least[length] && code <= 0x10ffff && (code < 0xd800 || code > 0xdfff) ? length : 0;
}

void
cg_put_string (FILE *stream, const char *text)
{
  cg_put (stream, "\"");
  for (const unsigned char *p = (const unsigned char *) text; p != NULL && *p != '\0';)
    {
      const int length = *p >= 0x80 ? measure_character (p) : *p >= ' ' && *p != '"' && *p != '\\';

      if (length > 0)
        cg_put (stream, "%.*s", length, (const char *) p);
      else
        cg_put (stream, "\\u%04x", *p < 0x80 ? *p : 0xfffdU);
      p += length > 0 ? length : 1;
    }
  cg_put (stream, "\"");
}
