#include "analysis/filters/cg-marks.h"

#include "analysis/graph/cg-graph-builder.h"
#include "analysis/ownership/cg-ownership.h"
#include "base/cg-memory.h"

/* Each of these adds @mark to the functions that a filter means. */

static void
mark_target (guint8 *marks, guint8 mark, const CgTarget *target, CgProfile *profile,
             gboolean as_written)
{
  const CgSymbols *symbols = cg_profile_get_symbols (profile);
  const CgId named = cg_identity_find (&target->function, symbols);
  g_autoptr (CgCallGraph) graph =
      target->kind == CG_TARGET_CYCLE ? cg_call_graph_build (profile, as_written) : NULL;
  const CgId cycle = graph != NULL ? cg_target_find_node (target, graph) : CG_NONE;

  for (CgId function = 0; function < cg_symbols_count_functions (symbols); function++)
    {
      const CgId node = as_written ? function : symbols->functions.items[function].canonical;

      if (function == named || node == named
          || (cycle != CG_NONE && graph->cycle_of[node] == cycle))
        marks[function] |= mark;
    }
}

static void
mark_library (guint8 *marks, const CgFilter *filter, const CgSymbols *symbols)
{
  const CgId library =
      cg_symbols_find_string (symbols, cg_identity_get_library (&filter->target->function));

  for (CgId function = 0; function < cg_symbols_count_functions (symbols); function++)
    {
      const CgSymbol *symbol = &symbols->functions.items[function];

      if (((symbol->object != CG_EMPTY_STRING ? symbol->object : symbol->file) == library)
          == (filter->kind == CG_FILTER_FOLD_LIBRARY))
        marks[function] |= CG_MARK_FOLDED;
    }
}

/* GLib's patterns step through their text as UTF-8. */
static gboolean
matches (GPatternSpec *pattern, const char *text)
{
  g_autofree char *valid = g_utf8_validate (text, -1, NULL) ? NULL : g_utf8_make_valid (text, -1);

  return *text != '\0' && g_pattern_spec_match_string (pattern, valid != NULL ? valid : text);
}

static void
mark_pattern (guint8 *marks, guint8 mark, const char *text, CgPlainNames *plain_names)
{
  enum
  {
    UNTRIED,
    DIFFERS,
    MATCHES
  };
  const CgSymbols *symbols = plain_names->symbols;
  const CgPlainNames *names = cg_plain_names_fill (plain_names);
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  g_autofree char *glob =
      strpbrk (valid, "*?") != NULL ? g_strdup (valid) : g_strdup_printf ("*%s*", valid);
  g_autoptr (GPatternSpec) pattern = g_pattern_spec_new (glob);
  g_autofree guint8 *verdicts = g_new0 (guint8, cg_symbols_count_strings (symbols));

  for (CgId function = 0; *text != '\0' && function < cg_symbols_count_functions (symbols);
       function++)
    {
      const CgSymbol *symbol = &symbols->functions.items[function];
      const CgId paths[] = { symbol->file, symbol->object };

      for (gsize i = 0; i < G_N_ELEMENTS (paths); i++)
        if (verdicts[paths[i]] == UNTRIED)
          verdicts[paths[i]] =
              matches (pattern, cg_symbols_get_string (symbols, paths[i])) ? MATCHES : DIFFERS;
      if (verdicts[symbol->file] == MATCHES || verdicts[symbol->object] == MATCHES
          || matches (pattern, cg_plain_names_get (names, symbol->canonical)))
        marks[function] |= mark;
    }
}

/* Under a focus the user has said where stacks start, so nothing is lifted off. */
static void
mark_foreign (guint8 *marks, CgProfile *profile, const CgViewState *state)
{
  const CgSymbols *symbols = cg_profile_get_symbols (profile);
  const gboolean lifts = !cg_filters_have (state->filters, CG_FILTER_FOCUS);
  g_autoptr (CgOwnership) ownership = cg_ownership_dup (profile, state->mine, state->not_mine);

  for (CgId function = 0; function < cg_symbols_count_functions (symbols); function++)
    {
      const CgId canonical = symbols->functions.items[function].canonical;

      if (cg_ownership_is_mine (ownership, canonical))
        continue;
      marks[function] |= CG_MARK_FOLDED;
      if (lifts)
        marks[function] |=
            CG_MARK_FOREIGN
            | (cg_ownership_is_plumbing (ownership, canonical) ? CG_MARK_PLUMBING : 0);
    }
}

void
cg_marks_init (CgMarks *self, CgProfile *profile, const CgViewState *state)
{
  const CgSymbols *symbols = cg_profile_get_symbols (profile);
  const gsize n_functions = cg_symbols_count_functions (symbols);
  CgPlainNames *names = cg_plain_names_new (symbols);
  guint8 *marks = cg_new_zeros (guint8, n_functions + 1);
  guint8 all_marks = 0;

  *self = (CgMarks){ .of_function = marks, .focuses = g_ptr_array_new_with_free_func (g_free) };
  for (guint i = 0; i < state->filters->len; i++)
    {
      const CgFilter *filter = &g_array_index (state->filters, CgFilter, i);

      switch (filter->kind)
        {
        case CG_FILTER_FOCUS:
          g_ptr_array_insert (self->focuses, 0, cg_new_zeros (guint8, n_functions + 1));
          mark_target (self->focuses->pdata[0], TRUE, filter->target, profile, state->as_written);
          break;
        case CG_FILTER_FOLD:
          mark_target (marks, CG_MARK_FOLDED, filter->target, profile, state->as_written);
          break;
        case CG_FILTER_FOLD_LIBRARY:
        case CG_FILTER_ONLY_LIBRARY:
          mark_library (marks, filter, symbols);
          break;
        case CG_FILTER_FOLD_PATTERN:
          mark_pattern (marks, CG_MARK_FOLDED, filter->target->function.name, names);
          break;
        case CG_FILTER_HIDE_PATTERN:
          mark_pattern (marks, CG_MARK_HIDDEN, filter->target->function.name, names);
          break;
        case CG_FILTER_MY_CODE:
          mark_foreign (marks, profile, state);
          break;
        case CG_FILTER_FOLD_INLINED:
          self->folds_inlined = TRUE;
          break;
        case CG_FILTER_COLLAPSE_RECURSION:
        case CG_FILTER_LABEL:
        case CG_FILTER_SPLIT_DETAILS:
        default:
          break;
        }
    }
  cg_plain_names_free (names);
  for (gsize function = 0; function < n_functions; function++)
    all_marks |= marks[function];
  self->folds = (all_marks & CG_MARK_FOLDED) != 0;
  self->hides = (all_marks & CG_MARK_HIDDEN) != 0;
}

void
cg_marks_clear (CgMarks *self)
{
  g_clear_pointer (&self->of_function, g_free);
  g_clear_pointer (&self->focuses, g_ptr_array_unref);
}
