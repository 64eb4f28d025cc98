#pragma once

#include "base/cg-types.h"

/* A made-up run of a program, every invocation of which is known, so that the truth can be counted
 * without any of the product's code. Function 0 is "main"; the others are "f1" and so on. */

#define CG_EXECUTION_MAX_FUNCTIONS 8

typedef struct
{
  int parent; /* an earlier invocation, or -1 for the first */
  int function;
  CgCost own;
  CgCost inclusive;
} CgCallRecord;

typedef struct
{
  int n_functions;
  int length;
  CgCallRecord calls[]; /* depth first */
} CgExecution;

/* Free these two with g_free(). */
CgExecution *cg_execution_new_random (guint32 seed);
/* One stack of @depth frames, each costing 1, that goes round the functions. */
CgExecution *cg_execution_new_chain (int depth);

/* Lent for good. */
const char *cg_execution_get_name (int function);
/* Whether @function is on the stack of invocation @call, which may be -1. */
gboolean cg_execution_is_under (const CgExecution *self, int call, int function);
/* The cost of the stacks that hold @function. */
CgCost cg_execution_sum_inclusive (const CgExecution *self, int function);
/* Returns the cost of the invocations of @function themselves, and their number. */
CgCost cg_execution_sum_own (const CgExecution *self, int function, CgCost *n_calls);

char *cg_execution_write_xdebug (const CgExecution *self);
/* With @levels, recursive activations are named f'2, as Callgrind does by default. */
char *cg_execution_write_callgrind (const CgExecution *self, gboolean levels);
