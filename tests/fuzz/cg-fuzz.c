#include "cg-fuzz.h"
#include "analysis/cg-analysis.h"
#include "analysis/costs/cg-part-costs.h"
#include "analysis/costs/cg-site-costs.h"
#include "analysis/events/cg-metrics.h"
#include "analysis/findings/cg-findings.h"
#include "analysis/graph/cg-subgraph.h"
#include "analysis/trees/cg-reach.h"
#include "analysis/trees/cg-tree.h"
#include "formats/callgrind/cg-callgrind.h"
#include "formats/cg-loader.h"
#include "formats/dhat/cg-dhat.h"
#include "formats/document/cg-document-format.h"
#include "formats/folded/cg-folded.h"
#include "formats/gprof/cg-gprof.h"
#include "formats/heaptrack/cg-heaptrack.h"
#include "formats/hpctoolkit/cg-hpctoolkit.h"
#include "formats/jfr/cg-jfr.h"
#include "formats/json/cg-json-profile.h"
#include "formats/logs/cg-log.h"
#include "formats/logs/cg-tflite-proto.h"
#include "formats/massif/cg-massif.h"
#include "formats/perf-script/cg-perf-script.h"
#include "formats/perf/cg-perf-data.h"
#include "formats/perfsuite/cg-perfsuite.h"
#include "formats/pprof/cg-pprof.h"
#include "formats/pstats/cg-pstats.h"
#include "formats/v8/cg-v8-heap.h"
#include "present/cg-row-text.h"

#include <glib/gstdio.h>

#define MAX_ROWS 200
#define SECOND_FILE "HPCTOOLKITprof"

static const struct
{
  const char *name;
  gboolean (*recognise) (const char *head, gsize length);
  const char *word; /* that keeps a target to its own format among those that are JSON */
} targets[] = {
  { "callgrind", cg_callgrind_recognise, "" },
  { "cpuprofile", cg_json_profile_recognise, "\"samples\"" },
  { "dhat", cg_dhat_recognise, "" },
  { "document", cg_document_recognise, "" },
  { "firefox", cg_json_profile_recognise, "\"threads\"" },
  { "folded", cg_folded_recognise, "" },
  { "formula", NULL, "" },
  { "gprof", cg_gprof_recognise, "" },
  { "heapprofile", cg_v8_heap_recognise, "" },
  { "heaptrack", cg_heaptrack_recognise, "" },
  { "hpctoolkit-db", cg_hpctoolkit_db_recognise, "" },
  { "hpctoolkit-xml", cg_hpctoolkit_xml_recognise, "" },
  { "jfr", cg_jfr_recognise, "" },
  { "log", cg_log_recognise, "" },
  { "massif", cg_massif_recognise, "" },
  { "perf-data", cg_perf_data_recognise, "" },
  { "perf-script", cg_perf_script_recognise, "" },
  { "perfsuite", cg_perfsuite_recognise, "" },
  { "pprof", cg_pprof_recognise, "" },
  { "pstats", cg_pstats_recognise, "" },
  { "speedscope", cg_json_profile_recognise, "\"profiles\"" },
  { "tflite-proto", cg_tflite_proto_recognise, "" },
  { "trace-event", cg_json_profile_recognise, "\"ph\"" },
};

static const char *const file_names[] = { "meta.db", "profile.db" };
static char *folder;

const char *
cg_fuzz_get_target (guint position)
{
  return position < G_N_ELEMENTS (targets) ? targets[position].name : NULL;
}

static void
remove_folder (void)
{
  for (gsize i = 0; i < G_N_ELEMENTS (file_names); i++)
    {
      g_autofree char *path = g_build_filename (folder, file_names[i], NULL);

      g_remove (path);
    }
  g_rmdir (folder);
}

