/* The three forms of "callgaze-cli report". Each prints to standard output. */
#pragma once

#include "analysis/costs/cg-site-costs.h"
#include "analysis/trees/cg-tree.h"
#include "cli/cg-command.h"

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
  CgIdVector functions; /* those to print, in order */
  CgIdVector cycles;    /* those that appear in the selected parts, by number */
  CgReportTree tree;
  CgReportTree hot_path;
  CgSiteCosts *lines; /* NULL unless they were asked for */

} CgReport;

/* Fills in the functions, at most @limit unless that is 0, and the cycles. */
void cg_report_choose_rows (CgReport *report, gsize limit);
void cg_report_clear (CgReport *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CgReport, cg_report_clear)

void cg_report_print_text (const CgReport *report);
void cg_report_print_json (const CgReport *report);
void cg_report_print_csv (const CgReport *report);

/* These two are all that can be said of a document whose profile is damaged. In the first,
 * @profile is NULL then. The second prints the members of an object. */
void cg_report_print_annotations_text (const CgAnnotations *annotations, CgProfile *profile);
void cg_report_print_annotations_json (const CgAnnotations *annotations, CgProfile *profile);
