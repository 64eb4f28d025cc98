#include "app/files/cg-compare-actions.h"

#include "analysis/compare/cg-common-figures.h"
#include "app/cg-job.h"
#include "app/cg-view-actions.h"
#include "app/cg-widgets.h"
#include "app/files/cg-chooser.h"
#include "app/files/cg-disk-jobs.h"
#include "formats/cg-loader.h"
#include "model/cg-part-groups.h"
#include "model/cg-runs.h"

#include <glib/gi18n.h>

/* Belongs to the window. */
typedef struct
{
  CgFileWindow *window;
  CgOpenFile *file;
  CgSession *session;
  CgJob job;
  char *name;
  CgDocument *waiting; /* a base that has loaded first */
} Comparer;

static void
refuse (const Comparer *self, const char *cause)
{
  g_autofree char *heading = g_strdup_printf (_ ("Could Not Compare With “%s”"), self->name);
  g_autofree char *message = g_utf8_make_valid (cause, -1);

  cg_show_error (GTK_WIDGET (self->window), heading, message);
}

/* Against runs, the window's own files are runs too, and must not stay added up. */
static void
match_base (const Comparer *self, const CgBase *base)
{
  if (base != NULL && base->profile != NULL && cg_profile_has_runs (base->profile))
    cg_open_file_take_as_runs (self->file);
}

static void
start_when_ready (Comparer *self)
{
  const CgAnalysis *analysis = cg_session_get_analysis (self->session);
  g_autoptr (CgDocument) base =
      analysis != NULL && self->waiting != NULL
              && self->waiting->profile != cg_profile_get_recorded (analysis->profile)
          ? g_steal_pointer (&self->waiting)
          : NULL;
  g_autoptr (GError) error = NULL;

  if (base == NULL)
    return;
  if (base->profile == NULL || !cg_check_comparable (analysis->profile, base->profile, &error))
    refuse (self, base->profile == NULL ? base->damage : error->message);
  else
    {
      cg_session_compare_with (self->session, base, self->name);
      if (cg_profile_has_runs (base->profile))
        cg_open_file_take_as_runs (self->file);
    }
}

/* A base is read as the profile is, with the binaries that the user has located. */
static gpointer
load (gpointer order, GCancellable *cancellable, GError **error)
{
  return cg_load_order_read (order, cancellable, error);
}

/* A base waits only for the load that is under way, and not for one that was cancelled or failed.
 */
static void
on_file_changed (Comparer *self)
{
  const CgFileStatus status = cg_open_file_get_status (self->file);

  if (status == CG_FILE_LOADING)
    return;
  start_when_ready (self);
  g_clear_pointer (&self->waiting, cg_document_unref);
  if (status != CG_FILE_OPEN)
    cg_job_cancel (&self->job);
  else /* A recovered view brings its base. */
    match_base (self, cg_session_get_state (self->session)->compare.base);
}

static void
on_loaded (gpointer owner, gpointer document, const GError *error)
{
  Comparer *self = owner;

  if (error != NULL)
    {
      refuse (self, error->message);
      return;
    }
  self->waiting = cg_document_ref (document);
  start_when_ready (self);
}

static void
compare_with (GtkWindow *window, GFile *const *files, guint n_files)
{
  static const CgJobKind kind = { load, on_loaded, cg_load_order_free,
                                  (GDestroyNotify) cg_document_unref };
  Comparer *self = g_object_get_data (G_OBJECT (window), "comparer");
  CgLoadOrder *order = g_new0 (CgLoadOrder, 1);

  g_free (self->name);
  self->name = n_files > 1 ? cg_parts_kind_count (CG_PARTS_RUNS, n_files)
                           : cg_file_dup_display_name (files[0]);
  g_clear_pointer (&self->waiting, cg_document_unref);
  if (cg_session_get_analysis (self->session) != NULL)
    cg_file_window_tell (self->window, g_strdup_printf (_ ("Opening “%s”…"), self->name));
  order->files = g_ptr_array_new_with_free_func (g_object_unref);
  for (guint i = 0; i < n_files; i++)
    g_ptr_array_add (order->files, g_object_ref (files[i]));
  order->binaries = g_strdupv ((GStrv) cg_open_file_get_binaries (self->file));
  order->as_runs = cg_files_may_be_runs (order->files);
  cg_job_start (&self->job, &kind, order, self);
}

