#include "app/cg-view-actions.h"

#include "analysis/costs/cg-detail.h"
#include "app/cg-target-menu.h"
#include "model/cg-names.h"
#include "state/cg-view-settings.h"

static void
change_setting (GSimpleAction *action, GVariant *value, gpointer session)
{
  const CgViewState *old = cg_session_get_state (session);
  CgViewState *state = cg_session_edit (session);

  cg_view_setting_from_variant (g_object_get_data (G_OBJECT (action), "setting"), state, value);

  /* A position means nothing in another drawing. */
  if (cg_view_state_compare (old, state) & CG_CHANGE_GRAPH)
    state->viewport = (CgViewport){ 0 };
  if (state->tree_shape != old->tree_shape)
    cg_set_bytes (&state->zoom_paths[CG_PAGE_TREE], NULL);
  if (state->flame_root != old->flame_root)
    cg_set_bytes (&state->zoom_paths[CG_PAGE_FLAME], NULL);
  /* What was picked on one page is what the next one is about. */
  if (state->page != old->page || state->flame_root != old->flame_root)
    cg_view_state_go_to (state, old->selected);
  cg_session_commit (session, state);
}

static void
change_event (GSimpleAction *action, GVariant *value, gpointer session)
{
  const CgAnalysis *analysis = cg_session_get_analysis (session);
  CgViewState *state = cg_session_edit (session);

  /* Which function is the entry may depend on the event, and the selection must stay. */
  if (state->centre == NULL && analysis->entry != CG_NONE)
    state->centre = cg_target_new_for_node (analysis->graph, analysis->entry);
  if (state->selected == NULL)
    cg_view_state_select (state, state->centre);
  cg_set_string (&state->event, g_variant_get_string (value, NULL));
  state->viewport = (CgViewport){ 0 };
  cg_session_commit (session, state);
}

static void
go_back (GSimpleAction *action, GVariant *parameter, gpointer session)
{
  cg_session_travel (session, -1);
}

static void
go_forward (GSimpleAction *action, GVariant *parameter, gpointer session)
{
  cg_session_travel (session, 1);
}

static void
go_to_entry (GSimpleAction *action, GVariant *parameter, gpointer session)
{
  cg_session_go_to (session, NULL);
}

CgTarget *
cg_view_actions_dup_target (CgSession *session, GVariant *parameter)
{
  CgTarget *target = cg_target_from_variant (parameter);

  return target != NULL ? target : cg_session_dup_selection (session);
}

static void
go_to (GSimpleAction *action, GVariant *parameter, gpointer session)
{
  g_autoptr (CgTarget) target = cg_view_actions_dup_target (session, parameter);
  CgViewState *state = cg_session_edit (session);

  cg_view_state_go_to (state, target);
  /* The Overview does not show the selection. */
  if (g_str_equal (g_action_get_name (G_ACTION (action)), "show-in-graph")
      || state->page == CG_PAGE_OVERVIEW)
    state->page = CG_PAGE_GRAPH;
  if (g_str_equal (g_action_get_name (G_ACTION (action)), "show-in-source"))
    state->page = CG_PAGE_SOURCE;
  cg_session_commit (session, state);
}

static void
copy_name (GSimpleAction *action, GVariant *parameter, gpointer session)
{
  g_autoptr (CgTarget) target = cg_view_actions_dup_target (session, parameter);
  g_autofree char *name = target->kind == CG_TARGET_FUNCTION
                              ? cg_text_for_name (target->function.name)
                              : cg_target_to_string (target);

  gdk_clipboard_set_text (gdk_display_get_clipboard (gdk_display_get_default ()), name);
}

static void
commit_filters (CgSession *session, CgViewState *state)
{
  state->viewport = (CgViewport){ 0 };
  for (CgPage page = 0; page < CG_N_PAGES; page++)
    cg_set_bytes (&state->zoom_paths[page], NULL);
  cg_session_commit (session, state);
}

