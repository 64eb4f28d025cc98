#include "app/cg-target-menu.h"

#include "analysis/ownership/cg-qualified-name.h"
#include "app/cg-widgets.h"
#include "base/cg-text.h"
#include "model/cg-names.h"
#include "state/cg-filter.h"
#include "state/cg-view-state.h"

#include <glib/gi18n.h>

#define N_FIELDS 9
#define MAX_LABEL_CHARS 70

GVariant *
cg_target_to_variant (const CgTarget *target)
{
  g_autofree char *line = g_strdup_printf ("%u", target->line);
  const char *const fields[N_FIELDS] = {
    cg_target_kind_names[target->kind],
    target->function.name,
    target->function.file,
    target->function.object,
    target->callee.name,
    target->callee.file,
    target->callee.object,
    target->file,
    line,
  };

  return g_variant_new_bytestring_array (fields, N_FIELDS);
}

CgTarget *
cg_target_from_variant (GVariant *variant)
{
  gsize n_fields;
  g_autofree const char **fields = g_variant_get_bytestring_array (variant, &n_fields);
  const int kind = n_fields == N_FIELDS ? cg_names_find (cg_target_kind_names, fields[0]) : -1;

  if (kind < 0)
    return NULL;
  return cg_target_new (&(CgTarget){ .kind = (CgTargetKind) kind,
                                     .function = { fields[1], fields[2], fields[3] },
                                     .callee = { fields[4], fields[5], fields[6] },
                                     .file = fields[7],
                                     .line = (guint32) g_ascii_strtoull (fields[8], NULL, 10) });
}

static void
append_item (GMenu *menu, const char *label, const char *action, GVariant *parameter)
{
  g_autoptr (GMenuItem) item = g_menu_item_new (label, NULL);

  g_menu_item_set_action_and_target_value (item, action, parameter);
  /* These lead to pages that a profile may not offer. */
  if (g_str_has_prefix (action, "win.show-in-"))
    g_menu_item_set_attribute (item, "hidden-when", "s", "action-disabled");
  g_menu_append_item (menu, item);
}

void
cg_menu_append_text (GMenu *menu, const char *text, const char *action, GVariant *parameter)
{
  g_autofree char *bounded = cg_text_truncate (text, MAX_LABEL_CHARS);
  g_autoptr (GString) label = g_string_new (bounded);

  g_string_replace (label, "_", "__", 0);
  append_item (menu, label->str, action, parameter);
}

/* Returns what a mark on the function could name: its namespace, its folder and its binary. */
static GPtrArray *
list_prefixes (const CgIdentity *function)
{
  GPtrArray *prefixes = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *name = cg_text_for_name (function->name);
  const char *qualified = cg_name_get_qualified (name);
  const gsize package = cg_name_get_package_length (qualified);
  const char *base_name = cg_text_get_basename (function->file);

  /* With its separator, so that "shop::" does not mark "shopping::". */
  if (package > 0)
    g_ptr_array_add (prefixes,
                     g_strndup (qualified, package + strspn (qualified + package, ":.\\")));
  if (*function->file != '\0')
    g_ptr_array_add (prefixes, base_name > function->file + 1 ? g_strndup (
                                   function->file, (gsize) (base_name - function->file))
                                                              : g_strdup (function->file));
  if (*function->object != '\0')
    g_ptr_array_add (prefixes, g_strdup (cg_text_get_basename (function->object)));
  for (guint i = prefixes->len; i-- > 0;)
    if (!g_utf8_validate (prefixes->pdata[i], -1, NULL) || g_str_equal (prefixes->pdata[i], "???"))
      g_ptr_array_remove_index (prefixes, i);
  return prefixes;
}

static void
append_marks (GMenu *menu, const CgTarget *target)
{
  static const char *const choices[][2] = { { N_ ("Mark as Mine"), "win.mark-mine" },
                                            { N_ ("Mark as Not Mine"), "win.mark-not-mine" } };
  g_autoptr (GPtrArray) prefixes = list_prefixes (&target->function);
  g_autoptr (GMenu) marks = g_menu_new ();

  for (gsize i = 0; i < G_N_ELEMENTS (choices) && prefixes->len > 0; i++)
    {
      g_autoptr (GMenu) section = g_menu_new ();

      for (guint k = 0; k < prefixes->len; k++)
        cg_menu_append_text (section, prefixes->pdata[k], choices[i][1],
                             g_variant_new_string (prefixes->pdata[k]));
      g_menu_append_section (marks, _ (choices[i][0]), G_MENU_MODEL (section));
    }
  g_menu_append (marks, _ ("_All Marks…"), "win.choose-marks");
  g_menu_append_submenu (menu, _ ("_Whose Code"), G_MENU_MODEL (marks));
}

static void
append_filters (GMenu *menu, const CgTarget *target, GVariant *parameter)
{
  g_autoptr (GMenu) section = g_menu_new ();
  g_autofree char *library =
      cg_text_for_bytes (cg_text_get_basename (cg_identity_get_library (&target->function)));
  g_autofree char *fold = g_strdup_printf (_ ("Fold All of %s"), library);
  g_autofree char *only = g_strdup_printf (_ ("Fold All but %s"), library);

  append_item (section, _ ("_Focus on This"), "win.focus", parameter);
  append_item (section, _ ("F_old Into Callers"), "win.fold", parameter);
  if (target->kind != CG_TARGET_CYCLE && *library != '\0')
    {
      cg_menu_append_text (section, fold, "win.fold-library", parameter);
      cg_menu_append_text (section, only, "win.only-library", parameter);
    }
  append_marks (section, target);
  g_menu_append_section (menu, NULL, G_MENU_MODEL (section));
}

GMenuModel *
cg_target_menu_new (const CgTarget *target)
{
  GMenu *menu = g_menu_new ();
  g_autoptr (GVariant) parameter = g_variant_ref_sink (cg_target_to_variant (target));

  if (cg_target_has_function (target))
    {
      append_item (menu, _ ("Show in _Graph"), "win.show-in-graph", parameter);
      append_item (menu, _ ("Show _Source"), "win.show-in-source", parameter);
      append_item (menu, _ ("Open in _Editor"), "win.open-in-editor", parameter);
      append_item (menu, _ ("_Copy Name"), "win.copy-name", parameter);
    }
  append_item (menu, _ ("Write _Note…"), "win.note", parameter);
  if (cg_target_has_function (target) && target->kind != CG_TARGET_CALL)
    append_filters (menu, target, parameter);
  return G_MENU_MODEL (menu);
}

void
cg_target_menu_show (GtkWidget *widget, const CgTarget *target, double x, double y)
{
  g_autoptr (GMenuModel) menu = cg_target_menu_new (target);
  GtkWidget *popover = gtk_popover_menu_new_from_model_full (menu, GTK_POPOVER_MENU_NESTED);

  gtk_widget_set_halign (popover, GTK_ALIGN_START);
  cg_popover_show_once (GTK_POPOVER (popover), widget, x, y);
}

gboolean
cg_target_menu_is_shown (GtkWidget *widget)
{
  return GTK_IS_POPOVER (gtk_widget_get_last_child (widget));
}

gboolean
cg_target_menu_is_key (guint key, GdkModifierType modifiers)
{
  return key == GDK_KEY_Menu || (key == GDK_KEY_F10 && modifiers == GDK_SHIFT_MASK);
}
