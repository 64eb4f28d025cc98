#include "formats/cg-run-loader.h"

#include "analysis/compare/cg-carry-over.h"
#include "analysis/events/cg-derived-events.h"
#include "analysis/time/cg-scope.h"
#include "base/cg-error.h"
#include "base/cg-parallel.h"
#include "formats/cg-profile-merge.h"
#include "formats/io/cg-folder.h"
#include "model/cg-file-joining.h"
#include "model/cg-runs.h"

#include <glib/gi18n.h>
#include <math.h>

typedef struct
{
  GFile *file;
  double value;
  gboolean is_listed; /* it was found in a folder, where other files may lie beside the runs */
} Input;

typedef struct
{
  CG_VECTOR (Input) inputs;
  CgRange range;
  CgLoadOptions options;
  int n_started;

  GMutex lock; /* over the rest */
  GCond turn;
  gsize n_joined;
  GError *error;
  CgBuilder *builder;
  CgFileJoining joining;
  GHashTable *names;  /* of the runs so far, with how often each was asked for */
  GPtrArray *written; /* the CgAnnotations of those that are documents */
  CgDocument *result;
} Load;

static gboolean
list_source (Load *self, const CgRunSource *source, GError **error)
{
  GCancellable *cancellable = self->options.cancellable;
  g_autoptr (GPtrArray) children = NULL;

  if (g_file_query_file_type (source->file, G_FILE_QUERY_INFO_NONE, cancellable)
          != G_FILE_TYPE_DIRECTORY
      || cg_folder_is_one_recording (source->file))
    {
      cg_vector_push (&self->inputs,
                      ((Input){ g_object_ref (source->file), source->value, FALSE }));
      return TRUE;
    }
  children = cg_folder_list_with_folders (source->file, cancellable, error);
  for (guint i = 0; children != NULL && i < children->len; i++)
    cg_vector_push (&self->inputs,
                    ((Input){ g_object_ref (children->pdata[i]), source->value, TRUE }));
  return children != NULL;
}

static CgDocument *
read_run (const Load *self, const Input *input, GError **error)
{
  CgLoadOptions options = self->options;
  g_autoptr (CgDocument) run = NULL;
  CgProfile *cut;

  options.on_progress = NULL;
  options.leaves_siblings = TRUE;
  run = cg_load (&input->file, 1, &options, error);
  if (run != NULL && run->profile == NULL)
    g_set_error_literal (error, CG_ERROR, CG_ERROR_DAMAGED, run->damage);
  if (run == NULL || run->profile == NULL)
    return NULL;
  if (cg_range_is_whole (self->range))
    return g_steal_pointer (&run);
  cut = cg_profile_cut (run->profile, self->range, error);
  if (cut == NULL)
    return NULL;
  g_object_unref (run->profile);
  run->profile = cut;
  return g_steal_pointer (&run);
}

/* Parts are told to be of one run by its name, so no two runs may have the same. */
static char *
dup_unique_name (Load *self, const char *wanted)
{
  guint count = GPOINTER_TO_UINT (g_hash_table_lookup (self->names, wanted));
  char *name = g_strdup (wanted);

  while (g_hash_table_contains (self->names, name))
    {
      g_free (name);
      name = g_strdup_printf ("%s (%u)", wanted, ++count);
    }
  g_hash_table_insert (self->names, g_strdup (name), GUINT_TO_POINTER (1));
  g_hash_table_insert (self->names, g_strdup (wanted), GUINT_TO_POINTER (MAX (count, 1)));
  return name;
}

/* The parts of @source are those of the builder from @first_part on. */
static void
name_runs (Load *self, CgProfile *source, CgId first_part, const char *file_name, double value)
{
  const guint n_parts = cg_profile_count_parts (source);
  g_autoptr (GBytes) all = g_bytes_new_take (memset (g_malloc (n_parts), TRUE, n_parts), n_parts);
  g_autoptr (CgRuns) runs = cg_runs_new (source, all);

  for (const CgRun *run = runs->list.items; run < runs->list.items + runs->list.length; run++)
    {
      g_autofree char *name = dup_unique_name (self, *run->name != '\0' ? run->name : file_name);

      for (CgId i = 0; i < run->n_parts; i++)
        {
          CgPart *part = cg_profile_get_part (cg_builder_get_profile (self->builder),
                                              first_part + run->first_part + i);
          g_autofree char *label = g_strdup_printf ("%s: %s", name, cg_part_get_label (part));

          if (*run->name == '\0')
            cg_part_set_label (part, run->n_parts > 1 ? label : name);
          cg_execution_info_set (cg_part_get_info (part), CG_INFO_RUN, g_variant_new_string (name));
          if (!isnan (value))
            cg_execution_info_set (cg_part_get_info (part), CG_INFO_VALUE,
                                   g_variant_new_double (value));
        }
    }
}

static gboolean
join_run (Load *self, const Input *input, const CgDocument *run, const char *name, GError **error)
{
  const CgId first_part = cg_profile_count_parts (cg_builder_get_profile (self->builder));
  gboolean is_whole;

  /* It is likely to have been saved from this folder, and would count each run twice. */
  if (input->is_listed && cg_profile_has_runs (run->profile))
    return TRUE;
  cg_file_joining_begin (&self->joining, self->builder);
  is_whole = cg_builder_merge_costs (self->builder, run->profile, error);
  cg_file_joining_end (&self->joining, self->builder);
  if (!is_whole)
    return FALSE;
  name_runs (self, run->profile, first_part, name, input->value);
  if (cg_profile_is_damaged (run->profile))
    cg_builder_set_damaged (self->builder);
  if (run->is_own_format)
    g_ptr_array_add (self->written, cg_annotations_ref (run->annotations));
  if (first_part == 0)
    {
      self->result->folder = g_strdup (run->folder);
      self->result->state->page = run->state->page;
    }
  self->result->recorded = MAX (self->result->recorded, run->recorded);
  self->result->lacks_binaries |= run->lacks_binaries;
  g_ptr_array_extend (self->result->inputs, run->inputs, (GCopyFunc) (GCallback) g_object_ref,
                      NULL);
  return cg_builder_check_limits (self->builder, error);
}

