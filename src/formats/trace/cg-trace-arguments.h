/* Writes the arguments of a trace's event as people read them. */
#pragma once

#include "base/cg-vector.h"
#include "formats/io/cg-scan.h"

/* Appends a line "name: value" for each member of @object, which is valid JSON up to where it may
 * be cut. The members of "data" count as its own, and long values are cut. */
void cg_trace_arguments_append (CgByteVector *lines, CgSpan object);
