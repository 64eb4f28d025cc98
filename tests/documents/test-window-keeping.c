/* A random walk of edits, comparisons, reloads, saves and kills, while others change the file,
 * never loses a note or changes what a saved view shows. It uses all of a window but its widgets.
 */

#include "app/cg-job.h"
#include "app/files/cg-edit-keeper.h"
#include "formats/cg-safe-write.h"
#include "formats/document/cg-document-format.h"
#include "support/cg-driver.h"

#include <glib/gstdio.h>

#define N_SEEDS 4
#define N_STEPS 100

typedef struct
{
  GRand *random;
  CgOpenFile *file;
  CgSession *session;
  GFile *path;
  guint serial;

  /* What must be true. Each text is used once. */
  GHashTable *notes;  /* the texts that the window has */
  GHashTable *views;  /* from a name to what the view showed when it was saved */
  GPtrArray *foreign; /* texts that someone else has put in the file since it was read */
  gboolean is_deleted;
  gboolean is_outdated;
} Walk;

static int
pick (Walk *self, guint n)
{
  return g_rand_int_range (self->random, 0, (int) n);
}

static void
settle (void)
{
  wait_until (cg_jobs_are_idle ());
}

static CgDocument *
load_run (int length)
{
  g_autofree char *trace = g_strdup_printf (
      "[{\"name\":\"main\",\"ph\":\"X\",\"ts\":0,\"dur\":%d,\"pid\":1,\"tid\":1},"
      "{\"name\":\"parse\",\"ph\":\"X\",\"ts\":100,\"dur\":300,\"pid\":1,\"tid\":1},"
      "{\"name\":\"solve\",\"ph\":\"X\",\"ts\":500,\"dur\":%d,\"pid\":1,\"tid\":1}]",
      length, length - 600);
  const char *path = cg_test_write ("run.json", trace);
  CgDocument *document = cg_test_load (path);

  g_unlink (path);
  return document;
}

static char *
describe (Walk *self)
{
  const CgAnalysis *analysis = cg_session_get_analysis (self->session);
  const CgFigures *figures = analysis->figures;
  GString *text = g_string_new (NULL);

  g_string_printf (text, "%d", analysis->state->page);
  for (CgId node = 0; node < analysis->graph->n_functions; node++)
    {
      const CgPair pair = figures->comparison != NULL
                              ? cg_figures_get_pair (figures, node, FALSE)
                              : (CgPair){ -1, figures->self[node], CG_VERDICT_NONE };

      g_string_append_printf (text, " %" G_GINT64_FORMAT ":%" G_GINT64_FORMAT, pair.before,
                              pair.after);
    }
  return g_string_free (text, FALSE);
}

static CgAnnotations *
get_annotations (Walk *self)
{
  return cg_session_get_annotations (self->session);
}

static CgNote *
new_note (Walk *self, const CgNote *old)
{
  static const char *const names[] = { "main", "parse", "solve" };
  g_autofree char *text = g_strdup_printf ("note %u", ++self->serial);
  g_autoptr (CgTarget) target =
      pick (self, 4) == 0 ? cg_target_new (
          &(CgTarget){ .kind = CG_TARGET_RANGE, .range = { 0, 1 + pick (self, 9) } })
                          : cg_target_new (&(CgTarget){ .kind = CG_TARGET_FUNCTION,
                                                        .function.name = names[pick (self, 3)] });

  return cg_note_new (target, text, CG_NOTE_PLAIN, old != NULL ? old->stored : NULL);
}

/* Adds, rewrites or deletes a note. */
static CgAnnotations *
dup_edited (Walk *self)
{
  const GPtrArray *notes = get_annotations (self)->notes;
  const CgNote *old =
      notes->len > 0 && pick (self, 2) ? notes->pdata[pick (self, notes->len)] : NULL;
  g_autoptr (CgNote) new = old == NULL || pick (self, 2) ? new_note (self, old) : NULL;

  if (old != NULL)
    g_hash_table_remove (self->notes, old->text);
  if (new != NULL)
    g_hash_table_add (self->notes, g_strdup (new->text));
  return cg_annotations_replace_note (get_annotations (self), old, new);
}

static void
edit_note (Walk *self)
{
  cg_session_annotate (self->session, dup_edited (self));
}

