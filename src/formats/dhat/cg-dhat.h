/* The JSON of Valgrind's DHAT and of Rust's dhat crate: sums for each allocating stack. It is read
 * on the builder's thread. */
#pragma once

#include "formats/cg-reader.h"

gboolean cg_dhat_recognise (const char *head, gsize length);
gboolean cg_dhat_read (const CgReading *reading, GError **error);
