/* meta.db: the names, metrics and tree of a version 4 database. It belongs to the reading
 * thread. */
#pragma once

#include "formats/hpctoolkit/cg-hpc-tree.h"
#include "formats/io/cg-binary-file.h"

/* An array of records that is known to lie inside its file. */
typedef struct
{
  guint64 start;
  guint64 count;
  guint64 stride;
} CgHpcArray;

typedef struct
{
  char *name;
  /* Of its inclusive values in the profiles of threads and in summaries; CG_NONE if it has none */
  CgId value_ids[2];
} CgHpcMetricName;

typedef struct
{
  CG_VECTOR (CgHpcMetricName) metrics;
  GPtrArray *kinds;  /* the names in threads' identifiers */
  GHashTable *nodes; /* from a context's id to its node + 1 */
} CgHpcMeta;

/* Opens one of the database's files and checks its header and footer. */
gboolean cg_hpc_file_open (CgBinaryFile *file, const char *folder, const char *name,
                           const char *magic, const char *footer, GError **error);
/* Fails with CG_ERROR_DAMAGED if an access was bad. */
gboolean cg_hpc_file_check (const CgBinaryFile *file, const char *name, GError **error);
guint64 cg_hpc_file_find_section (CgBinaryFile *file, guint section);
/* An array that is too large, or whose records are under @least_stride, is damage and is empty. */
CgHpcArray cg_hpc_file_check_array (CgBinaryFile *file, CgHpcArray array, guint64 least_stride);

/* Fills a zeroed @self, and @tree with nodes but no metrics. */
gboolean cg_hpc_meta_read (CgHpcMeta *self, CgHpcTree *tree, const char *folder,
                           GCancellable *cancellable, GError **error);
void cg_hpc_meta_clear (CgHpcMeta *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CgHpcMeta, cg_hpc_meta_clear)