static void
cancel_draft_and_undo (Walk *self)
{
  cg_session_set_draft (self->session, dup_edited (self));
  cg_session_discard_draft (self->session);
  cg_session_revert (self->session, -1);
}

static void
save_view (Walk *self)
{
  char *name = g_strdup_printf ("view %u", ++self->serial);
  g_autoptr (CgSavedView) view =
      cg_saved_view_new (name, name, cg_session_get_state (self->session), NULL);

  g_hash_table_insert (self->views, name, describe (self));
  cg_session_annotate (self->session,
                       cg_annotations_replace_view (get_annotations (self), NULL, view));
}

static void
delete_view (Walk *self)
{
  const GPtrArray *views = get_annotations (self)->views;
  const CgSavedView *view = views->len > 0 ? views->pdata[pick (self, views->len)] : NULL;

  if (view == NULL)
    return;
  g_hash_table_remove (self->views, view->name);
  cg_session_annotate (self->session,
                       cg_annotations_replace_view (get_annotations (self), view, NULL));
}

/* Every base has the same name, and its file is gone at once. */
static void
compare_file (Walk *self)
{
  g_autoptr (CgDocument) base = load_run (700 + pick (self, 5000));

  cg_session_compare_with (self->session, base, "run.json");
}

static void
change_view (Walk *self)
{
  static const CgCompareMode modes[] = { CG_COMPARE_NOTHING, CG_COMPARE_RANGE, CG_COMPARE_REST };
  CgViewState *state = cg_session_edit (self->session);

  state->page = (CgPage) pick (self, CG_N_PAGES);
  state->range = (CgRange){ pick (self, 400000), 500000 + pick (self, 400000) };
  state->compare.base_range = (CgRange){ pick (self, 200000), 200000 + pick (self, 400000) };
  if (pick (self, 2))
    state->compare.mode = modes[pick (self, G_N_ELEMENTS (modes))];
  cg_session_commit (self->session, state);
}

static void
take_in_file (Walk *self)
{
  while (self->foreign->len > 0)
    g_hash_table_add (self->notes, g_ptr_array_steal_index (self->foreign, 0));
  self->is_outdated = FALSE;
}

static void
reload (Walk *self)
{
  cg_open_file_reload (self->file);
  take_in_file (self);
}

/* A save over what someone else wrote must be refused, and succeed after a reload. */
static void
save (Walk *self)
{
  if (self->is_outdated)
    {
      cg_open_file_save (self->file, self->path, FALSE);
      settle ();
      g_assert_true (cg_open_file_is_outdated (self->file));
      reload (self);
      settle ();
    }
  cg_open_file_save (self->file, self->path, FALSE);
  settle ();
  g_assert_false (cg_open_file_is_modified (self->file));
  self->is_deleted = FALSE;
}

/* What a killed window leaves is its record, without the lock. */
static void
kill_and_restart (Walk *self)
{
  g_autoptr (GPtrArray) records = NULL;

  cg_edit_keepers_flush ();
  g_clear_object (&self->file);
  records = cg_recovery_list ();
  self->file = cg_open_file_new ();
  self->session = cg_open_file_get_session (self->file);
  g_assert_cmpuint (records->len, <=, 1);
  if (records->len > 0)
    cg_open_file_recover (self->file, records->pdata[0]);
  else
    cg_open_file_load (self->file, &self->path, 1);
  take_in_file (self);
}

static void
kill_while_typing (Walk *self)
{
  cg_session_set_draft (self->session, dup_edited (self));
  kill_and_restart (self);
}

static void
write_as_another (Walk *self, const CgDocument *document)
{
  g_autoptr (GBytes) content = cg_document_write (document, NULL, NULL);
  g_autofree char *remark = NULL;
  g_autoptr (GError) error = NULL;

  cg_safe_write (self->path, content,
                 &(CgWrite){ .document = document, .is_document = TRUE, .own_file = self->path },
                 &remark, &error);
  g_assert_no_error (error);
  /* Two versions of a file must not have the same time, which is as coarse as the kernel's tick. */
  g_file_set_attribute_uint64 (self->path, G_FILE_ATTRIBUTE_TIME_MODIFIED, ++self->serial,
                               G_FILE_QUERY_INFO_NONE, NULL, NULL);
  self->is_outdated = TRUE;
}