/* Actions are named after their filters. */
static CgFilterKind
get_filter_kind (gpointer action)
{
  return (CgFilterKind) cg_names_find (cg_filter_kind_names, g_action_get_name (action));
}

static void
add_filter (GSimpleAction *action, GVariant *parameter, gpointer session)
{
  const CgFilterKind kind = get_filter_kind (action);
  g_autoptr (CgTarget) named = cg_view_actions_dup_target (session, parameter);
  g_autoptr (CgTarget) target = cg_target_new (
      &(CgTarget){ .kind = named->kind == CG_TARGET_LINE ? CG_TARGET_FUNCTION : named->kind,
                   .function = named->function });
  CgViewState *state;

  if (!cg_target_has_function (target))
    return;
  state = cg_session_edit (session);
  cg_filters_add (&state->filters, kind, target);
  if (kind == CG_FILTER_FOCUS)
    cg_view_state_go_to (state, target);
  commit_filters (session, state);
}

static void
remove_filter (GSimpleAction *action, GVariant *parameter, gpointer session)
{
  CgViewState *state = cg_session_edit (session);

  if (g_variant_get_uint32 (parameter) < state->filters->len)
    cg_filters_remove (&state->filters, g_variant_get_uint32 (parameter));
  commit_filters (session, state);
}

static void
switch_filter (GSimpleAction *action, GVariant *value, gpointer session)
{
  CgViewState *state = cg_session_edit (session);

  cg_filters_switch (&state->filters, get_filter_kind (action), g_variant_get_boolean (value));
  commit_filters (session, state);
}

static void
add_pattern (GSimpleAction *action, GVariant *pattern, gpointer session)
{
  CgViewState *state = cg_session_edit (session);

  cg_filters_add_pattern (&state->filters, get_filter_kind (action),
                          g_variant_get_string (pattern, NULL));
  commit_filters (session, state);
}

static void
set_member (GStrv *texts, const char *text, gboolean is_member)
{
  g_auto (GStrv) old = *texts;
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  for (char **other = old; *other != NULL; other++)
    if (!g_str_equal (*other, text))
      g_strv_builder_add (builder, *other);
  if (is_member)
    g_strv_builder_add (builder, text);
  *texts = g_strv_builder_end (builder);
}

static void
toggle_column (GSimpleAction *action, GVariant *parameter, gpointer session)
{
  const char *name = g_variant_get_string (parameter, NULL);
  CgViewState *state = cg_session_edit (session);

  set_member (&state->columns, name, !g_strv_contains ((const char *const *) state->columns, name));
  cg_session_commit (session, state);
}

/* The action's name says whose the prefix is, or that its mark goes. */
static void
mark (GSimpleAction *action, GVariant *parameter, gpointer session)
{
  const char *name = g_action_get_name (G_ACTION (action));
  const char *prefix = g_variant_get_string (parameter, NULL);
  CgViewState *state = cg_session_edit (session);

  set_member (&state->mine, prefix, g_str_equal (name, "mark-mine"));
  set_member (&state->not_mine, prefix, g_str_equal (name, "mark-not-mine"));
  cg_session_commit (session, state);
}

static void
zoom_to_depth (GSimpleAction *action, GVariant *parameter, gpointer session)
{
  CgViewState *state = cg_session_edit (session);
  const gboolean has_flame = cg_profile_has_calls (cg_session_get_analysis (session)->profile);
  /* The tree stands in for any page that the profile cannot fill. */
  const CgPage page = state->page == CG_PAGE_MAP || (state->page == CG_PAGE_FLAME && has_flame)
                          ? state->page
                          : CG_PAGE_TREE;
  g_autoptr (GBytes) path = g_steal_pointer (&state->zoom_paths[page]);
  const gsize size = g_variant_get_uint32 (parameter) * sizeof (guint32);

  if (path != NULL && size > 0)
    state->zoom_paths[page] = g_bytes_new_from_bytes (path, 0, MIN (size, g_bytes_get_size (path)));
  cg_session_commit (session, state);
}

