/* Turns the formulas that a file defines, and the built-in ones such as CEst, into events. It
 * runs on the builder's thread, after the last recorded event is known. */
#pragma once

#include "model/cg-builder.h"

/* Applies the builder's definitions, once all its recorded events are there: descriptions, the
 * file's own formulas, and the built-in ones whose inputs exist. What is unusable gets a warning.
 */
void cg_derived_events_add (CgBuilder *builder);
