#include "api/cg-cycle.h"

#include "base/cg-property.h"
#include "base/cg-row-model.h"

struct _CgCycle
{
  CgFunction parent_instance;
};

enum
{
  PROP_NUMBER = 1,
  PROP_MEMBERS,
  N_PROPS
};

G_DEFINE_FINAL_TYPE (CgCycle, cg_cycle, CG_TYPE_FUNCTION)

static void
cg_cycle_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  switch (id)
    {
    case PROP_NUMBER:
      g_value_set_uint (value, cg_cycle_get_number (CG_CYCLE (object)));
      break;
    case PROP_MEMBERS:
      g_value_take_object (value, cg_cycle_list_members (CG_CYCLE (object)));
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
    }
}

static void
cg_cycle_class_init (CgCycleClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  static GParamSpec *properties[N_PROPS];

  object_class->get_property = cg_cycle_get_property;
  properties[PROP_NUMBER] = cg_property_uint ("number");
  properties[PROP_MEMBERS] = cg_property_object ("members", G_TYPE_LIST_MODEL);
  g_object_class_install_properties (object_class, N_PROPS, properties);
}

static void
cg_cycle_init (CgCycle *self)
{
}

static const CgId *
get_members (CgFunction *cycle, CgId *n_members)
{
  const CgCallGraph *graph = cg_function_get_figures (cycle)->graph;
  const CgId *first = graph->first_member + (cg_function_get_node (cycle) - graph->n_functions);

  *n_members = first[1] - first[0];
  return graph->members + first[0];
}

guint
cg_cycle_get_number (CgCycle *self)
{
  CgFunction *function = CG_FUNCTION (self);

  return cg_call_graph_get_cycle_number (cg_function_get_figures (function)->graph,
                                         cg_function_get_node (function));
}

guint
cg_cycle_count_members (CgCycle *self)
{
  CgId n_members;

  get_members (CG_FUNCTION (self), &n_members);
  return n_members;
}

static gpointer
make_member (gpointer cycle, guint position)
{
  CgId n_members;

  return cg_function_new (cg_function_get_figures (cycle),
                          get_members (cycle, &n_members)[position]);
}

GListModel *
cg_cycle_list_members (CgCycle *self)
{
  return cg_row_model_new (cg_cycle_count_members (self), make_member, g_object_ref (self),
                           g_object_unref);
}
