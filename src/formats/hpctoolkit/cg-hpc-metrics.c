#include "base/cg-error.h"
#include "formats/hpctoolkit/cg-hpc-experiment.h"
#include "formats/io/cg-xml.h"

#include <glib/gi18n.h>
#include <math.h>

/* Turns the metrics of experiment.xml into events. */

/* Values in the XML have six significant digits. */
#define PRECISION 1e-5
#define MAX_COLUMNS 10000

static const char *const statistics[] = { ":Mean", ":StdDev", ":CfVar", ":Min", ":Max" };
static const char *const helpers[] = { ":accum2", ":num-src" };

static char *
dup_base_name (const char *name)
{
  static const char *const endings[] = { " (I)", " (E)", ":Sum" };
  char *base = g_strdup (name);

  for (gsize i = 0; i < G_N_ELEMENTS (endings); i++)
    if (g_str_has_suffix (base, endings[i]))
      base[strlen (base) - strlen (endings[i])] = '\0';
  return base;
}

static gboolean
has_any (const char *name, const char *const *marks, gsize n_marks)
{
  for (gsize i = 0; i < n_marks; i++)
    if (strstr (name, marks[i]) != NULL)
      return TRUE;
  return FALSE;
}

void
cg_hpc_experiment_add_column (CgHpcExperiment *self, const char **attributes)
{
  const char *name = cg_xml_get (attributes, "n", "count");
  const char *values = cg_xml_get (attributes, "v", "raw");
  const char *type = cg_xml_get (attributes, "t", "nil");
  CgHpcColumn column = { .id = cg_hpc_get_number (attributes, "i"),
                         .order = cg_hpc_get_number (attributes, "o"),
                         .is_exclusive = g_str_equal (type, "exclusive"),
                         .is_hidden = has_any (name, helpers, G_N_ELEMENTS (helpers)),
                         .period = 1,
                         .metric = CG_NONE };

  if (self->columns.length == MAX_COLUMNS)
    {
      cg_builder_warn (self->reading->builder, 0,
                       _ ("The metric “%s” is past the limit of %'d, and is left out"), name,
                       MAX_COLUMNS);
      return;
    }
  column.name = g_strdup (name);
  column.base_name = dup_base_name (name);
  if (g_str_equal (values, "raw"))
    column.role = CG_HPC_RAW;
  else if (g_str_equal (values, "derived") || g_str_equal (values, "formula"))
    column.role = CG_HPC_FORMULA;
  else if (column.is_hidden || g_str_equal (type, "nil")
           || has_any (name, statistics, G_N_ELEMENTS (statistics)))
    column.role = CG_HPC_STATISTIC;
  else
    column.role = column.is_exclusive ? CG_HPC_EXCLUSIVE : CG_HPC_INCLUSIVE;
  cg_vector_push (&self->columns, column);
  g_hash_table_insert (self->column_of_id, GUINT_TO_POINTER (column.id),
                       GSIZE_TO_POINTER (self->columns.length));
}

void
cg_hpc_experiment_describe_column (CgHpcExperiment *self, const char *element,
                                   const char **attributes)
{
  CgHpcColumn *column = self->columns.length > 0 ? &cg_vector_last (&self->columns) : NULL;
  const char *type = cg_xml_get (attributes, "t", "finalize");
  const char *name = cg_xml_get (attributes, "n", "");

  if (g_str_equal (element, "MetricDB") && g_str_equal (type, "inclusive")
      && self->thread_columns.length < MAX_COLUMNS)
    cg_vector_push (
        &self->thread_columns,
        ((CgHpcThreadColumn){ dup_base_name (name), cg_hpc_get_number (attributes, "db-id") }));
  else if (column != NULL && g_str_equal (element, "MetricFormula")
           && (g_str_equal (type, "view")
               || (g_str_equal (type, "finalize") && column->formula == NULL)))
    {
      g_free (column->formula);
      column->formula = g_strdup (cg_xml_get (attributes, "frm", ""));
      column->role = g_str_equal (type, "view") ? CG_HPC_FORMULA : column->role;
    }
  else if (column != NULL && g_str_equal (element, "NV") && g_str_equal (name, "period"))
    column->period = g_ascii_strtod (cg_xml_get (attributes, "v", "1"), NULL);
  else if (column != NULL && g_str_equal (element, "NV") && g_str_equal (name, "units"))
    column->counts_events = *cg_xml_get (attributes, "v", "") == 'e';
}

