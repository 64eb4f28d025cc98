
#include "formats/callgrind/cg-callgrind.h"

typedef enum
{
  NAMED_OBJECT = 1 << 0,
  NAMED_FILE = 1 << 1,
} Named;

typedef struct
{
  CgProfile *profile;
  const CgSymbols *symbols;
  GString *text;
  guint8 *named_strings; /* Named: what has been given its number */
  guint8 *named_functions;
  gboolean has_definitions;
  gboolean has_addresses;
  CgId function;
  CgId file;
} Writer;

/* The format has no escapes, and a line break would start a record. */
static void
append_line (Writer *self, const char *key, const char *text)
{
  g_string_append (self->text, key);
  for (const char *p = text; *p != '\0'; p++)
    g_string_append_c (self->text, *p == '\n' || *p == '\r' ? ' ' : *p);
  g_string_append_c (self->text, '\n');
}

static void
append_name (Writer *self, const char *key, CgId id, const char *name, gboolean is_known)
{
  g_string_append_printf (self->text, "%s=(%u)", key, id + 1);
  append_line (self, is_known ? "" : " ", is_known ? "" : *name != '\0' ? name : "???");
}

static void
append_string (Writer *self, const char *key, CgId string, Named as)
{
  append_name (self, key, string, cg_symbols_get_string (self->symbols, string),
               (self->named_strings[string] & as) != 0);
  self->named_strings[string] |= (guint8) as;
}

static void
append_function (Writer *self, const char *object_key, const char *file_key, const char *key,
                 CgId function)
{
  append_string (self, object_key, self->symbols->functions.items[function].object, NAMED_OBJECT);
  append_string (self, file_key, self->symbols->functions.items[function].file, NAMED_FILE);
  append_name (self, key, function, cg_symbols_get_name (self->symbols, function),
               self->named_functions[function]);
  self->named_functions[function] = TRUE;
}

static void
enter (Writer *self, CgId function)
{
  g_string_append_c (self->text, '\n');
  append_function (self, "ob", "fl", "fn", function);
  self->function = function;
  self->file = self->symbols->functions.items[function].file;
}

static void
append_position (Writer *self, CgPosition position)
{
  if (self->has_addresses)
    g_string_append_printf (self->text, "0x%" G_GINT64_MODIFIER "x ", position.address);
  g_string_append_printf (self->text, "%u", position.line);
}

static void
append_site (Writer *self, const CgSite *site)
{
  if (site->position.file != self->file)
    append_string (self, "fi", self->file = site->position.file, NAMED_FILE);
  if (site->kind == CG_SITE_CALL)
    append_function (self, "cob", "cfi", "cfn", site->target_function);
  else if (site->kind != CG_SITE_COST)
    {
      if (site->target.file != self->file)
        append_string (self, "jfi", site->target.file, NAMED_FILE);
      /* A jump cannot name an object, so it can only lead to a function that has its number. */
      if (site->target_function != self->function && self->named_functions[site->target_function])
        append_name (self, "jfn", site->target_function, NULL, TRUE);
    }

  if (site->kind == CG_SITE_BRANCH)
    g_string_append_printf (self->text, "jcnd=%" G_GINT64_FORMAT "/%" G_GINT64_FORMAT " ",
                            site->taken, site->count);
  else if (site->kind != CG_SITE_COST)
    g_string_append_printf (self->text, "%s=%" G_GINT64_FORMAT " ",
                            site->kind == CG_SITE_CALL ? "calls" : "jump", site->count);
  if (site->kind != CG_SITE_COST)
    {
      append_position (self, site->target);
      g_string_append_c (self->text, '\n');
    }
  append_position (self, site->position);
  for (guint i = 0; i < site->n_costs; i++)
    g_string_append_printf (self->text, " %" G_GINT64_FORMAT, site->costs[i]);
  g_string_append_c (self->text, '\n');
}

static gboolean
has_addresses (const CgSymbols *symbols, const CgRecords *records)
{
  for (gsize block = 0; block < records->block_functions.length; block++)
    {
      g_auto (CgSiteIter) iter = { 0 };

      for (cg_site_iter_init (&iter, symbols, records, block); cg_site_iter_next (&iter);)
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

      enter (self, records->block_functions.items[block]);
      for (cg_site_iter_init (&iter, self->symbols, records, block); cg_site_iter_next (&iter);)
        append_site (self, &iter.site);
      if (!cg_site_iter_check (&iter, error))
        return FALSE;
    }
  return TRUE;
}

