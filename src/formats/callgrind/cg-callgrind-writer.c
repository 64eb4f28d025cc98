/* The format has only self costs and calls, without units. What else Callgaze needs to read the
 * same figures back goes into "desc:" lines, which other programs show as remarks. */
#include "analysis/costs/cg-propagation.h"
#include "base/cg-error.h"
#include "formats/callgrind/cg-callgrind-private.h"
#include "formats/callgrind/cg-callgrind-text.h"

#include <glib/gi18n.h>

#define NOT_IN_NAMES " \t\r\n:="

typedef struct
{
  CgProfile *profile;
  CgCallgrindText out;
  CgPartContexts contexts;
  gboolean drops_root_counts;
  gboolean drops_stated_costs;
  gboolean has_estimates;
  gboolean drops_context_points;
} Writer;

static gboolean
has_addresses (const Writer *self, const CgRecords *records)
{
  CgId n_contexts;
  const CgContext *contexts = cg_profile_get_contexts (self->profile, &n_contexts);

  for (gsize row = 0; records->block_functions.length == 0 && row < records->contexts.length; row++)
    if (contexts[records->contexts.items[row]].address != 0)
      return TRUE;
  for (gsize block = 0; block < records->block_functions.length; block++)
    {
      g_auto (CgSiteIter) iter = { 0 };

      for (cg_site_iter_init (&iter, self->out.symbols, records, block); cg_site_iter_next (&iter);)
        if (iter.site.position.address != 0)
          return TRUE;
    }
  return FALSE;
}

static gboolean
append_blocks (Writer *self, const CgRecords *records, GError **error)
{
  for (gsize block = 0; block < records->block_functions.length; block++)
    {
      g_auto (CgSiteIter) iter = { 0 };

      cg_callgrind_text_enter (&self->out, records->block_functions.items[block]);
      for (cg_site_iter_init (&iter, self->out.symbols, records, block); cg_site_iter_next (&iter);)
        cg_callgrind_text_add_site (&self->out, &iter.site);
      if (!cg_site_iter_check (&iter, error))
        return FALSE;
    }
  return TRUE;
}

/* For each context that the part has, a cost for each column. What is unknown is 0. */
typedef struct
{
  CgCostVector own;
  CgCostVector inclusive;
  CgCostVector whole; /* one row, for the function that stands for the whole program */
  gboolean has_whole;
} Sheet;

static CgCost
or_zero (CgCost cost)
{
  return cost != CG_COST_UNKNOWN ? cost : 0;
}

/* An event without self costs is written as the cost of calls alone, so that no program takes it
 * for self cost. The outermost of them come from the whole program, which also holds their total.
 */
static void
fill_column (Writer *self, CgId part, CgId column, Sheet *sheet)
{
  const CgRecords *records = cg_profile_get_records (self->profile, part);
  const gsize n_columns = records->columns.length;
  const CgPropagation propagation =
      cg_propagation_for (self->profile, records->columns.items[column]);
  const CgContextCosts *costs = self->contexts.costs;
  CgId n_contexts;
  const CgContext *contexts = cg_profile_get_contexts (self->profile, &n_contexts);
  CgCost roots = 0;

  cg_part_contexts_fill (&self->contexts, part, records->columns.items[column]);
  if (column == 0)
    {
      cg_vector_reserve (&sheet->own, self->contexts.contexts.length * n_columns);
      cg_vector_reserve (&sheet->inclusive, self->contexts.contexts.length * n_columns);
    }
  for (gsize i = 0; i < self->contexts.contexts.length; i++)
    {
      const CgId id = self->contexts.contexts.items[i];

      sheet->own.items[i * n_columns + column] = propagation.adds_up ? or_zero (costs->own[id]) : 0;
      sheet->inclusive.items[i * n_columns + column] = or_zero (costs->inclusive[id]);
      if (contexts[id].parent == CG_NONE && !propagation.is_self)
        roots = cg_cost_add (roots, costs->inclusive[id]);
      self->drops_context_points |= !propagation.adds_up;
    }
  sheet->has_whole |= !propagation.is_self || records->counters.length > 0;
  cg_vector_push (&sheet->whole,
                  column < records->counters.length ? records->counters.items[column] : roots);
}

