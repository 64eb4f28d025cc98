/* Turns the options that choose figures into a view state. */
#include "analysis/compare/cg-common-figures.h"
#include "base/cg-text.h"
#include "cli/cg-command.h"
#include "model/cg-demangle.h"

#include <glib/gi18n.h>

#define MAX_LISTED_NAMESAKES 5

static gboolean
is_named (const char *path, const char *name)
{
  return g_str_equal (path, name) || g_str_equal (cg_text_get_basename (path), name);
}

static gboolean
answers_to (const CgIdentity *identity, const char *name, const char *spelling)
{
  const gsize length = strlen (name);
  const char *place;

  if (strncmp (spelling, name, length) != 0)
    return FALSE;
  place = spelling + length;
  return *place == '\0'
         || (*place == '@'
             && (is_named (identity->file, place + 1) || is_named (identity->object, place + 1)));
}

CgTarget *
cg_command_find_function (const CgCommand *self, const char *spelling, GError **error)
{
  const CgSymbols *symbols = cg_profile_get_symbols (self->document->profile);
  g_autoptr (GString) choices = g_string_new (NULL);
  CgTarget fields = { .kind = CG_TARGET_FUNCTION };
  guint n_found = 0;

  for (CgId function = 0; function < cg_symbols_count_functions (symbols); function++)
    {
      const CgIdentity identity = cg_identity_of (symbols, function);
      g_autofree char *plain = cg_demangle (identity.name);

      if (!answers_to (&identity, identity.name, spelling)
          && !answers_to (&identity, plain, spelling))
        continue;
      if (n_found++ < MAX_LISTED_NAMESAKES)
        g_string_append_printf (choices, " %s@%s", identity.name,
                                *identity.file == '\0'
                                        || g_strcmp0 (identity.file, fields.function.file) == 0
                                    ? identity.object
                                    : identity.file);
      fields.function = identity;
    }
  if (n_found == 1)
    return cg_target_new (&fields);
  if (n_found == 0)
    cg_command_fail (error, _ ("The profile has no function “%s”"), spelling);
  else
    cg_command_fail (error, _ ("Several functions are called “%s”. Add the file or object:%s"),
                     spelling, choices->str);
  return NULL;
}

/* Returns one of the library's functions. */
static CgTarget *
find_library (const CgCommand *self, const char *name, GError **error)
{
  const CgSymbols *symbols = cg_profile_get_symbols (self->document->profile);
  CgTarget fields = { .kind = CG_TARGET_FUNCTION };
  const char *found = NULL;

  for (CgId function = 0; function < cg_symbols_count_functions (symbols); function++)
    {
      const CgIdentity identity = cg_identity_of (symbols, function);
      const char *library = cg_identity_get_library (&identity);

      if (!is_named (library, name) || library == found)
        continue;
      if (found != NULL)
        {
          cg_command_fail (error, _ ("Several libraries are called “%s”, such as %s and %s"), name,
                           found, library);
          return NULL;
        }
      found = library;
      fields.function = identity;
    }
  if (found == NULL)
    cg_command_fail (error, _ ("The profile has no library “%s”"), name);
  return found != NULL ? cg_target_new (&fields) : NULL;
}

static gboolean
choose_filters (const CgCommand *self, CgViewState *state, GError **error)
{
  g_autoptr (CgTarget) whole = cg_target_new (&(CgTarget){ .kind = CG_TARGET_PROFILE });

  for (CgFilterKind kind = 0; kind < G_N_ELEMENTS (self->filters); kind++)
    for (char **name = self->filters[kind]; name != NULL && *name != NULL; name++)
      {
        g_autoptr (CgTarget) target =
            (kind <= CG_FILTER_FOLD ? cg_command_find_function : find_library) (self, *name, error);

        if (target == NULL)
          return FALSE;
        cg_filters_add (&state->filters, kind, target);
        if (kind == CG_FILTER_FOCUS)
          cg_view_state_go_to (state, target);
      }
  if (self->collapse_recursion)
    cg_filters_add (&state->filters, CG_FILTER_COLLAPSE_RECURSION, whole);
  return TRUE;
}

