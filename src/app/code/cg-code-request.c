#include "app/code/cg-code-request.h"

CgId
cg_code_request_find_function (CgSession *session)
{
  const CgId node = cg_session_get_selected (session);
  CgId n_members;

  return node != CG_NONE ? *cg_call_graph_get_members (cg_session_get_analysis (session)->graph,
                                                       &node, &n_members)
                         : CG_NONE;
}

CgCodeRequest *
cg_code_request_new (CgSession *session)
{
  const CgCodeRequest request = { cg_session_dup_document (session),
                                  cg_analysis_ref (cg_session_get_analysis (session)),
                                  cg_code_request_find_function (session),
                                  cg_session_get_state (session)->intel_syntax };

  return g_memdup2 (&request, sizeof request);
}

void
cg_code_request_free (gpointer data)
{
  g_autofree CgCodeRequest *self = data;

  cg_document_unref (self->document);
  cg_analysis_unref (self->analysis);
}
