/* What the pieces of the tables' reader share. One thread reads a profile. */
#pragma once

#include "formats/document/cg-columns.h"
#include "model/cg-builder.h"

typedef struct
{
  CgColumnSource source;
  CgBuilder *builder;
  /* The builder's id for each of the document's. A derived event has CG_NONE. */
  CgIdVector events;
  CgIdVector functions;
  CgIdVector contexts;
  gboolean keeps_ids; /* of strings and functions, which packed sites rely on */
  CgTime start;       /* that the times count from */
} CgTablesReader;

/* Reads a column of positions in @map, and gives what the map holds there. */
void cg_table_read_mapped (CgTableReader *table, const char *key, const CgIdVector *map,
                           CgIdVector *ids);
void cg_tables_read_part (CgTablesReader *self, JsonObject *object);