/* Takes ownership of @parts. */
static void
commit_parts (CgSession *session, GBytes *parts)
{
  CgViewState *state = cg_session_edit (session);

  g_bytes_unref (state->parts);
  state->parts = parts;
  state->viewport = (CgViewport){ 0 };
  cg_session_commit (session, state);
}

/* The action's name says whether the part is toggled, or becomes the only one. */
static void
select_part (GSimpleAction *action, GVariant *parameter, gpointer session)
{
  const CgAnalysis *analysis = cg_session_get_analysis (session);
  const guint n_parts = cg_profile_count_parts (analysis->profile);
  const guint part = g_variant_get_uint32 (parameter);
  GBytes *asked = cg_session_get_state (session)->parts;
  GBytes *present =
      asked != NULL && g_bytes_get_size (asked) == n_parts ? asked : analysis->figures->parts;
  guint8 *parts;

  if (part >= n_parts)
    return;
  parts = g_str_equal (g_action_get_name (G_ACTION (action)), "toggle-part")
              ? g_memdup2 (g_bytes_get_data (present, NULL), n_parts)
              : g_malloc0 (n_parts);
  parts[part] = !parts[part];
  commit_parts (session, g_bytes_new_take (parts, n_parts));
}

static void
set_parts (GSimpleAction *action, GVariant *parts, gpointer session)
{
  commit_parts (session, g_variant_get_data_as_bytes (parts));
}

static const GActionEntry entries[] = {
  { .name = "back", .activate = go_back },
  { .name = "forward", .activate = go_forward },
  { .name = "go-to-entry", .activate = go_to_entry },
  { .name = "go-to", .activate = go_to, .parameter_type = CG_TARGET_VARIANT_TYPE },
  { .name = "show-in-graph", .activate = go_to, .parameter_type = CG_TARGET_VARIANT_TYPE },
  { .name = "show-in-source", .activate = go_to, .parameter_type = CG_TARGET_VARIANT_TYPE },
  { .name = "copy-name", .activate = copy_name, .parameter_type = CG_TARGET_VARIANT_TYPE },
  { .name = "focus", .activate = add_filter, .parameter_type = CG_TARGET_VARIANT_TYPE },
  { .name = "fold", .activate = add_filter, .parameter_type = CG_TARGET_VARIANT_TYPE },
  { .name = "fold-library", .activate = add_filter, .parameter_type = CG_TARGET_VARIANT_TYPE },
  { .name = "only-library", .activate = add_filter, .parameter_type = CG_TARGET_VARIANT_TYPE },
  { .name = "remove-filter", .activate = remove_filter, .parameter_type = "u" },
  { .name = "collapse-recursion", .state = "false", .change_state = switch_filter },
  { .name = "my-code", .state = "false", .change_state = switch_filter },
  { .name = "split-details", .state = "false", .change_state = switch_filter },
  { .name = "fold-inlined", .state = "false", .change_state = switch_filter },
  { .name = "fold-pattern", .activate = add_pattern, .parameter_type = "s" },
  { .name = "hide-pattern", .activate = add_pattern, .parameter_type = "s" },
  { .name = "mark-mine", .activate = mark, .parameter_type = "s" },
  { .name = "mark-not-mine", .activate = mark, .parameter_type = "s" },
  { .name = "unmark", .activate = mark, .parameter_type = "s" },
  { .name = "event", .parameter_type = "s", .state = "''", .change_state = change_event },
  { .name = "toggle-column", .activate = toggle_column, .parameter_type = "s" },
  { .name = "zoom-to-depth", .activate = zoom_to_depth, .parameter_type = "u" },
  { .name = "toggle-part", .activate = select_part, .parameter_type = "u" },
  { .name = "only-part", .activate = select_part, .parameter_type = "u" },
  { .name = "set-parts", .activate = set_parts, .parameter_type = "ay" },
};

void
cg_action_set_enabled (gpointer map, const char *name, gboolean enabled)
{
  g_simple_action_set_enabled (G_SIMPLE_ACTION (g_action_map_lookup_action (map, name)), enabled);
}