static gboolean
choose_event (const CgCommand *self, CgViewState *state, GError **error)
{
  CgProfile *profile = self->profile;
  g_autoptr (GString) names = g_string_new (NULL);
  g_autofree char *name = g_utf8_make_valid (self->event, -1);

  cg_set_string (&state->event, name);
  if (cg_profile_find_event (profile, name) != CG_NONE)
    return TRUE;
  for (CgId event = 0; event < cg_profile_count_events (profile); event++)
    g_string_append_printf (names, " %s",
                            cg_event_type_get_name (cg_profile_get_event (profile, event)));
  return cg_command_fail (error, _ ("The profile has no event “%s”. It has:%s"), name, names->str);
}

static gboolean
choose_parts (CgProfile *profile, char **numbers, GBytes **parts, GError **error)
{
  const guint n_parts = cg_profile_count_parts (profile);
  guint8 *selected = g_new0 (guint8, n_parts);

  g_bytes_unref (*parts);
  *parts = g_bytes_new_take (selected, n_parts);
  for (char **part = numbers; *part != NULL; part++)
    {
      guint64 number;

      if (!g_ascii_string_to_unsigned (*part, 10, 1, n_parts, &number, NULL))
        return cg_command_fail (error, _ ("The profile has no part “%s”. Its parts are 1 to %u."),
                                *part, n_parts);
      selected[number - 1] = TRUE;
    }
  return TRUE;
}

static gboolean
choose_comparison (const CgCommand *self, CgViewState *state, GError **error)
{
  CgProfile *other = self->base != NULL ? self->base_profile : self->profile;
  const CgId event =
      self->event != NULL ? cg_profile_find_event (self->profile, state->event) : CG_NONE;

  state->compare.by_share |= self->by_share;
  state->compare.lists_inclusive |= self->lists_inclusive;
  if (self->base == NULL && self->base_parts == NULL)
    return TRUE;
  state->compare.mode = self->base != NULL ? CG_COMPARE_FILE : CG_COMPARE_PARTS;
  if (event != CG_NONE && cg_find_common_event (self->profile, event, other) == CG_NONE)
    return cg_command_fail (error, _ ("The base has no event “%s” in that unit"), state->event);
  return self->base_parts == NULL
         || choose_parts (other, self->base_parts, &state->compare.base_parts, error);
}

static CgViewState *
dup_saved_view (const CgCommand *self, GError **error)
{
  const GPtrArray *views = self->document->annotations->views;

  for (guint i = 0; i < views->len; i++)
    if (g_str_equal (((const CgSavedView *) views->pdata[i])->name, self->saved_view))
      return cg_view_state_copy (((const CgSavedView *) views->pdata[i])->state);
  cg_command_fail (error, _ ("The file has no saved view “%s”"), self->saved_view);
  return NULL;
}

CgViewState *
cg_command_dup_state (const CgCommand *self, GError **error)
{
  g_autoptr (CgViewState) state =
      self->saved_view != NULL ? dup_saved_view (self, error) : cg_view_state_new ();
  g_autoptr (CgTarget) function = NULL;

  if (state != NULL && self->saved_view == NULL && !cg_profile_has_calls (self->profile))
    state->page = CG_PAGE_MAP;
  if (state == NULL || (self->event != NULL && !choose_event (self, state, error))
      || (self->parts != NULL && !choose_parts (self->profile, self->parts, &state->parts, error))
      || !choose_comparison (self, state, error) || !choose_filters (self, state, error))
    return NULL;
  state->as_written |= self->as_written;
  if (self->search != NULL)
    {
      g_free (state->search);
      state->search = g_utf8_make_valid (self->search, -1);
    }
  if (self->function != NULL)
    {
      function = cg_command_find_function (self, self->function, error);
      if (function == NULL)
        return NULL;
      cg_view_state_go_to (state, function);
    }
  return g_steal_pointer (&state);
}

CgAnalysis *
cg_command_analyse (const CgCommand *self, const CgViewState *state, GError **error)
{
  g_autoptr (CgAnalysis) analysis =
      cg_analysis_new_with_base (self->profile, self->base_profile, state, NULL, NULL, error);

  if (analysis != NULL && self->function != NULL
      && cg_target_find_node (state->centre, analysis->graph) == CG_NONE)
    {
      cg_command_fail (error, _ ("The filters leave nothing of “%s”"), self->function);
      return NULL;
    }
  return g_steal_pointer (&analysis);
}
