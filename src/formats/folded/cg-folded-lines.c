#include "formats/folded/cg-folded-lines.h"

gboolean
cg_folded_take_amount (CgSpan *line, CgDecimal *amount)
{
  const char *word = line->end;

  while (word > line->start && !cg_is_blank (word[-1]))
    word--;
  if (word == line->start || !cg_decimal_parse ((CgSpan){ word, line->end }, amount))
    return FALSE;
  line->end = cg_trim_end (line->start, word);
  return TRUE;
}

gboolean
cg_folded_is_comment (CgSpan line)
{
  const char *first = cg_skip_blanks (line.start);
  const char *semicolon;

  if (first >= line.end || *first != '#')
    return FALSE;
  if (first + 1 == line.end || cg_is_blank (first[1]) || first[1] == '#')
    return TRUE;
  semicolon = memchr (first, ';', (gsize) (line.end - first));
  return !cg_is_digit (first[1]) && (semicolon == NULL || cg_is_blank (semicolon[1]));
}
