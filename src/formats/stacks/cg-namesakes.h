/* Names functions that a file identifies by where they start. A name is kept as it is while it is
 * the only one in its source file; namesakes become "name (line:12:4)". */
#pragma once

#include "base/cg-id-map.h"
#include "model/cg-symbols.h"

typedef struct
{
  CgId name; /* these two are strings */
  CgId file;
  guint32 line; /* these two count from 1, and are 0 if they are not known */
  guint32 column;
} CgDefinition;

/* Zero-initialise to get an empty one. */
typedef struct
{
  CgIdMap names;
  CgOffsetVector starts; /* for each name and file; all ones if there are several */
} CgNamesakes;

/* Every definition is added before the first function is made. */
void cg_namesakes_add (CgNamesakes *self, const CgDefinition *definition);
CgId cg_namesakes_make_function (const CgNamesakes *self, const CgDefinition *definition,
                                 CgSymbols *symbols);
void cg_namesakes_clear (CgNamesakes *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CgNamesakes, cg_namesakes_clear)
