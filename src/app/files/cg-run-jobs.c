#include "app/files/cg-run-jobs.h"

#include "analysis/cg-view-analysis.h"
#include "formats/cg-run-loader.h"

#include <math.h>

gboolean
cg_files_may_be_runs (const GPtrArray *files)
{
  return files->len > 1
         || (g_file_query_file_type (files->pdata[0], G_FILE_QUERY_INFO_NONE, NULL)
                 == G_FILE_TYPE_DIRECTORY
             && !cg_folder_is_one_recording (files->pdata[0]));
}

static void
on_progress (double fraction, gpointer order)
{
  g_atomic_int_set (&((CgLoadOrder *) order)->progress, (int) (fraction * CG_PROGRESS_STEPS));
}

gpointer
cg_load_order_read_runs (gpointer data, GCancellable *cancellable, GError **error)
{
  CgLoadOrder *order = data;
  g_autofree CgRunSource *sources = g_new (CgRunSource, order->files->len);

  for (guint i = 0; i < order->files->len; i++)
    sources[i] = (CgRunSource){ order->files->pdata[i], NAN };
  return cg_load_runs (sources, order->files->len, CG_WHOLE_RUN,
                       &(CgLoadOptions){ .cancellable = cancellable,
                                         .on_progress = on_progress,
                                         .data = order,
                                         .binaries = (const char *const *) order->binaries },
                       error);
}

gpointer
cg_load_order_work_on_runs (gpointer data, GCancellable *cancellable, GError **error)
{
  const CgLoadOrder *order = data;
  CgLoaded *loaded = g_new0 (CgLoaded, 1);

  loaded->stamp = cg_file_dup_stamp (order->files->pdata[0]);
  loaded->document = cg_load_order_read_runs (data, cancellable, error);
  if (loaded->document != NULL)
    loaded->analysis = cg_analysis_new_for_view (
        loaded->document->profile, loaded->document->annotations,
        order->state != NULL ? order->state : loaded->document->state, NULL, cancellable, error);
  if (loaded->analysis == NULL)
    g_clear_pointer (&loaded, cg_loaded_free);
  return loaded;
}
