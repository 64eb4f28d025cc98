/* Rewrites what programs write as JSON, but is none, into JSON: a lone backslash or a control
 * character in a string, NaN and infinity in any spelling, and a comma before a closing bracket.
 * Valid text passes unchanged, and every line keeps its number. It belongs to one thread. */
#pragma once

#include "formats/io/cg-scan.h"
#include "model/cg-builder.h"

typedef struct _CgJsonMender CgJsonMender;

/* The text starts between two tokens, in line @line. */
CgJsonMender *cg_json_mender_new (guint64 line);
void cg_json_mender_free (CgJsonMender *self);

/* Takes more text, and lends what is mended until the next call. A token that may go on is held
 * back. */
CgSpan cg_json_mender_feed (CgJsonMender *self, CgSpan text);
/* Warns of each kind of fault that it mended up to @last_line. */
void cg_json_mender_report (const CgJsonMender *self, CgBuilder *builder, guint64 last_line);
