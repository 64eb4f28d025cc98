#include "api/cg-function.h"

#include "api/cg-id-list.h"
#include "base/cg-property.h"

struct _CgCycle
{
  CgFunction parent_instance;
};

enum
{
  PROP_CYCLE = 1, /* of a function */
};

enum
{
  PROP_MEMBERS = 1, /* of a cycle */
};

G_DEFINE_TYPE (CgFunction, cg_function, CG_TYPE_ITEM)
G_DEFINE_FINAL_TYPE (CgCycle, cg_cycle, CG_TYPE_FUNCTION)

static void
cg_function_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  const CgEntry *entry = cg_item_get_entry (object);

  if (cg_entry_get_cycle_number (entry) > 0)
    g_value_take_object (
        value, cg_function_new (entry->figures, entry->figures->graph->cycle_of[entry->row.node]));
}

static void
cg_function_class_init (CgFunctionClass *klass)
{
  G_OBJECT_CLASS (klass)->get_property = cg_function_get_property;
  /* CgCycle derives from this type, so it cannot be registered before it. */
  g_object_class_install_property (G_OBJECT_CLASS (klass), PROP_CYCLE,
                                   cg_property_object ("cycle", CG_TYPE_FUNCTION));
}

static void
cg_function_init (CgFunction *self)
{
}

static void
cg_cycle_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  const CgEntry *entry = cg_item_get_entry (object);

  g_value_take_object (value, cg_members_list (entry->figures, entry->row.node));
}

static void
cg_cycle_class_init (CgCycleClass *klass)
{
  G_OBJECT_CLASS (klass)->get_property = cg_cycle_get_property;
  g_object_class_install_property (G_OBJECT_CLASS (klass), PROP_MEMBERS,
                                   cg_property_object ("members", G_TYPE_LIST_MODEL));
}

static void
cg_cycle_init (CgCycle *self)
{
}

CgFunction *
cg_function_new_for_entry (const CgEntry *entry)
{
  return cg_item_new (cg_entry_has_function (entry) ? CG_TYPE_FUNCTION : CG_TYPE_CYCLE, entry);
}

CgFunction *
cg_function_new (CgFigures *figures, CgId node)
{
  const CgEntry entry = cg_entry_for_function (figures, node);

  return cg_function_new_for_entry (&entry);
}

static gpointer
make_function (CgFigures *figures, CgId node)
{
  return cg_function_new (figures, node);
}

GListModel *
cg_functions_list (CgFigures *figures, CgIdVector *nodes)
{
  return cg_id_list_new (CG_TYPE_FUNCTION, figures, nodes, make_function);
}

GListModel *
cg_members_list (CgFigures *figures, CgId cycle)
{
  CgIdVector nodes = { 0 };
  CgId n_members;
  const CgId *members = cg_call_graph_get_members (figures->graph, &cycle, &n_members);

  memcpy (cg_vector_extend (&nodes, n_members), members, n_members * sizeof *members);
  return cg_functions_list (figures, &nodes);
}
