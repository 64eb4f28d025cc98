/* The functions of callgaze.h. A CgProfile is immutable and knows nothing of notes or selections,
 * so the one that cg_profile_open() returns is a twin of the document's, which carries them. The
 * twin refers to the document and not the reverse, so no reference goes in a circle. */
#include "analysis/cg-view-analysis.h"
#include "analysis/costs/cg-propagation.h"
#include "api/cg-branch.h"
#include "api/cg-call.h"
#include "base/cg-error.h"
#include "formats/cg-loader.h"
#include "formats/cg-safe-write.h"
#include "formats/document/cg-document-format.h"
#include "model/cg-builder.h"

#include <glib/gi18n-lib.h>

#define CG_INSIDE_LIBRARY
#include "api/callgaze.h"

#define OPENED_KEY "callgaze-opened"

typedef struct
{
  GFile *file;
  CgDocument *document;
  GListModel *events;
  GListModel *parts;

  /* Of the selection. All but the analysis are made when they are first asked for. */
  CgAnalysis *analysis;
  GListModel *functions;
  GListModel *cycles;
  CgBranch *tree;
  GPtrArray *figures; /* for each event */
} Opened;

G_DEFINE_BOXED_TYPE (CgNote, cg_note, cg_note_ref, cg_note_unref)

static void
clear_selection (Opened *opened)
{
  g_clear_pointer (&opened->analysis, cg_analysis_unref);
  g_clear_object (&opened->functions);
  g_clear_object (&opened->cycles);
  g_clear_object (&opened->tree);
  g_clear_pointer (&opened->figures, g_ptr_array_unref);
}

static void
free_opened (Opened *opened)
{
  clear_selection (opened);
  g_clear_object (&opened->file);
  g_clear_pointer (&opened->document, cg_document_unref);
  g_clear_object (&opened->events);
  g_clear_object (&opened->parts);
  g_free (opened);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Opened, free_opened)

/* NULL for a profile that was not opened here. */
static Opened *
get_opened (CgProfile *self)
{
  return CG_IS_PROFILE (self) ? g_object_get_data (G_OBJECT (self), OPENED_KEY) : NULL;
}

static gboolean
select_view (Opened *opened, const CgViewState *state, GError **error)
{
  CgAnalysis *analysis =
      cg_analysis_new_for_view (opened->document->profile, opened->document->annotations, state,
                                opened->analysis, NULL, error);

  if (analysis == NULL)
    return FALSE;
  clear_selection (opened);
  opened->analysis = analysis;
  return TRUE;
}

static CgProfile *
make_twin (CgProfile *profile, GError **error)
{
  g_autoptr (CgBuilder) builder = cg_builder_new_extending (profile);

  return cg_builder_finish (builder, error);
}

CgProfile *
cg_profile_open (const char *path, GError **error)
{
  g_autoptr (Opened) opened = g_new0 (Opened, 1);
  g_autoptr (CgViewState) state = cg_view_state_new ();
  CgProfile *self;

  g_return_val_if_fail (path != NULL, NULL);

  opened->file = g_file_new_for_path (path);
  opened->document = cg_load (&opened->file, 1, NULL, error);
  if (opened->document == NULL)
    return NULL;
  if (opened->document->profile == NULL)
    {
      g_set_error_literal (error, CG_ERROR, CG_ERROR_DAMAGED, opened->document->damage);
      return NULL;
    }
  self = select_view (opened, state, error) ? make_twin (opened->analysis->profile, error) : NULL;
  if (self == NULL)
    return NULL;
  opened->events = cg_profile_list_events (opened->analysis->profile);
  opened->parts = cg_profile_list_parts (opened->analysis->profile);
  g_object_set_data_full (G_OBJECT (self), OPENED_KEY, g_steal_pointer (&opened),
                          (GDestroyNotify) free_opened);
  return self;
}

char **
cg_profile_dup_warnings (CgProfile *self)
{
  const Opened *opened = get_opened (self);
  const CgWarning *warnings;
  guint n_warnings;
  char **texts;

  g_return_val_if_fail (opened != NULL, NULL);

  warnings = cg_profile_get_warnings (opened->document->profile, &n_warnings);
  texts = g_new0 (char *, n_warnings + 1);
  for (guint i = 0; i < n_warnings; i++)
    texts[i] = cg_warning_to_string (&warnings[i]);
  return texts;
}