/* @reference starts with "$" for an id, or "#" for an order. */
static const CgHpcColumn *
find_column (const CgHpcExperiment *self, const char *reference)
{
  const guint64 number = g_ascii_strtoull (reference + 1, NULL, 10);

  for (gsize i = 0; i < self->columns.length; i++)
    if ((*reference == '#' ? self->columns.items[i].order : self->columns.items[i].id) == number)
      return &self->columns.items[i];
  return NULL;
}

/* Spells a formula of the file as ours are: by the events' names, or else with its references in
 * quotation marks. Squares are the only powers that the writer makes. */
static char *
translate (const CgHpcExperiment *self, const char *formula, gboolean by_name)
{
  g_autoptr (GRegex) square =
      g_regex_new ("pow\\(((?:[^(),]|\\((?:[^()]|\\([^()]*\\))*\\))+), *2\\)", 0, 0, NULL);
  g_autofree char *plain = strlen (formula) < CG_FORMULA_MAX_BYTES
                               ? g_regex_replace (square, formula, -1, 0, "((\\1)*(\\1))", 0, NULL)
                               : NULL;
  GString *text = g_string_new (NULL);

  for (const char *p = plain != NULL ? plain : ""; *p != '\0' && text->len <= CG_FORMULA_MAX_BYTES;)
    {
      const gsize length = *p == '$' || *p == '#' ? 1 + strspn (p + 1, G_CSET_DIGITS) : 1;
      const CgHpcColumn *column = length > 1 && by_name ? find_column (self, p) : NULL;
      g_autofree char *name =
          column != NULL ? cg_formula_quote (column->base_name)
                         : g_strdup_printf (length > 1 ? "\"%.*s\"" : "%.*s", (int) length, p);

      g_string_append (text, name);
      p += length;
    }
  return g_string_free (text, FALSE);
}

/* A formula over metrics that nothing was measured for is left out, as they are. */
static void
define_formula (const CgHpcExperiment *self, const CgHpcColumn *column)
{
  g_autofree char *text = translate (self, column->formula, TRUE);
  g_autoptr (CgFormula) formula = cg_formula_parse (text, NULL, NULL);

  for (guint i = 0; formula != NULL && i < cg_formula_count_names (formula); i++)
    if (cg_profile_find_event (cg_builder_get_profile (self->reading->builder),
                               cg_formula_get_name (formula, i))
        == CG_NONE)
      return;
  cg_builder_define_event (self->reading->builder, column->base_name, text, NULL);
}

/* An inclusive and an exclusive column are one event, and the second follows from the first. */
static void
add_summed_events (CgHpcExperiment *self)
{
  g_autoptr (GHashTable) names = g_hash_table_new (g_str_hash, g_str_equal);

  for (int pass = 0; pass < 2; pass++)
    for (gsize i = 0; i < self->columns.length; i++)
      {
        CgHpcColumn *column = &self->columns.items[i];

        if (!column->has_values
            || (pass == 0 ? column->role != CG_HPC_RAW && column->role != CG_HPC_INCLUSIVE
                          : column->role != CG_HPC_EXCLUSIVE))
          continue;
        if (g_hash_table_add (names, column->base_name))
          column->metric =
              cg_hpc_tree_add_metric (&self->tree, column->base_name, CG_EVENT_SUMMED,
                                      column->role == CG_HPC_INCLUSIVE, column->has_fractions);
        else if (pass == 0)
          cg_hpc_tree_warn_of_namesake (&self->tree, column->name);
      }
}

