/* What has been read of an experiment.xml, for the files that turn it into events and parts. It
 * belongs to the reading thread. */
#pragma once

#include "formats/cg-reader.h"
#include "formats/hpctoolkit/cg-hpc-tree.h"

typedef enum
{
  CG_HPC_UNUSED,
  CG_HPC_RAW,
  CG_HPC_INCLUSIVE,
  CG_HPC_EXCLUSIVE,
  CG_HPC_STATISTIC,
  CG_HPC_FORMULA,
} CgHpcRole;

/* A Metric element. It owns its strings. */
typedef struct
{
  CgId id;
  CgId order;
  char *name;
  char *base_name; /* without ":Sum" and " (I)" */
  char *formula;   /* "view" or "finalize"; may be NULL */
  CgHpcRole role;
  gboolean is_exclusive;
  gboolean is_hidden;
  gboolean counts_events;
  double period;
  gboolean has_values;
  gboolean has_fractions;
  CgId metric; /* of the tree, once it has one */
} CgHpcColumn;

/* A MetricDB element that holds inclusive values. */
typedef struct
{
  char *base_name;
  guint32 position;
} CgHpcThreadColumn;

typedef struct
{
  const CgReading *reading;
  CgHpcTree tree;
  CG_VECTOR (CgHpcColumn) columns;
  GHashTable *column_of_id; /* to the position + 1 */
  CG_VECTOR (CgHpcThreadColumn) thread_columns;
  CgIdVector node_ids;           /* the "i" of each node of the tree, or 0 */
  CG_VECTOR (CgHpcValue) values; /* with columns as their metrics, ordered by node */
} CgHpcExperiment;

void cg_hpc_experiment_add_column (CgHpcExperiment *self, const char **attributes);
/* A MetricFormula, NV or MetricDB element. Others are ignored. */
void cg_hpc_experiment_describe_column (CgHpcExperiment *self, const char *element,
                                        const char **attributes);
/* Adds the events and parts. */
gboolean cg_hpc_experiment_finish (CgHpcExperiment *self, GError **error);
/* Adds a part for each thread that has a file of values. Returns how many there were. */
guint cg_hpc_experiment_read_threads (CgHpcExperiment *self);
void cg_hpc_experiment_clear (CgHpcExperiment *self);

/* Returns the number in an attribute, or CG_NONE. A range gives its start. */
CgId cg_hpc_get_number (const char **attributes, const char *name);
