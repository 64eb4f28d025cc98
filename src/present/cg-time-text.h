/* Times on the axis as people read them. Every result is UTF-8 and belongs to the caller. Any
 * thread may call these. */
#pragma once

#include "model/cg-profile.h"

/* "2.104 s" or "350 ms": @time with the digits that tell it from one that is @step away. */
char *cg_text_for_time (CgTime time, CgTime step);
/* The same on any axis: "1.81 M instr" */
char *cg_text_for_axis_time (CgAxisUnit unit, CgTime time, CgTime step);
/* A time or a length on the axis of @profile, with three digits. */
char *cg_text_for_axis_length (CgProfile *profile, CgTime length);
/* "2.10 s to 2.57 s", or "2.10 s" for a moment of a memory profile. An open end is that of
 * @profile. */
char *cg_text_for_range (CgRange range, CgProfile *profile);
/* "468 ms" */
char *cg_text_for_duration (CgTime duration);