static gboolean
has_any (const CgCost *costs, gsize n)
{
  for (gsize i = 0; i < n; i++)
    if (costs[i] != 0)
      return TRUE;
  return FALSE;
}

static void
append_context (Writer *self, const Sheet *sheet, gsize position)
{
  const gsize n_columns = sheet->whole.length;
  const CgId id = self->contexts.contexts.items[position];
  CgId n_contexts;
  const CgContext *contexts = cg_profile_get_contexts (self->profile, &n_contexts);
  const CgContext *context = &contexts[id];
  const CgCost count = or_zero (self->contexts.costs->counts[id]);
  CgSite site = { .costs = sheet->own.items + position * n_columns, .n_costs = (guint) n_columns };
  const gboolean is_alone = context->parent == CG_NONE && !sheet->has_whole;

  if (is_alone || has_any (site.costs, n_columns))
    {
      cg_callgrind_text_enter (&self->out, context->function);
      site.position = !cg_context_is_call (context) && context->line > 0
                          ? (CgPosition){ 0, context->file, context->line }
                          : (CgPosition){ .file = self->out.file };
      site.position.address = !cg_context_is_call (context) ? context->address : 0;
      cg_callgrind_text_add_site (&self->out, &site);
    }
  self->drops_root_counts |= is_alone && count > 0;
  if (is_alone || !cg_context_is_call (context))
    return;

  cg_callgrind_text_enter (
      &self->out, context->parent != CG_NONE ? contexts[context->parent].function : CG_NONE);
  site.kind = CG_SITE_CALL;
  site.position = (CgPosition){ context->address,
                                context->line > 0 ? context->file : self->out.file, context->line };
  site.costs = sheet->inclusive.items + position * n_columns;
  site.target_function = context->function;
  /* KCachegrind leaves out a call that was made no times. */
  site.count = has_any (site.costs, n_columns) ? MAX (count, 1) : count;
  cg_callgrind_text_add_site (&self->out, &site);
}

/* Writes the counters of a part, and its stacks if it has nothing else. */
static void
append_contexts (Writer *self, CgId part)
{
  const CgRecords *records = cg_profile_get_records (self->profile, part);
  const gboolean has_blocks = records->block_functions.length > 0;
  Sheet sheet = { .has_whole = records->counters.length > 0 };

  if (has_blocks)
    cg_vector_append (&sheet.whole, &records->counters);
  for (CgId column = 0; !has_blocks && column < records->columns.length; column++)
    fill_column (self, part, column, &sheet);
  if (sheet.has_whole)
    {
      cg_callgrind_text_enter (&self->out, CG_NONE);
      cg_callgrind_text_add_site (&self->out, &(CgSite){ .costs = sheet.whole.items,
                                                         .n_costs = (guint) sheet.whole.length });
    }
  for (gsize i = 0; !has_blocks && i < self->contexts.contexts.length; i++)
    append_context (self, &sheet, i);
  cg_vector_clear (&sheet.own);
  cg_vector_clear (&sheet.inclusive);
  cg_vector_clear (&sheet.whole);
}

static char *
dup_event_name (CgEventType *event)
{
  return g_strdelimit (g_strdup (cg_event_type_get_name (event)), NOT_IN_NAMES, '_');
}

/* The format has only sums, of events whose names it can spell. */
static gboolean
can_define (CgProfile *profile, CgEventType *event)
{
  guint n_terms;
  const CgTerm *terms = cg_event_type_get_terms (event, &n_terms);

  for (guint i = 0; i < n_terms; i++)
    if (strpbrk (cg_event_type_get_name (cg_profile_get_event (profile, terms[i].event)),
                 NOT_IN_NAMES)
        != NULL)
      return FALSE;
  return n_terms > 0;
}