static void
add_summary (CgHpcExperiment *self)
{
  gboolean has_raw = FALSE;

  for (gsize i = 0; i < self->values.length; i++)
    {
      CgHpcValue value = self->values.items[i];
      const CgHpcColumn *column = &self->columns.items[value.metric];

      /* Without its inclusive twin, only a statement's exclusive value is its own. */
      if (column->metric == CG_NONE
          || (column->role == CG_HPC_EXCLUSIVE
              && self->tree.nodes.items[value.node].own.kind != CG_CONTEXT_STATEMENT))
        continue;
      has_raw |= column->role == CG_HPC_RAW;
      value.metric = column->metric;
      value.value *= column->role == CG_HPC_RAW && !column->counts_events && column->period > 0
                         ? column->period
                         : 1;
      cg_vector_push (&self->tree.values, value);
    }
  /* A raw value on a call site was measured at the call itself. */
  for (gsize node = 0; has_raw && node < self->tree.nodes.length; node++)
    self->tree.nodes.items[node].is_call_site = FALSE;
  cg_hpc_tree_add_part (&self->tree, g_strdup (_ ("All threads")), PRECISION);
}

/* A statistic is stored as an accumulator, and its formula may use those before it. */
typedef struct
{
  CgId column;
  CgFormula *formula; /* NULL: as it is stored */
  CgId *inputs;
} Statistic;

static Statistic
prepare_statistic (CgHpcExperiment *self, CgId position)
{
  CgHpcColumn *column = &self->columns.items[position];
  g_autofree char *text = column->formula != NULL ? translate (self, column->formula, FALSE) : NULL;
  Statistic statistic = { position, text != NULL ? cg_formula_parse (text, NULL, NULL) : NULL,
                          NULL };
  gboolean is_usable = text == NULL || statistic.formula != NULL;

  statistic.inputs =
      g_new0 (CgId, statistic.formula != NULL ? cg_formula_count_names (statistic.formula) + 1 : 1);
  for (guint i = 0; statistic.formula != NULL && i < cg_formula_count_names (statistic.formula);
       i++)
    {
      const CgHpcColumn *input = find_column (self, cg_formula_get_name (statistic.formula, i));

      is_usable &= input != NULL;
      statistic.inputs[i] = input != NULL ? (CgId) (input - self->columns.items) : position;
    }
  if (!is_usable)
    cg_builder_warn (self->reading->builder, 0,
                     _ ("The metric “%s” is left out: its formula cannot be read"), column->name);
  else if (cg_profile_find_event (cg_builder_get_profile (self->reading->builder), column->name)
           == CG_NONE)
    column->metric =
        cg_hpc_tree_add_metric (&self->tree, column->name, CG_EVENT_POINT, FALSE, TRUE);
  return statistic;
}

static void
finalize_node (CgHpcExperiment *self, const GArray *wanted, CgId node, double *row)
{
  for (guint i = 0; i < wanted->len; i++)
    {
      const Statistic *statistic = &g_array_index (wanted, Statistic, i);
      const guint n_inputs =
          statistic->formula != NULL ? cg_formula_count_names (statistic->formula) : 0;
      g_autofree double *inputs = g_new (double, n_inputs + 1);
      const CgId metric = self->columns.items[statistic->column].metric;

      for (guint j = 0; j < n_inputs; j++)
        inputs[j] = row[statistic->inputs[j]];
      if (statistic->formula != NULL)
        row[statistic->column] = cg_formula_evaluate (statistic->formula, inputs);
      if (metric != CG_NONE && !isnan (row[statistic->column]))
        cg_vector_push (&self->tree.values, ((CgHpcValue){ node, metric, row[statistic->column] }));
    }
}

/* Returns for each node its context, if it has that to itself, and else CG_NONE: where nodes merge,
 * such as two statements of one line, their statistics cannot. */
