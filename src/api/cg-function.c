#include "api/cg-function.h"

#include "api/cg-cycle.h"
#include "base/cg-property.h"
#include "base/cg-text.h"
#include "model/cg-comparison.h"
#include "model/cg-names.h"
#include "present/cg-comparison-text.h"
#include "present/cg-numbers.h"

#include <glib/gi18n.h>

#define MAX_DESCRIBED_CHARS 2000

typedef struct
{
  CgFigures *figures;
  CgId node;
} CgFunctionPrivate;

enum
{
  PROP_NAME = 1,
  PROP_FILE,
  PROP_OBJECT,
  PROP_SELF_COST,
  PROP_INCLUSIVE_COST,
  PROP_CALLS,
  PROP_EXACT,
  N_PROPS
};

G_DEFINE_TYPE_WITH_PRIVATE (CgFunction, cg_function, G_TYPE_OBJECT)

static void
cg_function_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  CgFunction *self = CG_FUNCTION (object);

  switch (id)
    {
    case PROP_NAME:
      g_value_take_string (value, cg_function_dup_name (self));
      break;
    case PROP_FILE:
      g_value_take_string (value, cg_function_dup_file (self));
      break;
    case PROP_OBJECT:
      g_value_take_string (value, cg_function_dup_object (self));
      break;
    case PROP_SELF_COST:
      g_value_set_int64 (value, cg_function_get_self_cost (self));
      break;
    case PROP_INCLUSIVE_COST:
      g_value_set_int64 (value, cg_function_get_inclusive_cost (self));
      break;
    case PROP_CALLS:
      g_value_set_int64 (value, cg_function_get_calls (self));
      break;
    case PROP_EXACT:
      g_value_set_boolean (value, cg_function_is_exact (self));
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
    }
}

static void
cg_function_finalize (GObject *object)
{
  cg_figures_unref (cg_function_get_figures (CG_FUNCTION (object)));
  G_OBJECT_CLASS (cg_function_parent_class)->finalize (object);
}

static void
cg_function_class_init (CgFunctionClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  static GParamSpec *properties[N_PROPS];

  object_class->get_property = cg_function_get_property;
  object_class->finalize = cg_function_finalize;
  properties[PROP_NAME] = cg_property_string ("name");
  properties[PROP_FILE] = cg_property_string ("file");
  properties[PROP_OBJECT] = cg_property_string ("object");
  properties[PROP_SELF_COST] = cg_property_cost ("self-cost");
  properties[PROP_INCLUSIVE_COST] = cg_property_cost ("inclusive-cost");
  properties[PROP_CALLS] = cg_property_cost ("calls");
  properties[PROP_EXACT] = cg_property_boolean ("exact");
  g_object_class_install_properties (object_class, N_PROPS, properties);
}

static void
cg_function_init (CgFunction *self)
{
}

CgFunction *
cg_function_new (CgFigures *figures, CgId node)
{
  CgFunction *self = g_object_new (
      cg_call_graph_is_cycle (figures->graph, node) ? CG_TYPE_CYCLE : CG_TYPE_FUNCTION, NULL);
  CgFunctionPrivate *priv = cg_function_get_instance_private (self);

  priv->figures = cg_figures_ref (figures);
  priv->node = node;
  return self;
}

CgFigures *
cg_function_get_figures (CgFunction *self)
{
  return ((const CgFunctionPrivate *) cg_function_get_instance_private (self))->figures;
}

CgId
cg_function_get_node (CgFunction *self)
{
  return ((const CgFunctionPrivate *) cg_function_get_instance_private (self))->node;
}

static const CgCallGraph *
get_graph (CgFunction *self)
{
  return cg_function_get_figures (self)->graph;
}

static gboolean
has_flag (CgFunction *self, CgNodeFlags flag)
{
  return (cg_function_get_figures (self)->node_flags[cg_function_get_node (self)] & flag) != 0;
}

char *
cg_function_dup_name (CgFunction *self)
{
  return cg_call_graph_dup_name (get_graph (self), cg_function_get_node (self));
}

char *
cg_function_dup_file (CgFunction *self)
{
  return cg_text_for_bytes (CG_IS_CYCLE (self) ? ""
                                               : cg_symbols_get_file (get_graph (self)->symbols,
                                                                      cg_function_get_node (self)));
}