static void
enable_with_document (CgSession *session, CgChange change, GSimpleAction *action)
{
  const CgAnalysis *analysis = cg_session_get_analysis (session);

  g_simple_action_set_enabled (
      action, analysis != NULL
                  && (g_object_get_data (G_OBJECT (action), "needs-functions") == NULL
                      || cg_profile_has_functions (analysis->profile)));
}

void
cg_action_needs_document (gpointer map, const char *name, CgSession *session)
{
  GSimpleAction *action = G_SIMPLE_ACTION (g_action_map_lookup_action (map, name));

  g_signal_connect_object (session, "changed", G_CALLBACK (enable_with_document), action, 0);
  enable_with_document (session, CG_CHANGE_ALL, action);
}

void
cg_action_needs_functions (gpointer map, const char *name, CgSession *session)
{
  g_object_set_data (G_OBJECT (g_action_map_lookup_action (map, name)), "needs-functions", map);
  cg_action_needs_document (map, name, session);
}

static void
set_state (GActionMap *map, const char *name, GVariant *state)
{
  g_simple_action_set_state (G_SIMPLE_ACTION (g_action_map_lookup_action (map, name)), state);
}

static void
mirror_session (CgSession *session, CgChange change, GActionMap *map)
{
  const CgViewState *state = cg_session_get_state (session);
  const CgAnalysis *analysis = cg_session_get_analysis (session);

  for (const CgViewSetting *setting = cg_view_settings;
       setting < cg_view_settings + cg_n_view_settings; setting++)
    if (setting->action != NULL)
      {
        set_state (map, setting->action, cg_view_setting_to_variant (setting, state));
        cg_action_set_enabled (map, setting->action, analysis != NULL);
      }
  /* Back and forward are the first two. */
  for (gsize i = 0; i < G_N_ELEMENTS (entries); i++)
    cg_action_set_enabled (map, entries[i].name,
                           i < 2 ? cg_session_can_travel (session, i == 0 ? -1 : 1)
                                 : analysis != NULL);
  if (analysis == NULL)
    return;
  cg_action_set_enabled (map, "show-in-graph", cg_profile_has_calls (analysis->profile));
  cg_action_set_enabled (map, "show-in-source",
                         (cg_profile_find_detail (analysis->profile) & CG_DETAIL_LINES) != 0);
  set_state (map, "event",
             g_variant_new_string (
                 cg_event_type_get_name (cg_figures_get_event_type (analysis->figures))));
  for (gsize i = 0; i < G_N_ELEMENTS (entries); i++)
    if (entries[i].change_state == switch_filter)
      set_state (map, entries[i].name,
                 g_variant_new_boolean (cg_filters_have (
                     state->filters,
                     get_filter_kind (g_action_map_lookup_action (map, entries[i].name)))));
}

static void
add_setting (GActionMap *map, CgSession *session, const CgViewSetting *setting)
{
  GVariant *value = cg_view_setting_to_variant (setting, cg_session_get_state (session));
  g_autoptr (GSimpleAction) action = g_simple_action_new_stateful (
      setting->action, setting->type != CG_SETTING_BOOLEAN ? g_variant_get_type (value) : NULL,
      value);

  g_object_set_data (G_OBJECT (action), "setting", (gpointer) setting);
  g_signal_connect (action, "change-state", G_CALLBACK (change_setting), session);
  g_action_map_add_action (map, G_ACTION (action));
}

void
cg_view_actions_add (GActionMap *map, CgSession *session)
{
  g_action_map_add_action_entries (map, entries, G_N_ELEMENTS (entries), session);
  for (guint i = 0; i < cg_n_view_settings; i++)
    if (cg_view_settings[i].action != NULL)
      add_setting (map, session, &cg_view_settings[i]);
  g_signal_connect_object (session, "changed", G_CALLBACK (mirror_session), map, 0);
  mirror_session (session, CG_CHANGE_ALL, map);
}
