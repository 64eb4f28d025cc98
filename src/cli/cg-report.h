/* What "report" and "compare" print: the rows are chosen once, and each of the three forms prints
 * them to standard output. Main thread only. */
#pragma once

#include "analysis/costs/cg-part-costs.h"
#include "analysis/findings/cg-findings.h"
#include "cli/cg-command.h"
#include "present/cg-entry.h"

/* Rows of a tree, in depth-first order. */
typedef struct
{
  CgTree *tree; /* NULL if it was not asked for */
  CgIdVector ids;
} CgReportTree;

typedef struct
{
  const CgAnalysis *analysis;
  const CgAnnotations *annotations;
  CgFindings *findings; /* NULL for CSV */
  CgIdVector functions; /* those to print, in order */
  CgIdVector cycles;    /* those that appear in the selected parts, by number */
  CgReportTree tree;
  CgReportTree hot_path;
  CgSiteCosts *lines; /* NULL unless they were asked for */

  gboolean has_calls;
  CgIdVector calls;       /* those between the printed functions, the most expensive first */
  CgId *positions;        /* with them: for each function its place in `functions`, or CG_NONE */
  CgPartCell *part_costs; /* NULL unless they were asked for */
} CgReport;

/* Fills in the functions, at most @limit unless that is 0, and the cycles. */
void cg_report_choose_rows (CgReport *report, gsize limit);
/* The function at @position with its costs in one part. Needs `part_costs`. */
CgEntry cg_report_get_part_entry (const CgReport *report, gsize position, CgId part);
void cg_report_clear (CgReport *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CgReport, cg_report_clear)

/* Two pieces of the text form. */
void cg_report_print_findings (const CgReport *report, gboolean as_markdown);
void cg_report_print_functions (const CgReport *report, gboolean as_markdown);

void cg_report_print_text (const CgReport *report);
void cg_report_print_json (const CgReport *report);
void cg_report_print_csv (const CgReport *report);

/* These two are all that can be said of a document whose profile is damaged. In the first,
 * @profile is NULL then. The second prints the members of an object. */
void cg_report_print_annotations_text (const CgAnnotations *annotations, CgProfile *profile);
void cg_report_print_annotations_json (const CgAnnotations *annotations, CgProfile *profile);
