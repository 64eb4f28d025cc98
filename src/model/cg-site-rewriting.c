#include "model/cg-site-rewriting.h"

void
cg_records_rewrite_sites (CgRecords *self, const CgSymbols *symbols, CgSiteRewriter rewrite,
                          gpointer data)
{
  const gsize n_columns = self->columns.length;
  CgRecords old = *self;
  g_autofree CgCost *costs = g_new (CgCost, n_columns + 1);
  CgBlockWriter *writer = cg_block_writer_new ();

  self->block_functions = self->callers = self->callees = (CgIdVector){ 0 };
  self->block_costs = self->block_starts = self->call_counts = self->call_costs =
      (CgNarrowVector){ 0 };
  self->positions = (CgByteVector){ 0 };
  cg_block_writer_set_part (writer, self);
  for (gsize block = 0; block < old.block_functions.length; block++)
    {
      g_auto (CgSiteIter) iter = { 0 };

      cg_block_writer_enter (writer, old.block_functions.items[block]);
      for (cg_site_iter_init (&iter, symbols, &old, block); cg_site_iter_next (&iter);)
        {
          CgSite site = iter.site;

          for (gsize column = 0; column < n_columns; column++)
            costs[column] = column < site.n_costs ? site.costs[column] : 0;
          site.costs = costs;
          rewrite (writer, old.block_functions.items[block], &site, costs, data);
        }
    }
  cg_block_writer_set_part (writer, NULL);
  cg_block_writer_free (writer);
  cg_records_clear_graph (&old);
}