static void
append_event (Writer *self, CgEventType *event, gboolean is_written, GPtrArray *losses)
{
  const char *formula = cg_event_type_get_formula (event);
  const char *description = cg_event_type_get_description (event);
  g_autofree char *name = dup_event_name (event);
  g_autofree char *line =
      g_strconcat (name, formula != NULL ? " = " : "", formula != NULL ? formula : "",
                   description != NULL ? " : " : "", description, NULL);
  char scale[G_ASCII_DTOSTR_BUF_SIZE];

  if (formula != NULL ? !can_define (self->profile, event) : !is_written)
    {
      g_ptr_array_add (losses, g_strdup_printf (_ ("The event “%s” is left out."),
                                                cg_event_type_get_name (event)));
      return;
    }
  if (!g_str_equal (name, cg_event_type_get_name (event)))
    g_ptr_array_add (losses, g_strdup_printf (_ ("The event “%s” is called “%s”."),
                                              cg_event_type_get_name (event), name));
  if (formula != NULL || description != NULL)
    cg_callgrind_text_add_line (&self->out, "event: ", line);
  /* Even where the name says it all, as these lines fix the order of the events. */
  if (formula == NULL)
    g_string_append_printf (self->out.text, "desc: " CG_DESC_EVENT ": %s %s %s %s\n", name,
                            cg_event_kind_names[cg_event_type_get_kind (event)],
                            cg_unit_names[cg_event_type_get_unit (event)],
                            g_ascii_dtostr (scale, sizeof scale, cg_event_type_get_scale (event)));
}

static void
append_definitions (Writer *self, const CgIdVector *parts, GPtrArray *losses)
{
  g_autofree guint8 *is_written = g_new0 (guint8, cg_profile_count_events (self->profile));

  for (gsize i = 0; i < parts->length; i++)
    {
      const CgIdVector *columns = &cg_profile_get_records (self->profile, parts->items[i])->columns;

      for (gsize column = 0; column < columns->length; column++)
        is_written[columns->items[column]] = TRUE;
    }
  for (CgId event = 0; event < cg_profile_count_events (self->profile); event++)
    append_event (self, cg_profile_get_event (self->profile, event), is_written[event], losses);
  if (!cg_profile_has_call_counts (self->profile))
    cg_callgrind_text_add_line (&self->out, "desc: " CG_DESC_NO_COUNTS ": ", "none");
}

static void
append_origin (Writer *self, CgPart *part)
{
  static const struct
  {
    const char *key;
    CgInfoField field;
  } lines[] = { { "pid: ", CG_INFO_PID },
                { "thread: ", CG_INFO_THREAD },
                { "cmd: ", CG_INFO_COMMAND } };

  for (gsize i = 0; i < G_N_ELEMENTS (lines); i++)
    {
      g_autofree char *value = cg_execution_info_dup_text (cg_part_get_info (part), lines[i].field);

      if (value != NULL && (*value != '-' || lines[i].field == CG_INFO_COMMAND))
        cg_callgrind_text_add_line (&self->out, lines[i].key, value);
    }
  if (*cg_part_get_label (part) != '\0')
    cg_callgrind_text_add_line (&self->out, "desc: " CG_DESC_PART ": ", cg_part_get_label (part));
}

static void
append_columns (Writer *self, const CgRecords *records)
{
  cg_callgrind_text_add_line (&self->out,
                              "positions: ", self->out.has_addresses ? "instr line" : "line");
  g_string_append (self->out.text, "events:");
  for (gsize i = 0; i < records->columns.length; i++)
    {
      g_autofree char *name =
          dup_event_name (cg_profile_get_event (self->profile, records->columns.items[i]));

      g_string_append_printf (self->out.text, " %s", name);
    }
  g_string_append_c (self->out.text, '\n');
}

/* Only Callgrind's own files have recursion levels, and one of those is cut short without this. */
static void
append_totals (Writer *self, CgId part)
{
  const CgRecords *records = cg_profile_get_records (self->profile, part);

  g_string_append (self->out.text, "\ntotals:");
  for (CgId column = 0; column < records->columns.length && records->block_functions.length > 0;
       column++)
    {
      const CgCost counted =
          column < records->counters.length ? records->counters.items[column] : 0;

      g_string_append_printf (self->out.text, " %" G_GINT64_FORMAT,
                              cg_cost_add (counted, cg_records_sum_blocks (records, column)));
    }
  g_string_append_c (self->out.text, '\n');
}

/* The format needs an event in each part, and would add statistics up. */
static gboolean
is_writable (CgProfile *profile, const CgRecords *records)
{
  for (gsize i = 0; i < records->columns.length; i++)
    if (cg_propagation_for (profile, records->columns.items[i]).adds_up)
      return TRUE;
  return FALSE;
}

