/* What a job needs to list the selection's source or code. It owns its fields. */
#pragma once

#include "app/cg-session.h"

typedef struct
{
  CgDocument *document;
  CgAnalysis *analysis;
  CgId function; /* for a cycle, its most expensive member; CG_NONE if there are no functions */
  gboolean intel_syntax;
} CgCodeRequest;

CgCodeRequest *cg_code_request_new (CgSession *session);
void cg_code_request_free (gpointer data);
/* The `function` that a request would have now. */
CgId cg_code_request_find_function (CgSession *session);
