/* Names Java methods as functions: "atlas.Harbour.fib" in "atlas/Harbour.java", with parameter
 * types only where a recording holds several methods of that name. It belongs to one thread. */
#pragma once

#include "formats/jfr/cg-jfr-chunk.h"
#include "formats/stacks/cg-stacks.h"

typedef struct _CgJfrMethods CgJfrMethods;

/* Borrows @stacks. */
CgJfrMethods *cg_jfr_methods_new (CgStacks *stacks);
void cg_jfr_methods_free (CgJfrMethods *self);

/* Every chunk must be surveyed before the first function is asked for. */
void cg_jfr_methods_survey (CgJfrMethods *self, const CgJfrChunk *chunk);
/* Returns CG_NONE for the JVM's hidden plumbing of lambdas, whose names change with each run. */
CgId cg_jfr_methods_find_function (CgJfrMethods *self, const CgJfrChunk *chunk, CgJfrValue method);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CgJfrMethods, cg_jfr_methods_free)
