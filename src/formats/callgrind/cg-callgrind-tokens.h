/* Tells the lines of a callgrind file apart, without looking anything up. A reader can so scan a
 * few ahead, and have the processor fetch what their names will need. The text is whole lines. */
#pragma once

#include "base/cg-index.h"
#include "formats/callgrind/cg-site-reader.h"

/* Readers rely on this order. */
typedef enum
{
  CG_TOKEN_FUNCTION,
  CG_TOKEN_CALLEE,
  CG_TOKEN_JUMP_FUNCTION,
  CG_TOKEN_FILE,
  CG_TOKEN_INLINED_FILE,
  CG_TOKEN_CALLEE_FILE,
  CG_TOKEN_JUMP_FILE,
  CG_TOKEN_OBJECT,
  CG_TOKEN_CALLEE_OBJECT,
  CG_TOKEN_BLANK, /* or a comment */
  /* Three passages, by their first line */
  CG_TOKEN_COST,
  CG_TOKEN_CALL,
  CG_TOKEN_JUMP,
  CG_TOKEN_HEADER,
} CgTokenKind;

/* A line, or a passage of them. */
typedef struct
{
  CgTokenKind kind;
  CgSpan span; /* a name after its key, a header line without its newline, or a whole passage */
  /* Only for a name, which is "(7)", "(7) text" or "text" */
  const char *text; /* runs to the end of the span; NULL if there is only an id */
  guint64 id;
  guint32 hash; /* of the text, by cg_hash_bytes() */
  gboolean has_id;
} CgToken;

/* Returns the place after "(7)", or NULL if the text does not start that way. */
CG_ALWAYS_INLINE const char *
cg_scan_name_id (const char *p, guint64 *id)
{
  p = *p == '(' ? cg_scan_number (p + 1, id) : NULL;
  return p != NULL && *p == ')' ? p + 1 : NULL;
}

/* These fill @token from the text at @p, and return the place after it. */

/* Unless it @takes_jumps, a passage ends before any that is not its first line. */
const char *cg_token_scan (CgToken *token, const char *p, const char *end, gboolean takes_jumps);
/* For a command, which may run over several lines that can look like anything. */
const char *cg_token_scan_header (CgToken *token, const char *p);
