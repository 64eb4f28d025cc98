#include "formats/gprof/cg-gprof.h"

#include "base/cg-error.h"
#include "base/cg-id-map.h"
#include "formats/arcs/cg-arcs.h"
#include "formats/io/cg-lines.h"

#include <glib/gi18n.h>

typedef enum
{
  IN_PROSE,
  IN_FLAT_TABLE,
  IN_GRAPH,
} Section;

typedef struct
{
  CgArcs graph;
  CgArcs flat;
  CgIdMap rows;           /* of the graph's functions, by gprof's index */
  CgByteVector has_entry; /* for each of them: it has a line of its own */
  Section section;
  gboolean is_in_entry;  /* some line of it has been read */
  gboolean is_past_name; /* so the lines are the callees */
  CgId function;         /* of the entry; CG_NONE for a cycle as a whole */
} Reader;

static gboolean
has_line (const char *head, const char *start)
{
  for (const char *p = head; (p = strstr (p, start)) != NULL; p++)
    if (p == head || p[-1] == '\n' || p[-1] == '\f')
      return TRUE;
  return FALSE;
}

gboolean
cg_gprof_recognise (const char *head, gsize length)
{
  return has_line (head, "Flat profile:") || has_line (head, "call graph profile:")
         || has_line (head, "granularity: each sample hit");
}

static CgSpan
peek_word (CgSpan line)
{
  const char *end = line.start;

  while (end < line.end && !cg_is_blank (*end))
    end++;
  return (CgSpan){ line.start, end };
}

static void
drop_word (CgSpan *line)
{
  line->start = MIN (cg_skip_blanks (peek_word (*line).end), line->end);
}

static gboolean
consists_of (CgSpan word, const char *characters)
{
  return word.start < word.end && strspn (word.start, characters) >= cg_span_length (word);
}

/* Times always have decimals, which tells them from counts. */
static gboolean
take_time (CgSpan *line, CgCost *nanoseconds)
{
  const CgSpan word = peek_word (*line);

  if (!consists_of (word, "0123456789.") || memchr (word.start, '.', cg_span_length (word)) == NULL)
    return FALSE;
  *nanoseconds = cg_time_from_seconds (g_ascii_strtod (word.start, NULL));
  drop_word (line);
  return TRUE;
}

/* Reads the first number of "3", "3/10" or "3+7". */
static gboolean
take_count (CgSpan *line, CgCost *count)
{
  const CgSpan word = peek_word (*line);

  if (!consists_of (word, "0123456789/+") || cg_scan_cost (word.start, count) == NULL)
    return FALSE;
  drop_word (line);
  return TRUE;
}

/* Cuts off an end such as "[4]" or "<cycle 4>", and returns its number, or 0. */
static guint32
take_suffix (CgSpan *name, const char *opening, char closing)
{
  CgSpan rest = { name->start, name->end - 1 };
  guint64 number = 0;

  if (name->start == name->end || *rest.end != closing)
    return 0;
  while (rest.end > rest.start && cg_is_digit (rest.end[-1]))
    rest.end--;
  if (!cg_span_ends_with (rest, opening) || cg_scan_number (rest.end, &number) == NULL)
    return 0;
  name->end = cg_trim_end (name->start, rest.end - strlen (opening));
  return (guint32) MIN (number, G_MAXUINT32);
}

/* The index is in round brackets if the function's own entry is not printed. */
static guint32
take_index (CgSpan *name)
{
  const guint32 index = take_suffix (name, " [", ']');

  return index != 0 ? index : take_suffix (name, " (", ')');
}

/* Returns CG_NONE if @name lacks an index. */
static CgId
find_function (Reader *self, CgSpan name, gboolean *is_in_cycle)
{
  const guint32 index = take_index (&name);

  *is_in_cycle = take_suffix (&name, " <cycle ", '>') != 0;
  if (index == 0 || name.start == name.end)
    return CG_NONE;
  if (cg_id_map_add (&self->rows, index))
    {
      cg_vector_push (&self->graph.functions,
                      ((CgArcsFunction){
                          { .name = cg_arcs_intern (&self->graph, name) }, 0, CG_COST_UNKNOWN }));
      cg_vector_push (&self->has_entry, FALSE);
    }
  return cg_id_map_find (&self->rows, index);
}

static gboolean
read_name_line (Reader *self, CgSpan line)
{
  CgCost percent, own, children, count;
  gboolean is_in_cycle;

  self->is_past_name = TRUE;
  self->function = CG_NONE;
  drop_word (&line);
  if (!take_time (&line, &percent) || !take_time (&line, &own) || !take_time (&line, &children))
    return FALSE;
  take_count (&line, &count);
  if (cg_span_starts_with (line, "<cycle "))
    return TRUE;
  self->function = find_function (self, line, &is_in_cycle);
  if (self->function == CG_NONE)
    return FALSE;
  self->has_entry.items[self->function] = TRUE;
  self->graph.functions.items[self->function].self = own;
  /* The figure of a cycle's member leaves out the other members. */
  if (!is_in_cycle)
    self->graph.functions.items[self->function].inclusive = cg_cost_add (own, children);
  return TRUE;
}

/* A recursive call, or one inside a cycle, has a count alone. */
static gboolean
read_callee_line (Reader *self, CgSpan line)
{
  CgCost own = 0, children = 0;
  CgArc arc = { .caller = self->function };
  gboolean is_in_cycle;

  if ((take_time (&line, &own) && !take_time (&line, &children)) || !take_count (&line, &arc.count))
    return FALSE;
  arc.callee = find_function (self, line, &is_in_cycle);
  arc.cost = cg_cost_add (own, children);
  if (arc.callee != CG_NONE)
    cg_vector_push (&self->graph.arcs, arc);
  return arc.callee != CG_NONE;
}

