/* A small handle on a function and its figures, made when a row asks for one. */
#pragma once

#include "model/cg-figures.h"

#define CG_TYPE_FUNCTION (cg_function_get_type ())
G_DECLARE_DERIVABLE_TYPE (CgFunction, cg_function, CG, FUNCTION, GObject)

struct _CgFunctionClass
{
  GObjectClass parent_class;
};

/* Returns a CgCycle if @node is a cycle. */
CgFunction *cg_function_new (CgFigures *figures, CgId node);

/* Lent. */
CgFigures *cg_function_get_figures (CgFunction *self);
CgId cg_function_get_node (CgFunction *self);

/* These four are UTF-8 for people to read. File and object are "" where unknown. */
char *cg_function_dup_name (CgFunction *self);
char *cg_function_dup_file (CgFunction *self);
char *cg_function_dup_object (CgFunction *self);
/* Short: "parser.c, libcalc.so", or a cycle's number of members. */
char *cg_function_dup_location (CgFunction *self);

/* Each may be CG_COST_UNKNOWN. */
CgCost cg_function_get_self_cost (CgFunction *self);
CgCost cg_function_get_inclusive_cost (CgFunction *self);
CgCost cg_function_get_calls (CgFunction *self);
/* FALSE if the inclusive cost is only a lower bound. */
gboolean cg_function_is_exact (CgFunction *self);
/* The number of the cycle that the function is in, or 0. */
guint cg_function_get_cycle_number (CgFunction *self);

/* Several lines of plain text: the whole name, the location, the figures and their caveats. */
char *cg_function_describe (CgFunction *self);
