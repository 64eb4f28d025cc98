/* A function, and the place in it that an address stands for. */
#pragma once

#include "base/cg-vector.h"

/* The strings are lent from whatever gave the frame, and "" where that does not say. */
typedef struct
{
  const char *function;
  const char *function_file;
  const char *file; /* of the address itself, or of the call that the next frame was inlined for */
  guint32 line;
} CgCodeFrame;

typedef CG_VECTOR (CgCodeFrame) CgCodeFrames;