/* For a part that has only stacks: each context as one visit to its function. */
static void
append_contexts (Writer *self, const CgRecords *records)
{
  const gsize n_columns = records->columns.length;
  CgId n_contexts;
  const CgContext *contexts = cg_profile_get_contexts (self->profile, &n_contexts);
  g_autofree CgCost *sums = g_new0 (CgCost, n_contexts * (n_columns + 1));
  g_autofree guint8 *is_active = g_new0 (guint8, n_contexts);

  for (gsize row = 0; row < records->contexts.length; row++)
    {
      const CgId id = records->contexts.items[row];
      const CgContext *context = &contexts[id];
      const CgCost *costs = records->context_costs.items + row * n_columns;
      CgCost *sum = sums + id * (n_columns + 1);

      enter (self, context->function);
      append_site (self,
                   &(CgSite){ .position = cg_context_is_call (context)
                                              ? (CgPosition){ .file = self->file }
                                              : (CgPosition){ 0, context->file, context->line },
                              .costs = costs,
                              .n_costs = (guint) n_columns });
      for (gsize i = 0; i <= n_columns; i++)
        sum[i] =
            cg_cost_add (sum[i], i < n_columns ? costs[i] : records->context_counts.items[row]);
      is_active[id] = TRUE;
    }
  for (CgId id = n_contexts; id-- > 0;)
    {
      const CgContext *context = &contexts[id];
      const CgCost *sum = sums + id * (n_columns + 1);

      if (!is_active[id] || context->parent == CG_NONE)
        continue;
      is_active[context->parent] = TRUE;
      for (gsize i = 0, first = context->parent * (n_columns + 1); i < n_columns; i++)
        sums[first + i] = cg_cost_add (sums[first + i], sum[i]);
      if (!cg_context_is_call (context))
        continue;
      enter (self, contexts[context->parent].function);
      /* KCachegrind leaves out a call that was made no times. */
      append_site (self, &(CgSite){ .kind = CG_SITE_CALL,
                                    .position = { 0, context->line > 0 ? context->file : self->file,
                                                  context->line },
                                    .costs = sum,
                                    .n_costs = (guint) n_columns,
                                    .target_function = context->function,
                                    .count = MAX (sum[n_columns], 1) });
    }
}

static char *
dup_event_name (CgProfile *profile, CgId event)
{
  return g_strdelimit (g_strdup (cg_event_type_get_name (cg_profile_get_event (profile, event))),
                       " \t\r\n:=", '_');
}

static void
append_definitions (Writer *self)
{
  for (CgId id = 0; id < cg_profile_count_events (self->profile); id++)
    {
      CgEventType *event = cg_profile_get_event (self->profile, id);
      const char *formula = cg_event_type_get_formula (event);
      const char *description = cg_event_type_get_description (event);
      g_autofree char *name = dup_event_name (self->profile, id);
      g_autofree char *line =
          g_strconcat (name, formula != NULL ? " = " : "", formula != NULL ? formula : "",
                       description != NULL ? " : " : "", description, NULL);

      /* The format has only sums. */
      if (cg_event_type_get_expression (event) == NULL && (formula != NULL || description != NULL))
        append_line (self, "event: ", line);
    }
}

static void
append_header (Writer *self, CgId part)
{
  static const struct
  {
    const char *key;
    CgInfoField field;
  } lines[] = { { "pid: ", CG_INFO_PID },
                { "thread: ", CG_INFO_THREAD },
                { "cmd: ", CG_INFO_COMMAND } };
  const CgRecords *records = cg_profile_get_records (self->profile, part);

  g_string_append_printf (self->text, "\npart: %u\n", part + 1);
  for (gsize i = 0; i < G_N_ELEMENTS (lines); i++)
    {
      g_autofree char *value = cg_execution_info_dup_text (
          cg_part_get_info (cg_profile_get_part (self->profile, part)), lines[i].field);

      if (value != NULL)
        append_line (self, lines[i].key, value);
    }
  if (!self->has_definitions)
    append_definitions (self);
  self->has_definitions = TRUE;
  append_line (self, "positions: ", self->has_addresses ? "instr line" : "line");
  g_string_append (self->text, "events:");
  for (gsize i = 0; i < records->columns.length; i++)
    {
      g_autofree char *name = dup_event_name (self->profile, records->columns.items[i]);

      g_string_append_printf (self->text, " %s", name);
    }
  g_string_append_c (self->text, '\n');
}

/* The format needs an event in each part, and would add statistics up. */
static gboolean
is_writable (CgProfile *profile, const CgRecords *records)
{
  for (gsize i = 0; i < records->columns.length; i++)
    if (cg_event_type_get_kind (cg_profile_get_event (profile, records->columns.items[i]))
        != CG_EVENT_POINT)
      return TRUE;
  return FALSE;
}

GBytes *
cg_callgrind_write (CgProfile *profile, GError **error)
{
  const CgSymbols *symbols = cg_profile_get_symbols (profile);
  g_autoptr (GString) text = g_string_new ("# callgrind format\nversion: 1\n");
  g_autofree guint8 *named_strings = g_new0 (guint8, cg_symbols_count_strings (symbols));
  g_autofree guint8 *named_functions = g_new0 (guint8, cg_symbols_count_functions (symbols));
  Writer writer = { .profile = profile,
                    .symbols = symbols,
                    .text = text,
                    .named_strings = named_strings,
                    .named_functions = named_functions };

  /* Only in a file from Callgrind does f'2 mean a level of f. */
  append_line (&writer, "creator: ",
               symbols->has_spellings ? "callgrind, converted by Callgaze" : "Callgaze");
  for (CgId part = 0; part < cg_profile_count_parts (profile); part++)
    {
      const CgRecords *records = cg_profile_get_records (profile, part);

      if (!is_writable (profile, records))
        continue;
      writer.has_addresses = has_addresses (symbols, records);
      append_header (&writer, part);
      for (gsize i = 0; i < records->counters.length; i++)
        g_string_append_printf (
            text, "%s %" G_GINT64_FORMAT "%s", i == 0 ? "\nfl=???\nfn=whole program\n0" : "",
            records->counters.items[i], i + 1 == records->counters.length ? "\n" : "");
      if (records->block_functions.length == 0)
        append_contexts (&writer, records);
      else if (!append_blocks (&writer, records, error))
        return NULL;
    }
  return g_string_free_to_bytes (g_steal_pointer (&text));
}