static gboolean
is_no_profile (const GError *error)
{
  return g_error_matches (error, CG_ERROR, CG_ERROR_UNKNOWN_FORMAT)
         || g_error_matches (error, CG_ERROR, CG_ERROR_EMPTY)
         || g_error_matches (error, CG_ERROR, CG_ERROR_NO_DATA);
}

/* Takes ownership of @failure, which says why @run is NULL. */
static void
settle (Load *self, const Input *input, const CgDocument *run, GError *failure)
{
  g_autofree char *name = cg_file_dup_display_name (input->file);
  g_autofree char *path = g_file_get_parse_name (input->file);

  if (run != NULL && join_run (self, input, run, name, &failure))
    return;
  if (input->is_listed && is_no_profile (failure))
    {
      cg_builder_set_file (self->builder, name);
      cg_builder_warn (self->builder, 0, _ ("This is no profile, so it does not count as a run"));
      g_error_free (failure);
    }
  else
    g_propagate_prefixed_error (&self->error, failure, "%s: ", path);
}

/* Each thread reads the next file, and waits until those before it have been joined. */
static void
work (guint thread, gpointer data)
{
  Load *self = data;
  gboolean has_failed = FALSE;
  gsize position;

  while (!has_failed
         && (position = (gsize) g_atomic_int_add (&self->n_started, 1)) < self->inputs.length)
    {
      GError *failure = NULL;
      g_autoptr (CgDocument) run = read_run (self, &self->inputs.items[position], &failure);

      g_mutex_lock (&self->lock);
      while (self->n_joined < position)
        g_cond_wait (&self->turn, &self->lock);
      if (self->error == NULL)
        settle (self, &self->inputs.items[position], run, g_steal_pointer (&failure));
      g_clear_error (&failure);
      has_failed = self->error != NULL;
      self->n_joined++;
      if (self->options.on_progress != NULL)
        self->options.on_progress ((double) self->n_joined / (double) self->inputs.length,
                                   self->options.data);
      g_cond_broadcast (&self->turn);
      g_mutex_unlock (&self->lock);
    }
}

static gboolean
finish (Load *self, const CgRunSource *first, GError **error)
{
  CgDocument *result = self->result;

  if (cg_profile_count_parts (cg_builder_get_profile (self->builder)) == 0)
    {
      g_autofree char *name = cg_file_dup_display_name (first->file);

      g_set_error (error, CG_ERROR, CG_ERROR_EMPTY,
                   _ ("%s: The folder holds no profile in any format that Callgaze reads"), name);
      return FALSE;
    }
  cg_derived_events_add (self->builder);
  result->profile = cg_builder_finish (self->builder, error);
  for (guint i = 0; result->profile != NULL && i < self->written->len; i++)
    {
      g_autoptr (CgAnnotations) before = result->annotations;
      CgCarryCounts counts;

      result->annotations =
          cg_carry_over (before, self->written->pdata[i], result->profile, &counts);
    }
  return result->profile != NULL;
}

/* Returns NULL if it fails, and if it has only joined the file. */
static CgDocument *
read_only_input (Load *self)
{
  const Input *input = &self->inputs.items[0];
  GError *failure = NULL;
  g_autoptr (CgDocument) run = read_run (self, input, &failure);

  if (run != NULL && cg_profile_has_runs (run->profile) && !input->is_listed
      && isnan (input->value))
    return g_steal_pointer (&run);
  settle (self, input, run, failure);
  return NULL;
}

CgDocument *
cg_load_runs (const CgRunSource *sources, guint n_sources, CgRange range,
              const CgLoadOptions *options, GError **error)
{
  g_autoptr (CgBuilder) builder = cg_builder_new ();
  g_autoptr (CgDocument) joined = cg_document_new ();
  g_autoptr (GHashTable) names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GPtrArray) written =
      g_ptr_array_new_with_free_func ((GDestroyNotify) cg_annotations_unref);
  Load self = { .range = range,
                .options = options != NULL ? *options : (CgLoadOptions){ 0 },
                .builder = builder,
                .names = names,
                .written = written,
                .result = joined };
  CgDocument *result = NULL;

  g_return_val_if_fail (n_sources > 0, NULL);
  g_mutex_init (&self.lock);
  g_cond_init (&self.turn);
  for (guint i = 0; i < n_sources && self.error == NULL; i++)
    list_source (&self, &sources[i], &self.error);
  if (self.error == NULL && self.inputs.length == 1)
    result = read_only_input (&self);
  else if (self.error == NULL && self.inputs.length > 1)
    cg_run_in_parallel (cg_count_threads (self.inputs.length), work, &self);
  if (self.error != NULL)
    g_propagate_error (error, self.error);
  else if (result == NULL && finish (&self, &sources[0], error))
    result = g_steal_pointer (&joined);

  for (gsize i = 0; i < self.inputs.length; i++)
    g_object_unref (self.inputs.items[i].file);
  cg_vector_clear (&self.inputs);
  g_cond_clear (&self.turn);
  g_mutex_clear (&self.lock);
  return result;
}
