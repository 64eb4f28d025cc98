/* Parses standard input with yajl and does nothing else: the measure for the JSON readers. */
#include <stdio.h>
#include <yajl/yajl_parse.h>

int
main (void)
{
  static unsigned char block[256 << 10];
  yajl_handle parser = yajl_alloc (NULL, NULL, NULL);
  size_t length;
  yajl_status status = yajl_status_ok;

  yajl_config (parser, yajl_dont_validate_strings, 1);
  while (status == yajl_status_ok && (length = fread (block, 1, sizeof block, stdin)) > 0)
    status = yajl_parse (parser, block, length);
  status = yajl_complete_parse (parser);
  yajl_free (parser);
  return status != yajl_status_ok;
}
