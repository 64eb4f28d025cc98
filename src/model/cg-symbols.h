/* A profile's interned strings, its table of functions, and the builds of its binaries.
 *
 * Strings are the file's bytes and need not be UTF-8; see cg-text.h for showing them. The tables
 * grow only while a builder owns them, and may be read from any thread afterwards. */
#pragma once

#include "base/cg-index.h"
#include "base/cg-vector.h"

/* The id of "", which stands for an unknown name, file or object. */
#define CG_EMPTY_STRING ((CgId) 0)

typedef struct
{
  /* These three strings together are the function's identity. */
  CgId name;
  CgId file;
  CgId object;
  /* The function that this one is a spelling of (f for f'2 and f'g), else its own id. */
  CgId canonical;
} CgSymbol;

/* Which build of a binary the profile's addresses are in. Both are strings. */
typedef struct
{
  CgId object;
  CgId build_id; /* lower-case hexadecimal digits, or CG_SEVERAL_BUILDS */
} CgBuild;

/* No binary has this build id, so none is taken for an object that was recorded in two builds. */
#define CG_SEVERAL_BUILDS "several"

typedef struct
{
  CG_VECTOR (char) text;       /* every string, each followed by a NUL */
  CG_VECTOR (guint32) starts;  /* for each string, and the end; see CG_LIMIT_NAME_BYTES */
  CgIdVector function_of_name; /* for each string, the first function of that name */
  CgIndex string_index;

  CG_VECTOR (CgSymbol) functions;
  CgByteVector nested; /* for each function: it stands for activations inside its canonical */
  CgIndex namesake_index;
  gboolean has_spellings;
  gboolean has_nested;

  /* For the first functions, the line and column where each starts, as cg_id_pair() joins them; 0
   * where it is not known. A comparison tells namesakes apart by it. */
  CgOffsetVector definitions;

  CG_VECTOR (CgBuild) builds; /* ordered by object */
} CgSymbols;

CgSymbols *cg_symbols_new (void);
/* The copy has the same ids, and may grow. */
CgSymbols *cg_symbols_copy (const CgSymbols *self);
CgSymbols *cg_symbols_ref (CgSymbols *self);
void cg_symbols_unref (CgSymbols *self);

/* @text must hold no NUL and must not point into the table itself. */
CgId cg_symbols_intern (CgSymbols *self, const char *text, gsize length);
/* The same where its cg_hash_bytes() is known. */
CgId cg_symbols_intern_hashed (CgSymbols *self, const char *text, gsize length, guint32 hash);
/* Returns the function with this identity, adding it if it is new. */
CgId cg_symbols_add_function (CgSymbols *self, CgId name, CgId file, CgId object);
/* Makes @function a spelling of @canonical, which must be its own canonical. */
void cg_symbols_set_canonical (CgSymbols *self, CgId function, CgId canonical, gboolean nested);
/* For formats that name a function "name (line:12:4)" only while it has a namesake. @column may be
 * 0. */
void cg_symbols_set_definition (CgSymbols *self, CgId function, guint32 line, guint32 column);
/* Returns @name as it is spelled beside a namesake. */
char *cg_name_with_definition (const char *name, guint32 line, guint32 column);

/* Records the build of an object. A second, different one makes it CG_SEVERAL_BUILDS. */
void cg_symbols_add_build (CgSymbols *self, CgBuild build);

/* Lends the build id of @object, a string, or returns NULL if none was recorded. */
const char *cg_symbols_get_build_id (const CgSymbols *self, CgId object);
/* Returns CG_NONE if there is no such string. */
CgId cg_symbols_find_string (const CgSymbols *self, const char *text);
/* Returns CG_NONE if there is no such function. Any of the ids may be CG_NONE. */
CgId cg_symbols_find_function (const CgSymbols *self, CgId name, CgId file, CgId object);

/* Saves growing the index step by step, where about @n_strings are expected in all. */
static inline void
cg_symbols_expect (CgSymbols *self, gsize n_strings)
{
  cg_index_reserve (&self->string_index, n_strings);
}

/* Speeds up interning a text with that hash a little later. */
CG_ALWAYS_INLINE void
cg_symbols_prefetch (const CgSymbols *self, guint32 hash)
{
  cg_index_prefetch (&self->string_index, hash);
}

static inline CgId
cg_symbols_count_strings (const CgSymbols *self)
{
  return (CgId) self->starts.length - 1;
}

static inline CgId
cg_symbols_count_functions (const CgSymbols *self)
{
  return (CgId) self->functions.length;
}

/* The string is lent until the next one is interned. */
static inline const char *
cg_symbols_get_string (const CgSymbols *self, CgId string)
{
  return self->text.items + self->starts.items[string];
}

static inline gsize
cg_symbols_get_length (const CgSymbols *self, CgId string)
{
  return self->starts.items[string + 1] - self->starts.items[string] - 1;
}

static inline const char *
cg_symbols_get_name (const CgSymbols *self, CgId function)
{
  return cg_symbols_get_string (self, self->functions.items[function].name);
}

static inline const char *
cg_symbols_get_file (const CgSymbols *self, CgId function)
{
  return cg_symbols_get_string (self, self->functions.items[function].file);
}

static inline const char *
cg_symbols_get_object (const CgSymbols *self, CgId function)
{
  return cg_symbols_get_string (self, self->functions.items[function].object);
}

/* Orders functions by name, file and object, so independently of the order in the file. */
int cg_symbols_compare (const CgSymbols *self, CgId a, CgId b);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CgSymbols, cg_symbols_unref)