char *
cg_function_dup_object (CgFunction *self)
{
  return cg_text_for_bytes (
      CG_IS_CYCLE (self)
          ? ""
          : cg_symbols_get_object (get_graph (self)->symbols, cg_function_get_node (self)));
}

char *
cg_function_dup_location (CgFunction *self)
{
  g_autofree char *file = cg_function_dup_file (self);
  g_autofree char *object = cg_function_dup_object (self);

  if (CG_IS_CYCLE (self))
    {
      const guint n_members = cg_cycle_count_members (CG_CYCLE (self));

      return g_strdup_printf (ngettext ("%u function", "%u functions", n_members), n_members);
    }
  return g_strconcat (cg_text_get_basename (file), *file != '\0' && *object != '\0' ? ", " : "",
                      cg_text_get_basename (object), NULL);
}

CgCost
cg_function_get_self_cost (CgFunction *self)
{
  return cg_function_get_figures (self)->self[cg_function_get_node (self)];
}

CgCost
cg_function_get_inclusive_cost (CgFunction *self)
{
  return cg_function_get_figures (self)->inclusive[cg_function_get_node (self)];
}

CgCost
cg_function_get_calls (CgFunction *self)
{
  return cg_function_get_figures (self)->called[cg_function_get_node (self)];
}

gboolean
cg_function_is_exact (CgFunction *self)
{
  return !has_flag (self, CG_NODE_LOWER_BOUND);
}

guint
cg_function_get_cycle_number (CgFunction *self)
{
  const CgCallGraph *graph = get_graph (self);
  const CgId cycle = CG_IS_CYCLE (self) ? CG_NONE : graph->cycle_of[cg_function_get_node (self)];

  return cycle != CG_NONE ? cg_call_graph_get_cycle_number (graph, cycle) : 0;
}

static void
describe_path (GString *text, const char *path)
{
  g_autofree char *bounded = cg_text_shorten_name (path, MAX_DESCRIBED_CHARS);

  if (*path != '\0')
    g_string_append_printf (text, "\n%s", bounded);
}

static void
describe_costs (CgFunction *self, GString *text)
{
  const CgFigures *figures = cg_function_get_figures (self);
  const CgId node = cg_function_get_node (self);

  if (figures->comparison != NULL)
    {
      cg_comparison_describe (figures, text, _ ("Inclusive:"),
                              cg_figures_get_pair (figures, node, TRUE));
      cg_comparison_describe (figures, text, _ ("Self:"),
                              cg_figures_get_pair (figures, node, FALSE));
      return;
    }
  cg_figures_describe_cost (figures, text, _ ("Inclusive:"), figures->inclusive[node],
                            !cg_function_is_exact (self));
  cg_figures_describe_cost (figures, text, _ ("Self:"), figures->self[node], FALSE);
}

char *
cg_function_describe (CgFunction *self)
{
  g_autofree char *name = cg_function_dup_name (self);
  g_autofree char *bounded_name = cg_text_shorten_name (name, MAX_DESCRIBED_CHARS);
  g_autofree char *file = cg_function_dup_file (self);
  g_autofree char *object = cg_function_dup_object (self);
  g_autofree char *calls = cg_text_for_exact_count (cg_function_get_calls (self));
  GString *text = g_string_new (bounded_name);

  describe_path (text, file);
  describe_path (text, object);
  g_string_append_c (text, '\n');
  describe_costs (self, text);
  if (cg_function_get_calls (self) > 0)
    g_string_append_printf (text, "\n%s %s", _ ("Calls:"), calls);

  if (CG_IS_CYCLE (self))
    g_string_append_printf (text, "\n\n%s",
                            _ ("A cycle is a set of functions that call each other."));
  if (!cg_function_is_exact (self))
    g_string_append_printf (text, "\n\n%s",
                            _ ("This function is in a cycle, and the file does not say how the "
                               "cycle’s cost is shared. Its inclusive cost is a lower bound."));
  if (has_flag (self, CG_NODE_INCOMPLETE))
    g_string_append_printf (text, "\n\n%s",
                            _ ("Its callers recorded more cost than the file shows inside it. The "
                               "inclusive cost is theirs."));
  return g_string_free (text, FALSE);
}
