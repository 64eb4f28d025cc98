/* How people see a profile's parts: what they are called, their natural order, and their groups by
 * rank or process. All of it follows from labels and execution info, so documents store nothing
 * more. It is worked out once for each profile, on whichever thread asks first, and never changes.
 */
#pragma once

#include "model/cg-profile.h"

typedef enum
{
  CG_PARTS_THREADS,
  CG_PARTS_RANKS,
  CG_PARTS_PROCESSES,
  CG_PARTS_DUMPS,
  CG_PARTS_FILES,
  CG_PARTS_RUNS,
  CG_PARTS_OTHER,
} CgPartsKind;

typedef struct
{
  char *label; /* UTF-8, such as "Rank 3" */
  CgId first;  /* its parts are `order[first]` and on */
  CgId n_parts;
} CgPartGroup;

typedef struct
{
  CgPartsKind kind;
  /* Every part, group by group, with "Thread 2" before "Thread 10". */
  CgId *order;
  /* Empty unless there are several groups, and one of them has several parts. */
  CG_VECTOR (CgPartGroup) groups;
  CgPartsKind group_kind; /* ranks or processes */
  CgId *group_of;         /* for each part; CG_NONE for one outside the groups, which come last */
} CgPartGroups;

/* Lent for as long as @profile lives, which must be finished. */
const CgPartGroups *cg_profile_get_part_groups (CgProfile *profile);

/* A heading, such as "Threads". Translated and static. */
const char *cg_parts_kind_get_title (CgPartsKind kind);
/* Returns "4 threads". */
char *cg_parts_kind_count (CgPartsKind kind, guint n_parts);
/* Returns "2 of 4 threads", or "4 threads" if @selection has them all or is NULL. */
char *cg_parts_describe (CgProfile *profile, GBytes *selection);
