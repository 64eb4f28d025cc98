#include "formats/callgrind/cg-callgrind-tokens.h"

#include "base/cg-lanes.h"

/* Whether the line starts with @key, whose length is known when this is compiled. */
CG_ALWAYS_INLINE gboolean
has_key (const char *line, const char *key)
{
#pragma GCC unroll 8
  for (gsize i = 0; i < strlen (key); i++)
    if (line[i] != key[i])
      return FALSE;
  return TRUE;
}

CG_ALWAYS_INLINE gboolean
starts_jump (const char *line)
{
  return has_key (line, "jcnd=") || has_key (line, "jump=");
}

/* Returns the first line that starts after @p and is no cost line, or @end. */
CG_ALWAYS_INLINE const char *
skip_cost_lines (const char *p, const char *end)
{
  for (; end - p > (gssize) sizeof (CgLanes); p += sizeof (CgLanes))
    {
      const CgLanes here = cg_lanes_load (p), next = cg_lanes_load (p + 1);
      const gsize newline = cg_lanes_find_first (
          (CgLanes) ((here == '\n')
                     & ~((next - '0' < 10) | (next == '+') | (next == '-') | (next == '*'))));

      if (newline < sizeof (CgLanes))
        return p + newline + 1;
    }
  do
    p = cg_find_newline (p) + 1;
  while (p < end && cg_starts_cost_line (*p));
  return p;
}

static const char *
scan_passage (CgToken *token, CgTokenKind kind, const char *p, const char *end,
              gboolean takes_jumps)
{
  token->kind = kind;
  token->span.start = p;
  do
    p = skip_cost_lines (p, end);
  while (p < end && starts_jump (p) && takes_jumps);
  return token->span.end = p;
}

/* @after_id is NULL for a name without one. */
static __attribute__ ((noinline)) const char *
scan_text (CgToken *token, const char *after_id)
{
  const char *start = after_id != NULL ? after_id : token->span.start;
  const char *newline = cg_find_newline (start);

  token->span.end = cg_trim_end (start, newline);
  if (token->span.end != after_id)
    {
      token->text = cg_skip_blanks (start);
      token->hash = cg_hash_bytes (token->text, (gsize) (token->span.end - token->text));
    }
  return newline + 1;
}

static const char *
scan_name (CgToken *token, CgTokenKind kind, const char *p)
{
  token->kind = kind;
  token->span.start = p = cg_skip_blanks (p);
  token->span.end = p = cg_scan_name_id (p, &token->id);
  token->has_id = p != NULL;
  token->text = NULL;
  return p != NULL && *p == '\n' ? p + 1 : scan_text (token, p);
}

const char *
cg_token_scan_header (CgToken *token, const char *p)
{
  const char *newline = cg_find_newline (p);

  token->kind = *p == '\n' || *p == '#' ? CG_TOKEN_BLANK : CG_TOKEN_HEADER;
  token->span = (CgSpan){ p, cg_trim_end (p, newline) };
  return newline + 1;
}

const char *
cg_token_scan (CgToken *token, const char *p, const char *end, gboolean takes_jumps)
{
  p = cg_skip_blanks (p);
  if (has_key (p, "cfn="))
    return scan_name (token, CG_TOKEN_CALLEE, p + 4);
  if (has_key (p, "calls="))
    return scan_passage (token, CG_TOKEN_CALL, p, end, takes_jumps);
  if (has_key (p, "fn="))
    return scan_name (token, CG_TOKEN_FUNCTION, p + 3);
  if (cg_starts_cost_line (*p))
    return scan_passage (token, CG_TOKEN_COST, p, end, takes_jumps);
  if (has_key (p, "cfl=") || has_key (p, "cfi="))
    return scan_name (token, CG_TOKEN_CALLEE_FILE, p + 4);
  if (has_key (p, "cob="))
    return scan_name (token, CG_TOKEN_CALLEE_OBJECT, p + 4);
  if (has_key (p, "fl="))
    return scan_name (token, CG_TOKEN_FILE, p + 3);
  if (has_key (p, "fi=") || has_key (p, "fe="))
    return scan_name (token, CG_TOKEN_INLINED_FILE, p + 3);
  if (has_key (p, "ob="))
    return scan_name (token, CG_TOKEN_OBJECT, p + 3);
  if (starts_jump (p))
    return scan_passage (token, CG_TOKEN_JUMP, p, end, takes_jumps);
  if (has_key (p, "jfi="))
    return scan_name (token, CG_TOKEN_JUMP_FILE, p + 4);
  if (has_key (p, "jfn="))
    return scan_name (token, CG_TOKEN_JUMP_FUNCTION, p + 4);
  if (has_key (p, "rcalls="))
    return scan_passage (token, CG_TOKEN_CALL, p, end, takes_jumps);
  return cg_token_scan_header (token, p);
}
