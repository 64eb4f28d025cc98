/* The tables of a document that say when things happened, as docs/format.md specifies them. Any
 * thread. */
#pragma once

#include "formats/document/cg-tables-private.h"

/* Both add the members that they name, which the profile must outlive. */
void cg_times_write_axis (CgProfile *profile, JsonObject *object, GHashTable *members);
void cg_times_write_series (const CgRecords *records, CgTime start, const char *part_prefix,
                            JsonObject *part, GHashTable *members);

/* Reads the start, the duration and the moments of a profile. It comes before the series. */
void cg_times_read_axis (CgTablesReader *reader, JsonObject *object);
/* For the builder's current part, which has @records. */
void cg_times_read_series (CgTablesReader *reader, JsonObject *part, const CgRecords *records);
