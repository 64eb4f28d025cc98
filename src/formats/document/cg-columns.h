/* The tables of a document: objects whose members are columns of integers, each an inline array or
 * the name of a member of the ZIP. Any thread. */
#pragma once

#include "base/cg-narrow-vector.h"
#include "model/cg-symbols.h"

#include <json-glib/json-glib.h>

/* Adds a column to @table, and its member "@prefix@key.iN" to @members, in the narrowest type that
 * holds it. Value i is at @first + i * @stride, and has @size bytes: 1, 4 or 8. CG_NONE gives -1.
 * A few values are written inline. */
void cg_column_write (JsonObject *table, const char *key, GHashTable *members, const char *prefix,
                      gconstpointer first, gsize size, gsize stride, gsize n_values);

#define cg_column_write_vector(table, key, members, prefix, vector)                                \
  cg_column_write (table, key, members, prefix, (vector)->items, sizeof *(vector)->items,          \
                   sizeof *(vector)->items, (vector)->length)

void cg_column_write_narrow (JsonObject *table, const char *key, GHashTable *members,
                             const char *prefix, const CgNarrowVector *values);

/* The same for finite numbers, and for bytes, which must outlive @members. */
void cg_column_write_numbers (JsonObject *table, const char *key, GHashTable *members,
                              const char *prefix, const double *numbers, gsize n_values);
void cg_column_write_bytes (JsonObject *table, const char *key, GHashTable *members,
                            const char *prefix, gconstpointer bytes, gsize length);

/* What all tables of one document are read with. */
typedef struct
{
  GHashTable *members;
  CgSymbols *symbols;
  CgIdVector strings; /* the symbols' id for each of the document's strings */
  guint64 n_values;   /* so far */
  GError *fault;      /* the first; once it is set, no result may be used */
} CgColumnSource;

/* The first column that is read from a table decides how many rows it has. */
typedef struct
{
  CgColumnSource *source;
  const char *name;
  JsonObject *object; /* NULL for a table without rows */
  gsize n_rows;
  gboolean has_n_rows;
} CgTableReader;

CgTableReader cg_table_reader_open (CgColumnSource *source, JsonObject *parent, const char *name);
gboolean cg_table_reader_has (const CgTableReader *self, const char *key);

/* Each fills an empty vector with @width values, or one, for each row. A missing column is a fault
 * if it is the first; otherwise it is all 0, or all "". */
void cg_table_read_values (CgTableReader *self, const char *key, gsize width, CgCostVector *values);
void cg_table_read_narrow (CgTableReader *self, const char *key, gsize width,
                           CgNarrowVector *values);
/* An address may have any 64 bits. Leaves the vector empty if the column is missing. */
void cg_table_read_addresses (CgTableReader *self, const char *key, CgCostVector *addresses);
/* Every value must be from @min, which is 0 or -1 for CG_NONE, to below @limit. */
void cg_table_read_ids (CgTableReader *self, const char *key, int min, guint64 limit,
                        CgIdVector *ids);
/* Fills @numbers, which has room for each row of a table whose length is known. */
void cg_table_read_numbers (CgTableReader *self, const char *key, double *numbers);
/* Gives ids of the symbols' strings. */
void cg_table_read_texts (CgTableReader *self, const char *key, CgIdVector *ids);

/* Lends the member that @node names, or sets a fault. */
GBytes *cg_column_source_get_member (CgColumnSource *self, JsonNode *node, const char *key);
