#include "api/cg-branch.h"

#include "api/cg-function.h"
#include "base/cg-property.h"
#include "base/cg-row-model.h"

struct _CgBranch
{
  CgItem parent_instance;
  CgTree *tree;
  CgId id;
};

enum
{
  PROP_FUNCTION = 1,
  PROP_CHILDREN,
  PROP_ESTIMATED,
};

G_DEFINE_FINAL_TYPE (CgBranch, cg_branch, CG_TYPE_ITEM)

static CgBranch *
look_up (CgTree *tree, CgId id)
{
  CgTreeNode node;

  cg_tree_lock (tree);
  node = cg_tree_get_node (tree, id);
  cg_tree_unlock (tree);
  return cg_branch_new (tree, id, &node.row);
}

static CgId
find_children (CgBranch *self, CgId *n_children)
{
  CgId first;

  cg_tree_lock (self->tree);
  first = cg_tree_get_children (self->tree, self->id, n_children);
  cg_tree_unlock (self->tree);
  return first;
}

static gpointer
make_child (gpointer parent, guint position)
{
  CgId n_children;

  return look_up (CG_BRANCH (parent)->tree, find_children (parent, &n_children) + position);
}

static GListModel *
list_children (CgBranch *self)
{
  CgId n_children;

  find_children (self, &n_children);
  return cg_row_model_new_of (CG_TYPE_BRANCH, n_children, make_child, g_object_ref (self),
                              g_object_unref);
}

static void
cg_branch_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  const CgEntry *entry = cg_item_get_entry (object);

  if (id == PROP_CHILDREN)
    g_value_take_object (value, list_children (CG_BRANCH (object)));
  else if (id == PROP_ESTIMATED)
    g_value_set_boolean (value, entry->is_estimated);
  else if (entry->row.node != CG_NONE)
    g_value_take_object (value, cg_function_new (entry->figures, entry->row.node));
}

static void
cg_branch_finalize (GObject *object)
{
  g_autoptr (CgTree) tree = CG_BRANCH (object)->tree;

  G_OBJECT_CLASS (cg_branch_parent_class)->finalize (object);
}

static void
cg_branch_class_init (CgBranchClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = cg_branch_get_property;
  object_class->finalize = cg_branch_finalize;
  g_object_class_install_property (object_class, PROP_FUNCTION,
                                   cg_property_object ("function", CG_TYPE_FUNCTION));
  g_object_class_install_property (object_class, PROP_CHILDREN,
                                   cg_property_object ("children", G_TYPE_LIST_MODEL));
  g_object_class_install_property (object_class, PROP_ESTIMATED, cg_property_boolean ("estimated"));
}

static void
cg_branch_init (CgBranch *self)
{
}

CgBranch *
cg_branch_new (CgTree *tree, CgId id, const CgRow *row)
{
  const CgEntry entry = cg_entry_for_branch (tree, row);
  CgBranch *self = cg_item_new (CG_TYPE_BRANCH, &entry);

  self->tree = cg_tree_ref (tree);
  self->id = id;
  return self;
}

CgBranch *
cg_branch_new_root (CgTree *tree)
{
  return look_up (tree, CG_TREE_ROOT);
}
