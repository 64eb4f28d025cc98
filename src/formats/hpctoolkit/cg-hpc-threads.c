#include "formats/hpctoolkit/cg-hpc-experiment.h"
#include "formats/io/cg-binary-file.h"
#include "formats/io/cg-folder.h"

#include <glib/gi18n.h>

/* The values of single threads beside experiment.xml: a .metric-db file for each, or all of them
 * in the .mdb file that hpcviewer replaces them with. */

#define MAGIC "HPCPROF-metricdb__"
#define HEADER_BYTES 32
#define MERGED_NAME "experiment-1.mdb"
#define PRECISION 1e-9

typedef struct
{
  CgHpcExperiment *experiment;
  CgId *metrics; /* of the tree, for each thread column */
  guint64 n_bytes_read;
  guint n_threads;
} Reader;

static gboolean
is_cancelled (const Reader *self)
{
  return g_cancellable_is_cancelled (cg_input_get_cancellable (self->experiment->reading->input));
}

static gboolean
read_thread (Reader *self, CgBinaryFile *file, guint64 start, guint64 rank, guint64 thread)
{
  CgHpcExperiment *experiment = self->experiment;
  const guint64 n_nodes = cg_binary_file_get (file, start + 24, 4);
  const guint64 n_columns = cg_binary_file_get (file, start + 28, 4);
  g_autofree char *rank_text = NULL;
  CgPart *part;

  file->is_damaged |= !cg_binary_file_has_text (file, start, MAGIC) || n_nodes == 0;
  if (!cg_binary_file_holds (file, start + HEADER_BYTES, n_nodes, 8 * n_columns))
    return FALSE;
  for (CgId node = 0; node < experiment->node_ids.length && !file->is_damaged; node++)
    {
      const guint64 id = experiment->node_ids.items[node];

      file->is_damaged |= id > n_nodes;
      for (gsize i = 0; id > 0 && i < experiment->thread_columns.length; i++)
        {
          const guint64 position = experiment->thread_columns.items[i].position;
          const double value =
              self->metrics[i] != CG_NONE ? cg_binary_file_get_double (
                  file, start + HEADER_BYTES + 8 * ((id - 1) * n_columns + position))
                                          : 0;

          file->is_damaged |= position >= n_columns;
          if (value != 0)
            cg_vector_push (&experiment->tree.values,
                            ((CgHpcValue){ node, self->metrics[i], value }));
        }
    }
  self->n_bytes_read += 8 * n_nodes * n_columns;
  if (file->is_damaged || self->n_bytes_read > file->size)
    {
      experiment->tree.values.length = 0;
      return FALSE;
    }
  part = cg_hpc_tree_add_part (
      &experiment->tree,
      g_strdup_printf (_ ("Rank %lu, thread %lu"), (gulong) rank, (gulong) thread), PRECISION);
  cg_execution_info_set (cg_part_get_info (part), CG_INFO_THREAD,
                         g_variant_new_int64 ((gint64) thread));
  cg_execution_info_add_detail (cg_part_get_info (part), "RANK",
                                rank_text = g_strdup_printf ("%" G_GUINT64_FORMAT, rank));
  self->n_threads++;
  return TRUE;
}

static gboolean
read_merged (Reader *self, CgBinaryFile *file)
{
  const guint64 n_threads = cg_binary_file_get (file, 4, 4);

  for (guint64 i = 0, at = 8;
       cg_binary_file_holds (file, 8, n_threads, 16) && i < n_threads && !is_cancelled (self);
       i++, at += 16)
    if (!read_thread (self, file, cg_binary_file_get (file, at + 8, 8),
                      cg_binary_file_get (file, at, 4), cg_binary_file_get (file, at + 4, 4)))
      return FALSE;
  return !file->is_damaged;
}

/* "program-RANK-THREAD-HOST-PID-GENERATION", where older names lack the last field. */
static gboolean
read_single (Reader *self, CgBinaryFile *file, const char *name)
{
  g_autofree char *stem = g_strndup (name, (gsize) (strrchr (name, '.') - name));
  g_auto (GStrv) fields = g_strsplit (stem, "-", 0);
  const guint n_fields = g_strv_length (fields);
  guint64 rank;

  for (guint back = 5; back >= 4; back--)
    if (n_fields > back
        && g_ascii_string_to_unsigned (fields[n_fields - back], 10, 0, G_MAXUINT32, &rank, NULL))
      return read_thread (self, file, 0, rank,
                          (guint32) g_ascii_strtoull (fields[n_fields - back + 1], NULL, 10));
  cg_builder_warn (self->experiment->reading->builder, 0,
                   _ ("The name of %s does not tell its rank, which is taken to be %u"), name,
                   self->n_threads);
  return read_thread (self, file, 0, self->n_threads, 0);
}

static void
read_file (Reader *self, GFile *source)
{
  const CgReading *reading = self->experiment->reading;
  g_autofree char *name = g_file_get_basename (source);
  g_auto (CgBinaryFile) file = { 0 };
  g_autoptr (GError) error = NULL;

  self->n_bytes_read = 0;
  if (!cg_binary_file_open (&file, reading->folder, name, &error))
    {
      cg_builder_warn_of_damage (reading->builder, 0, "%s", error->message);
      return;
    }
  file.is_big_endian = TRUE;
  if (!(g_str_equal (name, MERGED_NAME) ? read_merged (self, &file)
                                        : read_single (self, &file, name)))
    cg_builder_warn_of_damage (reading->builder, 0,
                               _ ("%s is damaged or of another database, so threads are missing"),
                               name);
}

/* Returns FALSE unless the threads have every event that the summary has. */
static gboolean
match_columns (const Reader *self)
{
  const CgHpcExperiment *experiment = self->experiment;

  for (gsize i = 0; i < experiment->columns.length; i++)
    {
      const CgHpcColumn *column = &experiment->columns.items[i];
      gsize j = 0;

      while (column->metric != CG_NONE && j < experiment->thread_columns.length
             && !g_str_equal (experiment->thread_columns.items[j].base_name, column->base_name))
        j++;
      if (column->metric == CG_NONE)
        continue;
      if (j == experiment->thread_columns.length || column->role != CG_HPC_INCLUSIVE)
        return FALSE;
      self->metrics[j] = column->metric;
    }
  return TRUE;
}

guint
cg_hpc_experiment_read_threads (CgHpcExperiment *self)
{
  g_autofree CgId *metrics = cg_ids_new_unset (self->thread_columns.length);
  Reader reader = { .experiment = self, .metrics = metrics };
  g_autoptr (GFile) folder = self->reading->folder != NULL && match_columns (&reader)
                                 ? g_file_new_for_path (self->reading->folder)
                                 : NULL;
  static const char *const suffixes[] = { MERGED_NAME, ".metric-db" };

  for (gsize kind = 0; folder != NULL && reader.n_threads == 0 && kind < G_N_ELEMENTS (suffixes);
       kind++)
    {
      g_autoptr (GPtrArray) files = cg_folder_list (folder, suffixes[kind], NULL, NULL);

      for (guint i = 0; files != NULL && i < files->len && !is_cancelled (&reader); i++)
        read_file (&reader, files->pdata[i]);
    }
  return reader.n_threads;
}