/* Other programs count every part of a file, so those that are not selected stay out. */
static void
choose_parts (CgProfile *profile, GBytes *selection, CgIdVector *parts, GPtrArray *losses)
{
  const guint n_parts = cg_profile_count_parts (profile);
  const guint8 *selected = selection != NULL && g_bytes_get_size (selection) == n_parts
                               ? g_bytes_get_data (selection, NULL)
                               : NULL;
  guint n_unselected = 0;

  for (CgId id = 0; id < n_parts; id++)
    if (!(selected != NULL ? selected[id]
                           : cg_part_get_selected (cg_profile_get_part (profile, id))))
      n_unselected++;
    else if (is_writable (profile, cg_profile_get_records (profile, id)))
      cg_vector_push (parts, id);
  if (n_unselected > 0)
    g_ptr_array_add (
        losses,
        g_strdup_printf (ngettext ("%'u part that is not selected is left out.",
                                   "%'u parts that are not selected are left out.", n_unselected),
                         n_unselected));
}

static void
list_other_losses (const Writer *self, GPtrArray *losses)
{
  if (self->drops_root_counts)
    g_ptr_array_add (losses, g_strdup (_ ("The outermost functions lose their call counts.")));
  if (self->drops_stated_costs)
    g_ptr_array_add (losses, g_strdup (_ ("Inclusive costs inside cycles become lower bounds.")));
  if (self->has_estimates)
    g_ptr_array_add (
        losses, g_strdup (_ ("The costs of calls are estimates, which the file does not say.")));
  if (self->drops_context_points)
    g_ptr_array_add (losses, g_strdup (_ ("Values that do not add up are written as 0.")));
  if (cg_profile_has_times (self->profile))
    g_ptr_array_add (losses, g_strdup (_ ("The times of the samples are left out.")));
  if (cg_profile_has_heap_logs (self->profile))
    g_ptr_array_add (losses, g_strdup (_ ("Memory over time is left out.")));
}

GBytes *
cg_callgrind_convert (CgProfile *profile, GBytes *selection, GPtrArray *losses, GError **error)
{
  const CgSymbols *symbols = cg_profile_get_symbols (profile);
  g_auto (CgIdVector) parts = { 0 };
  Writer self = { .profile = profile };
  gboolean is_whole = TRUE;
  GBytes *bytes;

  choose_parts (profile, selection, &parts, losses);
  if (parts.length == 0)
    {
      g_set_error_literal (
          error, CG_ERROR, CG_ERROR_NO_DATA,
          _ ("None of the selected parts has costs that a .callgrind file can hold"));
      return NULL;
    }
  cg_callgrind_text_init (&self.out, symbols);
  cg_part_contexts_init (&self.contexts, profile);
  g_string_append (self.out.text, "# callgrind format\nversion: 1\n");
  /* Only in a file from Callgrind does f'2 mean a level of f. */
  cg_callgrind_text_add_line (
      &self.out,
      "creator: ", symbols->has_spellings ? "callgrind, converted by Callgaze" : "Callgaze");
  for (gsize i = 0; is_whole && i < parts.length; i++)
    {
      const CgRecords *records = cg_profile_get_records (profile, parts.items[i]);

      cg_callgrind_text_begin_part (&self.out, has_addresses (&self, records));
      append_origin (&self, cg_profile_get_part (profile, parts.items[i]));
      if (i == 0)
        append_definitions (&self, &parts, losses);
      append_columns (&self, records);
      self.drops_stated_costs |= records->stated_functions.length > 0;
      self.has_estimates |= records->estimates_calls;
      append_contexts (&self, parts.items[i]);
      is_whole = append_blocks (&self, records, error);
      if (symbols->has_spellings)
        append_totals (&self, parts.items[i]);
    }
  list_other_losses (&self, losses);
  bytes = is_whole ? g_string_free_to_bytes (g_steal_pointer (&self.out.text)) : NULL;
  cg_part_contexts_clear (&self.contexts);
  cg_callgrind_text_clear (&self.out);
  return bytes;
}

GBytes *
cg_callgrind_write (CgProfile *profile, GError **error)
{
  g_autoptr (GPtrArray) losses = g_ptr_array_new_with_free_func (g_free);

  return cg_callgrind_convert (profile, NULL, losses, error);
}
