/* The operator tables of benchmark_model as text or CSV, and its protocol buffer as it is logged,
 * picked out of a log line by line. Only the table of all operators counts, as the others repeat
 * it. It runs on the loader's thread. */
#pragma once

#include "model/cg-builder.h"

typedef struct _CgTfliteText CgTfliteText;

/* Borrows @builder. */
CgTfliteText *cg_tflite_text_new (CgBuilder *builder);
void cg_tflite_text_free (CgTfliteText *self);
/* @line has no blanks at its end. */
void cg_tflite_text_read_line (CgTfliteText *self, const char *line, guint64 number);
/* Sets CG_ERROR_NO_DATA if it was that tool's log, but without operators. */
void cg_tflite_text_finish (CgTfliteText *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CgTfliteText, cg_tflite_text_free)
