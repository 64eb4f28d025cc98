#include "formats/cg-loader.h"

#include "analysis/compare/cg-carry-over.h"
#include "analysis/costs/cg-propagation.h"
#include "analysis/events/cg-derived-events.h"
#include "base/cg-error.h"
#include "formats/callgrind/cg-callgrind.h"
#include "formats/cg-foreign.h"
#include "formats/cg-profile-merge.h"
#include "formats/dhat/cg-dhat.h"
#include "formats/document/cg-document-format.h"
#include "formats/folded/cg-folded.h"
#include "formats/gprof/cg-gprof.h"
#include "formats/heap/cg-levels.h"
#include "formats/heaptrack/cg-heaptrack.h"
#include "formats/hpctoolkit/cg-hpctoolkit.h"
#include "formats/io/cg-folder.h"
#include "formats/jfr/cg-jfr.h"
#include "formats/json/cg-json-profile.h"
#include "formats/logs/cg-log.h"
#include "formats/logs/cg-tflite-proto.h"
#include "formats/massif/cg-massif.h"
#include "formats/perf-script/cg-perf-events.h"
#include "formats/perf-script/cg-perf-script.h"
#include "formats/perf/cg-perf-data.h"
#include "formats/perfsuite/cg-perfsuite.h"
#include "formats/pprof/cg-pprof.h"
#include "formats/pstats/cg-pstats.h"
#include "formats/v8/cg-v8-heap.h"
#include "model/cg-file-joining.h"

#include <glib/gi18n.h>

/* Binary data is unlikely to go on for this long as text. */
#define MIN_TEXT_BYTES 32

typedef struct
{
  const char *name; /* NULL if the reader finds it out */
  gboolean (*recognise) (const char *head, gsize length);
  gboolean (*read) (const CgReading *reading, GError **error);
} Format;

/* The first row that recognises a file reads it. These have a signature. */
static const Format signed_formats[] = {
  { "perfsuite", cg_perfsuite_recognise, cg_perfsuite_read },
  { "hpctoolkit", cg_hpctoolkit_xml_recognise, cg_hpctoolkit_xml_read },
  { "hpctoolkit", cg_hpctoolkit_db_recognise, cg_hpctoolkit_db_read },
  { "perf-script", cg_perf_data_recognise, cg_perf_data_read },
  { "pstats", cg_pstats_recognise, cg_pstats_read },
  { "jfr", cg_jfr_recognise, cg_jfr_read },
  { "massif", cg_massif_recognise, cg_massif_read },
  { "dhat", cg_dhat_recognise, cg_dhat_read },
  { "heaptrack", cg_heaptrack_recognise, cg_heaptrack_read },
  { "heapprofile", cg_v8_heap_recognise, cg_v8_heap_read },
};

/* These are told by their shape, so they are only tried on what is not known to be foreign. */
static const Format shaped_formats[] = {
  { NULL, cg_json_profile_recognise, cg_json_profile_read },
  { "callgrind", cg_callgrind_recognise, cg_callgrind_read },
  { "perf-script", cg_perf_script_recognise, cg_perf_script_read },
  { "gprof", cg_gprof_recognise, cg_gprof_read },
  { "folded", cg_folded_recognise, cg_folded_read },
  { "tflite", cg_tflite_proto_recognise, cg_tflite_proto_read },
  { "pprof", cg_pprof_recognise, cg_pprof_read },
  { NULL, cg_log_recognise, cg_log_read },
};

typedef struct
{
  CgLoadOptions options;
  CgBuilder *builder;
  CgFileJoining joining;
  gboolean is_one_file;
  CgBinaries *binaries;
  GHashTable
      *listed; /* the files that were found in a folder, where others may lie beside profiles */
  GPtrArray *documents; /* those of the files that are in the own format */
  GPtrArray *inputs;    /* the files that were read, and not skipped */
  guint64 n_bytes;
  guint64 n_bytes_done; /* of the files before the one at hand */
} Load;

char *
cg_file_dup_display_name (GFile *file)
{
  g_autofree char *name = file != NULL ? g_file_get_basename (file) : NULL;

  return name != NULL ? g_filename_display_name (name) : g_strdup (_ ("standard input"));
}

static void
on_read (guint64 n_bytes, gpointer data)
{
  Load *load = data;

  if (load->options.on_progress != NULL && load->n_bytes > 0)
    load->options.on_progress (
        MIN ((double) (load->n_bytes_done + n_bytes) / (double) load->n_bytes, 1),
        load->options.data);
}

