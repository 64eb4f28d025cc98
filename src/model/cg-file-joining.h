/* Lets several files fill one builder, so that their order changes no figure. Each file is read as
 * if it were alone, with events of its own. Afterwards those are joined with their namesakes from
 * the files before, at the finer of the two scales. It runs on the builder's thread. */
#pragma once

#include "model/cg-builder.h"

/* Zero-initialise it before the first file. */
typedef struct
{
  CgId first_event; /* of the file at hand */
  CgId first_part;
  gboolean any_has_counts;
  gboolean any_lacks_counts;
} CgFileJoining;

/* Call these around each file, also one that fails. */
void cg_file_joining_begin (CgFileJoining *self, CgBuilder *builder);
void cg_file_joining_end (CgFileJoining *self, CgBuilder *builder);