GListModel *
cg_profile_get_events (CgProfile *self)
{
  g_return_val_if_fail (get_opened (self) != NULL, NULL);

  return get_opened (self)->events;
}

GListModel *
cg_profile_get_parts (CgProfile *self)
{
  g_return_val_if_fail (get_opened (self) != NULL, NULL);

  return get_opened (self)->parts;
}

gboolean
cg_profile_select_event (CgProfile *self, const char *name, GError **error)
{
  Opened *opened = get_opened (self);
  g_autoptr (CgViewState) state = NULL;

  g_return_val_if_fail (opened != NULL && name != NULL, FALSE);

  if (cg_profile_find_event (opened->analysis->profile, name) == CG_NONE)
    {
      g_set_error (error, CG_ERROR, CG_ERROR_NOT_FOUND, _ ("The profile has no event “%s”"), name);
      return FALSE;
    }
  state = cg_view_state_copy (opened->analysis->state);
  cg_set_string (&state->event, name);
  return select_view (opened, state, error);
}

gboolean
cg_profile_select_parts (CgProfile *self, const guint *positions, guint n_positions, GError **error)
{
  Opened *opened = get_opened (self);
  g_autoptr (CgViewState) state = NULL;
  g_autoptr (GBytes) parts = NULL;
  guint8 *selected;
  guint n_parts;

  g_return_val_if_fail (opened != NULL && (positions != NULL || n_positions == 0), FALSE);

  n_parts = cg_profile_count_parts (self);
  selected = g_new0 (guint8, n_parts);
  parts = g_bytes_new_take (selected, n_parts);
  for (guint i = 0; i < n_positions; i++)
    {
      if (positions[i] >= n_parts)
        {
          g_set_error (error, CG_ERROR, CG_ERROR_NOT_FOUND,
                       _ ("The profile has no part at position %u"), positions[i]);
          return FALSE;
        }
      selected[positions[i]] = TRUE;
    }
  state = cg_view_state_copy (opened->analysis->state);
  cg_set_bytes (&state->parts, parts);
  return select_view (opened, state, error);
}

static GListModel *
list_nodes (const CgAnalysis *analysis, gboolean are_cycles)
{
  g_autoptr (CgRanking) ranking = analysis->ranking->n_coming > 0
                                      ? cg_ranking_complete (analysis->ranking)
                                      : cg_ranking_ref (analysis->ranking);
  CgIdVector nodes = { 0 };

  for (gsize i = 0; i < ranking->rows.length; i++)
    if (cg_call_graph_is_cycle (analysis->graph, ranking->rows.items[i]) == are_cycles)
      cg_vector_push (&nodes, ranking->rows.items[i]);
  return cg_functions_list (analysis->figures, &nodes);
}

GListModel *
cg_profile_get_functions (CgProfile *self)
{
  Opened *opened = get_opened (self);

  g_return_val_if_fail (opened != NULL, NULL);

  if (opened->functions == NULL)
    opened->functions = list_nodes (opened->analysis, FALSE);
  return opened->functions;
}

GListModel *
cg_profile_get_cycles (CgProfile *self)
{
  Opened *opened = get_opened (self);

  g_return_val_if_fail (opened != NULL, NULL);

  if (opened->cycles == NULL)
    opened->cycles = list_nodes (opened->analysis, TRUE);
  return opened->cycles;
}

CgBranch *
cg_profile_get_tree (CgProfile *self)
{
  Opened *opened = get_opened (self);

  g_return_val_if_fail (opened != NULL, NULL);

  if (opened->tree == NULL)
    {
      g_autoptr (CgPlaces) places = cg_places_new (opened->analysis->figures, CG_PLACES_FRAMES);
      g_autoptr (CgTree) tree = cg_tree_new (places, (CgTreeOptions){ CG_TREE_TOP_DOWN, CG_NONE });

      opened->tree = cg_branch_new_root (tree);
    }
  return opened->tree;
}

