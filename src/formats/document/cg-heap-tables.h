/* The tables of a document that hold a part's heap log, as docs/format.md specifies them. Any
 * thread. */
#pragma once

#include "formats/document/cg-tables-private.h"

/* Adds the members that it names. @log may be NULL. */
void cg_heap_tables_write (const CgHeapLog *log, const char *part_prefix, JsonObject *part,
                           GHashTable *members);
/* For the builder's current part. */
void cg_heap_tables_read (CgTablesReader *reader, JsonObject *part);