static GFile *
write_file (const char *name, const guint8 *bytes, gsize length)
{
  GFile *file;

  if (folder == NULL)
    {
      folder = g_dir_make_tmp ("callgaze-fuzz-XXXXXX", NULL);
      g_assert_cmpint (atexit (remove_folder), ==, 0);
    }
  file = g_file_new_build_filename (folder, name, NULL);
  /* GLib 2.74 would not cut an earlier file short. */
  g_file_delete (file, NULL, NULL);
  g_assert_true (g_file_set_contents_full (g_file_peek_path (file), (const char *) bytes,
                                           (gssize) length, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
  return file;
}

/* A database is its two files, one after the other. */
static CgDocument *
load (const guint8 *bytes, gsize length)
{
  const guint8 *second = memmem (bytes, length, SECOND_FILE, strlen (SECOND_FILE));
  const gsize first_length = second != NULL ? (gsize) (second - bytes) : length;
  g_autoptr (GFile) file = write_file (file_names[0], bytes, first_length);
  g_autoptr (GError) error = NULL;
  CgDocument *document;

  g_object_unref (write_file (file_names[1], bytes + first_length, length - first_length));
  document = cg_load (&file, 1, NULL, &error);
  g_assert_true ((document == NULL) == (error != NULL));
  return document;
}

static void
grow_tree (CgPlaces *places, CgTreeOptions options)
{
  g_autoptr (CgTree) tree = cg_tree_new (places, options);

  for (CgId id = 0, end = 1; id < MIN (end, MAX_ROWS); id++)
    {
      const CgRow row = cg_tree_get_node (tree, id).row;
      CgId n_children;

      if (id < 8)
        g_free (cg_row_describe (&row, places));
      cg_tree_get_children (tree, id, &n_children);
      end += n_children;
    }
  cg_tree_follow_hot_path (tree, CG_TREE_ROOT);
}

static void
explore (const CgAnalysis *analysis)
{
  g_autoptr (CgPlaces) statements = cg_places_new (analysis->figures, CG_PLACES_STATEMENTS);
  g_autoptr (CgPlaces) merged = cg_places_new (analysis->figures, CG_PLACES_MERGED);

  grow_tree (statements, (CgTreeOptions){ CG_TREE_TOP_DOWN, CG_NONE });
  grow_tree (merged, (CgTreeOptions){ CG_TREE_BOTTOM_UP, analysis->entry });
  grow_tree (statements, (CgTreeOptions){ CG_TREE_FLAT, CG_NONE });
  cg_site_costs_unref (cg_hot_lines_new (analysis));
  if (analysis->entry == CG_NONE)
    return;
  cg_reach_free (cg_reach_new (merged, analysis->entry, CG_CALLEES));
  cg_subgraph_free (cg_subgraph_new (analysis->figures, analysis->entry, &analysis->state->graph));
  if (analysis->own != NULL)
    return;
  cg_site_costs_unref (cg_site_costs_new (analysis, analysis->entry, CG_BY_ADDRESS));
  cg_part_costs_unref (cg_part_costs_new (analysis->profile, analysis->figures, analysis->entry));
  g_array_unref (cg_metrics_compute (analysis->figures));
}

/* @choice picks the second view. */
static void
analyse (const CgDocument *document, gsize choice)
{
  CgProfile *profile = document->profile;
  g_autoptr (CgViewState) state = cg_view_state_copy (document->state);
  g_autoptr (CgAnalysis) first = cg_analysis_new (profile, state, NULL, NULL, NULL);
  g_autoptr (CgAnalysis) second = NULL;
  g_autoptr (CgTarget) target =
      first->entry != CG_NONE ? cg_target_new_for_node (first->graph, first->entry) : NULL;

  explore (first);
  cg_set_string (&state->event, cg_event_type_get_name (cg_profile_get_event (
                                    profile, choice % cg_profile_count_events (profile))));
  state->grouping = choice / 7 % 5;
  state->as_written = choice / 35 % 2 != 0;
  state->compare.mode = choice / 70 % 2 ? CG_COMPARE_PARTS : CG_COMPARE_NOTHING;
  if (target != NULL && choice % 7 <= CG_FILTER_COLLAPSE_RECURSION)
    cg_filters_add (&state->filters, choice % 7, target);
  if (cg_profile_has_heap_logs (profile))
    {
      const CgTime eighth = cg_profile_get_duration (profile) / 8;

      cg_findings_unref (cg_findings_new (first, NULL));
      state->range = (CgRange){ eighth * (CgTime) (choice % 5), eighth * 4 + 1 };
      state->compare.mode = choice % 3 == 0 ? CG_COMPARE_REST : state->compare.mode;
    }
  second = cg_analysis_new (profile, state, first, NULL, NULL);
  explore (second);
}

/* Whatever was read can be saved, and then opens whole. */
static void
save (const CgDocument *document)
{
  g_autoptr (GBytes) saved = cg_document_write (document, NULL, NULL);
  g_autoptr (GFile) file =
      write_file (file_names[0], g_bytes_get_data (saved, NULL), g_bytes_get_size (saved));
  g_autoptr (GError) error = NULL;
  g_autoptr (CgDocument) copy = cg_load (&file, 1, NULL, &error);

  g_assert_no_error (error);
  g_assert_cmpstr (copy->damage, ==, NULL);
  g_assert_cmpuint (cg_profile_count_parts (copy->profile), ==,
                    cg_profile_count_parts (document->profile));
  g_bytes_unref (cg_callgrind_write (document->profile, NULL));
}

static void
run_formula (const char *text)
{
  g_autoptr (GError) error = NULL;
  CgFormulaSpan place = { 0 };
  g_autoptr (CgFormula) formula = cg_formula_parse (text, &place, &error);
  g_autofree double *values =
      formula != NULL ? g_new0 (double, cg_formula_count_names (formula) + 1) : NULL;

  g_assert_true (place.start <= place.end && place.end <= strlen (text));
  if (formula == NULL)
    return;
  cg_formula_evaluate (formula, values);
  cg_formula_is_linear (formula);
}

void
cg_fuzz_run (const char *target, const guint8 *bytes, gsize length)
{
  g_autofree char *head = memcpy (g_malloc0 (length + 1), bytes, length);
  g_autoptr (CgDocument) document = NULL;
  gsize i = 0;

  while (!g_str_equal (targets[i].name, target))
    i++;
  if (targets[i].recognise == NULL && g_utf8_validate (head, -1, NULL))
    run_formula (head);
  if (targets[i].recognise == NULL || strstr (head, targets[i].word) == NULL
      || !targets[i].recognise (head, length))
    return;
  /* What the reader does not decode would otherwise start perf. */
  if (targets[i].recognise == cg_perf_data_recognise)
    g_setenv ("PATH", "/nonexistent", TRUE);
  document = load (bytes, length);
  if (document == NULL || document->profile == NULL)
    return;
  analyse (document, length);
  if (length % 4 == 0)
    save (document);
}
