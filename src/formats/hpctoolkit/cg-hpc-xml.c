#include "base/cg-error.h"
#include "formats/hpctoolkit/cg-hpc-experiment.h"
#include "formats/hpctoolkit/cg-hpctoolkit.h"
#include "formats/io/cg-xml.h"

#include <glib/gi18n.h>
#include <math.h>

/* The tables and the tree of experiment.xml. */

enum
{
  MODULES,
  FILES,
  PROCEDURES,
  N_TABLES
};

static const char *const table_elements[] = { "LoadModule", "File", "Procedure", NULL };
static const char *const roots[] = { "HPCToolkitExperiment", "CSPROFILE", "HPCVIEWER", NULL };
static const char *const data_elements[] = { "SecCallPathProfileData", "CallPathProfileData",
                                             "SecFlatProfileData", NULL };
static const char *const scope_elements[] = {
  "PF", "Pr", "L", "C", "S", "P", "A", "LM", "F", NULL
};

/* An element of the tree that is open. */
typedef struct
{
  CgId node;
  CgId module;
  CgId file;
  gboolean is_inlined_call; /* a nameless Pr, whose children are the callees */
  gboolean takes_values;
} Scope;

typedef struct
{
  CgXmlReader xml;
  CgHpcExperiment experiment;
  CgSymbols *symbols;
  GHashTable *tables[N_TABLES]; /* from an id to its string + 1 */
  CG_VECTOR (Scope) scopes;
  gboolean has_tree;
} Reader;

static gboolean
is (const char *element, const char *name)
{
  return g_str_equal (element, name);
}

CgId
cg_hpc_get_number (const char **attributes, const char *name)
{
  const char *text = cg_xml_get (attributes, name, "");

  return g_ascii_isdigit (*text) ? (CgId) MIN (g_ascii_strtoull (text, NULL, 10), CG_NONE)
                                 : CG_NONE;
}

static CgId
intern (const Reader *self, const char *text)
{
  return g_str_has_prefix (text, "<unknown file>")
             ? CG_EMPTY_STRING
             : cg_symbols_intern (self->symbols, text, strlen (text));
}

/* Without an entry in its table, the attribute is the text itself. */
static CgId
look_up (const Reader *self, int table, const char **attributes, const char *name, CgId fallback)
{
  const char *text = cg_xml_get (attributes, name, NULL);
  const CgId known =
      GPOINTER_TO_UINT (g_hash_table_lookup (
          self->tables[table], GUINT_TO_POINTER (cg_hpc_get_number (attributes, name))))
      - 1;

  if (text != NULL && known == CG_NONE && g_ascii_isdigit (*text)
      && g_hash_table_size (self->tables[table]) > 0)
    cg_builder_warn (self->experiment.reading->builder, self->xml.line,
                     _ ("The table of %s elements has no entry %s, which is taken as a name"),
                     table_elements[table], text);
  return text == NULL ? fallback : known != CG_NONE ? known : intern (self, text);
}

static void
open_scope (Reader *self, const char *element, const char **attributes)
{
  CgHpcTree *tree = &self->experiment.tree;
  const Scope outer = cg_vector_last (&self->scopes);
  const CgId number = cg_hpc_get_number (attributes, "l");
  const guint32 line = number != CG_NONE ? number : 0;
  const gboolean is_group = is (element, "LM") || is (element, "F");
  Scope scope = {
    outer.node, look_up (self, MODULES, attributes, is (element, "LM") ? "n" : "lm", outer.module),
    look_up (self, FILES, attributes, is (element, "F") ? "n" : "f", outer.file), FALSE, !is_group
  };
  const CgId name =
      is_group ? CG_NONE : look_up (self, PROCEDURES, attributes, "n", CG_EMPTY_STRING);

  if (is (element, "PF") || is (element, "P")
      || (is (element, "Pr") && outer.is_inlined_call && name != CG_EMPTY_STRING))
    scope.node = cg_hpc_tree_add_call (
        tree, outer.node, cg_symbols_add_function (self->symbols, name, scope.file, scope.module),
        is (element, "Pr"));
  else if (!is_group)
    {
      scope.is_inlined_call = is (element, "Pr") && name == CG_EMPTY_STRING;
      scope.node = cg_hpc_tree_add_code (
          tree, outer.node,
          is (element, "L")                                                 ? CG_CONTEXT_LOOP
          : is (element, "S") || is (element, "C") || scope.is_inlined_call ? CG_CONTEXT_STATEMENT
                                                                            : CG_CONTEXT_FRAGMENT,
          scope.file, line);
      tree->nodes.items[scope.node].is_call_site = is (element, "C");
    }
  while (self->experiment.node_ids.length < tree->nodes.length)
    cg_vector_push (&self->experiment.node_ids, 0);
  if (!is_group && cg_hpc_get_number (attributes, "i") != CG_NONE)
    self->experiment.node_ids.items[scope.node] = cg_hpc_get_number (attributes, "i");
  cg_vector_push (&self->scopes, scope);
}

