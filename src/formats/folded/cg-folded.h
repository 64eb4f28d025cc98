/* Folded stacks: "main;parse;read 17" on each line, in any order, or with two numbers for before
 * and after. It runs on the loader's thread. */
#pragma once

#include "formats/cg-reader.h"

gboolean cg_folded_recognise (const char *head, gsize length);
gboolean cg_folded_read (const CgReading *reading, GError **error);