static guint64
query_size (GFile *file, GCancellable *cancellable)
{
  g_autoptr (GFileInfo) info = file != NULL
                                   ? g_file_query_info (file, G_FILE_ATTRIBUTE_STANDARD_SIZE,
                                                        G_FILE_QUERY_INFO_NONE, cancellable, NULL)
                                   : NULL;

  return info != NULL ? g_file_info_get_attribute_uint64 (info, G_FILE_ATTRIBUTE_STANDARD_SIZE) : 0;
}

static const Format *
recognise (const char *head, gsize length, GError **error)
{
  for (gsize i = 0; i < G_N_ELEMENTS (signed_formats); i++)
    if (signed_formats[i].recognise (head, length))
      return &signed_formats[i];
  if (cg_foreign_refuse (head, length, error))
    return NULL;
  for (gsize i = 0; i < G_N_ELEMENTS (shaped_formats); i++)
    if (shaped_formats[i].recognise (head, length))
      return &shaped_formats[i];

  if (strspn (head, " \t\r\n") == length)
    g_set_error_literal (error, CG_ERROR, CG_ERROR_EMPTY,
                         _ ("The file is empty. If the program is still running, its profiler has "
                            "not written anything yet."));
  else if (strlen (head) >= MIN_TEXT_BYTES && strlen (head) < length
           && g_utf8_validate (head, -1, NULL))
    g_set_error (error, CG_ERROR, CG_ERROR_UNKNOWN_FORMAT,
                 _ ("The file starts as text, but has a NUL byte at offset %u. If it is a profile, "
                    "remove such bytes to open it."),
                 (guint) strlen (head));
  else
    cg_error_set_unknown_format (error);
  return NULL;
}

/* Says which file each of the newest parts came from. */
static void
name_parts (CgProfile *profile, guint first_part, const char *file_name, gboolean label_too)
{
  const guint n_parts = cg_profile_count_parts (profile);

  for (guint i = first_part; i < n_parts; i++)
    {
      CgPart *part = cg_profile_get_part (profile, i);
      g_autofree char *label = n_parts - first_part > 1
                                   ? g_strdup_printf ("%s: %s", file_name, cg_part_get_label (part))
                                   : g_strdup (file_name);

      cg_execution_info_add_detail (cg_part_get_info (part), "file", file_name);
      if (label_too && cg_part_get_info (part)->fields[CG_INFO_HOST] == NULL)
        cg_part_set_label (part, label);
    }
}

static gboolean
read_document (Load *load, CgInput *input, GError **error)
{
  CgDocument *document = cg_document_read (input, error);

  if (document == NULL)
    return FALSE;
  g_ptr_array_add (load->documents, document);
  if (load->is_one_file)
    return TRUE;
  if (document->profile != NULL)
    return cg_builder_merge (load->builder, document->profile, error);
  g_set_error_literal (error, CG_ERROR, CG_ERROR_DAMAGED, document->damage);
  return FALSE;
}

static gboolean
note_input (Load *load, GFile *file)
{
  g_ptr_array_add (load->inputs,
                   file != NULL ? g_object_ref (file) : g_file_new_for_path ("/dev/stdin"));
  return TRUE;
}

static gboolean
read_file (Load *load, GFile *file, const char *name, GError **error)
{
  g_autoptr (CgInput) input = cg_input_open (file, load->options.cancellable, on_read, load, error);
  g_autoptr (GFile) folder = file != NULL ? g_file_get_parent (file) : NULL;
  const Format *format;
  const char *head;
  gsize length;

  if (input == NULL)
    return FALSE;
  head = cg_input_get_head (input, &length);
  /* A document in a folder is likely to have been saved from it. */
  if (cg_document_recognise (head, length))
    return g_hash_table_contains (load->listed, file)
           || (read_document (load, input, error) && note_input (load, file));
  format = recognise (head, length, error);
  if (format == NULL)
    return FALSE;
  cg_builder_set_file (load->builder, name);
  if (format->name != NULL)
    cg_builder_set_format (load->builder, format->name);
  return format->read (&(CgReading){ input, load->builder,
                                     folder != NULL ? g_file_peek_path (folder) : NULL,
                                     load->binaries },
                       error)
         && note_input (load, file);
}