static void
add_value (Reader *self, const char **attributes)
{
  CgHpcExperiment *experiment = &self->experiment;
  const CgId position =
      GPOINTER_TO_UINT (g_hash_table_lookup (
          experiment->column_of_id, GUINT_TO_POINTER (cg_hpc_get_number (attributes, "n"))))
      - 1;
  const char *text = cg_xml_get (attributes, "v", "");
  char *end;
  const double value = g_ascii_strtod (text, &end);

  if (position == CG_NONE || end == text || *end != '\0' || !isfinite (value))
    cg_builder_warn_of_damage (experiment->reading->builder, self->xml.line,
                               _ ("This value is no number, or of no metric, and is left out"));
  /* The least normal number stands for "no value". */
  else if (fabs (value) > 1e-300 && cg_vector_last (&self->scopes).takes_values)
    {
      experiment->columns.items[position].has_values = TRUE;
      experiment->columns.items[position].has_fractions |= value != rint (value);
      cg_vector_push (&experiment->values,
                      ((CgHpcValue){ cg_vector_last (&self->scopes).node, position, value }));
    }
}

static void
start_in_header (Reader *self, const char *element, const char **attributes)
{
  CgHpcExperiment *experiment = &self->experiment;

  for (int table = 0; table < N_TABLES; table++)
    if (is (element, table_elements[table]) && cg_hpc_get_number (attributes, "i") != CG_NONE)
      g_hash_table_insert (self->tables[table],
                           GUINT_TO_POINTER (cg_hpc_get_number (attributes, "i")),
                           GUINT_TO_POINTER (intern (self, cg_xml_get (attributes, "n", "")) + 1));
  if (g_strv_contains (roots, element)
      && (!is (element, roots[0])
          || g_ascii_strtod (cg_xml_get (attributes, "version", "2"), NULL) >= 3))
    g_set_error_literal (&self->xml.error, CG_ERROR, CG_ERROR_UNKNOWN_FORMAT,
                         _ ("This HPCToolkit database is neither in the XML format 2 nor in the "
                            "binary format 4. Run a current hpcprof on the measurements."));
  else if (is (element, "Header") && experiment->tree.title == NULL)
    experiment->tree.title = g_strdup (cg_xml_get (attributes, "n", ""));
  else if (is (element, "Metric"))
    cg_hpc_experiment_add_column (experiment, attributes);
  else if (g_strv_contains (data_elements, element))
    {
      self->has_tree = TRUE;
      cg_vector_push (&self->scopes, ((Scope){ .takes_values = TRUE }));
    }
  else
    cg_hpc_experiment_describe_column (experiment, element, attributes);
}

static void
on_start (gpointer data, const char *element, const char **attributes)
{
  Reader *self = data;

  if (!self->has_tree)
    start_in_header (self, element, attributes);
  else if (self->scopes.length > 0 && is (element, "M"))
    add_value (self, attributes);
  else if (self->scopes.length > 0 && g_strv_contains (scope_elements, element))
    open_scope (self, element, attributes);
}

static void
on_end (gpointer data, const char *element, const char *text)
{
  Reader *self = data;

  if (self->scopes.length > 0
      && g_strv_contains (self->scopes.length > 1 ? scope_elements : data_elements, element))
    self->scopes.length--;
}

gboolean
cg_hpctoolkit_xml_recognise (const char *head, gsize length)
{
  return cg_xml_has_root (head, length, roots);
}

gboolean
cg_hpctoolkit_xml_read (const CgReading *reading, GError **error)
{
  Reader self = { .xml = { on_start, on_end, &self },
                  .experiment = { reading, .column_of_id = g_hash_table_new (NULL, NULL) },
                  .symbols = cg_builder_get_symbols (reading->builder) };
  gboolean is_whole;

  cg_hpc_tree_init (&self.experiment.tree, reading->builder);
  cg_vector_push (&self.experiment.node_ids, 1);
  for (int table = 0; table < N_TABLES; table++)
    self.tables[table] = g_hash_table_new (NULL, NULL);
  /* Values are inclusive, so with half a tree the missing half would pass for self cost. */
  is_whole = cg_xml_read (&self.xml, reading->input, error)
             && cg_hpc_experiment_finish (&self.experiment, error);
  for (int table = 0; table < N_TABLES; table++)
    g_hash_table_unref (self.tables[table]);
  cg_vector_clear (&self.scopes);
  cg_hpc_experiment_clear (&self.experiment);
  return is_whole;
}
