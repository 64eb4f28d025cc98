/* Keeps the levels of several files from being added up in silence. It runs on the builder's
 * thread. */
#pragma once

#include "model/cg-builder.h"

/* Call it after each file, whose parts start at @first_part. If it and the files before it have a
 * level in common, only its own stays selected, and a warning says so. */
void cg_levels_keep_apart (CgBuilder *builder, CgId first_part);
