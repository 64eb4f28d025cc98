#include "base/cg-error.h"
#include "formats/hpctoolkit/cg-hpc-meta.h"
#include "formats/hpctoolkit/cg-hpctoolkit.h"

#include <glib/gi18n.h>
#include <math.h>

/* profile.db: the values of a version 4 database. Only inclusive ones are read: the others follow
 * from them, and a thread's exclusive values for nested loops can be wrong in the file. */

#define VALUE_BYTES 10
#define INDEX_BYTES 12
#define MAX_IDENTIFIERS 8
#define PRECISION 1e-10

typedef struct
{
  guint64 record;
  guint n_identifiers;
  guint8 kinds[MAX_IDENTIFIERS];
  guint64 numbers[MAX_IDENTIFIERS];
} Thread;

typedef struct
{
  CgBinaryFile file;
  CgHpcMeta meta;
  CgHpcTree tree;
  CG_VECTOR (Thread) threads;
  CgId *metric_of_id; /* a position in `meta`, or CG_NONE */
  guint64 n_bytes_read;
} Reader;

static guint64
get (Reader *self, guint64 offset, gsize width)
{
  return cg_binary_file_get (&self->file, offset, width);
}

static int
compare_threads (gconstpointer first, gconstpointer second)
{
  const Thread *a = first;
  const Thread *b = second;

  for (guint i = 0; i < MIN (a->n_identifiers, b->n_identifiers); i++)
    if (a->kinds[i] != b->kinds[i] || a->numbers[i] != b->numbers[i])
      return a->kinds[i] != b->kinds[i] ? CG_COMPARE (a->kinds[i], b->kinds[i])
                                        : CG_COMPARE (a->numbers[i], b->numbers[i]);
  return CG_COMPARE (a->record, b->record);
}

static const char *
get_kind (const Reader *self, guint kind)
{
  return kind < self->meta.kinds->len ? self->meta.kinds->pdata[kind] : "?";
}

/* People look for a rank or a thread, and the writer lists the node and core before them. */
static Thread
read_thread (Reader *self, guint64 record)
{
  const guint64 tuple = get (self, record + 32, 8);
  const guint64 length = tuple != 0 ? MIN (get (self, tuple, 2), MAX_IDENTIFIERS) : 0;
  Thread thread = { .record = record };

  for (int is_physical = FALSE; is_physical <= TRUE; is_physical++)
    for (guint64 i = 0, at = tuple + 8; i < length; i++, at += 16)
      {
        const guint8 kind = (guint8) get (self, at, 1);

        if ((g_str_equal (get_kind (self, kind), "NODE")
             || g_str_equal (get_kind (self, kind), "CORE"))
            != is_physical)
          continue;
        thread.kinds[thread.n_identifiers] = kind;
        thread.numbers[thread.n_identifiers++] = get (self, at + 4, 4);
      }
  return thread;
}

/* Without threads, the summary is the one part. Returns whether that is so. */
static gboolean
list_threads (Reader *self)
{
  const guint64 section = cg_hpc_file_find_section (&self->file, 0);
  const CgHpcArray profiles =
      cg_hpc_file_check_array (&self->file,
                               (CgHpcArray){ get (self, section, 8), get (self, section + 8, 4),
                                             get (self, section + 12, 1) },
                               44);

  for (guint64 i = 1; i < profiles.count; i++)
    if (!(get (self, profiles.start + i * profiles.stride + 40, 4) & 1))
      cg_vector_push (&self->threads, read_thread (self, profiles.start + i * profiles.stride));
  if (self->threads.length > 0)
    {
      qsort (self->threads.items, self->threads.length, sizeof (Thread), compare_threads);
      return FALSE;
    }
  if (profiles.count > 0)
    cg_vector_push (&self->threads, ((Thread){ .record = profiles.start }));
  return TRUE;
}

/* Fills the tree's values, with positions in `meta` as their metrics. */
static void
read_values (Reader *self, guint64 record)
{
  const CgHpcArray values = cg_hpc_file_check_array (
      &self->file, (CgHpcArray){ get (self, record + 8, 8), get (self, record, 8), VALUE_BYTES },
      VALUE_BYTES);
  const CgHpcArray index = cg_hpc_file_check_array (
      &self->file,
      (CgHpcArray){ get (self, record + 24, 8), get (self, record + 16, 4), INDEX_BYTES },
      INDEX_BYTES);
  g_autofree CgId *nodes = g_new (CgId, index.count + 1);
  g_autofree guint64 *starts = g_new0 (guint64, index.count + 1);

  /* Threads that shared their arrays could make a small file take any time. */
  self->n_bytes_read += values.count * VALUE_BYTES + index.count * INDEX_BYTES;
  self->file.is_damaged |= self->n_bytes_read > self->file.size;
  starts[index.count] = values.count;
  for (guint64 i = 0; i < index.count; i++)
    {
      nodes[i] =
          GPOINTER_TO_UINT (g_hash_table_lookup (
              self->meta.nodes, GUINT_TO_POINTER (get (self, index.start + i * INDEX_BYTES, 4))))
          - 1;
      starts[i] = get (self, index.start + i * INDEX_BYTES + 4, 8);
    }
  self->tree.values.length = 0;
  for (guint64 i = 0; i < index.count && !self->file.is_damaged; i++)
    {
      self->file.is_damaged |= starts[i] > starts[i + 1] || starts[i + 1] > values.count;
      /* The writer stores values for instructions that it leaves out of the tree. */
      for (guint64 j = starts[i];
           nodes[i] != CG_NONE && j < starts[i + 1] && !self->file.is_damaged; j++)
        {
          const CgId metric = self->metric_of_id[get (self, values.start + j * VALUE_BYTES, 2)];

          if (metric != CG_NONE)
            cg_vector_push (&self->tree.values,
                            ((CgHpcValue){ nodes[i], metric,
                                           cg_binary_file_get_double (
                                               &self->file, values.start + j * VALUE_BYTES + 2) }));
        }
    }
}

