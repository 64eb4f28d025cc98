/* Reads the numbers in the body of a callgrind file: costs, calls and jumps. It is told what the
 * names around them mean and looks none up, so it can run beside the thread that reads those. One
 * thread at a time may use it, and then owns the block writer and the builder's warnings. */
#pragma once

#include "formats/callgrind/cg-invocation-log.h"
#include "formats/io/cg-scan.h"

typedef enum
{
  CG_COLUMN_ADDRESS,
  CG_COLUMN_BLOCK,
  CG_COLUMN_LINE,
  CG_N_POSITION_COLUMNS,
} CgPositionColumn;

/* Says what the names are for a passage: lines of numbers with nothing between them. Its first line
 * is a cost, a call or a jump. The others are costs, and jumps within the function. */
typedef struct
{
  guint64 line_number; /* of the line before it, less the reader's `n_lines` */
  CgId function;
  CgId file;
  CgId target_function; /* of the first line */
  CgId target_file;
  guint32 length;
  guint8 enters;         /* a visit to the function starts here */
  guint8 is_record_over; /* it cannot finish an earlier call or jump */
} CgPassage;

/* Fill the fields up to `invocation`, and zero the others. */
typedef struct
{
  CgBuilder *builder;
  CgBlockWriter *blocks;
  CgPositionColumn columns[CG_N_POSITION_COLUMNS];
  guint n_columns;
  CgCostVector costs;       /* one for each event */
  CgInvocation *invocation; /* may be NULL; with one, the reader stays on the symbols' thread */

  const CgPassage *passage;
  guint64 n_lines; /* in passages, since someone last set it to 0 */
  guint64 positions[CG_N_POSITION_COLUMNS];
  CgSite site; /* its kind is not CG_SITE_COST while a call or jump waits for its second line */
  guint64 site_line_number;
} CgSiteReader;

static inline gboolean
cg_starts_cost_line (char c)
{
  return cg_is_digit (c) || c == '+' || c == '-' || c == '*';
}

#define CG_PASSAGE_BATCH_BYTES ((gsize) 256 << 10)

/* In a batch, each passage is followed by its text. */
static inline gsize
cg_passage_get_size (guint32 length)
{
  return sizeof (CgPassage) + length + -(gsize) length % G_ALIGNOF (CgPassage);
}

/* Copies both into the batch of a relay whose function is cg_site_reader_read_batch(). */
CG_ALWAYS_INLINE void
cg_passage_send (CgRelay *relay, CgPassage passage, const char *text)
{
  CgPassage *copy =
      (CgPassage *) cg_vector_extend (&relay->batch, cg_passage_get_size (passage.length));

  *copy = passage;
  memcpy (copy + 1, text, passage.length);
  if (relay->batch.length >= CG_PASSAGE_BATCH_BYTES)
    cg_relay_send (relay);
}

void cg_site_reader_read_batch (const CgByteVector *batch, gpointer site_reader);
/* @text is the passage's whole lines. */
void cg_site_reader_read (CgSiteReader *self, const CgPassage *passage, const char *text);
/* Warns of a call or jump that waits for its second line, drops it, and says if there was one. */
gboolean cg_site_reader_drop_unfinished (CgSiteReader *self);
/* Private, in cg-cost-run.c: takes lines from @p, counts them, and returns where it stopped. */
const char *cg_site_reader_read_run (CgSiteReader *self, const char *p, const char *end);
