/* What DWARF says of an address: its source line, and the functions that were inlined there. One
 * thread uses it at a time. */
#pragma once

#include "code/cg-code-frame.h"
#include "code/cg-symbol-table.h"

#include <elfutils/libdw.h>

typedef struct _CgDebugInfo CgDebugInfo;

/* Borrows all three. Every string that it gives is kept in @strings. */
CgDebugInfo *cg_debug_info_new (Dwarf *dwarf, const CgSymbolTable *symbols, GStringChunk *strings);
void cg_debug_info_free (CgDebugInfo *self);

/* Lends the file of the innermost line at @address, or returns "". */
const char *cg_debug_info_find_line (CgDebugInfo *self, guint64 address, guint32 *line);
/* Appends the frames at @address, the outermost first, or none if no function is there. The name of
 * the outermost is NULL where its symbol says more. */
void cg_debug_info_list_frames (CgDebugInfo *self, guint64 address, CgCodeFrames *frames);
