/* benchmark_model's BenchmarkProfilingData, in binary and as it is logged. Its sums over all runs
 * become the figures of one. It runs on the loader's thread. */
#pragma once

#include "formats/cg-reader.h"

gboolean cg_tflite_proto_recognise (const char *head, gsize length);
gboolean cg_tflite_proto_read (const CgReading *reading, GError **error);

/* Zero-initialise it. */
typedef struct
{
  guint depth; /* of braces; 0 outside a profile */
  gboolean is_initialisation;
  gboolean is_in_times;
  gboolean has_block; /* the last of the blocks is its own, and open */
} CgTfliteProtoText;

/* Returns whether it has taken @line, which has no blanks around it. @blocks is of CgOperatorBlock.
 */
gboolean cg_tflite_proto_text_read_line (CgTfliteProtoText *self, const char *line, GArray *blocks);
void cg_tflite_proto_text_finish (CgTfliteProtoText *self, GArray *blocks);
