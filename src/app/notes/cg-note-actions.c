#include "app/notes/cg-note-actions.h"

#include "app/cg-target-menu.h"
#include "app/cg-view-actions.h"
#include "app/notes/cg-note-editor.h"
#include "app/notes/cg-view-editor.h"

#include <glib/gi18n.h>

static CgSession *
get_session (gpointer window)
{
  return cg_open_file_get_session (cg_file_window_get_open_file (window));
}

static CgAnnotations *
get_annotations (gpointer window)
{
  return cg_session_get_annotations (get_session (window));
}

static gboolean
is_named (GSimpleAction *action, const char *name)
{
  return g_str_equal (g_action_get_name (G_ACTION (action)), name);
}

/* Returns NULL if there is no such position. */
static gpointer
get_item (const GPtrArray *items, GVariant *position)
{
  return g_variant_get_uint32 (position) < items->len
             ? items->pdata[g_variant_get_uint32 (position)]
             : NULL;
}

static void
write_note (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  g_autoptr (CgTarget) target = parameter != NULL
                                    ? cg_view_actions_dup_target (get_session (window), parameter)
                                    : cg_session_dup_selection (get_session (window));

  cg_note_editor_show (window, get_session (window),
                       is_named (action, "note")
                           ? cg_annotations_find_note (get_annotations (window), target)
                           : NULL,
                       target);
}

static void
write_range_note (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  const CgRange range = cg_session_get_state (get_session (window))->range;
  g_autoptr (CgTarget) target = cg_target_new (
      cg_range_is_whole (range) ? &(CgTarget){ .kind = CG_TARGET_PROFILE }
                                : &(CgTarget){ .kind = CG_TARGET_RANGE, .range = range });

  cg_note_editor_show (window, get_session (window),
                       cg_annotations_find_note (get_annotations (window), target), target);
}

static void
show_range (CgSession *session, CgRange range)
{
  CgViewState *state = cg_session_edit (session);

  state->range = range;
  if (range.from < state->timeline.from || range.to > state->timeline.to)
    state->timeline = CG_WHOLE_RUN;
  cg_session_commit (session, state);
}

static void
edit_note (GSimpleAction *action, GVariant *position, gpointer window)
{
  CgNote *note = get_item (get_annotations (window)->notes, position);

  if (note != NULL)
    cg_note_editor_show (window, get_session (window), note, note->target);
}

static void
show_note (GSimpleAction *action, GVariant *position, gpointer window)
{
  const CgNote *note = get_item (get_annotations (window)->notes, position);
  CgSession *session = get_session (window);

  if (note == NULL)
    return;
  if (note->target->kind == CG_TARGET_PROFILE)
    cg_session_go_to (session, NULL);
  else if (note->target->kind == CG_TARGET_RANGE
           && cg_profile_has_axis (cg_session_get_analysis (session)->profile))
    show_range (session, note->target->range);
  else if (cg_target_find_node (note->target, cg_session_get_analysis (session)->graph) != CG_NONE)
    gtk_widget_activate_action_variant (
        window, note->target->kind == CG_TARGET_LINE ? "win.show-in-source" : "win.go-to",
        cg_target_to_variant (note->target));
  else
    cg_file_window_tell (window,
                         g_strdup (_ ("What this note is about is not among the things shown")));
}

static void
save_view (GSimpleAction *action, GVariant *position, gpointer window)
{
  cg_view_editor_show (window, get_session (window),
                       position != NULL ? get_item (get_annotations (window)->views, position)
                                        : NULL);
}

static void
replace_view (GSimpleAction *action, GVariant *position, gpointer window)
{
  const CgSavedView *old = get_item (get_annotations (window)->views, position);
  g_autoptr (CgSavedView) new = NULL;

  if (old == NULL)
    return;
  if (is_named (action, "update-view"))
    new = cg_saved_view_new (old->name, old->description,
                             cg_session_get_state (get_session (window)), old->stored);
  cg_file_window_tell (
      window, g_strdup_printf (new != NULL ? _ ("Updated “%s”") : _ ("Deleted “%s”"), old->name));
  cg_session_annotate (get_session (window),
                       cg_annotations_replace_view (get_annotations (window), old, new));
}

static void
move_view (GSimpleAction *action, GVariant *positions, gpointer window)
{
  guint from, to;

  g_variant_get (positions, "(uu)", &from, &to);
  if (from != to && MAX (from, to) < get_annotations (window)->views->len)
    cg_session_annotate (get_session (window),
                         cg_annotations_move_view (get_annotations (window), from, to));
}

static void
show_view (GSimpleAction *action, GVariant *position, gpointer window)
{
  cg_session_set_tour_position (get_session (window),
                                position != NULL ? g_variant_get_uint32 (position) : CG_NONE);
}

/* Before a tour, its position is CG_NONE, which the first view follows. */
static void
step_tour (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  const guint position = cg_session_get_tour_position (get_session (window));

  cg_session_set_tour_position (get_session (window),
                                is_named (action, "next-view") ? position + 1 : position - 1);
}

static void
revert (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  cg_session_revert (get_session (window), is_named (action, "undo") ? -1 : 1);
}

static void
enable_steps (CgSession *session, CgChange change, gpointer window)
{
  const guint position = cg_session_get_tour_position (session);

  cg_action_set_enabled (window, "undo", cg_session_can_revert (session, -1));
  cg_action_set_enabled (window, "redo", cg_session_can_revert (session, 1));
  cg_action_set_enabled (window, "next-view", position + 1 < get_annotations (window)->views->len);
  cg_action_set_enabled (window, "previous-view", position != CG_NONE && position > 0);
}

void
cg_note_actions_add (CgFileWindow *window)
{
  static const GActionEntry entries[] = {
    { .name = "note", .activate = write_note, .parameter_type = CG_TARGET_VARIANT_TYPE },
    { .name = "new-note", .activate = write_note },
    { .name = "note-range", .activate = write_range_note },
    { .name = "edit-note", .activate = edit_note, .parameter_type = "u" },
    { .name = "show-note", .activate = show_note, .parameter_type = "u" },
    { .name = "save-view", .activate = save_view },
    { .name = "edit-view", .activate = save_view, .parameter_type = "u" },
    { .name = "update-view", .activate = replace_view, .parameter_type = "u" },
    { .name = "delete-view", .activate = replace_view, .parameter_type = "u" },
    { .name = "move-view", .activate = move_view, .parameter_type = "(uu)" },
    { .name = "show-view", .activate = show_view, .parameter_type = "u" },
    { .name = "end-tour", .activate = show_view },
  };
  static const GActionEntry steps[] = {
    { .name = "next-view", .activate = step_tour },
    { .name = "previous-view", .activate = step_tour },
    { .name = "undo", .activate = revert },
    { .name = "redo", .activate = revert },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (window), entries, G_N_ELEMENTS (entries), window);
  g_action_map_add_action_entries (G_ACTION_MAP (window), steps, G_N_ELEMENTS (steps), window);
  for (gsize i = 0; i < G_N_ELEMENTS (entries); i++)
    cg_action_needs_document (window, entries[i].name, get_session (window));
  g_signal_connect_object (get_session (window), "changed", G_CALLBACK (enable_steps), window, 0);
  enable_steps (get_session (window), CG_CHANGE_ALL, window);
}
