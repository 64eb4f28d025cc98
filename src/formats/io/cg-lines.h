/* Hands out text in runs of whole lines, so that a parser can scan up to a newline without ever
 * checking for the end of its buffer. Only a line that straddles two blocks of input is copied. */
#pragma once

#include "formats/io/cg-input.h"
#include "formats/io/cg-scan.h"

#define CG_MAX_LINE_BYTES ((gsize) 16 << 20)

typedef struct
{
  CgInput *input;
  const char *next; /* what is left of the current block */
  const char *end;
  GString *straddling;
  gboolean lacks_last_newline; /* one was supplied */
  CgSpan run;                  /* these two are for cg_lines_next_line() */
  guint64 number;              /* of the last line, from 1 */
} CgLines;

/* Borrows @input. */
void cg_lines_init (CgLines *self, CgInput *input);
void cg_lines_clear (CgLines *self);

/* Lends one or more lines, the last of which ends in a newline just before *@end. Returns FALSE at
 * the end of the input, and on failure, when it sets @error. */
gboolean cg_lines_next (CgLines *self, const char **start, const char **end, GError **error);

/* The same for one line at a time, without its trailing blanks and the newline that follows them.
 */
static inline gboolean
cg_lines_next_line (CgLines *self, CgSpan *line, GError **error)
{
  const char *newline;

  if (self->run.start == self->run.end
      && !cg_lines_next (self, &self->run.start, &self->run.end, error))
    return FALSE;
  newline = cg_find_newline (self->run.start);
  *line = (CgSpan){ self->run.start, cg_trim_end (self->run.start, newline) };
  self->run.start = newline + 1;
  self->number++;
  return TRUE;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CgLines, cg_lines_clear)
