/* The menu of a function, call, cycle or line, the same wherever it is shown, and how such a target
 * travels to an action. Main thread only. */
#pragma once

#include "state/cg-target.h"

#include <gtk/gtk.h>

/* A target travels as the parameter of an action. The empty array stands for the selection. */
#define CG_TARGET_VARIANT_TYPE "aay"

/* Returns a floating variant. */
GVariant *cg_target_to_variant (const CgTarget *target);
/* Returns NULL unless @variant names a target. */
CgTarget *cg_target_from_variant (GVariant *variant);

GMenuModel *cg_target_menu_new (const CgTarget *target);
/* Opens the menu at a point of @widget, which must have a layout manager. */
void cg_target_menu_show (GtkWidget *widget, const CgTarget *target, double x, double y);
/* A tooltip would cover the menu. */
gboolean cg_target_menu_is_shown (GtkWidget *widget);
/* Whether the key asks for a context menu. */
gboolean cg_target_menu_is_key (guint key, GdkModifierType modifiers);

/* Adds an item whose label is @text as it stands, with no mnemonic. Sinks a floating @parameter. */
void cg_menu_append_text (GMenu *menu, const char *text, const char *action, GVariant *parameter);