static CgId *
find_lone_nodes (CgHpcExperiment *self)
{
  CgId *contexts = cg_ids_new_unset (self->tree.nodes.length);
  g_autoptr (GHashTable) owners = g_hash_table_new (NULL, NULL);

  for (CgId node = 1; node < self->tree.nodes.length; node++)
    if (!self->tree.nodes.items[node].is_call_site)
      {
        const CgId context =
            cg_builder_add_context (self->reading->builder, &self->tree.nodes.items[node].own);
        const CgId owner =
            GPOINTER_TO_UINT (g_hash_table_lookup (owners, GUINT_TO_POINTER (context)));

        contexts[node] = context;
        if (owner != 0)
          contexts[node] = contexts[owner] = CG_NONE;
        g_hash_table_insert (owners, GUINT_TO_POINTER (context), GUINT_TO_POINTER (node));
      }
  return contexts;
}

static void
clear_statistic (gpointer data)
{
  Statistic *statistic = data;

  g_clear_pointer (&statistic->formula, cg_formula_free);
  g_free (statistic->inputs);
}

static int
compare_nodes (gconstpointer a, gconstpointer b)
{
  return CG_COMPARE (((const CgHpcValue *) a)->node, ((const CgHpcValue *) b)->node);
}

static void
add_statistics (CgHpcExperiment *self)
{
  g_autoptr (GArray) wanted = g_array_new (FALSE, FALSE, sizeof (Statistic));
  g_autofree double *row = g_new0 (double, self->columns.length + 1);
  g_autofree CgId *lone = NULL;
  const CgHpcValue *values = self->values.items;

  g_array_set_clear_func (wanted, clear_statistic);
  for (CgId i = 0; i < self->columns.length; i++)
    if (self->columns.items[i].role == CG_HPC_STATISTIC && !self->columns.items[i].is_hidden)
      {
        const Statistic statistic = prepare_statistic (self, i);

        g_array_append_val (wanted, statistic);
      }
  if (wanted->len == 0 || self->values.length == 0)
    return;
  lone = find_lone_nodes (self);
  qsort (self->values.items, self->values.length, sizeof *values, compare_nodes);
  for (gsize i = 0; i < self->values.length; i++)
    {
      row[values[i].metric] = values[i].value;
      if (i + 1 < self->values.length && values[i + 1].node == values[i].node)
        continue;
      if (lone[values[i].node] != CG_NONE)
        finalize_node (self, wanted, values[i].node, row);
      memset (row, 0, self->columns.length * sizeof *row);
    }
  cg_hpc_tree_add_part (&self->tree, g_strdup (_ ("Statistics over all threads")), 0);
}

gboolean
cg_hpc_experiment_finish (CgHpcExperiment *self, GError **error)
{
  add_summed_events (self);
  if (self->tree.metrics.length > 0 && cg_hpc_experiment_read_threads (self) == 0)
    add_summary (self);
  add_statistics (self);
  for (gsize i = 0; i < self->columns.length; i++)
    if (self->columns.items[i].role == CG_HPC_FORMULA && self->columns.items[i].formula != NULL
        && !self->columns.items[i].is_exclusive)
      define_formula (self, &self->columns.items[i]);
  if (self->tree.metrics.length == 0)
    g_set_error_literal (error, CG_ERROR, CG_ERROR_NO_DATA,
                         _ ("The database holds no measurements"));
  return self->tree.metrics.length > 0
         && !g_cancellable_set_error_if_cancelled (cg_input_get_cancellable (self->reading->input),
                                                   error);
}

void
cg_hpc_experiment_clear (CgHpcExperiment *self)
{
  for (gsize i = 0; i < self->columns.length; i++)
    {
      g_free (self->columns.items[i].name);
      g_free (self->columns.items[i].base_name);
      g_free (self->columns.items[i].formula);
    }
  for (gsize i = 0; i < self->thread_columns.length; i++)
    g_free (self->thread_columns.items[i].base_name);
  cg_vector_clear (&self->columns);
  cg_vector_clear (&self->thread_columns);
  cg_vector_clear (&self->node_ids);
  cg_vector_clear (&self->values);
  g_hash_table_unref (self->column_of_id);
  cg_hpc_tree_clear (&self->tree);
}
