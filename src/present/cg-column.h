/* Every column of every table, each defined once: its title, tooltip, value, format and sort key,
 * and the tables that have it. The window's lists and trees, the text, Markdown, CSV, JSON and HTML
 * reports and the library's properties all follow from these definitions. To add a column, add one
 * to the table in cg-column.c.
 *
 * The definitions are static, and any thread may use them. */
#pragma once

#include "present/cg-entry.h"

typedef enum
{
  CG_TABLE_FUNCTIONS = 1 << 0,
  CG_TABLE_TREE = 1 << 1,
  CG_TABLE_CALLS = 1 << 2,
  CG_TABLE_REACH = 1 << 3,
  CG_TABLE_MEMBERS = 1 << 4, /* of a cycle */
  CG_TABLE_LINES = 1 << 5,
  /* These two are for programs. They keep empty columns, in the order of the `field` numbers. */
  CG_TABLE_FUNCTION_RECORDS = 1 << 6,
  CG_TABLE_CYCLE_RECORDS = 1 << 7,
} CgTableKind;

typedef enum
{
  /* These have `dup_text`. */
  CG_FORMAT_NAME, /* a function's, which may be shortened */
  CG_FORMAT_TEXT,
  CG_FORMAT_WORD, /* short, and aligned like a number */
  CG_FORMAT_REAL, /* the same, but a record has its `get_real` */
  /* These have `get_number`. */
  CG_FORMAT_COST, /* a share and an amount */
  CG_FORMAT_COST_PER_CALL,
  CG_FORMAT_COUNT,
  CG_FORMAT_FLAG,
  CG_FORMAT_SIDE, /* of a comparison */
  CG_FORMAT_CHANGE,
} CgColumnFormat;

typedef enum
{
  CG_ALWAYS,
  CG_WHEN_ALONE,
  CG_WHEN_COMPARED,
  CG_WITH_RUNS,
} CgColumnUse;

/* A click on the header. Each key is only good for its kind of list. */
typedef struct
{
  gboolean is_possible;
  CgSortKey alone;
  CgCompareKey compared;
} CgColumnSort;

typedef struct
{
  const char *title; /* this and the tooltip are not yet translated */
  const char *tooltip;
  const char *key;      /* in CSV and JSON */
  const char *property; /* of a CgItem; may be NULL */
  guint field;          /* its place in CSV and JSON, from 1, which scripts rely on */

  CgTableKind tables;
  CgColumnUse use;
  CgColumnFormat format;
  /* Whether any row could have a value. NULL: always. */
  gboolean (*has_values) (const CgFigures *figures);
  /* A narrow table gives up the highest first. 0: never. */
  guint spare;
  gboolean is_faint;

  CgCost (*get_number) (const CgEntry *entry);
  char *(*dup_text) (const CgEntry *entry);
  /* What a record has instead of the text: the file's own bytes, or NULL for none. */
  const char *(*get_bytes) (const CgEntry *entry);
  double (*get_real) (const CgEntry *entry); /* NAN for none */
  /* Whether the number is only a lower bound. NULL: never. */
  gboolean (*is_bound) (const CgEntry *entry);
  CgSide side; /* only of CG_FORMAT_SIDE */
  CgColumnSort sort;
} CgColumn;

/* Ended by one without tables. */
extern const CgColumn cg_columns[];

/* Returns the CgColumns that a table of @kind has for @figures, in order. */
GPtrArray *cg_columns_list (CgTableKind kind, const CgFigures *figures);

static inline gboolean
cg_column_is_text (const CgColumn *self)
{
  return self->format < CG_FORMAT_COST;
}

/* Whether its cells start at the left. */
static inline gboolean
cg_column_is_prose (const CgColumn *self)
{
  return self->format < CG_FORMAT_WORD;
}
