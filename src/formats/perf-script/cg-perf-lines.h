/* The kinds of line that "perf script" prints. Each parser takes a line without trailing
 * blanks, returns whether it is of its kind, and lends the fields from it. */
#pragma once

#include "formats/io/cg-scan.h"
#include "model/cg-range.h"

typedef struct
{
  CgSpan command;
  CgSpan id;     /* TID or PID/TID */
  CgCost period; /* CG_COST_UNKNOWN if it is not printed */
  CgSpan event;  /* may be empty */
  CgSpan rest;
  CgTime time;            /* CG_COST_UNKNOWN if it is not printed */
  gboolean has_fine_time; /* to the microsecond, as perf prints it */
} CgPerfHeader;

typedef struct
{
  CgSpan address;
  CgSpan symbol; /* without its offset */
  CgSpan object; /* likewise; empty if it is not printed */
  gboolean is_inlined;
} CgPerfFrame;

typedef struct
{
  CgSpan file;
  guint32 line; /* 0 if it is not known */
  gboolean is_inlined;
} CgPerfSourceLine;

gboolean cg_perf_parse_header (CgSpan line, CgPerfHeader *header);
gboolean cg_perf_parse_frame (CgSpan line, CgPerfFrame *frame);
/* The frame in the rest of a header, where other fields may stand before and after it. */
gboolean cg_perf_parse_header_frame (const CgPerfHeader *header, CgPerfFrame *frame);
gboolean cg_perf_parse_source_line (CgSpan line, CgPerfSourceLine *source);
gboolean cg_perf_is_comment (CgSpan line);
