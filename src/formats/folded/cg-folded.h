/* Folded stacks: "main;parse;read 17" on each line. */
#pragma once

#include "formats/cg-reader.h"

gboolean cg_folded_recognise (const char *head, gsize length);
gboolean cg_folded_read (const CgReading *reading, GError **error);
