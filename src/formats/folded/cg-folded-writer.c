#include "formats/folded/cg-folded-writer.h"

#include "analysis/trees/cg-row-names.h"
#include "analysis/trees/cg-tree.h"
#include "base/cg-error.h"
#include "base/cg-text.h"

#include <glib/gi18n.h>

/* An estimated tree can have more paths than any disk holds, so the faintest go to their parents.
 */
#define MIN_ESTIMATED_SHARE 1e-5

/* Returns the cost that stays with the node, and pushes the children that get lines of their own.
 */
static CgCost
descend (CgTree *tree, CgId id, CgIdVector *waiting)
{
  const CgPlaces *places = cg_tree_get_places (tree);
  const double least =
      places->estimated && id != CG_TREE_ROOT
          ? cg_cost_weight (cg_tree_get_weight (tree, CG_TREE_ROOT)) * MIN_ESTIMATED_SHARE
          : -1;
  const CgRow row = cg_tree_get_node (tree, id).row;
  CgCost rest = cg_tree_get_weight (tree, id);
  CgId n_children;
  const CgId first = cg_tree_get_children (tree, id, &n_children);

  for (CgId i = n_children; i-- > 0;)
    if (cg_cost_weight (cg_tree_get_weight (tree, first + i)) > least)
      {
        cg_vector_push (waiting, first + i);
        rest = cg_cost_add_unless_unknown (
            rest, cg_cost_scale (cg_tree_get_weight (tree, first + i), -1));
      }
  if (!places->estimated && row.self != CG_COST_UNKNOWN)
    return row.self;
  return row.self < 0 ? rest : MAX (rest, 0);
}

/* "Layer 1 300" would be read as the two costs of a differential profile. A semicolon after the
 * name prevents that, and makes no frame. */
static gboolean
ends_in_number (const GString *stack)
{
  const char *word = stack->str + stack->len;
  char *end;

  while (word > stack->str && word[-1] != ' ' && word[-1] != '\t')
    word--;
  g_ascii_strtod (word, &end);
  return word > stack->str && *end == '\0';
}

static void
append_line (GString *text, const GString *stack, CgCost cost)
{
  /* At the start of a line it would be a comment. */
  if (*stack->str == '#')
    g_string_append_c (text, '_');
  g_string_append_len (text, stack->str, (gssize) stack->len);
  g_string_append_printf (text, "%s %" G_GINT64_FORMAT "\n", ends_in_number (stack) ? ";" : "",
                          cost);
}

static void
list_losses (const CgPlaces *places, CgCost written, gboolean renames, GPtrArray *losses)
{
  CgEventType *event = cg_figures_get_event_type (places->figures);
  const CgUnit unit = cg_event_type_get_unit (event);
  const double scale = cg_event_type_get_scale (event);

  if (places->estimated)
    g_ptr_array_add (losses, g_strdup (_ ("The profile has no stacks, so these are estimated from "
                                          "its call graph.")));
  if (unit != CG_UNIT_COUNT || scale != 1)
    g_ptr_array_add (
        losses, g_strdup_printf (_ ("Folded stacks have no unit. Each 1 stands for %g%s."), scale,
                                 unit == CG_UNIT_SECONDS ? " s"
                                 : unit == CG_UNIT_BYTES ? " B"
                                                         : ""));
  if (places->figures->total == CG_COST_UNKNOWN)
    g_ptr_array_add (losses, g_strdup (_ ("The values of this event do not add up, but whatever "
                                          "reads folded stacks will add them.")));
  else if (written != places->figures->total)
    {
      g_autofree char *sum = cg_text_for_exact_count (written);
      g_autofree char *total = cg_text_for_exact_count (places->figures->total);

      g_ptr_array_add (losses, g_strdup_printf (_ ("The stacks add up to %s, and the total is %s."),
                                                sum, total));
    }
  if (renames)
    g_ptr_array_add (losses, g_strdup (_ ("In names, “;” is written as “:”, and “#” at the start "
                                          "of a stack as “_#”.")));
}

GBytes *
cg_folded_convert (CgPlaces *places, GPtrArray *losses, GError **error)
{
  g_autoptr (CgTree) tree = cg_tree_new (places, (CgTreeOptions){ .root = CG_NONE });
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GString) stack = g_string_new (NULL);
  g_auto (CgCostVector) lengths = { 0 }; /* of the stack, at each depth */
  g_auto (CgIdVector) waiting = { 0 };
  gboolean renames = FALSE;
  CgCost written = 0;

  if (places->inputs != NULL)
    {
      g_set_error_literal (error, CG_ERROR, CG_ERROR_FORMULA,
                           _ ("Folded stacks need an event that adds up, and this one is a ratio"));
      return NULL;
    }
  cg_vector_push (&lengths, 0);
  descend (tree, CG_TREE_ROOT, &waiting);
  while (waiting.length > 0)
    {
      const CgId id = waiting.items[--waiting.length];
      const CgTreeNode node = cg_tree_get_node (tree, id);
      g_autofree char *name = cg_row_dup_name (&node.row, places->figures->graph);
      const CgCost cost = descend (tree, id, &waiting);

      renames |= strchr (name, ';') != NULL || (node.depth == 1 && *name == '#');
      lengths.length = node.depth;
      g_string_truncate (stack, (gsize) cg_vector_last (&lengths));
      g_string_append (g_string_append (stack, node.depth > 1 ? ";" : ""),
                       g_strdelimit (name, ";", ':'));
      cg_vector_push (&lengths, (CgCost) stack->len);
      if (cost != 0 && cost != CG_COST_UNKNOWN)
        {
          append_line (text, stack, cost);
          written = cg_cost_add (written, cost);
        }
      if (text->len > CG_FOLDED_MAX_BYTES)
        {
          g_set_error_literal (error, CG_ERROR, CG_ERROR_LIMIT,
                               _ ("The folded stacks are past the limit of 1 GiB. Collapsing "
                                  "recursion, or a focus, makes them shorter."));
          return NULL;
        }
    }
  list_losses (places, written, renames, losses);
  return g_string_free_to_bytes (g_steal_pointer (&text));
}

GBytes *
cg_folded_write (CgPlaces *places, GError **error)
{
  g_autoptr (GPtrArray) losses = g_ptr_array_new_with_free_func (g_free);

  return cg_folded_convert (places, losses, error);
}
