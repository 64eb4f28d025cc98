/* The three forms of "callgaze-cli report". Each prints to standard output. */
#pragma once

#include "cli/cg-command.h"

/* Borrows its fields. */
typedef struct
{
  const CgAnalysis *analysis;
  CgIdVector functions; /* those to print, in order */
  CgIdVector cycles;    /* those that appear in the selected parts, by number */
} CgReport;

void cg_report_print_text (const CgReport *report);
void cg_report_print_json (const CgReport *report);
void cg_report_print_csv (const CgReport *report);