/* Each call is printed twice, so the callers above a function's line are passed over. */
static gboolean
read_graph_line (Reader *self, CgSpan line)
{
  const gboolean is_rule = consists_of (line, "-");

  self->is_in_entry = !is_rule;
  self->is_past_name &= !is_rule;
  if (*line.start == '[')
    return read_name_line (self, line);
  return !self->is_past_name || self->function == CG_NONE || read_callee_line (self, line);
}

static gboolean
read_flat_line (Reader *self, CgSpan line)
{
  CgCost percent, cumulative, own, count, own_per_call, per_call;

  if (!take_time (&line, &percent) || !take_time (&line, &cumulative) || !take_time (&line, &own))
    return FALSE;
  if (take_count (&line, &count)
      && !(take_time (&line, &own_per_call) && take_time (&line, &per_call)))
    return FALSE;
  take_index (&line);
  take_suffix (&line, " <cycle ", '>');
  if (line.start == line.end)
    return FALSE;
  cg_vector_push (
      &self->flat.functions,
      ((CgArcsFunction){ { .name = cg_arcs_intern (&self->flat, line) }, own, CG_COST_UNKNOWN }));
  return TRUE;
}

/* Returns FALSE for a line of a table that cannot be read. */
static gboolean
read_line (Reader *self, CgSpan line)
{
  const CgSpan text = { MIN (cg_skip_blanks (line.start), line.end), line.end };
  const gboolean is_empty = text.start == text.end;

  if (*line.start == '\f' || (is_empty && self->section == IN_FLAT_TABLE)
      || cg_span_starts_with (text, "This table describes")
      || cg_span_starts_with (text, "Index by function name") || cg_span_is (text, "flat profile:"))
    self->section = IN_PROSE;
  else if (cg_span_starts_with (text, "time ") && cg_span_ends_with (text, " name")
           && g_strstr_len (text.start, text.end - text.start, " seconds ") != NULL)
    self->section = IN_FLAT_TABLE;
  else if (cg_span_starts_with (line, "index ")
           && g_strstr_len (text.start, text.end - text.start, " self ") != NULL)
    self->section = IN_GRAPH;
  else if (self->section != IN_PROSE && !is_empty)
    return self->section == IN_GRAPH ? read_graph_line (self, text) : read_flat_line (self, text);
  return TRUE;
}

/* The flat table has every function, where options or a cut left some out of the graph. */
static void
complete_graph (Reader *self)
{
  g_auto (CgIdMap) names = { 0 };
  g_auto (CgIdVector) rows = { 0 };

  for (CgId row = 0; row < self->graph.functions.length; row++)
    if (cg_id_map_add (&names, self->graph.functions.items[row].definition.name))
      cg_vector_push (&rows, row);
  for (gsize i = 0; i < self->flat.functions.length; i++)
    {
      const CgArcsFunction *function = &self->flat.functions.items[i];
      const CgId known = cg_id_map_find (&names, function->definition.name);

      if (known == CG_NONE)
        cg_vector_push (&self->graph.functions, *function);
      else if (!self->has_entry.items[rows.items[known]])
        self->graph.functions.items[rows.items[known]].self = function->self;
    }
}

/* Static functions of several files can have one name, and gprof names no files. */
static void
number_namesakes (CgArcs *arcs)
{
  const CgSymbols *symbols = cg_builder_get_symbols (arcs->builder);
  g_autofree guint *uses = g_new0 (guint, cg_symbols_count_strings (symbols));

  for (gsize i = 0; i < arcs->functions.length; i++)
    {
      CgId *name = &arcs->functions.items[i].definition.name;

      if (++uses[*name] > 1)
        {
          g_autofree char *numbered =
              g_strdup_printf ("%s (%u)", cg_symbols_get_string (symbols, *name), uses[*name]);

          *name = cg_arcs_intern (arcs, cg_span_of (numbered));
        }
    }
}

static gboolean
read_lines (Reader *self, const CgReading *reading, GError **error)
{
  g_auto (CgLines) lines = { 0 };
  GError *failure = NULL;
  CgSpan line;

  cg_lines_init (&lines, reading->input);
  while (cg_lines_next_line (&lines, &line, &failure)
         && (lines.number % 1024 != 0 || cg_builder_check_limits (reading->builder, &failure)))
    if (!read_line (self, line))
      cg_builder_warn_of_damage (reading->builder, lines.number,
                                 _ ("The line is not a row of gprof's table, and is left out"));
  if (self->section == IN_GRAPH && self->is_in_entry && self->graph.functions.length > 0)
    cg_builder_warn_of_damage (reading->builder, lines.number,
                               _ ("The call graph is cut short, so calls are missing"));
  else if (self->graph.functions.length == 0 && self->flat.functions.length > 0)
    cg_builder_warn (reading->builder, 0,
                     _ ("The file has no call graph, so calls and their counts are left out. Run "
                        "gprof without “-p”, on a program that was compiled with “-pg”."));
  return cg_reading_forgive (reading, failure, lines.number + 1, error);
}

gboolean
cg_gprof_read (const CgReading *reading, GError **error)
{
  Reader self = { .graph.builder = reading->builder, .flat.builder = reading->builder };
  gboolean is_read = read_lines (&self, reading, error);

  self.graph.are_shared_out = self.graph.arcs.length > 0;
  cg_builder_set_has_call_counts (reading->builder, self.graph.arcs.length > 0);
  complete_graph (&self);
  number_namesakes (&self.graph);
  is_read = is_read && cg_arcs_finish (&self.graph, error) != NULL;
  cg_arcs_clear (&self.graph);
  cg_arcs_clear (&self.flat);
  cg_id_map_clear (&self.rows);
  cg_vector_clear (&self.has_entry);
  return is_read;
}
