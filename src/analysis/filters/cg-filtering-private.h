#pragma once

#include "analysis/filters/cg-filtering.h"
#include "model/cg-builder.h"
#include "model/cg-figures.h"

/* One filter at work. It borrows its fields. */
typedef struct
{
  CgFilterKind kind;
  CgProfile *profile;
  GBytes *parts;
  guint8 *marked; /* for each function: it is focused on, or folded */
  CgBuilder *builder;
  GCancellable *cancellable;
} CgFiltering;

/* Starts the next part, described like the original's @part. Lends its records. */
CgRecords *cg_filtering_begin_part (const CgFiltering *self, CgId part, const CgIdVector *events);

/* Each fills the builder with as many parts as the profile has. */
void cg_filter_stacks (const CgFiltering *self);
void cg_filter_graph (const CgFiltering *self);

/* A call graph as the file wrote it, with a sheet of figures for each event that adds up. One more
 * sheet, the last, has the call counts as its call costs. */
typedef struct
{
  CgCallGraph *graph;
  CgIdVector events;
  GPtrArray *figures; /* for each event, and at least one */
  gsize n_sheets;
  CgIdVector order; /* see cg_order_callers_first() */
  CgRecords *out;
} CgSheets;

/* These two give 0 for what is unknown. */
CgCost cg_sheets_get_self (const CgSheets *self, gsize sheet, CgId function);
CgCost cg_sheets_get_call (const CgSheets *self, gsize sheet, CgId call);
gboolean cg_sheets_have_function (const CgSheets *self, CgId function);
gboolean cg_sheets_have_call (const CgSheets *self, CgId call);

/* What comes into a function or a group of them, for each sheet, and by how many calls. */
typedef struct
{
  const CgSheets *sheets;
  double *sums;
  CgId *n_calls;
} CgInflow;

void cg_inflow_init (CgInflow *self, const CgSheets *sheets);
void cg_inflow_clear (CgInflow *self);
void cg_inflow_add (CgInflow *self, CgId group, CgId call);
/* The part of @group that @call accounts for. The parts of all its added calls make 1. */
double cg_inflow_get_share (const CgInflow *self, CgId group, CgId call, gsize sheet);

/* Adds an output row with @function's own costs, or those of @call, each sheet times its fraction.
 * NULL @fractions are all 1. The first lends the new row's costs. */
CgCost *cg_sheets_emit_function (const CgSheets *self, CgId function, const double *fractions);
void cg_sheets_emit_call (const CgSheets *self, CgId caller, CgId call, const double *fractions);

void cg_fold_graph (const CgFiltering *filtering, const CgSheets *sheets);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CgInflow, cg_inflow_clear)
