/* A row of the time axis that has no stacks: instant events, or the readings of a counter. Like a
 * series it is filled by one thread, sealed, and then immutable, sorted by time and shared. */
#pragma once

#include "model/cg-event-type.h"
#include "model/cg-series.h"

typedef enum
{
  CG_MOMENTS_INSTANTS,
  CG_MOMENTS_COUNTER, /* each reading holds until the next */
} CgMomentsKind;

/* The names used in documents, in the order of the enum, NULL-terminated. */
extern const char *const cg_moments_kind_names[];

typedef struct
{
  CgMomentsKind kind;
  char *name; /* owned UTF-8: the counter, or the thread or process of the instants */
  CgUnit unit;
  CgCostVector times;
  CG_VECTOR (double) values; /* of a counter, in its unit; finite */
  CgIdVector labels;         /* of instants, into `texts` */
  CgTexts texts;             /* an instant's name, then a line "name: value" for each argument */
} CgMoments;

/* @name is copied, and need not be UTF-8. */
CgMoments *cg_moments_new (CgMomentsKind kind, const char *name, CgUnit unit);
CgMoments *cg_moments_ref (CgMoments *self);
void cg_moments_unref (CgMoments *self);
void cg_moments_set_name (CgMoments *self, const char *name);

/* Both take times in any order. A reading that is not finite is left out. */
void cg_moments_add_instant (CgMoments *self, CgTime time, const char *label, gsize length);
void cg_moments_add_reading (CgMoments *self, CgTime time, double value);
/* Sorts it and frees spare room. */
void cg_moments_seal (CgMoments *self);
/* Whether columns that come from a file keep the rules above, in whatever order. */
gboolean cg_moments_are_valid (const CgMoments *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CgMoments, cg_moments_unref)
