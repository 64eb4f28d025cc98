/* A column's value for one entry, and that value as people read it. Any thread may ask. */
#pragma once

#include "present/cg-column.h"

/* It owns its text. Which of the two counts follows from the column's format. */
typedef struct
{
  CgCost number;
  char *text;
} CgColumnValue;

/* It owns its strings, which are UTF-8 and "" where there is nothing to say. */
typedef struct
{
  char *share;  /* "44.2%"; only a cost has one */
  char *text;   /* "2.24 M", or a name */
  CgCost exact; /* the count that the text rounds, for a copy; else CG_COST_UNKNOWN */
  double bar;   /* from 0 to 1; NAN for none */
  gboolean is_faint;
} CgColumnText;

CgColumnValue cg_column_get_value (const CgColumn *self, const CgEntry *entry);
/* Takes ownership of @value. */
CgColumnText cg_column_format_value (const CgColumn *self, const CgEntry *entry,
                                     CgColumnValue value);
/* Both steps at once. */
CgColumnText cg_column_format (const CgColumn *self, const CgEntry *entry);
/* A cost that stands in no column. */
CgColumnText cg_column_text_for_cost (const CgFigures *figures, CgCost cost, gboolean is_bound);
void cg_column_text_clear (CgColumnText *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CgColumnText, cg_column_text_clear)