static gboolean
read_files (Load *load, GFile *const *files, guint n_files, gboolean were_named, GError **error)
{
  CgProfile *profile = cg_builder_get_profile (load->builder);

  for (guint i = 0; i < n_files; i++)
    load->n_bytes += query_size (files[i], load->options.cancellable);

  for (guint i = 0; i < n_files; i++)
    {
      const guint first_part = cg_profile_count_parts (profile);
      g_autofree char *name = cg_file_dup_display_name (files[i]);
      g_autoptr (GError) failure = NULL;
      gboolean is_read;

      cg_file_joining_begin (&load->joining, load->builder);
      is_read = read_file (load, files[i], name, &failure);
      cg_file_joining_end (&load->joining, load->builder);
      load->n_bytes_done += query_size (files[i], load->options.cancellable);
      if (is_read)
        {
          if (n_files > 1)
            name_parts (profile, first_part, name, were_named);
          cg_builder_set_file (load->builder, name);
          cg_levels_keep_apart (load->builder, first_part);
        }
      else if (g_hash_table_contains (load->listed, files[i]) && failure->domain == CG_ERROR
               && (failure->code == CG_ERROR_UNKNOWN_FORMAT || failure->code == CG_ERROR_EMPTY))
        continue;
      /* A shell pattern takes in psrun's configuration, or the empty file beside Callgrind's
       * threads. */
      else if (failure->domain == CG_ERROR
               && (failure->code == CG_ERROR_EMPTY || failure->code == CG_ERROR_NO_DATA)
               && (i + 1 < n_files || first_part > 0))
        {
          cg_builder_set_file (load->builder, name);
          if (!g_hash_table_contains (load->listed, files[i]))
            cg_builder_warn (load->builder, 0,
                             _ ("The file holds no measurements, and is left out"));
        }
      else
        {
          if (n_files > 1)
            g_prefix_error (&failure, "%s: ", name);
          g_propagate_error (error, g_steal_pointer (&failure));
          return FALSE;
        }
    }
  return TRUE;
}

static void
warn_of_overflow (CgBuilder *builder)
{
  CgProfile *profile = cg_builder_get_profile (builder);
  g_autofree CgCost *totals = g_new0 (CgCost, cg_profile_count_events (profile));

  for (CgId part = 0; part < cg_profile_count_parts (profile); part++)
    {
      g_autoptr (CgCostArray) part_totals = cg_part_compute_totals (profile, part);

      for (CgId event = 0; event < part_totals->length; event++)
        if (part_totals->costs[event] != CG_COST_UNKNOWN && !cg_cost_is_saturated (totals[event]))
          totals[event] = cg_cost_add (totals[event], part_totals->costs[event]);
    }
  for (CgId event = 0; event < cg_profile_count_events (profile); event++)
    if (cg_cost_is_saturated (totals[event]))
      cg_builder_warn (
          builder, 0,
          _ ("The costs of %s add up to more than 63 bits hold. Its largest figures are too low."),
          cg_event_type_get_name (cg_profile_get_event (profile, event)));
}

static CgDocument *
finish (Load *load, GError **error)
{
  g_autoptr (CgDocument) result = cg_document_new ();

  if (cg_profile_count_parts (cg_builder_get_profile (load->builder)) == 0)
    {
      g_set_error_literal (error, CG_ERROR, CG_ERROR_EMPTY,
                           _ ("The folder holds no profile in any format that Callgaze reads"));
      return NULL;
    }
  cg_perf_events_define_sums (load->builder);
  cg_derived_events_add (load->builder);
  warn_of_overflow (load->builder);
  result->profile = cg_builder_finish (load->builder, error);
  if (result->profile == NULL)
    return NULL;
  result->lacks_binaries = cg_binaries_lack_any (load->binaries);
  if (!cg_profile_has_calls (result->profile)
      || g_str_equal (cg_profile_get_format (result->profile), "tflite"))
    result->state->page = CG_PAGE_MAP;
  for (guint i = 0; i < load->documents->len; i++)
    {
      const CgDocument *document = load->documents->pdata[i];
      g_autoptr (CgAnnotations) before = result->annotations;
      CgCarryCounts counts;

      result->annotations = cg_carry_over (before, document->annotations, result->profile, &counts);
    }
  return g_steal_pointer (&result);
}

static gboolean
starts_like (GFile *file, gboolean (*is_format) (const char *head, gsize length))
{
  g_autoptr (CgInput) input =
      g_file_query_file_type (file, G_FILE_QUERY_INFO_NONE, NULL) == G_FILE_TYPE_REGULAR
          ? cg_input_open (file, NULL, NULL, NULL, NULL)
          : NULL;
  gsize length = 0;
  const char *head = input != NULL ? cg_input_get_head (input, &length) : NULL;

  return head != NULL && is_format (head, length);
}

