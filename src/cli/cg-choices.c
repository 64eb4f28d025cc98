/* Turns the options that choose figures into a view state. */
#include "analysis/cg-view-analysis.h"
#include "analysis/compare/cg-common-figures.h"
#include "analysis/filters/cg-labels.h"
#include "base/cg-text.h"
#include "cli/cg-command.h"
#include "model/cg-demangle.h"
#include "present/cg-numbers.h"
#include "present/cg-time-text.h"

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
add_filter (const CgCommand *self, CgViewState *state, CgFilterKind kind, const char *name,
            GError **error)
{
  g_autoptr (CgTarget) target = NULL;

  if (kind == CG_FILTER_LABEL && !cg_profile_has_label (self->document->profile, name))
    return cg_command_fail (error, _ ("The profile has no label “%s”"), name);
  if (kind == CG_FILTER_FOLD_PATTERN || kind == CG_FILTER_HIDE_PATTERN || kind == CG_FILTER_LABEL)
    {
      if (*name == '\0')
        return cg_command_fail (error, _ ("A pattern cannot be empty"));
      cg_filters_add_pattern (&state->filters, kind, name);
      return TRUE;
    }
  target = (kind <= CG_FILTER_FOLD ? cg_command_find_function : find_library) (self, name, error);
  if (target == NULL)
    return FALSE;
  cg_filters_add (&state->filters, kind, target);
  if (kind == CG_FILTER_FOCUS)
    cg_view_state_go_to (state, target);
  return TRUE;
}

static gboolean
choose_filters (const CgCommand *self, CgViewState *state, GError **error)
{
  for (CgFilterKind kind = 0; kind < G_N_ELEMENTS (self->filters); kind++)
    {
      if (self->switches[kind])
        cg_filters_switch (&state->filters, kind, TRUE);
      for (char **name = self->filters[kind]; name != NULL && *name != NULL; name++)
        if (!add_filter (self, state, kind, *name, error))
          return FALSE;
    }
  return TRUE;
}

/* On an axis of instructions or bytes, the number counts those. Runs are cut before their axis is
 * known. */
static gboolean
read_time (const CgCommand *self, const char *option, const char *text, CgTime *time,
           GError **error)
{
  char *end;
  double seconds;

  if (text == NULL)
    return TRUE;
  seconds = g_ascii_strtod (text, &end);
  if (end == text || *end != '\0' || !(seconds >= 0))
    return cg_command_fail (error, _ ("%s takes seconds since the start, such as 1.25"), option);
  *time = self->document == NULL
                  || cg_profile_get_axis_unit (self->document->profile) == CG_AXIS_NANOSECONDS
              ? cg_time_from_seconds (seconds)
              : cg_time_clamp (cg_cost_scale (1, seconds));
  return TRUE;
}

static void
warn_of_missing_snapshot (CgProfile *profile, CgRange range)
{
  for (CgId part = 0; part < cg_profile_count_parts (profile); part++)
    {
      const CgHeapLog *log = cg_profile_get_records (profile, part)->heap_log;
      const CgId tick = log != NULL ? cg_heap_log_find_highest (log, range) : CG_NONE;

      if (log == NULL || log->kind != CG_HEAP_SNAPSHOTS
          || (tick != CG_NONE && cg_range_contains (range, log->times.items[tick])))
        continue;
      g_printerr ("%s", _ ("callgaze-cli: warning: the range has no detailed snapshot, so the "
                           "figures are those of the last one before it\n"));
      return;
    }
}

static gboolean
check_range (CgProfile *profile, CgRange range, GError **error)
{
  g_autoptr (GError) fault = NULL;
  g_autofree char *duration = NULL;

  /* A range that starts at 0 and has no end is still one that was asked for. */
  if (!cg_range_check ((CgRange){ 0, 1 }, profile, &fault))
    return cg_command_fail (error, "%s", fault->message);
  if (range.from > range.to)
    return cg_command_fail (error, _ ("The range ends before it starts"));
  duration = cg_text_for_axis_length (profile, cg_profile_get_duration (profile));
  if (range.from > cg_profile_get_duration (profile))
    g_printerr (_ ("callgaze-cli: warning: the range starts after the run, which took %s\n"),
                duration);
  else
    warn_of_missing_snapshot (profile, range);
  return TRUE;
}

gboolean
cg_command_read_range (const CgCommand *self, CgRange *range, GError **error)
{
  return read_time (self, "--from", self->from, &range->from, error)
         && read_time (self, "--to", self->to, &range->to, error);
}

/* Runs were cut to the range when they were read. */
static gboolean
choose_range (const CgCommand *self, CgViewState *state, GError **error)
{
  if (self->as_runs || (self->from == NULL && self->to == NULL))
    return TRUE;
  return cg_command_read_range (self, &state->range, error)
         && check_range (self->document->profile, state->range, error)
         && (self->base == NULL
             || check_range (self->document->state->compare.base->profile, state->range, error));
}