static void
choose (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  Comparer *self = data;

  cg_choose_files (GTK_WINDOW (self->window), _ ("Choose the Earlier Profile, or Several Runs"),
                   cg_open_file_get_file (self->file), FALSE, compare_with);
}

static void
choose_folder (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  Comparer *self = data;

  cg_choose_files (GTK_WINDOW (self->window), _ ("Choose the Folder of Earlier Runs"),
                   cg_open_file_get_file (self->file), TRUE, compare_with);
}

static void
compare_uri (GSimpleAction *action, GVariant *uri, gpointer data)
{
  const Comparer *self = data;
  g_autoptr (GFile) file = g_file_new_for_uri (g_variant_get_string (uri, NULL));

  compare_with (GTK_WINDOW (self->window), &file, 1);
}

/* The file has been recorded anew, and what the window shows becomes its base. */
static void
compare_reloaded (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  Comparer *self = data;

  cg_job_cancel (&self->job);
  cg_set_string (&self->name, _ ("the earlier run"));
  g_clear_pointer (&self->waiting, cg_document_unref);
  self->waiting = cg_session_dup_document (self->session);
  cg_open_file_reload (self->file);
  on_file_changed (self);
}

/* The selected parts become the side before, and the others, if there are any, the side after. */
static void
compare_parts (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  const Comparer *self = data;
  const CgFigures *figures = cg_session_get_analysis (self->session)->figures;
  const gsize n_parts = g_bytes_get_size (figures->parts);
  guint8 *others = g_new0 (guint8, n_parts);
  g_autoptr (GBytes) rest = g_bytes_new_take (others, n_parts);
  CgViewState *state = cg_session_edit (self->session);

  for (CgId part = 0; part < n_parts; part++)
    others[part] = !cg_figures_has_part (figures, part);
  state->compare.mode = CG_COMPARE_PARTS;
  state->compare.is_swapped = FALSE;
  cg_set_bytes (&state->compare.base_parts, figures->parts);
  if (memchr (others, TRUE, n_parts) != NULL)
    cg_set_bytes (&state->parts, rest);
  cg_session_commit (self->session, state);
}

static void
on_unrealize (Comparer *self)
{
  cg_job_cancel (&self->job);
  g_signal_handlers_disconnect_by_data (self->file, self);
  g_clear_pointer (&self->waiting, cg_document_unref);
  g_clear_pointer (&self->name, g_free);
}

void
cg_compare_actions_add (CgFileWindow *window)
{
  static const GActionEntry entries[] = {
    { .name = "compare-with", .activate = choose },
    { .name = "compare-with-folder", .activate = choose_folder },
    { .name = "compare-reloaded", .activate = compare_reloaded },
    { .name = "compare-parts", .activate = compare_parts },
    { .name = "compare-uri", .activate = compare_uri, .parameter_type = "s" },
  };
  Comparer *self = g_new0 (Comparer, 1);

  self->window = window;
  self->file = cg_file_window_get_open_file (window);
  self->session = cg_file_window_get_session (window);
  g_object_set_data_full (G_OBJECT (window), "comparer", self, g_free);
  g_action_map_add_action_entries (G_ACTION_MAP (window), entries, G_N_ELEMENTS (entries), self);
  cg_action_needs_functions (window, "compare-with", self->session);
  cg_action_needs_functions (window, "compare-with-folder", self->session);
  cg_action_needs_functions (window, "compare-reloaded", self->session);
  cg_action_needs_functions (window, "compare-parts", self->session);
  g_signal_connect_swapped (self->file, "changed", G_CALLBACK (on_file_changed), self);
  g_signal_connect_swapped (window, "unrealize", G_CALLBACK (on_unrealize), self);
}