/* Returns that of a database or of "perf record --threads", or NULL. */
static GFile *
dup_main_file (GFile *folder)
{
  static const char *const main_names[] = { "meta.db", "experiment.xml" };
  g_autoptr (GFile) recording = g_file_get_child (folder, "data");

  if (starts_like (recording, cg_perf_data_recognise))
    return g_steal_pointer (&recording);
  for (gsize i = 0; i < G_N_ELEMENTS (main_names); i++)
    {
      g_autoptr (GFile) child = g_file_get_child (folder, main_names[i]);

      if (g_file_query_exists (child, NULL))
        return g_steal_pointer (&child);
    }
  return NULL;
}

gboolean
cg_folder_is_one_recording (GFile *folder)
{
  g_autoptr (GFile) main_file = dup_main_file (folder);

  return main_file != NULL;
}

/* Adds the folder's main file, or else every file in it. */
static gboolean
list_folder (Load *load, GFile *folder, GPtrArray *files, GError **error)
{
  GFile *main_file = dup_main_file (folder);
  GPtrArray *children;

  if (main_file != NULL)
    {
      g_ptr_array_add (files, main_file);
      return TRUE;
    }
  children = cg_folder_list (folder, "", load->options.cancellable, error);
  if (children == NULL)
    return FALSE;
  for (guint i = 0; i < children->len; i++)
    g_hash_table_add (load->listed, children->pdata[i]);
  g_ptr_array_extend_and_steal (files, children);
  return TRUE;
}

static void
note_origin (CgDocument *document, GFile *file)
{
  g_autoptr (GFile) folder = g_file_get_parent (file);
  g_autoptr (GFileInfo) info =
      g_file_query_info (file, G_FILE_ATTRIBUTE_TIME_MODIFIED, G_FILE_QUERY_INFO_NONE, NULL, NULL);

  document->folder = folder != NULL ? g_file_get_path (folder) : NULL;
  if (info != NULL && !document->is_own_format)
    document->recorded =
        (gint64) g_file_info_get_attribute_uint64 (info, G_FILE_ATTRIBUTE_TIME_MODIFIED);
}

static void
unref_file (gpointer file)
{
  if (file != NULL)
    g_object_unref (file);
}

CgDocument *
cg_load (GFile *const *files, guint n_files, const CgLoadOptions *options, GError **error)
{
  g_autoptr (CgBuilder) builder = cg_builder_new ();
  g_autoptr (GPtrArray) documents =
      g_ptr_array_new_with_free_func ((GDestroyNotify) cg_document_unref);
  g_autoptr (CgBinaries) binaries = cg_binaries_new (options != NULL ? options->binaries : NULL);
  g_autoptr (GHashTable) listed = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) all = g_ptr_array_new_with_free_func (unref_file);
  g_autoptr (GPtrArray) inputs = g_ptr_array_new_with_free_func (g_object_unref);
  Load load = { .options = options != NULL ? *options : (CgLoadOptions){ 0 },
                .builder = builder,
                .documents = documents,
                .binaries = binaries,
                .inputs = inputs,
                .listed = listed };
  CgDocument *result;

  if (load.options.may_download)
    cg_binaries_allow_downloads (binaries, load.options.cancellable);
  for (guint i = 0; i < n_files; i++)
    if (files[i] != NULL
        && g_file_query_file_type (files[i], G_FILE_QUERY_INFO_NONE, load.options.cancellable)
               == G_FILE_TYPE_DIRECTORY)
      {
        if (!list_folder (&load, files[i], all, error))
          return NULL;
      }
    else if (n_files == 1 && files[i] != NULL && !load.options.leaves_siblings)
      g_ptr_array_extend_and_steal (all,
                                    cg_callgrind_list_run (files[i], load.options.cancellable));
    else
      g_ptr_array_add (all, files[i] != NULL ? g_object_ref (files[i]) : NULL);
  load.is_one_file = all->len == 1;
  if (!read_files (&load, (GFile *const *) all->pdata, all->len,
                   n_files > 1 || g_hash_table_size (listed) > 0, error))
    return NULL;
  result = load.is_one_file && documents->len == 1 ? cg_document_ref (documents->pdata[0])
                                                   : finish (&load, error);
  if (result != NULL)
    g_ptr_array_extend_and_steal (result->inputs, g_steal_pointer (&inputs));
  if (result != NULL && all->pdata[0] != NULL)
    note_origin (result, all->pdata[0]);
  return result;
}

gboolean
cg_file_is_report (GFile *file)
{
  return starts_like (file, cg_perfsuite_recognise);
}