static gboolean
choose_base_range (const CgCommand *self, CgViewState *state, GError **error)
{
  CgRange *range = &state->compare.base_range;
  const gboolean has_range = self->base_from != NULL || self->base_to != NULL;

  if (self->base_is_rest + has_range + (self->base != NULL || self->base_parts != NULL) > 1)
    return cg_command_fail (error, _ ("A profile has one base: a file or parts, a range, or the "
                                      "rest of the run"));
  if (self->base_is_rest && cg_range_is_whole (state->range))
    return cg_command_fail (error, _ ("--base-rest needs a range; give --from or --to"));
  state->compare.mode = has_range ? CG_COMPARE_RANGE : CG_COMPARE_REST;
  *range = CG_WHOLE_RUN;
  return read_time (self, "--base-from", self->base_from, &range->from, error)
         && read_time (self, "--base-to", self->base_to, &range->to, error)
         && check_range (self->document->profile, *range, error);
}

/* @run is "20" or "20-24". */
static gboolean
select_run (const char *run, guint8 *selected, guint n_parts)
{
  const char *dash = strchr (run, '-');
  g_autofree char *start = g_strndup (run, strcspn (run, "-"));
  guint64 first, last;

  if (!g_ascii_string_to_unsigned (start, 10, 1, n_parts, &first, NULL)
      || !g_ascii_string_to_unsigned (dash != NULL ? dash + 1 : start, 10, first, n_parts, &last,
                                      NULL))
    return FALSE;
  memset (selected + first - 1, TRUE, last - first + 1);
  return TRUE;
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
      g_auto (GStrv) runs = g_strsplit (*part, ",", -1);
      gboolean is_valid = *runs != NULL;

      for (char **run = runs; is_valid && *run != NULL; run++)
        is_valid = select_run (*run, selected, n_parts);
      if (!is_valid)
        return cg_command_fail (error, _ ("The profile has no part “%s”. Its parts are 1 to %u."),
                                *part, n_parts);
    }
  return TRUE;
}

static gboolean
choose_comparison (const CgCommand *self, CgViewState *state, GError **error)
{
  CgBase *base = self->base != NULL ? self->document->state->compare.base : NULL;

  state->compare.by_share |= self->by_share;
  state->compare.lists_inclusive |= self->lists_inclusive;
  if (self->base_is_rest || self->base_from != NULL || self->base_to != NULL)
    return choose_base_range (self, state, error);
  if (self->base == NULL && self->base_parts == NULL)
    return TRUE;
  state->compare.mode = CG_COMPARE_PARTS;
  if (base != NULL)
    cg_view_state_compare_with (state, base, NULL);
  return self->base_parts == NULL
         || choose_parts (base != NULL ? base->profile : self->document->profile, self->base_parts,
                          &state->compare.base_parts, error);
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

  if (state != NULL && self->saved_view == NULL && !cg_profile_has_calls (self->document->profile))
    state->page = CG_PAGE_MAP;
  if (state == NULL
      || (self->parts != NULL
          && !choose_parts (self->document->profile, self->parts, &state->parts, error))
      || !choose_range (self, state, error) || !choose_comparison (self, state, error)
      || !choose_filters (self, state, error))
    return NULL;
  state->as_written |= self->as_written;
  if (self->event != NULL)
    {
      g_free (state->event);
      state->event = g_utf8_make_valid (self->event, -1);
    }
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

/* An analysis falls back on another event, which a script must not get in silence. */
static gboolean
check_event (const CgAnalysis *analysis, const CgViewState *state, GError **error)
{
  CgProfile *profile = analysis->profile;
  const CgId chosen = cg_profile_find_event (profile, state->event);
  g_autoptr (GString) names = g_string_new (NULL);

  if (chosen != CG_NONE)
    return state->compare.mode != CG_COMPARE_FILE || analysis->base == NULL
           || cg_find_common_event (profile, chosen, analysis->base) != CG_NONE
           || cg_command_fail (error, _ ("The base has no event “%s” in that unit"), state->event);
  for (CgId event = 0; event < cg_profile_count_events (profile); event++)
    g_string_append_printf (names, " %s",
                            cg_event_type_get_name (cg_profile_get_event (profile, event)));
  return cg_command_fail (error, _ ("The profile has no event “%s”. It has:%s"), state->event,
                          names->str);
}

CgAnalysis *
cg_command_analyse (const CgCommand *self, const CgViewState *state, GError **error)
{
  g_autoptr (CgAnalysis) analysis = cg_analysis_new_for_view (
      self->document->profile, self->document->annotations, state, NULL, NULL, error);

  if (analysis == NULL || (self->event != NULL && !check_event (analysis, state, error)))
    return NULL;
  if (self->function != NULL && cg_target_find_node (state->centre, analysis->graph) == CG_NONE)
    {
      cg_command_fail (error, _ ("The filters leave nothing of “%s”"), self->function);
      return NULL;
    }
  if (state->compare.mode == CG_COMPARE_NOTHING)
    {
      cg_command_warn_idle (self->by_share, "--shares", _ ("without a base"));
      cg_command_warn_idle (self->lists_inclusive, "--inclusive", _ ("without a base"));
    }
  return g_steal_pointer (&analysis);
}
