/* Findings in words, for the window and for reports. Every result is plain UTF-8 that belongs to
 * the caller. Any thread may call these. */
#pragma once

#include "analysis/findings/cg-findings.h"

typedef struct
{
  char *name;     /* of its function, as the headline has it; may be empty */
  char *headline; /* one sentence with a figure: "lookup takes 41%, mostly in strcmp." */
  char *detail;   /* sentences that support it; may be empty */
  char *command;  /* that would record better; NULL unless the recording is poor */
} CgFindingText;

/* A node's name as sentences have it: brief, unless one of the top functions would then read alike.
 */
char *cg_findings_dup_name (const CgFindings *findings, CgId node);
CgFindingText cg_finding_describe (const CgFindings *findings, const CgFinding *finding);
void cg_finding_text_clear (CgFindingText *self);
/* All of that as one line, for a note, a report and the `text` of JSON. */
char *cg_finding_dup_text (const CgFindings *findings, const CgFinding *finding);
/* The headlines as one line: in a comparison, the causes. "" if there are none. */
char *cg_findings_describe_causes (const CgFindings *findings);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CgFindingText, cg_finding_text_clear)
