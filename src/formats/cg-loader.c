#include "formats/cg-loader.h"

#include "analysis/cg-carry-over.h"
#include "analysis/cg-derived-events.h"
#include "analysis/cg-propagation.h"
#include "formats/callgrind/cg-callgrind.h"
#include "formats/cg-profile-merge.h"
#include "formats/document/cg-document-format.h"
#include "model/cg-error.h"

#include <glib/gi18n.h>

typedef struct
{
  const char *name;
  gboolean (*recognise) (const char *head, gsize length);
  gboolean (*read) (CgInput *input, CgBuilder *builder, GError **error);
} Format;

static const Format formats[] = {
  { "callgrind", cg_callgrind_recognise, cg_callgrind_read },
};

typedef struct
{
  CgLoadOptions options;
  CgBuilder *builder;
  gboolean is_one_file;
  GPtrArray *documents; /* those of the files that are in the own format */
  guint64 n_bytes;
  guint64 n_bytes_read;
} Load;

char *
cg_file_dup_display_name (GFile *file)
{
  g_autofree char *name = file != NULL ? g_file_get_basename (file) : NULL;

  return name != NULL ? g_filename_display_name (name) : g_strdup (_ ("standard input"));
}

static void
on_read (gsize n_bytes, gpointer data)
{
  Load *load = data;

  load->n_bytes_read += n_bytes;
  if (load->options.on_progress != NULL && load->n_bytes > 0)
    load->options.on_progress (MIN ((double) load->n_bytes_read / (double) load->n_bytes, 1),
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

  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
    if (formats[i].recognise (head, length))
      return &formats[i];

  if (strspn (head, " \t\r\n") == length)
    g_set_error_literal (error, CG_ERROR, CG_ERROR_EMPTY,
                         _ ("The file is empty. If the program is still running, its profiler has "
                            "not written anything yet."));
  else if (g_str_has_prefix (head, "\xff\xfe") || g_str_has_prefix (head, "\xfe\xff"))
    g_set_error_literal (error, CG_ERROR, CG_ERROR_UNKNOWN_FORMAT,
                         _ ("The file is UTF-16 text. Save it as UTF-8 to open it."));
  else
    g_set_error_literal (error, CG_ERROR, CG_ERROR_UNKNOWN_FORMAT,
                         _ ("The file is not a profile in any format that Callgaze reads"));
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
      if (label_too)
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
read_file (Load *load, GFile *file, const char *name, GError **error)
{
  g_autoptr (CgInput) input = cg_input_open (file, load->options.cancellable, on_read, load, error);
  const Format *format;
  const char *head;
  gsize length;

  if (input == NULL)
    return FALSE;
  head = cg_input_get_head (input, &length);
  if (cg_document_recognise (head, length))
    return read_document (load, input, error);
  format = recognise (head, length, error);
  if (format == NULL)
    return FALSE;
  cg_builder_set_file (load->builder, name);
  cg_builder_set_format (load->builder, format->name);
  return format->read (input, load->builder, error);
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

      if (read_file (load, files[i], name, &failure))
        {
          if (n_files > 1)
            name_parts (profile, first_part, name, were_named);
        }
      /* "callgrind.out.123*" takes in the empty file that Callgrind leaves beside its threads. */
      else if (g_error_matches (failure, CG_ERROR, CG_ERROR_EMPTY)
               && (i + 1 < n_files || first_part > 0))
        {
          cg_builder_set_file (load->builder, name);
          cg_builder_warn (load->builder, 0, _ ("The file is empty, and is left out"));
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

  cg_derived_events_add (load->builder);
  warn_of_overflow (load->builder);
  result->profile = cg_builder_finish (load->builder, error);
  if (result->profile == NULL)
    return NULL;
  for (guint i = 0; i < load->documents->len; i++)
    {
      const CgDocument *document = load->documents->pdata[i];
      g_autoptr (CgAnnotations) before = result->annotations;
      CgCarryCounts counts;

      result->annotations = cg_carry_over (before, document->annotations, result->profile, &counts);
    }
  return g_steal_pointer (&result);
}

CgDocument *
cg_load (GFile *const *files, guint n_files, const CgLoadOptions *options, GError **error)
{
  g_autoptr (CgBuilder) builder = cg_builder_new ();
  g_autoptr (GPtrArray) documents =
      g_ptr_array_new_with_free_func ((GDestroyNotify) cg_document_unref);
  Load load = { .options = options != NULL ? *options : (CgLoadOptions){ 0 },
                .builder = builder,
                .documents = documents };
  g_autoptr (GPtrArray) run = n_files == 1 && files[0] != NULL
                                  ? cg_callgrind_list_run (files[0], load.options.cancellable)
                                  : NULL;

  if (run != NULL)
    {
      files = (GFile *const *) run->pdata;
      n_files = run->len;
    }
  load.is_one_file = n_files == 1;
  if (!read_files (&load, files, n_files, run == NULL, error))
    return NULL;
  return load.is_one_file && documents->len == 1 ? cg_document_ref (documents->pdata[0])
                                                 : finish (&load, error);
}
