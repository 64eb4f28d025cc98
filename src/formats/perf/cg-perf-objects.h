/* The binaries, the kernel and the JITs that a recording's code is in, and the addresses in each
 * that its stacks pass through. They are shared by all processes, so each binary is opened once and
 * each address gets its unwind rule and its names once.
 *
 * Objects are added by one thread. Then any thread may open them and add places. */
#pragma once

#include "base/cg-id-map.h"
#include "code/cg-binaries.h"
#include "code/cg-symbol-table.h"

typedef enum
{
  CG_PERF_NOWHERE, /* an address outside of every mapping, or in a guest */
  CG_PERF_KERNEL,
  CG_PERF_VDSO,
  CG_PERF_FILE,
  CG_PERF_JIT,
} CgPerfObjectKind;

/* The first two kinds have one object each, whose id is the kind. */

/* A distinct address of an object. */
typedef struct
{
  CgUnwindRule *rule; /* NULL if it has none, or none was sought; gone once it has names */
  gboolean has_sought_rule;

  /* Set by cg_perf_name_places() */
  CgId first_frame; /* of its object's */
  CgId n_frames;
  guint64 code_address; /* 0 unless its binary is at hand */
  const char *module;   /* of the kernel, or NULL */
  gboolean is_named;
  gboolean is_in_piece;
} CgPerfPlace;

typedef struct
{
  CgPerfObjectKind kind;
  char *path;
  char *build_id; /* as recorded, or NULL */
  CgFileIdentity file;

  GMutex lock;
  gboolean is_opened;
  CgBinary *binary;    /* or NULL */
  gboolean is_certain; /* that it is the build that ran */
  GError *lack;        /* why it has no binary or no list of symbols, as a clause */

  /* The addresses are the binary's own. Without it they are offsets in its file, and for the kernel
   * and JITs those of the run. */
  CgIdMap addresses;
  CG_VECTOR (CgPerfPlace) places;
  CgCodeFrames frames;
  GStringChunk *strings;
} CgPerfObject;

typedef struct
{
  GPtrArray *all;
  GHashTable *by_key;
  GHashTable *inodes; /* each "inode path" that was mapped */
  CgBinaries *binaries;
  const char *folder;   /* that holds the recording, or NULL */
  gint64 time;          /* when it was written, in microseconds since 1970; 0 if unknown */
  gboolean has_release; /* a file that is cut short does not say which kernel ran */
  gboolean has_our_release;

  /* The kernel moves at each boot, so the address of one of its symbols is recorded. */
  char *kernel_anchor;
  guint64 kernel_anchor_address;
  guint64 kernel_end;
  CgSymbolTable kernel_programs; /* BPF */
} CgPerfObjects;

/* Borrows @binaries and @folder. */
CgPerfObjects *cg_perf_objects_new (CgBinaries *binaries, const char *folder, gint64 time);
void cg_perf_objects_free (CgPerfObjects *self);

static inline CgPerfObject *
cg_perf_objects_get (const CgPerfObjects *self, CgId object)
{
  return self->all->pdata[object];
}

/* Returns the object that @process has mapped as @name, adding it if it is new. */
CgId cg_perf_objects_add (CgPerfObjects *self, guint32 process, const char *name,
                          const char *build_id, CgFileIdentity file);
/* Takes in the build ids by path, and the kernel's release, which may be NULL. */
void cg_perf_objects_settle (CgPerfObjects *self, GHashTable *build_ids, const char *release);

/* Lends the binary of a file or the vDSO, or returns NULL. The first call searches for it. */
CgBinary *cg_perf_objects_open (CgPerfObjects *self, CgPerfObject *object);
/* Returns the place at @address, adding it if it is new. Lends its rule, unless @rule is NULL. */
CgId cg_perf_object_add_place (CgPerfObject *object, guint64 address, const CgUnwindRule **rule);
