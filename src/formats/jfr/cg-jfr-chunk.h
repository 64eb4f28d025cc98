/* One chunk of a Java Flight Recorder file: its types, its constant pools, and values of those
 * types. A chunk describes its own layouts, so fields are only ever asked for by name.
 *
 * Nothing is copied: a value is a position in the chunk's bytes. It belongs to one thread. */
#pragma once

#include "base/cg-index.h"
#include "base/cg-varint.h"
#include "base/cg-vector.h"
#include "formats/io/cg-scan.h"
#include "model/cg-range.h"

#define CG_JFR_MAGIC "FLR"

typedef enum
{
  CG_JFR_STRUCTURE,
  CG_JFR_BYTE,
  CG_JFR_INTEGER,
  CG_JFR_FLOAT,
  CG_JFR_DOUBLE,
  CG_JFR_STRING,
} CgJfrEncoding;

typedef struct
{
  const char *name;
  guint64 type_id;
  CgId type; /* CG_NONE if the chunk does not define it */
  gboolean is_pooled;
  gboolean is_array;
} CgJfrField;

typedef struct
{
  const char *name;
  guint64 id;
  CgJfrEncoding encoding;
  CgId first_field;
  CgId n_fields;
  gboolean is_integers; /* it has fields, and each is one integer or key */
} CgJfrType;

typedef struct
{
  CgId type;
  guint64 key;
  const guint8 *at;
  CgId meaning; /* CG_NONE, until the reader notes here what it has made of the value */
} CgJfrConstant;

typedef struct
{
  CgId type; /* CG_NONE for null, and for a field that is not there */
  const guint8 *at;
  CgJfrConstant *constant; /* if it came from a pool */
} CgJfrValue;

typedef struct
{
  guint64 method; /* a key */
  gint32 line;    /* negative if it is not known */
} CgJfrFrame;

typedef CG_VECTOR (CgJfrFrame) CgJfrFrames;

typedef struct
{
  const guint8 *records; /* up to the end of the last whole one */
  const guint8 *end;
  gsize size; /* in the file, header included */
  gboolean is_whole;

  CgTime start; /* since 1970 */
  guint64 start_ticks;
  double tick_length; /* in nanoseconds */

  CgSpan metadata; /* the bytes that gave the next three, if they were whole */
  GPtrArray *strings;
  CG_VECTOR (CgJfrType) types;
  CG_VECTOR (CgJfrField) fields;
  CG_VECTOR (CgJfrConstant) constants;
  CgIndex type_index;
  CgIndex constant_index;
  CgId string_type;
} CgJfrChunk;

/* Borrows @bytes, which start with the chunk. One that is cut short keeps its whole records. Fails
 * with CG_ERROR_DAMAGED if its types cannot be read. Clear @self either way.
 *
 * @self is zeroed, or holds another chunk, whose types are kept if this one has the same. */
gboolean cg_jfr_chunk_open (CgJfrChunk *self, const guint8 *bytes, gsize length, GError **error);
void cg_jfr_chunk_clear (CgJfrChunk *self);

/* Returns CG_NONE if the chunk has no type of that name. */
CgId cg_jfr_find_type (const CgJfrChunk *self, const char *name);
/* Steps *@next, which starts as `records`, over the next event. */
gboolean cg_jfr_next_event (const CgJfrChunk *self, const guint8 **next, CgJfrValue *event);

/* The constant with that @key, or null. */
CgJfrValue cg_jfr_look_up (const CgJfrChunk *self, CgId type, guint64 key);
/* A pooled field is looked up. An array gives its first element, and its length in @n_elements,
 * which may be NULL for other fields. */
CgJfrValue cg_jfr_get (const CgJfrChunk *self, CgJfrValue owner, const char *field,
                       guint64 *n_elements);
/* Replaces @frames with those of a stack @trace, innermost first. Returns the type of their
 * methods, for cg_jfr_look_up(). */
CgId cg_jfr_get_frames (const CgJfrChunk *self, CgJfrValue trace, CgJfrFrames *frames);
/* Also reads a boolean. 0 if there is no such field. */
gint64 cg_jfr_get_integer (const CgJfrChunk *self, CgJfrValue owner, const char *field);
/* Also reads a symbol. Returns a new string, which is empty for null. */
char *cg_jfr_dup_string (const CgJfrChunk *self, CgJfrValue owner, const char *field);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CgJfrChunk, cg_jfr_chunk_clear)
