#include "api/cg-call.h"

#include "base/cg-property.h"
#include "base/cg-text.h"
#include "model/cg-comparison.h"
#include "model/cg-names.h"
#include "present/cg-comparison-text.h"
#include "present/cg-numbers.h"

#include <glib/gi18n.h>

#define MAX_DESCRIBED_CHARS 1000

struct _CgCall
{
  GObject parent_instance;
  CgFigures *figures;
  CgId id;
};

enum
{
  PROP_CALLER = 1,
  PROP_CALLEE,
  PROP_COST,
  PROP_COUNT,
  PROP_RECURSIVE,
  N_PROPS
};

G_DEFINE_FINAL_TYPE (CgCall, cg_call, G_TYPE_OBJECT)

static void
cg_call_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  CgCall *self = CG_CALL (object);

  switch (id)
    {
    case PROP_CALLER:
      g_value_take_object (value, cg_call_dup_end (self, CG_CALLERS));
      break;
    case PROP_CALLEE:
      g_value_take_object (value, cg_call_dup_end (self, CG_CALLEES));
      break;
    case PROP_COST:
      g_value_set_int64 (value, cg_call_get_cost (self));
      break;
    case PROP_COUNT:
      g_value_set_int64 (value, cg_call_get_count (self));
      break;
    case PROP_RECURSIVE:
      g_value_set_boolean (value, cg_call_is_recursive (self));
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
    }
}

static void
cg_call_finalize (GObject *object)
{
  cg_figures_unref (CG_CALL (object)->figures);
  G_OBJECT_CLASS (cg_call_parent_class)->finalize (object);
}

static void
cg_call_class_init (CgCallClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  static GParamSpec *properties[N_PROPS];

  object_class->get_property = cg_call_get_property;
  object_class->finalize = cg_call_finalize;
  properties[PROP_CALLER] = cg_property_object ("caller", CG_TYPE_FUNCTION);
  properties[PROP_CALLEE] = cg_property_object ("callee", CG_TYPE_FUNCTION);
  properties[PROP_COST] = cg_property_cost ("cost");
  properties[PROP_COUNT] = cg_property_cost ("count");
  properties[PROP_RECURSIVE] = cg_property_boolean ("recursive");
  g_object_class_install_properties (object_class, N_PROPS, properties);
}

static void
cg_call_init (CgCall *self)
{
}

CgCall *
cg_call_new (CgFigures *figures, CgId call)
{
  CgCall *self = g_object_new (CG_TYPE_CALL, NULL);

  self->figures = cg_figures_ref (figures);
  self->id = call;
  return self;
}

CgId
cg_call_get_id (CgCall *self)
{
  return self->id;
}

CgFunction *
cg_call_dup_end (CgCall *self, CgDirection direction)
{
  return cg_function_new (self->figures,
                          cg_call_graph_follow (self->figures->graph, direction, self->id));
}

CgCost
cg_call_get_cost (CgCall *self)
{
  return self->figures->call_costs[self->id];
}

CgCost
cg_call_get_count (CgCall *self)
{
  return self->figures->call_counts[self->id];
}

gboolean
cg_call_is_recursive (CgCall *self)
{
  return cg_call_graph_is_recursive (self->figures->graph, self->id);
}

gboolean
cg_call_repeats_cost (CgCall *self)
{
  return (self->figures->call_flags[self->id] & CG_CALL_REPEATS) != 0;
}

static char *
dup_end_name (CgCall *self, CgDirection direction)
{
  const CgCallGraph *graph = self->figures->graph;
  g_autofree char *name =
      cg_call_graph_dup_name (graph, cg_call_graph_follow (graph, direction, self->id));

  return cg_text_shorten_name (name, MAX_DESCRIBED_CHARS);
}

char *
cg_call_describe (CgCall *self)
{
  const CgCost cost = cg_call_get_cost (self);
  g_autofree char *caller = dup_end_name (self, CG_CALLERS);
  g_autofree char *callee = dup_end_name (self, CG_CALLEES);
  g_autofree char *count = cg_text_for_exact_count (cg_call_get_count (self));
  GString *text = g_string_new (NULL);

  g_string_append_printf (text, "%s → %s\n", caller, callee);
  if (self->figures->comparison != NULL)
    cg_comparison_describe (self->figures, text, _ ("Cost:"),
                            cg_figures_get_call_pair (self->figures, self->id));
  else
    cg_figures_describe_cost (self->figures, text, _ ("Cost:"), cost, FALSE);
  if (cg_call_get_count (self) > 0)
    g_string_append_printf (text, "\n%s %s", _ ("Calls:"), count);

  if (cg_call_repeats_cost (self))
    g_string_append_printf (text, "\n\n%s",
                            _ ("A call inside a cycle. Its cost is as recorded, may count nested "
                               "calls more than once, and is part of no inclusive cost."));
  else if (cg_call_is_recursive (self))
    g_string_append_printf (
        text, "\n\n%s",
        cost == CG_COST_UNKNOWN
            ? _ ("A recursive call. Its cost is already counted at the callee’s outermost call.")
            : _ ("A recursive call. Its cost counts once, however deeply it is nested."));
  return g_string_free (text, FALSE);
}
