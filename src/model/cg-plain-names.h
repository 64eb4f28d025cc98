/* The demangled names of a profile's functions, for sorting, grouping and searching them all. They
 * are worked out when they are first asked for, on any thread. */
#pragma once

#include "model/cg-symbols.h"

typedef struct
{
  const CgSymbols *symbols;
  CgSymbols *texts;  /* NULL until it is filled */
  CgId *of_function; /* a string of `texts`, empty for a plain name; NULL if all are plain */
} CgPlainNames;

/* Borrows @symbols. */
CgPlainNames *cg_plain_names_new (const CgSymbols *symbols);
void cg_plain_names_free (CgPlainNames *self);
/* Returns @self, ready to be read. */
const CgPlainNames *cg_plain_names_fill (CgPlainNames *self);

static inline CgId
cg_plain_names_get_text (const CgPlainNames *self, CgId function)
{
  return self->of_function != NULL ? self->of_function[function] : CG_EMPTY_STRING;
}

static inline const char *
cg_plain_names_get (const CgPlainNames *self, CgId function)
{
  const CgId text = cg_plain_names_get_text (self, function);

  return text != CG_EMPTY_STRING ? cg_symbols_get_string (self->texts, text)
                                 : cg_symbols_get_name (self->symbols, function);
}