CgCostArray *
cg_profile_dup_costs (CgProfile *self, CgFunction *function, gboolean inclusive)
{
  Opened *opened = get_opened (self);
  const CgFigures *selected;
  CgCostArray *costs;
  const CgEntry *entry;

  g_return_val_if_fail (opened != NULL && (function == NULL || CG_IS_FUNCTION (function)), NULL);

  selected = opened->analysis->figures;
  if (function == NULL)
    return cg_figures_compute_totals (selected);
  entry = cg_item_get_entry (function);
  g_return_val_if_fail (entry->figures->graph->symbols == selected->graph->symbols, NULL);

  costs = cg_cost_array_new (cg_profile_count_events (self));
  if (opened->figures == NULL)
    opened->figures = g_ptr_array_new_with_free_func ((GDestroyNotify) cg_figures_unref);
  for (CgId event = 0; event < costs->length; event++)
    {
      const CgFigures *figures;

      if (event == opened->figures->len)
        g_ptr_array_add (opened->figures,
                         cg_figures_compute (selected->graph, selected->parts, event));
      figures = opened->figures->pdata[event];
      costs->costs[event] = (inclusive ? figures->inclusive : figures->self)[entry->row.node];
    }
  return costs;
}

GPtrArray *
cg_profile_dup_notes (CgProfile *self)
{
  const Opened *opened = get_opened (self);
  GPtrArray *notes;

  g_return_val_if_fail (opened != NULL, NULL);

  notes = g_ptr_array_new_with_free_func ((GDestroyNotify) cg_note_unref);
  for (guint i = 0; i < opened->document->annotations->notes->len; i++)
    g_ptr_array_add (notes, cg_note_ref (opened->document->annotations->notes->pdata[i]));
  return notes;
}

void
cg_profile_add_note (CgProfile *self, CgItem *item, const char *text)
{
  Opened *opened = get_opened (self);
  g_autoptr (CgTarget) target = NULL;
  g_autoptr (CgNote) note = NULL;
  g_autoptr (CgAnnotations) annotations = NULL;
  g_autoptr (CgDocument) old = NULL;

  g_return_if_fail (opened != NULL && (item == NULL || CG_IS_ITEM (item)));
  g_return_if_fail (text != NULL && g_utf8_validate (text, -1, NULL));

  target = item != NULL ? cg_entry_dup_target (cg_item_get_entry (item)) : NULL;
  if (target == NULL)
    target = cg_target_new (&(CgTarget){ .kind = CG_TARGET_PROFILE });
  note = cg_note_new (target, text, CG_NOTE_PLAIN, NULL);
  old = opened->document;
  annotations = cg_annotations_replace_note (old->annotations, NULL, note);
  opened->document = cg_document_revise (old, annotations, old->state);
}

gboolean
cg_profile_save (CgProfile *self, const char *path, GError **error)
{
  const Opened *opened = get_opened (self);
  g_autoptr (GFile) file = NULL;
  g_autoptr (GBytes) content = NULL;
  g_autofree char *remark = NULL;
  CgWrite write;

  g_return_val_if_fail (opened != NULL && path != NULL, FALSE);

  file = g_file_new_for_path (path);
  write = (CgWrite){ .document = opened->document,
                     .is_document = TRUE,
                     .own_file = opened->document->is_own_format ? opened->file : NULL };
  content = cg_document_write (opened->document, NULL, error);
  if (content == NULL || !cg_safe_write (file, content, &write, &remark, error))
    return FALSE;
  if (remark != NULL)
    g_message ("%s", remark);
  return TRUE;
}

static GListModel *
list_calls (CgFunction *self, CgDirection direction)
{
  g_return_val_if_fail (CG_IS_FUNCTION (self), NULL);

  return cg_calls_list (cg_item_get_entry (self)->figures, cg_item_get_entry (self)->row.node,
                        direction);
}

GListModel *
cg_function_list_callers (CgFunction *self)
{
  return list_calls (self, CG_CALLERS);
}

GListModel *
cg_function_list_callees (CgFunction *self)
{
  return list_calls (self, CG_CALLEES);
}

const gint64 *
cg_cost_array_get_costs (const CgCostArray *self, guint *n_costs)
{
  *n_costs = self->length;
  return self->costs;
}

const char *
cg_note_get_text (const CgNote *self)
{
  return self->text;
}

char *
cg_note_dup_subject (const CgNote *self)
{
  return cg_target_to_string (self->target);
}
