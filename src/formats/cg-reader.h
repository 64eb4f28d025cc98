/* What the loader lends to the reader of a format. */
#pragma once

#include "code/cg-binaries.h"
#include "formats/cg-input.h"
#include "model/cg-builder.h"

typedef struct
{
  CgInput *input;
  CgBuilder *builder;
  const char *folder; /* that holds the file; NULL for standard input */
  CgBinaries *binaries;
} CgReading;