static void
another_adds_note (Walk *self)
{
  g_autoptr (CgDocument) document =
      self->is_deleted ? NULL : cg_test_load (g_file_peek_path (self->path));
  g_autoptr (CgNote) note = new_note (self, NULL);

  if (document == NULL)
    return;
  g_ptr_array_add (document->annotations->notes, cg_note_ref (note));
  g_ptr_array_add (self->foreign, g_strdup (note->text));
  write_as_another (self, document);
}

static void
another_converts_anew (Walk *self)
{
  g_autoptr (CgDocument) fresh = self->is_deleted ? NULL : load_run (1000);

  if (fresh == NULL)
    return;
  write_as_another (self, fresh);
  if (self->foreign->len > 0)
    {
      g_autofree char *kept = run_cli (0, "report", "--json", cg_test_scratch ("walk.callgaze~"));

      assert_contains (kept, (const char *) self->foreign->pdata[0]);
    }
  g_ptr_array_set_size (self->foreign, 0);
}

static void
another_deletes (Walk *self)
{
  g_file_delete (self->path, NULL, NULL);
  g_ptr_array_set_size (self->foreign, 0);
  self->is_deleted = TRUE;
  self->is_outdated = FALSE;
}

static void
assert_nothing_is_lost (Walk *self)
{
  g_autoptr (CgAnnotations) annotations = cg_annotations_ref (get_annotations (self));
  CgViewState *shown = cg_session_edit (self->session);

  for (guint i = 0; i < annotations->notes->len; i++)
    g_assert_true (
        g_hash_table_contains (self->notes, ((const CgNote *) annotations->notes->pdata[i])->text));
  g_assert_cmpuint (annotations->notes->len, ==, g_hash_table_size (self->notes));
  g_assert_cmpuint (annotations->views->len, ==, g_hash_table_size (self->views));
  for (guint i = 0; i < annotations->views->len; i++)
    {
      g_autofree char *figures = NULL;

      cg_session_set_tour_position (self->session, i);
      settle ();
      figures = describe (self);
      g_assert_cmpstr (
          figures, ==,
          g_hash_table_lookup (self->views,
                               ((const CgSavedView *) annotations->views->pdata[i])->name));
    }
  cg_session_commit (self->session, shown);
  settle ();
}

#define STEP(function)                                                                             \
  {                                                                                                \
#function, function                                                                            \
  }

static void
walk (guint32 seed)
{
  static const struct
  {
    const char *name;
    void (*take) (Walk *self);
  } steps[] = {
    STEP (edit_note),
    STEP (edit_note),
    STEP (edit_note),
    STEP (cancel_draft_and_undo),
    STEP (save_view),
    STEP (save_view),
    STEP (delete_view),
    STEP (delete_view),
    STEP (compare_file),
    STEP (compare_file),
    STEP (change_view),
    STEP (reload),
    STEP (reload),
    STEP (save),
    STEP (save),
    STEP (kill_and_restart),
    STEP (kill_while_typing),
    STEP (another_adds_note),
    STEP (another_converts_anew),
    STEP (another_deletes),
  };
  g_autoptr (CgDocument) first = load_run (1000);
  Walk self = { .random = g_rand_new_with_seed (seed),
                .path = g_file_new_for_path (cg_test_save ("walk.callgaze", first)),
                .notes = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
                .views = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free),
                .foreign = g_ptr_array_new_with_free_func (g_free) };

  kill_and_restart (&self);
  settle ();
  for (int i = 0; i < N_STEPS; i++)
    {
      const int step = pick (&self, G_N_ELEMENTS (steps));

      g_debug ("Seed %u: %s", seed, steps[step].name);
      steps[step].take (&self);
      settle ();
      cg_open_file_check (self.file);
      assert_nothing_is_lost (&self);
    }
  save (&self);
  kill_and_restart (&self);
  settle ();
  assert_nothing_is_lost (&self);

  g_object_unref (self.file);
  g_object_unref (self.path);
  g_hash_table_unref (self.notes);
  g_hash_table_unref (self.views);
  g_ptr_array_unref (self.foreign);
  g_rand_free (self.random);
}

static void
test_walk (void)
{
  for (guint32 seed = 0; seed < (g_test_thorough () ? 20 * N_SEEDS : N_SEEDS); seed++)
    walk (seed);
}

int
main (int argc, char **argv)
{
  cg_driver_init (&argc, &argv);
  g_test_add_func ("/window-keeping/walk", test_walk);
  return g_test_run ();
}
