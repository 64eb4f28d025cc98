/* The labels of samples, such as pprof's "handler=/list". A labelled sample's cost lies under a
 * context of the kind CG_CONTEXT_LABELS. Any thread may call these. */
#pragma once

#include "model/cg-builder.h"
#include "state/cg-filter.h"

typedef struct
{
  char *label; /* "key=value", in the file's own bytes */
  CgCost cost;
} CgLabelCost;

typedef struct
{
  GArray *rows; /* of CgLabelCost, by key and then by falling cost */
  CgCost total; /* with the samples that have no label */
} CgLabelSplit;

/* How a recorded @event of the selected @parts is split. There are no rows for any other event. */
CgLabelSplit *cg_label_split_new (CgProfile *profile, GBytes *parts, CgId event);
void cg_label_split_free (CgLabelSplit *self);

/* Whether any sample has @label. */
gboolean cg_profile_has_label (CgProfile *profile, const char *label);

static inline gboolean
cg_labels_share_key (const char *a, const char *b)
{
  return strncmp (a, b, strcspn (a, "=") + 1) == 0;
}

/* Keeps the samples that have, for each key among the label filters, one of the chosen values. It
 * adds the contexts to @builder, and returns for g_free() what became of each. */
CgContextImage *cg_contexts_select_labels (CgProfile *profile, const GArray *filters,
                                           CgBuilder *builder);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CgLabelSplit, cg_label_split_free)
