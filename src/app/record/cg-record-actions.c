#include "app/record/cg-record-actions.h"

#include "analysis/compare/cg-common-figures.h"
#include "app/cg-view-actions.h"
#include "app/record/cg-record-dialog.h"
#include "app/record/cg-recordings.h"

#include <glib/gi18n.h>

/* On the GFile object of a fresh recording, which so brings it to whichever window opens it. No
 * file's content can set it. */
#define APPROVED_KEY "approved-recipe"

/* Belongs to the window. */
typedef struct
{
  CgFileWindow *window;
  CgOpenFile *file;
  CgSession *session;
  CgRecipe *approved;  /* may be NULL */
  CgDocument *earlier; /* the last run, while the next one loads */
  GFile *next;
} Recorder;

static void
compare_with_earlier (Recorder *self)
{
  g_autoptr (CgDocument) earlier = NULL;
  CgProfile *profile = cg_session_get_analysis (self->session)->profile;
  g_autoptr (GError) error = NULL;
  const gboolean has_arrived = cg_open_file_get_file (self->file) == self->next;

  /* The notes move to the next run a moment before its profile is shown. */
  if (has_arrived && self->earlier->profile == cg_profile_get_recorded (profile))
    return;
  earlier = g_steal_pointer (&self->earlier);
  g_clear_object (&self->next);
  if (!has_arrived)
    return;
  if (cg_check_comparable (profile, earlier->profile, &error))
    cg_session_compare_with (self->session, earlier, _ ("the earlier run"));
  else
    cg_file_window_tell (self->window, g_utf8_make_valid (error->message, -1));
}

static void
on_file_changed (Recorder *self)
{
  const gboolean is_open = cg_open_file_get_status (self->file) == CG_FILE_OPEN;
  CgRecipe *recipe =
      is_open ? g_object_steal_data (G_OBJECT (cg_open_file_get_file (self->file)), APPROVED_KEY)
              : NULL;

  cg_action_set_enabled (self->window, "record-again", is_open);
  if (recipe != NULL)
    {
      g_clear_pointer (&self->approved, cg_recipe_free);
      self->approved = recipe;
    }
  if (is_open && self->earlier != NULL)
    compare_with_earlier (self);
}

static void
approve (GFile *file, const CgRecipe *recipe)
{
  g_object_set_data_full (G_OBJECT (file), APPROVED_KEY, cg_recipe_copy (recipe),
                          (GDestroyNotify) cg_recipe_free);
}

static void
on_recorded (Recorder *self, GFile *file, const CgRecipe *recipe)
{
  approve (file, recipe);
  cg_file_window_open_files (self->window, &file, 1);
}

static void
on_recorded_again (Recorder *self, GFile *file, const CgRecipe *recipe)
{
  approve (file, recipe);
  g_clear_pointer (&self->earlier, cg_document_unref);
  cg_open_file_load_next_run (self->file, file);
  g_set_object (&self->next, file);
  self->earlier = cg_session_dup_document (self->session);
}

static void
record (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  Recorder *self = data;
  g_autoptr (GPtrArray) recent = cg_recent_recipes_list ();
  const CgRecipe *latest = recent->len > 0 ? recent->pdata[0] : NULL;

  g_signal_connect_swapped (
      cg_record_dialog_show (GTK_WINDOW (self->window), _ ("Record a Program"),
                             self->approved != NULL ? self->approved : latest, CG_RECORD_ASK),
      "recorded", G_CALLBACK (on_recorded), self);
}

static void
record_again (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  Recorder *self = data;
  g_autoptr (CgDocument) document = cg_session_dup_document (self->session);
  g_autoptr (CgRecipe) recipe =
      self->approved != NULL
          ? cg_recipe_copy (self->approved)
          : cg_recipe_new_from_document (document, cg_session_get_analysis (self->session));
  const CgRecordMode mode = self->approved != NULL ? CG_RECORD_AT_ONCE
                            : recipe != NULL       ? CG_RECORD_APPROVE
                                                   : CG_RECORD_ASK;

  g_signal_connect_swapped (
      cg_record_dialog_show (GTK_WINDOW (self->window), _ ("Record Again"), recipe, mode),
      "recorded", G_CALLBACK (on_recorded_again), self);
}

static void
on_unrealize (Recorder *self)
{
  g_signal_handlers_disconnect_by_data (self->file, self);
  g_clear_pointer (&self->approved, cg_recipe_free);
  g_clear_pointer (&self->earlier, cg_document_unref);
  g_clear_object (&self->next);
}

void
cg_record_actions_add (CgFileWindow *window)
{
  static const GActionEntry entries[] = {
    { .name = "record", .activate = record },
    { .name = "record-again", .activate = record_again },
  };
  Recorder *self = g_new0 (Recorder, 1);

  self->window = window;
  self->file = cg_file_window_get_open_file (window);
  self->session = cg_file_window_get_session (window);
  g_object_set_data_full (G_OBJECT (window), "recorder", self, g_free);
  g_action_map_add_action_entries (G_ACTION_MAP (window), entries, G_N_ELEMENTS (entries), self);
  g_signal_connect_swapped (self->file, "changed", G_CALLBACK (on_file_changed), self);
  g_signal_connect_swapped (window, "unrealize", G_CALLBACK (on_unrealize), self);
  on_file_changed (self);
}