/* A GPU run declares dozens of metrics that nothing was measured for, and those are left out. */
static void
add_metrics (Reader *self, gboolean is_summary, GCancellable *cancellable)
{
  const gsize n_metrics = self->meta.metrics.length;
  g_autofree guint8 *has_values = g_new0 (guint8, n_metrics + 1);
  g_autofree guint8 *has_fractions = g_new0 (guint8, n_metrics + 1);
  g_autoptr (GHashTable) names = g_hash_table_new (g_str_hash, g_str_equal);

  for (CgId i = 0; i < n_metrics; i++)
    if (self->meta.metrics.items[i].value_ids[is_summary] != CG_NONE)
      self->metric_of_id[self->meta.metrics.items[i].value_ids[is_summary]] = i;
  for (gsize i = 0; i < self->threads.length && !self->file.is_damaged
                    && !g_cancellable_is_cancelled (cancellable);
       i++)
    {
      read_values (self, self->threads.items[i].record);
      for (gsize j = 0; j < self->tree.values.length; j++)
        {
          const CgHpcValue *value = &self->tree.values.items[j];

          has_values[value->metric] |= value->value != 0;
          has_fractions[value->metric] |= value->value != rint (value->value);
        }
    }
  self->n_bytes_read = 0;
  memset (self->metric_of_id, 0xff, (G_MAXUINT16 + 1) * sizeof (CgId));
  for (CgId i = 0; i < n_metrics; i++)
    {
      const CgHpcMetricName *metric = &self->meta.metrics.items[i];

      if (has_values[i] && g_hash_table_add (names, metric->name))
        self->metric_of_id[metric->value_ids[is_summary]] = cg_hpc_tree_add_metric (
            &self->tree, metric->name, CG_EVENT_SUMMED, TRUE, has_fractions[i]);
      else if (has_values[i])
        cg_hpc_tree_warn_of_namesake (&self->tree, metric->name);
    }
}

static void
add_thread (Reader *self, const Thread *thread)
{
  GString *label = g_string_new (thread->n_identifiers == 0 ? _ ("All threads") : "");
  CgExecutionInfo *info;

  for (guint i = 0; i < thread->n_identifiers; i++)
    {
      g_autofree char *kind = g_ascii_strdown (get_kind (self, thread->kinds[i]), -1);

      g_string_append_printf (label, "%s%s %" G_GUINT64_FORMAT, i > 0 ? ", " : "", kind,
                              thread->numbers[i]);
    }
  *label->str = g_ascii_toupper (*label->str);
  read_values (self, thread->record);
  info = cg_part_get_info (
      cg_hpc_tree_add_part (&self->tree, g_string_free (label, FALSE), PRECISION));
  for (guint i = 0; i < thread->n_identifiers; i++)
    {
      g_autofree char *number = g_strdup_printf ("%" G_GUINT64_FORMAT, thread->numbers[i]);

      if (g_str_equal (get_kind (self, thread->kinds[i]), "THREAD"))
        cg_execution_info_set (info, CG_INFO_THREAD,
                               g_variant_new_int64 ((gint64) thread->numbers[i]));
      else
        cg_execution_info_add_detail (info, get_kind (self, thread->kinds[i]), number);
    }
}

static gboolean
read_profiles (Reader *self, GCancellable *cancellable, GError **error)
{
  add_metrics (self, list_threads (self), cancellable);
  for (gsize i = 0; i < self->threads.length && !self->file.is_damaged
                    && !g_cancellable_is_cancelled (cancellable);
       i++)
    add_thread (self, &self->threads.items[i]);
  if (g_cancellable_set_error_if_cancelled (cancellable, error)
      || !cg_hpc_file_check (&self->file, "profile.db", error))
    return FALSE;
  if (self->tree.metrics.length == 0)
    g_set_error_literal (error, CG_ERROR, CG_ERROR_NO_DATA,
                         _ ("The database holds no measurements"));
  return self->tree.metrics.length > 0;
}

gboolean
cg_hpctoolkit_db_recognise (const char *head, gsize length)
{
  return g_str_has_prefix (head, "HPCTOOLKIT");
}

gboolean
cg_hpctoolkit_db_read (const CgReading *reading, GError **error)
{
  GCancellable *cancellable = cg_input_get_cancellable (reading->input);
  Reader self = { 0 };
  gboolean is_whole;

  if (reading->folder == NULL)
    {
      g_set_error_literal (error, CG_ERROR, CG_ERROR_NOT_FOUND,
                           _ ("This is one file of an HPCToolkit database. Open its folder."));
      return FALSE;
    }
  self.metric_of_id = cg_ids_new_unset (G_MAXUINT16 + 1);
  cg_hpc_tree_init (&self.tree, reading->builder);
  is_whole = cg_hpc_meta_read (&self.meta, &self.tree, reading->folder, cancellable, error)
             && cg_hpc_file_open (&self.file, reading->folder, "profile.db", "HPCTOOLKITprof",
                                  "_prof.db", error)
             && read_profiles (&self, cancellable, error);
  cg_binary_file_clear (&self.file);
  cg_hpc_meta_clear (&self.meta);
  cg_hpc_tree_clear (&self.tree);
  cg_vector_clear (&self.threads);
  g_free (self.metric_of_id);
  return is_whole;
}
