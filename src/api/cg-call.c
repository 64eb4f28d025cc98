#include "api/cg-call.h"

#include "analysis/graph/cg-neighbours.h"
#include "api/cg-function.h"
#include "api/cg-id-list.h"
#include "base/cg-property.h"

struct _CgCall
{
  CgItem parent_instance;
};

enum
{
  PROP_CALLER = 1,
  PROP_CALLEE,
};

G_DEFINE_FINAL_TYPE (CgCall, cg_call, CG_TYPE_ITEM)

static void
cg_call_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  const CgEntry *entry = cg_item_get_entry (object);
  const CgId end = cg_call_graph_follow (entry->figures->graph,
                                         id == PROP_CALLER ? CG_CALLERS : CG_CALLEES, entry->call);

  g_value_take_object (value, cg_function_new (entry->figures, end));
}

static void
cg_call_class_init (CgCallClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = cg_call_get_property;
  g_object_class_install_property (object_class, PROP_CALLER,
                                   cg_property_object ("caller", CG_TYPE_FUNCTION));
  g_object_class_install_property (object_class, PROP_CALLEE,
                                   cg_property_object ("callee", CG_TYPE_FUNCTION));
}

static void
cg_call_init (CgCall *self)
{
}

static gpointer
make_incoming (CgFigures *figures, CgId call)
{
  const CgEntry entry = cg_entry_for_call (figures, call, CG_CALLERS);

  return cg_item_new (CG_TYPE_CALL, &entry);
}

static gpointer
make_outgoing (CgFigures *figures, CgId call)
{
  const CgEntry entry = cg_entry_for_call (figures, call, CG_CALLEES);

  return cg_item_new (CG_TYPE_CALL, &entry);
}

GListModel *
cg_calls_list (CgFigures *figures, CgId node, CgDirection direction)
{
  CgIdVector calls = { 0 };

  cg_neighbours_list (figures, node, direction, &calls);
  return cg_id_list_new (CG_TYPE_CALL, figures, &calls,
                         direction == CG_CALLERS ? make_incoming : make_outgoing);
}
