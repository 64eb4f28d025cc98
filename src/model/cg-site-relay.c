#include "model/cg-site-relay.h"

#include "base/cg-relay.h"

#define BATCH_BYTES ((gsize) 256 << 10)

/* A site, whose costs follow it. A jump has a Jump after those. */
typedef struct
{
  CgPosition position;
  CgCost count;
  CgId target_function;
  CgId entered; /* the function whose visit starts here, or CG_NONE */
  CgSiteKind kind;
  guint n_costs;
} Entry;

typedef struct
{
  CgCost taken;
  CgPosition target;
} Jump;

struct _CgSiteRelay
{
  CgRelay relay;
  CgBlockWriter *writer;
  CgId entered; /* for the next entry */
};

static inline gsize
get_size (CgSiteKind kind, guint n_costs)
{
  return sizeof (Entry) + n_costs * sizeof (CgCost) + (kind >= CG_SITE_JUMP ? sizeof (Jump) : 0);
}

static void
write_batch (const CgByteVector *batch, gpointer writer)
{
  CgSite site = { 0 };

  for (gsize offset = 0; offset < batch->length; offset += get_size (site.kind, site.n_costs))
    {
      const Entry *entry = (const Entry *) (batch->items + offset);

      site.kind = entry->kind;
      site.position = entry->position;
      site.costs = (const CgCost *) (entry + 1);
      site.n_costs = entry->n_costs;
      site.target_function = entry->target_function;
      site.count = entry->count;
      if (site.kind >= CG_SITE_JUMP)
        {
          const Jump *jump = (const Jump *) (site.costs + site.n_costs);

          site.taken = jump->taken;
          site.target = jump->target;
        }
      if (entry->entered != CG_NONE)
        cg_block_writer_enter (writer, entry->entered);
      cg_block_writer_add (writer, &site);
    }
}

CgSiteRelay *
cg_site_relay_new (CgBlockWriter *writer)
{
  CgSiteRelay *self = g_new (CgSiteRelay, 1);

  cg_relay_init (&self->relay, write_batch, writer);
  self->writer = writer;
  self->entered = CG_NONE;
  return self;
}

void
cg_site_relay_free (CgSiteRelay *self)
{
  cg_relay_finish (&self->relay);
  if (self->entered != CG_NONE)
    cg_block_writer_enter (self->writer, self->entered);
  g_free (self);
}

void
cg_site_relay_enter (CgSiteRelay *self, CgId function)
{
  self->entered = function;
}

void
cg_site_relay_add (CgSiteRelay *self, const CgSite *site)
{
  const gsize size = get_size (site->kind, site->n_costs);
  Entry *entry = (Entry *) cg_vector_extend (&self->relay.batch, size);
  CgCost *costs = (CgCost *) (entry + 1);

  *entry = (Entry){ site->position, site->count, site->target_function,
                    self->entered,  site->kind,  site->n_costs };
  for (guint i = 0; i < site->n_costs; i++)
    costs[i] = site->costs[i];
  if (site->kind >= CG_SITE_JUMP)
    *(Jump *) (costs + site->n_costs) = (Jump){ site->taken, site->target };
  self->entered = CG_NONE;
  if (self->relay.batch.length >= BATCH_BYTES)
    cg_relay_send (&self->relay);
}
